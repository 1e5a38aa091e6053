"""The lists by which a checkpoint picks modules: exact names, fragments, globs and `re:` patterns."""

import fnmatch
import math
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from gpusel.catalog.hf.match_budget import MatchBudget
from gpusel.text import quoted

if TYPE_CHECKING:
    from regex import Pattern

_REGEX_MARKS = re.compile(r"^re:|^\.\*|[\\()|^$]")
_LONGEST = 2000
_MAX_GROUPS = 50
_COUNTED_REPEAT = re.compile(r"\{\s*(\d+)")
_MAX_REPEATS = 1000  # multiplied together, since compiling writes a counted repeat out and has no timeout


class Patterns:
    """A name also picks everything under it, and matches whole parts only: `gate` is not `gate_proj`."""

    def __init__(self, patterns: Iterable[str], budget: MatchBudget, substrings: bool = False) -> None:
        self.budget = budget
        self.names: set[str] = set()
        self.regexes: list[Pattern[str]] = []
        self.globs: list[str] = []
        for pattern in dict.fromkeys(patterns):
            if len(pattern) > _LONGEST:
                raise ValueError(f"a pattern is longer than the limit of {_LONGEST:,} characters")
            name = pattern.strip().removesuffix(".weight").strip(".")
            if _REGEX_MARKS.search(pattern):
                budget.spend(10 * len(pattern))
                self.regexes.append(_compiled(pattern.removeprefix("re:")))
            elif any(mark in name for mark in "*?["):
                self.globs.append(name)
            elif substrings and re.search(r"(?<!gate)(?<![\d.])$", name) and name:
                self.globs.append(f"*{name}*")
            else:
                self.names.add(name)
        budget.spend(sum(100 + len(glob) * (5 + glob.count("[")) for glob in self.globs))  # to compile them
        self.lengths = {name.count(".") + 1 for name in self.names}
        # Most globs hold a layer's number, so a plain search for their longest piece rules them out.
        self.pieces = [max(re.split(r"[*?]", glob.partition("[")[0]), key=len) for glob in self.globs]

    def match(self, module: str) -> bool:
        parts = module.split(".")
        self.budget.spend(len(parts) + len(self.lengths) // 4 + len(self.globs) // 8 + len(self.regexes) // 2)
        runs = (parts[start : start + n] for n in self.lengths for start in range(len(parts) - n + 1))
        return (
            any(".".join(run) in self.names for run in runs)
            or any(
                piece in module and self._glob(glob, module)
                for piece, glob in zip(self.pieces, self.globs, strict=True)
            )
            or any(self.budget.matches(regex, module) for regex in self.regexes)
        )

    def _glob(self, glob: str, module: str) -> bool:
        self.budget.spend(len(glob) // 4 + 1)
        return fnmatch.fnmatchcase(f".{module}.", f"*.{glob}.*")


def _compiled(pattern: str) -> "Pattern[str]":
    import regex  # few configs have a pattern

    repeats = math.prod(max(int(count), 1) for count in _COUNTED_REPEAT.findall(pattern))
    if pattern.count("(") > _MAX_GROUPS or repeats > _MAX_REPEATS:
        problem = f"it is past the limit of {_MAX_GROUPS} groups or {_MAX_REPEATS:,} repeats"
    elif re.search(r"\(\?(?:[a-zA-Z]*x|[R\d&+-]|P>)", pattern):
        problem = "verbose and recursive patterns are not supported"
    else:
        try:
            return regex.compile(pattern)
        except (regex.error, OverflowError) as error:
            problem = str(error)
    raise ValueError(f"cannot use the pattern {quoted(pattern)}: {problem}")
