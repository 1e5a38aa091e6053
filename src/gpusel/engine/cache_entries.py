"""What layers keep of a request, in the bytes that engines store."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gpusel.specs.mixers import CompressedAttention, GroupedAttention, LatentAttention, Mixer
from gpusel.specs.model import Model
from gpusel.specs.parts import Cache
from gpusel.specs.precision import BITS, KvPrecision

_WIDE_BYTES = 2
_FP32_BYTES = 4
_VALUES_PER_FP32_SCALE = 128
_VALUES_PER_BYTE_SCALE = 64


class Kept(NamedTuple):
    """One cache of some layers, on one device."""

    layers: float
    entry_bytes: float
    tokens_per_entry: int
    window: float

    @property
    def bytes_per_token(self) -> float:
        return self.layers * self.entry_bytes / self.tokens_per_entry


class PoolingState(NamedTuple):
    """The recent tokens that compressed layers have yet to pool: a value and a gate for each, in FP32."""

    bytes_per_token: float
    window: int
    overlaps: bool  # whether each token goes into two entries


class Contents(NamedTuple):
    """Of one request, before any allocator rounds it."""

    caches: tuple[Kept, ...]
    pooling: tuple[PoolingState, ...]
    state_bytes: float  # recurrent
    layers_by_window: tuple[tuple[float, int], ...]  # how many layers keep so many tokens
    recurrent_layers: int
    is_compressed: bool


@lru_cache(maxsize=1024)
def contents(
    model: Model, draft: Model | None, kv_precision: KvPrecision, attention_tp: int, latent_scales: bool
) -> Contents:
    groups = [*model.layers, *(draft.layers if draft else ())]
    caches: list[Kept] = []
    pooling: dict[tuple[int, bool], float] = {}
    layers_by_window: dict[float, int] = {}
    state_bytes, recurrent_layers = 0.0, 0
    for group in groups:
        if (mixer := group.mixer) is None:
            continue
        stored = [cache for cache in mixer.caches() if cache.stored]
        for cache in stored:
            head_bytes = _head_bytes(mixer, cache, kv_precision, latent_scales)
            entry_bytes = cache.device_heads(attention_tp) * head_bytes
            caches.append(Kept(group.count, entry_bytes, cache.tokens_per_entry, cache.window))
        for window in {cache.window for cache in stored}:
            layers_by_window[window] = layers_by_window.get(window, 0) + group.count
        for state in _pooling_states(mixer, stored):
            key = (state.window, state.overlaps)
            pooling[key] = pooling.get(key, 0) + group.count * state.bytes_per_token
        state_bytes += group.count * _ring_bytes(mixer)
        if mixer.state_bytes:
            state_bytes += group.count * mixer.state_bytes / attention_tp
            recurrent_layers += group.count
    return Contents(
        caches=tuple(caches),
        pooling=tuple(PoolingState(size, window, overlaps) for (window, overlaps), size in pooling.items()),
        state_bytes=state_bytes,
        layers_by_window=tuple(layers_by_window.items()),
        recurrent_layers=recurrent_layers,
        is_compressed=any(
            isinstance(group.mixer, CompressedAttention) and group.mixer.tokens_per_entry for group in groups
        ),
    )


def _head_bytes(mixer: Mixer, cache: Cache, kv_precision: KvPrecision, latent_scales: bool) -> float:
    """One entry of one head. An indexer's keys have a format of their own, whatever the cache's."""
    if isinstance(mixer, GroupedAttention) and _is_index(mixer, cache):
        return _WIDE_BYTES * cache.values
    if isinstance(mixer, LatentAttention | CompressedAttention) and _is_index(mixer, cache):
        return _scaled_fp8_bytes(cache.values)
    if kv_precision == "fp8" and isinstance(mixer, CompressedAttention):
        scale_bytes = math.ceil(cache.values / _VALUES_PER_BYTE_SCALE)
        return cache.values - mixer.rope_dim + scale_bytes + _WIDE_BYTES * mixer.rope_dim
    if kv_precision == "fp8" and isinstance(mixer, LatentAttention) and mixer.indexer and latent_scales:
        return _scaled_fp8_bytes(mixer.kv_rank) + _WIDE_BYTES * mixer.rope_dim
    return cache.values * BITS[kv_precision] / 8


def _is_index(mixer: GroupedAttention | LatentAttention | CompressedAttention, cache: Cache) -> bool:
    """The indexer scores every entry, where the attention that it serves reads only a few, or a window."""
    return mixer.indexer is not None and cache.read_limit == cache.window == math.inf


def _scaled_fp8_bytes(values: int) -> int:
    return values + _FP32_BYTES * math.ceil(values / _VALUES_PER_FP32_SCALE)


def _ring_bytes(mixer: Mixer) -> int:
    """A layer that writes shared entries keeps its unpooled tokens in a ring, which no step's length changes."""
    if not (isinstance(mixer, CompressedAttention) and mixer.shared_entries == "writes"):
        return 0
    tokens = mixer.tokens_per_entry or 1
    return 2 * mixer.head_dim * _FP32_BYTES * tokens if tokens > 1 else 0


def _pooling_states(mixer: Mixer, stored: list[Cache]) -> Iterator[PoolingState]:
    if not isinstance(mixer, CompressedAttention) or mixer.shared_entries:
        return
    overlaps = mixer.indexer is not None
    entries_per_token = 2 if overlaps else 1
    for cache in stored:
        if cache.tokens_per_entry > 1:
            size = 2 * entries_per_token * cache.values * _FP32_BYTES
            yield PoolingState(size, entries_per_token * cache.tokens_per_entry, overlaps)
