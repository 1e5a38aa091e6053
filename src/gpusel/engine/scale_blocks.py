"""Where tensor parallelism ends a shard among weights that share a scale, which engines cannot always load."""

import math
from functools import lru_cache
from typing import NamedTuple

from gpusel.specs.deployment import Layout
from gpusel.specs.model import Model
from gpusel.specs.precision import Precision
from gpusel.specs.support import CutType

# The matrices that TP splits by their inputs. Those that feed them are split alike.
_ROW_PARALLEL = ("mlp.down", "shared_expert.down", "experts.down", "attention.o", "recurrent.out")
_FINEST_BLOCK = 32  # to which engines refine the scales of routed experts


class Cut(NamedTuple):
    type: CutType
    role: str  # of the matrix
    width: int  # of a shard
    block: int


class _Scaled(NamedTuple):
    role: str
    inputs: int
    block: int  # of those, that share a scale


@lru_cache(maxsize=4096)
def cuts(model: Model, precision: Precision, layout: Layout) -> tuple[Cut, ...]:
    made = []
    for role, inputs, block in _scaled(model, precision):
        ways = layout.tp // layout.ep if role == "experts" else layout.attention_tp
        width = inputs // ways
        if ways == 1 or width % block == 0:
            continue
        cut_type: CutType
        # Published runs cut assumed blocks, with checkpoints that have none; but no run has a shard within one.
        if width > block and not model.declares_formats(precision):
            cut_type = "assumed"
        elif role != "experts":
            cut_type = "dense"
        elif math.gcd(width, block) < _FINEST_BLOCK:
            cut_type = "expert-remainder"
        else:
            cut_type = "experts"
        made.append(Cut(cut_type, role, width, block))
    return tuple(made)


@lru_cache(maxsize=256)
def _scaled(model: Model, precision: Precision) -> tuple[_Scaled, ...]:
    """Square blocks, and a checkpoint's own groups of INT4. FP4's kernels pad a shard instead."""
    is_declared = model.declares_formats(precision)
    scaled = []
    for _, matrix, stored in model.stored_matrices(precision):
        if matrix.name not in _ROW_PARALLEL or not stored.scale_inputs:
            continue
        is_square = (stored.scale_outputs or 1) > 1
        is_own = is_declared and (is_square or stored.precision == "int4")
        is_assumed = not is_declared and is_square and matrix.name.endswith(".down")
        if is_own or is_assumed:
            scaled.append(_Scaled(matrix.role, matrix.inputs, stored.scale_inputs))
    return tuple(dict.fromkeys(scaled))
