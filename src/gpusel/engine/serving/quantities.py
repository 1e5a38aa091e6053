"""A deployment reduced to what one engine step's time depends on, for one device.

With pipeline stages these are sums over the stages: a token passes through all of them in turn.
"""

from typing import NamedTuple

from gpusel.engine.arrays import Values
from gpusel.engine.topology import Transfer


class Matmuls(NamedTuple):
    """A set of weight matrices. Times are for one token."""

    read_s: Values  # all of them, at peak bandwidth
    flops: Values
    peak_s: Values  # at the dense peak of each one's format
    best_s: Values  # at the best measured rate
    fp4_share: Values  # of best_s
    fp8_share: Values
    weight_only_share: Values  # stored small, multiplied in 16 bits


class Span(NamedTuple):
    """The layers that attend equally far back. Times are for one earlier token, at peak rates."""

    tokens: Values
    read_s: Values
    decode_s: Values
    prefill_s: Values


class AllReduces(NamedTuple):
    """All those of one step that a group takes part in."""

    latency_s: Values
    token_s: Values  # for one token, at the achieved bandwidth
    min_token_s: Values  # what no software can go below


class Routing(NamedTuple):
    """The routed experts. A model without any has no layers of them."""

    layers: Values
    share: Values  # of a layer's experts, that one token visits
    device_experts: Values  # that one device holds in a layer, whole or in part
    width: Values  # of a device's part of one
    hidden_s: Values  # one pass over every copy of one token's hidden state
    int4_share: Values  # of the bytes


class Exchange(NamedTuple):
    """The all-to-alls of one step: tokens go to their experts and come back."""

    layers: Values
    network_layers: Values  # those of them that cross the network
    # For each of an attention group's own tokens.
    local_s: Values
    network_s: Values


class Draft(NamedTuple):
    """One pass through a draft layer and the head."""

    read_s: Values  # of all but routed experts, at peak bandwidth
    best_s: Values  # multiplying those, for one sequence
    expert_share: Values  # of the model's own time in experts


class Work(NamedTuple):
    dense: Matmuls
    experts: Matmuls
    head: Matmuls
    spans: tuple[Span, ...]
    routing: Routing
    draft: Draft
    state_s: Values  # reading and writing one request's recurrent state
    layers: Values
    # These launch more kernels than plain attention does.
    latent_layers: Values
    recurrent_layers: Values
    sparse_layers: Values
    compressed_layers: Values
    hidden_s: Values  # one pass over one token's hidden state in every layer
    matmul_share: Values
    cache_heads: Values
    is_latent: Values
    is_fp8_cache: Values
    hidden_bytes: Values
    group_all_reduces: AllReduces  # inside an attention group, of its own tokens
    expert_all_reduces: AllReduces  # over all the devices of a stage, of all their tokens
    exchange: Exchange  # in place of those
    pipeline_sends: Transfer  # between all the stages, for one token
    pp: Values
    ep: Values
    attention_dp: Values
    uneven_stages: Values  # the fullest stage over the mean
    max_num_batched_tokens: Values
    prefill_first: Values
