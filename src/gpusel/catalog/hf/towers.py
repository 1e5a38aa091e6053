"""Parameters of the vision and audio encoders in multimodal wrappers, with their projectors."""

import math
from collections.abc import Callable

from gpusel.catalog.hf.config import Config


def _linear(inputs: int, outputs: int) -> int:
    return (inputs + 1) * outputs


def _encoder(vision: Config, width: int | None = None, mlp_width: int | None = None) -> int:
    """The usual ViT layers: biases throughout, a two-matrix MLP and two layer norms."""
    width = width or vision.hidden
    mlp_width = mlp_width or vision.size("intermediate_size")
    mlp = _linear(width, mlp_width) + _linear(mlp_width, width)
    return vision.layers * (4 * _linear(width, width) + mlp + 4 * width)


def _patch(vision: Config) -> int:
    """Values in one patch of an image or video."""
    frames = vision.optional("temporal_patch_size") or 1
    return (vision.optional("num_channels") or 3) * frames * vision.size("patch_size") ** 2


def _positions(vision: Config) -> int:
    return (vision.size("image_size") // vision.size("patch_size")) ** 2


def _siglip(vision: Config) -> int:
    width, mlp_width = vision.hidden, vision.size("intermediate_size")
    total = _linear(_patch(vision), width) + (_positions(vision) + 2) * width + _encoder(vision)
    if vision.flag("vision_use_head"):
        total += 3 * width + 4 * _linear(width, width) + _linear(width, mlp_width) + _linear(mlp_width, width)
    return total


def _gemma3(_outer: Config, vision: Config, hidden: int) -> int:
    return _siglip(vision) + vision.hidden * (hidden + 1)


def _aya(outer: Config, vision: Config, hidden: int) -> int:
    merged = vision.hidden * outer.size("downsample_factor") ** 2
    width = outer.optional("alignment_intermediate_size") or hidden
    return _siglip(vision) + 2 * merged + _linear(merged, width) + _linear(width // 2, hidden)


def _mistral3(outer: Config, vision: Config, hidden: int) -> int:
    width = vision.hidden
    tower = width * (_patch(vision) + 1 + vision.layers * (4 * width + 3 * vision.size("intermediate_size") + 2))
    features = outer.get("vision_feature_layer")
    inputs = width * (len(features) if isinstance(features, list) else 1)
    merger = width + (width * outer.size("spatial_merge_size")) ** 2
    return tower + merger + hidden * (inputs + hidden + 2 * outer.flag("multimodal_projector_bias"))


def _llama4(_outer: Config, vision: Config, hidden: int) -> int:
    embeddings_and_norms = vision.hidden * (_patch(vision) + _positions(vision) + 6)
    adapter = vision.size("intermediate_size") * vision.size("projector_input_dim")
    adapter += vision.size("projector_output_dim") ** 2
    return embeddings_and_norms + _encoder(vision) + adapter + vision.size("vision_output_dim") * hidden


def _merger(merged: int, outputs: int) -> int:
    return _linear(merged, merged) + _linear(merged, outputs)


def _qwen2(_outer: Config, vision: Config, _hidden: int) -> int:
    width = vision.size("embed_dim")
    merger = _merger(width * vision.size("spatial_merge_size") ** 2, vision.hidden)
    return width * (_patch(vision) + 2) + _encoder(vision, width, width * vision.size("mlp_ratio")) + merger


def _qwen2_5(_outer: Config, vision: Config, _hidden: int) -> int:
    width = vision.hidden
    # A gate in each MLP, and norms without biases.
    layers = _encoder(vision) + vision.layers * (_linear(width, vision.size("intermediate_size")) - 2 * width)
    merger = _merger(width * vision.size("spatial_merge_size") ** 2, vision.size("out_hidden_size"))
    return width * (_patch(vision) + 1) + layers + merger


def _qwen3_5(_outer: Config, vision: Config, _hidden: int, deep_mergers: int = 0) -> int:
    width = vision.hidden
    merged = width * vision.size("spatial_merge_size") ** 2
    merger = _merger(merged, vision.size("out_hidden_size"))
    embeddings = _linear(_patch(vision), width) + vision.size("num_position_embeddings") * width
    return embeddings + _encoder(vision) + 2 * width + merger + deep_mergers * (2 * merged + merger)


def _qwen3(outer: Config, vision: Config, hidden: int) -> int:
    return _qwen3_5(outer, vision, hidden, len(vision.items("deepstack_visual_indexes")))


def _kimi(_outer: Config, vision: Config, hidden: int) -> int:
    width = vision.hidden
    positions = vision.size("pos_emb_height") * vision.size("pos_emb_width")
    merger = _merger(width * math.prod(vision.counts("merge_kernel_size", least=1)[:2]), hidden)
    return _linear(_patch(vision), width) + (positions + 4) * width + _encoder(vision) + merger


def _gemma4(_outer: Config, vision: Config, hidden: int) -> int:
    width, head_dim = vision.hidden, vision.size("head_dim")
    heads = vision.size("num_attention_heads") + vision.size("num_key_value_heads")
    one_layer = width * (2 * heads * head_dim + 3 * vision.size("intermediate_size") + 4) + 2 * head_dim
    return width * (_patch(vision) + 2 * vision.size("position_embedding_size") + hidden) + vision.layers * one_layer


def _gemma4_audio(_outer: Config, audio: Config, hidden: int) -> int:
    width, outputs = audio.hidden, audio.size("output_proj_dims")
    channels = audio.counts("subsampling_conv_channels", least=1)
    if len(channels) != 2:
        raise audio.error("subsampling_conv_channels", "should list two sizes")
    first, second = channels
    subsampling = 10 * first + second * (9 * first + 1) + first // 4 * second * width
    # Two MLPs four times as wide, attention of five matrices, a convolution between three more, nine norms.
    one_layer = width * ((16 + 5 + 3) * width + audio.size("conv_kernel_size") + 9)
    one_layer += width // audio.size("num_attention_heads")
    return subsampling + audio.layers * one_layer + _linear(width, outputs) + outputs * hidden


# By the wrapper's model_type and the section; each takes the wrapper, the section and the text's hidden size.
TOWERS: dict[str, dict[str, Callable[[Config, Config, int], int]]] = {
    "aya_vision": {"vision_config": _aya},
    "gemma3": {"vision_config": _gemma3},
    "gemma4": {"vision_config": _gemma4, "audio_config": _gemma4_audio},
    "kimi_k25": {"vision_config": _kimi},
    "llama4": {"vision_config": _llama4},
    "mistral3": {"vision_config": _mistral3},
    "qwen2_5_vl": {"vision_config": _qwen2_5},
    "qwen2_vl": {"vision_config": _qwen2},
    "qwen3_5": {"vision_config": _qwen3_5},
    "qwen3_5_moe": {"vision_config": _qwen3_5},
    "qwen3_vl": {"vision_config": _qwen3},
    "qwen3_vl_moe": {"vision_config": _qwen3},
    "qwen4_exp": {"vision_config": _qwen3_5},
}
