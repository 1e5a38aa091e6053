"""Seconds on the links, before any overlap."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, where
from gpusel.engine.topology import Topology
from gpusel.engine.training.layout import TrainingLayout
from gpusel.engine.training.memory import GRADIENT_BYTES, stage_weights
from gpusel.engine.training.shape import BF16_BYTES, Shape, Weights


class DataParallel(NamedTuple):
    micro_batch_s: Values
    step_s: Values


class _Collectives(NamedTuple):
    gather_weights_s: Values
    scatter_gradients_s: Values


def tensor_s(shape: Shape, layout: TrainingLayout, links: Topology) -> Values:
    """One pass of a micro-batch through all layers: an all-reduce's worth for each block that TP splits."""
    blocks = shape.blocks - where(layout.ep > 1, shape.expert_layers, 0)
    all_reduce = links.all_reduce(_hidden_bytes(shape, layout), layout.tp)
    # Sequence parallelism runs the all-reduce's two halves apart, so its latency is paid twice.
    return blocks * (all_reduce.sending_s + 2 * all_reduce.latency_s)


def context_s(shape: Shape, layout: TrainingLayout, links: Topology) -> Values:
    """One pass through all layers: every rank's keys and values go round the ring."""
    piece_bytes = layout.tokens(shape.job.seq_len) * shape.key_value_values * BF16_BYTES / layout.tp
    ring = links.link(layout.cp, layout.tp)
    return (layout.cp - 1) * (piece_bytes / ring.achieved_bytes_per_s + shape.job.model.layer_count * ring.latency_s)


def expert_s(shape: Shape, layout: TrainingLayout, links: Topology) -> Values:
    """One pass through all layers: tokens go to their experts and come back."""
    experts = shape.job.model.experts
    if experts is None:
        return 0 * layout.ep
    tokens = layout.tokens(shape.job.seq_len) / layout.tp
    token_bytes = tokens * shape.dispatched_values / experts.active * BF16_BYTES
    one_way = links.all_to_all(token_bytes, layout.ep, experts.active)
    return 2 * (one_way.sending_s + shape.expert_layers * one_way.latency_s)


def pipeline_s(shape: Shape, layout: TrainingLayout, links: Topology) -> Values:
    """What one stage sends for a micro-batch: activations on, and their gradients back, for each chunk."""
    hop = links.pipeline_send(_hidden_bytes(shape, layout) / layout.tp, layout.devices, layout.pp)
    return where(layout.pp > 1, 2 * layout.chunks(shape.job.model.layer_count) * hop.seconds, 0.0)


def data_parallel(shape: Shape, layout: TrainingLayout, links: Topology) -> DataParallel:
    stage = stage_weights(shape, layout)
    layers = shape.job.model.layer_count / layout.pp
    parts = [_collectives(links, stage.unrouted, layout.copies, layout.tp, layers)]
    if shape.expert_layers:
        parts.append(_collectives(links, stage.routed, layout.expert_copies, layout.expert_shards, layers))
    gather_s = sum(part.gather_weights_s for part in parts)
    scatter_s = sum(part.scatter_gradients_s for part in parts)

    # Below ZeRO-3, gradients are scattered and updated weights of the same size gathered: one all-reduce.
    # ZeRO-2 has nowhere to add up whole gradients, so it scatters those of every micro-batch.
    scatters_each = (layout.zero == 2) & (layout.micro_batches > 1)
    return DataParallel(
        micro_batch_s=where(layout.zero >= 3, 2 * gather_s + scatter_s, where(scatters_each, scatter_s, 0.0)),
        step_s=where(layout.zero >= 3, 0.0, where(scatters_each, scatter_s, 2 * scatter_s)),
    )


def _collectives(links: Topology, weights: Weights, size: Values, stride: Values, layers: Values) -> _Collectives:
    """Each is half an all-reduce, and is started once a layer."""
    one_byte = links.all_reduce(1.0, size, stride)
    latency_s = layers * one_byte.latency_s
    return _Collectives(
        gather_weights_s=weights.stored_bytes * one_byte.sending_s / 2 + latency_s,
        scatter_gradients_s=weights.trained * GRADIENT_BYTES * one_byte.sending_s / 2 + latency_s,
    )


def _hidden_bytes(shape: Shape, layout: TrainingLayout) -> Values:
    return layout.tokens(shape.job.seq_len) * shape.job.model.hidden_size * BF16_BYTES
