"""One workload of a plan, put to `recommend` or `train` and turned into bids."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gpusel.advisor.limits import lacks_a_figure
from gpusel.advisor.plan.bids import Bid, Span, WorkloadResult, by_bill, serving_bids, training_bids
from gpusel.advisor.prices.book import PriceBook
from gpusel.api.arguments import Arguments
from gpusel.api.plan_settings import Resolved
from gpusel.api.prices import price_book
from gpusel.api.recommend import recommend
from gpusel.api.train import train, train_query
from gpusel.render.answers.plan import ruled_out
from gpusel.render.answers.recommend import RecommendAnswer
from gpusel.render.answers.train import TrainAnswer

OwnAnswer = RecommendAnswer | TrainAnswer

_USED_BY_A_PLAN = ("years", "discount_rate")
# The preference is applied afterwards, to the bills.
_SMALLEST = {"objective": "gpu-count", "prefer_vendor": None}


def demand(workload: Resolved, arguments: Arguments, horizon: float) -> tuple[OwnAnswer, WorkloadResult]:
    span = Span(min(workload.value("years"), horizon), workload.value("runs_per_year"), arguments["discount_rate"])
    gpus, prices = {gpu.id: gpu for gpu in arguments.gpus}, price_book(arguments)
    # Cards that are paid for all the time cost least when they are fewest, however slow each one then is.
    holds = workload.is_job and arguments["objective"] == "cost" and any(map(prices.held_as, arguments.gpus))
    answer = _answer(workload, **(_SMALLEST if holds else {}))
    bids, close = _bids(answer, arguments, prices, span), answer.too_close_to_call
    own_winner, notes = bids[0].gpu if bids else None, list(_about_its_size(workload, holds))
    if holds and bids:
        if rented := {bid.gpu for bid in bids if bid.usd and not bid.held_as}:
            cheapest = {bid.gpu: bid for bid in _bids(_answer(workload), arguments, prices, span) if bid.gpu in rented}
            bids = [cheapest.get(bid.gpu, bid) for bid in bids]
        bids, called = by_bill(bids, gpus, arguments["prefer_vendor"])
        close, notes = called.too_close, notes + called.notes
    left_out, on_prices = ruled_out(answer), _price_notes(answer, arguments, prices)
    unused = {word: why for word, why in prices.unused.items() if word not in _USED_BY_A_PLAN}
    return answer, WorkloadResult(
        name=workload.workload.name,
        task=workload.task,
        model=arguments.model.id,
        objective=arguments["objective"],
        span=span,
        is_sized=workload.is_sized,
        ports_alone=workload.is_own("porting_usd"),
        bids=bids,
        own_winner=own_winner,
        lacking=[bid.gpu for bid in bids if math.isinf(bid.score) or (bids[0].usd and not bid.usd)]
        + [gpu for gpu, reason in left_out.items() if lacks_a_figure(reason)],
        ruled_out=left_out,
        too_close_to_call=close,
        summary=answer.summary,
        notes=notes + [note for note in answer.notes if note not in on_prices],
        gpus=gpus,
        prices=replace(prices, for_a_job=False, unused=unused),
    )


def _answer(workload: Resolved, **changed: Any) -> OwnAnswer:
    with workload.blaming():
        return (train if workload.task == "train" else recommend)(**workload.keywords | changed)


def _bids(answer: OwnAnswer, arguments: Arguments, prices: PriceBook, span: Span) -> list[Bid]:
    if isinstance(answer, RecommendAnswer):
        return serving_bids(answer.rows, answer._fleets, prices, span)
    return training_bids(answer.rows, train_query(arguments), {gpu.id: gpu for gpu in arguments.gpus}, prices, span)


def _price_notes(answer: OwnAnswer, arguments: Arguments, prices: PriceBook) -> list[str]:
    """As the answer gave them. The plan writes its own, for the GPUs that it uses."""
    if isinstance(answer, RecommendAnswer):
        priced = [fleet.priced.setup.gpu for fleet in answer._fleets]
    else:
        priced = [gpu for gpu in arguments.gpus if any(row.gpu == gpu.id and row.fits for row in answer.rows)]
    return prices.notes(priced) if priced else []


def _about_its_size(workload: Resolved, holds: bool) -> Iterator[str]:
    if holds and "gpu_count" not in workload.settings:
        yield "On owned or committed cards, a job gets the smallest cluster that meets its deadline, if it has one."
    if hours := workload.default_deadline_hours:
        yield (
            f"With {workload.value('runs_per_year'):g} runs a year and no deadline_hours, the deadline is taken "
            f"as the {hours:,g} hours from one run to the next."
        )
