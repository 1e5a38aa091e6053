"""A prediction's ranges, and why they are as wide as they are."""

from typing import NamedTuple

from gpusel.advisor.serving.closed_form import ClosedForm
from gpusel.engine.arrays import Values
from gpusel.engine.serving.load import OperatingPoint
from gpusel.evidence.ranges import Bounds, bounds
from gpusel.evidence.serving.doubts import load_doubts, piloted_share, trust
from gpusel.specs.finding import Finding
from gpusel.specs.measurement import ByMetric
from gpusel.specs.results import Range
from gpusel.units import MS_PER_S


class Speeds(NamedTuple):
    ttft_ms: Bounds
    tpot_ms: Bounds
    tokens_per_s: Bounds


def speeds(form: ClosedForm, point: OperatingPoint) -> Speeds:
    """With ranges that stop at the roofline."""
    widths = log_half_widths(form, point.running)
    limit = form.service.ceilings(point.running)
    return Speeds(
        ttft_ms=bounds(point.ttft_s * MS_PER_S, widths.ttft, at_least=limit.min_ttft_s * MS_PER_S),
        tpot_ms=bounds(point.tpot_s * MS_PER_S, widths.tpot, at_least=limit.min_tpot_s * MS_PER_S),
        tokens_per_s=bounds(point.tokens_per_s, widths.throughput, at_most=limit.max_tokens_per_s),
    )


def served(tokens_per_s: float, capacity: Range) -> Range:
    """Arrivals fix the throughput, unless the capacity turns out to be lower."""
    return Range(value=tokens_per_s, low=min(tokens_per_s, capacity.low), high=tokens_per_s)


def log_half_widths(form: ClosedForm, running: Values) -> ByMetric:
    piloted = form.correction.piloted
    usual = trust(form.deployment, piloted).log_half_widths
    load_variance: Values = 0.0
    for by_load in load_doubts(form.setup.model, form.lengths, running / form.pool.replicas):
        load_variance = load_variance + by_load.applies * by_load.doubt.log_half_width**2
    left_by_pilot = piloted_share(piloted, form.deployment, form.lengths, running)
    return ByMetric(
        ttft=(usual.ttft**2 + load_variance) ** 0.5,
        tpot=left_by_pilot * (usual.tpot**2 + load_variance) ** 0.5,
        throughput=left_by_pilot * (usual.throughput**2 + load_variance) ** 0.5,
    )


def doubts(form: ClosedForm, running: float) -> list[Finding]:
    findings = list(trust(form.deployment, form.correction.piloted).findings)
    for by_load in load_doubts(form.setup.model, form.lengths, running / form.pool.replicas):
        if by_load.applies:
            findings.append(by_load.doubt.finding)
    return findings
