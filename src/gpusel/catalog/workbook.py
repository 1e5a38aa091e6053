"""An Excel workbook's sheets, as the CSV that shows what their cells show."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from typing import TYPE_CHECKING, Any

from gpusel.catalog.files import MAX_FILE_BYTES, PathLike, as_path, read_start
from gpusel.errors import GpuselError
from gpusel.text import quoted
from gpusel.units import MIB, other_currency

if TYPE_CHECKING:
    from zipfile import ZipFile

MAX_UNPACKED_BYTES = 10 * MIB
MAX_CELLS = 500_000
STRUCK_OUT = "struck out: "
UNCALCULATED = "formula not calculated: "

_OPENS = (".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_TAGGED_CURRENCY = re.compile(r"\[\$([^\]-]*)(?:-([^\]]*))?\]")  # [$€-407]: a symbol, and the country that uses it
_OTHER_DOLLARS = {
    "CAD": ("1009", "c0c", "en-ca", "fr-ca"),
    "AUD": ("c09", "en-au"),
    "NZD": ("1409", "en-nz"),
    "SGD": ("4809", "1004", "en-sg"),
    "MXN": ("80a", "es-mx"),
}


def is_workbook(path: PathLike) -> bool:
    return str(path).lower().endswith((*_OPENS, *_OTHER_SPREADSHEETS))


def read_sheets(path: PathLike) -> dict[str, str]:
    """The visible sheets that hold anything, by title. A line of the CSV is the row of the same number."""
    import zipfile

    file = as_path(path)
    if file.suffix.lower() not in _OPENS:
        raise GpuselError(f"{file} is in a format that cannot be read; save it as .xlsx or CSV")
    raw = read_start(file, MAX_FILE_BYTES + 1)
    too_large = GpuselError(
        f"{file} is beyond the limit of {MAX_FILE_BYTES / MIB:g} MiB, {MAX_UNPACKED_BYTES / MIB:g} MiB unpacked, and "
        f"{MAX_CELLS:,} cells; save the table as a file of its own"
    )
    if len(raw) > MAX_FILE_BYTES:
        raise too_large
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise OverflowError
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions, which are not read
            sheets = dict(_sheets(raw, archive))
    except OverflowError:
        raise too_large from None
    except Exception:  # openpyxl has no one error for a damaged file
        raise GpuselError(
            f"{file} is not an Excel workbook, or is damaged or has a password; save it again as .xlsx or CSV"
        ) from None
    if not sheets:
        raise GpuselError(f"{file} is empty")
    return sheets


def _sheets(raw: bytes, archive: "ZipFile") -> Iterator[tuple[str, str]]:
    from openpyxl import load_workbook

    values = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(raw), read_only=True)
    for each in values.worksheets:
        sheet: Any = each
        if sheet.sheet_state != "visible":
            continue
        # A sheet that is read row by row does not give its merged cells, nor say whether it has formulas.
        xml = archive.read(sheet._worksheet_path)
        rows = _rows(sheet)
        if re.search(rb"<(?:\w+:)?f[ >]", xml) and re.search(rb"<(?:\w+:)?v ?/>|<v></v>|</f></c>", xml):
            _mark_uncalculated(rows, sheet, formulas[sheet.title])
        _fill_merged(rows, xml)
        if any(map(any, rows)):
            text = io.StringIO()
            csv.writer(text, lineterminator="\n").writerows(rows)
            yield sheet.title, text.getvalue()


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs write wrong ones
    rows, cells = [], 0
    for row in sheet.iter_rows():
        cells += len(row) + 1
        if cells > MAX_CELLS:
            raise OverflowError
        rows.append([_shown(cell) for cell in row])
    return rows


def _mark_uncalculated(rows: list[list[str]], values: Any, formulas: Any) -> None:
    """A script can save a formula without its result. One whose result is empty text has the type of text."""
    formulas.reset_dimensions()
    for row, results, written in zip(rows, values.iter_rows(), formulas.iter_rows(), strict=True):
        for n, (result, cell) in enumerate(zip(results, written, strict=True)):
            if cell.data_type == "f" and result.value is None and result.data_type == "n":
                row[n] = UNCALCULATED + quoted(cell.value, 30)


def _fill_merged(rows: list[list[str]], xml: bytes) -> None:
    """A cell that is merged down a column, such as a vendor's name, holds for each of its rows."""
    from openpyxl.utils import column_index_from_string

    cells = 0
    for letters, first, last in _MERGED.findall(xml):
        column = column_index_from_string(letters.decode()) - 1
        top, *below = rows[int(first) - 1 : int(last)] or [[]]
        cells += len(below) * (column + 1)
        if cells > MAX_CELLS:
            raise OverflowError
        for row in below:
            if column < len(top) and any(row):
                row += [""] * (column + 1 - len(row))
                row[column] = top[column]


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime):
        text = value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    elif isinstance(value, int | float) and not isinstance(value, bool):
        text = _number(value, cell.number_format or "")
    else:
        text = " ".join(str(value).split())
    return STRUCK_OUT + text if cell.font and cell.font.strike else text


def _number(value: float, number_format: str) -> str:
    """With the currency or the per cent sign that the format shows beside it."""
    if number_format.endswith("%"):
        return f"{value * 100:.12g}%"
    currency = other_currency(_TAGGED_CURRENCY.sub(r" \1 ", number_format).replace("\\", ""))
    if tagged := _TAGGED_CURRENCY.search(number_format):
        country = (tagged[2] or "").lower().lstrip("0")
        if tagged[1] == "$":
            currency = next((code for code, countries in _OTHER_DOLLARS.items() if country in countries), None)
    return f"{value:.15g} {currency}" if currency else f"{value:.15g}"
