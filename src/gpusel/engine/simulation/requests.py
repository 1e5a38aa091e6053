"""The requests of a run: their lengths and when they arrive."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpusel.engine.serving.spread import Spread, spread_of
from gpusel.specs.workload import ArrivalPattern, Lengths

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]


class Requests(NamedTuple):
    """Each has an entry for each request, in the order that they are sent."""

    input_tokens: Counts
    output_tokens: Counts
    cached_input_tokens: Counts  # that the prefix cache has when it arrives


class ClosedLoop(NamedTuple):
    """So many requests start together, and each sender sends the next after an answer and a pause."""

    concurrency: int
    think_time_s: Floats | None = None  # before each request


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    """One for each purpose, so that a change to one figure leaves the other draws as they were."""
    return np.random.default_rng([seed, *purpose.encode()])


def shuffled_shares(count: int, seed: int, purpose: str) -> Floats:
    """Evenly spaced from 0 to 1, in random order. So even a short run has the mean and the p99 that were asked for."""
    return (random_stream(seed, purpose).permutation(count) + 0.5) / count


def exponential(count: int, mean: float, seed: int, purpose: str) -> Floats:
    draws = -np.log(shuffled_shares(count, seed, purpose))
    return np.asarray(draws * (mean / draws.mean()))


def arrival_times(count: int, requests_per_s: float, pattern: ArrivalPattern, seed: int) -> Floats:
    if pattern == "constant":
        return np.arange(count) / requests_per_s
    gaps_s = exponential(count, 1 / requests_per_s, seed, "arrivals")
    return np.asarray(np.cumsum(gaps_s) - gaps_s[0])


def drawn_requests(lengths: Lengths, count: int, seed: int, longest: float = math.inf) -> Requests:
    """Every one has all that it could reuse in the cache. The rarest are cut to `longest` tokens in all."""
    shared = min(lengths.shared_prefix_tokens, lengths.input_tokens - 1)
    own_mean = lengths.input_tokens - shared
    own_spread = spread_of(own_mean, lengths.input_tokens_p99 and lengths.input_tokens_p99 - shared)
    inputs = shared + _drawn(own_mean, own_spread, shuffled_shares(count, seed, "input"))
    output_spread = spread_of(lengths.output_tokens, lengths.output_tokens_p99)
    outputs = _drawn(lengths.output_tokens, output_spread, shuffled_shares(count, seed, "output"))
    scale = np.minimum(longest / (inputs + outputs), 1)
    inputs, outputs = (np.maximum(tokens * scale, 1).astype(np.int64) for tokens in (inputs, outputs))

    reusable_share = max(lengths.cached_input_tokens - shared, 0) / own_mean
    cached = shared + np.round((inputs - shared) * reusable_share).astype(np.int64)
    return Requests(inputs, outputs, np.minimum(cached, inputs - 1))


def normal_at(shares: Floats) -> Floats:
    """The standard normal's quantiles."""
    return np.interp(shares, *_normal_table())


def _drawn(mean: float, spread: Spread, shares: Floats) -> Counts:
    relative = np.exp(spread.sigma * np.minimum(normal_at(shares), spread.top_z))
    return np.asarray(np.maximum(np.round(mean * relative / relative.mean()), 1), dtype=np.int64)


@cache
def _normal_table() -> tuple[Floats, Floats]:
    z = np.linspace(-5, 5, 1001)
    return np.array([math.erfc(-value / 2**0.5) / 2 for value in z.tolist()]), z
