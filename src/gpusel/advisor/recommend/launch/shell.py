"""A command line for sh or bash. Everything in it is quoted, unless it is marked as the shell's to expand."""

import json
import shlex
from typing import Any


class Expanded(str):
    """Our own text with a variable in it. Never a user's."""

    __slots__ = ()


class ShellLine:
    def __init__(self, *words: object) -> None:
        self._variables: list[str] = []
        self._words: list[str] = []
        self.add(*words)

    def add(self, *words: object) -> None:
        self._words += map(_quoted, words)

    def add_above_one(self, flag: str, degree: int) -> None:
        if degree > 1:
            self.add(flag, degree)

    def export(self, variable: str, value: object) -> None:
        """For this command alone."""
        self._variables.append(f"{variable}={_quoted(value)}")

    def __str__(self) -> str:
        return " ".join([*self._variables, *self._words])


def as_json(value: dict[str, Any]) -> str:
    return json.dumps(value, separators=(",", ":"))


def _quoted(word: object) -> str:
    if isinstance(word, Expanded):
        return word
    return shlex.quote(f"{word:.4g}" if isinstance(word, float) else str(word))
