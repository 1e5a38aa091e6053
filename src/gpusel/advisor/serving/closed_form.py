"""A deployment that serves requests of given lengths, in closed form. Every command gets its speeds here."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.engine.layout import as_independent
from gpusel.engine.memory import seq_capacity
from gpusel.engine.serving.batch import request_of
from gpusel.engine.serving.ceilings import ceilings
from gpusel.engine.serving.load import OperatingPoint, ServingPool, serve
from gpusel.engine.serving.queueing import MAX_UTILIZATION, largest_within, under_arrivals
from gpusel.engine.serving.work import work_of
from gpusel.evidence.serving.constants import constants_for
from gpusel.evidence.serving.doubts import Piloted
from gpusel.specs.deployment import Deployment
from gpusel.specs.workload import Lengths, Load

IDLE = 1e-9  # requests in flight
TOLERANCE = 2e-3  # of a capacity
_FEWEST_IN_FLIGHT = 1e-3

# How much of its targets an operating point uses up: at most 1 where it meets them.
Usage = Callable[[OperatingPoint], float]


class Correction(NamedTuple):
    """Factors on the predictions, from a user's own results. That on TPOT scales the step itself."""

    ttft: float = 1.0
    tpot: float = 1.0
    throughput: float = 1.0
    piloted: Piloted = Piloted()

    def slower_by(self, factor: float) -> "Correction":
        return Correction(self.ttft * factor, self.tpot * factor, self.throughput / factor, self.piloted)


UNCORRECTED = Correction()


class Capacity(NamedTuple):
    """The most that one replica does within some targets."""

    form: "ClosedForm"
    point: OperatingPoint
    in_flight: float

    @property
    def requests_per_s(self) -> float:
        return self.form.requests_per_s(self.point)


class ClosedForm:
    """Loads and operating points are the whole deployment's. `lengths` may be arrays, except under arrivals."""

    def __init__(self, deployment: Deployment, lengths: Lengths, correction: Correction = UNCORRECTED) -> None:
        self.deployment, self.lengths, self.correction = deployment, lengths, correction
        self.setup, self.layout = deployment.setup, deployment.decode.layout
        pool = as_independent(self.setup.model, deployment.decode)
        work = work_of(self.setup, pool.layout)
        constants = constants_for(self.setup.gpu, self.setup.engine.id)
        if correction.tpot != 1:
            constants = replace(constants, time_scale=correction.tpot)
        self.pool = ServingPool(
            work=work,
            constants=constants,
            request=request_of(work, lengths.input_tokens, lengths.output_tokens, lengths.cached_input_tokens),
            seq_capacity=maximum(seq_capacity(self.setup, pool.layout, lengths.total_tokens), 1.0),
            replicas=pool.replicas,
        )
        self.max_running = self.pool.max_running
        self._under_arrivals: dict[float, OperatingPoint] = {}  # searches come back to their ends

    def slower_by(self, factor: float) -> "ClosedForm":
        return ClosedForm(self.deployment, self.lengths, self.correction.slower_by(factor))

    def at(self, concurrency: Values, load: Load = "steady") -> OperatingPoint:
        point, correction = serve(self.pool, concurrency, load), self.correction
        if correction is UNCORRECTED:
            return point
        # Every time has been scaled with the step, so only the rest of the other two factors is left.
        limit = ceilings(self.pool, point.running)
        return point._replace(
            ttft_s=maximum(point.ttft_s * correction.ttft / correction.tpot, limit.min_ttft_s),
            tpot_s=maximum(point.tpot_s, limit.min_tpot_s),
            tokens_per_s=minimum(point.tokens_per_s * correction.throughput * correction.tpot, limit.max_tokens_per_s),
        )

    def at_rate(self, requests_per_s: float) -> OperatingPoint:
        return self.with_in_flight(self.in_flight_at(requests_per_s))

    def with_in_flight(self, in_flight: float) -> OperatingPoint:
        """Under random arrivals that keep this many in flight on average."""
        if in_flight not in self._under_arrivals:
            joined = self.at(min(in_flight + 1, self.max_running))
            point = under_arrivals(joined, in_flight, self.max_running, self.lengths.output_tokens)
            self._under_arrivals[in_flight] = point
        return self._under_arrivals[in_flight]

    def nearly_idle(self) -> OperatingPoint:
        return self.with_in_flight(_FEWEST_IN_FLIGHT)

    @property
    def max_in_flight(self) -> float:
        return float(MAX_UTILIZATION * self.max_running)

    def in_flight_at(self, requests_per_s: float) -> float:
        """At most `max_in_flight`, however high the rate."""

        def share_of_rate(in_flight: float) -> float:
            return self.requests_per_s(self.with_in_flight(in_flight)) / requests_per_s

        # No request is quicker than one that runs alone, which gives the search a close start.
        fewest = max(0.9 * requests_per_s * self.residence_s(self.at(1.0)), IDLE)
        return largest_within(share_of_rate, min(fewest, self.max_in_flight), self.max_in_flight, 1e-3)

    def capacity(self, usage: Usage) -> Capacity | None:
        """Under random arrivals. None when even a request that finds the replica idle misses a target."""
        if usage(self.nearly_idle()) > 1:
            return None
        in_flight = largest_within(
            lambda trial: usage(self.with_in_flight(trial)), _FEWEST_IN_FLIGHT, self.max_in_flight, TOLERANCE
        )
        return Capacity(self, self.with_in_flight(in_flight), in_flight)

    def closed_loop_capacity(self, usage: Usage, max_concurrency: float) -> Capacity | None:
        """Where each request is sent as another ends. None when even one at a time misses a target."""
        if usage(self.at(1.0)) > 1:
            return None
        highest = min(int(self.max_running), max_concurrency)
        concurrency = int(largest_within(lambda trial: usage(self.at(trial)), 1.0, float(highest), 0.25 / highest))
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
