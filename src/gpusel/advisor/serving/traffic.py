"""The types of traffic. Each knows how many replicas it needs, and how they then run."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from gpusel.advisor.serving.closed_form import IDLE, TOLERANCE, Capacity, ClosedForm
from gpusel.engine.serving.load import OperatingPoint
from gpusel.engine.serving.queueing import largest_within
from gpusel.specs.finding import Finding
from gpusel.specs.workload import Targets
from gpusel.units import MS_PER_S, SECONDS_PER_HOUR

_NEARLY_IDLE = 0.5  # requests in flight on a replica


def target_usage(point: OperatingPoint, targets: Targets) -> float:
    """The larger of the latencies as a share of its target: at most 1 where both are met."""
    ttft_share = point.ttft_s * MS_PER_S / (targets.max_ttft_ms or math.inf)
    tpot_share = point.tpot_s * MS_PER_S / (targets.max_tpot_ms or math.inf)
    return float(max(ttft_share, tpot_share))


class Traffic(ABC):
    # Whether requests come at their own pace, rather than as fast as they can be served.
    arrives: ClassVar[bool] = False
    is_job: ClassVar[bool] = False
    is_given: ClassVar[bool] = True

    @abstractmethod
    def capacity(self, form: ClosedForm, targets: Targets) -> Capacity | None:
        """Of one replica. None when even its lightest load misses a target."""

    @abstractmethod
    def replicas_needed(self, capacity: Capacity) -> float:
        """Before rounding."""

    @abstractmethod
    def peak(self, capacity: Capacity, replicas: int) -> OperatingPoint:
        """One replica of a fleet of this size, in its busiest hour."""

    def useful_replicas(self, form: ClosedForm) -> float:
        """Past this many, most replicas stand idle and no request gets quicker."""
        return 0

    @property
    def sets_fleet_size(self) -> bool:
        """Whether a slower replica means a larger fleet."""
        return self.arrives

    def lightest(self, form: ClosedForm) -> OperatingPoint:
        return form.at(1.0)

    def served_tokens_per_s(self, form: ClosedForm, peak: OperatingPoint, replicas: int) -> float:
        """By the whole fleet, on average."""
        return float(replicas * peak.tokens_per_s)

    def work_hours(self, form: ClosedForm, peak: OperatingPoint, replicas: int) -> float:
        return 1 / (self.served_tokens_per_s(form, peak, replicas) * SECONDS_PER_HOUR)

    def misses(self, form: ClosedForm, point: OperatingPoint, targets: Targets) -> Iterator[Finding]:
        ttft_ms, tpot_ms = point.ttft_s * MS_PER_S, point.tpot_s * MS_PER_S
        if targets.max_ttft_ms and ttft_ms > targets.max_ttft_ms:
            yield Finding("fleets.misses_target", name="TTFT", ms=ttft_ms, target_ms=targets.max_ttft_ms)
        if targets.max_tpot_ms and tpot_ms > targets.max_tpot_ms:
            yield Finding("fleets.misses_target", name="TPOT", ms=tpot_ms, target_ms=targets.max_tpot_ms)


@dataclass(frozen=True)
class FullUse(Traffic):
    """No traffic is given, so a replica is used to the full."""

    is_given: ClassVar[bool] = False

    max_concurrency: float = math.inf

    def capacity(self, form: ClosedForm, targets: Targets) -> Capacity | None:
        return form.closed_loop_capacity(lambda point: target_usage(point, targets), self.max_concurrency)

    def replicas_needed(self, capacity: Capacity) -> float:
        return 0

    def peak(self, capacity: Capacity, replicas: int) -> OperatingPoint:
        return capacity.point


class Arrivals(Traffic):
    arrives: ClassVar[bool] = True

    def capacity(self, form: ClosedForm, targets: Targets) -> Capacity | None:
        return form.capacity(lambda point: target_usage(point, targets))

    def lightest(self, form: ClosedForm) -> OperatingPoint:
        return form.nearly_idle()


@dataclass(frozen=True)
class RequestRate(Arrivals):
    requests_per_s: float
    peak_requests_per_s: float
    headroom: float

    def replicas_needed(self, capacity: Capacity) -> float:
        return self.peak_requests_per_s / (capacity.requests_per_s * (1 - self.headroom))

    def peak(self, capacity: Capacity, replicas: int) -> OperatingPoint:
        in_flight = capacity.form.in_flight_at(self.peak_requests_per_s / replicas)
        return capacity.form.with_in_flight(min(in_flight, capacity.in_flight))

    def useful_replicas(self, form: ClosedForm) -> float:
        in_flight = self.peak_requests_per_s * form.latency_s(self.lightest(form))
        return math.ceil(in_flight / _NEARLY_IDLE)

    def served_tokens_per_s(self, form: ClosedForm, peak: OperatingPoint, replicas: int) -> float:
        return self.requests_per_s * form.lengths.output_tokens


@dataclass(frozen=True)
class Users(Arrivals):
    users: int
    think_time_s: float
    headroom: float

    def replicas_needed(self, capacity: Capacity) -> float:
        in_flight = capacity.form.in_flight_at(capacity.requests_per_s * (1 - self.headroom))
        return self.users / self._users_at(capacity.form, in_flight)

    def peak(self, capacity: Capacity, replicas: int) -> OperatingPoint:
        def share_of_users(in_flight: float) -> float:
            return self._users_at(capacity.form, in_flight) / (self.users / replicas)

        return capacity.form.with_in_flight(largest_within(share_of_users, IDLE, capacity.in_flight, TOLERANCE / 4))

    def useful_replicas(self, form: ClosedForm) -> float:
        return self.users

    def _users_at(self, form: ClosedForm, in_flight: float) -> float:
        """Little's law: each person is either waiting for an answer or thinking."""
        point = form.with_in_flight(in_flight)
        return form.requests_per_s(point) * (form.latency_s(point) + self.think_time_s)


@dataclass(frozen=True)
class BatchJob(Traffic):
    is_job: ClassVar[bool] = True

    requests: int
    deadline_hours: float | None
    headroom: float

    def capacity(self, form: ClosedForm, targets: Targets) -> Capacity | None:
        def usage(point: OperatingPoint) -> float:
            return max(target_usage(point, targets), self._deadline_usage(form, point))

        return form.closed_loop_capacity(usage, self.requests)

    def replicas_needed(self, capacity: Capacity) -> float:
        if self.deadline_hours is None:
            return 0
        requests_per_s = self.requests / (self.deadline_hours * SECONDS_PER_HOUR)
        return requests_per_s / (capacity.requests_per_s * (1 - self.headroom))

    def peak(self, capacity: Capacity, replicas: int) -> OperatingPoint:
        return capacity.form.at(float(min(capacity.in_flight, math.ceil(self.requests / replicas))))

    def useful_replicas(self, form: ClosedForm) -> float:
        return self.requests

    @property
    def sets_fleet_size(self) -> bool:
        return self.deadline_hours is not None

    def served_tokens_per_s(self, form: ClosedForm, peak: OperatingPoint, replicas: int) -> float:
        seconds = self.work_hours(form, peak, replicas) * SECONDS_PER_HOUR
        return self.requests * form.lengths.output_tokens / seconds

    def work_hours(self, form: ClosedForm, peak: OperatingPoint, replicas: int) -> float:
        rounds = max(self.requests / replicas / peak.running, 1)
        return float(rounds * form.residence_s(peak) / SECONDS_PER_HOUR)

    def misses(self, form: ClosedForm, point: OperatingPoint, targets: Targets) -> Iterator[Finding]:
        yield from super().misses(form, point, targets)
        if self._deadline_usage(form, point) > 1:
            yield Finding("fleets.misses_deadline", hours=form.residence_s(point) / SECONDS_PER_HOUR)

    def _deadline_usage(self, form: ClosedForm, point: OperatingPoint) -> float:
        """No number of replicas finishes a job sooner than one request takes."""
        if self.deadline_hours is None:
            return 0.0
        return form.residence_s(point) / SECONDS_PER_HOUR / (self.deadline_hours * (1 - self.headroom))
