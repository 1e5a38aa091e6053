"""A log as a table, with any delimiter."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from gpusel.catalog.csv_file import (
    DELIMITERS,
    MAX_TITLE_LINES,
    first_cells,
    header_width,
    invalid_csv,
    padded_quote,
    strict_reader,
)
from gpusel.catalog.traces import limits
from gpusel.catalog.traces.headers import find_columns, required_columns
from gpusel.catalog.traces.log import BATCH_ROWS, Log, LogBatch, Skipped
from gpusel.catalog.traces.stream import Text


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
    padding = padded_quote(header.delimiter)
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
            titles = first_cells([line.lstrip("#")], delimiter)
            header = Header(number, delimiter, titles, len(find_columns(titles).missing))
            if not header.missing:
                return header
            if any(titles) and delimiter != " ":
                headers.append(header)
    blank = Header(line=1, delimiter=",", titles=[], missing=len(find_columns([]).missing))
    return min(headers, key=lambda near: (near.missing, -len(near.titles)), default=blank)


def _batches(
    lines: Iterator[str], header: Header, numbers: list[int], skipped: Skipped, name: str
) -> Iterator[LogBatch]:
    reader = strict_reader(lines, header.delimiter)
    width = header_width(header.titles)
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
        raise invalid_csv(name, next_line, error) from None
    if positions:
        yield _batch(positions, cells, numbers)


def _batch(positions: list[int], cells: list[str], numbers: list[int]) -> LogBatch:
    return LogBatch(positions, {number: cells[index :: len(numbers)] for index, number in enumerate(numbers)})
