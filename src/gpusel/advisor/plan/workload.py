"""One workload of a plan, put to the serving or the training advisor and billed over the horizon."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gpusel.advisor.money.candidate import Objective
from gpusel.advisor.money.ranking import rank
from gpusel.advisor.plan.booking import Booking, Horizon, serving_bookings, training_bookings
from gpusel.advisor.recommend.advice import FleetAdvice, advise_fleets
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.training.advice import TrainAdvice, advise_training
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

    @property
    def task(self) -> str:
        return "train" if isinstance(self.query, TrainQuery) else "serve"

    @property
    def model(self) -> Model:
        return self.query.job.model if isinstance(self.query, TrainQuery) else self.query.model

    @property
    def gpus(self) -> list[GPU]:
        if isinstance(self.query, TrainQuery):
            return list(self.query.gpus)
        return list(dict.fromkeys(setup.gpu for setup in self.query.setups))

    @property
    def is_job(self) -> bool:
        return bool(self.query.tokens) if isinstance(self.query, TrainQuery) else self.query.traffic.is_job

    @property
    def is_sized(self) -> bool:
        return self.is_job if isinstance(self.query, TrainQuery) else self.query.traffic.is_given

    @property
    def ranks_by_bill(self) -> bool:
        """A job's own answer charges for its hours, which is not the bill where cards are paid for all the time."""
        holds_cards = any(self.query.prices.held_as(gpu) for gpu in self.gpus)
        return self.is_job and self.query.objective == "cost" and holds_cards


class WorkloadResult(NamedTuple):
    asked: WorkloadQuery
    advice: FleetAdvice | TrainAdvice  # its own
    bookings: Sequence[Booking]  # the best first
    too_close: Sequence[str]
    lacking: Sequence[str]  # GPUs that could not be compared, for want of a figure
    notes: Sequence[Finding]

    @property
    def name(self) -> str:
        return self.asked.name

    @property
    def objective(self) -> Objective:
        return self.asked.query.objective

    @property
    def own_winner(self) -> str | None:
        """The GPU that its own answer, and so that answer's notes, speak of."""
        return next((candidate.gpu.id for candidate in self.advice.ranking.candidates), None)

    def booking(self, gpu: str | None) -> Booking | None:
        return next((booking for booking in self.bookings if booking.gpu.id == gpu), None)

    def score(self, booking: Booking) -> float:
        return booking.cost if self.asked.ranks_by_bill else booking.candidate.score(self.objective)


def hours_between_runs(runs_per_year: float) -> float:
    """A job that recurs must end before its next run starts, unless the plan says otherwise."""
    return math.floor(100 * HOURS_PER_YEAR / runs_per_year) / 100


def solve(asked: WorkloadQuery) -> WorkloadResult:
    query, notes = asked.query, list(_about_its_size(asked))
    if not asked.ranks_by_bill:
        advice = _advise(query)
        return WorkloadResult(
            asked, advice, _bookings(advice, asked.horizon), advice.ranking.too_close, advice.lacking, notes
        )

    # Cards that are paid for all the time cost least when they are fewest, however slow each one then is.
    advice = _advise(replace(query, objective="gpu-count", rules=replace(query.rules, prefer_vendor=None)))
    bookings = {booking.gpu.id: booking for booking in _bookings(advice, asked.horizon)}
    rented = {gpu for gpu, booking in bookings.items() if booking.price and booking.pays_by_the_run}
    if rented:
        cheapest = _bookings(_advise(query), asked.horizon)
        bookings |= {booking.gpu.id: booking for booking in cheapest if booking.gpu.id in rented}
    ranking = rank(bookings.values(), "cost", query.rules.prefer_vendor)
    lacking = [*ranking.lacking, *(out.gpu for out in advice.ruled_out if out.lacks_a_figure)]
    return WorkloadResult(asked, advice, ranking.candidates, ranking.too_close, lacking, [*notes, *ranking.notes])


def _advise(query: FleetQuery | TrainQuery) -> FleetAdvice | TrainAdvice:
    return advise_training(query) if isinstance(query, TrainQuery) else advise_fleets(query)


def _bookings(advice: FleetAdvice | TrainAdvice, horizon: Horizon) -> list[Booking]:
    return training_bookings(advice, horizon) if isinstance(advice, TrainAdvice) else serving_bookings(advice, horizon)


def _about_its_size(asked: WorkloadQuery) -> Iterator[Finding]:
    size_is_given = isinstance(asked.query, TrainQuery) and asked.query.gpu_count
    if asked.ranks_by_bill and not size_is_given:
        yield Finding("plan.smallest_cluster")
    if asked.implied_deadline_hours:
        yield Finding("plan.implied_deadline", runs=asked.horizon.runs_per_year, hours=asked.implied_deadline_hours)
