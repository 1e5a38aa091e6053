"""Shared pools, cards that are already owned, and limits on the sum."""

import itertools
import random

import pytest
from pytest import approx

import gpusel
from gpusel import GpuselError
from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.hours import hours_a_day
from gpusel.advisor.plan.options import options_of
from gpusel.advisor.plan.program import solve

HOURS = 8760
# A node costs its price and nothing to run, and draws 10 kW.
NODES = {"h100": 200_000, "h200": 300_000}
BUYING = {
    "price_list": "owned",
    "node_price_usd": NODES,
    "node_kw": dict.fromkeys(NODES, 10),
    "electricity_usd_per_kwh": 0,
    "rack_usd_per_kw_month": 0,
}
NIGHTLY = {"model": "llama-8b", "requests": "1M", "deadline_hours": 8, "runs_per_year": 365}
BUSY = {"model": "llama-8b", "rate": 60}
QUIET_NIGHTS = [1] * 10 + [10] * 14


def cards(count, **more):
    """A service that needs exactly so many, of any GPU."""
    return {"model": "llama-8b", "rate": 0.01, "min_replicas": count, **more}


def plan(workloads, **top):
    return gpusel.plan({"years": 1, "gpu": "h100", **top, "workloads": workloads})


def pools(answer):
    return {pool.gpu: (pool.owned, pool.added, pool.spare) for pool in answer.pools}


def said(answer):
    return " ".join(answer.notes)


def test_small_services_share_a_node_and_its_bill():
    answer = plan({"a": cards(1), "b": cards(3), "c": cards(2)}, **BUYING)
    assert (pools(answer), answer.purchase_usd) == ({"h100-sxm": (0, 8, 2)}, 200_000)
    assert [row.gpu_count for row in answer.rows] == [1, 3, 2]
    assert [row.usd.value for row in answer.rows] == approx([200_000 * n / 6 for n in (1, 3, 2)])
    assert (answer.mix.usd.value, answer.mix.power_kw) == approx((200_000, 10))


@pytest.mark.parametrize(("needed", "rented"), [(3, 16), (9, 24)])
def test_a_sellers_minimum_is_met_once(tmp_path, needed, rented):
    (tmp_path / "quotes.csv").write_text("gpu,usd_per_hour,min_gpus\nh100,2,16\n")
    answer = plan({"a": cards(needed), "b": cards(needed)}, price_list=tmp_path / "quotes.csv")
    assert (answer.mix.usd.value, answer.purchase_usd) == (approx(rented * 2 * HOURS), 0)


@pytest.mark.parametrize(("needed", "usd_an_hour"), [(2, 4 * 3), (7, 16 * 2)])
def test_a_pool_takes_the_quote_that_suits_its_size(tmp_path, needed, usd_an_hour):
    (tmp_path / "quotes.csv").write_text("gpu,usd_per_hour,min_gpus\nh100,2,16\nh100,3,1\n")
    answer = plan({"a": cards(needed), "b": cards(needed)}, price_list=tmp_path / "quotes.csv")
    assert answer.mix.usd.value == approx(usd_an_hour * HOURS)


def test_owned_cards_come_first_and_cost_their_electricity():
    power = {"node_kw": {"h100": 8}, "pue": 1.5, "electricity_usd_per_kwh": 0.1}
    answer = plan({"a": cards(4), "b": cards(6)}, gpu="h100,l40s", price={"l40s": 0.02}, inventory="h100=12", **power)
    assert (pools(answer), answer.purchase_usd) == ({"h100-sxm": (12, 0, 2)}, 0)
    assert answer.mix.usd.value == approx(10 * 1.5 * 0.1 * HOURS)
    assert "The cards that you own are enough" in answer.summary
    assert "no effect" not in said(answer)


def test_what_the_inventory_lacks_is_bought_in_nodes_or_rented_by_the_card():
    workloads = {"a": cards(9), "b": cards(6)}
    bought = plan(workloads, inventory={"h100": 12}, **BUYING)
    assert (pools(bought), bought.purchase_usd) == ({"h100-sxm": (12, 8, 5)}, 200_000)
    assert "Buy 8 more h100-sxm for $200,000" in bought.summary
    rented = plan(workloads, inventory={"h100": 12}, price=2, electricity_usd_per_kwh=0)
    assert (pools(rented), rented.mix.usd.value) == ({"h100-sxm": (12, 3, 0)}, approx(3 * 2 * HOURS))


def test_a_replica_is_not_split_between_owned_and_rented_cards():
    answer = plan({"a": cards(2, tp=4)}, inventory={"h100": 6}, price=2)
    assert pools(answer) == {"h100-sxm": (6, 4, 2)}


def test_an_owned_gpu_needs_no_price_and_no_place_in_the_list():
    answer = plan({"a": cards(4), "b": cards(8)}, price=2, inventory={"mi250": 4}, budget_usd=1e6)
    assert [row.gpu for row in answer.rows] == ["mi250", "h100-sxm"]
    pinned = plan({"a": cards(4, gpu="h100")}, inventory={"mi250": 4})
    assert pools(pinned)["mi250"] == (4, 0, 4)
    assert "Your 4 mi250 are not used" in said(pinned)


def test_a_keyword_changes_one_count_of_the_files_inventory():
    asked = {"gpu": "h100", "inventory": {"h100": 8, "h200": 4, "b200": 2}, **cards(1)}
    answer = gpusel.plan(asked, inventory=["H200-SXM=16", "b200=0"])
    assert answer.assumptions["inventory"] == {"h100-sxm": 8, "h200-sxm": 16}


def test_a_job_uses_the_hours_that_a_daily_load_leaves():
    service, job = BUSY | {"daily_load": QUIET_NIGHTS}, NIGHTLY
    peak = gpusel.recommend("llama-8b", gpu="h100", requests_per_s=60, daily_load=QUIET_NIGHTS).rows[0].gpu_count
    answer = plan({"chat": service, "nightly": job}, inventory={"h100": peak}, **BUYING)
    nightly = answer.rows[1]
    assert (pools(answer), answer.purchase_usd) == ({"h100-sxm": (peak, 0, 0)}, 0)
    assert nightly.hours.value <= nightly.hours_a_day <= 10 - nightly.start_hour
    assert "chat: replicas must be scaled down" in said(answer)

    # The same peak, at hours that are not known.
    unknown = BUSY | {"peak_requests_per_s": 60 * 10 / 6.25}
    answer = plan({"chat": unknown, "nightly": job}, inventory={"h100": peak}, **BUYING)
    assert answer.purchase_usd > 0
    assert "Give `daily_load`" in said(answer)


def test_a_job_grows_to_fit_a_short_night():
    day = [0] * 7 + [1] * 17
    job = NIGHTLY | {"deadline_hours": 24}
    peak = gpusel.recommend("llama-8b", gpu="h100", requests_per_s=120, daily_load=day).rows[0].gpu_count
    answer = plan({"chat": BUSY | {"rate": 120, "daily_load": day}, "job": job}, inventory={"h100": peak}, **BUYING)
    assert (answer.purchase_usd, answer.rows[1].hours_a_day <= 7) == (0, True)


@pytest.mark.parametrize(("runs_per_year", "nodes"), [(12, 1), (120, 2)])
def test_rare_jobs_take_turns(runs_per_year, nodes):
    job = {"model": "llama-8b", "tokens": "1B", "gpu_count": 8}
    hours = gpusel.train(gpu="h100", **job).rows[0].hours.value
    job |= {"tokens": int(47e9 / hours), "deadline_hours": 48, "runs_per_year": runs_per_year}
    answer = plan({"a": job, "b": job}, **BUYING)
    assert answer.purchase_usd == nodes * 200_000
    assert ("take turns" in said(answer)) is (nodes == 1)


@pytest.mark.parametrize(
    ("run_hours", "deadline_hours", "between_runs", "window"),
    [(5.5, 8, 24, 6), (30, 48, 730, 15), (30, 36, 730, 18), (30, 30, 730, 24), (0.2, 1, 1, 24), (100, None, 8760, 4)],
)
def test_a_jobs_daily_window(run_hours, deadline_hours, between_runs, window):
    assert hours_a_day(run_hours, deadline_hours, between_runs) == window


def test_a_rent_follows_the_load_only_with_autoscale():
    asked = {"model": "llama-8b", "requests_per_s": 60, "daily_load": QUIET_NIGHTS, "price": 2}
    quiet, peak = (
        gpusel.recommend("llama-8b", gpu="h100", requests_per_s=60 * load / 6.25, tp=1, pp=1).rows[0].gpu_count
        for load in (1, 10)
    )
    for others in {}, {"other": cards(1, price=2)}:
        held, scaled = (plan({"a": asked | {"autoscale": on}, **others}, tp=1, pp=1).rows[0] for on in (False, True))
        assert held.usd.value == approx(2 * peak * HOURS)
        assert scaled.usd.value == approx(2 * (10 * quiet + 14 * peak) / 24 * HOURS)


@pytest.mark.parametrize(
    ("limit", "enough", "too_little"),
    [("max_gpus", 16, 15), ("budget_usd", 400_000, 399_999), ("max_power_kw", 20, 19), ("max_usd_per_hour", 46, 45)],
)
def test_a_limit_binds_the_sum(limit, enough, too_little):
    workloads = {"a": cards(5), "b": cards(5)}
    assert plan(workloads, **BUYING, **{limit: enough}).purchase_usd == 400_000
    answer = plan(workloads, **BUYING, **{limit: too_little})
    assert (answer.mix, answer.purchase_usd, answer.pools, answer._answered) == (None, None, [], False)
    assert answer.summary.startswith("No plan keeps within the limits: the workloads together need at least")
    assert {row.status for row in answer.rows} == {"unmet"}


def test_a_limit_moves_the_plan_to_a_dearer_gpu():
    asked = {**BUYING, "gpu": "h100,h200", "node_kw": {"h100": 10, "h200": 6}}
    workloads = {"a": cards(5), "b": cards(5)}
    assert plan(workloads, **asked).mix.gpus == ("h100-sxm",)
    answer = plan(workloads, **asked, max_power_kw=12)
    assert (answer.mix.gpus, answer.purchase_usd) == (("h200-sxm",), 600_000)
    assert "needs 20.0 kW" in answer.rejected[0].reason
    assert "not all together" in plan(workloads, **asked, max_power_kw=12, budget_usd=400_000).summary


def test_workloads_that_want_all_they_can_get_divide_the_limit():
    greedy = {"model": "llama-8b", "objective": "throughput"}
    answer = plan({"a": greedy, "b": greedy}, max_gpus=16)
    assert [row.gpu_count for row in answer.rows] == [8, 8]


def test_a_second_type_must_save_a_tenth_of_the_bill():
    prices = {"gpu": "h100,l40s", "price": {"h100": 3, "l40s": 1}}
    few, many = (plan({"big": cards(30, gpu="h100"), "small": cards(count)}, **prices) for count in (1, 10))
    assert (few.mix.gpus, few.saving_usd, few.saving_within_error) == (("h100-sxm",), 0, True)
    assert "might save only $18,000" in few.summary
    assert (many.mix.gpus, many.saving_usd) == (("h100-sxm", "l40s"), approx(10 * 2 * HOURS))


def test_the_plan_that_once_broke_its_budget(shared):
    answer = gpusel.plan(shared / "samples/faults/plan_over_budget.yaml", price_list="owned", budget_usd="5M")
    assert answer.purchase_usd <= 5e6
    assert len(answer.pools) == 1
    assert answer.pools[0].added < sum(row.gpu_count for row in answer.rows) + answer.pools[0].spare


@pytest.mark.parametrize("seed", range(12))
def test_the_solver_finds_what_trying_everything_finds(seed):
    draw = random.Random(seed)
    workloads = {
        "steady": cards(draw.randint(1, 9)),
        "chat": BUSY | {"rate": draw.randint(10, 50), "daily_load": QUIET_NIGHTS, "autoscale": draw.random() < 0.5},
        "job": NIGHTLY | {"requests": draw.randint(1, 9) * 100_000, "deadline_hours": draw.choice([6, 12])},
    }
    rents = {"price": {"h100": draw.uniform(1, 3), "mi300x": draw.uniform(1, 3)}, "whole_nodes": draw.random() < 0.5}
    money = draw.choice([rents, {"price_list": "owned"}])
    inventory = {"h100": draw.choice([0, 3, 6])}
    advice = plan(workloads, gpu="h100,mi300x", inventory=inventory, porting_usd=draw.choice([0, 2e4]), **money)._advice
    everything = options_of(advice.workloads, advice.sharing)
    choices = [[option for option in everything if option.workload is each] for each in advice.workloads]
    choices = [draw.sample(options, min(len(options), 10)) for options in choices]
    limits = draw.choice([{}, {"max_gpus": draw.randint(8, 24)}, {"max_power_kw": draw.uniform(10, 30)}])

    tried = map(Assignment, itertools.product(*choices))
    allowed = [each.spent_usd for each in tried if each.is_possible and not any(each.breaches(limits))]
    found = solve(list(itertools.chain(*choices)), limits, {})
    assert (found is None) == (not allowed)
    assert not found or Assignment(found.options).spent_usd == approx(min(allowed), rel=1e-4, abs=100)


@pytest.mark.parametrize("seed", range(6))
def test_a_purchase_is_the_cheapest_by_plain_arithmetic(seed):
    draw = random.Random(seed)
    needs, owned = [draw.randint(1, 12) for _ in range(5)], {"h100": draw.randint(1, 20), "h200": draw.randint(1, 20)}

    def usd(choice):
        on = {gpu: sum(need for need, chosen in zip(needs, choice, strict=True) if chosen == gpu) for gpu in NODES}
        return sum(NODES[gpu] * -(-max(on[gpu] - owned[gpu], 0) // 8) for gpu in NODES)

    answer = plan({f"w{n}": cards(need) for n, need in enumerate(needs)}, gpu="h100,h200", inventory=owned, **BUYING)
    assert answer.purchase_usd == min(map(usd, itertools.product(NODES, repeat=5)))


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"inventory": 32}, "in the plan, inventory: takes a GPU and its number"),
        ({"inventory": {"h100": -1}}, "inventory: "),
        ({"inventory": {"h100": 1.5}}, "inventory: "),
        ({"inventory": {"h1000": 8}}, "in the plan, inventory: unknown GPU 'h1000'"),
        ({"inventory": ["h100=8", "h100-sxm=8"]}, "named twice"),
        ({"workloads": {"a": {"inventory": {"h100": 8}}}}, "workloads.a.inventory: belongs at the top"),
        ({"workloads": {"a": {"modle": "x"}}}, "in the plan, workloads.a.modle: unknown key; did you mean model"),
        ({"version": 2}, "in the plan, version: this gpusel reads version 1"),
        ({"api_price": "input=1"}, "unknown key"),
    ],
)
def test_a_bad_dict_is_blamed_by_its_key(asked, message):
    with pytest.raises(GpuselError, match=message):
        gpusel.plan({"model": "llama-8b", **asked})


def test_a_dict_takes_what_keywords_take():
    twin = gpusel.get_gpu("h100").replace(id="twin")
    workloads = ({"name": "a", **cards(2), "model": gpusel.get_model("llama-8b"), "max_ttft_ms": None},)
    answer = gpusel.plan({"gpu": [twin], "price": {twin: 2}, "workloads": workloads}, years=1)
    assert answer.mix.usd.value == approx(2 * 2 * HOURS)


def test_many_workloads_fit_a_screen(cli, tmp_path):
    lines = "".join(f"  a-service-with-a-long-name-{n}: {{rate: {n + 1}}}\n" for n in range(12))
    (tmp_path / "plan.yaml").write_text(f"model: llama-8b\ngpu: [h100, h200, b200, mi300x]\nworkloads:\n{lines}")
    shown = cli("plan --inventory h100=4 --price-list owned", tmp_path / "plan.yaml").out.splitlines()
    assert (len(shown) <= 45, max(map(len, shown)) <= 80) == (True, True)
    assert shown[-1].startswith("--all adds 6 more workloads")


def test_the_picture_stacks_the_workloads_under_the_pool():
    answer = plan({"a": cards(2), "b": cards(3)}, **BUYING)
    day = answer.plot().axes[0]
    assert sum(bar.get_height() for bar in day.patches) == 24 * 5
    assert list(day.lines[0].get_ydata()) == [8, 8]


@pytest.mark.parametrize("workloads", [{"a": cards(4)}, {"a": cards(1), "b": cards(3)}])
@pytest.mark.parametrize(("years", "usd_a_card"), [(1, 3 * 1), (2.5, 2 * 3), (3, 2 * 3)])
def test_a_commitment_is_billed_for_its_whole_term(tmp_path, workloads, years, usd_a_card):
    (tmp_path / "quotes.csv").write_text("gpu,usd_per_hour,kind,term_months\nh100,2,reserved,36\nh100,3,reserved,12\n")
    answer = plan(workloads, price_list=tmp_path / "quotes.csv", years=years)
    assert answer.mix.usd.value == approx(4 * usd_a_card * HOURS)
    assert ("billed for all of its 36 months" in said(answer)) is (years == 2.5)


def test_a_budget_at_rental_prices_does_not_pass_a_rent_off_as_the_cost_of_owning():
    answer = plan({"a": cards(1), "b": cards(3)}, budget_usd=1e6, node_price_usd=200_000, price=2)
    assert "Buy 8 h100-sxm for $200,000. Renting them would cost about $140,000" in answer.summary


def test_a_target_that_is_barely_met_leads_the_answer():
    asked = {"model": "llama-70b", "precision": "fp8", "input_tokens": 4096, "requests_per_s": 10}
    quickest = gpusel.recommend(gpu="h100", **asked | {"requests_per_s": 1e-4}, objective="latency", max_gpus=16).best
    asked |= {"tp": quickest.tp, "avoid": "all", "max_ttft_ms": 1.01 * quickest.ttft_ms.value}
    assert plan({"chat": asked, "b": cards(1)}).summary.startswith("chat: Loosen the target")
    assert gpusel.tco("h100", **asked).summary.startswith("Loosen the target")


def test_idle_owned_cards_are_offered_a_share_of_what_is_too_large_for_them():
    answer = plan({"chat": cards(16)}, gpu="h200", inventory={"h100": 4}, price={"h200": 2})
    assert pools(answer) == {"h100-sxm": (4, 0, 4), "h200-sxm": (0, 16, 0)}
    assert "Your 4 spare h100-sxm could take about 25% of the traffic of chat" in said(answer)


def test_a_trace_gives_a_service_its_day():
    pandas = pytest.importorskip("pandas")
    seconds = [3600 * (hour + n / (4 * load)) for hour, load in enumerate(QUIET_NIGHTS) for n in range(4 * load)]
    trace = pandas.DataFrame({"timestamp_s": [*seconds, 86_400], "input_tokens": 1000, "output_tokens": 500})
    chat = {"model": "llama-8b", "trace": trace, "rate": 60, "percentile": 90}
    peak = gpusel.recommend("llama-8b", gpu="h100", trace=trace, requests_per_s=60, percentile=90).best.gpu_count
    job = NIGHTLY | {"requests": "200k"}
    answer = plan({"chat": chat, "nightly": job}, inventory={"h100": peak}, **BUYING)
    assert (answer.rows[0].gpu_count, answer.purchase_usd) == (peak, 0)
