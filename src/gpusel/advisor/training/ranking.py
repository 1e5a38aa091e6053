"""The GPUs in order, and which of them the evidence cannot tell apart."""

import math
from typing import NamedTuple

from gpusel.advisor.close_calls import Contender, call, rounded_score
from gpusel.advisor.limits import Limits, Pricing
from gpusel.advisor.prices.book import PriceBook
from gpusel.advisor.rules import Rulebook
from gpusel.advisor.training.candidate import Candidate, candidate, unsupported
from gpusel.advisor.training.checks import check_cluster, check_job
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.standing import Standing, break_even_usd_per_gpu_hour, standing
from gpusel.errors import GpuselError
from gpusel.specs.gpu import GPU
from gpusel.specs.training import MAX_TRAINING_GPUS

_STATUSES = ("ok", "overloaded", "too_big", "unsupported")


class Ranking(NamedTuple):
    candidates: list[Candidate]
    too_close_to_call: list[str]  # with the first; empty where it clearly leads
    preferred: bool  # whether prefer_vendor changed the first
    notes: list[str]  # on that preference
    standings: dict[str, Standing | None]  # of each other row that qualifies
    ranked: int  # how many of those that qualify have the figure that they are ranked by


def ranking(query: TrainQuery, gpus: list[GPU], prices: PriceBook, rulebook: Rulebook) -> Ranking:
    offers = [prices.pricing(gpu) for gpu in gpus]
    check_job(query.job, query.fixed)
    briefs = [_for(query, pricing) for pricing in offers]
    refusals = [_refusal(each, pricing.gpu) for each, pricing in zip(briefs, offers, strict=True)]
    # A count that suits only the odd card of two devices is a slip, not a request for that card.
    if len(refused := list(filter(None, refusals))) > len(offers) / 2:
        raise refused[0]
    found = [
        unsupported(pricing, str(refusal)) if refusal else candidate(each, pricing, rulebook)
        for each, pricing, refusal in zip(briefs, offers, refusals, strict=True)
    ]
    found = [_with(each, price=prices.price(gpu)) for each, gpu in zip(found, gpus, strict=True)]
    found.sort(key=lambda each: _rank(query, each))
    able = [each for each in found if each.row.status == "ok"]
    contenders = [Contender(c.row.gpu, c.vendor, score(query, c), c.log_half_width, c.row.price) for c in able]
    called = call(contenders, query.objective, rulebook.prefer_vendor)
    able = _with_break_even(called.ordered(able))
    return Ranking(
        [*able, *found[len(able) :]],
        called.too_close,
        called.first > 0,
        called.notes,
        {each.row.gpu: standing(each, able[0]) for each in able[1:]},
        sum(math.isfinite(each.score) for each in contenders),
    )


def _rank(query: TrainQuery, found: Candidate) -> tuple[int, bool, float, int, str]:
    row = found.row
    return _STATUSES.index(row.status), not row.price, rounded_score(score(query, found)), row.gpu_count or 0, row.gpu


def _with(found: Candidate, **fields: object) -> Candidate:
    return found._replace(row=found.row.model_copy(update=fields))


def _with_break_even(able: list[Candidate]) -> list[Candidate]:
    if len(able) < 2:
        return able
    return [
        _with(each, break_even_usd_per_gpu_hour=break_even_usd_per_gpu_hour(each, able[0 if place else 1]))
        for place, each in enumerate(able)
    ]


def ranks_by_speed_of_one_gpu(query: TrainQuery) -> bool:
    """With nothing to bound the cluster, the fastest would only be the largest."""
    unbounded = query.limits._replace(whole_nodes=False) == Limits()
    return query.wants_speed and unbounded and not query.gpu_count


def score(query: TrainQuery, found: Candidate) -> float:
    """What the objective makes least; infinite where that is unknown."""
    row = found.row
    if not (row.tokens_per_s_per_gpu and row.gpu_count):
        return math.inf
    if query.objective == "gpu-count":
        return row.gpu_count
    if ranks_by_speed_of_one_gpu(query):
        return 1 / row.tokens_per_s_per_gpu.value
    if query.wants_speed:
        return found.hours
    return (row.power_kw or math.inf) * found.hours if query.objective == "power" else found.cost


def _for(query: TrainQuery, pricing: Pricing) -> TrainQuery:
    """Cards that are rented only in blocks are searched in whole nodes."""
    if pricing.min_gpus > 1:
        query = query._replace(limits=query.limits._replace(whole_nodes=True))
    if not (query.gpu_count and query.limits.whole_nodes):
        return query
    cards = query.limits.cards(pricing, query.gpu_count * pricing.gpu.devices_per_card)
    return query._replace(gpu_count=min(cards, MAX_TRAINING_GPUS))


def _refusal(query: TrainQuery, gpu: GPU) -> GpuselError | None:
    try:
        check_cluster(query.job, query.fixed, gpu, query.gpu_count)
    except GpuselError as error:
        return error
    return None
