"""`step_time` as tables, which a scheduler can read some million times a second."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gpusel.engine.serving.batch import Batch
from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.serving.step import prompt_attention_s, step_time
from gpusel.engine.simulation.requests import Floats

_DECODE_GRID = 1.06  # from each count of sequences to the next
_MIXED_GRID = 1.3
_PROMPT_GRID = 1.3
_MEAN_WAIT_FOR_A_STEP = 0.5  # steps, which the scheduler has by itself


class PromptCost(NamedTuple):
    """What prompt tokens add to a step, apart from their attention: a line on each stretch of the grid."""

    fixed_s: Sequence[float]
    token_s: Sequence[float]


class StepTable(NamedTuple):
    """The first five are indexed by the sequences that decode."""

    decode_s: Sequence[float]  # with empty caches
    cache_s: Sequence[float]  # more for each mean request's worth of cache that they read
    held_back_s: Sequence[float]  # before a new request is scheduled
    gathered: Sequence[float]  # prompts that then go together
    prompts: Sequence[PromptCost]
    stretch: Sequence[int]  # by prompt tokens
    uneven_token_s: float  # for each token that one attention group has beyond its share
    pair_s: Sequence[float]  # of a prompt's query and key, for each span


def step_table(pool: ServingPool, max_sequences: int) -> StepTable:
    work, constants = pool.work, pool.constants
    scale = pool.stage_wait(work.pp)
    counts, every_count = _grid(max_sequences, _DECODE_GRID)[1:], np.arange(max_sequences + 1)
    empty_s = scale * _step_s(pool, counts, 0.0, cache_share=0.0)
    mean_s = scale * _step_s(pool, counts, 0.0)
    decode_s = np.interp(every_count, counts, empty_s)
    cache_s = np.interp(every_count, counts, mean_s - empty_s) / np.maximum(every_count, 1)
    decode_s[0] = 0.0

    # As in the closed form, a request that arrives to run alone has nothing ahead of it.
    ahead = np.maximum(constants.steps_ahead * every_count / (every_count + 1) - _MEAN_WAIT_FOR_A_STEP, 0)
    gathering = pool.gathering_steps(every_count + 1)
    held_back_s = (ahead + gathering) * (decode_s + cache_s * every_count)

    budget = int(work.max_num_batched_tokens * work.attention_dp)
    rows, tokens = _grid(max_sequences, _MIXED_GRID), _grid(budget, _PROMPT_GRID)
    mixed_s = scale * _step_s(pool, rows[:, None], tokens[None, :])
    added_s = mixed_s - np.where(rows[:, None] > 0, mixed_s[:, :1], 0.0)
    token_s = np.diff(added_s) / np.diff(tokens)
    fixed_s = added_s[:, 1:] - token_s * tokens[1:]
    costs = [PromptCost(*row) for row in zip(fixed_s.tolist(), token_s.tolist(), strict=True)]
    nearest_row = np.searchsorted((rows[1:] + rows[:-1]) / 2, every_count)
    return StepTable(
        decode_s=decode_s.tolist(),
        cache_s=cache_s.tolist(),
        held_back_s=held_back_s.tolist(),
        gathered=np.asarray(pool.gathered_prompts(every_count + 1)).round().tolist(),
        prompts=[costs[row] for row in nearest_row.tolist()],
        stretch=_stretches(budget),
        uneven_token_s=scale * _uneven_token_s(pool),
        pair_s=[scale * prompt_attention_s(work, constants, span.prefill_s) for span in work.spans],
    )


def _step_s(pool: ServingPool, sequences: Floats, prompt_tokens: Floats | float, cache_share: float = 1.0) -> Floats:
    """With the prompt tokens spread evenly over the attention groups."""
    work = pool.work
    group_sequences = np.maximum(sequences / work.attention_dp, np.minimum(sequences, 1.0))
    batch = Batch(
        sequences=group_sequences,
        query_tokens=group_sequences * (1 + pool.draft_tokens),
        cache_tokens=tuple(cache_share * group_sequences * tokens for tokens in pool.request.cache_tokens),
        prompt_tokens=prompt_tokens / work.attention_dp,
        prompt_pairs=(0.0,) * len(work.spans),
        routed_tokens=sequences * (1 + pool.draft_tokens) + prompt_tokens,
    )
    return np.asarray(step_time(work, pool.constants, batch).total)


def _uneven_token_s(pool: ServingPool) -> float:
    work = pool.work
    if work.attention_dp == 1:
        return 0.0
    tokens, nothing = min(pool.request.prompt_tokens, work.max_num_batched_tokens), (0.0,) * len(work.spans)
    lone = Batch(
        sequences=0.0,
        query_tokens=0.0,
        cache_tokens=nothing,
        prompt_tokens=tokens,
        prompt_pairs=nothing,
        routed_tokens=tokens,
    )
    even = lone._replace(prompt_tokens=tokens / work.attention_dp)
    lone_s, even_s = (step_time(work, pool.constants, batch).total for batch in (lone, even))
    return float((lone_s - even_s) / (lone.prompt_tokens - even.prompt_tokens))


@lru_cache(maxsize=256)
def _grid(highest: int, ratio: float) -> Floats:
    """Whole numbers from 0 to `highest`."""
    steps = np.arange(np.log(highest) / np.log(ratio))
    return np.array(sorted({0, highest, *np.round(ratio**steps).tolist()}), dtype=float)


@lru_cache(maxsize=16)
def _stretches(budget: int) -> Sequence[int]:
    grid_index = np.searchsorted(_grid(budget, _PROMPT_GRID), np.arange(budget + 1))
    return np.maximum(grid_index - 1, 0).astype(np.uint8).tobytes()
