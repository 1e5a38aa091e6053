"""Families in the GPT-2 mould: two-matrix MLPs, and norms with biases."""

from typing import Any

from gpusel.catalog.hf.blocks import Decoder, Mixing, attention, attention_bias, layer, mlp, stack, windowed
from gpusel.catalog.hf.config import Config


def _multi_head(config: Config, bias: str, kv_heads: int | None = None, **shape: Any) -> Mixing:
    """These classes know no head_dim or num_key_value_heads."""
    heads = config.size("num_attention_heads")
    if config.hidden % heads:
        raise config.error("num_attention_heads", f"{heads} heads do not divide a hidden size of {config.hidden}")
    return attention(config, bias, kv_heads=kv_heads or heads, head_dim=config.hidden // heads, **shape)


def _uniform(config: Config, mixing: Mixing, width: int, other: int, bias: bool = True, norms: int = 4) -> Decoder:
    return Decoder([layer(config, mixing, mlp(config, width, bias, gated=False), norms)] * config.layers, other)


def gpt2(config: Config, kv_heads: int | None = None) -> Decoder:
    if config.flag("add_cross_attention"):
        raise config.error("add_cross_attention", "gpusel cannot count cross-attention")
    table_and_norm = (config.size("max_position_embeddings") + 2) * config.hidden
    width = config.optional("n_inner") or 4 * config.hidden
    return _uniform(config, _multi_head(config, "qkvo", kv_heads, rope_dim=0), width, table_and_norm)


def gpt_bigcode(config: Config) -> Decoder:
    return gpt2(config, 1 if config.flag("multi_query") else None)


def phi(config: Config) -> Decoder:
    mixing = attention(config, "qkvo")
    if config.flag("qk_layernorm"):
        mixing = Mixing(mixing.spec, mixing.vectors + 4 * (config.hidden // config.size("num_attention_heads")))
    norm_and_head_bias = 2 * config.hidden + config.size("vocab_size")
    return _uniform(config, mixing, config.size("intermediate_size"), norm_and_head_bias, norms=2)


def nemotron(config: Config) -> Decoder:
    mixing, width = attention(config, attention_bias(config)), config.size("intermediate_size")
    return _uniform(config, mixing, width, 2 * config.hidden, config.flag("mlp_bias"))


def gpt_neox(config: Config) -> Decoder:
    mixing = _multi_head(config, attention_bias(config))
    return _uniform(config, mixing, config.size("intermediate_size"), 2 * config.hidden)


def bloom(config: Config) -> Decoder:
    two_norms = 4 * config.hidden  # one follows the embedding
    return _uniform(config, _multi_head(config, "qkvo", rope_dim=0), 4 * config.hidden, two_norms)


def opt(config: Config) -> Decoder:
    hidden, bias = config.hidden, config.flag("enable_bias")
    norm = 2 if config.flag("layer_norm_elementwise_affine") else 0
    embedding = config.optional("word_embed_proj_dim") or hidden
    other = (config.size("max_position_embeddings") + 2) * hidden
    if embedding != hidden:
        other += 2 * embedding * hidden
    if config.flag("do_layer_norm_before") and not config.flag("_remove_final_layer_norm"):
        other += norm * hidden
    mixing = _multi_head(config, "qkvo" if bias else "", rope_dim=0)
    decoder = _uniform(config, mixing, config.size("ffn_dim"), other, bias, 2 * norm)
    return decoder._replace(embedding_size=None if embedding == hidden else embedding)


def falcon(config: Config) -> Decoder:
    new, bias = config.flag("new_decoder_architecture"), config.flag("bias")
    kv_heads = config.optional("num_kv_heads") if new else 1 if config.flag("multi_query") else None
    norms = (config.optional("num_ln_in_parallel_attn") or 1 + new) if config.flag("parallel_attn") else 2
    mixing = _multi_head(config, "qkvo" if bias else "", kv_heads)
    width = config.optional("ffn_hidden_size") or 4 * config.hidden
    return _uniform(config, mixing, width, 2 * config.hidden, bias, 2 * norms)


def starcoder2(config: Config) -> Decoder:
    bias = config.flag("use_bias")
    mixers = windowed(config, attention(config, "qkvo" if bias else ""))
    decoder = stack(config, mixers, mlp(config, bias=bias, gated=False), norms=4)
    return decoder._replace(other_parameters=2 * config.hidden)
