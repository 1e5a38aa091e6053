"""The memory budget of the fullest device: weights, the engine's own needs, and the cache in what is left."""

import bisect
from functools import lru_cache
from typing import NamedTuple

from gpusel.engine.arrays import Values, floor, maximum, minimum
from gpusel.engine.drafting import draft_model, draft_precision
from gpusel.engine.layout import stage_share
from gpusel.engine.weights import device_weight_bytes, shards
from gpusel.specs.deployment import Layout, Setup, Speculative
from gpusel.specs.model import MAX_CONTEXT, Model
from gpusel.specs.parts import Cache
from gpusel.specs.precision import BITS, KvPrecision, Precision
from gpusel.units import GIB

# What vLLM 0.19 logs at start-up on an H100; docs/method.md has the derivation.
_CONTEXT_BYTES = 0.40 * GIB  # the CUDA context, and small buffers
_SAMPLER_BYTES_PER_VOCABULARY_ENTRY = 14_400  # logits, in several copies, of a warm-up batch of...
_SAMPLER_REQUESTS = 1024
_COMMUNICATION_BYTES = 1.90 * GIB  # collective buffers, once TP is above 1
_TOWER_BYTES = 0.30 * GIB  # an image's activations
_LATENT_WORKSPACE_BYTES = 0.40 * GIB


class CacheSpan(NamedTuple):
    """The layers that keep equally many tokens."""

    bytes_per_token: float
    tokens: float


class Budget(NamedTuple):
    total_bytes: float  # what the engine may take
    weight_bytes: float
    overhead_bytes: float
    caches: tuple[CacheSpan, ...]
    state_bytes: float
    attention_dp: int

    @property
    def cache_room_bytes(self) -> float:
        """Negative when the weights and overhead alone are too much."""
        return self.total_bytes - self.weight_bytes - self.overhead_bytes

    def request_bytes(self, tokens: Values) -> Values:
        total = self.state_bytes
        for span in self.caches:
            total = total + span.bytes_per_token * minimum(tokens, span.tokens)
        return maximum(total, 1.0)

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
        return self.cache_room_bytes - self.request_bytes(context)

    def requests(self, tokens: Values) -> Values:
        """How many of this length one replica holds."""
        return self.attention_dp * floor(max(self.cache_room_bytes, 0) / self.request_bytes(tokens))

    def tokens(self, context: int) -> int:
        """What one replica's cache holds, in requests of this length."""
        return int(self.attention_dp * max(self.cache_room_bytes, 0) / self.request_bytes(context) * context)

    def longest_context(self, limit: int | None) -> int:
        lengths = range(1, (limit or MAX_CONTEXT) + 1)
        return bisect.bisect_right(lengths, self.cache_room_bytes, key=self.request_bytes)


@lru_cache(maxsize=8192)
def budget(setup: Setup, layout: Layout) -> Budget:
    held = _held(setup.model, setup.precision, setup.kv_precision, setup.speculative, layout)
    return Budget(
        total_bytes=setup.gpu.device_memory_bytes * setup.memory_utilization,
        weight_bytes=held.weight_bytes,
        overhead_bytes=overhead_bytes(setup, layout),
        caches=held.caches,
        state_bytes=held.state_bytes,
        attention_dp=layout.attention_dp,
    )


class _Held(NamedTuple):
    """What is the same on every GPU."""

    weight_bytes: float
    caches: tuple[CacheSpan, ...]
    state_bytes: float


@lru_cache(maxsize=4096)
def _held(model: Model, precision: Precision, kv_precision: KvPrecision, method: Speculative, layout: Layout) -> _Held:
    share = stage_share(model, layout.pp)
    caches = [(layers * share, cache) for layers, cache in model.caches]
    weight_bytes = device_weight_bytes(model, precision, layout)
    if draft := draft_model(model, method):
        caches += draft.caches
        weight_bytes += shards(draft, draft_precision(method, precision), layout.stage).layer_bytes
    by_window: dict[float, float] = {}
    for layers, cache in caches:
        if cache.stored:
            size = layers * cache_bytes_per_token(cache, kv_precision, layout.attention_tp)
            by_window[cache.window] = by_window.get(cache.window, 0) + size
    spans = tuple(CacheSpan(size, window) for window, size in by_window.items())
    return _Held(weight_bytes, spans, model.state_bytes * share / layout.attention_tp)


def cache_bytes_per_token(cache: Cache, kv_precision: KvPrecision, attention_tp: int) -> float:
    """In one layer on one device."""
    return cache.device_heads(attention_tp) * cache.values * BITS[kv_precision] / 8 / cache.tokens_per_entry


def overhead_bytes(setup: Setup, layout: Layout) -> float:
    return _overhead_bytes(setup.model, group_max_num_seqs(setup), layout.tp > 1)


@lru_cache(maxsize=256)
def _overhead_bytes(model: Model, max_num_seqs: int, communicates: bool) -> float:
    """It follows the vocabulary and the layout, not the size of the model."""
    warm_up_share = min(max_num_seqs / _SAMPLER_REQUESTS, 1)
    rotary_dim = max((group.mixer.rotary_dim for group in model.layers if group.mixer), default=0)
    total = _CONTEXT_BYTES + _SAMPLER_BYTES_PER_VOCABULARY_ENTRY * model.vocab_size * warm_up_share
    total += 2 * rotary_dim * (model.max_context or 0)  # the table of positions, whole on every device
    if communicates:
        total += _COMMUNICATION_BYTES
    if model.tower_parameters:
        total += _TOWER_BYTES
    if "latent" in model.features:
        total += _LATENT_WORKSPACE_BYTES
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
    return group_max_num_seqs(setup) * layout.attention_dp


def seq_capacity(setup: Setup, layout: Layout, tokens: Values, shared_prefix_tokens: int = 0) -> Values:
    """How many requests of this length run at once: what the cache holds and the engine admits."""
    return minimum(budget(setup, layout).sharing(shared_prefix_tokens).requests(tokens), max_num_seqs(setup, layout))
