"""Where a report's prices, measurements and GPU figures are from."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gpusel.advisor.browse import cited, gpu_figures
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.catalog import prices
from gpusel.catalog.measurements import serving_sources
from gpusel.catalog.training_runs import training_sources
from gpusel.render.blocks import Bullets, Paragraph
from gpusel.render.report.elements import Section
from gpusel.specs.gpu import GPU, USER
from gpusel.specs.hosted import ApiPrice
from gpusel.text import by_text, listed

if TYPE_CHECKING:
    from gpusel.advisor.training.advice import TrainAdvice

    Advice = FleetAdvice | TrainAdvice

_LEADERS = 3
_DECISIVE = ("usable_memory_gib", "bandwidth_gb_per_s", "dense_tflops", "link_gb_per_s", "node_kw")


def sources(advices: "Sequence[Advice]", api_price: ApiPrice | None = None) -> Section:
    gpus = list(dict.fromkeys(leader.gpu for advice in advices for leader in advice.ranking.candidates[:_LEADERS]))
    more = "These are for the leading GPUs; `gpusel show NAME` gives the source of every built-in figure of any GPU."
    credits = [line for advice in advices for line in _prices(advice)]
    if api_price and api_price.source:
        credits.append(prices.price_sources()[api_price.source]["where"])
    return Section(
        "Sources and credits",
        [
            Bullets("Prices", list(dict.fromkeys(credits))),
            Bullets("Measurements that the predictions are fitted to", list(_measurements(advices))),
            Bullets("GPU figures", list(_figures(gpus))),
            Paragraph(more if gpus else ""),
        ],
        "small",
    )


def gpus_asked(advice: "Advice") -> list[GPU]:
    if isinstance(advice, FleetAdvice):
        return list(dict.fromkeys(setup.gpu for setup in advice.query.setups))
    return list(advice.query.gpus)


def _prices(advice: "Advice") -> Iterator[str]:
    book, gpus = advice.query.prices, gpus_asked(advice)
    if own := [gpu.id for gpu in gpus if (price := book.price(gpu)) and price.from_user]:
        yield f"Your own prices for {listed(sorted(own))}."
    offers = [offer for gpu in gpus for offer in book.offers(gpu)]
    if book.buys:
        offers += [listing for gpu in gpus for listing in book.purchase.listings(gpu)]
    used = {offer.source for offer in offers}
    yield from (source["where"] for key, source in prices.price_sources().items() if key in used)


def _measurements(advices: "Sequence[Advice]") -> Iterator[str]:
    if any(isinstance(advice, FleetAdvice) and advice.query.pilot.files for advice in advices):
        yield "Your own results, as the notes describe."
    serves = [isinstance(advice, FleetAdvice) for advice in advices]
    found = list(serving_sources().values()) if any(serves) else []
    found += [] if all(serves) else map(dict, training_sources().values())
    for who, addresses in by_text(
        (f"{each['where']} ({each['licence']})", each["measured_by"]) for each in found
    ).items():
        yield f"{who}: {'; '.join(addresses)}."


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
        citations += [(gpu.id, f"{source.where} ({source.grade})") for source in cited(keys).values()]
    yield from (f"{', '.join(ids)}: {where}." for where, ids in by_text(citations).items())
