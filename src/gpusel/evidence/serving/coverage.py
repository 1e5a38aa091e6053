"""What the published serving measurements cover."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal

from gpusel.catalog.files import data_folder, read_text
from gpusel.specs.base import Spec
from gpusel.specs.deployment import Layout, Pool, Role, Setup
from gpusel.specs.model import Model

# The techniques whose speed rests on software that each architecture has to have of its own.
Software = Literal[
    "speculation", "attention-dp", "exchange", "network-exchange", "gather", "network-gather", "disaggregation"
]
COVERAGE_FILE = "measurements/coverage.json"
# Judgement: about half of what a year of software gains on models with experts.
UNMEASURED_SLOWDOWN = 1.1


class MeasuredModel(Spec):
    shape: str
    kind: str
    text_parameters: int
    active_parameters: int


class Coverage(Spec):
    gpus: frozenset[str]
    architectures: frozenset[str]
    current_architectures: frozenset[str]
    multi_node_architectures: frozenset[str]
    stacks: frozenset[tuple[str, str]]  # architectures and engines
    formats: frozenset[tuple[str, str]]
    features: frozenset[tuple[str, str]]
    kinds: frozenset[str]  # of the models that the closed form's errors are known for
    models: dict[str, MeasuredModel]
    # By architecture, and by whether the model has experts.
    software: frozenset[tuple[str, bool, Software]]
    newest_date: dict[str, str]  # by architecture
    longest_input: int
    max_running_with_experts: int  # on one replica


def shape_of(model: Model) -> str:
    """Releases of one shape run at one speed, so they count as one model."""
    return f"{model.layer_count}x{model.hidden_size}-{model.kind}-{model.experts.experts if model.experts else 0}"


@cache
def coverage() -> Coverage:
    """As `make calibrate` saved it: working it out would read every measured model in every command."""
    return Coverage.model_validate_json(read_text(data_folder() / COVERAGE_FILE))


def software_of(
    island_devices: int, has_experts: bool, role: Role, layout: Layout, speculates: bool
) -> Iterator[Software]:
    if speculates and role != "prefill":
        yield "speculation"
    if has_experts and layout.attention_dp > 1:
        yield "attention-dp"
    if role != "both":
        yield "disaggregation"
    if layout.exchanges_tokens:
        yield "exchange"
    # Without EP, attention groups gather every token on every device, and scatter the results.
    gathers = has_experts and layout.attention_dp > 1 and not layout.exchanges_tokens
    if gathers:
        yield "gather"
    if has_experts and layout.attention_dp > 1 and layout.tp > island_devices:
        yield "network-gather" if gathers else "network-exchange"


def unmeasured_software(setup: Setup, pool: Pool, speculates: bool) -> tuple[Software, ...]:
    gpu, has_experts = setup.gpu, setup.model.experts is not None
    return _unmeasured(gpu.architecture, gpu.island_devices, has_experts, pool.role, pool.layout.stage, speculates)


@lru_cache(maxsize=4096)  # a search asks this of thousands of layouts, which differ mostly in their pipelines
def _unmeasured(
    architecture: str, island_devices: int, has_experts: bool, role: Role, stage: Layout, speculates: bool
) -> tuple[Software, ...]:
    used = software_of(island_devices, has_experts, role, stage, speculates)
    return tuple(software for software in used if (architecture, has_experts, software) not in coverage().software)


def unmeasured_slowdown(setup: Setup, pool: Pool, speculates: bool) -> float:
    """A technique must not win on an architecture by the strength of another's software, or of arithmetic alone."""
    unmeasured = 1 if pool.layout.pp > 1 else 0  # the evidence has one run of a pipeline
    if speculates or pool.role != "both" or pool.layout.attention_dp > 1:
        unmeasured += len(unmeasured_software(setup, pool, speculates))
    return UNMEASURED_SLOWDOWN**unmeasured
