"""Quotes in a table as buyers keep them: a CSV, a workbook's sheets or a frame. All that is left out is reported."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from gpusel.catalog import csv_file
from gpusel.catalog.csv_file import MAX_ROWS, MAX_TITLE_LINES
from gpusel.catalog.dates import day_comes_first, parse_date, today
from gpusel.catalog.decimals import Decimals
from gpusel.catalog.files import read_text
from gpusel.catalog.gpu_mentions import GpuFinder
from gpusel.catalog.quotes.cell import SheetCell
from gpusel.catalog.quotes.columns import column_of, header_score
from gpusel.catalog.quotes.layout import SheetLayout, SheetLine, check_dollars
from gpusel.catalog.quotes.offers import Priced, figures_of
from gpusel.catalog.quotes.phrases import read_phrase
from gpusel.catalog.quotes.row import NoQuote, SheetRow
from gpusel.catalog.quotes.values import Quote, Quotes
from gpusel.catalog.workbook import is_workbook, read_sheets
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Offer
from gpusel.text import quoted

_MERGED_DOWN = {"gpu", "product", "variant", "provider", "count", "node_size"}


def file_quotes(path: str, own_gpus: Mapping[str, GPU]) -> Quotes:
    return _quotes(path, read_sheets(path) if is_workbook(path) else {"": read_text(path)}, own_gpus)


def frame_quotes(frame: Any, name: str, own_gpus: Mapping[str, GPU]) -> Quotes:
    if len(frame) > MAX_ROWS:
        raise GpuselError(f"{name} has more than the limit of {MAX_ROWS:,} rows")
    if frame.ndim == 1:
        frame = frame.to_frame(frame.name or "usd_per_hour")
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif not any(column_of(str(title)).names_the_gpu for title in frame.columns):
        frame = frame.reset_index(names="gpu")
    return _quotes(name, {"": frame.to_csv(index=False, lineterminator="\n")}, own_gpus)


@dataclass
class _Report:
    """What became of a file's rows."""

    file: str
    quotes: list[Quote] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    unread: dict[str, None] = field(default_factory=dict)  # the titles of columns
    adjustments: dict[str, None] = field(default_factory=dict)  # of those among them that bear on a price
    quantities: dict[str, None] = field(default_factory=dict)  # and of those not taken for a minimum
    continued: list[str] = field(default_factory=list)  # rows that name no GPU, and have that of the one above
    expired: list[str] = field(default_factory=list)
    undated: list[str] = field(default_factory=list)

    def remarks(self) -> Iterator[Finding]:
        if self.skipped:
            yield Finding("sheets.skipped", file=self.file, rows=self.skipped)
        if self.adjustments:
            yield Finding("sheets.left_out", file=self.file, columns=[quoted(title, 30) for title in self.adjustments])
        if harmless := [title for title in self.unread if title not in self.adjustments]:
            yield Finding("prices.ignored_columns", file=self.file, columns=harmless)
        if self.quantities:
            yield Finding("sheets.no_minimum", file=self.file, column=quoted(next(iter(self.quantities)), 30))
        if self.continued:
            yield Finding("sheets.continued", file=self.file, places=self.continued)
        if self.expired:
            yield Finding("sheets.expired", file=self.file, places=list(dict.fromkeys(self.expired)))
        if self.undated:
            yield Finding("sheets.undated", file=self.file, problem=self.undated[0])


def _quotes(name: str, sheets: Mapping[str, str], own_gpus: Mapping[str, GPU]) -> Quotes:
    finder, report = GpuFinder(own_gpus), _Report(name)
    tables = {title: csv_file.split_table(text, name, header_score) for title, text in sheets.items()}
    if not any(tables.values()):
        raise _no_header(name, "\n".join(sheets.values()))
    for title, table in tables.items():
        if table:
            _Sheet(SheetLayout(name, title, len(sheets) > 1, table, finder), report).read()
        else:
            report.skipped.append((f"sheet {quoted(title, 30)}", "no header names a GPU and a price"))
            # A cover sheet may state the currency of the others.
            for line in sheets[title].split("\n")[:MAX_TITLE_LINES]:
                if re.search(r"currency|prices|amounts", line.lower()):
                    check_dollars(line.strip(",").replace(",", " "), f"{name}, sheet {quoted(title, 30)}")
    if not report.quotes:
        if not report.skipped:
            raise GpuselError(f"{name} has no rows below its header")
        where, why = report.skipped[0]
        raise GpuselError(f"{name} holds no quote that can be used; {where}: {why}")
    return Quotes.of(name, report.quotes, list(report.remarks()))


class _Sheet:
    def __init__(self, layout: SheetLayout, report: _Report) -> None:
        self.layout, self.report = layout, report

    def read(self) -> None:
        lines = list(self.layout.lines())
        self.report.skipped += [(self.layout.where(line), "it starts with #") for line in self.layout.commented]
        figures = self._figures(lines)
        shown: dict[str, set[bool]] = {}
        for number, priced in figures:
            with self._at(number):
                if (is_by_card := priced.shows_by_card) is not None:
                    shown.setdefault(priced.cell.column.title, set()).add(is_by_card)
        # A column is settled where its figures show one reading, and none the other.
        by_card = {title: readings.pop() for title, readings in shown.items() if len(readings) == 1}
        dated = [cell.text for line in lines for cell in line.cells if cell.column.role in ("date", "expiry")]
        day_first = day_comes_first(dated)
        for number, priced in figures:
            with self._at(number):
                quote = priced.quote(by_card, self.layout.where(number))
            date = self._date(priced.row, number, day_first)
            self.report.quotes.append(quote._replace(offer=quote.offer._replace(date=date)))
            self._report_unused(priced, quote.offer)

    def _report_unused(self, priced: Priced, offer: Offer) -> None:
        row = priced.row
        for cell in row.cells:
            if cell.column.title in row.unread:
                self.report.unread[cell.column.title] = None
                if cell.adjusts(priced.cell.column):
                    self.report.adjustments[cell.column.title] = None
        for cell in row.having("count", "quantity"):
            if (row.number(cell.column.role) or 0) > offer.min_gpus and offer.kind != "owned":
                self.report.quantities[cell.column.title] = None

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except NoQuote as error:
            self.report.skipped.append((self.layout.where(line), error.problem))
        except FieldError as error:
            raise GpuselError(f"{self.report.file}, {self.layout.where(line)}: {error}") from None

    def _figures(self, lines: Sequence[SheetLine]) -> list[tuple[int, Priced]]:
        prices = (cell.text for line in lines for cell in line.cells if cell.column.role == "price")
        decimals = Decimals(prices, self.layout.table.delimiter)
        figures = []
        above: list[SheetCell] = []
        for line in lines:
            cells = line.cells
            if any(cell.column.names_the_gpu for cell in cells):
                above = cells
            elif above and any(cell.column.role in ("kind", "terms") and read_phrase(cell.text).kind for cell in cells):
                # A cell that was merged over a GPU's terms is saved once, in the first of its rows.
                roles = {cell.column.role for cell in cells}
                cells = [*(cell for cell in above if cell.column.role in _MERGED_DOWN - roles), *cells]
                self.report.continued.append(self.layout.where(line.number))
            for cell in cells:
                is_price = cell.column.role == "price" and not cell.column.currency and not re.search(r"\d", cell.text)
                if is_price or re.search(r"\b(?:prices|amounts)\b", cell.text.lower()):
                    check_dollars(cell.text, f"{self.report.file}, {self.layout.where(line.number)}")
            with self._at(line.number):
                if self.layout.table.delimiter == ",":
                    _check_cents(cells)
                for found in figures_of(SheetRow(cells, self.layout.finder, decimals.with_point), line.titles):
                    if isinstance(found, NoQuote):
                        self.report.skipped.append((self.layout.where(line.number), found.problem))
                    else:
                        figures.append((line.number, found))
        return figures

    def _date(self, row: SheetRow, line: int, day_first: bool | None) -> str | None:
        """A date changes no price, so one that cannot be read stops nothing."""
        date = None
        for cell in row.having("date", "expiry"):
            try:
                day = parse_date(cell.text, day_first)
            except ValueError as error:
                self.report.undated.append(f"{self.layout.where(line)}: {error}")
                continue
            if cell.column.role == "date":
                date = date or day
            elif day < today().isoformat()[: len(day)]:
                self.report.expired.append(self.layout.where(line))
        return date


def _check_cents(cells: Sequence[SheetCell]) -> None:
    """Under three headers, `h200,2,10` would pass for $2 from a provider called 10."""
    for price, following in pairwise(cells):
        is_text = following.column.role in ("provider", "note", "kind", "currency")
        if price.column.role == "price" and is_text and price.text.lstrip("$").isdigit() and following.text.isdigit():
            raise price.error(f"{quoted(f'{price.text},{following.text}')} is ambiguous; write decimals with a point")


def _no_header(name: str, text: str) -> GpuselError:
    cells = [cell for line in csv_file.possible_headers(text) for cell in line]
    has_gpu = any(column_of(cell.strip('" ')).names_the_gpu for cell in cells[:2000])
    return csv_file.no_header(name, "with a price" if has_gpu else "gpu", "gpu,usd_per_hour")
