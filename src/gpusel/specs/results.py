"""What the rows of all answers share."""

from typing import Literal

from gpusel.specs.base import Spec

Status = Literal["ok", "too_big", "unsupported", "overloaded"]


class Range(Spec):
    """A prediction, with bounds meant to hold 80% of measurements: the model's error, not tail latency."""

    value: float
    low: float
    high: float

    def times(self, factor: float) -> "Range":
        return Range(value=self.value * factor, low=self.low * factor, high=self.high * factor)

    def into(self, amount: float) -> "Range":
        """`amount` divided by this: a high rate gives a low time or cost."""
        return Range(value=amount / self.value, low=amount / self.high, high=amount / self.low)

    def __float__(self) -> float:
        return self.value


class Verdict(Spec):
    gpu: str
    fits: bool
    status: Status
    reason: str | None = None


class Rejection(Spec):
    gpu: str
    reason: str
