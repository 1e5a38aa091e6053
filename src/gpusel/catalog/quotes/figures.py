"""From a figure on a sheet to the price of one card.

Sheets often leave open what a figure is for: `8x H200, 28.00` is a node's hour, and `8x H200, 3.50` a card's. The
readings differ severalfold, so the known prices of the GPU can tell them apart. A reading chosen so is always reported.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gpusel.catalog.prices import market_offers
from gpusel.catalog.quotes.phrases import Period
from gpusel.specs.price import median_usd
from gpusel.units import HOURS_PER_DAY, HOURS_PER_MONTH, HOURS_PER_YEAR, SECONDS_PER_HOUR

HOURS: dict[Period, float] = {
    "second": 1 / SECONDS_PER_HOUR,
    "minute": 1 / 60,
    "hour": 1,
    "day": HOURS_PER_DAY,
    "week": 7 * HOURS_PER_DAY,
    "month": HOURS_PER_MONTH,
    "year": HOURS_PER_YEAR,
    "once": HOURS_PER_YEAR,  # only to judge a purchase by: a card costs about a year of its rent
}
_CREDIBLE = 3.5  # times the median offer, or as far below it


class PriceReading(NamedTuple):
    usd: float
    period: Period
    cards: int

    @property
    def usd_per_card_hour(self) -> float:
        return float(f"{self.usd / self.cards / HOURS[self.period]:.12g}")

    def distance(self, gpu_id: str) -> float:
        """From the GPU's median offer, as a logarithm."""
        return abs(math.log(max(self.usd_per_card_hour, 1e-12) / _usual_usd(gpu_id)))

    def is_credible(self, gpu_id: str) -> bool:
        return self.distance(gpu_id) <= math.log(_CREDIBLE)


def credible_cards(usd: float, period: Period, counts: Sequence[int], gpu_id: str) -> list[int]:
    """Those of the counts that the figure could be for, in the order given; at worst, the nearest."""
    readings = [PriceReading(usd, period, cards) for cards in counts]
    credible = [reading.cards for reading in readings if reading.is_credible(gpu_id)]
    return credible or [min(readings, key=lambda reading: reading.distance(gpu_id)).cards]


def likeliest_period(usd: float, periods: Sequence[Period], counts: Sequence[int], gpu_id: str) -> Period:
    """Of those that the sheet names, the first that is credible; at worst, the nearest."""
    readings = [PriceReading(usd, period, cards) for period in periods for cards in counts]
    nearest = min(readings, key=lambda reading: reading.distance(gpu_id))
    return next((reading for reading in readings if reading.is_credible(gpu_id)), nearest).period


def unstated_period(
    usd: float, periods: Sequence[Period], counts: Sequence[int], node_cards: int, gpu_id: str
) -> Period | None:
    """An hour, or else the only one of the periods that is credible. A node's month and a card's price look alike."""
    if likeliest_period(usd, ["hour", *periods], [*counts, node_cards], gpu_id) == "hour":
        return "hour"
    readings = [PriceReading(usd, period, cards) for period in periods for cards in (*counts, node_cards)]
    credible = [reading for reading in readings if reading.is_credible(gpu_id)]
    if len({reading.period for reading in credible}) == 1 and credible[0].cards in counts:
        return credible[0].period
    return None


@lru_cache(maxsize=256)
def _usual_usd(gpu_id: str) -> float:
    return median_usd(market_offers(gpu_id))
