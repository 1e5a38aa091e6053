"""Which finalists are simulated. Each GPU's choice gets short runs, and those that could win get long ones."""

from collections.abc import Sequence

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.ranking import in_order
from gpusel.advisor.recommend.choice import choose
from gpusel.advisor.recommend.confirming import QUICK, THOROUGH, Effort, confirmed
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front
from gpusel.specs.finding import Finding

_FINALISTS_TRIED = 3  # of one GPU
_COULD_WIN = 1.1  # times the best score, after short runs
_MOST_THOROUGH = 4


def confirmed_front(front: Front) -> Front:
    for gpu in [fleet.gpu.id for fleet in front.best]:
        front = _with_choice(front, gpu, QUICK)
    objective = front.query.objective
    for done in range(len(front.best)):
        ranked = in_order(front.best, objective)
        close = [fleet for fleet in ranked if fleet.score(objective) <= _COULD_WIN * ranked[0].score(objective)]
        unsure = [fleet for fleet in (close if done < _MOST_THOROUGH else ranked[:1]) if not _is_done(fleet, THOROUGH)]
        if not unsure:
            break
        front = _with_choice(front, unsure[0].gpu.id, THOROUGH)
    return front


def _is_done(fleet: Fleet, effort: Effort) -> bool:
    confirmation = fleet.confirmation
    return bool(confirmation and confirmation.run and (confirmation.is_thorough or effort is QUICK))


def _with_choice(front: Front, gpu: str, effort: Effort) -> Front:
    """The choice is made again after each simulation, until it falls on a fleet that has had one."""
    too_large: list[Fleet] = []
    for _ in range(_FINALISTS_TRIED):
        allowed = front.allowed(gpu)
        if not allowed or _is_done(choice := choose(allowed), effort):
            break
        fleet = confirmed(choice, effort)
        front = _replaced(front, choice, fleet)
        too_large += [fleet] if fleet and fleet.breaches else []
    best = [fleet for fleet in front.best if fleet.gpu.id != gpu]
    if done := [fleet for fleet in front.allowed(gpu) if _is_done(fleet, effort)]:
        order = [fleet.gpu.id for fleet in front.best]
        return front._replace(best=sorted([*best, choose(done)], key=lambda fleet: order.index(fleet.gpu.id)))
    causes = too_large[0].breaches if too_large else [Finding("fleets.no_run_met_targets")]
    return front._replace(best=best, ruled_out=[*front.ruled_out, RuledOut(gpu, causes)])


def _replaced(front: Front, old: Fleet, new: Fleet | None) -> Front:
    """The GPU's other finalists are taken to differ from the closed form as much, until they are simulated."""

    def updated(fleets: Sequence[Fleet]) -> list[Fleet]:
        kept = [new if fleet is old else fleet for fleet in fleets]
        return [
            fleet.like(new) if new and fleet.gpu is old.gpu and not _is_done(fleet, QUICK) else fleet
            for fleet in kept
            if fleet
        ]

    return front._replace(searched=[searched._replace(fleets=updated(searched.fleets)) for searched in front.searched])
