"""LiteLLM's price file: what providers charge for the tokens of the built-in models."""

import re
from datetime import date
from functools import cache
from typing import Any

from gpusel.catalog.feeds.values import changed, day_in, name_in, number_in
from gpusel.catalog.models import built_in_model, built_in_model_names
from gpusel.specs.hosted import MAX_USD_PER_MILLION, HostedOffer, HostedPrices

SOURCE = "token_feed"

_MILLION = 1e6
_MODES = ("chat", "responses")
_RESELLERS = ("openrouter", "vercel_ai_gateway")
_SPLIT_PROVIDERS = ("bedrock", "vertex_ai")  # listed once for each of their APIs
_REVISION = re.compile(r"-v?\d+:\d+$")  # Bedrock's
_POINT = re.compile(r"(?<=\d)p(?=\d)")  # Fireworks writes 3.1 as v3p1
_PREFIX = re.compile(r"^(?:databricks-|meta-|nvidia-)+")
# Tunings, formats and speed tiers of the same model.
_SUFFIX = re.compile(r"-(?:instruct|it|chat|hf|bf16|fp8|dynamic|turbo|fast|instant|versatile|basic|maas|\d+e)(?=-|$)")


def read_tokens(feed: Any, on: date) -> HostedPrices:
    """Each provider counts once for a model, at its cheapest region and tier. The feed has no date of its own."""
    if not isinstance(feed, dict):
        raise changed("it is not an object of models")
    cheapest: dict[str, dict[str, HostedOffer]] = {}
    for key, entry in feed.items():
        offer = _offer(entry, on) if isinstance(entry, dict) else None
        model = _model_of(key) if offer else None
        if offer and model:
            by_provider = cheapest.setdefault(model, {})
            by_provider[offer.provider] = min(by_provider.get(offer.provider, offer), offer, key=_in_and_out_usd)
    if not cheapest:
        raise changed("it has no price for any built-in model")
    offers = {model: tuple(sorted(each.values(), key=_in_and_out_usd)) for model, each in cheapest.items()}
    return HostedPrices(date=on.isoformat(), source=SOURCE, offers=offers)


def _in_and_out_usd(offer: HostedOffer) -> float:
    return offer.input_usd_per_million + offer.output_usd_per_million


def _offer(entry: dict[str, Any], on: date) -> HostedOffer | None:
    provider = name_in(entry.get("litellm_provider"))
    if provider is None or provider in _RESELLERS or entry.get("mode", "chat") not in _MODES:
        return None
    retired_on = day_in(entry.get("deprecation_date"))
    if retired_on and retired_on <= on.isoformat():
        return None
    input_usd = _per_million(entry.get("input_cost_per_token"))
    output_usd = _per_million(entry.get("output_cost_per_token"))
    if input_usd is None or output_usd is None:
        return None
    return HostedOffer(
        provider=next((name for name in _SPLIT_PROVIDERS if provider.startswith(name)), provider),
        input_usd_per_million=input_usd,
        output_usd_per_million=output_usd,
        cached_usd_per_million=_per_million(entry.get("cache_read_input_token_cost")),
    )


def _per_million(usd_per_token: object) -> float | None:
    """A zero is a free trial or a gap in the file, and no price."""
    usd = number_in(usd_per_token, 0, MAX_USD_PER_MILLION / _MILLION)
    return float(f"{usd * _MILLION:.6g}") if usd else None


def _model_of(key: str) -> str | None:
    """Bedrock and OCI put a region and a maker first, with dots: us.meta.llama3-3-70b-instruct-v1:0."""
    parts = key.rpartition("/")[2][:200].split(".")
    for start in range(min(len(parts), 3)):
        if model := _models().get(_spelling(".".join(parts[start:]))):
            return model
    return None


def _spelling(name: str) -> str:
    name = _POINT.sub(".", _REVISION.sub("", name.lower())).replace("llama-v", "llama-")
    return re.sub(r"[\W_]+", "", _SUFFIX.sub("", _PREFIX.sub("", name)))


@cache
def _models() -> dict[str, str]:
    """By their ids and Hub ids. Short aliases such as llama-70b do not say which release is meant."""
    models = {}
    for id_, aliases in built_in_model_names().items():
        hub_ids = [name for name in (built_in_model(id_).hub_id, *aliases) if name and "/" in name]
        for name in (id_, *hub_ids):
            models[_spelling(name.rpartition("/")[2])] = id_
    return models
