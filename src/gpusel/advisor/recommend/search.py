"""The best fleet for each kind of GPU, or why it has none."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.close_calls import rounded_score
from gpusel.advisor.recommend.brief import Brief, Option
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.sizing import capacity, lightest, missed, stay_hours, too_late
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


class Miss(NamedTuple):
    """Why a GPU has no fleet."""

    gpu: str
    reason: str
    runs: bool = True  # false when the software or the model's size is the obstacle, which no limit changes

    @property
    def rejection(self) -> Rejection:
        return Rejection(gpu=self.gpu, reason=self.reason)


class Found(NamedTuple):
    fleet: Fleet
    others: Sequence[Fleet]  # its other layouts that meet the targets


def case(option: Option, brief: Brief, fleet: Fleet | None = None) -> Case:
    setup = option.setup
    found = Case(
        setup.gpu, "serve", setup.precision, runs_as(setup), power_capped=brief.limits.max_power_kw is not None
    )
    if fleet is None:
        return found
    return found._replace(gpu_count=fleet.gpu_count, tp=fleet.layout.tp, devices_per_replica=fleet.layout.devices)


def search(options: Sequence[Option], brief: Brief) -> tuple[list[Found], list[Miss]]:
    """Best first. A GPU with several engines keeps its best."""
    outcomes: dict[str, list[Found | Miss]] = {}
    for option in options:
        outcomes.setdefault(option.setup.gpu.id, []).append(_best_layout(option, brief))
    found, misses = [], []
    for results in outcomes.values():
        if fleets := [each for each in results if isinstance(each, Found)]:
            found.append(min(fleets, key=lambda each: _among_its_own(each.fleet)))
        else:
            misses.append(max((each for each in results if isinstance(each, Miss)), key=lambda miss: miss.runs))
    return sorted(found, key=lambda each: rank(each.fleet)), misses


def rank(fleet: Fleet) -> tuple[bool, float, int, str]:
    unpriced = fleet.usd_per_hour is None
    return unpriced, rounded_score(fleet.score), fleet.gpu_count, fleet.option.setup.gpu.id


def _among_its_own(fleet: Fleet) -> tuple[float, float, float]:
    """With one price, known or not, fewer cards for the work is cheaper. Of equals, the roomier is safer."""
    score = 0 if math.isinf(fleet.score) else rounded_score(fleet.score)
    return score, fleet.gpu_count / fleet.work_rate, -fleet.capacity_tokens_per_s


def _best_layout(option: Option, brief: Brief) -> Found | Miss:
    gpu = option.setup.gpu.id
    rulings = brief.rules.rulings(case(option, brief))
    if blocks := [str(ruling) for ruling in rulings if ruling.effect == "block"]:
        return Miss(gpu, "; ".join(blocks), runs=False)
    smallest = place(option.setup, brief.request, brief.context)
    if not smallest.fits:
        return Miss(gpu, smallest.reason or "", runs=False)
    replicas = [Replica(option.setup, each, brief.lengths, option.correction) for each in _layouts(option.setup, brief)]
    terms = option.terms._replace(porting_usd_per_hour=sum(each.usd_per_hour for each in rulings))
    option, porting_usd = option._replace(terms=terms), sum(each.usd_once for each in rulings)
    fleets = [Fleet(brief, option, most, porting_usd) for each in replicas if (most := capacity(each, brief))]
    if allowed := [fleet for fleet in fleets if not fleet.breaches]:
        best = min(allowed, key=_among_its_own)
        return Found(best, [fleet for fleet in fleets if fleet is not best])
    if fleets:
        breaches = min(fleets, key=lambda fleet: fleet.gpu_count).breaches
        return Miss(gpu, "; ".join(each.reason for each in breaches))
    return Miss(gpu, _too_slow(replicas, brief))


def _layouts(setup: Setup, brief: Brief) -> Iterator[Layout]:
    roomy, depths = False, 0
    for layout in layouts(setup.model, setup.gpu, brief.request):
        if layout.pp > 1 and brief.request.pp is None and (roomy or depths == _MOST_DEPTHS):
            return
        spread = with_experts_spread(setup, layout) if brief.request.ep is None else None
        variants = [layout, spread] if spread else [layout]
        fitting = [each for each in variants if budget(setup, each).spare_bytes(brief.context) >= 0]
        whole_blocks = [each for each in fitting if not cut_block_width(setup.model, setup.precision, each)]
        # The smallest layout that `fit` names is never lost, even if its blocks are cut.
        yield from whole_blocks or fitting
        roomy = roomy or budget(setup, layout).requests(brief.lengths.total_tokens) >= _ROOMY_REQUESTS
        depths += bool(fitting) and layout.pp > 1


def _too_slow(replicas: Sequence[Replica], brief: Brief) -> str:
    point, layout = min(((lightest(each, brief), each.layout) for each in replicas), key=lambda pair: pair[0].tpot_s)
    limits = dict(zip(("TTFT", "TPOT"), brief.targets, strict=True))
    found = [f"{name} is {rounded(ms)} ms, above {limits[name]:g}" for name, ms in missed(point, brief.targets).items()]
    if too_late(point, brief):
        found.append(f"it takes {rounded(stay_hours(point, brief))} hours, too long for the deadline and headroom")
    return f"even for one request at {layout}, {' and '.join(found)}"
