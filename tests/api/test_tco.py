import runpy

import pytest

from gpusel import GpuselError, recommend, tco
from gpusel.catalog.lookup import built_in_catalog

HOURS = 26_280


def test_renting_bills_the_hours_used(cli):
    line = "tco mi325x h200 --gpu-count 8 --years 3 --utilization 50% --price mi325x=1.20 --price h200=2.00"
    assert [row["rent_usd"] for row in cli(line, "--json").json["rows"]] == [126_144, 210_240]
    shown = cli(line).prose
    assert "126,144" in shown
    assert "owning never pays" in shown


def test_electricity(cli):
    line = "tco h200 --gpu-count 64 --node-kw h200=8 --electricity-usd-per-kwh 0.08 --pue 1.25 --json"
    (row,) = cli(line).json["rows"]
    assert row["lines_usd"]["electricity"] == 168_192
    assert (row["power_kw"], row["facility_kw"], row["racks"]) == (64, 80, 2)


def test_a_commitment_bills_every_hour():
    (row,) = tco("h200", utilization=0.25, price=4, committed_price=3).rows
    assert (row.committed_usd, row.rent_usd) == (8 * 3 * HOURS, 8 * 4 * HOURS / 4)
    assert (row.committed_break_even_utilization, row.cheapest) == (0.75, "rent")


def test_break_even_on_hardware_alone():
    words = {"electricity_usd_per_kwh": 0, "rack_usd_per_kw_month": 0}
    (row,) = tco("h200", node_price_usd=370_000, price=4.47, **words).rows
    assert row.break_even_utilization == pytest.approx(370_000 / (8 * 4.47 * HOURS))


def test_the_lines_add_up_and_the_rest_are_named():
    words = {"network_usd_per_node": "20k", "resale_share": "10%", "porting_usd": 5e4, "discount_rate": 0.08}
    (row,) = tco("mi300x", gpu_count=16, **words).rows
    assert sum(row.lines_usd.values()) == pytest.approx(row.own_usd, abs=0.05)
    assert row.lines_usd["network"] == 40_000
    assert row.not_included == ["cooling", "support"]


def test_hardware_is_bought_in_whole_nodes_and_so_are_some_rents():
    answer = tco("mi325x", gpu_count=9, node_price_usd=250_000, price_list="vultr")
    assert (answer.rows[0].lines_usd["hardware"], answer.rows[0].rent_usd) == (500_000, 16 * 2 * HOURS)
    assert "16 mi325x (9 needed)" in str(answer.notes)
    assert tco("h200", gpu_count=9, price=4.5).rows[0].rent_usd == 9 * 4.5 * HOURS


def test_porting_is_paid_however_the_gpus_are_got():
    before, after = (tco("h200", "mi300x", porting_usd=usd).rows for usd in (None, 100_000))
    assert after[0] == before[0]
    for total in "own_usd", "committed_usd", "rent_usd":
        assert getattr(after[1], total) - getattr(before[1], total) == pytest.approx(100_000)
    assert after[1].break_even_utilization == before[1].break_even_utilization


@pytest.mark.parametrize(("gpu", "words"), [("mi355x", {}), ("l40s", {"node_price_usd": 90_000})])
def test_a_total_without_hardware_or_electricity_is_no_total(gpu, words):
    (row,) = tco(gpu, **words).rows
    assert row.own_usd is row.break_even_utilization is row.cheapest is None


def test_missing_lines_are_in_the_verdict():
    assert "Owning leaves out cooling plant, network and support" in tco("h200").summary
    assert "not like for like" in tco("h200", "mi300x", cooling_usd_per_node="h200=25k").summary
    all_lines = {"cooling_usd_per_node": 0, "network_usd_per_node": 0, "support_usd_per_node_year": 0}
    assert "leaves out" not in tco("h200", **all_lines).summary


def test_every_default_is_shown_with_its_source():
    answer = tco("h200", pue=1.1)
    assert set(answer.assumptions) - set(answer.defaults) == {"gpu_count", "price_list", "pue"}


def test_a_quote_file_gives_both_rent_and_commitment(root):
    rows = tco("h200", "mi325x", price_list=root / "examples" / "quotes.csv").rows
    found = [(row.price.usd_per_gpu_hour, row.committed_price.usd_per_gpu_hour) for row in rows]
    assert found == [(3.40, 2.45), (2.75, 1.95)]


def test_a_providers_rent_is_not_set_against_anothers_commitment():
    h200, mi300x = tco("h200", "mi300x", price_list="digitalocean").rows
    assert (h200.committed_usd, mi300x.committed_price.usd_per_gpu_hour) == (None, 1.91)


def test_owned_is_no_list_to_rent_from():
    with pytest.raises(GpuselError, match="list to rent from"):
        tco("h200", price_list="owned")


def test_no_price_at_all_is_an_answer_with_status_1(cli):
    outcome = cli("tco mi250x")
    assert outcome.status == 1
    assert "No price is known for mi250x" in outcome.out


@pytest.mark.parametrize("form", ["table", "csv", "markdown", "json"])
def test_the_whole_catalog_prints(cli, form):
    outcome = cli("tco --all --format", form)
    assert outcome.status == 0
    assert "mi355x" in outcome.out


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("rent_mi325x_or_h200.py", [126_144, 210_240, 3.80 * 4 * HOURS, 4.47 * 4 * HOURS]),
        (
            "own_h200_or_mi300x.py",
            [
                2_240_000 + 168_192 + 200_000 + 50_000,
                1_440_000 + 189_216 + 220_000 + 50_000,
                3_040_000 + 210_240 + 300_000 + 100_000,
                1_760_000 + 231_264 + 320_000 + 30_000 + 200_000,
            ],
        ),
    ],
)
def test_the_articles_scenarios(root, capsys, script, expected):
    runpy.run_path(str(root / "examples" / script))
    printed = [word.rstrip(",") for word in capsys.readouterr().out.split() if word.startswith("$")]
    assert printed == [f"${usd:,.0f}" for usd in expected]


SERVED = {"model": "llama-70b", "precision": "fp8"}


def test_a_model_gets_the_fleets_that_recommend_would_size():
    words = SERVED | {"requests_per_s": 50, "output_tokens": 500}
    sized = {row.gpu: row.gpu_count for row in recommend(gpu=["h200", "mi325x"], **words).rows}
    answer = tco("h200", "mi325x", "mi250x", utilization=0.5, **words)
    assert {row.gpu: row.gpu_count for row in answer.rows} == sized
    assert [each.gpu for each in answer.rejected] == ["mi250x"]
    millions = 50 * 500 * 3600 * HOURS / 2 / 1e6
    for row in answer.rows:
        cost = row.own_usd_per_million_output_tokens
        assert cost.low <= cost.value == pytest.approx(row.own_usd / millions)
        assert cost.value <= cost.high
        kwh = row.power_kw * 1.25 * HOURS / 2
        assert row.kwh_per_million_output_tokens.value == pytest.approx(kwh / millions)


def test_without_traffic_the_first_gpu_sets_the_throughput():
    h200, h100 = tco("h200", "h100", gpu_count=32, **SERVED).rows
    assert h200.gpu_count == 32 < h100.gpu_count
    assert h200.output_tokens_per_s == h100.output_tokens_per_s


def test_discounting_leaves_a_rents_cost_a_token_alone():
    plain, discounted = (tco("h200", discount_rate=rate, **SERVED).rows[0] for rate in (0, 0.1))
    assert discounted.rent_usd < plain.rent_usd
    rent, own = "rent_usd_per_million_output_tokens", "own_usd_per_million_output_tokens"
    assert getattr(discounted, rent).value == pytest.approx(getattr(plain, rent).value)
    assert getattr(discounted, own).value > getattr(plain, own).value


def test_a_gpu_that_cannot_be_costed_does_not_lose_in_silence():
    answer = tco("h200", "b300", price="b300=25", **SERVED)
    assert "owning is unknown for b300" in answer.summary


def test_twins_are_too_close_to_call():
    twin = built_in_catalog().gpu("h200").replace(id="twin")
    words = {"node_price_usd": {"h200": 300_000, "twin": 303_000}}
    assert tco("h200", twin, **words, **SERVED).too_close_to_call == ["h200-sxm", "twin"]
    words["node_price_usd"]["twin"] = 900_000
    assert tco("h200", twin, **words, **SERVED).too_close_to_call == []


def test_the_owned_list_answers_a_purchase_at_tcos_hourly_cost():
    limits = {"budget_usd": "3M", "max_power_kw": 120, "objective": "throughput"}
    rows = recommend(price_list="owned", **limits, **SERVED).rows
    assert len(rows) > 1
    for row in rows:
        (owned,) = tco(row.gpu, gpu_count=row.gpu_count).rows
        assert row.price.usd_per_gpu_hour == pytest.approx(owned.own_usd_per_gpu_hour)
        assert owned.lines_usd["hardware"] <= 3e6
        assert owned.power_kw <= 120


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("tco h200 --precision fp8", 2, "--precision: applies only to a model"),
        ("tco h200 --model llama-8b --rate 5 --gpu-count 8", 2, "the traffic already sets the size"),
        ("tco mi250x --model llama-70b --precision fp8", 1, "None of these GPUs can serve"),
    ],
)
def test_questions_about_a_model_that_have_no_answer(cli, line, status, message):
    outcome = cli(line)
    assert outcome.status == status
    assert message in outcome.out + outcome.err
