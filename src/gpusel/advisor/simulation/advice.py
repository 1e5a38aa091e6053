"""`simulate`: how a deployment behaves under some traffic."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gpusel.advisor.estimate import EstimateQuery, Operating, operating, technique_fields, technique_notes
from gpusel.advisor.serving.cautions import placement_remarks, prefix_notes
from gpusel.advisor.serving.placement import Placement, explained_failure, place_pools
from gpusel.advisor.serving.uncertainty import doubts
from gpusel.advisor.simulation.latencies import latencies, throughput
from gpusel.advisor.simulation.run import OfferedLoad, Run, schedule_of, simulated
from gpusel.engine.cost import replica_usd_per_hour, usd_per_million_tokens
from gpusel.engine.simulation.pool import Progress, unheard
from gpusel.errors import GpuselError
from gpusel.specs.deployment import Role, Setup, Speculative
from gpusel.specs.finding import Explained, Finding, Remark
from gpusel.specs.price import Price
from gpusel.specs.results import Range, Verdict
from gpusel.specs.workload import Targets

MAX_REQUESTS = 5_000_000  # over all the GPUs of a question


@dataclass(frozen=True, kw_only=True)
class SimulateQuery(EstimateQuery):
    offer: OfferedLoad
    targets: Targets


class SimulateRow(Verdict):
    """A whole deployment. Latencies without a percentile in their name are medians."""

    gpu_count: int | None = None
    replicas: int | None = None
    tp: int | None = None
    pp: int | None = None
    ep: int | None = None
    attention_dp: int | None = None
    ttft_ms: Range | None = None
    ttft_p90_ms: Range | None = None
    ttft_p99_ms: Range | None = None
    tpot_ms: Range | None = None
    tpot_p90_ms: Range | None = None
    tpot_p99_ms: Range | None = None
    ttft_at_percentile_ms: Range | None = None  # that the targets apply to
    tpot_at_percentile_ms: Range | None = None
    output_tokens_per_s: Range | None = None
    usd_per_million_output_tokens: Range | None = None
    meets_targets: bool | None = None  # at the percentile that they apply to
    within_targets_share: float | None = None  # of the requests; one that was refused is not
    cached_input_share: float | None = None
    preemptions: int | None = None
    refused_requests: int | None = None  # for their length
    requests: int | None = None  # that were sent, with the warm-up
    in_flight: float | None = None  # on average
    price: Price | None = None
    doubts: tuple[str, ...] = ()
    remedies: tuple[str, ...] = ()
    speculative: Speculative | None = None
    draft_tokens: int | None = None
    accepted_tokens: float | None = None
    prefill_replicas: int | None = None
    prefill_tp: int | None = None
    prefill_ep: int | None = None
    prefill_attention_dp: int | None = None
    limiting_pool: Role | None = None
    kv_transfer_ms: float | None = None


class SimulateAdvice(NamedTuple):
    query: SimulateQuery
    rows: list[Explained[SimulateRow]]
    runs: list[Run]  # of those that fit
    fitting: list[Setup]
    notes: list[Finding]
    remarks: list[Remark]


def advise_simulation(query: SimulateQuery, follow: Callable[[int], Progress] = lambda _: unheard) -> SimulateAdvice:
    """`follow` is told how many requests there will be in all."""
    placements = [place_pools(setup, query) for setup in query.setups]
    expected = {
        placement: operating(query, placement, query.concurrencies[0]) for placement in placements if placement.fits
    }
    requests = sum(schedule_of(form, query.offer, point).requests for form, point, _ in expected.values())
    if requests > MAX_REQUESTS:
        raise GpuselError(
            f"that is {requests:,} requests over {len(expected)} GPU types, and a simulation takes at most "
            f"{MAX_REQUESTS:,}; name fewer GPUs, or lower `requests`"
        )
    progress = follow(requests)
    rows, runs = [], []
    for placement in placements:
        if placement in expected:
            runs.append(simulated(expected[placement].form, query.offer, expected[placement].point, progress))
            rows.append(_row(query, placement, expected[placement], runs[-1]))
        else:
            rows.append(explained_failure(SimulateRow(**placement.verdict()), placement, query.layout, query.context))

    notes = [
        *query.mix.findings,
        *technique_notes(query, [explained.row for explained in rows]),
        *prefix_notes(query.mix),
        *_run_notes(runs),
    ]
    remarks = [*placement_remarks(expected, query.context), *(remark for run in runs for remark in _remarks(run))]
    return SimulateAdvice(query, rows, runs, [placement.setup for placement in expected], notes, remarks)


def _row(query: SimulateQuery, placement: Placement, expected: Operating, run: Run) -> Explained[SimulateRow]:
    form, price = run.form, query.prices.price(run.form.setup.gpu)
    fields: dict[str, Any] = placement.verdict() | technique_fields(form, expected.point)
    fields |= {"refused_requests": run.refused_requests, "requests": len(run.is_served), "price": price}
    if run.timeline is None:
        row = SimulateRow(
            **fields | {"fits": False, "status": "too_big"}, meets_targets=False, within_targets_share=0.0
        )
        return Explained(row, causes=[Finding("simulation.all_refused", tokens=run.longest_tokens)])

    for percentile, suffix in ((50, ""), (90, "_p90"), (99, "_p99"), (query.targets.percentile, "_at_percentile")):
        fields[f"ttft{suffix}_ms"], fields[f"tpot{suffix}_ms"] = latencies(run, percentile)
    tokens_per_s, causes = throughput(run), []
    if price:
        usd_per_hour = replica_usd_per_hour(form.setup.gpu, form.deployment.devices, price.usd_per_gpu_hour)
        fields["usd_per_million_output_tokens"] = usd_per_million_tokens(usd_per_hour, tokens_per_s)
    if run.is_overloaded():
        fields["status"] = "overloaded"
        served_per_s = tokens_per_s.value / float(run.sent.output_tokens[run.is_served].mean())
        causes.append(Finding("simulation.overloaded", requests_per_s=served_per_s))
    row = SimulateRow(
        **fields,
        output_tokens_per_s=tokens_per_s,
        meets_targets=not causes and run.usage(query.targets) <= 1,
        within_targets_share=run.within_targets_share(query.targets),
        cached_input_share=run.cached_input_share,
        preemptions=run.timeline.preemptions,
        in_flight=run.outcome.in_flight,
    )
    return Explained(row, causes=causes, doubts=doubts(form, expected.point.running))


def _run_notes(runs: Sequence[Run]) -> Iterator[Finding]:
    for run in runs[:1]:
        if run.offer.replay and run.counted:
            yield Finding("simulation.trace_repeated")
        if (
            run.offer.concurrency
            and run.offer.starts_together
            and run.offer.concurrency > 1
            and not run.form.lengths.varies
        ):
            yield Finding("simulation.users_in_step")
        if run.timeline and len(run.outcome.ttft_s) < 1000:
            yield Finding("simulation.few_requests", requests=len(run.outcome.ttft_s))


def _remarks(run: Run) -> Iterator[Remark]:
    gpu = run.form.setup.gpu.id
    if run.timeline and run.refused_requests:
        yield Remark(gpu, Finding("simulation.refused", requests=run.refused_requests, tokens=run.longest_tokens))
    if run.timeline and run.timeline.preemptions > 0.01 * len(run.is_served):
        yield Remark(gpu, Finding("simulation.preempts"))
