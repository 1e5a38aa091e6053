import math
from itertools import combinations

import pytest

from gpusel.catalog.prices import price_list
from gpusel.specs.price import Offer, Price, median_usd


def market(*usd):
    return Price.of([Offer(each, each, "on-demand", f"seller {each}", source="feed") for each in usd], "on-demand")


@pytest.mark.parametrize("newcomer", [2.6, 3, 3.5, 4])
def test_a_third_seller_whom_neither_other_confirms_does_not_lower_the_price(newcomer):
    assert market(2, newcomer, 6).usd_per_gpu_hour == market(2, 6).usd_per_gpu_hour == 4


def test_two_sellers_who_agree_set_the_price_whatever_a_third_asks():
    assert market(3, 3.2, 9).usd_per_gpu_hour == 3.2
    assert market(0.5, 3, 3.2).usd_per_gpu_hour == 3


def test_scattered_offers_are_thin_for_longer():
    assert [market(*usd).thin for usd in [(3, 3), (3, 4, 5), (2, 4, 5), (2, 3, 4, 5), (2, 3, 4, 5, 6)]] == [
        True, False, True, True, False,
    ]  # fmt: skip


def test_the_error_grows_with_few_or_scattered_offers():
    assert market(3).log_error == pytest.approx(1.28 * 0.4)
    assert market(3).log_error > market(2, 3, 6).log_error > market(2.9, 3, 3.1).log_error
    assert Price.of([Offer(3, 3, "on-demand", "acme", source="feed")], "acme").log_error == 0


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_error_of_a_few_offers_covers_the_median_of_the_others(count):
    covered = []
    for offers in price_list("on-demand").offers.values():
        if len(offers) >= 9:
            for some in combinations(offers, count):
                price = Price.of(some, "on-demand")
                others = median_usd([offer for offer in offers if offer not in some])
                covered.append(abs(math.log(price.usd_per_gpu_hour / others)) <= price.log_error)
    assert 0.7 <= sum(covered) / len(covered) <= 0.92
