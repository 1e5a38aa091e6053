"""Columns of numbers. 1,234 and 1.234 can each be read two ways, and only the whole column tells which."""

import math
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpusel.catalog.decimals import without_gaps
from gpusel.catalog.traces.log import Cells
from gpusel.units import LONGEST_NUMBER

Floats = NDArray[np.float64]

_MAX_REMEMBERED = 200_000
_WITH_POINT = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?)(?:[eE][-+]?\d+)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
_MAY_BE_GROUPED = re.compile(r"[^.]*|\s*[1-9]\d{0,2}\.\d{3}\s*")


class TwoWays(NamedTuple):
    """A column's values under two conventions; NaN where a cell has none."""

    usual: Floats
    other: Floats

    def verdict(self) -> Floats | None:
        """The values under the convention that can read more cells. None if neither can, and they differ."""
        usual_count, other_count = (np.count_nonzero(~np.isnan(values)) for values in self)
        if usual_count != other_count:
            return self.usual if usual_count > other_count else self.other
        return self.usual if np.array_equal(self.usual, self.other, equal_nan=True) else None

    def first_difference(self) -> int:
        both_empty = np.isnan(self.usual) & np.isnan(self.other)
        return int(np.argmax((self.usual != self.other) & ~both_empty))


def joined(parts: list[TwoWays]) -> TwoWays:
    """Empties the list, so that a long column is not held twice."""
    usual = np.concatenate([part.usual for part in parts])
    are_alike = all(part.usual is part.other for part in parts)
    other = usual if are_alike else np.concatenate([part.other for part in parts])
    parts.clear()
    return TwoWays(usual, other)


class _Remembered(dict[str, complex]):
    """Token counts repeat, so each text is parsed once. A complex number carries both values into an array."""

    def __missing__(self, cell: str) -> complex:
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        values = complex(math.nan, math.nan)
        if len(cell) <= LONGEST_NUMBER:
            text = without_gaps(cell.strip().lstrip("'=")).strip('"')
            values = self[cell] = complex(_with_point(text), _with_point(text.translate(_SWAP_MARKS)))
        return values


def _with_point(text: str) -> float:
    return float(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else math.nan


class NumberParser:
    """The usual convention is a decimal point, and the other a decimal comma."""

    def __init__(self) -> None:
        self._remembered = _Remembered()

    def counts(self, cells: Cells) -> TwoWays:
        """Whole numbers."""
        values = _typed(cells) or _only_digits(cells) or self._from_text(cells)
        for array in values:
            array[array != np.floor(array)] = np.nan
        return values

    def amounts(self, cells: Cells) -> TwoWays:
        """Numbers that seldom repeat, and so are worth converting all at once."""
        if typed := _typed(cells):
            return typed
        texts = list(map(str, cells))
        together = "".join(texts)
        has_commas = "," in together
        with_points = [text.replace(",", ".") for text in texts] if has_commas else texts
        try:
            values = np.array(with_points, dtype=float)
        except ValueError:
            return self._from_text(texts)
        has_points = "." in together
        if not has_commas and not has_points:
            return TwoWays(values, values)
        if (has_commas and has_points) or all(map(_MAY_BE_GROUPED.fullmatch, with_points)):
            return self._from_text(texts)
        none = np.broadcast_to(np.nan, len(values))
        return TwoWays(none, values) if has_commas else TwoWays(values, none)

    def _from_text(self, cells: Cells) -> TwoWays:
        both = np.fromiter(map(self._remembered.__getitem__, map(str, cells)), complex, len(cells))
        usual = both.real.copy()
        return TwoWays(usual, usual if np.array_equal(usual, both.imag, equal_nan=True) else both.imag.copy())


def _typed(cells: Cells) -> TwoWays | None:
    """JSON and frames have real numbers, which need no convention."""
    if isinstance(cells[0], str) or not set(map(type, cells)) <= {int, float, type(None)}:
        return None
    try:
        values = np.array(cells, dtype=float)
    except OverflowError:
        return None
    return TwoWays(values, values)


def _only_digits(cells: Cells) -> TwoWays | None:
    """The usual case, which numpy parses all at once."""
    try:
        digits = "".join(cells)
    except TypeError:
        return None
    if not (digits.isascii() and digits.isdigit() and all(cells)):
        return None
    values = np.fromstring(" ".join(cells), np.int64, sep=" ").astype(float)
    return TwoWays(values, values)
