"""Hybrids of linear and latent attention: Kimi Linear and K3, GLM-5.3 and Ling."""

from gpusel.catalog.hf.blocks import (
    Decoder,
    Mixing,
    after_dense_layers,
    all_but_every,
    dense_or,
    either,
    experts,
    listed_layers,
    stack,
)
from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.families.latent import indexer, latent, shared_indexers, with_streams
from gpusel.catalog.hf.families.moe import shared_and_routed
from gpusel.specs.recurrent import KimiDelta, LinearAttention

_LINEAR = {
    "linear_attention": True,
    **dict.fromkeys(("full_attention", "indexed_attention", "deepseek_sparse_attention"), False),
}


def _kda(spec: KimiDelta) -> Mixing:
    # Three convolutions and a bias for each channel, a decay for each head, and the output's norm.
    return Mixing(spec, spec.width * (3 * spec.conv_kernel + 1) + spec.heads + spec.head_dim)


def kimi_delta(config: Config) -> Mixing:
    nested = config.section("linear_attn_config")
    head_dim = nested.optional("head_dim") or config.size("linear_head_dim")
    spec = KimiDelta(
        heads=nested.optional("num_heads") or config.size("linear_num_heads"),
        head_dim=head_dim,
        gate_rank=None if nested.flag("use_full_rank_gate") else head_dim,
        decay_rank=head_dim,
        conv_kernel=nested.optional("short_conv_kernel_size") or config.size("linear_conv_kernel_dim"),
    )
    return _kda(spec)


def _linear_layers(config: Config, first: int) -> list[bool]:
    nested = config.section("linear_attn_config")
    if listed := config.per_layer("layer_types", _LINEAR):
        return listed
    if not nested.has("kda_layers"):
        raise nested.error("kda_layers", "this key is required, or else layer_types")
    return listed_layers(config, "kda_layers", first, nested)


def kimi_linear(config: Config) -> Decoder:
    full = latent(config, gate="value" if config.flag("mla_use_output_gate") else None)
    latent_size = config.optional("routed_expert_hidden_size")
    shared = (config.optional("n_shared_experts") or 0) * config.size("moe_intermediate_size")
    routed = experts(config, "n_routed_experts", "moe_intermediate_size", shared, latent_size=latent_size)
    if latent_size and config.flag("latent_moe_use_norm"):
        routed = routed.plus(latent_size)
    # Where each part attends over the outputs of earlier blocks, it has a norm and a query for that.
    vectors = 3 if config.optional("attn_res_block_size") else 1
    mixers = either(_linear_layers(config, first=1), kimi_delta(config), full)
    decoder = stack(config, mixers, dense_or(config, routed, after_dense_layers(config)), norms=2 * vectors)
    return decoder._replace(other_parameters=vectors * config.hidden)


def glm5_next(config: Config) -> Decoder:
    pooled = config.size("index_kpool")
    picking = indexer(config, tokens_per_entry=pooled)
    # The indexer pools its keys through a gate, with a bias for each position.
    own = latent(config, picking).plus(pooled * picking.head_dim, (picking.head_dim, config.hidden))
    full = either(shared_indexers(config), latent(config, indexer(config, True, pooled)), own)
    linear = kimi_delta(config)
    mixers = [linear if is_linear else one for is_linear, one in zip(_linear_layers(config, 0), full, strict=True)]
    return Decoder([with_streams(config, one) for one in stack(config, mixers, shared_and_routed(config)).layers])


def _ling(config: Config, linear: Mixing, full: Mixing) -> Decoder:
    is_linear = config.per_layer("layer_types", _LINEAR) or all_but_every(config, config.size("layer_group_size"))
    return stack(config, either(is_linear, linear, full), shared_and_routed(config))


def ling_2_5(config: Config) -> Decoder:
    spec = LinearAttention(heads=config.size("num_attention_heads"), head_dim=config.size("head_dim"))
    norms = spec.width + (2 * spec.head_dim if config.flag("use_qk_norm") else 0)
    return _ling(config, Mixing(spec, norms), latent(config))


def ling_3(config: Config) -> Decoder:
    heads, kernel = config.size("num_attention_heads"), config.size("short_conv_kernel_size")
    linear = _kda(KimiDelta(heads=heads, head_dim=config.size("head_dim"), conv_kernel=kernel))
    return _ling(config, linear, latent(config, gate="head"))
