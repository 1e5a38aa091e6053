"""When our own error, or a thin price, could reverse an order."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gpusel.specs.base import V
from gpusel.specs.price import Price
from gpusel.specs.results import Range

# Offers for the GPUs that have many spread about this far either side of their median, in log units.
THIN_PRICE_LOG_HALF_WIDTH = 0.35

# An 80% range reaches 1.28 standard deviations, and a gap of 0.84 of one reverses one time in five.
_ONE_IN_FIVE = 0.84 / 1.28


def could_flip(score: float, other_score: float, log_half_widths: Iterable[float], thin_prices: int = 0) -> bool:
    """Whether the order of two figures has at least a one-in-five chance of being wrong."""
    combined = math.hypot(*log_half_widths, *[THIN_PRICE_LOG_HALF_WIDTH] * thin_prices)
    return abs(math.log(other_score / score)) < _ONE_IN_FIVE * combined


def rounded_score(score: float) -> float:
    """For sorting, so that scores that differ only in their last bits are a tie."""
    return float(f"{score:.12g}")


def speed_width(rate: Range) -> float:
    """The log half-width of a rate, from its low end: the high end may be cut off at the hardware's limit."""
    return math.log(rate.value / rate.low)


class Contender(NamedTuple):
    id: str
    vendor: str
    score: float  # lower is better; infinite where it is unknown
    log_half_width: float
    price: Price | None
    score_if_slower: Callable[[float], float] | None = None  # where it moves in steps, with the size of a fleet

    def if_wrong(self, direction: int) -> float:
        """Its score if it is slower (1) or quicker (-1) by as much as happens one time in five."""
        factor = math.exp(direction * _ONE_IN_FIVE * self.log_half_width)
        return self.score_if_slower(factor) if self.score_if_slower else self.score


class Call(NamedTuple):
    first: int  # the place of the one that leads, which a preferred vendor may have moved up
    too_close: list[str]  # the leader first; empty where it clearly leads
    notes: list[str]

    def ordered(self, ranked: Sequence[V]) -> list[V]:
        return [*ranked[self.first : self.first + 1], *ranked[: self.first], *ranked[self.first + 1 :]]


def call(ranked: Sequence[Contender], objective: str, prefer_vendor: str | None) -> Call:
    """Among those that qualify, best first. A preferred vendor breaks a tie, and nothing more."""
    if not ranked:
        return Call(0, [], [])
    best = ranked[0]
    close = [best, *(each for each in ranked[1:] if _too_close(best, each, objective))]
    # Not even a preference lists a GPU without a price before one that has one.
    eligible = (each for each in close if each.price or not best.price)
    first = next((each for each in eligible if each.vendor == prefer_vendor), best)
    ids = [first.id, *(each.id for each in close if each is not first)] if len(close) > 1 else []
    explained = prefer_vendor and best.vendor != prefer_vendor
    return Call(ranked.index(first), ids, [_preference(ranked, first, objective, prefer_vendor)] if explained else [])


def _too_close(best: Contender, other: Contender, objective: str) -> bool:
    if math.isinf(best.score) or math.isinf(other.score):
        return False
    thin = sum(bool(each.price and each.price.thin) for each in (best, other)) if objective == "cost" else 0
    widths = (best.log_half_width, other.log_half_width)
    by_a_step = best.if_wrong(1) >= other.score or other.if_wrong(-1) <= best.score
    return (
        best.score == other.score
        or (by_a_step and best.score < other.score)
        or could_flip(best.score, other.score, widths, thin)
    )


def _preference(ranked: Sequence[Contender], first: Contender, objective: str, vendor: str | None) -> str:
    best = ranked[0]
    own = next((each for each in (first, *ranked) if each.vendor == vendor), None)
    if own is None or math.isinf(own.score) or math.isinf(best.score):
        return f"You prefer {vendor}, but none of its GPUs can be ranked here."
    if best.price and not own.price:
        return f"You prefer {vendor}; its best, {own.id}, has no price, so it is listed after those that have one."
    behind = f"{own.score / best.score - 1:.0%} behind on {objective}"
    if own is first:
        return f"{own.id} leads as you prefer {vendor}: it is {behind}, within our error."
    return f"You prefer {vendor}; its best, {own.id}, is {behind}."
