"""Limits that a fleet breaks."""

from collections.abc import Mapping

from gpusel.advisor.money.limits import Limit
from gpusel.text import dollars, listed, plural, rounded

SENTENCES: dict[str, str] = {}
_PURPOSES = {"budget_usd": " to buy", "max_power_kw": " of power"}
_MISSING = {
    "max_usd_per_hour": "no price is known (give `price={}=USD`)",
    "budget_usd": "no node price is known (give `node_price_usd={}=USD`)",
    "max_power_kw": "its servers' power is unknown (give `node_kw={}=KW`)",
}


def exceeded(limit: str, needed: float, allowed: float) -> str:
    return f"needs {amount(limit, needed)}, and `{limit}` allows {amount(limit, allowed)}"


def unchecked(limit: str, name: str) -> str:
    return f"`{limit}` cannot be checked: {_MISSING[limit].format(name)}"


def allowances(limits: Mapping[Limit, float]) -> str:
    """For a reader who does not know the options' names."""
    return listed(amount(limit, value) + _PURPOSES.get(limit, "") for limit, value in limits.items())


def amount(limit: str, value: float) -> str:
    match limit:
        case "max_power_kw":
            return f"{rounded(value)} kW"
        case "max_usd_per_hour":
            return f"{dollars(value)}/h"
        case "budget_usd":
            return dollars(value)
    return plural(value, "GPU")
