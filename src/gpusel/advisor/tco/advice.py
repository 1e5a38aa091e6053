"""`tco`: fleets of equal size, or fleets that serve the same load, each costed three ways."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gpusel.advisor.money.candidate import RuledOut
from gpusel.advisor.money.limits import EXCEEDED, Limits
from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.recommend.rows import card_range
from gpusel.advisor.recommend.search import search
from gpusel.advisor.serving.traffic import RequestRate
from gpusel.advisor.serving.uncertainty import doubts
from gpusel.advisor.tco.costing import Cards, Costing, TcoRow, Term
from gpusel.specs.finding import Finding, Remark
from gpusel.specs.gpu import GPU

_TRICKLE_REQUESTS_PER_S = 1e-6  # arrivals, so that capacity is reckoned as it will be for the load


@dataclass(frozen=True, kw_only=True)
class TcoQuery:
    gpus: Sequence[GPU]
    costing: Costing
    gpu_count: int  # of each GPU; or with a model and no traffic, of the first that can serve it
    serving: FleetQuery | None = None
    headroom: float = 0


class TcoAdvice(NamedTuple):
    query: TcoQuery
    fleets: Sequence[Cards]
    rows: Sequence[TcoRow]
    ranking: Ranking[Term]  # empty unless the fleets do the same work
    ruled_out: Sequence[RuledOut] = ()
    notes: Sequence[Finding] = ()
    doubts: Sequence[Remark] = ()
    requests_per_s: float | None = None


def advise_tco(query: TcoQuery) -> TcoAdvice:
    if query.serving is None:
        return _costed(query, [Cards(gpu, query.gpu_count) for gpu in query.gpus])
    if query.serving.traffic.arrives:
        return _serving(query, search(query.serving))
    return _matching(query, query.serving)


def _costed(query: TcoQuery, fleets: Sequence[Cards]) -> TcoAdvice:
    return TcoAdvice(query, fleets, [query.costing.row(fleet) for fleet in fleets], query.costing.ranking(fleets))


def _serving(query: TcoQuery, front: Front) -> TcoAdvice:
    fleets, remarks = [], []
    for fleet in front.best:
        cards = card_range(fleet, front)
        fleets.append(
            Cards(
                gpu=fleet.setup.gpu,
                gpu_count=fleet.gpu_count,
                output_tokens_per_s=fleet.served_tokens_per_s,
                gpu_count_low=cards.low,
                gpu_count_high=cards.high,
                log_half_width=fleet.log_half_width,
                may_miss_targets=cards.may_miss_targets,
            )
        )
        remarks += [Remark(fleet.gpu.id, doubt) for doubt in doubts(fleet.form, fleet.capacity.point.running)]
    traffic = front.query.traffic
    assert isinstance(traffic, RequestRate)
    return _costed(query, fleets)._replace(
        ruled_out=front.ruled_out, doubts=remarks, requests_per_s=traffic.requests_per_s
    )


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
            if len(advice.fleets) == 1:
                return advice
            return advice._replace(notes=[Finding("tco.load_of_first", gpu_count=first.gpu_count, name=first.gpu.id)])
    return _costed(query, [])._replace(ruled_out=ruled_out)


def _of_gpu_count(cause: Finding) -> Finding:
    """The only limit in that search stands for the option `gpu_count`."""
    if cause.code == EXCEEDED:
        return Finding(EXCEEDED, **cause.values | {"limit": "gpu_count"})
    return cause
