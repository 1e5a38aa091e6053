"""Downloaded prices as arguments, since the next download replaces them."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gpusel.catalog.prices import DEFAULT_LIST, LATEST
from gpusel.render.blocks import Block, Command, Paragraph
from gpusel.specs.gpu import GPU, USER
from gpusel.specs.hosted import ApiPrice
from gpusel.specs.price import Price

GpuPrices = Sequence[tuple[GPU, Price | None]]

_FILE = "pinned-prices.csv"
_ABOUT = (
    "The downloaded prices are written out, since the next download replaces them. They then count as your own "
    "quotes, so the chance of being best leaves out their error."
)


class Pinned(NamedTuple):
    arguments: dict[str, Any]
    blocks: list[Block]  # to go before the command


def pin_download(as_typed: Mapping[str, Any], prices: GpuPrices, api_price: ApiPrice | None) -> Pinned:
    arguments = dict(as_typed)
    downloaded = list(dict.fromkeys((gpu.id, price) for gpu, price in prices if price and price.price_list == LATEST))
    if not downloaded:
        return Pinned(arguments, [])
    priced = list(dict.fromkeys(gpu for gpu, price in prices if price))
    if any(gpu not in priced for gpu, _ in prices):
        arguments["gpu"] = priced  # the built-in list would price the others
    if api_price:
        arguments["api_price"] = {
            "input": api_price.input_usd_per_million,
            "cached": api_price.cached_usd_per_million,
            "output": api_price.output_usd_per_million,
        }
    # `price` has no room for a block of cards or a kind.
    if all(price.min_gpus == 1 and price.kind == "on-demand" for _, price in downloaded):
        given = {gpu: price.usd_per_gpu_hour for gpu, price in prices if price and price.price_list in (LATEST, USER)}
        return Pinned(arguments | {"price_list": DEFAULT_LIST, "price": given}, [Paragraph(_ABOUT)])
    blocks: list[Block] = [Paragraph(_ABOUT), Command(f"Save this as {_FILE}", _sheet(downloaded)), Paragraph("Then:")]
    return Pinned(arguments | {"price_list": _FILE}, blocks)


def _sheet(prices: Sequence[tuple[str, Price]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["gpu", "usd_per_gpu_hour", "kind", "min_gpus"])
    # Six decimals, since 2.125 could be read as thousands.
    writer.writerows([gpu, f"{price.usd_per_gpu_hour:.6f}", price.kind, price.min_gpus] for gpu, price in prices)
    return text.getvalue().rstrip()
