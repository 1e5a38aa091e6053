"""How many replicas of one layout the traffic needs, and how they then run."""

import math
from typing import NamedTuple

from gpusel.advisor.recommend.query import FleetQuery
from gpusel.engine.serving.load import OperatingPoint
from gpusel.engine.serving.queueing import largest_where
from gpusel.evidence.serving.replica import IDLE, Replica
from gpusel.specs.workload import Targets
from gpusel.units import MS_PER_S, SECONDS_PER_HOUR

_TOLERANCE = 2e-3
_FEWEST_IN_FLIGHT = 1e-3
_NEARLY_IDLE = 0.5  # requests in flight on a replica


class Capacity(NamedTuple):
    """The most that one replica does within the targets."""

    replica: Replica
    point: OperatingPoint
    in_flight: float

    @property
    def log_half_widths(self) -> list[float]:
        """For TTFT, TPOT and throughput."""
        return self.replica.log_half_widths(self.point.running)


def missed(point: OperatingPoint, targets: Targets) -> dict[str, float]:
    """Each latency whose target is missed, with the figure reached."""
    reached = {"TTFT": point.ttft_s * MS_PER_S, "TPOT": point.tpot_s * MS_PER_S}
    return {name: ms for (name, ms), limit in zip(reached.items(), targets, strict=True) if limit and ms > limit}


def residence_hours(point: OperatingPoint, query: FleetQuery) -> float:
    """How long a request stays in the batch. No number of replicas finishes a job sooner."""
    return float(point.running * query.lengths.output_tokens / point.tokens_per_s / SECONDS_PER_HOUR)


def too_late(point: OperatingPoint, query: FleetQuery) -> bool:
    deadline = query.traffic.deadline_hours
    return deadline is not None and residence_hours(point, query) > deadline * (1 - query.headroom)


def lightest(replica: Replica, query: FleetQuery) -> OperatingPoint:
    return replica.with_in_flight(_FEWEST_IN_FLIGHT) if query.traffic.arrives else replica.at(1.0)


def capacity(replica: Replica, query: FleetQuery) -> Capacity | None:
    """None when even one request at a time misses a target."""

    def will_do(point: OperatingPoint) -> bool:
        return not (missed(point, query.targets) or too_late(point, query))

    if not will_do(lightest(replica, query)):
        return None
    if query.traffic.arrives:
        in_flight = largest_where(
            lambda n: will_do(replica.with_in_flight(n)), _FEWEST_IN_FLIGHT, replica.max_in_flight, _TOLERANCE
        )
        return Capacity(replica, replica.with_in_flight(in_flight), in_flight)
    # With no traffic to serve, the lowest latency is that of one request at a time.
    wanted = query.traffic.requests or (1 if query.objective == "latency" else math.inf)
    batch = largest_where(
        lambda n: will_do(replica.at(float(round(n)))), 1, min(int(replica.max_running), wanted), _TOLERANCE
    )
    return Capacity(replica, replica.at(float(round(batch))), round(batch))


def replicas_of_use(most: Capacity, query: FleetQuery) -> float:
    """Past this many, most replicas stand idle and no request gets quicker."""
    traffic = query.traffic
    rate = traffic.peak_requests_per_s or traffic.requests_per_s or 0
    in_flight = rate * latency_s(lightest(most.replica, query), query)
    return traffic.requests or traffic.users or math.ceil(in_flight / _NEARLY_IDLE)


def replicas_needed(most: Capacity, query: FleetQuery, slowdown: float = 1) -> int:
    traffic, replica = query.traffic, most.replica
    usable_per_s = replica.requests_per_s(most.point) * (1 - query.headroom)
    if traffic.users:
        needed = traffic.users / _users_at(replica, replica.in_flight_at(usable_per_s), query)
    elif traffic.requests and traffic.deadline_hours:
        needed = traffic.requests / (traffic.deadline_hours * SECONDS_PER_HOUR) / usable_per_s
    else:
        needed = (traffic.peak_requests_per_s or traffic.requests_per_s or 0) / usable_per_s
    return max(math.ceil(needed * slowdown - 1e-9), query.min_replicas)


def at_peak(most: Capacity, replicas: int, query: FleetQuery) -> OperatingPoint:
    """One replica of a fleet of this size, in its busiest hour."""
    traffic, replica = query.traffic, most.replica
    if users := traffic.users:
        in_flight = largest_where(
            lambda n: _users_at(replica, n, query) <= users / replicas, IDLE, most.in_flight, _TOLERANCE / 4
        )
    elif rate := traffic.peak_requests_per_s or traffic.requests_per_s:
        in_flight = min(replica.in_flight_at(rate / replicas), most.in_flight)
    elif traffic.requests:
        return replica.at(float(min(most.in_flight, math.ceil(traffic.requests / replicas))))
    else:
        return most.point
    return replica.with_in_flight(in_flight)


def _users_at(replica: Replica, in_flight: float, query: FleetQuery) -> float:
    """Little's law again: each person is either waiting for an answer or thinking."""
    point = replica.with_in_flight(in_flight)
    return replica.requests_per_s(point) * (latency_s(point, query) + (query.traffic.think_time_s or 0))


def latency_s(point: OperatingPoint, query: FleetQuery) -> float:
    return float(point.ttft_s + (query.lengths.output_tokens - 1) * point.tpot_s)
