"""A deployment that serves requests of given lengths, in closed form. Every command gets its speeds here."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from gpusel.advisor.traffic.mix import RequestMix
from gpusel.engine.arrays import Values, floor
from gpusel.engine.roots import bracket, largest_where, largest_within
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.keeping import Keeping, keeping_of
from gpusel.engine.serving.load import OperatingPoint
from gpusel.engine.serving.pool import ServingPool, serving_pool
from gpusel.engine.serving.queueing import MAX_UTILIZATION, Randomness
from gpusel.engine.serving.service import Residuals, Service
from gpusel.engine.serving.split import handoff_of, prefill_queue, with_handoff
from gpusel.evidence.serving.constants import constants_for, software_age_years
from gpusel.evidence.serving.coverage import unmeasured_slowdown
from gpusel.evidence.serving.doubts import Piloted
from gpusel.specs.deployment import Deployment, Pool, Role, Setup
from gpusel.specs.workload import MEDIAN, Lengths, Load

IDLE = 1e-9  # requests in flight
TOLERANCE = 2e-3  # of a capacity
FEWEST_IN_FLIGHT = 1e-3
_FEWEST_KEPT = 0.01
_KEPT_BISECTIONS = 7
_ROOM_IS_THE_LIMIT = 0.99
_BUSY_PREFILL = 0.8  # of its capacity, past which its queue grows quickly

# How much of its targets an operating point uses up: at most 1 where it meets them.
Usage = Callable[[OperatingPoint], float]


class Correction(NamedTuple):
    """Factors on the predictions, from a user's own results. That on TPOT scales the step itself."""

    ttft: float = 1.0
    tpot: float = 1.0
    throughput: float = 1.0
    piloted: Piloted = Piloted()
    acceptance: float | None = None  # of each draft, in place of the fitted figure

    @property
    def residuals(self) -> Residuals:
        """Every time is scaled with the step, so only the rest of the other two factors is left."""
        return Residuals(ttft=self.ttft / self.tpot, throughput=self.throughput * self.tpot)

    def slower_by(self, factor: float) -> "Correction":
        return self._replace(ttft=self.ttft * factor, tpot=self.tpot * factor, throughput=self.throughput / factor)


UNCORRECTED = Correction()


def time_scale(deployment: Deployment, pool: Pool, correction: Correction) -> float:
    return correction.tpot * unmeasured_slowdown(deployment.setup, pool, deployment.draft_tokens > 0)


def constants_of(setup: Setup, correction: Correction, scale: float = 1.0) -> Constants:
    constants = constants_for(setup.gpu, setup.engine.id, setup.tuning)
    if scale == 1 and setup.software_year is None and correction.acceptance is None:
        return constants
    return replace(
        constants,
        time_scale=scale,
        software_age_years=software_age_years(setup.gpu, setup.software_year),
        acceptance=correction.acceptance or constants.acceptance,
    )


class Conditions(NamedTuple):
    """What a closed form takes into account besides the mean lengths."""

    mix: RequestMix
    kept: float = 1.0
    percentile: float = MEDIAN  # of the requests, whose latencies it gives

    @property
    def lengths(self) -> Lengths:
        return self.mix.lengths_at(self.kept)

    def longer_prompt_s(self, pool: ServingPool) -> Values:
        prompt = self.mix.prompt_at(self.percentile, self.kept)
        return pool.longer_prompt_s(prompt) if prompt else 0.0

    def randomness(self, longer_prompt_s: Values = 0.0) -> Randomness:
        return Randomness(float(self.mix.arrivals == "poisson"), self.percentile, longer_prompt_s)

    def keeping(self, room: Keeping) -> Keeping:
        return room._replace(
            idle_token_s=self.mix.idle_token_s(self.kept), hit_tokens=self.kept * self.mix.reusable_tokens
        )


class Capacity(NamedTuple):
    """The most that a deployment does within some targets."""

    form: "ClosedForm"
    point: OperatingPoint
    in_flight: float

    @property
    def requests_per_s(self) -> float:
        return self.form.requests_per_s(self.point)

    def scaled(self, factor: float) -> "Capacity":
        """At so many times its rate, as far as the deployment can go."""
        if factor == 1:
            return self
        # A closed loop can fill the batch, which arrivals never do.
        highest = min(self.in_flight, self.form.max_in_flight) if factor < 1 else None
        in_flight = self.form.in_flight_at(factor * self.requests_per_s, highest)
        return Capacity(self.form, self.form.with_in_flight(in_flight), in_flight)


class ClosedForm:
    """Loads and operating points are the whole deployment's. `lengths` may be arrays, except under arrivals."""

    def __init__(
        self, deployment: Deployment, requests: Lengths | Conditions, correction: Correction = UNCORRECTED
    ) -> None:
        self.conditions = conditions = Conditions(RequestMix(requests)) if isinstance(requests, Lengths) else requests
        self.deployment, self.lengths, self.correction = deployment, conditions.lengths, correction
        self.setup, self.layout = deployment.setup, deployment.decode.layout
        self.pools = [self._serving_pool(pool) for pool in deployment.pools]
        self.pool, first = self.pools[-1], self.pools[0]

        prefill, keeping, longer_prompt_s = None, None, conditions.longer_prompt_s(first)
        if deployment.prefill:
            sent = handoff_of(self.setup, deployment.prefill.layout, self.layout, self.lengths.input_tokens)
            prefill = with_handoff(
                prefill_queue(first, longer_prompt_s), sent, first.replicas * first.work.attention_dp
            )
        if conditions.mix.may_evict:
            mix = conditions.mix
            keeping = conditions.keeping(keeping_of(self.setup, deployment.pools[0], mix.lengths, mix.offload_gib))
        self.service = Service(
            pool=self.pool,
            prefill=prefill,
            residuals=None if correction is UNCORRECTED else correction.residuals,
            randomness=conditions.randomness(0.0 if prefill else longer_prompt_s),
            keeping=keeping,
        )
        self.max_running = self.service.max_running
        self._under_arrivals: dict[float, OperatingPoint] = {}  # searches come back to their ends

    def _serving_pool(self, pool: Pool) -> ServingPool:
        constants = constants_of(self.setup, self.correction, time_scale(self.deployment, pool, self.correction))
        return serving_pool(self.deployment, pool, self.lengths, constants)

    def slower_by(self, factor: float) -> "ClosedForm":
        return ClosedForm(self.deployment, self.conditions, self.correction.slower_by(factor))

    def keeping_share(self, kept: float) -> "ClosedForm":
        if kept == self.conditions.kept:
            return self
        return ClosedForm(self.deployment, self.conditions._replace(kept=kept), self.correction)

    def settled(self, point_of: "Callable[[ClosedForm], OperatingPoint]") -> "ClosedForm":
        """With the most hits that the cache has room for at some load."""
        if not self.conditions.mix.may_evict:
            return self

        def has_room(kept: float) -> bool:
            return bool(point_of(self.keeping_share(kept)).cache_usage <= 1)

        if not has_room(_FEWEST_KEPT):
            return self.keeping_share(0.0)
        return self.keeping_share(largest_where(has_room, _FEWEST_KEPT, 1.0, TOLERANCE))

    def best_kept(self, capacity_of: "Callable[[ClosedForm], Capacity | None]") -> Capacity | None:
        """Fewer hits leave the targets to limit the load, and more leave that to the room, so the most is between."""
        best = capacity_of(self.keeping_share(1.0))
        low, high = 0.0, 1.0
        for _ in range(_KEPT_BISECTIONS if best and best.point.cache_usage > _ROOM_IS_THE_LIMIT else 0):
            kept = (low + high) / 2
            capacity = capacity_of(self.keeping_share(kept))
            if capacity and best and capacity.requests_per_s > best.requests_per_s:
                best = capacity
            low, high = (low, kept) if capacity and capacity.point.cache_usage > _ROOM_IS_THE_LIMIT else (kept, high)
        return best

    def at(self, concurrency: Values, load: Load = "steady") -> OperatingPoint:
        return self.service.at(concurrency, load)

    def usual_concurrency(self, load: Load) -> Values:
        """Where none is given: one request, or under saturated load enough to keep every pool full."""
        if load != "saturated":
            return 1.0
        return floor(self.max_running) * (2 if self.service.prefill else 1)

    def at_rate(self, requests_per_s: float) -> OperatingPoint:
        return self.with_in_flight(self.in_flight_at(requests_per_s))

    def with_in_flight(self, in_flight: float) -> OperatingPoint:
        if in_flight not in self._under_arrivals:
            self._under_arrivals[in_flight] = self.service.with_in_flight(in_flight)
        return self._under_arrivals[in_flight]

    def nearly_idle(self) -> OperatingPoint:
        return self.with_in_flight(FEWEST_IN_FLIGHT)

    @cached_property
    def max_in_flight(self) -> float:
        highest = float(MAX_UTILIZATION * self.max_running)
        if self.service.prefill is None:
            return highest
        return self._in_flight_at(MAX_UTILIZATION * self.service.prefill.requests_per_s, highest)

    def limiting_pool(self, point: OperatingPoint) -> Role | None:
        """Of two, that which a little more load would find full."""
        if self.service.prefill is None:
            return None
        return (
            "prefill" if self.requests_per_s(point) >= _BUSY_PREFILL * self.service.prefill.requests_per_s else "decode"
        )

    def in_flight_at(self, requests_per_s: float, highest: float | None = None) -> float:
        """At most `highest` or `max_in_flight`, however high the rate."""
        return self._in_flight_at(requests_per_s, highest or self.max_in_flight)

    def _in_flight_at(self, requests_per_s: float, highest: float) -> float:
        def share_of_rate(in_flight: float) -> float:
            return self.requests_per_s(self.with_in_flight(in_flight)) / requests_per_s

        # No request is quicker than one that runs alone, which gives the search a close start.
        fewest = 0.9 * FEWEST_IN_FLIGHT / share_of_rate(FEWEST_IN_FLIGHT)
        return largest_within(share_of_rate, min(fewest, highest), highest, 1e-3)

    def capacity(self, usage: Usage, near: float | None = None) -> Capacity | None:
        """Under random arrivals. None when even a request that finds the replica idle misses a target."""
        prefill = self.service.prefill

        def usage_at(in_flight: float) -> float:
            point = self.with_in_flight(in_flight)
            prefill_load = self.requests_per_s(point) / prefill.requests_per_s if prefill else 0.0
            return max(usage(point), prefill_load / MAX_UTILIZATION)

        highest = float(MAX_UTILIZATION * self.max_running)
        low, high = bracket(usage_at, min(FEWEST_IN_FLIGHT, highest), highest, near)
        if usage_at(low) > 1:
            return None
        in_flight = largest_within(usage_at, low, high, TOLERANCE)
        return Capacity(self, self.with_in_flight(in_flight), in_flight)

    def closed_loop_capacity(self, usage: Usage, max_concurrency: float, near: float | None = None) -> Capacity | None:
        """Where each request is sent as another ends. None when even one at a time misses a target."""
        if self.service.prefill:
            return self.capacity(usage, near)  # a queue in front of the prefill pool keeps either fed
        usage_at = cache(lambda trial: usage(self.at(trial)))
        highest = min(int(self.max_running), max_concurrency)
        low, high = bracket(usage_at, 1.0, float(highest), near)
        if usage_at(low) > 1:
            return None
        concurrency = int(largest_within(usage_at, low, high, 0.25 / highest))
        if concurrency < highest and usage(self.at(concurrency + 1.0)) <= 1:
            concurrency += 1
        return Capacity(self, self.at(float(concurrency)), concurrency)

    def requests_per_s(self, point: OperatingPoint) -> float:
        return float(point.tokens_per_s / self.lengths.output_tokens)

    def latency_s(self, point: OperatingPoint) -> float:
        return float(point.ttft_s + (self.lengths.output_tokens - 1) * point.tpot_s)

    def residence_s(self, point: OperatingPoint) -> float:
        """How long a request stays in the batch, by Little's law."""
        return float(point.running / self.requests_per_s(point))
