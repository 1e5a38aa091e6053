"""DeepSeek's latent attention, dense and sparse, as it and others use it."""

from gpusel.catalog.hf.blocks import Decoder, Feeding, Layer, Mixing, layer, mlp, stack
from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.families.moe import one_dense_layer, shared_and_routed
from gpusel.specs.feed_forward import Experts
from gpusel.specs.mixers import Gate, Indexer, LatentAttention
from gpusel.specs.model import MAX_LAYERS


def latent(config: Config, indexer: Indexer | None = None, gate: Gate | None = None) -> Mixing:
    spec = LatentAttention(
        heads=config.size("num_attention_heads"),
        kv_rank=config.size("kv_lora_rank"),
        q_rank=config.optional("q_lora_rank"),
        nope_dim=config.size("qk_nope_head_dim"),
        rope_dim=config.count("qk_rope_head_dim"),
        value_dim=config.size("v_head_dim"),
        gate=gate,
        indexer=indexer,
    )
    norms = spec.kv_rank + (spec.q_rank or 0)
    biases = norms + spec.rope_dim + config.hidden if config.flag("attention_bias") else 0
    return Mixing(spec, norms + biases + (2 * indexer.head_dim if indexer and not indexer.shared else 0))


def indexer(config: Config, shared: bool = False, tokens_per_entry: int = 1) -> Indexer:
    return Indexer(
        heads=config.size("index_n_heads"),
        head_dim=config.size("index_head_dim"),
        top_k=config.size("index_topk"),
        tokens_per_entry=tokens_per_entry,
        shared=shared,
    )


def deepseek_v2(config: Config) -> Decoder:
    return stack(config, [latent(config)] * config.layers, shared_and_routed(config, config.flag("mlp_bias")))


def deepseek_v3(config: Config) -> Decoder:
    return stack(config, [latent(config)] * config.layers, shared_and_routed(config))


def glm4_moe_lite(config: Config) -> Decoder:
    return deepseek_v3(one_dense_layer(config))


def deepseek_v32(config: Config) -> Decoder:
    return stack(config, [latent(config, indexer(config))] * config.layers, shared_and_routed(config))


def glm_moe_dsa(config: Config) -> Decoder:
    kinds = {shared: latent(config, indexer(config, shared)) for shared in (False, True)}
    return stack(config, [kinds[shared] for shared in shared_indexers(config)], shared_and_routed(config))


def shared_indexers(config: Config) -> list[bool]:
    names = {"full": False, "shared": True, "F": False, "S": True}
    if listed := config.per_layer("indexer_types", names) or config.per_layer("index_topk_pattern", names):
        return listed
    period = config.optional("index_topk_freq") or 1
    offset = config.count("index_skip_topk_offset") if config.has("index_skip_topk_offset") else 2
    return [max(index - offset + 1, 0) % period != 0 for index in range(config.layers)]


def with_streams(config: Config, one: Layer, weights: int | None = None, scales: int = 3) -> Layer:
    """Before each part, a small matrix makes the `weights` that mix the parallel residual streams."""
    streams = config.size("hc_mult")
    weights = weights or (2 + streams) * streams
    mix = (weights, streams * config.hidden)
    return one.plus(2 * (weights + scales), mix, mix)


def norm_and_merged_streams(config: Config) -> int:
    streams = config.size("hc_mult")
    return config.hidden + streams * streams * config.hidden + streams + 1


def hy_v4(config: Config) -> Decoder:
    sinks = config.size("num_attention_heads")
    kinds = {shared: latent(config, indexer(config, shared), "value").plus(sinks) for shared in (False, True)}
    plain = stack(config, [kinds[shared] for shared in shared_indexers(config)], shared_and_routed(config))
    layers = [with_streams(config, one, 2 * config.size("hc_mult"), scales=2) for one in plain.layers]
    return Decoder(layers, norm_and_merged_streams(config))


def longcat_flash(config: Config) -> Decoder:
    """Each of its layers is two of ours. The experts run beside the second MLP, as beside a shared expert."""
    real, weightless = config.size("n_routed_experts"), config.optional("zero_expert_num") or 0
    active = max(round(config.size("moe_topk") * real / (real + weightless)), 1)
    dense, mixing = mlp(config), latent(config)
    routed = Experts(
        experts=real, active=active, width=config.size("expert_ffn_hidden_size"), shared_width=dense.spec.width
    )
    first, second = layer(config, mixing, dense), layer(config, mixing, Feeding(routed))
    decoder = Decoder(
        [first, second.plus(weightless * config.hidden)] * config.size("num_layers", maximum=MAX_LAYERS // 2)
    )
    caveat = f"Its router also picks weightless experts. A token is taken to visit the mean of {active} real ones."
    return decoder._replace(caveats=(caveat,)) if weightless else decoder
