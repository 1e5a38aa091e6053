"""What the fullest device holds at the peak of a step."""

from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum, where
from gpusel.engine.layout import stage_share
from gpusel.engine.training.layout import TrainingLayout
from gpusel.engine.training.shape import BF16_BYTES, Shape, Weights
from gpusel.specs.gpu import GPU
from gpusel.specs.training import Platform, Recompute
from gpusel.units import GIB

GRADIENT_BYTES = 2
OPTIMIZER_BYTES = 12  # an FP32 master weight and Adam's two moments
LOGIT_BYTES = 2 + 4  # as the head writes it, and the FP32 copy that the loss takes
MOST_LOSS_CHUNKS = 8

# The share of activations that selective recompute drops. Keeping attention's output and every second
# matrix product gives the first; a run that is short of memory recomputes whole layers too, up to the second.
SELECTIVE_SHARES = (0.6, 0.9)

# Assumed: the driver's context and communication buffers, and what fragmentation wastes.
RUNTIME_BYTES = 1.5 * GIB
FRAGMENTATION = 0.04

# Of the room. Savings go on until this much is spare, so that a small error in the count does not decide the fit.
MARGIN = 0.05


class Memory(NamedTuple):
    """Bytes by part, and what was given up to get them that low."""

    weights: Values
    gradients: Values
    optimizer: Values
    activations: Values
    logits: Values
    buffers: Values
    recomputed: Values  # the share of activations dropped
    chunked_loss: Values

    @property
    def peak(self) -> Values:
        return self.weights + self.gradients + self.optimizer + self.activations + self.logits + self.buffers


def room_bytes(gpu: GPU) -> float:
    """What tensors may take of one device."""
    return max(gpu.device_memory_bytes * (1 - FRAGMENTATION) - RUNTIME_BYTES, 0)


def fits(memory: Memory, gpu: GPU) -> Values:
    return memory.peak <= room_bytes(gpu)


def is_tight(memory: Memory, gpu: GPU) -> Values:
    """Whether the savings that it may take leave less than the margin."""
    return memory.peak > _target_bytes(gpu) + 1  # a byte for rounding, since savings stop once they are enough


def _target_bytes(gpu: GPU) -> float:
    return room_bytes(gpu) * (1 - MARGIN)


def state_bytes(shape: Shape) -> float:
    """Weights, gradients and optimiser state, once over: what no layout can go below."""
    whole = TrainingLayout(1, 1, 1, 1, 1, 1, 1, 0)
    weights = Weights.plus(*stage_weights(shape, whole))
    return float(weights.stored_bytes + weights.trained * (GRADIENT_BYTES + OPTIMIZER_BYTES))


@lru_cache(maxsize=64)
def stage_weights(shape: Shape, layout: TrainingLayout) -> tuple[Weights, Weights]:
    """What the fullest device computes with, before ZeRO shards it: all but routed experts, and those."""
    model = shape.job.model
    share = stage_share(model, layout.pp)
    tables = where(layout.pp > 1, 1, model.embedding_parameters / model.head.parameters)
    unrouted = shape.unrouted(layout.tp).times(share).plus(shape.table.times(tables / layout.tp))
    return unrouted, shape.routed.times(share / layout.expert_shards)


@lru_cache(maxsize=128)
def held_weights(shape: Shape, layout: TrainingLayout, from_stage: int) -> Weights:
    """The device's part of something that ZeRO shards from this stage on."""
    unrouted, routed = stage_weights(shape, layout)
    sharded = unrouted.times(1 / layout.copies).plus(routed.times(1 / layout.expert_copies))
    whole = unrouted.plus(routed)
    return Weights(*(where(layout.zero >= from_stage, a, b) for a, b in zip(sharded, whole, strict=True)))


def memory_of(shape: Shape, layout: TrainingLayout, platform: Platform, recompute: Recompute | None) -> Memory:
    """Savings are taken in the order of their cost, and only as needed: a chunked loss, then recompute."""
    weights = held_weights(shape, layout, 3).stored_bytes
    gradients = held_weights(shape, layout, 2).trained * GRADIENT_BYTES
    optimizer = held_weights(shape, layout, 1).trained * OPTIMIZER_BYTES
    buffers = _buffer_bytes(shape, layout)
    free = _target_bytes(platform.gpu) - weights - gradients - optimizer - buffers

    logits = layout.tokens(shape.job.seq_len) * shape.job.model.vocab_size * LOGIT_BYTES / layout.tp
    kept, floor_bytes = _activation_bytes(shape, layout, platform)
    short = kept + logits / MOST_LOSS_CHUNKS - free
    recomputed = _recomputed(short / maximum(kept - floor_bytes, 1), recompute)
    activations = kept - recomputed * (kept - floor_bytes)
    held_logits = minimum(logits, maximum(free - activations, logits / MOST_LOSS_CHUNKS))
    return Memory(weights, gradients, optimizer, activations, held_logits, buffers, recomputed, held_logits < logits)


def _recomputed(needed: Values, recompute: Recompute | None) -> Values:
    low, high = SELECTIVE_SHARES
    selective = minimum(maximum(needed, low), high)
    if recompute is None:
        return where(needed <= 0, 0.0, where(needed <= high, selective, 1.0))
    return selective if recompute == "selective" else 0 * needed + (recompute == "full")


def _activation_bytes(shape: Shape, layout: TrainingLayout, platform: Platform) -> tuple[Values, Values]:
    """With no recompute, and with full recompute: each layer's input, and the one layer being redone."""
    model = shape.job.model
    narrow = shape.job.precision == "fp8" and platform.framework == "megatron"
    layer = (BF16_BYTES * shape.saved_values - narrow * shape.matmul_input_values) / model.layer_count
    # The first stage starts a micro-batch for every stage before one comes back; interleaving adds a little.
    chunks = layout.chunks(model.layer_count)
    in_flight = minimum(layout.micro_batches, layout.pp + where(chunks > 1, (layout.pp - 1) / chunks, 0))
    layers = model.layer_count * stage_share(model, layout.pp) * in_flight
    tokens = layout.tokens(shape.job.seq_len) / layout.tp  # sequence parallelism splits what TP does not
    kept = tokens * layers * layer
    return kept, minimum(kept, tokens * (layers * BF16_BYTES * model.hidden_size + layer))


@lru_cache(maxsize=64)
def _buffer_bytes(shape: Shape, layout: TrainingLayout) -> Values:
    """Whole copies of what ZeRO shards: the layer in use and the next, the head, and a layer's gradient."""
    unrouted = shape.unrouted(layout.tp).times((layout.copies > 1) / shape.job.model.layer_count)
    routed = shape.routed.times((layout.expert_copies > 1) / layout.expert_shards / max(shape.expert_layers, 1))
    layer = unrouted.plus(routed)
    gathered = 2 * layer.stored_bytes + (layout.copies > 1) * shape.table.stored_bytes / layout.tp
    return (layout.zero >= 3) * gathered + (layout.zero >= 2) * layer.trained * GRADIENT_BYTES
