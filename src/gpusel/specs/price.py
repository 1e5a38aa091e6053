"""What an hour of a card costs, and the offers that say so."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gpusel.specs.base import Spec
from gpusel.text import dollars, plural

Kind = Literal["on-demand", "spot", "committed", "owned", "unstated"]

ENOUGH_OFFERS = 3
USD_PER_HOUR_LIMITS = (0.01, 1000)


class Offer(NamedTuple):
    """One seller's price, for a card-hour or for a node. `low` and `high` differ where it gave a range."""

    low: float
    high: float
    kind: Kind = "unstated"
    provider: str | None = None
    date: str | None = None
    min_gpus: int = 1
    source: str | None = None  # a key of the index's sources; None for the user's own
    form_stated: bool = True  # False for an "H100" that may be SXM or PCIe
    term_months: int | None = None  # of a commitment; None if unstated

    @property
    def usd(self) -> float:
        return (self.low + self.high) / 2


class Price(Spec):
    usd_per_gpu_hour: float  # the median offer
    low: float
    high: float
    offers: int
    date: str | None  # of the oldest offer: 2026-08-22, or 2026-08 or 2026 where no more is known
    kind: Kind
    price_list: str  # a list's name, the user's file, or "user" for a price given directly
    min_gpus: int = 1  # the fewest cards that any of the offers sells
    from_user: bool = False
    provider: str | None = None  # where the price is one seller's
    term_months: int | None = None

    @classmethod
    def of(cls, offers: Sequence[Offer], price_list: str) -> "Price":
        return cls(
            usd_per_gpu_hour=median_usd(offers),
            low=min(offer.low for offer in offers),
            high=max(offer.high for offer in offers),
            offers=len(offers),
            date=min((offer.date for offer in offers if offer.date), default=None),
            kind=offers[0].kind,
            price_list=price_list,
            min_gpus=min(offer.min_gpus for offer in offers),
            from_user=offers[0].source is None,
            provider=offers[0].provider if len(offers) == 1 else None,
            term_months=offers[0].term_months if len(offers) == 1 else None,
        )

    @property
    def log_error(self) -> float:
        """Half the width of an 80% range for what the buyer will pay, as a natural logarithm."""
        return 0.0 if self.from_user else 0.35 / self.offers**0.5

    @property
    def thin(self) -> bool:
        """Too few offers to stand for the market."""
        return self.offers < ENOUGH_OFFERS and not self.from_user

    def __str__(self) -> str:
        if self.kind == "owned":
            basis = "owned, " + ("your node price" if self.from_user else plural(self.offers, "listing"))
        elif self.from_user:
            basis = "yours" if self.offers == 1 else f"{self.offers} of yours"
            basis += "" if self.kind == "unstated" else f", {self.kind}"
        else:
            basis = plural(self.offers, "offer")
        low, high = f"{self.low:.2f}", f"{self.high:.2f}"
        parts = [basis, low != high and f"{low}-{high}", self.date and self.date[:7]]
        return f"{dollars(self.usd_per_gpu_hour)} ({', '.join(part for part in parts if part)})"


def median_usd(offers: Sequence[Offer]) -> float:
    # Importing `statistics` would take longer than reading the price lists.
    usd = sorted(offer.usd for offer in offers)
    middle = (usd[len(usd) // 2] + usd[(len(usd) - 1) // 2]) / 2
    return float(f"{middle:.15g}")  # without the noise that the sum leaves in the last bit
