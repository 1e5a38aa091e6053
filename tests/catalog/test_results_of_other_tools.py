import json

import pytest
from pilot_files import AIPERF, GUIDELLM, GUIDELLM_BENCHMARK, INFERENCE_PERF, INFERENCEX, write_json

from gpusel import GpuselError
from gpusel.catalog.results import read_results
from gpusel.specs.deployment import LayoutRequest
from gpusel.specs.workload import Lengths


@pytest.fixture
def read(tmp_path):
    return lambda record: read_results(write_json(tmp_path, record)).results[0]


def guidellm(**strategy):
    return {"benchmarks": [GUIDELLM_BENCHMARK | {"config": {"strategy": strategy}}]}


def aiperf(*phases):
    return AIPERF | {"input_config": {"phases": phases}}


@pytest.mark.parametrize(
    ("saved", "load"),
    [
        (guidellm(type_="poisson", rate=2.5, max_concurrency=10_240), ("steady", None, 2.5)),
        (guidellm(type_="constant", rate=10, max_concurrency=256), ("saturated", None, None)),  # 31 ran, not 256
        (guidellm(type_="throughput", max_concurrency=32), ("steady", 32, None)),
        (guidellm(type_="synchronous"), ("steady", 1, None)),
        (aiperf({"type": "poisson", "rate": 2.5}), ("steady", None, 2.5)),
        (AIPERF | {"input_config": {"loadgen": {"concurrency": 32}}}, ("steady", 32, None)),
        (INFERENCE_PERF | {"load_summary": {"requested_rate": 2.5}}, ("steady", None, 2.5)),
    ],
)
def test_each_tools_load(read, saved, load):
    result = read(saved)
    assert (result.load, result.concurrency, result.requests_per_s) == load


def test_guidellms_older_layout_and_its_labels(read):
    metrics = dict(GUIDELLM_BENCHMARK["metrics"])
    older = {"args": GUIDELLM_BENCHMARK["config"], "request_totals": metrics.pop("request_totals"), "metrics": metrics}
    result = read({"benchmarks": [older]})
    assert (result.concurrency, result.tpot_ms) == (32, 26)
    result = read(GUIDELLM | {"config": {"metadata": {"labels": {"gpu": "b200", "tp": "4"}}}})
    assert (result.names, result.layout.tp) == ({"gpu": "b200"}, 4)


def test_aiperfs_units_and_prefix_hits(read):
    changes = {"time_to_first_token": {"unit": "sec", "p50": 0.21}, "usage_prompt_cache_read_tokens": {"avg": 640.4}}
    result = read(AIPERF | changes)
    assert (result.ttft_ms, result.lengths) == (210, Lengths(1000, 500, 640))
    assert result.served_as == "meta-llama/Llama-3.3-70B-Instruct"


def test_inference_perfs_tpot_gives_way_where_it_counted_chunks(read):
    saved = json.loads(json.dumps(INFERENCE_PERF))
    saved["successes"]["latency"]["time_per_output_token"] = {"mean": 0.01285, "median": 0.013}
    result = read(saved)
    assert result.tpot_ms == pytest.approx((13_210 - 390) / 499)
    assert "its latencies give 25.7, which was used" in result.cautions[0]


def test_inferencex_with_attention_groups_and_two_pools(read):
    result = read(INFERENCEX | {"tp": 8, "ep": 8, "dp_attention": "true", "framework": "trt", "spec_decoding": "mtp"})
    assert (result.layout, result.output_tokens_per_s) == (LayoutRequest(tp=8, pp=1, ep=8, attention_dp=8), 8 * 595)
    assert (result.names["engine"], result.names["speculative"]) == ("trtllm", "mtp")
    pools = {"prefill_tp": 4, "prefill_num_workers": 3, "decode_tp": 16, "decode_num_workers": 2}
    result = read(INFERENCEX | pools | {"disagg": True, "framework": "dynamo-sglang"})
    assert (result.layout.tp, result.deployment.replicas, result.output_tokens_per_s) == (16, 2, None)
    assert (result.deployment.prefill.tp, result.deployment.prefill_replicas) == (4, 3)


def test_vllms_offline_throughput_needs_the_outputs_part(read):
    saved = {"elapsed_time": 100.0, "num_requests": 200, "total_num_tokens": 300_000, "tokens_per_second": 3000.0}
    with pytest.raises(GpuselError, match="input and output together, 1,500 tokens a request; add a key output_tokens"):
        read(saved)
    result = read(saved | {"output_tokens": 500})
    assert (result.lengths, result.output_tokens_per_s) == (Lengths(1000, 500), 1000)
    assert (result.load, result.concurrency) == ("batch", 200)


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (guidellm(type_="trace"), "rate varied"),
        (aiperf({"type": "fixed_schedule"}), "rate varied"),
        (aiperf({"concurrency": 8}, {"concurrency": 32}), "rate varied"),
        (aiperf(), "which load"),
        (AIPERF | {"error_request_count": {"avg": 80}}, "80 of its 400 requests failed"),
        (INFERENCE_PERF | {"load_summary": {"count": 320}}, "a stage's file"),
        (INFERENCEX | {"framework": "tgi"}, "'tgi' is not an engine"),
        (INFERENCEX | {"disagg": "true"}, "two pools"),
    ],
)
def test_runs_that_cannot_be_used(read, saved, reason):
    assert reason in read(saved).reason


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ({"benchmarks": []}, "holds no results"),
        ({"benchmarks": [{"metrics": 3}]}, "benchmark 1: no key args.strategy.type_"),
        (AIPERF | {"input_sequence_length": {"avg": "many"}}, "input_sequence_length.avg: 'many'"),
        (AIPERF | {"inter_token_latency": {"unit": "tokens", "p50": 3}}, "not a unit of time"),
        (INFERENCEX | {"dp_attention": "maybe"}, "should be true or false"),
    ],
)
def test_bad_files(read, saved, message):
    with pytest.raises(GpuselError, match=message):
        read(saved)


@pytest.mark.parametrize(
    ("name", "lengths", "ttft_ms", "tpot_ms", "load"),
    [
        ("guidellm-v2.json", (72, 8), 11.28, 1.046, (0, 2 / 5.0196)),  # its sender was slower than asked
        ("inference-perf-stage.json", (204, 63), 31.03, (480.48 - 31.13) / 62, (0, 1)),
        ("inferencex-raw-seconds-glm5.json", (1024, 128), 291.4, 33.61, (16, 0)),
        ("serve-1p3d-disaggregated.json", (2046, 703), 208.8, 9.086, (64, 0)),
    ],
)
def test_real_files(shared, name, lengths, ttft_ms, tpot_ms, load):
    result = read_results(shared / "samples/results" / name).results[0]
    assert result.lengths == Lengths(*lengths)
    assert (result.ttft_ms, result.tpot_ms) == pytest.approx((ttft_ms, tpot_ms), rel=1e-3)
    assert (result.concurrency or 0, result.requests_per_s or 0) == pytest.approx(load, rel=1e-3)
