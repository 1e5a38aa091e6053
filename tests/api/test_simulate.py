import json

import numpy as np
import pandas
import pytest
from pytest import approx

from gpusel import GpuselError, estimate, simulate

SMALL = {"model": "llama-8b", "gpu": "h100"}
SPREAD = {"input_tokens_p99": 6000, "output_tokens": 256, "output_tokens_p99": 1200}


def row(**options):
    return simulate(**SMALL | options).rows[0]


def trace_of(count, gap_s=0.2, **columns):
    return pandas.DataFrame(
        {"timestamp_s": gap_s * np.arange(count), "input_tokens": 500, "output_tokens": 50} | columns
    )


@pytest.mark.parametrize(
    "options",
    [
        {"requests_per_s": 3},
        {"requests_per_s": 8, **SPREAD},
        {"requests_per_s": 8, "engine": "sglang", **SPREAD},
        {"requests_per_s": 24, "replicas": 3, **SPREAD},
        {"requests_per_s": 8, "pp": 2, **SPREAD},
        {"requests_per_s": 4, "input_tokens": 2048, "output_tokens": 27, "output_tokens_p99": 235},
        {"concurrency": 48, **SPREAD},
        {
            "model": "deepseek-r1",
            "gpu": "b200",
            "tp": 8,
            "ep": 8,
            "attention_dp": 8,
            "draft_tokens": 2,
            "requests_per_s": 6,
        },
        {"model": "deepseek-r1", "gpu": "b200", "tp": 8, "prefill_tp": 8, "requests_per_s": 3},
    ],
)
def test_the_closed_form_agrees_on_the_medians(options):
    simulated, closed = row(**options), estimate(**SMALL | options).rows[0]
    assert closed.tpot_ms.value == approx(simulated.tpot_ms.value, rel=0.1)
    assert closed.ttft_ms.value == approx(simulated.ttft_ms.value, rel=0.25)
    assert closed.output_tokens_per_s.value == approx(simulated.output_tokens_per_s.value, rel=0.08)


def test_the_closed_form_agrees_on_the_most_that_can_be_served():
    most = estimate(**SMALL, **SPREAD, requests_per_s=1).rows[0].max_requests_per_s
    assert row(**SPREAD, requests_per_s=0.9 * most).status == "ok"
    assert row(**SPREAD, requests_per_s=1.15 * most).status == "overloaded"


def test_an_overloaded_deployment_ends_and_keeps_its_figures(cli):
    outcome = cli("simulate -m llama-8b --gpu h100 --rate 500 --requests 3000 --json")
    overloaded = outcome.json["rows"][0]
    assert (outcome.status, overloaded["status"], overloaded["meets_targets"]) == (1, "overloaded", False)
    assert overloaded["ttft_p99_ms"]["value"] > 60_000
    assert "queue only grows" in outcome.json["summary"]


def test_the_same_seed_gives_the_same_answer():
    first, again, other = (row(requests_per_s=8, requests=1500, seed=seed, **SPREAD) for seed in (7, 7, 8))
    assert first == again
    assert first.ttft_p99_ms != other.ttft_p99_ms


def test_a_spread_and_random_arrivals_each_lengthen_the_tail():
    even, random, spread = (
        row(requests_per_s=10, output_tokens=128, requests=3000, **more)
        for more in ({"arrivals": "constant"}, {}, {"input_tokens_p99": 8000})
    )
    assert even.ttft_p99_ms.value < random.ttft_p99_ms.value < spread.ttft_p99_ms.value / 2


def test_the_row_sums_up_the_frame():
    answer = simulate(**SMALL, **SPREAD, requests_per_s=10, max_ttft_ms=100, max_tpot_ms=12)
    frame, summary = answer.requests_frame(), answer.rows[0]
    counted = frame[frame.counted]
    assert len(frame) == summary.requests > len(counted)
    assert counted.ttft_ms.quantile(0.99) == approx(summary.ttft_p99_ms.value)
    assert counted.tpot_ms.median() == approx(summary.tpot_ms.value)
    assert ((counted.ttft_ms <= 100) & ~(counted.tpot_ms > 12)).mean() == approx(summary.within_targets_share)


def test_given_requests_are_all_counted_and_a_closed_loop_starts_together():
    answer = simulate(**SMALL, concurrency=16, requests=40)
    frame = answer.requests_frame()
    assert (len(frame), frame.counted.all(), (frame.timestamp_s == 0).sum()) == (40, True, 16)
    assert answer.rows[0].output_tokens_per_s.value == approx(40 * 1024 / frame.finish_s.max())


def test_people_pause_between_their_requests():
    users = row(users=200, think_time_s=30, output_tokens=100)
    latency_s = (users.ttft_ms.value + 99 * users.tpot_ms.value) / 1000
    assert users.output_tokens_per_s.value == approx(100 * 200 / (30 + latency_s), rel=0.05)


def test_a_trace_is_replayed_as_it_is_or_at_a_rate():
    trace = trace_of(2000)
    as_it_is, faster = (
        simulate(**SMALL, trace=trace, **more).requests_frame() for more in ({}, {"requests_per_s": 20})
    )
    assert list(as_it_is.timestamp_s) == approx(list(trace.timestamp_s))
    assert len(faster) / faster.timestamp_s.max() == approx(20, rel=0.01)


def test_a_trace_that_is_too_short_for_its_rate_is_repeated():
    answer = simulate(**SMALL, trace=trace_of(100, output_tokens=1000), requests_per_s=4)
    assert answer.rows[0].requests > 1000
    assert any("several times" in note for note in answer.notes)


def test_requests_over_the_context_limit_are_refused():
    trace = trace_of(200, input_tokens=[500] * 197 + [5000, 200_000, 200_000])
    assert row(trace=trace).refused_requests == 2
    answer = simulate(**SMALL, trace=trace, context=4096)
    assert (answer.rows[0].refused_requests, answer.requests_frame().refused.sum()) == (3, 3)
    assert answer.rows[0].within_targets_share == approx(197 / 200)
    with pytest.raises(GpuselError, match="every request in it is longer"):
        row(trace=trace, context=256)


def test_a_traces_hashes_hit_as_far_as_the_cache_has_room(tmp_path):
    # 60 sessions take turns with 16,384 tokens each, which is 120 GiB of cache. All but their first turns could hit.
    lines = [
        {
            "timestamp": 1000 * n,
            "input_length": 16_384,
            "output_length": 20,
            "hash_ids": [32 * (n % 60) + b for b in range(32)],
        }
        for n in range(600)
    ]
    path = tmp_path / "trace.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    assert row(trace=path).cached_input_share < 0.1
    assert row(trace=path, replicas=3).cached_input_share == approx(0.9, abs=0.01)
    offloaded = row(trace=path, offload_gib=100)
    assert offloaded.cached_input_share == approx(0.9, abs=0.01)
    assert row(trace=path, replicas=3).ttft_ms.value < offloaded.ttft_ms.value < row(trace=path).ttft_ms.value


def test_a_shared_prefix_is_always_cached_and_stored_once():
    long = {"input_tokens": 16_000, "output_tokens": 500, "concurrency": 100, "requests": 300}
    private, shared = row(**long, cached_input_tokens=15_000), row(**long, shared_prefix_tokens=15_000)
    assert shared.cached_input_share == approx(15 / 16)
    assert shared.ttft_ms.value < private.ttft_ms.value / 5


def test_stock_settings_are_slower_and_most_of_all_on_a_large_moe_model():
    def slowdown(**options):
        stock, tuned = (row(concurrency=32, requests=200, tuning=tuning, **options) for tuning in ("stock", "tuned"))
        return stock.tpot_ms.value / tuned.tpot_ms.value

    assert 1 < slowdown() < slowdown(model="qwen3-235b-a22b", precision="fp8", gpu="h200", tp=4)


def test_a_deployment_that_does_not_fit_is_an_answer():
    too_big = row(model="llama-405b", gpu_count=1)
    assert (too_big.status, too_big.ttft_ms) == ("too_big", None)
    assert too_big.remedies


def test_an_answer_of_one_token_has_no_tpot():
    one = row(output_tokens=1, requests_per_s=5, requests=200)
    assert (one.tpot_p99_ms, one.within_targets_share) == (None, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"input_tokens_p99": 100}, "below the mean"),
        ({"input_tokens": 100, "input_tokens_p99": 6000}, "50 times the mean"),
        ({"input_tokens": 100_000, "input_tokens_p99": 200_000}, "p99 length"),
        ({"percentile": 0.99}, "write 99"),
        ({"percentile": 100}, "from 50 to 99.9"),
        ({"concurrency": 4, "requests_per_s": 1}, "sets the load by itself"),
        ({"shared_prefix_tokens": 1024}, "less than `input_tokens`"),
        ({"cached_input_tokens": "120%"}, "cached_input_tokens"),
        ({"trace": trace_of(10), "input_tokens": 5}, "the trace already gives this"),
        ({"requests": 10**7}, "requests"),
        ({"requests": 10**6, "gpu": None}, "name fewer GPUs"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, message):
    with pytest.raises(GpuselError, match=message):
        row(**options)


def test_the_picture_has_both_latencies_and_the_load():
    figure = simulate(**SMALL, requests_per_s=3, requests=300).plot()
    assert [axes.get_ylabel() for axes in figure.axes] == ["TTFT, ms", "TPOT, ms", "Requests"]


def test_a_long_run_shows_its_progress_only_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("gpusel.render.progress._PATIENCE_S", 0)
    row(requests_per_s=3, requests=100)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    row(requests_per_s=3, requests=100)
    assert "100% of 100 requests" in capsys.readouterr().err


def test_estimate_takes_the_same_targets():
    asked = {"gpu": ["h100", "l4", "mi300x"], "input_tokens_p99": 8000, "max_ttft_ms": 150}
    medians = estimate("llama-8b", concurrency=[1, 8], **asked).rows
    assert [row.meets_targets for row in medians] == [row.ttft_ms <= 150 for row in medians]
    assert {row.meets_targets for row in medians} == {True, False}
    tails = estimate("llama-8b", concurrency=[1, 8], percentile=99, **asked)
    for concurrency, rows in ((1, tails.rows[::2]), (8, tails.rows[1::2])):
        simulated = simulate("llama-8b", concurrency=concurrency, percentile=99, **asked).rows
        assert [row.ttft_at_percentile_ms for row in rows] == [row.ttft_p99_ms for row in simulated]
    assert "p99 TTFT ms" in str(tails)
    assert estimate("llama-8b", gpu="h100").rows[0].meets_targets is None
