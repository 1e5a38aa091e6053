"""A checkpoint's tensors as logical weights: unpacked, without scales and buffers, and sorted by where they stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gpusel.catalog.hf.headers import Tensor
from gpusel.specs.precision import Precision

_SCALE = re.compile(
    r"[._](weight_(global_)?scale(_inv|_2)?|scales?|scale_inv|qzeros|(weight_)?g_idx|weight_(zero_point|shape|format)"
    r"|SCB|weight\.(nested_)?(absmax|quant_map)|weight\.quant_state.*|(input|activation)_(global_)?scale)$"
)
_WEIGHT = re.compile(r"[._](weight|qweight|weight_packed|blocks)$")
_BUFFER = re.compile(r"(inv_freq|masked_bias|position_ids|e_score_correction_bias|\.[qkv]_scale|causal_mask)$")
_TOWER = re.compile(r"vis(ion|ual)|(^|[._])vit([._]|$)|audio|speech|image|projector|patch_merge|aligner")
_DRAFT = re.compile(r"(^|[._])(mtp|nextn|dspark)([._]|$)")
_NUMBERED = re.compile(r"(.*?)(?:^|\.)(\d{1,6})\.(.+)")
_HEAD = re.compile(r"(^|\.)(lm_head|embed_out|head|output|output_layer|unembed\w*)$")
_WIDE_FLOATS = ("F64", "F32", "F16", "BF16")
_LONGEST_NAME = 500


class Weight(NamedTuple):
    name: str  # within its layer, and without `.weight`
    shape: tuple[int, ...]  # as stored
    copies: int
    parameters: int
    precision: Precision | None  # None if it is packed in a way that we do not know

    @property
    def is_matrix(self) -> bool:
        """A convolution's kernel and the experts' biases have several sides too."""
        is_packed = self.precision not in ("bf16", "fp16")
        leaf = self.name.rpartition(".")[2]
        return is_packed or (sum(side > 1 for side in self.shape) > 1 and not re.search("conv|bias|A_log", leaf))


class Checkpoint(NamedTuple):
    """What an engine loads: no draft layers, no second copy of a tied head, and nothing wider than 16 bits."""

    layers: dict[int, list[Weight]]
    outside: list[Weight]
    head: Weight | None
    tower_parameters: int
    loaded_bytes: int

    @property
    def text_weights(self) -> list[Weight]:
        in_layers = [weight for weights in self.layers.values() for weight in weights]
        return [*in_layers, *self.outside, *([self.head] if self.head else [])]


def sort_tensors(tensors: Sequence[Tensor], draft_layers: range, tied: bool, integer_bits: int = 4) -> Checkpoint:
    """`draft_layers` are the numbers under which some checkpoints keep them among the model's own."""
    tensors = [tensor._replace(name=tensor.name[:_LONGEST_NAME]) for tensor in tensors]
    tensors = [tensor for tensor in tensors if not (_is_buffer(tensor) or _DRAFT.search(tensor.name))]
    stack = _main_stack(tensors)
    scales = _scales(tensors)
    layers: dict[int, list[Weight]] = defaultdict(list)
    outside, head, tower_parameters, loaded_bytes = [], None, 0, 0.0
    for tensor in tensors:
        numbered = _NUMBERED.fullmatch(tensor.name)
        number = int(numbered[2]) if numbered and numbered[1] == stack else None
        is_scale = _SCALE.sub("", tensor.name) in scales and _SCALE.search(tensor.name)
        module = (_SCALE if is_scale else _WEIGHT).sub("", tensor.name)
        is_tower = number is None and _TOWER.search(module)
        is_head = not (numbered or is_tower) and _HEAD.search(module)
        if (number is not None and number in draft_layers) or (is_head and tied):
            continue
        is_narrowed = not is_scale and tensor.dtype in _WIDE_FLOATS
        loaded_bytes += tensor.elements * (16 if is_narrowed else tensor.bits) / 8
        if is_scale:
            continue
        weight = _unpacked(tensor, module, scales.get(module, []), integer_bits)
        if numbered and number is not None:
            layers[number].append(weight._replace(name=module[numbered.start(3) :]))
        elif is_tower:
            tower_parameters += weight.parameters
        elif is_head and head is None:
            head = weight
        else:
            outside.append(weight)
    return Checkpoint(dict(layers), outside, head, tower_parameters, round(loaded_bytes))


def _is_buffer(tensor: Tensor) -> bool:
    is_mask = tensor.name.endswith(".bias") and len(tensor.shape) > 2
    is_index = tensor.dtype in ("I64", "BOOL") and not _SCALE.search(tensor.name)
    return is_mask or is_index or not tensor.elements or bool(_BUFFER.search(tensor.name))


def _main_stack(tensors: Sequence[Tensor]) -> str | None:
    """What comes before the layers' numbers, such as model.layers."""
    sizes: Counter[str] = Counter()
    for tensor in tensors:
        if (numbered := _NUMBERED.fullmatch(tensor.name)) and not _TOWER.search(numbered[1]):
            sizes[numbered[1]] += tensor.elements
    return sizes.most_common(1)[0][0] if sizes else None


def _scales(tensors: Sequence[Tensor]) -> dict[str, list[Tensor]]:
    """Of each quantised module. Elsewhere a tensor called `scale` is a parameter."""
    narrow = [tensor for tensor in tensors if tensor.dtype not in _WIDE_FLOATS and not _SCALE.search(tensor.name)]
    scales: dict[str, list[Tensor]] = {_WEIGHT.sub("", tensor.name): [] for tensor in narrow}
    for tensor in tensors:
        if _SCALE.search(tensor.name) and (module := _SCALE.sub("", tensor.name)) in scales:
            scales[module].append(tensor)
    return scales


def _unpacked(tensor: Tensor, module: str, scales: list[Tensor], integer_bits: int) -> Weight:
    precision, per_element = _format(tensor, scales, integer_bits)
    return Weight(module, tensor.shape, tensor.copies, tensor.elements * per_element, precision)


def _format(tensor: Tensor, scales: list[Tensor], integer_bits: int) -> tuple[Precision | None, int]:
    """Its precision, and the weights in one stored element."""
    if tensor.dtype in _WIDE_FLOATS:
        return ("fp16" if tensor.dtype == "F16" else "bf16"), 1
    if tensor.dtype.startswith("F8"):
        return "fp8", 1
    if not scales:
        return None, 1
    if tensor.bits == 32:
        integers: dict[int, Precision] = {4: "int4", 8: "int8"}
        return integers.get(integer_bits), max(32 // integer_bits, 1)
    if any(scale.name.endswith("absmax") for scale in scales):  # bitsandbytes
        return "int4", 2
    # 4-bit floats come two to a byte, with a byte of scale for each 16 or 32.
    per_element = 2 if tensor.bits == 8 else 1
    groups = {per_element * tensor.elements / scale.elements for scale in scales if scale.bits == 8}
    if groups & {16, 32}:
        return ("nvfp4" if 16 in groups else "mxfp4"), per_element
    return ("int8" if tensor.dtype == "I8" else None), 1
