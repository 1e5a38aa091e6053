"""The GPUs in order, and which of them the evidence cannot tell apart."""

import math
from typing import NamedTuple

from gpusel.advisor.close_calls import could_flip
from gpusel.advisor.limits import Limits, Terms
from gpusel.advisor.prices import PriceBook
from gpusel.advisor.rules import Rulebook
from gpusel.advisor.training.brief import Brief
from gpusel.advisor.training.candidate import Candidate, candidate, unsupported
from gpusel.advisor.training.checks import check_cluster, check_job
from gpusel.errors import GpuselError
from gpusel.specs.gpu import GPU
from gpusel.specs.training import MAX_TRAINING_GPUS

_STATUSES = ("ok", "overloaded", "too_big", "unsupported")


class Ranking(NamedTuple):
    candidates: list[Candidate]
    too_close_to_call: list[str]  # with the first; empty where it clearly leads
    preferred: bool  # whether prefer_vendor changed the first


def ranking(brief: Brief, gpus: list[GPU], prices: PriceBook, rulebook: Rulebook) -> Ranking:
    offers = [prices.terms(gpu) for gpu in gpus]
    check_job(brief.job, brief.fixed)
    briefs = [_for(brief, terms) for terms in offers]
    refusals = [_refusal(each, terms.gpu) for each, terms in zip(briefs, offers, strict=True)]
    # A count that suits only the odd card of two devices is a slip, not a request for that card.
    if len(refused := list(filter(None, refusals))) > len(offers) / 2:
        raise refused[0]
    found = [
        unsupported(terms, str(refusal)) if refusal else candidate(each, terms, rulebook)
        for each, terms, refusal in zip(briefs, offers, refusals, strict=True)
    ]
    found.sort(key=lambda c: (_STATUSES.index(c.row.status), score(brief, c), c.row.gpu_count or 0, c.row.gpu))
    thin = {gpu.id for gpu in gpus if (price := prices.price(gpu)) and price.thin and brief.objective == "cost"}
    close = [each for each in found if _too_close(brief, found[0], each, thin)]
    first = next((each for each in close if each.vendor == rulebook.prefer_vendor), found[0])
    return Ranking(
        [first, *(each for each in found if each is not first)],
        [each.row.gpu for each in close] if len(close) > 1 else [],
        first is not found[0],
    )


def ranks_by_speed_of_one_gpu(brief: Brief) -> bool:
    """With nothing to bound the cluster, the fastest would only be the largest."""
    unbounded = brief.limits._replace(whole_nodes=False) == Limits()
    return brief.wants_speed and unbounded and not brief.gpu_count


def score(brief: Brief, found: Candidate) -> float:
    """What the objective makes least; infinite where that is unknown."""
    row = found.row
    if not (row.tokens_per_s_per_gpu and row.gpu_count):
        return math.inf
    if brief.objective == "gpu-count":
        return row.gpu_count
    if ranks_by_speed_of_one_gpu(brief):
        return 1 / row.tokens_per_s_per_gpu.value
    seconds_per_token = 1 / (row.tokens_per_s_per_gpu.value * row.gpu_count)
    if brief.wants_speed:
        return seconds_per_token
    if brief.objective == "power":
        return (row.power_kw or math.inf) * seconds_per_token
    if row.usd_per_hour is None:
        return math.inf
    return row.usd.value if row.usd else (row.usd_per_hour + found.porting_usd_per_hour) * seconds_per_token


def _too_close(brief: Brief, best: Candidate, other: Candidate, thinly_priced: set[str]) -> bool:
    if other.row.status != "ok" or math.isinf(score(brief, other)):
        return False
    if brief.objective == "gpu-count":
        return other.row.gpu_count == best.row.gpu_count
    widths, thin = (best.log_half_width, other.log_half_width), thinly_priced & {best.row.gpu, other.row.gpu}
    return could_flip(score(brief, best), score(brief, other), widths, len(thin))


def _for(brief: Brief, terms: Terms) -> Brief:
    """Cards that are rented only in blocks are searched in whole nodes."""
    if terms.min_gpus > 1:
        brief = brief._replace(limits=brief.limits._replace(whole_nodes=True))
    if not (brief.gpu_count and brief.limits.whole_nodes):
        return brief
    cards = brief.limits.cards(terms, brief.gpu_count * terms.gpu.devices_per_card)
    return brief._replace(gpu_count=min(cards, MAX_TRAINING_GPUS))


def _refusal(brief: Brief, gpu: GPU) -> GpuselError | None:
    try:
        check_cluster(brief.job, brief.fixed, gpu, brief.gpu_count)
    except GpuselError as error:
        return error
    return None
