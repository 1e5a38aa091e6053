"""A fleet of one layout, and the figures that it is ranked by."""

import math
from dataclasses import dataclass
from functools import cached_property

from gpusel.advisor.limits import Breach
from gpusel.advisor.recommend.query import FleetQuery, PricedSetup
from gpusel.advisor.recommend.sizing import (
    Capacity,
    at_peak,
    capacity,
    latency_s,
    replicas_needed,
    replicas_of_use,
    residence_hours,
)
from gpusel.engine.cost import server_kw
from gpusel.engine.serving.load import OperatingPoint
from gpusel.evidence.serving.replica import Replica
from gpusel.specs.deployment import Layout
from gpusel.units import SECONDS_PER_HOUR


@dataclass(frozen=True)
class Fleet:
    query: FleetQuery
    priced: PricedSetup
    most: Capacity
    porting_usd: float  # once; the option's terms have it by the hour

    @property
    def layout(self) -> Layout:
        return self.most.replica.layout

    def cards(self, replicas: int) -> int:
        return self.query.limits.cards(self.priced.pricing, replicas * self.layout.devices)

    def cards_for(self, most: Capacity) -> int:
        return self.cards(replicas_needed(most, self.query))

    @property
    def fills_limits(self) -> bool:
        """Whether the limits set its size, since more cards would serve the objective better."""
        query = self.query
        wants_more = query.objective == "throughput" or (query.objective == "latency" and any(query.traffic))
        return wants_more and query.limits.max_cards(self.priced.pricing) is not None

    @cached_property
    def gpu_count(self) -> int:
        needed = self.cards_for(self.most)
        if not self.fills_limits:
            return needed
        pricing = self.priced.pricing
        replicas = (self.query.limits.max_cards(pricing) or 0) * pricing.gpu.devices_per_card // self.layout.devices
        if self.query.objective == "latency":
            replicas = min(replicas, int(replicas_of_use(self.most, self.query)))
        return max(self.cards(replicas), needed)

    @property
    def replicas(self) -> int:
        """Devices that are paid for anyway are put to work."""
        return self.gpu_count * self.priced.pricing.gpu.devices_per_card // self.layout.devices

    @cached_property
    def breaches(self) -> list[Breach]:
        return self.query.limits.breaches(self.priced.pricing, self.gpu_count)

    @cached_property
    def point(self) -> OperatingPoint:
        return at_peak(self.most, self.replicas, self.query)

    @property
    def capacity_tokens_per_s(self) -> float:
        return float(self.replicas * self.most.point.tokens_per_s)

    @property
    def served_tokens_per_s(self) -> float:
        """On average, which is less than at the peak."""
        if rate := self.query.traffic.requests_per_s:
            return rate * self.query.lengths.output_tokens
        if (requests := self.query.traffic.requests) and self.hours:
            return requests * self.query.lengths.output_tokens / self.hours / SECONDS_PER_HOUR
        return float(self.replicas * self.point.tokens_per_s)

    @property
    def work_rate(self) -> float:
        """What costs are divided by. Every fleet serves given arrivals in full, so there it is the same."""
        return 1.0 if self.query.traffic.arrives else self.served_tokens_per_s

    @property
    def extra_usd_per_hour(self) -> float:
        """Porting. A job bears all of it; a service spreads it over its years."""
        return self.porting_usd / self.hours if self.hours else self.priced.pricing.porting_usd_per_used_hour

    @property
    def hours(self) -> float | None:
        if not (requests := self.query.traffic.requests):
            return None
        rounds = max(requests / self.replicas / self.point.running, 1)
        return float(rounds * residence_hours(self.point, self.query))

    @property
    def usd_per_hour(self) -> float | None:
        rent = self.priced.pricing.usd_per_hour(self.gpu_count)
        return None if rent is None else rent + self.extra_usd_per_hour

    @property
    def power_kw(self) -> float | None:
        return server_kw(self.priced.pricing.gpu, self.gpu_count)

    @property
    def cost(self) -> float:
        return math.inf if self.usd_per_hour is None else self.usd_per_hour / self.work_rate

    @property
    def score(self) -> float:
        """Lower is better; infinite where the figure is unknown."""
        match self.query.objective:
            case "cost":
                return self.cost
            case "latency":
                return self.hours or latency_s(self.point, self.query)
            case "power":
                return (self.power_kw or math.inf) / self.work_rate
            case "gpu-count":
                return self.gpu_count
            case "throughput":
                return (1 if self.fills_limits else self.gpu_count) / self.capacity_tokens_per_s

    def capacity_if_slower(self, factor: float) -> Capacity | None:
        """Sized again with every step slower, which also shrinks the batch that a latency target allows."""
        own = self.most.replica
        return capacity(Replica(own.setup, own.layout, own.lengths, own.correction.slower_by(factor)), self.query)

    @cached_property
    def at_quick_end(self) -> Capacity:
        return self.capacity_if_slower(math.exp(-self.most.log_half_widths[1])) or self.most

    @property
    def log_half_width(self) -> float:
        """Of its score. Under a latency target, an error in speed is a larger one in capacity."""
        _, of_tpot, of_throughput = self.most.log_half_widths
        if self.query.objective == "latency":
            return of_tpot
        return max(of_throughput, math.log(self.at_quick_end.point.tokens_per_s / self.most.point.tokens_per_s))

    def score_if_slower(self, factor: float) -> float:
        """Cards come in whole replicas, so a small error can leave the score as it is, or move it a long way."""
        if self.fills_limits or not self.query.traffic.arrives or self.query.objective in ("latency", "throughput"):
            return self.score
        return self.score * self.cards(replicas_needed(self.most, self.query, factor)) / self.gpu_count

    def break_even_usd_per_gpu_hour(self, rival: "Fleet") -> float | None:
        """The price at which this costs the same as the rival; None where no price could."""
        usd = (rival.cost * self.work_rate - self.extra_usd_per_hour) / self.gpu_count
        return usd if 0 < usd < math.inf else None
