"""What a reader should know about a plan as a whole."""

from collections.abc import Iterator

from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.booking import is_per_token
from gpusel.advisor.plan.decision import PlanAdvice
from gpusel.advisor.plan.rows import PoolRow
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.traffic import Arrivals
from gpusel.specs.finding import Finding

_LIKE_USE = 0.1  # shares of the hours that differ by less are not worth a remark
_NEAR_BEST = 0.02
_WORTH_DIVIDING = 0.1  # of a service


def plan_notes(advice: PlanAdvice) -> Iterator[Finding]:
    if (plan := advice.plan) is None:
        return
    yield from _about_the_quotes(plan)
    yield from _about_the_inventory(advice, plan)
    yield from _about_shared_hours(advice, plan)
    yield from _about_held_cards(plan)
    yield from _about_porting(plan)
    yield from _about_the_sum(advice, plan)


def _about_the_quotes(plan: Assignment) -> Iterator[Finding]:
    adding = [option.booking for option in plan.options if option.pool is None or plan.added(option.pool)]
    for gpu, months in {booking.gpu.id: booking.months for booking in adding if booking.outlasts_horizon}.items():
        yield Finding("plan.outlasts", name=gpu, months=months)


def _about_the_inventory(advice: PlanAdvice, plan: Assignment) -> Iterator[Finding]:
    for row in advice.pools:
        if row.owned and not row.workloads:
            can_run = any(workload.booking(row.gpu) for workload in advice.workloads)
            yield Finding("plan.unused_cards", name=row.gpu, cards=row.owned, can_run=can_run)
        if row.owned and not row.added:
            yield from _could_take_a_share(plan, row)
    for pool in plan.users:
        if pool.owned and not plan.added(pool) and (cards := max(plan.day(pool, "high"))) > pool.owned:
            yield Finding("plan.may_outgrow", name=pool.gpu.id, owned=pool.owned, cards=cards)
    if owned := [pool.gpu for pool in plan.users if pool.owned]:
        yield Finding("plan.owned_cost", without_power=[gpu.id for gpu in owned if gpu.node_kw is None])


def _could_take_a_share(plan: Assignment, spare: PoolRow) -> Iterator[Finding]:
    """A workload runs on one GPU type, but the user can divide one that is too large for the spare cards."""
    for option in sorted(plan.options, key=lambda option: -option.gpu_count):
        there = option.workload.booking(spare.gpu)
        adds = option.apart_cards or (option.pool and plan.added(option.pool))
        if adds and there and option.gpu.id != spare.gpu and option.workload.asked.is_sized and not there.hours:
            usable = spare.spare // there.replica_cards * there.replica_cards
            if _WORTH_DIVIDING <= (share := usable / there.gpu_count) < 1:
                yield Finding("plan.divide", name=spare.gpu, cards=usable, workload=option.workload.name, share=share)
                return


def _about_shared_hours(advice: PlanAdvice, plan: Assignment) -> Iterator[Finding]:
    rows = {row.workload: row for row in advice.rows}
    paused, lending, assumed = [], [], []
    for pool, users in plan.users.items():
        if len(turns := [user.workload.name for user in users if user.takes_turns]) > 1:
            yield Finding("plan.take_turns", workloads=turns)
        shares_hours = plan.peaks[pool] < sum(max(user.pooled) for user in users)
        for user in users:
            row, query = rows[user.workload.name], user.workload.asked.query
            if row.hours and row.hours_a_day and row.hours.value > row.hours_a_day:
                paused.append(row.workload)
            if isinstance(query, FleetQuery) and isinstance(query.traffic, Arrivals):
                if shares_hours and min(user.pooled) < max(user.pooled):
                    lending.append(row.workload)
                has_jobs = any(other.booking.hours for other in users)
                if has_jobs and query.traffic.day_is_assumed and not query.traffic.autoscale:
                    assumed.append(row.workload)
    if paused:
        yield Finding("plan.paused", workloads=paused)
    if lending:
        yield Finding("plan.lends_cards", workloads=lending)
    if assumed:
        yield Finding("plan.keeps_peak", workloads=assumed)


def _about_held_cards(plan: Assignment) -> Iterator[Finding]:
    """Of a job that has them to itself."""
    for option in plan.options:
        booking, pool = option.booking, option.pool
        is_alone = pool is None or (len(plan.users[pool]) == 1 and not pool.owned)
        if booking.hours and booking.held_as and is_alone:
            busy = booking.working_hours / booking.horizon.hours
            assumed = booking.pricing.utilization
            power_differs = booking.held_as == "owned" and abs(busy - assumed) > _LIKE_USE
            yield Finding(
                "plan.held_cards",
                workload=option.workload.name,
                held_as=booking.held_as,
                years=booking.horizon.years,
                busy=busy,
                powered_for=assumed if power_differs else None,
            )


def _about_porting(plan: Assignment) -> Iterator[Finding]:
    if not plan.porting_usd:
        return
    moved_from: dict[str, list[str]] = {}
    for option in plan.options:
        own_best = option.workload.bookings[0]
        if option.shared_porting_usd and not own_best.pricing.porting_usd:
            moved_from.setdefault(own_best.gpu.id, []).append(option.workload.name)
    for name, workloads in moved_from.items():
        yield Finding("plan.moved_by_porting", workloads=workloads, name=name)
    vendors = sorted({option.gpu.vendor for option in plan.options if option.booking.pricing.porting_usd})
    yield Finding("plan.porting", usd=plan.porting_usd, vendors=vendors)


def _about_the_sum(advice: PlanAdvice, plan: Assignment) -> Iterator[Finding]:
    for option in plan.options:
        workload, booking = option.workload, option.booking
        if not workload.asked.is_sized and is_per_token(workload.objective):
            first = workload.bookings[0]
            size = "tokens" if workload.asked.task == "train" else "requests_per_s"
            yield Finding(
                "plan.unsized", workload=workload.name, gpu_count=first.gpu_count, name=first.gpu.id, option=size
            )
        if booking.overruns:
            yield Finding("plan.overruns", workload=workload.name, years=booking.horizon.years)
    once = [
        option.workload.name
        for option in plan.options
        if option.booking.pays_by_the_run and not option.booking.horizon.runs_per_year
    ]
    if once and any(option.booking.hours is None for option in plan.options):
        yield Finding("plan.counted_once", workloads=once)
    if plan.gap > _NEAR_BEST and advice.basis == "cost":
        yield Finding("plan.not_proven", gap=plan.gap)
