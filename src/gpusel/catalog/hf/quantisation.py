"""Each tool's description of a quantised checkpoint, as one list of rules."""

from collections.abc import Callable

from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.quark import quark
from gpusel.catalog.hf.schemes import MICRO_SCALED, FormatRule, Scheme, block_sides, group_size, tiled
from gpusel.errors import FieldError
from gpusel.specs.precision import KvPrecision, Precision, WeightFormat, usual_format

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


def _everywhere(stored: WeightFormat) -> Scheme:
    return Scheme([FormatRule(None, stored)])


def _fp8(config: Config) -> Scheme:
    stored = tiled("fp8", *block_sides(config, "weight_block_size"), 4)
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
    return tiled(precision, 1, group_size(config), 2 + bits / 8, bytes_per_input=bytes_per_input, weight_only=True)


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
        stored = tiled("int4", 1, 64, scale, weight_only=True)
    elif config.flag("load_in_8bit") or config.flag("_load_in_8bit"):
        stored = tiled("int8", 1, None, 4, weight_only=True)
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
    columns = group_size(weights) if weights.has("group_size") else None
    if weights.choice("type", weights.text("type").lower(), {"float": True, "int": False}):
        if bits == 4 or (bits == 8 and columns == 32):  # micro-scaled: a byte for each small group
            small = "fp8" if bits == 8 else weights.choice("group_size", columns, MICRO_SCALED)
            return tiled(small, 1, columns, 1, weight_only=weight_only)
        eight_bit: dict[int, Precision] = {8: "fp8"}
        precision = weights.choice("num_bits", bits, eight_bit)
    else:
        precision = weights.choice("num_bits", bits, _INTEGERS)
    tiles = {
        "tensor": (None, None),
        "channel": (1, None),
        "group": (1, columns),
        "block": block_sides(weights, "block_structure"),
    }
    strategy = weights.text("strategy") or ("group" if columns else "tensor")
    scale = 2 + (0 if weights.flag("symmetric") else bits / 8)
    index = 4 if weights.get("actorder") in ("group", True) else 0
    rows, columns = weights.choice("strategy", strategy, tiles)
    weight_only = weight_only or precision == "int4"
    return tiled(precision, rows, columns, scale, bytes_per_input=index, weight_only=weight_only)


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
    packed = tiled("int4", 1, config.optional("group_size") or 128, 2, weight_only=True)
    formats = {
        "FP8": tiled("fp8", None, None, 4),
        "FP8_PER_CHANNEL_PER_TOKEN": tiled("fp8", 1, None, 4),
        "FP8_PB_WO": usual_format("fp8"),
        "MXFP8": _MXFP8,
        "NVFP4": usual_format("nvfp4"),
        "NVFP4_AWQ": usual_format("nvfp4"),
        "W4A16_NVFP4": tiled("nvfp4", 1, 16, 1, weight_only=True),
        "MXFP4": usual_format("mxfp4"),
        "W4A16_AWQ": packed,
        "W4A8_AWQ": packed,
        "W8A8_SQ_PER_CHANNEL": tiled("int8", 1, None, 4),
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


_METHODS: dict[str, Callable[[Config], Scheme]] = {
    "awq": _awq,
    "bitsandbytes": _bitsandbytes,
    "compressed-tensors": _compressed_tensors,
    "fbgemm_fp8": lambda _: _everywhere(tiled("fp8", 1, None, 4)),
    "fp8": _fp8,
    "gptq": _gptq,
    "modelopt": _modelopt,
    "modelopt_fp4": _modelopt,
    "modelopt_mixed": _modelopt,
    "modelopt_mxfp8": lambda _: _everywhere(_MXFP8),
    "mxfp4": _mxfp4,
    "mxfp8": lambda _: _everywhere(_MXFP8),
    "quark": quark,
}
