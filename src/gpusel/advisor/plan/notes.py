"""What a reader should know about a plan as a whole."""

from collections.abc import Iterator, Mapping

from gpusel.advisor.money.limits import Limit, Limits
from gpusel.advisor.plan.booking import is_per_token
from gpusel.advisor.plan.decision import PlanAdvice, Total
from gpusel.specs.finding import Finding

_LIKE_USE = 0.1  # shares of the hours that differ by less are not worth a remark


def plan_notes(advice: PlanAdvice, limits: Limits) -> Iterator[Finding]:
    """`limits` are those given for the whole plan."""
    if len(advice.workloads) > 1:
        yield from _summed_limits(advice, limits.given)
    yield from _about_held_cards(advice)
    yield from _about_porting(advice)
    yield from _about_the_sum(advice)


def _summed_limits(advice: PlanAdvice, limits: Mapping[Limit, float]) -> Iterator[Finding]:
    totals = advice.single_types[:1]
    if advice.mix and len(advice.mix.gpus) > 1:
        totals.insert(0, advice.mix)
    for limit, allowed in limits.items():
        usage = {total.gpus: _usage(total, limit) for total in totals}
        over = {gpus: needed for gpus, needed in usage.items() if needed and round(needed, 6) > allowed}
        if over:
            yield Finding("plan.breaks_limit_together", limit=limit, allowed=allowed, needed=over)


def _usage(total: Total, limit: Limit) -> float | None:
    return {
        "max_gpus": total.gpu_count,
        "max_usd_per_hour": total.usd_per_hour,
        "budget_usd": total.purchase_usd,
        "max_power_kw": total.power_kw,
    }[limit]


def _about_held_cards(advice: PlanAdvice) -> Iterator[Finding]:
    for pick in advice.picks:
        booking = pick.booking
        if booking.held_as:
            busy = booking.working_hours / booking.horizon.hours
            assumed = booking.pricing.utilization
            power_differs = booking.held_as == "owned" and abs(busy - assumed) > _LIKE_USE
            yield Finding(
                "plan.held_cards",
                workload=pick.workload.name,
                held_as=booking.held_as,
                years=booking.horizon.years,
                busy=busy,
                powered_for=assumed if power_differs else None,
            )


def _about_porting(advice: PlanAdvice) -> Iterator[Finding]:
    moved_from: dict[str, list[str]] = {}
    for pick in advice.picks:
        own_best = pick.workload.bookings[0]
        if pick.booking is not own_best:
            moved_from.setdefault(own_best.gpu.id, []).append(pick.workload.name)
    for name, workloads in moved_from.items():
        yield Finding("plan.moved_by_porting", workloads=workloads, name=name)
    if advice.mix and advice.mix.porting_usd:
        vendors = sorted({pick.booking.gpu.vendor for pick in advice.picks if pick.booking.pricing.porting_usd})
        yield Finding("plan.porting", usd=advice.mix.porting_usd, vendors=vendors)


def _about_the_sum(advice: PlanAdvice) -> Iterator[Finding]:
    for pick in advice.picks:
        workload, booking = pick.workload, pick.booking
        if booking.gpu.id != workload.own_winner and booking.doubts:
            wider = Finding("fleets.wider_ranges", gpu=booking.gpu.id, doubts=booking.doubts)
            yield Finding("plan.of_workload", workload=workload.name, finding=wider)
        if not workload.asked.is_sized and is_per_token(workload.objective):
            first = workload.bookings[0]
            option = "tokens" if workload.asked.task == "train" else "requests_per_s"
            yield Finding(
                "plan.unsized", workload=workload.name, gpu_count=first.gpu_count, name=first.gpu.id, option=option
            )
        if booking.hours and booking.working_hours > booking.horizon.hours:
            yield Finding("plan.overruns", workload=workload.name, years=booking.horizon.years)

    once = [
        pick.workload.name
        for pick in advice.picks
        if pick.booking.pays_by_the_run and not pick.booking.horizon.runs_per_year
    ]
    if once and any(pick.booking.hours is None for pick in advice.picks):
        yield Finding("plan.counted_once", workloads=once)
    if advice.mix and len(advice.mix.gpus) > 1 and advice.single_types:
        yield Finding("plan.one_type_has_benefits")
