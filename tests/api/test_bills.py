"""Plan, recommend, train and tco bill the same cards alike."""

import pytest
import yaml

import gpusel
from gpusel import GpuselError

HOURS = 3 * 8760
SMALL = "llama-3.1-8b"
LIGHT = {"model": SMALL, "requests_per_s": 0.02}
TUNE = {"model": "llama-70b", "tokens": "10B", "deadline_hours": 48, "runs_per_year": 2}
BATCH = {"model": SMALL, "requests": "100k"}
# A node costs $240,000, $1,000 a month for its rack space, and $1 of electricity for each hour of use.
NODE = {
    "gpu": "h200",
    "node_price_usd": 240_000,
    "node_kw": 10,
    "rack_usd_per_kw_month": 100,
    "electricity_usd_per_kwh": 0.1,
    "pue": 1,
}
OWNED = NODE | {"price_list": "owned"}
MONTHS_AT_10_PERCENT = sum(1.1 ** (-month / 12) for month in range(1, 37))


@pytest.fixture
def plan(tmp_path):
    def answer(**top):
        (tmp_path / "plan.yaml").write_text(yaml.safe_dump(top, sort_keys=False))
        return gpusel.plan(tmp_path / "plan.yaml")

    return answer


def said(answer):
    return " ".join(answer.notes)


@pytest.mark.parametrize(("rate", "months"), [(0, 36), (0.1, MONTHS_AT_10_PERCENT)])
@pytest.mark.parametrize("use", [1, 0.5])
def test_an_owned_node_costs_the_same_in_every_command(plan, use, rate, months):
    terms = {"utilization": use, "discount_rate": rate}
    usd = pytest.approx(240_000 + months * (1000 + 730 * use))
    assert plan(**LIGHT, **OWNED, **terms).mix.usd.value == usd
    assert gpusel.recommend(**LIGHT, **OWNED, **terms).rows[0].usd_per_month * months == usd
    assert gpusel.tco("h200", **{w: v for w, v in NODE.items() if w != "gpu"}, **terms).rows[0].own_usd == usd


def test_porting_is_whole_at_half_use():
    words = LIGHT | OWNED | {"gpu": "mi300x", "utilization": 0.5}
    free, paid = (gpusel.recommend(**words, porting_usd=usd).rows[0].usd_per_month for usd in (0, 36_000))
    assert paid - free == pytest.approx(1000)


def test_a_plan_discounts_rent_too(plan):
    workloads = {"service": LIGHT, "once": BATCH, "monthly": BATCH | {"runs_per_year": 12}}
    answer = plan(gpu="h200", price=2, discount_rate="10%", workloads=workloads)
    service, once, monthly = answer.rows
    assert service.usd.value == pytest.approx(2 * 730 * MONTHS_AT_10_PERCENT)
    assert once.usd.value == pytest.approx(2 * once.gpu_count * once.hours.value)
    assert monthly.usd.value == pytest.approx(once.usd.value * MONTHS_AT_10_PERCENT)
    assert "present value" in answer.summary
    assert "no effect" not in said(answer)


@pytest.mark.parametrize("job", [TUNE, BATCH])
def test_a_plan_pays_for_held_cards_between_runs(plan, job):
    owned = plan(**job, **OWNED)
    assert owned.mix.usd.value == pytest.approx(owned.mix.gpu_count / 8 * (240_000 + 36 * 1730))
    committed = plan(**job, gpu="h200", price_list="committed", price=2)
    assert committed.mix.usd.value == pytest.approx(committed.mix.gpu_count * 2 * HOURS)
    assert "billed for all of 3 years" in said(committed)
    assert "Only the job's own hours" not in said(committed)
    assert "/month" in str(committed)


def test_held_clusters_are_the_smallest_in_time_and_rank_by_their_bill(plan):
    job = {"model": "llama-70b", "tokens": "20B", "seq_len": "8k", "deadline_hours": 400, "gpu": ["h100", "b200"]}
    smallest = {row.gpu: row.gpu_count for row in gpusel.train(**job, objective="gpu-count").rows}
    answer = plan(**job, price_list="committed", price={"h100": 1, "b200": 10})
    assert [(each.gpus[0], each.usd.value) for each in answer.single_kinds] == [
        ("h100-sxm", pytest.approx(smallest["h100-sxm"] * HOURS)),
        ("b200", pytest.approx(smallest["b200"] * 10 * HOURS)),
    ]
    assert answer.rows[0].gpu == "h100-sxm"


def test_a_rare_job_is_better_rented_than_held(plan, tmp_path):
    (tmp_path / "quotes.csv").write_text("gpu,usd_per_hour,kind\nh200,1,committed\nh100,5,on-demand\n")
    (row,) = plan(**TUNE, gpu=["h200", "h100"], price_list="quotes.csv").rows
    assert (row.gpu, row.usd.value) == ("h100-sxm", pytest.approx(5 * row.gpu_count * row.hours.value * 6))


@pytest.mark.parametrize(("price_list", "noted"), [("owned", True), ("committed", True), ("spot", False)])
def test_a_lone_job_says_that_only_its_hours_are_charged(price_list, noted):
    words = {"gpu": "h200", "price_list": price_list}
    for answer in gpusel.recommend(**BATCH, **words), gpusel.train(SMALL, tokens="1B", **words):
        assert ("Only the job's own hours" in said(answer)) is noted
    assert "Only the job's" not in said(gpusel.recommend(**LIGHT, **words))


def test_a_recurring_job_ends_before_its_next_run(plan):
    weekly = {"model": SMALL, "tokens": "100B", "runs_per_year": 52, "gpu": "h200"}
    answer = plan(**weekly)
    assert answer.rows[0].hours.value <= 8760 / 52
    assert "taken as the 168.46 hours" in said(answer)
    assert plan(**weekly, deadline_hours="none").rows[0].hours.value > 8760 / 52


def test_ownership_words_without_effect_are_named(plan):
    words = {"gpu": "h200", "pue": 1.5, "discount_rate": 0.1}
    for answer in gpusel.recommend(**LIGHT, **words), gpusel.train(SMALL, **words):
        assert "`discount_rate` and `pue` have no effect" in said(answer)
    assert said(plan(**LIGHT, **words, years=2)).count("no effect") == 1
    assert "`pue` has no effect" in said(plan(**LIGHT, **words))
    assert "no effect" not in said(gpusel.recommend(**LIGHT, **words, price_list="owned"))
    assert "`idle_power_share` has no effect" in said(gpusel.recommend(**LIGHT, **OWNED, idle_power_share=0.3))


def test_a_bare_porting_sum_is_charged_alike_and_the_answer_says_to_whom():
    free, asked = (gpusel.tco("h200", "h100", porting_usd=usd) for usd in (None, 50_000))
    assert [row.own_usd for row in asked.rows] == [row.own_usd for row in free.rows]
    assert "charged to no GPU" in said(asked)
    assert "`porting_usd` has no effect" in said(gpusel.recommend(**LIGHT, gpu="h200,h100", porting_usd=50_000))
    assert gpusel.tco("h200", porting_usd="h200=50k").rows[0].lines_usd["porting"] == 50_000


def test_lump_sums_are_read_alike():
    assumed = gpusel.recommend(**LIGHT, gpu="mi300x", porting_usd="50,000", budget_usd="$500,000").assumptions
    assert (assumed["porting_usd"], assumed["budget_usd"]) == (50_000, 500_000)
    for ambiguous in "1,5M", "1,250M":
        with pytest.raises(GpuselError, match="ambiguous"):
            gpusel.recommend(**LIGHT, budget_usd=ambiguous)


@pytest.mark.parametrize("line", ["price: {h200: 2,10}", "workloads: {a: {rate: 2,10}}"])
def test_a_decimal_comma_between_braces_is_named(tmp_path, line):
    (tmp_path / "plan.yaml").write_text(f"model: {SMALL}\n{line}\n")
    with pytest.raises(GpuselError, match=r"line 2.*'2,10'.*decimal comma"):
        gpusel.plan(tmp_path / "plan.yaml")


def test_whole_nodes_are_said_to_be_billed():
    answer = gpusel.recommend(**LIGHT, gpu="mi325x", price_list="vultr")
    assert (answer.rows[0].usd_per_hour, "billed for a multiple" in said(answer)) == (8 * 2, True)


def test_a_fleet_that_may_miss_its_targets_is_marked_everywhere(plan):
    words = {"model": SMALL, "requests_per_s": 1}
    fastest = gpusel.recommend(SMALL, gpu="h200", objective="latency").rows[0].tpot_ms.value
    words["max_tpot_ms"] = 1.05 * fastest
    owned = gpusel.tco("h200", **words)
    planned = plan(gpu="h200", workloads={"tight": words, "light": LIGHT})
    assert [row.may_miss_targets for row in (*owned.rows, *planned.rows)] == [True, True, False]
    for answer in owned, planned:
        assert "within our error of missing" in answer.summary
        assert "+)" in str(answer)
