"""Checkpoints made by AMD's Quark."""

from gpusel.catalog.hf.config import Config
from gpusel.catalog.hf.schemes import MICRO_SCALED, FormatRule, Scheme, block_sides, group_size, tiled
from gpusel.specs.precision import BITS, Precision, WeightFormat
from gpusel.text import quoted

_QUARK_TYPES: dict[str, Precision] = {
    "fp8_e4m3": "fp8",
    "fp8_e5m2": "fp8",
    "int8": "int8",
    "uint8": "int8",
    "int4": "int4",
    "uint4": "int4",
    "fp4": "mxfp4",
}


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
        group = group_size(weight)
        return tiled(weight.choice("group_size", group, MICRO_SCALED), 1, group, 1, weight_only=weight_only)
    tiles = {
        "per_tensor": (None, None),
        "per_channel": (1, None),
        "per_group": (1, group_size(weight) if weight.has("group_size") else None),
        "per_block": block_sides(weight, "block_size"),
    }
    rows, columns = weight.choice("qscheme", weight.text("qscheme"), tiles)
    if precision == "int4":  # a 16-bit scale, and a zero point that is stored even where it is always 0
        return tiled(precision, rows, columns, 2.5, weight_only=True)
    is_exponent = "e8m0" in weight.text("scale_format") + weight.text("scale_type") or columns == 32
    return tiled(precision, rows, columns, 1 if is_exponent else 4, weight_only=weight_only)


def quark(config: Config) -> Scheme:
    if by_type := config.section("layer_type_quant_config").data:
        raise config.error("layer_type_quant_config", f"gpusel cannot apply {quoted(next(iter(by_type)))}")
    layers = config.sections("layer_quant_config")
    rules = [FormatRule([name], _quark_format(section)) for name, section in layers.items()]
    return Scheme([*rules, FormatRule(None, _quark_format(config.section("global_quant_config")))], covers_head=True)
