"""Sentences name an option as its Python keyword, in backticks. At the shell they name its flag."""

import re
from collections.abc import Iterable

from gpusel.api.options.option import Options
from gpusel.catalog.files import as_path
from gpusel.errors import FieldError, GpuselError
from gpusel.render.blocks import Block, with_prose

_QUOTED = re.compile(r"`([^`\n]*)`")


def flag(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


class Hints:
    def __init__(self, flags: Options, plan_path: str | None = None) -> None:
        """What the plan file sets is to be changed there, so its keys stay keys."""
        self.flags = flags
        self.plan_path = plan_path
        self.file_keys = _keys_in(plan_path) if plan_path else set()

    def text(self, text: str) -> str:
        return _QUOTED.sub(self._as_flag, text)

    def blocks(self, blocks: Iterable[Block]) -> list[Block]:
        return [with_prose(block, self.text) for block in blocks]

    def error(self, error: GpuselError) -> str:
        if isinstance(error, FieldError) and len(error.path) == 1 and error.path[0] in self.flags:
            return f"{flag(str(error.path[0]))}: {self.text(error.problem)}"
        if self.plan_path and str(error).startswith(self.plan_path):
            return str(error)
        return self.text(str(error))

    def _as_flag(self, quoted: re.Match[str]) -> str:
        keyword, _, value = quoted[1].partition("=")
        if keyword not in self.flags or keyword in self.file_keys:
            return quoted[0]
        if not self.flags[keyword].metavar:
            return f"no {flag(keyword)}" if value.lower() == "false" else flag(keyword)
        return f"{flag(keyword)} {value}".rstrip()


def _keys_in(plan_path: str) -> set[str]:
    from gpusel.catalog.plan_file import option_of
    from gpusel.catalog.yaml_file import read_yaml

    try:
        # A pipe can be read only once, and that is for the command.
        paths = read_yaml(plan_path).lines if as_path(plan_path).is_file() else {}
    except (GpuselError, OSError):
        return set()
    return {option_of(str(path[-1])) for path in paths if path}
