"""`fit`: on how many of each GPU a model loads."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.serving.cautions import placement_remarks
from gpusel.advisor.serving.placement import Placement, explained_failure, place, place_pools, runs_as
from gpusel.advisor.serving.query import ServingQuery
from gpusel.engine.memory import budget
from gpusel.engine.support import missing_kernel
from gpusel.specs.deployment import LayoutRequest, Setup, Speculative
from gpusel.specs.finding import Explained, Finding, Remark
from gpusel.specs.model import MAX_CONTEXT
from gpusel.specs.precision import BITS, KvPrecision, Support
from gpusel.specs.results import Verdict
from gpusel.units import GIB


class FitRow(Verdict):
    """Memory is in GiB on the fullest device; with two pools, of that which decodes."""

    support: Support
    kv_precision: KvPrecision | None = None
    gpu_count: int | None = None
    tp: int | None = None
    pp: int | None = None
    ep: int | None = None
    attention_dp: int | None = None
    budget_gib: float | None = None
    weights_gib: float | None = None
    overhead_gib: float | None = None
    needed_gib: float | None = None  # weights, overhead and what the engine wants for one request
    shortfall_gib: float | None = None
    kv_cache_gib: float | None = None  # left for the cache, all of which an engine reserves
    kv_cache_tokens: int | None = None
    max_context: int | None = None
    max_concurrency: int | None = None
    remedies: tuple[str, ...] = ()
    replicas: int | None = None
    speculative: Speculative | None = None
    prefill_replicas: int | None = None
    prefill_tp: int | None = None
    prefill_ep: int | None = None
    prefill_attention_dp: int | None = None
    prefill_weights_gib: float | None = None
    prefill_kv_cache_gib: float | None = None


class FitAdvice(NamedTuple):
    query: ServingQuery
    rows: list[Explained[FitRow]]
    notes: list[Finding]
    remarks: list[Remark]


def advise_fit(query: ServingQuery) -> FitAdvice:
    placements = [place_pools(setup, query) for setup in query.setups]
    rows = []
    for placement in placements:
        row = fit_row(placement, query.context)
        if placement.fits:
            rows.append(Explained(row))
        else:
            rows.append(explained_failure(row, placement, query.layout, query.context))
    is_sized = query.setups[0].model.inferred != "weights"
    notes = list(_one_card_note(placements, query.context)) if is_sized else []
    return FitAdvice(query, rows, notes, placement_remarks(placements, query.context))


def fit_row(placement: Placement, context: int) -> FitRow:
    setup = placement.setup
    row = placement.verdict() | {"support": "unsupported" if missing_kernel(setup) else runs_as(setup)}
    if placement.status == "unsupported":
        return FitRow(**row)

    memory = placement.budget
    spare_gib = memory.spare_bytes(context) / GIB
    row |= {
        "kv_precision": setup.kv_precision,
        "budget_gib": memory.total_bytes / GIB,
        "weights_gib": memory.weight_bytes / GIB,
        "overhead_gib": memory.overhead_bytes / GIB,
        "needed_gib": memory.total_bytes / GIB - spare_gib,
        "shortfall_gib": None if placement.fits else -spare_gib,
        "max_concurrency": int(memory.requests(context)) or None,
    }
    if setup.model.inferred == "weights":
        return FitRow(**row | {"kv_precision": None, "max_concurrency": None})
    if placement.prefill:
        prefill = budget(setup, placement.prefill.layout)
        row["prefill_weights_gib"] = prefill.weight_bytes / GIB
        if prefill.spare_bytes(context) >= 0:
            row["prefill_kv_cache_gib"] = prefill.cache_room_bytes / GIB
        elif spare_gib >= 0:
            row["shortfall_gib"] = -prefill.spare_bytes(context) / GIB
    if longest := memory.longest_context(setup.model.max_context):
        row |= {"kv_cache_gib": memory.cache_room_bytes / GIB, "kv_cache_tokens": memory.tokens(context)}
        # A model that states no limit, and whose cache does not grow, has none.
        if longest < MAX_CONTEXT or setup.model.max_context == MAX_CONTEXT:
            row["max_context"] = longest
    return FitRow(**row)


def _one_card_note(placements: Sequence[Placement], context: int) -> Iterator[Finding]:
    """Articles often quote a model's 4-bit size as if it were its FP8 size."""
    names = []
    for placement in placements:
        setup = placement.setup
        could_shrink = (
            placement.fits and placement.layout.devices > setup.gpu.devices_per_card and BITS[setup.precision] > 4
        )
        if could_shrink and _fits_one_card(setup._replace(precision="int4"), context):
            names.append(setup.gpu.id)
    if names:
        size_gib = placements[0].setup.model.weight_bytes("int4") / GIB
        yield Finding("serving.int4_fits_one_card", size_gib=size_gib, names=names)


def _fits_one_card(setup: Setup, context: int) -> bool:
    placement = place(setup, LayoutRequest(pp=1), context)
    return placement.fits and placement.gpu_count == 1
