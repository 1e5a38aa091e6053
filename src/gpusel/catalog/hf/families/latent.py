"""DeepSeek's attention, as it and others use it: latent, sparse and compressed."""

from gpusel.catalog.hf.blocks import Decoder, Layer, Mixing, experts, layer, stack
from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.families.moe import one_dense_layer, shared_and_routed
from gpusel.specs.mixers import CompressedAttention, Indexer, LatentAttention

_SPARSE, _HEAVY, _WINDOW = "compressed_sparse_attention", "heavily_compressed_attention", "sliding_attention"


def _latent(config: Config, indexer: Indexer | None = None) -> Mixing:
    spec = LatentAttention(
        heads=config.size("num_attention_heads"),
        kv_rank=config.size("kv_lora_rank"),
        q_rank=config.optional("q_lora_rank"),
        nope_dim=config.size("qk_nope_head_dim"),
        rope_dim=config.size("qk_rope_head_dim"),
        value_dim=config.size("v_head_dim"),
        indexer=indexer,
    )
    norms = spec.kv_rank + (spec.q_rank or 0)
    biases = norms + spec.rope_dim + config.hidden if config.flag("attention_bias") else 0
    return Mixing(spec, norms + biases + (2 * indexer.head_dim if indexer and not indexer.shared else 0))


def _indexer(config: Config, shared: bool = False, tokens_per_entry: int = 1) -> Indexer:
    return Indexer(
        heads=config.size("index_n_heads"),
        head_dim=config.size("index_head_dim"),
        top_k=config.size("index_topk"),
        tokens_per_entry=tokens_per_entry,
        shared=shared,
    )


def deepseek_v2(config: Config) -> Decoder:
    return stack(config, [_latent(config)] * config.layers, shared_and_routed(config, config.flag("mlp_bias")))


def deepseek_v3(config: Config) -> Decoder:
    return stack(config, [_latent(config)] * config.layers, shared_and_routed(config))


def glm4_moe_lite(config: Config) -> Decoder:
    return deepseek_v3(one_dense_layer(config))


def deepseek_v32(config: Config) -> Decoder:
    return stack(config, [_latent(config, _indexer(config))] * config.layers, shared_and_routed(config))


def glm_moe_dsa(config: Config) -> Decoder:
    kinds = {shared: _latent(config, _indexer(config, shared)) for shared in (False, True)}
    return stack(config, [kinds[shared] for shared in _shared_indexers(config)], shared_and_routed(config))


def _shared_indexers(config: Config) -> list[bool]:
    names = {"full": False, "shared": True, "F": False, "S": True}
    if listed := config.per_layer("indexer_types", names) or config.per_layer("index_topk_pattern", names):
        return listed
    period = config.optional("index_topk_freq") or 1
    offset = config.count("index_skip_topk_offset") if config.has("index_skip_topk_offset") else 2
    return [max(index - offset + 1, 0) % period != 0 for index in range(config.layers)]


def deepseek_v4(config: Config) -> Decoder:
    kinds = (
        config.per_layer("layer_types", {kind: kind for kind in (_WINDOW, _SPARSE, _HEAVY)}, spare=True)
        or config.per_layer("compress_ratios", {0: _WINDOW, 4: _SPARSE, 128: _HEAVY}, spare=True)
        or [_SPARSE if index > 1 and index % 2 else _HEAVY for index in range(config.layers)]
    )
    built = {kind: _v4_layer(config, kind) for kind in dict.fromkeys(kinds)}
    streams = config.size("hc_mult")
    merge_streams = streams * streams * config.hidden + streams + 1
    return Decoder([built[kind] for kind in kinds], config.hidden + merge_streams)


def _v4_layer(config: Config, kind: str) -> Layer:
    width = "moe_intermediate_size"
    feeding = experts(config, "n_routed_experts", width, config.size(width), config.flag("mlp_bias"))
    # Before each part, a small matrix decides how the parallel residual streams are mixed.
    streams = config.size("hc_mult")
    weights = (2 + streams) * streams
    mix = (weights, streams * config.hidden)
    return layer(config, _compressed(config, kind), feeding).plus(2 * (weights + 3), mix, mix)


def _compressed(config: Config, kind: str) -> Mixing:
    key, usual = ("compress_rate_csa", 4) if kind == _SPARSE else ("compress_rate_hca", 128)
    rate = config.optional(key) or config.section("compress_rates").optional(kind) or usual
    head_dim = config.size("head_dim")
    spec = CompressedAttention(
        heads=config.size("num_attention_heads"),
        head_dim=head_dim,
        rope_dim=config.optional("qk_rope_head_dim") or max(head_dim // 8, 1),
        q_rank=config.size("q_lora_rank"),
        output_groups=config.size("o_groups"),
        output_rank=config.size("o_lora_rank"),
        window=config.size("sliding_window"),
        tokens_per_entry=None if kind == _WINDOW else rate,
        indexer=_indexer(config, tokens_per_entry=rate) if kind == _SPARSE else None,
    )
    vectors = spec.q_rank + head_dim + spec.heads  # two norms, and a sink for each head
    if spec.indexer:  # each pool has a norm, and a bias for each position in it
        vectors += (2 * rate + 1) * (head_dim + spec.indexer.head_dim)
    elif spec.tokens_per_entry:
        vectors += (rate + 1) * head_dim
    return Mixing(spec, vectors)
