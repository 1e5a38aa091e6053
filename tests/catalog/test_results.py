import json

import pytest
from pilot_files import FIGURES, METADATA, POINT, SERVER, SGLANG, VLLM, write_json, write_table

from gpusel import GpuselError
from gpusel.catalog.results import read_results
from gpusel.specs.deployment import DeploymentRequest
from gpusel.specs.workload import Lengths


@pytest.fixture
def read(tmp_path):
    return lambda record: read_results(write_json(tmp_path, record)).results[0]


def test_vllm_gives_medians_real_lengths_and_metadata(read):
    found = read(VLLM | METADATA)
    assert (found.ttft_ms, found.tpot_ms, found.output_tokens_per_s) == (210, 26, 1190)
    assert (found.lengths, found.load, found.concurrency, found.layout.tp) == (Lengths(1000, 500), "steady", 32, 2)
    assert found.names == {"gpu": "h200", "precision": "fp8", "engine": "vllm"}
    assert not found.cautions


def test_sglang_gives_its_server_settings(read):
    server = SERVER | {"tp_size": 8, "dp_size": 8, "enable_dp_attention": True, "kv_cache_dtype": "fp8_e4m3"}
    found = read(SGLANG | {"server_info": server, "cache_report": {"total_cached_tokens": 32_000}})
    assert found.names == {"precision": "fp8", "kv_precision": "fp8", "engine": "sglang"}
    assert (found.layout.tp, found.layout.attention_dp, found.concurrency) == (8, 8, 32)
    assert found.lengths.cached_input_tokens == 100


def test_sglangs_client_may_have_driven_another_engine(read):
    assert read(SGLANG | {"server_info": None, "backend": "vllm-chat"}).names == {"engine": "vllm"}


@pytest.mark.parametrize(
    ("changes", "load"),
    [
        ({"max_concurrency": None}, ("batch", 320, None)),
        ({"max_concurrency": 320}, ("batch", 320, None)),
        ({"max_concurrency": None, "completed": 3200}, ("saturated", None, None)),
        ({"max_concurrency": None, "request_rate": 2.5}, ("steady", None, 2.5)),  # 128 s of arrivals in 134 s
        ({"max_concurrency": 256, "request_rate": 2.5}, ("steady", None, 2.5)),  # the cap was never reached
        ({"max_concurrency": None, "request_rate": 10}, ("saturated", None, None)),  # 32 s of arrivals in 134 s
        ({"request_rate": 10}, ("steady", 32, None)),
    ],
)
def test_the_load_is_what_the_server_faced(read, changes, load):
    found = read(VLLM | changes)
    assert (found.load, found.concurrency, found.requests_per_s) == load


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (VLLM | {"completed": 0, "failed": 320}, "no request completed"),
        (VLLM | {"failed": 80}, "80 of its 400 requests failed"),
        (VLLM | {"failed": None, "num_prompts": 400}, "80 of its 400 requests failed"),
        (VLLM | {"ramp_up_strategy": "linear"}, "rate varied"),
        (VLLM | {"total_output_tokens": None}, "no tokens"),
        (SGLANG | {"request_rate": "trace"}, "rate varied"),
        (SGLANG | {"server_info": {"prefill": [], "decode": []}}, "two pools"),
    ],
)
def test_runs_that_cannot_be_used(read, record, reason):
    assert reason in read(record).reason


@pytest.mark.parametrize(
    ("changes", "caution"),
    [
        ({"failed": 2}, "2 of its 322"),
        ({"max_concurrency": 200}, "too short"),
    ],
)
def test_cautions(read, changes, caution):
    assert caution in read(VLLM | changes).cautions[0]


@pytest.mark.parametrize(
    ("text", "second_line"),
    [
        (json.dumps(VLLM) + "\n\n" + json.dumps(VLLM) + "\n", 3),
        (json.dumps([VLLM, VLLM]), 1),
        (json.dumps(VLLM, indent=1) + "\n" + json.dumps(VLLM, indent=1), len(VLLM) + 3),
    ],
)
def test_several_results_in_one_file(tmp_path, text, second_line):
    (tmp_path / "out.txt").write_text(text, encoding="utf-16")
    assert read_results(tmp_path / "out.txt").results[1].where.endswith(f"out.txt, line {second_line}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("[]", "holds no results"),
        ("[1]", "a JSON object"),
        (json.dumps(VLLM) + "\n" + json.dumps(VLLM)[:60], "line 2: not valid JSON"),
        ('{"model_type": "llama"}', "no key completed"),
        ('{"a":' * 100_000, "nests too deeply"),
        (json.dumps(VLLM | {"median_tpot_ms": float("nan")}), "median_tpot_ms"),
        (json.dumps(VLLM | {"tp": "two"}), "tp: 'two'"),
        (json.dumps(VLLM | {"gpu": ["h200"]}), "should be text"),
        ("gpu,tpot_ms\nh200,20", "no column is headed input_tokens"),
        ("input_tokens,output_tokens,tpot\n1,2,3", "no figures under"),
        ("input_tokens,output_tokens,tpot_ms\n1,2,-3", "line 2: tpot_ms"),
        ("input_tokens,output_tokens,tpot_ms\n1,2,3 s", "line 2: tpot_ms"),
        ("input_tokens,output_tokens,tpot_ms\n,2,3", "line 2: input_tokens: is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files(tmp_path, text, message):
    (tmp_path / "results").write_text(text)
    with pytest.raises(GpuselError, match=message):
        read_results(tmp_path / "results")


def test_a_spreadsheets_table(tmp_path):
    path = tmp_path / "pilot.csv"
    path.write_text(
        "Pilot\nGPU;ISL;OSL;Concurrency;TPOT (ms);Output tokens/s;Who\nH200;8k;921,6;32;26,5 ms;1.190,5;me\n"
    )
    file = read_results(path)
    (found,) = file.results
    assert (found.lengths, found.tpot_ms, found.output_tokens_per_s) == (Lengths(8192, 922), 26.5, 1190.5)
    assert file.ignored_columns == ("Who",)


def test_end_to_end_latency_stands_in_for_missing_figures(tmp_path):
    rows = [POINT | {"e2e_s": 10}, POINT | {"e2e_s": 10.18, "ttft_ms": 200}, POINT | FIGURES | {"e2e_s": 99}]
    alone, with_ttft, with_all = read_results(write_table(tmp_path, *rows)).results
    assert alone.output_tokens_per_s == 32 * 500 / 10
    assert with_ttft.tpot_ms == pytest.approx(20)
    assert with_all.output_tokens_per_s == 1190


def test_sglangs_data_parallel_size_is_replicas_unless_an_old_switch_makes_it_attention_groups(read):
    def ran(**server):
        result = read(SGLANG | {"server_info": SERVER | server})
        return result.deployment.replicas, result.layout.attention_dp

    assert ran(dp_size=4)[0] == 4
    assert ran(dp_size=4, enable_dp_attention=True) == (None, 4)
    # Release 1.0 derives the switch, and has a key of its own for the groups.
    assert ran(dp_size=1, attn_dp_size=4, enable_dp_attention=True) == (1, 4)


def test_speculation_is_read_from_either_benchmark(read):
    vllm = {"spec_decode_acceptance_length": 2.4, "spec_decode_per_position_acceptance_rates": [0.8, 0.6]}
    assert read(VLLM | vllm).deployment == DeploymentRequest(draft_tokens=2, accepted_tokens=2.4)
    server = SERVER | {"speculative_algorithm": "EAGLE3", "speculative_num_steps": 5}
    result = read(SGLANG | {"server_info": server, "accept_length": 3.1})
    assert (result.names["speculative"], result.deployment.draft_tokens) == ("eagle3", 5)
    assert result.deployment.accepted_tokens == 3.1


@pytest.mark.parametrize("label", [{"run": "Total"}, {"gpu": "Average"}])
def test_a_row_of_totals_is_not_a_result(tmp_path, label):
    row = {"run": 1, "gpu": "h200"} | POINT | FIGURES
    *runs, total = read_results(write_table(tmp_path, row, row, POINT | FIGURES | label)).results
    assert [run.tpot_ms for run in runs] == [26, 26] and "a total or a mean" in total.reason
