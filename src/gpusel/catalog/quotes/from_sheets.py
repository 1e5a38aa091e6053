"""Quotes in a table as buyers keep them: a CSV, a workbook's sheets or a frame. All that is left out is reported."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from gpusel.catalog import csv_file
from gpusel.catalog.csv_file import MAX_ROWS, MAX_TITLE_LINES, CsvFile, Record, Table
from gpusel.catalog.dates import day_comes_first, parse_date, today
from gpusel.catalog.files import read_text
from gpusel.catalog.gpu_mentions import GpuFinder
from gpusel.catalog.quotes.columns import Column, column_of, columns_of, header_score
from gpusel.catalog.quotes.offers import Priced, figures_of
from gpusel.catalog.quotes.phrases import Phrase, read_phrase
from gpusel.catalog.quotes.row import Cell, NoQuote, Row, not_in_dollars
from gpusel.catalog.quotes.values import Quote, Quotes
from gpusel.catalog.workbook import is_workbook, read_sheets
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.text import quoted
from gpusel.units import other_currency


def file_quotes(path: str, own_gpus: Mapping[str, GPU]) -> Quotes:
    return _quotes(path, read_sheets(path) if is_workbook(path) else {"": read_text(path)}, own_gpus)


def frame_quotes(frame: Any, name: str, own_gpus: Mapping[str, GPU]) -> Quotes:
    if len(frame) > MAX_ROWS:
        raise GpuselError(f"{name} has more than the limit of {MAX_ROWS:,} rows")
    if frame.ndim == 1:
        frame = frame.to_frame(frame.name or "usd_per_hour")
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif not any(column_of(str(title)).role in ("gpu", "product") for title in frame.columns):
        frame = frame.reset_index(names="gpu")
    return _quotes(name, {"": frame.to_csv(index=False, lineterminator="\n")}, own_gpus)


@dataclass
class _Report:
    """What became of a file's rows."""

    file: str
    quotes: list[Quote] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    unread: dict[str, None] = field(default_factory=dict)  # the titles of columns
    expired: list[str] = field(default_factory=list)
    undated: list[str] = field(default_factory=list)

    def remarks(self) -> Iterator[Finding]:
        if self.skipped:
            yield Finding("sheets.skipped", file=self.file, rows=self.skipped)
        if self.unread:
            yield Finding("prices.ignored_columns", file=self.file, columns=list(self.unread))
        if self.expired:
            yield Finding("sheets.expired", file=self.file, places=list(dict.fromkeys(self.expired)))
        if self.undated:
            yield Finding("sheets.undated", file=self.file, problem=self.undated[0])


class _Line(NamedTuple):
    number: int
    cells: list[Cell]
    titles: list[Phrase]  # the nearest first


def _quotes(name: str, sheets: Mapping[str, str], own_gpus: Mapping[str, GPU]) -> Quotes:
    finder, report = GpuFinder(own_gpus), _Report(name)
    tables = {title: csv_file.split_table(text, name, header_score) for title, text in sheets.items()}
    if not any(tables.values()):
        raise _no_header(name, "\n".join(sheets.values()))
    for title, table in tables.items():
        if table:
            _Sheet(table, title, len(sheets) > 1, finder, report).read()
        else:
            report.skipped.append((f"sheet {quoted(title, 30)}", "no header names a GPU and a price"))
            # A cover sheet may state the currency of the others.
            for line in sheets[title].split("\n")[:MAX_TITLE_LINES]:
                if re.search(r"currency|prices|amounts", line.lower()):
                    _check_dollars(line.strip(",").replace(",", " "), f"{name}, sheet {quoted(title, 30)}")
    if not report.quotes:
        if not report.skipped:
            raise GpuselError(f"{name} has no rows below its header")
        where, why = report.skipped[0]
        raise GpuselError(f"{name} holds no quote that can be used; {where}: {why}")
    return Quotes.of(name, report.quotes, list(report.remarks()))


class _Sheet:
    def __init__(self, table: Table, title: str, is_one_of_several: bool, finder: GpuFinder, report: _Report) -> None:
        self.table, self.title, self.finder, self.report = table, title, finder, report
        self.prefix = f"sheet {quoted(title, 30)}, " if is_one_of_several else ""

    def read(self) -> None:
        lines = list(self._lines())
        figures = self._figures(lines)
        shown: dict[str, set[bool | None]] = {}
        for number, priced in figures:
            with self._at(number):
                shown.setdefault(priced.cell.column.title, set()).add(priced.shows_by_card)
        by_card = {title: True in each for title, each in shown.items() if len(each - {None}) == 1}
        dated = [cell.text for line in lines for cell in line.cells if cell.column.role in ("date", "expiry")]
        day_first = day_comes_first(dated)
        for number, priced in figures:
            with self._at(number):
                quote = priced.quote(by_card, self._where(number))
            date = self._date(priced.row, number, day_first)
            self.report.quotes.append(quote._replace(offer=quote.offer._replace(date=date)))
            row = priced.row
            # The number of cards that a quote is for is not known to be its minimum.
            counted = [cell.column.title for cell in row.having("count", "quantity") if cell.text != "1"]
            unread = row.unread | set(counted if quote.offer.min_gpus == 1 else ())
            self.report.unread |= {cell.column.title: None for cell in row.cells if cell.column.title in unread}

    def _where(self, line: int) -> str:
        return f"{self.prefix}line {line}"

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except NoQuote as error:
            self.report.skipped.append((self._where(line), error.problem))
        except FieldError as error:
            raise GpuselError(f"{self.report.file}, {self._where(line)}: {error}") from None

    def _lines(self) -> Iterator[_Line]:
        """The rows, each with the titles, the heading and the footnotes that bear on it."""
        table, header = self.table, self.table.header.cells
        records = list(table.records)
        above = table.titles[-1].cells if table.titles else []
        columns = self._columns(header, above)
        _check_dollars(self.title, f"{self.report.file}, the sheet's name")
        of_sheet = [_in_prose(self.title)]
        for title in table.titles:
            of_sheet.insert(0, self._title(title))
        while records and self._is_text(records[-1], columns):
            footnote = records.pop()
            phrase = self._title(footnote)
            if re.search(r"\b(?:prices|rates|pricing|quotes)\b", " ".join(footnote.cells).lower()):
                of_sheet.append(phrase)

        heading: list[Phrase] = []
        for before, record in pairwise([table.header, *records]):
            if header_score(record.cells) and not self.finder.chips_in(" ".join(record.cells)):
                if record.cells != header:
                    header, columns = record.cells, self._columns(record.cells)
                    heading = heading if self._is_text(before, columns) else []
            elif csv_file.is_comment(record, columns[0].role not in ("reference", "other")):
                if csv_file.looks_like_a_row(record):
                    self.report.skipped.append((self._where(record.line), "it starts with #"))
                else:
                    self._title(record)
            elif self._is_text(record, columns):
                heading = [self._title(record)]
            else:
                csv_file.check_width(record, header, table.delimiter, self.report.file)
                filled = csv_file.filled_cells(record)
                if cells := [Cell(columns[n], text) for n, text in filled.items() if n < len(columns)]:
                    yield _Line(record.line, cells, [*heading, *of_sheet])

    def _columns(self, header: Sequence[str], above: Sequence[str] = ()) -> list[Column]:
        columns = columns_of(header, above)
        if not any(column.role in ("gpu", "product") for column in columns):
            columns[0] = column_of("gpu")
        return [column if column.title else column._replace(title=f"column {n}") for n, column in enumerate(columns, 1)]

    def _is_text(self, record: Record, columns: Sequence[Column]) -> bool:
        """A heading or a footnote, which a comma may have cut into several cells."""
        filled = csv_file.filled_cells(record)
        if not filled or any(re.fullmatch(r"[-$ ]*[\d.,]+\b.{0,12}", cell) and "." in cell for cell in filled.values()):
            return False
        if len(filled) > 1:
            has_price = any(
                n < len(columns) and columns[n].role == "price" and re.search(r"\d", filled[n]) for n in filled
            )
            is_sentence = 0 in filled and len(filled[0].split()) > 2
            return is_sentence and not has_price and not self.finder.chips_in(" ".join(filled.values()))
        ((n, text),) = filled.items()
        is_a_name = bool(self.finder.chips_in(text)) and len(text.split()) < 6
        return not is_a_name and not (n < len(columns) and columns[n].role == "price" and re.search(r"\d", text))

    def _title(self, record: Record) -> Phrase:
        text = " ".join(cell for cell in record.cells if cell)
        _check_dollars(text, f"{self.report.file}, {self._where(record.line)}")
        return Phrase() if text.startswith("#") else _in_prose(text)

    def _figures(self, lines: Sequence[_Line]) -> list[tuple[int, Priced]]:
        prices = [
            {str(n): cell.text for n, cell in enumerate(line.cells) if cell.column.role == "price"} for line in lines
        ]
        numbers = CsvFile(self.report.file, self.table.delimiter, [csv_file.Row(0, cells) for cells in prices], [])
        figures = []
        for line in lines:
            with self._at(line.number):
                if self.table.delimiter == ",":
                    _check_cents(line.cells)
                for found in figures_of(Row(line.cells, self.finder, numbers.with_decimal_point), line.titles):
                    if isinstance(found, NoQuote):
                        self.report.skipped.append((self._where(line.number), found.problem))
                    else:
                        figures.append((line.number, found))
        return figures

    def _date(self, row: Row, line: int, day_first: bool | None) -> str | None:
        """A date changes no price, so one that cannot be read stops nothing."""
        date = None
        for cell in row.having("date", "expiry"):
            try:
                day = parse_date(cell.text, day_first)
            except ValueError as error:
                self.report.undated.append(f"{self._where(line)}: {error}")
                continue
            if cell.column.role == "date":
                date = date or day
            elif day < today().isoformat()[: len(day)]:
                self.report.expired.append(self._where(line))
        return date


def _in_prose(text: str) -> Phrase:
    """A title is not written for us: `GPU server quotes` gives no unit, and `Quotes, last 3 months` no term."""
    phrase = read_phrase(text)
    if phrase.rest and phrase.is_bare_span:
        phrase = phrase._replace(kind=None, term_months=None)
    if not re.search(r"\bper\b|/", text.lower()):
        phrase = phrase._replace(unit=None)
    return phrase


def _check_dollars(text: str, where: str) -> None:
    currency = other_currency(text)
    is_converted = re.search(r"\b(?:in|to) (?:usd|us ?\$|us dollars)|converted from", text.lower())
    if currency and not is_converted:
        raise GpuselError(f"{where}: {not_in_dollars(text, currency)}")


def _check_cents(cells: Sequence[Cell]) -> None:
    """Under three headers, `h200,2,10` would pass for $2 from a provider called 10."""
    for price, following in pairwise(cells):
        is_text = following.column.role in ("provider", "note", "kind", "currency")
        if price.column.role == "price" and is_text and price.text.lstrip("$").isdigit() and following.text.isdigit():
            raise price.error(f"{quoted(f'{price.text},{following.text}')} is ambiguous; write decimals with a point")


def _no_header(name: str, text: str) -> GpuselError:
    cells = [cell for line in text.split("\n")[:MAX_TITLE_LINES] for cell in re.split(r"[,;\t|]", line[:2000])]
    has_gpu = any(column_of(cell.strip('" ')).role in ("gpu", "product") for cell in cells[:2000])
    return GpuselError(
        f"{name}: no column is headed {'with a price' if has_gpu else 'gpu'}; the table needs a header row, within its "
        f"first {MAX_TITLE_LINES} lines, such as gpu,usd_per_hour"
    )
