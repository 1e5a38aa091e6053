"""One GPU type, sized for a training question and judged by the rules and the limits."""

import math
from typing import NamedTuple

from gpusel.advisor.limits import Pricing
from gpusel.advisor.rules import Case, Rulebook
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.reasons import explanation, other_size, remedies, warnings
from gpusel.advisor.training.row import TrainRow, layout_fields, memory_in, speed_fields
from gpusel.advisor.training.search import Run, Search
from gpusel.catalog.engines import architecture_of
from gpusel.engine.rates import support
from gpusel.engine.training.memory import room_bytes
from gpusel.evidence.training.doubts import trust
from gpusel.specs.training import MAX_TRAINING_GPUS
from gpusel.text import plural, rounded
from gpusel.units import GIB, SECONDS_PER_HOUR


class Candidate(NamedTuple):
    row: TrainRow
    vendor: str
    cautions: tuple[str, ...] = ()  # those of its reasons that other GPUs may share
    log_half_width: float = 0
    porting_usd_per_hour: float = 0
    larger: "Candidate | None" = None  # where the row has the fewest GPUs, the cheapest cluster if that is another

    @property
    def hours(self) -> float:
        """For the job, or without one for a token."""
        row = self.row
        if row.hours:
            return row.hours.value
        return 1 / (float(row.tokens_per_s_per_gpu or 0) * (row.gpu_count or 0) * SECONDS_PER_HOUR)

    @property
    def porting_usd(self) -> float:
        """The part that falls on those hours. A job bears all of it."""
        return (self.row.porting_usd or 0) if self.row.hours else self.porting_usd_per_hour * self.hours

    @property
    def cost(self) -> float:
        """Of those hours, with porting; infinite without a price."""
        return math.inf if self.row.usd_per_hour is None else self.row.usd_per_hour * self.hours + self.porting_usd


def unsupported(pricing: Pricing, reason: str) -> Candidate:
    return Candidate(TrainRow(gpu=pricing.gpu.id, fits=False, status="unsupported", reason=reason), pricing.gpu.vendor)


def candidate(query: TrainQuery, pricing: Pricing, rulebook: Rulebook) -> Candidate:
    gpu, precision = pricing.gpu, query.job.precision
    capped = query.limits.max_power_kw is not None
    case = Case(gpu, "train", precision, support(gpu, architecture_of(gpu), precision), power_capped=capped)
    rulings = rulebook.rulings(case)
    if blocks := [str(ruling) for ruling in rulings if ruling.effect == "block"]:
        return unsupported(pricing, "; ".join(blocks))
    pricing = pricing._replace(porting_usd_per_hour=sum(ruling.usd_per_hour for ruling in rulings))
    search = Search(query, gpu)
    allowed = query.limits.max_cards(pricing)
    most = MAX_TRAINING_GPUS if allowed is None else min(allowed, MAX_TRAINING_GPUS)
    run, other = (search.at(query.gpu_count), None) if query.gpu_count else _sized(search, most, allowed is not None)
    if run is None:
        return unsupported(pricing, "no number of whole nodes suits this layout and batch")
    if not run.fits:
        return Candidate(_too_big(search, run), gpu.vendor)
    found = _judged(query, run, other, pricing, case, rulebook)
    if other and other.gpu_count > run.gpu_count:
        return found._replace(larger=_judged(query, other, None, pricing, case, rulebook))
    return found


def _judged(
    query: TrainQuery, run: Run, other: Run | None, pricing: Pricing, case: Case, rulebook: Rulebook
) -> Candidate:
    gpu = pricing.gpu
    layout, memory = run.layout, memory_in(query, run)
    rulings = rulebook.rulings(case._replace(gpu_count=run.gpu_count, tp=layout.tp, devices_per_replica=layout.devices))
    width, doubts = trust(query.job, run.platform, run.gpu_count)
    cautions = (*warnings(query, run, memory), *map(str, rulings), *(doubt.reason for doubt in doubts))
    reasons = [*explanation(query, run, memory), *(other_size(query, run, other) if other else ())]
    missed = _missed(query, run, pricing)
    row = TrainRow(
        gpu=gpu.id,
        fits=True,
        status="overloaded" if missed else "ok",
        reason="; ".join(missed) or None,
        reasons=(*reasons, *cautions),
        **layout_fields(run, memory),
        **speed_fields(query, run, pricing, width, sum(ruling.usd_once for ruling in rulings)),
    )
    return Candidate(row, gpu.vendor, cautions, width, pricing.porting_usd_per_hour)


def _sized(search: Search, most: int, limited: bool) -> tuple[Run | None, Run | None]:
    """The row's cluster, and another that is worth weighing against it.

    Where nothing within the limits will do, it is the cluster that would, so the row can say what it takes.
    """
    query, fewest = search.query, search.fewest()
    if fewest is None:
        return search.largest(), None
    if query.wants_speed and limited:
        return search.fastest(most) or fewest, None
    counts = query.objective == "gpu-count"
    if not query.deadline_hours:
        return fewest, search.cheapest(fewest, most) if query.takes_fewest and not counts else None
    if smallest := search.smallest_in_time(fewest.gpu_count, most):
        return (smallest, None) if counts else (search.cheapest(smallest, most), smallest)
    unlimited = Search(query._replace(objective="gpu-count"), search.gpu)
    beyond = unlimited.smallest_in_time(fewest.gpu_count, MAX_TRAINING_GPUS) if most < MAX_TRAINING_GPUS else None
    return beyond or search.fastest(MAX_TRAINING_GPUS) or fewest, None


def _missed(query: TrainQuery, run: Run, pricing: Pricing) -> list[str]:
    missed = [breach.reason for breach in query.limits.breaches(pricing, run.gpu_count)]
    if query.deadline_hours and run.tokens_per_s < query.needed_tokens_per_s:
        hours = query.hours_at(run.tokens_per_s)
        where = f"{'' if query.gpu_count else 'even '}on {plural(run.gpu_count, 'GPU')}"
        missed.insert(0, f"takes {rounded(hours)} hours {where}, past the deadline of {query.deadline_hours:g}")
    return missed


def _too_big(search: Search, run: Run) -> TrainRow:
    memory = memory_in(search.query, run)
    needed, room = memory.peak / GIB, room_bytes(search.gpu) / GIB
    where = f"{'' if search.query.gpu_count else 'even '}on {plural(run.gpu_count, 'GPU')}"
    return TrainRow(
        gpu=search.gpu.id,
        fits=False,
        status="too_big",
        reason=f"needs {rounded(needed)} GiB a device {where}, {rounded(needed - room)} more than it has",
        remedies=tuple(remedies(search, run)),
        **layout_fields(run, memory),
    )
