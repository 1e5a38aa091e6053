"""Downloads both feeds, and keeps each that is sound."""

import os
from typing import NamedTuple

from gpusel.catalog.dates import today
from gpusel.catalog.feeds.download import Download
from gpusel.catalog.feeds.rentals import read_rentals
from gpusel.catalog.feeds.tokens import read_tokens
from gpusel.catalog.feeds.values import FeedError
from gpusel.catalog.saved_prices import RENTALS_FILE, TOKENS_FILE, save
from gpusel.errors import GpuselError


class Feed(NamedTuple):
    name: str
    variable: str  # of the environment, which replaces the address
    url: str

    def download(self) -> Download:
        return Download(os.environ.get(self.variable, "").strip() or self.url)

    def failure(self, error: FeedError) -> str:
        where = f" at {self.variable}" if os.environ.get(self.variable) else ""
        return f"the {self.name} feed{where} {error}"


RENTAL_FEED = Feed(
    "rental",
    "GPUSEL_PRICE_FEED",
    "https://raw.githubusercontent.com/adriannutiu/gpu-rental-prices/main/data/latest.json",
)
TOKEN_FEED = Feed(
    "token",
    "GPUSEL_API_PRICE_FEED",
    "https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json",
)


def refresh() -> str | None:
    """Says why the token prices were not renewed, if so. Rents are of use without them, and so are kept."""
    rentals, tokens = RENTAL_FEED.download(), TOKEN_FEED.download()
    try:
        save(RENTALS_FILE, read_rentals(rentals.json()))
    except FeedError as error:
        raise GpuselError(f"{RENTAL_FEED.failure(error)}. Any prices saved earlier are unchanged") from None
    try:
        save(TOKENS_FILE, read_tokens(tokens.json(), today()))
    except FeedError as error:
        return TOKEN_FEED.failure(error)
    return None
