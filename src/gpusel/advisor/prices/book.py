"""The prices in force for one question: a list, with the user's own laid over it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from gpusel.advisor.limits import Pricing
from gpusel.advisor.prices import notes as price_notes
from gpusel.catalog.dates import today
from gpusel.catalog.prices import NODE_GPUS, OffersByGpu, PriceList, node_listings
from gpusel.engine.ownership import owning_usd, used_hours
from gpusel.specs.base import K, V
from gpusel.specs.gpu import GPU
from gpusel.specs.ownership import Ownership
from gpusel.specs.price import Kind, Offer, Price, median_usd

EVERY_GPU = "*"  # the key of a figure that was given without a GPU's name
_MOST_REMEMBERED = 256

ByGpu = Mapping[str, float]


@dataclass(frozen=True)
class Purchase:
    """What it takes to own each GPU type. The mappings hold what the user gave, by GPU id."""

    common: Ownership
    node_price_usd: ByGpu = field(default_factory=dict)
    node_kw: ByGpu = field(default_factory=dict)
    by_gpu: Mapping[str, ByGpu] = field(default_factory=dict)  # under the names of Ownership's fields

    def ownership(self, gpu: GPU) -> Ownership:
        own: dict[str, Any] = {word: each.get(gpu.id, each.get(EVERY_GPU)) for word, each in self.by_gpu.items()}
        return self.common._replace(**own)

    def gpu(self, gpu: GPU) -> GPU:
        kw = self.node_kw.get(gpu.id, gpu.node_kw)
        return gpu if kw == gpu.node_kw else gpu.replace(node_kw=kw)

    def listings(self, gpu: GPU) -> tuple[Offer, ...]:
        if usd := self.node_price_usd.get(gpu.id):
            return (Offer(usd, usd, "owned"),)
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
                min_gpus=gpu.gpus_per_node,
            )
            for each in self.listings(gpu)
        )


@dataclass(frozen=True, eq=False)
class PriceBook:
    base: PriceList
    purchase: Purchase
    overrides: Sequence[tuple[str, OffersByGpu]] = ()  # each with its name; the first to price a GPU wins
    remarks: Sequence[str] = ()  # on the user's files
    buys: bool = False  # whether node prices bear on the answer
    counts_power: bool = False  # and whether node power does
    assumed: Mapping[str, Any] = field(default_factory=dict)
    for_a_job: bool = False  # whether only the hours of one job are charged
    unused: Mapping[str, str] = field(default_factory=dict)  # words that were given to no effect, and why
    _prices: dict[GPU, Price | None] = field(default_factory=dict, init=False)
    _notes: dict[tuple[date | GPU, ...], list[str]] = field(default_factory=dict, init=False)

    @property
    def assumptions(self) -> dict[str, Any]:
        return dict(self.assumed)

    def offers(self, gpu: GPU) -> tuple[str, tuple[Offer, ...]]:
        """The offers behind a GPU's price, and the name of the list that they are from."""
        for name, offers in self.overrides:
            if gpu.id in offers:
                return name, offers[gpu.id]
        owned = self.base.kind == "owned"
        return self.base.name, self.purchase.hourly(gpu) if owned else self.base.offers.get(gpu.id, ())

    def price(self, gpu: GPU) -> Price | None:
        if gpu not in self._prices:
            name, offers = self.offers(gpu)
            return _remember(self._prices, gpu, Price.of(offers, name) if offers else None)
        return self._prices[gpu]

    def pricing(self, gpu: GPU) -> Pricing:
        price = self.price(gpu)
        usd, block = (price.usd_per_gpu_hour, price.min_gpus) if price else (None, 1)
        return Pricing(self.purchase.gpu(gpu), usd, self.purchase.node_usd(gpu), block, utilization=self.utilization)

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

    def notes(self, gpus: Sequence[GPU]) -> list[str]:
        """What a reader should know about these GPUs' prices."""
        on = today()
        key: tuple[date | GPU, ...] = (on, *gpus)
        found = self._notes.get(key)
        if found is None:
            found = _remember(self._notes, key, price_notes.notes(self, gpus, on))
        return list(found)


def quotes_of_kind(quotes: OffersByGpu, kinds: Sequence[Kind]) -> OffersByGpu:
    """For each GPU, its quotes of the first of these kinds that it has."""
    found: dict[str, tuple[Offer, ...]] = {}
    for kind in kinds:
        for id_, offers in quotes.items():
            if kept := tuple(offer for offer in offers if offer.kind == kind):
                found.setdefault(id_, kept)
    return found


def _remember(memory: dict[K, V], key: K, value: V) -> V:
    """A book outlives its question, and a sweep may bring any number of GPU variants."""
    if len(memory) >= _MOST_REMEMBERED:
        memory.clear()
    memory[key] = value
    return value
