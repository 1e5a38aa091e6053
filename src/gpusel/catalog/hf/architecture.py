"""Which family a config belongs to, with that family's defaults; or why it cannot be counted."""

import re
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.families import READERS
from gpusel.catalog.hf.towers import TOWERS
from gpusel.catalog.yaml_file import read_data
from gpusel.errors import FieldError
from gpusel.text import quoted

_EXPERT_KEYS = ("n_routed_experts", "num_local_experts")
# transformers writes these out in every file, so one that lacks them is damaged, not terse.
# A nested text_config is different: it omits whatever equals the default.
_NEVER_ASSUMED = (
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "vocab_size",
)
_SAME_AS = {"kimi_k2": "deepseek_v3", "mimo_v2": "mimo_v2_flash", "exaone4_5_text": "exaone4"}
_ENCODER_TYPES = re.compile(r"bert|^vit|clip|^dino|wav2vec|whisper|^m?t5|bart$|electra|mpnet|^swin|siglip")
_NOT_GENERATING = re.compile(r"(For(MaskedLM|\w{0,20}Classification|QuestionAnswering|CTC)|(?<!Head)Model)$")


class UnknownArchitectureError(FieldError):
    """Of a model that may well generate text, so that its tensors are worth a look."""


class ModelClass(NamedTuple):
    family: str  # the model_type of the text model
    text: Config
    wrapper: str | None = None
    caveats: tuple[str, ...] = ()


@cache
def _families() -> dict[str, dict[str, Any]]:
    families: dict[str, dict[str, Any]] = read_data("models/families.yaml").data
    return families


@cache
def _types_by_class() -> dict[str, str]:
    return {_bare(each): name for name, entry in _families().items() for each in _one_or_more(entry.get("class", []))}


def _one_or_more(names: str | list[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _bare(class_name: str) -> str:
    return class_name.replace("_", "").lower()


def _as_type(config: Config, entry: dict[str, Any], terse: bool = True) -> Config:
    defaults = {key: value for key, value in entry["defaults"].items() if terse or key not in _NEVER_ASSUMED}
    return replace(config, defaults=defaults, spellings=entry.get("spellings", {}))


def identify(config: Config) -> ModelClass:
    """Engines choose by `architectures`, so it outranks `model_type`. An unknown class is refused."""
    stated, classes = config.text("model_type"), config.texts("architectures")
    stated = _SAME_AS.get(stated, stated)
    name = _types_by_class().get(_bare(classes[0])) if classes else stated
    if name not in _families() or config.flag("is_encoder_decoder"):
        raise _refusal(config, stated, classes)
    caveats: tuple[str, ...] = ()
    if stated and stated not in _families():
        caveats = (f"The model_type {quoted(stated)} is unknown, so it is counted as the {classes[0]} it names.",)
    entry = _families()[name]
    if stated in TOWERS and name in READERS and config.has("text_config"):  # loaded without its towers
        return ModelClass(name, _as_type(config.section("text_config"), entry))
    if name in READERS:
        return ModelClass(name, _as_type(config, entry, terse=False), None, caveats)
    nested = config.has("text_config")
    text = config.section("text_config") if nested else config
    family = (text.text("model_type") if nested else "") or entry["text"]
    family = entry["text"] if family == name else _SAME_AS.get(family, family)
    if family not in READERS:
        raise _refusal(text, family, [])
    if nested and not text.text("model_type") and not _families()[family]["defaults"].keys() & _EXPERT_KEYS:
        # The wrapper's usual text model is dense, and would leave these experts uncounted.
        for key in _EXPERT_KEYS:
            if text.has(key) and text.get(key):
                raise text.error("model_type", f"is missing, and {key} shows that this is no plain {family}; add it")
    return ModelClass(family, _as_type(text, _families()[family], terse=nested), name, caveats)


def _refusal(config: Config, model_type: str, classes: list[str]) -> FieldError:
    if not (model_type or classes) and config.has("dim") and config.has("n_layers"):
        problem = "is a params.json, in Mistral's or Meta's own format. Give the config.json of the same model"
        return FieldError((), f"{problem}, or its Hugging Face id.")
    if not (model_type or classes):
        return FieldError((), "has neither model_type nor architectures; is it a model's config.json?")
    name = " ".join([*map(quoted, classes[:1]), *([f"(model_type {quoted(model_type)})"] if model_type else [])])
    encoder = _ENCODER_TYPES.search(model_type[:100]) or (classes and _NOT_GENERATING.search(classes[0][:100]))
    if config.section("auto_map").has("AutoModelForCausalLM"):  # whatever its class is called
        encoder = None
    if encoder or config.flag("is_encoder_decoder"):
        return FieldError(
            (),
            f"{name} is an encoder, an encoder-decoder or has no text head, and gpusel sizes only "
            "decoders that generate text. Give its FLOPs and bytes to `gpusel roofline` instead.",
        )
    return UnknownArchitectureError(
        (),
        f"gpusel cannot count the architecture {name} from a config alone. Give a folder or a Hugging Face id that "
        "also has its safetensors. Or describe its layers yourself: save and edit the "
        "output of `gpusel show llama-8b --format yaml`, then give that file as `catalog`.",
    )


def tower_parameters(config: Config, found: ModelClass) -> int:
    if not found.wrapper:
        return 0
    entry = _families()[found.wrapper]
    outer, total = _as_type(config, entry), 0
    for key, count in TOWERS[found.wrapper].items():
        if config.has(key) or not entry[key].get("optional"):
            section = _as_type(config.section(key), entry[key])
            if (kind := section.text("model_type")) and not kind.startswith(_one_or_more(entry[key]["type"])):
                raise section.error("model_type", f"gpusel cannot count a {quoted(kind)} tower in this model")
            total += count(outer, section, found.text.hidden)
    return total


def is_tied(config: Config, found: ModelClass) -> bool:
    """The key can stand at either level of a wrapper, and classes differ in which they obey."""
    key, entry = "tie_word_embeddings", _families()[found.wrapper or found.family]
    rule, outer, inner = entry.get("tied_by"), _as_type(config, entry), found.text
    if rule == "nothing":
        return False
    if not found.wrapper or rule == "text" or (inner.has(key) and not outer.has(key)):
        return inner.flag(key)
    return outer.flag(key) or (rule == "either" and inner.flag(key))
