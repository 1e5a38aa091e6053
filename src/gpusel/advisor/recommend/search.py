"""The search, as one pipeline: candidates, then size and price, and last one fleet for each GPU."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.ranking import rounded_score
from gpusel.advisor.recommend.candidates import Shortlist, shortlist
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.specs.finding import Finding


class Sized(NamedTuple):
    """A shortlist, with a fleet for each of its deployments that meets the targets."""

    shortlist: Shortlist
    fleets: Sequence[Fleet]


class Front(NamedTuple):
    """All that a search found, which ranges, relaxations and pictures go back to."""

    query: FleetQuery
    sized: Sequence[Sized]
    best: Sequence[Fleet]  # within the limits, one for each GPU, in the order asked
    ruled_out: Sequence[RuledOut]

    def of(self, fleet: Fleet) -> Sized:
        return next(sized for sized in self.sized if sized.shortlist.setup is fleet.setup)


def search(query: FleetQuery) -> Front:
    return size_and_choose(query, [shortlist(query, setup) for setup in query.setups])


def size_and_choose(query: FleetQuery, shortlists: Sequence[Shortlist]) -> Front:
    sized = [_size(query, candidates) for candidates in shortlists]
    by_gpu: dict[str, list[Sized]] = {}
    for by_engine in sized:
        by_gpu.setdefault(by_engine.shortlist.setup.gpu.id, []).append(by_engine)

    best, ruled_out = [], []
    for gpu, engines in by_gpu.items():
        allowed = [fleet for by_engine in engines for fleet in by_engine.fleets if not fleet.breaches]
        if allowed:
            best.append(min(allowed, key=_among_its_own))
        else:
            nearest = max(engines, key=lambda by_engine: bool(by_engine.shortlist.forms))
            ruled_out.append(RuledOut(gpu, _causes(query, nearest)))
    return Front(query, sized, best, ruled_out)


def _size(query: FleetQuery, candidates: Shortlist) -> Sized:
    pricing = query.prices.pricing(candidates.setup.gpu, query.limits, query.rules)
    fleets = []
    for form in candidates.forms:
        if capacity := query.traffic.capacity(form, query.targets):
            fleets.append(Fleet(query, pricing, capacity))
    return Sized(candidates, fleets)


def _among_its_own(fleet: Fleet) -> tuple[float, float, float]:
    """With one price, known or not, fewer card-hours for the work is cheaper. Of equals, the roomier is safer."""
    score = fleet.score(fleet.query.objective)
    known_score = 0 if math.isinf(score) else rounded_score(score)
    return known_score, fleet.gpu_count * fleet.work_hours, -fleet.capacity_tokens_per_s


def _causes(query: FleetQuery, sized: Sized) -> Sequence[Finding]:
    if sized.fleets:
        return min(sized.fleets, key=lambda fleet: fleet.gpu_count).breaches
    if not sized.shortlist.forms:
        return sized.shortlist.obstacles
    traffic = query.traffic
    quickest = min(sized.shortlist.forms, key=lambda form: traffic.lightest(form).tpot_s)
    misses = list(traffic.misses(quickest, traffic.lightest(quickest), query.targets))
    return [Finding("fleets.too_slow", layout=quickest.layout, misses=misses)]
