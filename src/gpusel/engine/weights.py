"""The weights that one device holds."""

import math
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.layout import stage_share
from gpusel.specs.deployment import Layout
from gpusel.specs.model import Model
from gpusel.specs.parts import Matrix
from gpusel.specs.precision import Precision, WeightFormat

# vLLM's MXFP4 expert kernels pad a shard's width and the hidden size to these multiples.
_MXFP4_TILE = (128, 256)


class Shard(NamedTuple):
    """One device's part of one kind of matrix, summed over all the layers that have it."""

    matrix: Matrix
    stored: WeightFormat
    parameters: float
    stored_bytes: float
    padding: float  # loaded bytes for each stored byte


@lru_cache(maxsize=1024)
def shards(model: Model, precision: Precision, layout: Layout) -> tuple[Shard, ...]:
    """The layers' matrices, then the head."""
    found = []
    for layers, matrix, stored in [
        *model.stored_matrices(precision),
        (1, model.head, model.head_format(precision)),
    ]:
        # Routed experts are spread over the whole group; each attention group holds all of the rest.
        ways = min(layout.tp if matrix.role == "experts" else layout.attention_tp, matrix.max_shards)
        size = matrix.copies * stored.matrix_bytes(matrix.outputs, matrix.inputs)
        padding = _padding(matrix, stored, layout)
        found.append(Shard(matrix, stored, layers * matrix.parameters / ways, layers * size / ways, padding))
    return tuple(found)


@lru_cache(maxsize=1024)
def device_weight_bytes(model: Model, precision: Precision, layout: Layout) -> float:
    """As loaded on the fullest device."""
    *in_layers, head = shards(model, precision, layout)
    layers = sum(shard.stored_bytes * shard.padding for shard in in_layers) * stage_share(model, layout.pp)
    in_matrices = sum(shard.parameters for shard in shards(model, precision, Layout()))
    # The token table, norms and towers: 16-bit, and on the first stage.
    rest = 2 * (model.parameters - in_matrices) / layout.attention_tp
    if layout.pp == 1:
        ends = rest + head.stored_bytes
    else:
        ends = max(rest + head.stored_bytes * model.tied_embeddings, head.stored_bytes)
    return (layers + ends) * _measured_over_counted(model, precision)


def cut_block_width(model: Model, precision: Precision, layout: Layout) -> int | None:
    """The width of a feed-forward shard that ends inside a two-dimensional block of scales, if any does."""
    for shard in shards(model, precision, layout):
        block, role = shard.stored.scale_outputs or 1, shard.matrix.role
        if block > 1 and role in ("mlp", "experts") and shard.matrix.name.endswith(".up"):
            ways = layout.tp // layout.ep if role == "experts" else layout.attention_tp
            if ways > 1 and shard.matrix.outputs // ways % block:
                return shard.matrix.outputs // ways
    return None


def _padding(matrix: Matrix, stored: WeightFormat, layout: Layout) -> float:
    if matrix.role != "experts" or stored.precision != "mxfp4":
        return 1.0
    is_down = matrix.name.endswith(".down")
    width, hidden = (matrix.inputs, matrix.outputs) if is_down else (matrix.outputs, matrix.inputs)
    sides = (width / (layout.tp // layout.ep), hidden)
    return math.prod(math.ceil(side / tile) * tile / side for side, tile in zip(sides, _MXFP4_TILE, strict=True))


def _measured_over_counted(model: Model, precision: Precision) -> float:
    if not model.measured_weight_bytes:
        return 1.0
    return model.weight_bytes(precision) / model.replace(measured_weight_bytes=None).weight_bytes(precision)
