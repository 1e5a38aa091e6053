"""The feed of gpurentalprices.com: what providers charge for an hour of the built-in GPUs."""

import re
from collections import Counter
from statistics import median
from typing import Any

from gpusel.catalog import names
from gpusel.catalog.feeds.values import changed, day_in, name_in, number_in
from gpusel.catalog.gpus import built_in_gpu_names
from gpusel.catalog.prices import DEFAULT_LIST, price_list, why_left_out
from gpusel.catalog.saved_prices import RentalOffer, Rentals
from gpusel.specs.price import USD_PER_HOUR_LIMITS, Kind, median_usd

_KINDS: dict[str, Kind] = {"on-demand": "on-demand", "secure": "on-demand", "spot": "spot", "reserved": "committed"}
_WITHOUT_HOST = re.compile(r"gpu(?: rate)?[ -]only|billed (?:separately|apart)", re.IGNORECASE)
_MAX_MIN_GPUS = 1024
# Markets move by a factor of two or three. Cents for dollars are a factor of 100, and months for hours one of 730.
_OTHER_UNIT = 30


def read_rentals(feed: Any) -> Rentals:
    """Each provider counts once for a GPU and a kind of price, at its cheapest size."""
    rows = feed.get("offers") if isinstance(feed, dict) else None
    if not isinstance(rows, list):
        raise changed("it has no list of offers")
    day = day_in(feed.get("date")) or day_in(feed.get("generated_at"))
    if day is None:
        raise changed("it has no date")
    readable = [row for row in rows if _is_readable(row)]
    if 2 * len(readable) < len(rows):
        raise changed("most offers lack a provider, a GPU, a kind or an hourly price")

    gpu_ids = names.index(built_in_gpu_names())
    del gpu_ids["h100"]  # to a user it means SXM; in the feed, that the seller does not say
    left_out = Counter(unreadable=len(rows) - len(readable))
    offers = []
    for row in readable:
        gpu, kind = gpu_ids.get(names.spelling(row["gpu"])), _KINDS.get(row["kind"])
        if gpu is None:
            left_out["other_gpu"] += 1
        elif kind is None:
            left_out["other_kind"] += 1
        elif why := _fault(row, kind, feed.get("providers")):
            left_out[why] += 1
        else:
            offers.append(_offer(row, gpu, kind, day))
    _check_units(offers)
    return Rentals(date=day, offers=_cheapest_sizes(offers), left_out=dict(+left_out))


def _is_readable(row: Any) -> bool:
    if not isinstance(row, dict) or number_in(row.get("usd_hr"), *USD_PER_HOUR_LIMITS) is None:
        return False
    return all(name_in(row.get(key)) for key in ("provider", "gpu", "kind"))


def _fault(row: dict[str, Any], kind: Kind, providers: Any) -> str | None:
    """Why a user could not rent at this price."""
    if row.get("availability") == "out-of-stock":
        return "out_of_stock"
    if _WITHOUT_HOST.search(str(row.get("instance"))):
        return "without_host"
    scrape = providers.get(row["provider"]) if isinstance(providers, dict) else None
    if isinstance(scrape, dict) and scrape.get("stale"):
        return "frozen"
    return why_left_out(row["provider"].strip().lower(), kind)


def _offer(row: dict[str, Any], gpu: str, kind: Kind, feed_day: str) -> RentalOffer:
    commitment = row.get("commitment")
    months = number_in(commitment.get("months"), 1, 120) if isinstance(commitment, dict) else None
    return RentalOffer(
        gpu=gpu,
        provider=row["provider"].strip(),
        kind=kind,
        usd_per_gpu_hour=row["usd_hr"],
        min_gpus=int(number_in(row.get("min_gpus"), 1, _MAX_MIN_GPUS) or 1),
        term_months=int(months) if months and kind == "committed" else None,
        date=day_in(row.get("fetched_at")) or feed_day,
    )


def _check_units(offers: list[RentalOffer]) -> None:
    on_demand = [offer for offer in offers if offer.kind == "on-demand"]
    if not on_demand:
        raise changed("it has no on-demand offer for any built-in GPU")
    known = price_list(DEFAULT_LIST).offers
    ratios = [offer.usd_per_gpu_hour / median_usd(known[offer.gpu]) for offer in on_demand if offer.gpu in known]
    if ratios and not 1 / _OTHER_UNIT < median(ratios) < _OTHER_UNIT:
        raise changed("its prices do not look like dollars for a GPU-hour")


def _cheapest_sizes(offers: list[RentalOffer]) -> tuple[RentalOffer, ...]:
    cheapest: dict[tuple[str, str, Kind], RentalOffer] = {}
    for offer in sorted(offers, key=lambda offer: (offer.usd_per_gpu_hour, offer.min_gpus)):
        cheapest.setdefault((offer.gpu, offer.provider, offer.kind), offer)
    return tuple(cheapest.values())
