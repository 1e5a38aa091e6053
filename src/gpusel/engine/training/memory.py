"""What the fullest device holds at the peak of a step."""

from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum, where
from gpusel.engine.layout import stage_share
from gpusel.engine.training.layout import TrainingLayout
from gpusel.engine.training.shape import BF16_BYTES, FP8_BYTES, Shape, Weights
from gpusel.specs.gpu import GPU
from gpusel.specs.training import Framework, Job, Platform, Recompute
from gpusel.units import GIB

GRADIENT_BYTES = 2
OPTIMIZER_BYTES = 12  # an FP32 master weight and Adam's two moments
LOGIT_BYTES = 2 + 4  # as the head writes it, and the FP32 copy that the loss takes
MAX_LOSS_CHUNKS = 8

# The share of activations that selective recompute drops. Keeping attention's output and every second
# matrix product gives the first; a run that is short of memory recomputes whole layers too, up to the second.
MIN_SELECTIVE_SHARE = 0.6
MAX_SELECTIVE_SHARE = 0.9

# Assumed: the driver's context and communication buffers, and what fragmentation wastes.
RUNTIME_BYTES = 1.5 * GIB
FRAGMENTATION = 0.04

# Of the room. Savings go on until this much is spare, so that a small error in the count does not decide the fit.
MARGIN = 0.05

# DeepSpeed 0.20's defaults, in parameters.
_UPDATE_BYTES = 4 + 4  # the gradient's FP32 copy, and the temporary of PyTorch's Adam
_SUB_GROUP_PARAMETERS = 1e9  # that ZeRO-3 updates at once; the other stages update their whole shard
_LIVE_PARAMETERS = 1e9  # that ZeRO-3 keeps gathered
_BUCKET_PARAMETERS = 5e8  # of the gradients that are being reduced


class Habits(NamedTuple):
    """The ways in which frameworks differ in memory."""

    keeps_fp8_inputs: bool
    has_deepspeed_buffers: bool


class StageWeights(NamedTuple):
    """What the fullest device computes with, before ZeRO shards it."""

    unrouted: Weights
    routed: Weights  # the routed experts

    @property
    def total(self) -> Weights:
        return self.unrouted.plus(self.routed)


class Footprint(NamedTuple):
    """Bytes by part before any saving, which are the same on every GPU."""

    weights: Values
    gradients: Values
    optimizer: Values
    buffers: Values
    logits: Values
    activations: Values
    droppable: Values  # the part of the activations that full recompute drops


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
    one_device = TrainingLayout(devices=1, tp=1, pp=1, cp=1, ep=1, micro_batch=1, micro_batches=1, zero=0)
    weights = stage_weights(shape, one_device).total
    return float(weights.stored_bytes + weights.trained * (GRADIENT_BYTES + OPTIMIZER_BYTES))


@lru_cache(maxsize=1)  # asked for several times in a row, and a search's arrays are too large to keep
def stage_weights(shape: Shape, layout: TrainingLayout) -> StageWeights:
    model = shape.job.model
    share = stage_share(model, layout.pp)
    tables = where(layout.pp > 1, 1, model.embedding_parameters / model.head.parameters)
    in_layers = shape.unrouted(layout.tp).times(share)
    in_tables = shape.table.times(tables / layout.tp)
    return StageWeights(unrouted=in_layers.plus(in_tables), routed=shape.routed.times(share / layout.expert_shards))


def updated_parameters(shape: Shape, layout: TrainingLayout) -> Values:
    """Those whose optimiser state the device holds."""
    stage = stage_weights(shape, layout)
    return where(layout.zero >= 1, _sharded(stage, layout).trained, stage.total.trained)


def habits_of(job: Job, framework: Framework) -> Habits:
    return Habits(
        keeps_fp8_inputs=job.precision == "fp8" and framework == "megatron",
        has_deepspeed_buffers=framework == "deepspeed",
    )


def memory_of(shape: Shape, layout: TrainingLayout, platform: Platform, recompute: Recompute | None) -> Memory:
    footprint = footprint_of(shape, layout, habits_of(shape.job, platform.framework))
    return memory_after_savings(footprint, platform.gpu, recompute)


def footprint_of(shape: Shape, layout: TrainingLayout, habits: Habits) -> Footprint:
    model = shape.job.model
    stage = stage_weights(shape, layout)
    whole = stage.total
    sharded = _sharded(stage, layout)

    tokens = layout.tokens(shape.job.seq_len) / layout.tp  # sequence parallelism splits what TP does not
    layers = _layers_in_flight(shape, layout)
    layer_bytes = _saved_bytes(shape, habits.keeps_fp8_inputs) / model.layer_count
    activations = tokens * layers * layer_bytes
    # Each layer's input, and the one layer being redone.
    after_full_recompute = tokens * (layers * BF16_BYTES * model.hidden_size + layer_bytes)
    buffers = _buffer_bytes(shape, layout)
    if habits.has_deepspeed_buffers:
        buffers = buffers + _deepspeed_bytes(shape, layout)
    return Footprint(
        weights=where(layout.zero >= 3, sharded.stored_bytes, whole.stored_bytes),
        gradients=where(layout.zero >= 2, sharded.trained, whole.trained) * GRADIENT_BYTES,
        optimizer=updated_parameters(shape, layout) * OPTIMIZER_BYTES,
        buffers=buffers,
        logits=tokens * model.vocab_size * LOGIT_BYTES,
        activations=activations,
        droppable=maximum(activations - after_full_recompute, 0),
    )


def memory_after_savings(footprint: Footprint, gpu: GPU, recompute: Recompute | None) -> Memory:
    """Savings are taken in the order of their cost, and only as needed: a chunked loss, then recompute."""
    free = _target_bytes(gpu) - footprint.weights - footprint.gradients - footprint.optimizer - footprint.buffers
    min_logits = footprint.logits / MAX_LOSS_CHUNKS
    short = footprint.activations + min_logits - free
    recomputed = _recomputed(short / maximum(footprint.droppable, 1), recompute)
    activations = footprint.activations - recomputed * footprint.droppable
    logits = minimum(footprint.logits, maximum(free - activations, min_logits))
    return Memory(
        weights=footprint.weights,
        gradients=footprint.gradients,
        optimizer=footprint.optimizer,
        activations=activations,
        logits=logits,
        buffers=footprint.buffers,
        recomputed=recomputed,
        chunked_loss=logits < footprint.logits,
    )


def _sharded(stage: StageWeights, layout: TrainingLayout) -> Weights:
    """The device's part, where ZeRO shards them."""
    return stage.unrouted.times(1 / layout.copies).plus(stage.routed.times(1 / layout.expert_copies))


def _recomputed(needed_share: Values, recompute: Recompute | None) -> Values:
    if recompute in ("none", "full"):
        share = 1.0 if recompute == "full" else 0.0
        return 0 * needed_share + share  # one for each layout
    selective = minimum(maximum(needed_share, MIN_SELECTIVE_SHARE), MAX_SELECTIVE_SHARE)
    if recompute == "selective":
        return selective
    selective_or_full = where(needed_share <= MAX_SELECTIVE_SHARE, selective, 1.0)
    return where(needed_share <= 0, 0.0, selective_or_full)


def _saved_bytes(shape: Shape, fp8_inputs: bool) -> float:
    """For one token, over all layers."""
    saved_bytes = BF16_BYTES * shape.saved_values
    if fp8_inputs:
        saved_bytes -= (BF16_BYTES - FP8_BYTES) * shape.matmul_input_values
    return saved_bytes


def _layers_in_flight(shape: Shape, layout: TrainingLayout) -> Values:
    """The first stage starts a micro-batch for every stage before one comes back; interleaving adds a little."""
    model = shape.job.model
    chunks = layout.chunks(model.layer_count)
    from_interleaving = where(chunks > 1, (layout.pp - 1) / chunks, 0)
    micro_batches = minimum(layout.micro_batches, layout.pp + from_interleaving)
    return model.layer_count * stage_share(model, layout.pp) * micro_batches


def _buffer_bytes(shape: Shape, layout: TrainingLayout) -> Values:
    """Whole copies of what ZeRO shards: the layer in use and the next, the head, and a layer's gradient."""
    is_shared = layout.copies > 1
    unrouted_share = where(is_shared, 1 / shape.job.model.layer_count, 0.0)
    routed_share = where(layout.expert_copies > 1, 1 / layout.expert_shards / max(shape.expert_layers, 1), 0.0)
    layer = shape.unrouted(layout.tp).times(unrouted_share).plus(shape.routed.times(routed_share))
    head_bytes = where(is_shared, shape.table.stored_bytes / layout.tp, 0.0)
    gathered_bytes = where(layout.zero >= 3, 2 * layer.stored_bytes + head_bytes, 0.0)
    gradient_bytes = where(layout.zero >= 2, layer.trained * GRADIENT_BYTES, 0.0)
    return gathered_bytes + gradient_bytes


def _deepspeed_bytes(shape: Shape, layout: TrainingLayout) -> Values:
    """The update comes after the activations are freed, but is counted beside them, as users' failures require."""
    whole, updated = stage_weights(shape, layout).total, updated_parameters(shape, layout)
    at_once = where(layout.zero >= 3, minimum(updated, _SUB_GROUP_PARAMETERS), updated)
    bucket_bytes = minimum(whole.trained, _BUCKET_PARAMETERS) * GRADIENT_BYTES
    live_bytes = where(layout.zero >= 3, minimum(whole.stored_bytes, _LIVE_PARAMETERS * BF16_BYTES), 0.0)
    return at_once * _UPDATE_BYTES + bucket_bytes + live_bytes
