"""`estimate`: how fast a deployment is under a given load."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.pilot.corrections import Pilot
from gpusel.advisor.serving.cautions import draft_notes, placement_remarks, prefix_notes
from gpusel.advisor.serving.closed_form import Capacity, ClosedForm, Conditions
from gpusel.advisor.serving.placement import Placement, explained_failure, place_pools
from gpusel.advisor.serving.query import ServingQuery
from gpusel.advisor.serving.traffic import Users
from gpusel.advisor.serving.uncertainty import doubts, served, speeds
from gpusel.advisor.traffic.mix import RequestMix
from gpusel.engine.cost import replica_usd_per_hour, usd_per_million_tokens
from gpusel.engine.rates import rate_of
from gpusel.engine.serving.ceilings import intensities
from gpusel.engine.serving.load import OperatingPoint
from gpusel.engine.serving.split import handoff_of
from gpusel.engine.serving.step import Bottleneck
from gpusel.evidence.serving.nearest import NearestMeasurement, nearest
from gpusel.evidence.sharing import could_flip, error_sources, gap_deviation
from gpusel.specs.deployment import Role, Setup, Speculative
from gpusel.specs.finding import Explained, Finding, Remark
from gpusel.specs.price import Price
from gpusel.specs.results import Range, Verdict
from gpusel.specs.workload import Lengths, Load, Targets
from gpusel.units import MS_PER_S


@dataclass(frozen=True, kw_only=True)
class EstimateQuery(ServingQuery):
    mix: RequestMix
    load: Load
    concurrencies: Sequence[int | None]  # None for the load's usual one
    requests_per_s: float | None
    prices: PriceBook
    pilot: Pilot
    users: Users | None = None  # in place of a rate

    @property
    def lengths(self) -> Lengths:
        return self.mix.lengths


class Operating(NamedTuple):
    form: ClosedForm
    point: OperatingPoint
    max_requests_per_s: float | None = None  # under arrivals


class EstimateRow(Verdict):
    """A whole deployment. With two pools, `replicas`, the layout and the step are those of the one that decodes."""

    gpu_count: int | None = None
    tp: int | None = None
    pp: int | None = None
    ep: int | None = None
    attention_dp: int | None = None
    concurrency: int | None = None
    running: int | None = None  # the rest wait
    bottleneck: Bottleneck | None = None  # the largest part of the mean step
    ttft_ms: Range | None = None
    tpot_ms: Range | None = None
    output_tokens_per_s: Range | None = None
    usd_per_million_output_tokens: Range | None = None
    max_requests_per_s: float | None = None  # given when a rate was asked about
    step_ms: dict[str, float] | None = None  # the mean step, by part
    intensity_flop_per_byte: float | None = None  # of a decode step
    prefill_intensity_flop_per_byte: float | None = None
    ridge_flop_per_byte: float | None = None
    price: Price | None = None
    doubts: tuple[str, ...] = ()  # why the ranges are wider than usual
    nearest_measurement: NearestMeasurement | None = None
    remedies: tuple[str, ...] = ()
    replicas: int | None = None
    speculative: Speculative | None = None
    draft_tokens: int | None = None
    accepted_tokens: float | None = None  # made in a step for each request, as assumed
    prefill_replicas: int | None = None
    prefill_tp: int | None = None
    prefill_ep: int | None = None
    prefill_attention_dp: int | None = None
    limiting_pool: Role | None = None  # of two
    kv_transfer_ms: float | None = None  # of one request's cache between them
    cached_input_share: float | None = None  # that the prefix cache has room to keep
    # Where a target or a percentile was given. A percentile above the median is simulated.
    ttft_at_percentile_ms: Range | None = None
    tpot_at_percentile_ms: Range | None = None
    meets_targets: bool | None = None


class EstimateAdvice(NamedTuple):
    query: EstimateQuery
    rows: list[Explained[EstimateRow]]
    fitting: list[Setup]
    notes: list[Finding]
    remarks: list[Remark]
    targets: Targets | None = None


def advise_estimate(query: EstimateQuery) -> EstimateAdvice:
    placements = [place_pools(setup, query) for setup in query.setups]
    rows: list[Explained[EstimateRow]] = []
    for placement in placements:
        if not placement.fits:
            row = EstimateRow(**placement.verdict())
            rows.append(explained_failure(row, placement, query.layout, query.context))
        else:
            rows += [_row(query, placement, concurrency) for concurrency in query.concurrencies]

    fitting = [placement for placement in placements if placement.fits]
    plain_rows = [explained.row for explained in rows]
    notes = [
        *_load_notes(query.load, plain_rows),
        *technique_notes(query, plain_rows),
        *query.mix.findings,
        *prefix_notes(query.mix),
        *_part_cards(fitting),
    ]
    if query.mix.trace:
        notes.insert(0, Finding("serving.mean_of_trace"))
    setups = [placement.setup for placement in fitting]
    return EstimateAdvice(query, rows, setups, notes, placement_remarks(fitting, query.context))


def fastest_per_gpu(rows: Sequence[EstimateRow], setups: Sequence[Setup]) -> list[EstimateRow]:
    """The row with the most tokens a second for each card, then those of other GPUs that are within our error."""
    if len(rows) == 1 and rows[0].output_tokens_per_s:
        return list(rows)
    per_card = [
        (row.output_tokens_per_s.times(1 / row.gpu_count), row)
        for row in rows
        if row.output_tokens_per_s and row.gpu_count
    ]
    if not per_card:
        return []
    best_rate = max((rate for rate, _ in per_card), key=float)
    best = next(row for rate, row in per_card if rate is best_rate)
    leaders = {best.gpu: best}
    sources = {setup.gpu.id: error_sources(setup.gpu, setup.engine.id) for setup in setups}
    for rate, row in per_card:
        deviation = gap_deviation(
            _log_half_width(best_rate), sources[best.gpu], _log_half_width(rate), sources[row.gpu]
        )
        if could_flip(math.log(best_rate.value / rate.value), deviation):
            leaders.setdefault(row.gpu, row)
    return list(leaders.values())


def _log_half_width(rate: Range) -> float:
    """From its low end: the high end may be cut off at the hardware's limit."""
    return math.log(rate.value / rate.low)


def operating(query: EstimateQuery, placement: Placement, concurrency: int | None) -> Operating:
    """With the best number of drafts, and the hits that the cache has room for."""
    correction, conditions = query.pilot.correction(placement.setup, concurrency), Conditions(query.mix)

    def point_of(form: ClosedForm) -> OperatingPoint:
        if query.users:
            return query.users.peak(Capacity(form, form.with_in_flight(form.max_in_flight), form.max_in_flight), 1)
        if query.requests_per_s:
            return form.at_rate(query.requests_per_s)
        return form.at(float(concurrency or int(form.usual_concurrency(query.load))), query.load)

    choices = []
    for drafts in query.draft_counts(placement.setup):
        form = ClosedForm(placement.deployment(drafts, query.deployment.accepted_tokens), conditions, correction)
        form = form.settled(point_of)
        most = (
            form.requests_per_s(form.with_in_flight(form.max_in_flight))
            if query.requests_per_s or query.users
            else None
        )
        choices.append(Operating(form, point_of(form), most))
    if keeping_up := [
        choice for choice in choices if (choice.max_requests_per_s or 0) >= (query.requests_per_s or math.inf)
    ]:
        return min(keeping_up, key=lambda choice: choice.point.tpot_s)
    return max(choices, key=lambda choice: choice.point.tokens_per_s)


def _overloaded_row(query: EstimateQuery, placement: Placement, fullest: Operating) -> Explained[EstimateRow]:
    form = fullest.form
    row = EstimateRow(
        **placement.verdict() | {"status": "overloaded"},
        **technique_fields(form, fullest.point),
        max_requests_per_s=fullest.max_requests_per_s,
        price=query.prices.price(form.setup.gpu),
    )
    subject = "one replica" if form.deployment.devices == form.layout.devices else "this deployment"
    return Explained(
        row, causes=[Finding("serving.overloaded", subject=subject, requests_per_s=row.max_requests_per_s)]
    )


def _row(query: EstimateQuery, placement: Placement, concurrency: int | None) -> Explained[EstimateRow]:
    form, point, max_requests_per_s = chosen = operating(query, placement, concurrency)
    setup, gpu, lengths = form.setup, form.setup.gpu, form.lengths
    if query.requests_per_s:
        if query.requests_per_s > (max_requests_per_s or 0):
            return _overloaded_row(query, placement, chosen)
        point = point._replace(tokens_per_s=query.requests_per_s * lengths.output_tokens)
    concurrency = int(point.running) if max_requests_per_s else concurrency or int(form.usual_concurrency(query.load))
    predicted = speeds(form, point)
    throughput = predicted.tokens_per_s.as_range()
    if max_requests_per_s:
        capacity = throughput.times(max_requests_per_s * lengths.output_tokens / throughput.value)
        throughput = served(throughput.value, capacity)
    price = query.prices.price(gpu)
    token_cost = None
    if price:
        usd_per_hour = replica_usd_per_hour(gpu, form.deployment.devices, price.usd_per_gpu_hour)
        token_cost = usd_per_million_tokens(usd_per_hour, throughput)
    step = point.mean_step
    intensity = intensities(form.pool, gpu, max(point.running, 1.0))
    row = EstimateRow(
        **placement.verdict(),
        concurrency=concurrency,
        running=max(int(point.running), 1),
        bottleneck=step.bottleneck,
        # Behind a queue of unknown length there is no TTFT, and one token has no interval after it.
        ttft_ms=None if query.load == "saturated" else predicted.ttft_ms.as_range(),
        tpot_ms=predicted.tpot_ms.as_range() if lengths.output_tokens > 1 else None,
        output_tokens_per_s=throughput,
        usd_per_million_output_tokens=token_cost,
        max_requests_per_s=max_requests_per_s,
        step_ms={part: seconds * MS_PER_S for part, seconds in step._asdict().items()},
        intensity_flop_per_byte=intensity.decode,
        prefill_intensity_flop_per_byte=intensity.prefill,
        ridge_flop_per_byte=gpu.ridge_flop_per_byte(rate_of(gpu, setup.architecture, setup.precision)),
        price=price,
        cached_input_share=lengths.cached_input_tokens / lengths.input_tokens,
        nearest_measurement=nearest(form.deployment, query.load, lengths, point.running / placement.replicas),
        **technique_fields(form, point),
    )
    return Explained(row, doubts=doubts(form, point.running))


def technique_fields(form: ClosedForm, point: OperatingPoint) -> dict[str, Any]:
    deployment = form.deployment
    fields: dict[str, Any] = {"limiting_pool": form.limiting_pool(point)}
    if deployment.draft_tokens:
        fields |= {"draft_tokens": deployment.draft_tokens, "accepted_tokens": form.pool.accepted_tokens}
    if deployment.prefill:
        sent = handoff_of(form.setup, deployment.prefill.layout, form.layout, form.lengths.input_tokens)
        fields["kv_transfer_ms"] = sent.seconds * MS_PER_S
    return fields


def technique_notes(query: EstimateQuery, rows: Sequence[Any]) -> Iterator[Finding]:
    if speculating := [row for row in rows if row.draft_tokens]:
        yield from draft_notes(query.deployment, speculating[0])
    for gpu in dict.fromkeys(row.gpu for row in rows if row.limiting_pool == "prefill"):
        yield Finding("serving.prefill_is_the_limit", gpu=gpu)


def _load_notes(load: Load, rows: Sequence[EstimateRow]) -> Iterator[Finding]:
    if load == "saturated":
        yield Finding("serving.saturated_load")
    if load == "batch":
        yield Finding("serving.batch_load")
    one_pool = [row for row in rows if not row.prefill_replicas]
    running = {row.gpu: row.running for row in one_pool if row.running and row.running < (row.concurrency or 0)}
    if running:
        yield Finding("serving.batch_is_full", running=running)


def _part_cards(placements: Sequence[Placement]) -> Iterator[Finding]:
    for placement in placements:
        replicas = placement.setup.gpu.devices_per_card // placement.deployment().devices
        if replicas > 1:
            yield Finding("serving.part_of_a_card", gpu=placement.setup.gpu.id, replicas=replicas)
