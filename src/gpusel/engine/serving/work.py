"""A deployment reduced to what one engine step's time depends on, for one device.

With pipeline stages these are sums over the stages: a token passes through all of them in turn.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import Values, stacked
from gpusel.engine.layout import stage_share
from gpusel.engine.memory import cache_bytes_per_token
from gpusel.engine.rates import matmul_share, rate_of
from gpusel.engine.topology import Topology, Transfer, topology
from gpusel.engine.weights import Shard, shards
from gpusel.specs.deployment import Layout, Setup
from gpusel.specs.feed_forward import Experts
from gpusel.specs.model import MAX_CONTEXT
from gpusel.specs.precision import BITS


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


class Work(NamedTuple):
    dense: Matmuls
    experts: Matmuls
    head: Matmuls
    spans: tuple[Span, ...]
    routed_share: Values  # of the experts, for one token
    state_s: Values  # reading and writing one request's recurrent state
    layers: Values
    expert_layers: Values
    # Latent and recurrent mixers launch several more kernels. Only the first has been measured.
    mla_or_ssm_layers: Values
    hidden_s: Values  # one pass over one token's hidden state in every layer
    routed_hidden_s: Values  # the same, over each copy that is sent to an expert
    matmul_share: Values
    cache_heads: Values
    is_latent: Values
    hidden_bytes: Values
    group_all_reduces: AllReduces  # inside an attention group, of its own tokens
    expert_all_reduces: AllReduces  # over all the devices of a stage, of all their tokens
    pipeline_sends: Transfer  # between all the stages, for one token
    pp: Values
    ep: Values
    attention_dp: Values
    uneven_stages: Values  # the fullest stage over the mean
    max_num_batched_tokens: Values  # the engine's budget


@lru_cache(maxsize=4096)
def work_of(setup: Setup, layout: Layout) -> Work:
    model, gpu = setup.model, setup.gpu
    *in_layers, head = shards(model, setup.precision, layout)
    routed = model.experts
    routed_share = routed.active / routed.experts if routed else 1.0
    experts_per_token = routed.active if routed else 0
    mixers = sum(group.count for group in model.layers if group.mixer)
    feed_forwards = sum(group.count for group in model.layers if group.feed_forward)
    expert_layers = sum(group.count for group in model.layers if isinstance(group.feed_forward, Experts))
    layers = (mixers + feed_forwards) / 2  # where a "layer" is only one of the two, it counts as half
    hidden_bytes = 2 * model.hidden_size
    links = topology(gpu, setup.network_gbit_per_s)
    # Each mixer and each feed-forward part ends in one all-reduce of the hidden state.
    in_group = mixers + feed_forwards - expert_layers

    return Work(
        dense=_matmuls(setup, [shard for shard in in_layers if shard.matrix.role != "experts"]),
        experts=_matmuls(setup, [shard for shard in in_layers if shard.matrix.role == "experts"], routed_share),
        head=_matmuls(setup, [head]),
        spans=_spans(setup, layout),
        routed_share=routed_share,
        state_s=2 * model.state_bytes / layout.attention_tp / gpu.device_bytes_per_s,
        layers=layers,
        expert_layers=expert_layers,
        mla_or_ssm_layers=sum(group.count for group in model.layers if group.mixer and group.mixer.kind != "attention"),
        hidden_s=layers * hidden_bytes / gpu.device_bytes_per_s,
        routed_hidden_s=expert_layers * experts_per_token * hidden_bytes / gpu.device_bytes_per_s,
        matmul_share=matmul_share(gpu, setup.architecture, "bf16"),
        cache_heads=max((cache.device_heads(layout.attention_tp) for _, cache in model.caches), default=1),
        is_latent=float("latent" in model.features),
        hidden_bytes=hidden_bytes,
        group_all_reduces=_all_reduces(links, in_group, hidden_bytes, layout.attention_tp),
        expert_all_reduces=_all_reduces(links, expert_layers, hidden_bytes, layout.tp),
        pipeline_sends=_pipeline_sends(links, hidden_bytes, layout),
        pp=layout.pp,
        ep=layout.ep,
        attention_dp=layout.attention_dp,
        uneven_stages=stage_share(model, layout.pp) * layout.pp,
        max_num_batched_tokens=setup.engine.limits(gpu).tokens,
    )


def stacked_works(works: Sequence[Work]) -> Work:
    """Many deployments as one, whose figures are arrays."""
    spans = max(len(work.spans) for work in works)
    unused = Span(tokens=1, read_s=0, decode_s=0, prefill_s=0)
    return stacked([work._replace(spans=work.spans + (unused,) * (spans - len(work.spans))) for work in works])


def _all_reduces(links: Topology, count: int, hidden_bytes: int, devices: int) -> AllReduces:
    if devices == 1:
        return AllReduces(latency_s=0.0, token_s=0.0, min_token_s=0.0)
    link, one = links.link(devices), links.all_reduce(hidden_bytes, devices)
    at_peak_s = one.sending_s * link.achieved_bytes_per_s / link.peak_bytes_per_s
    if link.on_fabric:
        at_peak_s /= 2  # engines can halve the bytes that a ring sends, by reducing in the switch or compressing
    return AllReduces(latency_s=count * one.latency_s, token_s=count * one.sending_s, min_token_s=count * at_peak_s)


def _pipeline_sends(links: Topology, hidden_bytes: int, layout: Layout) -> Transfer:
    # The hidden state and the residual, shared out among the stage's devices.
    hop = links.pipeline_send(2 * hidden_bytes / layout.tp, layout.devices, layout.pp)
    hops = layout.pp - 1
    return Transfer(latency_s=hops * hop.latency_s, sending_s=hops * hop.sending_s)


def _matmuls(setup: Setup, held: list[Shard], used_share: float = 1.0) -> Matmuls:
    gpu = setup.gpu
    flops = peak_s = best_s = fp4_s = fp8_s = weight_only_s = 0.0
    for shard in held:
        precision = shard.stored.precision
        rate = "bf16" if shard.stored.weight_only else rate_of(gpu, setup.architecture, precision)
        shard_flops = 2 * shard.parameters * used_share
        shard_peak_s = shard_flops / gpu.device_flop_per_s(rate)
        shard_best_s = shard_peak_s * shard.padding / matmul_share(gpu, setup.architecture, rate)
        flops += shard_flops
        peak_s += shard_peak_s
        best_s += shard_best_s
        if rate == "fp4":
            fp4_s += shard_best_s
        elif rate in ("fp8", "int8"):
            fp8_s += shard_best_s
        elif BITS[precision] < 16:
            weight_only_s += shard_best_s

    whole_s = best_s or 1.0
    return Matmuls(
        read_s=sum(shard.stored_bytes * shard.padding for shard in held) / gpu.device_bytes_per_s,
        flops=flops,
        peak_s=peak_s,
        best_s=best_s,
        fp4_share=fp4_s / whole_s,
        fp8_share=fp8_s / whole_s,
        weight_only_share=weight_only_s / whole_s,
    )


def _spans(setup: Setup, layout: Layout) -> tuple[Span, ...]:
    gpu = setup.gpu
    found: dict[float, Span] = {}
    for layers, cache in setup.model.caches:
        tokens = min(cache.window, cache.read_limit * cache.tokens_per_entry, MAX_CONTEXT)
        per_flop_s = layers / cache.tokens_per_entry / layout.attention_tp / gpu.device_flop_per_s("bf16")
        read_s = layers * cache_bytes_per_token(cache, setup.kv_precision, layout) / gpu.device_bytes_per_s
        before = found.get(tokens, Span(tokens, 0, 0, 0))
        found[tokens] = Span(
            tokens,
            before.read_s + read_s,
            before.decode_s + cache.decode_flops * per_flop_s,
            before.prefill_s + cache.prefill_flops * per_flop_s,
        )
    return tuple(found.values())
