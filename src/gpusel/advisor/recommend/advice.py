"""`recommend`: the fleets in order, and what would change it."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.ranking import Ranking, rank
from gpusel.advisor.recommend.choice import SLOW_TTFT_MS
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.launch import benchmark_command, launch_notes
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.relaxing import looser_target, what_to_relax
from gpusel.advisor.recommend.rows import RecommendRow, recommend_row
from gpusel.advisor.recommend.savings import savings, stock_settings
from gpusel.advisor.recommend.search import search
from gpusel.advisor.serving.cautions import draft_notes, prefix_notes
from gpusel.advisor.serving.placement import Placement, place_pools, remedies_for
from gpusel.advisor.serving.traffic import Arrivals, RequestRate, Users
from gpusel.evidence.serving.nearest import best_published
from gpusel.specs.finding import Explained, Finding
from gpusel.units import MS_PER_S

if TYPE_CHECKING:
    from gpusel.advisor.fit import FitRow

_MAX_REMEDIED = 3
_WELL_BEYOND = 1.3  # times the best published run


class FleetAdvice(NamedTuple):
    query: FleetQuery
    front: Front
    ranking: Ranking[Fleet]
    rows: Sequence[Explained[RecommendRow]]  # for the ranking's fleets
    benchmarks: Mapping[str, str]  # for the leader and each rival, the command that measures it
    notes: Sequence[Finding]
    looser_target: Finding | None = None  # that would shrink the fleet severalfold

    @property
    def fleets(self) -> Sequence[Fleet]:
        return self.ranking.candidates

    @property
    def ruled_out(self) -> Sequence[RuledOut]:
        return self.front.ruled_out

    @property
    def lacking(self) -> list[str]:
        """The GPUs that could not be ranked, for want of a figure."""
        return [*self.ranking.lacking, *(out.gpu for out in self.ruled_out if out.lacks_a_figure)]

    def memory_rows(self) -> "list[FitRow]":
        from gpusel.advisor.fit import fit_row  # only a report needs it

        return [fit_row(Placement(fleet.setup, fleet.layout, "ok"), self.query.context) for fleet in self.fleets]


def advise_fleets(query: FleetQuery) -> FleetAdvice:
    return advice_of(search(query))


def advice_of(front: Front) -> FleetAdvice:
    query = front.query
    ranking = rank(front.best, query.objective, query.rules.prefer_vendor)
    fleets = ranking.candidates
    if not fleets:
        return FleetAdvice(
            query, front, ranking, [], {}, [*_without_a_fleet(front), *what_to_relax(front), *_of_the_traffic(query)]
        )

    rows = [recommend_row(fleet, front, ranking) for fleet in fleets]
    to_pilot = {fleets[0].gpu.id, *ranking.rivals}
    benchmarks = {fleet.gpu.id: benchmark_command(fleet) for fleet in fleets if fleet.gpu.id in to_pilot}
    notes = [
        *ranking.notes,
        *_of_the_traffic(query),
        *savings(fleets, front),
        *_about_the_winner(fleets[0], rows[0]),
        *stock_settings(fleets[0]),
        *launch_notes(fleets[0]),
    ]
    return FleetAdvice(query, front, ranking, rows, benchmarks, notes, looser_target(front, fleets[0]))


def _without_a_fleet(front: Front) -> Iterator[Finding]:
    if any(cause.code == "fleets.prompt_too_long" for out in front.ruled_out for cause in out.causes):
        yield Finding("fleets.long_prompts_help")
    if not front.searched:
        yield from itertools.islice(_what_would_load(front.query), _MAX_REMEDIED)


def _what_would_load(query: FleetQuery) -> Iterator[Finding]:
    for setup in query.setups:
        placement = place_pools(setup, query)
        if placement.fits or query.rules.blocks(query.rule_case(setup)):
            continue
        if remedies := list(remedies_for(placement, query.layout, query.context)):
            yield Finding("fleets.remedies", name=setup.gpu.id, remedies=remedies)


def _of_the_traffic(query: FleetQuery) -> Iterator[Finding]:
    traffic = query.traffic
    yield from query.mix.findings
    yield from prefix_notes(query.mix)
    if isinstance(traffic, Arrivals) and traffic.autoscale:
        if traffic.day_is_assumed:
            yield Finding("fleets.assumed_day")
        if max(traffic.hourly_load) == 1:
            yield Finding("fleets.autoscale_unused")
    if isinstance(traffic, RequestRate) and traffic.stretch_requests:
        yield Finding(
            "fleets.sized_for_stretch", requests=traffic.stretch_requests, requests_per_s=traffic.peak_requests_per_s
        )


def _about_the_winner(fleet: Fleet, winner: Explained[RecommendRow]) -> Iterator[Finding]:
    query, traffic, row = fleet.query, fleet.query.traffic, winner.row
    if isinstance(traffic, Users):
        yield Finding(
            "fleets.users_send",
            users=traffic.users,
            think_time_s=traffic.think_time_s,
            requests_per_s=row.requests_per_s,
            name=row.gpu,
        )
    if not traffic.is_job and query.targets.max_ttft_ms is None and row.ttft_ms.value > SLOW_TTFT_MS:
        yield Finding("fleets.slow_to_start", gpu=row.gpu, seconds=row.ttft_ms.value / MS_PER_S)
    if query.objective == "latency" and traffic.is_given and not query.limits.given:
        yield Finding("fleets.more_would_be_quicker")
    if query.limits.budget_usd and row.price and row.price.kind != "owned":
        yield Finding("fleets.rents_not_purchase")
    if row.draft_tokens:
        yield from draft_notes(query.deployment, row)
    yield from _beyond_the_evidence(fleet)
    if winner.doubts:
        yield Finding("fleets.wider_ranges", gpu=row.gpu, doubts=winner.doubts)


def _beyond_the_evidence(fleet: Fleet) -> Iterator[Finding]:
    """A search of many layouts finds those that our errors favour, as well as those that nobody has tried."""
    if not fleet.techniques:
        return
    tpot_ms = fleet.capacity.point.tpot_s * MS_PER_S
    published = best_published(fleet.setup, fleet.query.lengths, tpot_ms)
    predicted = fleet.capacity_tokens_per_s / fleet.gpu_count
    if published and predicted > _WELL_BEYOND * published:
        yield Finding("fleets.beyond_published", gpu=fleet.gpu.id, predicted=predicted, published=published)
