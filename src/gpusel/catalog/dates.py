"""Dates as people and spreadsheets write them, and today's."""

import os
import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from gpusel.errors import GpuselError
from gpusel.text import quoted

TODAY_VARIABLE = "GPUSEL_TODAY"

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"(?:t|,? )\d{1,2}:\d\d.*")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")


def today() -> date:
    text = os.environ.get(TODAY_VARIABLE)
    try:
        return date.fromisoformat(text) if text else date.today()
    except ValueError:
        raise GpuselError(f"{TODAY_VARIABLE} is {quoted(text)}; write it like 2026-08-22") from None


def age_days(iso: str, on: date) -> int:
    """A bare month or year counts from its middle."""
    if len(iso) == len("2026"):
        iso += "-07-01"
    elif len(iso) == len("2026-08"):
        iso += "-15"
    return (on - date.fromisoformat(iso)).days


def hour_of_day(hour: int, half: str | None) -> int:
    """`half` is the a or the p of a 12-hour clock."""
    if not half:
        return hour
    return hour % 12 + (12 if half.lower() == "p" else 0)


def day_comes_first(values: Iterable[str]) -> bool | None:
    """What a column's dates show: one 17/12/2026 settles every 01/02/2026 beside it."""
    shown = set()
    for value in values:
        day_first, month_first = _dates(value, True), _dates(value, False)
        if bool(day_first) != bool(month_first):
            shown.add(bool(day_first))
    return shown.pop() if len(shown) == 1 else None


def parse_date(value: object, day_first: bool | None = None) -> str:
    """ISO text, to the day or the month. Raises ValueError where day and month could be either way round."""
    found = set(_dates(str(value), day_first))
    if len(found) > 1:
        raise ValueError(f"{quoted(value)} is ambiguous; write {' or '.join(sorted(found))}")
    if not found:
        raise ValueError(f"{quoted(value)} is not a date; write it like 2026-08-22")
    return found.pop()


@lru_cache(maxsize=1024)
def _dates(value: str, day_first: bool | None) -> frozenset[str]:
    text = _ORDINAL.sub("", _TIME.sub("", value[:60].strip().lower()))
    return frozenset(iso for parts in _readings(text, day_first) if (iso := _iso(*parts)))


def _readings(text: str, day_first: bool | None) -> list[tuple[str, ...]]:
    """Each (year, month, day) or (year, month) that the text may mean."""
    numbers = re.findall(r"[0-9]+", text)
    months = [str(n) for n, month in enumerate(_MONTHS, 1) if re.search(rf"(?<![a-z]){month}", text)]
    if len(months) == 1 and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return [(year, months[0], day)]
    if len(months) == 1 and len(numbers) == 1 and len(numbers[0]) == 4:
        return [(numbers[0], months[0])]
    if re.search("[a-z]", text):
        return []
    if re.fullmatch(r"[0-9]{5}", text):  # a spreadsheet's count of days
        return [tuple((date(1899, 12, 30) + timedelta(int(text))).isoformat().split("-"))]
    if re.fullmatch(r"[0-9]{8}", text):
        return [(text[:4], text[4:6], text[6:])]
    if len(numbers) in (2, 3) and len(numbers[0]) == 4:
        return [tuple(numbers)]
    if len(numbers) == 2 and len(numbers[1]) == 4:
        return [(numbers[1], numbers[0])]
    if len(numbers) != 3:
        return []
    first, second, year = numbers
    # Where dates are written with points, the day comes first.
    if "." in text or day_first:
        return [(year, second, first)]
    if day_first is None:
        return [(year, second, first), (year, first, second)]
    return [(year, first, second)]


def _iso(year: str, month: str, day: str | None = None) -> str | None:
    try:
        century = 2000 if len(year) == 2 else 0
        found = date(century + int(year), int(month), int(day or 1))
    except (ValueError, OverflowError):
        return None
    if not 2000 <= found.year < 2100:
        return None
    return found.isoformat() if day else f"{found:%Y-%m}"
