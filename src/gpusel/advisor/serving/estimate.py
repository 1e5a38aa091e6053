"""The rows of `estimate`."""

from collections.abc import Sequence
from typing import Any

from gpusel.advisor.close_calls import could_flip, speed_width
from gpusel.advisor.serving.placement import Placement
from gpusel.engine.cost import replica_usd_per_hour, usd_per_million_tokens
from gpusel.engine.rates import rate_of
from gpusel.engine.serving.ceilings import intensities
from gpusel.engine.serving.load import OperatingPoint
from gpusel.engine.serving.step import Bottleneck, Step
from gpusel.evidence.ranges import as_range
from gpusel.evidence.serving.nearest import NearestMeasurement, nearest
from gpusel.evidence.serving.replica import Replica
from gpusel.specs.price import Price
from gpusel.specs.results import Range, Verdict
from gpusel.specs.workload import Load
from gpusel.text import listed, plural, rounded
from gpusel.units import MS_PER_S


class EstimateRow(Verdict):
    """One replica."""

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


def verdict(placement: Placement) -> dict[str, Any]:
    found = {
        "gpu": placement.setup.gpu.id,
        "fits": placement.fits,
        "status": placement.status,
        "reason": placement.reason,
    }
    if placement.status == "unsupported":
        return found
    return found | placement.layout._asdict() | {"gpu_count": placement.gpu_count}


def at_concurrency(
    placement: Placement, replica: Replica, price: Price | None, load: Load, concurrency: int | None
) -> EstimateRow:
    concurrency = concurrency or (int(replica.max_running) if load == "saturated" else 1)
    point = replica.at(float(concurrency), load)
    return EstimateRow(**verdict(placement), concurrency=concurrency, **_speeds(replica, point, price, load))


def at_rate(placement: Placement, replica: Replica, price: Price | None, requests_per_s: float) -> EstimateRow:
    capacity = replica.requests_per_s(replica.with_in_flight(replica.max_in_flight))
    row = verdict(placement) | {"max_requests_per_s": capacity}
    if requests_per_s > capacity:
        reason = f"one replica serves about {rounded(capacity, 2)} requests a second; beyond that its queue only grows"
        return EstimateRow(**row | {"status": "overloaded", "reason": reason}, price=price)
    point = replica.with_in_flight(replica.in_flight_at(requests_per_s))
    point = point._replace(tokens_per_s=requests_per_s * replica.lengths.output_tokens)
    return EstimateRow(**row, concurrency=int(point.running), **_speeds(replica, point, price, "steady", capacity))


def served(tokens_per_s: float, capacity: Range) -> Range:
    """Arrivals fix the throughput, unless the capacity turns out to be lower."""
    return Range(value=tokens_per_s, low=min(tokens_per_s, capacity.low), high=tokens_per_s)


def _speeds(
    replica: Replica, point: OperatingPoint, price: Price | None, load: Load, capacity: float | None = None
) -> dict[str, Any]:
    setup, gpu, lengths = replica.setup, replica.setup.gpu, replica.lengths
    ttft, tpot, throughput = map(as_range, replica.bounded(point))
    if capacity:
        throughput = served(throughput.value, throughput.times(capacity * lengths.output_tokens / throughput.value))
    usd_per_hour = price and replica_usd_per_hour(gpu, replica.layout.devices, price.usd_per_gpu_hour)
    step = point.mean_step
    intensity = intensities(replica.replica, gpu, point.running)
    return {
        "running": int(point.running),
        "bottleneck": step.bottleneck,
        # Behind a queue of unknown length there is no TTFT, and one token has no interval after it.
        "ttft_ms": None if load == "saturated" else ttft,
        "tpot_ms": tpot if lengths.output_tokens > 1 else None,
        "output_tokens_per_s": throughput,
        "usd_per_million_output_tokens": usd_per_million_tokens(usd_per_hour, throughput) if usd_per_hour else None,
        "step_ms": {part: seconds * MS_PER_S for part, seconds in zip(Step._fields, step, strict=True)},
        "intensity_flop_per_byte": intensity.decode,
        "prefill_intensity_flop_per_byte": intensity.prefill,
        "ridge_flop_per_byte": gpu.ridge_flop_per_byte(rate_of(gpu, setup.architecture, setup.precision)),
        "price": price,
        "doubts": replica.doubts(point.running),
        "nearest_measurement": nearest(setup, replica.layout.tp, load, lengths, point.running),
    }


def summary(model: str, rows: Sequence[EstimateRow]) -> str:
    served = [(row.output_tokens_per_s.value, row) for row in rows if row.output_tokens_per_s]
    if not served:
        overloaded = any(row.status == "overloaded" for row in rows)
        return f"One replica of {model} {'cannot keep up with this rate' if overloaded else 'does not run as asked'}."
    speed, row = max(served, key=lambda pair: pair[0] / (pair[1].gpu_count or 1))
    pace = f", at {rounded(row.tpot_ms.value, 2)} ms a token" if row.tpot_ms else ""
    best = ": per GPU, the most of those below" if len(served) > 1 else ""
    if level := {other.gpu: None for _, other in served if other.gpu != row.gpu and _within_error(row, other)}:
        best += f", with {listed(level, most=2)} within our error"
    return (
        f"{model} on {row.gpu_count} x {row.gpu} makes about {rounded(speed, 2)} tokens a second for "
        f"{plural(row.running or 0, 'request')}{pace}{best}."
    )


def _within_error(*pair: EstimateRow) -> bool:
    first, second = (row.output_tokens_per_s.times(1 / (row.gpu_count or 1)) for row in pair if row.output_tokens_per_s)
    return could_flip(first.value, second.value, map(speed_width, (first, second)))
