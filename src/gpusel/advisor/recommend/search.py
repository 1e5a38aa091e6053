"""The best fleet for each GPU type, or why it has none."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.close_calls import rounded_score
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.query import FleetQuery, PricedSetup
from gpusel.advisor.recommend.sizing import capacity, lightest, missed, residence_hours, too_late
from gpusel.advisor.rules import Case
from gpusel.advisor.serving.placement import place, runs_as, with_experts_spread
from gpusel.engine.layout import layouts
from gpusel.engine.memory import budget
from gpusel.engine.weights import cut_block_width
from gpusel.evidence.serving.replica import Replica
from gpusel.specs.deployment import Layout, Setup
from gpusel.specs.results import Rejection
from gpusel.text import rounded

# Pipeline stages are unmeasured, so they are tried only where one stage leaves little room for the cache.
_ROOMY_REQUESTS = 32
_MOST_DEPTHS = 3


class Rejected(NamedTuple):
    """Why a GPU has no fleet."""

    gpu: str
    reason: str
    runs: bool = True  # false when the software or the model's size is the obstacle, which no limit changes

    @property
    def rejection(self) -> Rejection:
        return Rejection(gpu=self.gpu, reason=self.reason)


class SearchResult(NamedTuple):
    fleet: Fleet
    others: Sequence[Fleet]  # its other layouts that meet the targets


def case(priced: PricedSetup, query: FleetQuery, fleet: Fleet | None = None) -> Case:
    setup = priced.setup
    found = Case(
        setup.gpu, "serve", setup.precision, runs_as(setup), power_capped=query.limits.max_power_kw is not None
    )
    if fleet is None:
        return found
    return found._replace(gpu_count=fleet.gpu_count, tp=fleet.layout.tp, devices_per_replica=fleet.layout.devices)


def search(priced_setups: Sequence[PricedSetup], query: FleetQuery) -> tuple[list[SearchResult], list[Rejected]]:
    """Best first. A GPU with several engines keeps its best."""
    outcomes: dict[str, list[SearchResult | Rejected]] = {}
    for priced in priced_setups:
        outcomes.setdefault(priced.setup.gpu.id, []).append(_best_layout(priced, query))
    found, misses = [], []
    for results in outcomes.values():
        if fleets := [each for each in results if isinstance(each, SearchResult)]:
            found.append(min(fleets, key=lambda each: _among_its_own(each.fleet)))
        else:
            misses.append(max((each for each in results if isinstance(each, Rejected)), key=lambda miss: miss.runs))
    return sorted(found, key=lambda each: rank(each.fleet)), misses


def rank(fleet: Fleet) -> tuple[bool, float, int, str]:
    unpriced = fleet.usd_per_hour is None
    return unpriced, rounded_score(fleet.score), fleet.gpu_count, fleet.priced.setup.gpu.id


def _among_its_own(fleet: Fleet) -> tuple[float, float, float]:
    """With one price, known or not, fewer cards for the work is cheaper. Of equals, the roomier is safer."""
    score = 0 if math.isinf(fleet.score) else rounded_score(fleet.score)
    return score, fleet.gpu_count / fleet.work_rate, -fleet.capacity_tokens_per_s


def _best_layout(priced: PricedSetup, query: FleetQuery) -> SearchResult | Rejected:
    gpu = priced.setup.gpu.id
    rulings = query.rules.rulings(case(priced, query))
    if blocks := [str(ruling) for ruling in rulings if ruling.effect == "block"]:
        return Rejected(gpu, "; ".join(blocks), runs=False)
    smallest = place(priced.setup, query.request, query.context)
    if not smallest.fits:
        return Rejected(gpu, smallest.reason or "", runs=False)
    replicas = [Replica(priced.setup, each, query.lengths, priced.correction) for each in _layouts(priced.setup, query)]
    pricing = priced.pricing._replace(porting_usd_per_hour=sum(each.usd_per_hour for each in rulings))
    priced, porting_usd = priced._replace(pricing=pricing), sum(each.usd_once for each in rulings)
    fleets = [Fleet(query, priced, most, porting_usd) for each in replicas if (most := capacity(each, query))]
    if allowed := [fleet for fleet in fleets if not fleet.breaches]:
        best = min(allowed, key=_among_its_own)
        return SearchResult(best, [fleet for fleet in fleets if fleet is not best])
    if fleets:
        breaches = min(fleets, key=lambda fleet: fleet.gpu_count).breaches
        return Rejected(gpu, "; ".join(each.reason for each in breaches))
    return Rejected(gpu, _too_slow(replicas, query))


def _layouts(setup: Setup, query: FleetQuery) -> Iterator[Layout]:
    roomy, depths = False, 0
    for layout in layouts(setup.model, setup.gpu, query.request):
        if layout.pp > 1 and query.request.pp is None and (roomy or depths == _MOST_DEPTHS):
            return
        spread = with_experts_spread(setup, layout) if query.request.ep is None else None
        variants = [layout, spread] if spread else [layout]
        fitting = [each for each in variants if budget(setup, each).spare_bytes(query.context) >= 0]
        whole_blocks = [each for each in fitting if not cut_block_width(setup.model, setup.precision, each)]
        # The smallest layout that `fit` names is never lost, even if its blocks are cut.
        yield from whole_blocks or fitting
        roomy = roomy or budget(setup, layout).requests(query.lengths.total_tokens) >= _ROOMY_REQUESTS
        depths += bool(fitting) and layout.pp > 1


def _too_slow(replicas: Sequence[Replica], query: FleetQuery) -> str:
    point, layout = min(((lightest(each, query), each.layout) for each in replicas), key=lambda pair: pair[0].tpot_s)
    limits = dict(zip(("TTFT", "TPOT"), query.targets, strict=True))
    found = [f"{name} is {rounded(ms)} ms, above {limits[name]:g}" for name, ms in missed(point, query.targets).items()]
    if too_late(point, query):
        found.append(f"it takes {rounded(residence_hours(point, query))} hours, too long for the deadline and headroom")
    return f"even for one request at {layout}, {' and '.join(found)}"
