"""What an hour of a card costs, and the offers that say so."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from gpusel.specs.base import Spec
from gpusel.text import dollars, plural

Kind = Literal["on-demand", "spot", "committed", "owned", "unstated"]

ENOUGH_OFFERS = 3
ENOUGH_SCATTERED_OFFERS = 5
SCATTERED = 2  # the highest offer over the lowest
AGREEING = 1.25  # two sellers agree on a price within this ratio
USD_PER_HOUR_LIMITS = (0.01, 1000)

# The standard deviation of the log of sellers' prices for one GPU, which stands in where there are too few to show it.
_RENT_SIGMA = 0.4
_NODE_SIGMA = 0.2
_SIGMA_WEIGHT = 2  # in offers
_Z_80 = 1.28
_MEDIAN_ERROR = math.sqrt(math.pi / 2)  # over the error of a mean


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
    usd_per_gpu_hour: float  # the median of a list's offers, or the cheapest of the user's quotes
    low: float
    high: float
    offers: int
    date: str | None  # of the oldest offer: 2026-08-22, or 2026-08 or 2026 where no more is known
    kind: Kind
    price_list: str  # a list's name, the user's file, or "user" for a price given directly
    min_gpus: int = 1  # the quote's minimum, or the fewest cards that any of a list's offers sells
    from_user: bool = False
    provider: str | None = None  # where the price is one seller's
    term_months: int | None = None

    @classmethod
    def of(cls, offers: Sequence[Offer], price_list: str, quote: Offer | None = None) -> "Price":
        """A user can sign any of their quotes, so one of them is the price: `quote`, or else the cheapest."""
        from_user = offers[0].source is None
        behind = [quote or cheapest(offers)] if from_user else offers
        providers = {offer.provider for offer in behind}
        terms = {offer.term_months for offer in behind}
        return cls(
            usd_per_gpu_hour=median_usd(behind) if behind[0].kind == "owned" else guarded_median_usd(behind),
            low=min(offer.low for offer in offers),
            high=max(offer.high for offer in offers),
            offers=len(offers),
            date=min((offer.date for offer in behind if offer.date), default=None),
            kind=behind[0].kind,
            price_list=price_list,
            min_gpus=min(offer.min_gpus for offer in behind),
            from_user=from_user,
            provider=providers.pop() if len(providers) == 1 else None,
            term_months=terms.pop() if len(terms) == 1 else None,
        )

    @property
    def thin(self) -> bool:
        """Too few offers to stand for the market."""
        enough = ENOUGH_SCATTERED_OFFERS if self.high > SCATTERED * self.low else ENOUGH_OFFERS
        return self.offers < enough and not self.from_user

    @property
    def log_error(self) -> float:
        """Half the width of an 80% range for the market's price, as a natural logarithm.

        It is 0 for a price that is on offer to the user: their own, or that of the provider whose list they chose.
        """
        if self.from_user or self.provider == self.price_list:
            return 0.0
        usual = _NODE_SIGMA if self.kind == "owned" else _RENT_SIGMA
        # The range of n normal draws is about sqrt(n) standard deviations, and little more past a dozen.
        seen = math.log(self.high / self.low) / math.sqrt(min(self.offers, 13))
        gaps = self.offers - 1
        variance = (_SIGMA_WEIGHT * usual**2 + gaps * seen**2) / (_SIGMA_WEIGHT + gaps)
        of_median = _MEDIAN_ERROR if self.offers > 2 else 1  # the median of two is their mean
        return _Z_80 * of_median * math.sqrt(variance / self.offers)

    def __str__(self) -> str:
        parts: list[str | None]
        if self.kind == "owned" and self.from_user:
            parts = ["owned", "your node price", self.provider]
        elif self.from_user:
            parts = ["yours" if self.offers == 1 else f"1 of your {self.offers}", self.provider]
            if self.kind != "unstated":
                parts.append(self.kind)
            if self.term_months:
                parts.append(plural(self.term_months, "month"))
            if self.min_gpus > 1:
                parts.append(f"at least {self.min_gpus} cards")
        else:
            parts = [plural(self.offers, "offer")]
            if self.kind == "owned":
                parts = ["owned", plural(self.offers, "listing")]
            low, high = f"{self.low:.2f}", f"{self.high:.2f}"
            if low != high:
                parts.append(f"{low}-{high}")
        parts.append(self.date and self.date[:7])
        return f"{dollars(self.usd_per_gpu_hour)} ({', '.join(part for part in parts if part)})"


def cheapest(offers: Sequence[Offer]) -> Offer:
    """Of equal prices, the one that binds the buyer least."""
    return min(offers, key=lambda offer: (offer.usd, offer.min_gpus, offer.kind == "committed", offer.term_months or 0))


def median_usd(offers: Sequence[Offer]) -> float:
    # Importing `statistics` would take longer than reading the price lists.
    usd = sorted(offer.usd for offer in offers)
    middle = (usd[len(usd) // 2] + usd[(len(usd) - 1) // 2]) / 2
    return float(f"{middle:.15g}")  # without the noise that the sum leaves in the last bit


def guarded_median_usd(offers: Sequence[Offer]) -> float:
    """The median of three is one seller's price. If neither of the others agrees with it, it cannot lower theirs."""
    if len(offers) != 3:
        return median_usd(offers)
    low, middle, high = sorted(offers, key=lambda offer: offer.usd)
    if middle.usd <= AGREEING * low.usd or high.usd <= AGREEING * middle.usd:
        return middle.usd
    return max(middle.usd, median_usd([low, high]))
