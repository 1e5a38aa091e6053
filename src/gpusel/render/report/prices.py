"""The prices that a decision rests on, and the bills that the reader's own quotes would give."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.money.candidate import Candidate
from gpusel.advisor.money.limits import NO_LIMITS, Limits
from gpusel.advisor.money.ranking import Ranking
from gpusel.render.blocks import Paragraph, Table
from gpusel.render.cells import MISSING
from gpusel.render.report.elements import QuoteLine, QuoteRanking, Section
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Price
from gpusel.text import dollars, plural


def quote_line(candidate: Candidate, hours: float, book: PriceBook) -> QuoteLine:
    """The bill for so many hours of use. Cards that are owned are quoted by the server."""
    gpu, pricing, price = candidate.gpu, candidate.pricing, candidate.price
    label = f"{candidate.gpu_count:,} x {gpu.id}"
    gpu_hours = candidate.mean_gpu_count * hours
    porting_usd = pricing.porting_usd if candidate.is_job else pricing.porting_usd_per_hour(is_job=False) * hours
    is_owned = price.kind == "owned" if price else book.base.kind == "owned"
    if is_owned and gpu.node_kw:
        # The cost of owning is linear in the server's price, so two points give it.
        at_one, at_two = (_owning_usd_per_hour(book, gpu, millions * 1e6) * gpu_hours for millions in (1, 2))
        running_usd = 2 * at_one - at_two
        label += f", in servers of {gpu.gpus_per_node}"
        node_usd = pricing.node_price_usd if price else None
        return QuoteLine(gpu.id, label, node_usd, (at_two - at_one) / 1e6, running_usd + porting_usd, "node_price_usd")
    return QuoteLine(gpu.id, label, price.usd_per_gpu_hour if price else None, gpu_hours, porting_usd)


def _owning_usd_per_hour(book: PriceBook, gpu: GPU, node_usd: float) -> float:
    return replace(book.purchase, node_price_usd={gpu.id: node_usd}).hourly(gpu)[0].usd


def your_quotes(quotes: QuoteRanking, ranking: Ranking[Any], limits: Limits = NO_LIMITS) -> Section:
    about = (
        "Each GPU's best fleet, the cheapest first. A GPU is the cheapest whenever its price is below its break-even "
        "price. These bills are as uncertain as the predicted speeds."
    )
    if ranking.objective != "cost":
        about += f" The decision above is by {ranking.objective.replace('-', ' ')}, not by cost."
    if limits.max_usd_per_hour or limits.budget_usd:
        about += " A quote is not checked against your limit on cost."
    return Section("Ranking and your quotes", [Paragraph(about if quotes.lines else ""), quotes])


def prices_used(prices: Iterable[tuple[GPU, Price | None]]) -> Section:
    rows = {(gpu.id, price): _cells(gpu, price) for gpu, price in prices if price}
    header = ["GPU", "USD a GPU-hour", "Basis", "Date"]
    return Section("Prices used", [Table(header, list(rows.values()), text_columns=(0, 2))], "small")


def _cells(gpu: GPU, price: Price) -> list[str]:
    if price.kind == "owned":
        basis = ["owned", "your server price" if price.from_user else plural(price.offers, "listing")]
    else:
        basis = ["your price" if price.from_user else plural(price.offers, "offer")]
        basis += [] if price.kind == "unstated" else [price.kind]
    if price.provider:
        basis.append(price.provider)
    if price.term_months:
        basis.append(plural(price.term_months, "month"))
    if price.low < price.high:
        basis.append(f"{dollars(price.low)} to {dollars(price.high)}")
    if price.min_gpus > 1:
        basis.append(f"from {price.min_gpus} cards")
    return [gpu.id, dollars(price.usd_per_gpu_hour), ", ".join(basis), price.date or MISSING]
