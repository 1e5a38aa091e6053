"""What the rows of all answers share."""

import operator
from collections.abc import Callable
from typing import Any, Literal

from gpusel.specs.base import Spec

Status = Literal["ok", "too_big", "unsupported", "overloaded"]


def _on_value(operation: Callable[[Any, Any], Any]) -> Callable[["Range", Any], Any]:
    def method(self: "Range", other: Any) -> Any:
        return operation(self.value, other.value if isinstance(other, Range) else other)

    return method


class Range(Spec):
    """A prediction, with bounds meant to hold 80% of measurements: the model's error, not tail latency."""

    # It compares, formats and converts as its value, and arithmetic on it gives a plain float. Two ranges are equal
    # only if their bounds are too. It is always true, so that `if row.tpot_ms` asks whether there is one.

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

    def __int__(self) -> int:
        return int(self.value)

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec)

    def __str__(self) -> str:
        return str(self.value)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Range):
            return (self.value, self.low, self.high) == (other.value, other.low, other.high)
        return self.value == other

    def __hash__(self) -> int:
        return hash(self.value)

    def __neg__(self) -> float:
        return -self.value

    def __abs__(self) -> float:
        return abs(self.value)

    __lt__ = _on_value(operator.lt)
    __le__ = _on_value(operator.le)
    __gt__ = _on_value(operator.gt)
    __ge__ = _on_value(operator.ge)
    __add__ = __radd__ = _on_value(operator.add)
    __mul__ = __rmul__ = _on_value(operator.mul)
    __sub__ = _on_value(operator.sub)
    __truediv__ = _on_value(operator.truediv)
    __pow__ = _on_value(operator.pow)
    __rsub__ = _on_value(lambda value, other: other - value)
    __rtruediv__ = _on_value(lambda value, other: other / value)


class Verdict(Spec):
    gpu: str
    fits: bool
    status: Status
    reason: str | None = None


class Rejection(Spec):
    gpu: str
    reason: str
