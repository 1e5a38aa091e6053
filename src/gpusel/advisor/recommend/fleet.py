"""A deployment that is sized for the traffic, as a priced candidate."""

import math
from dataclasses import dataclass
from functools import cached_property

from gpusel.advisor.money.candidate import Candidate
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.closed_form import Capacity, ClosedForm
from gpusel.advisor.serving.uncertainty import log_half_widths
from gpusel.engine.serving.load import OperatingPoint
from gpusel.specs.deployment import Layout, Setup
from gpusel.specs.finding import Finding
from gpusel.specs.measurement import ByMetric


@dataclass(frozen=True, eq=False)
class Fleet(Candidate):
    query: FleetQuery
    pricing: Pricing
    capacity: Capacity

    @property
    def form(self) -> ClosedForm:
        return self.capacity.form

    @property
    def setup(self) -> Setup:
        return self.form.setup

    @property
    def layout(self) -> Layout:
        return self.form.layout

    @property
    def is_job(self) -> bool:
        return self.query.traffic.is_job

    def cards(self, replicas: int) -> int:
        return self.pricing.billed_cards(self.gpu.cards(replicas * self.layout.devices))

    def cards_for(self, capacity: Capacity, slowdown: float = 1.0) -> int:
        needed = self.query.traffic.replicas_needed(capacity) * slowdown
        return self.cards(max(math.ceil(needed - 1e-9), self.query.min_replicas))

    @property
    def fills_limits(self) -> bool:
        """Whether the limits set its size, since more cards would serve the objective better."""
        query = self.query
        wants_more = query.objective == "throughput" or (query.objective == "latency" and query.traffic.is_given)
        return wants_more and bool(query.limits.given)

    @cached_property
    def gpu_count(self) -> int:
        needed = self.cards_for(self.capacity)
        if not self.fills_limits:
            return needed
        replicas = self._replicas_on(self.query.limits.max_cards(self.pricing, self.is_job) or 0)
        if self.query.objective == "latency":
            replicas = min(replicas, int(self.query.traffic.useful_replicas(self.form)))
        return max(self.cards(replicas), needed)

    @property
    def replicas(self) -> int:
        """Devices that are paid for anyway are put to work."""
        return self._replicas_on(self.gpu_count)

    @cached_property
    def breaches(self) -> list[Finding]:
        return self.query.limits.breaches(self.pricing, self.gpu_count, self.is_job)

    @cached_property
    def peak(self) -> OperatingPoint:
        return self.query.traffic.peak(self.capacity, self.replicas)

    @property
    def capacity_tokens_per_s(self) -> float:
        return float(self.replicas * self.capacity.point.tokens_per_s)

    @property
    def served_tokens_per_s(self) -> float:
        return self.query.traffic.served_tokens_per_s(self.form, self.peak, self.replicas)

    @cached_property
    def work_hours(self) -> float:
        if self.query.traffic.arrives:
            return 1.0  # every fleet serves the arrivals in full
        return self.query.traffic.work_hours(self.form, self.peak, self.replicas)

    def speed_score(self) -> float:
        if self.query.objective == "latency":
            return self.work_hours if self.is_job else self.form.latency_s(self.peak)
        if self.fills_limits:
            return 1 / self.capacity_tokens_per_s
        return self.gpu_count / self.capacity_tokens_per_s

    @cached_property
    def log_half_widths(self) -> ByMetric:
        return log_half_widths(self.form, self.capacity.point.running)

    def capacity_if_slower(self, factor: float) -> Capacity | None:
        """Sized again with every step slower, which also shrinks the batch that a latency target allows."""
        return self.query.traffic.capacity(self.form.slower_by(factor), self.query.targets)

    @cached_property
    def capacity_at_quick_end(self) -> Capacity:
        return self.capacity_if_slower(math.exp(-self.log_half_widths.tpot)) or self.capacity

    @property
    def log_half_width(self) -> float:
        """Under a latency target, an error in speed is a larger one in capacity."""
        if self.query.objective == "latency":
            return float(self.log_half_widths.tpot)
        gain = self.capacity_at_quick_end.point.tokens_per_s / self.capacity.point.tokens_per_s
        return float(max(self.log_half_widths.throughput, math.log(gain)))

    def gpu_count_if_slower(self, factor: float) -> int:
        if not self.query.traffic.arrives or self.query.objective in ("latency", "throughput"):
            return self.gpu_count
        return self.cards_for(self.capacity, factor)

    def _replicas_on(self, cards: int) -> int:
        return cards * self.gpu.devices_per_card // self.layout.devices
