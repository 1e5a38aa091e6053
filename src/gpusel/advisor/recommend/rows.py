"""The rows of `recommend`."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.launch import checkpoint, launch_command, placeholder
from gpusel.advisor.recommend.search import Front
from gpusel.advisor.serving.cautions import cautions
from gpusel.advisor.serving.traffic import BatchJob
from gpusel.advisor.serving.uncertainty import doubts, served, speeds
from gpusel.engine.memory import max_num_seqs
from gpusel.engine.serving.step import Bottleneck
from gpusel.evidence.serving.nearest import NearestMeasurement, nearest
from gpusel.specs.base import Spec
from gpusel.specs.finding import Explained, Finding
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.specs.workload import Targets
from gpusel.units import SECONDS_PER_HOUR

_NEARLY_FULL = 0.9
_LEVEL = 0.005  # scores closer than this


class RecommendRow(Spec):
    """A fleet. Latencies and `concurrency` are one replica's at the peak; the rest is the whole fleet's."""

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
    command: str


class CardRange(NamedTuple):
    """The cards that the work takes if we are wrong, either way."""

    low: int
    high: int
    may_miss_targets: bool


def recommend_row(fleet: Fleet, front: Front, ranking: Ranking[Fleet]) -> Explained[RecommendRow]:
    query, form = fleet.query, fleet.form
    at_peak = speeds(form, fleet.peak)
    cards = card_range(fleet, front)
    capacity = speeds(form, fleet.capacity.point).tokens_per_s.as_range().times(fleet.replicas)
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

    row = RecommendRow(
        gpu=fleet.gpu.id,
        engine=fleet.setup.engine.id,
        gpu_count=fleet.gpu_count,
        gpu_count_low=cards.low,
        gpu_count_high=cards.high,
        may_miss_targets=cards.may_miss_targets,
        replicas=fleet.replicas,
        **fleet.layout.degrees,
        concurrency=int(fleet.peak.running),
        bottleneck=fleet.peak.mean_step.bottleneck,
        ttft_ms=at_peak.ttft_ms.as_range(),
        tpot_ms=at_peak.tpot_ms.as_range() if query.lengths.output_tokens > 1 else None,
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
        nearest_measurement=nearest(fleet.setup, fleet.layout.tp, "steady", query.lengths, fleet.peak.running),
        command=launch_command(fleet),
    )
    return Explained(
        row,
        reasons=[_standing(fleet, ranking), *_reasons(fleet, cards)],
        cautions=list(_cautions(fleet)),
        doubts=doubts(form, fleet.capacity.point.running),
    )


def card_range(fleet: Fleet, front: Front) -> CardRange:
    """The sizing is done again at each end of the range, because slower steps also shrink the batch that a
    latency target allows: an error of 15% in speed can be far more in cards."""
    factor = math.exp(fleet.log_half_widths.tpot)
    wider = [other for other in front.of(fleet).fleets if other.layout.tp > fleet.layout.tp]
    wider.sort(key=lambda other: other.layout.tp)
    at_slow_end: list[int] = []
    for other in (fleet, *wider[:2]):
        # A fleet only grows as it slows, so one that is too large already need not be sized again.
        could_be_smallest = other.cards_for(other.capacity) < min(at_slow_end, default=math.inf)
        if could_be_smallest and (cards := _cards_if_slower(other, factor)):
            at_slow_end.append(cards)
    may_miss_targets = not at_slow_end
    if fleet.fills_limits or not fleet.query.traffic.sets_fleet_size:
        return CardRange(fleet.gpu_count, fleet.gpu_count, may_miss_targets)

    if at_slow_end:
        high = min(at_slow_end)
    else:
        # The slow end has no fleet, so all that can be said is that it takes at least this many.
        high = max(_cards_if_slower(fleet, factor**0.5) or 0, fleet.cards(math.ceil(fleet.replicas * factor)))
    low = fleet.cards_for(fleet.capacity_at_quick_end)
    return CardRange(min(low, fleet.gpu_count), max(high, fleet.gpu_count), may_miss_targets)


def _cards_if_slower(fleet: Fleet, factor: float) -> int | None:
    capacity = fleet.capacity_if_slower(factor)
    return None if capacity is None else fleet.cards_for(capacity)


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
    yield Finding(
        "fleets.replica_capacity",
        layout=fleet.layout,
        requests_per_s=fleet.capacity.requests_per_s,
        running=int(fleet.capacity.point.running),
        limit=_what_limits(fleet),
    )
    if fleet.query.traffic.arrives:
        yield Finding("fleets.busy", share=fleet.replicas * fleet.peak.tokens_per_s / fleet.capacity_tokens_per_s)
    if cards.may_miss_targets:
        yield Finding("fleets.may_miss_targets")


def _cautions(fleet: Fleet) -> Iterator[Finding]:
    query, setup, layout = fleet.query, fleet.setup, fleet.layout
    case = query.rule_case(setup)._replace(gpu_count=fleet.gpu_count, tp=layout.tp, devices_per_replica=layout.devices)
    for ruling in query.rules.rulings(case):
        yield ruling.finding
    yield from cautions(setup, layout, query.context)
    if not checkpoint(fleet):
        yield Finding("launch.needs_checkpoint", precision=setup.precision, placeholder=placeholder(setup))


def _what_limits(fleet: Fleet) -> Finding:
    form, point = fleet.form, fleet.capacity.point
    traffic, targets = fleet.query.traffic, fleet.query.targets
    if point.running >= _NEARLY_FULL * form.max_running:
        room = form.pool.seq_capacity * form.pool.replicas
        if form.max_running < room:
            return Finding("fleets.limited_by_prompts")
        if room >= max_num_seqs(form.setup, form.layout):
            return Finding("fleets.limited_by_engine")
        return Finding("fleets.limited_by_cache")
    if isinstance(traffic, BatchJob) and point.running >= traffic.requests:
        return Finding("fleets.limited_by_job")
    if traffic.is_job and targets == Targets():
        return Finding("fleets.limited_by_deadline")
    if fleet.query.objective == "latency" and not traffic.is_given:
        return Finding("fleets.limited_by_objective")
    ttft_share = point.ttft_s / (targets.max_ttft_ms or math.inf)
    tpot_share = point.tpot_s / (targets.max_tpot_ms or math.inf)
    return Finding("fleets.limited_by_target", name="TTFT" if ttft_share >= tpot_share else "TPOT")
