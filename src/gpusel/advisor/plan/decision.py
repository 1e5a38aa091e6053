"""Several workloads together: the cheapest plan within the limits, on no more GPU types than are worth having."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.ranking import MAX_RIVALS
from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.planner import Planner
from gpusel.advisor.plan.pools import PlanOption
from gpusel.advisor.plan.rows import PlanRow, PoolRow, Total, pool_rows, total, workload_row
from gpusel.advisor.plan.sizing import Sharing
from gpusel.advisor.plan.workload import WorkloadResult
from gpusel.advisor.plan.worth import is_clearly_better, is_within_error
from gpusel.specs.finding import Finding

# What single GPU types are ranked by. Latency and throughput do not add up, and neither do unlike objectives.
Basis = Literal["cost", "power", "gpu-count", "shortfall"]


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
    def options(self) -> Sequence[PlanOption]:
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
    planner = Planner(placeable, sharing)
    is_whole = len(placeable) == len(workloads)
    singles, over_limits = planner.single_types() if is_whole else ([], [])
    if (ideal := planner.ideal(singles)) is None:
        return advice._replace(over_limits=over_limits, shortages=list(planner.shortages()))

    simplest = planner.simplified(ideal, singles)
    plan = planner.polished(simplest)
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
        declined=ideal if ideal is not simplest else None,
    )
    if best is None:
        return advice
    if sharing.applies:
        rivals = [single.gpus[0] for single in singles[1:] if is_within_error(best, single)][:MAX_RIVALS]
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
