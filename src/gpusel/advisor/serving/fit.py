"""The rows of `fit`."""

from collections.abc import Sequence

from gpusel.advisor.serving.placement import Placement, place, remedies, runs_as
from gpusel.specs.deployment import LayoutRequest, Setup
from gpusel.specs.model import MAX_CONTEXT
from gpusel.specs.precision import BITS, Support
from gpusel.specs.results import Verdict
from gpusel.text import listed
from gpusel.units import GIB


class FitRow(Verdict):
    """Memory is in GiB on the fullest device."""

    support: Support
    gpu_count: int | None = None
    tp: int | None = None
    pp: int | None = None
    ep: int | None = None
    attention_dp: int | None = None
    budget_gib: float | None = None
    weights_gib: float | None = None
    overhead_gib: float | None = None
    needed_gib: float | None = None  # weights, overhead and one request
    shortfall_gib: float | None = None
    kv_cache_gib: float | None = None  # left for the cache, all of which an engine reserves
    kv_cache_tokens: int | None = None
    max_context: int | None = None
    max_concurrency: int | None = None
    remedies: tuple[str, ...] = ()


def fit_row(placement: Placement, request: LayoutRequest, context: int) -> FitRow:
    setup = placement.setup
    row = {
        "gpu": setup.gpu.id,
        "fits": placement.fits,
        "status": placement.status,
        "reason": placement.reason,
        "support": runs_as(setup),
        "remedies": () if placement.fits else remedies(placement, request, context),
    }
    if placement.status == "unsupported":
        return FitRow.model_validate(row)
    memory = placement.budget
    spare_gib = memory.spare_bytes(context) / GIB
    row |= {
        "gpu_count": placement.gpu_count,
        **placement.layout._asdict(),
        "budget_gib": memory.total_bytes / GIB,
        "weights_gib": memory.weight_bytes / GIB,
        "overhead_gib": memory.overhead_bytes / GIB,
        "needed_gib": memory.total_bytes / GIB - spare_gib,
        "shortfall_gib": None if placement.fits else -spare_gib,
        "max_concurrency": int(memory.requests(context)) or None,
    }
    if longest := memory.longest_context(setup.model.max_context):
        row |= {
            "kv_cache_gib": memory.cache_room_bytes / GIB,
            "kv_cache_tokens": memory.tokens(context),
            # Neither the model nor a cache that does not grow sets a limit.
            "max_context": None if longest == MAX_CONTEXT != setup.model.max_context else longest,
        }
    return FitRow.model_validate(row)


def one_card_note(placements: Sequence[Placement], context: int) -> list[str]:
    """Articles often quote a model's 4-bit size as if it were its FP8 size."""
    several = [each.setup for each in placements if each.fits and each.gpu_count > 1]
    small = [
        setup.gpu.id
        for setup in several
        if BITS[setup.precision] > 4 and _fits_one_card(setup._replace(precision="int4"), context)
    ]
    if not small:
        return []
    size_gib = several[0].model.weight_bytes("int4") / GIB
    return [
        f"A 4-bit version (int4, {size_gib:,.0f} GiB) would fit one {listed(small, 'or')}, at some cost in quality."
    ]


def _fits_one_card(setup: Setup, context: int) -> bool:
    placement = place(setup, LayoutRequest(pp=1), context)
    return placement.fits and placement.gpu_count == 1
