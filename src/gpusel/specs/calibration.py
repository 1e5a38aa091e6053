"""Fitted constants, and their measured errors."""

import math
from collections.abc import Mapping
from dataclasses import field, fields
from typing import Any, Literal, NamedTuple

from gpusel.specs.base import Frozen, Spec

LeftOut = Literal["series", "model", "gpu"]
Traits = Mapping[str, str]  # such as {"architecture": "hopper", "engine": "vllm"}


class Prior(NamedTuple):
    """What is known of a constant before any fit."""

    start: float
    low: float  # physical bounds, which no fit can leave
    high: float
    spread: Mapping[str, float]  # how far each trait, or "all", may be expected to move it, in log units
    about: str

    def position(self, value: float) -> float:
        """A value on the unbounded scale on which shifts add up."""
        # A stored value is rounded, and so may lie on a bound.
        return math.log(max(math.log(value / self.low), 1e-9) / max(math.log(self.high / value), 1e-9))

    def value(self, position: Any) -> Any:
        """Of a float, or of an array of them."""
        return self.low * (self.high / self.low) ** (1 / (1 + math.e**-position))


class Constant(Spec):
    typical: float
    shifts: Frozen[str, float]  # by trait=level; a level with no measurements has none


class Errors(Spec):
    """Of predictions for measurements that were left out of the fit, as shares of the measured value."""

    left_out: LeftOut
    by: str  # "all", or the label that `name` is a value of
    name: str
    metric: str
    count: int
    median: float
    p90: float
    bias: float  # the median signed error
    log_half_width: float  # of the range that holds 80% of them


class ChanceCheck(Spec):
    """Of pairs of left-out measurements in which we call one cheaper with some chance, the share in which it was."""

    left_out: LeftOut
    called: float
    came_out: float
    pairs: int


class Calibration(Spec):
    inputs_sha256: str
    constants: Frozen[str, Constant]

    def values(self, priors: Mapping[str, Prior], traits: Traits) -> dict[str, float]:
        levels = [f"{trait}={level}" for trait, level in traits.items()]
        found = {}
        for name, prior in priors.items():
            constant = self.constants[name]
            shift = sum(constant.shifts.get(level, 0) for level in levels)
            found[name] = prior.value(prior.position(constant.typical) + shift)
        return found


def fitted(start: float, low: float, high: float, spread: Mapping[str, float], about: str) -> Any:
    """Declares a field of a dataclass of constants, with its prior."""
    return field(metadata={"prior": Prior(start, low, high, spread, about)})


def priors_of(constants: type) -> dict[str, Prior]:
    return {declared.name: declared.metadata["prior"] for declared in fields(constants) if declared.metadata}
