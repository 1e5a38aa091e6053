import pytest

from gpusel import GpuselError
from gpusel.api.arguments import Arguments
from gpusel.api.options.common import COMMON
from gpusel.api.options.limits import LIMITS
from gpusel.api.options.money import OWNERSHIP, PRICES
from gpusel.api.prices import price_book
from gpusel.catalog.lookup import built_in_catalog
from gpusel.render.wording.prices import price_notes

get_gpu = built_in_catalog().gpu


def ask(*gpus, **words):
    """The prices of these GPUs, and the notes as one text."""
    asked = Arguments(COMMON | LIMITS | PRICES | OWNERSHIP, words | {"gpu": gpus})
    book = price_book(asked)
    return *map(book.price, asked.gpus), " ".join(price_notes(book, asked.gpus))


def test_a_price_has_its_spread_date_offers_and_credit():
    price, notes = ask("h200")
    assert str(price) == "$4.50 (15 offers, 2.60-9.31, 2026-08)"
    assert not price.thin
    assert "gpurentalprices.com (CC BY 4.0)" in notes
    assert "Fewer than" not in notes


def test_suspect_and_unspecified_offers_stay_out():
    h100, mi250x, notes = ask("h100", "mi250x")
    assert (h100.offers, h100.low, h100.high) == (10, 2.25, 11.06)
    assert mi250x is None
    assert "No on-demand price for mi250x" in notes


def test_a_lone_offer_from_a_dear_provider_is_flagged():
    mi355x, mi325x, notes = ask("mi355x", "mi325x")
    assert mi355x.thin
    assert mi325x.thin
    assert "mi355x (1) and mi325x (1)" in notes
    assert f"Only oci prices mi355x, and it charges {14 / 6.79:.1f} times the median for b200" in notes
    assert "digitalocean" not in notes


def test_a_provider_list_labels_an_h100_of_unstated_form():
    h100, mi300x, notes = ask("h100", "mi300x", price_list="Digital Ocean")
    assert (h100.usd_per_gpu_hour, mi300x.usd_per_gpu_hour) == (4.41, 2.59)
    assert "SXM or PCIe" in notes
    assert "SXM or PCIe" not in ask("h100", price_list="runpod")[-1]


def test_age_follows_the_day(monkeypatch):
    assert "4 months old" in ask("h200")[-1]
    monkeypatch.setenv("GPUSEL_TODAY", "2026-10-01")
    assert "old" not in ask("h200")[-1]


def test_whole_nodes_are_named_only_when_no_offer_is_smaller():
    assert "whole nodes at these prices: mi325x (8 cards)." in ask("h100", "mi325x", price_list="spot")[-1]


def test_the_articles_prices_are_labelled():
    price, notes = ask("mi325x", price_list="clusterbid-spot")
    assert (price.low, price.usd_per_gpu_hour, price.high) == (0.9, 1.2, 1.5)
    assert "unverified" in notes


@pytest.mark.parametrize(
    "given", [{"H200": 2.1}, "h200=$2.10", ["h200-sxm = 2.10"], "b200=5,h200=2.10", {get_gpu("h200"): "2.1"}]
)
def test_a_given_price_overrides_and_the_mix_is_flagged(given):
    h200, mi300x, notes = ask("h200", "mi300x", price=given)
    assert (h200.usd_per_gpu_hour, h200.thin, mi300x.usd_per_gpu_hour) == (2.1, False, 3.22)
    assert "mixes price types" in notes
    assert "Check your" not in notes


def test_a_users_gpu_has_only_the_price_given():
    mine = get_gpu("h200").replace(id="mine")
    assert ask(mine)[0] is None
    assert ask(mine, price="mine=3")[0].usd_per_gpu_hour == ask(mine, price=3)[0].usd_per_gpu_hour == 3


def test_figures_for_the_wrong_thing_are_questioned():
    assert "a card costs $2.10" in ask("h200", price="h200=16.80")[-1]
    assert "far below" in ask("h200", price="h200=0.26")[-1]
    notes = ask("h200", price_list="owned", node_price_usd="h200=31,000", node_kw="h200=0.7")[-1]
    assert "Check your node price of $31,000" in notes
    assert "its cards alone can draw 5.6 kW" in notes


def test_quotes_of_different_kinds_are_not_averaged(tmp_path):
    path = tmp_path / "quotes.csv"
    path.write_text(
        "gpu,usd_per_hour,kind,date,region\nh200,3,on-demand,2026-01-05\nh200,4,on demand\nh200,2,spot\nb200,4,spot"
    )
    h200, b200, h100, notes = ask("h200", "b200", "h100", price_list=path)
    assert (h200.usd_per_gpu_hour, h200.offers, b200.kind, h100.price_list) == (3.5, 2, "spot", "on-demand")
    for expected in "median of your quotes", "h200-sxm (12 months)", "your spot price for b200", "'region'":
        assert expected in notes
    assert ask("h200", price_list=path, price="h200=5")[0].usd_per_gpu_hour == 5


def test_a_catalogs_prices_override_lists_of_their_kind(tmp_path):
    path = tmp_path / "catalog.yaml"
    path.write_text("gpus:\n  mine: {base: h200}\nprices:\n  mine: 3\n  h200: {usd_per_hour: 2.2, kind: committed}\n")

    def usd(**words):
        return [price and price.usd_per_gpu_hour for price in ask("mine", "h200", catalog=path, **words)[:2]]

    assert usd() == usd(price_list="committed") == [3, 2.2]
    assert usd(price_list="on-demand") == [3, 4.5]
    assert usd(price_list="owned")[0] is None


def test_owned_is_the_cost_of_an_hour_in_use():
    words = {"node_price_usd": "h200=300k", "node_kw": "h200=8", "utilization": "50%", "years": 4}
    price, _ = ask("h200", price_list="owned", **words)
    hours = 4 * 8760 / 2
    assert price.usd_per_gpu_hour == pytest.approx((300_000 + 8 * 0.1 * hours + 8 * 200 * 48) / 8 / hours)
    terms = price_book(Arguments(COMMON | OWNERSHIP, words)).pricing(get_gpu("h200"))
    assert (terms.gpu.node_kw, terms.node_price_usd, terms.price.usd_per_gpu_hour) == (8, 300_000, 4.5)


def test_owned_needs_a_sourced_node_price_and_a_power():
    mi355x, l40s, notes = ask("mi355x", "l40s", price_list="owned", node_price_usd="l40s=90k")
    assert mi355x is l40s is None
    assert "Unverified estimates, not used: mi355x $290,000" in notes
    assert "No node power for l40s" in notes


def test_unverified_power_is_named_when_a_limit_rests_on_it():
    assert "node power of b300 is unverified" in ask("b300", max_power_kw=100)[-1]
    assert "node power" not in ask("b300")[-1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"price": "h2000=2"}, "did you mean h200-sxm"),
        ({"price": "h200=2,10"}, "ambiguous"),
        ({"price": "h200=€2"}, "US dollars"),
        ({"price": "h200=0"}, "out of range"),
        ({"price": {"h200": float("nan")}}, "not a number"),
        ({"price": "2.10"}, "say which GPU"),
        ({"price": "quotes.csv"}, "price_list"),
        ({"price": ["h200=2", "h200-sxm=3"]}, "two values"),
        ({"price_list": "sopt"}, "the lists are on-demand, spot"),
        ({"price_list": "missing.csv"}, "cannot read"),
        ({"pue": 0.8}, "from 1 to 3"),
        ({"utilization": 50}, "50%"),
        ({"electricity_usd_per_kwh": 8}, "dollars a kWh"),
        ({"node_kw": "h200=8000"}, "500 kW"),
    ],
)
def test_bad_input(words, message):
    with pytest.raises(GpuselError, match=message):
        ask("h200", "b200", **words)
