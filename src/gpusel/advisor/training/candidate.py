"""One kind of GPU, sized for a training question and judged by the rules and the limits."""

from typing import NamedTuple

from gpusel.advisor.limits import Terms
from gpusel.advisor.rules import Case, Rulebook
from gpusel.advisor.training.brief import Brief
from gpusel.advisor.training.reasons import cheaper_when_larger, explanation, remedies, tightness
from gpusel.advisor.training.row import TrainRow, layout_fields, memory_in, speed_fields
from gpusel.advisor.training.search import Run, Search
from gpusel.catalog.engines import architecture_of
from gpusel.engine.rates import support
from gpusel.engine.training.memory import room_bytes
from gpusel.evidence.training_doubts import trust
from gpusel.specs.training import MAX_TRAINING_GPUS
from gpusel.units import GIB, plural, rounded


class Candidate(NamedTuple):
    row: TrainRow
    vendor: str
    cautions: tuple[str, ...] = ()  # those of its reasons that other GPUs may share
    log_half_width: float = 0
    porting_usd_per_hour: float = 0


def unsupported(terms: Terms, reason: str) -> Candidate:
    return Candidate(TrainRow(gpu=terms.gpu.id, fits=False, status="unsupported", reason=reason), terms.gpu.vendor)


def candidate(brief: Brief, terms: Terms, rulebook: Rulebook) -> Candidate:
    gpu, precision = terms.gpu, brief.job.precision
    capped = brief.limits.max_power_kw is not None
    case = Case(gpu, "train", precision, support(gpu, architecture_of(gpu), precision), power_capped=capped)
    if blocks := [str(ruling) for ruling in rulebook.rulings(case) if ruling.effect == "block"]:
        return unsupported(terms, "; ".join(blocks))
    search = Search(brief, gpu)
    allowed = brief.limits.most_cards(terms)
    most = MAX_TRAINING_GPUS if allowed is None else min(allowed, MAX_TRAINING_GPUS)
    run = search.at(brief.gpu_count) if brief.gpu_count else _sized(search, most, allowed is not None)
    if run is None:
        return unsupported(terms, "no number of whole nodes suits this layout and batch")
    if not run.fits:
        return Candidate(_too_big(search, run), gpu.vendor)

    layout, memory = run.layout, memory_in(brief, run)
    rulings = rulebook.rulings(case._replace(gpu_count=run.gpu_count, tp=layout.tp, devices_per_replica=layout.devices))
    width, doubts = trust(brief.job, run.platform, run.gpu_count)
    cautions = (*tightness(brief, run), *map(str, rulings), *(doubt.reason for doubt in doubts))
    reasons = list(explanation(brief, run, memory))
    if not (brief.gpu_count or brief.deadline_hours or brief.wants_speed):
        reasons += cheaper_when_larger(search, run, most)
    missed = _missed(brief, run, terms)
    row = TrainRow(
        gpu=gpu.id,
        fits=True,
        status="overloaded" if missed else "ok",
        reason="; ".join(missed) or None,
        reasons=(*reasons, *cautions),
        **layout_fields(run, memory),
        **speed_fields(brief, run, terms, width, sum(ruling.usd_once for ruling in rulings)),
    )
    return Candidate(row, gpu.vendor, cautions, width, sum(ruling.usd_per_hour for ruling in rulings))


def _sized(search: Search, most: int, limited: bool) -> Run | None:
    """Where nothing within the limits will do, the cluster that would, so the row can say what it takes."""
    brief, fewest = search.brief, search.fewest()
    if fewest is None:
        return search.largest()
    if brief.wants_speed and limited:
        return search.fastest(most) or fewest
    if not brief.deadline_hours:
        return fewest
    if found := search.in_time(fewest.gpu_count, most):
        return found
    smallest = Search(brief._replace(objective="gpu-count"), search.gpu)
    beyond = smallest.in_time(fewest.gpu_count, MAX_TRAINING_GPUS) if most < MAX_TRAINING_GPUS else None
    return beyond or search.fastest(MAX_TRAINING_GPUS) or fewest


def _missed(brief: Brief, run: Run, terms: Terms) -> list[str]:
    missed = [breach.reason for breach in brief.limits.breaches(terms, run.gpu_count)]
    if brief.deadline_hours and run.tokens_per_s < brief.needed_tokens_per_s:
        hours = brief.deadline_hours * brief.needed_tokens_per_s / run.tokens_per_s
        where = f"{'' if brief.gpu_count else 'even '}on {plural(run.gpu_count, 'GPU')}"
        missed.insert(0, f"takes {rounded(hours)} hours {where}, past the deadline of {brief.deadline_hours:g}")
    return missed


def _too_big(search: Search, run: Run) -> TrainRow:
    memory = memory_in(search.brief, run)
    needed, room = memory.peak / GIB, room_bytes(search.gpu) / GIB
    where = f"{'' if search.brief.gpu_count else 'even '}on {plural(run.gpu_count, 'GPU')}"
    return TrainRow(
        gpu=search.gpu.id,
        fits=False,
        status="too_big",
        reason=f"needs {rounded(needed)} GiB a device {where}, {rounded(needed - room)} more than it has",
        remedies=tuple(remedies(search, run)),
        **layout_fields(run, memory),
    )
