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
    """One device's part of the matrices that are stored and split alike, summed over the layers."""

    routed: bool  # whether they are experts that a router picks
    stored: WeightFormat
    parameters: float
    loaded_bytes: float
    padding: float  # loaded bytes for each stored byte


class Shards(NamedTuple):
    layers: tuple[Shard, ...]
    head: Shard

    @property
    def layer_bytes(self) -> float:
        return sum(shard.loaded_bytes for shard in self.layers)


class _Matrices(NamedTuple):
    """Whole matrices that are stored and split alike."""

    example: Matrix
    stored: WeightFormat
    parameters: float
    stored_bytes: float


@lru_cache(maxsize=4096)
def shards(model: Model, precision: Precision, layout: Layout) -> Shards:
    head = _whole(1, model.head, model.head_format(precision))
    return Shards(tuple(_shard(matrices, layout) for matrices in _alike(model, precision)), _shard(head, layout))


@lru_cache(maxsize=256)
def _alike(model: Model, precision: Precision) -> list[_Matrices]:
    """A search splits a model hundreds of ways, so its matrices are added up first."""
    sums: dict[object, _Matrices] = {}
    for layers, matrix, stored in model.stored_matrices(precision):
        matrices = _whole(layers, matrix, stored)
        expert_shape = (matrix.copies, _expert_sides(matrix)) if matrix.role == "experts" else None
        key = (stored, matrix.max_shards, expert_shape)
        if key in sums:
            parameters, stored_bytes = sums[key].parameters, sums[key].stored_bytes
            matrices = _Matrices(matrix, stored, parameters + matrices.parameters, stored_bytes + matrices.stored_bytes)
        sums[key] = matrices
    return list(sums.values())


def _whole(layers: int, matrix: Matrix, stored: WeightFormat) -> _Matrices:
    stored_bytes = layers * matrix.copies * stored.matrix_bytes(matrix.outputs, matrix.inputs)
    return _Matrices(matrix, stored, layers * matrix.parameters, stored_bytes)


def _shard(matrices: _Matrices, layout: Layout) -> Shard:
    matrix = matrices.example
    routed = matrix.role == "experts"
    # Routed experts are spread over the whole group; each attention group holds all of the rest.
    ways = min(layout.tp if routed else layout.attention_tp, matrix.max_shards)
    padding = _padding(matrix, matrices.stored, layout)
    loaded_bytes = matrices.stored_bytes / ways * padding
    if routed:
        loaded_bytes *= math.ceil(matrix.copies / layout.ep) * layout.ep / matrix.copies  # with the redundant ones
    return Shard(routed, matrices.stored, matrices.parameters / ways, loaded_bytes, padding)


def _expert_sides(matrix: Matrix) -> tuple[int, int]:
    """An expert's width, and the hidden size."""
    return (matrix.inputs, matrix.outputs) if matrix.name.endswith(".down") else (matrix.outputs, matrix.inputs)


@lru_cache(maxsize=4096)
def device_weight_bytes(model: Model, precision: Precision, layout: Layout) -> float:
    """As loaded on the fullest device."""
    held = shards(model, precision, layout.stage)
    head = held.head
    layers = held.layer_bytes * stage_share(model, layout.pp)
    in_matrices = model.head.parameters + sum(matrices.parameters for matrices in _alike(model, precision))
    # The token table, norms and towers: 16-bit, and on the first stage.
    rest = 2 * (model.parameters - in_matrices) / layout.attention_tp
    if layout.pp == 1:
        ends = rest + head.loaded_bytes
    else:
        ends = max(rest + (head.loaded_bytes if model.tied_embeddings else 0), head.loaded_bytes)
    return (layers + ends) * _measured_over_counted(model, precision)


@lru_cache(maxsize=4096)
def cut_block_width(model: Model, precision: Precision, layout: Layout) -> int | None:
    """The width of a feed-forward shard that ends inside a two-dimensional block of scales, if any does."""
    for matrix, block in _block_scaled(model, precision):
        ways = layout.tp // layout.ep if matrix.role == "experts" else layout.attention_tp
        if ways > 1 and matrix.outputs // ways % block:
            return matrix.outputs // ways
    return None


@lru_cache(maxsize=256)
def _block_scaled(model: Model, precision: Precision) -> list[tuple[Matrix, int]]:
    """The feed-forward matrices whose scales cover several rows, each with that number."""
    return [
        (matrix, stored.scale_outputs)
        for _, matrix, stored in model.stored_matrices(precision)
        if stored.scale_outputs and stored.scale_outputs > 1 and matrix.name in ("mlp.up", "experts.up")
    ]


def stored_formats(model: Model, precision: Precision) -> list[WeightFormat]:
    return [*(matrices.stored for matrices in _alike(model, precision)), model.head_format(precision)]


def _padding(matrix: Matrix, stored: WeightFormat, layout: Layout) -> float:
    if matrix.role != "experts" or stored.precision != "mxfp4":
        return 1.0
    width, hidden = _expert_sides(matrix)
    sides = (width / (layout.tp // layout.ep), hidden)
    return math.prod(math.ceil(side / tile) * tile / side for side, tile in zip(sides, _MXFP4_TILE, strict=True))


@lru_cache(maxsize=256)
def _measured_over_counted(model: Model, precision: Precision) -> float:
    if not model.measured_weight_bytes:
        return 1.0
    return model.weight_bytes(precision) / model.replace(measured_weight_bytes=None).weight_bytes(precision)
