"""Which target or limit to relax, and how far. Each suggestion has been searched."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gpusel.advisor.money.limits import UNCHECKED, Limits
from gpusel.advisor.money.ranking import in_order
from gpusel.advisor.recommend.candidates import Shortlist
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front, size_and_choose
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.screen import screen
from gpusel.advisor.serving.traffic import BatchJob
from gpusel.engine.roots import largest_where
from gpusel.specs.finding import Finding
from gpusel.specs.workload import Targets

_FURTHEST = 1e6  # times what was asked
_TOLERANCE = 0.01
_MAX_ASKED_FOR = 3
# At the very least that a target could be, a replica takes one request at a time and the fleet is absurd.
_ROOM_ON_A_TARGET = 1.1
_BARELY_MET = 0.7  # of a target, taken by an idle replica
_SLIGHTLY_LOOSER = 1.25
_SEVERALFOLD = 2.5


class _Relaxed(NamedTuple):
    query: FleetQuery
    fleet: Fleet


def what_to_relax(front: Front) -> Iterator[Finding]:
    """Each bound that would do by itself; failing that, several together."""
    query = replace(front.query, objective="gpu-count")
    shortlists = [searched.screened.shortlist for searched in front.searched]
    asked = _bounds(query)
    ways = [way for name, value in asked.items() if (way := _lowest(query, shortlists, name, value))]
    ways = ways or _together(query, shortlists)
    if not ways:
        yield from _missing_figures(query, shortlists)
    for way in ways:
        changes = {name: value for name, value in _bounds(way.query).items() if value != asked[name]}
        yield Finding("fleets.relax", changes=changes, gpu_count=way.fleet.gpu_count, name=way.fleet.gpu.id)


def looser_target(front: Front, winner: Fleet) -> Finding | None:
    """A target that an idle replica barely meets leaves it almost no load, and then the fleet is huge."""
    query, closed = front.query, winner.closed_form_fleet
    if winner.idle_usage < _BARELY_MET or not query.traffic.sets_fleet_size or query.fills_limits:
        return None
    shortlists = [searched.screened.shortlist for searched in front.searched]
    for name in ("max_ttft_ms", "max_tpot_ms"):
        asked = getattr(query.targets, name)
        if asked is None:
            continue
        value = _rounded_up(asked * _SLIGHTLY_LOOSER, digits=2)
        looser = _with(query, name, value)
        # The winner's GPU shows whether the target is the cause; another may then do better still.
        alone = size_and_choose(looser, screen(looser, [front.of(winner).screened.shortlist])).best
        if alone and _SEVERALFOLD * alone[0].gpu_count <= closed.gpu_count:
            best = in_order(size_and_choose(looser, screen(looser, shortlists)).best, query.objective)[0]
            return Finding(
                "fleets.looser_target",
                option=name,
                asked=asked,
                value=value,
                gpu_count=best.gpu_count,
                name=best.gpu.id,
                is_rough=query.simulates,
            )
    return None


def _missing_figures(query: FleetQuery, shortlists: Sequence[Shortlist]) -> list[Finding]:
    """Relaxing cannot help a GPU against a limit that cannot be checked."""
    unchecked: dict[Finding, None] = {}
    for candidates in shortlists:
        pricing = query.prices.pricing(candidates.setup.gpu, query.limits, query.rules)
        for breach in query.limits.breaches(pricing, 1, query.traffic.is_job):
            if breach.code == UNCHECKED:
                unchecked[Finding("fleets.missing_figure", breach=breach)] = None
    return list(unchecked)[:_MAX_ASKED_FOR]


def _together(query: FleetQuery, shortlists: Sequence[Shortlist]) -> list[_Relaxed]:
    """Everything is let go, and then each is drawn back as far as it will come, the limits first."""
    asked = _bounds(query)
    for name, value in asked.items():
        query = _with(query, name, value * _FURTHEST)
    relaxed = None
    for name in reversed(list(asked)):
        relaxed = _lowest(query, shortlists, name, asked[name])
        if relaxed is None:
            return []
        query = relaxed.query
    return [relaxed] if relaxed else []


def _lowest(query: FleetQuery, shortlists: Sequence[Shortlist], name: str, asked: float) -> _Relaxed | None:
    """The query with the lowest value of one bound at which some GPU qualifies."""
    # Limits do not change what a pool can serve, so one screen does for all their values.
    screened = screen(query, shortlists) if name in Limits._fields else None
    qualifying = list(range(len(shortlists)))

    def smallest_at(value: float) -> Fleet | None:
        relaxed = _with(query, name, value)
        if screened is None:
            pools = screen(relaxed, [shortlists[index] for index in qualifying])
        else:
            pools = [screened[index] for index in qualifying]
        front = size_and_choose(relaxed, pools)
        if front.best:
            # A GPU that fails at this value fails at every lower one.
            gpus = {fleet.gpu.id for fleet in front.best}
            qualifying[:] = [index for index in qualifying if shortlists[index].setup.gpu.id in gpus]
        return min(front.best, key=lambda fleet: fleet.gpu_count, default=None)

    if not smallest_at(asked * _FURTHEST):
        return None
    lowest = 1 / largest_where(
        lambda inverse: bool(smallest_at(1 / inverse)), 1 / (asked * _FURTHEST), 1 / asked, _TOLERANCE
    )
    value = asked
    if not math.isclose(lowest, asked):
        value = _rounded_up(lowest if name in Limits._fields else lowest * _ROOM_ON_A_TARGET)
    fleet = smallest_at(value)
    if fleet is None:
        return None
    if name == "max_gpus":
        value = max(fleet.gpu_count, asked)
    return _Relaxed(_with(query, name, value), fleet)


def _rounded_up(value: float, digits: int = 3) -> float:
    unit = 10.0 ** (math.floor(math.log10(value)) + 1 - digits)
    return math.ceil(value / unit) * unit


def _bounds(query: FleetQuery) -> Mapping[str, float]:
    """The targets and limits that are set, by the names of their options."""
    bounds: dict[str, float | None] = {
        "max_tpot_ms": query.targets.max_tpot_ms,
        "max_ttft_ms": query.targets.max_ttft_ms,
    }
    if isinstance(query.traffic, BatchJob):
        bounds["deadline_hours"] = query.traffic.deadline_hours
    bounds.update(query.limits.given.items())
    return {name: value for name, value in bounds.items() if value}


def _with(query: FleetQuery, name: str, value: float) -> FleetQuery:
    change: dict[str, Any] = {name: value}
    if name in Limits._fields:
        return replace(query, limits=query.limits._replace(**change))
    if name in Targets._fields:
        return replace(query, targets=query.targets._replace(**change))
    assert isinstance(query.traffic, BatchJob)
    return replace(query, traffic=replace(query.traffic, deadline_hours=value))
