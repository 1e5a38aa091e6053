"""An option, and the types of value that options take."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.text import quoted
from gpusel.units import parse_count, parse_number, within

Parser = Callable[[Any], Any]

# What the public functions accept. Text is read as a flag would be: "8k", "50%", "none".
Number = float | str
Whole = int | str
File = str | os.PathLike[str]
Files = File | Iterable[File]
Names = str | Iterable[str]
ModelLike = str | os.PathLike[str] | Model
GpuLike = str | GPU
Frame = Any  # a pandas DataFrame; pandas is optional
Loads = File | Iterable[float]
Gpus = GpuLike | Iterable[GpuLike]

MAX_REPEATS = 1000
_SINGLE = (str, int, float, bytes, GPU, Mapping)  # never lists of values, though some can be iterated


class Option(NamedTuple):
    help: str
    metavar: str  # empty for a flag that takes no value
    parse: Parser  # raises ValueError
    default: Any = None
    repeatable: bool = False  # on the command line; `parse` then gets a list
    is_path: bool = False  # so that a plan file can give it relative to itself


Options = Mapping[str, Option]


def number(low: float, high: float, unit: str = "") -> Parser:
    return within(parse_number, low, high, unit)


def count(high: float, low: int = 1) -> Parser:
    return within(parse_count, low, high)


def or_none(parse: Parser) -> Parser:
    """The value `none` turns a target or a limit off."""
    return lambda value: None if isinstance(value, str) and value.strip().lower() == "none" else parse(value)


def several(parse: Parser, commas: bool = False) -> Parser:
    """One value or many, as a tuple. With `commas`, text such as `h100,h200` is many."""

    def parse_several(value: Any) -> tuple[Any, ...]:
        single = isinstance(value, _SINGLE) or not isinstance(value, Iterable)
        found: list[Any] = []
        for item in [value] if single else value:
            parts = [part.strip() for part in item.split(",")] if commas and isinstance(item, str) else [item]
            found += map(parse, parts)
            if len(found) > MAX_REPEATS:
                raise ValueError(f"takes at most {MAX_REPEATS:,} values")
        return tuple(found)

    return parse_several


def switch(value: Any) -> bool:
    text = str(value).strip().lower()
    if text not in ("true", "yes", "on", "false", "no", "off"):
        raise ValueError(f"{quoted(value)} is neither true nor false")
    return text in ("true", "yes", "on")


def file_name(value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or not str(value):
        raise ValueError(f"{quoted(value)} is not a file name")
    return os.fspath(value)


def as_given(value: Any) -> Any:
    """For names that only the catalog can judge."""
    return value
