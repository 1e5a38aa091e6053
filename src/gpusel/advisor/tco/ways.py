"""Every way of having one fleet: each rent, each commitment, a purchase, and the splits of owning and renting."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.tco.rows import QuoteRow, Way
from gpusel.advisor.tco.terms import Cards, Term
from gpusel.catalog.prices import OWNED, price_list
from gpusel.engine import ownership
from gpusel.engine.ownership import MONTHS_PER_YEAR
from gpusel.specs.gpu import USER
from gpusel.specs.ownership import Ownership
from gpusel.specs.price import Offer, Price


@dataclass(frozen=True)
class Ways:
    cards: Cards
    rent_book: PriceBook
    committed_book: PriceBook
    porting_usd: float

    @cached_property
    def terms(self) -> dict[Way, Term]:
        """The cheapest of each way that has a price. The one that binds the buyer least comes first, to win a tie."""
        split = self.best_split
        found = [
            _cheapest(self._rents(self.cards)),
            _cheapest(self._commitments()),
            self._owned(self.cards),
            split if split and split.way == "hybrid" else None,
        ]
        return {term.way: term for term in found if term}

    @property
    def cheapest(self) -> Term | None:
        return _cheapest(self.terms.values())

    @cached_property
    def splits(self) -> list[Term]:
        """From owning nothing to owning all. The bill is a straight line between these, so the best is among them."""
        owned, rented = self._owned(self.cards), _cheapest(self._rents(self.cards))
        if not (self.cards.by_hour and owned and rented):
            return []
        block = owned.pricing.block
        bases = {
            rounding(cards / block) * block for cards in self.cards.by_hour for rounding in (math.floor, math.ceil)
        }
        bases = {owned.pricing.billed_cards(base) for base in bases}
        between = [self._split(base) for base in sorted(bases) if 0 < base < self.cards.gpu_count]
        return [rented, *between, owned]

    @property
    def best_split(self) -> Term | None:
        return _cheapest(self.splits)

    def with_unpriced(self) -> list[Term]:
        rent = self._rented(self._pricing(self.rent_book), self.cards)
        unpriced = [rent, self._committed(self._pricing(self.committed_book)), self._owning(self.cards)]
        return list(({term.way: term for term in unpriced} | self.terms).values())

    def ownership(self, cards: Cards) -> Ownership:
        """A quiet hour leaves owned cards idle, as an unused one does."""
        return self._asked._replace(utilization=self._asked.utilization * cards.mean_gpu_count / cards.gpu_count)

    def quotes(self) -> list[QuoteRow]:
        """All that the user was offered for this GPU, also what the rows pass over."""
        offered: list[Term | None] = [*self._rents(self.cards), *self._commitments(), self._owned(self.cards)]
        prices = [term.price for term in offered if term]
        for offer in self.rent_book.quotes(self.cards.gpu):
            pricing = self._pricing(self.rent_book, offer)
            if not any(_is_same(price, offer) for price in prices):
                is_committed = offer.kind == "committed"
                offered.append(self._committed(pricing) if is_committed else self._rented(pricing, self.cards))
        return [_quote_row(term, term.price) for term in offered if term and term.price and term.price.from_user]

    @property
    def _asked(self) -> Ownership:
        return self.rent_book.purchase.ownership(self.cards.gpu)

    def _rents(self, cards: Cards) -> list[Term]:
        return [self._rented(pricing, cards) for pricing in self._pricings(self.rent_book)]

    def _rented(self, pricing: Pricing, cards: Cards) -> Term:
        return Term("rent", pricing, cards, ownership.used_hours(self._asked), self._asked.years * MONTHS_PER_YEAR)

    def _commitments(self) -> list[Term]:
        return [self._committed(pricing) for pricing in self._pricings(self.committed_book)]

    def _committed(self, pricing: Pricing) -> Term:
        months = ownership.committed_months(self._asked.years, pricing.price.term_months if pricing.price else None)
        hours = ownership.paid_hours(self._asked._replace(years=months / MONTHS_PER_YEAR))
        return Term("commit", pricing, self.cards, hours, months)

    def _owned(self, cards: Cards) -> Term | None:
        term = self._owning(cards)
        return term if term.price else None

    def _owning(self, cards: Cards) -> Term:
        terms, purchase = self.ownership(cards), self.rent_book.purchase
        at_this_use = replace(purchase, common=purchase.common._replace(utilization=terms.utilization))
        pricing = self._pricing(PriceBook(price_list(OWNED), at_this_use, buys=True))
        return Term("own", pricing, cards, ownership.used_hours(terms), terms.years * MONTHS_PER_YEAR)

    def _split(self, base: int) -> Term:
        owned = self._owning(self.cards.up_to(base))
        return replace(owned, way="hybrid", peak=_cheapest(self._rents(self.cards.above(base))))

    def _pricings(self, book: PriceBook) -> Iterator[Pricing]:
        """A list has one price. The user's quotes each stand alone, since a minimum or a term can undo a low rate."""
        price = book.price(self.cards.gpu)
        if price is None:
            return
        if not price.from_user or price.price_list == USER:
            yield self._pricing(book)
            return
        quotes: Sequence[Offer] = [offer for offer in self.rent_book.quotes(self.cards.gpu) if offer.kind == price.kind]
        yield from (self._pricing(book, offer) for offer in quotes or book.offers(self.cards.gpu))

    def _pricing(self, book: PriceBook, offer: Offer | None = None) -> Pricing:
        pricing = book.pricing(self.cards.gpu)._replace(porting_usd=self.porting_usd)
        return pricing._replace(price=Price.of([offer], book.list_name(self.cards.gpu))) if offer else pricing


def quotes_of_split(term: Term) -> list[QuoteRow]:
    """The purchase of its base, where that is a quote of the user's; and then the rent of its peak, if that is too."""
    if not (term.peak and term.price and term.price.from_user):
        return []
    base = _quote_row(replace(term, peak=None), term.price)
    if not (term.peak.price and term.peak.price.from_user):
        return [base]
    return [base, _quote_row(term.peak, term.peak.price).model_copy(update={"usd": round(term.peak_usd, 2)})]


def _cheapest(terms: Iterable[Term]) -> Term | None:
    return min(terms, key=lambda term: round(term.cost, 2), default=None)


def _is_same(price: Price | None, offer: Offer) -> bool:
    return price is not None and price == Price.of([offer], price.price_list)


def _quote_row(term: Term, price: Price) -> QuoteRow:
    return QuoteRow(
        gpu=term.gpu.id,
        provider=price.provider,
        kind="committed" if term.way == "commit" else price.kind,
        term_months=price.term_months,
        usd_per_gpu_hour=price.usd_per_gpu_hour,
        gpu_count=term.gpu_count,
        billed_months=term.months,
        usd=round(term.cost, 2),
    )
