"""The flags that say where an answer goes, and in what form."""

import os
import shutil
import sys
from collections.abc import Iterable
from typing import Any

from gpusel.api.arguments import Arguments
from gpusel.api.options.option import Option, Options, file_name, switch
from gpusel.catalog.choices import one_of
from gpusel.catalog.files import as_path
from gpusel.cli.commands import Subcommand
from gpusel.cli.hints import Hints
from gpusel.errors import FieldError, GpuselError, NothingToDraw
from gpusel.render.answer import Answer, formatted
from gpusel.render.blocks import printable
from gpusel.render.output_file import check_not_read, check_picture_name, check_report_name, write_whole
from gpusel.render.terminal import as_text, show
from gpusel.text import listed

NARROWEST_SCREEN = 40
_FORM_OF_SUFFIX = {".json": "json", ".csv": "csv", ".md": "markdown", ".markdown": "markdown"}
_FORM_OF_SUFFIX |= {".yaml": "yaml", ".yml": "yaml"}
# A program that opens one of these would find our text in it, and call the file damaged.
_OTHER_TYPES = {
    "sheet": ".xlsx .xlsm .xlsb .xls .ods .numbers .tsv .parquet .feather .pkl .db .sqlite",
    "report": ".html .htm .pdf .docx .doc .odt .rtf .pptx",
    "plot": ".png .svg .jpg .jpeg .gif .webp .bmp .tif .tiff .eps",
    "data": ".xml .toml .jsonl .ndjson .ipynb .zip .gz .bz2 .xz .zst .tar",
}
_INSTEAD = {
    "sheet": "a spreadsheet opens .csv",
    "report": "`report` writes a page as .html",
    "plot": "`plot` draws a picture as .png or .svg",
}


def output_options(command: Subcommand, has_yaml: bool) -> dict[str, Option]:
    forms = ("table", "json", "csv", "markdown", *(["yaml"] if has_yaml else []))
    options = {
        "json": Option("Short for --format json.", "", switch),
        "format": Option(f"{listed(forms, 'or')}.", "NAME", one_of(*forms, aliases={"md": "markdown"}), "table"),
        "output": Option(
            "Write the answer to this file instead, in the form that its suffix names.", "FILE", file_name
        ),
    }
    if command.is_long:
        options["all"] = Option("Print every row and note, not only the first screen.", "", switch)
    if command.plots:
        options["plot"] = Option("Also draw the answer, as .png or .svg (needs matplotlib).", "FILE", file_name)
    if command.reports:
        options["report"] = Option("Also write a self-contained HTML report.", "FILE", file_name)
    return options


class Output:
    def __init__(self, options: Options, flags: dict[str, Any], inputs: Iterable[str]) -> None:
        """`inputs` are the values of the command's other flags, some of which name files."""
        self.arguments = arguments = Arguments(options, flags)
        if arguments["json"] and arguments.given.get("format", "json") != "json":
            raise GpuselError(f"--json and --format {arguments['format']} disagree; give one of them")
        by_suffix = _FORM_OF_SUFFIX.get(as_path(arguments["output"]).suffix.lower()) if arguments["output"] else None
        self.form = "json" if arguments["json"] else arguments.given.get("format") or by_suffix or "table"
        self.files = arguments.understood("output", "plot", "report")
        taken = {os.path.realpath(as_path(name)) for name in inputs if name and os.path.isfile(as_path(name))}  # noqa: PTH113
        for option, name in self.files.items():
            if (target := os.path.realpath(as_path(name))) in taken:
                raise FieldError((option,), f"{name} is already read or written by this command; choose another file")
            taken.add(target)
        self._check_names()

    def _check_names(self) -> None:
        if "plot" in self.files:
            check_picture_name(self.files["plot"])
        if "report" in self.files:
            check_report_name(self.files["report"])
        suffix = as_path(self.files["output"]).suffix.lower() if "output" in self.files else None
        for type_, suffixes in _OTHER_TYPES.items():
            if suffix in suffixes.split():
                problem = f"cannot write {suffix}; end the name in .txt, .md, .csv or .json"
                can_instead = type_ == "sheet" or type_ in self.arguments.options
                raise FieldError(("output",), f"{problem} ({_INSTEAD[type_]})" if can_instead else problem)

    def write(self, answer: Answer[Any], hints: Hints) -> None:
        for name in self.files.values():
            check_not_read(name)
        # Files first: if one cannot be written, nothing has reached standard output.
        if "plot" in self.arguments:
            try:
                answer.plot(self.arguments["plot"])
            except NothingToDraw as error:
                print(f"gpusel: {printable(hints.error(error))}", file=sys.stderr)
        if "report" in self.arguments:
            answer.report(self.arguments["report"])  # type: ignore[attr-defined]
        if "output" in self.arguments:
            write_whole(self.arguments["output"], self._text(answer, hints).encode())
        elif self.form == "table":
            blocks = answer._blocks() if self.arguments.get("all") else answer._screen()
            show(hints.blocks(blocks), sys.stdout, max(shutil.get_terminal_size().columns, NARROWEST_SCREEN))
        else:
            sys.stdout.write(self._text(answer, hints))

    def _text(self, answer: Answer[Any], hints: Hints) -> str:
        if self.form == "table":
            return as_text(hints.blocks(answer._blocks()))
        if self.form == "markdown":
            from gpusel.render.markup import as_markdown

            return as_markdown(hints.blocks(answer._blocks()))
        return formatted(answer, self.form)
