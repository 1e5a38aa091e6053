"""From a call's arguments to the price of a hosted API."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from gpusel.advisor.hosted import api_price_of
from gpusel.api.arguments import Arguments
from gpusel.api.options.option import Number, Option, several
from gpusel.catalog.hosted import hosted_prices
from gpusel.errors import FieldError
from gpusel.specs.hosted import MAX_USD_PER_MILLION, ApiPrice
from gpusel.text import quoted
from gpusel.units import parse_usd, within

# As the public functions accept it: {"input": 0.5, "output": 0.7}, "input=0.5,output=0.7" or a list.
PerToken = Mapping[str, Number] | Iterable[str] | str

_TOKENS = ("input", "output", "cached")
_EXAMPLE = "input=0.5,output=0.7,cached=0.1"
_NEXT_PAIR = re.compile(r"[,;\s]+(?=[a-z_]+\s*=)", re.IGNORECASE)
_MIN_USD_PER_MILLION = 0.0005  # below it, and above zero, a price is for one token or a thousand
_parse_usd = within(parse_usd, 0, MAX_USD_PER_MILLION, "USD a million tokens")


def _pairs(item: Any) -> list[tuple[Any, Any]]:
    if isinstance(item, Mapping):
        return list(item.items())
    if not isinstance(item, str) or "=" not in item:
        raise ValueError(f"{quoted(item)} does not say which tokens it is for; write {_EXAMPLE}")
    parts = [part.partition("=") for part in _NEXT_PAIR.split(item.strip())]
    return [(name, value) for name, _, value in parts]


def _token_prices(value: Any) -> dict[str, float] | None:
    if value in ("none", ["none"], ("none",)):
        return None
    prices: dict[str, float] = {}
    for name, typed in (pair for pairs in several(_pairs)(value) for pair in pairs):
        tokens = str(name).strip().lower()
        if tokens not in _TOKENS:
            raise ValueError(f"{quoted(name)} is not input, output or cached; write {_EXAMPLE}")
        usd = _parse_usd(typed)
        if 0 < usd < _MIN_USD_PER_MILLION:
            raise ValueError(f"{quoted(typed)} is too low for a million tokens; is it the price of one?")
        if prices.setdefault(tokens, usd) != usd:
            raise ValueError(f"two prices are given for {tokens}; keep one")
    return prices


HOSTED = {
    "api_price": Option(
        f"A hosted API's USD a million tokens, as {_EXAMPLE}, or none. Left out, the median of the model's offers.",
        "TOKENS=USD",
        _token_prices,
        repeatable=True,
    )
}


def api_price_in_force(arguments: Arguments) -> ApiPrice | None:
    """None where the model has no hosted offers and the user gave no price, or turned the comparison off."""
    given = arguments.given.get("api_price", {})
    if given is None:
        return None
    model_id = arguments.model.id
    price = api_price_of(given, hosted_prices(model_id, arguments.get("price_list")), model_id)
    if given and price is None:
        problem = f"needs both input and output, since no hosted offers are known for {model_id}; write {_EXAMPLE}"
        raise FieldError(("api_price",), problem)
    return price
