"""What the support table says about a model and an engine on a GPU."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.rates import support
from gpusel.engine.scale_blocks import Cut, cuts
from gpusel.engine.weights import ExpertTiles
from gpusel.specs.deployment import Architecture, Layout, Setup
from gpusel.specs.feed_forward import Experts
from gpusel.specs.gpu import GPU
from gpusel.specs.mixers import CompressedAttention, GroupedAttention, LatentAttention
from gpusel.specs.model import LayerGroup, Model
from gpusel.specs.precision import BITS, KvPrecision, Precision, WeightFormat
from gpusel.specs.recurrent import KimiDelta, LinearAttention, ShortConv
from gpusel.specs.support import Allocator, LayerType, SupportRule

_OF_EXPERTS = "-experts"


class Kernels(NamedTuple):
    """The table's settings. Engines and GPUs that agree in these hold a model alike."""

    allocator: Allocator = "plain"
    state_pool_ratio: float = 0.0
    latent_scales: bool = True
    sampled_requests: int | None = None
    step_bytes: float = 0.0
    host_tables: bool = False
    unpacks_mxfp8: bool = False
    expert_tiles: ExpertTiles = ()


_SETTINGS = tuple(name for name in Kernels._fields if name in SupportRule.model_fields)


class Objection(NamedTuple):
    """To a layout."""

    cut: Cut
    refused: bool  # and otherwise in doubt


def rules_of(setup: Setup) -> tuple[SupportRule, ...]:
    """The rows that apply in any layout, with the setup's cache."""
    cache = _cache_name(setup.kv_precision)
    return tuple(rule for rule in _at_any_cache(setup) if rule.cache in (None, cache) and not rule.cut)


@lru_cache(maxsize=1024)
def missing_kernel(setup: Setup) -> SupportRule | None:
    """The row by which the engine refuses this model here, whatever its layout and its cache."""
    return next((rule for rule in rules_of(setup) if rule.status == "unsupported" and not rule.cache), None)


@lru_cache(maxsize=1024)
def kernels(setup: Setup) -> Kernels:
    settings, tiles = {}, {}
    for rule in rules_of(setup):
        for name in _SETTINGS:
            if getattr(rule, name) is not None:
                settings[name] = getattr(rule, name)
        if rule.expert_tile:
            tiles.update({name.removesuffix(_OF_EXPERTS): rule.expert_tile for name in rule.weights})
    return Kernels(**settings, expert_tiles=tuple(tiles.items()))


def multiplies_wide(gpu: GPU, architecture: Architecture, stored: WeightFormat) -> bool:
    """Whether the format is unpacked to 16 bits even where the GPU has arithmetic for its elements."""
    return stored.weight_only or (stored.is_mxfp8 and support(gpu, architecture, "mxfp4") != "native")


def has_cache(setup: Setup, kv_precision: KvPrecision) -> bool:
    name = _cache_name(kv_precision)
    return not any(rule.cache == name and rule.status == "unsupported" for rule in _at_any_cache(setup))


@lru_cache(maxsize=1024)
def real_cache(setup: Setup, asked: KvPrecision | None) -> KvPrecision:
    """The cache that would run: as asked, or else as the checkpoint or the engine has it, if the engine can."""
    wanted = asked or _default_cache(setup)
    if has_cache(setup, wanted):
        return wanted
    return "bf16" if wanted == "fp8" else "fp8"


def with_real_cache(setup: Setup, asked: KvPrecision | None) -> Setup:
    kv_precision = real_cache(setup, asked)
    return setup if kv_precision == setup.kv_precision else setup._replace(kv_precision=kv_precision)


def objection(setup: Setup, layout: Layout) -> Objection | None:
    """The gravest, if the engine would refuse this layout or might."""
    gravest = None
    for cut in cuts(setup.model, setup.precision, layout.stage):
        statuses = {rule.status for rule in _at_any_cache(setup) if rule.cut == cut.type}
        if "unsupported" in statuses:
            return Objection(cut, refused=True)
        if "in_doubt" in statuses and gravest is None:
            gravest = Objection(cut, refused=False)
    return gravest


def is_refused(setup: Setup, layout: Layout) -> bool:
    against = objection(setup, layout)
    return against is not None and against.refused


def _default_cache(setup: Setup) -> KvPrecision:
    # In another precision it is another checkpoint, which may declare nothing.
    if setup.model.kv_precision and setup.precision == setup.model.precision:
        return setup.model.kv_precision
    defaults = [rule.default_cache for rule in _at_any_cache(setup) if rule.default_cache]
    return defaults[-1] if defaults else "bf16"


def _cache_name(kv_precision: KvPrecision) -> KvPrecision:
    return "fp8" if kv_precision == "fp8" else "bf16"


def _at_any_cache(setup: Setup) -> tuple[SupportRule, ...]:
    return _matching(setup.architecture, setup.gpu.isa, setup.engine.id, setup.model, setup.precision)


@lru_cache(maxsize=1024)
def _matching(
    architecture: Architecture, isa: str | None, engine: str, model: Model, precision: Precision
) -> tuple[SupportRule, ...]:
    hardware = {architecture.id, architecture.vendor, isa}
    weights, layers = _weight_names(model, precision), _layer_types(model)
    return tuple(
        rule
        for rule in architecture.rules
        if (not rule.engines or engine in rule.engines)
        and (not rule.hardware or hardware.intersection(rule.hardware))
        and (not rule.weights or weights.intersection(rule.weights))
        and (not rule.layers or layers.intersection(rule.layers))
    )


@lru_cache(maxsize=256)
def _weight_names(model: Model, precision: Precision) -> frozenset[str]:
    names: set[str] = set()
    for _, matrix, stored in model.stored_matrices(precision):
        names.add(stored.precision)
        if matrix.role == "experts":
            names.add(stored.precision + _OF_EXPERTS)
        if BITS[stored.precision] < 16 and not stored.weight_only:
            names.add(f"{stored.precision}-activations")
        if stored.is_mxfp8:
            names.add("mxfp8")
        # Where the format is only assumed, the user is free to bring a checkpoint with other scales.
        if (stored.scale_outputs or 1) > 1 and model.declares_formats(precision):
            names.add(f"{stored.precision}-block")
    return frozenset(names)


@lru_cache(maxsize=256)
def _layer_types(model: Model) -> frozenset[LayerType]:
    return frozenset(name for group in model.layers for name in _types_of(group))


def _types_of(group: LayerGroup) -> Iterator[LayerType]:
    mixer = group.mixer
    if isinstance(mixer, LatentAttention):
        yield "sparse-latent" if mixer.indexer else "latent"
    elif isinstance(mixer, CompressedAttention):
        if mixer.tokens_per_entry:
            yield "shared-compressed" if mixer.shared_entries else "compressed"
    elif isinstance(mixer, GroupedAttention):
        if mixer.indexer:
            yield "sparse-heads"
        if mixer.attends_to_images:
            yield "cross"
        if mixer.window:
            yield "window"
    elif isinstance(mixer, KimiDelta | LinearAttention | ShortConv):
        yield "newer-recurrent"
    if isinstance(group.feed_forward, Experts) and not group.feed_forward.gated:
        yield "ungated-experts"
