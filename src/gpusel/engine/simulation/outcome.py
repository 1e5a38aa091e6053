"""What a run's requests saw."""

from typing import NamedTuple

import numpy as np

from gpusel.engine.simulation.cluster import Timeline
from gpusel.engine.simulation.requests import Counts, Floats


class Outcome(NamedTuple):
    """Of the requests that count."""

    ttft_s: Floats
    tpot_s: Floats  # NaN for an answer of one token
    tokens_per_s: float
    in_flight: float  # on average

    def ttft_at(self, percentile: float) -> float:
        return percentile_of(self.ttft_s, percentile) or 0.0

    def tpot_at(self, percentile: float) -> float | None:
        return percentile_of(self.tpot_s[~np.isnan(self.tpot_s)], percentile)


def percentile_of(values: Floats, percentile: float) -> float | None:
    """Between the two nearest, as benchmarks give it. numpy's own takes longer to import than a run lasts."""
    if not len(values):
        return None
    return float(np.interp(percentile / 100 * (len(values) - 1), np.arange(len(values)), np.sort(values)))


def outcome_of(timeline: Timeline, output_tokens: Counts, counted: slice | None = None) -> Outcome:
    """Where all count, so do the run's start and its drain, as in a benchmark."""
    finish_s = timeline.finish_s
    intervals = np.where(output_tokens > 1, output_tokens - 1, np.nan)
    tpot_s = (finish_s - timeline.first_token_s) / intervals
    if counted is None:
        counted = slice(None)
        tokens_per_s = output_tokens.sum() / (finish_s.max() - timeline.arrival_s.min())
    else:
        in_turn_s = np.sort(finish_s)[counted]
        tokens_per_s = output_tokens.mean() * (len(in_turn_s) - 1) / (in_turn_s[-1] - in_turn_s[0])
    latency_s = (finish_s - timeline.arrival_s)[counted].mean()
    return Outcome(
        ttft_s=(timeline.first_token_s - timeline.arrival_s)[counted],
        tpot_s=tpot_s[counted],
        tokens_per_s=float(tokens_per_s),
        in_flight=float(tokens_per_s / output_tokens.mean() * latency_s),
    )
