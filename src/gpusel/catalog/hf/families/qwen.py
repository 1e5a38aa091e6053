"""Qwen 2 and 3, and the later hybrids of linear and full attention."""

import itertools
import math

from gpusel.catalog.hf.blocks import (
    Decoder,
    Feeding,
    Mixing,
    all_but_every,
    attention,
    attention_bias,
    dense_or,
    experts,
    mlp,
    stack,
    windowed,
)
from gpusel.catalog.hf.config import Config
from gpusel.specs.mixers import Indexer
from gpusel.specs.model import HostTables
from gpusel.specs.recurrent import DeltaNet

_LINEAR = {
    "linear_attention": True,
    "full_attention": False,
    "indexed_attention": False,
    "qwen_sparse_attention": False,
}
_MAX_HASH_TABLES = 256


def _late_windows(config: Config, full: Mixing) -> list[Mixing]:
    """These files state a window whether or not it is used."""
    if not config.flag("use_sliding_window"):
        return [full] * config.layers
    first = config.optional("max_window_layers") or 0
    return windowed(config, full, [index >= first for index in range(config.layers)])


def qwen2(config: Config) -> Decoder:
    return stack(config, _late_windows(config, attention(config, "qkv")), mlp(config))


def qwen3(config: Config) -> Decoder:
    return stack(config, _late_windows(config, attention(config, attention_bias(config), "head")), mlp(config))


def _experts(config: Config, shared: bool) -> Feeding:
    width = config.count("shared_expert_intermediate_size") if shared else 0
    routed = experts(config, "num_experts", "moe_intermediate_size", width)
    return Feeding(routed.spec, config.hidden if shared else 0)  # the shared expert's one-row gate


def _stepped_experts(config: Config, shared: bool) -> list[Feeding]:
    if not config.count("num_experts"):
        return [mlp(config)] * config.layers
    dense, step = set(config.counts("mlp_only_layers")), config.size("decoder_sparse_step")
    sparse = [index not in dense and (index + 1) % step == 0 for index in range(config.layers)]
    return dense_or(config, _experts(config, shared), sparse)


def qwen2_moe(config: Config) -> Decoder:
    full = attention(config, "qkv" if config.flag("qkv_bias") else "")
    end = config.count("max_window_layers") if config.flag("use_sliding_window") else 0
    mixers = windowed(config, full, [index < end and index % 2 == 0 for index in range(config.layers)])
    return stack(config, mixers, _stepped_experts(config, shared=True))


def qwen3_moe(config: Config) -> Decoder:
    full = attention(config, attention_bias(config), "head")
    mixers = windowed(config, full) if config.flag("use_sliding_window") else [full] * config.layers
    return stack(config, mixers, _stepped_experts(config, shared=False))


def delta_net(config: Config) -> Mixing:
    spec = DeltaNet(
        key_heads=config.size("linear_num_key_heads"),
        value_heads=config.size("linear_num_value_heads"),
        key_dim=config.size("linear_key_head_dim"),
        value_dim=config.size("linear_value_head_dim"),
        conv_kernel=config.size("linear_conv_kernel_dim"),
    )
    return Mixing(spec, spec.conv_width * spec.conv_kernel + 2 * spec.value_heads + spec.value_dim)


def _hybrid_mixers(config: Config, indexer: Indexer | None = None) -> list[Mixing]:
    linear = delta_net(config)
    full = attention(config, attention_bias(config), "head", output_gate=True, indexer=indexer)
    if indexer:
        full = full.plus(2 * indexer.head_dim)
    kinds = config.per_layer("layer_types", _LINEAR)
    kinds = kinds or all_but_every(config, config.optional("full_attention_interval") or 4)
    return [linear if is_linear else full for is_linear in kinds]


def qwen3_next(config: Config) -> Decoder:
    return stack(config, _hybrid_mixers(config), _stepped_experts(config, shared=True))


def qwen3_5(config: Config) -> Decoder:
    return stack(config, _hybrid_mixers(config), mlp(config))


def qwen3_5_moe(config: Config) -> Decoder:
    return stack(config, _hybrid_mixers(config), _experts(config, shared=True))


def qwen4_exp(config: Config) -> Decoder:
    indexer = Indexer(
        heads=config.size("indexer_n_heads"),
        head_dim=config.size("indexer_head_dim"),
        top_k=config.size("indexer_budget"),
        tokens_per_entry=config.size("indexer_compress_ratio"),
    )
    plain = stack(config, _hybrid_mixers(config, indexer), _experts(config, shared=True), norms=0)
    # Each part reads from and writes to several residual streams, through a norm and three matrices.
    streams, rank = config.size("hc_count"), config.size("hc_lowrank")
    wide = streams * config.hidden
    mixing = [(rank, wide), (wide, rank), (streams, wide)]
    layers = [one.plus(2 * wide, *mixing, *mixing) for one in plain.layers]
    width = config.optional("ple_embed_dim") or config.hidden
    numbers = sorted(set(config.counts("ple_layer_ids", minimum=1)))
    if numbers and numbers[-1] > config.layers:
        raise config.error("ple_layer_ids", f"names layer {numbers[-1]} of {config.layers}")
    for number in numbers:
        vectors = wide * (3 + config.size("ple_conv_kernel_size"))
        layers[number - 1] = layers[number - 1].plus(vectors, (wide, width), (config.hidden, width))
    return Decoder(layers, wide * (1 + 2 * rank), host_tables=_ngram_tables(config, len(numbers), width))


def _ngram_tables(config: Config, layers: int, width: int) -> HostTables | None:
    """Each head of each such layer hashes n-grams into a table whose length is the next prime."""
    if not layers:
        return None
    heads = (config.count("ngram_size", minimum=2) - 1) * config.size("heads_per_ngram")
    if layers * heads > _MAX_HASH_TABLES:
        raise config.error("heads_per_ngram", f"makes more than the limit of {_MAX_HASH_TABLES} n-gram tables")
    candidates = itertools.count(config.count("ngram_vocab_size_base", minimum=2, maximum=10**8))
    primes = (n for n in candidates if all(n % factor for factor in range(2, math.isqrt(n) + 1)))
    multiple = config.size("make_ngram_vocab_size_divisible_by")
    rows = sum(math.ceil(sum(itertools.islice(primes, heads)) / multiple) * multiple for _ in range(layers))
    return HostTables(rows=rows, width=width // heads)
