"""From several results on one GPU and engine to one correction for the point that a question is about."""

import math
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from gpusel.advisor.pilot.run import THROUGHPUT, TPOT, TTFT, PilotRun
from gpusel.advisor.serving.closed_form import Correction
from gpusel.evidence.serving.coverage import shape_of
from gpusel.evidence.serving.doubts import Piloted, PilotPoint
from gpusel.specs.deployment import DeploymentRequest, Layout, LayoutRequest, Setup
from gpusel.specs.measurement import METRICS
from gpusel.specs.workload import Load

# Distances are sums of squared log ratios, so 0.5 is about a factor of two.
_SAME_POINT = 1e-3  # a benchmark's mean lengths are a token or two off what was asked for
_OPEN = 0.25  # for each figure that the question leaves open or varies
_OTHER = 0.5  # for another type of load, cache format or release of the model
_LEAST_OUTLIER = 0.3  # in log units from the median


class Focus(NamedTuple):
    """The point that a question is about. None is a figure that it leaves open, or gives several of."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_input_tokens: int = 0
    load: Load = "steady"
    concurrency: int | None = None
    requests_per_s: float | None = None
    layout: Layout | None = None
    # Where it has a layout that depends on the GPU, what finds it:
    layout_request: LayoutRequest | None = None
    context: int = 0
    deployment: DeploymentRequest | None = None  # None in a search


class Blend(NamedTuple):
    runs: list[PilotRun]  # the nearest first
    at_point: bool  # whether they were measured at the very point
    log_factors: dict[str, float]  # a metric on which nothing bears is left out
    piloted: Piloted

    @property
    def correction(self) -> Correction:
        ttft, tpot, throughput = (math.exp(self.log_factors.get(metric, 0)) for metric in METRICS)
        acceptance = next((run.acceptance for run in self.runs if run.acceptance), None)
        return Correction(ttft, tpot, throughput, self.piloted, acceptance)


def blend(runs: Sequence[PilotRun], setup: Setup, focus: Focus) -> Blend:
    """Only the results most like the question in model and precision count."""
    likeness = {run: _likeness(run, setup) for run in runs}
    best = max(likeness.values())
    distances = {run: _distance(run, setup, focus) for run in runs if likeness[run] == best}
    nearest_first = sorted(distances, key=distances.__getitem__)
    factors = _completed(nearest_first)
    found, used = {}, set()
    for metric in METRICS:
        having = [run for run in nearest_first if metric in factors[run]]
        if chosen := [run for run in having if distances[run] < _SAME_POINT]:
            weights = [1.0] * len(chosen)
        else:
            chosen = [run for run in having if metric != TTFT or not run.queues]
            weights = [1 / distances[run] for run in chosen]
        if chosen:
            found[metric] = _robust_mean([factors[run][metric] for run in chosen], weights)
            used |= set(chosen)
    # A TTFT alone says nothing about generation, which the doubts are mostly about.
    piloted = Piloted(TPOT in found, TPOT in found and all(best))
    kept = [run for run in nearest_first if run in used] or nearest_first
    at_point = all(distances[run] < _SAME_POINT for run in kept)
    if piloted.model:
        nearest = PilotPoint(kept[0].deployment, kept[0].lengths, kept[0].predicted.running)
        piloted = piloted._replace(nearest=nearest, exact=at_point or len(kept) == 1)
    return Blend(kept, at_point, found, piloted)


def same_format(one: str, other: str) -> bool:
    return one == other or {one, other} == {"bf16", "fp16"}


def _likeness(run: PilotRun, setup: Setup) -> tuple[bool, bool]:
    return shape_of(run.setup.model) == shape_of(setup.model), same_format(run.setup.precision, setup.precision)


def _distance(run: PilotRun, setup: Setup, focus: Focus) -> float:
    lengths, layout = run.lengths, focus.layout
    new_tokens = focus.input_tokens and max(focus.input_tokens - focus.cached_input_tokens, 1)
    pairs: list[tuple[float, float | None]] = [
        (max(lengths.input_tokens - lengths.cached_input_tokens, 1), new_tokens),
        (lengths.input_tokens + lengths.output_tokens, _total(focus)),
        (lengths.output_tokens, focus.output_tokens),
    ]
    if layout:
        pairs += [(degree, layout.degrees[name]) for name, degree in run.layout.degrees.items()]
    else:
        pairs.append((run.layout.tp, None))
    asked = focus.deployment
    # Loads are compared replica for replica.
    scale = (asked.replicas or 1) / run.deployment.decode.replicas if asked else 1
    if focus.requests_per_s:
        ran_at = run.requests_per_s or run.predicted.tokens_per_s / lengths.output_tokens
        pairs.append((scale * ran_at, focus.requests_per_s))
    elif focus.concurrency or focus.load != "saturated":
        pairs.append((scale * run.in_flight, focus.concurrency))
    if asked and asked.prefill and run.deployment.prefill:
        pairs.append((scale * run.deployment.prefill.replicas, asked.prefill_replicas or 1))
        pairs.append((run.deployment.prefill.layout.tp, asked.prefill.tp))
    if asked and asked.draft_tokens and run.deployment.draft_tokens:
        pairs.append((run.deployment.draft_tokens, asked.draft_tokens))
    others = (
        bool(asked) and run.setup.speculative != setup.speculative,
        bool(asked and bool(asked.prefill) != bool(run.deployment.prefill)),
        run.load != focus.load,
        bool(run.requests_per_s) != bool(focus.requests_per_s),
        not same_format(run.setup.kv_precision, setup.kv_precision),
        not same_format(run.setup.precision, setup.precision),
        run.setup.model.id != setup.model.id,
    )
    return _OTHER * sum(others) + sum(math.log(ran / wanted) ** 2 if wanted else _OPEN for ran, wanted in pairs)


def _total(focus: Focus) -> int | None:
    return focus.input_tokens + focus.output_tokens if focus.input_tokens and focus.output_tokens else None


def _completed(runs: Iterable[PilotRun]) -> dict[PilotRun, dict[str, float]]:
    """Throughput is requests running over TPOT, so one follows from the other.

    Giving every result both keeps the two means over the same results, and so consistent with each other.
    """
    found = {run: dict(run.log_factors) for run in runs}
    gap = median([each[TPOT] + each[THROUGHPUT] for each in found.values() if {TPOT, THROUGHPUT} <= set(each)] or [0])
    for each in found.values():
        for known, other in ((TPOT, THROUGHPUT), (THROUGHPUT, TPOT)):
            if known in each:
                each.setdefault(other, gap - each[known])
    return found


def _robust_mean(values: Sequence[float], weights: Sequence[float]) -> float:
    """A weighted mean of those within three median deviations of the median."""
    middle = median(values)
    reach = max(3 * median(abs(value - middle) for value in values), _LEAST_OUTLIER)
    kept = [(value, weight) for value, weight in zip(values, weights, strict=True) if abs(value - middle) <= reach]
    return sum(value * weight for value, weight in kept) / sum(weight for _, weight in kept)
