"""One workload of a plan: what it asks, and the fleets or clusters that could do it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gpusel.advisor.money.candidate import Candidate, Objective, RuledOut
from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.plan.booking import Booking, Horizon
from gpusel.advisor.recommend.advice import FleetAdvice, advice_of
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.traffic import BatchJob
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.query import TrainQuery
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.units import HOURS_PER_YEAR


@dataclass(frozen=True, kw_only=True)
class WorkloadQuery:
    name: str
    query: FleetQuery | TrainQuery
    horizon: Horizon
    ports_alone: bool  # its porting cost is its own, not the plan's
    implied_deadline_hours: float | None  # where it comes from the number of runs
    keeps_own_nodes: bool = False  # since it has a budget, or whole nodes, of its own
    only_if_owned: frozenset[str] = frozenset()  # GPUs of the inventory that are not among those to add

    @property
    def task(self) -> str:
        return "train" if isinstance(self.query, TrainQuery) else "serve"

    @property
    def model(self) -> Model:
        return self.query.job.model if isinstance(self.query, TrainQuery) else self.query.model

    @property
    def gpus(self) -> list[GPU]:
        return gpus_of(self.query)

    @property
    def is_job(self) -> bool:
        return bool(self.query.tokens) if isinstance(self.query, TrainQuery) else self.query.traffic.is_job

    @property
    def is_sized(self) -> bool:
        return self.is_job if isinstance(self.query, TrainQuery) else self.query.traffic.is_given

    @property
    def fills_limits(self) -> bool:
        query = self.query
        if isinstance(query, TrainQuery):
            return query.wants_speed and bool(query.limits.given) and not query.gpu_count
        return query.fills_limits

    @property
    def deadline_hours(self) -> float | None:
        if isinstance(self.query, TrainQuery):
            return self.query.deadline_hours
        return self.query.traffic.deadline_hours if isinstance(self.query.traffic, BatchJob) else None

    @property
    def headroom(self) -> float:
        """Of a job's time."""
        query = self.query
        return query.traffic.headroom if isinstance(query, FleetQuery) and isinstance(query.traffic, BatchJob) else 0

    @property
    def ranks_by_bill(self) -> bool:
        """A job's own answer charges for its hours, which is not the bill where cards are paid for all the time."""
        holds_cards = any(self.query.prices.held_as(gpu) for gpu in self.gpus)
        return self.is_job and self.query.objective == "cost" and holds_cards

    def rival(self, booking: Booking) -> Candidate:
        """What stands for a booking in a ranking."""
        return booking if self.ranks_by_bill else booking.candidate


@dataclass(frozen=True, eq=False, kw_only=True)
class WorkloadResult:
    asked: WorkloadQuery
    sources: Sequence[Front | TrainAdvice]  # its searches; a job has one for cards that are rented, and one for others
    bookings: Sequence[Booking]  # one for each GPU, the best first
    other_sizes: Sequence[Booking]  # that might fit better beside other workloads
    ruled_out: Sequence[RuledOut]
    ranking: Ranking[Candidate]  # of its leaders
    notes: Sequence[Finding]
    unpriced: Sequence[str] = ()  # GPUs that were not searched, for want of a price

    @property
    def name(self) -> str:
        return self.asked.name

    @property
    def objective(self) -> Objective:
        return self.asked.query.objective

    @property
    def lacking(self) -> list[str]:
        """GPUs that could not be compared, for want of a figure."""
        ranked = Ranking(self.objective, [self.asked.rival(booking) for booking in self.bookings])
        return [*ranked.lacking, *self.unpriced, *(out.gpu for out in self.ruled_out if out.lacks_a_figure)]

    @cached_property
    def advice(self) -> FleetAdvice | TrainAdvice:
        """As if it were asked alone."""
        source = self.sources[0]
        return source if isinstance(source, TrainAdvice) else advice_of(source)

    def booking(self, gpu: str | None) -> Booking | None:
        return next((booking for booking in self.bookings if booking.gpu.id == gpu), None)

    def score(self, booking: Booking) -> float:
        return self.asked.rival(booking).score(self.objective)


def gpus_of(query: FleetQuery | TrainQuery) -> list[GPU]:
    if isinstance(query, TrainQuery):
        return list(query.gpus)
    return list(dict.fromkeys(setup.gpu for setup in query.setups))


def advice_on(booking: Booking) -> FleetAdvice | TrainAdvice:
    """Rows and notes take longer than the search, so a service has them only for the fleet that was chosen."""
    source = booking.source
    if isinstance(source, TrainAdvice):
        return source
    return advice_of(source._replace(best=[fleet for fleet in source.best if fleet is booking.candidate]))


def hours_between_runs(runs_per_year: float) -> float:
    """A job that recurs must end before its next run starts, unless the plan says otherwise."""
    return math.floor(100 * HOURS_PER_YEAR / runs_per_year) / 100
