"""Several workloads together: the best GPU for each, the best single GPU type, and the gap between the two."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gpusel.advisor.close_calls import could_flip
from gpusel.advisor.plan.bids import Bid, WorkloadResult
from gpusel.specs.base import Spec
from gpusel.specs.results import Range, Rejection
from gpusel.text import by_text, listed

# Latency and throughput do not add up, and neither do unlike objectives.
SHORTFALL = "shortfall"
_ADDS_UP: dict[str, Callable[[Bid], float | None]] = {
    "cost": lambda bid: bid.usd.value if bid.usd else None,
    "power": lambda bid: bid.kwh,
    "gpu-count": lambda bid: bid.gpu_count,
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


class Assignment(NamedTuple):
    """A bid for each workload."""

    workloads: Sequence[WorkloadResult]
    bids: Sequence[Bid]

    @property
    def porting_usd(self) -> float:
        """The plan's own figure is paid once; one that a workload gives for itself is paid besides."""
        pairs = list(zip(self.workloads, self.bids, strict=True))
        shared = max((bid.porting_usd for workload, bid in pairs if not workload.ports_alone), default=0)
        return shared + sum(bid.porting_usd for workload, bid in pairs if workload.ports_alone)

    def sum_of(self, figure: Callable[[Bid], float | None]) -> float | None:
        figures = [figure(bid) for bid in self.bids]
        return None if None in figures else sum(filter(None, figures))

    def amount(self, basis: str) -> float:
        """Infinite where a figure is unknown."""
        found = self.sum_of(_ADDS_UP[basis])
        return math.inf if found is None else found + self.porting_usd * (basis == "cost")

    def shortfall(self, mix: "Assignment") -> float:
        pairs = zip(self.bids, mix.bids, strict=True)
        ratios = [1 if bid is best else bid.score / best.score for bid, best in pairs]
        return max(math.inf if math.isnan(ratio) else max(ratio - 1, 0) for ratio in ratios)

    def total(self, mix: "Assignment") -> Total:
        bills = [bid.usd for bid in self.bids if bid.usd]
        # The bounds are added as they are: errors on one GPU, or in one method, move together.
        usd = {bound: sum(getattr(bill, bound) for bill in bills) + self.porting_usd for bound in Range.model_fields}
        return Total(
            gpus=tuple(dict.fromkeys(bid.gpu for bid in self.bids)),
            gpu_count=sum(bid.gpu_count for bid in self.bids),
            usd=Range(**usd) if len(bills) == len(self.bids) else None,
            may_miss_targets=any(bid.may_miss_targets for bid in self.bids),
            porting_usd=self.porting_usd or None,
            usd_per_hour=self.sum_of(lambda bid: bid.usd_per_hour),
            purchase_usd=self.sum_of(lambda bid: bid.purchase_usd),
            power_kw=self.sum_of(lambda bid: bid.power_kw),
            kwh=self.sum_of(lambda bid: bid.kwh),
            shortfall=shortfall if math.isfinite(shortfall := self.shortfall(mix)) else None,
        )


class Outcome(NamedTuple):
    basis: str  # what single GPU types are ranked by
    rows: list[PlanRow]
    mix: Total | None  # None when a workload has no GPU
    single_kinds: list[Total]  # best first
    rejected: list[Rejection]
    saving_usd: float | None = None  # by the mix, against the best single GPU type
    within_error: bool | None = None
    too_close_to_call: tuple[str, ...] = ()  # among single GPU types, the best first; empty where it clearly leads


def decide(workloads: Sequence[WorkloadResult]) -> Outcome:
    objectives = {workload.objective for workload in workloads}
    basis = objectives.pop() if len(objectives) == 1 and objectives <= _ADDS_UP.keys() else SHORTFALL
    mix = _mix([workload for workload in workloads if workload.bids])
    picks = {workload.name: bid for workload, bid in zip(*mix, strict=True)}
    kinds = sorted(_single_kinds(workloads), key=lambda each: _rank(each, mix, basis))
    rows = [
        _row(workload, picks.get(workload.name), kinds[0].bids[n] if kinds else None)
        for n, workload in enumerate(workloads)
    ]
    whole = mix.total(mix) if len(picks) == len(workloads) else None
    outcome = Outcome(basis, rows, whole, [each.total(mix) for each in kinds], _rejected(workloads))
    if not kinds:
        return outcome
    saving = kinds[0].amount("cost") - mix.amount("cost")
    close = [each.bids[0].gpu for each in kinds[1:] if _within_error(kinds[0], each, basis)]
    return outcome._replace(
        saving_usd=saving if math.isfinite(saving) else None,
        within_error=_within_error(mix, kinds[0], basis),
        too_close_to_call=(kinds[0].bids[0].gpu, *close) if close else (),
    )


def _mix(workloads: Sequence[WorkloadResult]) -> Assignment:
    """Each workload's own winner, unless porting, paid once for all workloads and runs, makes another cheaper."""

    def cheapest(workload: WorkloadResult, ported: bool) -> Bid:
        def usd(bid: Bid) -> float:
            unpaid = workload.ports_alone or not ported
            return bid.usd.value + bid.porting_usd * unpaid if bid.usd else math.inf

        first = workload.bids[0]
        preferred = not math.isclose(first.score, min(bid.score for bid in workload.bids))
        if workload.objective != "cost" or preferred or not any(bid.porting_usd for bid in workload.bids):
            return first
        free = [bid for bid in workload.bids if bid.usd and not bid.porting_usd]
        return min(workload.bids if ported or workload.ports_alone else free or workload.bids, key=usd)

    both = [Assignment(workloads, [cheapest(workload, ported) for workload in workloads]) for ported in (False, True)]
    return min(both, key=lambda each: sum(bid.usd.value for bid in each.bids if bid.usd) + each.porting_usd)


def _single_kinds(workloads: Sequence[WorkloadResult]) -> list[Assignment]:
    by_gpu = [{bid.gpu: bid for bid in workload.bids} for workload in workloads]
    common = [gpu for gpu in by_gpu[0] if all(gpu in each for each in by_gpu)]
    return [Assignment(workloads, [each[gpu] for each in by_gpu]) for gpu in common]


def _rank(kind: Assignment, mix: Assignment, basis: str) -> tuple[bool, bool, float, float, float, str]:
    """A mix that is of one kind already is the best single GPU type, also where a preferred vendor made it so.

    Kinds without a price come after those with one, as they do for one workload.
    """
    figure = kind.shortfall(mix) if basis == SHORTFALL else kind.amount(basis)
    usd = kind.amount("cost")
    return kind.bids != mix.bids, math.isinf(usd), figure, usd, kind.amount("gpu-count"), kind.bids[0].gpu


def _within_error(mix: Assignment, single: Assignment, basis: str) -> bool | None:
    """Judged on the workloads that move; the others' errors are the same on both sides."""
    moved = [pair for pair in zip(mix.bids, single.bids, strict=True) if pair[0] is not pair[1]]
    if not moved:
        return None
    if len(mix.bids) == 1:
        return {moved[0][0].gpu, moved[0][1].gpu} <= set(mix.workloads[0].too_close_to_call)
    if basis == SHORTFALL:
        known = all(math.isfinite(bid.score) for pair in moved for bid in pair)
        return known and all(could_flip(a.score, b.score, (a.log_half_width, b.log_half_width)) for a, b in moved)
    if math.isinf(gap := single.amount(basis)) or math.isinf(mix.amount(basis)):
        return None
    gap -= mix.amount(basis)
    (own, own_width), (_, other_width) = (_weighted(side, basis) for side in zip(*moved, strict=True))
    thin = sum(
        basis == "cost" and any(bid.price and bid.price.thin for bid in side) for side in zip(*moved, strict=True)
    )
    return could_flip(own, own + abs(gap), (own_width, other_width), thin)


def _weighted(bids: Sequence[Bid], basis: str) -> tuple[float, float]:
    """A sum, and its half-width in log units."""
    amounts = [_ADDS_UP[basis](bid) or 0 for bid in bids]
    return sum(amounts), sum(n * bid.log_half_width for n, bid in zip(amounts, bids, strict=True)) / sum(amounts)


def _rejected(workloads: Sequence[WorkloadResult]) -> list[Rejection]:
    """Why each of the other GPU types cannot be the only one."""
    found = []
    for gpu in dict.fromkeys(gpu for workload in workloads for gpu in workload.gpus):
        reasons = by_text(
            (workload.name, workload.ruled_out.get(gpu, "not among its GPUs"))
            for workload in workloads
            if all(bid.gpu != gpu for bid in workload.bids)
        )
        if reasons:
            text = "; ".join(f"for {listed(whose)}, {reason}" for reason, whose in reasons.items())
            found.append(Rejection(gpu=gpu, reason=text))
    return found


def _row(workload: WorkloadResult, bid: Bid | None, single: Bid | None) -> PlanRow:
    row = PlanRow(
        workload=workload.name, task=workload.task, model=workload.model, objective=workload.objective, status="ok"
    )
    if bid is None:
        return row.model_copy(update={"status": "unmet", "reason": workload.summary})
    shown = ("gpu", "gpu_count", "layout", "usd_per_hour", "usd_per_month", "hours", "usd", "power_kw", "command")
    close = workload.too_close_to_call if bid.gpu in workload.too_close_to_call else ()
    return row.model_copy(
        update={name: getattr(bid, name) for name in shown}
        | {f"single_{name}": getattr(single, name, None) for name in ("gpu", "gpu_count", "usd")}
        | {
            "may_miss_targets": bid.may_miss_targets,
            "runs": workload.span.runs if bid.hours else None,
            "too_close_to_call": tuple(gpu for gpu in close if gpu != bid.gpu),
        }
    )
