"""The prices in force for one question: a list, with the user's own laid over it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from gpusel.advisor.money.limits import NO_LIMITS, Limits
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.rules import NO_RULES, Rulebook
from gpusel.catalog.prices import NODE_GPUS, OffersByGpu, PriceList, node_listings
from gpusel.engine.ownership import owning_usd, used_hours
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.ownership import Ownership
from gpusel.specs.price import Kind, Offer, Price, cheapest, median_usd

EVERY_GPU = "*"  # the key of a figure that was given without a GPU's name

ByGpu = Mapping[str, float]


@dataclass(frozen=True)
class Purchase:
    """What it takes to own each GPU type. The mappings hold what the user gave, by GPU id."""

    common: Ownership
    node_price_usd: ByGpu = field(default_factory=dict)
    node_kw: ByGpu = field(default_factory=dict)
    by_gpu: Mapping[str, ByGpu] = field(default_factory=dict)  # under the names of Ownership's fields
    quotes: OffersByGpu = field(default_factory=dict)  # to buy a node

    def ownership(self, gpu: GPU) -> Ownership:
        own: dict[str, Any] = {name: given.get(gpu.id, given.get(EVERY_GPU)) for name, given in self.by_gpu.items()}
        return self.common._replace(**own)

    def gpu(self, gpu: GPU) -> GPU:
        kw = self.node_kw.get(gpu.id, gpu.node_kw)
        return gpu if kw == gpu.node_kw else gpu.replace(node_kw=kw)

    def listings(self, gpu: GPU) -> tuple[Offer, ...]:
        if usd := self.node_price_usd.get(gpu.id):
            return (Offer(usd, usd, "owned"),)
        if quotes := self.quotes.get(gpu.id):
            return (cheapest(quotes),)
        return node_listings(gpu.id) if gpu.gpus_per_node == NODE_GPUS else ()

    def node_usd(self, gpu: GPU) -> float | None:
        return median_usd(listings) if (listings := self.listings(gpu)) else None

    def hourly(self, gpu: GPU) -> tuple[Offer, ...]:
        """Each listing as the cost of a card-hour in use. Without the power, that cost is unknown."""
        kw, terms = self.node_kw.get(gpu.id, gpu.node_kw), self.ownership(gpu)
        if kw is None:
            return ()
        card_hours = gpu.gpus_per_node * used_hours(terms)
        return tuple(
            each._replace(
                low=owning_usd(1, each.low, kw, terms) / card_hours,
                high=owning_usd(1, each.high, kw, terms) / card_hours,
                min_gpus=max(each.min_gpus, gpu.gpus_per_purchase),
            )
            for each in self.listings(gpu)
        )


class Override(NamedTuple):
    """The user's own prices, from one place."""

    name: str
    offers: OffersByGpu


@dataclass(frozen=True, eq=False)
class PriceBook:
    base: PriceList
    purchase: Purchase
    overrides: Sequence[Override] = ()  # the first to price a GPU wins
    remarks: Sequence[Finding] = ()  # on the user's files
    buys: bool = False  # whether node prices bear on the answer
    counts_power: bool = False  # and whether node power does
    assumed: Mapping[str, Any] = field(default_factory=dict)
    unused: Mapping[str, Finding] = field(default_factory=dict)  # options that were given to no effect, and why
    quoted: Sequence[Override] = ()  # the user's files, with their quotes of every kind

    @property
    def assumptions(self) -> dict[str, Any]:
        return dict(self.assumed)

    @property
    def has_own_prices(self) -> bool:
        """Whether the user gave any, even if none could be read."""
        return bool(self.remarks) or any(given.offers for given in (*self.overrides, *self.quoted))

    def list_name(self, gpu: GPU) -> str:
        """Of the list or file that a GPU's price is from."""
        return next((override.name for override in self.overrides if gpu.id in override.offers), self.base.name)

    def offers(self, gpu: GPU) -> tuple[Offer, ...]:
        for override in self.overrides:
            if gpu.id in override.offers:
                return override.offers[gpu.id]
        if self.base.kind == "owned":
            return self.purchase.hourly(gpu)
        return self.base.offers.get(gpu.id, ())

    def quotes(self, gpu: GPU) -> tuple[Offer, ...]:
        """The user's rents for a GPU, of every kind and term, from the first file that has any."""
        return next((file.offers[gpu.id] for file in self.quoted if gpu.id in file.offers), ())

    def price(self, gpu: GPU) -> Price | None:
        return _price(self, gpu)

    def pricing(self, gpu: GPU, limits: Limits = NO_LIMITS, rules: Rulebook = NO_RULES) -> Pricing:
        return Pricing(
            gpu=self.purchase.gpu(gpu),
            price=self.price(gpu),
            node_price_usd=self.purchase.node_usd(gpu),
            is_bought=self.buys,
            utilization=self.utilization,
            whole_nodes=limits.whole_nodes,
            porting_usd=rules.porting_for(gpu),
            porting_years=rules.years,
        )

    def pricings(self, gpu: GPU, limits: Limits = NO_LIMITS, rules: Rulebook = NO_RULES) -> list[Pricing]:
        """One for each quote that is the cheapest for a fleet of some size; `pricing` is the first."""
        pricing = self.pricing(gpu, limits, rules)
        if pricing.price is None or not pricing.price.from_user:
            return [pricing]
        quotes, name = self.offers(gpu), self.list_name(gpu)
        return [pricing._replace(price=Price.of(quotes, name, quote)) for quote in _worth_signing(quotes)]

    @property
    def utilization(self) -> float:
        """The share of the hours that a price is paid for. The owned list loads idle hours on to those of use."""
        return self.purchase.common.utilization if self.base.kind == "owned" else 1

    def held_as(self, gpu: GPU) -> Kind | None:
        """`owned` or `committed` where the cards are paid for whether or not they work."""
        if (price := self.price(gpu)) is None:
            return None
        kind = "committed" if price.kind == "unstated" and self.base.kind == "committed" else price.kind
        return kind if kind in ("owned", "committed") else None


def quotes_of_kind(quotes: OffersByGpu, kinds: Sequence[Kind]) -> OffersByGpu:
    """For each GPU, its quotes of the first of these kinds that it has."""
    found: dict[str, tuple[Offer, ...]] = {}
    for kind in kinds:
        for id_, offers in quotes.items():
            if kept := tuple(offer for offer in offers if offer.kind == kind):
                found.setdefault(id_, kept)
    return found


def shared_kind(offers_of_each: Iterable[Sequence[Offer]], allowed: Sequence[Kind]) -> Kind | None:
    """The first allowed kind that every GPU has. A quote of no stated kind counts as on-demand."""
    shared = set(allowed)
    for offers in offers_of_each:
        if kinds := {offer.kind for offer in offers if offer.kind in allowed}:
            shared &= {"on-demand" if kind == "unstated" else kind for kind in kinds}
    return next((kind for kind in allowed if kind in shared), None)


def spot_aside(quotes: OffersByGpu, allowed: Collection[Kind]) -> OffersByGpu:
    """For each GPU, all its quotes but those for spot, unless it has no others."""
    found = {}
    for id_, offers in quotes.items():
        usable = tuple(offer for offer in offers if offer.kind in allowed)
        if usable:
            found[id_] = tuple(offer for offer in usable if offer.kind != "spot") or usable
    return found


def _worth_signing(quotes: Sequence[Offer]) -> list[Offer]:
    """The cheapest, and then each dearer one that a smaller minimum may make cheaper for a small fleet."""
    kept = []
    while quotes:
        best = cheapest(quotes)
        kept.append(best)
        quotes = [quote for quote in quotes if quote.min_gpus < best.min_gpus]
    return kept


@lru_cache(maxsize=256)
def _price(book: PriceBook, gpu: GPU) -> Price | None:
    offers = book.offers(gpu)
    return Price.of(offers, book.list_name(gpu)) if offers else None
