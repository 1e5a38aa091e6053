"""A model of an unknown architecture, from its config and its tensors. Where they disagree, its weights alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from gpusel.catalog.hf.blocks import Layer, Mixing, with_window
from gpusel.catalog.hf.checkpoint import Checkpoint, Weight, sort_tensors
from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.headers import Tensor
from gpusel.catalog.hf.inferred_layers import (
    UNEXPLAINED_SHARE,
    DisagreementError,
    infer_layer,
    is_routed,
    possible_mixers,
    role_of,
)
from gpusel.catalog.hf.storage import Stored, layer_group
from gpusel.errors import FieldError
from gpusel.specs.feed_forward import Dense, Experts
from gpusel.specs.mixers import GroupedAttention
from gpusel.specs.model import MAX_LAYERS, LayerGroup
from gpusel.specs.precision import BITS, Precision, WeightFormat, usual_format
from gpusel.text import quoted

_TEXT_SECTIONS = ("text_config", "llm_config", "language_config")
_SPELLINGS = {
    "hidden_size": ["n_embd", "n_embed", "d_model", "dim"],
    "num_hidden_layers": ["n_layer", "n_layers", "num_layers"],
    "num_attention_heads": ["n_head", "n_heads"],
    "num_key_value_heads": ["num_kv_heads", "n_kv_heads", "num_attention_groups", "multi_query_group_num"],
    "head_dim": ["kv_channels", "attention_head_dim"],
    "max_position_embeddings": ["n_positions", "seq_length", "max_seq_len", "model_max_length"],
    "sliding_window": ["sliding_window_size"],
    "num_experts": ["n_routed_experts", "num_local_experts", "moe_num_experts"],
    "num_experts_per_tok": ["num_experts_per_token", "moe_top_k", "moe_topk", "moe_k", "top_k_experts"],
    "moe_latent_size": ["routed_expert_hidden_size"],
    "mamba_num_heads": ["mamba_n_heads", "num_heads"],
    "state_size": ["ssm_state_size", "mamba_d_state"],
    "conv_kernel": ["mamba_d_conv"],
    "n_groups": ["mamba_n_groups"],
    "expand": ["mamba_expand"],
    "time_step_rank": ["mamba_dt_rank"],
}
_TABLE = re.compile(r"emb|wte")
# Keys that change what is cached, and leave no trace in the sizes of the tensors.
_HIDDEN_CACHE = re.compile(r"kv_shar|share\w*_kv|kv_source|use_cla|compress_rat|cross_attention_layers|loop|ut_steps")
_RECURRENCE = re.compile(r"^linear_(?!bias)|linear_att|lightning|mamba|ssm")
_ATTENDS = re.compile(r"(full|global|sliding|local|chunked|indexed|\w*sparse)(_attention)?|attention")
_SLIDES = re.compile(r"sliding|local")


def text_section(config: Config) -> Config:
    key = next((key for key in _TEXT_SECTIONS if config.has(key)), None)
    return replace(config.section(key) if key else config, spellings=_SPELLINGS)


def inferred_fields(
    config: Config, tensors: Sequence[Tensor], draft_layers: int, formats: Sequence[WeightFormat]
) -> dict[str, Any] | None:
    """Of a Model; None if the tensors are not a language model's. `formats` are those that the config declares."""
    text = text_section(config)
    stated_layers = text.layers if text.has("num_hidden_layers") else 0
    drafts = range(stated_layers, stated_layers + draft_layers) if stated_layers else range(0)
    tied = any(part.flag("tie_word_embeddings") for part in (config, text))
    integer_bits = next((BITS[each.precision] for each in formats if each.precision in ("int4", "int8")), 4)
    checkpoint = sort_tensors(tensors, drafts, tied, integer_bits)
    table = _token_table(text, checkpoint)
    if not (table and 0 < len(checkpoint.layers) <= MAX_LAYERS):
        return None
    if len(checkpoint.layers) < stated_layers:
        raise text.error("num_hidden_layers", f"is {stated_layers}, but the safetensors hold {len(checkpoint.layers)}")

    vocab_size, hidden = table.shape
    text = text.with_defaults(hidden_size=hidden)
    if checkpoint.head:  # a table may have a few more rows
        vocab_size = max(min(vocab_size, checkpoint.head.parameters // hidden), 1)
    name = next(iter(config.texts("architectures")), config.text("model_type"))
    opening = f"Inferred: gpusel does not know the architecture {quoted(name)}"
    try:
        layers = _layers(text, checkpoint, formats)
        inferred, caveats = "layers", [f"{opening}, so its layers were worked out from its config and its tensors."]
        caveats += _window_caveats(text, layers)
    except DisagreementError as reason:
        layers = [_stand_in(checkpoint, hidden)]
        inferred = "weights"
        caveats = [f"{opening}. Its weights are exact, but its cache cannot be told, since {reason}."]
    counted = vocab_size * hidden * (2 if checkpoint.head else 1)
    for group in layers:
        counted += group.count * (sum(matrix.parameters for matrix in group.matrices(hidden)) + group.vectors(hidden))
    return {
        "hidden_size": hidden,
        "vocab_size": vocab_size,
        "tied_embeddings": checkpoint.head is None,
        "layers": layers,
        "other_parameters": max(sum(weight.parameters for weight in checkpoint.text_weights) - counted, 0),
        "tower_parameters": checkpoint.tower_parameters,
        "precision": _main_precision(checkpoint.text_weights),
        "measured_weight_bytes": checkpoint.loaded_bytes,
        "inferred": inferred,
        "caveats": (*caveats, "An engine may not run it yet."),
    }


def _token_table(text: Config, checkpoint: Checkpoint) -> Weight | None:
    tables = [weight for weight in checkpoint.outside if len(weight.shape) == 2 and _TABLE.search(weight.name)]
    stated_rows, stated_width = text.get("vocab_size"), text.get("hidden_size")

    def likeness(table: Weight) -> tuple[bool, bool, int, int]:
        rows, width = table.shape
        return (rows, width) == (stated_rows, stated_width), width == stated_width, rows, width

    return max(tables, key=likeness, default=None)


def _main_precision(weights: Sequence[Weight]) -> Precision:
    """That of most of the quantised weights, if there are any."""
    sizes: Counter[Precision] = Counter()
    for weight in weights:
        sizes[weight.precision or "int4"] += weight.parameters
    return max(sizes, key=lambda precision: (BITS[precision] < 16, sizes[precision]))


def _layers(text: Config, checkpoint: Checkpoint, formats: Sequence[WeightFormat]) -> list[LayerGroup]:
    each = [tuple(sorted(weights, key=lambda weight: weight.name)) for _, weights in sorted(checkpoint.layers.items())]
    try:
        mixers = possible_mixers(text)
        shapes = {weights: infer_layer(text, mixers, weights) for weights in dict.fromkeys(each)}
        labels = [str(label) for label in text.items("layer_types")] + [""] * len(each)
        layers = [_with_label(text, shapes[weights], label) for weights, label in zip(each, labels, strict=False)]
        _check_whole(text, checkpoint, layers)
        stored = {weights: _storage(shapes[weights], weights, formats, text.hidden) for weights in shapes}
        alike = Counter((layer, stored[weights]) for layer, weights in zip(layers, each, strict=True))
        return [layer_group(layer, text.hidden, count, storage) for (layer, storage), count in alike.items()]
    except (FieldError, ValidationError):
        raise DisagreementError("its config gives sizes that do not fit together") from None


def _with_label(text: Config, layer: Layer, label: str) -> Layer:
    if not (label and layer.mixer) or layer.mixer.state_bytes:
        return layer
    if not _ATTENDS.fullmatch(label):
        raise DisagreementError(f"its layer_types has {quoted(label)}")
    if _SLIDES.match(label) and isinstance(layer.mixer, GroupedAttention):
        return layer._replace(mixer=with_window(text, Mixing(layer.mixer)).spec)
    return layer


def _check_whole(text: Config, checkpoint: Checkpoint, layers: Sequence[Layer]) -> None:
    mixers = [layer.mixer for layer in layers if layer.mixer]
    if not mixers:
        raise DisagreementError("no layer has attention or a state that gpusel knows")
    has_state = any(mixer.state_bytes for mixer in mixers)
    for key, value in text.data.items():
        if value and (_HIDDEN_CACHE.search(key) or (_RECURRENCE.search(key) and not has_state)):
            raise DisagreementError(f"its config has {quoted(key)}, which its tensors do not explain")
    has_experts = any(isinstance(layer.feed_forward, Experts) for layer in layers)
    if (text.optional("num_experts") or 0) > 1 and not has_experts:
        raise DisagreementError("its config has experts, which its tensors do not show")
    stray = [weight for weight in checkpoint.outside if weight.is_matrix and not re.search("emb|w[tp]e", weight.name)]
    whole = sum(weight.parameters for weight in checkpoint.text_weights)
    if sum(weight.parameters for weight in stray) > UNEXPLAINED_SHARE * whole:
        raise DisagreementError("it has large matrices outside its layers")


def _storage(layer: Layer, weights: Sequence[Weight], formats: Sequence[WeightFormat], hidden: int) -> Stored:
    has_experts = any(map(is_routed, weights))
    by_role: dict[str | None, list[Weight]] = defaultdict(list)
    for weight in weights:
        role = role_of(weight, has_experts)
        if role == "mixer" and layer.mixer:
            role = "recurrent" if layer.mixer.state_bytes else "attention"
        by_role[role].append(weight)
    roles = dict.fromkeys(matrix.role for matrix in layer_group(layer, hidden).matrices(hidden))
    stored = []
    for role in roles:
        if by_role[role] and BITS[precision := _main_precision(by_role[role])] < 16:
            # Blocks of scales restrict TP, so none are assumed.
            usual = usual_format(precision).model_copy(update={"scale_outputs": 1})
            stored.append((role, next((each for each in formats if each.precision == precision), usual)))
    return tuple(stored)


def _window_caveats(text: Config, layers: Sequence[LayerGroup]) -> Iterator[str]:
    slides = any(isinstance(group.mixer, GroupedAttention) and group.mixer.window for group in layers)
    if text.get("sliding_window") and text.get("use_sliding_window") is not False and not slides:
        yield "Its config has a sliding window but lists no layers that use it, so all are taken to keep every token."


def _stand_in(checkpoint: Checkpoint, hidden: int) -> LayerGroup:
    """MLPs as large as the layers, which split as finely as any layer could."""
    count = len(checkpoint.layers)
    parameters = sum(weight.parameters for weights in checkpoint.layers.values() for weight in weights)
    width = max(parameters // (3 * hidden * count), 1)
    multiple = next(step for step in (1024, 8, 1) if width >= step)
    return LayerGroup(count=count, feed_forward=Dense(width=width // multiple * multiple), vector_parameters=0)
