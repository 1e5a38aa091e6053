"""What the published serving measurements cover."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import serving_curves
from gpusel.catalog.models import built_in_model
from gpusel.specs.deployment import Pool, Setup
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model

# The techniques whose speed rests on software that each architecture has to have of its own.
Software = Literal["speculation", "attention-dp", "exchange", "network-exchange", "disaggregation"]
# Judgement: about half of what a year of software gains on models with experts.
UNMEASURED_SLOWDOWN = 1.1


@dataclass
class Coverage:
    gpus: set[str] = field(default_factory=set)
    architectures: set[str] = field(default_factory=set)
    current_architectures: set[str] = field(default_factory=set)
    stacks: set[tuple[str, str]] = field(default_factory=set)  # architectures and engines
    formats: set[tuple[str, str]] = field(default_factory=set)
    shapes: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)
    features: set[tuple[str, str]] = field(default_factory=set)
    # By architecture, and by whether the model has experts.
    software: set[tuple[str, bool, Software]] = field(default_factory=set)
    multi_node_architectures: set[str] = field(default_factory=set)
    longest_input: int = 0
    max_running_with_experts: int = 0  # on one replica


def shape_of(model: Model) -> str:
    """Releases of one shape run at one speed, so they count as one model."""
    return f"{model.layer_count}x{model.hidden_size}-{model.kind}-{model.experts.experts if model.experts else 0}"


@cache
def coverage() -> Coverage:
    covered = Coverage()
    runs = [curve.busiest for curve in serving_curves()]
    for run in {(run.gpu, run.model, run.engine, run.precision, run.current): run for run in runs}.values():
        model, architecture = built_in_model(run.model), built_in_gpu(run.gpu).architecture
        covered.gpus.add(run.gpu)
        covered.architectures.add(architecture)
        covered.stacks.add((architecture, run.engine))
        covered.formats.add((architecture, run.precision))
        covered.shapes.add(shape_of(model))
        covered.features.update((architecture, feature) for feature in model.features)
        if run.current:
            covered.current_architectures.add(architecture)
            covered.kinds.add(model.kind)

    busiest = 0.0
    for run in runs:
        gpu, has_experts = built_in_gpu(run.gpu), built_in_model(run.model).experts is not None
        for pool in run.pools:
            for software in software_of(gpu, has_experts, pool, run.speculative != "none"):
                covered.software.add((gpu.architecture, has_experts, software))
            if pool.layout.devices > gpu.devices_per_node:
                covered.multi_node_architectures.add(gpu.architecture)
        if has_experts and run.current:
            busiest = max(busiest, (run.concurrency or 0) / run.pools[-1].replicas)
    covered.longest_input = max(run.input_tokens for run in runs)
    covered.max_running_with_experts = int(busiest)
    return covered


def software_of(gpu: GPU, has_experts: bool, pool: Pool, speculates: bool) -> Iterator[Software]:
    layout = pool.layout
    if speculates and pool.role != "prefill":
        yield "speculation"
    if has_experts and layout.attention_dp > 1:
        yield "attention-dp"
    if pool.role != "both":
        yield "disaggregation"
    if layout.exchanges_tokens:
        yield "exchange"
    if layout.attention_dp > 1 and has_experts and layout.tp > gpu.island_devices:
        yield "network-exchange"


def unmeasured_software(setup: Setup, pool: Pool, speculates: bool) -> list[Software]:
    gpu, has_experts = setup.gpu, setup.model.experts is not None
    used = software_of(gpu, has_experts, pool, speculates)
    return [software for software in used if (gpu.architecture, has_experts, software) not in coverage().software]


def unmeasured_slowdown(setup: Setup, pool: Pool, speculates: bool) -> float:
    """A technique must not win on an architecture by the strength of another's software."""
    if not speculates and pool.role == "both" and pool.layout.attention_dp == 1:
        return 1.0
    return UNMEASURED_SLOWDOWN ** len(unmeasured_software(setup, pool, speculates))
