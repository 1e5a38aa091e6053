"""A deployment reduced to what one engine step's time depends on, for one device.

With pipeline stages these are sums over the stages: a token passes through all of them in turn.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import Values
from gpusel.engine.layout import stage_share
from gpusel.engine.links import allreduce_bytes, group_link, network_link, node_link
from gpusel.engine.memory import cache_bytes_per_token
from gpusel.engine.rates import matmul_share, rate_of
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
    allreduce_latency_s: Values  # all of a step's
    allreduce_s: Values  # for one token, at the achieved bandwidth
    allreduce_peak_s: Values
    allreduce_min_share: Values  # of that time
    pipeline_send_latency_s: Values  # between pipeline stages
    pipeline_send_s: Values
    tp: Values
    pp: Values
    ep: Values
    attention_dp: Values
    uneven_stages: Values  # the fullest stage over the mean
    max_num_batched_tokens: Values  # the engine's budget


@lru_cache(maxsize=4096)
def work(setup: Setup, layout: Layout) -> Work:
    model, gpu = setup.model, setup.gpu
    *in_layers, head = shards(model, setup.precision, layout)
    routed = model.experts
    routed_share = routed.active / routed.experts if routed else 1.0
    mixers = sum(group.count for group in model.layers if group.mixer)
    feed_forwards = sum(group.count for group in model.layers if group.feed_forward)
    expert_layers = sum(group.count for group in model.layers if isinstance(group.feed_forward, Experts))
    hidden_bytes = 2 * model.hidden_size
    # Each mixer and each feed-forward part ends in one all-reduce of the hidden state.
    allreduces = mixers * (layout.attention_tp > 1) + feed_forwards * (layout.tp > 1)
    sent_bytes = allreduces * allreduce_bytes(hidden_bytes, layout.tp)
    link = group_link(gpu, layout.tp, setup.network_gbit_per_s)
    in_one_node = layout.devices <= gpu.devices_per_node
    hop = node_link(gpu, 2) if in_one_node else network_link(setup.network_gbit_per_s, gpu)
    layers = (mixers + feed_forwards) / 2  # where a "layer" is only one of the two, it counts as half
    return Work(
        dense=_matmuls(setup, [shard for shard in in_layers if shard.matrix.role != "experts"]),
        experts=_matmuls(setup, [shard for shard in in_layers if shard.matrix.role == "experts"], routed_share),
        head=_matmuls(setup, [head]),
        spans=_spans(setup, layout),
        routed_share=routed_share,
        state_s=2 * model.state_bytes / layout.attention_tp / gpu.device_bytes_per_s,
        layers=layers,
        expert_layers=expert_layers,
        mla_or_ssm_layers=sum(g.count for g in model.layers if g.mixer and g.mixer.kind != "attention"),
        hidden_s=layers * hidden_bytes / gpu.device_bytes_per_s,
        routed_hidden_s=expert_layers * (routed.active if routed else 0) * hidden_bytes / gpu.device_bytes_per_s,
        matmul_share=matmul_share(gpu, setup.architecture, "bf16"),
        cache_heads=max((cache.device_heads(layout.attention_tp) for _, cache in model.caches), default=1),
        is_latent=float("latent" in model.kind),
        hidden_bytes=hidden_bytes,
        allreduce_latency_s=allreduces * link.latency_s,
        allreduce_s=sent_bytes / link.achieved_bytes_per_s,
        allreduce_peak_s=sent_bytes / link.peak_bytes_per_s,
        # On a fabric, engines can halve the bytes that a ring would send, by reducing in the switch or compressing.
        allreduce_min_share=0.5 if link.on_fabric else 1.0,
        pipeline_send_latency_s=(layout.pp - 1) * hop.latency_s,
        # The hidden state and the residual, shared out among the stage's devices.
        pipeline_send_s=(layout.pp - 1) * 2 * hidden_bytes / layout.tp / hop.achieved_bytes_per_s,
        tp=layout.tp,
        pp=layout.pp,
        ep=layout.ep,
        attention_dp=layout.attention_dp,
        uneven_stages=stage_share(model, layout.pp) * layout.pp,
        max_num_batched_tokens=setup.engine.limits(gpu).tokens,
    )


def stacked(works: Sequence[Work]) -> Work:
    """Many deployments as one, whose figures are arrays."""
    import numpy

    spans = max(len(each.spans) for each in works)
    columns = dict(zip(Work._fields, zip(*works, strict=True), strict=True))
    padded = [(*each, *[Span(1, 0, 0, 0)] * (spans - len(each))) for each in columns.pop("spans")]
    arrays = {name: numpy.array(column, dtype=float).T.copy() for name, column in columns.items()}
    matmuls = {name: Matmuls(*arrays.pop(name)) for name in ("dense", "experts", "head")}
    by_span = numpy.array(padded, dtype=float).transpose(1, 2, 0).copy()
    return Work(**{**arrays, **matmuls, "spans": tuple(Span(*span) for span in by_span)})  # type: ignore[arg-type]


def _matmuls(setup: Setup, held: list[Shard], used_share: float = 1.0) -> Matmuls:
    gpu, flops, peak_s = setup.gpu, 0.0, 0.0
    best_s = dict.fromkeys(["fp4", "fp8", "weight_only", "other"], 0.0)
    for shard in held:
        precision = shard.stored.precision
        rate = "bf16" if shard.stored.weight_only else rate_of(gpu, setup.architecture, precision)
        shard_flops = 2 * shard.parameters * used_share
        seconds = shard_flops / gpu.device_flop_per_s(rate)
        kind = {"fp4": "fp4", "fp8": "fp8", "int8": "fp8"}.get(rate, "weight_only" if BITS[precision] < 16 else "other")
        best_s[kind] += seconds * shard.padding / matmul_share(gpu, setup.architecture, rate)
        flops, peak_s = flops + shard_flops, peak_s + seconds
    total = sum(best_s.values())
    read_s = sum(shard.stored_bytes * shard.padding for shard in held) / gpu.device_bytes_per_s
    return Matmuls(read_s, flops, peak_s, total, *(best_s[k] / (total or 1) for k in ("fp4", "fp8", "weight_only")))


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
