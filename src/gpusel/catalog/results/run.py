"""A load generator's run, whichever tool made it, and the load that its server really faced."""

import math
from typing import Any, NamedTuple

from gpusel.catalog.results.result import Result, Unusable, figure
from gpusel.units import MS_PER_S

MAX_FAILED_SHARE = 0.1
SATURATING_REQUESTS = 1000  # sent at once, so many are a standing queue rather than one batch
_MOSTLY_IDLE = 0.5  # requests in flight


class BenchmarkRun(NamedTuple):
    completed: int
    failed: int = 0
    duration_s: float | None = None
    # What was offered.
    requests_per_s: float = math.inf
    max_concurrency: float = math.inf
    rate_varied: bool = False

    @property
    def failures(self) -> str:
        return f"{self.failed:,} of its {self.completed + self.failed:,} requests failed"

    def unusable(self, where: str) -> Unusable | None:
        if not self.completed:
            return Unusable(where, "no request completed")
        if self.failed > MAX_FAILED_SHARE * (self.completed + self.failed):
            return Unusable(where, self.failures)
        if self.rate_varied:
            return Unusable(where, "its request rate varied")
        return None

    def applied_to(self, result: Result) -> Result:
        """The settings say what was offered. How long the run took shows what the server really faced."""
        if self.failed:
            result = result.with_caution(self.failures)
        completed, rate, cap = self.completed, self.requests_per_s, self.max_concurrency
        sending_s = completed / rate
        generating_s = result.lengths.output_tokens * (result.tpot_ms or 0) / MS_PER_S
        residence_s = generating_s + (result.ttft_ms or 0) / MS_PER_S
        at_once = sending_s <= residence_s / 4
        # Random gaps stretch or shrink the sending by about one part in the root of their number.
        fell_behind = (self.duration_s or 0) > sending_s * (1.1 + 2 / completed**0.5) + 2 * generating_s
        # By Little's law. Some tools set a cap that no run reaches, and some are slow to send.
        in_flight = math.inf
        if result.tpot_ms and result.output_tokens_per_s:
            in_flight = residence_s * result.output_tokens_per_s / result.lengths.output_tokens
        if fell_behind and not at_once and self.duration_s and in_flight < _MOSTLY_IDLE:
            return result._replace(requests_per_s=completed / self.duration_s)
        reached_cap = at_once or rate * residence_s >= cap or (fell_behind and in_flight > cap / 2)
        if cap < completed and reached_cap:
            return _if_short(result._replace(concurrency=int(cap)), completed < 3 * cap and cap > 1)
        if at_once and completed < SATURATING_REQUESTS:
            return result._replace(load="batch", concurrency=completed)
        if at_once or fell_behind:
            return result._replace(load="saturated")
        return _if_short(result._replace(requests_per_s=rate), sending_s < 3 * residence_s)


def _if_short(result: Result, is_short: bool) -> Result:
    if is_short:
        return result.with_caution("it was too short to settle; send ten times as many requests as are in flight")
    return result


def offered_rate(value: Any) -> float:
    return math.inf if str(value).lower() in ("inf", "infinity") else float(figure(value))
