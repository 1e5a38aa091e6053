"""Regular expressions from a stranger's file, matched without backtracking so that none can hang us.

`re` parses the pattern. Matching then carries the set of positions reached, as the bits of an integer,
through each element in turn, which takes polynomial time however the pattern nests.
"""

import re
import warnings
from functools import lru_cache
from itertools import groupby
from typing import Any

from gpusel.text import quoted

_CATEGORIES = {"DIGIT": r"\d", "WORD": r"\w", "SPACE": r"\s"}
_MAX_STEPS = 1_500_000
_MAX_GROUPS = 50


class Budget:
    """One limit on all the matching for a config, since patterns and layers multiply."""

    def __init__(self) -> None:
        self.steps = _MAX_STEPS

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise ValueError("its lists of modules are past the limit of what gpusel will match")


def _accepts(op: str, value: Any, letter: str) -> bool:
    if op == "IN":
        negated = value[0][0].name == "NEGATE"
        return bool(negated) != any(_accepts(o.name, v, letter) for o, v in value[negated:])
    if op == "CATEGORY":
        return ("NOT" in value.name) != bool(re.match(_CATEGORIES[value.name.rpartition("_")[2]], letter))
    if op == "RANGE":
        return bool(value[0] <= ord(letter) <= value[1])
    return op == "ANY" or bool(ord(letter) == value) == (op == "LITERAL")


@lru_cache(maxsize=64)
def _places(text: str) -> dict[str, int]:
    """From each letter to the positions where it stands."""
    places: dict[str, int] = {}
    for position, letter in enumerate(text):
        places[letter] = places.get(letter, 0) | 1 << position
    return places


class Regex:
    def __init__(self, pattern: str, budget: Budget) -> None:
        # Private to CPython, so it is imported only for the rare config that has a pattern.
        from re import _parser  # type: ignore[attr-defined]

        self.pattern, self.budget = pattern, budget
        budget.spend(10 * len(pattern))
        if pattern.count("(") > _MAX_GROUPS:
            raise self._error(f"it has more than the limit of {_MAX_GROUPS} groups")
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = _parser.parse(pattern)
        except (re.error, OverflowError) as error:
            raise self._error(str(error)) from None
        if self.tree.state.flags & re.IGNORECASE:
            raise self._error("flags are not supported")
        runs = groupby(self.tree, key=lambda element: element[0].name == "LITERAL")
        words = ("".join(chr(value) for _, value in run) for is_literal, run in runs if is_literal)
        self.words = sorted(words, key=len)[-2:]  # every match holds these, so most names fail at once

    def _error(self, reason: str) -> ValueError:
        return ValueError(f"cannot use the pattern {quoted(self.pattern)}: {reason}")

    def match(self, text: str) -> bool:
        """As `re.match`: from the start, to anywhere."""
        return all(word in text for word in self.words) and bool(self._run(self.tree, text, 1))

    def _run(self, elements: Any, text: str, reached: int) -> int:
        for op, value in elements:
            self.budget.spend(1)
            if not (reached := self._step(op.name, value, text, reached)):
                break
        return reached

    def _step(self, op: str, value: Any, text: str, reached: int) -> int:
        if op == "LITERAL":
            return (reached & _places(text).get(chr(value), 0)) << 1
        if op in ("ANY", "NOT_LITERAL", "IN"):
            self.budget.spend(len(value) * 10 if op == "IN" else 5)
            return (reached & sum(at for letter, at in _places(text).items() if _accepts(op, value, letter))) << 1
        if op == "SUBPATTERN" and not value[1]:
            return self._run(value[3], text, reached)
        if op == "BRANCH":
            self.budget.spend(len(value[1]))
            ends = 0
            for branch in value[1]:
                ends |= self._run(branch, text, reached)
            return ends
        if op in ("MAX_REPEAT", "MIN_REPEAT"):
            return self._repeat(value[2], text, reached, value[0], value[1])
        if op == "AT" and "BOUNDARY" not in value.name:
            return reached & (1 if "BEGINNING" in value.name else 1 << len(text))
        if op in ("ASSERT", "ASSERT_NOT"):
            return self._look(op == "ASSERT", value[0] > 0, value[1], text, reached)
        raise self._error("back-references, word boundaries, flags and atomic groups are not supported")

    def _repeat(self, body: Any, text: str, reached: int, least: int, most: int) -> int:
        for _ in range(min(least, len(text) + 1)):
            self.budget.spend(1)
            reached = self._run(body, text, reached)
        if reached and most > len(text) + least and len(body) == 1 and body[0][0].name == "ANY":
            return (2 << len(text)) - (reached & -reached)  # `.*` reaches everything after the first
        fresh = reached
        for _ in range(min(most - least, len(text))):
            if not (fresh := self._run(body, text, fresh) & ~reached):
                break
            reached |= fresh
        return reached

    def _look(self, wanted: bool, ahead: bool, body: Any, text: str, reached: int) -> int:
        self.budget.spend(len(text))
        if ahead:
            starts = (1 << position for position in range(len(text) + 1) if reached >> position & 1)
            found = sum(start for start in starts if self._run(body, text, start))
        else:
            found = self._run(body, text, (2 << len(text)) - 1)
        return reached & (found if wanted else ~found)
