"""The rows of `recommend`."""

from typing import Any

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.recommend.card_range import CardRange, card_range
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.launch import LaunchCommand, as_one_text, launch_commands
from gpusel.advisor.recommend.reasons import fleet_cautions, limiting_pool, reasons
from gpusel.advisor.serving.placement import deployment_fields
from gpusel.advisor.serving.uncertainty import doubts, served, speeds
from gpusel.engine.serving.step import Bottleneck
from gpusel.evidence.serving.nearest import NearestMeasurement, nearest
from gpusel.specs.base import Spec
from gpusel.specs.deployment import Role, Speculative
from gpusel.specs.finding import Explained
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.specs.workload import MEDIAN
from gpusel.units import SECONDS_PER_HOUR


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
        limiting_pool=limiting_pool(fleet),
        simple_gpu_count=simple.gpu_count if simple else None,
        concurrency=max(int(running), 1),
        bottleneck=fleet.peak.mean_step.bottleneck,
        chance_best=ranking.chance_best.get(fleet.gpu.id),
        mean_gpu_count=fleet.mean_gpu_count,
        cached_input_share=fleet.cached_input_share,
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
        reasons=reasons(fleet, front, ranking, cards),
        cautions=list(fleet_cautions(fleet)),
        doubts=doubts(form, fleet.capacity.point.running),
    )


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
