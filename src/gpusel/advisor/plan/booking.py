"""A workload's candidate over the horizon, so that services, batch jobs and training runs add up."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.money.candidate import Candidate, Objective
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.money.ranking import in_order, rank
from gpusel.advisor.recommend.card_range import card_range
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.rows import recommend_row
from gpusel.advisor.serving.traffic import Arrivals
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.cluster import Cluster
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.row import TrainRow
from gpusel.engine.ownership import MONTHS_PER_YEAR, annuity_years, committed_months
from gpusel.specs.price import Kind
from gpusel.specs.results import Range
from gpusel.units import HOURS_PER_DAY, HOURS_PER_YEAR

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
    def hours_between_runs(self) -> float:
        return HOURS_PER_YEAR / self.runs_per_year if self.runs_per_year else self.hours

    @property
    def present_share(self) -> float:
        """What a dollar, paid in even parts throughout, is worth today."""
        return annuity_years(self.years, self.discount_rate) / self.years


@dataclass(frozen=True, eq=False, kw_only=True)
class Booking(Candidate):
    """Its cost is the whole bill on cards of its own, with porting once."""

    candidate: Candidate
    source: Front | TrainAdvice  # the search that found it
    pricing: Pricing
    horizon: Horizon
    layout: str
    book: PriceBook
    size: Range = _ONE  # its cards, over those predicted
    work: Range = _ONE  # of a workload of no stated size: how many of this fleet do as much as the winner's
    hours: Range | None = None  # of one run of a job
    may_miss_targets: bool = False

    @property
    def gpu_count(self) -> int:
        return self.candidate.gpu_count

    @property
    def mean_gpu_count(self) -> float:
        return self.candidate.mean_gpu_count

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
    def error_sources(self) -> Mapping[str, float]:
        return self.candidate.error_sources

    @property
    def held_as(self) -> Kind | None:
        """`owned` or `committed`, where its cards are paid for whether or not they work."""
        if self.price is None or self.price.kind == "unstated":
            return self.book.held_as(self.gpu)
        return self.price.kind if self.price.kind in ("owned", "committed") else None

    @property
    def pays_by_the_run(self) -> bool:
        return self.hours is not None and self.held_as is None

    @property
    def overruns(self) -> bool:
        return self.hours is not None and self.working_hours > self.horizon.hours

    @property
    def autoscales(self) -> bool:
        return self.mean_gpu_count < self.gpu_count

    @cached_property
    def cards_by_hour(self) -> tuple[int, ...]:
        """Of a service. Nothing is planned into a trough that is only assumed, unless the user asked to follow it."""
        fleet = self.candidate
        if isinstance(fleet, Fleet):
            traffic = fleet.query.traffic
            if isinstance(traffic, Arrivals) and (traffic.autoscale or not traffic.day_is_assumed):
                return fleet.cards_by_hour
        return (self.gpu_count,) * HOURS_PER_DAY

    def with_rack_leftovers(self, cards: int) -> int:
        """A replica cannot straddle racks, so what it leaves of each full one is taken too."""
        rack, unit = self.gpu.gpus_per_rack, self.replica_cards
        if not rack or unit > rack or not cards or self.candidate.pricing.block >= rack:
            return cards
        return cards + (cards - 1) // (rack - rack % unit) * (rack % unit)

    @property
    def replica_cards(self) -> int:
        """The fewest cards that must stand together."""
        if not isinstance(self.candidate, Fleet):
            return self.gpu_count
        return max(self.gpu.cards(pool.layout.devices) for pool in self.candidate.deployment.pools)

    @property
    def working_hours(self) -> float:
        """Over the horizon."""
        if self.hours:
            return self.hours.value * self.horizon.runs
        return self.work.value * self.horizon.hours * self.pricing.utilization

    @property
    def months(self) -> float:
        """That its cards are kept for: past the horizon, where the term of a commitment runs on."""
        term_months = self.price.term_months if self.price and self.held_as == "committed" else None
        return committed_months(self.horizon.years, term_months)

    @property
    def outlasts_horizon(self) -> bool:
        return self.months > self.horizon.years * MONTHS_PER_YEAR + 1e-6

    @property
    def paid_years(self) -> float:
        return annuity_years(self.months / MONTHS_PER_YEAR, self.horizon.discount_rate)

    @property
    def hours_throughout(self) -> float:
        """That a card is billed for if it is kept all the time, discounted as dollars are."""
        return self.paid_years * HOURS_PER_YEAR * self.pricing.utilization

    @cached_property
    def billed_hours(self) -> Range:
        """For a card of its own."""
        horizon = self.horizon
        if self.hours is None:
            return self.work.times(self.hours_throughout)
        if self.held_as:
            return _ONE.times(self.hours_throughout * max(self.working_hours / horizon.hours, 1))
        if horizon.runs_per_year:
            return self.hours.times(horizon.runs * horizon.present_share)
        return self.hours  # a job that is run once is run at the start

    @property
    def kwh(self) -> float | None:
        return self.power_kw and self.power_kw * self.mean_gpu_count / self.gpu_count * self.working_hours


def serving_bookings(front: Front, billed: FleetQuery, horizon: Horizon) -> list[Booking]:
    """`billed` has the prices and blocks that are paid, where the search had single cards."""
    traffic, bookings = front.query.traffic, []
    fleets = in_order(front.best, front.query.objective)
    for fleet in fleets:
        hours, work = None, _ONE
        if traffic.arrives:
            low, high, may_miss_targets = card_range(fleet, front)
        else:
            row = recommend_row(fleet, front, rank([fleet], front.query.objective)).row
            low, high, may_miss_targets, hours = row.gpu_count_low, row.gpu_count_high, row.may_miss_targets, row.hours
            if not traffic.is_given:
                work = _kept_busy(row.capacity_tokens_per_s, fleets[0].capacity_tokens_per_s, billed.objective)
        booking = Booking(
            candidate=fleet,
            source=front,
            pricing=_billed_at(fleet, front.query, billed),
            horizon=horizon,
            layout=str(fleet.deployment),
            book=billed.prices,
            size=Range(value=1, low=low / fleet.gpu_count, high=high / fleet.gpu_count),
            work=work,
            hours=hours,
            may_miss_targets=may_miss_targets,
        )
        bookings.append(booking)
    return bookings


def training_bookings(advice: TrainAdvice, billed: TrainQuery, horizon: Horizon) -> list[Booking]:
    clusters, bookings = advice.ranking.candidates, []
    for cluster, explained in zip(clusters, advice.rows, strict=False):
        row, work = explained.row, _ONE
        if row.hours is None:
            assert row.tokens_per_s_per_gpu is not None
            rate = row.tokens_per_s_per_gpu.times(cluster.gpu_count)
            work = _kept_busy(rate, clusters[0].run.tokens_per_s, billed.objective)
        booking = Booking(
            candidate=cluster,
            source=advice,
            pricing=_billed_at(cluster, advice.query, billed),
            horizon=horizon,
            layout=_training_layout(row),
            book=billed.prices,
            size=_in_time(cluster, row.hours, billed.deadline_hours) if row.hours else _ONE,
            work=work,
            hours=row.hours,
        )
        bookings.append(booking)
    return bookings


def _billed_at(candidate: Candidate, searched: FleetQuery | TrainQuery, billed: FleetQuery | TrainQuery) -> Pricing:
    if searched.prices is billed.prices:
        return candidate.pricing
    return billed.prices.pricing(candidate.gpu, billed.limits, billed.rules)


def is_per_token(objective: Objective) -> bool:
    """Whether a workload of no stated size is ranked for each token, so that its fleets do unequal work."""
    return objective in ("cost", "power")


def _in_time(cluster: Cluster, hours: Range, deadline_hours: float | None) -> Range:
    """At the slow end, the deadline takes more cards in proportion. Memory may not allow fewer at the other."""
    if cluster.query.gpu_count or not deadline_hours or hours.high <= deadline_hours:
        return _ONE
    needed, node = math.ceil(cluster.gpu_count * hours.high / deadline_hours), cluster.gpu.gpus_per_node
    if needed > node:
        needed = math.ceil(needed / node) * node
    return Range(value=1, low=1, high=needed / cluster.gpu_count)


def _kept_busy(tokens_per_s: Range, winners_tokens_per_s: float, objective: Objective) -> Range:
    """Bills compare only for the same work, which is taken to be all that the winner can do."""
    return tokens_per_s.into(winners_tokens_per_s) if is_per_token(objective) else _ONE


def _training_layout(row: TrainRow) -> str:
    degrees = {"TP": row.tp, "PP": row.pp, "CP": row.cp, "DP": row.dp, "EP": row.ep}
    return " ".join([str(row.framework), *(f"{name}{degree}" for name, degree in degrees.items() if degree != 1)])
