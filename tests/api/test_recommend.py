import math
import re
import shlex

import pytest
from catalog_gpus import on_sale

from gpusel import GpuselError, compare, estimate, get_model, recommend

FIVE = ["h100", "h200", "mi300x", "mi325x", "mi355x"]


def ask(**words):
    return recommend(words.pop("model", "llama-70b"), **{"precision": "fp8", "gpu": FIVE} | words)


def test_fleets_match_measured_curves():
    """The counts come from SemiAnalysis InferenceMAX curves, some of which are not in our data."""
    lengths = {"input_tokens": 922, "output_tokens": 922, "max_num_seqs": 64}  # the curves go no further
    rows = ask(kv_precision="fp8", max_tpot_ms=30, requests_per_s=100, headroom=0, **lengths).rows
    counts = {row.gpu: row for row in rows}
    for gpu, measured in {"mi325x": 81, "mi300x": 112, "mi355x": 45}.items():
        assert abs(counts[gpu].gpu_count - measured) <= measured / 5
        assert counts[gpu].gpu_count_low <= measured <= counts[gpu].gpu_count_high
    assert counts["h200-sxm"].gpu_count <= 70
    assert counts["h100-sxm"].gpu_count <= 88


def test_every_gpu_is_ranked_or_says_why_not():
    answer = ask(gpu=None, requests_per_s=20)
    assert len({each.gpu for each in [*answer.rows, *answer.rejected]}) == len(on_sale())
    assert all(each.reason for each in answer.rejected)
    bills = [row.usd_per_hour or math.inf for row in answer.rows]
    assert bills == sorted(bills)


def test_a_fleet_is_what_estimate_says_of_its_replicas():
    for row in ask(requests_per_s=20, max_tpot_ms=40, max_ttft_ms=400, avoid="all", price=dict.fromkeys(FIVE, 3)).rows:
        alone = estimate("llama-70b", precision="fp8", gpu=row.gpu, tp=row.tp, requests_per_s=20 / row.replicas).rows[0]
        assert (alone.tpot_ms.value, alone.ttft_ms.value) == pytest.approx(
            (row.tpot_ms.value, row.ttft_ms.value), rel=0.002
        )
        assert row.tpot_ms.value <= 40
        assert row.ttft_ms.value <= 400
        assert row.gpu_count == row.replicas * row.tp
        assert row.capacity_tokens_per_s.value >= 20 * 1024 / 0.85
        assert row.capacity_tokens_per_s.value * (1 - 1 / row.replicas) < 20 * 1024 / 0.85


def test_sized_for_the_peak_and_costed_on_the_mean():
    flat, peaky = (ask(gpu="h200", price=4, requests_per_s=mean, peak_requests_per_s=30).rows[0] for mean in (30, 10))
    assert peaky.gpu_count == flat.gpu_count
    assert peaky.usd_per_hour == 4 * peaky.gpu_count
    assert peaky.usd_per_month == 730 * peaky.usd_per_hour
    assert peaky.usd_per_thousand_requests == pytest.approx(peaky.usd_per_hour / 36)
    assert peaky.usd_per_million_output_tokens.value == pytest.approx(3 * flat.usd_per_million_output_tokens.value)


def test_people_imply_a_rate():
    answer = ask(gpu="h200", users=2000, think_time_s=60)
    row = answer.rows[0]
    answer_s = (row.ttft_ms.value + 1023 * row.tpot_ms.value) / 1000
    assert row.requests_per_s == pytest.approx(2000 / (60 + answer_s), rel=0.005)
    assert any("requests a second" in note and "2,000 people" in note for note in answer.notes)


def test_a_job_meets_its_deadline_and_has_no_tpot_target():
    answer = ask(gpu="mi300x", price=2, requests="1M", deadline_hours=10)
    row = answer.rows[0]
    assert answer.assumptions["max_tpot_ms"] is None
    assert row.hours.value == pytest.approx(1e6 * 1024 / row.capacity_tokens_per_s.value / 3600)
    assert row.hours.value <= 8.5
    assert row.usd.value == pytest.approx(2 * row.gpu_count * row.hours.value)


@pytest.mark.parametrize("traffic", [{"requests_per_s": 20}, {}, {"requests": "1M", "deadline_hours": 10}])
def test_at_its_break_even_price_a_row_ties(traffic):
    rows = ask(**traffic).rows
    for row, rival in [(rows[0], rows[1]), (rows[-1], rows[0])]:
        again = ask(price={row.gpu: row.break_even_usd_per_gpu_hour}, **traffic)
        cost = {each.gpu: each.usd_per_million_output_tokens.value for each in again.rows}
        assert cost[row.gpu] == pytest.approx(cost[rival.gpu])
        assert {row.gpu, rival.gpu} <= set(again.too_close_to_call)


def test_an_unpriced_gpu_comes_last_with_a_break_even_price():
    first, last = ask(model="llama-8b", precision=None, gpu=["mi250x", "h100"], requests_per_s=10).rows
    assert (last.gpu, last.usd_per_hour) == ("mi250x", None)
    assert last.break_even_usd_per_gpu_hour == pytest.approx(first.usd_per_hour / last.gpu_count)


def test_a_fleet_on_the_edge_of_another_replica_is_a_close_call():
    one = ask(gpu="b200", requests_per_s=0.01, max_num_seqs=128).rows[0].capacity_tokens_per_s.value / 1024
    words = {
        "gpu": ["b200", "h200"],
        "price": {"b200": 4, "h200": 3},
        "max_num_seqs": 128,
        "requests_per_s": 0.99 * one,
        "headroom": 0,
    }
    answer = ask(**words)
    # $4 against $6 is far beyond our error, but 1% slower it would be $8.
    assert [row.usd_per_hour for row in answer.rows] == [4, 6]
    assert answer.too_close_to_call == ["b200", "h200-sxm"]


def test_a_tight_target_makes_a_wider_gap_too_close():
    words = {"gpu": ["h200", "mi325x"], "tp": 1, "pp": 1, "requests_per_s": 2000}

    def is_close_at_20_per_cent(max_tpot_ms):
        cards = {row.gpu: row.gpu_count for row in ask(max_tpot_ms=max_tpot_ms, **words).rows}
        price = {"h200": 4, "mi325x": 1.2 * 4 * cards["h200-sxm"] / cards["mi325x"]}
        return bool(ask(max_tpot_ms=max_tpot_ms, price=price, **words).too_close_to_call)

    assert is_close_at_20_per_cent(26)
    assert not is_close_at_20_per_cent("none")


def test_close_calls():
    words = {"gpu": ["h200", "mi325x"], "requests_per_s": 50}
    assert ask(price={"h200": 1, "mi325x": 5}, **words).too_close_to_call == []
    close = ask(**words)
    assert set(close.too_close_to_call) == set(close.benchmark_commands) == {"h200-sxm", "mi325x"}
    assert shlex.split(close.benchmark_commands["mi325x"])[:3] == ["vllm", "bench", "serve"]
    assert [ask(prefer_vendor=vendor, **words).rows[0].gpu for vendor in ("nvidia", "amd")] == ["h200-sxm", "mi325x"]
    assert ask(prefer_vendor="amd", price={"h200": 1, "mi325x": 5}, **words).rows[0].gpu == "h200-sxm"


@pytest.mark.parametrize(
    ("objective", "figure"),
    [
        ("gpu-count", lambda row: row.gpu_count),
        ("power", lambda row: row.power_kw),
        ("latency", lambda row: row.ttft_ms.value + 1023 * row.tpot_ms.value),
    ],
)
def test_objectives(objective, figure):
    figures = [figure(row) for row in ask(objective=objective, requests_per_s=20).rows]
    assert figures == sorted(figures)
    assert figures[0] <= min(figure(row) for row in ask(requests_per_s=20).rows)


def test_the_most_throughput_that_a_budget_and_a_power_cap_allow():
    rows = ask(price_list="owned", budget_usd="3M", max_power_kw=120, objective="throughput").rows
    # 11 nodes of 10.5 kW at $250,000; 9 of 12.5 kW at $263,000.
    assert {row.gpu: row.gpu_count for row in rows if "mi3" in row.gpu} == {"mi300x": 88, "mi325x": 72}
    assert all(row.purchase_usd <= 3e6 and row.power_kw <= 120 for row in rows)
    speeds = [row.output_tokens_per_s.value for row in rows]
    assert speeds == sorted(speeds, reverse=True)


def test_whole_nodes_and_the_fewest_replicas():
    assert {row.gpu_count % 8 for row in ask(requests_per_s=3, whole_nodes=True).rows} == {0}
    assert {row.replicas for row in ask(requests_per_s=0.01, min_replicas=3, price=dict.fromkeys(FIVE, 3)).rows} == {3}
    half = ask(model="llama-8b", precision=None, gpu="mi250x", requests_per_s=0.01).rows[0]
    assert (half.gpu_count, half.replicas, half.tp) in [(1, 2, 1), (1, 1, 2)]


@pytest.mark.parametrize(
    "limit", [{"max_tpot_ms": 2}, {"max_ttft_ms": 10}, {"max_gpus": 2}, {"max_usd_per_hour": 5}, {"max_power_kw": 2}]
)
def test_the_suggested_relaxation_works(limit):
    answer = ask(requests_per_s=20, **limit)
    assert not answer.rows
    word, value = re.search(r"Raise `(\w+)` to ([\d.]+),", " ".join(answer.notes)).groups()
    assert word in limit
    assert ask(requests_per_s=20, **{word: value}).rows
    assert not ask(requests_per_s=20, **{word: int(float(value) * 0.85)}).rows


@pytest.mark.parametrize(
    "limits", [{"max_tpot_ms": 3, "max_gpus": 16}, {"max_tpot_ms": 2, "max_ttft_ms": 10, "max_usd_per_hour": 1}]
)
def test_a_relaxation_allows_for_the_other_limits(limits):
    notes = ask(requests_per_s=20, **limits).notes
    assert notes
    for note in notes:
        assert ask(requests_per_s=20, **limits | dict(re.findall(r"`(\w+)` to ([\d.]+)", note))).rows


def test_a_limit_that_cannot_be_checked_is_named_when_no_relaxation_would_do():
    assert "give `node_kw=h200-nvl=KW`" in ask(gpu="h200-nvl", max_tpot_ms=2, max_power_kw=100).notes[0]


def test_a_job_is_no_quicker_than_one_of_its_requests():
    job = {"requests": 100, "output_tokens": 8000}
    for row in ask(deadline_hours=0.05, **job).rows:
        assert 0.05 >= row.hours.value >= 8000 * row.tpot_ms.value / 3.6e6
        assert row.concurrency <= math.ceil(100 / row.replicas)
    hopeless = ask(deadline_hours=0.01, **job)
    assert not hopeless.rows
    assert "Raise `deadline_hours`" in hopeless.notes[0]


def test_the_lowest_latency_uses_what_the_limits_allow():
    loose, tight = (ask(objective="latency", requests_per_s=20, max_gpus=24, max_tpot_ms=ms).rows[0] for ms in (50, 20))
    assert (loose.gpu, loose.gpu_count) == (tight.gpu, 24)
    assert loose.tpot_ms.value == pytest.approx(tight.tpot_ms.value, rel=0.01)


def test_cards_that_are_rented_in_eights_are_billed_in_eights():
    row = ask(model="llama-8b", gpu="h100", price_list="azure", requests_per_s=1).rows[0]
    assert (row.gpu_count, row.usd_per_hour) == (8, 8 * 11.06)


def test_a_fleet_near_its_target_says_that_it_may_miss():
    quickest_ms = estimate("llama-70b", precision="fp8", gpu="h100", tp=8).rows[0].tpot_ms.value
    near, clear = (ask(gpu="h100", requests_per_s=20, max_tpot_ms=ms) for ms in (1.05 * quickest_ms, 50))
    assert (near.rows[0].may_miss_targets, clear.rows[0].may_miss_targets) == (True, False)
    assert "missing the targets" in near.summary


def test_porting_counts_against_an_hourly_limit():
    words = {"gpu": "mi300x", "price": 2, "needs": "custom-cuda", "porting_usd": 262_800, "max_usd_per_hour": 11}
    assert "$12.00/h, and `max_usd_per_hour` allows $11.00/h" in ask(requests_per_s=0.1, **words).rejected[0].reason


def test_the_printed_pilots_settle_a_close_call(tmp_path):
    words = {"gpu": ["h200", "mi325x"], "requests_per_s": 200, "tp": 1, "pp": 1}
    cards = {row.gpu: row.gpu_count for row in ask(**words).rows}
    words["price"] = {"h200": 4.0, "mi325x": 1.05 * 4.0 * cards["h200-sxm"] / cards["mi325x"]}
    before = ask(**words)
    assert before.too_close_to_call
    lines = ["gpu,tp,concurrency,input_tokens,output_tokens,tpot_ms"]
    for row in before.rows:
        concurrency = re.search(r"--max-concurrency (\d+)", before.benchmark_commands[row.gpu])[1]
        predicted = estimate("llama-70b", precision="fp8", gpu=row.gpu, tp=1, concurrency=concurrency).rows[0].tpot_ms
        measured_ms = predicted.value * (1 if row.gpu == "h200-sxm" else 1.15)
        lines.append(f"{row.gpu},{row.tp},{concurrency},1024,1024,{measured_ms}")
    (tmp_path / "pilot.csv").write_text("\n".join(lines))
    after = ask(measurements=tmp_path / "pilot.csv", **words)
    assert not after.too_close_to_call
    spreads = [answer.rows[0].gpu_count_high - answer.rows[0].gpu_count_low for answer in (before, after)]
    assert spreads[1] < spreads[0] / 2


def test_fp8_is_offered_and_never_applied():
    answer = ask(precision=None, requests_per_s=20)
    assert answer.assumptions["precision"] == "bf16"
    saving = int(re.search(r"`precision=fp8` and `kv_precision=fp8`, .* would save (\d+)%", " ".join(answer.notes))[1])
    cheaper = ask(kv_precision="fp8", requests_per_s=20, gpu=[row.gpu for row in answer.rows[:3]]).rows[0]
    assert saving == round(100 - 100 * cheaper.usd_per_hour / answer.rows[0].usd_per_hour)


def test_a_slow_start_is_warned_of_only_without_a_target():
    words = {"gpu": "h200", "input_tokens": "60k", "max_tpot_ms": "none", "requests_per_s": 1}
    assert any("No TTFT target is set" in note for note in ask(**words).notes)
    assert not any("No TTFT target is set" in note for note in ask(max_ttft_ms=60000, **words).notes)


def test_software_rules_out_or_costs():
    assert {each.gpu for each in ask(needs="tensorrt-llm").rejected} == {"mi300x", "mi325x", "mi355x"}
    assert not ask(needs="flash-attn").rejected
    row = ask(gpu="mi300x", price=2, needs="custom-cuda", porting_usd=26280, requests_per_s=5).rows[0]
    assert row.usd_per_hour == pytest.approx(2 * row.gpu_count + 1)
    assert any("[porting-cost]" in reason for reason in row.reasons)


def test_any_engine_is_no_worse_than_each():
    best = {row.gpu: row for row in ask(engine="any", requests_per_s=50).rows}
    assert best["mi300x"].engine != "trtllm"
    for engine in ("vllm", "sglang", "trtllm"):
        # A simpler fleet on another engine may be preferred, if it is within a tenth.
        assert all(0.9 * best[row.gpu].gpu_count <= row.gpu_count for row in ask(engine=engine, requests_per_s=50).rows)


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        ("vllm", ["--tensor-parallel-size 1", "--data-parallel-size 8", "--enable-expert-parallel", "dtype fp8 "]),
        ("sglang", ["--tp-size 8", "--ep-size 8", "--attn-dp-size 8", "--kv-cache-dtype fp8_e4m3"]),
        ("trtllm", ["--tp_size 8", "--ep_size 8", "--enable_attention_dp", "--enable_chunked_prefill"]),
    ],
)
def test_launch_commands_use_each_engines_flags(engine, expected):
    layout = {"tp": 8, "ep": 8, "attention_dp": 8}
    command = ask(model="deepseek-r1", gpu="h200", engine=engine, kv_precision="fp8", **layout).rows[0].command
    assert "deepseek-ai/DeepSeek-R1" in command
    assert [flag for flag in expected if flag not in command + " "] == []


def test_the_checkpoint_is_quoted_or_asked_for():
    odd = get_model("llama-8b").replace(hub_id="my model; $(date)")
    assert shlex.split(ask(model=odd, precision=None, gpu="h100").rows[0].command)[2] == odd.hub_id
    row = ask(gpu="h100").rows[0]
    assert "meta-llama" not in row.command
    assert any("needs a checkpoint in fp8" in reason for reason in row.reasons)


@pytest.mark.parametrize(
    "words",
    [
        {"requests_per_s": 5, "users": 10, "think_time_s": 5},
        {"requests_per_s": 5, "peak_requests_per_s": 2},
        {"users": 10},
        {"deadline_hours": 5},
        {"max_tpot_ms": 0.05},
        {"headroom": 15},
        {"cached_input_tokens": 2000},
        {"context": 100},
    ],
)
def test_refusals(words):
    with pytest.raises(GpuselError):
        ask(**words)


def test_compare_on_a_model_is_recommend_without_traffic():
    price = dict.fromkeys(FIVE, 3)
    best = {row.gpu: row for row in ask(price=price).rows}
    *rows, old = compare(*FIVE, "mi250x", model="llama-70b", precision="fp8", price=price).rows
    assert (old.usd_per_million_output_tokens, bool(old.reason)) == (None, True)
    for row in rows:
        assert row.usd_per_million_output_tokens == best[row.gpu].usd_per_million_output_tokens
        alone = estimate("llama-70b", precision="fp8", gpu=row.gpu, tp=row.tp, concurrency=row.concurrency).rows[0]
        assert alone.output_tokens_per_s == row.output_tokens_per_s
