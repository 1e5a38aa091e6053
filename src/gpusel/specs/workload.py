"""The requests that a deployment serves."""

from typing import Literal, NamedTuple

Load = Literal["steady", "batch", "saturated"]


class Lengths(NamedTuple):
    """Mean lengths of one request."""

    input_tokens: int
    output_tokens: int
    cached_input_tokens: int = 0

    @property
    def total_tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class Targets(NamedTuple):
    """For the median request."""

    max_ttft_ms: float | None = None
    max_tpot_ms: float | None = None
