"""A workload's candidate billed over the horizon, so that services, batch jobs and training runs add up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gpusel.advisor.money.candidate import Candidate, Objective
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.cluster import Cluster
from gpusel.advisor.training.row import TrainRow
from gpusel.engine.ownership import annuity_years
from gpusel.specs.finding import Finding
from gpusel.specs.price import Kind
from gpusel.specs.results import Range
from gpusel.units import HOURS_PER_YEAR

_ONE = Range(value=1, low=1, high=1)


class Horizon(NamedTuple):
    """How much of a workload the horizon holds."""

    years: float
    runs_per_year: float | None = None
    discount_rate: float = 0

    @property
    def hours(self) -> float:
        return self.years * HOURS_PER_YEAR

    @property
    def runs(self) -> float:
        return self.runs_per_year * self.years if self.runs_per_year else 1

    @property
    def present_share(self) -> float:
        """What a dollar, paid in even parts throughout, is worth today."""
        return annuity_years(self.years, self.discount_rate) / self.years


@dataclass(frozen=True, eq=False)
class Booking(Candidate):
    """Its cost is the whole bill, with porting once."""

    candidate: Candidate
    pricing: Pricing
    horizon: Horizon
    layout: str
    size: Range  # how many of this fleet the work takes
    hours: Range | None  # of one run of a job
    held_as: Kind | None  # owned or committed, for a job whose cards are paid for between its runs
    command: str | None = None
    doubts: Sequence[Finding] = ()
    may_miss_targets: bool = False

    @property
    def gpu_count(self) -> int:
        return self.candidate.gpu_count

    @property
    def is_job(self) -> bool:
        return True

    @property
    def work_hours(self) -> float:
        return self.billed_hours.value

    @property
    def log_half_width(self) -> float:
        return self.candidate.log_half_width

    @property
    def pays_by_the_run(self) -> bool:
        return self.hours is not None and self.held_as is None

    @property
    def working_hours(self) -> float:
        """Over the horizon, in hours of this fleet."""
        if self.hours:
            return self.hours.value * self.horizon.runs
        return self._hours_throughout.value

    @cached_property
    def billed_hours(self) -> Range:
        """Discounted as dollars are."""
        horizon = self.horizon
        if self.hours is None:
            return self._hours_throughout.times(horizon.present_share)
        if self.held_as:
            overrun = max(self.working_hours / horizon.hours, 1)
            return self._hours_throughout.times(overrun * horizon.present_share)
        if horizon.runs_per_year:
            return self.hours.times(horizon.runs * horizon.present_share)
        return self.hours  # a job that is run once is run at the start

    @property
    def usd(self) -> Range | None:
        """Without porting, which a plan pays once for all its workloads."""
        return self.billed_hours.times(self.cards_usd_per_hour) if self.cards_usd_per_hour else None

    @property
    def usd_per_month(self) -> float | None:
        if self.cards_usd_per_hour is None or self.pays_by_the_run:
            return None
        return self.pricing.usd_per_month(self.cards_usd_per_hour)

    @property
    def kwh(self) -> float | None:
        return self.power_kw and self.power_kw * self.working_hours

    @property
    def _hours_throughout(self) -> Range:
        return self.size.times(self.horizon.hours * self.pricing.utilization)


def serving_bookings(advice: FleetAdvice, horizon: Horizon) -> list[Booking]:
    query, bookings = advice.query, []
    for fleet, explained in zip(advice.fleets, advice.rows, strict=True):
        row = explained.row
        if query.traffic.is_given:
            size = Range(value=row.gpu_count, low=row.gpu_count_low, high=row.gpu_count_high).times(1 / row.gpu_count)
        else:
            size = _kept_busy(row.capacity_tokens_per_s, advice.fleets[0].capacity_tokens_per_s, query.objective)
        booking = Booking(
            candidate=fleet,
            pricing=fleet.pricing,
            horizon=horizon,
            layout=str(fleet.deployment),
            size=size,
            hours=row.hours,
            held_as=query.prices.held_as(fleet.gpu) if fleet.is_job else None,
            command=row.command,
            doubts=explained.doubts,
            may_miss_targets=row.may_miss_targets,
        )
        bookings.append(booking)
    return bookings


def training_bookings(advice: TrainAdvice, horizon: Horizon) -> list[Booking]:
    query, clusters, bookings = advice.query, advice.ranking.candidates, []
    for cluster, explained in zip(clusters, advice.rows, strict=False):
        row = explained.row
        if row.hours:
            size = _in_time(cluster, row.hours)
        else:
            assert row.tokens_per_s_per_gpu is not None
            rate = row.tokens_per_s_per_gpu.times(cluster.gpu_count)
            size = _kept_busy(rate, clusters[0].run.tokens_per_s, query.objective)
        held_as = query.prices.held_as(cluster.gpu) if cluster.is_job else None
        bookings.append(Booking(cluster, cluster.pricing, horizon, _training_layout(row), size, row.hours, held_as))
    return bookings


def is_per_token(objective: Objective) -> bool:
    """Whether a workload of no stated size is ranked for each token, so that its fleets do unequal work."""
    return objective in ("cost", "power")


def _in_time(cluster: Cluster, hours: Range) -> Range:
    """At the slow end, the deadline takes more cards in proportion. Memory may not allow fewer at the other."""
    deadline_hours = cluster.query.deadline_hours
    if cluster.query.gpu_count or not deadline_hours or hours.high <= deadline_hours:
        return _ONE
    pricing, needed = cluster.pricing, math.ceil(cluster.gpu_count * hours.high / deadline_hours)
    if needed > cluster.gpu.gpus_per_node:
        pricing = pricing._replace(whole_nodes=True)
    return Range(value=1, low=1, high=pricing.billed_cards(needed) / cluster.gpu_count)


def _kept_busy(tokens_per_s: Range, winners_tokens_per_s: float, objective: Objective) -> Range:
    """Bills compare only for the same work, which is taken to be all that the winner can do."""
    return tokens_per_s.into(winners_tokens_per_s) if is_per_token(objective) else _ONE


def _training_layout(row: TrainRow) -> str:
    degrees = {"TP": row.tp, "PP": row.pp, "CP": row.cp, "DP": row.dp, "EP": row.ep}
    return " ".join([str(row.framework), *(f"{name}{degree}" for name, degree in degrees.items() if degree != 1)])
