"""Owning the base and renting the peak, and which quote to sign."""

import math

import pytest
from pytest import approx

from gpusel import tco

HOURS = 3 * 8760
# One card serves this load, so `min_replicas` can set the fleet.
LIGHT = {"model": "llama-8b", "requests_per_s": 0.1}
BUSY = {"model": "llama-70b", "precision": "fp8", "avoid": "all", "tp": 1, "pp": 1, "requests_per_s": 40}
# A node costs $240,000 and nothing to run, which is $1.14 a card-hour.
PRICES = {"price": 4, "committed_price": 3, "node_price_usd": 240_000}
FREE_TO_RUN = {"electricity_usd_per_kwh": 0, "rack_usd_per_kw_month": 0}
SHORT_PEAK = [1] * 20 + [4] * 4


def quiet_and_peak(**options):
    """The cards for each of the day's two loads, asked for one at a time."""
    rates = (40 * load / 1.5 for load in (1, 4))
    return [tco("b200", **BUSY | {"requests_per_s": rate}, **options).rows[0].gpu_count for rate in rates]


def test_each_way_of_serving_a_day():
    quiet, peak = quiet_and_peak()
    answer = tco("b200", **BUSY, **PRICES, **FREE_TO_RUN, daily_load=SHORT_PEAK)
    (row,) = answer.rows

    def split_usd(nodes):
        rented = (20 * max(quiet - 8 * nodes, 0) + 4 * max(peak - 8 * nodes, 0)) / 24
        return 240_000 * nodes + 4 * rented * HOURS

    all_nodes = math.ceil(peak / 8)
    best = min(range(all_nodes + 1), key=split_usd)
    assert 0 < best < all_nodes
    assert (row.gpu_count, row.hybrid_owned_gpus, row.cheapest) == (peak, 8 * best, "hybrid")
    assert (row.rent_usd, row.hybrid_usd, row.own_usd) == approx([split_usd(n) for n in (0, best, all_nodes)])
    assert row.committed_usd == approx(3 * peak * HOURS)
    assert row.utilization == approx((20 * quiet + 4 * peak) / 24 / peak)
    assert f"own {8 * best} b200 and rent up to {peak - 8 * best} more" in answer.summary
    assert "100% use" not in answer.summary
    millions = 40 * 1024 * 3600 * HOURS / 1e6
    assert row.hybrid_usd_per_million_output_tokens.value == approx(split_usd(best) / millions)


@pytest.mark.parametrize(("price", "way"), [(0.5, "rent"), (400, "own")])
def test_the_best_split_may_be_all_of_one_way(price, way):
    (row,) = tco("b200", **BUSY, **PRICES | {"price": price, "committed_price": 500}, daily_load=SHORT_PEAK).rows
    assert (row.cheapest, row.hybrid_usd) == (way, getattr(row, f"{way}_usd"))
    assert row.hybrid_owned_gpus == (0 if way == "rent" else 8 * row.nodes)


def test_quiet_hours_draw_the_idle_power():
    quiet, peak = quiet_and_peak()
    power = {"node_kw": 10, "pue": 1, "electricity_usd_per_kwh": 0.1, "idle_power_share": 0.3}
    (row,) = tco("b200", **BUSY, **PRICES, **power, daily_load=SHORT_PEAK).rows
    busy = (20 * quiet + 4 * peak) / 24 / peak
    assert row.lines_usd["electricity"] == approx(math.ceil(peak / 8) * HOURS * (busy + 0.3 * (1 - busy)))
    assert sum(row.lines_usd.values()) == approx(row.own_usd)


def test_a_peak_alone_is_not_rented_all_day():
    answer = tco("b200", **BUSY, **PRICES, peak_requests_per_s=100)
    (row,) = answer.rows
    # The mean is 40% of the peak, and each hour rounds up by less than a card.
    assert 0.4 * (row.gpu_count - 1) <= row.rent_usd / 4 / HOURS <= 0.4 * row.gpu_count + 1
    assert any("fall once a day" in note for note in answer.notes)
    (held,) = tco("b200", **BUSY, **PRICES, peak_requests_per_s=100, autoscale=False).rows
    assert (held.rent_usd, held.hybrid_usd) == (approx(4 * row.gpu_count * HOURS), None)


def test_people_and_traces_have_days_too(tmp_path):
    people = tco("b200", model="llama-8b", users=20_000, think_time_s=30, daily_load=SHORT_PEAK, **PRICES).rows[0]
    assert people.rent_usd < 0.5 * 4 * people.gpu_count * HOURS
    seconds = [3600 * (hour + n / (10 * load)) for hour, load in enumerate(SHORT_PEAK) for n in range(10 * load)]
    lines = "".join(f"{second},1000,200\n" for second in [*seconds, 86_400])
    (tmp_path / "day.csv").write_text(f"timestamp_s,input_tokens,output_tokens\n{lines}")
    traced = tco("b200", **BUSY | {"requests_per_s": 100}, trace=tmp_path / "day.csv", **PRICES).rows[0]
    assert traced.hybrid_usd <= traced.rent_usd < 0.6 * 4 * traced.gpu_count * HOURS


def test_a_steady_load_has_no_split():
    assert tco("b200", **BUSY).rows[0].hybrid_usd is tco("b200").rows[0].hybrid_owned_gpus is None


def test_the_picture_shows_the_day_and_each_split():
    answer = tco("b200", **BUSY, **PRICES, daily_load=SHORT_PEAK)
    (row,), (day, splits) = answer.rows, answer.plot().axes[:2]
    assert sum(bar.get_height() for bar in day.patches) == approx(24 * row.mean_gpu_count)
    curve = dict(map(tuple, splits.lines[0].get_xydata()))
    assert min(curve, key=curve.get) == row.hybrid_owned_gpus


@pytest.fixture
def quoted(tmp_path):
    def ask(lines, *gpus, **options):
        (tmp_path / "quotes.csv").write_text("provider,gpu,usd_per_hour,kind,term_months,min_gpus\n" + lines)
        return tco(*gpus, price_list=tmp_path / "quotes.csv", node_price_usd=dict.fromkeys(gpus, "9M"), **options)

    return ask


TERMS = "One,b200,4.20,reserved,12,\nThree,b200,3.50,reserved,36,\nNow,b200,14,on-demand,,\n"


@pytest.mark.parametrize(
    ("years", "seller", "usd_a_card"),
    [(3, "Three", 3.5 * 3), (2, "One", 4.2 * 2), (1, "One", 4.2), (1.5, "One", 4.2 * 2), (2.5, "Three", 3.5 * 3)],
)
def test_a_commitment_is_one_quote_paid_for_its_whole_terms(quoted, years, seller, usd_a_card):
    answer = quoted(TERMS, "b200", years=years)
    (row,) = answer.rows
    assert (row.committed_price.provider, row.committed_usd) == (seller, approx(8 * 8760 * usd_a_card))
    assert [quote.provider for quote in answer.to_sign] == [seller]
    assert f"from {seller}" in answer.summary


def test_little_use_signs_nothing_long(quoted):
    (quote,) = quoted(TERMS, "b200", utilization=0.1).to_sign
    assert (quote.provider, quote.usd) == ("Now", approx(8 * 14 * HOURS / 10))


@pytest.mark.parametrize(("cards", "seller", "usd_an_hour"), [(4, "Small", 4 * 3), (60, "Large", 64 * 2)])
def test_a_minimum_can_undo_a_low_rate_and_enlarges_no_other_fleet(quoted, cards, seller, usd_an_hour):
    lines = "Large,b200,2,on-demand,,64\nSmall,b200,3,on-demand,,1\n"
    (row,) = quoted(lines, "b200", **LIGHT, min_replicas=cards).rows
    assert (row.gpu_count, row.price.provider, row.rent_usd) == (cards, seller, approx(usd_an_hour * HOURS))


def test_with_a_model_one_quote_wins_and_spot_only_when_asked_for(quoted):
    lines = "A,h200,2.60,reserved,12,\nB,b200,3,on-demand,,\nC,b200,1,spot,,\n"
    answer = quoted(lines, "h200", "b200", **LIGHT)
    assert "Sign the h200-sxm 12-month commitment from A at $2.60" in answer.summary
    assert [quote.provider for quote in answer.quotes[:3]] == ["C", "A", "B"]
    spot = quoted(lines, "h200", "b200", **LIGHT, price_kind="spot")
    assert (spot.best.gpu, spot.best.rent_usd, spot.to_sign[0].provider) == ("b200", approx(HOURS), "C")


def test_gpus_are_named_either_way(cli):
    rows = cli("tco h200 --gpu b200 --gpu mi300x --json").json["rows"]
    assert [row["gpu"] for row in rows] == ["h200-sxm", "b200", "mi300x"]


@pytest.mark.parametrize("line", ["tco", "tco -m llama-70b --rate 40 --peak-requests-per-s 100 --max-ttft-ms 900"])
def test_the_answer_fits_a_screen(cli, line):
    lines = cli(line).out.splitlines()
    assert len(lines) <= 45 < len(cli(line, "--all").out.splitlines())
    assert max(map(len, lines)) <= 80
    assert lines[-1].startswith("--all adds")


def test_a_split_signs_a_purchase_and_a_rent(tmp_path):
    (tmp_path / "quotes.csv").write_text(
        "provider,gpu,price,kind\nShop,8x b200,240000,purchase\nCloud,b200,4,on-demand\n"
    )
    answer = tco("b200", **BUSY, **FREE_TO_RUN, daily_load=SHORT_PEAK, price_list=tmp_path / "quotes.csv")
    base, peak = answer.to_sign
    assert (base.provider, base.usd, peak.provider) == ("Shop", approx(240_000 * base.gpu_count / 8), "Cloud")
    assert base.usd + peak.usd == approx(answer.best.hybrid_usd)
    assert "Sign the b200 purchase from Shop and the b200 on-demand rent from Cloud" in answer.summary
