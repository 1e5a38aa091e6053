"""Sums of money that are paid at once, such as a budget or a server's price."""

import re

from gpusel.api.options.option import Parser
from gpusel.units import parse_usd, within

# Before a suffix the comma stays, and is refused: `1,250M` may be a million and a quarter.
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d|\s*[kmbgt]\b))", re.IGNORECASE)


def lump_sum(low: float, high: float) -> Parser:
    """Nobody gives such a sum to three decimals, so the comma in `280,000` is not ambiguous."""
    return within(
        lambda value: parse_usd(_THOUSANDS.sub("", value) if isinstance(value, str) else value), low, high, "dollars"
    )
