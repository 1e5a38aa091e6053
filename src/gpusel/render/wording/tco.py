"""A comparison of owning, committing and renting, in words."""

from collections.abc import Iterator, Sequence
from datetime import date

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.tco.advice import TcoAdvice
from gpusel.advisor.tco.costing import Cards, Costing, TcoRow, Term, Way, totals
from gpusel.render.wording import prices
from gpusel.specs.gpu import GPU
from gpusel.specs.results import Range
from gpusel.text import listed, plural, rounded

SENTENCES = {
    "nobody_ports": "Porting is charged to no GPU: a bare sum is for leaving CUDA. To charge one, give {name}=USD.",
    "load_of_first": (
        "The load is what {gpu_count:,} {name} serve, which favours them a little: other fleets are rounded up. "
        "Give requests_per_s for your own."
    ),
}
_DOING: dict[Way, str] = {"own": "owning", "commit": "committing", "rent": "renting"}
_MOST_IN_SUMMARY = 3
_OWNING_COSTS = {"cooling": "cooling plant", "network": "network", "support": "support"}


def summary(advice: TcoAdvice) -> str:
    rows, terms = advice.rows, advice.query.costing.purchase.common
    if not rows:
        return "None of these GPUs can serve the model as asked."
    if not (known := [row for row in rows if totals(row)]):
        return f"No price is known for {listed(row.gpu for row in rows)}, to rent or to buy."
    term = prices.over(terms).capitalize()
    if advice.ranking.candidates:
        return " ".join([f"{term},", *_best_for_model(rows, advice.ranking), *_left_out(known)])
    if len(known) <= _MOST_IN_SUMMARY:
        verdicts = "; ".join(map(_verdict, known))
    else:
        groups = {way: [row.gpu for row in known if row.cheapest == way] for way in _DOING}
        parts = [f"{_DOING[way]} is cheapest for {listed(ids)}" for way, ids in groups.items() if ids]
        verdicts = "; ".join(parts) or "only one way is priced for each GPU"
    return " ".join([f"{term}: {verdicts}.", *_left_out(known)])


def brief_usd(usd: float, digits: int = 3) -> str:
    return f"${rounded(usd / 1e6, digits)}M" if usd >= 1e6 else f"${rounded(usd, digits)}"


def _verdict(row: TcoRow) -> str:
    (way, usd), *others = totals(row).items()
    fleet = f"{row.gpu_count:,} {row.gpu}"
    if not others:
        return f"{_DOING[way]} {fleet} costs {brief_usd(usd)}, with no other way priced"
    against = listed(f"{brief_usd(total)} to {other}" for other, total in others)
    pays = ""
    if row.own_usd is not None and row.rent_usd is not None:
        even = row.break_even_utilization
        pays = " (owning never pays)" if even is None else f" (owning beats renting from {even:.0%} use)"
    return f"for {fleet}, {_DOING[way]} is cheapest, {brief_usd(usd)} against {against}{pays}"


def per_million(row: TcoRow, way: Way) -> Range | None:
    found: Range | None = getattr(row, f"{'committed' if way == 'commit' else way}_usd_per_million_output_tokens")
    return found


def _best_for_model(rows: Sequence[TcoRow], ranking: Ranking[Term]) -> Iterator[str]:
    winner = next(row for row in rows if row.gpu == ranking.candidates[0].gpu.id)
    way, usd = next(iter(totals(winner).items()))
    cost = per_million(winner, way)
    assert cost is not None
    verb = "commit to" if way == "commit" else way
    yield (
        f"the cheapest way to serve {rounded(winner.output_tokens_per_s or 0)} output tokens/s is to {verb} "
        f"{winner.gpu_count:,} {winner.gpu}: about {brief_usd(usd, 2)}, "
        f"or ${rounded(cost.value, 2)} a million."
    )
    if winner.may_miss_targets:
        yield "It is within our error of missing the targets."
    if rivals := ranking.too_close[1:]:
        yield f"It is too close to call against {listed(rivals)}."
    if unknown := [row.gpu for row in rows if way not in totals(row)]:
        which = listed(unknown) if len(unknown) <= _MOST_IN_SUMMARY else f"{len(unknown)} other GPUs"
        yield f"The cost of {_DOING[way]} is unknown for {which}, which might be cheaper."


def _left_out(rows: Sequence[TcoRow]) -> Iterator[str]:
    """A rent covers everything, so a win for owning is only as good as the lines that it counts."""
    if missing := {line for row in rows for line in _won_without(row)}:
        lines = [name for line, name in _OWNING_COSTS.items() if line in missing]
        yield f"Owning leaves out {listed(lines)}, which a rent covers."
    counted = {frozenset(row.not_included) - {"porting"} for row in rows if row.own_usd is not None}
    if len(counted) > 1:
        yield "The costs of owning count different lines, so they are not like for like."


def _won_without(row: TcoRow) -> set[str]:
    return set(row.not_included) & set(_OWNING_COSTS) if row.cheapest == "own" else set()


def costing_notes(costing: Costing, gpus: Sequence[GPU], rows: Sequence[TcoRow], on: date) -> Iterator[str]:
    purchase = costing.purchase
    owned = [gpu for gpu, row in zip(gpus, rows, strict=True) if row.own_usd is not None]
    yield from prices.uneven_lines(purchase, owned)
    if unsure := [row.gpu for row in rows if row.may_miss_targets]:
        yield (
            f"At the slow end of its range, no fleet of {listed(unsure, 'or')} meets the targets (marked +), so the "
            "high ends of its cards and costs are only floors."
        )
    yield from _margins(rows)
    if len(rows) > 1 and rows[0].output_tokens_per_s is None:
        yield "Equal numbers of different GPUs do unequal work; give a model to compare equal throughput."
    yield from _spare_cards(costing, gpus, rows)
    yield from prices.rental_notes(costing.rent, gpus, on, "Rents")
    if unpriced := [row.gpu for row in rows if row.price is None]:
        yield f"No rent is known for {listed(unpriced)}; give price {unpriced[0]}=USD."
    yield from _commitments(costing, gpus, rows, on)
    yield from prices.node_price_notes(purchase, gpus, on)
    yield from prices.node_power_notes(purchase, [g for g in gpus if purchase.listings(g) or len(gpus) == 1])
    if charged := [id_ for id_, usd in costing.porting_usd.items() if usd]:
        yield f"Porting is charged to {listed(charged)}, whether owned, committed or rented."
    if owned and purchase.common.utilization < 1 and purchase.common.idle_power_share is None:
        yield "Electricity is the nodes' rated power in the hours used; give idle_power_share for the others."
    if too_hot := [row.gpu for row in rows if row.power_kw and row.racks is None]:
        yield f"A rack of {costing.rack_kw:g} kW cannot feed one node of {listed(too_hot)}; raise rack_kw."


def _margins(rows: Sequence[TcoRow]) -> Iterator[str]:
    margins = []
    for row in rows:
        if _won_without(row):
            own, next_best, *_ = totals(row).values()
            margins.append(f"{brief_usd((next_best - own) / row.nodes)} for {row.gpu}")
    if margins:
        yield f"Owning is no longer cheapest if, for a node, the missing lines reach {listed(margins)}."


def _spare_cards(costing: Costing, gpus: Sequence[GPU], rows: Sequence[TcoRow]) -> Iterator[str]:
    bought, rented = [], []
    for gpu, row in zip(gpus, rows, strict=True):
        for way, term in costing.terms(Cards(gpu, row.gpu_count)).items():
            if term.gpu_count == row.gpu_count:
                continue
            if way == "own":
                bought.append(f"{term.gpu_count:,} {row.gpu} for the {row.gpu_count:,} needed")
            else:
                rented.append(f"{plural(term.gpu_count, 'card')} of {row.gpu}")
    if bought:
        yield f"Servers are bought whole, so owning pays for {listed(bought)}."
    if rented:
        yield f"The provider sells whole nodes, so the rent is for {listed(dict.fromkeys(rented))}."


def _commitments(costing: Costing, gpus: Sequence[GPU], rows: Sequence[TcoRow], on: date) -> Iterator[str]:
    book = costing.committed
    priced = {gpu: price for gpu in gpus if (price := book.price(gpu))}
    own = {gpu: price for gpu, price in priced.items() if price.from_user}
    yield from prices.outliers(book, own)
    yield from prices.own_quote_notes(own, on)
    if public := [offer for gpu in priced if gpu not in own for offer in book.offers(gpu)]:
        yield f"Commitments are {book.base.title}{prices.provenance(public, on)}."
    if unpriced := [row.gpu for row in rows if row.committed_price is None]:
        yield f"No commitment is priced for {listed(unpriced)}; give committed_price {unpriced[0]}=USD."
