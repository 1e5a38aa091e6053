"""Blocks on a terminal or in a pipe, with nothing cut off."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TextIO

from rich.cells import cell_len, chop_cells

from gpusel.render.blocks import Block, Bullets, Command, Paragraph, Table, printable

GAP = 2
WIDEST_PROSE = 100
NARROWEST_TEXT_COLUMN = 24

_SHELL_WORD = re.compile(r"""(?:'[^']*'|"[^"]*"|[^\s'"])+""")
_PLAIN = str.maketrans({"─": "-", "█": "#", "▒": "+", "·": ".", "±": "~", "µ": "u"})

Line = tuple[str, bool]  # its text, and whether it is bold


def as_text(blocks: Iterable[Block], width: int = 80) -> str:
    return "\n".join(text for text, _ in _lines(blocks, width)) + "\n"


def show(blocks: Iterable[Block], stream: TextIO, width: int) -> None:
    if not stream.isatty():
        stream.write(_encodable(as_text(blocks, width), stream))
        return
    # Only a terminal needs rich's console, which takes longer to import than an answer takes to find.
    from rich.console import Console

    console = Console(file=stream, markup=False, highlight=False, emoji=False, soft_wrap=True)
    for text, bold in _lines(blocks, width):
        console.print(_encodable(text, stream), style="bold" if bold else None)


def _encodable(text: str, stream: TextIO) -> str:
    return text if "utf" in (stream.encoding or "utf").lower() else text.translate(_PLAIN)


def _lines(blocks: Iterable[Block], width: int) -> Iterator[Line]:
    started = False
    for block in blocks:
        lines = list(_block_lines(block, width))
        if lines and started:
            yield "", False
        started = started or bool(lines)
        yield from lines


def _block_lines(block: Block, width: int) -> Iterator[Line]:
    prose = min(width, WIDEST_PROSE)
    if isinstance(block, Paragraph):
        yield from ((line, block.lead) for line in _wrap(block.text, prose) if line)
        return
    if isinstance(block, Table):
        body = list(_table(block, width))
    elif isinstance(block, Bullets):
        wrapped = (_wrap(item, prose - 2) for item in block.items)
        body = [(("  " if n else "- ") + line, False) for lines in wrapped for n, line in enumerate(lines)]
    else:
        body = [(line, False) for line in _command(block, width)]
    if body and block.title:
        yield from ((line, True) for line in _wrap(block.title, prose))
    yield from body


def _wrap(text: str, width: int) -> list[str]:
    return list(_wrapped(text, width))


@lru_cache(maxsize=512)  # an answer is laid out again after each cut that fits it to a screen
def _wrapped(text: str, width: int) -> tuple[str, ...]:
    lines = []
    for part in printable(text).split("\n"):
        fits = cell_len(part) <= width
        for line in [part] if fits else textwrap.wrap(part, width, break_on_hyphens=False):
            lines += [line] if cell_len(line) <= width else chop_cells(line, width)
    return tuple(lines)


def _command(command: Command, width: int) -> list[str]:
    lines = []
    for line in printable(command.text).split("\n"):
        if line.startswith("#"):
            lines += [f"  # {part}" for part in _wrap(line.lstrip("# "), width - 4)]
        else:
            lines += _shell_line(line, width)
    return lines


def _shell_line(text: str, width: int) -> list[str]:
    """Broken only between flags, with backslashes, so that it can be pasted."""
    pieces: list[str] = []
    for word in _SHELL_WORD.findall(text):
        if pieces and not word.startswith("-") and len(pieces[-1]) + len(word) < width - 8:
            pieces[-1] += f" {word}"
        else:
            pieces.append(word)
    lines = [" "]
    for piece in pieces:
        if lines[-1].strip() and len(lines[-1]) + len(piece) + 3 > width:
            lines[-1] += " \\"
            lines.append("   ")
        lines[-1] += f" {piece}"
    return lines


def _table(table: Table, width: int) -> Iterator[Line]:
    """Text columns wrap first, then the gaps close up. What still does not fit goes on in a table below."""
    if not table.rows:
        return
    columns = list(zip(table.header, *table.rows, strict=True))
    widths = [max(cell_len(line) for cell in cells for line in _wrap(cell, width)) for cells in columns]
    narrowest = {column: _narrowest(columns[column], width) for column in table.text_columns if column < len(columns)}
    while _span(widths) > width:
        roomy = [column for column in narrowest if widths[column] > narrowest[column]]
        if not roomy:
            break
        widths[max(roomy, key=lambda column: widths[column])] -= 1
    gap = 1 if _span(widths, gap=1) <= width < _span(widths) else GAP
    parts: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        widths[column] = min(widths[column], width - widths[0] - gap)
        if _span([widths[n] for n in (*parts[-1], column)], gap) > width:
            parts.append([0])
        parts[-1].append(column)
    for part in parts:
        if part is not parts[0]:
            yield "", False
        shown = {column: widths[column] for column in part}
        yield from ((line, True) for line in _row(table, table.header, shown, gap))
        yield "─" * _span(list(shown.values()), gap), False
        yield from ((line, False) for row in table.rows for line in _row(table, row, shown, gap))


def _narrowest(cells: Sequence[str], width: int) -> int:
    """A column keeps its ids and flags whole, unless that would leave no room for another beside it."""
    longest_word = max((cell_len(word) for cell in cells for word in printable(cell).split()), default=0)
    usual = min(NARROWEST_TEXT_COLUMN, width // 2 - 1)
    return max(usual, longest_word) if longest_word <= width * 3 // 4 else usual


def _span(widths: Sequence[int], gap: int = GAP) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def _row(table: Table, row: Sequence[str], widths: Mapping[int, int], gap: int) -> Iterator[str]:
    cells = [_wrap(row[column], max(width, 1)) for column, width in widths.items()]
    height = max(map(len, cells))
    for lines in cells:
        blanks = [""] * (height - len(lines))
        lines[:] = blanks + lines if row is table.header else lines + blanks
    for texts in zip(*cells, strict=True):
        padded = []
        for (column, width), text in zip(widths.items(), texts, strict=True):
            padding = " " * (width - cell_len(text))
            padded.append(text + padding if column in table.text_columns else padding + text)
        yield (" " * gap).join(padded).rstrip()
