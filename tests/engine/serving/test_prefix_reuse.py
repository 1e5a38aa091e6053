import math
import random
from collections import OrderedDict

import numpy as np
import pytest
from trace_files import trace_of_prompts

from gpusel.catalog.traces import read_trace
from gpusel.engine.serving import prefix_reuse
from gpusel.engine.serving.prefix_reuse import PrefixReuse, unbounded_share


def plain_lru(trace, room_tokens):
    """Whole blocks; a prompt's end is evicted before its start."""
    cache, used_tokens, hits = OrderedDict(), 0, []
    size = trace.blocks.block_tokens
    for ids, length in zip(np.split(trace.blocks.ids, trace.blocks.ends[:-1]), trace.input_tokens, strict=True):
        ids = ids.tolist()
        held = next((place for place, block in enumerate(ids) if block not in cache), len(ids))
        hits.append(min(held * size, length - 1))
        for place in reversed(range(len(ids))):
            used_tokens -= cache.pop(ids[place], 0)
            cache[ids[place]] = min(size, length - place * size)
            used_tokens += cache[ids[place]]
        while used_tokens > room_tokens:
            used_tokens -= cache.popitem(last=False)[1]
    return np.array(hits)


def conversations(seed, count):
    """Each prompt is a start of an earlier one, and some new blocks."""
    rng, prompts, next_id = random.Random(seed), [[0]], 1
    while len(prompts) < count:
        earlier = rng.choice(prompts[-rng.choice([3, 30, 300]) :])
        start = earlier[: rng.choice([0, 1, len(earlier), rng.randint(0, len(earlier))])]
        new_blocks = rng.randint(0 if start else 1, 5)
        prompts.append([*start, *range(next_id, next_id + new_blocks)])
        next_id += new_blocks
    return prompts


def test_a_worked_case():
    # Before the last request the cache holds, newest first, 0 4 | 3 | 1 2, at ten tokens each.
    reuse = PrefixReuse(trace_of_prompts([[0, 1, 2], [3], [0, 4], [0, 1, 2]], 10))
    assert reuse.cached_tokens(math.inf).tolist() == [0, 0, 10, 29]
    assert reuse.cached_tokens(40).tolist() == [0, 0, 10, 20]
    assert reuse.cached_tokens(15).tolist() == [0, 0, 5, 10]
    assert reuse.cached_tokens(-1).tolist() == [0, 0, 0, 0]
    assert reuse.share(np.array([0, 15, 40, math.inf])) == pytest.approx([0, 15 / 90, 30 / 90, 39 / 90])
    assert type(reuse.share(40)) is float


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ids_at_once", [7, 10_000])
def test_it_equals_a_plain_lru_cache(monkeypatch, seed, ids_at_once):
    monkeypatch.setattr(prefix_reuse, "_IDS_AT_ONCE", ids_at_once)
    trace = trace_of_prompts(conversations(seed, 400), 16)
    reuse = PrefixReuse(trace)
    for room_tokens in [0, 16, 64, 320, 1600, 8000, math.inf]:
        expected = plain_lru(trace, room_tokens)
        assert reuse.cached_tokens(room_tokens).tolist() == expected.tolist()
        assert reuse.share(room_tokens) == pytest.approx(expected.sum() / trace.input_tokens.sum())
    assert unbounded_share(trace) == pytest.approx(expected.sum() / trace.input_tokens.sum())


def test_a_thinned_curve_stays_close(monkeypatch):
    monkeypatch.setattr(prefix_reuse, "_CURVE_POINTS", 200)
    trace = trace_of_prompts(conversations(0, 2000), 16)
    reuse = PrefixReuse(trace)
    for room_tokens in [48, 160, 1600, 8000, math.inf]:
        expected = plain_lru(trace, room_tokens).sum() / trace.input_tokens.sum()
        assert reuse.share(room_tokens) == pytest.approx(expected, abs=0.005)


def test_only_an_unbroken_prefix_counts():
    trace = trace_of_prompts([[0, 1, 2], [0, 9, 2], [8, 1, 2], [7, 7, 7]], 10)
    assert PrefixReuse(trace).cached_tokens(math.inf).tolist() == [0, 10, 0, 0]


def test_ids_may_be_sparse_and_need_not_cover_the_prompt():
    big = 2**31 - 1
    trace = trace_of_prompts([[big, -5], [], [big, -5], [big, -5]], 10, inputs=[20, 5, 100, 4])
    assert PrefixReuse(trace).cached_tokens(math.inf).tolist() == [0, 0, 20, 3]


@pytest.mark.parametrize("prompts", [[[0], [1]], [[], []]])
def test_nothing_to_reuse(prompts):
    reuse = PrefixReuse(trace_of_prompts(prompts, 10, inputs=[10, 10]))
    assert (reuse.share(math.inf), reuse.cached_tokens(100).tolist()) == (0, [0, 0])


def test_on_mooncake_it_differs_only_by_parts_of_blocks(shared):
    trace = read_trace(shared / "samples/traces/mooncake_conversation_trace.jsonl")
    reuse = PrefixReuse(trace)
    for room_tokens in [1e5, 1e6, 3e6, 1e7, math.inf]:
        expected = plain_lru(trace, room_tokens)
        assert np.abs(reuse.cached_tokens(room_tokens) - expected).max() < 512
        assert reuse.share(room_tokens) == pytest.approx(expected.sum() / trace.input_tokens.sum(), abs=0.001)
