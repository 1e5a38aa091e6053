"""Where a report's prices, measurements and GPU figures are from."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gpusel.advisor.browse import cited, gpu_figures
from gpusel.catalog import prices
from gpusel.catalog.measurements import serving_sources
from gpusel.catalog.training_runs import training_sources
from gpusel.render.answers.recommend import RecommendAnswer
from gpusel.render.blocks import Bullets, Paragraph
from gpusel.render.report.page import Section
from gpusel.specs.gpu import GPU, USER
from gpusel.specs.price import Offer
from gpusel.text import by_text, listed

if TYPE_CHECKING:
    from gpusel.render.answers.train import TrainAnswer

    Answers = Sequence[RecommendAnswer | TrainAnswer]

_LEADERS = 3
_DECISIVE = ("usable_memory_gib", "bandwidth_gb_per_s", "dense_tflops", "link_gb_per_s", "node_kw")


def sources(answers: "Answers") -> Section:
    gpus = list(dict.fromkeys(gpu for answer in answers for gpu in _leaders(answer)))
    more = "These are for the leading GPUs; gpusel show NAME gives the source of every built-in figure of any GPU."
    return Section(
        "Sources and credits",
        [
            Bullets("Prices", list(dict.fromkeys(line for answer in answers for line in _prices(answer)))),
            Bullets("Measurements that the predictions are fitted to", list(_measurements(answers))),
            Bullets("GPU figures", list(_figures(gpus))),
            Paragraph(more if gpus else ""),
        ],
        "small",
    )


def _leaders(answer: "RecommendAnswer | TrainAnswer") -> list[GPU]:
    if isinstance(answer, RecommendAnswer):
        return [fleet.priced.setup.gpu for fleet in answer._fleets[:_LEADERS]]
    return [answer._gpus[row.gpu] for row in answer.rows[:_LEADERS] if row.status == "ok"]


def _prices(answer: "RecommendAnswer | TrainAnswer") -> Iterator[str]:
    if own := [row.gpu for row in answer.rows if row.price and row.price.from_user]:
        yield f"Your own prices for {listed(sorted(own))}."
    offers = _serving_offers(answer) if isinstance(answer, RecommendAnswer) else answer._offers
    used = {offer.source for offer in offers}
    yield from (source["where"] for key, source in prices.price_sources().items() if key in used)


def _serving_offers(answer: RecommendAnswer) -> Iterator[Offer]:
    assumed = answer.assumptions
    for row in answer.rows:
        if row.price and not row.price.from_user:
            yield from prices.price_list(row.price.price_list).offers.get(row.gpu, ())
        buys = assumed["price_list"] == prices.OWNED or "budget_usd" in assumed
        if buys and row.gpu not in assumed.get("node_price_usd", ()):
            yield from prices.node_listings(row.gpu)


def _measurements(answers: "Answers") -> Iterator[str]:
    if any(isinstance(answer, RecommendAnswer) and answer._asked.get("measurements") for answer in answers):
        yield "Your own results, as the notes describe."
    serves = [isinstance(answer, RecommendAnswer) for answer in answers]
    found = list(serving_sources().values()) if any(serves) else []
    found += [] if all(serves) else map(dict, training_sources().values())
    for who, places in by_text((f"{each['where']} ({each['licence']})", each["measured_by"]) for each in found).items():
        yield f"{who}: {'; '.join(places)}."


def _figures(gpus: Sequence[GPU]) -> Iterator[str]:
    citations = []
    for gpu in gpus:
        rows = list(gpu_figures(gpu))
        if own := [f"{row.figure} {row.value}" for row in rows if row.source == USER]:
            yield f"Your own figures for {gpu.id}: {', '.join(own)}."
        decisive = [row for row in rows if row.figure.startswith(_DECISIVE)]
        if unverified := [row.figure for row in decisive if not row.verified]:
            yield f"{gpu.id}: no source confirms {listed(unverified, 'or')}."
        keys = [row.source for row in decisive if row.verified]
        citations += [(gpu.id, f"{source.where} [{source.grade}]") for source in cited(keys).values()]
    yield from (f"{', '.join(ids)}: {where}." for where, ids in by_text(citations).items())
