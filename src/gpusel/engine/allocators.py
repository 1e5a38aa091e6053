"""How much of the cache's room each engine's allocator gives to one request. docs/memory.md has worked numbers."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from gpusel.engine.arrays import next_multiple
from gpusel.engine.cache_entries import Contents, Kept
from gpusel.engine.support import Kernels

# vLLM
_BLOCK_TOKENS = 16
_COMPRESSED_BLOCK_TOKENS = 256
_COMPRESSED_PAGE_BYTES = 576  # each layer's part of a block is a multiple of this
_NEARLY_EQUAL_LAYERS = 1.5

# SGLang
_STATES_PER_REQUEST = 5  # the running one, and copies for the prefix cache
_COMPRESSED_WINDOW_RATIO = 0.1  # tokens in the windows' pool, for each in the main pool


class CacheSpan(NamedTuple):
    """The layers that keep equally many tokens."""

    bytes_per_token: float
    tokens: float


class Allocation(NamedTuple):
    """Over all the layers, on one device."""

    caches: tuple[CacheSpan, ...]
    state_bytes: float  # whatever the request's length
    prefill_state_bytes: float = 0.0  # more, while its prompt is taken in
    slot_bytes: float = 0.0  # the room that a fixed pool of states needs for each running request
    block_bytes: float = 0.0  # where vLLM wants a block for each request that it may admit

    def times(self, share: float) -> "Allocation":
        caches = tuple(CacheSpan(span.bytes_per_token * share, span.tokens) for span in self.caches)
        sizes = {name: getattr(self, name) * share for name in self._fields if name != "caches"}
        return Allocation(caches=caches, **sizes)


def allocation(held: Contents, kernels: Kernels, draft_tokens: int) -> Allocation:
    if kernels.allocator == "blocks" and held.is_compressed:
        return _packed_blocks(held)
    if kernels.allocator == "blocks":
        return _equal_blocks(held, draft_tokens)
    if kernels.allocator == "pools" and held.is_compressed:
        return _compressed_pools(held, draft_tokens)
    if kernels.allocator == "pools":
        return _pools(held, kernels, draft_tokens)
    return plain(held)


def plain(held: Contents) -> Allocation:
    """With no waste."""
    pooling = [CacheSpan(state.bytes_per_token, state.window) for state in held.pooling]
    return Allocation(_merged([*_spans(held.caches), *pooling]), held.state_bytes)


def _equal_blocks(held: Contents, draft_tokens: int) -> Allocation:
    """vLLM puts layers of one type into groups of one size, which draw equal blocks from one pool."""
    layers_by_window = dict(held.layers_by_window)
    counts = [count for count in (*layers_by_window.values(), held.recurrent_layers) if count]
    if not counts:
        return plain(held)
    group_layers = max(counts) if max(counts) < _NEARLY_EQUAL_LAYERS * min(counts) else min(counts)

    caches, spare_block_bytes = [], 0.0
    for span in _spans(held.caches):
        layers = layers_by_window[span.tokens]
        size = span.bytes_per_token * next_multiple(layers, group_layers) / layers
        caches.append(CacheSpan(size, span.tokens))
        if span.tokens < math.inf:
            spare_block_bytes += _BLOCK_TOKENS * size  # a window seldom starts where a block does
    if not held.recurrent_layers:
        return Allocation(tuple(caches), spare_block_bytes)

    # A block grows until a layer's part of it holds that layer's state.
    page_bytes, last_block_bytes = held.state_bytes / held.recurrent_layers, 0.0
    if caches:
        token_bytes = max(span.bytes_per_token for span in _spans(_of_one_layer(held)))
        block_tokens = next_multiple(page_bytes / token_bytes, _BLOCK_TOKENS)
        page_bytes = block_tokens * token_bytes
        last_block_bytes = block_tokens * sum(span.bytes_per_token for span in caches)
    state_bytes = next_multiple(held.recurrent_layers, group_layers) * page_bytes
    return Allocation(
        caches=tuple(caches),
        # Each draft has a state of its own, and the last block of tokens is half full on average.
        state_bytes=spare_block_bytes + (1 + draft_tokens) * state_bytes + last_block_bytes / 2,
        prefill_state_bytes=state_bytes + last_block_bytes / 2,  # the prefix cache keeps the state before
        block_bytes=group_layers * page_bytes,
    )


def _of_one_layer(held: Contents) -> list[Kept]:
    """The mean layer of each window."""
    layers_by_window = dict(held.layers_by_window)
    return [kept._replace(layers=kept.layers / layers_by_window[kept.window]) for kept in held.caches]


def _packed_blocks(held: Contents) -> Allocation:
    """vLLM's block holds 256 tokens of every growing cache. Windows and pooling states take whole blocks too."""
    block_bytes = 0.0
    for kept in held.caches:
        if kept.window == math.inf:
            page_bytes = kept.entry_bytes * _COMPRESSED_BLOCK_TOKENS / kept.tokens_per_entry
            block_bytes += kept.layers * next_multiple(page_bytes, _COMPRESSED_PAGE_BYTES)

    windows = [span for span in _spans(held.caches) if span.tokens < math.inf]
    windows += [CacheSpan(state.bytes_per_token, state.window) for state in held.pooling]
    caches = [CacheSpan(block_bytes / _COMPRESSED_BLOCK_TOKENS, math.inf)]
    for span in windows:
        block_tokens = 2 ** math.floor(math.log2(block_bytes / span.bytes_per_token))
        caches.append(CacheSpan(block_bytes / block_tokens, span.tokens))
    # Each of them has one block that is partly filled.
    return Allocation(_merged(caches), len(caches) * block_bytes + held.state_bytes)


def _pools(held: Contents, kernels: Kernels, draft_tokens: int) -> Allocation:
    """SGLang divides the room once, at the start, so what one pool has spare is of no use to another.

    The windows' pool has 0.8 tokens for each in the main pool, and some models have none and keep every token.
    A model's shape does not tell which, so windows are taken to save nothing.
    """
    token_bytes = sum(kept.bytes_per_token for kept in held.caches)
    if not held.state_bytes:
        return Allocation((CacheSpan(token_bytes, math.inf),), 0.0)
    ratio = kernels.state_pool_ratio
    verified_tokens = 1 + draft_tokens if draft_tokens else 0
    states_bytes = (_STATES_PER_REQUEST + verified_tokens) * held.state_bytes
    return Allocation(
        caches=(CacheSpan(token_bytes * (1 + ratio), math.inf),),
        state_bytes=0.0,
        slot_bytes=states_bytes * (1 + ratio) / ratio,
    )


def _compressed_pools(held: Contents, draft_tokens: int) -> Allocation:
    """Pooling states are rings: one for each request, or where entries overlap, for each page of the windows' pool."""
    ring_windows = 2 if draft_tokens else 1
    token_bytes = window_token_bytes = longest_window = 0.0
    for span in _spans(held.caches):
        if span.tokens == math.inf:
            token_bytes += span.bytes_per_token
        else:
            window_token_bytes += span.bytes_per_token
            longest_window = max(longest_window, span.tokens)
    state_bytes = held.state_bytes
    for state in held.pooling:
        ring_bytes = ring_windows * state.window * state.bytes_per_token
        if state.overlaps:
            window_token_bytes += ring_bytes / _COMPRESSED_BLOCK_TOKENS
        else:
            state_bytes += ring_bytes
    # However short it is, a request takes its window and a page.
    state_bytes += (longest_window + _COMPRESSED_BLOCK_TOKENS) * window_token_bytes
    return Allocation((CacheSpan(token_bytes + _COMPRESSED_WINDOW_RATIO * window_token_bytes, math.inf),), state_bytes)


def _spans(caches: Iterable[Kept]) -> tuple[CacheSpan, ...]:
    return _merged(CacheSpan(kept.bytes_per_token, kept.window) for kept in caches)


def _merged(spans: Iterable[CacheSpan]) -> tuple[CacheSpan, ...]:
    by_window: dict[float, float] = {}
    for span in spans:
        by_window[span.tokens] = by_window.get(span.tokens, 0) + span.bytes_per_token
    return tuple(CacheSpan(size, window) for window, size in by_window.items())
