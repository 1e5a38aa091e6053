"""The pieces that families are built from. Each returns its spec, and counts its own norms and biases."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from gpusel.catalog.hf.config import Config
from gpusel.specs.feed_forward import Dense, Experts
from gpusel.specs.mixers import GroupedAttention, Mixer
from gpusel.specs.model import HostTables

QkNorm = Literal["head", "all_heads"] | None

FLAGS = {0: False, 1: True}
_SLIDES = {"full_attention": False, "sliding_attention": True, "chunked_attention": True}


class Mixing(NamedTuple):
    spec: Mixer
    vectors: int = 0
    side_matrices: tuple[tuple[int, int], ...] = ()

    def plus(self, vectors: int, *side_matrices: tuple[int, int]) -> "Mixing":
        return Mixing(self.spec, self.vectors + vectors, self.side_matrices + side_matrices)


class Feeding(NamedTuple):
    spec: Dense | Experts
    vectors: int = 0

    def plus(self, vectors: int) -> "Feeding":
        return Feeding(self.spec, self.vectors + vectors)


class Layer(NamedTuple):
    mixer: Mixer | None
    feed_forward: Dense | Experts | None
    vectors: int
    side_matrices: tuple[tuple[int, int], ...] = ()

    def plus(self, vectors: int, *side_matrices: tuple[int, int]) -> "Layer":
        return self._replace(vectors=self.vectors + vectors, side_matrices=self.side_matrices + side_matrices)


class Decoder(NamedTuple):
    """What a family reads: every layer in order, and what lies outside them."""

    layers: Sequence[Layer]
    other_parameters: int | None = None  # a final norm, unless given
    embedding_size: int | None = None
    host_tables: HostTables | None = None
    mtp_layer: Layer | None = None  # if it is unlike the model's own layers
    mtp_layers: int | None = None  # if the usual keys mislead
    caveats: tuple[str, ...] = ()


def layer(config: Config, mixing: Mixing | None, feeding: Feeding | None, norms: int = 2) -> Layer:
    """`norms` counts vectors of the hidden size, so a norm with a bias is two."""
    vectors = norms * config.hidden + sum(part.vectors for part in (mixing, feeding) if part)
    side_matrices = mixing.side_matrices if mixing else ()
    return Layer(mixing.spec if mixing else None, feeding.spec if feeding else None, vectors, side_matrices)


def stack(config: Config, mixers: Iterable[Mixing], feeds: Feeding | list[Feeding], norms: int = 2) -> Decoder:
    """A decoder whose every layer has both parts."""
    each = feeds if isinstance(feeds, list) else [feeds] * config.layers
    return Decoder([layer(config, mixing, feeding, norms) for mixing, feeding in zip(mixers, each, strict=True)])


def attention(config: Config, bias: str = "", qk_norm: QkNorm = None, **shape: Any) -> Mixing:
    """`bias` lists the projections that have one, from `qkvo`. `shape` overrides what the usual keys say."""
    heads = shape.pop("heads", None) or config.size("num_attention_heads")
    kv_heads = shape.pop("kv_heads", None) or _kv_heads(config) or heads
    head_dim = shape.pop("head_dim", None) or config.optional("head_dim") or config.hidden // heads
    if not head_dim:
        raise config.error("num_attention_heads", f"{heads:,} heads do not fit a hidden_size of {config.hidden}")
    if heads % kv_heads:
        raise config.error("num_key_value_heads", f"{heads} attention heads cannot share {kv_heads} of them")
    shape.setdefault("rope_dim", _rope_dim(config, head_dim))
    spec = GroupedAttention(heads=heads, kv_heads=kv_heads, head_dim=head_dim, **shape)
    biased = [f"attention.{part}" for part in bias]
    biases = sum(matrix.outputs for matrix in spec.matrices(config.hidden) if matrix.name in biased)
    norms = {"head": 1 if spec.shares_cache else 2, "all_heads": heads + kv_heads, None: 0}[qk_norm]
    return Mixing(spec, biases + norms * head_dim)


def _kv_heads(config: Config) -> int | None:
    return None if config.get("num_key_value_heads") is None else config.size("num_key_value_heads")


def _rope_dim(config: Config, head_dim: int) -> int | None:
    key = "partial_rotary_factor"
    share = config.section("rope_parameters").get(key) or config.get(key)
    return int(head_dim * share) if isinstance(share, float) and 0 < share < 1 else None


def attention_bias(config: Config, parts: str = "qkvo") -> str:
    return parts if config.flag("attention_bias") else ""


def windowed(
    config: Config, full: Mixing, slides: Iterable[bool] | None = None, key: str = "sliding_window"
) -> list[Mixing]:
    """Each layer's attention. `layer_types` outranks `slides`, the family's pattern; by default all slide."""
    short = with_window(config, full, key)
    return [short if slide else full for slide in sliding_layers(config, slides)]


def sliding_layers(config: Config, slides: Iterable[bool] | None, spare: bool = False) -> list[bool]:
    return config.per_layer("layer_types", _SLIDES, spare) or list(slides or [True] * config.layers)


def with_window(config: Config, full: Mixing, key: str = "sliding_window") -> Mixing:
    window, context = config.optional(key, maximum=2**31), config.get("max_position_embeddings")
    if not window or (isinstance(context, int) and window >= context):  # never reached, so never used
        return full
    return full._replace(spec=GroupedAttention(**{**dict(full.spec), "window": window}))


def all_but_every(config: Config, period: int) -> list[bool]:
    """False for the last layer of each period."""
    return [(index + 1) % period != 0 for index in range(config.layers)]


def listed_layers(config: Config, key: str, first: int = 0, section: Config | None = None) -> list[bool]:
    """Whether each layer is in a list of their numbers, which count from `first`."""
    owner = section or config
    numbers = set(owner.counts(key, minimum=first))
    if numbers and max(numbers) >= first + config.layers:
        raise owner.error(key, f"names layer {max(numbers)} of {config.layers}")
    return [first + index in numbers for index in range(config.layers)]


def either(flags: Iterable[bool], marked: Mixing, other: Mixing) -> list[Mixing]:
    return [marked if flag else other for flag in flags]


def rotary_layers(config: Config) -> list[bool]:
    """Despite its name, a 1 in no_rope_layers marks a layer that has rotary positions."""
    listed = config.per_layer("no_rope_layers", FLAGS, spare=True)
    return listed or all_but_every(config, config.size("no_rope_layer_interval"))


def mlp(config: Config, width: int | None = None, bias: bool = False, gated: bool = True) -> Feeding:
    spec = Dense(width=width or config.size("intermediate_size"), gated=gated)
    return Feeding(spec, sum(matrix.outputs for matrix in spec.matrices(config.hidden)) if bias else 0)


def experts(
    config: Config,
    count_key: str,
    width_key: str,
    shared_width: int = 0,
    shared_bias: bool = False,
    **shape: Any,
) -> Feeding:
    count, active = config.size(count_key), config.size("num_experts_per_tok")
    if active > count:
        raise config.error("num_experts_per_tok", f"a token cannot visit {active} of {count} experts")
    width = config.size(width_key)
    spec = Experts(experts=count, active=active, width=width, shared_width=shared_width or None, **shape)
    shared = [matrix for matrix in spec.matrices(config.hidden) if matrix.role == "shared_expert"]
    return Feeding(spec, sum(matrix.outputs for matrix in shared) if shared_bias else 0)


def dense_or(config: Config, routed: Feeding, sparse: Iterable[bool], bias: bool = False) -> list[Feeding]:
    """Experts in the layers marked sparse. A dense width is only required where a layer uses it."""
    flags = list(sparse)
    dense = routed if all(flags) else mlp(config, bias=bias)
    return [routed if flag else dense for flag in flags]


def after_dense_layers(config: Config) -> list[bool]:
    """Which layers have experts, where the first few are dense."""
    if listed := config.per_layer("mlp_layer_types", {"dense": False, "sparse": True}):
        return listed
    if isinstance(config.get("moe_layer_freq"), list) and (
        listed := config.per_layer("moe_layer_freq", FLAGS, spare=True)
    ):
        return listed
    if config.get("moe_layer_freq") not in (None, 1):
        raise config.error("moe_layer_freq", "loaders disagree on any value but 1; list mlp_layer_types")
    dense = config.count("first_k_dense_replace")
    return [index >= dense for index in range(config.layers)]
