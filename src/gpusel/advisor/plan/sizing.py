"""A workload put to the serving or the training search, once for each way in which its cards may be had."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gpusel.advisor.money.by_the_card import by_the_card
from gpusel.advisor.money.candidate import Candidate
from gpusel.advisor.money.limits import Limits
from gpusel.advisor.money.ranking import Ranking, in_order, rank
from gpusel.advisor.plan.booking import Booking, serving_bookings, training_bookings
from gpusel.advisor.plan.workload import WorkloadQuery, WorkloadResult, gpus_of
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.search import search
from gpusel.advisor.serving.traffic import BatchJob
from gpusel.advisor.training.advice import TrainAdvice, advise_training
from gpusel.advisor.training.query import TrainQuery
from gpusel.specs.finding import Finding

Query = FleetQuery | TrainQuery

_FEW = 3  # GPUs without a price, which the user may have named one by one
_LEADERS = 4  # GPUs whose chances are worked out for a workload that is one of several
_DEADLINE_SHARES = (1 / 2, 1 / 4)  # a larger cluster that is done sooner may fit into another workload's idle hours
_LIMIT_SHARES = (7 / 8, 3 / 4, 1 / 2, 1 / 3, 1 / 4, 1 / 8)  # for a workload that would take all that is allowed


class Sharing(NamedTuple):
    """What a workload has around it."""

    inventory: Mapping[str, int]
    has_neighbours: bool
    limits: Limits  # of the whole plan

    @property
    def applies(self) -> bool:
        return self.has_neighbours or bool(self.inventory)


class _Search(NamedTuple):
    source: Front | TrainAdvice
    bookings: list[Booking]


def size(asked: WorkloadQuery, sharing: Sharing) -> WorkloadResult:
    """A GPU without a price is added only where no other will do, so a long list of them is searched only then."""
    query, ids = _within_the_plan(asked, sharing), [gpu.id for gpu in asked.gpus]
    unpriced = [gpu.id for gpu in asked.gpus if not (query.prices.price(gpu) or gpu.id in sharing.inventory)]
    if sharing.has_neighbours and _FEW < len(unpriced) < len(ids):
        result = _sized(asked, sharing, _only(query, set(ids) - set(unpriced)))
        if result.bookings:
            return replace(result, unpriced=unpriced)
    return _sized(asked, sharing, query)


def _sized(asked: WorkloadQuery, sharing: Sharing, query: Query) -> WorkloadResult:
    pooled = replace(query, prices=by_the_card(query.prices)) if _shares_nodes(asked, sharing) else query
    if asked.is_job:
        searches, other_sizes = _job_searches(asked, sharing, query, pooled)
    else:
        searches, other_sizes = [_search(asked, pooled)], []
    if asked.fills_limits and sharing.has_neighbours:
        for share in _LIMIT_SHARES:
            other_sizes += _search(asked, replace(query, limits=_share_of(query.limits, share))).bookings

    first_found: dict[str, Booking] = {}
    for booking in (booking for each in searches for booking in each.bookings):
        if first_found.setdefault(booking.gpu.id, booking) is not booking:
            other_sizes.append(booking)
    bookings, ranking = _ranked(asked, list(first_found.values()), sharing)
    ruled_out = {out.gpu: out for each in searches for out in each.source.ruled_out if out.gpu not in first_found}
    return WorkloadResult(
        asked=asked,
        sources=[each.source for each in searches],
        bookings=bookings,
        other_sizes=other_sizes,
        ruled_out=list(ruled_out.values()),
        ranking=ranking,
        notes=[*_about_its_size(asked, sharing), *(ranking.notes if asked.ranks_by_bill or sharing.applies else ())],
    )


def _shares_nodes(asked: WorkloadQuery, sharing: Sharing) -> bool:
    return sharing.applies and asked.is_sized and not (asked.keeps_own_nodes or asked.fills_limits)


def _within_the_plan(asked: WorkloadQuery, sharing: Sharing) -> Query:
    """The plan's money is spent on pools, so what one workload takes of it is not known yet."""
    limits = asked.query.limits
    if not sharing.applies or asked.fills_limits:
        return asked.query
    if limits.budget_usd == sharing.limits.budget_usd:
        limits = limits._replace(budget_usd=None)
    if sharing.inventory and limits.max_usd_per_hour == sharing.limits.max_usd_per_hour:
        limits = limits._replace(max_usd_per_hour=None)
    return replace(asked.query, limits=limits)


def _job_searches(
    asked: WorkloadQuery, sharing: Sharing, query: Query, pooled: Query
) -> tuple[list[_Search], list[Booking]]:
    book, gpus = query.prices, {gpu.id: gpu for gpu in gpus_of(query)}
    kept = {id_ for id_, gpu in gpus.items() if book.held_as(gpu) or (sharing.applies and book.buys)}
    rented = gpus.keys() - kept
    kept |= gpus.keys() & sharing.inventory.keys()
    searches = [_search(asked, _only(query, rented))] if rented else []
    other_sizes = []
    if rented and sharing.has_neighbours and sharing.limits.given and query.objective == "cost":
        other_sizes += _search(asked, _on_fewest(_only(query, rented))).bookings
    if not kept:
        return searches, other_sizes

    pooled = _only(pooled, kept)
    if query.objective == "cost":
        # Cards that are paid for all the time cost least when they are fewest, however slow each one then is.
        pooled = _on_fewest(pooled)
    smallest = _search(asked, pooled)
    if sharing.has_neighbours and query.objective == "cost" and asked.deadline_hours:
        worth_trying = {each.gpu.id for each in smallest.bookings if each.price or each.gpu.id in sharing.inventory}
        for share in _DEADLINE_SHARES if worth_trying else ():
            other_sizes += _search(asked, _due_in(_only(pooled, worth_trying), share * asked.deadline_hours)).bookings
    is_mostly_kept = book.base.kind in ("owned", "committed")
    return [smallest, *searches] if is_mostly_kept else [*searches, smallest], other_sizes


def _on_fewest(query: Query) -> Query:
    return replace(query, objective="gpu-count", rules=replace(query.rules, prefer_vendor=None))


def _search(asked: WorkloadQuery, query: Query) -> _Search:
    if isinstance(query, TrainQuery):
        assert isinstance(asked.query, TrainQuery)
        advice = advise_training(query)
        return _Search(advice, training_bookings(advice, asked.query, asked.horizon))
    assert isinstance(asked.query, FleetQuery)
    front = search(query)
    return _Search(front, serving_bookings(front, asked.query, asked.horizon))


def _only(query: Query, gpus: Collection[str]) -> Query:
    if isinstance(query, TrainQuery):
        return replace(query, gpus=tuple(gpu for gpu in query.gpus if gpu.id in gpus))
    return replace(query, setups=tuple(setup for setup in query.setups if setup.gpu.id in gpus))


def _due_in(query: Query, hours: float) -> Query:
    if isinstance(query, TrainQuery):
        return replace(query, deadline_hours=hours)
    assert isinstance(query.traffic, BatchJob)
    return replace(query, traffic=replace(query.traffic, deadline_hours=hours))


def _share_of(limits: Limits, share: float) -> Limits:
    def part(allowed: float | None) -> float | None:
        return allowed and allowed * share

    return limits._replace(
        max_gpus=limits.max_gpus and math.ceil(limits.max_gpus * share - 1e-9),
        max_usd_per_hour=part(limits.max_usd_per_hour),
        budget_usd=part(limits.budget_usd),
        max_power_kw=part(limits.max_power_kw),
    )


def _ranked(
    asked: WorkloadQuery, bookings: Sequence[Booking], sharing: Sharing
) -> tuple[list[Booking], Ranking[Candidate]]:
    objective, vendor = asked.query.objective, asked.query.rules.prefer_vendor
    by_gpu = {booking.gpu.id: booking for booking in bookings}
    rivals = in_order(map(asked.rival, bookings), objective)
    leaders = rivals
    if sharing.applies:
        leaders = rivals[:_LEADERS] + [rival for rival in rivals[_LEADERS:] if rival.gpu.vendor == vendor][:1]
    ranking = rank(leaders, objective, vendor)
    order = dict.fromkeys(rival.gpu.id for rival in (*ranking.candidates, *rivals))
    return [by_gpu[gpu] for gpu in order], ranking


def _about_its_size(asked: WorkloadQuery, sharing: Sharing) -> Iterator[Finding]:
    size_is_given = isinstance(asked.query, TrainQuery) and asked.query.gpu_count
    if asked.ranks_by_bill and not (size_is_given or sharing.applies):
        yield Finding("plan.smallest_cluster")
    if asked.implied_deadline_hours:
        yield Finding("plan.implied_deadline", runs=asked.horizon.runs_per_year, hours=asked.implied_deadline_hours)
