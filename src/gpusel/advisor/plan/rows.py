"""The rows of `plan`: its workloads, its pools and its totals."""

import math
from collections.abc import Mapping
from typing import Any, Literal

from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.booking import Booking
from gpusel.advisor.plan.pools import PlanOption
from gpusel.advisor.plan.workload import WorkloadResult
from gpusel.engine.ownership import MONTHS_PER_YEAR
from gpusel.specs.base import Spec
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.units import HOURS_PER_DAY

Tenure = Literal["bought", "committed", "rented"]


class PlanRow(Spec):
    """A workload as the plan places it, and on the best single GPU type. Bills leave out porting."""

    workload: str
    task: str
    model: str
    objective: str
    status: str  # ok, or unmet where it cannot be placed
    reason: str | None = None
    gpu: str | None = None
    gpu_count: int | None = None
    layout: str | None = None
    follows_load: bool = False  # cards are rented by the hour, and gpu_count is the peak
    start_hour: int | None = None  # of a job that has its cards for a part of the day
    hours_a_day: int | None = None  # the least in which it meets its deadline
    usd_per_hour: float | None = None
    usd_per_month: float | None = None  # of a service, or of a job on owned or committed cards
    hours: Range | None = None  # of one run of a job
    runs: float | None = None  # within the horizon
    usd: Range | None = None  # over the horizon, as a present value; on a pool, its share
    may_miss_targets: bool = False  # at the slow end of its range; the high end of the bill is then a floor
    power_kw: float | None = None
    too_close_to_call: tuple[str, ...] = ()  # other GPUs
    command: str | None = None  # launches one replica
    single_gpu: str | None = None
    single_gpu_count: int | None = None
    single_usd: Range | None = None


class PoolRow(Spec):
    """All the cards of one GPU type."""

    gpu: str
    owned: int  # already
    added: int
    added_as: tuple[Tenure, ...] = ()
    added_for_runs: int = 0  # of those, rented only while a job runs
    spare: int  # in the busiest hour
    workloads: tuple[str, ...] = ()
    prices: tuple[Price, ...] = ()  # of the cards that are added
    purchase_usd: float | None = 0.0  # None where a node's price is unknown


class Total(Spec):
    """All the workloads. GPUs, power and the hourly bill are for every pool's busiest hour."""

    gpus: tuple[str, ...]
    gpu_count: int
    usd: Range | None  # over the horizon, with porting, as a present value
    may_miss_targets: bool  # some workload may
    porting_usd: float | None
    usd_per_hour: float | None  # of the cards that are added
    purchase_usd: float | None
    power_kw: float | None
    kwh: float | None  # over the horizon, at the servers' rated power
    shortfall: float | None  # the most by which a workload is behind its GPU in the mix, on its own objective


def total(assignment: Assignment, mix: Assignment) -> Total:
    bookings, usage = [option.booking for option in assignment.options], assignment.usage
    kwh = [booking.kwh for booking in bookings]
    return Total(
        gpus=assignment.gpus,
        gpu_count=round(usage.max_gpus),
        usd=assignment.usd,
        may_miss_targets=any(booking.may_miss_targets for booking in bookings),
        porting_usd=assignment.porting_usd or None,
        usd_per_hour=known(usage.max_usd_per_hour),
        purchase_usd=known(usage.budget_usd) if any(booking.pricing.is_bought for booking in bookings) else None,
        power_kw=known(usage.max_power_kw),
        kwh=None if None in kwh else sum(filter(None, kwh)),
        shortfall=known(_shortfall(assignment, mix)),
    )


def workload_row(workload: WorkloadResult, plan: Assignment | None, single: Assignment | None) -> PlanRow:
    asked = workload.asked
    fields: dict[str, Any] = {
        "workload": asked.name,
        "task": asked.task,
        "model": asked.model.id,
        "objective": workload.objective,
    }
    if plan is None or (option := _option(plan, workload)) is None:
        return PlanRow(**fields, status="unmet")
    if single and (alike := _option(single, workload)):
        fields |= {"single_gpu": alike.gpu.id, "single_gpu_count": alike.gpu_count, "single_usd": single.bills[alike]}
    booking, bill, too_close = option.booking, plan.bills[option], workload.ranking.too_close
    if option.gpu.id in too_close:
        fields["too_close_to_call"] = tuple(gpu for gpu in too_close if gpu != option.gpu.id)
    if booking.hours and 0 < (hours_a_day := sum(map(bool, option.pooled))) < HOURS_PER_DAY and len(plan.options) > 1:
        fields |= {"start_hour": option.start_hour, "hours_a_day": hours_a_day}
    return PlanRow(
        **fields,
        **_rates(option, bill),
        status="ok",
        gpu=option.gpu.id,
        gpu_count=option.gpu_count,
        layout=booking.layout,
        follows_load=booking.hours is None and min(option.apart) < max(option.apart),
        hours=booking.hours,
        runs=asked.horizon.runs if booking.hours else None,
        usd=bill,
        may_miss_targets=booking.may_miss_targets,
        power_kw=booking.power_kw,
    )


def pool_rows(plan: Assignment, inventory: Mapping[str, int]) -> list[PoolRow]:
    rows = []
    for gpu in dict.fromkeys([*inventory, *plan.gpus]):
        options = [option for option in plan.options if option.gpu.id == gpu]
        pools = [pool for pool in plan.users if pool.gpu.id == gpu]
        owned = inventory.get(gpu, 0)
        added = sum(map(plan.added, pools)) + sum(option.apart_cards for option in options)
        busy = sum(plan.peaks[pool] for pool in pools) + sum(max(option.apart) for option in options)
        adding = [each for each in options if each.apart_cards or (each.pool and plan.added(each.pool))]
        row = PoolRow(
            gpu=gpu,
            owned=owned,
            added=added,
            added_as=tuple(dict.fromkeys(_tenure(option.booking) for option in adding)),
            added_for_runs=sum(option.apart_cards for option in options if _is_for_runs(option.booking)),
            spare=owned + added - busy,
            workloads=tuple(option.workload.name for option in options),
            prices=tuple(
                {str(each.booking.price): each.booking.price for each in adding if each.booking.price}.values()
            ),
            purchase_usd=known(Assignment(options).usage.budget_usd),
        )
        rows.append(row)
    return rows


def known(figure: float) -> float | None:
    return figure if math.isfinite(figure) else None


def _is_for_runs(booking: Booking) -> bool:
    return booking.pays_by_the_run and not booking.pricing.is_bought


def _tenure(booking: Booking) -> Tenure:
    if booking.pricing.is_bought or booking.held_as == "owned":
        return "bought"
    return "committed" if booking.held_as else "rented"


def _option(assignment: Assignment, workload: WorkloadResult) -> PlanOption | None:
    return next((option for option in assignment.options if option.workload is workload), None)


def _rates(option: PlanOption, bill: Range | None) -> dict[str, float | None]:
    booking = option.booking
    if bill is None:
        return {}
    if option.pool:
        usd_per_month = bill.value / (booking.paid_years * MONTHS_PER_YEAR)
        return {"usd_per_hour": bill.value / booking.hours_throughout, "usd_per_month": usd_per_month}
    usd_per_hour = booking.pricing.cards_usd_per_hour(option.mean_apart_cards())
    if usd_per_hour is None or booking.pays_by_the_run:
        return {"usd_per_hour": usd_per_hour}
    return {"usd_per_hour": usd_per_hour, "usd_per_month": booking.pricing.usd_per_month(usd_per_hour)}


def _shortfall(assignment: Assignment, mix: Assignment) -> float:
    worst = 0.0
    for option, best in zip(assignment.options, mix.options, strict=True):
        if option.booking is not best.booking:
            behind = option.workload.score(option.booking) / best.workload.score(best.booking) - 1
            worst = math.inf if math.isnan(behind) else max(worst, behind)
    return worst
