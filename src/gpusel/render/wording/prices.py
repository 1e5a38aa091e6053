"""What to tell a reader about the prices behind an answer: few notes, each for all the GPUs it is true of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from statistics import median

from gpusel.advisor.money.book import PriceBook, Purchase
from gpusel.catalog import prices
from gpusel.catalog.dates import age_days, today
from gpusel.render.wording import worded
from gpusel.render.wording.notes import Note
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU, UNVERIFIED, USER
from gpusel.specs.ownership import Ownership
from gpusel.specs.price import ENOUGH_OFFERS, Offer, Price, median_usd
from gpusel.text import by_text, dollars, in_years, listed, plural, quoted

SENTENCES = {
    "not_owned": "the costs of owning count only with `price_list=owned`",
    "not_bought": "nothing is bought without `price_list=owned` or `budget_usd`",
    "no_quotes": "it chooses among your own quotes, and these prices are from the {name} list",
    "never_idle": "at a utilization of 100% no hour is idle",
    "nobody_ports": "none of these GPUs needs porting, and none is on a platform that is new to the team",
}
OLD_AFTER_DAYS = 90
FAR = 3  # times the median offer, or a third of it
DEAR = 1.5  # times the median offer; as far below it is cheap

_DAYS_PER_MONTH = 365 / 12
_QUOTE_NAMES = {"owned": "purchase", "unstated": "unlabelled"}
_OPTIONAL_LINES = {
    "cooling_usd_per_node": "cooling plant",
    "network_usd_per_node": "network",
    "support_usd_per_node_year": "support",
    "resale_share": "resale",
}


def price_notes(book: PriceBook, gpus: Sequence[GPU], for_a_job: bool = False) -> list[Note]:
    """`for_a_job` where only the hours of one job are charged."""
    if not gpus:
        # A row that was skipped may be why no GPU qualifies.
        return [_about((), worded(remark)) for remark in book.remarks]
    return list(_notes(book, tuple(gpus), for_a_job, today()))


@lru_cache(maxsize=256)
def _notes(book: PriceBook, gpus: tuple[GPU, ...], for_a_job: bool, on: date) -> list[Note]:
    notes = list(_unused(book.unused))
    notes += rental_notes(book, gpus, on)
    notes += _other_quotes(book, gpus)
    if for_a_job:
        notes += _idle_hours(book, gpus)
    if book.base.kind == "owned":
        notes += _owned(book.purchase, [gpu for gpu in gpus if book.list_name(gpu) == book.base.name])
    elif unpriced := [gpu.id for gpu in gpus if book.price(gpu) is None]:
        notes.append(
            _about(unpriced, f"No {book.base.name} price for {listed(unpriced)}; give `price={unpriced[0]}=USD`.")
        )
    if book.buys:
        notes += node_price_notes(book.purchase, gpus, on)
    if book.counts_power:
        # Where every GPU must be bought, the power of one that cannot be is beside the point.
        running = [gpu for gpu in gpus if not book.buys or book.purchase.listings(gpu)]
        notes += node_power_notes(book.purchase, running)
    return [note if isinstance(note, Note) else _about((), note) for note in notes]


def _about(gpu_ids: Iterable[str], text: str) -> Note:
    return Note.about(text, *gpu_ids, topic="prices")


def _for_each(remarks: Iterable[tuple[str, str]]) -> Iterator[Note]:
    """From pairs of a GPU's id and a remark. An answer can narrow such a note to the GPUs that it shows."""
    for remark, ids in by_text(remarks).items():
        yield Note.for_each(remark, *ids, topic="prices")


def _unused(options: Mapping[str, Finding]) -> Iterator[str]:
    for why, which in by_text((f"`{option}`", worded(why)) for option, why in options.items()).items():
        yield f"{listed(which)} {'has' if len(which) == 1 else 'have'} no effect here: {why}."


def _idle_hours(book: PriceBook, gpus: Sequence[GPU]) -> Iterator[str]:
    if held := {gpu.id: kind for gpu in gpus if (kind := book.held_as(gpu))}:
        yield _about(
            held,
            f"Only the job's own hours are charged, though {listed(sorted(set(held.values())))} cards are paid for "
            "all the time. That holds if other work fills them; `gpusel plan` bills them throughout.",
        )


def rental_notes(book: PriceBook, gpus: Sequence[GPU], on: date, called: str = "Prices") -> Iterator[str]:
    """Those that could change the answer come first, since a short answer has room for few."""
    priced = {gpu: price for gpu in gpus if (price := book.price(gpu))}
    rented = {gpu: price for gpu, price in priced.items() if price.kind != "owned"}
    public = {gpu: price for gpu, price in rented.items() if not price.from_user}
    own = {gpu: price for gpu, price in rented.items() if price.from_user}
    yield from outliers(book, own)
    yield from map(worded, book.remarks)
    yield from _mixed(priced)
    yield from own_quote_notes(own, on)
    if public:
        which = f"The other {called.lower()}" if own else called
        origin = provenance([offer for gpu in public for offer in book.offers(gpu)], on)
        yield _about([gpu.id for gpu in public] if own else (), f"{which} are {book.base.title}{origin}.")
    if not book.base.provider:
        yield from _for_each((gpu.id, _thin(book, gpu, price)) for gpu, price in public.items() if price.thin)
    vague = [gpu.id for gpu in public if not book.offers(gpu)[0].form_stated]
    yield from _for_each((id_, "the provider does not say whether the card is SXM or PCIe") for id_ in vague)
    yield from _for_each((gpu.id, _minimum(book, gpu, price)) for gpu, price in rented.items() if price.min_gpus > 1)


def _minimum(book: PriceBook, gpu: GPU, price: Price) -> str:
    if not price.from_user:
        return f"rented only {price.min_gpus} cards at a time, so a fleet is billed for a multiple of that"
    if len(book.pricings(gpu)) > 1:
        return (
            f"your lowest rate needs at least {price.min_gpus} cards, so a small fleet may be billed on another quote"
        )
    return f"your quote is for at least {price.min_gpus} cards, and no fleet is billed for fewer"


def _other_quotes(book: PriceBook, gpus: Sequence[GPU]) -> Iterator[str]:
    """The kinds of quote that the user has, and that this answer passes over."""
    passed_over: dict[str, list[str]] = {}
    for gpu in gpus:
        used = {offer.kind for offer in book.offers(gpu) if offer.source is None}
        kinds = {offer.kind for offer in book.quotes(gpu)} - used
        if gpu.id in book.purchase.quotes and not book.buys:
            kinds.add("owned")
        if book.list_name(gpu) != USER:
            for kind in sorted(kinds):
                passed_over.setdefault(kind, []).append(gpu.id)
    if passed_over:
        names = [_QUOTE_NAMES.get(kind, kind) for kind in passed_over]
        if book.base.kind == "owned":
            hint = "`gpusel tco` weighs them against owning"
        elif stated := [kind for kind in passed_over if kind != "unstated"]:
            hint = f"try `price_kind={stated[0]}`"
        else:
            hint = "say in the file whether each is on-demand or committed"
        ids = dict.fromkeys(id_ for each in passed_over.values() for id_ in each)
        yield _about(ids, f"Your {listed(names)} quotes are not used here; {hint}.")


def provenance(offers: Sequence[Offer], on: date) -> str:
    """When and where offers are from, to end a sentence."""
    sources = prices.price_sources()
    credits = dict.fromkeys(sources[offer.source]["credit"] for offer in offers if offer.source)
    dates = sorted(offer.date for offer in offers if offer.date)
    months = " to ".join(dict.fromkeys(day[:7] for day in dates[:1] + dates[-1:]))
    when = f" of {months}" if dates else ", undated"
    if 0 < len(dates) < len(offers):
        when += " (some undated)"
    text = f"{when}, from {listed(credits)}"
    if dates and (age := _age(dates[0], on)):
        text += f". {'It is' if len(offers) == 1 else 'They are up to'} {age} old: get a quote"
    return text


def _age(day: str, on: date) -> str | None:
    days = age_days(day, on)
    return plural(days / _DAYS_PER_MONTH, "month") if days > OLD_AFTER_DAYS else None


def own_quote_notes(own: Mapping[GPU, Price], on: date) -> Iterator[str]:
    ages = {gpu.id: age for gpu, price in own.items() if price.date and (age := _age(price.date, on))}
    yield from _for_each((id_, f"your quote is {age} old") for id_, age in ages.items())


def outliers(book: PriceBook, gpus: Iterable[GPU]) -> Iterator[str]:
    for gpu in gpus:
        known = prices.market_offers(gpu.id)
        if far := _far_outside(book.offers(gpu), known):
            high = far.usd > median_usd(known)
            as_card = f" If it is a node's price, a card costs {dollars(far.usd / gpu.gpus_per_node)}."
            hint = as_card if high and gpu.gpus_per_node > 1 else ""
            # It names no GPU to go by, since a slip in a price may be why its GPU is not shown.
            yield f"Check your {dollars(far.usd)} a card-hour for {gpu.id}: {_beside(far, known)}.{hint}"


def _far_outside(own: Sequence[Offer], known: Sequence[Offer]) -> Offer | None:
    middle = median_usd(known)
    low = min(middle / FAR, *(offer.low for offer in known))
    high = max(middle * FAR, *(offer.high for offer in known))
    return next((offer for offer in own if not low <= offer.usd <= high), None)


def _beside(own: Offer, known: Sequence[Offer]) -> str:
    side = "above" if own.usd > median_usd(known) else "below"
    return f"it is far {side} the known prices ({spread(known)})"


def spread(offers: Sequence[Offer]) -> str:
    ends = min(offer.low for offer in offers), max(offer.high for offer in offers)
    return "-".join(dict.fromkeys(map(dollars, ends)))


def _mixed(priced: Mapping[GPU, Price]) -> Iterator[str]:
    """A negotiated quote against a list price is as uneven as spot against on-demand, or three years against one."""
    groups = by_text((gpu.id, _basis(price)) for gpu, price in priced.items())
    if len(groups) > 1:
        most = max(groups, key=lambda group: len(groups[group]))
        rest = groups.pop(most)
        parts = [f"{group} for {listed(ids)}" for group, ids in groups.items()]
        parts.append(f"{most} for {listed(rest) if len(rest) <= 2 else 'the rest'}")
        yield f"This mixes kinds of price, so it is not like for like: {'; '.join(parts)}."


def _basis(price: Price) -> str:
    kind = "" if price.kind == "unstated" else f"{price.kind} "
    if not price.from_user or price.kind == "owned":
        return f"the {kind}list"
    return f"your {price.term_months}-month {kind}price" if price.term_months else f"your {kind}price"


def _thin(book: PriceBook, gpu: GPU, price: Price) -> str:
    if price.offers >= ENOUGH_OFFERS:
        offers = book.offers(gpu)
        held = f"its {price.offers} offers are far apart ({spread(offers)})"
        if price.usd_per_gpu_hour > median_usd(offers):
            return f"{held}, so the price is their midpoint, and not the median of {dollars(median_usd(offers))}"
        return f"{held}; get a quote"
    if price.offers == 1 and price.provider and (leaning := _leaning(price.provider, book.base)):
        return f"the only offer is from {price.provider}, which charges {leaning}; get a quote"
    return f"the price rests on fewer than {ENOUGH_OFFERS} offers; get a quote"


def _leaning(provider: str, market: prices.PriceList) -> str | None:
    """How a provider prices the GPUs that have a real median, if that is far from everyone else."""
    ratios = {
        id_: median_usd(offers) / median_usd(market.offers[id_])
        for id_, offers in prices.offers_of(provider, market.kind).items()
        if len(market.offers.get(id_, ())) >= ENOUGH_OFFERS
    }
    if not ratios or 1 / DEAR < median(ratios.values()) < DEAR:
        return None
    return f"{median(ratios.values()):.1f} times the median for other GPUs"


def _owned(purchase: Purchase, gpus: Sequence[GPU]) -> Iterator[str]:
    if not (priced := [gpu for gpu in gpus if purchase.hourly(gpu)]):
        return
    terms = purchase.common
    left_out = [
        line
        for option, line in _OPTIONAL_LINES.items()
        if all(getattr(purchase.ownership(gpu), option) is None for gpu in priced)
    ]
    text = f"Prices are the cost of owning whole nodes {over(terms)}, as `gpusel tco` works it out for a flat load."
    if terms.utilization < 1:
        text += " They are for an hour of use, and include the cost of the idle hours."
    if terms.discount_rate:
        text += " They are equal payments whose present value is the total cost."
    if left_out:
        text += f" Not included: {listed(left_out)}."
    yield text
    yield from uneven_lines(purchase, priced)


def over(terms: Ownership) -> str:
    return f"over {in_years(terms.years)} at {terms.utilization * 100:.3g}% use"


def uneven_lines(purchase: Purchase, gpus: Sequence[GPU]) -> Iterator[str]:
    for option, line in _OPTIONAL_LINES.items():
        without = [gpu.id for gpu in gpus if getattr(purchase.ownership(gpu), option) is None]
        if 0 < len(without) < len(gpus):
            yield f"Not like for like: owning {listed(without)} leaves out {line}; give `{option}`."


def node_price_notes(purchase: Purchase, gpus: Sequence[GPU], on: date) -> Iterator[str]:
    listings = {gpu.id: purchase.listings(gpu) for gpu in gpus}
    for id_, own in listings.items():
        known = prices.node_listings(id_)
        if known and own and own[0].source is None and (far := _far_outside(own, known)):
            yield f"Check your node price of {dollars(far.usd)} for {id_}: {_beside(far, known)}."
    if public := {id_: each for id_, each in listings.items() if each and each[0].source}:
        origin = provenance([offer for each in public.values() for offer in each], on)
        most = max(map(len, public.values()))
        few = "one unconfirmed listing" if most == 1 else "a few unconfirmed listings"
        yield _about(public, f"The node price of {listed(public)} rests on {few}{origin}.")
    if missing := [id_ for id_, each in listings.items() if not each]:
        guesses = [f"{id_} {spread([guess])}" for id_ in missing if (guess := prices.unverified_node_price(id_))]
        unused = f" Unverified estimates, not used: {listed(guesses)}." if guesses else ""
        yield _about(missing, f"No node price for {listed(missing)}; give `node_price_usd={missing[0]}=USD`.{unused}")


def node_power_notes(purchase: Purchase, gpus: Sequence[GPU]) -> Iterator[str]:
    gpus = [purchase.gpu(gpu) for gpu in gpus]
    unverified = [gpu.id for gpu in gpus if gpu.node_kw and gpu.source_of("node_kw") == UNVERIFIED]
    yield from _for_each((id_, "the node's power is unverified") for id_ in unverified)
    if unknown := [gpu.id for gpu in gpus if gpu.node_kw is None]:
        yield _about(unknown, f"No node power for {listed(unknown)}; give `node_kw={unknown[0]}=KW`.")
    for gpu in gpus:
        cards_kw = (gpu.power_w or 0) * gpu.gpus_per_node / 1000
        if gpu.node_kw and gpu.node_kw < cards_kw:
            yield f"Check `node_kw` of {gpu.node_kw:g} for {gpu.id}: its cards alone can draw {cards_kw:g} kW."


def ignored_columns(file: str, columns: Sequence[str]) -> str:
    return f"Columns of {file} that were not read: {listed((quoted(column, 30) for column in columns), most=5)}."
