"""Hosted APIs' prices for the built-in models."""

from functools import cache
from typing import Any

from gpusel.catalog.prices import LATEST
from gpusel.catalog.yaml_file import read_data
from gpusel.specs.hosted import HostedOffer, HostedPrices


def hosted_prices(model_id: str, price_list: str | None) -> HostedPrices:
    """Those of the last download under `latest`, if it has the model; else the built-in ones."""
    if price_list == LATEST:
        from gpusel.catalog.saved_prices import saved_tokens

        downloaded = saved_tokens()
        if downloaded and model_id in downloaded.offers:
            return downloaded
    file = _built_in()
    offers = tuple(_offer(*row) for row in file["offers"].get(model_id, ()))
    return HostedPrices(date=file["date"], source=file["source"], offers={model_id: offers})


@cache
def _built_in() -> Any:
    return read_data("prices/hosted.yaml").data


def _offer(provider: str, input_usd: float, output_usd: float, cached_usd: float | None = None) -> HostedOffer:
    return HostedOffer(
        provider=provider,
        input_usd_per_million=input_usd,
        output_usd_per_million=output_usd,
        cached_usd_per_million=cached_usd,
    )
