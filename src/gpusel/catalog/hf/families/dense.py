"""Llama, and the dense families that differ from it in biases, norms and windows."""

from gpusel.catalog.hf.blocks import (
    Decoder,
    all_but_every,
    attention,
    attention_bias,
    either,
    listed_layers,
    mlp,
    rotary_layers,
    stack,
    windowed,
)
from gpusel.catalog.hf.config import Config


def llama(config: Config) -> Decoder:
    mixers = windowed(config, attention(config, attention_bias(config)))
    return stack(config, mixers, mlp(config, bias=config.flag("mlp_bias")))


def mistral(config: Config) -> Decoder:
    return stack(config, windowed(config, attention(config)), mlp(config))


def seed_oss(config: Config) -> Decoder:
    bias = attention_bias(config, "qkv") + ("o" if config.flag("attention_out_bias") else "")
    return stack(config, windowed(config, attention(config, bias)), mlp(config, bias=config.flag("mlp_bias")))


def glm(config: Config, norms: int = 2) -> Decoder:
    return stack(config, windowed(config, attention(config, attention_bias(config, "qkv"))), mlp(config), norms)


def glm4(config: Config) -> Decoder:
    return glm(config, norms=4)


def hunyuan(config: Config) -> Decoder:
    if config.flag("use_cla"):
        raise config.error("use_cla", "gpusel cannot count cross-layer attention")
    return stack(config, windowed(config, attention(config, attention_bias(config), "head")), mlp(config))


def cohere(config: Config) -> Decoder:
    full = attention(config, attention_bias(config), "all_heads" if config.flag("use_qk_norm") else None)
    return stack(config, windowed(config, full), mlp(config), norms=1)


def cohere2(config: Config) -> Decoder:
    slides = all_but_every(config, config.optional("sliding_window_pattern") or 4)
    mixers = windowed(config, attention(config, attention_bias(config)), slides)
    return stack(config, mixers, mlp(config), norms=1)


def olmo2(config: Config, slides: list[bool] | None = None) -> Decoder:
    full = attention(config, attention_bias(config), "all_heads")
    return stack(config, windowed(config, full, slides), mlp(config))


def olmo3(config: Config) -> Decoder:
    return olmo2(config, all_but_every(config, 4))


def smollm3(config: Config) -> Decoder:
    full = attention(config, attention_bias(config))
    mixers = [full] * config.layers
    if config.flag("use_sliding_window"):  # the layers without rotary positions slide
        mixers = windowed(config, full, [not rotary for rotary in rotary_layers(config)])
    return stack(config, mixers, mlp(config, bias=config.flag("mlp_bias")))


def chatglm(config: Config) -> Decoder:
    bias = config.flag("add_bias_linear")
    kv_heads = config.size("multi_query_group_num") if config.flag("multi_query_attention") else None
    biased = ""
    if bias:
        biased = "qkvo"
    elif config.flag("add_qkv_bias"):
        biased = "qkv"
    return stack(config, [attention(config, biased, kv_heads=kv_heads)] * config.layers, mlp(config, bias=bias))


def internlm2(config: Config) -> Decoder:
    return stack(config, [attention(config, "qkvo" if config.flag("bias") else "")] * config.layers, mlp(config))


def apertus(config: Config) -> Decoder:
    feeding = mlp(config, gated=False).plus(2)  # its activation has two parameters
    return stack(config, [attention(config, attention_bias(config), "head")] * config.layers, feeding)


def exaone4(config: Config) -> Decoder:
    pattern = config.get("sliding_window_pattern")  # a period, or its letters: LLLG
    period = len(pattern) if isinstance(pattern, str) else config.optional("sliding_window_pattern")
    return stack(
        config, windowed(config, attention(config, "", "head"), all_but_every(config, period or 4)), mlp(config)
    )


def muse_glimmer(config: Config) -> Decoder:
    slides = [(config.layers - 1 - index) % 4 != 0 for index in range(config.layers)]
    mixers = windowed(config, attention(config, attention_bias(config), gate="value"), slides)
    return stack(config, mixers, mlp(config), norms=4)


def mllama(config: Config) -> Decoder:
    cross = attention(config, "", "head", attends_to_images=True).plus(2)  # a gate for each part of the layer
    decoder = stack(
        config, either(listed_layers(config, "cross_attention_layers"), cross, attention(config)), mlp(config)
    )
    caveat = "Each image also takes cache in the cross-attention layers, which is not counted."
    return decoder._replace(other_parameters=(1 + 8) * config.hidden, caveats=(caveat,))  # a norm, and 8 image tokens
