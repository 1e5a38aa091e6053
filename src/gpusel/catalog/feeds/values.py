"""A feed is a stranger's file, so each value is checked before it is kept."""

from datetime import date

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
    """Of a date or a timestamp."""
    try:
        return date.fromisoformat(value[:10]).isoformat() if isinstance(value, str) else None
    except ValueError:
        return None
