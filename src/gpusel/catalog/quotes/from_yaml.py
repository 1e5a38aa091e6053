"""Quotes in YAML, which is written for us alone: what is not understood is an error."""

from collections.abc import Iterator, Mapping
from typing import Any

from gpusel.catalog.csv_file import MAX_ROWS
from gpusel.catalog.dates import parse_date
from gpusel.catalog.gpu_mentions import GpuFinder
from gpusel.catalog.quotes.cell import SheetCell
from gpusel.catalog.quotes.columns import column_of
from gpusel.catalog.quotes.offers import figures_of
from gpusel.catalog.quotes.row import NoQuote, SheetRow
from gpusel.catalog.quotes.values import COLUMNS, Quote, Quotes
from gpusel.catalog.yaml_file import YamlFile
from gpusel.errors import FieldError, GpuselError, KeyPath
from gpusel.specs.base import unknown_key
from gpusel.specs.gpu import GPU
from gpusel.text import quoted

QUOTES_VERSION = 1


def file_quotes(file: YamlFile, own_gpus: Mapping[str, GPU]) -> Quotes:
    keys = file.data if isinstance(file.data, dict) else {}
    if section := next((key for key in keys if key.lower() in ("prices", "quotes")), None):
        file.check_top_level([section], QUOTES_VERSION)
        quotes = section_quotes(file, file.data[section], (section,), own_gpus)
    elif keys:
        file.check_top_level(keys, QUOTES_VERSION)
        quotes = section_quotes(file, {key: keys[key] for key in keys if key != "version"}, (), own_gpus)
    else:
        quotes = section_quotes(file, file.data, (), own_gpus)
    if not quotes.offers and not quotes.purchases:
        raise GpuselError(f"{file.name} holds no quotes; write one like `prices: {{h200: 2.10}}`")
    return quotes


def section_quotes(file: YamlFile, data: object, path: KeyPath, own_gpus: Mapping[str, GPU]) -> Quotes:
    finder = GpuFinder(own_gpus)
    quotes: list[Quote] = []
    for count, (where, entry) in enumerate(_entries(file, data, path)):
        if count >= MAX_ROWS:
            raise file.error(path, f"more than the limit of {MAX_ROWS:,} quotes")
        try:
            quotes += _quotes(entry, finder, f"quote {count + 1}")
        except FieldError as error:
            raise file.error((*where, *error.path), error.problem) from None
    return Quotes.of(file.name, quotes)


def _quotes(entry: Mapping[str, Any], finder: GpuFinder, where: str) -> Iterator[Quote]:
    cells: list[SheetCell] = []
    for key, value in entry.items():
        column = column_of(key)
        if column.role in ("other", "reference", "expiry") or column.says.rest:
            raise FieldError((key,), unknown_key(key, COLUMNS))
        if any((cell.column.role, cell.column.says) == (column.role, column.says) for cell in cells):
            raise FieldError((key,), "is given twice")
        if value is not None and column.role != "note":
            cells.append(SheetCell(column, " ".join(str(value).split())))
    row = SheetRow(cells, finder)
    date = None
    for cell in row.having("date"):
        try:
            date = parse_date(cell.text)
        except ValueError as error:
            raise cell.error(str(error)) from None
    for priced in figures_of(row):
        if isinstance(priced, NoQuote):
            raise priced
        quote = priced.quote({}, where)
        yield quote._replace(offer=quote.offer._replace(date=date))
    for cell in cells:
        if cell.column.title in row.unread:
            raise cell.error(f"{quoted(cell.text)} cannot be used here; correct it, or leave it out")


def _entries(file: YamlFile, data: object, path: KeyPath) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    """Quotes are a list of mappings, or lie under their GPU's name: as a price, a mapping, or a list."""
    if isinstance(data, list):
        for n, entry in enumerate(data):
            if not isinstance(entry, dict):
                raise file.error((*path, n), "write a quote like {gpu: h200, usd_per_hour: 2.10}")
            yield (*path, n), entry
    elif isinstance(data, dict):
        for gpu, value in data.items():
            for n, entry in enumerate(value if isinstance(value, list) else [value]):
                where = (*path, gpu, n) if isinstance(value, list) else (*path, gpu)
                fields = entry if isinstance(entry, dict) else {"usd_per_hour": entry}
                if "gpu" in fields:
                    raise file.error((*where, "gpu"), "the key above already names the GPU; leave it out")
                yield where, {"gpu": gpu} | fields
    elif data is not None:
        raise file.error(path, "expected a list of quotes, or lines such as `h200: 2.10`")
