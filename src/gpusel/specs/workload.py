"""The requests that a deployment serves."""

from typing import Literal, NamedTuple

Load = Literal["steady", "batch", "saturated"]
ArrivalPattern = Literal["poisson", "constant"]
MEAN_LENGTHS = ("input_tokens", "output_tokens", "cached_input_tokens")
MEDIAN = 50.0


class Lengths(NamedTuple):
    """Mean lengths of one request, and how far they spread."""

    input_tokens: int
    output_tokens: int
    cached_input_tokens: int = 0  # the shared prefix included
    shared_prefix_tokens: int = 0
    input_tokens_p99: int | None = None  # None for a fixed length
    output_tokens_p99: int | None = None

    @property
    def total_tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def varies(self) -> bool:
        return bool(self.input_tokens_p99 or self.output_tokens_p99)


class Targets(NamedTuple):
    max_ttft_ms: float | None = None
    max_tpot_ms: float | None = None
    percentile: float = MEDIAN  # of the requests, that they apply to


def latency_name(metric: str, percentile: float) -> str:
    return f"median {metric}" if percentile == MEDIAN else f"p{percentile:g} {metric}"
