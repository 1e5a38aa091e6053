"""Why a fleet is as it is, and what to beware of."""

import math
from collections.abc import Iterator

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.recommend.card_range import CardRange
from gpusel.advisor.recommend.choice import AVOIDABLE, saving
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.launch import launch_cautions
from gpusel.advisor.serving.cautions import cautions
from gpusel.advisor.serving.traffic import Arrivals, BatchJob
from gpusel.engine.memory import max_num_seqs
from gpusel.engine.serving.queueing import MAX_UTILIZATION
from gpusel.specs.deployment import Role
from gpusel.specs.finding import Finding
from gpusel.units import MS_PER_S

_NEARLY_FULL = 0.9
_AT_TARGET = 0.99
_NEARLY_ALL_KEPT = 0.97
_LEVEL = 0.005  # scores closer than this


def reasons(fleet: Fleet, front: Front, ranking: Ranking[Fleet], cards: CardRange) -> list[Finding]:
    return [_standing(fleet, ranking), *_of_its_size(fleet, cards), *_of_its_techniques(fleet, front)]


def _standing(fleet: Fleet, ranking: Ranking[Fleet]) -> Finding:
    objective, rival = ranking.objective, ranking.rival(fleet)
    if fleet.price is None:
        return Finding("ranking.unpriced")
    if math.isinf(fleet.score(objective)):
        return Finding("ranking.unknown_power")
    if rival is None or math.isinf(rival.score(objective)):
        return Finding("ranking.alone")
    ratio = fleet.score(objective) / rival.score(objective)
    gap = 1 / ratio - 1 if objective == "throughput" else ratio - 1
    if abs(gap) < _LEVEL:
        return Finding("ranking.level", objective=objective, rival=rival.gpu.id)
    return Finding(
        "ranking.gap", objective=objective, gap=gap, rival=rival.gpu.id, leads=fleet is ranking.candidates[0]
    )


def _of_its_size(fleet: Fleet, cards: CardRange) -> Iterator[Finding]:
    deployment, capacity = fleet.deployment, fleet.capacity
    if deployment.prefill:
        yield Finding(
            "fleets.pools_capacity",
            requests_per_s=fleet.copies * capacity.requests_per_s,
            limit=_what_limits(fleet),
        )
    else:
        yield Finding(
            "fleets.replica_capacity",
            layout=fleet.layout,
            requests_per_s=capacity.requests_per_s,
            running=int(capacity.point.running),
            limit=_what_limits(fleet),
        )
    if fleet.query.traffic.arrives:
        yield Finding("fleets.busy", share=fleet.copies * fleet.peak.tokens_per_s / fleet.capacity_tokens_per_s)
    yield from _evictions(fleet)
    if run := fleet.run:
        simulated = run.form.deployment.decode.replicas
        part = Finding("fleets.on_a_part", replicas=simulated) if simulated < deployment.decode.replicas else ""
        share = run.within_targets_share(fleet.query.targets)
        yield Finding("fleets.confirmed", requests=len(run.outcome.ttft_s), share=share, part=part)
    yield from _over_a_day(fleet)
    if cards.may_miss_targets:
        yield Finding("fleets.may_miss_targets")


def _evictions(fleet: Fleet) -> Iterator[Finding]:
    lengths, share = fleet.query.lengths, fleet.cached_input_share
    possible_share = lengths.cached_input_tokens / lengths.input_tokens
    if fleet.query.mix.may_evict and share < _NEARLY_ALL_KEPT * possible_share:
        yield Finding("fleets.prefixes_evicted", kept=share / possible_share, share=share)


def _over_a_day(fleet: Fleet) -> Iterator[Finding]:
    traffic = fleet.query.traffic
    if not isinstance(traffic, Arrivals) or min(fleet.cards_by_hour) == fleet.gpu_count:
        return
    mean = sum(fleet.cards_by_hour) / len(fleet.cards_by_hour)
    if fleet.mean_gpu_count < fleet.gpu_count:
        yield Finding("fleets.follows_load", fewest=min(fleet.cards_by_hour), most=fleet.gpu_count, mean=mean)
    elif not traffic.day_is_assumed:
        yield Finding("fleets.could_follow_load", mean=mean)


def _of_its_techniques(fleet: Fleet, front: Front) -> Iterator[Finding]:
    objective, simple = fleet.query.objective, front.simple(fleet.gpu.id)
    chosen = (fleet.techniques & AVOIDABLE) - front.of(fleet).screened.shortlist.forced_techniques
    if chosen and simple:
        yield Finding(
            "fleets.simple_fleet",
            deployment=simple.deployment,
            gpu_count=simple.gpu_count,
            saving=saving(simple, fleet),
            objective=objective,
        )
    if len(chosen) == 1 and simple:
        return  # that says what its one technique saves
    for technique in sorted(chosen):
        others = [other for other in front.allowed(fleet.gpu.id) if technique not in other.techniques]
        without = min(others, key=lambda other: other.merit, default=None)
        yield Finding(
            "fleets.technique_saves",
            technique=technique,
            saving=saving(without, fleet) if without else None,
            gpu_count=without.gpu_count if without else None,
            objective=objective,
        )


def limiting_pool(fleet: Fleet) -> Role | None:
    """Whichever would let the fleet serve more if it had one more replica."""
    unit, capacity = fleet.form.deployment, fleet.capacity
    if unit.prefill is None:
        return None
    targets = fleet.query.targets
    tpot_share = capacity.point.tpot_s * MS_PER_S / (targets.max_tpot_ms or math.inf)
    is_full = capacity.in_flight >= _NEARLY_FULL * MAX_UTILIZATION * fleet.form.max_running
    return "decode" if is_full or tpot_share > _AT_TARGET else "prefill"


def fleet_cautions(fleet: Fleet) -> Iterator[Finding]:
    query, setup, layout = fleet.query, fleet.setup, fleet.layout
    case = query.rule_case(setup)._replace(gpu_count=fleet.gpu_count, tp=layout.tp, devices_per_replica=layout.devices)
    for ruling in query.rules.rulings(case):
        yield ruling.finding
    yield from cautions(fleet.deployment, query.context)
    if fleet.run and fleet.run.refused_requests:
        yield Finding("simulation.refused", requests=fleet.run.refused_requests, tokens=fleet.run.longest_tokens)
    yield from launch_cautions(fleet)


def _what_limits(fleet: Fleet) -> Finding:
    form, point = fleet.form, fleet.capacity.point
    traffic, targets = fleet.query.traffic, fleet.query.targets
    if fleet.share_of_closed_form < _NEARLY_FULL:
        return Finding("fleets.limited_by_tail")
    if point.cache_usage > _AT_TARGET and form.conditions.kept:
        return Finding("fleets.limited_by_prefixes")
    if limiting_pool(fleet) == "prefill":
        return Finding("fleets.limited_by_prefill")
    if point.running >= _NEARLY_FULL * form.max_running:
        room = form.pool.seq_capacity * form.pool.replicas
        if form.max_running < room:
            return Finding("fleets.limited_by_prompts")
        if room >= max_num_seqs(form.setup, form.layout) * form.deployment.decode.replicas:
            return Finding("fleets.limited_by_engine")
        return Finding("fleets.limited_by_cache")
    if isinstance(traffic, BatchJob) and point.running >= traffic.requests:
        return Finding("fleets.limited_by_job")
    if traffic.is_job and not (targets.max_ttft_ms or targets.max_tpot_ms):
        return Finding("fleets.limited_by_deadline")
    if fleet.query.objective == "latency" and not traffic.is_given:
        return Finding("fleets.limited_by_objective")
    ttft_share = point.ttft_s / (targets.max_ttft_ms or math.inf)
    tpot_share = point.tpot_s / (targets.max_tpot_ms or math.inf)
    return Finding("fleets.limited_by_target", name="TTFT" if ttft_share >= tpot_share else "TPOT")
