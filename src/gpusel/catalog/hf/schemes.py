"""What a quantised checkpoint declares, whichever tool made it."""

from typing import Any, NamedTuple

from gpusel.catalog.hf.config import Config
from gpusel.specs.precision import Precision, WeightFormat

MICRO_SCALED: dict[int | None, Precision] = {16: "nvfp4", 32: "mxfp4"}  # 4-bit floats, by the size of a group


class FormatRule(NamedTuple):
    modules: list[str] | None  # None for every linear layer
    stored: WeightFormat | None  # None to leave them in 16 bits


class Scheme(NamedTuple):
    rules: list[FormatRule]  # the first that matches decides
    covers_head: bool = False  # whether "every linear layer" includes the output head
    substrings: bool = False  # whether a listed name matches any part of a word
    caveats: tuple[str, ...] = ()


def tiled(precision: Precision, rows: int | None, columns: int | None, scale: float, **more: Any) -> WeightFormat:
    return WeightFormat(precision=precision, scale_outputs=rows, scale_inputs=columns, scale_bytes=scale, **more)


def block_sides(config: Config, key: str) -> tuple[int | None, int | None]:
    sides = config.counts(key, minimum=1)
    if len(sides) not in (0, 2):
        raise config.error(key, "should be two sizes, such as [128, 128]")
    return (sides[0], sides[1]) if sides else (None, None)


def group_size(config: Config) -> int | None:
    """-1 means one scale for a whole row."""
    return None if config.get("group_size") == -1 else config.size("group_size")
