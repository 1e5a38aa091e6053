"""Prices under which a search finds the cards that the work needs, and leaves rounding them up to its caller."""

from dataclasses import fields

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.money.limits import NO_LIMITS, Limits
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.rules import NO_RULES, Rulebook
from gpusel.specs.gpu import GPU


class _SingleCards(Pricing):
    @property
    def block(self) -> int:
        return 1

    @property
    def minimum(self) -> int:
        return 1


class _ByTheCard(PriceBook):
    def pricing(self, gpu: GPU, limits: Limits = NO_LIMITS, rules: Rulebook = NO_RULES) -> Pricing:
        return _SingleCards(*super().pricing(gpu, limits, rules))

    def pricings(self, gpu: GPU, limits: Limits = NO_LIMITS, rules: Rulebook = NO_RULES) -> list[Pricing]:
        return [self.pricing(gpu, limits, rules)]


def by_the_card(book: PriceBook) -> PriceBook:
    return _ByTheCard(**{field.name: getattr(book, field.name) for field in fields(book)})
