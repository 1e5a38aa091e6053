"""The memory budget of the fullest device: weights, the engine's own needs, and the cache in what is left."""

import bisect
import math
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.allocators import Allocation, CacheSpan, allocation, plain
from gpusel.engine.arrays import Values, floor, maximum, minimum
from gpusel.engine.cache_entries import contents
from gpusel.engine.drafting import draft_model, draft_precision
from gpusel.engine.layout import stage_share
from gpusel.engine.overhead import runtime_bytes, sparse_workspace_bytes
from gpusel.engine.support import Kernels, kernels
from gpusel.engine.weights import device_weight_bytes, further_padding_bytes, shards, unpacking_bytes
from gpusel.specs.deployment import USUAL_DRAFT_TOKENS, Layout, Setup, Speculative
from gpusel.specs.model import MAX_CONTEXT, Model
from gpusel.specs.parts import Cache
from gpusel.specs.precision import BITS, KvPrecision, Precision


class Budget(NamedTuple):
    total_bytes: float  # what the engine may take
    weight_bytes: float
    overhead_bytes: float
    # What the allocator gives a running request.
    caches: tuple[CacheSpan, ...]
    state_bytes: float
    attention_dp: int
    # More while a prompt is taken in: windows keep the tokens of every step that has not finished.
    in_flight_tokens: int = 0
    prefill_state_bytes: float = 0.0
    slot_bytes: float = 0.0  # the room that a fixed pool of states needs for each running request
    block_bytes: float = 0.0  # where the engine wants a block for each request that it may admit

    @property
    def cache_room_bytes(self) -> float:
        """Negative when the weights and overhead alone are too much."""
        return self.total_bytes - self.weight_bytes - self.overhead_bytes

    @property
    def state_slots(self) -> float:
        """How many requests of an attention group its pool of states holds, whatever their length."""
        return max(self.cache_room_bytes, 0) // self.slot_bytes if self.slot_bytes else math.inf

    @property
    def state_blocks(self) -> float:
        """With recurrent layers, vLLM refuses a max_num_seqs above this."""
        return self.cache_room_bytes // self.block_bytes if self.block_bytes else math.inf

    def request_bytes(self, tokens: Values) -> Values:
        """Of a request that is decoding."""
        return maximum(_size(self.caches, tokens) + self.state_bytes, 1.0)

    def start_bytes(self, tokens: Values) -> Values:
        """The room without which the engine does not start, if its requests may be this long."""
        peak = self._peak_bytes(tokens)
        return maximum(peak, self.slot_bytes) if self.slot_bytes else peak

    def _peak_bytes(self, tokens: Values) -> Values:
        states_bytes = self.state_bytes + self.prefill_state_bytes
        return maximum(_size(self.caches, tokens, self.in_flight_tokens) + states_bytes, 1.0)

    def decoding_room_bytes(self, tokens: Values) -> Values:
        """What is left for running requests beside the extra that one prompt of this length takes."""
        return self.cache_room_bytes - (self._peak_bytes(tokens) - self.request_bytes(tokens))

    def sharing(self, prefix_tokens: int) -> "Budget":
        """With a prefix that all requests share stored once. A window slides past it, and a state is not shared."""
        if not prefix_tokens:
            return self
        shared_bytes = prefix_tokens * sum(span.bytes_per_token for span in self.caches if span.tokens >= MAX_CONTEXT)
        return self._replace(
            overhead_bytes=self.overhead_bytes + shared_bytes, state_bytes=self.state_bytes - shared_bytes
        )

    def spare_bytes(self, context: Values) -> Values:
        """With one request of this length in the cache; negative when it does not fit."""
        return self.cache_room_bytes - self.start_bytes(context)

    def requests(self, tokens: Values) -> Values:
        """How many of this length one replica holds."""
        return self.attention_dp * floor(self._group_requests(tokens))

    def tokens(self, context: int) -> int:
        """What one replica's cache holds, in requests of this length."""
        return int(self.attention_dp * self._group_requests(context) * context)

    def _group_requests(self, tokens: Values) -> Values:
        """The last to be admitted needs its peak, beside the others."""
        room, peak = max(self.cache_room_bytes, 0), self._peak_bytes(tokens)
        requests = room / peak
        if self.in_flight_tokens or self.prefill_state_bytes:
            beside_the_last = (room - peak) / self.request_bytes(tokens)
            requests = maximum(1 + beside_the_last, minimum(requests, 1.0))  # or the share of one that fits
        return minimum(requests, self.state_slots) if self.slot_bytes else requests

    def longest_context(self, limit: int | None) -> int:
        lengths = range(1, (limit or MAX_CONTEXT) + 1)
        return bisect.bisect_right(lengths, self.cache_room_bytes, key=self.start_bytes)


def _size(caches: tuple[CacheSpan, ...], tokens: Values, in_flight_tokens: int = 0) -> Values:
    total = 0.0 * tokens  # one for each length, even without a cache
    for span in caches:
        total = total + span.bytes_per_token * minimum(tokens, span.tokens + in_flight_tokens)
    return total


@lru_cache(maxsize=8192)
def budget(setup: Setup, layout: Layout) -> Budget:
    used = kernels(setup)
    held = _held(setup.model, setup.precision, setup.kv_precision, setup.speculative, layout, used)
    in_flight_tokens = 0
    if "window" in setup.model.features:
        # vLLM schedules a step ahead of those that fill its pipeline.
        steps = layout.pp + 1 if used.allocator == "blocks" else layout.pp
        in_flight_tokens = steps * max_num_batched_tokens(setup)
    return Budget(
        total_bytes=setup.gpu.device_memory_bytes * setup.memory_utilization,
        weight_bytes=held.weight_bytes,
        overhead_bytes=overhead_bytes(setup, layout),
        caches=held.request.caches,
        state_bytes=held.request.state_bytes,
        attention_dp=layout.attention_dp,
        in_flight_tokens=in_flight_tokens,
        prefill_state_bytes=held.request.prefill_state_bytes,
        block_bytes=held.request.block_bytes,
        slot_bytes=held.request.slot_bytes,
    )


def sent_bytes(setup: Setup, layout: Layout, tokens: Values) -> Values:
    """What one device receives of a request from a prefill pool: its contents, without the allocator's waste."""
    request = _bare(setup.model, setup.kv_precision, setup.speculative, layout, kernels(setup).latent_scales)
    return maximum(_size(request.caches, tokens) + request.state_bytes, 1.0)


@lru_cache(maxsize=4096)
def _bare(
    model: Model, kv_precision: KvPrecision, method: Speculative, layout: Layout, latent_scales: bool
) -> Allocation:
    held = contents(model, draft_model(model, method), kv_precision, layout.attention_tp, latent_scales)
    return plain(held).times(stage_share(model, layout.pp))


class _Held(NamedTuple):
    """What is the same on every GPU that has these kernels."""

    weight_bytes: float
    request: Allocation


@lru_cache(maxsize=4096)
def _held(
    model: Model, precision: Precision, kv_precision: KvPrecision, method: Speculative, layout: Layout, used: Kernels
) -> _Held:
    share, stage, tiles = stage_share(model, layout.pp), layout.stage, used.expert_tiles
    weight_bytes = device_weight_bytes(model, precision, layout)
    if tiles:
        weight_bytes += share * further_padding_bytes(model, precision, stage, tiles)
    if used.unpacks_mxfp8:
        weight_bytes += share * unpacking_bytes(model, precision, stage)
    if not used.host_tables:
        weight_bytes += model.host_bytes / layout.attention_tp
    if draft := draft_model(model, method):
        weight_bytes += shards(draft, draft_precision(method, precision), stage).layer_bytes
        if tiles:
            weight_bytes += further_padding_bytes(draft, draft_precision(method, precision), stage, tiles)
        # One stage holds the draft layers whole.
        share = (share * model.layer_count + draft.layer_count) / (model.layer_count + draft.layer_count)
    return _Held(weight_bytes, _request(model, kv_precision, method, layout.attention_tp, used, share))


@lru_cache(maxsize=4096)
def _request(
    model: Model, kv_precision: KvPrecision, method: Speculative, attention_tp: int, used: Kernels, share: float
) -> Allocation:
    draft = draft_model(model, method)
    held = contents(model, draft, kv_precision, attention_tp, used.latent_scales)
    return allocation(held, used, USUAL_DRAFT_TOKENS if draft else 0).times(share)


def cache_bytes_per_token(cache: Cache, kv_precision: KvPrecision, attention_tp: int) -> float:
    """What attention reads, in one layer on one device."""
    return cache.device_heads(attention_tp) * cache.values * BITS[kv_precision] / 8 / cache.tokens_per_entry


def overhead_bytes(setup: Setup, layout: Layout) -> float:
    return _group_overhead_bytes(setup, layout.tp > 1, layout.attention_tp)


@lru_cache(maxsize=2048)
def _group_overhead_bytes(setup: Setup, communicates: bool, attention_tp: int) -> float:
    model, used = setup.model, kernels(setup)
    sampled_requests = setup.max_num_seqs or used.sampled_requests or group_max_num_seqs(setup)
    total = runtime_bytes(model, sampled_requests, communicates)
    if "sparse" in model.features:
        batched_tokens = max_num_batched_tokens(setup)
        total += sparse_workspace_bytes(model, batched_tokens, attention_tp)
        total += used.step_bytes * batched_tokens * model.hidden_size
    return total


@lru_cache(maxsize=1024)
def group_max_num_seqs(setup: Setup) -> int:
    return setup.max_num_seqs or setup.engine.limits(setup.gpu).requests


@lru_cache(maxsize=1024)
def max_num_batched_tokens(setup: Setup) -> int:
    """Of one attention group."""
    return setup.max_num_batched_tokens or setup.engine.limits(setup.gpu).tokens


def max_num_seqs(setup: Setup, layout: Layout) -> int:
    """How many requests the engine lets one replica run at once, whatever their length."""
    state_slots = max(budget(setup, layout).state_slots, 1)
    return int(min(group_max_num_seqs(setup), state_slots)) * layout.attention_dp


def seq_capacity(setup: Setup, layout: Layout, tokens: Values, shared_prefix_tokens: int = 0) -> Values:
    """How many requests of this length run at once: what the cache holds and the engine admits."""
    requests = budget(setup, layout).sharing(shared_prefix_tokens).requests(tokens)
    return minimum(requests, group_max_num_seqs(setup) * layout.attention_dp)
