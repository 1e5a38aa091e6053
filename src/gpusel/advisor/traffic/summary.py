"""A trace in a few figures."""

from typing import TYPE_CHECKING

from pydantic import Field

from gpusel.specs.base import Spec
from gpusel.specs.finding import Finding
from gpusel.specs.trace import Trace
from gpusel.units import HOURS_PER_DAY, SECONDS_PER_DAY, SECONDS_PER_HOUR

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FEWEST_MINUTES = 5  # for a variance
# A day's export starts a little after midnight, and ends a little before the next.
SHORTEST_DAY_S = SECONDS_PER_DAY - SECONDS_PER_HOUR / 2


class LengthSummary(Spec):
    mean: float
    p50: float
    p90: float
    p99: float
    max: int


class TraceSummary(Spec):
    name: str
    requests: int
    seconds: float = Field(description="From the first arrival to the last.")
    requests_per_s: float
    peak_requests_per_s: float | None = Field(description="In the busiest minute; None for under a minute.")
    input_tokens: LengthSummary
    output_tokens: LengthSummary
    dispersion: float | None = Field(
        description="The variance of requests a minute over their mean: 1 for random arrivals, and more in bursts."
    )
    reusable_input_share: float | None = Field(
        description="The share of prompt tokens that a cache without bounds could reuse; None if the trace cannot say."
    )

    def finding(self) -> Finding:
        return Finding("trace.understood", summary=self)


def summarize(trace: Trace) -> TraceSummary:
    import numpy as np

    requests, seconds = len(trace.arrival_s), float(trace.arrival_s[-1])
    whole_minutes = int(seconds // 60)
    # Only the minutes that have requests are listed, since a stray date can make a trace decades long.
    minutes, counts = np.unique(trace.arrival_s // 60, return_counts=True)
    peak_requests_per_s = dispersion = None
    if whole_minutes:
        peak_requests_per_s = max(counts.max() / 60, requests / seconds)
    if whole_minutes >= FEWEST_MINUTES:
        whole = counts[minutes < whole_minutes].astype(float)
        mean = whole.sum() / whole_minutes
        dispersion = max((whole**2).sum() / whole_minutes - mean**2, 0) / mean
    return TraceSummary(
        name=trace.name,
        requests=requests,
        seconds=seconds,
        requests_per_s=requests / seconds,
        peak_requests_per_s=peak_requests_per_s,
        input_tokens=_lengths(trace.input_tokens),
        output_tokens=_lengths(trace.output_tokens),
        dispersion=dispersion,
        reusable_input_share=_reusable_share(trace),
    )


def hourly_load(trace: Trace) -> tuple[float, ...] | None:
    """The rate in each hour of the day, with a mean of 1; None for a trace of under a day.

    The first is from midnight on the log's clock, or from the first request if it has no clock.
    """
    import numpy as np

    if trace.arrival_s[-1] < SHORTEST_DAY_S:
        return None
    clock_s = np.round(trace.arrival_s + (trace.start_hour or 0) * SECONDS_PER_HOUR, 6)
    hours = (clock_s // SECONDS_PER_HOUR % HOURS_PER_DAY).astype(int)
    # A day and a half passes through some hours twice.
    seconds_seen = _seconds_in_each_hour(clock_s[-1]) - _seconds_in_each_hour(clock_s[0])
    rates = np.bincount(hours, minlength=HOURS_PER_DAY) / seconds_seen
    return tuple((rates / rates.mean()).tolist())


def _seconds_in_each_hour(until_s: float) -> "NDArray[np.float64]":
    """From the first midnight."""
    import numpy as np

    days, rest_s = divmod(until_s, SECONDS_PER_DAY)
    starts_s = np.arange(HOURS_PER_DAY) * SECONDS_PER_HOUR
    on_last_day_s: NDArray[np.float64] = np.clip(rest_s - starts_s, 0, SECONDS_PER_HOUR)
    return days * SECONDS_PER_HOUR + on_last_day_s


def _lengths(tokens: "NDArray[np.int64]") -> LengthSummary:
    import numpy as np

    p50, p90, p99 = np.percentile(tokens, [50, 90, 99]).tolist()
    return LengthSummary(mean=float(tokens.mean()), p50=p50, p90=p90, p99=p99, max=int(tokens.max()))


def _reusable_share(trace: Trace) -> float | None:
    from gpusel.engine.serving.prefix_reuse import unbounded_share

    if trace.blocks is not None:
        return unbounded_share(trace)
    if trace.cached_input_tokens is not None:
        return float(trace.cached_input_tokens.sum() / trace.input_tokens.sum())
    return None
