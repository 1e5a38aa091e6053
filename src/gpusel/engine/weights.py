"""The weights that one device holds."""

from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import next_multiple
from gpusel.engine.layout import stage_share
from gpusel.specs.deployment import Layout
from gpusel.specs.model import Model
from gpusel.specs.parts import Matrix
from gpusel.specs.precision import Precision, WeightFormat
from gpusel.specs.support import ExpertTile

ExpertTiles = tuple[tuple[str, ExpertTile], ...]  # each after the precision that it is for

# What most kernels do. Speeds are fitted with these, and memory takes the engine's own from the support table.
_USUAL_TILES: ExpertTiles = (("mxfp4", ExpertTile(width=128, hidden=256)),)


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
    def routed(self) -> tuple[Shard, ...]:
        return tuple(shard for shard in self.layers if shard.routed)

    @property
    def unrouted(self) -> tuple[Shard, ...]:
        return tuple(shard for shard in self.layers if not shard.routed)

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
    padding = _padding(matrices, layout, _USUAL_TILES)
    loaded_bytes = matrices.stored_bytes / ways * padding
    if routed:
        loaded_bytes *= next_multiple(matrix.copies, layout.ep) / matrix.copies  # with the redundant ones
    return Shard(routed, matrices.stored, matrices.parameters / ways, loaded_bytes, padding)


def _expert_sides(matrix: Matrix) -> tuple[int, int]:
    """An expert's width, and the hidden size."""
    return (matrix.inputs, matrix.outputs) if matrix.name.endswith(".down") else (matrix.outputs, matrix.inputs)


@lru_cache(maxsize=4096)
def device_weight_bytes(model: Model, precision: Precision, layout: Layout) -> float:
    """As loaded on the fullest device, without the tables that can stay on the host."""
    held = shards(model, precision, layout.stage)
    head = held.head
    layers = held.layer_bytes * stage_share(model, layout.pp)
    in_matrices = model.head.parameters + sum(matrices.parameters for matrices in _alike(model, precision))
    # The token table, norms and towers: 16-bit, and on the first stage.
    rest = 2 * (model.parameters - in_matrices - model.host_parameters) / layout.attention_tp
    if layout.pp == 1:
        ends = rest + head.loaded_bytes
    else:
        ends = max(rest + (head.loaded_bytes if model.tied_embeddings else 0), head.loaded_bytes)
    return (layers + ends) * _measured_over_counted(model, precision)


@lru_cache(maxsize=4096)
def further_padding_bytes(model: Model, precision: Precision, layout: Layout, tiles: ExpertTiles) -> float:
    """What these tiles add to the usual ones, over all the layers."""
    added = 0.0
    for matrices, shard in zip(_alike(model, precision), shards(model, precision, layout).layers, strict=True):
        if shard.routed:
            padding = _padding(matrices, layout, (*_USUAL_TILES, *tiles))
            added += shard.loaded_bytes * (padding / shard.padding - 1)
    return added


def unpacking_bytes(model: Model, precision: Precision, layout: Layout) -> float:
    """What it adds, over all the layers, to hold MXFP8 matrices in 16 bits. Routed experts stay as they are."""
    held = shards(model, precision, layout).unrouted
    return sum(shard.parameters for shard in held if shard.stored.is_mxfp8)


def stored_formats(model: Model, precision: Precision) -> list[WeightFormat]:
    return [*(matrices.stored for matrices in _alike(model, precision)), model.head_format(precision)]


def _padding(matrices: _Matrices, layout: Layout, tiles: ExpertTiles) -> float:
    if matrices.example.role != "experts":
        return 1.0
    tile = dict(tiles).get(matrices.stored.precision)
    if tile is None:
        return 1.0
    whole_width, hidden = _expert_sides(matrices.example)
    width = whole_width / (layout.tp // layout.ep)
    padded_width = width if width in tile.exact_widths else next_multiple(width, tile.width)
    padded_hidden = next_multiple(hidden, tile.hidden)
    return (padded_width / width) * (padded_hidden / hidden)


@lru_cache(maxsize=256)
def _measured_over_counted(model: Model, precision: Precision) -> float:
    if not model.measured_weight_bytes:
        return 1.0
    counted_bytes = model.replace(measured_weight_bytes=None).weight_bytes(precision)
    return max(model.weight_bytes(precision) - model.host_bytes, 1) / (counted_bytes - model.host_bytes)
