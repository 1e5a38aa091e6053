"""What a plan answers. How its file is read is in test_plan_files.py."""

import inspect

import pytest
import yaml

import gpusel
from gpusel.api.plan_settings import TAKES

HOURS = 8760
EXAMPLES = [
    "shared_pool",
    "chat_with_peaks",
    "agents",
    "batch_job",
    "purchase_under_power_cap",
    "cuda_team",
    "serve_and_train",
]

# A request a minute needs one card of any kind, so each bill is a price times the hours.
LIGHT = {"model": "llama-3.1-8b", "rate": 0.02}
PRICES = {"l40s": 1, "h100": 3, "mi300x": 2}


@pytest.fixture
def plan(tmp_path):
    def answer(workloads, **shared):
        top = {"version": 1, "years": 1, "gpu": list(PRICES), "price": PRICES, **shared, "workloads": workloads}
        (tmp_path / "plan.yaml").write_text(yaml.safe_dump(top, sort_keys=False))
        return gpusel.plan(tmp_path / "plan.yaml")

    return answer


def picks(answer):
    return [row.gpu for row in answer.rows]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_is_answered(cli, root, name):
    done = cli("plan", root / "examples" / f"{name}.yaml")
    assert (done.status, done.err) == (0, "")
    assert max(map(len, done.out.splitlines())) <= 80


def test_it_takes_every_keyword_of_recommend_and_train():
    assert {*TAKES["serve"], *TAKES["train"]} <= set(inspect.signature(gpusel.plan).parameters)


def test_each_workload_agrees_with_its_own_command(plan):
    serve = {"model": "llama-70b", "precision": "fp8", "requests_per_s": 5}
    tune = {"model": "llama-8b", "method": "lora", "tokens": "1B"}
    answer = plan({"serve": serve, "tune": tune})
    served = gpusel.recommend(**serve, gpu=list(PRICES), price=PRICES).rows[0]
    trained = gpusel.train(**tune, gpu=list(PRICES), price=PRICES).rows[0]
    assert [(row.gpu, row.gpu_count) for row in answer.rows] == [(r.gpu, r.gpu_count) for r in (served, trained)]
    assert answer.rows[0].usd_per_month == pytest.approx(served.usd_per_month)
    assert answer.mix.usd.value == pytest.approx(served.usd_per_hour * HOURS + trained.usd.value)
    assert any("tune: counted once" in note for note in answer.notes)


def test_what_mixing_saves(plan):
    answer = plan({"small": LIGHT, "big": LIGHT | {"gpu": ["h100", "mi300x"]}})
    assert picks(answer) == ["l40s", "mi300x"]
    assert answer.mix.usd.value == pytest.approx((1 + 2) * HOURS)
    assert [(each.gpus, each.usd.value) for each in answer.single_kinds] == [
        (("mi300x",), pytest.approx(4 * HOURS)),
        (("h100-sxm",), pytest.approx(6 * HOURS)),
    ]
    assert (answer.single_gpu, answer.saving_usd) == ("mi300x", pytest.approx(HOURS))
    assert [each.gpu for each in answer.rejected] == ["l40s"]
    assert "mixing saves $8,800 (25%)" in answer.summary


@pytest.mark.parametrize(("h100", "within_error"), [(1.98, True), (0.5, False)])
def test_a_saving_within_our_error_is_called_so(plan, h100, within_error):
    workloads = {"a": LIGHT | {"gpu": "h100,mi300x"}, "b": LIGHT | {"gpu": "mi300x"}}
    answer = plan(workloads, price={"h100": h100, "mi300x": 2})
    assert answer.saving_within_error is within_error
    assert ("within our error" in answer.summary) is within_error


def test_the_horizon_scales_services_and_repeated_jobs_but_not_a_one_off(plan):
    job = {"model": "llama-8b", "requests": "100k"}
    workloads = {"service": LIGHT, "once": job, "monthly": job | {"runs_per_year": 12}, "brief": LIGHT | {"years": 0.5}}
    one, three = (plan(workloads, years=years).rows for years in (1, 3))
    assert [b.usd.value / a.usd.value for a, b in zip(one, three, strict=True)] == pytest.approx([3, 1, 3, 1])
    assert one[2].usd.value == pytest.approx(12 * one[1].usd.value)
    assert one[3].usd.value == pytest.approx(HOURS / 2)


@pytest.mark.parametrize(
    ("porting_usd", "gpu", "usd"), [(12_000, "mi300x", 4 * HOURS + 12_000), (20_000, "h100-sxm", 6 * HOURS)]
)
def test_porting_is_paid_once_for_all_the_workloads(plan, porting_usd, gpu, usd):
    # Each workload saves $8,760 on AMD: too little to pay for the move alone.
    answer = plan({"a": LIGHT, "b": LIGHT}, gpu=["h100", "mi300x"], porting_usd=porting_usd)
    assert [own.rows[0].gpu for own in answer._answers.values()] == ["h100-sxm"] * 2
    assert (picks(answer), answer.mix.usd.value) == ([gpu, gpu], pytest.approx(usd))
    assert (answer.single_gpu, answer.saving_usd) == (gpu, 0)
    assert any(note.startswith("a and b: asked alone") for note in answer.notes) is (gpu == "mi300x")


def test_a_workloads_own_porting_cost_is_paid_besides(plan):
    answer = plan({"a": LIGHT, "b": LIGHT, "c": LIGHT | {"porting_usd": 500}}, gpu="mi300x", porting_usd=1000)
    assert answer.mix.porting_usd == 1500


def test_porting_is_not_paid_again_for_each_run(plan):
    tune = {"model": "llama-8b", "method": "lora", "tokens": "1B", "runs_per_year": 10}
    free, paid = (plan({"tune": tune}, gpu="mi300x", porting_usd=usd).mix.usd.value for usd in (0, 7000))
    assert paid - free == pytest.approx(7000)


def test_an_unpriced_gpu_is_never_taken_for_free(plan):
    answer = plan({"a": LIGHT, "b": LIGHT}, gpu=["mi250", "h100"])
    assert [(each.gpus[0], each.usd is None) for each in answer.single_kinds] == [("h100-sxm", False), ("mi250", True)]
    answer = plan({"a": LIGHT, "b": LIGHT | {"gpu": "mi250"}}, gpu=["mi250", "h100"])
    assert (answer.mix.usd, answer.saving_usd, answer.single_gpu) == (None, None, "mi250")
    assert "unknown" in answer.summary


def test_there_may_be_no_single_kind(plan):
    answer = plan({"a": LIGHT | {"needs": "tensorrt-llm"}, "b": LIGHT | {"vendor": "amd"}})
    assert (answer.single_gpu, answer.saving_usd, answer._answered) == (None, None, True)
    assert "No single GPU type" in answer.summary
    assert "tensorrt-llm" in next(each.reason for each in answer.rejected if each.gpu == "mi300x").lower()


def test_a_workload_without_a_gpu_gives_status_1(plan, cli, tmp_path):
    answer = plan({"a": LIGHT, "huge": {"model": "llama-405b", "rate": 1, "max_gpus": 1}})
    assert ([row.status for row in answer.rows], answer.mix) == (["ok", "unmet"], None)
    done = cli("plan", tmp_path / "plan.yaml")
    assert done.status == 1
    assert "Why no GPU can run huge" in done.out


def test_workloads_of_no_size_are_billed_for_equal_work(plan):
    answer = plan({"a": {"model": "llama-8b"}}, gpu=["h100", "mi300x"])
    first, second = (row.usd_per_million_output_tokens.value for row in answer._answers["a"].rows)
    best, other = (each.usd.value for each in answer.single_kinds)
    assert other / best == pytest.approx(second / first)
    assert any("no amount of work" in note for note in answer.notes)


def test_other_objectives_rank_the_single_kind(plan):
    busy = {"model": "llama-70b", "precision": "fp8", "rate": 10}
    cheap_but_slow = {"gpu": ["h100", "b200"], "price": {"h100": 1, "b200": 20}}
    assert plan({"a": busy, "b": LIGHT}, **cheap_but_slow).single_gpu == "h100-sxm"
    for objective, ranked_by in [("gpu-count", "gpu-count"), ("power", "power"), ("latency", "shortfall")]:
        answer = plan({"a": busy, "b": LIGHT}, **cheap_but_slow, objective=objective)
        assert (answer.single_gpu, answer.ranked_by) == ("b200", ranked_by)


def test_a_preferred_vendor_still_settles_a_close_call(plan):
    busy = LIGHT | {"rate": 200}
    cards = {row.gpu: row.gpu_count for row in gpusel.recommend("llama-8b", gpu="h100,mi300x", requests_per_s=200)}
    prices = {"h100": 100 / cards["h100-sxm"], "mi300x": 101 / cards["mi300x"]}
    assert plan({"a": busy, "b": busy}, gpu="h100,mi300x", price=prices).single_gpu == "h100-sxm"
    answer = plan({"a": busy, "b": busy}, gpu="h100,mi300x", price=prices, prefer_vendor="amd")
    assert (picks(answer), answer.single_gpu) == (["mi300x"] * 2, "mi300x")


@pytest.mark.parametrize("form", ["json", "csv", "markdown"])
def test_every_format(plan, cli, tmp_path, form):
    plan({"=chat": LIGHT, "tune": {"model": "llama-8b", "method": "lora"}})
    done = cli(f"plan --format {form}", tmp_path / "plan.yaml")
    assert done.status == 0
    assert ("'=chat" if form == "csv" else "=chat") in done.out
