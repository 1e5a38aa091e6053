from datetime import date

import pytest

from gpusel.catalog import prices
from gpusel.catalog.dates import age_days
from gpusel.catalog.gpus import built_in_gpu, built_in_gpu_names
from gpusel.specs.price import median_usd

LISTS = [prices.price_list(name) for name in prices.list_names() if name != prices.LATEST]


@pytest.mark.parametrize("price_list", LISTS, ids=lambda each: each.name)
def test_every_offer_is_dated_credited_and_for_a_known_gpu(price_list):
    assert set(price_list.offers) <= set(built_in_gpu_names())
    for offer in (offer for offers in price_list.offers.values() for offer in offers):
        assert age_days(offer.date, date(2026, 12, 25)) > 0
        assert prices.price_sources()[offer.source]["credit"]
        assert offer.form_stated or price_list.provider


def test_each_provider_that_rents_both_vendors_has_a_list():
    for kind in "on-demand", "spot":
        providers = {offer.provider for offers in prices.price_list(kind).offers.values() for offer in offers}
        for provider in providers:
            vendors = {built_in_gpu(gpu).vendor for gpu in prices.offers_of(provider, kind)}
            assert len(vendors) == 1 or provider in prices.list_names()


@pytest.mark.parametrize(
    ("gpu", "offers", "middle"),
    [
        ("h100-sxm", 10, (3.49 + 3.99) / 2),
        ("h200-sxm", 15, 4.80),
        ("b200", 10, (7.99 + 8.19) / 2),
        ("mi300x", 4, (2.99 + 3.45) / 2),
        ("gb200", 4, (10.50 + 16.00) / 2),  # one offer in the snapshot, and three from elsewhere
        ("l4", 5, 0.80),
    ],
)
def test_the_medians_of_october(gpu, offers, middle):
    listed = prices.price_list("on-demand").offers[gpu]
    assert len({offer.provider for offer in listed}) == len(listed) == offers
    assert median_usd(listed) == pytest.approx(middle)


def test_no_median_holds_a_price_without_its_host_out_of_stock_or_frozen():
    for kind in prices.MARKET_KINDS:
        sellers = {offer.provider for offers in prices.price_list(kind).offers.values() for offer in offers}
        assert not sellers & {"gcp", "daytona", "vultr", "latitude"}
    assert not prices.offers_of("aws", "spot")
    assert "mi300x" not in prices.price_list("runpod").offers
    assert "out of stock" in prices.price_list("vultr").title


def test_a_providers_own_list_keeps_what_enters_no_median():
    assert prices.price_list("oci").offers["b200"][0].usd == 112 / 8
    assert "oci" not in {offer.provider for offer in prices.price_list("on-demand").offers["b200"]}
