"""Tables as people save them: any delimiter, a title above the header, empty rows, decimal commas."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gpusel.catalog.decimals import Decimals
from gpusel.catalog.files import INVISIBLE, MAX_FILE_BYTES, PathLike, read_text
from gpusel.catalog.workbook import is_workbook, read_sheets
from gpusel.errors import GpuselError
from gpusel.text import listed, plural, quoted

if TYPE_CHECKING:
    from _csv import Reader

MAX_ROWS = 10_000
MAX_COLUMNS = 200
MAX_TITLE_LINES = 50
LONGEST_HEADER = 20_000  # characters
DELIMITERS = ",;\t|"
SUMMARY_LABEL = re.compile(r"(?:sub|grand )?total|sum|average|avg|mean|median", re.IGNORECASE)

T = TypeVar("T")
Columns = Mapping[str, Collection[str]]  # each column's name, and the other headers that mean it

_HEADER_LINES = 6  # over which a header's cells may be wrapped
_EMPTY = {"", "-", "\u2013", "\u2014", "n/a", "#n/a", "na", "nan", "null"}
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_NUMBERED = re.compile(r"# ?\S*\d\S*|#[A-Z/]+[!?]?")  # #1041, or a spreadsheet's #REF!


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by column name; empty cells are left out


class RawRow(NamedTuple):
    line: int
    cells: list[str]


class RawTable(NamedTuple):
    """A table before its columns have a meaning."""

    delimiter: str
    titles: list[RawRow]  # the lines above the header
    header: RawRow
    records: Iterator[RawRow]


@dataclass(frozen=True)
class CsvFile:
    name: str
    delimiter: str
    rows: list[Row]
    ignored: list[str]  # headers that name no known column
    commented: list[int]  # lines that look like rows, and were skipped for their `#`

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
        return self.value(row, column, lambda text: parse(self._decimals.with_point(text)))

    @cached_property
    def _decimals(self) -> Decimals:
        return Decimals((cell for row in self.rows for cell in row.cells.values()), self.delimiter)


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
        raise no_header(name, _missing_columns(text, known, required), ",".join(required))
    header = table.header.cells
    columns_at = _columns_at(header, known, f"{name}, line {table.header.line}")
    rows, commented = [], []
    for record in table.records:
        if record.cells == header:
            continue
        if is_comment(record, first_column_is_read=0 in columns_at):
            if looks_like_a_row(record):
                commented.append(record.line)
            continue
        check_width(record, header, table.delimiter, name)
        if filled := {columns_at[n]: cell for n, cell in filled_cells(record).items() if n in columns_at}:
            rows.append(Row(record.line, filled))
    if not rows:
        but = ", but for comments (#)" if commented else ""
        raise GpuselError(f"{name} has no rows below its header{but}")
    ignored = [title for n, title in enumerate(header) if title and n not in columns_at]
    return CsvFile(name, table.delimiter, rows, ignored, commented)


def split_table(text: str, name: str, score: Callable[[list[str]], int]) -> RawTable | None:
    """The header is the first line that scores, and the delimiter the one under which it scores most."""
    lines = text.translate(_WITHOUT_INVISIBLE).split("\n")
    for number in range(min(len(lines), MAX_TITLE_LINES + 1)):
        start = lines[number : number + _HEADER_LINES]
        scores = {delimiter: score(first_cells(start, delimiter)) for delimiter in DELIMITERS}
        delimiter = max(scores, key=lambda each: scores[each])
        if scores[delimiter]:
            titles = [RawRow(n + 1, first_cells(lines[n : n + 1], delimiter)) for n in range(number)]
            records = _records(lines, number, delimiter, name)
            return RawTable(delimiter, [title for title in titles if any(title.cells)], next(records), records)
    return None


def filled_cells(record: RawRow) -> dict[int, str]:
    return {n: cell for n, cell in enumerate(record.cells) if cell.lower() not in _EMPTY and cell.strip(":-")}


def is_comment(record: RawRow, first_column_is_read: bool) -> bool:
    """`#1041` in a column of references numbers its row; any other `#` puts the row aside."""
    first = record.cells[0]
    if not first_column_is_read and any(record.cells[1:]) and _NUMBERED.fullmatch(first):
        return False
    return first.startswith(("#", "```"))


def looks_like_a_row(record: RawRow) -> bool:
    cells = [cell.lstrip("# ") for cell in record.cells if cell]
    return len(cells) > 1 and any(re.match(r"\W*\d", cell) for cell in cells)


def header_width(header: Sequence[str]) -> int:
    """Up to its last title."""
    return max(n for n, title in enumerate(header) if title) + 1


def check_width(record: RawRow, header: Sequence[str], delimiter: str, name: str) -> None:
    width = header_width(header)
    if any(record.cells[width:]):
        raise GpuselError(
            f"{name}, line {record.line}: more cells than the header's {plural(width, 'column')}; "
            f"write decimals with a point, and put quotes around text that holds {delimiter!r}"
        )


def first_cells(lines: list[str], delimiter: str) -> list[str]:
    """Of the record that starts these lines."""
    text = "\n".join(line[:LONGEST_HEADER] for line in lines)
    cells = next(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), [])
    return [" ".join(cell.split()) for cell in cells]


def _scorer(known: Mapping[str, str], required: Collection[str]) -> Callable[[list[str]], int]:
    def score(cells: list[str]) -> int:
        named = {known[key] for key in map(header_key, cells) if key in known}
        return len(named) if named.issuperset(required) else 0

    return score


def _missing_columns(text: str, known: Mapping[str, str], required: Collection[str]) -> str:
    """Those that the line nearest to a header lacks."""
    named = [{known.get(header_key(cell)) for cell in cells} - {None} for cells in possible_headers(text)]
    nearest = max(named, key=len)
    missing = [column for column in required if column not in nearest]
    return listed(missing or required or known.values(), "or")


def possible_headers(text: str) -> list[list[str]]:
    """The cells of each line that could have been the header, at any delimiter."""
    lines = text.split("\n")[: MAX_TITLE_LINES + 1]
    return [re.split(f"[{DELIMITERS}]", line[:LONGEST_HEADER]) for line in lines]


def no_header(name: str, missing: str, example: str) -> GpuselError:
    return GpuselError(
        f"{name}: no column is headed {missing}; the table needs a header row, within its first "
        f"{MAX_TITLE_LINES} lines, such as {example}"
    )


def strict_reader(lines: Iterable[str], delimiter: str) -> "Reader":
    """Without `strict`, a quote left open would swallow the rows below it in silence."""
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def padded_quote(delimiter: str) -> re.Pattern[str]:
    """A closing quote and the spaces after it, which a strict reader refuses."""
    return re.compile(rf'" +(?={re.escape(delimiter)}|$)', re.MULTILINE)


def invalid_csv(name: str, line: int, error: csv.Error) -> GpuselError:
    return GpuselError(f"{name}, line {line}: not valid CSV ({error}); check its quotation marks")


def _records(lines: list[str], start: int, delimiter: str, name: str) -> Iterator[RawRow]:
    body = padded_quote(delimiter).sub('"', "\n".join(lines[start:]))
    reader = strict_reader(io.StringIO(body), delimiter)
    line, count = start + 1, 0
    try:
        for record in reader:
            if "".join(record).strip():
                if count > MAX_ROWS or any(record[MAX_COLUMNS:]):
                    limits = f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
                    raise GpuselError(f"{name}, line {line}: beyond the limit of {limits}")
                count += 1
                yield RawRow(line, [" ".join(cell.split()) for cell in record])
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise invalid_csv(name, line, error) from None


def _columns_at(header: list[str], known: Mapping[str, str], where: str) -> dict[int, str]:
    columns_at: dict[int, str] = {}
    for index, title in enumerate(header):
        if column := known.get(header_key(title)):
            if column in columns_at.values():
                raise GpuselError(f"{where}: two columns mean {column}; rename or remove {quoted(title)}")
            columns_at[index] = column
    return columns_at
