"""The work of one step, counted at the hardware's own rates. Nothing here is fitted."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, floor, log2, maximum, minimum
from gpusel.engine.topology import topology
from gpusel.engine.training import communication
from gpusel.engine.training.layout import TrainingLayout
from gpusel.engine.training.memory import (
    GRADIENT_BYTES,
    LOGIT_BYTES,
    OPTIMIZER_BYTES,
    stage_weights,
    updated_parameters,
)
from gpusel.engine.training.shape import BF16_BYTES, QLORA_BYTES, Shape
from gpusel.specs.gpu import GPU
from gpusel.specs.training import Platform


class TrainingWork(NamedTuple):
    # One forward pass of a micro-batch, on a device of the slowest stage.
    dense_s: Values
    experts_s: Values
    head_s: Values
    attention_s: Values
    scan_s: Values
    activations_s: Values  # to move the saved values through memory once
    weights_s: Values
    blocks: Values
    expert_layers: Values
    tensor_s: Values
    context_s: Values
    all_to_all_s: Values
    # A micro-batch, forward and backward.
    pipeline_s: Values
    sharding_s: Values
    backward_passes: Values
    recomputed: Values
    fp8: Values
    adapters: Values
    # A step.
    micro_batches: Values
    bubble: Values  # in micro-batches
    sync_s: Values
    sync_window: Values  # micro-batches that the exchange of gradients can hide behind
    optimizer_s: Values
    node_doublings: Values
    tokens_per_gpu: Values
    peak_tokens_per_s_per_gpu: Values


def peak_tokens_per_s_per_gpu(shape: Shape, gpu: GPU) -> float:
    """At an MFU of 1, by the dense peak of the job's precision."""
    return gpu.device_flop_per_s(shape.job.precision) * gpu.devices_per_card / shape.model_flops


def work_of(shape: Shape, layout: TrainingLayout, platform: Platform, recomputed: Values) -> TrainingWork:
    job, gpu = shape.job, platform.gpu
    stage = slowest_stage_share(shape, layout.pp)
    tokens = layout.tokens(job.seq_len) / layout.tp * stage
    # Logits go through memory about once a pass, where a layer's values go several times.
    moved_bytes = BF16_BYTES * shape.saved_values + LOGIT_BYTES * job.model.vocab_size / 4
    links = topology(gpu, platform.network_gbit_per_s)
    data_parallel = communication.data_parallel(shape, layout, links)
    # The optimiser reads and writes its state, reads the gradient and writes the weight.
    update_bytes = updated_parameters(shape, layout) * (2 * OPTIMIZER_BYTES + GRADIENT_BYTES + BF16_BYTES)
    return TrainingWork(
        dense_s=tokens * shape.dense_flops / platform.matmul_flop_per_s,
        experts_s=tokens * shape.expert_flops / platform.matmul_flop_per_s,
        head_s=tokens * shape.head_flops / platform.bf16_flop_per_s,
        attention_s=tokens * shape.attention_flops / platform.bf16_flop_per_s,
        scan_s=tokens * shape.scan_flops / platform.bf16_flop_per_s,
        activations_s=tokens * moved_bytes / gpu.device_bytes_per_s,
        weights_s=_weight_traffic_bytes(shape, layout) / gpu.device_bytes_per_s,
        blocks=stage * shape.blocks,
        expert_layers=stage * shape.expert_layers,
        tensor_s=stage * communication.tensor_s(shape, layout, links),
        context_s=stage * communication.context_s(shape, layout, links),
        all_to_all_s=stage * communication.expert_s(shape, layout, links),
        pipeline_s=communication.pipeline_s(shape, layout, links),
        sharding_s=data_parallel.micro_batch_s,
        backward_passes=shape.backward_passes,
        recomputed=recomputed,
        fp8=job.precision == "fp8",
        adapters=job.method != "full",
        micro_batches=layout.micro_batches,
        bubble=layout.bubble(job.model.layer_count),
        sync_s=data_parallel.step_s,
        sync_window=minimum(layout.pp, layout.micro_batches),
        optimizer_s=update_bytes / gpu.device_bytes_per_s,
        node_doublings=node_doublings(layout, gpu.devices_per_node),
        tokens_per_gpu=layout.global_batch * job.seq_len / layout.devices * gpu.devices_per_card,
        peak_tokens_per_s_per_gpu=peak_tokens_per_s_per_gpu(shape, gpu),
    )


def node_doublings(layout: TrainingLayout, devices_per_node: int) -> Values:
    return log2(maximum(layout.devices / devices_per_node, 1))


def slowest_stage_share(shape: Shape, pp: Values) -> Values:
    """Of the model's work. Layers are whole, and the stage with the head takes fewer of them."""
    layers = shape.job.model.layer_count
    head = shape.head_flops / shape.layer_flops * layers

    def slowest(stage_layers: Values) -> Values:
        beside_head = maximum(layers - (pp - 1) * stage_layers, 0)
        return maximum(stage_layers, beside_head + head)

    rounded_down = floor((layers + head) / pp)
    return minimum(slowest(rounded_down), slowest(rounded_down + 1)) / (layers + head)


def _weight_traffic_bytes(shape: Shape, layout: TrainingLayout) -> Values:
    """A pass reads every weight, however few its tokens. A 4-bit one is also written out and read again."""
    stage = stage_weights(shape, layout)
    if shape.job.method == "qlora":
        # Fused experts stay in 16 bits, and need no unpacking.
        return stage.routed.stored_bytes + stage.unrouted.stored_bytes * (1 + 2 * BF16_BYTES / QLORA_BYTES)
    return stage.total.stored_bytes
