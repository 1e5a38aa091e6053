"""A hosted API against self-hosting."""

from gpusel.advisor.hosted import ApiCost
from gpusel.catalog.prices import price_sources
from gpusel.render.cells import money
from gpusel.specs.hosted import ApiPrice
from gpusel.text import listed, plural, rounded

_SAME_COST = 0.05  # well within our error in a fleet's bill
_SAME_RATE = 1.05  # two break-evens closer than this read as one


def api_verdict(api: ApiCost) -> str:
    """Belongs in an answer's first lines when the API is cheaper."""
    if api.usd_per_month is not None:
        bill = f"{money(api.usd_per_month, '$')} a month"
    elif api.usd is not None:
        bill = f"{money(api.usd, '$')} for the job"
    else:
        bill = f"{money(api.usd_per_thousand_requests, '$')} a thousand requests"
    if api.is_cheaper is None:
        return f"A hosted API would cost {bill}."
    self_hosted_usd = api.self_hosted_usd_per_thousand_requests
    if self_hosted_usd and abs(api.usd_per_thousand_requests / self_hosted_usd - 1) < _SAME_COST:
        return f"A hosted API would cost about the same: {bill}."
    verdict = f"A hosted API would cost {'less' if api.is_cheaper else 'more'}: {bill}."
    if api.usd is not None:
        return verdict
    if api.break_even_requests_per_s is None:
        return f"{verdict} Self-hosting like this costs more at any rate."
    return f"{verdict} Self-hosting {_wins(api.break_even_requests_per_s, api.first_break_even_requests_per_s)}."


def _wins(always_per_s: float, first_per_s: float | None) -> str:
    always = rounded(always_per_s, 2)
    if first_per_s is None or always_per_s < _SAME_RATE * first_per_s:
        return f"wins from {always} requests a second"
    return f"always wins from {always} requests a second, and sometimes from {rounded(first_per_s, 2)}"


def api_details(api: ApiCost) -> list[str]:
    """What a thousand requests cost, and where the prices are from."""
    parts = {
        "input": api.input_usd_per_thousand_requests,
        "cached input": api.cached_usd_per_thousand_requests,
        "output": api.output_usd_per_thousand_requests,
    }
    thousand = f"A thousand requests cost {money(api.usd_per_thousand_requests, '$')} through the API"
    if paid := [f"{money(usd, '$')} for {tokens}" for tokens, usd in parts.items() if usd]:
        thousand += f" ({listed(paid)})"
    if api.self_hosted_usd_per_thousand_requests is not None:
        thousand += f", and {money(api.self_hosted_usd_per_thousand_requests, '$')} self-hosted"
        if api.requests_per_s is None and api.usd is None:
            thousand += " at full use"
    caveat = "An API may quantise the model, limit your rate or miss your targets. Our costs leave out your staff."
    return [f"{thousand}.", api_price_note(api.price, with_cached=bool(parts["cached input"])), caveat]


def api_price_note(price: ApiPrice, with_cached: bool = True) -> str:
    rates = [f"{_exact(price.input_usd_per_million)} for input", f"{_exact(price.output_usd_per_million)} for output"]
    if with_cached:
        rates.insert(1, f"{_exact(price.cached_usd_per_million)} for cached input")
    text = f"A million tokens through the API cost {listed(rates)}"
    if price.source is None:
        if with_cached and "cached" not in price.given:
            return f"{text}. Add cached=USD to `api_price` if your provider charges less for cached input."
        return f"{text}, as you gave them."
    market = f"the median of {plural(price.offers, 'provider')}" if price.offers > 1 else "one provider's"
    market += f" in {str(price.date)[:7]}, from {price_sources()[price.source]['credit']}"
    if price.given:
        return f"{text}: yours for {listed(price.given)}, and otherwise {market}."
    return f"{text}: {market}."


def _exact(usd: float) -> str:
    """Token prices often have fractions of a cent."""
    return f"${usd:.2f}" if usd == round(usd, 2) else f"${usd:.4g}"
