"""A comparison of owning, committing and renting, in words."""

from collections.abc import Iterator, Sequence

from gpusel.advisor.tco.advice import TcoAdvice
from gpusel.advisor.tco.rows import QuoteRow, TcoRow, Way, totals
from gpusel.engine.cost import nodes
from gpusel.render.cells import rough_usd
from gpusel.render.wording import prices, worded
from gpusel.render.wording.ranking import position, stakes
from gpusel.specs.results import Range
from gpusel.specs.workload import Targets, latency_name
from gpusel.text import dollars, in_years, listed, rounded

SENTENCES = {
    "nobody_ports": (
        "Porting is charged to no GPU: a bare sum applies only to GPUs that do not run CUDA. To charge one, give "
        "`porting_usd={name}=USD`."
    ),
    "load_of_first": (
        "The load is what {gpu_count:,} {name} serve, which favours them a little: other fleets are rounded up. "
        "Give `requests_per_s` for your own."
    ),
    "rent_follows_load": (
        "Rented cards are taken and given back by the hour. That needs an autoscaler, and a seller with cards free "
        "at your peak."
    ),
}
_DOING: dict[Way, str] = {"own": "owning", "commit": "committing", "rent": "renting", "hybrid": "a split"}
_TO_DO: dict[Way, str] = {"own": "to own", "commit": "to commit", "rent": "to rent", "hybrid": "for a split"}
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
        if advice.query.has_a_day and terms.utilization == 1:
            term = f"Over {in_years(terms.years)}"
        sentences = [f"{term},", *_best_for_model(advice), *_to_sign(advice), *_left_out(advice.best_first[:1], known)]
        return " ".join(filter(None, [worded(advice.looser_target) if advice.looser_target else "", *sentences]))
    if len(known) <= _MOST_IN_SUMMARY:
        verdicts = "; ".join(map(_verdict, known))
    else:
        groups = {way: [row.gpu for row in known if row.cheapest == way] for way in _DOING}
        parts = [f"{_DOING[way]} is cheapest for {listed(ids, most=5)}" for way, ids in groups.items() if ids]
        verdicts = "; ".join(parts) or "only one way is priced for each GPU"
    return " ".join([f"{term}: {verdicts}.", *_to_sign(advice), *_left_out(known, known)])


def brief_usd(usd: float, digits: int = 3) -> str:
    return f"${rounded(usd / 1e6, digits)}M" if usd >= 1e6 else f"${rounded(usd, digits)}"


def per_million(row: TcoRow, way: Way) -> Range | None:
    found: Range | None = getattr(row, f"{'committed' if way == 'commit' else way}_usd_per_million_output_tokens")
    return found


def quote_name(quote: QuoteRow) -> str:
    if quote.kind == "committed":
        return f"{quote.term_months}-month commitment" if quote.term_months else "commitment"
    return {"owned": "purchase", "unstated": "rent"}.get(quote.kind, f"{quote.kind} rent")


def why(advice: TcoAdvice) -> Iterator[str]:
    """Of the winner; or without a model, of all that owning wins."""
    serving = advice.query.serving
    if not (serving and advice.ranking.candidates):
        yield from _margins(advice, advice.best_first[:_MOST_IN_SUMMARY])
        return
    row = advice.best_first[0]
    fleet = f"{row.gpu_count:,} {row.gpu}"
    if row.gpu_count_low != row.gpu_count_high or row.may_miss_targets:
        more = " or more" if row.may_miss_targets else ""
        fleet += f" ({row.gpu_count_low:,} to {row.gpu_count_high:,}{more}, within our error)"
    varies = row.mean_gpu_count and row.mean_gpu_count < row.gpu_count
    text = f"{'The peak' if varies else 'The load'} takes {fleet}{_within(serving.targets)}."
    yield text + (f" The average hour takes {rounded(row.mean_gpu_count or 0)}." if varies else "")
    if row.break_even_utilization:
        even = f"Owning all of it beats renting from {row.break_even_utilization:.0%} use."
        yield f"That fleet is in use {row.utilization:.0%} of the time. {even}"
    yield from _margins(advice, [row])
    yield from stakes(advice.ranking, advice.ranking.candidates[0].cost, price_option=_price_option(advice))


def _price_option(advice: TcoAdvice) -> str:
    check = advice.ranking.stakes.check if advice.ranking.stakes else None
    way = next((term.way for term in advice.ranking.candidates if check and term.gpu.id == check.gpu), "rent")
    return {"rent": "price", "commit": "committed_price"}.get(way, "node_price_usd")


def _within(targets: Targets) -> str:
    limits = {"TTFT": targets.max_ttft_ms, "TPOT": targets.max_tpot_ms}
    kept = [f"the {latency_name(name, targets.percentile)} within {ms:,g} ms" for name, ms in limits.items() if ms]
    return f", to keep {listed(kept)}" if kept else ""


def _against(row: TcoRow) -> str:
    _, *others = totals(row).items()
    return listed(f"{brief_usd(usd)} {_TO_DO[way]}" for way, usd in others)


def _verdict(row: TcoRow) -> str:
    way, usd = next(iter(totals(row).items()))
    fleet = f"{row.gpu_count:,} {row.gpu}"
    if row.cheapest is None:
        return f"{_DOING[way]} {fleet} costs {brief_usd(usd)}, with no other way priced"
    pays = ""
    if row.own_usd is not None and row.rent_usd is not None:
        even = row.break_even_utilization
        pays = " (owning never pays)" if even is None else f" (owning beats renting from {even:.0%} use)"
    return f"for {fleet}, {_DOING[way]} is cheapest, {brief_usd(usd)} against {_against(row)}{pays}"


def _action(row: TcoRow, way: Way, billed_cards: int) -> str:
    """Servers are bought whole, and a seller may have a minimum, so more cards may be billed than are needed."""
    if way == "hybrid":
        base = row.hybrid_owned_gpus or 0
        return f"own {base:,} {row.gpu} and rent up to {row.gpu_count - base:,} more at the peak"
    if way == "rent" and (row.mean_gpu_count or row.gpu_count) < row.gpu_count:
        return f"rent up to {billed_cards:,} {row.gpu} as the load needs them"
    needed = f" ({row.gpu_count:,} needed)" if billed_cards > row.gpu_count else ""
    return f"{'commit to' if way == 'commit' else way} {billed_cards:,} {row.gpu}{needed}"


def _best_for_model(advice: TcoAdvice) -> Iterator[str]:
    winner = advice.best_first[0]
    way, usd = next(iter(totals(winner).items()))
    cost = per_million(winner, way)
    assert cost is not None
    action = _action(winner, way, advice.ranking.candidates[0].gpu_count)
    yield (
        f"the cheapest way to serve {rounded(winner.output_tokens_per_s or 0)} output tokens/s is to "
        f"{action}: about {brief_usd(usd, 2)}, or {rough_usd(cost.value)} a million tokens."
    )
    if advice.refusals:
        yield worded(advice.refusals)
    if winner.may_miss_targets:
        yield "It is within our error of missing the targets."
    yield position(advice.ranking)
    needed: Way = "own" if way == "hybrid" else way
    if unknown := [row.gpu for row in advice.rows if needed not in totals(row)]:
        which = listed(unknown) if len(unknown) <= _MOST_IN_SUMMARY else f"{len(unknown)} other GPUs"
        yield f"The cost of {_DOING[needed]} is unknown for {which}, which might be cheaper."


def _to_sign(advice: TcoAdvice) -> Iterator[str]:
    best = advice.to_sign[:_MOST_IN_SUMMARY]
    if not (best and advice.has_quotes):
        return
    least_usd = min(usd for row in advice.rows for usd in totals(row).values())
    offers = listed(map(_offer, best))
    if not advice.query.serving:
        yield f"The best of your quotes {'are' if len(best) > 1 else 'is'} {offers}."
    elif best[0].usd > least_usd + 0.01:
        yield f"The best of your quotes is {offers}, but it costs more: {brief_usd(best[0].usd)}."
    else:
        yield f"Sign {offers}."


def _offer(quote: QuoteRow) -> str:
    seller = f" from {quote.provider}" if quote.provider else ""
    rate = "" if quote.kind == "owned" else f" at {dollars(quote.usd_per_gpu_hour)}"
    return f"the {quote.gpu} {quote_name(quote)}{seller}{rate}"


def _left_out(winners: Sequence[TcoRow], rows: Sequence[TcoRow]) -> Iterator[str]:
    """A rent covers everything, so a win for owning is only as good as the lines that it counts."""
    if missing := {line for row in winners for line in _won_without(row)}:
        lines = [name for line, name in _OWNING_COSTS.items() if line in missing]
        yield f"Owning leaves out {listed(lines)}, which a rent covers."
    counted = {frozenset(row.not_included) - {"porting"} for row in rows if row.own_usd is not None}
    if len(counted) > 1:
        yield "The totals for owning include different costs, so they are not like for like."


def _won_without(row: TcoRow) -> set[str]:
    return set(row.not_included) & set(_OWNING_COSTS) if row.cheapest in ("own", "hybrid") else set()


def _margins(advice: TcoAdvice, rows: Sequence[TcoRow]) -> Iterator[str]:
    margins, cheapest = [], {ways.cards.gpu.id: ways.cheapest for ways in advice.ways}
    for row in rows:
        not_owning = [usd for way, usd in totals(row).items() if way in ("rent", "commit")]
        if _won_without(row) and not_owning and (term := cheapest[row.gpu]):
            usd_a_node = (not_owning[0] - term.cost) / nodes(term.gpu, term.gpu_count)
            margins.append(f"{brief_usd(usd_a_node)} a node for {row.gpu}")
    if margins:
        what = "Owning the base" if all(row.cheapest == "hybrid" for row in rows) else "Owning"
        yield f"{what} stops paying if the costs left out come to {listed(margins, 'or')}."
