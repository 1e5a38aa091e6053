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
    assert str(price) == "$4.80 (15 offers, 3.14-7.91, 2026-10)"
    assert not price.thin
    assert "gpurentalprices.com (CC BY 4.0)" in notes
    assert "fewer than" not in notes


def test_a_gpu_without_offers_has_no_price():
    mi250x, notes = ask("mi250x")
    assert mi250x is None
    assert "No on-demand price for mi250x" in notes


def test_a_lone_offer_from_a_dear_provider_is_flagged():
    mi355x, mi325x, notes = ask("mi355x", "mi325x")
    assert mi355x.thin
    assert mi325x.thin
    assert "mi325x: the price rests on fewer than 3 offers" in notes
    assert "mi355x: the only offer is from oci, which charges" in notes
    assert "digitalocean" not in notes


def test_one_seller_between_two_others_does_not_set_the_price():
    price, notes = ask("gh200")
    assert (price.usd_per_gpu_hour, price.thin) == (pytest.approx((2.29 + 6.50) / 2), True)
    assert "not the median of $3.02" in notes


def test_a_provider_list_labels_an_h100_of_unstated_form():
    h100, mi300x, notes = ask("h100", "mi300x", price_list="Digital Ocean")
    assert (h100.usd_per_gpu_hour, mi300x.usd_per_gpu_hour) == (4.41, 2.59)
    assert "SXM or PCIe" in notes
    assert "SXM or PCIe" not in ask("h100", price_list="runpod")[-1]


def test_age_follows_the_day(monkeypatch):
    assert "old" not in ask("h200")[-1]
    monkeypatch.setenv("GPUSEL_TODAY", "2027-03-01")
    assert "4 months old" in ask("h200")[-1]


def test_whole_nodes_are_named_only_when_no_offer_is_smaller():
    assert "mi325x: rented only 8 cards at a time" in ask("mi325x", price_list="vultr")[-1]
    assert "at a time" not in ask("h200")[-1]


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
    assert "mixes kinds of price" in notes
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
        "gpu,usd_per_hour,kind,date,region\nh200,3,on-demand,2026-01-05,EU\nh200,4,on demand\nh200,2,spot\nb200,4,spot"
    )
    h200, b200, h100, notes = ask("h200", "b200", "h100", price_list=path)
    assert (h200.usd_per_gpu_hour, h200.offers, b200.kind, h100.price_list) == (3, 2, "spot", "on-demand")
    for expected in "h200-sxm: your quote is 12 months old", "your spot price for b200", "'region'":
        assert expected in notes
    assert ask("h200", price_list=path, price="h200=5")[0].usd_per_gpu_hour == 5


@pytest.fixture
def quotes(tmp_path):
    path = tmp_path / "quotes.csv"
    path.write_text(
        "provider,gpu,usd_per_hour,kind,term_months,node_price_usd\n"
        "A,h200,2.60,reserved,12\nA,h200,1.50,spot\n"
        "B,b200,4.20,reserved,12\nC,b200,3.50,reserved,36\nD,b200,14,on-demand\nD,b200,2,spot\nE,b200,,,,400000\n"
        "F,mi300x,2.20,on-demand\nF,mi300x,1,spot\nG,h100,3,on-demand\nG,h100,2,reserved\n"
    )
    return path


def paid(*gpus, **words):
    return [price and price.usd_per_gpu_hour for price in ask(*gpus, **words)[:-1]]


def test_gpus_are_compared_on_a_kind_that_all_have_on_demand_first(quotes):
    assert paid("b200", "mi300x", "h100", price_list=quotes) == [14, 2.2, 3]
    assert paid("b200", "h200", "h100", price_list=quotes) == [3.5, 2.6, 2]
    assert paid("h200", "mi300x", price_list=quotes) == [1.5, 1]
    assert paid("b200", "l40s", price_list=quotes)[0] == 14  # beside a list price, which is on demand


def test_without_such_a_kind_each_is_on_its_cheapest_but_for_spot(quotes):
    *prices, notes = ask("b200", "h200", "mi300x", "h100", price_list=quotes)
    assert [price.usd_per_gpu_hour for price in prices] == [3.5, 2.6, 2.2, 2]
    assert "your 12-month committed price for h200-sxm; your on-demand price for mi300x" in notes
    assert "Your purchase and spot quotes are not used" in notes


def test_the_cheapest_quote_of_a_kind_applies_and_is_named(quotes):
    price, _ = ask("b200", price_list=quotes, price_kind="reserved")
    assert (price.provider, price.term_months, price.log_error) == ("C", 36, 0)
    assert str(price) == "$3.50 (1 of your 2, C, committed, 36 months)"


def test_price_kind_chooses_and_the_list_of_that_kind_fills_in(quotes):
    assert paid("b200", "h200", price_list=quotes, price_kind="spot") == [2, 1.5]
    assert paid("b200", "h200", price_list=quotes, price_kind="on-demand") == [14, 4.8]
    assert ask("mi300x", price_list=quotes, price_kind="committed")[0].price_list == "committed"
    assert ask("h200", price_kind="spot")[0].kind == "spot"
    assert "`price_kind` has no effect" in ask("h200", price_list="runpod", price_kind="spot")[-1]


def test_a_purchase_quote_is_the_node_price(quotes):
    words = {"price_list": quotes, "price_kind": "purchase", "node_kw": "b200=10"}
    price, _ = ask("b200", **words)
    hours = 3 * 8760
    assert price.usd_per_gpu_hour == pytest.approx((400_000 + 10 * 0.1 * hours + 10 * 200 * 36) / 8 / hours)
    assert (price.kind, price.provider) == ("owned", "E")
    assert ask("b200", **words, node_price_usd="b200=450k")[0].provider is None


def test_a_frame_is_read_as_a_sheet():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {"GPU": ["8x H200", "MI300X"], "Price per hour": [24, 2.5], "Term (months)": [12, None], "min_gpus": [None, 2]}
    )
    for given in frame, frame.set_index("GPU"):
        h200, mi300x, _ = ask("h200", "mi300x", price_list=given)
        assert (h200.usd_per_gpu_hour, h200.term_months, h200.price_list) == (3, 12, "your frame")
        assert (mi300x.usd_per_gpu_hour, mi300x.min_gpus) == (2.5, 2)
    assert paid("h200", price_list=pandas.Series({"h200": 2.125})) == [2.125]


def test_a_catalogs_prices_override_lists_of_their_kind(tmp_path):
    path = tmp_path / "catalog.yaml"
    path.write_text("gpus:\n  mine: {base: h200}\nprices:\n  mine: 3\n  h200: {usd_per_hour: 2.2, kind: committed}\n")

    def usd(**words):
        return [price and price.usd_per_gpu_hour for price in ask("mine", "h200", catalog=path, **words)[:2]]

    assert usd() == usd(price_list="committed") == [3, 2.2]
    assert usd(price_list="on-demand") == [3, 4.8]
    assert usd(price_list="owned")[0] is None


def test_owned_is_the_cost_of_an_hour_in_use():
    words = {"node_price_usd": "h200=300k", "node_kw": "h200=8", "utilization": "50%", "years": 4}
    price, _ = ask("h200", price_list="owned", **words)
    hours = 4 * 8760 / 2
    assert price.usd_per_gpu_hour == pytest.approx((300_000 + 8 * 0.1 * hours + 8 * 200 * 48) / 8 / hours)
    terms = price_book(Arguments(COMMON | OWNERSHIP, words)).pricing(get_gpu("h200"))
    assert (terms.gpu.node_kw, terms.node_price_usd, terms.price.usd_per_gpu_hour) == (8, 300_000, 4.8)


def test_owned_needs_a_sourced_node_price_and_a_power():
    mi355x, l40s, notes = ask("mi355x", "l40s", price_list="owned", node_price_usd="l40s=90k")
    assert mi355x is l40s is None
    assert "Unverified estimates, not used: mi355x $290,000" in notes
    assert "No node power for l40s" in notes


def test_unverified_power_is_named_when_a_limit_rests_on_it():
    assert "b300: the node's power is unverified" in ask("b300", max_power_kw=100)[-1]
    assert "power" not in ask("b300")[-1]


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
