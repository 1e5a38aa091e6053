"""A day's load: 24 figures in any unit, as a list, as text or in a file."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from gpusel.catalog.csv_file import read_table
from gpusel.catalog.files import as_path
from gpusel.catalog.hourly_table import check_count, in_order_of_hours, is_a_day, parse_load, table_loads
from gpusel.catalog.json_text import invalid_json, refusing_odd_json, without_conflicts
from gpusel.errors import GpuselError
from gpusel.text import quoted
from gpusel.units import HOURS_PER_DAY, MIB

NAME = "daily_load"
MAX_BYTES = MIB // 4

_MAX_VALUES = 10_000
_ONLY_NUMBERS = re.compile(r"[-+\d\s.,;%eE\[\]()]*")
_LISTED_NUMBER = re.compile(r"(?<![^\s,;])\d[\d.]*+(?![^\s,;])")


def parse_daily_load(value: object) -> tuple[float, ...]:
    """The load in each hour from midnight, scaled to a mean of 1."""
    name = NAME
    if names_a_file(value):
        name, value = str(value), read_table(as_path(value), MAX_BYTES)
    loads = _from_text(value, name) if isinstance(value, str) else _from_values(value, name)
    check_count(name, len(loads))
    highest = max(loads)
    if not highest:
        raise GpuselError(f"{name}: every hour's load is 0; give each hour's requests, or any figure in proportion")
    shares = [load / highest for load in loads]  # so that their sum cannot overflow
    return tuple(share * HOURS_PER_DAY / sum(shares) for share in shares)


def names_a_file(value: object) -> bool:
    """Also for a caller that resolves paths, as a plan does against its own folder."""
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    is_a_list = len(_LISTED_NUMBER.findall(value)) >= HOURS_PER_DAY / 2
    return not is_a_list and "\n" not in value and not _ONLY_NUMBERS.fullmatch(value)


def _from_text(text: str, name: str) -> list[float]:
    if len(text) > MAX_BYTES:
        raise GpuselError(f"{name} is far longer than 24 numbers")
    if not re.match(r"\s*(?:\[\s*)?\{", text):
        return table_loads(text, name)
    try:
        with refusing_odd_json(name, "a day's load"):
            data = json.loads(text, object_pairs_hook=without_conflicts)
    except json.JSONDecodeError as error:
        raise invalid_json(name, error) from None
    if isinstance(data, dict) and len(data) == 1:
        (data,) = data.values()  # as in {"daily_load": [...]}
    return _from_values(data, name)


def _from_values(values: Any, name: str) -> list[float]:
    dimensions = getattr(values, "ndim", 1)
    if dimensions == 2 and hasattr(values, "to_csv"):
        return table_loads(values.head(_MAX_VALUES).to_csv(index=values.index.name is not None), name)
    if dimensions != 1 or not isinstance(values, Iterable) or isinstance(values, str | bytes | set):
        raise GpuselError(f"{name} should be 24 numbers in a list, or a file of them, not {quoted(values)}")
    if not hasattr(values, "items"):
        return _loads(list(islice(values, _MAX_VALUES)), name)
    pairs = list(islice(values.items(), _MAX_VALUES))
    labels, loads = [str(label) for label, _ in pairs], _loads([load for _, load in pairs], name)
    # A Series may have any index. One of hours need not be in order, as after value_counts().
    return in_order_of_hours(labels, loads, name) if isinstance(values, Mapping) or is_a_day(labels) else loads


def _loads(values: Sequence[object], name: str) -> list[float]:
    check_count(name, len(values))
    loads = []
    for number, value in enumerate(values, 1):
        try:
            loads.append(parse_load(value))
        except ValueError as error:
            raise GpuselError(f"{name}, value {number}: {error}") from None
    return loads
