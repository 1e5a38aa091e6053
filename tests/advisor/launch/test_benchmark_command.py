"""The printed benchmark sends what was sized, and what it saves corrects the same question."""

import json

import pytest
from launch_reading import parsed
from pilot_files import write_json

from gpusel import get_gpu, recommend

ASKED = {"model": "llama-70b", "precision": "fp8", "tp": 2, "pp": 1, "input_tokens": 1000, "output_tokens": 500}
SIMPLE = ASKED | {"avoid": "all"}
EXPERTS = {"model": "deepseek-r1", "tp": 8, "pp": 1, "ep": 8, "attention_dp": 8, "draft_tokens": 2}


def close_call(options):
    twins = {"gpu": ["h200", get_gpu("h200").replace(id="twin")], "price": {"h200": 3, "twin": 3}}
    answer = recommend(**options, **twins)
    row = next(row for row in answer.rows if row.gpu == "h200-sxm")
    return row, parsed(answer.benchmark_commands["h200-sxm"])


def test_a_rate_is_one_replicas_part_of_the_peak():
    row, line = close_call(SIMPLE | {"requests_per_s": 20, "peak_requests_per_s": 50, "arrivals": "constant"})
    assert line.one("--request-rate", as_type=float) == pytest.approx(50 / row.replicas, rel=0.005)
    assert line.one("--burstiness") == "inf"
    assert line.count("--max-concurrency") >= row.concurrency + 2 * row.concurrency**0.5
    assert line.count("--num-prompts") >= 9 * row.concurrency


def test_two_pools_are_measured_whole_through_their_router():
    row, line = close_call(ASKED | {"prefill_tp": 1, "requests_per_s": 40})
    assert line.one("--request-rate") == "40"
    assert line.one("--port") == parsed(row.commands[-1].command).one("--port")


def test_requests_at_a_fixed_concurrency_do_not_move_in_step():
    row, line = close_call(SIMPLE)
    assert (line.count("--max-concurrency"), line.one("--random-range-ratio")) == (row.concurrency, "0.2")
    # Where the context leaves no room for longer requests, they start one after another instead.
    row, line = close_call(SIMPLE | {"context": 1500})
    assert "--random-range-ratio" not in line.flags
    assert 1 < line.one("--request-rate", as_type=float) / row.requests_per_s < 1.5


def test_the_range_has_the_variance_of_the_lengths():
    _, line = close_call(SIMPLE | {"requests_per_s": 5, "input_tokens_p99": 2000})
    # ln 2 = 2.326 s - s^2 / 2 gives s = 0.32, and a variance of exp(s^2) - 1 = 0.108 = r^2 / 3.
    assert line.json("--random-range-ratio") == pytest.approx({"input": 0.57, "output": 0}, abs=0.01)
    assert int(line.pairs("--metadata")["input_tokens_p99"]) == pytest.approx(2000, rel=0.01)


def test_no_request_is_longer_than_the_server_allows():
    _, line = close_call(SIMPLE | {"input_tokens_p99": 3000, "output_tokens_p99": 1500, "context": 2000})
    assert 1950 < 1500 * (1 + line.one("--random-range-ratio", as_type=float)) <= 2000


def test_a_prefix_is_shared_only_where_the_sizing_shared_it():
    _, line = close_call(SIMPLE | {"shared_prefix_tokens": 600})
    assert (line.count("--random-prefix-len"), line.count("--random-input-len")) == (600, 400)

    row, line = close_call(SIMPLE | {"cached_input_tokens": 600})
    assert (line.one("--dataset-name"), line.one("--random-prefix-len")) == ("prefix_repetition", None)
    prefix, suffix, prefixes = (
        line.count(f"--prefix-repetition-{name}") for name in ("prefix-len", "suffix-len", "num-prefixes")
    )
    assert (prefix, suffix, prefixes) == (600, 400, row.concurrency)
    hits = 600 * (1 - prefixes / line.count("--num-prompts"))
    assert int(line.pairs("--metadata")["cached_input_tokens"]) == round(hits) >= 600 - 400 / 10


def as_saved(line, row, slowdown):
    """What `vllm bench serve` would write for this command, on a server so much slower than the row."""
    requests, cap = line.count("--num-prompts"), line.count("--max-concurrency")
    if line.one("--dataset-name") == "random":
        lengths = ("--random-prefix-len", "--random-input-len", "--random-output-len")
    else:
        lengths = (f"--prefix-repetition-{part}-len" for part in ("prefix", "suffix", "output"))
    prefix, rest, output = (line.count(flag, 0) for flag in lengths)
    ttft_ms, tpot_ms = slowdown * row.ttft_ms.value, slowdown * row.tpot_ms.value
    latency_s = (ttft_ms + (output - 1) * tpot_ms) / 1000
    offered = line.one("--request-rate", float("inf"), float)
    duration = requests / min(offered, cap / latency_s)
    return line.pairs("--metadata") | {
        "model_id": line.one("--model"),
        "request_rate": offered if offered < float("inf") else "inf",
        "max_concurrency": cap,
        "duration": duration,
        "completed": requests,
        "total_input_tokens": requests * (prefix + rest),
        "total_output_tokens": requests * output,
        "output_throughput": requests * output / duration,
        "median_ttft_ms": ttft_ms,
        "median_tpot_ms": tpot_ms,
    }


@pytest.mark.parametrize(
    "options",
    [
        SIMPLE,
        SIMPLE | {"requests_per_s": 30, "engine": "sglang", "kv_precision": "fp8"},
        SIMPLE | {"users": 500, "think_time_s": 20, "cached_input_tokens": "50%"},
        SIMPLE | {"requests": 100_000, "shared_prefix_tokens": 500, "max_num_seqs": 64},
        SIMPLE | {"requests_per_s": 30, "input_tokens_p99": 2000, "output_tokens_p99": 1000},
        ASKED | {"requests_per_s": 40, "prefill_tp": 1},
        EXPERTS | {"avoid": "disaggregation", "requests_per_s": 10},
    ],
    ids=json.dumps,
)
def test_its_result_needs_no_further_flags(tmp_path, options):
    row, line = close_call(options)
    path = write_json(tmp_path, as_saved(line, row, slowdown=1))
    # A question that says nothing of the deployment, on every GPU.
    answer = recommend("llama-8b", avoid="all", engine=row.engine, measurements=path)
    assert not [note for note in answer.notes if "assumed to have run" in note or "Warning" in note]

    (run,) = answer._advice.query.pilot.files[0].runs
    decode, prefill = run.deployment.decode, run.deployment.prefill
    assert decode.layout.degrees == {name: getattr(row, name) for name in ("tp", "pp", "ep", "attention_dp")}
    assert (run.setup.gpu.id, run.setup.engine.id, run.setup.speculative) == (row.gpu, row.engine, row.speculative)
    assert run.deployment.draft_tokens == (row.draft_tokens or 0)
    if row.prefill_tp:
        assert (prefill.layout.tp, prefill.replicas, decode.replicas) == (1, row.prefill_replicas, row.replicas)
    # A server that is as quick as predicted changes little.
    assert run.log_factors["tpot_ms"] == pytest.approx(0, abs=0.06)
    assert run.log_factors["ttft_ms"] == pytest.approx(0, abs=0.25)
