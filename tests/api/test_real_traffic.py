"""Fleets for a percentile, for prefixes that take room, and for a day's load."""

import math

import numpy as np
import pandas
import pytest
from pytest import approx

from gpusel import GpuselError, estimate, fit, plan, recommend, simulate, tco

CHAT = {
    "model": "llama-70b",
    "precision": "fp8",
    "gpu": "h200",
    "input_tokens_p99": 6000,
    "output_tokens": 300,
    "output_tokens_p99": 1500,
    "requests_per_s": 20,
    "max_ttft_ms": 800,
}
AGENTS = {
    "model": "llama-8b",
    "gpu": "h100",
    "input_tokens": 32_000,
    "cached_input_tokens": "90%",
    "output_tokens": 200,
}
DAY = [1] * 12 + [3] * 12


def best(**options):
    return recommend(**options).rows[0]


def simulated(fleet, asked, **changes):
    named = ("replicas", "tp", "pp", "ep", "attention_dp", "draft_tokens")
    named += ("prefill_replicas", "prefill_tp", "prefill_ep", "prefill_attention_dp")
    return simulate(**asked | {name: getattr(fleet, name) for name in named} | changes).rows[0]


def test_the_fleet_for_a_p99_meets_it_in_a_run_and_a_smaller_one_does_not():
    asked = CHAT | {"percentile": "p99"}
    fleet = best(**asked, headroom=0, avoid="all")
    run = simulated(fleet, asked)
    assert run.meets_targets
    assert fleet.ttft_p99_ms.value == approx(run.ttft_p99_ms.value, rel=0.03)
    assert fleet.tpot_p99_ms.value <= 50
    assert not simulated(fleet, asked, replicas=fleet.replicas - 1).meets_targets


def test_two_pools_are_confirmed_too():
    asked = CHAT | {"model": "deepseek-r1", "gpu": "b200", "percentile": 99, "max_ttft_ms": 2500, "requests_per_s": 30}
    fleet = best(**asked, prefill_tp=8)
    assert simulated(fleet, asked).meets_targets


def test_a_higher_percentile_never_takes_fewer_gpus():
    counts = [best(**CHAT, percentile=percentile, avoid="all").gpu_count for percentile in (50, 90, 99)]
    assert counts == sorted(counts)
    assert counts[0] < counts[-1]


def test_the_median_of_like_requests_is_not_simulated():
    fleet = best(model="llama-8b", gpu="h100", requests_per_s=5)
    assert (fleet.ttft_p99_ms, fleet.tpot_p99_ms) == (None, None)


def test_a_prompt_that_is_too_long_for_an_idle_replica_rules_out_any_number_of_them():
    answer = recommend(**CHAT | {"input_tokens_p99": 14_000, "max_ttft_ms": 300}, tp=2, percentile=99)
    assert not answer.rows
    assert "14,000 tokens" in answer.rejected[0].reason
    assert "more replicas cannot help" in answer.rejected[0].reason
    assert any("wider `tp`" in note for note in answer.notes)
    assert any("Raise `max_ttft_ms`" in note for note in answer.notes)


def test_without_traffic_a_replica_is_filled_as_far_as_the_percentile_allows():
    asked = {name: value for name, value in CHAT.items() if name != "requests_per_s"} | {"tp": 4, "max_tpot_ms": 25}
    median, tail = best(**asked), best(**asked, percentile=99)
    assert tail.tpot_p99_ms.value <= 25 < median.tpot_p99_ms.value
    assert tail.capacity_tokens_per_s.value < median.capacity_tokens_per_s.value


def test_bursts_take_a_larger_fleet_than_their_mean_does():
    def fleet_for(timestamps_s):
        trace = pandas.DataFrame({"timestamp_s": timestamps_s, "input_tokens": 2000, "output_tokens": 100})
        asked = {"model": "llama-8b", "gpu": "h100", "trace": trace, "percentile": 99, "max_ttft_ms": 500}
        fleet = best(**asked, avoid="all")
        assert simulated(fleet, asked).meets_targets
        return fleet.gpu_count

    even_s = np.arange(3000) / 10
    assert fleet_for(even_s // 60 * 60 + even_s % 60 / 6) >= 3 * fleet_for(even_s)


def test_the_cache_keeps_as_many_idle_sessions_as_it_has_room_for():
    # At 1 a second, 60 sessions of 28,800 tokens lie idle, less the room that the running requests take.
    room_tokens = fit("llama-8b", gpu="h100").rows[0].kv_cache_gib * 2**30 / 131_072
    row = estimate(**AGENTS, requests_per_s=0.2, think_time_s=300).rows[0]
    kept = (room_tokens - (row.running + 0.5) * 32_130) / (60 * 28_800)
    assert row.cached_input_share == approx(0.9 * kept, rel=0.08)
    assert estimate(**AGENTS, requests_per_s=0.2, think_time_s=5).rows[0].cached_input_share == approx(0.9)


def test_a_fleet_holds_the_hits_that_it_is_sized_for():
    sessions = AGENTS | {"users": 2000, "think_time_s": 60, "avoid": "all"}
    fleet = best(**sessions)
    layout = {"tp": fleet.tp, "pp": fleet.pp}
    contexts = fleet.replicas * fit("llama-8b", gpu="h100", context=28_800, **layout).rows[0].max_concurrency
    idle_sessions = fleet.requests_per_s * 60
    assert fleet.cached_input_share / 0.9 <= 1.05 * contexts / idle_sessions

    if_all_were_kept = recommend(**AGENTS, requests_per_s=fleet.requests_per_s, avoid="all")
    assert fleet.gpu_count > 2 * if_all_were_kept.rows[0].gpu_count
    assert any("Give `think_time_s`" in note for note in if_all_were_kept.notes)


def test_offloading_keeps_more_and_takes_time_to_fetch():
    sessions = AGENTS | {"users": 2000, "think_time_s": 60, "avoid": "all"}
    assert best(**sessions, offload_gib=400).gpu_count < 0.7 * best(**sessions).gpu_count
    on_gpu = estimate(**AGENTS, requests_per_s=0.2, think_time_s=1).rows[0]
    on_host = estimate(**AGENTS, requests_per_s=0.2, think_time_s=10_000, offload_gib=10_000).rows[0]
    # 28,800 tokens of 128 KiB, at three quarters of PCIe 5's 64 GB/s.
    assert on_host.ttft_ms.value - on_gpu.ttft_ms.value == approx(28_800 * 131_072 / 48e9 * 1000, rel=0.03)


def test_a_day_is_sized_for_its_peak_and_billed_for_its_mean_when_it_scales():
    asked = {"model": "llama-8b", "gpu": "h100", "price": 2, "tp": 1, "pp": 1}
    quiet, busy = (best(**asked, requests_per_s=rate).gpu_count for rate in (50, 150))
    fixed, scaling = (best(**asked, requests_per_s=100, daily_load=DAY, autoscale=on) for on in (False, True))
    assert (fixed.gpu_count, fixed.mean_gpu_count, fixed.usd_per_hour) == (busy, busy, 2 * busy)
    assert (scaling.gpu_count, scaling.mean_gpu_count) == (busy, (quiet + busy) / 2)
    assert scaling.usd_per_month == approx(2 * (quiet + busy) / 2 * 730)
    assert scaling.requests_per_s == approx(100)


def test_owned_cards_do_not_follow_the_load():
    fleet = best(model="llama-8b", gpu="h100", requests_per_s=100, daily_load=DAY, autoscale=True, price_list="owned")
    assert fleet.mean_gpu_count == fleet.gpu_count


def test_a_peak_alone_gives_an_assumed_day_with_that_mean():
    answer = recommend("llama-8b", gpu="h100", requests_per_s=400, peak_requests_per_s=1000, autoscale=True)
    fleet = answer.rows[0]
    assert 0.4 * fleet.gpu_count - 0.5 <= fleet.mean_gpu_count <= math.ceil(0.4 * fleet.gpu_count) + 1
    assert any("give `daily_load`" in note for note in answer.notes)


def test_the_answer_says_what_stock_settings_would_need():
    asked = {"model": "qwen3-235b-a22b", "precision": "fp8", "gpu": "h200", "requests_per_s": 100, "tp": 4, "ep": 1}
    stock = best(**asked, pp=1, attention_dp=1, tuning="stock")
    answer = recommend(**asked, pp=1, attention_dp=1)
    assert stock.gpu_count > answer.rows[0].gpu_count
    assert any(f"about {stock.gpu_count} x" in note for note in answer.notes)


def test_tco_and_plan_size_for_the_same_traffic(tmp_path):
    asked = CHAT | {"percentile": 99, "avoid": "all", "daily_load": DAY}
    cards = best(**asked).gpu_count
    assert tco(asked.pop("gpu"), **asked).rows[0].gpu_count == cards
    (tmp_path / "day.csv").write_text("\n".join(map(str, asked.pop("daily_load"))))
    keys = "".join(f"    {key}: {value}\n" for key, value in asked.items())
    (tmp_path / "plan.yaml").write_text(f"gpu: h200\nworkloads:\n  - name: chat\n    daily_load: day.csv\n{keys}")
    assert plan(tmp_path / "plan.yaml").rows[0].gpu_count == cards


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"daily_load": DAY}, "traffic that arrives"),
        ({"requests": 1000, "autoscale": True}, "traffic that arrives"),
        ({"requests_per_s": 10, "daily_load": DAY[1:]}, "24"),
        ({"requests_per_s": 10, "peak_requests_per_s": 12, "daily_load": DAY}, "below the busiest hour"),
        ({"requests_per_s": 10, "think_time_s": 5}, "users"),
    ],
)
def test_traffic_that_makes_no_sense_is_refused(options, message):
    with pytest.raises(GpuselError, match=message):
        recommend("llama-8b", gpu="h100", **options)


def test_a_huge_job_on_two_pools_is_confirmed_on_a_part_of_them():
    job = {"requests": 10**7, "deadline_hours": 0.1, "input_tokens": 1, "max_tpot_ms": 20, "percentile": 90}
    fleet = best(model="gpt-oss-120b", gpu="b200", prefill_replicas=1, **job)
    assert fleet.tpot_at_percentile_ms <= 20
    assert any("of its replicas" in reason for reason in fleet.reasons)
