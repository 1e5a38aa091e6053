"""Tables as people save them: any delimiter, a title above the header, empty rows, decimal commas."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from gpusel.catalog.files import MAX_FILE_BYTES, PathLike, read_text
from gpusel.catalog.workbook import is_workbook, read_sheets
from gpusel.errors import GpuselError
from gpusel.text import listed, plural, quoted

MAX_ROWS = 10_000
MAX_COLUMNS = 200
MAX_TITLE_LINES = 50
DELIMITERS = ",;\t|"

T = TypeVar("T")
Columns = Mapping[str, Collection[str]]  # each column's name, and the other headers that mean it

_HEADER_LINES = 6  # over which a header's cells may be wrapped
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
_NUMBERED = re.compile(r"# ?\S*\d\S*|#[A-Z/]+[!?]?")  # #1041, or a spreadsheet's #REF!


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by column name; empty cells are left out


class Record(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    """A table before its columns have a meaning."""

    delimiter: str
    titles: list[Record]  # the lines above the header
    header: Record
    records: Iterator[Record]


@dataclass(frozen=True)
class CsvFile:
    name: str
    delimiter: str
    rows: list[Row]
    ignored: list[str]  # headers that name no known column
    commented: Sequence[int] = ()  # lines that look like rows, and were skipped for their `#`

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


def read_table(
    path: PathLike, max_bytes: int = MAX_FILE_BYTES, columns: Columns | None = None, required: Collection[str] = ()
) -> str:
    """A file's text. Of a workbook, the sheet that has the required columns, as CSV."""
    if not is_workbook(path):
        return read_text(path, max_bytes)
    sheets = read_sheets(path)
    if columns:
        score = _scorer(column_names(columns), required)
        sheets = {title: text for title, text in sheets.items() if split_table(text, title, score)} or sheets
    if len(sheets) > 1:
        titles = listed(map(quoted, sheets), most=5)
        raise GpuselError(f"{path} has several sheets, {titles}; save the one to read as a file of its own")
    return next(iter(sheets.values()))


def parse_csv(text: str, name: str, columns: Columns, required: Collection[str]) -> CsvFile:
    """`required` are the columns that the header must have. Whether a cell may be empty is for the caller."""
    known = column_names(columns)
    table = split_table(text, name, _scorer(known, required))
    if table is None:
        raise _no_header(text, name, known, required)
    header = table.header.cells
    places = _places(header, known, f"{name}, line {table.header.line}")
    rows, commented = [], []
    for record in table.records:
        if record.cells == header:
            continue
        if is_comment(record, first_column_is_read=0 in places):
            if looks_like_a_row(record):
                commented.append(record.line)
            continue
        check_width(record, header, table.delimiter, name)
        if filled := {places[n]: cell for n, cell in filled_cells(record).items() if n in places}:
            rows.append(Row(record.line, filled))
    if not rows:
        raise GpuselError(f"{name} has no rows below its header" + (", but for comments (#)" if commented else ""))
    ignored = [title for n, title in enumerate(header) if title and n not in places]
    return CsvFile(name, table.delimiter, rows, ignored, commented)


def split_table(text: str, name: str, score: Callable[[list[str]], int]) -> Table | None:
    """The header is the first line that scores, and the delimiter the one under which it scores most."""
    lines = text.translate(_INVISIBLE).split("\n")
    for number in range(min(len(lines), MAX_TITLE_LINES + 1)):
        start = lines[number : number + _HEADER_LINES]
        scores = {delimiter: score(_first_cells(start, delimiter)) for delimiter in DELIMITERS}
        delimiter = max(scores, key=lambda each: scores[each])
        if scores[delimiter]:
            titles = [Record(n + 1, _first_cells(lines[n : n + 1], delimiter)) for n in range(number)]
            records = _records(lines, number, delimiter, name)
            return Table(delimiter, [title for title in titles if any(title.cells)], next(records), records)
    return None


def filled_cells(record: Record) -> dict[int, str]:
    return {n: cell for n, cell in enumerate(record.cells) if cell.lower() not in _EMPTY and cell.strip(":-")}


def is_comment(record: Record, first_column_is_read: bool) -> bool:
    """`#1041` in a column of references numbers its row; any other `#` puts the row aside."""
    first = record.cells[0]
    if not first_column_is_read and any(record.cells[1:]) and _NUMBERED.fullmatch(first):
        return False
    return first.startswith(("#", "```"))


def looks_like_a_row(record: Record) -> bool:
    cells = [cell.lstrip("# ") for cell in record.cells if cell]
    return len(cells) > 1 and any(re.match(r"\W*\d", cell) for cell in cells)


def check_width(record: Record, header: Sequence[str], delimiter: str, name: str) -> None:
    width = max(n for n, title in enumerate(header) if title) + 1
    if any(record.cells[width:]):
        raise GpuselError(
            f"{name}, line {record.line}: more cells than the header's {plural(width, 'column')}; "
            f"write decimals with a point, and put quotes around text that holds {delimiter!r}"
        )


def _first_cells(lines: list[str], delimiter: str) -> list[str]:
    """Of the record that starts these lines."""
    text = "\n".join(line[:20_000] for line in lines)
    cells = next(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), [])
    return [" ".join(cell.split()) for cell in cells]


def _scorer(known: Mapping[str, str], required: Collection[str]) -> Callable[[list[str]], int]:
    def score(cells: list[str]) -> int:
        named = {known[key] for key in map(header_key, cells) if key in known}
        return len(named) if named.issuperset(required) else 0

    return score


def _no_header(text: str, name: str, known: Mapping[str, str], required: Collection[str]) -> GpuselError:
    named = [
        {known.get(header_key(cell)) for cell in re.split(f"[{DELIMITERS}]", line[:20_000])} - {None}
        for line in text.split("\n")[: MAX_TITLE_LINES + 1]
    ]
    nearest = max(named, key=len)
    missing = listed([column for column in required if column not in nearest] or required or known.values(), "or")
    return GpuselError(
        f"{name}: no column is headed {missing}; the table needs a header row, within its first "
        f"{MAX_TITLE_LINES} lines, such as {','.join(required)}"
    )


def _records(lines: list[str], start: int, delimiter: str, name: str) -> Iterator[Record]:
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
                yield Record(line, [" ".join(cell.split()) for cell in record])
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
