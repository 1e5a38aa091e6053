"""Mamba and short convolutions, alone and mixed with attention."""

import math
from collections.abc import Callable

from gpusel.catalog.hf.blocks import (
    Decoder,
    Layer,
    Mixing,
    after_dense_layers,
    attention,
    attention_bias,
    dense_or,
    either,
    experts,
    layer,
    listed_layers,
    mlp,
    stack,
)
from gpusel.catalog.hf.config import Config
from gpusel.specs.model import MAX_LAYERS
from gpusel.specs.recurrent import Mamba, Mamba2, ShortConv

_MIXERS = {"mamba": "M", "linear_attention": "M", "attention": "*", "full_attention": "*"}
_BLOCKS = {**_MIXERS, "mlp": "-", "moe": "E", **{letter: letter for letter in "M*-E"}}


def _biases(config: Config, spec: Mamba | Mamba2, conv_width: int) -> int:
    """With the convolution's own weights."""
    projections = [m for m in spec.matrices(config.hidden) if m.name in ("recurrent.in", "recurrent.out")]
    biases = sum(matrix.outputs for matrix in projections) if config.flag("use_bias") else 0
    if config.flag("use_conv_bias"):
        biases += conv_width
    return biases + conv_width * spec.conv_kernel


def _mamba(config: Config, width: int, normed: bool = False) -> Mixing:
    automatic = config.get("time_step_rank") in ("auto", None)
    spec = Mamba(
        width=width,
        state_dim=config.size("state_size"),
        step_rank=math.ceil(config.hidden / 16) if automatic else config.size("time_step_rank"),
        conv_kernel=config.size("conv_kernel"),
    )
    decay_skip_and_step_bias = width * (spec.state_dim + 2)
    norms = spec.step_rank + 2 * spec.state_dim if normed else 0
    return Mixing(spec, decay_skip_and_step_bias + norms + _biases(config, spec, width))


def _mamba2(config: Config, heads: int, head_dim: int) -> Mixing:
    spec = Mamba2(
        heads=heads,
        head_dim=head_dim,
        state_dim=config.size("state_size"),
        groups=config.size("n_groups"),
        conv_kernel=config.size("conv_kernel"),
    )
    return Mixing(spec, 3 * heads + spec.width + _biases(config, spec, spec.conv_width))


def _expanded_mamba2(config: Config, heads_key: str) -> Mixing:
    width, heads = config.size("expand") * config.hidden, config.size(heads_key)
    if width % heads:
        raise config.error(heads_key, f"{heads} heads do not divide the {width} channels")
    return _mamba2(config, heads, width // heads)


def mamba(config: Config) -> Decoder:
    width = config.optional("intermediate_size") or config.size("expand") * config.hidden
    return Decoder([layer(config, _mamba(config, width), None, norms=1)] * config.layers)


def mamba2(config: Config) -> Decoder:
    return Decoder([layer(config, _expanded_mamba2(config, "num_heads"), None, norms=1)] * config.layers)


def _periodic(config: Config, name: str) -> list[bool]:
    period = config.size(f"{name}_layer_period")
    offset = config.count(f"{name}_layer_offset", maximum=period - 1)
    return [index % period == offset for index in range(config.layers)]


def jamba(config: Config) -> Decoder:
    recurrent = _mamba(config, config.size("expand") * config.hidden, normed=True)
    full = attention(config, rope_dim=0)
    mixers = [full if attends else recurrent for attends in _periodic(config, "attn")]
    if config.size("num_experts") == 1:
        return stack(config, mixers, mlp(config))
    routed = experts(config, "num_experts", "intermediate_size")
    return stack(config, mixers, dense_or(config, routed, _periodic(config, "expert")))


def granite_hybrid(config: Config) -> Decoder:
    kinds = config.per_layer("layer_types", _MIXERS) or ["M"] * config.layers
    rope = {} if config.text("position_embedding_type") == "rope" else {"rope_dim": 0}
    mixers = {}
    if "M" in kinds:
        mixers["M"] = _expanded_mamba2(config, "mamba_n_heads")
    if "*" in kinds:
        mixers["*"] = attention(config, attention_bias(config), None, **rope)
    shared = config.count("shared_intermediate_size")
    if config.count("num_local_experts"):
        feeding = experts(config, "num_local_experts", "intermediate_size", shared)
    else:
        feeding = mlp(config, config.size("shared_intermediate_size"))
    return stack(config, [mixers[kind] for kind in kinds], feeding)


def nemotron_h(config: Config) -> Decoder:
    """A layer is one thing only, and the list of them decides how many there are."""
    key = "layers_block_type" if config.has("layers_block_type") else "hybrid_override_pattern"
    names = config.items(key)
    if not 0 < len(names) <= MAX_LAYERS:
        raise config.error(key, f"should list from 1 to the limit of {MAX_LAYERS:,} layers, not {len(names):,}")
    kinds = [config.choice(key, name, _BLOCKS) for name in names]
    built = {kind: _nemotron_layer(config, kind) for kind in dict.fromkeys(kinds)}
    return Decoder([built[kind] for kind in kinds])


def _nemotron_layer(config: Config, kind: str) -> Layer:
    bias = config.flag("mlp_bias")
    if kind == "M":
        mixing = _mamba2(config, config.size("mamba_num_heads"), config.size("mamba_head_dim"))
        return layer(config, mixing, None, norms=1)
    if kind == "*":
        head_dim = None if config.has("head_dim") else config.optional("attention_head_dim")
        return layer(config, attention(config, head_dim=head_dim, rope_dim=0), None, norms=1)
    if kind == "-":
        return layer(config, None, mlp(config, bias=bias, gated=False), norms=1)
    shared, latent = config.size("moe_shared_expert_intermediate_size"), config.optional("moe_latent_size")
    width = "moe_intermediate_size"
    feeding = experts(config, "n_routed_experts", width, shared, bias, gated=False, latent_size=latent)
    return layer(config, None, feeding, norms=1)


def short_conv(config: Config) -> Mixing:
    spec = ShortConv(width=config.hidden, conv_kernel=config.size("conv_L_cache"))
    biases = 3 + 1 + 1 if config.flag("conv_bias") else 0  # going in, of the convolution, and coming out
    return Mixing(spec, (spec.conv_kernel + biases) * spec.width)


def lfm2_moe(config: Config) -> Decoder:
    attends = config.per_layer("layer_types", {"conv": False, "full_attention": True})
    if not (attends or config.has("full_attn_idxs")):
        raise config.error("layer_types", "this key is required")
    mixers = either(
        attends or listed_layers(config, "full_attn_idxs"), attention(config, "", "head"), short_conv(config)
    )
    routed = experts(config, "num_experts", "moe_intermediate_size")
    return stack(config, mixers, dense_or(config, routed, after_dense_layers(config)))


def recurrent_mixers(config: Config) -> list[Callable[[], Mixing]]:
    """Each way in which these families describe one, to be tried on an unknown architecture."""
    return [
        lambda: _mamba2(config, config.size("mamba_num_heads"), config.size("mamba_head_dim")),
        lambda: _expanded_mamba2(config, "mamba_num_heads"),
        lambda: _mamba(config, config.size("expand") * config.hidden),
        lambda: _mamba(config, config.size("intermediate_size")),
        lambda: short_conv(config),
    ]
