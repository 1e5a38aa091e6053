"""What the cog blocks in the docs call, so that every output shown is real."""

import contextlib
import io
import os
import shlex

import cog

from gpusel.cli import run as run_gpusel
from gpusel.render.blocks import Table
from gpusel.render.markup import as_markdown


def output_of(command):
    os.environ["COLUMNS"] = "80"
    os.environ.pop("GPUSEL_CATALOG", None)
    # Whether a price counts as old depends on the day; the docs must not.
    os.environ["GPUSEL_TODAY"] = "2026-12-25"
    text = io.StringIO()
    with contextlib.redirect_stdout(text), contextlib.redirect_stderr(text):
        status = run_gpusel(shlex.split(command.replace("\\\n", " "))[1:])
    return text.getvalue().rstrip(), status


def run(command, until=None, status=0):
    """Shows a command and its output, cut before the first line that starts with `until`."""
    text, found = output_of(command)
    if found != status:
        raise RuntimeError(f"`{command}` exited with {found}, not {status}:\n{text}")
    if until:
        text = text[: text.index(f"\n{until}")].rstrip() + "\n..."
    cog.outl(f"```console\n$ {command}\n{text}\n```")


def table(header, rows, text_columns=None):
    rows = [[str(cell) for cell in row] for row in rows]
    columns = range(len(header)) if text_columns is None else text_columns
    cog.out(as_markdown([Table(header, rows, text_columns=columns)]))


def include(path, language="yaml"):
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        cog.outl(f"```{language}\n{file.read().rstrip()}\n```")


def python(code):
    """Shows a snippet and what it prints."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(code, {})
    cog.outl(f"```python\n{code.strip()}\n```\n\n```text\n{printed.getvalue().rstrip()}\n```")
