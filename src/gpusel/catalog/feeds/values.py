"""A feed is a stranger's file, so each value is checked before it is kept."""

from datetime import date

from gpusel.catalog.dates import parse_date

_LONGEST_NAME = 60


class FeedError(Exception):
    """A feed cannot be used. The message follows its name: "the rental feed ..."."""


def changed(what: str) -> FeedError:
    return FeedError(f"has changed its format ({what}); a newer gpusel may read it")


def name_in(value: object) -> str | None:
    if isinstance(value, str) and value.strip() and value.isprintable() and len(value) <= _LONGEST_NAME:
        return value.strip()
    return None


def number_in(value: object, low: float, high: float) -> float | None:
    if isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high:
        return float(value)
    return None


def day_in(value: object) -> str | None:
    """Of a date or a timestamp. The 1970 or the year 1 that programs write for a time that they lack is none."""
    if not isinstance(value, str):
        return None
    try:
        return parse_date(date.fromisoformat(value[:10]))
    except ValueError:
        return None
