"""What a reader should know about the prices and the lines behind `tco`'s totals."""

from collections.abc import Iterator, Sequence
from datetime import date

from gpusel.advisor.tco.costing import Costing
from gpusel.advisor.tco.rows import TcoRow
from gpusel.advisor.tco.ways import Ways
from gpusel.engine.ownership import MONTHS_PER_YEAR
from gpusel.render.wording import prices
from gpusel.render.wording.cards import card_notes
from gpusel.specs.gpu import GPU
from gpusel.text import listed, plural


def costing_notes(costing: Costing, ways: Sequence[Ways], rows: Sequence[TcoRow], on: date) -> Iterator[str]:
    purchase, gpus = costing.purchase, [each.cards.gpu for each in ways]
    owned = [gpu for gpu, row in zip(gpus, rows, strict=True) if row.own_usd is not None]
    yield from prices.uneven_lines(purchase, owned)
    if unsure := [row.gpu for row in rows if row.may_miss_targets]:
        yield (
            f"If {listed(unsure, 'or')} is as slow as our error allows, no number of cards meets the targets. Its "
            "range is marked +, and the bill could be higher still."
        )
    if len(rows) > 1 and rows[0].output_tokens_per_s is None:
        yield "Equal numbers of different GPUs do unequal work; give `model` to compare equal throughput."
    on_rents = list(prices.rental_notes(costing.rent, gpus, on, "Rents"))
    on_cards = [*_terms(ways, purchase.common.years), *_spare_cards(ways), *card_notes(gpus)]
    # Beside the user's own quotes, it matters most which rents are not theirs.
    yield from [*on_rents, *on_cards] if costing.rent.has_own_prices else [*on_cards, *on_rents]
    if unpriced := [row.gpu for row in rows if row.price is None]:
        yield f"No rent is known for {listed(unpriced)}; give `price={unpriced[0]}=USD`."
    yield from _commitments(costing, gpus, rows, on)
    yield from prices.node_price_notes(purchase, gpus, on)
    yield from prices.node_power_notes(purchase, [g for g in gpus if purchase.listings(g) or len(gpus) == 1])
    if charged := [id_ for id_, usd in costing.porting_usd.items() if usd]:
        yield f"Porting is charged to {listed(charged)}, whether owned, committed or rented."
    if purchase.common.idle_power_share is None and any(row.own_usd and row.utilization < 1 for row in rows):
        yield "Idle servers are taken to draw no power; give `idle_power_share` to count it."
    if too_hot := [row.gpu for row in rows if row.power_kw and row.racks is None]:
        yield f"A rack of {costing.rack_kw:g} kW cannot feed one node of {listed(too_hot)}; raise `rack_kw`."


def _terms(ways: Sequence[Ways], years: float) -> Iterator[str]:
    months, renewed, outlasting = years * MONTHS_PER_YEAR, [], []
    for term in filter(None, (each.terms.get("commit") for each in ways)):
        term_months = term.price.term_months if term.price else None
        if term_months and term_months < months:
            renewed.append(f"{term.gpu.id} ({term_months} months)")
        if term.months > months + 1e-6:
            outlasting.append(f"{term.gpu.id} ({term.months:g} months in all)")
    if renewed:
        yield f"The commitment is taken to be renewed at the same price for {listed(renewed)}."
    if outlasting:
        yield f"A commitment that runs past your {months:g} months is billed to its end: {listed(outlasting)}."


def _spare_cards(ways: Sequence[Ways]) -> Iterator[str]:
    bought, rented = [], []
    for each in ways:
        gpu, needed = each.cards.gpu.id, each.cards.gpu_count
        for way, term in each.terms.items():
            if way == "hybrid" or term.gpu_count == needed:
                continue
            if way == "own":
                bought.append(f"{term.gpu_count:,} {gpu} ({needed:,} needed)")
            else:
                rented.append(f"{plural(term.gpu_count, 'card')} of {gpu}")
    if bought:
        yield f"Servers are bought whole, so owning pays for {listed(bought)}."
    if rented:
        yield f"The seller has a minimum order, so the rent is for {listed(dict.fromkeys(rented))}."


def _commitments(costing: Costing, gpus: Sequence[GPU], rows: Sequence[TcoRow], on: date) -> Iterator[str]:
    book = costing.committed
    priced = {gpu: price for gpu in gpus if (price := book.price(gpu))}
    own = {gpu: price for gpu, price in priced.items() if price.from_user}
    yield from prices.outliers(book, own)
    yield from prices.own_quote_notes(own, on)
    if public := [offer for gpu in priced if gpu not in own for offer in book.offers(gpu)]:
        yield f"Commitments are {book.base.title}{prices.provenance(public, on)}."
    if unpriced := [row.gpu for row in rows if row.committed_price is None]:
        yield f"No commitment is priced for {listed(unpriced)}; give `committed_price={unpriced[0]}=USD`."
