"""The one ranker: candidates in order, and how likely that order is to hold."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from gpusel.advisor.money.candidate import Candidate, Objective
from gpusel.specs.finding import Finding

if TYPE_CHECKING:
    from gpusel.advisor.money.chances import Chances, Check

CandidateT = TypeVar("CandidateT", bound=Candidate)

_CLOSE = 0.2  # the chance of beating the leader
MAX_RIVALS = 3


class Stakes(NamedTuple):
    """What hangs on a choice that has rivals."""

    regret_share: float  # of the leader's score, lost on average where another turns out to be better
    check: "Check | None"  # that would settle most; None where the user has made them all


@dataclass(frozen=True)
class Ranking(Generic[CandidateT]):
    objective: Objective
    candidates: Sequence[CandidateT]  # the best first
    rivals: Sequence[str] = ()  # of the leader, the likeliest first
    chance_best: Mapping[str, float] = field(default_factory=dict)  # of each GPU that can be compared
    stakes: Stakes | None = None
    preferred: bool = False  # whether a preferred vendor moved the leader up
    notes: Sequence[Finding] = ()

    @property
    def too_close(self) -> list[str]:
        """The leader and its rivals; empty where it has none."""
        return [self.candidates[0].gpu.id, *self.rivals] if self.rivals else []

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
    best = ranked[0]
    # Not even a preference lists a GPU without a price before one that has one.
    compared = [each for each in ranked if math.isfinite(each.score(objective)) and (each.price or not best.price)]
    leader, rivals, stakes = best, [], None
    chance_best = {candidate.gpu.id: 1.0 for candidate in compared}
    if len(compared) > 1:
        from gpusel.advisor.money.chances import chances_of  # needs numpy

        chances = chances_of(compared, objective)
        chance_best = {gpu: round(chance, 3) for gpu, chance in chances.of_being_best().items()}
        preferred = [candidate for candidate in compared if candidate.gpu.vendor == prefer_vendor]
        leader = next((each for each in preferred if _is_close(chances, each.gpu.id, compared[0].gpu.id)), compared[0])
        close = [gpu for gpu in chance_best if gpu != leader.gpu.id and _is_close(chances, gpu, leader.gpu.id)]
        rivals = sorted(close, key=lambda gpu: -chance_best[gpu])[:MAX_RIVALS]
        if rivals:
            regret_share = chances.regret(leader.gpu.id) / leader.score(objective)
            stakes = Stakes(regret_share, chances.best_check([leader.gpu.id, *rivals]))

    notes = []
    if prefer_vendor and best.gpu.vendor != prefer_vendor:
        notes.append(_preference(ranked, leader, objective, prefer_vendor))
    return Ranking(objective, _led_by(leader, ranked), rivals, chance_best, stakes, leader is not best, notes)


def in_order(candidates: Iterable[CandidateT], objective: Objective) -> list[CandidateT]:
    def position(candidate: Candidate) -> tuple[bool, float, int, str]:
        return candidate.price is None, rounded_score(candidate.score(objective)), candidate.gpu_count, candidate.gpu.id

    return sorted(candidates, key=position)


def rounded_score(score: float) -> float:
    """For sorting, so that scores that differ only in their last bits are a tie."""
    return float(f"{score:.12g}")


def _led_by(leader: CandidateT, candidates: Sequence[CandidateT]) -> list[CandidateT]:
    return [leader, *(candidate for candidate in candidates if candidate is not leader)]


def _is_close(chances: "Chances", gpu: str, leader: str) -> bool:
    return chances.of_beating(gpu, leader) >= _CLOSE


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
