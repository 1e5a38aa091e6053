"""The one ranker: candidates in order, and those that our error or a thin price could reverse."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from gpusel.advisor.money.candidate import Candidate, Objective
from gpusel.specs.finding import Finding
from gpusel.specs.results import Range

CandidateT = TypeVar("CandidateT", bound=Candidate)

# Offers for the GPUs that have many spread about this far either side of their median, in log units.
THIN_PRICE_LOG_HALF_WIDTH = 0.35
# An 80% range reaches 1.28 standard deviations, and a gap of 0.84 of one reverses one time in five.
_ONE_IN_FIVE = 0.84 / 1.28


@dataclass(frozen=True)
class Ranking(Generic[CandidateT]):
    objective: Objective
    candidates: Sequence[CandidateT]  # the best first
    too_close: Sequence[str] = ()  # the leader first; empty where it clearly leads
    preferred: bool = False  # whether a preferred vendor moved the leader up
    notes: Sequence[Finding] = ()

    def rival(self, candidate: CandidateT) -> CandidateT | None:
        """The leader, or for the leader the runner-up."""
        return next((other for other in self.candidates if other is not candidate), None)

    def break_even_usd_per_gpu_hour(self, candidate: CandidateT) -> float | None:
        rival = self.rival(candidate)
        return candidate.break_even_usd_per_gpu_hour(rival) if rival else None

    @property
    def lacking(self) -> list[str]:
        """The GPUs that qualify, but lack a figure that would let them be compared with the others."""
        some_priced = any(candidate.price for candidate in self.candidates)
        return [
            candidate.gpu.id
            for candidate in self.candidates
            if math.isinf(candidate.score(self.objective)) or (some_priced and not candidate.price)
        ]


def rank(
    candidates: Iterable[CandidateT], objective: Objective, prefer_vendor: str | None = None
) -> Ranking[CandidateT]:
    """One candidate for each GPU. A preferred vendor breaks a tie, and nothing more."""
    ranked = in_order(candidates, objective)
    if not ranked:
        return Ranking(objective, [])
    best, *others = ranked
    close = [best, *(other for other in others if _too_close(best, other, objective))]
    # Not even a preference lists a GPU without a price before one that has one.
    eligible = [candidate for candidate in close if candidate.price or not best.price]
    leader = next((candidate for candidate in eligible if candidate.gpu.vendor == prefer_vendor), best)

    too_close = []
    if len(close) > 1:
        too_close = [candidate.gpu.id for candidate in _led_by(leader, close)]
    notes = []
    if prefer_vendor and best.gpu.vendor != prefer_vendor:
        notes.append(_preference(ranked, leader, objective, prefer_vendor))
    return Ranking(objective, _led_by(leader, ranked), too_close, leader is not best, notes)


def in_order(candidates: Iterable[CandidateT], objective: Objective) -> list[CandidateT]:
    def position(candidate: Candidate) -> tuple[bool, float, int, str]:
        return candidate.price is None, rounded_score(candidate.score(objective)), candidate.gpu_count, candidate.gpu.id

    return sorted(candidates, key=position)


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


def _led_by(leader: CandidateT, candidates: Sequence[CandidateT]) -> list[CandidateT]:
    return [leader, *(candidate for candidate in candidates if candidate is not leader)]


def _too_close(best: Candidate, other: Candidate, objective: Objective) -> bool:
    best_score, other_score = best.score(objective), other.score(objective)
    if math.isinf(best_score) or math.isinf(other_score):
        return False
    if best_score == other_score:
        return True
    # Cards come in whole replicas, so a small error can move a score by a long step.
    best_if_slower, other_if_quicker = _score_if_wrong(best, objective, 1), _score_if_wrong(other, objective, -1)
    if best_score < other_score and (best_if_slower >= other_score or other_if_quicker <= best_score):
        return True
    thin_prices = 0
    if objective == "cost":
        thin_prices = sum(price.thin for price in (best.price, other.price) if price)
    return could_flip(best_score, other_score, (best.log_half_width, other.log_half_width), thin_prices)


def _score_if_wrong(candidate: Candidate, objective: Objective, direction: int) -> float:
    """If it is slower (1) or quicker (-1) by as much as happens one time in five."""
    factor = math.exp(direction * _ONE_IN_FIVE * candidate.log_half_width)
    return candidate.score(objective) * candidate.gpu_count_if_slower(factor) / candidate.gpu_count


def _preference(ranked: Sequence[Candidate], leader: Candidate, objective: Objective, vendor: str) -> Finding:
    best = ranked[0]
    vendors_best = next((candidate for candidate in (leader, *ranked) if candidate.gpu.vendor == vendor), None)
    if vendors_best is None or math.isinf(vendors_best.score(objective)) or math.isinf(best.score(objective)):
        return Finding("ranking.preferred_unranked", vendor=vendor)
    name = vendors_best.gpu.id
    if best.price and not vendors_best.price:
        return Finding("ranking.preferred_unpriced", vendor=vendor, name=name)
    behind = vendors_best.score(objective) / best.score(objective) - 1
    if vendors_best is leader:
        return Finding("ranking.preferred_leads", vendor=vendor, name=name, behind=behind, objective=objective)
    return Finding("ranking.preferred_behind", vendor=vendor, name=name, behind=behind, objective=objective)
