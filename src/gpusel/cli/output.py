"""The flags that say where an answer goes, and in what form."""

import os
import shutil
import sys
from collections.abc import Iterable
from typing import Any

from gpusel.api.question import Question
from gpusel.api.words.word import Word, Words, file_name, one_of, switch
from gpusel.catalog.files import as_path
from gpusel.cli.commands import Command
from gpusel.errors import FieldError, GpuselError, NothingToDraw
from gpusel.render.answer import Answer, formatted
from gpusel.render.blocks import printable
from gpusel.render.output_file import write_whole
from gpusel.render.terminal import show
from gpusel.text import listed

NARROWEST_SCREEN = 40
_FORM_OF_SUFFIX = {".json": "json", ".csv": "csv", ".md": "markdown", ".yaml": "yaml", ".yml": "yaml"}


def output_words(command: Command, has_yaml: bool) -> dict[str, Word]:
    forms = ("table", "json", "csv", "markdown", *(["yaml"] if has_yaml else []))
    words = {
        "json": Word("Short for --format json.", "", switch),
        "format": Word(f"{listed(forms, 'or')}.", "NAME", one_of(*forms, aliases={"md": "markdown"}), "table"),
        "output": Word("Write the answer to this file instead, in the form that its suffix names.", "FILE", file_name),
    }
    if command.plots:
        words["plot"] = Word("Also draw the answer, as .png or .svg (needs matplotlib).", "FILE", file_name)
    if command.reports:
        words["report"] = Word("Also write a self-contained HTML report.", "FILE", file_name)
    return words


class Output:
    def __init__(self, words: Words, flags: dict[str, Any], inputs: Iterable[str]) -> None:
        """`inputs` are the values of the command's other flags, some of which name files."""
        self.asked = asked = Question(words, flags)
        if asked["json"] and asked.given.get("format", "json") != "json":
            raise GpuselError(f"--json and --format {asked['format']} disagree; give one of them")
        by_suffix = _FORM_OF_SUFFIX.get(as_path(asked["output"]).suffix.lower()) if asked["output"] else None
        self.form = "json" if asked["json"] else asked.given.get("format") or by_suffix or "table"
        taken = {os.path.realpath(as_path(name)) for name in inputs if name and os.path.isfile(as_path(name))}  # noqa: PTH113
        for word, name in asked.understood("output", "plot", "report").items():
            if (target := os.path.realpath(as_path(name))) in taken:
                raise FieldError((word,), f"{name} is already read or written by this command; choose another file")
            taken.add(target)

    def write(self, answer: Answer[Any]) -> None:
        # Files first: if one cannot be written, nothing has reached standard output.
        if "plot" in self.asked:
            try:
                answer.plot(self.asked["plot"])
            except NothingToDraw as error:
                print(f"gpusel: {printable(str(error))}", file=sys.stderr)
        if "report" in self.asked:
            answer.report(self.asked["report"])  # type: ignore[attr-defined]
        if "output" in self.asked:
            write_whole(self.asked["output"], formatted(answer, self.form).encode())
        elif self.form == "table":
            show(answer._blocks(), sys.stdout, max(shutil.get_terminal_size().columns, NARROWEST_SCREEN))
        else:
            sys.stdout.write(formatted(answer, self.form))
