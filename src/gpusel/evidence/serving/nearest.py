"""The published measurement that is most like a question."""

import math
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from pydantic import computed_field

from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import Curve, MeasuredStack, serving_curves, serving_sources, traffic_curves
from gpusel.evidence.serving.constants import constants_for
from gpusel.evidence.serving.coverage import coverage, shape_of
from gpusel.evidence.serving.runs import age_years, deployment_of, pools_of
from gpusel.specs.base import Spec
from gpusel.specs.deployment import Deployment, Layout, Setup
from gpusel.specs.gpu import GPU
from gpusel.specs.measurement import METRICS, ByMetric, Measurement
from gpusel.specs.model import Model
from gpusel.specs.workload import Lengths, Load
from gpusel.text import listed, plural, rounded

_SATURATED_CONCURRENCY = 512
_STACKS = 4
_CURVES = 8
_LIKE = 1.2  # a factor between lengths, or latencies
_A_SWEEP = 8  # deployments
_FIGURES = {"ttft_ms": "a TTFT of {} ms", "tpot_ms": "a TPOT of {} ms", "output_tokens_per_s": "{} tokens/s"}


class NearestMeasurement(Spec):
    measured_by: str
    source: str
    date: str | None
    gpu: str
    model: str
    precision: str
    engine: str
    tp: int
    attention_dp: int
    speculative: str
    gpu_count: int
    prefill_replicas: int | None
    load: Load
    concurrency: int | None
    input_tokens: int
    output_tokens: int
    ttft_ms: float | None
    tpot_ms: float | None
    output_tokens_per_s: float | None

    _run: Measurement

    @computed_field  # type: ignore[prop-decorator]
    @property
    def predicted(self) -> dict[str, float]:
        """What gpusel says of that same run. Worked out when asked for, since it loads another model."""
        figures = zip(METRICS, _predicted(self._run), strict=True)
        return {metric: float(value) for metric, value in figures if getattr(self, metric)}

    def __str__(self) -> str:
        layout = str(Layout(self.tp, attention_dp=self.attention_dp))
        if self.speculative != "none":
            layout += f" with {self.speculative.upper()}"
        if self.prefill_replicas:
            layout += f" ({self.gpu_count} GPUs in two pools)"
        when = f", in {self.date}" if self.date else ""
        load = f"{plural(self.concurrency, 'request')} at once" if self.concurrency else "a stream of requests"
        figures = [
            f"{_FIGURES[metric].format(rounded(getattr(self, metric)))} (we predict {rounded(value, 2)})"
            for metric, value in self.predicted.items()
        ]
        return (
            f"{self.model} in {self.precision} on {self.gpu} {layout} under {self.engine}, with {load}, "
            f"{self.input_tokens:,} tokens in and {self.output_tokens:,} out. {self.measured_by} "
            f"measured {listed(figures)}{when}"
        )


class _Position(NamedTuple):
    """In log units."""

    concurrency: float
    input_tokens: float
    output_tokens: float


class _Neighbour(NamedTuple):
    distance: float  # in all but its position
    curve: Curve


def nearest(deployment: Deployment, load: Load, lengths: Lengths, concurrency: float) -> NearestMeasurement:
    """Distances add up in log units, so a factor of two counts the same in any figure. `concurrency` is a replica's."""
    asked = _position(concurrency, lengths.input_tokens, lengths.output_tokens)
    neighbours = _shortlist(deployment.setup, deployment.decode.layout, len(deployment.pools), load)
    best_distance, best_row = math.inf, neighbours[0].curve.busiest
    for neighbour in neighbours:
        if neighbour.distance >= best_distance:
            break
        for row, position in _positions(neighbour.curve):
            distance = (
                neighbour.distance
                + abs(asked.concurrency - position.concurrency)
                + abs(asked.input_tokens - position.input_tokens)
                + abs(asked.output_tokens - position.output_tokens)
            )
            if distance < best_distance:
                best_distance, best_row = distance, row
    return _described(best_row)


@cache
def _stacks() -> dict[MeasuredStack, list[Curve]]:
    curves: dict[MeasuredStack, list[Curve]] = {}
    unmatched = coverage().gpus - {curve.stack.gpu for curve in serving_curves()}
    for curve in (*serving_curves(), *traffic_curves(unmatched)):
        curves.setdefault(curve.stack, []).append(curve)
    return curves


@lru_cache(maxsize=1024)
def _shortlist(setup: Setup, layout: Layout, pools: int, load: Load) -> list[_Neighbour]:
    """The nearest first."""
    distances: dict[Curve, float] = {}
    stacks_apart = _stacks_apart(setup)
    for stack in sorted(stacks_apart, key=stacks_apart.__getitem__)[:_STACKS]:
        apart, curves = stacks_apart[stack], _stacks()[stack]
        if sum(distance <= apart for distance in distances.values()) >= _CURVES:
            break  # none of its curves could be nearer than those
        for curve in curves:
            run = curve.busiest
            unlike = [
                run.load != load,
                len(run.pools) != pools,
                (run.speculative == "none") != (setup.speculative == "none"),
                (run.layout.attention_dp == 1) != (layout.attention_dp == 1),
            ]
            distances[curve] = apart + 2 * abs(math.log(run.layout.tp / layout.tp)) + 2 * unlike.count(True)
    return [_Neighbour(distances[curve], curve) for curve in sorted(distances, key=distances.__getitem__)[:_CURVES]]


@cache
def _positions(curve: Curve) -> list[tuple[Measurement, _Position]]:
    positions = []
    for row in curve.points():
        concurrency = (row.concurrency or _SATURATED_CONCURRENCY) / row.pools[-1].replicas
        positions.append((row, _position(concurrency, row.input_tokens, row.output_tokens)))
    return positions


def _position(concurrency: float, input_tokens: int, output_tokens: int) -> _Position:
    return _Position(math.log(concurrency), math.log(input_tokens), math.log(output_tokens))


def _stacks_apart(setup: Setup) -> dict[MeasuredStack, float]:
    gpus_apart = {gpu: _gpus_apart(setup.gpu, gpu) for gpu in {stack.gpu for stack in _stacks()}}
    models_apart = {model: _models_apart(setup.model, model) for model in {stack.model for stack in _stacks()}}
    precisions = ("bf16", "fp16") if setup.precision in ("bf16", "fp16") else (setup.precision,)
    engine = setup.engine.id
    return {
        stack: gpus_apart[stack.gpu]
        + models_apart[stack.model]
        + (0 if stack.precision in precisions else 2)
        + (0 if stack.engine == engine else 1.5)
        for stack in _stacks()
    }


def _gpus_apart(asked: GPU, measured_id: str) -> float:
    measured = built_in_gpu(measured_id)
    unlike = [asked.id != measured.id, asked.architecture != measured.architecture, asked.vendor != measured.vendor]
    return 4 * unlike.count(True) + 2 * abs(math.log(measured.bandwidth_gb_per_s / asked.bandwidth_gb_per_s))


@lru_cache(maxsize=1024)
def _models_apart(asked: Model, measured_id: str) -> float:
    measured = coverage().models[measured_id]
    return (
        (0 if measured.kind == asked.kind else 3)
        + 2 * abs(math.log(measured.text_parameters / asked.text_parameters))
        + 2 * abs(math.log(measured.active_parameters / asked.active_parameters))
    )


@cache
def _predicted(row: Measurement) -> ByMetric:
    deployment = deployment_of(row)
    constants = constants_for(deployment.setup.gpu, row.engine, deployment.setup.tuning)
    pools = pools_of(row, deployment, constants)
    constants = replace(constants, software_age_years=age_years(row))
    return pools.figures(constants, float(row.concurrency or pools.decode.seq_capacity), row.load)


def best_published(setup: Setup, lengths: Lengths, tpot_ms: float) -> float | None:
    """The most output tokens a second for each GPU in any run of this model and precision on this GPU, at like
    lengths and at about this TPOT or below. None where too few deployments were tried for that to say much."""
    runs = []
    for stack, curves in _stacks().items():
        is_same = (stack.gpu, stack.precision) == (setup.gpu.id, setup.precision)
        if is_same and coverage().models[stack.model].shape == shape_of(setup.model):
            runs += [curve for curve in curves if _has_like_lengths(curve.busiest, lengths)]
    if len(runs) < _A_SWEEP:
        return None
    rates = [
        row.output_tokens_per_s / setup.gpu.cards(sum(pool.devices for pool in row.pools))
        for curve in runs
        for row in curve.points()
        if row.output_tokens_per_s and row.tpot_ms and row.tpot_ms <= _LIKE * tpot_ms
    ]
    return max(rates, default=None)


def _has_like_lengths(row: Measurement, lengths: Lengths) -> bool:
    ratios = (row.input_tokens / lengths.input_tokens, row.output_tokens / lengths.output_tokens)
    return not lengths.cached_input_tokens and all(1 / _LIKE <= ratio <= _LIKE for ratio in ratios)


@cache
def _described(row: Measurement) -> NearestMeasurement:
    fields = {name: value for name, value in row._asdict().items() if name in NearestMeasurement.model_fields}
    described = NearestMeasurement(
        measured_by=serving_sources()[row.source]["measured_by"],
        tp=row.layout.tp,
        attention_dp=row.layout.attention_dp,
        gpu_count=built_in_gpu(row.gpu).cards(sum(pool.devices for pool in row.pools)),
        prefill_replicas=row.pools[0].replicas if len(row.pools) > 1 else None,
        **fields,
    )
    described._run = row
    return described
