"""A fleet of one layout, and the figures that it is ranked by."""

import math
from dataclasses import dataclass
from functools import cached_property

from gpusel.advisor.limits import Breach
from gpusel.advisor.recommend.brief import Brief, Option
from gpusel.advisor.recommend.sizing import (
    Capacity,
    at_peak,
    capacity,
    latency_s,
    replicas_needed,
    replicas_of_use,
    stay_hours,
)
from gpusel.engine.cost import server_kw
from gpusel.engine.serving.load import Point
from gpusel.evidence.serving.replica import Replica
from gpusel.specs.deployment import Layout
from gpusel.units import SECONDS_PER_HOUR


@dataclass(frozen=True)
class Fleet:
    brief: Brief
    option: Option
    most: Capacity
    porting_usd: float  # once; the option's terms have it by the hour

    @property
    def layout(self) -> Layout:
        return self.most.replica.layout

    def cards(self, replicas: int) -> int:
        return self.brief.limits.cards(self.option.terms, replicas * self.layout.devices)

    def cards_for(self, most: Capacity) -> int:
        return self.cards(replicas_needed(most, self.brief))

    @property
    def fills_limits(self) -> bool:
        """Whether the limits set its size, since more cards would serve the objective better."""
        brief = self.brief
        wants_more = brief.objective == "throughput" or (brief.objective == "latency" and any(brief.traffic))
        return wants_more and brief.limits.most_cards(self.option.terms) is not None

    @cached_property
    def gpu_count(self) -> int:
        needed = self.cards_for(self.most)
        if not self.fills_limits:
            return needed
        terms = self.option.terms
        replicas = (self.brief.limits.most_cards(terms) or 0) * terms.gpu.devices_per_card // self.layout.devices
        if self.brief.objective == "latency":
            replicas = min(replicas, int(replicas_of_use(self.most, self.brief)))
        return max(self.cards(replicas), needed)

    @property
    def replicas(self) -> int:
        """Devices that are paid for anyway are put to work."""
        return self.gpu_count * self.option.terms.gpu.devices_per_card // self.layout.devices

    @cached_property
    def breaches(self) -> list[Breach]:
        return self.brief.limits.breaches(self.option.terms, self.gpu_count)

    @cached_property
    def point(self) -> Point:
        return at_peak(self.most, self.replicas, self.brief)

    @property
    def capacity_tokens_per_s(self) -> float:
        return float(self.replicas * self.most.point.tokens_per_s)

    @property
    def served_tokens_per_s(self) -> float:
        """On average, which is less than at the peak."""
        if rate := self.brief.traffic.requests_per_s:
            return rate * self.brief.lengths.output_tokens
        if (requests := self.brief.traffic.requests) and self.hours:
            return requests * self.brief.lengths.output_tokens / self.hours / SECONDS_PER_HOUR
        return float(self.replicas * self.point.tokens_per_s)

    @property
    def work_rate(self) -> float:
        """What costs are divided by. Every fleet serves given arrivals in full, so there it is the same."""
        return 1.0 if self.brief.traffic.arrives else self.served_tokens_per_s

    @property
    def extra_usd_per_hour(self) -> float:
        """Porting. A job bears all of it; a service spreads it over its years."""
        return self.porting_usd / self.hours if self.hours else self.option.terms.porting_usd_per_used_hour

    @property
    def hours(self) -> float | None:
        if not (requests := self.brief.traffic.requests):
            return None
        rounds = max(requests / self.replicas / self.point.running, 1)
        return float(rounds * stay_hours(self.point, self.brief))

    @property
    def usd_per_hour(self) -> float | None:
        rent = self.option.terms.usd_per_hour(self.gpu_count)
        return None if rent is None else rent + self.extra_usd_per_hour

    @property
    def power_kw(self) -> float | None:
        return server_kw(self.option.terms.gpu, self.gpu_count)

    @property
    def cost(self) -> float:
        return math.inf if self.usd_per_hour is None else self.usd_per_hour / self.work_rate

    @property
    def score(self) -> float:
        """Lower is better; infinite where the figure is unknown."""
        match self.brief.objective:
            case "cost":
                return self.cost
            case "latency":
                return self.hours or latency_s(self.point, self.brief)
            case "power":
                return (self.power_kw or math.inf) / self.work_rate
            case "gpu-count":
                return self.gpu_count
            case "throughput":
                return (1 if self.fills_limits else self.gpu_count) / self.capacity_tokens_per_s

    def capacity_if_slower(self, factor: float) -> Capacity | None:
        """Sized again with every step slower, which also shrinks the batch that a latency target allows."""
        own = self.most.replica
        return capacity(Replica(own.setup, own.layout, own.lengths, own.correction.slower_by(factor)), self.brief)

    @cached_property
    def at_quick_end(self) -> Capacity:
        return self.capacity_if_slower(math.exp(-self.most.log_half_widths[1])) or self.most

    @property
    def log_half_width(self) -> float:
        """Of its score. Under a latency target, an error in speed is a larger one in capacity."""
        _, of_tpot, of_throughput = self.most.log_half_widths
        if self.brief.objective == "latency":
            return of_tpot
        return max(of_throughput, math.log(self.at_quick_end.point.tokens_per_s / self.most.point.tokens_per_s))

    def score_if_slower(self, factor: float) -> float:
        """Cards come in whole replicas, so a small error can leave the score as it is, or move it a long way."""
        if self.fills_limits or not self.brief.traffic.arrives or self.brief.objective in ("latency", "throughput"):
            return self.score
        return self.score * self.cards(replicas_needed(self.most, self.brief, factor)) / self.gpu_count

    def break_even_usd_per_gpu_hour(self, rival: "Fleet") -> float | None:
        """The price at which this costs the same as the rival; None where no price could."""
        usd = (rival.cost * self.work_rate - self.extra_usd_per_hour) / self.gpu_count
        return usd if 0 < usd < math.inf else None
