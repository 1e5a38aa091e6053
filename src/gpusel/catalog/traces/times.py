"""A column of times, in any unit or as clock times, to seconds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gpusel.catalog.traces.clock import ClockParser
from gpusel.catalog.traces.headers import time_unit
from gpusel.catalog.traces.log import Cells
from gpusel.catalog.traces.numbers import Floats, NumberParser, TwoWays, joined
from gpusel.errors import GpuselError
from gpusel.text import listed, quoted, rounded
from gpusel.units import SECONDS_PER_DAY, SECONDS_PER_HOUR

PER_SECOND = {
    "s": 1,
    "ms": 1e3,
    "us": 1e6,
    "ns": 1e9,
    "minutes": 1 / 60,
    "hours": 1 / SECONDS_PER_HOUR,
    "days": 1 / SECONDS_PER_DAY,
}
# Seconds since 1970, from 2001 to 2049. A time in one unit cannot fall in that range in another.
_EARLIEST_S, _LATEST_S = 1e9, 2.5e9
_EPOCH_UNITS = ("s", "ms", "us", "ns")
_NEARLY_ALL = 0.9  # the rest may be placeholders, such as 0


class ParsedTimes(NamedTuple):
    seconds: Floats  # NaN where a cell has none
    unit: str | None  # None for clock times
    clock_offset_s: float | None  # added to the seconds, it gives the log's own clock; None if they are relative


class TimeColumn:
    def __init__(self, name: str, title: str) -> None:
        self._title = title
        self._where = f"{name}: {quoted(title)}"
        self._numbers = NumberParser()
        self._clock = ClockParser()
        self._is_clock: bool | None = None
        self._parts: list[TwoWays] = []

    def add(self, cells: Cells) -> None:
        if self._is_clock is None:
            self._is_clock = self._holds_clock_times(cells)
        self._parts.append(self._clock.seconds(cells) if self._is_clock else self._numbers.amounts(cells))

    def _holds_clock_times(self, cells: Cells) -> bool | None:
        """None while no cell can be read."""
        parsed = [self._numbers.amounts(cells), ClockParser().seconds(cells)]
        numbers, clock_times = (np.count_nonzero(~np.isnan(np.fmax(*values))) for values in parsed)
        return bool(clock_times > numbers) if numbers or clock_times else None

    def times(self, decimal_mark: str | None, format_unit: str | None, positions: Sequence[int]) -> ParsedTimes:
        """`decimal_mark` is what the rest of the log shows, and `format_unit` what a known format uses."""
        both = joined(self._parts)
        if self._is_clock:
            return self._clock_times(both, positions)
        values = both.verdict()
        if values is None and decimal_mark:
            values = both.usual if decimal_mark == "." else both.other
        if values is None:
            low, high = sorted(way[both.first_difference()] for way in both)
            raise GpuselError(
                f"{self._where} on line {positions[both.first_difference()]} could be {low:.15g} or {high:.15g}; "
                "save the times with a decimal point and no thousands separators"
            )
        return self._in_seconds(np.where(np.isfinite(values), values, np.nan), format_unit)

    def _in_seconds(self, values: Floats, format_unit: str | None) -> ParsedTimes:
        if np.isnan(values).all():
            return ParsedTimes(values, "s", None)
        epoch_unit = next((unit for unit in _EPOCH_UNITS if _are_since_1970(values / PER_SECOND[unit])), None)
        unit = time_unit(self._title) or epoch_unit or format_unit
        if unit is None:
            span = float(np.nanmax(values) - np.nanmin(values))
            raise GpuselError(
                f"{self._where} has no unit, so the log could last {rounded(span)} seconds or {rounded(span / 1e3)}; "
                "rename it timestamp_s or timestamp_ms (or timestamp_us, timestamp_ns)"
            )
        seconds = values / PER_SECOND[unit]
        if epoch_unit and np.nanmedian(seconds) > _LATEST_S:
            raise GpuselError(
                f"{self._where} is too large to be in {unit}; if it counts {epoch_unit} since 1970, "
                f"rename it timestamp_{epoch_unit}"
            )
        seconds[np.abs(seconds) > _LATEST_S] = np.nan
        if unit != epoch_unit:
            return ParsedTimes(seconds, unit, None)
        return ParsedTimes(_without_placeholders(seconds), unit, 0)

    def _clock_times(self, both: TwoWays, positions: Sequence[int]) -> ParsedTimes:
        clock = self._clock
        if len(clock.zones) > 1:
            raise GpuselError(f"{self._where} mixes times with {listed(sorted(clock.zones))}; write them all in UTC")
        if clock.has_dated and clock.has_undated:
            raise GpuselError(f"{self._where} has dates on some times and not on others; give each its date")
        seconds = _in_one_order(both)
        if seconds is None:
            raise GpuselError(
                f"{self._where} on line {positions[both.first_difference()]} could have the day or the month first; "
                "write the dates like 2026-08-22"
            )
        if clock.has_undated and np.any(np.diff(seconds[~np.isnan(seconds)]) < -SECONDS_PER_DAY / 2):
            raise GpuselError(f"{self._where} has times of day that may pass midnight; give each its date")
        return ParsedTimes(_without_placeholders(seconds), None, clock.offset_s)


def _in_one_order(both: TwoWays) -> Floats | None:
    only_day_first = np.isnan(both.other) & ~np.isnan(both.usual)
    only_month_first = np.isnan(both.usual) & ~np.isnan(both.other)
    if only_day_first.any() and only_month_first.any():
        return None
    seconds = both.verdict()
    if seconds is None:
        # Within one date, the order makes no difference to the arrivals.
        days_apart = np.round((both.usual - both.other) / SECONDS_PER_DAY)
        if np.nanmin(days_apart) == np.nanmax(days_apart):
            return both.usual
    return seconds


def _in_range(seconds: Floats) -> Floats:
    return np.where((seconds >= _EARLIEST_S) & (seconds <= _LATEST_S), seconds, np.nan)


def _are_since_1970(seconds: Floats) -> bool:
    filled = np.count_nonzero(seconds > 0)
    return bool(filled and np.count_nonzero(~np.isnan(_in_range(seconds))) >= _NEARLY_ALL * filled)


def _without_placeholders(seconds: Floats) -> Floats:
    """Programs write 1970 or the year 1 for a time that they lack."""
    return _in_range(seconds) if _are_since_1970(seconds) else seconds
