"""The rows of `recommend`."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.recommend.choice import AVOIDABLE, saving
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front, fleet_of
from gpusel.advisor.recommend.launch import LaunchCommand, as_one_text, launch_cautions, launch_commands
from gpusel.advisor.recommend.screen import BIT
from gpusel.advisor.serving.cautions import cautions
from gpusel.advisor.serving.closed_form import Capacity
from gpusel.advisor.serving.placement import deployment_fields
from gpusel.advisor.serving.traffic import Arrivals, BatchJob
from gpusel.advisor.serving.uncertainty import doubts, served, speeds
from gpusel.engine.memory import max_num_seqs
from gpusel.engine.serving.queueing import MAX_UTILIZATION
from gpusel.engine.serving.step import Bottleneck
from gpusel.evidence.serving.nearest import NearestMeasurement, nearest
from gpusel.specs.base import Spec
from gpusel.specs.deployment import Role, Speculative
from gpusel.specs.finding import Explained, Finding
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.specs.workload import MEDIAN
from gpusel.units import MS_PER_S, SECONDS_PER_HOUR

_NEARLY_FULL = 0.9
_AT_TARGET = 0.99
_NEARLY_ALL_KEPT = 0.97
_ABSURDLY_LARGER = 10
_LEVEL = 0.005  # scores closer than this


class RecommendRow(Spec):
    """A fleet. Latencies and `concurrency` are one replica's at the peak; the rest is the whole fleet's.

    With two pools, `replicas`, the layout and `concurrency` are those of the one that decodes.
    """

    gpu: str
    engine: str
    gpu_count: int
    gpu_count_low: int
    gpu_count_high: int
    may_miss_targets: bool  # at the slow end of its range, with any number of cards; the high count is then a floor
    replicas: int
    tp: int
    pp: int
    ep: int
    attention_dp: int
    concurrency: int
    bottleneck: Bottleneck
    ttft_ms: Range
    tpot_ms: Range | None
    output_tokens_per_s: Range  # served, on average
    capacity_tokens_per_s: Range  # the most within the targets
    requests_per_s: float  # served, on average
    usd_per_million_output_tokens: Range | None
    usd_per_thousand_requests: float | None
    usd_per_hour: float | None  # of use, with a service's share of porting
    usd_per_month: float | None
    hours: Range | None  # of a job
    usd: Range | None  # of a job
    purchase_usd: float | None
    break_even_usd_per_gpu_hour: float | None
    price: Price | None
    power_kw: float | None
    reasons: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    nearest_measurement: NearestMeasurement
    command: str  # starts everything
    commands: tuple[LaunchCommand, ...]
    speculative: Speculative
    draft_tokens: int | None = None
    accepted_tokens: float | None = None  # made in a step for each request, as assumed
    prefill_replicas: int | None = None
    prefill_tp: int | None = None
    prefill_ep: int | None = None
    prefill_attention_dp: int | None = None
    limiting_pool: Role | None = None  # of two
    simple_gpu_count: int | None = None  # with avoid all; None where that has no fleet
    chance_best: float | None  # of being the best of the rows; None where it cannot be compared
    mean_gpu_count: float  # that is billed over a day
    cached_input_share: float
    # From a simulation, as the medians then are.
    ttft_p99_ms: Range | None = None
    tpot_p99_ms: Range | None = None
    ttft_at_percentile_ms: Range | None = None  # that the targets apply to
    tpot_at_percentile_ms: Range | None = None


class CardRange(NamedTuple):
    """The cards that the work takes if we are wrong, either way."""

    low: int
    high: int
    may_miss_targets: bool


def recommend_row(fleet: Fleet, front: Front, ranking: Ranking[Fleet]) -> Explained[RecommendRow]:
    query, form = fleet.query, fleet.form
    cards = card_range(fleet, front)
    capacity = speeds(form, fleet.capacity.point).tokens_per_s.as_range().times(fleet.copies)
    if query.traffic.arrives:
        tokens_per_s = served(fleet.served_tokens_per_s, capacity)
    else:
        tokens_per_s = capacity.times(fleet.served_tokens_per_s / capacity.value)
    requests_per_s = tokens_per_s.value / query.lengths.output_tokens

    hours = usd = usd_per_month = usd_per_thousand_requests = None
    if fleet.is_job:
        hours = tokens_per_s.into(fleet.work_hours * tokens_per_s.value)
        usd = fleet.bills(hours)
    elif fleet.usd_per_hour is not None:
        usd_per_month = fleet.pricing.usd_per_month(fleet.usd_per_hour)
    token_cost = _token_cost(fleet, tokens_per_s, cards)
    if token_cost:
        usd_per_thousand_requests = token_cost.value * query.lengths.output_tokens / 1000

    simple, commands = front.simple(fleet.gpu.id), launch_commands(fleet)
    running = fleet.peak.running / form.deployment.decode.replicas
    row = RecommendRow(
        gpu=fleet.gpu.id,
        engine=fleet.setup.engine.id,
        gpu_count=fleet.gpu_count,
        gpu_count_low=cards.low,
        gpu_count_high=cards.high,
        may_miss_targets=cards.may_miss_targets,
        **deployment_fields(fleet.deployment),
        draft_tokens=form.deployment.draft_tokens or None,
        accepted_tokens=form.pool.accepted_tokens if form.deployment.draft_tokens else None,
        limiting_pool=_limiting_pool(fleet),
        simple_gpu_count=simple.gpu_count if simple else None,
        concurrency=max(int(running), 1),
        bottleneck=fleet.peak.mean_step.bottleneck,
        chance_best=ranking.chance_best.get(fleet.gpu.id),
        mean_gpu_count=fleet.mean_gpu_count,
        cached_input_share=_cached_input_share(fleet),
        **_at_the_peak(fleet),
        output_tokens_per_s=tokens_per_s,
        capacity_tokens_per_s=capacity,
        requests_per_s=requests_per_s,
        usd_per_million_output_tokens=token_cost,
        usd_per_thousand_requests=usd_per_thousand_requests,
        usd_per_hour=fleet.usd_per_hour,
        usd_per_month=usd_per_month,
        hours=hours,
        usd=usd,
        purchase_usd=fleet.purchase_usd,
        break_even_usd_per_gpu_hour=ranking.break_even_usd_per_gpu_hour(fleet),
        price=fleet.price,
        power_kw=fleet.power_kw,
        nearest_measurement=nearest(form.deployment, "steady", query.lengths, running),
        command=as_one_text(commands),
        commands=commands,
    )
    return Explained(
        row,
        reasons=[_standing(fleet, ranking), *_reasons(fleet, cards), *_technique_reasons(fleet, front, simple)],
        cautions=list(_cautions(fleet)),
        doubts=doubts(form, fleet.capacity.point.running),
    )


def _cached_input_share(fleet: Fleet) -> float:
    lengths = fleet.peak_form.lengths
    return fleet.run.cached_input_share if fleet.run else lengths.cached_input_tokens / lengths.input_tokens


def _at_the_peak(fleet: Fleet) -> dict[str, Any]:
    run, lengths = fleet.run, fleet.peak_form.lengths
    if run is None:
        predicted = speeds(fleet.peak_form, fleet.peak)
        return {
            "ttft_ms": predicted.ttft_ms.as_range(),
            "tpot_ms": predicted.tpot_ms.as_range() if lengths.output_tokens > 1 else None,
        }
    from gpusel.advisor.simulation.latencies import latencies  # most questions do without the simulator

    fields: dict[str, Any] = {}
    for suffix, percentile in (("", MEDIAN), ("_p99", 99), ("_at_percentile", fleet.query.targets.percentile)):
        fields[f"ttft{suffix}_ms"], fields[f"tpot{suffix}_ms"] = latencies(run, percentile)
    return fields


def card_range(fleet: Fleet, front: Front) -> CardRange:
    """The sizing is done again at each end of the range, because slower steps also shrink the batch that a
    latency target allows: an error of 15% in speed can be far more in cards."""
    factor = math.exp(fleet.log_half_widths.tpot)
    at_slow_end: list[int] = []
    for other in (fleet, *_wider(fleet, front)):
        # A fleet only grows as it slows, so one that is too large already need not be sized again.
        could_be_smallest = other.cards_for(other.capacity) < min(at_slow_end, default=math.inf)
        if could_be_smallest and (cards := _cards_within_reason(other, other.capacity_at_slow_end)):
            at_slow_end.append(cards)
    may_miss_targets = not at_slow_end
    if fleet.query.fills_limits or not fleet.query.traffic.sets_fleet_size:
        return CardRange(fleet.gpu_count, fleet.gpu_count, may_miss_targets)

    if at_slow_end:
        high = min(at_slow_end)
    else:
        # The slow end has no fleet, so all that can be said is that it takes at least this many.
        scaled = [pool._replace(replicas=math.ceil(pool.replicas * factor)) for pool in fleet.deployment.pools]
        half_way = _cards_within_reason(fleet, fleet.capacity_if_slower(factor**0.5))
        high = max(half_way or 0, fleet.cards_of(scaled))
    low = fleet.cards_for(fleet.capacity_at_quick_end)
    return CardRange(min(low, fleet.gpu_count), max(high, fleet.gpu_count), may_miss_targets)


def _wider(fleet: Fleet, front: Front) -> Iterator[Fleet]:
    """The same techniques on more devices, which might meet the targets where this one no longer does."""
    screened, unit = front.of(fleet).screened, fleet.form.deployment
    whole = screened.whole
    is_alike = whole.replicas.techniques == sum(BIT[technique] for technique in unit.techniques)
    is_alike &= (whole.replicas.draft_tokens == unit.draft_tokens) & (whole.requests_per_s > 0)
    for devices in sorted(set(whole.replicas.devices[is_alike & (whole.replicas.devices > unit.devices)].tolist()))[:2]:
        index = int((whole.requests_per_s * (is_alike & (whole.replicas.devices == devices))).argmax())
        deployment = screened.decoding(fleet.query, whole.replicas, index)
        if wider := fleet_of(fleet.query, fleet.pricing, deployment, fleet.form.correction, float(whole.load[index])):
            yield wider if fleet.confirmation is None else wider.like(fleet)


def _cards_within_reason(fleet: Fleet, capacity: Capacity | None) -> int | None:
    if capacity is None:
        return None
    cards = fleet.cards_for(capacity)
    # Such a fleet meets its targets only by standing idle.
    return cards if cards <= _ABSURDLY_LARGER * fleet.gpu_count else None


def _token_cost(fleet: Fleet, tokens_per_s: Range, cards: CardRange) -> Range | None:
    if fleet.price is None:
        return None
    hours_per_million = tokens_per_s.into(1e6 / SECONDS_PER_HOUR)
    if fleet.query.traffic.arrives:
        # The tokens are given, so what is uncertain is the size of the fleet.
        hours = hours_per_million.value
        return Range(value=fleet.bill(hours), low=fleet.bill(hours, cards.low), high=fleet.bill(hours, cards.high))
    millions = fleet.work_hours / hours_per_million.value
    bills = fleet.bills(hours_per_million.times(millions))
    return bills.times(1 / millions) if bills else None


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


def _reasons(fleet: Fleet, cards: CardRange) -> Iterator[Finding]:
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
    lengths, share = fleet.query.lengths, _cached_input_share(fleet)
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


def _technique_reasons(fleet: Fleet, front: Front, simple: Fleet | None) -> Iterator[Finding]:
    objective = fleet.query.objective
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


def _limiting_pool(fleet: Fleet) -> Role | None:
    """Whichever would let the fleet serve more if it had one more replica."""
    unit, capacity = fleet.form.deployment, fleet.capacity
    if unit.prefill is None:
        return None
    targets = fleet.query.targets
    tpot_share = capacity.point.tpot_s * MS_PER_S / (targets.max_tpot_ms or math.inf)
    is_full = capacity.in_flight >= _NEARLY_FULL * MAX_UTILIZATION * fleet.form.max_running
    return "decode" if is_full or tpot_share > _AT_TARGET else "prefill"


def _cautions(fleet: Fleet) -> Iterator[Finding]:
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
    if _limiting_pool(fleet) == "prefill":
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
