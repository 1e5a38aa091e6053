"""DeepSeek-V4 and V4.1, whose attention keeps a short window whole and the rest pooled."""

from typing import Any

from gpusel.catalog.hf.blocks import Decoder, Layer, Mixing, experts, layer, listed_layers
from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.families.latent import indexer, norm_and_merged_streams, with_streams
from gpusel.specs.mixers import CompressedAttention
from gpusel.specs.model import HostTables
from gpusel.specs.precision import WeightFormat

_SPARSE, _HEAVY, _WINDOW = "compressed_sparse_attention", "heavily_compressed_attention", "sliding_attention"
_ENGRAM_FORMAT = WeightFormat(precision="fp8", scale_inputs=32, scale_bytes=1)
_MAX_ENGRAM_ROWS = 10**11
_DSPARK = "Its draft layers are for DSpark, not MTP. They are left out, and speculating with them is not predicted."


def _layer(config: Config, mixing: Mixing) -> Layer:
    width = "moe_intermediate_size"
    feeding = experts(config, "n_routed_experts", width, config.size(width), config.flag("mlp_bias"))
    return with_streams(config, layer(config, mixing, feeding))


def _attention(config: Config, **pooling: Any) -> Mixing:
    head_dim = config.size("head_dim")
    spec = CompressedAttention(
        heads=config.size("num_attention_heads"),
        head_dim=head_dim,
        rope_dim=config.optional("qk_rope_head_dim") or max(head_dim // 8, 1),
        q_rank=config.size("q_lora_rank"),
        output_groups=config.size("o_groups"),
        output_rank=config.size("o_lora_rank"),
        window=config.size("sliding_window"),
        **pooling,
    )
    return Mixing(spec, spec.q_rank + head_dim + spec.heads)  # two norms, and a sink for each head


def deepseek_v4(config: Config) -> Decoder:
    kinds = (
        config.per_layer("layer_types", {kind: kind for kind in (_WINDOW, _SPARSE, _HEAVY)}, spare=True)
        or config.per_layer("compress_ratios", {0: _WINDOW, 4: _SPARSE, 128: _HEAVY}, spare=True)
        or [_SPARSE if index > 1 and index % 2 else _HEAVY for index in range(config.layers)]
    )
    built = {kind: _layer(config, _v4_attention(config, kind)) for kind in dict.fromkeys(kinds)}
    return Decoder([built[kind] for kind in kinds], norm_and_merged_streams(config))


def _v4_attention(config: Config, kind: str) -> Mixing:
    if kind == _WINDOW:
        return _attention(config)
    key, usual = ("compress_rate_csa", 4) if kind == _SPARSE else ("compress_rate_hca", 128)
    rate = config.optional(key) or config.section("compress_rates").optional(kind) or usual
    # Each pool has a norm, and a bias for each position in it.
    if kind == _HEAVY:
        return _attention(config, tokens_per_entry=rate).plus((rate + 1) * config.size("head_dim"))
    picker = indexer(config, tokens_per_entry=rate)
    mixing = _attention(config, tokens_per_entry=rate, indexer=picker)
    return mixing.plus((2 * rate + 1) * (config.size("head_dim") + picker.head_dim))


def deepseek_v41(config: Config) -> Decoder:
    rates = config.per_layer("compress_ratios", {rate: rate for rate in (0, 1, 2)}, spare=True) or [0] * config.layers
    writers, pickers = listed_layers(config, "kv_source_layer_ids"), listed_layers(config, "index_source_layer_ids")
    if any(rates) and not any(writers):
        raise config.error("kv_source_layer_ids", "this key is required, since compress_ratios pools some layers")
    kinds = list(zip(rates, writers, pickers, strict=True))
    built = {kind: _layer(config, _v41_attention(config, *kind)) for kind in dict.fromkeys(kinds)}
    caveats = (_DSPARK,) if config.optional("num_nextn_predict_layers") else ()
    return _with_engrams(config, Decoder([built[kind] for kind in kinds], mtp_layers=0, caveats=caveats))


def _v41_attention(config: Config, rate: int, writes: bool, picks: bool) -> Mixing:
    if not rate:
        return _attention(config)
    picker = indexer(config, shared=not picks, tokens_per_entry=rate)
    if picks and not writes:
        picker = picker.model_copy(update={"shares_keys": True})
    mixing = _attention(config, tokens_per_entry=rate, indexer=picker, shared_entries="writes" if writes else "reads")
    return mixing.plus(config.size("head_dim") + picker.head_dim) if writes else mixing  # a norm for each pool


def _with_engrams(config: Config, decoder: Decoder) -> Decoder:
    """Such a layer looks up n-grams, and projects them to a key for each residual stream and one value."""
    has_table = listed_layers(config, "engram_layer_ids")
    if not any(has_table):
        return decoder
    rows = config.counts("engram_num_embeddings", minimum=1, maximum=_MAX_ENGRAM_ROWS)
    if len(rows) != sum(has_table):
        raise config.error("engram_num_embeddings", "should give a size for each of engram_layer_ids")
    width, streams = config.size("engram_head_dim"), config.size("hc_mult")
    looked_up = (config.count("engram_max_ngram_size", minimum=2) - 1) * config.size("engram_n_heads") * width
    projection = ((streams + 1) * config.hidden, looked_up)
    layers = [
        one.plus(2 * streams * config.hidden, projection) if looks_up else one
        for one, looks_up in zip(decoder.layers, has_table, strict=True)
    ]
    return decoder._replace(layers=layers, host_tables=HostTables(rows=sum(rows), width=width, storage=_ENGRAM_FORMAT))
