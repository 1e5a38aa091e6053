"""A run's figures, with the ranges that left-out runs gave the simulator."""

import math
from typing import NamedTuple

from gpusel.advisor.serving.uncertainty import log_half_widths
from gpusel.advisor.simulation.run import Run
from gpusel.evidence.ranges import excess, half_width, ranged
from gpusel.evidence.serving.doubts import base_half_width
from gpusel.specs.results import Range
from gpusel.units import MS_PER_S

_MEASURED = {50: "", 90: "_p90", 99: "_p99"}


class Latencies(NamedTuple):
    ttft_ms: Range
    tpot_ms: Range | None


def latencies(run: Run, percentile: float) -> Latencies:
    tail = _MEASURED[min(_MEASURED, key=lambda measured: abs(measured - percentile))]
    widths, tpot_s = log_half_widths(run.form, run.outcome.in_flight), run.outcome.tpot_at(percentile)
    ttft_width = _width(run, widths.ttft, "ttft_ms", f"ttft{tail}_ms")
    tpot_width = _width(run, widths.tpot, "tpot_ms", f"tpot{tail}_ms")
    return Latencies(
        ranged(run.outcome.ttft_at(percentile) * MS_PER_S, ttft_width),
        None if tpot_s is None else ranged(tpot_s * MS_PER_S, tpot_width),
    )


def throughput(run: Run) -> Range:
    """Arrivals fix it, unless the deployment cannot keep up."""
    widths, tokens_per_s = log_half_widths(run.form, run.outcome.in_flight), run.outcome.tokens_per_s
    width = _width(run, widths.throughput, "output_tokens_per_s", "output_tokens_per_s")
    if run.offer.concurrency or run.is_overloaded():
        return ranged(tokens_per_s, width)
    capacity = run.form.with_in_flight(run.form.max_in_flight).tokens_per_s
    return Range(value=tokens_per_s, low=min(tokens_per_s, capacity * math.exp(-width)), high=tokens_per_s)


def _width(run: Run, closed_form_width: float, median: str, metric: str) -> float:
    """The simulator's own error stands for the closed form's where it is larger. Doubts add to either."""
    deployment = run.form.deployment
    base = base_half_width(deployment, median)
    own = half_width("serving", metric, by="traffic", name="moe" if deployment.setup.model.experts else "dense")
    if closed_form_width < base:
        return max(own, base) * closed_form_width / base  # a pilot has narrowed it
    return math.hypot(max(own, base) if deployment.techniques else own, excess(closed_form_width, base))
