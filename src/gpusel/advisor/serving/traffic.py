"""The types of traffic. Each knows how many copies of a deployment it needs, and how they then run."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from gpusel.advisor.serving.closed_form import IDLE, TOLERANCE, Capacity, ClosedForm
from gpusel.engine.arrays import Values, maximum
from gpusel.engine.roots import largest_within
from gpusel.engine.serving.load import OperatingPoint
from gpusel.specs.finding import Finding
from gpusel.specs.workload import Targets, latency_name
from gpusel.units import HOURS_PER_DAY, MS_PER_S, SECONDS_PER_HOUR

FLAT = (1.0,) * HOURS_PER_DAY
_NEARLY_IDLE = 0.5  # requests in flight on a replica


def target_usage(point: OperatingPoint, targets: Targets) -> Values:
    """The largest of the latencies over their targets, and of the prefixes over their room: at most 1 where all fit."""
    ttft_share = point.ttft_s * MS_PER_S / (targets.max_ttft_ms or math.inf)
    tpot_share = point.tpot_s * MS_PER_S / (targets.max_tpot_ms or math.inf)
    return maximum(maximum(ttft_share, tpot_share), point.cache_usage)


class Traffic(ABC):
    # Whether requests come at their own pace, rather than as fast as they can be served.
    arrives: ClassVar[bool] = False
    is_job: ClassVar[bool] = False
    is_given: ClassVar[bool] = True

    def capacity(self, form: ClosedForm, targets: Targets, near: float | None = None) -> Capacity | None:
        """None when even its lightest load misses a target. `near` is a guess at the requests then in flight."""
        return form.best_kept(lambda trial: self._capacity(trial, targets, near))

    @abstractmethod
    def _capacity(self, form: ClosedForm, targets: Targets, near: float | None) -> Capacity | None:
        """At the form's own hits."""

    @abstractmethod
    def copies_needed(self, capacity: Capacity) -> float:
        """Before rounding."""

    def requests_per_s_needed(self, latency_s: Values) -> Values:
        """With headroom, where a request takes about so long; 0 where the traffic sets no size. For a first look."""
        return 0.0

    @property
    def max_concurrency(self) -> float:
        """On one copy."""
        return math.inf

    @abstractmethod
    def peak(self, capacity: Capacity, copies: float) -> OperatingPoint:
        """One copy in a fleet of this size, in its busiest hour."""

    def useful_copies(self, form: ClosedForm) -> float:
        """Past this many, most stand idle and no request gets quicker."""
        return 0

    @property
    def sets_fleet_size(self) -> bool:
        """Whether a slower replica means a larger fleet."""
        return self.arrives

    @property
    def max_residence_s(self) -> float:
        return math.inf

    def lightest(self, form: ClosedForm) -> OperatingPoint:
        return form.at(1.0)

    def served_tokens_per_s(self, form: ClosedForm, peak: OperatingPoint, copies: float) -> float:
        """By the whole fleet, on average."""
        return float(copies * peak.tokens_per_s)

    def work_hours(self, form: ClosedForm, peak: OperatingPoint, copies: float) -> float:
        return 1 / (self.served_tokens_per_s(form, peak, copies) * SECONDS_PER_HOUR)

    def misses(self, form: ClosedForm, point: OperatingPoint, targets: Targets) -> Iterator[Finding]:
        ttft_ms, tpot_ms = point.ttft_s * MS_PER_S, point.tpot_s * MS_PER_S
        if targets.max_ttft_ms and ttft_ms > targets.max_ttft_ms:
            yield Finding(
                "fleets.misses_target",
                name=latency_name("TTFT", targets.percentile),
                ms=ttft_ms,
                target_ms=targets.max_ttft_ms,
            )
        if targets.max_tpot_ms and tpot_ms > targets.max_tpot_ms:
            yield Finding(
                "fleets.misses_target",
                name=latency_name("TPOT", targets.percentile),
                ms=tpot_ms,
                target_ms=targets.max_tpot_ms,
            )


@dataclass(frozen=True)
class FullUse(Traffic):
    """No traffic is given, so a replica is used to the full."""

    is_given: ClassVar[bool] = False

    one_at_a_time: bool = False

    @property
    def max_concurrency(self) -> float:
        return 1 if self.one_at_a_time else math.inf

    def _capacity(self, form: ClosedForm, targets: Targets, near: float | None) -> Capacity | None:
        return form.closed_loop_capacity(lambda point: target_usage(point, targets), self.max_concurrency, near)

    def copies_needed(self, capacity: Capacity) -> float:
        return 0

    def peak(self, capacity: Capacity, copies: float) -> OperatingPoint:
        return capacity.point


@dataclass(frozen=True, kw_only=True)
class Arrivals(Traffic):
    arrives: ClassVar[bool] = True

    hourly_load: tuple[float, ...] = FLAT  # with a mean of 1
    day_is_assumed: bool = False  # from its peak
    autoscale: bool = False

    @property
    def peak_over_mean(self) -> float:
        return max(self.hourly_load)

    @abstractmethod
    def design_requests_per_s(self, capacity: Capacity) -> float:
        """At the peak, and with headroom."""

    def _capacity(self, form: ClosedForm, targets: Targets, near: float | None) -> Capacity | None:
        return form.capacity(lambda point: target_usage(point, targets), near)

    def lightest(self, form: ClosedForm) -> OperatingPoint:
        return form.nearly_idle()


@dataclass(frozen=True)
class RequestRate(Arrivals):
    requests_per_s: float
    peak_requests_per_s: float
    headroom: float
    stretch_requests: int | None = None  # where the peak is the busiest part of a long trace

    @property
    def peak_over_mean(self) -> float:
        return self.peak_requests_per_s / self.requests_per_s

    def design_requests_per_s(self, capacity: Capacity) -> float:
        return float(self.requests_per_s_needed(0.0))

    def copies_needed(self, capacity: Capacity) -> float:
        return self.design_requests_per_s(capacity) / capacity.requests_per_s

    def requests_per_s_needed(self, latency_s: Values) -> Values:
        return self.peak_requests_per_s / (1 - self.headroom)

    def peak(self, capacity: Capacity, copies: float) -> OperatingPoint:
        in_flight = capacity.form.in_flight_at(self.peak_requests_per_s / copies, capacity.in_flight)
        return capacity.form.with_in_flight(in_flight)

    def useful_copies(self, form: ClosedForm) -> float:
        in_flight = self.peak_requests_per_s * form.latency_s(self.lightest(form))
        return math.ceil(in_flight / _NEARLY_IDLE)

    def served_tokens_per_s(self, form: ClosedForm, peak: OperatingPoint, copies: float) -> float:
        return self.requests_per_s * form.lengths.output_tokens


@dataclass(frozen=True)
class Users(Arrivals):
    users: int
    think_time_s: float
    headroom: float

    @property
    def peak_users(self) -> float:
        return self.users * self.peak_over_mean

    def design_requests_per_s(self, capacity: Capacity) -> float:
        return self.copies_needed(capacity) * capacity.requests_per_s

    def served_tokens_per_s(self, form: ClosedForm, peak: OperatingPoint, copies: float) -> float:
        return float(copies * peak.tokens_per_s / self.peak_over_mean)

    def copies_needed(self, capacity: Capacity) -> float:
        in_flight = capacity.form.in_flight_at(capacity.requests_per_s * (1 - self.headroom), capacity.in_flight)
        return self.peak_users / self._users_at(capacity.form, in_flight)

    def peak(self, capacity: Capacity, copies: float) -> OperatingPoint:
        def share_of_users(in_flight: float) -> float:
            return self._users_at(capacity.form, in_flight) / (self.peak_users / copies)

        return capacity.form.with_in_flight(largest_within(share_of_users, IDLE, capacity.in_flight, TOLERANCE / 4))

    def useful_copies(self, form: ClosedForm) -> float:
        return self.peak_users

    def requests_per_s_needed(self, latency_s: Values) -> Values:
        return self.peak_users / (latency_s + self.think_time_s) / (1 - self.headroom)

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

    def _capacity(self, form: ClosedForm, targets: Targets, near: float | None) -> Capacity | None:
        def usage(point: OperatingPoint) -> float:
            return float(max(target_usage(point, targets), form.residence_s(point) / self.max_residence_s))

        return form.closed_loop_capacity(usage, self.requests, near)

    def copies_needed(self, capacity: Capacity) -> float:
        return float(self.requests_per_s_needed(0.0) / capacity.requests_per_s)

    def requests_per_s_needed(self, latency_s: Values) -> Values:
        return self.requests / self.max_residence_s

    @property
    def max_concurrency(self) -> float:
        return self.requests

    @property
    def max_residence_s(self) -> float:
        """No number of replicas finishes a job sooner than one request takes."""
        return (self.deadline_hours or math.inf) * SECONDS_PER_HOUR * (1 - self.headroom)

    def peak(self, capacity: Capacity, copies: float) -> OperatingPoint:
        share = math.ceil(self.requests / copies)
        return capacity.point if share >= capacity.in_flight else capacity.form.at(float(share))

    def useful_copies(self, form: ClosedForm) -> float:
        return self.requests

    @property
    def sets_fleet_size(self) -> bool:
        return self.deadline_hours is not None

    def served_tokens_per_s(self, form: ClosedForm, peak: OperatingPoint, copies: float) -> float:
        seconds = self.work_hours(form, peak, copies) * SECONDS_PER_HOUR
        return self.requests * form.lengths.output_tokens / seconds

    def work_hours(self, form: ClosedForm, peak: OperatingPoint, copies: float) -> float:
        rounds = max(self.requests / copies / peak.running, 1)
        return float(rounds * form.residence_s(peak) / SECONDS_PER_HOUR)

    def misses(self, form: ClosedForm, point: OperatingPoint, targets: Targets) -> Iterator[Finding]:
        yield from super().misses(form, point, targets)
        if form.residence_s(point) / self.max_residence_s > 1:
            yield Finding("fleets.misses_deadline", hours=form.residence_s(point) / SECONDS_PER_HOUR)
