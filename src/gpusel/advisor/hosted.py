"""The same traffic through a hosted API, and the rate from which self-hosting is cheaper."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front
from gpusel.advisor.serving.traffic import Arrivals, BatchJob, RequestRate, Users
from gpusel.specs.base import Spec
from gpusel.specs.hosted import ApiPrice, HostedPrices
from gpusel.units import HOURS_PER_MONTH, SECONDS_PER_HOUR

_MILLION = 1e6
# Rates at which a fleet is at its smallest, and so large that whole replicas no longer matter.
_TRICKLE_PER_S = 1e-9
_FLOOD_PER_S = 1e8
_MAX_STEPS = 200


class ApiCost(Spec):
    """`input` is the part of the prompt that is not cached. A figure that the traffic does not have is None."""

    price: ApiPrice
    usd_per_thousand_requests: float
    input_usd_per_thousand_requests: float
    cached_usd_per_thousand_requests: float
    output_usd_per_thousand_requests: float
    requests_per_s: float | None = None  # on average
    usd_per_month: float | None = None
    input_usd_per_month: float | None = None
    cached_usd_per_month: float | None = None
    output_usd_per_month: float | None = None
    usd: float | None = None  # of a job
    self_hosted_usd_per_thousand_requests: float | None = None  # on the best fleet
    is_cheaper: bool | None = None  # than that fleet
    break_even_requests_per_s: float | None = None  # self-hosting is cheaper at every mean rate above it
    first_break_even_requests_per_s: float | None = None  # and at none below this one


def api_price_of(given: Mapping[str, float], market: HostedPrices, model_id: str) -> ApiPrice | None:
    """The user's prices, and the median offer's for the rest. Without a stated discount, cached input is input."""
    offers = () if "input" in given and "output" in given else market.offers.get(model_id, ())
    usd: dict[str, float] = {}
    if offers:
        usd["input"] = _median(offer.input_usd_per_million for offer in offers)
        usd["output"] = _median(offer.output_usd_per_million for offer in offers)
        usd["cached"] = _median(offer.cached_usd_per_million or offer.input_usd_per_million for offer in offers)
    if "input" in given:
        usd["cached"] = given["input"]
    usd |= given
    if "input" not in usd or "output" not in usd:
        return None
    return ApiPrice(
        input_usd_per_million=usd["input"],
        cached_usd_per_million=usd["cached"],
        output_usd_per_million=usd["output"],
        given=tuple(given),
        offers=len(offers),
        date=market.date if offers else None,
        source=market.source if offers else None,
    )


def _median(values: Iterable[float]) -> float:
    from statistics import median

    return round(median(values), 9)  # without the noise that a sum leaves in the last bit


def api_cost(price: ApiPrice, front: Front, best: Fleet | None) -> ApiCost:
    lengths, traffic = front.query.lengths, front.query.traffic
    usd_per_request = {
        "input": (lengths.input_tokens - lengths.cached_input_tokens) * price.input_usd_per_million / _MILLION,
        "cached": lengths.cached_input_tokens * price.cached_usd_per_million / _MILLION,
        "output": lengths.output_tokens * price.output_usd_per_million / _MILLION,
    }
    request_usd = sum(usd_per_request.values())
    fields: dict[str, object] = {"price": price, "usd_per_thousand_requests": 1000 * request_usd}
    fields |= {f"{tokens}_usd_per_thousand_requests": 1000 * usd for tokens, usd in usd_per_request.items()}

    requests_per_s = best.served_tokens_per_s / lengths.output_tokens if best else None
    if isinstance(traffic, RequestRate):
        requests_per_s = traffic.requests_per_s
    if isinstance(traffic, BatchJob):
        fields["usd"] = traffic.requests * request_usd
    elif traffic.arrives and requests_per_s:
        # Owned cards may work only part of the hours, and the traffic then comes only in those.
        requests_per_month = requests_per_s * SECONDS_PER_HOUR * HOURS_PER_MONTH * front.query.prices.utilization
        fields |= {"requests_per_s": requests_per_s, "usd_per_month": requests_per_month * request_usd}
        fields |= {f"{tokens}_usd_per_month": requests_per_month * usd for tokens, usd in usd_per_request.items()}

    if best and best.price and requests_per_s:
        own_request_usd = best.cost / (best.work_hours * SECONDS_PER_HOUR * requests_per_s)
        fields["self_hosted_usd_per_thousand_requests"] = 1000 * own_request_usd
        fields["is_cheaper"] = request_usd < own_request_usd
        if not traffic.is_job:
            fields |= _break_evens(_rivals(front, best), request_usd * SECONDS_PER_HOUR)
    return ApiCost.model_validate(fields)


class _Growth(NamedTuple):
    """How a deployment's bill grows with the traffic."""

    fleet: Fleet
    smallest_usd_per_hour: float
    usd_per_hour_per_rate: float  # for each request a second, once it is large


def _rivals(front: Front, best: Fleet) -> list[_Growth]:
    """The best fleet, and each other that starts cheaper or grows cheaper than the rest: another rate may favour it."""
    if front.query.objective != "cost":
        return [_growth(best)]
    # Only the finalists of a simulated search are known to meet its targets.
    fleets = list(front.best)
    if not front.query.simulates:
        fleets = [fleet for leader in front.best for fleet in front.allowed(leader.gpu.id)]
    growths = [_growth(fleet) for fleet in fleets if fleet.price]
    rivals: list[_Growth] = []
    for growth in sorted(growths, key=lambda each: (each.smallest_usd_per_hour, each.usd_per_hour_per_rate)):
        if not rivals or growth.usd_per_hour_per_rate < rivals[-1].usd_per_hour_per_rate:
            rivals.append(growth)
    return [_growth(best), *rivals]


def _growth(fleet: Fleet) -> _Growth:
    return _Growth(fleet, _usd_per_hour(fleet, _TRICKLE_PER_S), _usd_per_hour(fleet, _FLOOD_PER_S) / _FLOOD_PER_S)


def _usd_per_hour(fleet: Fleet, requests_per_s: float) -> float:
    """Sized for another mean rate, with the same day and headroom."""
    traffic = fleet.query.traffic
    headroom = traffic.headroom if isinstance(traffic, RequestRate | Users) else 0.0
    scaled = RequestRate(requests_per_s, requests_per_s, headroom)
    if isinstance(traffic, Arrivals):
        peak = requests_per_s * traffic.peak_over_mean
        scaled = replace(scaled, peak_requests_per_s=peak, hourly_load=traffic.hourly_load, autoscale=traffic.autoscale)
    return replace(fleet, query=replace(fleet.query, traffic=scaled), confirmation=None).bill(hours=1)


def _break_evens(rivals: Sequence[_Growth], api_usd_per_hour_per_rate: float) -> dict[str, float]:
    """The API's bill is a line, and a fleet's a staircase, which the line may cross several times."""
    can_win = [rival for rival in rivals if rival.usd_per_hour_per_rate < api_usd_per_hour_per_rate]
    if not can_win:
        return {}

    def rate_that_pays_for(requests_per_s: float) -> float:
        return min(_usd_per_hour(rival.fleet, requests_per_s) for rival in can_win) / api_usd_per_hour_per_rate

    # Rounding up adds at most a replica and a block of cards, and neither costs more than the smallest fleet.
    surely_cheaper_per_s = min(
        2 * rival.smallest_usd_per_hour / (api_usd_per_hour_per_rate - rival.usd_per_hour_per_rate) for rival in can_win
    )
    return {
        "break_even_requests_per_s": _crossing(rate_that_pays_for, surely_cheaper_per_s),
        "first_break_even_requests_per_s": _crossing(rate_that_pays_for, _TRICKLE_PER_S),
    }


def _crossing(rate_that_pays_for: Callable[[float], float], requests_per_s: float) -> float:
    """The one nearest to the start. No step passes a crossing, so stopping early leaves a true bound."""
    for _ in range(_MAX_STEPS):
        previous, requests_per_s = requests_per_s, rate_that_pays_for(requests_per_s)
        if requests_per_s == previous:
            break
    return requests_per_s
