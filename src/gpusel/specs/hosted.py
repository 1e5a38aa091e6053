"""What a hosted API charges for a model's tokens."""

from gpusel.specs.base import Spec

MAX_USD_PER_MILLION = 1000


class HostedOffer(Spec):
    """One provider's prices for a model."""

    provider: str
    input_usd_per_million: float
    output_usd_per_million: float
    cached_usd_per_million: float | None = None  # None where it states no discount


class HostedPrices(Spec):
    date: str
    source: str  # a key of the price index's sources
    offers: dict[str, tuple[HostedOffer, ...]]  # by model id, one for each provider


class ApiPrice(Spec):
    """The prices in force: the user's, or else the median offer's."""

    input_usd_per_million: float
    cached_usd_per_million: float
    output_usd_per_million: float
    given: tuple[str, ...] = ()  # those of input, cached and output that are the user's
    offers: int = 0  # behind the others
    date: str | None = None
    source: str | None = None
