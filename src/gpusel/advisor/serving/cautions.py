"""What a reader should know about deployments that do fit."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from gpusel.advisor.serving.placement import HIGHEST_SAFE_UTILIZATION, Placement, runs_as, with_experts_spread
from gpusel.engine.memory import budget
from gpusel.engine.weights import cut_block_width
from gpusel.specs.deployment import Layout, Setup
from gpusel.specs.gpu import ASSUMED
from gpusel.specs.workload import Lengths
from gpusel.text import merged
from gpusel.units import GIB

# How far engines' logs stray from our budget.
TOO_TIGHT_BYTES = 1.5 * GIB


def placement_notes(placements: Iterable[Placement], context: int) -> list[str]:
    fitting = [each for each in placements if each.fits]
    found = [(each.setup.gpu.id, text) for each in fitting for text in (*_as_ruled(each), *cautions(each, context))]
    return merged(found, len({each.setup.gpu.id for each in fitting}))


def doubt_notes(doubts: Iterable[tuple[str, Sequence[str]]], everyone: int) -> list[str]:
    """From each row's GPU and doubts, one note for each doubt."""
    return merged(((gpu, f"the range is wider: {doubt}") for gpu, its_own in doubts for doubt in its_own), everyone)


def prefix_note(lengths: Lengths) -> list[str]:
    if not lengths.cached_input_tokens:
        return []
    return [
        "Each request is taken to hold its own cached prefix, as a conversation does. If all share one, they need "
        "far less memory than is counted here."
    ]


def _as_ruled(placement: Placement) -> Iterator[str]:
    """`recommend` has rules that say these."""
    setup = placement.setup
    if runs_as(setup) == "weight_only":
        yield f"{setup.precision} runs weight-only: it saves memory, and multiplies at the 16-bit rate"
    if placement.layout.devices > setup.gpu.devices_per_node:
        yield "one replica spans several nodes"


def cautions(placement: Placement, context: int) -> tuple[str, ...]:
    found = _of_deployment(placement.setup, placement.layout)
    if placement.budget.spare_bytes(context) < TOO_TIGHT_BYTES:
        return (
            f"too tight to trust: under {TOO_TIGHT_BYTES / GIB:g} GiB is spare, which is our error",
            *found,
        )
    return found


@lru_cache(maxsize=1024)
def _of_deployment(setup: Setup, layout: Layout) -> tuple[str, ...]:
    return (*_of_software(setup), *_of_layout(setup, layout), *_of_model(setup))


def _of_software(setup: Setup) -> Iterator[str]:
    architecture, precision = setup.architecture, setup.precision
    if caution := architecture.cautions.get(precision):
        yield caution
    used = (setup.engine.id, precision, f"{setup.kv_precision}-cache")
    if unverified := [name for name in used if name in architecture.unverified]:
        yield f"support for {' and '.join(unverified)} is unverified"
    if setup.memory_utilization >= HIGHEST_SAFE_UTILIZATION:
        yield "too tight to trust: graphs take up to 2 GiB outside the budget, and starts at 0.95 have failed"
    if setup.gpu.source_of("usable_memory_gib") == ASSUMED:
        yield "usable memory is assumed from memory_gb; give usable_memory_gib if you know it"


def _of_layout(setup: Setup, layout: Layout) -> Iterator[str]:
    if width := cut_block_width(setup.model, setup.precision, layout):
        spread = with_experts_spread(setup, layout)
        helps = spread and not cut_block_width(setup.model, setup.precision, spread)
        yield (
            f"TP{layout.tp} cuts shards of {width}, not a multiple of the 128-wide blocks of block-scaled FP8, "
            f"which some engines refuse; {f'ep {layout.tp}' if helps else 'a smaller tp'} avoids it"
        )
    if layout.attention_tp > 1 and "latent" in setup.model.features:
        yield "each tensor-parallel device keeps a copy of the latent cache; attention_dp removes the copies"
    if budget(setup, layout).state_bytes:
        yield "each request also keeps a fixed recurrent state, which is counted with its cache"


def _of_model(setup: Setup) -> Iterator[str]:
    model = setup.model
    if "window" in model.features:
        yield "windowed layers are taken to keep only their window, as vLLM's hybrid allocator does"
    if model.kv_precision == "fp8" != setup.kv_precision:
        yield "the checkpoint asks for an 8-bit cache; give kv_precision fp8 to size for that"
    yield from (caveat.rstrip(".") for caveat in model.caveats)
