from datetime import date

import pytest
import yaml

from gpusel.api.options.money import PRICES
from gpusel.catalog import prices
from gpusel.catalog.dates import age_days
from gpusel.catalog.gpus import built_in_gpu, built_in_gpu_names
from gpusel.specs.price import Price

LISTS = [prices.price_list(name) for name in prices.list_names()]


@pytest.mark.parametrize("price_list", LISTS, ids=lambda each: each.name)
def test_every_offer_is_dated_credited_and_for_a_known_gpu(price_list):
    assert price_list.name in PRICES["price_list"].help
    assert set(price_list.offers) <= set(built_in_gpu_names())
    for offer in (offer for offers in price_list.offers.values() for offer in offers):
        assert age_days(offer.date, date(2026, 12, 25)) > 0
        assert prices.price_sources()[offer.source]["credit"]
        assert offer.form_stated or price_list.provider


def test_each_provider_that_rents_both_vendors_has_a_list():
    vendors = {}
    for kind in "on-demand", "spot":
        for gpu, offers in prices.price_list(kind).offers.items():
            for offer in offers:
                vendors.setdefault((offer.provider, kind), set()).add(built_in_gpu(gpu).vendor)
    both = {provider for (provider, _), each in vendors.items() if len(each) == 2}
    assert both == {each.name for each in LISTS if each.name == each.provider}


def test_medians_agree_with_the_reference_summary(shared):
    summary = yaml.safe_load((shared / "facts" / "prices.yaml").read_text())["summary"]
    for gpu in summary.keys() & set(built_in_gpu_names()):
        for kind, expected in summary[gpu].items():
            offers = prices.price_list(kind.replace("_", "-")).offers.get(gpu)
            assert bool(offers) == bool(expected)
            if offers:
                price = Price.of(offers, kind)
                assert (price.offers, price.low, price.high) == (
                    expected["n"],
                    expected["min"],
                    expected["max"],
                )
                assert price.usd_per_gpu_hour == pytest.approx(expected["median"], abs=0.0051)
