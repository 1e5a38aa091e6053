"""Hourly loads as text: a row, a column, or a table of hours and loads either way round."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from gpusel.catalog.csv_file import SUMMARY_LABEL, header_key
from gpusel.catalog.dates import hour_of_day
from gpusel.catalog.decimals import Decimals
from gpusel.catalog.files import INVISIBLE
from gpusel.errors import GpuselError
from gpusel.text import listed, plural, quoted
from gpusel.units import HOURS_PER_DAY, parse_number

_DELIMITERS = ";\t|, "  # the last two may also be inside a number
_LONGEST_CELL = 64
# Comments, and the brackets, key or dashes of a list in JSON, Python or YAML.
_LITTER = re.compile(rf"^ *+(?:- |\(|//.*|```.*|daily_load: *)|[\[\]{INVISIBLE}]|(?<!\S)#.*|,$")
_NUMBER = re.compile(r"[-+\u2212]?[.,]?\d[\d\s.,'\u2019]*+(?:e[-+]?\d+)?\s*[k%]?", re.IGNORECASE)
_HOUR = re.compile(
    r"(?:\d+[-/.]\d+[-/.]\d+[ t])?(?P<hour>\d\d?)(?:[:.,h]0+)*+\s*h?\s*(?:(?P<half>[ap])\.?m\.?)?"
    r"(?::|z|\s*utc|\s*(?:[-+\u2013]|to)\s*\d.*)?"
)
_HOUR_TITLE = re.compile(r"hour|hr|time")
_LOAD_TITLE = re.compile(r"load|req|traffic|rate|[rq]p[smh]|weight|share|factor")


class _HourlyCell(NamedTuple):
    line: int
    text: str


class _HourlyColumn(NamedTuple):
    title: str
    cells: list[_HourlyCell]

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


def table_loads(text: str, name: str) -> list[float]:
    lines = [_LITTER.sub("", line) for line in text.split("\n")]
    delimiter = next((mark for mark in _DELIMITERS if _divides(lines, mark)), "\t")
    columns = _columns(lines, delimiter)
    has_hours = any(is_a_day(column.texts) for column in columns)
    if delimiter in ", " and not has_hours and len(columns) == 2 and not columns[1].title:
        whole = _columns(lines, "\t")
        if len(whole) == 1 and all(_is_one_number(text) for text in whole[0].texts):
            columns = whole  # one column, with decimal commas or spaced thousands
    check_count(name, len(columns[0].cells) if columns else 0)
    hours = None
    if len(columns) == 1 and _HOUR_TITLE.match(header_key(columns[0].title)) and is_a_day(columns[0].texts):
        raise GpuselError(f"{name} has hours and no loads; give each hour's load in a second column")
    if len(columns) > 1:
        hours = max(columns, key=_likeness_to_hours)
        columns = [column for column in columns if column is not hours]
    loads = _loads(_without_thousands(_load_column(columns, name)), delimiter, name)
    return in_order_of_hours(hours.texts, loads, name) if hours else loads


def parse_load(value: object) -> float:
    """Only the proportions matter, so a per cent sign changes nothing."""
    load = parse_number(value.rstrip(" %").replace("\u2212", "-") if isinstance(value, str) else value)
    if load < 0:
        raise ValueError(f"{load:g} is negative; a load is 0 or more")
    return load


def check_count(name: str, count: int) -> None:
    if count != HOURS_PER_DAY:
        has = plural(count, "value") if count < 10_000 else "thousands of values"
        raise GpuselError(f"{name} has {has}; give 24, one for each hour from midnight")


def is_a_day(labels: Sequence[str]) -> bool:
    """From 0 to 23, or from 1 to 24, in any order."""
    hours = set(map(_hour, labels))
    return len(labels) == HOURS_PER_DAY and hours in (set(range(HOURS_PER_DAY)), set(range(1, HOURS_PER_DAY + 1)))


def in_order_of_hours(labels: Sequence[str], loads: Sequence[float], name: str) -> list[float]:
    if not is_a_day(labels):
        hours = set(map(_hour, labels))
        first = 1 if HOURS_PER_DAY in hours and 0 not in hours else 0
        missing = [hour for hour in range(first, first + HOURS_PER_DAY) if hour not in hours]
        raise GpuselError(f"{name} has no load for hour {listed(missing, most=3)}; give each hour from 0 to 23 once")
    return [load for _, load in sorted(zip(map(_hour, labels), loads, strict=True))]


def _hour(label: str) -> int | None:
    match = _HOUR.fullmatch(label.strip().lower()[:_LONGEST_CELL])
    return hour_of_day(int(match["hour"]), match["half"]) if match else None


def _is_figure(cell: _HourlyCell) -> bool:
    return bool(_NUMBER.fullmatch(cell.text)) or _hour(cell.text) is not None


def _is_one_number(text: str) -> bool:
    return bool(re.fullmatch(r"\s*-?(?:[\d.]++(?:,\d++)?|\d{1,3}(?: \d{3})++(?:[.,]\d++)?)\s*%?", text))


def _divides(lines: Sequence[str], delimiter: str) -> bool:
    """Whether it is between figures, and not only in a title."""
    return any(len(cells) > 1 and _are_figures(cells) for cells in _split(lines, delimiter))


def _split(lines: Sequence[str], delimiter: str) -> list[list[_HourlyCell]]:
    """Without the empty lines, and the empty cells at the end of a line."""
    rows = []
    for number, line in enumerate(lines, 1):
        texts = next(csv.reader([line[:10_000].replace("\r", "")], delimiter=delimiter, skipinitialspace=True), [])
        cells = [_HourlyCell(number, text.strip().strip("'\"").removesuffix(")")) for text in texts]
        while cells and not cells[-1].text.strip(",;"):
            cells.pop()
        if cells:
            rows.append(cells)
    return rows


def _are_figures(cells: Sequence[_HourlyCell]) -> bool:
    filled = [cell for cell in cells if cell.text]
    is_whole_day = len(filled) > HOURS_PER_DAY  # then `Total requests` names the loads, and is not their sum
    if SUMMARY_LABEL.match(filled[0].text) and not is_whole_day:
        return False
    return _is_figure(filled[0]) or sum(map(_is_figure, filled)) > 1


def _columns(lines: Sequence[str], delimiter: str) -> list[_HourlyColumn]:
    rows = [row for row in _split(lines, delimiter) if any(cell.text.strip("-: ") for cell in row)]
    figures = [index for index, row in enumerate(rows) if _are_figures(row)]
    if not figures:
        return []
    # Whatever lies between the first figure and the last is meant as one.
    above, body = rows[: figures[0]], rows[figures[0] : figures[-1] + 1]
    if len(body) == 1 or len(body[0]) > HOURS_PER_DAY / 2:
        columns = [
            _HourlyColumn("", row) if _is_figure(row[0]) else _HourlyColumn(row[0].text, row[1:]) for row in body
        ]
        if len({len(column.cells) for column in columns}) == 1:
            return columns
    if not above and len(body) < HOURS_PER_DAY / 2 and len(body[0]) > 2:
        return [_HourlyColumn("", [cell for row in body for cell in row])]  # one list, on several lines
    titles = [cell.text for cell in above[-1]] if above else []
    columns = []
    for index in range(max(map(len, body))):
        cells = [row[index] if index < len(row) else _HourlyCell(row[0].line, "") for row in body]
        if any(map(_is_figure, cells)):
            columns.append(_HourlyColumn(titles[index] if index < len(titles) else "", cells))
    return columns


def _loads(column: _HourlyColumn, delimiter: str, name: str) -> list[float]:
    decimals = Decimals(column.texts, delimiter)
    loads = []
    for cell in column.cells:
        try:
            loads.append(parse_load(decimals.with_point(cell.text)))
        except ValueError as error:
            raise GpuselError(f"{name}, line {cell.line}: load: {error}") from None
    return loads


def _without_thousands(column: _HourlyColumn) -> _HourlyColumn:
    """1,200 is a thousand beside 800. Where every load is written like it, the proportions are the same either way."""
    plain = [text for text in column.texts if text.isdecimal()]
    if plain and max(map(len, plain)) < len("100"):
        return column
    for mark in ",.":
        if all(re.fullmatch(rf"\d+|[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+", text) for text in column.texts):
            return column._replace(cells=[_HourlyCell(cell.line, cell.text.replace(mark, "")) for cell in column.cells])
    return column


def _likeness_to_hours(column: _HourlyColumn) -> tuple[bool, bool]:
    """By its title, and then by its cells."""
    key = header_key(column.title)
    return bool(_HOUR_TITLE.search(key)) and not _LOAD_TITLE.search(key), is_a_day(column.texts)


def _load_column(columns: Sequence[_HourlyColumn], name: str) -> _HourlyColumn:
    # Besides the loads, a table may number its rows or say when each hour ends.
    candidates = [column for column in columns if not is_a_day(column.texts)] or list(columns)
    candidates = [column for column in candidates if _LOAD_TITLE.search(header_key(column.title))] or candidates
    if len(candidates) > 1:
        rivals = listed((quoted(column.title or column.cells[0].text) for column in candidates), "or", most=4)
        raise GpuselError(f"{name}: the load could be the column of {rivals}; keep two columns, hour and load")
    return candidates[0]
