"""One layer of an unknown architecture: the parts that its config could describe, kept if its tensors agree."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from pydantic import ValidationError

from gpusel.catalog.hf.blocks import Layer, Mixing, attention
from gpusel.catalog.hf.checkpoint import Weight
from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.families.latent import indexer, latent
from gpusel.catalog.hf.families.linear import kimi_delta
from gpusel.catalog.hf.families.qwen import delta_net
from gpusel.catalog.hf.families.state_space import recurrent_mixers
from gpusel.errors import FieldError
from gpusel.specs.feed_forward import Dense, Experts
from gpusel.specs.mixers import GroupedAttention, Indexer, Mixer

_FEEDS = re.compile(
    r"(^|\.)(mlp|ffn|feed_forward|\w*moe|experts|share\w*|router)(\.|$)|^(mixer\.)?(fc\d\w*|gate|up_proj|down_proj)$"
)
_MIXES = re.compile(r"(^|\.)(\w*attn|\w*attention|mixer|mamba|ssm|conv)\.")
_PLAIN_VECTOR = re.compile(r"norm|ln|bias|sink|scale")  # a convolution or a decay means that there is a state
_KEYS = re.compile(r"\.(k_proj|wk|key)$")
_VALUES = re.compile(r"\.(v_proj|wv|value)$")
_LATENT_PROJECTION = re.compile(r"latent|routed_expert_(up|down)")
_HEADS = re.compile(r"(swa_)?num_(sliding_)?attention_heads(_per_layer)?")
_KV_HEADS = re.compile(r"(swa_)?num_(global_)?(key_value_heads|attention_groups)")
_HEAD_DIM = re.compile(r"(swa_|global_|attention_)?head_dim")
_VALUE_DIM = re.compile(r"(swa_)?v_head_dim")
_MAX_CHOICES = 4
UNEXPLAINED_SHARE = 0.05  # of the weights that a token passes through, which may lie in matrices of unknown use


class DisagreementError(Exception):
    """Its message completes "The cache cannot be told, since ..."."""


def possible_mixers(config: Config) -> list[Mixer]:
    """Every mixer whose keys the config has."""
    builders = [*_attentions(config), *_latents(config), *recurrent_mixers(config)]
    builders += [partial(delta_net, config), partial(kimi_delta, config)]
    mixers = []
    for build in builders:
        with suppress(FieldError, ValidationError):
            mixers.append(build().spec)
    return mixers


def _attentions(config: Config) -> Iterator[Callable[[], Mixing]]:
    heads = _stated(config, "num_attention_heads", _HEADS)
    kv_heads = _stated(config, "num_key_value_heads", _KV_HEADS) or heads
    if config.get("multi_query") is True:
        kv_heads = [*kv_heads, 1]
    head_dims = _stated(config, "head_dim", _HEAD_DIM) or [config.hidden // count for count in heads[:1]]
    value_dims = [None, *_stated(config, "v_head_dim", _VALUE_DIM)]
    variants: list[dict[str, object]] = [{}, {"output_gate": True}, {"gate": "head"}, {"keys_as_values": True}]
    for count, kv_count, head_dim, value_dim in itertools.product(heads, kv_heads, head_dims, value_dims):
        shape = {"heads": count, "kv_heads": kv_count, "head_dim": head_dim, "value_dim": value_dim}
        for variant in variants:
            yield partial(attention, config, "", None, **shape, **variant)


def _latents(config: Config) -> Iterator[Callable[[], Mixing]]:
    indexers: list[Indexer | None] = [None]
    with suppress(FieldError):
        indexers = [indexer(config, shared) for shared in (False, True)]
    for picker in indexers:
        for gate in (None, "head", "value"):
            yield partial(latent, config, picker, gate)


def _stated(config: Config, key: str, variants: re.Pattern[str]) -> list[int]:
    """The key's value, then those that it has for some of the layers."""
    values = [config.get(key)]
    for section in (config.data, *(value for value in config.data.values() if isinstance(value, dict))):
        for name, value in section.items():
            if variants.fullmatch(name):
                values += value if isinstance(value, list) else [value]
    return list(dict.fromkeys(value for value in values if type(value) is int and value > 0))[:_MAX_CHOICES]


def role_of(weight: Weight, has_experts: bool) -> str | None:
    """`mixer`, or the role of a feed-forward matrix."""
    if not _FEEDS.search(weight.name):
        return "mixer" if _MIXES.search(weight.name) else None
    if not has_experts:
        return "mlp"
    return "experts" if is_routed(weight) else "shared_expert"


def is_routed(weight: Weight) -> bool:
    is_many = weight.copies > 1 or len(weight.shape) > 2
    return is_many and weight.is_matrix and bool(_FEEDS.search(weight.name)) and "share" not in weight.name


def infer_layer(config: Config, mixers: Sequence[Mixer], weights: Sequence[Weight]) -> Layer:
    hidden = config.hidden
    if any(weight.precision is None for weight in weights):
        raise DisagreementError("its weights are packed in a format that gpusel does not know")
    mixing = [weight for weight in weights if role_of(weight, False) == "mixer"]
    feeding = [weight for weight in weights if role_of(weight, False) == "mlp" and weight.is_matrix]
    mixer = _mixer(mixers, mixing, hidden) if mixing else None
    feed_forward = _feed_forward(config, feeding) if feeding else None
    explained = sum(matrix.parameters for part in (mixer, feed_forward) if part for matrix in part.matrices(hidden))
    visited = explained - (feed_forward.idle_parameters(hidden) if feed_forward else 0)
    unexplained = sum(weight.parameters for weight in weights if weight.is_matrix) - explained
    if not explained or not 0 <= unexplained <= UNEXPLAINED_SHARE * visited:
        raise DisagreementError("a layer has matrices whose use is unknown")
    return Layer(mixer, feed_forward, sum(weight.parameters for weight in weights) - explained)


def _mixer(mixers: Sequence[Mixer], weights: list[Weight], hidden: int) -> Mixer:
    """Sizes are compared, not shapes, since checkpoints fuse, transpose and pack their matrices."""
    size = sum(weight.parameters for weight in weights if weight.is_matrix)
    agreeing = [mixer for mixer in mixers if sum(matrix.parameters for matrix in mixer.matrices(hidden)) == size]
    agreeing = [mixer for mixer in agreeing if _has_the_same_parts(mixer, weights, hidden)]
    if not agreeing:
        raise DisagreementError("a layer's attention is not of a size that its config explains")
    return max(agreeing, key=lambda mixer: sum(cache.heads * cache.values for cache in mixer.caches()))


def _has_the_same_parts(mixer: Mixer, weights: list[Weight], hidden: int) -> bool:
    is_stateless = all(weight.is_matrix or _PLAIN_VECTOR.search(weight.name) for weight in weights)
    if is_stateless == bool(mixer.state_bytes):
        return False
    if not isinstance(mixer, GroupedAttention):
        return True
    sizes = {matrix.name: matrix.parameters for matrix in mixer.matrices(hidden)}
    keys = sum(weight.parameters for weight in weights if _KEYS.search(weight.name))
    values = sum(weight.parameters for weight in weights if _VALUES.search(weight.name))
    if not keys:  # fused with the queries
        return not mixer.keys_as_values
    return (keys, values) == (sizes["attention.k"], sizes.get("attention.v", 0))


def _feed_forward(config: Config, weights: list[Weight]) -> Dense | Experts:
    hidden = config.hidden
    routed = [weight for weight in weights if is_routed(weight)]
    if not routed:
        return _mlp([weight.parameters for weight in weights], hidden)
    count = config.optional("num_experts") or 0
    counts = {weight.copies if weight.copies > 1 else weight.shape[0] for weight in routed}
    if counts != {count} or not config.has("num_experts_per_tok"):
        raise DisagreementError("its config does not say how a token picks among these experts")
    latent_size = config.optional("moe_latent_size")
    expert = _mlp([weight.parameters // count for weight in routed], latent_size or hidden)
    others = [weight for weight in weights if not (is_routed(weight) or _LATENT_PROJECTION.search(weight.name))]
    # What is left beside the router is an MLP that every token visits.
    shared = [weight.parameters for weight in others if not re.search(r"(^|\.)gate$|router", weight.name)]
    return Experts(
        experts=count,
        active=config.size("num_experts_per_tok"),
        width=expert.width,
        gated=expert.gated,
        shared_width=_mlp(shared, hidden).width if shared else None,
        latent_size=latent_size,
    )


def _mlp(sizes: list[int], hidden: int) -> Dense:
    """The matrix that comes down is the smallest, whether or not those that go up are fused."""
    width, remainder = divmod(min(sizes), hidden)
    if remainder or sum(sizes) not in (2 * min(sizes), 3 * min(sizes)):
        raise DisagreementError("a layer's MLP is of an unknown form")
    return Dense(width=width, gated=sum(sizes) == 3 * min(sizes))
