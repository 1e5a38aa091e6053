"""A model boiled down to the sums that training depends on."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import Values, minimum
from gpusel.engine.serving.batch import causal_pairs
from gpusel.specs.feed_forward import Experts
from gpusel.specs.model import LayerGroup, check_speed_can_be_told
from gpusel.specs.parts import Cache, Matrix
from gpusel.specs.training import Job

BF16_BYTES = 2
FP8_BYTES = 1
# NF4: 4 bits, an 8-bit scale for each 64 weights, and an FP32 scale for each 256 of those scales.
QLORA_BYTES = (4 + 8 / 64 + 32 / (64 * 256)) / 8
# A chunked scan makes about four multiply-adds for each 4-byte value of its state.
_SCAN_FLOPS_PER_STATE_BYTE = 2


class Weights(NamedTuple):
    """Some of a model's parameters."""

    stored_bytes: Values = 0.0
    trained: Values = 0.0  # parameters that have a gradient and optimiser state

    def times(self, share: Values) -> "Weights":
        return Weights(self.stored_bytes * share, self.trained * share)

    def plus(self, other: "Weights") -> "Weights":
        return Weights(self.stored_bytes + other.stored_bytes, self.trained + other.trained)


@dataclass(frozen=True)
class Shape:
    """FLOPs and values are for one token in one forward pass, summed over the layers."""

    job: Job

    @property
    def backward_passes(self) -> int:
        """A product for the input's gradient, and one for the weight's unless that is frozen."""
        return 2 if self.job.method == "full" else 1

    @cached_property
    def table(self) -> Weights:
        """The token table, or the output head."""
        return self._kept_wide(self.job.model.head.parameters)

    @cached_property
    def routed(self) -> Weights:
        total = Weights()
        for group, matrix in self._matrices():
            if matrix.role == "experts":
                total = total.plus(self._weights(matrix).times(group.count))
        return total

    def unrouted(self, tp: Values) -> Weights:
        """One tensor-parallel rank's part of the layers, without their routed experts."""
        total = Weights()
        for max_shards, weights in self._by_max_shards.items():
            total = total.plus(weights.times(1 / minimum(tp, max_shards)))
        return total

    @cached_property
    def dense_flops(self) -> float:
        return sum(group.count * self._flops(matrix) for group, matrix in self._matrices() if matrix.role != "experts")

    @cached_property
    def expert_flops(self) -> float:
        return sum(
            group.count * _visits(group) * self._flops(matrix)
            for group, matrix in self._matrices()
            if matrix.role == "experts"
        )

    @property
    def head_flops(self) -> float:
        return 2.0 * self.job.model.head.parameters

    @cached_property
    def attention_flops(self) -> float:
        return sum(
            layers * cache.prefill_flops * _mean_entries(cache, self.job.seq_len)
            for layers, cache in self.job.model.caches
        )

    @property
    def scan_flops(self) -> float:
        return _SCAN_FLOPS_PER_STATE_BYTE * self.job.model.state_bytes

    @property
    def layer_flops(self) -> float:
        return self.dense_flops + self.expert_flops + self.attention_flops + self.scan_flops

    @property
    def model_flops(self) -> float:
        """Forward and backward, without recompute: what MFU counts. Attention has no weights to freeze."""
        products = self.dense_flops + self.expert_flops + self.head_flops
        return (1 + self.backward_passes) * products + 3 * (self.attention_flops + self.scan_flops)

    @cached_property
    def saved_values(self) -> float:
        """What the backward pass needs, with an attention kernel that keeps no scores."""
        return sum(group.count * self._saved(group) for group in self.job.model.layers)

    @cached_property
    def matmul_input_values(self) -> float:
        """Those of the saved values that only a matrix product reads, so that FP8 can keep them in a byte."""
        hidden = self.job.model.hidden_size
        inner = sum(
            group.count * matrix.inputs * _uses(group, matrix)
            for group, matrix in self._matrices()
            if matrix.name.endswith(".down")
        )
        return self.blocks * hidden + inner + self.dispatched_values

    @cached_property
    def dispatched_values(self) -> float:
        """A token is copied for each expert that it visits."""
        return sum(group.count * self._dispatched(group) for group in self.job.model.layers)

    @cached_property
    def key_value_values(self) -> float:
        return self.job.model.kv_cache_bytes(self.job.seq_len) / BF16_BYTES / self.job.seq_len

    @cached_property
    def blocks(self) -> int:
        """Mixers and feed-forward parts."""
        return sum(group.count * group.blocks for group in self.job.model.layers)

    @cached_property
    def expert_layers(self) -> int:
        return sum(group.count for group in self.job.model.layers if _visits(group))

    @cached_property
    def _by_max_shards(self) -> dict[float, Weights]:
        model = self.job.model
        totals: dict[float, Weights] = defaultdict(Weights)
        for group, matrix in self._matrices():
            if matrix.role != "experts":
                weights = self._weights(matrix).times(group.count)
                totals[matrix.max_shards] = totals[matrix.max_shards].plus(weights)
        in_matrices = sum(group.count * matrix.parameters for group, matrix in self._matrices())
        rest = self._kept_wide(model.text_parameters - model.embedding_parameters - in_matrices)
        # Norms are copied to every rank, but anything large here is a lookup table or experts' biases.
        totals[math.inf] = totals[math.inf].plus(rest)
        return totals

    def _matrices(self) -> Iterator[tuple[LayerGroup, Matrix]]:
        model = self.job.model
        return ((group, matrix) for group in model.layers for matrix in group.matrices(model.hidden_size))

    def _kept_wide(self, parameters: int) -> Weights:
        trained = parameters if self.job.method == "full" else 0
        return Weights(stored_bytes=float(BF16_BYTES * parameters), trained=float(trained))

    def _adapter(self, matrix: Matrix) -> int:
        """Its parameters, for one copy of the matrix."""
        if self.job.method == "full" or matrix.role == "router":
            return 0
        return self.job.lora_rank * (matrix.inputs + matrix.outputs)

    def _weights(self, matrix: Matrix) -> Weights:
        adapter_parameters = self._adapter(matrix) * matrix.copies
        if not adapter_parameters:
            return self._kept_wide(matrix.parameters)
        stored_bytes = self._frozen_weight_bytes(matrix) * matrix.parameters + BF16_BYTES * adapter_parameters
        return Weights(stored_bytes=float(stored_bytes), trained=float(adapter_parameters))

    def _frozen_weight_bytes(self, matrix: Matrix) -> float:
        if self.job.method == "qlora":
            # bitsandbytes replaces linear layers, and transformers keeps a layer's experts as one plain tensor.
            return BF16_BYTES if matrix.role == "experts" else QLORA_BYTES
        return FP8_BYTES if self.job.precision == "fp8" else BF16_BYTES

    def _flops(self, matrix: Matrix) -> float:
        """Of one copy. An adapter makes three passes where its frozen matrix makes two."""
        return 2 * (matrix.inputs * matrix.outputs + 1.5 * self._adapter(matrix))

    def _dispatched(self, group: LayerGroup) -> int:
        part = group.feed_forward
        if not isinstance(part, Experts):
            return 0
        return part.active * (part.latent_size or self.job.model.hidden_size)

    def _saved(self, group: LayerGroup) -> float:
        """Each norm's input and output, and the side of each matrix that is not the residual stream."""
        hidden = self.job.model.hidden_size
        inner = 0
        for matrix in group.matrices(hidden):
            width = matrix.inputs if matrix.outputs == hidden else matrix.outputs
            inner += width * _uses(group, matrix)
        return 2 * hidden * group.blocks + inner + self._dispatched(group)


@lru_cache(maxsize=64)
def shape_of(job: Job) -> Shape:
    check_speed_can_be_told(job.model)
    return Shape(job)


def _visits(group: LayerGroup) -> int:
    return group.feed_forward.active if isinstance(group.feed_forward, Experts) else 0


def _uses(group: LayerGroup, matrix: Matrix) -> int:
    """The copies of the matrix that one token passes through."""
    return _visits(group) if matrix.role == "experts" else 1


def _mean_entries(cache: Cache, seq_len: int) -> float:
    """That a token attends to: half the sequence under a causal mask, and less under a window."""
    return float(causal_pairs(seq_len, cache.reach)) / seq_len / cache.tokens_per_entry
