"""Gemma 1 to 4."""

from gpusel.catalog.hf.blocks import (
    Decoder,
    Feeding,
    Layer,
    Mixing,
    all_but_every,
    attention,
    attention_bias,
    experts,
    layer,
    mlp,
    sliding_layers,
    stack,
    windowed,
    with_window,
)
from gpusel.catalog.hf.config import Config


def gemma(config: Config) -> Decoder:
    return stack(config, windowed(config, attention(config, attention_bias(config))), mlp(config))


def gemma2(config: Config) -> Decoder:
    mixers = windowed(config, attention(config, attention_bias(config)), all_but_every(config, 2))
    return stack(config, mixers, mlp(config), norms=4)


def gemma3(config: Config) -> Decoder:
    slides = all_but_every(config, config.optional("sliding_window_pattern") or 6)
    mixers = windowed(config, attention(config, attention_bias(config), "head"), slides)
    return stack(config, mixers, mlp(config), norms=4)


def gemma4(config: Config) -> Decoder:
    slides = [*sliding_layers(config, all_but_every(config, 6))[:-1], False]  # the last is always full
    own_cache = config.layers - config.count("num_kv_shared_layers", maximum=config.layers - 1)
    layers = [_layer(config, index, slide, index >= own_cache) for index, slide in enumerate(slides)]
    width = config.optional("hidden_size_per_layer_input")
    if not width:
        return Decoder(layers)
    # Each layer looks up an input of its own, adds a projection of the token, gates it and projects it back.
    down, up = (width, config.hidden), (config.hidden, width)
    tables = config.size("vocab_size_per_layer_input") * config.layers * width
    return Decoder([one.plus(config.hidden, down, down, up) for one in layers], tables + width + config.hidden)


def _layer(config: Config, index: int, slides: bool, shares_cache: bool) -> Layer:
    width = config.size("intermediate_size") * (2 if shares_cache and config.flag("use_double_wide_mlp") else 1)
    feeding = mlp(config, width)
    if config.flag("enable_moe_block"):  # the dense MLP runs beside the experts, as a shared expert does
        routed = experts(config, "num_experts", "moe_intermediate_size", shared_width=width)
        feeding = Feeding(routed.spec, 4 * config.hidden + config.size("num_experts"))
    return layer(config, _attention(config, index, slides, shares_cache), feeding, norms=4)


def _attention(config: Config, index: int, slides: bool, shares_cache: bool) -> Mixing:
    keys_as_values = config.flag("attention_k_eq_v") and not slides
    shape: dict[str, int | None] = {}
    if config.has("per_layer_config"):  # how transformers saves the full layers' own shape
        overrides = config.section("per_layer_config")
        spellings = [str(index).zfill(digits) for digits in range(1, 5)]
        key = next((key for key in spellings if overrides.has(key)), str(index))
        config = config.overlaid(overrides.section(key))
    elif not slides:
        shape["head_dim"] = config.with_defaults(global_head_dim=512).size("global_head_dim")
        shape["kv_heads"] = config.optional("num_global_key_value_heads") if keys_as_values else None
    bias = attention_bias(config)
    full = attention(config, bias, "head", keys_as_values=keys_as_values, shares_cache=shares_cache, **shape)
    return with_window(config, full) if slides else full
