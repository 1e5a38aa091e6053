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
from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.evidence.ranges import Doubt, added_when_unseen, excess, half_width, widened
from gpusel.specs.deployment import Layout, Setup
from gpusel.specs.measurement import METRICS
from gpusel.specs.model import Model
from gpusel.specs.workload import Lengths

SMALL, LARGE = 0.12, 0.22
_LEAST_FOR_UNSEEN = 0.06


class Piloted(NamedTuple):
    """What a user's own results have settled."""

    gpu_and_engine: bool = False
    model: bool = False
    nearest: tuple[Layout, Lengths, float] | None = None  # with that model: its layout, lengths and requests running
    exact: bool = False  # whether the correction gives that result back


class Trust(NamedTuple):
    reasons: tuple[str, ...]
    log_half_widths: tuple[float, ...]  # for each of METRICS


class _Evidence(NamedTuple):
    gpus: set[str]
    current_architectures: set[str]
    stacks: set[tuple[str, str]]
    formats: set[tuple[str, str]]
    shapes: set[str]
    kinds: set[str]
    features: set[tuple[str, str]]
    longest_input: int
    most_running_with_experts: int


def shape_of(model: Model) -> str:
    """Releases of one shape run at one speed, so they count as one model."""
    return f"{model.layer_count}x{model.hidden_size}-{model.kind}-{model.experts.experts if model.experts else 0}"


@cache
def _evidence() -> _Evidence:
    rows = serving_measurements()
    runs = [
        (built_in_gpu(gpu), built_in_model(model), engine, precision, current)
        for gpu, model, engine, precision, current in {(r.gpu, r.model, r.engine, r.precision, r.current) for r in rows}
    ]
    return _Evidence(
        gpus={gpu.id for gpu, *_ in runs},
        current_architectures={gpu.architecture for gpu, *_, current in runs if current},
        stacks={(gpu.architecture, engine) for gpu, _, engine, *_ in runs},
        formats={(gpu.architecture, precision) for gpu, _, _, precision, _ in runs},
        shapes={shape_of(model) for _, model, *_ in runs},
        kinds={model.kind for _, model, *_, current in runs if current},
        features={(gpu.architecture, feature) for gpu, model, *_ in runs for feature in model.features},
        longest_input=max(row.input_tokens for row in rows),
        most_running_with_experts=max(
            r.concurrency or 0 for r in rows if r.current and built_in_model(r.model).experts
        ),
    )


@lru_cache(maxsize=4096)
def trust(setup: Setup, layout: Layout, piloted: Piloted) -> Trust:
    doubts = list(_of_layout(setup, layout))
    if not piloted.gpu_and_engine:
        doubts += _of_hardware(setup)
    if not piloted.model:
        doubts += _of_model(setup)
    widths = tuple(widened(_base(setup.model, metric), doubts) for metric in METRICS)
    return Trust(tuple(doubt.reason for doubt in doubts), widths)


def load_doubts(model: Model, lengths: Lengths, running: Values) -> list[tuple[Values, Doubt]]:
    """Each with whether it applies, so that a sweep can ask for many points at once."""
    input_tokens, _, cached_input_tokens = lengths
    longest, busiest = _evidence().longest_input, _evidence().most_running_with_experts
    with_experts = running * (model.experts is not None)
    return [
        (with_experts > busiest, Doubt(f"no model with experts is measured past {busiest} requests at once", SMALL)),
        (input_tokens > longest, Doubt(f"nothing is measured beyond {longest:,} input tokens", SMALL)),
        (
            input_tokens > 4 * longest,
            Doubt("at this length attention, which little else tests, dominates", LARGE),
        ),
        (cached_input_tokens > 0, Doubt("no measurement covers prefix-cache hits", SMALL)),
    ]


def piloted_share(piloted: Piloted, layout: Layout, lengths: Lengths, running: Values) -> Values:
    """How much of the range for TPOT and throughput is left, near a user's own result.

    Published runs repeat to 3%, a quarter of the usual width. One point of a curve was measured to leave three
    quarters of the error at its other points. Other lengths and layouts gain nothing.
    """
    if not piloted.nearest or piloted.nearest[0] != layout:
        return 1.0
    _, ran, ran_running = piloted.nearest

    def apart(a: Values, b: Values) -> Values:
        return maximum(a / b, b / a) - 1

    along = 0.25 + 0.5 * minimum(apart(running, ran_running), 1.0) if piloted.exact else 0.75
    across = apart(lengths.input_tokens, ran.input_tokens) + apart(lengths.output_tokens, ran.output_tokens)
    return minimum(along + across, 1.0)


def _base(model: Model, metric: str) -> float:
    """Half-way between all rows and those of its kind, of which there may be few."""
    kind = _nearest_kind(model)
    return math.hypot(half_width("serving", metric), half_width("serving", metric, by="kind", name=kind)) / 2**0.5


def _nearest_kind(model: Model) -> str:
    return model.kind if model.kind in _evidence().kinds else model.kind.partition("+")[0]


def _of_hardware(setup: Setup) -> Iterator[Doubt]:
    gpu, known = setup.gpu, _evidence()
    if gpu.is_custom:
        yield Doubt("this GPU's figures are your own", SMALL)
    if gpu.is_custom or gpu.id not in known.gpus:
        yield Doubt("this GPU is unmeasured", max(added_when_unseen("serving", "tpot_ms", "gpu"), SMALL))
    if not any(architecture == gpu.architecture for architecture, _ in known.stacks):
        yield Doubt("no GPU of its architecture is measured", LARGE)
        return
    if gpu.architecture not in known.current_architectures:
        yield Doubt("its evidence is from software of 2024, so today's is probably faster", LARGE)
    if (gpu.architecture, setup.engine.id) not in known.stacks:
        yield Doubt(f"{setup.engine.name} is unmeasured on its architecture", LARGE)


def _of_model(setup: Setup) -> Iterator[Doubt]:
    model, architecture, known = setup.model, setup.gpu.architecture, _evidence()
    if shape_of(model) not in known.shapes:
        kind = _nearest_kind(model)
        unseen, seen = (half_width("serving", "tpot_ms", out, "kind", kind) for out in ("model", "series"))
        yield Doubt("this model is unmeasured", max(excess(unseen, seen), _LEAST_FOR_UNSEEN))
    features = [feature for feature in model.features if feature not in ("dense", "window")]
    if never := [feature for feature in features if all(feature != seen for _, seen in known.features)]:
        yield Doubt(f"no model with {' or '.join(never)} layers is measured", LARGE)
    if any(known_one == architecture for known_one, _ in known.stacks):
        if any((architecture, feature) not in known.features for feature in features if feature not in never):
            yield Doubt("this type of model is unmeasured on its architecture", LARGE)
        if setup.precision not in ("bf16", "fp16") and (architecture, setup.precision) not in known.formats:
            yield Doubt(f"{setup.precision} is unmeasured on its architecture", SMALL)


def _of_layout(setup: Setup, layout: Layout) -> Iterator[Doubt]:
    gpu = setup.gpu
    if layout.pp > 1:
        yield Doubt("no measurement covers pipeline stages", LARGE)
    if layout.devices > gpu.devices_per_node:
        yield Doubt("no measurement covers several nodes", SMALL if layout.tp <= gpu.devices_per_node else LARGE)
    if layout.attention_dp > 1:
        yield Doubt("no measurement covers data-parallel attention", LARGE)
    if layout.tp > 1 and (gpu.link_topology == "pcie" or gpu.link_domain < layout.tp <= gpu.devices_per_node):
        yield Doubt("TP over PCIe depends on the host", LARGE)
