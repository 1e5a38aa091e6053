"""Mixtures of experts with ordinary attention."""

from gpusel.catalog.hf.blocks import (
    FLAGS,
    Decoder,
    Feeding,
    after_dense_layers,
    all_but_every,
    attention,
    attention_bias,
    dense_or,
    either,
    experts,
    mlp,
    rotary_layers,
    stack,
    windowed,
)
from gpusel.catalog.hf.config import Config
from gpusel.specs.mixers import Indexer


def _plain_experts(config: Config) -> Feeding:
    return experts(config, "num_local_experts", "intermediate_size")


def mixtral(config: Config) -> Decoder:
    return stack(config, windowed(config, attention(config)), _plain_experts(config))


def granite_moe(config: Config) -> Decoder:
    return stack(config, windowed(config, attention(config, attention_bias(config))), _plain_experts(config))


def minimax_m2(config: Config) -> Decoder:
    if 0 in config.counts("attn_type_list"):
        raise config.error("attn_type_list", "gpusel cannot count lightning attention (type 0)")
    return stack(config, windowed(config, attention(config, qk_norm="all_heads")), _plain_experts(config))


def minimax_m3(config: Config) -> Decoder:
    """Its sparse attention picks whole blocks of tokens."""
    nested = config.section("sparse_attention_config")

    def setting(nested_key: str, key: str) -> int:
        return nested.optional(nested_key) or config.size(key)

    blocks = setting("sparse_topk_blocks", "index_topk_blocks")
    indexer = Indexer(
        heads=setting("sparse_num_index_heads", "index_n_heads"),
        head_dim=setting("sparse_index_dim", "index_head_dim"),
        top_k=blocks * setting("sparse_block_size", "index_block_size"),
    )
    gated = config.flag("attention_output_gate")
    sparse = attention(config, "", "head", output_gate=gated, indexer=indexer).plus(2 * indexer.head_dim)
    indexed = config.per_layer("layer_types", {"indexed_attention": True, "full_attention": False})
    indexed = indexed or config.overlaid(nested).per_layer("sparse_attention_freq", FLAGS, spare=True)
    mixers = either(indexed or [False] * config.layers, sparse, attention(config, "", "head", output_gate=gated))
    routed = experts(config, "num_local_experts", "intermediate_size", config.count("shared_intermediate_size"))
    dense = mlp(config, config.size("dense_intermediate_size"))
    return stack(config, mixers, [routed if has_experts else dense for has_experts in after_dense_layers(config)])


def phi_moe(config: Config) -> Decoder:
    mixers = windowed(config, attention(config, attention_bias(config)))
    head_bias = config.size("vocab_size") if config.flag("lm_head_bias") else 0
    decoder = stack(config, mixers, _plain_experts(config), norms=4)
    return decoder._replace(other_parameters=2 * config.hidden + head_bias)


def olmoe(config: Config) -> Decoder:
    mixers = windowed(config, attention(config, attention_bias(config), "all_heads"))
    return stack(config, mixers, experts(config, "num_experts", "intermediate_size"))


def gpt_oss(config: Config) -> Decoder:
    mixers = windowed(config, attention(config, attention_bias(config)), all_but_every(config, 2))
    routed = experts(config, "num_local_experts", "intermediate_size", biased=True)
    sinks_and_router_bias = config.size("num_attention_heads") + config.size("num_local_experts")
    return stack(config, mixers, Feeding(routed.spec, sinks_and_router_bias))


def llama4(config: Config) -> Decoder:
    full = attention(config, attention_bias(config))
    mixers = windowed(config, full, rotary_layers(config), "attention_chunk_size")
    if config.has("moe_layers"):
        sparse = set(config.counts("moe_layers"))
    else:
        step = config.size("interleave_moe_layer_step")
        sparse = set(range(step - 1, config.layers, step))
    # Every expert layer has a shared expert, which no key mentions.
    routed = experts(config, "num_local_experts", "intermediate_size", config.size("intermediate_size"))
    dense = mlp(config, config.size("intermediate_size_mlp"))
    return stack(config, mixers, [routed if index in sparse else dense for index in range(config.layers)])


def shared_and_routed(config: Config, bias: bool = False) -> list[Feeding]:
    """DeepSeek's recipe: a few dense layers, then shared experts beside routed ones of the same width."""
    sparse = after_dense_layers(config)
    if not any(sparse):
        return [mlp(config, bias=bias)] * config.layers
    shared = (config.optional("n_shared_experts") or 0) * config.size("moe_intermediate_size")
    return dense_or(config, experts(config, "n_routed_experts", "moe_intermediate_size", shared, bias), sparse, bias)


def glm4_moe(config: Config) -> Decoder:
    full = attention(config, attention_bias(config, "qkv"), "head" if config.flag("use_qk_norm") else None)
    return stack(config, windowed(config, full), shared_and_routed(config))


def one_dense_layer(config: Config) -> Config:
    """For classes that ignore first_k_dense_replace, which the engines obey."""
    config = config.with_defaults(first_k_dense_replace=1)
    if not config.has("mlp_layer_types") and config.count("first_k_dense_replace") != 1:
        raise config.error("first_k_dense_replace", "loaders disagree on any value but 1; list mlp_layer_types")
    return config


def hy_v3(config: Config) -> Decoder:
    mixers = windowed(config, attention(config, attention_bias(config), "head"))
    return stack(config, mixers, shared_and_routed(one_dense_layer(config), config.flag("mlp_bias")))


def ernie_moe(config: Config) -> Decoder:
    bias, step = config.flag("use_bias"), config.size("moe_layer_interval")
    first, last = config.count("moe_layer_start_index"), config.count("moe_layer_end_index", minimum=-1)
    sparse = [first <= n and (last < 0 or n <= last) and (n + 1) % step == 0 for n in range(config.layers)]
    shared = config.count("moe_num_shared_experts") * config.size("moe_intermediate_size")
    routed = experts(config, "num_experts", "moe_intermediate_size", shared, bias)
    routed = routed.plus(config.size("num_experts"))  # the router's bias
    mixers = windowed(config, attention(config, "qkvo" if bias else ""))
    return stack(config, mixers, dense_or(config, routed, sparse, bias))
