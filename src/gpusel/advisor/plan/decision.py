"""Several workloads together: the cheapest plan within the limits, on no more GPU types than are worth having."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.limits import Limit
from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.options import options_of
from gpusel.advisor.plan.pools import Option
from gpusel.advisor.plan.program import solve
from gpusel.advisor.plan.rows import PlanRow, PoolRow, Total, known, pool_rows, total, workload_row
from gpusel.advisor.plan.sizing import Sharing
from gpusel.advisor.plan.workload import WorkloadResult
from gpusel.advisor.plan.worth import LEAST_SAVING, is_clearly_better, is_within_error
from gpusel.specs.finding import Finding

# What single GPU types are ranked by. Latency and throughput do not add up, and neither do unlike objectives.
Basis = Literal["cost", "power", "gpu-count", "shortfall"]

# To put another objective, or a preference, before dollars: being 1% behind weighs as much as 100 times the bill.
_WEIGHT_OF_AN_OBJECTIVE = 1e4
_MOST_BEHIND = 10
_MAX_RIVALS = 3


class PlanAdvice(NamedTuple):
    workloads: Sequence[WorkloadResult]
    sharing: Sharing
    basis: Basis
    rows: list[PlanRow]
    plan: Assignment | None = None  # of the workloads that have a GPU; None where they break a limit together
    mix: Total | None = None  # None unless every workload is placed
    pools: Sequence[PoolRow] = ()
    singles: Sequence[Assignment] = ()  # on one GPU type each, best first
    single_types: Sequence[Total] = ()  # their totals
    over_limits: Sequence[RuledOut] = ()  # GPU types that could run everything, but for a limit
    shortages: Sequence[Finding] = ()  # why there is no plan
    saving_usd: float | None = None  # against the best single GPU type
    within_error: bool | None = None
    declined: Assignment | None = None  # on more GPU types, and cheaper by too little
    too_close: Sequence[str] = ()  # among single GPU types, the best first; empty where it clearly leads

    @property
    def options(self) -> Sequence[Option]:
        return self.plan.options if self.plan else ()

    @property
    def is_own_answer(self) -> bool:
        """Whether the plan is one workload whose own answer says all that there is to say."""
        first = self.workloads[0]
        if self.sharing.applies or (first.asked.is_job and any(booking.held_as for booking in first.bookings)):
            return False
        return all(option.booking is first.bookings[0] for option in self.options)


def decide(workloads: Sequence[WorkloadResult], sharing: Sharing) -> PlanAdvice:
    basis: Basis = "shortfall"
    objective, *other_objectives = {workload.objective for workload in workloads}
    if not other_objectives and objective in ("cost", "power", "gpu-count"):
        basis = objective
    placeable = [workload for workload in workloads if workload.bookings]
    advice = PlanAdvice(workloads, sharing, basis, [workload_row(workload, None, None) for workload in workloads])
    if not placeable:
        return advice
    planner = _Planner(placeable, sharing)
    is_whole = len(placeable) == len(workloads)
    singles, over_limits = planner.single_types() if is_whole else ([], [])
    if (ideal := planner.ideal(singles)) is None:
        return advice._replace(over_limits=over_limits, shortages=list(planner.shortages()))

    plan = planner.simplified(ideal, singles)
    if len(plan.gpus) == 1:
        singles = [plan if single.gpus == plan.gpus else single for single in singles]
    totals = {single: total(single, plan) for single in singles}
    singles.sort(key=lambda single: (single is not plan, *_position(totals[single], basis)))
    best = singles[0] if singles else None
    advice = advice._replace(
        rows=[workload_row(workload, plan, best) for workload in workloads],
        plan=plan,
        mix=total(plan, plan) if is_whole else None,
        pools=pool_rows(plan, sharing.inventory),
        singles=singles,
        single_types=[totals[single] for single in singles],
        over_limits=over_limits,
        declined=ideal if ideal is not plan else None,
    )
    if best is None:
        return advice
    if sharing.applies:
        rivals = [single.gpus[0] for single in singles[1:] if is_within_error(best, single)][:_MAX_RIVALS]
    else:
        rivals = list(advice.rows[0].too_close_to_call)
    return advice._replace(
        saving_usd=best.usd.value - plan.usd.value if best.usd and plan.usd else None,
        within_error=None if len(ideal.gpus) == 1 else not is_clearly_better(ideal, best),
        too_close=[*best.gpus, *rivals] if rivals else [],
    )


def _position(single: Total, basis: Basis) -> tuple[bool, float, float, int, str]:
    """Those without a price come after those with one, as they do for one workload."""
    usd = single.usd.value if single.usd else math.inf
    figure = {"cost": usd, "power": single.kwh, "gpu-count": single.gpu_count, "shortfall": single.shortfall}[basis]
    return single.usd is None, math.inf if figure is None else figure, usd, single.gpu_count, single.gpus[0]


class _Planner:
    def __init__(self, workloads: Sequence[WorkloadResult], sharing: Sharing) -> None:
        self.workloads, self.sharing = workloads, sharing
        self.limits = sharing.limits.given if sharing.applies else {}  # one workload has kept to them already
        self.options = options_of(workloads, sharing)
        self.penalties_usd = _penalties_usd(workloads, self.options)

    def ideal(self, singles: Sequence[Assignment]) -> Assignment | None:
        """On any number of GPU types. A card without a price is added only where nothing else will do."""
        if not self.sharing.applies:
            return min(singles, key=self._weight)
        priced = {option.workload for option in self.options if option.booking.price}
        likely = [each for each in self.options if each.booking.price or each.workload not in priced or _is_owned(each)]
        found = self._best(likely, self.limits) or self._best(self.options, self.limits)
        # A search that was cut short may have missed what a smaller one found.
        return min([*singles, *([found] if found else [])], key=self._weight, default=None)

    def single_types(self) -> tuple[list[Assignment], list[RuledOut]]:
        singles, over_limits = [], []
        for gpu in dict.fromkeys(option.gpu.id for option in self.options):
            if (single := self._best(self._on([gpu]), {})) is None:
                continue
            breaches = list(single.breaches(self.limits))
            if within := self._best(self._on([gpu]), self.limits) if breaches else single:
                singles.append(within)
            else:
                over_limits.append(RuledOut(gpu, breaches))
        return singles, over_limits

    def simplified(self, ideal: Assignment, singles: Sequence[Assignment]) -> Assignment:
        """GPU types are dropped for as long as all that they bring together is within our error."""
        plan, owned = ideal, set(self.sharing.inventory)
        # Keeping to the type that is owned is worth a little, but not whatever our error could hide.
        most_usd = min(singles, key=self._weight).spent_usd / (1 - LEAST_SAVING) if singles else math.inf
        while len(types := owned | set(plan.gpus)) > 1:
            fewer = [self._best(self._on(types - {gpu}), self.limits) for gpu in plan.gpus if gpu not in owned]
            simpler = [each for each in (*singles, *fewer) if each and len(owned | set(each.gpus)) < len(types)]
            if not (
                as_good := [
                    each for each in simpler if each.spent_usd <= most_usd and not is_clearly_better(ideal, each)
                ]
            ):
                break
            plan = min(as_good, key=lambda each: (len(owned | set(each.gpus)), self._weight(each)))
        return plan

    def shortages(self) -> Iterator[Finding]:
        if self._best(self.options, {}) is None:
            yield Finding("plan.inventory_too_small")
            return
        each_can_be_kept = True
        for limit, allowed in self.limits.items():
            least = self._best(self.options, {}, least=limit)
            if least is None or any(least.breaches({limit: allowed})):
                each_can_be_kept = False
                needed = known(getattr(least.usage, limit)) if least else None
                yield Finding("plan.over_limit", limit=limit, allowed=allowed, needed=needed, gpus=least and least.gpus)
        if each_can_be_kept:
            yield Finding("plan.limits_conflict", limits=self.limits)

    def _on(self, gpus: Collection[str]) -> list[Option]:
        return [option for option in self.options if option.gpu.id in gpus]

    def _best(
        self, options: Sequence[Option], limits: Mapping[Limit, float], least: Limit | None = None
    ) -> Assignment | None:
        if len({option.workload for option in options}) < len(self.workloads):
            return None
        if len(options) == len(self.workloads):
            found = Assignment(options)
        elif solution := solve(options, limits, self.penalties_usd, least):
            found = Assignment(solution.options, solution.gap)
        else:
            return None
        return found if found.is_possible and not any(found.breaches(limits)) else None

    def _weight(self, assignment: Assignment) -> tuple[bool, float, float]:
        penalty_usd = sum(self.penalties_usd[option] for option in assignment.options)
        usd = known(assignment.spent_usd)
        return usd is None, round((usd or 0) + penalty_usd, 2), assignment.usage.max_gpus


def _is_owned(option: Option) -> bool:
    return bool(option.pool and option.pool.owned)


def _penalties_usd(workloads: Sequence[WorkloadResult], options: Sequence[Option]) -> dict[Option, float]:
    bills = [workload.bookings[0].cost for workload in workloads]
    weight_usd = _WEIGHT_OF_AN_OBJECTIVE * max(sum(filter(math.isfinite, bills)), 1)

    def behind(option: Option) -> float:
        workload, best = option.workload, option.workload.bookings[0]
        if workload.ranking.preferred and option.gpu.vendor != best.gpu.vendor and not _is_owned(option):
            return 0.01 if workload.objective == "cost" else _MOST_BEHIND
        if workload.objective == "cost" or option.booking is best:
            return 0.0
        share = workload.score(option.booking) / workload.score(best) - 1
        return _MOST_BEHIND if math.isnan(share) else min(max(share, 0.0), _MOST_BEHIND)

    return {option: weight_usd * behind(option) for option in options}
