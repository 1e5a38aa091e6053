"""What a reader should know about deployments that do fit."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from gpusel.advisor.serving.placement import (
    HIGHEST_SAFE_UTILIZATION,
    Placement,
    cut_finding,
    runs_as,
    with_experts_spread,
)
from gpusel.advisor.traffic.mix import RequestMix
from gpusel.engine.layout import redundant_experts
from gpusel.engine.memory import budget, group_max_num_seqs
from gpusel.engine.support import has_cache, kernels, real_cache, rules_of
from gpusel.specs.deployment import Deployment, DeploymentRequest, Layout, Setup
from gpusel.specs.finding import Finding, Remark
from gpusel.specs.gpu import ASSUMED
from gpusel.units import GIB

# How far engines' logs stray from our budget.
TOO_TIGHT_GIB = 1.5
_NOTABLE_PADDING = 0.1  # of the weights


def placement_remarks(placements: Iterable[Placement], context: int) -> list[Remark]:
    remarks = []
    for placement in placements:
        if placement.fits:
            findings = [*_as_ruled(placement), *cautions(placement.deployment(), context)]
            remarks += [Remark(placement.setup.gpu.id, finding) for finding in findings]
    return remarks


def draft_notes(asked: DeploymentRequest, row: Any) -> Iterator[Finding]:
    """What was assumed for a serving row that speculates."""
    if asked.accepted_tokens is None:
        yield Finding(
            "serving.acceptance",
            method=row.speculative,
            draft_tokens=row.draft_tokens,
            accepted_tokens=row.accepted_tokens,
        )
    elif asked.draft_tokens is None:
        yield Finding("serving.assumed_drafts", draft_tokens=row.draft_tokens)


def prefix_notes(mix: RequestMix) -> Iterator[Finding]:
    if mix.reusable_tokens > 0 and not mix.may_evict and mix.think_time_s is None:
        yield Finding("serving.all_prefixes_kept")
    if mix.offload_gib and not mix.may_evict:
        yield Finding("serving.offload_unused")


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
    rules = rules_of(setup)
    for rule in rules:
        if rule.note and not rule.expert_tile:
            yield Finding("serving.from_catalog", text=rule.note)
    if unverified := [rule.what for rule in rules if rule.status == "unverified"]:
        yield Finding("serving.unverified_support", names=unverified)
    yield from _of_cache(setup)
    if setup.memory_utilization >= HIGHEST_SAFE_UTILIZATION:
        yield Finding("serving.no_room_for_graphs")
    if setup.gpu.source_of("usable_memory_gib") == ASSUMED:
        yield Finding("serving.assumed_memory")


def _of_cache(setup: Setup) -> Iterator[Finding]:
    engine, is_fp8 = setup.engine.name, setup.kv_precision == "fp8"
    if not has_cache(setup, "bf16" if is_fp8 else "fp8"):
        yield Finding("serving.only_cache", engine=engine, kv_precision=setup.kv_precision)
    elif real_cache(setup, None) == "fp8":
        if is_fp8:
            yield Finding("serving.default_fp8_cache", engine=engine)
        else:
            yield Finding("serving.wider_than_default", engine=engine)


def _of_layout(setup: Setup, layout: Layout) -> Iterator[Finding]:
    if cut := cut_finding(setup, layout):
        yield cut
    yield from _of_padding(setup, layout)
    if (launched := layout.as_launched(setup.engine)) != layout:
        yield Finding("serving.launches_otherwise", engine=setup.engine.name, layout=layout, launched=launched)
    if copies := redundant_experts(setup.model, layout.ep):
        yield Finding("serving.redundant_experts", ep=layout.ep, copies=copies)
    if layout.attention_tp > 1 and layout.attention_dp == 1 and "latent" in setup.model.features:
        yield Finding("serving.copied_latent_cache")
    if setup.model.state_bytes:
        yield _of_states(setup, layout)


def _of_padding(setup: Setup, layout: Layout) -> Iterator[Finding]:
    spread = with_experts_spread(setup, layout)
    if not (spread and kernels(setup).expert_tiles):
        return
    weight_bytes = budget(setup, layout).weight_bytes
    padding_bytes = weight_bytes - budget(setup, spread).weight_bytes
    if padding_bytes > _NOTABLE_PADDING * weight_bytes:
        yield Finding("serving.padded_experts", tp=layout.tp, gib=padding_bytes / GIB)
        tiled = [rule for rule in rules_of(setup) if rule.expert_tile]
        if tiled[-1].note:
            yield Finding("serving.from_catalog", text=tiled[-1].note)


def _of_states(setup: Setup, layout: Layout) -> Finding:
    if kernels(setup).allocator == "pools":
        return Finding("serving.state_pool")
    if budget(setup, layout).state_blocks < group_max_num_seqs(setup):
        return Finding("serving.state_blocks")
    return Finding("serving.recurrent_state")


def _of_model(setup: Setup) -> Iterator[Finding]:
    model, allocator = setup.model, kernels(setup).allocator
    is_compressed = any(group.mixer and group.mixer.kind == "compressed" for group in model.layers)
    if "window" in model.features:
        if allocator == "blocks":
            yield Finding("serving.windowed_layers")
        elif allocator == "plain":
            yield Finding("serving.assumed_windows", engine=setup.engine.name)
        elif not is_compressed:
            yield Finding("serving.window_pool")
    if model.host_tables:
        size_gib = model.host_bytes / GIB
        if kernels(setup).host_tables:
            yield Finding("serving.tables_on_host", gib=size_gib)
        else:
            yield Finding("serving.tables_on_gpus", gib=size_gib, engine=setup.engine.name)
    if model.tower_parameters:
        yield Finding("serving.text_only")
    for caveat in model.caveats:
        yield Finding("serving.from_catalog", text=caveat.rstrip("."))
