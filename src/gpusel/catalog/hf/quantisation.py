"""Each tool's description of a quantised checkpoint, as one list of rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gpusel.catalog.hf.config import Config
from gpusel.errors import FieldError
from gpusel.specs.precision import BITS, KvPrecision, Precision, WeightFormat, usual_format
from gpusel.text import quoted

GIVE_THE_ORIGINAL = "Give the model that it was made from, and choose a format with `precision`."

_SKIP_KEYS = (
    "ignore",
    "ignored_layers",
    "exclude",
    "exclude_modules",
    "modules_to_not_convert",
    "llm_int8_skip_modules",
)
_INTEGERS: dict[int, Precision] = {4: "int4", 8: "int8"}
_MXFP8 = WeightFormat(precision="fp8", scale_inputs=32, scale_bytes=1)
_MICRO_SCALED: dict[int | None, Precision] = {16: "nvfp4", 32: "mxfp4"}  # 4-bit floats, by the size of a group
_QUARK_TYPES: dict[str, Precision] = {
    "fp8_e4m3": "fp8",
    "fp8_e5m2": "fp8",
    "int8": "int8",
    "uint8": "int8",
    "int4": "int4",
    "uint4": "int4",
    "fp4": "mxfp4",
}


class FormatRule(NamedTuple):
    modules: list[str] | None  # None for every linear layer
    stored: WeightFormat | None  # None to leave them in 16 bits


class Scheme(NamedTuple):
    rules: list[FormatRule]  # the first that matches decides
    covers_head: bool = False  # whether "every linear layer" includes the output head
    substrings: bool = False  # whether a listed name matches any part of a word
    caveats: tuple[str, ...] = ()


def read_scheme(config: Config) -> Scheme:
    """`config` is a quantization_config, or the `quantization` section of hf_quant_config.json."""
    method = config.text("quant_method").lower()
    if not method and "quant_algo" in config.data:
        method = "modelopt"
    elif not method and (config.flag("load_in_4bit") or config.flag("load_in_8bit")):
        method = "bitsandbytes"
    if not method and config.has("bits") and config.has("group_size"):
        raise FieldError((), f"is an MLX checkpoint, for Apple silicon. {GIVE_THE_ORIGINAL}")
    if not method:
        raise config.error("quant_method", "this key is required, or the format cannot be told")
    if method in ("gguf", "ggml"):
        raise FieldError((), f"is a GGUF checkpoint, whose formats gpusel does not size. {GIVE_THE_ORIGINAL}")
    scheme = config.choice("quant_method", method, _METHODS)(config)
    skipped = [name for key in _SKIP_KEYS for name in config.texts(key)]
    if method == "fp8" and _is_requantised(config):  # its list names what was left as it was, in FP8
        skipped = config.texts("modules_to_not_convert") + config.texts("ignored_layers")
    return scheme._replace(rules=[FormatRule(skipped, None), *scheme.rules])


def cache_precision(config: Config) -> KvPrecision | None:
    if config.section("export").items("kv_cache_group"):  # Quark's, which engines take only in FP8
        return "fp8"
    scheme = config.get("kv_cache_scheme") or config.get("kv_cache_quant_algo")
    if isinstance(scheme, dict):
        return "fp8" if scheme.get("num_bits") == 8 and scheme.get("type") == "float" else None
    return "fp8" if isinstance(scheme, str) and scheme.upper() == "FP8" else None


def _tiled(precision: Precision, rows: int | None, columns: int | None, scale: float, **more: Any) -> WeightFormat:
    return WeightFormat(precision=precision, scale_outputs=rows, scale_inputs=columns, scale_bytes=scale, **more)


def _everywhere(stored: WeightFormat) -> Scheme:
    return Scheme([FormatRule(None, stored)])


def _block(config: Config, key: str) -> tuple[int | None, int | None]:
    sides = config.counts(key, least=1)
    if len(sides) not in (0, 2):
        raise config.error(key, "should be two sizes, such as [128, 128]")
    return (sides[0], sides[1]) if sides else (None, None)


def _group(config: Config) -> int | None:
    """-1 means one scale for a whole row."""
    return None if config.get("group_size") == -1 else config.size("group_size")


def _fp8(config: Config) -> Scheme:
    stored = _tiled("fp8", *_block(config, "weight_block_size"), 4)
    kind = config.text("expert_dtype") or "fp8"
    routed = config.choice("expert_dtype", kind, {"fp8": stored, "fp4": usual_format("mxfp4")})
    rules = [FormatRule(["experts"], routed), FormatRule(None, stored)]
    if config.has("quantized_layers"):
        return Scheme([*_modelopt(config).rules, *rules])
    if _is_requantised(config):
        return Scheme([FormatRule(["experts"], _modelopt_format(config, "moe_quant_algo")), *rules])
    return Scheme(rules)


def _is_requantised(config: Config) -> bool:
    """ModelOpt converts some layers of an FP8 checkpoint, and leaves its quant_method."""
    return config.has("quantized_layers") or config.has("moe_quant_algo")


def _mxfp4(_config: Config) -> Scheme:
    return Scheme([FormatRule(["experts"], usual_format("mxfp4"))])  # loaders convert nothing else


def _packed(config: Config, bytes_per_input: int = 0) -> WeightFormat:
    """A 16-bit scale for each group, and a zero point as wide as a weight."""
    config = config.with_defaults(group_size=config.defaults.get("group_size", 128))
    bits = config.size("bits")
    precision = config.choice("bits", bits, _INTEGERS)
    return _tiled(precision, 1, _group(config), 2 + bits / 8, bytes_per_input=bytes_per_input, weight_only=True)


def _awq(config: Config) -> Scheme:
    return Scheme([FormatRule(None, _packed(config.with_defaults(bits=4)))], substrings=True)


def _gptq(config: Config) -> Scheme:
    rules = []
    # "-:pattern" skips modules; "+:pattern" gives them other settings.
    for key, settings in config.sections("dynamic").items():
        changed = settings.with_defaults(bits=config.get("bits"), group_size=config.get("group_size") or 128)
        pattern = "re:" + key.removeprefix("-:").removeprefix("+:")
        rules.append(FormatRule([pattern], None if key.startswith("-:") else _packed(changed, 4)))
    key = "modules_in_block_to_quantize"
    steps = [Config({key: step}, config.path) for step in config.items(key)]
    only = [name for step in steps for name in step.texts(key)]
    return Scheme([*rules, FormatRule(only or None, _packed(config, 4))], covers_head=config.flag("lm_head"))


def _bitsandbytes(config: Config) -> Scheme:
    if config.flag("load_in_4bit") or config.flag("_load_in_4bit"):
        # Double quantisation shrinks each FP32 scale to a byte, with one FP32 scale for 256 of those.
        scale = 1 + 4 / 256 if config.flag("bnb_4bit_use_double_quant") else 4
        stored = _tiled("int4", 1, 64, scale, weight_only=True)
    elif config.flag("load_in_8bit") or config.flag("_load_in_8bit"):
        stored = _tiled("int8", 1, None, 4, weight_only=True)
    else:
        raise config.error("load_in_4bit", "either this or load_in_8bit should be true")
    caveat = "This is a bitsandbytes checkpoint: its size is counted, but speeds assume AWQ or GPTQ kernels."
    return Scheme([FormatRule(None, stored)], caveats=(caveat,))


def _group_format(group: Config) -> WeightFormat | None:
    """One of `config_groups`."""
    if not group.has("weights"):
        return None
    weights = group.section("weights").with_defaults(num_bits=8, type="int", symmetric=True)
    bits, weight_only = weights.size("num_bits"), not group.has("input_activations")
    columns = _group(weights) if weights.has("group_size") else None
    if weights.choice("type", weights.text("type").lower(), {"float": True, "int": False}):
        if bits == 4 or (bits == 8 and columns == 32):  # micro-scaled: a byte for each small group
            small = "fp8" if bits == 8 else weights.choice("group_size", columns, _MICRO_SCALED)
            return _tiled(small, 1, columns, 1, weight_only=weight_only)
        eight_bit: dict[int, Precision] = {8: "fp8"}
        precision = weights.choice("num_bits", bits, eight_bit)
    else:
        precision = weights.choice("num_bits", bits, _INTEGERS)
    tiles = {
        "tensor": (None, None),
        "channel": (1, None),
        "group": (1, columns),
        "block": _block(weights, "block_structure"),
    }
    strategy = weights.text("strategy") or ("group" if columns else "tensor")
    scale = 2 + (0 if weights.flag("symmetric") else bits / 8)
    index = 4 if weights.get("actorder") in ("group", True) else 0
    rows, columns = weights.choice("strategy", strategy, tiles)
    weight_only = weight_only or precision == "int4"
    return _tiled(precision, rows, columns, scale, bytes_per_input=index, weight_only=weight_only)


def _compressed_tensors(config: Config) -> Scheme:
    if config.section("sparsity_config").text("format") not in ("", "dense"):
        raise config.error("sparsity_config", "gpusel cannot count sparse storage")
    groups = config.sections("config_groups")
    if not groups and not config.has("kv_cache_scheme"):
        raise config.error("config_groups", "this key is required")
    rules = []
    for group in groups.values():
        targets = group.texts("targets")
        rules.append(FormatRule(None if "Linear" in targets or not targets else targets, _group_format(group)))
    return Scheme(sorted(rules, key=lambda rule: rule.modules is None), covers_head=True)


def _modelopt_format(config: Config, key: str = "quant_algo") -> WeightFormat:
    packed = _tiled("int4", 1, config.optional("group_size") or 128, 2, weight_only=True)
    formats = {
        "FP8": _tiled("fp8", None, None, 4),
        "FP8_PER_CHANNEL_PER_TOKEN": _tiled("fp8", 1, None, 4),
        "FP8_PB_WO": usual_format("fp8"),
        "MXFP8": _MXFP8,
        "NVFP4": usual_format("nvfp4"),
        "NVFP4_AWQ": usual_format("nvfp4"),
        "W4A16_NVFP4": _tiled("nvfp4", 1, 16, 1, weight_only=True),
        "MXFP4": usual_format("mxfp4"),
        "W4A16_AWQ": packed,
        "W4A8_AWQ": packed,
        "W8A8_SQ_PER_CHANNEL": _tiled("int8", 1, None, 4),
    }
    return config.choice(key, config.text(key).upper(), formats)


def _modelopt(config: Config) -> Scheme:
    layers = config.section("quantized_layers")
    if layers.data:
        names: dict[tuple[str, int | None], list[str]] = {}
        for name in layers.data:
            one = layers.section(name)
            names.setdefault((one.text("quant_algo"), one.optional("group_size")), []).append(name)
        return Scheme([FormatRule(alike, _modelopt_format(layers.section(alike[0]))) for alike in names.values()])
    if config.has("config_groups") and config.text("quant_algo").upper() in ("", "MIXED_PRECISION"):
        return _compressed_tensors(config)._replace(covers_head=False)
    if "quant_algo" in config.data and not config.has("quant_algo"):  # only the cache is quantised
        return Scheme([])
    return _everywhere(_modelopt_format(config))


def _quark_format(section: Config) -> WeightFormat | None:
    if not section.get("weight"):
        return None
    # A list is quantisation in stages: NVFP4 and then its scales, or FP8 and then INT4. The narrowest is stored.
    stages = section.items("weight") if isinstance(section.get("weight"), list) else [section.get("weight")]
    weights = [Config({"weight": stage}, section.path).section("weight") for stage in stages]
    if any(weight.text("dtype") in ("bfloat16", "float16") for weight in weights):
        return None
    formats = [_quark_stage(weight, weight_only=not section.get("input_tensors")) for weight in weights]
    return min(formats, key=lambda stored: BITS[stored.precision])


def _quark_stage(weight: Config, weight_only: bool) -> WeightFormat:
    precision = weight.choice("dtype", weight.text("dtype"), _QUARK_TYPES)
    if precision == "mxfp4":
        group = _group(weight)
        return _tiled(weight.choice("group_size", group, _MICRO_SCALED), 1, group, 1, weight_only=weight_only)
    tiles = {
        "per_tensor": (None, None),
        "per_channel": (1, None),
        "per_group": (1, _group(weight) if weight.has("group_size") else None),
        "per_block": _block(weight, "block_size"),
    }
    rows, columns = weight.choice("qscheme", weight.text("qscheme"), tiles)
    if precision == "int4":  # a 16-bit scale, and a zero point that is stored even where it is always 0
        return _tiled(precision, rows, columns, 2.5, weight_only=True)
    is_exponent = "e8m0" in weight.text("scale_format") + weight.text("scale_type") or columns == 32
    return _tiled(precision, rows, columns, 1 if is_exponent else 4, weight_only=weight_only)


def _quark(config: Config) -> Scheme:
    if by_type := config.section("layer_type_quant_config").data:
        raise config.error("layer_type_quant_config", f"gpusel cannot apply {quoted(next(iter(by_type)))}")
    layers = config.sections("layer_quant_config")
    rules = [FormatRule([name], _quark_format(section)) for name, section in layers.items()]
    return Scheme([*rules, FormatRule(None, _quark_format(config.section("global_quant_config")))], covers_head=True)


_METHODS: dict[str, Callable[[Config], Scheme]] = {
    "awq": _awq,
    "bitsandbytes": _bitsandbytes,
    "compressed-tensors": _compressed_tensors,
    "fbgemm_fp8": lambda _: _everywhere(_tiled("fp8", 1, None, 4)),
    "fp8": _fp8,
    "gptq": _gptq,
    "modelopt": _modelopt,
    "modelopt_fp4": _modelopt,
    "modelopt_mixed": _modelopt,
    "modelopt_mxfp8": lambda _: _everywhere(_MXFP8),
    "mxfp4": _mxfp4,
    "mxfp8": lambda _: _everywhere(_MXFP8),
    "quark": _quark,
}
