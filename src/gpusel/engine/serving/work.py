"""Counts the `Work` of a model in a layout on a GPU."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import stacked
from gpusel.engine.drafting import draft_model, draft_precision
from gpusel.engine.layout import stage_share
from gpusel.engine.memory import cache_bytes_per_token, max_num_batched_tokens
from gpusel.engine.rates import matmul_share, rate_of
from gpusel.engine.serving.quantities import AllReduces, Draft, Exchange, Matmuls, Routing, Span, Work
from gpusel.engine.support import multiplies_wide
from gpusel.engine.topology import Topology, Transfer, topology
from gpusel.engine.weights import Shard, Shards, shards
from gpusel.specs.deployment import Architecture, Layout, Setup, Speculative
from gpusel.specs.feed_forward import Experts
from gpusel.specs.gpu import GPU
from gpusel.specs.model import MAX_CONTEXT, Model, check_speed_can_be_told
from gpusel.specs.precision import BITS, KvPrecision, Precision

_EXCHANGED_BYTES = 3  # for each value of a token: it goes to an expert in FP8, and comes back in BF16


class _Hardware(NamedTuple):
    gpu: GPU
    architecture: Architecture
    network_gbit_per_s: float

    @property
    def links(self) -> Topology:
        return topology(self.gpu, self.network_gbit_per_s)


class _LayerCounts(NamedTuple):
    blocks: int  # mixers and feed-forward parts
    experts: int
    latent: int
    recurrent: int
    sparse: int
    compressed: int


@lru_cache(maxsize=8192)
def work_of(setup: Setup, layout: Layout) -> Work:
    """A search tries each stage with many pipelines, engines and drafts, which change little of its work."""
    if layout.pp > 1:
        work, links = work_of(setup, layout.stage), topology(setup.gpu, setup.network_gbit_per_s)
        return work._replace(
            pipeline_sends=_pipeline_sends(links, work.hidden_bytes, layout.tp, layout.pp),
            pp=layout.pp,
            uneven_stages=stage_share(setup.model, layout.pp) * layout.pp,
        )

    check_speed_can_be_told(setup.model)
    hardware = _Hardware(setup.gpu, setup.architecture, setup.network_gbit_per_s)
    work = _stage_work(hardware, setup.model, setup.precision, setup.kv_precision, layout)
    draft = work.draft
    if setup.speculative != "none":
        draft = _draft(hardware, setup.model, setup.speculative, setup.precision, layout, work.head)
    return work._replace(
        draft=draft,
        max_num_batched_tokens=max_num_batched_tokens(setup),
        prefill_first=float(setup.engine.prefill_first),
    )


@lru_cache(maxsize=4096)
def _stage_work(
    hardware: _Hardware, model: Model, precision: Precision, kv_precision: KvPrecision, layout: Layout
) -> Work:
    gpu, links = hardware.gpu, hardware.links
    held, counts = shards(model, precision, layout), _layer_counts(model)
    layers = counts.blocks / 2  # where a "layer" is only a mixer or only a feed-forward part, it counts as half
    hidden_bytes = 2 * model.hidden_size
    routing = _routing(gpu, model, layout, held, counts.experts)
    # Each mixer and each feed-forward part ends in one all-reduce of the hidden state, unless experts exchange.
    exchanges = counts.experts if layout.exchanges_tokens else 0

    return Work(
        dense=_matmuls(hardware, held.unrouted),
        experts=_matmuls(hardware, held.routed, routing.share),
        head=_matmuls(hardware, (held.head,)),
        spans=_spans(gpu, model, kv_precision, layout.attention_tp),
        routing=routing,
        draft=Draft(read_s=0.0, best_s=0.0, expert_share=0.0),
        state_s=2 * model.state_bytes / layout.attention_tp / gpu.device_bytes_per_s,
        layers=layers,
        latent_layers=counts.latent,
        recurrent_layers=counts.recurrent,
        sparse_layers=counts.sparse,
        compressed_layers=counts.compressed,
        hidden_s=layers * hidden_bytes / gpu.device_bytes_per_s,
        matmul_share=matmul_share(gpu, hardware.architecture, "bf16"),
        cache_heads=max((cache.device_heads(layout.attention_tp) for _, cache in model.caches), default=1),
        is_latent=float("latent" in model.features),
        is_fp8_cache=float(kv_precision == "fp8"),
        hidden_bytes=hidden_bytes,
        group_all_reduces=_all_reduces(links, counts.blocks - counts.experts, hidden_bytes, layout.attention_tp),
        expert_all_reduces=_all_reduces(links, counts.experts - exchanges, hidden_bytes, layout.tp),
        exchange=_exchange(links, exchanges, model, layout),
        pipeline_sends=Transfer(latency_s=0.0, sending_s=0.0),
        pp=1,
        ep=layout.ep,
        attention_dp=layout.attention_dp,
        uneven_stages=1.0,
        max_num_batched_tokens=math.inf,
        prefill_first=0.0,
    )


@lru_cache(maxsize=256)
def _layer_counts(model: Model) -> _LayerCounts:
    blocks = experts = sparse = 0
    mixers: Counter[str] = Counter()
    for group in model.layers:
        blocks += group.count * group.blocks
        if isinstance(group.feed_forward, Experts):
            experts += group.count
        if group.mixer:
            mixers["recurrent" if group.mixer.state_bytes else group.mixer.kind] += group.count
            if any(cache.read_limit < MAX_CONTEXT for cache in group.mixer.caches()):
                sparse += group.count
    return _LayerCounts(blocks, experts, mixers["latent"], mixers["recurrent"], sparse, mixers["compressed"])


def _routing(gpu: GPU, model: Model, layout: Layout, held: Shards, layers: int) -> Routing:
    routed = model.experts
    if routed is None:
        return Routing(layers=0, share=1.0, device_experts=1, width=1, hidden_s=0.0, int4_share=0.0)
    expert_shards = held.routed
    int4_bytes = sum(shard.loaded_bytes for shard in expert_shards if shard.stored.precision == "int4")
    return Routing(
        layers=layers,
        share=routed.active / routed.experts,
        device_experts=math.ceil(routed.experts / layout.ep),
        width=routed.width / (layout.tp // layout.ep),
        hidden_s=layers * routed.active * 2 * model.hidden_size / gpu.device_bytes_per_s,
        int4_share=int4_bytes / sum(shard.loaded_bytes for shard in expert_shards),
    )


@lru_cache(maxsize=4096)
def _draft(
    hardware: _Hardware, model: Model, method: Speculative, precision: Precision, layout: Layout, head: Matmuls
) -> Draft:
    draft = draft_model(model, method)
    assert draft is not None
    held = shards(draft, draft_precision(method, precision), layout)
    unrouted = _matmuls(hardware, held.unrouted)
    return Draft(
        read_s=unrouted.read_s / draft.layer_count + head.read_s,
        best_s=unrouted.best_s / draft.layer_count + head.best_s,
        expert_share=1 / _layer_counts(model).experts if draft.experts else 0.0,
    )


def _exchange(links: Topology, layers: int, model: Model, layout: Layout) -> Exchange:
    if not (layers and model.experts):
        return Exchange(layers=0, network_layers=0, local_s=0.0, network_s=0.0)
    # The devices of an attention group share out its tokens.
    token_bytes = _EXCHANGED_BYTES * (model.experts.latent_size or model.hidden_size) / layout.attention_tp
    # Kernels that are built for latency send each expert its own copy.
    one_layer = links.all_to_all(token_bytes, layout.tp, model.experts.active, relays=False)
    return Exchange(
        layers=layers,
        network_layers=layers if layout.tp > links.island_devices else 0,
        local_s=layers * one_layer.local_s,
        network_s=layers * one_layer.network_s,
    )


@lru_cache(maxsize=4096)
def _all_reduces(links: Topology, count: int, hidden_bytes: int, devices: int) -> AllReduces:
    if devices == 1 or count == 0:
        return AllReduces(latency_s=0.0, token_s=0.0, min_token_s=0.0)
    link, one = links.link(devices), links.all_reduce(hidden_bytes, devices)
    at_peak_s = one.sending_s * link.achieved_bytes_per_s / link.peak_bytes_per_s
    if link.on_fabric:
        at_peak_s /= 2  # engines can halve the bytes that a ring sends, by reducing in the switch or compressing
    return AllReduces(latency_s=count * one.latency_s, token_s=count * one.sending_s, min_token_s=count * at_peak_s)


@lru_cache(maxsize=4096)
def _pipeline_sends(links: Topology, hidden_bytes: int, tp: int, pp: int) -> Transfer:
    # The hidden state and the residual, shared out among the stage's devices.
    hop = links.pipeline_send(2 * hidden_bytes / tp, tp * pp, pp)
    hops = pp - 1
    return Transfer(latency_s=hops * hop.latency_s, sending_s=hops * hop.sending_s)


@lru_cache(maxsize=4096)
def _matmuls(hardware: _Hardware, held: tuple[Shard, ...], used_share: float = 1.0) -> Matmuls:
    gpu, architecture = hardware.gpu, hardware.architecture
    flops = peak_s = best_s = fp4_s = fp8_s = weight_only_s = 0.0
    for shard in held:
        precision = shard.stored.precision
        rate = "bf16" if multiplies_wide(gpu, architecture, shard.stored) else rate_of(gpu, architecture, precision)
        shard_flops = 2 * shard.parameters * used_share
        shard_peak_s = shard_flops / gpu.device_flop_per_s(rate)
        shard_best_s = shard_peak_s * shard.padding / matmul_share(gpu, architecture, rate)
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
        read_s=sum(shard.loaded_bytes for shard in held) / gpu.device_bytes_per_s,
        flops=flops,
        peak_s=peak_s,
        best_s=best_s,
        fp4_share=fp4_s / whole_s,
        fp8_share=fp8_s / whole_s,
        weight_only_share=weight_only_s / whole_s,
    )


@lru_cache(maxsize=1024)
def _spans(gpu: GPU, model: Model, kv_precision: KvPrecision, attention_tp: int) -> tuple[Span, ...]:
    spans: dict[float, Span] = {}
    for layers, cache in model.caches:
        tokens = min(cache.reach, MAX_CONTEXT)
        per_flop_s = layers / cache.tokens_per_entry / attention_tp / gpu.device_flop_per_s("bf16")
        read_s = layers * cache_bytes_per_token(cache, kv_precision, attention_tp) / gpu.device_bytes_per_s
        before = spans.get(tokens, Span(tokens, 0, 0, 0))
        spans[tokens] = Span(
            tokens,
            before.read_s + read_s,
            before.decode_s + cache.decode_flops * per_flop_s,
            before.prefill_s + cache.prefill_flops * per_flop_s,
        )
    return tuple(spans.values())


def stacked_works(works: Sequence[Work]) -> Work:
    """Many deployments as one, whose figures are arrays."""
    spans = max(len(work.spans) for work in works)
    unused = Span(tokens=1, read_s=0, decode_s=0, prefill_s=0)
    padded = []
    for work in works:
        if missing := spans - len(work.spans):
            work = work._replace(spans=work.spans + (unused,) * missing)
        padded.append(work)
    return stacked(padded)
