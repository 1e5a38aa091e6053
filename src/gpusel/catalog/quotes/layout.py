"""How a sheet is laid out: its titles, headers, headings and footnotes, and the rows that each bears on."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gpusel.catalog import csv_file
from gpusel.catalog.csv_file import RawRow, RawTable
from gpusel.catalog.gpu_mentions import GpuFinder
from gpusel.catalog.quotes.cell import SheetCell
from gpusel.catalog.quotes.columns import SheetColumn, column_of, columns_of, header_score
from gpusel.catalog.quotes.phrases import Phrase, read_phrase
from gpusel.catalog.quotes.row import not_in_dollars
from gpusel.errors import GpuselError
from gpusel.text import quoted
from gpusel.units import other_currency


class SheetLine(NamedTuple):
    number: int
    cells: list[SheetCell]
    titles: list[Phrase]  # the nearest first


class SheetLayout:
    def __init__(self, file: str, title: str, is_one_of_several: bool, table: RawTable, finder: GpuFinder) -> None:
        self.file, self.title, self.table, self.finder = file, title, table, finder
        self.prefix = f"sheet {quoted(title, 30)}, " if is_one_of_several else ""
        self.commented: list[int] = []  # the lines of rows that a `#` puts aside

    def where(self, line: int) -> str:
        return f"{self.prefix}line {line}"

    def lines(self) -> Iterator[SheetLine]:
        """The rows, each with the titles, the heading and the footnotes that bear on it."""
        table, header = self.table, self.table.header.cells
        records = list(table.records)
        above = table.titles[-1].cells if table.titles else []
        columns = self._columns(header, above)
        check_dollars(self.title, f"{self.file}, the sheet's name")
        of_sheet = [_in_prose(self.title)]
        # A remark may stand in the header, over no figures.
        in_use = {n for record in records for n in csv_file.filled_cells(record)}
        for n, title_cell in enumerate(header):
            if n not in in_use and columns[n].says.period is None:
                check_dollars(title_cell, f"{self.file}, {self.where(table.header.line)}")
        for title in table.titles:
            of_sheet.insert(0, self._title(title))
        while records and self._is_text(records[-1], columns):
            footnote = records.pop()
            phrase = self._title(footnote)
            if re.search(r"\b(?:prices|rates|pricing|quotes)\b", " ".join(footnote.cells).lower()):
                of_sheet.append(phrase)

        heading: list[Phrase] = []
        for before, record in pairwise([table.header, *records]):
            if self._is_header(record):
                if record.cells != header:
                    header, columns = record.cells, self._columns(record.cells, before.cells)
                    if not self._is_text(before, columns):
                        heading = []
            elif csv_file.is_comment(record, columns[0].role not in ("reference", "other")):
                if csv_file.looks_like_a_row(record):
                    self.commented.append(record.line)
                else:
                    self._title(record)
            elif self._is_text(record, columns):
                heading = [self._title(record)]
            else:
                csv_file.check_width(record, header, table.delimiter, self.file)
                filled = csv_file.filled_cells(record)
                if cells := [SheetCell(columns[n], text) for n, text in filled.items() if n < len(columns)]:
                    yield SheetLine(record.line, cells, [*heading, *of_sheet])

    def _columns(self, header: Sequence[str], above: Sequence[str] = ()) -> list[SheetColumn]:
        columns = columns_of(header, above)
        if not any(column.names_the_gpu for column in columns):
            columns[0] = column_of("gpu")
        return [column if column.title else column._replace(title=f"column {n}") for n, column in enumerate(columns, 1)]

    def _is_header(self, record: RawRow) -> bool:
        """Of a second table. A row of units under the header is none."""
        if not header_score(record.cells) or self.finder.chips_in(" ".join(record.cells)):
            return False
        return any(column_of(cell).names_the_gpu for cell in record.cells)

    def _is_text(self, record: RawRow, columns: Sequence[SheetColumn]) -> bool:
        """A heading or a footnote, which a comma may have cut into several cells."""
        filled = csv_file.filled_cells(record)
        if not filled or any(re.fullmatch(r"[-$ ]*[\d.,]+\b.{0,12}", cell) and "." in cell for cell in filled.values()):
            return False
        if any(n < len(columns) and columns[n].role == "price" and re.search(r"\d", filled[n]) for n in filled):
            return False
        if len(filled) > 1:
            is_sentence = 0 in filled and len(filled[0].split()) > 2 and len(filled) < len(columns)
            return is_sentence and not self.finder.chips_in(" ".join(filled.values()))
        (text,) = filled.values()
        is_a_name = bool(self.finder.chips_in(text)) and len(text.split()) < 6
        return not is_a_name

    def _title(self, record: RawRow) -> Phrase:
        text = " ".join(cell for cell in record.cells if cell)
        check_dollars(text, f"{self.file}, {self.where(record.line)}")
        return Phrase() if text.startswith("#") else _in_prose(text)


def _in_prose(text: str) -> Phrase:
    """A title is not written for us: `GPU server quotes` gives no unit, and `Quotes, last 3 months` no term."""
    phrase = read_phrase(text)
    if phrase.rest and phrase.is_bare_span:
        phrase = phrase._replace(kind=None, term_months=None)
    if not re.search(r"\bper\b|/", text.lower()):
        phrase = phrase._replace(unit=None)
    return phrase


def check_dollars(text: str, where: str) -> None:
    """An exchange rate, or the currency that prices were converted from, may be named."""
    if not (currency := other_currency(text)):
        return
    is_priced_so = re.search(rf"\b(?:in|currency:?) {re.escape(currency)}", text, re.IGNORECASE)
    is_aside = re.search(r"converted (?:from|to us)", text.lower()) or ("usd" in text.lower() and not is_priced_so)
    if not is_aside:
        raise GpuselError(f"{where}: {not_in_dollars(text, currency)}")
