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


class Traffic(NamedTuple):
    """At most one kind is given: a rate, people, or a job. With none, one replica is used to the full."""

    requests_per_s: float | None = None
    peak_requests_per_s: float | None = None
    users: int | None = None
    think_time_s: float | None = None
    requests: int | None = None
    deadline_hours: float | None = None

    @property
    def arrives(self) -> bool:
        """Whether requests come at their own pace, rather than as fast as they can be served."""
        return bool(self.requests_per_s or self.users)


class Targets(NamedTuple):
    """For the median request."""

    max_ttft_ms: float | None = None
    max_tpot_ms: float | None = None
