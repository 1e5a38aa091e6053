"""Several workloads together: the best GPU for each, the best single GPU type, and the gap between the two."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from gpusel.advisor.money.ranking import could_flip
from gpusel.advisor.plan.booking import Booking
from gpusel.advisor.plan.workload import WorkloadResult
from gpusel.specs.base import Spec
from gpusel.specs.results import Range

# What single GPU types are ranked by. Latency and throughput do not add up, and neither do unlike objectives.
Basis = Literal["cost", "power", "gpu-count", "shortfall"]
_ADDS_UP: dict[str, Callable[[Booking], float | None]] = {
    "cost": lambda booking: booking.usd.value if booking.usd else None,
    "power": lambda booking: booking.kwh,
    "gpu-count": lambda booking: booking.gpu_count,
}


class PlanRow(Spec):
    """A workload on its GPU in the mix, and on the best single GPU type. Bills leave out porting."""

    workload: str
    task: str
    model: str
    objective: str
    status: str  # ok, or unmet where no GPU meets it
    reason: str | None = None
    gpu: str | None = None
    gpu_count: int | None = None
    layout: str | None = None
    usd_per_hour: float | None = None
    usd_per_month: float | None = None  # of a service, or of a job on owned or committed cards
    hours: Range | None = None  # of one run of a job
    runs: float | None = None  # within the horizon
    usd: Range | None = None  # over the horizon, as a present value
    may_miss_targets: bool = False  # at the slow end of its range; the high end of the bill is then a floor
    power_kw: float | None = None
    too_close_to_call: tuple[str, ...] = ()  # other GPUs
    command: str | None = None  # launches one replica
    single_gpu: str | None = None
    single_gpu_count: int | None = None
    single_usd: Range | None = None


class Total(Spec):
    """All the workloads. GPUs, power, the hourly bill and the purchase are with every one running at once."""

    gpus: tuple[str, ...]
    gpu_count: int
    usd: Range | None  # over the horizon, with porting, as a present value
    may_miss_targets: bool  # some workload may
    porting_usd: float | None
    usd_per_hour: float | None
    purchase_usd: float | None
    power_kw: float | None
    kwh: float | None  # over the horizon, at the servers' rated power
    shortfall: float | None  # the most by which a workload is behind its GPU in the mix, on its own objective


class Pick(NamedTuple):
    workload: WorkloadResult
    booking: Booking

    @property
    def score(self) -> float:
        return self.workload.score(self.booking)


class Assignment(NamedTuple):
    """A GPU for each workload."""

    picks: Sequence[Pick]

    @property
    def bookings(self) -> list[Booking]:
        return [pick.booking for pick in self.picks]

    @property
    def gpus(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(booking.gpu.id for booking in self.bookings))

    @property
    def porting_usd(self) -> float:
        """The plan's own figure is paid once; one that a workload gives for itself is paid besides."""
        shared_usd = own_usd = 0.0
        for pick in self.picks:
            if pick.workload.asked.ports_alone:
                own_usd += pick.booking.pricing.porting_usd
            else:
                shared_usd = max(shared_usd, pick.booking.pricing.porting_usd)
        return shared_usd + own_usd

    def sum_of(self, figure: Callable[[Booking], float | None]) -> float | None:
        figures = [figure(booking) for booking in self.bookings]
        return None if None in figures else sum(filter(None, figures))

    def amount(self, basis: Basis) -> float:
        """Infinite where a figure is unknown."""
        total = self.sum_of(_ADDS_UP[basis])
        if total is None:
            return math.inf
        return total + self.porting_usd if basis == "cost" else total

    def shortfall(self, mix: "Assignment") -> float:
        worst = 0.0
        for pick, best in zip(self.picks, mix.picks, strict=True):
            if pick.booking is not best.booking:
                behind = pick.score / best.score - 1
                worst = math.inf if math.isnan(behind) else max(worst, behind)
        return worst

    def total(self, mix: "Assignment") -> Total:
        bills = [booking.usd for booking in self.bookings if booking.usd]
        # The bounds are added as they are: errors on one GPU, or in one method, move together.
        usd = {bound: sum(getattr(bill, bound) for bill in bills) + self.porting_usd for bound in Range.model_fields}
        shortfall = self.shortfall(mix)
        return Total(
            gpus=self.gpus,
            gpu_count=sum(booking.gpu_count for booking in self.bookings),
            usd=Range(**usd) if len(bills) == len(self.picks) else None,
            may_miss_targets=any(booking.may_miss_targets for booking in self.bookings),
            porting_usd=self.porting_usd or None,
            usd_per_hour=self.sum_of(lambda booking: booking.cards_usd_per_hour),
            purchase_usd=self.sum_of(lambda booking: booking.purchase_usd),
            power_kw=self.sum_of(lambda booking: booking.power_kw),
            kwh=self.sum_of(lambda booking: booking.kwh),
            shortfall=shortfall if math.isfinite(shortfall) else None,
        )


class PlanAdvice(NamedTuple):
    workloads: Sequence[WorkloadResult]
    basis: Basis
    rows: list[PlanRow]
    picks: Sequence[Pick]  # of the workloads that have a GPU
    mix: Total | None  # None when a workload has none
    single_types: list[Total]  # best first
    saving_usd: float | None = None  # by the mix, against the best single GPU type
    within_error: bool | None = None
    too_close: Sequence[str] = ()  # among single GPU types, the best first; empty where it clearly leads

    @property
    def is_own_answer(self) -> bool:
        """Whether the plan is one workload whose own answer says all that there is to say."""
        first, *others = self.workloads
        holds_cards = any(booking.held_as for booking in first.bookings)
        return not (others or holds_cards) and self.rows[0].gpu == first.own_winner


def decide(workloads: Sequence[WorkloadResult]) -> PlanAdvice:
    basis: Basis = "shortfall"
    objective, *other_objectives = {workload.objective for workload in workloads}
    if not other_objectives and objective in ("cost", "power", "gpu-count"):
        basis = objective
    mix = _mix([workload for workload in workloads if workload.bookings])
    singles = sorted(_single_types(workloads), key=lambda single: _position(single, mix, basis))

    picked = {pick.workload.name: pick.booking for pick in mix.picks}
    single_gpu = singles[0].gpus[0] if singles else None
    rows = [_row(workload, picked.get(workload.name), workload.booking(single_gpu)) for workload in workloads]
    whole = mix.total(mix) if len(picked) == len(workloads) else None
    advice = PlanAdvice(workloads, basis, rows, mix.picks, whole, [single.total(mix) for single in singles])
    if not singles:
        return advice

    best, *others = singles
    saving_usd = best.amount("cost") - mix.amount("cost")
    rivals = [other.gpus[0] for other in others if _within_error(best, other, basis)]
    return advice._replace(
        saving_usd=saving_usd if math.isfinite(saving_usd) else None,
        within_error=_within_error(mix, best, basis),
        too_close=[*best.gpus, *rivals] if rivals else [],
    )


def _mix(workloads: Sequence[WorkloadResult]) -> Assignment:
    """Each workload's own winner, unless porting, paid once for all workloads and runs, makes another cheaper."""

    def known_usd(mix: Assignment) -> float:
        return sum(booking.usd.value for booking in mix.bookings if booking.usd) + mix.porting_usd

    mixes = [
        Assignment([Pick(workload, _cheapest(workload, ported)) for workload in workloads]) for ported in (False, True)
    ]
    return min(mixes, key=known_usd)


def _cheapest(workload: WorkloadResult, ported: bool) -> Booking:
    """`ported` is whether the plan's porting has been paid for already."""
    bookings = workload.bookings
    first = bookings[0]
    is_preferred = not math.isclose(workload.score(first), min(map(workload.score, bookings)))
    needs_porting = any(booking.pricing.porting_usd for booking in bookings)
    if workload.objective != "cost" or is_preferred or not needs_porting:
        return first
    if workload.asked.ports_alone:
        return min(bookings, key=lambda booking: booking.cost)
    if ported:
        return min(bookings, key=lambda booking: booking.cost - booking.pricing.porting_usd)
    unported = [booking for booking in bookings if booking.price and not booking.pricing.porting_usd]
    return min(unported or bookings, key=lambda booking: booking.cost)


def _single_types(workloads: Sequence[WorkloadResult]) -> Iterator[Assignment]:
    for first in workloads[0].bookings:
        picks = [Pick(workload, booking) for workload in workloads if (booking := workload.booking(first.gpu.id))]
        if len(picks) == len(workloads):
            yield Assignment(picks)


def _position(single: Assignment, mix: Assignment, basis: Basis) -> tuple[bool, bool, float, float, float, str]:
    """A mix that is of one GPU type already is the best single one, also where a preferred vendor made it so.

    Those without a price come after those with one, as they do for one workload.
    """
    figure = single.shortfall(mix) if basis == "shortfall" else single.amount(basis)
    usd = single.amount("cost")
    return single.bookings != mix.bookings, math.isinf(usd), figure, usd, single.amount("gpu-count"), single.gpus[0]


def _within_error(one: Assignment, other: Assignment, basis: Basis) -> bool | None:
    """Judged on the workloads that move; the others' errors are the same on both sides."""
    moved = [
        (ours, theirs)
        for ours, theirs in zip(one.picks, other.picks, strict=True)
        if ours.booking is not theirs.booking
    ]
    if not moved:
        return None
    if len(one.picks) == 1:
        return {*one.gpus, *other.gpus} <= set(one.picks[0].workload.too_close)
    if basis == "shortfall":
        return all(_could_swap(ours, theirs) for ours, theirs in moved)

    gap = abs(other.amount(basis) - one.amount(basis))
    if not math.isfinite(gap):
        return None
    sides = [[pick.booking for pick in side] for side in zip(*moved, strict=True)]
    amount = sum(_ADDS_UP[basis](booking) or 0 for booking in sides[0])
    thin_prices = 0
    if basis == "cost":
        thin_prices = sum(any(booking.price and booking.price.thin for booking in side) for side in sides)
    return could_flip(amount, amount + gap, [_log_half_width(side, basis) for side in sides], thin_prices)


def _could_swap(ours: Pick, theirs: Pick) -> bool:
    widths = (ours.booking.log_half_width, theirs.booking.log_half_width)
    return math.isfinite(ours.score + theirs.score) and could_flip(ours.score, theirs.score, widths)


def _log_half_width(bookings: Sequence[Booking], basis: Basis) -> float:
    """Of their sum."""
    amounts = [_ADDS_UP[basis](booking) or 0 for booking in bookings]
    return sum(amount * booking.log_half_width for amount, booking in zip(amounts, bookings, strict=True)) / sum(
        amounts
    )


def _row(workload: WorkloadResult, booking: Booking | None, single: Booking | None) -> PlanRow:
    asked = workload.asked
    fields: dict[str, Any] = {
        "workload": asked.name,
        "task": asked.task,
        "model": asked.model.id,
        "objective": workload.objective,
    }
    if booking is None:
        return PlanRow(**fields, status="unmet")
    if single:
        fields |= {"single_gpu": single.gpu.id, "single_gpu_count": single.gpu_count, "single_usd": single.usd}
    if booking.gpu.id in workload.too_close:
        fields["too_close_to_call"] = tuple(gpu for gpu in workload.too_close if gpu != booking.gpu.id)
    return PlanRow(
        **fields,
        status="ok",
        gpu=booking.gpu.id,
        gpu_count=booking.gpu_count,
        layout=booking.layout,
        usd_per_hour=booking.cards_usd_per_hour,
        usd_per_month=booking.usd_per_month,
        hours=booking.hours,
        runs=asked.horizon.runs if booking.hours else None,
        usd=booking.usd,
        may_miss_targets=booking.may_miss_targets,
        power_kw=booking.power_kw,
        command=booking.command,
    )
