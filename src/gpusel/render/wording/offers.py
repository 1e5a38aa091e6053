"""What `prices` says beside its table."""

from collections.abc import Iterator, Mapping, Sequence

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.offers import OfferRow
from gpusel.catalog.dates import today
from gpusel.render.wording import worded
from gpusel.render.wording.prices import provenance
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Offer
from gpusel.text import dollars, listed, plural

_LEFT_OUT = {
    "other_gpu": "for other GPUs, or for an H100 or A100 of unstated form",
    "other_kind": "serverless, community or marketplace",
    "out_of_stock": "out of stock",
    "without_host": "without the host",
    "frozen": "stale",
    "unreadable": "unreadable",
}


def offers_summary(rows: Sequence[OfferRow], refreshed: bool) -> str:
    start = "Downloaded today's prices. " if refreshed else ""
    if not rows:
        return f"{start}No offer matches."
    gpus = {row.gpu for row in rows}
    what = rows[0].gpu if len(gpus) == 1 else plural(len(gpus), "GPU")
    return f"{start}{plural(len(rows), 'offer')} for {what}, cheapest first."


def offers_notes(offers: Mapping[str, Sequence[Offer]], title: str | None) -> Iterator[str]:
    """`title` is that of the one list that was asked for."""
    if public := [offer for each in offers.values() for offer in each if offer.source]:
        yield f"Public prices are {title or 'offers'}{provenance(public, today())}."
        yield 'Each provider is listed once, at its cheapest size. Some list a "from" price; confirm it and the stock.'
    if vague := [gpu for gpu, each in offers.items() if not all(offer.form_stated for offer in each)]:
        yield f"The provider does not say whether its {listed(vague)} is SXM or PCIe."


def missing_offers(offers: Mapping[str, Sequence[Offer]]) -> Iterator[str]:
    if without := [gpu for gpu, each in offers.items() if not each]:
        yield f"No offer for {listed(without)}."


def sheet_notes(book: PriceBook, gpus: Sequence[GPU]) -> Iterator[str]:
    """What the user's files hold that the table does not."""
    yield from map(worded, book.remarks)
    purchases = [_purchase(gpu, quote) for gpu in gpus for quote in book.purchase.quotes.get(gpu.id, ())]
    if purchases:
        yield f"Your quotes to buy a node are {listed(purchases, most=8)}. `gpusel tco` weighs them against renting."


def _purchase(gpu: GPU, quote: Offer) -> str:
    seller = f" from {quote.provider}" if quote.provider else ""
    return f"{dollars(quote.usd)} for {gpu.id}{seller}"


def download_notes(left_out: Mapping[str, int], refreshed: bool) -> Iterator[str]:
    if left_out:
        counts = "; ".join(f"{count:,} {_LEFT_OUT.get(cause, cause)}" for cause, count in left_out.items())
        yield f"Rows of the feed that were left out: {counts}."
    if refreshed:
        yield "Other commands use these prices with `price_list=latest`."


def token_feed_failed(failure: str) -> str:
    return f"Hosted API prices were not renewed, and stay as they were: {failure}."


def hosted_summary(model_id: str, offers: int) -> str:
    if not offers:
        return f"No hosted offer is known for {model_id}; `gpusel recommend` takes your own as --api-price."
    return f"{plural(offers, 'hosted offer')} for {model_id}, cheapest first."
