"""Seconds on the links, before any overlap. A group's link follows from where its members sit."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gpusel.engine.arrays import Values, floor, maximum, minimum, where
from gpusel.engine.links import allreduce_bytes, network_link, node_link
from gpusel.engine.training.layout import Layout
from gpusel.engine.training.memory import GRADIENT_BYTES, stage_weights
from gpusel.engine.training.shape import BF16_BYTES, Shape, Weights
from gpusel.specs.gpu import GPU
from gpusel.specs.training import Platform


class Route(NamedTuple):
    bytes_per_s: Values
    latency_s: Values

    def seconds(self, sent_bytes: Values, messages: Values) -> Values:
        return sent_bytes / self.bytes_per_s + messages * self.latency_s


def route(platform: Platform, size: Values, stride: Values) -> Route:
    """For a group of `size` devices that lie `stride` apart.

    Between nodes, a group has one network port for each member in a node: with TP=8 in nodes of eight, a
    data-parallel group has a single port, however small it is.
    """
    gpu = platform.gpu
    in_node = minimum(size, maximum(floor(gpu.devices_per_node / stride), 1))
    # Neighbours that a bridge joins are no help to a group that is spread wider than the bridge.
    span = minimum(in_node * stride, gpu.devices_per_node)
    index = np.asarray(where(span > gpu.link_domain, span, in_node), dtype=int)
    rates, latencies = _node_links(gpu)
    inside = Route(where(in_node > 1, rates[index], np.inf), where(in_node > 1, latencies[index], 0.0))
    network = network_link(platform.network_gbit_per_s, gpu)
    leaves = size > in_node
    return Route(
        where(leaves, minimum(inside.bytes_per_s, in_node * network.achieved_bytes_per_s), inside.bytes_per_s),
        inside.latency_s + leaves * network.latency_s * np.log2(maximum(size / in_node, 2)),
    )


def tensor_s(shape: Shape, layout: Layout, platform: Platform) -> Values:
    """One pass of a micro-batch through all layers: an all-reduce's worth for each block that TP splits."""
    blocks = shape.blocks - (layout.ep > 1) * shape.expert_layers
    message = _hidden_bytes(shape, layout)
    return blocks * route(platform, layout.tp, 1).seconds(allreduce_bytes(message, layout.tp), 2)


def context_s(shape: Shape, layout: Layout, platform: Platform) -> Values:
    """One pass through all layers: every rank's keys and values go round the ring."""
    piece = layout.tokens(shape.job.seq_len) * shape.key_value_values * BF16_BYTES / layout.tp
    ring = route(platform, layout.cp, layout.tp)
    return (layout.cp - 1) * ring.seconds(piece, shape.job.model.layer_count)


def expert_s(shape: Shape, layout: Layout, platform: Platform) -> Values:
    """One pass through all layers: tokens go to their experts and come back."""
    experts, gpu = shape.job.model.experts, platform.gpu
    if experts is None:
        return 0 * layout.ep
    tokens = layout.tokens(shape.job.seq_len) / layout.tp
    copy = 2 * tokens * shape.dispatched_values / experts.active * BF16_BYTES  # of each token, there and back
    in_node = minimum(layout.ep, gpu.devices_per_node)
    nodes = layout.ep / in_node
    inside = route(platform, in_node, 1).seconds(copy * experts.active * (1 - 1 / in_node), 0)
    # A token crosses the network once for each other node that has one of its experts.
    crossings = (nodes - 1) * (1 - (1 - 1 / nodes) ** experts.active)
    between = copy * crossings / network_link(platform.network_gbit_per_s, gpu).achieved_bytes_per_s
    return inside + between + 2 * shape.expert_layers * route(platform, layout.ep, 1).latency_s


def pipeline_s(shape: Shape, layout: Layout, platform: Platform) -> Values:
    """What one stage sends for a micro-batch: activations on, and their gradients back, for each chunk."""
    # The slowest hop sets the pace, and that one leaves the node if the cluster does.
    stride = where(layout.devices > platform.gpu.devices_per_node, layout.devices, layout.devices / layout.pp)
    hop = route(platform, 2, stride).seconds(_hidden_bytes(shape, layout) / layout.tp, 1)
    return (layout.pp > 1) * 2 * layout.chunks(shape.job.model.layer_count) * hop


def data_s(shape: Shape, layout: Layout, platform: Platform) -> tuple[Values, Values]:
    """Data parallelism's traffic: with each micro-batch, and once in a step."""
    unrouted, routed = stage_weights(shape, layout)
    layers = shape.job.model.layer_count / layout.pp
    gather, scatter = _collectives(platform, unrouted, layout.copies, layout.tp, layers)
    if shape.expert_layers:
        more = _collectives(platform, routed, layout.expert_copies, layout.expert_shards, layers)
        gather, scatter = gather + more[0], scatter + more[1]
    # Below ZeRO-3, gradients are scattered and updated weights of the same size gathered: one all-reduce.
    # ZeRO-2 has nowhere to add up whole gradients, so it scatters those of every micro-batch.
    repeats = (layout.zero == 2) & (layout.micro_batches > 1)
    each = where(layout.zero >= 3, 2 * gather + scatter, repeats * scatter)
    return each, where(layout.zero >= 3, 0.0, (2 - repeats) * scatter)


def _collectives(
    platform: Platform, weights: Weights, size: Values, stride: Values, layers: Values
) -> tuple[Values, Values]:
    """Seconds to gather the weights, and to reduce and scatter their gradients: half an all-reduce each."""
    link = route(platform, size, stride)
    return (
        link.seconds(allreduce_bytes(weights.stored_bytes, size) / 2, layers),
        link.seconds(allreduce_bytes(weights.trained * GRADIENT_BYTES, size) / 2, layers),
    )


def _hidden_bytes(shape: Shape, layout: Layout) -> Values:
    return layout.tokens(shape.job.seq_len) * shape.job.model.hidden_size * BF16_BYTES


@lru_cache(maxsize=64)
def _node_links(gpu: GPU) -> tuple[Values, Values]:
    """Rates and latencies inside a node, indexed by a group's size."""
    links = [node_link(gpu, max(size, 2)) for size in range(gpu.devices_per_node + 1)]
    return np.array([link.achieved_bytes_per_s for link in links]), np.array([link.latency_s for link in links])
