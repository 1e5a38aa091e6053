"""From the contents of a config.json to a Model."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from pydantic import ValidationError

from gpusel.catalog.hf.architecture import ModelClass, UnknownArchitectureError, identify, is_tied, tower_parameters
from gpusel.catalog.hf.blocks import Decoder
from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.families import READERS
from gpusel.catalog.hf.headers import Tensor
from gpusel.catalog.hf.module_names import ModuleNames
from gpusel.catalog.hf.quantisation import cache_precision, read_scheme
from gpusel.catalog.hf.storage import Storage, layer_groups, main_precision, mtp_group
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.model import MAX_CONTEXT, LayerGroup, Model
from gpusel.text import quoted, rounded
from gpusel.units import GIB

CONFIG = "config.json"
QUANT_CONFIG = "hf_quant_config.json"
ADAPTER_CONFIG = "adapter_config.json"

_DRAFT_LAYERS = ("num_nextn_predict_layers", "mtp_num_hidden_layers", "num_mtp_layers")
_SIZE_TOLERANCE = 0.01


class Headers(Protocol):
    def __call__(self, *, needed: bool) -> Sequence[Tensor]:
        """The tensors of the safetensors beside a config, if any. Unless `needed`, they are not worth a long wait."""


class ConfigSource(NamedTuple):
    name: str  # as messages give it
    data: dict[str, Any]


@contextmanager
def _blaming(source: ConfigSource) -> Iterator[None]:
    try:
        yield
    except FieldError as error:
        path = tuple(key if str(key).isprintable() and len(str(key)) < 100 else quoted(key) for key in error.path)
        raise GpuselError(f"{source.name}: {FieldError(path, error.problem)}") from None
    except ValidationError as error:
        problem = error.errors()[0]
        where = " ".join([error.title, *map(str, problem["loc"])])
        reason = problem["msg"].removeprefix("Value error, ")
        raise GpuselError(f"{source.name} describes an impossible shape ({where}): {reason}") from None


def refuse_adapter(source: ConfigSource) -> None:
    if "peft_type" in source.data or "base_model_name_or_path" in source.data:
        base = source.data.get("base_model_name_or_path")
        named = f", {quoted(base, 200)}" if base else ""
        raise GpuselError(f"{source.name} describes a LoRA or other adapter. Give its base model instead{named}.")


def build_model(id_: str, source: ConfigSource, quant_file: ConfigSource | None, headers: Headers) -> Model:
    """`quant_file` is an hf_quant_config.json, which counts where the config itself declares nothing."""
    if "model_type" not in source.data:
        refuse_adapter(source)
    with _blaming(source):
        try:
            found = identify(Config(source.data))
        except UnknownArchitectureError:
            if model := _inferred(id_, Config(source.data), headers(needed=True)):
                return model
            raise
    model = _counted(id_, source, quant_file, found)
    try:
        return _checked(model, headers(needed=False))
    except GpuselError:  # a download may be under way, and the count stands without the check
        return model


def _inferred(id_: str, config: Config, tensors: Sequence[Tensor]) -> Model | None:
    if not tensors:
        return None
    from gpusel.catalog.hf.inference import inferred_fields, text_section

    text, formats, kv_precision = text_section(config), [], None
    with suppress(FieldError, ValidationError):  # the tensors tell their own formats, if less exactly
        if declared := _declared_quantisation(config, text):
            formats = [rule.stored for rule in read_scheme(declared).rules if rule.stored]
            kv_precision = cache_precision(declared)
    fields = inferred_fields(config, tensors, _mtp_layers(config, text), formats)
    return Model(**fields, id=id_, max_context=_max_context(text), kv_precision=kv_precision) if fields else None


def _checked(model: Model, tensors: Sequence[Tensor]) -> Model:
    """Against the checkpoint's real size. Where they differ, the larger counts."""
    if not tensors:
        return model
    from gpusel.catalog.hf.checkpoint import sort_tensors

    drafts = range(model.layer_count, model.layer_count + model.mtp_layers)
    real_bytes, counted_bytes = sort_tensors(tensors, drafts, model.tied_embeddings).loaded_bytes, model.weight_bytes()
    difference = real_bytes / counted_bytes - 1
    if abs(difference) <= _SIZE_TOLERANCE:
        return model
    caveat = (
        f"Its safetensors hold {rounded(real_bytes / GIB)} GiB of weights, {abs(difference):.1%} "
        f"{'more' if difference > 0 else 'less'} than its config describes."
    )
    if not counted_bytes < real_bytes <= 8 * model.parameters:  # beyond that, they are another model's
        return model.replace(caveats=(*model.caveats, f"{caveat} The config's size is used."))
    return model.replace(measured_weight_bytes=real_bytes, caveats=(*model.caveats, f"{caveat} Their size is used."))


def _counted(id_: str, source: ConfigSource, quant_file: ConfigSource | None, found: ModelClass) -> Model:
    config = Config(source.data)
    with _blaming(source):
        if found.family != "gemma4_text" and found.text.get("per_layer_config"):
            raise found.text.error("per_layer_config", "gpusel cannot apply overrides for single layers here")
        decoder = READERS[found.family](found.text)
        shape = _shape(config, found, decoder)
        declared = _declared_quantisation(config, found.text)
        caveats = (*_caveats(found), *decoder.caveats)
    in_sibling = quant_file if not declared else None
    with _blaming(in_sibling or source):
        if in_sibling:
            declared = Config(in_sibling.data)
            declared = declared.section("quantization") if declared.has("quantization") else declared
        weights = _quantised(declared, found, decoder, shape) if declared else {}
    with _blaming(source):
        fields = {"layers": layer_groups(decoder.layers, found.text.hidden, None), **shape, **weights}
        return Model(**{**fields, "caveats": (*caveats, *fields.get("caveats", ()))}, id=id_)


def _shape(config: Config, found: ModelClass, decoder: Decoder) -> dict[str, Any]:
    text = found.text
    dtypes = [part.get(key) for part in (config, text) for key in ("dtype", "torch_dtype")]
    return {
        "hidden_size": text.hidden,
        "vocab_size": text.size("vocab_size"),
        "max_context": _max_context(text),
        "tied_embeddings": is_tied(config, found),
        "embedding_size": decoder.embedding_size,
        "other_parameters": decoder.other_parameters,
        "host_tables": decoder.host_tables,
        "mtp_layers": _mtp_layers(config, text) if decoder.mtp_layers is None else decoder.mtp_layers,
        "mtp_layer": _mtp_layer(decoder, text.hidden, None),
        "tower_parameters": tower_parameters(config, found),
        # Engines serve a float32 checkpoint in 16 bits too.
        "precision": "fp16" if next(filter(None, dtypes), None) == "float16" else "bf16",
    }


def _mtp_layers(config: Config, text: Config) -> int:
    return max(
        part.optional(key, maximum=16) or 0 for part in (text, config.section("mtp_config")) for key in _DRAFT_LAYERS
    )


def _mtp_layer(decoder: Decoder, hidden: int, storage: Storage | None) -> LayerGroup | None:
    return mtp_group(decoder.mtp_layer, len(decoder.layers), hidden, storage) if decoder.mtp_layer else None


def _max_context(text: Config) -> int | None:
    """Users turn YaRN on without raising max_position_embeddings, and engines then allow its length."""
    stated = text.optional("max_position_embeddings", maximum=MAX_CONTEXT)
    rope = text.section("rope_scaling" if text.has("rope_scaling") else "rope_parameters")
    factor, yarn = rope.get("factor"), "yarn" in (rope.get("rope_type"), rope.get("type"))
    if stated and yarn and isinstance(factor, int | float) and 1 < factor <= MAX_CONTEXT:
        scaled = int(factor * (rope.optional("original_max_position_embeddings") or stated))
        return max(stated, min(scaled, MAX_CONTEXT))
    return stated


def _declared_quantisation(config: Config, text: Config) -> Config | None:
    for part in (config, text):
        for key in ("quantization_config", "compression_config", "quantization"):
            if part.get(key):
                section = part.section(key)
                return replace(section, defaults={"expert_dtype": part.text("expert_dtype")})
    return None


def _quantised(declared: Config, found: ModelClass, decoder: Decoder, shape: dict[str, Any]) -> dict[str, Any]:
    scheme = read_scheme(declared)
    try:
        storage = Storage(scheme, ModuleNames(found.family, wrapped=bool(found.wrapper or found.text.path)))
        groups = layer_groups(decoder.layers, found.text.hidden, storage)
        mtp_layer = _mtp_layer(decoder, found.text.hidden, storage)
        head = None if shape["tied_embeddings"] else storage.head()
    except ValidationError:
        raise
    except ValueError as error:
        raise FieldError(declared.path, str(error)) from None
    precision, caveats = main_precision(groups, found.text.hidden), scheme.caveats
    if scheme.rules[1:] and not precision:
        raise FieldError(declared.path, "it quantises no layer that gpusel knows by name, so the size is unknown")
    if precision and found.wrapper and storage.reaches_towers():
        caveats += ("The vision tower is counted in 16 bits, though this checkpoint may quantise it.",)
    return {
        "layers": groups,
        "mtp_layer": mtp_layer,
        "precision": precision or shape["precision"],
        "head_storage": head,
        "kv_precision": cache_precision(declared),
        "caveats": caveats,
    }


def _caveats(found: ModelClass) -> tuple[str, ...]:
    text, caveats = found.text, list(found.caveats)
    # A nested text_config omits its defaults on purpose, and a step of 1 changes nothing.
    assumed = [f"{key} {value}" for key, value in text.defaulted.items() if value > 1 and not text.path]
    if assumed:
        more = " and more" if assumed[6:] else ""
        caveats.append(f"The config omits keys, so {found.family}'s defaults apply: {', '.join(assumed[:6])}{more}.")
    return tuple(caveats)
