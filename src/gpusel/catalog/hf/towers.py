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
    return (vision.optional("num_channels") or 3) * frames * _side(vision, "patch_size") ** 2


def _positions(vision: Config) -> int:
    return (_side(vision, "image_size") // _side(vision, "patch_size")) ** 2


def _side(vision: Config, key: str) -> int:
    """Of a square, which some files give as a pair."""
    sides = vision.counts(key, minimum=1) if isinstance(vision.get(key), list) else []
    return sides[0] if sides else vision.size(key)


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
    biases = 2 * hidden if outer.flag("multimodal_projector_bias") else 0
    return tower + merger + hidden * (inputs + hidden) + biases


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
    merger = _merger(width * math.prod(vision.counts("merge_kernel_size", minimum=1)[:2]), hidden)
    return _linear(_patch(vision), width) + (positions + 4) * width + _encoder(vision) + merger


def _gemma4(_outer: Config, vision: Config, hidden: int) -> int:
    width, head_dim = vision.hidden, vision.size("head_dim")
    heads = vision.size("num_attention_heads") + vision.size("num_key_value_heads")
    one_layer = width * (2 * heads * head_dim + 3 * vision.size("intermediate_size") + 4) + 2 * head_dim
    return width * (_patch(vision) + 2 * vision.size("position_embedding_size") + hidden) + vision.layers * one_layer


def _gemma4_audio(_outer: Config, audio: Config, hidden: int) -> int:
    width, outputs = audio.hidden, audio.size("output_proj_dims")
    channels = audio.counts("subsampling_conv_channels", minimum=1)
    if len(channels) != 2:
        raise audio.error("subsampling_conv_channels", "should list two sizes")
    first, second = channels
    subsampling = 10 * first + second * (9 * first + 1) + first // 4 * second * width
    # Two MLPs four times as wide, attention of five matrices, a convolution between three more, nine norms.
    one_layer = width * ((16 + 5 + 3) * width + audio.size("conv_kernel_size") + 9)
    one_layer += width // audio.size("num_attention_heads")
    return subsampling + audio.layers * one_layer + _linear(width, outputs) + outputs * hidden


def _gemma4_unified(_outer: Config, vision: Config, hidden: int) -> int:
    """Patches are projected, with no encoder."""
    patch, width = _patch(vision) * vision.size("pooling_kernel_size") ** 2, vision.size("mm_embed_dim")
    positions = 2 * vision.size("mm_posemb_size") * width
    return 2 * patch + _linear(patch, width) + 4 * width + positions + vision.size("output_proj_dims") * hidden


def _gemma4_unified_audio(_outer: Config, audio: Config, hidden: int) -> int:
    return audio.size("audio_embed_dim") * hidden


def _kimi_k3(_outer: Config, vision: Config, hidden: int) -> int:
    width = vision.hidden
    one_layer = width * (4 * (vision.optional("qkv_hidden_size") or width) + 2 * vision.size("intermediate_size") + 2)
    positions = vision.size("pos_emb_height") * vision.size("pos_emb_width")
    merged = width * math.prod(vision.counts("merge_kernel_size", minimum=1)[:2])
    return width * (_patch(vision) + positions + 1) + vision.layers * one_layer + merged * (merged + hidden) + hidden


def _minimax(outer: Config, vision: Config, hidden: int) -> int:
    width, inner = vision.hidden, outer.size("projector_hidden_size")
    merged = hidden * vision.size("spatial_merge_size") ** 2
    projectors = _linear(width, inner) + _linear(merged, inner) + 2 * _linear(inner, hidden)
    return width * (_patch(vision) + 2) + _encoder(vision) + projectors


def _deepseek(_outer: Config, vision: Config, hidden: int) -> int:
    width = vision.hidden
    one_layer = 4 * _linear(width, width) + width * (3 * vision.size("intermediate_size") + 2)
    aligner = _linear(width * vision.size("downsample_ratio") ** 2, hidden) + _linear(hidden, hidden)
    return _linear(_patch(vision), width) + vision.layers * one_layer + width + aligner


def _glm(vision: Config, mlp_width: int, merger_width: int) -> int:
    """Without biases in its layers."""
    width, outputs = vision.hidden, vision.size("out_hidden_size")
    layers = vision.layers * width * (4 * width + 3 * mlp_width + 2)
    downsample = _linear(width * vision.size("spatial_merge_size") ** 2, outputs)
    return _linear(_patch(vision), width) + layers + width + downsample + outputs * (outputs + 3 * merger_width + 2)


def _glm4(_outer: Config, vision: Config, _hidden: int) -> int:
    tower = _glm(vision, vision.size("out_hidden_size"), vision.size("intermediate_size"))
    return tower + (_positions(vision) + 1) * vision.hidden


def _glm5(_outer: Config, vision: Config, _hidden: int) -> int:
    width, mlp_width = vision.hidden, vision.size("intermediate_size")
    biases_and_norms = 5 * width + 2 * mlp_width + 2 * (width // vision.size("num_heads"))
    return _glm(vision, mlp_width, vision.size("projection_intermediate_size")) + vision.layers * biases_and_norms


def _exaone(outer: Config, vision: Config, hidden: int) -> int:
    """Qwen2.5's, with fewer key and value heads."""
    width, heads = vision.hidden, vision.size("num_heads")
    fewer_rows = 2 * (heads - vision.size("num_key_value_heads", maximum=heads)) * (width // heads)
    return _qwen2_5(outer, vision, hidden) - vision.layers * _linear(width, fewer_rows)


def _step(_outer: Config, vision: Config, hidden: int) -> int:
    width = vision.hidden
    mlp_width = width * 35 // 6  # no key gives it
    layers = _encoder(vision, width, mlp_width) + 2 * width * vision.layers
    downsamplers = _linear(9 * width, 2 * width) + _linear(18 * width, 4 * width)
    return width * (_patch(vision) + _positions(vision) + 2) + layers + downsamplers + 4 * width * hidden


def _muse(outer: Config, vision: Config, hidden: int) -> int:
    positions, inner = vision.size("pos_emb_height") * vision.size("pos_emb_width"), outer.size("projector_hidden_size")
    projectors = inner * (outer.size("out_hidden_size") + inner + hidden)
    return vision.hidden * (_patch(vision) + positions + 4) + _encoder(vision) + projectors


def _mllama(_outer: Config, vision: Config, hidden: int) -> int:
    width, mlp_width = vision.hidden, vision.size("intermediate_size")
    one_layer = 4 * width * width + _linear(width, mlp_width) + _linear(mlp_width, width) + 4 * width
    gated_layers, positions = vision.size("num_global_layers"), _positions(vision) + 1
    layers = (vision.layers + gated_layers) * one_layer + 2 * gated_layers
    # Each tile of each aspect ratio has its own positions, and two more vectors.
    tiles = (len(vision.items("supported_aspect_ratios")) + 1) * vision.size("max_num_tiles")
    embeddings = width * (_patch(vision) + positions + tiles * (positions + 2) + 5) + 3
    return embeddings + layers + _linear(vision.size("vision_output_dim"), hidden)


def _internvl(outer: Config, vision: Config, hidden: int) -> int:
    width, ratio = vision.hidden, outer.get("downsample_ratio")
    if not (isinstance(ratio, int | float) and 0.01 <= ratio <= 1):
        raise outer.error("downsample_ratio", "should be a share, such as 0.5")
    # Beside the usual layer: two scales, and whichever norms and biases it has.
    vectors = 2 + (2 if vision.flag("use_qk_norm") else 0) - (0 if vision.flag("attention_bias") else 3)
    if vision.text("norm_type") == "rms_norm":
        vectors -= 2
    merged = width * int(1 / ratio) ** 2
    tower = width * (_patch(vision) + _positions(vision) + 3 + vision.layers * vectors) + _encoder(vision)
    return tower + 2 * merged + _linear(merged, hidden) + _linear(hidden, hidden)


def _inkling(_outer: Config, vision: Config, hidden: int) -> int:
    """The last of its few projections, which is nearly all of it. A search plans the others."""
    return _patch(vision) * hidden


def _inkling_audio(_outer: Config, audio: Config, hidden: int) -> int:
    return (audio.size("n_mel_bins") * audio.size("mel_vocab_size") + 1) * hidden


# By the wrapper's model_type and the section; each takes the wrapper, the section and the text's hidden size.
TOWERS: dict[str, dict[str, Callable[[Config, Config, int], int]]] = {
    "aya_vision": {"vision_config": _aya},
    "deepseek_v41": {"vision_config": _deepseek},
    "exaone4_5": {"vision_config": _exaone},
    "gemma3": {"vision_config": _gemma3},
    "gemma4": {"vision_config": _gemma4, "audio_config": _gemma4_audio},
    "gemma4_unified": {"vision_config": _gemma4_unified, "audio_config": _gemma4_unified_audio},
    "glm4v_moe": {"vision_config": _glm4},
    "glm5_next": {"vision_config": _glm5},
    "inkling_mm_model": {"vision_config": _inkling, "audio_config": _inkling_audio},
    "internvl": {"vision_config": _internvl},
    "kimi_k25": {"vision_config": _kimi},
    "kimi_k3": {"vision_config": _kimi_k3},
    "llama4": {"vision_config": _llama4},
    "minimax_m3_vl": {"vision_config": _minimax},
    "mistral3": {"vision_config": _mistral3},
    "mllama": {"vision_config": _mllama},
    "muse_glimmer": {"vision_config": _muse},
    "qwen2_5_vl": {"vision_config": _qwen2_5},
    "qwen2_vl": {"vision_config": _qwen2},
    "qwen3_5": {"vision_config": _qwen3_5},
    "qwen3_5_moe": {"vision_config": _qwen3_5},
    "qwen3_vl": {"vision_config": _qwen3},
    "qwen3_vl_moe": {"vision_config": _qwen3},
    "qwen4_exp": {"vision_config": _qwen3_5},
    "step3p7": {"vision_config": _step},
    "step5_vl": {"vision_config": _step},
}
