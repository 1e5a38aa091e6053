"""Tables as people save them: any delimiter, a title above the header, empty rows, decimal commas."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from gpusel.errors import GpuselError
from gpusel.text import listed, plural, quoted

MAX_ROWS = 10_000
MAX_COLUMNS = 200
MAX_TITLE_LINES = 50
DELIMITERS = ",;\t|"

T = TypeVar("T")
Columns = Mapping[str, Collection[str]]  # each column's name, and the other headers that mean it

_EMPTY = {"", "-", "\u2013", "\u2014", "n/a", "#n/a", "na", "nan", "null"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))
_DIGITS = re.compile(r"\d[\d.,]*|[.,]\d+")
_GROUP_GAP = re.compile(r"(?<=\d)[\s'\u2019](?=\d{3}(?!\d))")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1,234 and 1.234 are a thousand in one place and not in another
_GROUPED = {
    ".": re.compile(r"\d+\.?\d*|\.\d+|[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"\d+,?\d*|,\d+|[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_AMOUNT = re.compile(r"[-+$ ]*([\d.,]+)[ $%]*")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by column name; empty cells are left out


@dataclass(frozen=True)
class CsvFile:
    name: str
    delimiter: str
    rows: list[Row]
    ignored: list[str]  # headers that name no known column

    def error(self, row: Row, column: str, problem: str) -> GpuselError:
        return GpuselError(f"{self.name}, line {row.line}: {column}: {problem}")

    def value(self, row: Row, column: str, parse: Callable[[str], T]) -> T | None:
        """A cell through a parser that raises ValueError; None if the cell is empty."""
        try:
            return parse(row.cells[column]) if column in row.cells else None
        except ValueError as error:
            raise self.error(row, column, str(error)) from None

    def number(self, row: Row, column: str, parse: Callable[[str], T]) -> T | None:
        """Like `value`, but the parser gets a decimal point and no thousands separators."""
        return self.value(row, column, lambda text: parse(self.with_decimal_point(text)))

    def with_decimal_point(self, text: str) -> str:
        return _DIGITS.sub(lambda digits: self._plain(digits[0]), _GROUP_GAP.sub("", text), count=1)

    def _plain(self, digits: str) -> str:
        marks = _possible_marks(digits)
        if _EITHER.fullmatch(digits):
            marks = self._decimal_marks
            if len(marks) != 1:
                if "." in digits and self.delimiter != ";" and "," not in marks:
                    return digits
                whole = re.sub("[.,]", "", digits)
                decimal = digits.replace(",", ".") + "0"
                raise ValueError(f"{quoted(digits)} is ambiguous; write {whole} or {decimal}")
        if not marks:
            raise ValueError(f"{quoted(digits)} is not a number; write it like 1234.5")
        return digits.replace(",", "") if "." in marks else digits.replace(".", "").replace(",", ".")

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """The marks that the file's other numbers show to be decimal."""
        amounts = (_AMOUNT.fullmatch(cell) for row in self.rows for cell in row.cells.values())
        possible = (_possible_marks(amount[1]) for amount in amounts if amount)
        return {mark for marks in possible if len(marks) == 1 for mark in marks}


def _possible_marks(digits: str) -> set[str]:
    return {mark for mark, pattern in _GROUPED.items() if len(digits) < 64 and pattern.fullmatch(digits)}


def header_key(text: str) -> str:
    """`USD per hour`, `usd_per_hour` and `USD/hour` are one header."""
    return re.sub(r"[\W_]+", "", text.casefold().replace("$", "usd").replace("/", "per"))


def column_names(columns: Columns) -> dict[str, str]:
    """From the `header_key` of each spelling to the column's name."""
    return {header_key(other): name for name, others in columns.items() for other in (*others, name)}


def parse_csv(text: str, name: str, columns: Columns, required: Collection[str]) -> CsvFile:
    """`required` are the columns that the header must have. Whether a cell may be empty is for the caller."""
    known = column_names(columns)
    lines = text.translate(_INVISIBLE).split("\n")
    start, delimiter = _find_header(lines, name, known, required)
    records = _records(lines, start, delimiter, name)
    _, header = next(records)
    places = _places(header, known, f"{name}, line {start + 1}")
    width = max(place for place, title in enumerate(header) if title) + 1
    rows = []
    for line, cells in records:
        if cells == header or cells[0].startswith(("#", "```")):
            continue
        if any(cells[width:]):
            raise GpuselError(
                f"{name}, line {line}: more cells than the header's {plural(width, 'column')}; "
                f"write decimals with a point, and put quotes around text that holds {delimiter!r}"
            )
        filled = {places[n]: cell for n, cell in enumerate(cells) if n in places and cell.lower() not in _EMPTY}
        if filled:
            rows.append(Row(line, filled))
    if not rows:
        raise GpuselError(f"{name} has no rows below its header")
    return CsvFile(name, delimiter, rows, [t for n, t in enumerate(header) if t and n not in places])


def _find_header(lines: list[str], name: str, known: Mapping[str, str], required: Collection[str]) -> tuple[int, str]:
    """The first line that names the required columns, and the delimiter under which it names most."""
    nearest: set[str] = set()
    for number, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        named = {
            delimiter: {known[key] for key in map(header_key, line[:20_000].split(delimiter)) if key in known}
            for delimiter in DELIMITERS
        }
        delimiter = max(named, key=lambda each: len(named[each]))
        if named[delimiter] and named[delimiter].issuperset(required):
            return number, delimiter
        nearest = max(nearest, named[delimiter], key=len)
    missing = listed([column for column in required if column not in nearest] or known.values(), "or")
    raise GpuselError(
        f"{name}: no column is headed {missing}; the table needs a header row, within its first "
        f"{MAX_TITLE_LINES} lines, such as {','.join(required)}"
    )


def _records(lines: list[str], start: int, delimiter: str, name: str) -> Iterator[tuple[int, list[str]]]:
    # Without `strict`, a quote left open would swallow the rows below it in silence.
    body = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', "\n".join(lines[start:]), flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True, strict=True)
    line, count = start + 1, 0
    try:
        for record in reader:
            if "".join(record).strip():
                if count > MAX_ROWS or any(record[MAX_COLUMNS:]):
                    limits = f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
                    raise GpuselError(f"{name}, line {line}: beyond the limit of {limits}")
                count += 1
                yield line, [" ".join(cell.split()) for cell in record]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise GpuselError(f"{name}, line {line}: not valid CSV ({error}); check its quotation marks") from None


def _places(header: list[str], known: Mapping[str, str], where: str) -> dict[int, str]:
    places: dict[int, str] = {}
    for place, title in enumerate(header):
        if column := known.get(header_key(title)):
            if column in places.values():
                raise GpuselError(f"{where}: two columns mean {column}; rename or remove {quoted(title)}")
            places[place] = column
    return places
