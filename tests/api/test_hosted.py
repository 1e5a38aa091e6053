import math

import pytest

from gpusel import GpuselError
from gpusel.advisor.hosted import api_cost
from gpusel.advisor.recommend.advice import advise_fleets
from gpusel.api.arguments import Arguments
from gpusel.api.hosted import HOSTED, api_price_in_force
from gpusel.api.recommend import OPTIONS, recommend_query
from gpusel.render.wording.hosted import api_details, api_verdict

SECONDS_PER_MONTH = 730 * 3600
ON_H100 = {"model": "llama-8b", "gpu": "h100", "price": 3.6, "input_tokens": 1000, "output_tokens": 500}
PRICE = {"input": 1, "output": 2, "cached": 0.25}


def price_of(**keywords):
    return api_price_in_force(Arguments(OPTIONS | HOSTED, keywords))


def compared(**keywords):
    arguments = Arguments(OPTIONS | HOSTED, ON_H100 | {"api_price": PRICE} | keywords)
    advice = advise_fleets(recommend_query(arguments))
    best = advice.fleets[0] if advice.fleets else None
    return api_cost(api_price_in_force(arguments), advice.front, best), best


@pytest.mark.parametrize(
    ("model", "api_price", "expected"),
    [
        ("llama-70b", None, (0.5, 0.5, 0.71)),
        ("kimi-k2.5", None, (0.6, 0.1, 3)),  # five of its eight providers discount cached input
        ("llama-70b", "output=$2", (0.5, 0.5, 2)),
        ("gpt-oss-120b", ["input=1", "output=2"], (1, 1, 2)),
        ("phi-4", "Input=0.5, output=0.7,cached=0", (0.5, 0, 0.7)),
    ],
)
def test_the_price_is_the_users_or_the_median_offers(model, api_price, expected):
    price = price_of(model=model, api_price=api_price)
    assert (price.input_usd_per_million, price.cached_usd_per_million, price.output_usd_per_million) == expected


def test_without_a_price_there_is_no_comparison():
    assert price_of(model="phi-4") is None
    assert price_of(model="llama-70b", api_price="none") is None


@pytest.mark.parametrize(
    ("api_price", "message"),
    [
        (0.5, "which tokens"),
        ("prompt=1", "not input, output or cached"),
        ("input=-1", "out of range"),
        ({"input": 5e-7, "output": 7e-7}, "price of one"),
        ("input=1,input=2", "two prices"),
        ("input=€1", "not in US dollars"),
        ("input=1", "needs both"),
    ],
)
def test_a_bad_price_is_refused(api_price, message):
    with pytest.raises(GpuselError, match=f"api_price: .*{message}"):
        price_of(model="phi-4", api_price=api_price)


def test_input_cached_and_output_tokens_are_billed_apart_at_the_mean_rate():
    api, _ = compared(requests_per_s=0.1, peak_requests_per_s=0.3, cached_input_tokens=800)
    requests = 0.1 * SECONDS_PER_MONTH
    assert api.input_usd_per_month == pytest.approx(requests * 200 * 1e-6)
    assert api.cached_usd_per_month == pytest.approx(requests * 800 * 0.25e-6)
    assert api.output_usd_per_month == pytest.approx(requests * 500 * 2e-6)
    assert api.usd_per_month == pytest.approx(367.92)
    assert api.usd_per_thousand_requests == pytest.approx(1.40)
    # One card at $3.60 an hour is $0.001 a second.
    assert api.self_hosted_usd_per_thousand_requests == pytest.approx(10)
    assert api.break_even_requests_per_s == pytest.approx(0.001 / 0.0014)
    assert (
        api_verdict(api) == "A hosted API would cost less: $368 a month. Self-hosting wins from 0.71 requests a second."
    )
    assert "$0.20 for input, $0.20 for cached input and $1.00 for output" in api_details(api)[0]


def test_the_break_even_is_past_the_last_replica_that_loses():
    fixed = {"tp": 1, "pp": 1, "avoid": "all", "headroom": 0}
    _, best = compared(requests_per_s=1, **fixed)
    capacity_per_s = best.capacity.requests_per_s
    # A full card costs 70% of the API's bill. A second card then loses until 1.4 cards' worth, and a third until 2.1.
    request_usd = 0.001 / (0.7 * capacity_per_s)
    api, _ = compared(requests_per_s=1, api_price={"input": 0, "output": request_usd / 500 * 1e6}, **fixed)
    assert api.first_break_even_requests_per_s == pytest.approx(0.7 * capacity_per_s)
    assert api.break_even_requests_per_s == pytest.approx(2.1 * capacity_per_s)


@pytest.mark.parametrize(
    "traffic", [{}, {"daily_load": [1] * 16 + [4] * 8, "autoscale": True}, {"min_replicas": 3, "porting_usd": 1}]
)
def test_asking_again_on_either_side_of_the_break_even_agrees_with_it(traffic):
    question = {"api_price": {"input": 0.1, "output": 0.3}, **traffic}
    api, _ = compared(requests_per_s=1, **question)
    assert compared(requests_per_s=0.98 * api.first_break_even_requests_per_s, **question)[0].is_cheaper
    for factor in 1.02, 1.5, 4:
        assert compared(requests_per_s=factor * api.break_even_requests_per_s, **question)[0].is_cheaper is False


def test_an_api_below_a_full_cards_cost_is_never_beaten():
    api, _ = compared(requests_per_s=50, api_price={"input": 0.001, "output": 0.001})
    assert (api.is_cheaper, api.break_even_requests_per_s) == (True, None)
    assert "at any rate" in api_verdict(api)


def test_a_job_has_a_total_and_no_month():
    api, best = compared(requests=1_000_000)
    assert (api.usd, api.usd_per_month, api.break_even_requests_per_s) == (pytest.approx(2000), None, None)
    assert api.self_hosted_usd_per_thousand_requests == pytest.approx(3.6 * best.work_hours / 1000)


def test_without_traffic_there_is_a_break_even_and_no_month():
    api, _ = compared()
    assert (api.usd_per_month, api.break_even_requests_per_s) == (None, pytest.approx(0.001 / 0.002))


def test_users_are_billed_for_the_requests_that_they_send():
    api, _ = compared(users=100, think_time_s=1000)
    assert math.isclose(api.usd_per_month, 0.1 * SECONDS_PER_MONTH * 0.002, rel_tol=0.02)


@pytest.mark.parametrize("question", [{"max_tpot_ms": 1}, {"gpu": "mi210", "price": None}])
def test_without_a_priced_fleet_the_api_still_has_its_cost(question):
    api, _ = compared(requests_per_s=1, **question)
    assert (api.usd_per_month, api.is_cheaper) == (pytest.approx(5256), None)
    assert api_verdict(api) == "A hosted API would cost $5,260 a month."
