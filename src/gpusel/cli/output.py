"""The flags that say where an answer goes, and in what form."""

import shutil
import sys
from typing import Any

from gpusel.api.question import Question
from gpusel.api.words.word import Word, Words, file_name, one_of, switch
from gpusel.cli.commands import Command
from gpusel.errors import GpuselError
from gpusel.render.answer import Answer, formatted
from gpusel.render.output_file import write_whole
from gpusel.render.terminal import show
from gpusel.units import listed

NARROWEST_SCREEN = 40


def output_words(command: Command, has_yaml: bool) -> dict[str, Word]:
    forms = ("table", "json", "csv", "markdown", *(["yaml"] if has_yaml else []))
    words = {
        "json": Word("Short for --format json.", "", switch),
        "format": Word(f"{listed(forms, 'or')}.", "NAME", one_of(*forms, aliases={"md": "markdown"}), "table"),
        "output": Word("Write the answer to this file instead.", "FILE", file_name),
    }
    if command.plots:
        words["plot"] = Word("Also draw the answer, as .png or .svg (needs matplotlib).", "FILE", file_name)
    if command.reports:
        words["report"] = Word("Also write a self-contained HTML report.", "FILE", file_name)
    return words


class Output:
    def __init__(self, words: Words, flags: dict[str, Any]) -> None:
        self.asked = Question(words, flags)
        self.form = "json" if self.asked["json"] else self.asked["format"]
        if "format" in self.asked and self.form != self.asked["format"]:
            raise GpuselError(f"--json and --format {self.asked['format']} disagree; give one of them")

    def write(self, answer: Answer[Any]) -> None:
        # Files first: if one cannot be written, nothing has reached standard output.
        if "plot" in self.asked:
            answer.plot(self.asked["plot"])
        if "report" in self.asked:
            answer.report(self.asked["report"])  # type: ignore[attr-defined]
        if "output" in self.asked:
            write_whole(self.asked["output"], formatted(answer, self.form).encode())
        elif self.form == "table":
            show(answer._blocks(), sys.stdout, max(shutil.get_terminal_size().columns, NARROWEST_SCREEN))
        else:
            sys.stdout.write(formatted(answer, self.form))
