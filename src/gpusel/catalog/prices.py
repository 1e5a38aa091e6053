"""The named price lists, and the prices of whole nodes."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from gpusel.catalog.yaml_file import read_data
from gpusel.specs.price import ENOUGH_OFFERS, Kind, Offer

DEFAULT_LIST = "on-demand"
OWNED = "owned"
LATEST = "latest"  # the last download
MARKET_KINDS: tuple[Kind, ...] = ("on-demand", "spot", "committed")

OffersByGpu = Mapping[str, tuple[Offer, ...]]


class PriceList(NamedTuple):
    name: str
    title: str
    kind: Kind
    provider: str | None
    offers: OffersByGpu


@cache
def _index() -> Any:
    return read_data("prices/index.yaml").data


def list_names() -> list[str]:
    return [*_index()["lists"], OWNED, LATEST]


def price_sources() -> Mapping[str, Mapping[str, str]]:
    """Each source's `credit` and `where`."""
    return dict(_index()["sources"])


def why_left_out(provider: str, kind: Kind) -> str | None:
    """For a provider whose rows in the rental feed are not what a user would pay."""
    for row in _index()["left_out"]:
        if row["provider"] == provider and row.get("kind", kind) == kind:
            return str(row["why"])
    return None


def price_list(name: str) -> PriceList:
    return downloaded_list("on-demand") if name == LATEST else _built_in_list(name)


def downloaded_list(kind: Kind) -> PriceList:
    """Read each time, so that a notebook sees a refresh."""
    from gpusel.catalog.saved_prices import saved_rentals

    return PriceList(LATEST, f"median {kind} offers", kind, None, saved_rentals().by_gpu(kind))


@cache
def _built_in_list(name: str) -> PriceList:
    if name == OWNED:
        return PriceList(name, "the cost of owning", "owned", None, {})
    entry = _index()["lists"][name]
    provider = entry.get("provider")
    if provider:
        offers = sold_by(provider, _every_offer(entry["offers"], entry["kind"]))
    else:
        offers = _market(entry["offers"], entry["kind"])
    for vague, gpu in _index()["unspecified"].items():
        stand_ins = offers.pop(vague, ())
        if provider and stand_ins:
            offers.setdefault(gpu, tuple(offer._replace(form_stated=False) for offer in stand_ins))
    return PriceList(name, entry["title"], entry["kind"], provider, offers)


def sold_by(provider: str, offers: OffersByGpu) -> dict[str, tuple[Offer, ...]]:
    kept = {gpu: tuple(offer for offer in each if offer.provider == provider) for gpu, each in offers.items()}
    return {gpu: each for gpu, each in kept.items() if each}


def offers_of(provider: str, kind: Kind) -> OffersByGpu:
    """All that a provider is known to offer, also what enters no median."""
    if kind not in MARKET_KINDS:
        return {}
    offers = sold_by(provider, _every_offer(kind, kind))
    return {gpu: each for gpu, each in offers.items() if gpu not in _index()["unspecified"]}


def market_offers(gpu_id: str) -> list[Offer]:
    """Every sourced offer for a GPU, or for all GPUs if it has none: what a quote is checked against."""
    lists = [price_list(kind).offers for kind in MARKET_KINDS]
    own = [offer for offers in lists for offer in offers.get(gpu_id, ())]
    return own or [offer for offers in lists for each in offers.values() for offer in each]


def _market(file: str, kind: Kind) -> dict[str, tuple[Offer, ...]]:
    """The snapshot's offers, with those of other sources where it has too few for a median."""
    offers = dict(_every_offer(file, kind))
    for gpu, snapshot in _offers(_batches(file), kind, with_supplements=False).items():
        if len(snapshot) >= ENOUGH_OFFERS:
            offers[gpu] = snapshot
    return offers


@cache
def _every_offer(file: str, kind: Kind) -> OffersByGpu:
    return _offers(_batches(file), kind, with_supplements=True)


@cache
def _batches(file: str) -> Any:
    return read_data(f"prices/{file}.yaml").data


def _offers(batches: Any, kind: Kind, with_supplements: bool) -> OffersByGpu:
    offers: dict[str, tuple[Offer, ...]] = {}
    for batch in batches:
        if batch.get("supplement") and not with_supplements:
            continue
        for gpu, rows in batch["offers"].items():
            offers[gpu] = offers.get(gpu, ()) + tuple(_offer(batch, kind, *row) for row in rows)
    return offers


def _offer(batch: Any, kind: Kind, provider: str, usd: float | list[float], min_gpus: int = 1) -> Offer:
    low, high = usd if isinstance(usd, list) else (usd, usd)
    return Offer(low, high, kind, provider, batch["date"], min_gpus, batch["source"])


@cache
def _nodes() -> Any:
    return read_data("prices/nodes.yaml").data


NODE_GPUS = 8  # in every listing


@cache
def node_listings(gpu_id: str) -> tuple[Offer, ...]:
    return tuple(Offer(kind="owned", **row) for row in _nodes()["listings"].get(gpu_id, ()))


def unverified_node_price(gpu_id: str) -> Offer | None:
    found = _nodes()["unverified"].get(gpu_id)
    return Offer(*found) if found else None
