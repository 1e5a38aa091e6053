"""Mixtures of experts that alternate full and sliding layers, often of different shapes."""

from typing import Any

from gpusel.catalog.hf.blocks import (
    FLAGS,
    Decoder,
    Mixing,
    after_dense_layers,
    all_but_every,
    attention,
    attention_bias,
    dense_or,
    either,
    experts,
    layer,
    listed_layers,
    mlp,
    sliding_layers,
    stack,
    windowed,
    with_window,
)
from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.families.moe import shared_and_routed
from gpusel.specs.feed_forward import Experts
from gpusel.specs.mixers import Gate, Indexer

_GATES: dict[object, Gate | None] = {True: "head", "per-head": "head", "per-element": "value", False: None}


def _heads(config: Config, prefix: str) -> dict[str, Any]:
    """A sliding layer's own keys start with swa_."""
    keys = {"heads": "num_attention_heads", "kv_heads": "num_key_value_heads", "head_dim": "head_dim"}
    return {field: config.optional(prefix + key) or config.size(key) for field, key in keys.items()}


def step(config: Config) -> Decoder:
    """Step-3.5, 3.7 and 5. Lists for the layers run on into those of multi-token prediction."""
    gate = "head" if config.flag("use_head_wise_attn_gate") else None
    other = config.overlaid(config.section("attention_other_setting"))
    short = attention(
        other, attention_bias(config), "head", gate=gate, heads=other.optional("num_sliding_attention_heads")
    )
    short = with_window(config, short)
    slides = sliding_layers(config, [False] * config.layers, spare=True)
    routed = experts(config, "n_routed_experts", "moe_intermediate_size", config.count("share_expert_dim"))
    key = "moe_layers_enum" if config.has("moe_layers_enum") else "moe_layer_list"
    sparse = listed_layers(config, key) if config.has(key) else after_dense_layers(config)
    decoder = stack(config, either(slides, short, _full_step_attention(config, gate)), dense_or(config, routed, sparse))
    # Each has its own output head.
    return decoder._replace(
        mtp_layer=layer(config, short, mlp(config)).plus(0, (config.size("vocab_size"), config.hidden))
    )


def _full_step_attention(config: Config, gate: str | None) -> Mixing:
    sparse = config.section("sparse_config")
    if not sparse.flag("enabled"):
        return attention(config, attention_bias(config), "head", gate=gate)
    heads, width, block = (sparse.size(key) for key in ("sparse_indexer_num_heads", "proxy_dim", "region_block_size"))
    indexer = Indexer(heads=heads, head_dim=width, top_k=sparse.size("topk") * block, tokens_per_entry=block)
    mixing = attention(config, attention_bias(config), "head", gate=gate, indexer=indexer)
    # Two norms, the gate that pools its keys, a weight for each of its heads, and a scale for each query head.
    return mixing.plus(3 * width + config.size("num_attention_heads"), (width, config.hidden), (heads, config.hidden))


def mimo_v2(config: Config) -> Decoder:
    def mixing(prefix: str, sinks_key: str) -> Mixing:
        shape = _heads(config, prefix)
        value_dim = config.optional(f"{prefix}v_head_dim") or config.size("v_head_dim")
        sinks = shape["heads"] if config.flag(sinks_key) else 0
        return attention(config, attention_bias(config, "qkv"), None, value_dim=value_dim, **shape).plus(sinks)

    config = config.with_defaults(swa_num_key_value_heads=2 * config.size("num_key_value_heads"))
    short = with_window(config, mixing("swa_", "add_swa_attention_sink_bias"))
    pattern = config.per_layer("hybrid_layer_pattern", FLAGS, spare=True) or [False, *all_but_every(config, 6)[1:]]
    mixers = either(sliding_layers(config, pattern), short, mixing("", "add_full_attention_sink_bias"))
    return stack(config, mixers, shared_and_routed(config))


def laguna(config: Config) -> Decoder:
    key = "num_attention_heads_per_layer"
    heads = config.counts(key, minimum=1) or [config.size("num_attention_heads")] * config.layers
    if len(heads) != config.layers:
        raise config.error(key, f"lists {len(heads):,} layers, but num_hidden_layers is {config.layers}")
    gate = config.choice("gating", config.get("gating"), _GATES)
    full = {count: attention(config, attention_bias(config), "head", heads=count, gate=gate) for count in set(heads)}
    slides = zip(heads, sliding_layers(config, [False] * config.layers), strict=True)
    mixers = [with_window(config, full[count]) if slide else full[count] for count, slide in slides]
    routed = experts(config, "num_experts", "moe_intermediate_size", config.count("shared_expert_intermediate_size"))
    routed = routed.plus(config.size("num_experts"))  # the router's bias
    return stack(config, mixers, dense_or(config, routed, after_dense_layers(config)))


def afmoe(config: Config) -> Decoder:
    full = attention(config, attention_bias(config), "head", gate="value")
    mixers = windowed(config, full, all_but_every(config, config.size("global_attn_every_n_layers")))
    router_bias = config.size("n_routed_experts")
    feeds = [feed.plus(router_bias) if isinstance(feed.spec, Experts) else feed for feed in shared_and_routed(config)]
    return stack(config, mixers, feeds, norms=4)


def inkling(config: Config) -> Decoder:
    """A publisher's file gives the experts' width as intermediate_size; transformers saves it as the dense one's."""
    width_key = "intermediate_size" if config.has("dense_intermediate_size") else "moe_intermediate_size"
    dense = mlp(config, config.optional("dense_intermediate_size")).plus(1)
    shared = config.count("n_shared_experts")
    routed = experts(config, "n_routed_experts", width_key, shared * config.size(width_key))
    routed = routed.plus(shared * config.hidden + 1)  # the router also weighs the shared experts
    slides = config.per_layer("layer_types", {"hybrid_sliding": True, "hybrid": False})
    if not slides:
        slides = listed_layers(config, "local_layer_ids") if config.has("local_layer_ids") else all_but_every(config, 6)
    short = with_window(config, _inkling_attention(config, "swa_", config.size("sliding_window")))
    full = _inkling_attention(config, "", config.size("rel_extent"))
    decoder = stack(
        config, either(slides, short, full), [routed if sparse else dense for sparse in after_dense_layers(config)]
    )
    return decoder._replace(other_parameters=2 * config.hidden, mtp_layer=layer(config, full, dense))


def _inkling_attention(config: Config, prefix: str, distances: int) -> Mixing:
    """Positions are relative and learnt. Short convolutions follow K, V and each of the layer's two parts."""
    shape, rank = _heads(config, prefix), config.size("d_rel")
    convolutions = 2 * (shape["kv_heads"] * shape["head_dim"] + config.hidden) * config.size("conv_kernel_size")
    mixing = attention(config, "", "head", rope_dim=0, conv_state=convolutions, **shape)
    return mixing.plus(convolutions + rank * distances, (shape["heads"] * rank, config.hidden))
