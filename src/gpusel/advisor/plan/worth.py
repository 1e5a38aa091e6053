"""Whether another GPU type is worth having: it is a second stack to keep up, and a second shelf of spares."""

import math
from collections import defaultdict
from collections.abc import Mapping

from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.pools import PlanOption
from gpusel.evidence.sharing import DEVIATIONS_IN_A_RANGE, ONE_IN_FIVE

# Of the whole bill. No bill is predicted more closely than this, however sure the price of one small service is.
LEAST_SAVING = 0.1


def is_clearly_better(richer: Assignment, simpler: Assignment) -> bool:
    return _is_ahead(richer, simpler, LEAST_SAVING)


def is_within_error(best: Assignment, other: Assignment) -> bool:
    return math.isfinite(best.spent_usd) and not _is_ahead(best, other, least_saving=0)


def _is_ahead(one: Assignment, other: Assignment, least_saving: float) -> bool:
    for ours, theirs in zip(one.options, other.options, strict=True):
        if ours.booking is not theirs.booking and _serves_its_objective_better(ours, theirs):
            return True
    if math.isinf(other.spent_usd):
        return True  # a price that is unknown is never taken to be low
    error_usd = _error_of_gap(_bills(one), _bills(other), with_prices=True)
    return other.spent_usd - one.spent_usd > max(error_usd, least_saving * other.spent_usd)


def _serves_its_objective_better(ours: PlanOption, theirs: PlanOption) -> bool:
    workload = ours.workload
    if workload.ranking.preferred and ours.gpu.vendor != theirs.gpu.vendor:
        return ours.gpu.vendor == workload.asked.query.rules.prefer_vendor
    if workload.objective == "cost":
        return False
    our_score, their_score = workload.score(ours.booking), workload.score(theirs.booking)
    if math.isinf(their_score):
        return True
    return their_score - our_score > _error_of_gap({ours: our_score}, {theirs: their_score}, with_prices=False)


def _bills(assignment: Assignment) -> dict[PlanOption, float]:
    return {option: bill.value for option, bill in assignment.bills.items() if bill}


def _error_of_gap(ours: Mapping[PlanOption, float], theirs: Mapping[PlanOption, float], with_prices: bool) -> float:
    """The gap between two sums that is reversed one time in five. An error that both sides have cancels."""
    by_source: dict[str, float] = defaultdict(float)
    for sign, amounts in ((1, ours), (-1, theirs)):
        for option, amount in amounts.items():
            booking = option.booking
            for source, share in booking.error_sources.items():
                by_source[source] += sign * amount * booking.log_half_width * share**0.5
            if with_prices and booking.price:
                by_source[f"price {booking.gpu.id}"] += sign * amount * booking.price.log_error
    return math.hypot(*by_source.values()) / DEVIATIONS_IN_A_RANGE * ONE_IN_FIVE
