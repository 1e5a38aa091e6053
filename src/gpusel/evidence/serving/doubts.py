"""How far a serving question lies from what has been measured.

The widths for an unseen GPU or model come from cross-validation. No left-out measurement can give the
others, so they are judgement, set near the gaps seen between engines and between releases (11% to 26%).
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import serving_measurements
from gpusel.catalog.models import built_in_model
from gpusel.engine.arrays import Values, is_zero, maximum, minimum
from gpusel.evidence.ranges import Doubt, added_when_unseen, excess, half_width, widened
from gpusel.specs.deployment import Layout, Setup
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.measurement import METRICS, ByMetric
from gpusel.specs.model import Model
from gpusel.specs.workload import Lengths

SMALL, LARGE = 0.12, 0.22
_LEAST_FOR_UNSEEN = 0.06


class PilotPoint(NamedTuple):
    layout: Layout
    lengths: Lengths
    running: float


class Piloted(NamedTuple):
    """What a user's own results have settled."""

    gpu_and_engine: bool = False
    model: bool = False
    nearest: PilotPoint | None = None  # with that model
    exact: bool = False  # whether the correction gives that result back


class LoadDoubt(NamedTuple):
    applies: Values  # so that a sweep can ask about many points at once
    doubt: Doubt


class ServingTrust(NamedTuple):
    findings: tuple[Finding, ...]
    log_half_widths: ByMetric


class _Evidence(NamedTuple):
    gpus: set[str]
    architectures: set[str]
    current_architectures: set[str]
    stacks: set[tuple[str, str]]
    formats: set[tuple[str, str]]
    shapes: set[str]
    kinds: set[str]
    features: set[tuple[str, str]]
    longest_input: int
    max_running_with_experts: int


def shape_of(model: Model) -> str:
    """Releases of one shape run at one speed, so they count as one model."""
    return f"{model.layer_count}x{model.hidden_size}-{model.kind}-{model.experts.experts if model.experts else 0}"


class _MeasuredSetup(NamedTuple):
    gpu: GPU
    model: Model
    engine: str
    precision: str
    current: bool


@cache
def _evidence() -> _Evidence:
    rows = serving_measurements()
    distinct = {(row.gpu, row.model, row.engine, row.precision, row.current): row for row in rows}.values()
    runs = [
        _MeasuredSetup(built_in_gpu(row.gpu), built_in_model(row.model), row.engine, row.precision, row.current)
        for row in distinct
    ]
    with_experts = {run.model.id for run in runs if run.model.experts}
    return _Evidence(
        gpus={run.gpu.id for run in runs},
        architectures={run.gpu.architecture for run in runs},
        current_architectures={run.gpu.architecture for run in runs if run.current},
        stacks={(run.gpu.architecture, run.engine) for run in runs},
        formats={(run.gpu.architecture, run.precision) for run in runs},
        shapes={shape_of(run.model) for run in runs},
        kinds={run.model.kind for run in runs if run.current},
        features={(run.gpu.architecture, feature) for run in runs for feature in run.model.features},
        longest_input=max(row.input_tokens for row in rows),
        max_running_with_experts=max(row.concurrency or 0 for row in rows if row.current and row.model in with_experts),
    )


@lru_cache(maxsize=4096)
def trust(setup: Setup, layout: Layout, piloted: Piloted) -> ServingTrust:
    doubts = list(_of_layout(setup, layout))
    if not piloted.gpu_and_engine:
        doubts += _of_hardware(setup)
    if not piloted.model:
        doubts += _of_model(setup)
    widths = ByMetric(*(widened(_base(setup.model, metric), doubts) for metric in METRICS))
    return ServingTrust(tuple(doubt.finding for doubt in doubts), widths)


def load_doubts(model: Model, lengths: Lengths, running: Values) -> Iterator[LoadDoubt]:
    """For one point, only those that apply."""
    longest, busiest = _evidence().longest_input, _evidence().max_running_with_experts
    if model.experts and not is_zero(busy := running > busiest):
        yield LoadDoubt(busy, Doubt(Finding("doubts.busy_experts", requests=busiest), SMALL))
    if not is_zero(long := lengths.input_tokens > longest):
        yield LoadDoubt(long, Doubt(Finding("doubts.long_input", tokens=longest), SMALL))
    if not is_zero(very_long := lengths.input_tokens > 4 * longest):
        yield LoadDoubt(very_long, Doubt(Finding("doubts.attention_dominates"), LARGE))
    if not is_zero(cached := lengths.cached_input_tokens > 0):
        yield LoadDoubt(cached, Doubt(Finding("doubts.prefix_hits"), SMALL))


def piloted_share(piloted: Piloted, layout: Layout, lengths: Lengths, running: Values) -> Values:
    """How much of the range for TPOT and throughput is left, near a user's own result.

    Published runs repeat to 3%, a quarter of the usual width. One point of a curve was measured to leave three
    quarters of the error at its other points. Other lengths and layouts gain nothing.
    """
    nearest = piloted.nearest
    if not nearest or nearest.layout != layout:
        return 1.0
    ran = nearest.lengths

    def apart(a: Values, b: Values) -> Values:
        return maximum(a / b, b / a) - 1

    along = 0.75
    if piloted.exact:
        along = 0.25 + 0.5 * minimum(apart(running, nearest.running), 1.0)
    across = apart(lengths.input_tokens, ran.input_tokens) + apart(lengths.output_tokens, ran.output_tokens)
    return minimum(along + across, 1.0)


def _base(model: Model, metric: str) -> float:
    """Half-way between all rows and those of its kind, of which there may be few."""
    kind = _nearest_kind(model)
    return math.hypot(half_width("serving", metric), half_width("serving", metric, by="kind", name=kind)) / 2**0.5


def _nearest_kind(model: Model) -> str:
    return model.kind if model.kind in _evidence().kinds else ("moe" if model.experts else "dense")


def _of_hardware(setup: Setup) -> Iterator[Doubt]:
    gpu, known = setup.gpu, _evidence()
    if gpu.is_custom:
        yield Doubt(Finding("doubts.own_gpu"), SMALL)
    if gpu.is_custom or gpu.id not in known.gpus:
        yield Doubt(Finding("doubts.gpu"), max(added_when_unseen("serving", "tpot_ms", "gpu"), SMALL))
    if gpu.architecture not in known.architectures:
        yield Doubt(Finding("doubts.architecture"), LARGE)
        return
    if gpu.architecture not in known.current_architectures:
        yield Doubt(Finding("doubts.old_software"), LARGE)
    if (gpu.architecture, setup.engine.id) not in known.stacks:
        yield Doubt(Finding("doubts.on_architecture", what=setup.engine.name), LARGE)


def _of_model(setup: Setup) -> Iterator[Doubt]:
    model, architecture, known = setup.model, setup.gpu.architecture, _evidence()
    if shape_of(model) not in known.shapes:
        kind = _nearest_kind(model)
        unseen, seen = (half_width("serving", "tpot_ms", out, "kind", kind) for out in ("model", "series"))
        yield Doubt(Finding("doubts.model"), max(excess(unseen, seen), _LEAST_FOR_UNSEEN))
    features = [feature for feature in model.features if feature not in ("dense", "window")]
    if never := [feature for feature in features if all(feature != seen for _, seen in known.features)]:
        yield Doubt(Finding("doubts.layers", features=never), LARGE)
    if architecture in known.architectures:
        if any((architecture, feature) not in known.features for feature in features if feature not in never):
            yield Doubt(Finding("doubts.model_on_architecture"), LARGE)
        if setup.precision not in ("bf16", "fp16") and (architecture, setup.precision) not in known.formats:
            yield Doubt(Finding("doubts.on_architecture", what=setup.precision), SMALL)


def _of_layout(setup: Setup, layout: Layout) -> Iterator[Doubt]:
    gpu = setup.gpu
    if layout.pp > 1:
        yield Doubt(Finding("doubts.pipeline"), LARGE)
    if layout.devices > gpu.devices_per_node:
        yield Doubt(Finding("doubts.nodes"), SMALL if layout.tp <= gpu.devices_per_node else LARGE)
    if layout.attention_dp > 1:
        yield Doubt(Finding("doubts.attention_dp"), LARGE)
    if layout.tp > 1 and (gpu.link_topology == "pcie" or gpu.link_domain < layout.tp <= gpu.devices_per_node):
        yield Doubt(Finding("doubts.pcie"), LARGE)
