"""The searches behind a plan: on each GPU type alone, on any mix, and on as few types as do as well."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.limits import Limit
from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.options import options_of
from gpusel.advisor.plan.pools import PlanOption
from gpusel.advisor.plan.program import solve
from gpusel.advisor.plan.rows import known
from gpusel.advisor.plan.sizing import Sharing
from gpusel.advisor.plan.workload import WorkloadResult
from gpusel.advisor.plan.worth import LEAST_SAVING, is_clearly_better
from gpusel.specs.finding import Finding

# To put another objective, or a preference, before dollars: being 1% behind weighs as much as 100 times the bill.
_WEIGHT_OF_AN_OBJECTIVE = 1e4
_MOST_BEHIND = 10


class Planner:
    def __init__(self, workloads: Sequence[WorkloadResult], sharing: Sharing) -> None:
        self.workloads, self.sharing = workloads, sharing
        self.limits = sharing.limits.given if sharing.applies else {}  # one workload has kept to them already
        self.options = options_of(workloads, sharing)
        self.penalties_usd = _penalties_usd(workloads, self.options)
        self._found: dict[frozenset[str], Assignment | None] = {}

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
            if not breaches:
                self._found[frozenset([gpu])] = single
            if within := self._best_on(frozenset([gpu])):
                singles.append(within)
            else:
                over_limits.append(RuledOut(gpu, breaches))
        return singles, over_limits

    def simplified(self, ideal: Assignment, singles: Sequence[Assignment]) -> Assignment:
        """On as few GPU types besides the inventory's as leave the ideal plan no clear lead."""
        owned = set(self.sharing.inventory)
        best_single = min(singles, key=self._weight, default=None)
        # Keeping to the type that is owned is worth a little, but not whatever our error could hide.
        most_usd = best_single.spent_usd / (1 - LEAST_SAVING) if best_single else math.inf

        def as_good(plans: Iterable[Assignment | None]) -> Assignment | None:
            kept = [
                each for each in plans if each and each.spent_usd <= most_usd and not is_clearly_better(ideal, each)
            ]
            return min(kept, key=lambda each: (len(owned | set(each.gpus)), self._weight(each)), default=None)

        def on(gpus: Iterable[str]) -> Assignment | None:
            return self._best_on(frozenset({*owned, *gpus}))

        plan, others = ideal, _by_bill(ideal, owned)
        for count in range(len(others) if len(owned) + len(others) > 1 else 0):
            plans = [single for single in singles if len(set(single.gpus) - owned) == count]
            beside_owned = [on(best_single.gpus)] if count == 1 and owned and best_single else []
            if found := as_good([*plans, on(others[:count]), *beside_owned]):
                plan = found
                break
        # A small type that some workload cannot do without may have kept larger ones in.
        others = _by_bill(plan, owned)
        for gpu in reversed(others if len(others) > 1 else []):
            plan = as_good([on(set(plan.gpus) - {gpu})]) or plan
        return plan

    def polished(self, plan: Assignment) -> Assignment:
        """A large search may stop with an owned card spare that a service could have had."""
        chosen = {option.booking for option in plan.options if not option.booking.hours}
        near = [option for option in self.options if option.booking in chosen or option in plan.options]
        found = self._best(near, self.limits) if self.sharing.inventory else None
        return replace(found, gap=plan.gap) if found and self._weight(found) < self._weight(plan) else plan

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

    def _best_on(self, gpus: frozenset[str]) -> Assignment | None:
        if gpus not in self._found:
            self._found[gpus] = self._best(self._on(gpus), self.limits)
        return self._found[gpus]

    def _on(self, gpus: Collection[str]) -> list[PlanOption]:
        return [option for option in self.options if option.gpu.id in gpus]

    def _best(
        self, options: Sequence[PlanOption], limits: Mapping[Limit, float], least: Limit | None = None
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


def _by_bill(plan: Assignment, besides: Collection[str]) -> list[str]:
    """Its GPU types, that with the largest bill first."""
    usd = dict.fromkeys((gpu for gpu in plan.gpus if gpu not in besides), 0.0)
    for option, bill in plan.bills.items():
        if option.gpu.id in usd:
            usd[option.gpu.id] += bill.value if bill else math.inf
    return sorted(usd, key=lambda gpu: -usd[gpu])


def _is_owned(option: PlanOption) -> bool:
    return bool(option.pool and option.pool.owned)


def _penalties_usd(workloads: Sequence[WorkloadResult], options: Sequence[PlanOption]) -> dict[PlanOption, float]:
    bills = [workload.bookings[0].cost for workload in workloads]
    weight_usd = _WEIGHT_OF_AN_OBJECTIVE * max(sum(filter(math.isfinite, bills)), 1)

    def behind(option: PlanOption) -> float:
        workload, best = option.workload, option.workload.bookings[0]
        if workload.ranking.preferred and option.gpu.vendor != best.gpu.vendor and not _is_owned(option):
            return 0.01 if workload.objective == "cost" else _MOST_BEHIND
        if workload.objective == "cost" or option.booking is best:
            return 0.0
        share = workload.score(option.booking) / workload.score(best) - 1
        return _MOST_BEHIND if math.isnan(share) else min(max(share, 0.0), _MOST_BEHIND)

    return {option: weight_usd * behind(option) for option in options}
