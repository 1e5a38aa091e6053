"""A log as a table, with any delimiter."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from gpusel.catalog.csv_file import DELIMITERS, MAX_TITLE_LINES
from gpusel.catalog.traces import limits
from gpusel.catalog.traces.headers import find_columns, required_columns
from gpusel.catalog.traces.log import BATCH_ROWS, Batch, Log, Skipped
from gpusel.catalog.traces.stream import Text
from gpusel.errors import GpuselError

_LONGEST_HEADER = 20_000


class Header(NamedTuple):
    line: int
    delimiter: str
    titles: list[str]
    missing: int  # of the columns that a trace needs


@contextmanager
def long_cells_allowed() -> Iterator[None]:
    """A cell may hold a whole prompt. The csv module has one limit for the whole process."""
    before = csv.field_size_limit(limits.MAX_RECORD_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def csv_log(text: Text, name: str) -> Log:
    header = _find_header(text.start)
    columns = required_columns(header.titles, name)
    lines: Iterator[str] = islice(text.lines(), header.line, None)
    padding = re.compile(rf'" +(?={re.escape(header.delimiter)}|$)', re.MULTILINE)
    if header.delimiter != " " and padding.search(text.start):
        lines = (padding.sub('"', line) for line in lines)
    skipped = Skipped()
    batches = _batches(lines, header, columns.numbers, skipped, name)
    return Log(name, "line", header.titles, columns, batches, skipped, header.delimiter)


def _find_header(start: str) -> Header:
    """The first line that names the columns, or failing that the one that comes nearest."""
    headers = []
    for number, line in enumerate(start.split("\n", MAX_TITLE_LINES + 1)[: MAX_TITLE_LINES + 1], 1):
        for delimiter in f"{DELIMITERS} ":
            cells = next(csv.reader([line[:_LONGEST_HEADER].lstrip("#")], delimiter=delimiter, skipinitialspace=True))
            titles = [" ".join(cell.split()) for cell in cells]
            header = Header(number, delimiter, titles, len(find_columns(titles).missing))
            if not header.missing:
                return header
            if any(titles) and delimiter != " ":
                headers.append(header)
    return min(headers, key=lambda near: (near.missing, -len(near.titles)), default=Header(1, ",", [], 3))


def _batches(lines: Iterator[str], header: Header, numbers: list[int], skipped: Skipped, name: str) -> Iterator[Batch]:
    # Without `strict`, a quote left open would swallow the rows below it in silence.
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    width = max(number for number, title in enumerate(header.titles) if title) + 1
    wanted = itemgetter(*numbers)
    cells: list[str] = []  # row after row; a tuple for each would keep the garbage collector busy
    positions: list[int] = []
    first_line = next_line = header.line + 1
    try:
        for row in reader:
            line, next_line = next_line, first_line + reader.line_num
            if not any(row):
                continue
            if len(row) != width:
                if "".join(row[width:]).strip():
                    skipped.add("extra_cells", line)
                    continue
                if not "".join(row).strip():
                    continue
                row.extend([""] * (width - len(row)))
            cells += wanted(row)
            positions.append(line)
            if len(positions) == BATCH_ROWS:
                yield _batch(positions, cells, numbers)
                cells, positions = [], []
    except csv.Error as error:
        raise GpuselError(f"{name}, line {next_line}: not valid CSV ({error}); check its quotation marks") from None
    if positions:
        yield _batch(positions, cells, numbers)


def _batch(positions: list[int], cells: list[str], numbers: list[int]) -> Batch:
    return Batch(positions, {number: cells[index :: len(numbers)] for index, number in enumerate(numbers)})
