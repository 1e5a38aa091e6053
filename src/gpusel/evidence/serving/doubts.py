"""How far a serving question lies from what has been measured.

The widths for an unseen GPU or model come from cross-validation. No left-out measurement can give the
others, so they are judgement, set near the gaps seen between engines and between releases (11% to 26%).
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import Values, is_zero, maximum, minimum
from gpusel.evidence.ranges import Doubt, added_when_unseen, half_width, widened
from gpusel.evidence.serving.coverage import UNMEASURED_SLOWDOWN, coverage, shape_of, unmeasured_software
from gpusel.specs.deployment import Deployment, Pool, Setup
from gpusel.specs.finding import Finding
from gpusel.specs.measurement import METRICS, ByMetric
from gpusel.specs.model import Model
from gpusel.specs.workload import Lengths

SMALL, LARGE = 0.12, 0.22
_MIN_UNSEEN_HALF_WIDTH = 0.06


class PilotPoint(NamedTuple):
    deployment: Deployment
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


def trust(deployment: Deployment, piloted: Piloted) -> ServingTrust:
    pools = tuple(Pool(pool.role, pool.layout) for pool in deployment.pools)  # their sizes do not matter
    return _trust(Deployment(deployment.setup, pools, min(deployment.draft_tokens, 1)), piloted)


@lru_cache(maxsize=4096)
def _trust(deployment: Deployment, piloted: Piloted) -> ServingTrust:
    setup = deployment.setup
    doubts = list(dict.fromkeys(doubt for pool in deployment.pools for doubt in _of_pool(deployment, pool)))
    if piloted.nearest and piloted.nearest.deployment.techniques >= deployment.techniques:
        doubts = [doubt for doubt in doubts if doubt.finding.code not in ("doubts.technique", "doubts.eagle")]
    if not piloted.gpu_and_engine:
        doubts += _of_hardware(setup)
    if not piloted.model:
        doubts += _of_model(setup)
    widths = ByMetric(*(widened(base_half_width(deployment, metric), doubts) for metric in METRICS))
    return ServingTrust(tuple(doubt.finding for doubt in doubts), widths)


def load_doubts(model: Model, lengths: Lengths, running: Values) -> Iterator[LoadDoubt]:
    """For one point, only those that apply."""
    longest, busiest = coverage().longest_input, coverage().max_running_with_experts
    if model.experts and not is_zero(busy := running > busiest):
        yield LoadDoubt(busy, Doubt(Finding("doubts.busy_experts", requests=busiest), SMALL))
    if not is_zero(long := lengths.input_tokens > longest):
        yield LoadDoubt(long, Doubt(Finding("doubts.long_input", tokens=longest), SMALL))
    if not is_zero(very_long := lengths.input_tokens > 4 * longest):
        yield LoadDoubt(very_long, Doubt(Finding("doubts.attention_dominates"), LARGE))
    if not is_zero(cached := lengths.cached_input_tokens > 0):
        yield LoadDoubt(cached, Doubt(Finding("doubts.prefix_hits"), SMALL))


def piloted_share(piloted: Piloted, deployment: Deployment, lengths: Lengths, running: Values) -> Values:
    """How much of the range for TPOT and throughput is left, near a user's own result.

    Published runs repeat to 3%, a quarter of the usual width. One point of a curve was measured to leave three
    quarters of the error at its other points. Other lengths and layouts gain nothing.
    """
    nearest = piloted.nearest
    if not nearest or _shape(nearest.deployment) != _shape(deployment):
        return 1.0
    ran, ran_running = nearest.lengths, nearest.running / nearest.deployment.decode.replicas

    def apart(a: Values, b: Values) -> Values:
        return maximum(a / b, b / a) - 1

    along = 0.75
    if piloted.exact:
        along = 0.25 + 0.5 * minimum(apart(running / deployment.decode.replicas, ran_running), 1.0)
    across = apart(lengths.input_tokens, ran.input_tokens) + apart(lengths.output_tokens, ran.output_tokens)
    return minimum(along + across, 1.0)


def _shape(deployment: Deployment) -> tuple[object, ...]:
    return deployment.draft_tokens, *(pool.layout for pool in deployment.pools)


def base_half_width(deployment: Deployment, metric: str) -> float:
    """Half-way between the rows that use its least sure technique and those of its model's type."""
    techniques = deployment.techniques - {"pipeline"} or {"none"}
    of_technique = max(half_width("serving", metric, by="technique", name=name) for name in techniques)
    of_kind = half_width("serving", metric, by="kind", name=_nearest_kind(deployment.setup.model))
    if metric == "ttft_ms":
        return of_technique  # queues decide it, whatever the model
    return math.hypot(of_technique, of_kind) / 2**0.5


def _nearest_kind(model: Model) -> str:
    if model.kind in coverage().kinds:
        return model.kind
    return "moe" if model.experts else "dense"


def _of_hardware(setup: Setup) -> Iterator[Doubt]:
    gpu, known = setup.gpu, coverage()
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
    model, architecture, known = setup.model, setup.gpu.architecture, coverage()
    if model.inferred:
        yield Doubt(Finding("doubts.inferred"), LARGE)
    if all(shape_of(model) != measured.shape for measured in known.models.values()):
        added = added_when_unseen("serving", "tpot_ms", "model", by="kind", name=_nearest_kind(model))
        yield Doubt(Finding("doubts.model"), max(added, _MIN_UNSEEN_HALF_WIDTH))
    features = [feature for feature in model.features if feature not in ("dense", "window")]
    measured_anywhere = {feature for _, feature in known.features}
    if never := [feature for feature in features if feature not in measured_anywhere]:
        yield Doubt(Finding("doubts.layers", features=never), LARGE)
    if architecture in known.architectures:
        if any((architecture, feature) not in known.features for feature in features if feature not in never):
            yield Doubt(Finding("doubts.model_on_architecture"), LARGE)
        if setup.precision not in ("bf16", "fp16") and (architecture, setup.precision) not in known.formats:
            yield Doubt(Finding("doubts.on_architecture", what=setup.precision), SMALL)


def _of_pool(deployment: Deployment, pool: Pool) -> Iterator[Doubt]:
    setup, layout = deployment.setup, pool.layout
    gpu = setup.gpu
    if layout.pp > 1:
        yield Doubt(Finding("doubts.pipeline"), LARGE)
    if layout.attention_tp > gpu.island_devices:
        yield Doubt(Finding("doubts.network_tp"), LARGE)
    elif layout.devices > gpu.devices_per_node and gpu.architecture not in coverage().multi_node_architectures:
        yield Doubt(Finding("doubts.nodes"), SMALL)
    if layout.tp > 1 and (gpu.link_topology == "pcie" or gpu.link_domain < layout.tp <= gpu.devices_per_node):
        yield Doubt(Finding("doubts.pcie"), LARGE)
    for software in unmeasured_software(setup, pool, deployment.draft_tokens > 0):
        finding = Finding(
            "doubts.technique", software=software, has_experts=bool(setup.model.experts), slower=UNMEASURED_SLOWDOWN - 1
        )
        yield Doubt(finding, LARGE)
    if deployment.draft_tokens and setup.speculative == "eagle3":
        yield Doubt(Finding("doubts.eagle"), SMALL)
