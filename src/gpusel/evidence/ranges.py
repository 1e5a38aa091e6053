"""From a prediction to a range that should hold 80% of measurements."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from gpusel.catalog.calibration import cross_validated_errors
from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.specs.calibration import LeftOut
from gpusel.specs.finding import Finding
from gpusel.specs.results import Range


class Doubt(NamedTuple):
    """A way in which a question lies outside the evidence."""

    finding: Finding
    log_half_width: float  # independent of the others, so they add in quadrature


class Bounds(NamedTuple):
    """A `Range` whose figures may be arrays."""

    value: Values
    low: Values
    high: Values

    def as_range(self) -> Range:
        return Range(value=self.value, low=self.low, high=self.high)


@cache
def half_width(study: str, metric: str, left_out: LeftOut = "series", by: str = "all", name: str = "all") -> float:
    """In log units, as cross-validation found it; for all rows where that group has none."""
    widths = {}
    for errors in cross_validated_errors(study):
        if (errors.left_out, errors.metric) == (left_out, metric):
            widths[errors.by, errors.name] = errors.log_half_width
    return widths[by, name] if (by, name) in widths else widths["all", "all"]


def excess(wider: float, narrower: float) -> float:
    """The width that, added in quadrature to the second, gives the first."""
    return math.sqrt(max(wider**2 - narrower**2, 0))


def added_when_unseen(study: str, metric: str, left_out: LeftOut, by: str = "all", name: str = "all") -> float:
    """The further width that leaving out a whole model or GPU was measured to cost."""
    return excess(half_width(study, metric, left_out, by, name), half_width(study, metric, "series", by, name))


def widened(base_half_width: float, doubts: Iterable[Doubt]) -> float:
    return math.hypot(base_half_width, *(doubt.log_half_width for doubt in doubts))


def bounds(value: Values, log_half_width: Values, at_least: Values = 0.0, at_most: Values = math.inf) -> Bounds:
    """`at_least` and `at_most` are the hardware's limits, which not even a bound may pass."""
    factor = math.e**log_half_width
    value = minimum(maximum(value, at_least), at_most)
    return Bounds(value, low=maximum(value / factor, at_least), high=minimum(value * factor, at_most))


def ranged(value: float, log_half_width: float, at_least: float = 0, at_most: float = math.inf) -> Range:
    return bounds(value, log_half_width, at_least, at_most).as_range()
