"""`tco`: fleets of equal size, or fleets that serve the same load, each costed every way."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.limits import EXCEEDED, Limits
from gpusel.advisor.money.ranking import Ranking, rank
from gpusel.advisor.recommend.card_range import card_range
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.relaxing import looser_target
from gpusel.advisor.recommend.search import search
from gpusel.advisor.serving.traffic import FLAT, Arrivals, RequestRate
from gpusel.advisor.serving.uncertainty import doubts
from gpusel.advisor.tco.costing import Costing
from gpusel.advisor.tco.rows import QuoteRow, TcoRow, totals
from gpusel.advisor.tco.terms import Cards, Term
from gpusel.advisor.tco.ways import Ways, quotes_of_split
from gpusel.specs.finding import Finding, Remark
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Kind

_TRICKLE_REQUESTS_PER_S = 1e-6  # arrivals, so that capacity is reckoned as it will be for the load


@dataclass(frozen=True, kw_only=True)
class TcoQuery:
    gpus: Sequence[GPU]
    costing: Costing
    gpu_count: int  # of each GPU; or with a model and no traffic, of the first that can serve it
    serving: FleetQuery | None = None
    headroom: float = 0
    follows_load: bool = True  # False where the user cannot give rented cards back by the hour
    price_kind: Kind | None = None

    @property
    def has_a_day(self) -> bool:
        """Whether the load has a shape over the day, which a rent can follow."""
        if not (self.serving and self.follows_load and isinstance(self.serving.traffic, Arrivals)):
            return False
        return self.serving.traffic.hourly_load is not FLAT or self.serving.mix.trace is not None


class TcoAdvice(NamedTuple):
    query: TcoQuery
    ways: Sequence[Ways]  # for each row
    rows: Sequence[TcoRow]
    ranking: Ranking[Term]  # empty unless the fleets do the same work
    ruled_out: Sequence[RuledOut] = ()
    notes: Sequence[Finding] = ()
    doubts: Sequence[Remark] = ()
    requests_per_s: float | None = None
    front: Front | None = None  # with a model
    looser_target: Finding | None = None  # that would shrink the fleet severalfold
    refusals: Finding | None = None  # by the winner's fleet, where they are many

    @property
    def gpus(self) -> list[GPU]:
        return [ways.cards.gpu for ways in self.ways]

    @property
    def best_first(self) -> list[TcoRow]:
        """Without a model no GPU is better than another, and those that are priced in the most ways lead."""
        if self.query.serving:
            ranks = {term.gpu.id: position for position, term in enumerate(self.ranking.candidates)}
            return sorted(self.rows, key=lambda row: ranks.get(row.gpu, math.inf))
        quoted = {quote.gpu for quote in self.quotes}
        return sorted(self.rows, key=lambda row: (row.gpu not in quoted, -len(totals(row))))

    @property
    def best(self) -> TcoRow | None:
        priced = [row for row in self.best_first if totals(row)]
        return priced[0] if self.ranking.candidates or len(priced) == 1 else None

    @property
    def quotes(self) -> list[QuoteRow]:
        """The user's own, the cheapest first."""
        return sorted((quote for ways in self.ways for quote in ways.quotes()), key=lambda quote: quote.usd)

    @property
    def has_quotes(self) -> bool:
        """Prices that were typed as options leave nothing to choose between."""
        book = self.query.costing.rent
        return any(book.quotes(gpu) for gpu in self.gpus) or any(quote.provider for quote in self.quotes)

    @property
    def to_sign(self) -> list[QuoteRow]:
        """The best quote, or those of the best split; or each GPU's best, where the fleets do unequal work."""
        wanted, quotes = self.query.price_kind, self.quotes
        if not wanted and self.ranking.candidates and (split := quotes_of_split(self.ranking.candidates[0])):
            return split
        if wanted:
            open_to = [quote for quote in quotes if quote.kind in (wanted, "unstated")]
        else:
            open_to = [quote for quote in quotes if quote.kind != "spot"]  # which can be taken away at any time
        best: dict[str, QuoteRow] = {}
        for quote in open_to:
            best.setdefault(quote.gpu, quote)
        return list(best.values())[: 1 if self.query.serving else None]


def advise_tco(query: TcoQuery) -> TcoAdvice:
    if query.serving is None:
        return _costed(query, [Cards(gpu, query.gpu_count) for gpu in query.gpus])
    if query.serving.traffic.arrives:
        return _serving(query, search(query.serving))
    return _matching(query, query.serving)


def _costed(query: TcoQuery, fleets: Sequence[Cards]) -> TcoAdvice:
    ways = [query.costing.ways(fleet) for fleet in fleets]
    doing_the_same_work = [each.cheapest for each in ways if each.cheapest and each.cards.output_tokens_per_s]
    ranking = rank(doing_the_same_work, "cost")
    rows = [query.costing.row(each) for each in ways]
    rows = [row.model_copy(update={"chance_best": ranking.chance_best.get(row.gpu)}) for row in rows]
    return TcoAdvice(query, ways, rows, ranking)


def _serving(query: TcoQuery, front: Front) -> TcoAdvice:
    fleets, remarks = [], []
    for fleet in front.best:
        cards = card_range(fleet, front)
        fleets.append(
            Cards(
                gpu=fleet.setup.gpu,
                gpu_count=fleet.gpu_count,
                by_hour=fleet.cards_by_hour if query.has_a_day else (),
                output_tokens_per_s=fleet.served_tokens_per_s,
                gpu_count_low=cards.low,
                gpu_count_high=cards.high,
                sized=fleet,
                may_miss_targets=cards.may_miss_targets,
            )
        )
        remarks += [Remark(fleet.gpu.id, doubt) for doubt in doubts(fleet.form, fleet.capacity.point.running)]
    traffic = front.query.traffic
    advice = _costed(query, fleets)
    leaders = [term.gpu.id for term in advice.ranking.candidates[:1]]
    winner = next((fleet for fleet in front.best if fleet.gpu.id in leaders), None)
    return advice._replace(
        looser_target=looser_target(front, winner) if winner else None,
        refusals=winner.refusals if winner else None,
        ruled_out=front.ruled_out,
        doubts=remarks,
        front=front,
        notes=list(_about_the_load(query, front.query)),
        requests_per_s=traffic.requests_per_s if isinstance(traffic, RequestRate) else None,
    )


def _about_the_load(query: TcoQuery, serving: FleetQuery) -> Iterator[Finding]:
    traffic = serving.traffic
    yield from serving.mix.findings
    if query.has_a_day and isinstance(traffic, Arrivals) and max(traffic.hourly_load) > 1:
        if traffic.day_is_assumed:
            yield Finding("fleets.assumed_day")
        yield Finding("tco.rent_follows_load")


def _matching(query: TcoQuery, serving: FleetQuery) -> TcoAdvice:
    """For all that so many cards of the first GPU that can serve the model do serve."""
    filled = replace(
        serving,
        traffic=RequestRate(_TRICKLE_REQUESTS_PER_S, _TRICKLE_REQUESTS_PER_S, query.headroom),
        limits=Limits(max_gpus=query.gpu_count),
        objective="throughput",
    )
    ruled_out: list[RuledOut] = []
    for gpu in query.gpus:
        front = search(replace(filled, setups=tuple(setup for setup in serving.setups if setup.gpu == gpu)))
        ruled_out += [out._replace(causes=[_of_gpu_count(cause) for cause in out.causes]) for out in front.ruled_out]
        for first in front.best:
            rate = first.copies * first.capacity.requests_per_s * (1 - query.headroom)
            advice = _serving(query, search(replace(serving, traffic=RequestRate(rate, rate, query.headroom))))
            if len(advice.rows) == 1:
                return advice
            load = Finding("tco.load_of_first", gpu_count=first.gpu_count, name=first.gpu.id)
            return advice._replace(notes=[load, *advice.notes])
    return _costed(query, [])._replace(ruled_out=ruled_out)


def _of_gpu_count(cause: Finding) -> Finding:
    """The only limit in that search stands for the option `gpu_count`."""
    if cause.code == EXCEEDED:
        return Finding(EXCEEDED, **cause.values | {"limit": "gpu_count"})
    return cause
