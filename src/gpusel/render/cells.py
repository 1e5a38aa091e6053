"""Figures as table cells."""

from gpusel.specs.results import Range
from gpusel.units import rounded

MISSING = "-"


def figure(value: float | None, digits: int = 3) -> str:
    return MISSING if value is None else rounded(value, digits)


def whole(value: float | None) -> str:
    return MISSING if value is None else f"{value:,.0f}"


def fixed(value: float | None, decimals: int = 1) -> str:
    return MISSING if value is None else f"{value:,.{decimals}f}"


def ranged(found: Range | None, between: str = "\n") -> str:
    """A prediction and its bounds, to two digits: its error supports no more."""
    if found is None:
        return MISSING
    return f"{rounded(found.value, 2)}{between}({rounded(found.low, 2)}-{rounded(found.high, 2)})"
