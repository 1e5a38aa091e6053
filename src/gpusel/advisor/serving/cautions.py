"""What a reader should know about deployments that do fit."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from gpusel.advisor.serving.placement import HIGHEST_SAFE_UTILIZATION, Placement, runs_as, with_experts_spread
from gpusel.engine.layout import redundant_experts
from gpusel.engine.memory import budget
from gpusel.engine.weights import cut_block_width
from gpusel.specs.deployment import Deployment, Layout, Setup
from gpusel.specs.finding import Finding, Remark
from gpusel.specs.gpu import ASSUMED
from gpusel.specs.workload import Lengths
from gpusel.units import GIB

# How far engines' logs stray from our budget.
TOO_TIGHT_GIB = 1.5


def placement_remarks(placements: Iterable[Placement], context: int) -> list[Remark]:
    remarks = []
    for placement in placements:
        if placement.fits:
            findings = [*_as_ruled(placement), *cautions(placement.deployment(), context)]
            remarks += [Remark(placement.setup.gpu.id, finding) for finding in findings]
    return remarks


def prefix_note(lengths: Lengths) -> Iterator[Finding]:
    if lengths.cached_input_tokens:
        yield Finding("serving.private_prefixes")


def _as_ruled(placement: Placement) -> Iterator[Finding]:
    """`recommend` has rules that say these."""
    setup = placement.setup
    if runs_as(setup) == "weight_only":
        yield Finding("serving.weight_only", precision=setup.precision)
    if placement.layout.devices > setup.gpu.island_devices:
        yield Finding("serving.spans_nodes")


def cautions(deployment: Deployment, context: int) -> list[Finding]:
    setup, findings = deployment.setup, []
    for pool in deployment.pools:
        if budget(setup, pool.layout).spare_bytes(context) < TOO_TIGHT_GIB * GIB:
            findings.append(Finding("serving.too_tight", gib=TOO_TIGHT_GIB))
        findings += _of_deployment(setup, pool.layout)
    return list(dict.fromkeys(findings)) if deployment.prefill else findings


@lru_cache(maxsize=1024)
def _of_deployment(setup: Setup, layout: Layout) -> tuple[Finding, ...]:
    return (*_of_software(setup), *_of_layout(setup, layout), *_of_model(setup))


def _of_software(setup: Setup) -> Iterator[Finding]:
    architecture, precision = setup.architecture, setup.precision
    if precision in architecture.cautions:
        yield Finding("serving.from_catalog", text=architecture.cautions[precision])
    used = (setup.engine.id, precision, f"{setup.kv_precision}-cache")
    if unverified := [name for name in used if name in architecture.unverified]:
        yield Finding("serving.unverified_support", names=unverified)
    if setup.memory_utilization >= HIGHEST_SAFE_UTILIZATION:
        yield Finding("serving.no_room_for_graphs")
    if setup.gpu.source_of("usable_memory_gib") == ASSUMED:
        yield Finding("serving.assumed_memory")


def _of_layout(setup: Setup, layout: Layout) -> Iterator[Finding]:
    if width := cut_block_width(setup.model, setup.precision, layout):
        spread = with_experts_spread(setup, layout)
        ep_helps = spread is not None and not cut_block_width(setup.model, setup.precision, spread)
        yield Finding("serving.cut_blocks", tp=layout.tp, width=width, ep_helps=ep_helps)
    if (launched := layout.as_launched(setup.engine)) != layout:
        yield Finding("serving.launches_otherwise", engine=setup.engine.name, layout=layout, launched=launched)
    if copies := redundant_experts(setup.model, layout.ep):
        yield Finding("serving.redundant_experts", ep=layout.ep, copies=copies)
    if layout.attention_tp > 1 and layout.attention_dp == 1 and "latent" in setup.model.features:
        yield Finding("serving.copied_latent_cache")
    if budget(setup, layout).state_bytes:
        yield Finding("serving.recurrent_state")


def _of_model(setup: Setup) -> Iterator[Finding]:
    model = setup.model
    if "window" in model.features:
        yield Finding("serving.windowed_layers")
    if model.kv_precision == "fp8" and setup.kv_precision != "fp8":
        yield Finding("serving.checkpoint_wants_fp8_cache")
    for caveat in model.caveats:
        yield Finding("serving.from_catalog", text=caveat.rstrip("."))
