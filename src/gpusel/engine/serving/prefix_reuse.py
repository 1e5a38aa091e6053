"""Which prompt tokens a prefix cache still holds, if it evicts what was used longest ago.

Such a cache holds a token if the distinct tokens used since its last use fit in the cache. That depth does not
depend on the cache's size (Mattson's stack distance), so it is worked out once and serves for every size.

As in vLLM and SGLang, a prompt is evicted from its end. An engine's blocks are far smaller than a trace's, so a part
of a block can be held. The room is one cache's, and for prompts alone.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpusel.engine.arrays import Values
from gpusel.specs.trace import PrefixBlocks, Trace

Whole = NDArray[np.int64]

_IDS_AT_ONCE = 2**17  # bounds the memory
_CURVE_POINTS = 4096


class _Runs(NamedTuple):
    """Stretches of prompts whose blocks were last used by one earlier request; by request, then along its prompt."""

    request: NDArray[np.int32]
    last_user: NDArray[np.int32]
    start: NDArray[np.int32]  # in tokens
    tokens: NDArray[np.int32]


class PrefixReuse:
    """For a trace with blocks. The cache is empty at its start."""

    def __init__(self, trace: Trace) -> None:
        runs = _runs(trace)
        self._requests = len(trace.input_tokens)
        self._request = runs.request
        self._tokens = _reusable_tokens(runs, trace)
        self._depth = _depths(runs, trace.input_tokens)
        self._rooms, held_tokens = _curve(self._depth, self._tokens)
        self._shares = held_tokens / trace.input_tokens.sum()

    def cached_tokens(self, room_tokens: float) -> Whole:
        """For each request, how long a start of its prompt the cache holds when it arrives."""
        held = np.clip(np.floor(float(room_tokens)) - self._depth, 0, self._tokens)
        return np.bincount(self._request, held, self._requests).astype(np.int64)

    def share(self, room_tokens: Values) -> Values:
        """Of all prompt tokens; a float for one size, and an array for an array of them."""
        shares = np.interp(room_tokens, self._rooms, self._shares)
        return shares if shares.ndim else float(shares)


def unbounded_share(trace: Trace) -> float:
    """The same as `PrefixReuse(trace).share(math.inf)`, for half of the work."""
    return float(_reusable_tokens(_runs(trace), trace).sum() / trace.input_tokens.sum())


def _reusable_tokens(runs: _Runs, trace: Trace) -> Whole:
    """A prompt's last token is always computed, since that gives the first of the answer."""
    tokens: Whole = np.minimum(runs.tokens, trace.input_tokens[runs.request] - 1 - runs.start)
    return tokens


def _runs(trace: Trace) -> _Runs:
    if trace.blocks is None:
        raise ValueError("the trace has no blocks")
    parts = [np.empty((len(_Runs._fields), 0), np.int32)]
    for request, place, last_user in _uses(trace.blocks):
        # Only an unbroken prefix counts: a running minimum within each prompt carries a first use to its end.
        apart = request * (len(trace.input_tokens) + 1)
        last_user = np.minimum.accumulate(last_user - apart) + apart
        firsts = np.flatnonzero((place == 0) | (np.diff(last_user, prepend=-1) != 0))
        block_counts = np.diff(firsts, append=len(place))
        start = place[firsts] * trace.blocks.block_tokens
        tokens = np.minimum(block_counts * trace.blocks.block_tokens, trace.input_tokens[request[firsts]] - start)
        is_reuse = (last_user[firsts] >= 0) & (tokens > 0)
        parts.append(np.stack([request[firsts], last_user[firsts], start, tokens])[:, is_reuse].astype(np.int32))
    return _Runs(*np.concatenate(parts, axis=1))


def _uses(blocks: PrefixBlocks) -> Iterator[tuple[Whole, Whole, Whole]]:
    """For the blocks of some whole prompts at a time: the request, the place in it, and the last user or -1."""
    ids, ends = blocks.ids, blocks.ends
    if not ids.size:
        return
    if ids.min() < 0 or ids.max() > 2 * ids.size:
        ids = np.unique(ids, return_inverse=True)[1].astype(np.int32)
    last_user_of_id = np.full(int(ids.max()) + 1, -1, np.int32)
    counts = np.diff(ends, prepend=0)
    first = 0
    while first < len(ends):
        begin = ends[first] - counts[first]
        stop = max(int(np.searchsorted(ends, begin + _IDS_AT_ONCE, "right")), first + 1)
        request = np.repeat(np.arange(first, stop), counts[first:stop])
        index = np.arange(len(request))
        # Sorting ids with their indices in the low bits is stable, and several times faster than argsort.
        keys = np.sort(ids[begin : ends[stop - 1]].astype(np.int64) << 32 | index)
        sorted_ids, order = keys >> 32, keys & 0xFFFFFFFF
        users = request[order]
        is_first = np.diff(sorted_ids, prepend=-1) != 0
        last_user = np.empty_like(request)
        last_user[order] = np.where(is_first, last_user_of_id[sorted_ids], np.roll(users, 1))
        last_user[last_user == request] = -1
        is_last = np.roll(is_first, -1)
        last_user_of_id[sorted_ids[is_last]] = users[is_last]
        yield request, begin + index - (ends[request] - counts[request]), last_user
        first = stop


def _depths(runs: _Runs, input_tokens: Whole) -> Whole:
    """The distinct tokens of the requests between each run's last user and its own."""
    totals = np.cumsum(input_tokens)
    between = totals[runs.request - 1] - totals[runs.last_user]
    # A token is counted twice there if both its use and the use before it lie between. Such runs come earlier and
    # have a later last user; so have the runs before this one in its own prompt, which are not between.
    counted_twice = _earlier_weight_with_higher_key(runs.last_user, runs.tokens) - runs.start
    return np.maximum(between - counted_twice, runs.start)


def _earlier_weight_with_higher_key(keys: NDArray[np.int32], weights: NDArray[np.int32]) -> Whole:
    """A radix sort from the highest bit. Two keys meet once, at the first bit in which they differ."""
    sums = np.zeros(len(keys), np.int64)
    index = np.arange(len(keys), dtype=np.int32)
    for bit in reversed(range(int(keys.max(initial=0)).bit_length())):
        is_set = (keys >> bit & 1).astype(bool)
        set_weights = np.where(is_set, weights, 0)
        before = np.cumsum(set_weights, dtype=np.int64)
        before -= set_weights
        # Keys with the same higher bits lie together, in their first order.
        starts_group = np.diff(keys >> (bit + 1), prepend=-1) != 0
        before -= np.maximum.accumulate(np.where(starts_group, before, 0))
        sums += np.where(is_set, 0, before)
        order = np.argsort(is_set, kind="stable")
        keys, weights, sums, index = keys[order], weights[order], sums[order], index[order]
    in_order = np.empty_like(sums)
    in_order[index] = sums
    return in_order


def _curve(depths: Whole, tokens: Whole) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Sizes, and the tokens held at each. A run's part rises from nothing at its depth to all of it."""
    edges = [np.sort(depths), np.sort(depths + tokens)]
    step = len(depths) // _CURVE_POINTS + 1
    rooms = np.unique(np.concatenate([[0], *(edge[::step] for edge in edges), edges[1][-1:]]))
    from_starts, from_ends = (_total_excess(rooms, edge) for edge in edges)
    return rooms.astype(float), (from_starts - from_ends).astype(float)


def _total_excess(rooms: Whole, sorted_edges: Whole) -> Whole:
    """For each room, the sum of how far it is past each edge."""
    passed = np.searchsorted(sorted_edges, rooms)
    edge_sums: Whole = np.concatenate([[0], np.cumsum(sorted_edges)])
    return passed * rooms - edge_sums[passed]
