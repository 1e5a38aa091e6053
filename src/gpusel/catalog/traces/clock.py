"""Dates with times of day, as logs and spreadsheets write them."""

import math
import re
from datetime import UTC, date, datetime
from functools import lru_cache

import numpy as np

from gpusel.catalog.dates import hour_of_day, parse_date
from gpusel.catalog.traces.log import Cells
from gpusel.catalog.traces.numbers import TwoWays
from gpusel.units import SECONDS_PER_DAY, SECONDS_PER_HOUR

NO_ZONE = "no zone"
OFFSET = "an offset from UTC"

_EPOCH = datetime(1970, 1, 1)
_EPOCH_UTC = _EPOCH.replace(tzinfo=UTC)
_LONGEST_TIME = 80
_CLOCK = re.compile(
    r"(?P<before>.*?\d{4}:|.*?)(?<!\d)(?P<hour>\d{1,2}):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d(?:[.,]\d+)?))?"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?)?\s*(?P<zone>[a-z]{1,5}\b)?\s*"
    r"(?:(?P<sign>[-+])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)?(?: [a-z]{3,5}$)?)?(?P<after>[^:]*)",
    re.IGNORECASE,
)
_DAY_AND_MONTH = re.compile(r"(\d{1,2})([-/])(\d{1,2})\2(\d{4}|\d\d)")
_ELAPSED_DAYS = re.compile(r"(\d{1,4}) days?")
_UNREADABLE = (math.nan, math.nan)


def is_time_of_day(cell: object) -> bool:
    """With no date."""
    clock = _CLOCK.fullmatch(str(cell)[:_LONGEST_TIME])
    return bool(clock and not re.search(r"\d", clock["before"] + clock["after"]))


class ClockParser:
    """Gives seconds since 1970. The usual convention puts the day before the month."""

    def __init__(self) -> None:
        self.zones: set[str] = set()
        self.offset_s: float | None = None  # from UTC, of the first time that has one
        self.has_undated = False
        self.has_dated = False

    def seconds(self, cells: Cells) -> TwoWays:
        try:
            return self._iso_seconds(cells)
        except (ValueError, TypeError):
            both = np.array([self._one(str(cell).strip()) for cell in cells])
            return TwoWays(both[:, 0], both[:, 1])

    def _iso_seconds(self, cells: Cells) -> TwoWays:
        """Ten times faster, where a whole batch is in ISO 8601."""
        if min(map(len, cells)) < len("20240101T0000"):
            raise ValueError("a date alone is no time of arrival")
        moments = list(map(datetime.fromisoformat, cells))
        offset = moments[0].utcoffset()
        epoch = _EPOCH if offset is None else _EPOCH_UTC
        seconds = np.array([(moment - epoch).total_seconds() for moment in moments])
        self._saw_zone(NO_ZONE if offset is None else OFFSET, offset.total_seconds() if offset else 0)
        self.has_dated = True
        return TwoWays(seconds, seconds)

    def _one(self, text: str) -> tuple[float, float]:
        clock = _CLOCK.fullmatch(text) if len(text) <= _LONGEST_TIME else None
        if not clock:
            return _UNREADABLE
        date_text = f"{clock['before']} {clock['after']}".strip(" ,:@[]'").removesuffix("T")
        day_first, month_first = _midnights(date_text)
        if math.isnan(day_first) and math.isnan(month_first):
            return _UNREADABLE
        if not date_text and not clock["second"]:
            return _UNREADABLE  # hours and minutes, or minutes and seconds
        hour = hour_of_day(int(clock["hour"]), clock["half"])
        second = float((clock["second"] or "0").replace(",", "."))
        seconds = hour * SECONDS_PER_HOUR + int(clock["minute"]) * 60 + second
        seconds -= self._offset_s(clock)
        self.has_dated |= bool(date_text)
        self.has_undated |= not date_text
        return day_first + seconds, month_first + seconds

    def _offset_s(self, clock: re.Match[str]) -> float:
        """An abbreviation such as CST stands for several zones, so it counts as the log's own clock."""
        zone = (clock["zone"] or "").upper()
        offset_s = 0
        if clock["sign"]:
            offset_s = int(clock["zone_hours"]) * SECONDS_PER_HOUR + int(clock["zone_minutes"] or 0) * 60
        if clock["sign"] == "-":
            offset_s = -offset_s
        if clock["sign"] or zone in ("Z", "UTC", "GMT"):
            zone = OFFSET
        self._saw_zone(zone or NO_ZONE, offset_s)
        return offset_s

    def _saw_zone(self, zone: str, offset_s: float) -> None:
        self.zones.add(zone)
        if self.offset_s is None:
            self.offset_s = offset_s


@lru_cache(maxsize=4096)
def _midnights(text: str) -> tuple[float, float]:
    """With the day first, and with the month first."""
    if not text:
        return 0, 0
    if elapsed := _ELAPSED_DAYS.fullmatch(text):
        return int(elapsed[1]) * SECONDS_PER_DAY, int(elapsed[1]) * SECONDS_PER_DAY
    if numbers := _DAY_AND_MONTH.fullmatch(text):
        first, _, second, year = numbers.groups()
        return _midnight(f"{first}.{second}.{year}"), _midnight(f"{second}.{first}.{year}")
    return _midnight(text), _midnight(text)


def _midnight(text: str) -> float:
    try:
        day = date.fromisoformat(text if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else parse_date(text))
    except ValueError:
        return math.nan
    return (day - _EPOCH.date()).days * SECONDS_PER_DAY
