"""Units, and numbers as people type them.

The parsers raise `ValueError` with a phrase that reads after the name of a flag or key.
"""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, SupportsFloat, TypeGuard

from gpusel.text import quoted

GB = 1e9
GIB = 2**30
MIB = 2**20
TERA = 1e12
MICRO = 1e-6
MS_PER_S = 1000
SECONDS_PER_HOUR = 3600
HOURS_PER_DAY = 24
SECONDS_PER_DAY = HOURS_PER_DAY * SECONDS_PER_HOUR
HOURS_PER_YEAR = 8760
HOURS_PER_MONTH = HOURS_PER_YEAR / 12

_DECIMAL = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}
_BINARY = {"": 1, "k": 2**10, "m": 2**20}
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([a-z]?)", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
# Codes that are also words or names count only in capitals.
_OTHER_CURRENCY = (
    r"[€£¥￥₹₩₽₪₺₫฿₱₴]|(?<![a-z])(?:(?:ca?|au?|nz|hk|sg?|r|mx|nt)\$"
    r"|(?:canadian|australian|singapore|hong kong|new zealand|taiwan) dollars?"
    r"|k?eur(?:os?)?|gbp|pounds?|sterling|jpy|yen|cny|rmb|yuan|inr|rupees?|rs\.?(?= ?\d)|chf|francs?|cad|aud|nzd"
    r"|sgd|hkd|krw|twd|brl|mxn|sek|nok|dkk|kr|kron(?:a|e|or|er)|pln|zł|czk|huf|aed|zar|thb|myr|idr|vnd"
    r"|qar|uah|(?-i:ILS|SAR|RUB|TRY|RON|PHP|ISK))(?![a-z]|-[a-z]{4}|-\d)|[元円원]|(?-i:(?<=[a-z])(?:EUR|GBP))"
)
LONGEST_NUMBER = 64


def _without_commas(text: str, whole: bool) -> str:
    """`1,024` can only be a thousand where the answer is whole; as a price it might be 1.024."""
    if _GROUPED.fullmatch(text) and (whole or text.count(",") > 1 or "." in text):
        return text.replace(",", "")
    raise ValueError(
        f"the comma in {quoted(text)} is ambiguous; write decimals with a point, and no thousands separator"
    )


def _parse(value: object, suffixes: dict[str, int], example: str, whole: bool = False) -> float:
    number = math.nan
    if isinstance(value, str) and len(value) <= LONGEST_NUMBER:
        text = value.strip().lower().replace("_", "")
        match = _NUMBER.fullmatch(_without_commas(text, whole) if "," in text else text)
        if match and match[2] in suffixes:
            number = float(match[1]) * suffixes[match[2]]
    elif _is_one_number(value):
        number = math.inf if isinstance(value, int) and value.bit_length() > 1000 else float(value)
    if not math.isfinite(number):
        raise ValueError(f"{quoted(value)} is not a number that can be used; write it like {example}")
    return number


def _is_one_number(value: object) -> TypeGuard[SupportsFloat]:
    """Such as a numpy scalar or a `Range`, and not a truth value or an array."""
    if type(value).__name__ in ("bool", "bool_", "complex"):
        return False
    return hasattr(value, "__float__") and not hasattr(value, "__len__")


def _whole(number: float, value: object) -> int:
    if not math.isclose(number, round(number), rel_tol=1e-13):
        raise ValueError(f"{quoted(value)} is not a whole number")
    return round(number)


def parse_number(value: object) -> float:
    """A finite number; `k`, `M`, `B` and `T` are powers of 1000."""
    return _parse(value, _DECIMAL, "2.5, 1e9 or 500M")


def parse_count(value: object) -> int:
    """A whole number; `k`, `M`, `B` and `T` are powers of 1000."""
    return _whole(_parse(value, _DECIMAL, "8, 1e9 or 500M", whole=True), value)


def parse_length(value: object) -> int:
    """A length in tokens; `k` and `M` are powers of 1024."""
    return _whole(_parse(value, _BINARY, "8192, 8k or 1M", whole=True), value)


def parse_share(value: object) -> float:
    """`0.5` or `50%`. A bare `50` is refused, since it could be either."""
    if isinstance(value, str) and value.strip().endswith("%"):
        return _parse(value.strip()[:-1], {"": 1}, "0.5 or 50%") / 100
    share = _parse(value, {"": 1}, "0.5 or 50%")
    if 1 < share <= 100:
        raise ValueError(f"a share is at most 1; for {share:g} per cent write {share / 100:g} or {share:g}%")
    return share


@lru_cache(maxsize=1024)
def other_currency(text: str) -> str | None:
    """The first currency other than the US dollar that a text names, as it names it."""
    match = re.search(_OTHER_CURRENCY, text, re.IGNORECASE)
    return match[0] if match else None


def parse_usd(value: object) -> float:
    """US dollars, with or without `$` or `USD`."""
    if isinstance(value, str):
        if other_currency(value):
            raise ValueError(f"{quoted(value)} is not in US dollars; convert it first")
        value = value.lower().replace("us$", "").replace("usd", "").replace("$", "")
    return _parse(value, _DECIMAL, "2.10, $2.10 or 3M")


def within(parse: Callable[[Any], Any], low: float, high: float, unit: str = "") -> Callable[[Any], Any]:
    """`unit` is said when a figure is out of range, since the usual cause is the wrong one."""

    def parse_within(value: Any) -> Any:
        number = parse(value)
        if not low <= number <= high:
            limits = f"{low:,.15g} to {high:,.15g} {unit}".strip()
            raise ValueError(f"{quoted(value)} is out of range; it must be from {limits}")
        return number

    return parse_within


def year_of(iso_date: str) -> float:
    """The middle of a date's month, as a number: 2026-07 is 2026.54."""
    return int(iso_date[:4]) + (int(iso_date[5:7]) - 0.5) / 12
