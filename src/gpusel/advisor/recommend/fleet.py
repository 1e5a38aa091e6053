"""A deployment that is sized for the traffic, as a priced candidate."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gpusel.advisor.money.candidate import Candidate, Objective
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.money.ranking import rounded_score
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.closed_form import Capacity, ClosedForm
from gpusel.advisor.serving.traffic import Arrivals, target_usage
from gpusel.advisor.serving.uncertainty import log_half_widths
from gpusel.engine.arrays import Values, maximum, rounded_up, where
from gpusel.engine.serving.load import OperatingPoint
from gpusel.evidence.sharing import error_sources
from gpusel.specs.deployment import Deployment, Layout, Pool, Setup, Technique
from gpusel.specs.finding import Finding
from gpusel.specs.measurement import ByMetric
from gpusel.units import HOURS_PER_DAY

if TYPE_CHECKING:
    from gpusel.advisor.simulation.run import Run

# A fleet that would miss its targets at any load is taken to need replicas twice as wide, which serve no more.
_IF_TOO_SLOW = 2.0


class Confirmation(NamedTuple):
    """What a simulation made of a fleet."""

    closed_form_fleet: "Fleet"
    pools: tuple[Pool, ...] | None  # the fewest replicas that met the targets, where traffic arrives
    is_thorough: bool
    run: "Callable[[], Run] | None" = None  # at the peak


@dataclass(frozen=True, eq=False)
class Fleet(Candidate):
    query: FleetQuery
    pricing: Pricing
    capacity: Capacity  # of one replica, or of two pools in their ratio
    confirmation: Confirmation | None = None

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

    @property
    def closed_form_fleet(self) -> "Fleet":
        return self.confirmation.closed_form_fleet if self.confirmation else self

    @property
    def run(self) -> "Run | None":
        return self.confirmation.run() if self.confirmation and self.confirmation.run else None

    @property
    def needed_pools(self) -> tuple[Pool, ...]:
        return (self.confirmation and self.confirmation.pools) or self._pools_for(self.capacity)

    def like(self, simulated: "Fleet") -> "Fleet":
        """As far from the closed form as another fleet turned out to be."""
        closed = self.closed_form_fleet
        capacity = closed.capacity.scaled(simulated.share_of_closed_form)
        return replace(closed, capacity=capacity, confirmation=Confirmation(closed, None, is_thorough=False))

    def fewest_replicas(self, pool: Pool) -> int:
        return max(self.query.min_replicas, (pool.role == "prefill" and self.query.deployment.prefill_replicas) or 1)

    @cached_property
    def cards_by_hour(self) -> tuple[int, ...]:
        """What each hour of the day needs."""
        traffic = self.query.traffic
        if not isinstance(traffic, Arrivals) or self.query.fills_limits:
            return (self.gpu_count,) * HOURS_PER_DAY
        # The busiest hour holds the peak, which may be shorter than it.
        shares = [load / max(traffic.hourly_load) for load in traffic.hourly_load]
        cards = {share: min(self.cards_for(self.capacity, share), self.gpu_count) for share in set(shares)}
        return tuple(self.gpu_count if share == 1 else cards[share] for share in shares)

    @property
    def mean_gpu_count(self) -> float:
        """Only a rent by the hour can follow the load."""
        traffic, price = self.query.traffic, self.price
        is_rented = not self.pricing.is_bought and (price is None or price.kind not in ("owned", "committed"))
        if isinstance(traffic, Arrivals) and traffic.autoscale and is_rented:
            return sum(self.cards_by_hour) / HOURS_PER_DAY
        return self.gpu_count

    def cards_for(self, capacity: Capacity, slowdown: Values = 1.0) -> int:
        return self.cards_of(self._pools_for(capacity, slowdown))

    def cards_of(self, pools: Sequence[Pool]) -> int:
        devices = sum(pool.replicas * self._footprint(pool.layout) for pool in pools)
        return self.pricing.billed_cards(self.gpu.cards(rounded_up(devices)))

    def _footprint(self, layout: Layout) -> float:
        """A replica cannot straddle the racks that are bought, and so pays for its share of what is left over."""
        rack = self.gpu.island_devices
        if self.gpu.gpus_per_rack and self.pricing.block >= self.gpu.gpus_per_rack and layout.devices <= rack:
            return rack / (rack // layout.devices)
        return layout.devices

    def _pools_for(self, capacity: Capacity, slowdown: Values = 1.0) -> tuple[Pool, ...]:
        """With an array of slowdowns, each count of replicas is an array."""
        query, unit = self.query, capacity.form.deployment
        copies = query.traffic.copies_needed(capacity) * slowdown
        chosen_for_more = query.fills_limits or query.objective == "throughput" or not query.traffic.sets_fleet_size
        if unit.prefill and chosen_for_more:
            copies = maximum(copies, 1)
        pools = []
        for pool in unit.pools:
            replicas = maximum(rounded_up(pool.replicas * copies), self.fewest_replicas(pool))
            pools.append(pool._replace(replicas=replicas))
        return tuple(pools)

    @cached_property
    def deployment(self) -> Deployment:
        """At its full size. Devices that are paid for anyway are put to work."""
        query, unit = self.query, self.form.deployment
        *prefill, decode = self.needed_pools
        cards = self.cards_of([*prefill, decode])
        if query.fills_limits and not prefill:
            replicas = self._replicas_beside([], query.limits.max_cards(self.pricing, self.is_job) or 0)
            if query.objective == "latency":
                replicas = min(replicas, int(query.traffic.useful_copies(self.form)))
            cards = max(cards, self.cards_of([decode._replace(replicas=replicas)]))
        return unit._replace(pools=(*prefill, decode._replace(replicas=self._replicas_beside(prefill, cards))))

    def _replicas_beside(self, others: Sequence[Pool], cards: int) -> int:
        taken = sum(pool.replicas * self._footprint(pool.layout) for pool in others)
        return int((cards * self.gpu.devices_per_card - taken) / self._footprint(self.layout) + 1e-9)

    @cached_property
    def gpu_count(self) -> int:
        return self.cards_of(self.deployment.pools)

    @cached_property
    def copies(self) -> float:
        """Of the deployment whose capacity is known. The pool with the fewest sets the pace."""
        pairs = zip(self.deployment.pools, self.form.deployment.pools, strict=True)
        return min(pool.replicas / unit.replicas for pool, unit in pairs)

    @property
    def techniques(self) -> frozenset[Technique]:
        return self.form.deployment.techniques

    @property
    def merit(self) -> float:
        """Its score against other fleets of its GPU. With one price, known or not, fewer card-hours are cheaper."""
        score = self.score(self.query.objective)
        return self.gpu_count * self.work_hours if math.isinf(score) else rounded_score(score)

    @cached_property
    def breaches(self) -> list[Finding]:
        return self.query.limits.breaches(self.pricing, self.gpu_count, self.is_job)

    @cached_property
    def peak_form(self) -> ClosedForm:
        """Below its capacity, a fleet has room to keep more prefixes."""
        return self.form.settled(self._peak_of) if self.query.traffic.arrives else self.form

    @cached_property
    def peak(self) -> OperatingPoint:
        return self._peak_of(self.peak_form)

    @property
    def refusals(self) -> Finding | None:
        return self.run.refusals if self.run else None

    @property
    def cached_input_share(self) -> float:
        """At the peak."""
        lengths = self.peak_form.lengths
        return self.run.cached_input_share if self.run else lengths.cached_input_tokens / lengths.input_tokens

    def _peak_of(self, form: ClosedForm) -> OperatingPoint:
        return self.query.traffic.peak(self.capacity._replace(form=form), self.copies)

    @property
    def capacity_tokens_per_s(self) -> float:
        return float(self.copies * self.capacity.point.tokens_per_s)

    @property
    def served_tokens_per_s(self) -> float:
        return self.query.traffic.served_tokens_per_s(self.form, self.peak, self.copies)

    @cached_property
    def work_hours(self) -> float:
        if self.query.traffic.arrives:
            return 1.0  # every fleet serves the arrivals in full
        return self.query.traffic.work_hours(self.form, self.peak, self.copies)

    def speed_score(self) -> float:
        if self.query.objective == "latency":
            return self.work_hours if self.is_job else self.form.latency_s(self.peak)
        if self.query.fills_limits:
            return 1 / self.capacity_tokens_per_s
        return self.gpu_count / self.capacity_tokens_per_s

    @cached_property
    def log_half_widths(self) -> ByMetric:
        return log_half_widths(self.form, self.capacity.point.running)

    def capacity_if_slower(self, factor: float) -> Capacity | None:
        """Sized again with every step slower, which also shrinks the batch that a latency target allows."""
        closed = self.closed_form_fleet
        near = closed.capacity.in_flight / factor
        capacity = self.query.traffic.capacity(closed.form.slower_by(factor), self.query.targets, near)
        return capacity and capacity.scaled(self.share_of_closed_form)

    @property
    def share_of_closed_form(self) -> float:
        """Its capacity for each device, over that which the closed form gave it."""
        closed = self.closed_form_fleet
        return self.tokens_per_s_per_device(self.capacity) / self.tokens_per_s_per_device(closed.capacity)

    @staticmethod
    def tokens_per_s_per_device(capacity: Capacity) -> float:
        return float(capacity.point.tokens_per_s / capacity.form.deployment.devices)

    @cached_property
    def capacity_at_quick_end(self) -> Capacity:
        return self.capacity_if_slower(math.exp(-self.log_half_widths.tpot)) or self.capacity

    @cached_property
    def capacity_at_slow_end(self) -> Capacity | None:
        return self.capacity_if_slower(math.exp(self.log_half_widths.tpot))

    @property
    def log_half_width(self) -> float:
        if self.query.objective == "latency":
            return float(self.log_half_widths.tpot)
        return self._log_distance(self.capacity_at_quick_end)

    def _log_distance(self, capacity: Capacity) -> float:
        """Under a latency target, an error in speed is a larger one in capacity."""
        ratio = self.tokens_per_s_per_device(capacity) / self.tokens_per_s_per_device(self.capacity)
        return float(max(self.log_half_widths.throughput, abs(math.log(ratio))))

    @property
    def error_sources(self) -> Mapping[str, float]:
        return error_sources(self.gpu, self.setup.engine.id)

    @property
    def is_piloted(self) -> bool:
        return self.form.correction.piloted.model

    @cached_property
    def idle_usage(self) -> float:
        """Of its targets. Near 1, a replica can take so little load that the fleet is huge."""
        return float(target_usage(self.query.traffic.lightest(self.closed_form_fleet.form), self.query.targets))

    def score_if_wrong(self, objective: Objective, slower: Values) -> Values:
        if objective == "latency":
            return super().score_if_wrong(objective, slower)
        at_slow_end = self.capacity_at_slow_end
        slow_width = self._log_distance(at_slow_end) if at_slow_end else 2 * self.log_half_width
        growth = math.e ** (slower * where(slower > 0, slow_width, self.log_half_width))
        if objective == "gpu-count" or (self.query.traffic.arrives and objective != "throughput"):
            # In whole replicas, a small error either changes nothing or moves the fleet by a step.
            growth = self.cards_for(self.capacity, growth) / self.gpu_count
        misses_when_idle = self.idle_usage * math.e ** (slower * self.log_half_widths.tpot) > 1
        return self.score(objective) * where(misses_when_idle, maximum(growth, _IF_TOO_SLOW), growth)
