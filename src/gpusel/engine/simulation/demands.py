"""What each request asks of one pool."""

from collections.abc import MutableSequence, Sequence
from typing import Any, NamedTuple

import numpy as np

from gpusel.engine.arrays import rounded_up
from gpusel.engine.memory import Budget
from gpusel.engine.serving.batch import causal_pairs
from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.simulation.requests import Counts, Floats, Requests
from gpusel.engine.simulation.step_table import StepTable
from gpusel.specs.deployment import Role


class Demands(NamedTuple):
    """By request. What it reads and holds is taken to grow evenly with each of its steps."""

    prompt_tokens: MutableSequence[int]  # still to be taken in
    steps: MutableSequence[int]  # still to be decoded, when it joins the batch
    attention_s: Sequence[float]  # for each of its prompt tokens
    final_read: Sequence[float]  # in mean requests' caches
    read_growth: Sequence[float]
    final_bytes: Sequence[float]
    bytes_growth: Sequence[float]
    own_tokens: Sequence[int]  # at its end, but for the shared prefix: what would be recomputed


def demands_of(
    pool: ServingPool, role: Role, table: StepTable, memory: Budget, requests: Requests, shared_prefix_tokens: int
) -> Demands:
    inputs, cached = requests.input_tokens, requests.cached_input_tokens
    # The prompt's last step makes the first token.
    steps = rounded_up((requests.output_tokens - 1) / pool.accepted_tokens)
    totals = inputs + requests.output_tokens
    if role == "prefill":
        steps, totals = np.zeros_like(steps), inputs
    attention_s = np.zeros(len(inputs))
    for span, pair_s in zip(pool.work.spans, table.pair_s, strict=True):
        attention_s += pair_s * (causal_pairs(inputs, span.tokens) - causal_pairs(cached, span.tokens))

    first_read, final_read = _read(pool, inputs + 1), _read(pool, totals)
    first_bytes, final_bytes = memory.request_bytes(np.minimum(inputs + 1, totals)), memory.request_bytes(totals)
    return Demands(
        prompt_tokens=view(np.zeros_like(inputs) if role == "decode" else inputs - cached),
        steps=view(steps),
        attention_s=view(attention_s / (inputs - cached)),
        final_read=view(final_read),
        read_growth=view((final_read - first_read) / np.maximum(steps, 1)),
        final_bytes=view(final_bytes),
        bytes_growth=view((final_bytes - first_bytes) / np.maximum(steps, 1)),
        own_tokens=view(totals - np.minimum(shared_prefix_tokens, inputs - 1)),
    )


def view(array: Floats | Counts) -> Any:
    """It is indexed nearly as quickly as a list, in a quarter of the memory."""
    return np.ascontiguousarray(array).data


def _read(pool: ServingPool, context: Counts) -> Floats:
    read_s, mean_s = np.zeros(len(context)), 0.0
    for span, mean_tokens in zip(pool.work.spans, pool.request.cache_tokens, strict=True):
        read_s += span.read_s * np.minimum(context, span.tokens)
        mean_s += span.read_s * mean_tokens
    return read_s / (mean_s or 1.0)
