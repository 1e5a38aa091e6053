"""A user's own prices: a CSV or YAML file of quotes, or the `prices` section of their catalog."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from gpusel.catalog import names
from gpusel.catalog.csv_file import MAX_ROWS, CsvFile, Row, column_names, header_key, parse_csv
from gpusel.catalog.dates import parse_date
from gpusel.catalog.files import read_text
from gpusel.catalog.yaml_file import YamlFile, parse_yaml
from gpusel.errors import FieldError, GpuselError, KeyPath
from gpusel.specs.base import unknown_key
from gpusel.specs.price import USD_PER_HOUR_LIMITS, Kind, Offer
from gpusel.text import quoted
from gpusel.units import parse_count, parse_usd

QUOTES_VERSION = 1
REQUIRED = ("gpu", "usd_per_hour")
COLUMNS = {
    "gpu": ("gpu type", "gpu model", "gpu name"),
    "usd_per_hour": ("usd_per_gpu_hour", "usd/h", "usd/hr", "price per hour"),
    "provider": (),
    "kind": (),
    "date": (),
    "min_gpus": (),
    "currency": (),
    "note": ("notes", "comment", "comments"),
}

_KINDS: dict[str, Kind] = {
    "ondemand": "on-demand",
    "spot": "spot",
    "preemptible": "spot",
    "committed": "committed",
    "reserved": "committed",
    "unstated": "unstated",
}
_PER_HOUR = re.compile(r"(?:/|per) ?(?:h|hr|hour)$", re.IGNORECASE)


class Quotes(NamedTuple):
    name: str  # of the file
    offers: Mapping[str, tuple[Offer, ...]]  # by GPU id
    ignored: tuple[str, ...] = ()  # columns


def read_quotes(path: str, gpu_names: Mapping[str, str]) -> Quotes:
    """`gpu_names` leads from each spelling of a GPU's name to its id."""
    text = read_text(path)
    if not path.lower().endswith((".yaml", ".yml", ".json")):
        return _from_csv(text, path, gpu_names)
    file = parse_yaml(text, path)
    keys = file.data if isinstance(file.data, dict) else {}
    if section := next((key for key in keys if key.lower() in ("prices", "quotes")), None):
        file.check_top_level([section], QUOTES_VERSION)
        found = _from_yaml(file, file.data[section], (section,), gpu_names)
    elif keys:
        file.check_top_level(keys, QUOTES_VERSION)
        found = _from_yaml(file, {key: keys[key] for key in keys if key != "version"}, (), gpu_names)
    else:
        found = _from_yaml(file, file.data, (), gpu_names)
    if not found.offers:
        raise GpuselError(f"{path} holds no quotes; write one like `prices: {{h200: 2.10}}`")
    return found


def catalog_quotes(file: YamlFile, gpu_names: Mapping[str, str]) -> Quotes:
    return _from_yaml(file, file.data.get("prices"), ("prices",), gpu_names)


def usd_per_hour(value: object) -> float:
    usd = parse_usd(_PER_HOUR.sub("", value) if isinstance(value, str) else value)
    low, high = USD_PER_HOUR_LIMITS
    if not low <= usd <= high:
        raise ValueError(f"{quoted(value)} is out of range; a card-hour costs from ${low} to ${high:,}")
    return usd


def gpu_id(name: object, gpu_names: Mapping[str, str]) -> str:
    if id_ := gpu_names.get(names.spelling(str(name))):
        return id_
    raise ValueError(str(names.unknown("GPU", str(name), gpu_names, "`gpusel gpus` lists them.")))


def _from_csv(text: str, name: str, gpu_names: Mapping[str, str]) -> Quotes:
    file = parse_csv(text, name, COLUMNS, REQUIRED)
    found: dict[str, list[Offer]] = {}
    for row in file.rows:
        _check_cents(file, row)
        try:
            id_, offer = _quote(row.cells | {"usd_per_hour": file.number(row, "usd_per_hour", str)}, gpu_names)
        except FieldError as error:
            raise file.error(row, str(error.path[0]), error.problem) from None
        found.setdefault(id_, []).append(offer)
    return Quotes(name, {id_: tuple(offers) for id_, offers in found.items()}, tuple(file.ignored))


def _check_cents(file: CsvFile, row: Row) -> None:
    """Under three headers, `h200,2,10` would pass for $2 from a provider called 10."""
    for (column, price), (following, text) in pairwise(row.cells.items()):
        is_text = file.delimiter == "," and following in ("provider", "note")
        if column == "usd_per_hour" and is_text and price.lstrip("$").isdigit() and text.isdigit():
            raise file.error(row, column, f"{quoted(f'{price},{text}')} is ambiguous; write decimals with a point")


def _from_yaml(file: YamlFile, data: object, path: KeyPath, gpu_names: Mapping[str, str]) -> Quotes:
    found: dict[str, list[Offer]] = {}
    known = column_names(COLUMNS)
    for count, (where, entry) in enumerate(_entries(file, data, path)):
        if count >= MAX_ROWS:
            raise file.error(path, f"more than the limit of {MAX_ROWS:,} quotes")
        keys: dict[str, str] = {}
        for key in entry:
            if header_key(key) not in known:
                raise file.error((*where, key), unknown_key(key, COLUMNS))
            if keys.setdefault(known[header_key(key)], key) != key:
                raise file.error((*where, key), "is given twice")
        try:
            id_, offer = _quote({column: entry[key] for column, key in keys.items()}, gpu_names)
        except FieldError as error:
            column = str(error.path[0])
            raise file.error((*where, keys.get(column, column)), error.problem) from None
        found.setdefault(id_, []).append(offer)
    return Quotes(file.name, {id_: tuple(offers) for id_, offers in found.items()})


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


def _quote(fields: Mapping[str, object], gpu_names: Mapping[str, str]) -> tuple[str, Offer]:
    def read(column: str, parse: Callable[[Any], Any], default: object = None) -> Any:
        if fields.get(column) is None:
            if column in REQUIRED:
                raise FieldError((column,), "is missing; fill it in, or remove this quote")
            return default
        try:
            return parse(fields[column])
        except ValueError as error:
            raise FieldError((column,), str(error)) from None

    id_ = read("gpu", lambda name: gpu_id(name, gpu_names))
    read("currency", _dollars_only)
    usd = read("usd_per_hour", usd_per_hour)
    kind, date = read("kind", _kind, "unstated"), read("date", parse_date)
    provider = read("provider", lambda name: " ".join(str(name).split()))
    return id_, Offer(usd, usd, kind, provider, date, read("min_gpus", _min_gpus, 1))


def _kind(value: object) -> Kind:
    if kind := _KINDS.get(names.spelling(str(value))):
        return kind
    raise ValueError(f"{quoted(value)} is not known; use on-demand, spot or committed")


def _dollars_only(value: object) -> None:
    if str(value).strip().lower() not in ("usd", "$", "us$"):
        raise ValueError(f"{quoted(value)} is not US dollars; convert the price first")


def _min_gpus(value: object) -> int:
    if not 1 <= (cards := parse_count(value)) <= 100_000:
        raise ValueError(f"{quoted(value)} is out of range; it must be from 1 to 100,000")
    return cards
