"""Results are made from the uncorrected predictions or are round figures, so no test depends on the fit."""

import json
import subprocess
import sys

import pytest
from pilot_files import (
    AIPERF,
    FIGURES,
    GUIDELLM,
    INFERENCE_PERF,
    INFERENCEX,
    METADATA,
    POINT,
    SET_UP,
    SGLANG,
    VLLM,
    write_json,
    write_table,
)

from gpusel import GpuselError, compare, estimate, get_gpu, recommend, sweep

ASKED = SET_UP | POINT
MEASURED = ASKED | FIGURES


def speeds(measurements=None, **changes):
    row = estimate(**ASKED | changes, measurements=measurements).rows[0]
    return {metric: getattr(row, metric).value for metric in FIGURES if getattr(row, metric)}


def slower(factor, **changes):
    """A result that much slower than predicted."""
    found = speeds(**changes)
    return ASKED | changes | {m: value * (factor if m.endswith("ms") else 1 / factor) for m, value in found.items()}


def ratios(path, **changes):
    before = speeds(**changes)
    return [value / before[metric] for metric, value in speeds(path, **changes).items()]


def notes(path, **changes):
    return " ".join(estimate(**ASKED | changes, measurements=path).notes)


@pytest.mark.parametrize("load", ["steady", "batch"])
def test_the_measured_point_gives_back_its_figures(tmp_path, load):
    others = [slower(1.1, concurrency=8), slower(1.1, tp=4), slower(1.1, input_tokens=4000)]
    path = write_table(tmp_path, *others, MEASURED | {"load": load})
    assert speeds(path, load=load) == pytest.approx(FIGURES)
    assert "1 of your results, measured at this point" in notes(path, load=load)


def test_each_concurrency_can_have_its_own_correction(tmp_path):
    path = write_table(tmp_path, slower(1.1, concurrency=8), slower(1.3))
    answer = estimate(**ASKED | {"concurrency": [8, 32], "measurements": path})
    own, (setup,) = answer._advice.query.pilot, answer._advice.fitting
    assert [own.correction(setup, n).tpot for n in (8, 32)] == pytest.approx([1.1, 1.3])
    assert "TPOT +10% to +30%" in answer.notes[0]


def test_both_benchmarks_files_give_back_their_figures(tmp_path):
    assert speeds(write_json(tmp_path, VLLM | METADATA)) == pytest.approx(FIGURES)
    assert speeds(write_json(tmp_path, SGLANG), engine="sglang") == pytest.approx(FIGURES)


def test_a_correction_carries_to_other_loads_and_is_reported(tmp_path):
    path = write_table(tmp_path, slower(1.25, concurrency=16), slower(1.25, concurrency=64))
    assert ratios(path) == pytest.approx([1.25, 1.25, 0.8])
    assert "corrected by 2 of your results: TTFT +25%, TPOT +25%, throughput -20%" in notes(path)
    assert "may not carry over" not in notes(path)
    assert "unlike this question, they ran with TP2 and 1,000 input tokens" in notes(path, input_tokens=16_000, tp=4)


def test_one_wild_result_does_not_move_the_rest(tmp_path):
    rows = [slower(1.2, concurrency=n) for n in (4, 8, 64)]
    path = write_table(tmp_path, *rows, slower(5, concurrency=30))
    assert ratios(path)[1] == pytest.approx(1.2)
    assert "line 5: its" in notes(path) and "5.0 times worse" in notes(path)


def test_only_that_gpu_and_engine_are_corrected(tmp_path):
    path = write_table(tmp_path, slower(1.5))
    for other in ({"gpu": "h100"}, {"engine": "sglang"}):
        assert ratios(path, **other) == [1, 1, 1]
        assert "match no GPU and engine here, so nothing is corrected" in notes(path, **other)
    assert "Other GPUs are not corrected" in notes(path, gpu="h200,mi300x")


def test_the_same_model_and_precision_are_preferred(tmp_path):
    small, wide = slower(1.6, model="llama-8b"), slower(1.4, precision="bf16")
    assert ratios(write_table(tmp_path, small, wide, slower(1.2, concurrency=4)))[1] == pytest.approx(1.2)
    assert ratios(write_table(tmp_path, small, wide))[1] == pytest.approx(1.4)
    assert ratios(path := write_table(tmp_path, small))[1] == pytest.approx(1.6)
    assert "with llama-3.1-8b" in notes(path)


@pytest.mark.parametrize("kept", ["tpot_ms", "output_tokens_per_s"])
def test_tpot_and_throughput_follow_each_other(tmp_path, kept):
    assert ratios(write_table(tmp_path, ASKED | {kept: slower(1.25)[kept]})) == pytest.approx([1, 1.25, 0.8])


def test_a_run_at_a_rate_gives_back_its_latencies_and_says_nothing_of_capacity(tmp_path):
    at_rate = {"concurrency": None, "requests_per_s": 1}
    row = slower(1.3, **at_rate) | {"output_tokens_per_s": 490}
    path = write_table(tmp_path, row)
    found = speeds(path, **at_rate)
    assert (found["ttft_ms"], found["tpot_ms"]) == pytest.approx((row["ttft_ms"], row["tpot_ms"]), rel=2e-3)
    _, tpot, throughput = ratios(path)
    assert 1 < tpot <= 1.3 and tpot * throughput == pytest.approx(1)
    assert "does not show capacity" in notes(path)


def test_a_throughput_that_contradicts_tpot_is_not_used(tmp_path):
    row = slower(2)
    path = write_table(tmp_path, row | {"output_tokens_per_s": 2 * row["output_tokens_per_s"]})
    assert ratios(path)[2] == pytest.approx(0.5)
    assert "total rather than output tokens" in notes(path)


def test_a_pilot_settles_the_doubt_about_an_unmeasured_gpu(tmp_path):
    asked = ASKED | {"gpu": get_gpu("h200").replace(id="mine", bandwidth_gb_per_s=4000)}
    path = write_table(tmp_path, MEASURED | {"gpu": "mine"})
    before, after = (estimate(**asked, measurements=each).rows[0] for each in (None, path))
    assert before.doubts and not after.doubts
    assert after.tpot_ms.high / after.tpot_ms.value < before.tpot_ms.high / before.tpot_ms.value


def test_the_other_commands_use_it(tmp_path):
    path = write_table(tmp_path, slower(1.5))
    assert sweep(**ASKED, measurements=path)["tpot_ms"][0] == pytest.approx(1.5 * speeds()["tpot_ms"])
    words = {key: value for key, value in ASKED.items() if key not in ("gpu", "concurrency")}
    before, after = (recommend(**words, gpu="h200", requests_per_s=100, measurements=each) for each in (None, path))
    assert after.rows[0].gpu_count >= 1.4 * before.rows[0].gpu_count
    assert any("surest near what ran: 32 in flight at TP2" in note for note in after.notes)
    assert any("TPOT +50%" in note for note in compare("h200", **words, measurements=path).notes)


def test_a_throughput_for_one_gpu_of_two_is_not_used(tmp_path):
    row = slower(1.2)
    halved = row | {"output_tokens_per_s": row["output_tokens_per_s"] / 2}
    path = write_table(tmp_path, halved)
    assert ratios(path)[2] == pytest.approx(1 / 1.2)
    assert "was not used; is it for one GPU of several?" in notes(path)
    # Without a TTFT a queue could explain it, so it is used, with a warning.
    path = write_table(tmp_path, halved | {"ttft_ms": None})
    assert ratios(path)[2] == pytest.approx(1 / 2.4)
    assert "Unless requests were queueing" in notes(path)
    assert "one GPU" not in notes(write_table(tmp_path, row))


def test_a_server_that_fell_behind_is_read_at_the_concurrency_that_its_figures_show(tmp_path):
    # 1,190 tokens a second at 26 ms each are 31 requests, where the cache holds hundreds.
    path = write_json(tmp_path, VLLM | METADATA | {"max_concurrency": None, "request_rate": 10})
    assert speeds(path, concurrency=31)["tpot_ms"] == pytest.approx(26)
    assert "only about 31 in flight" in notes(path) and "TTFT stays as predicted" in notes(path)


def test_a_real_run_that_fell_behind(shared):
    asked = {"model": "llama-405b", "gpu": "h100", "tp": 8, "input_tokens": 215, "output_tokens": 121}
    path = shared / "samples/results/vllm-serve-2024-detailed-h100.json"
    assert speeds(path, **asked, concurrency=134)["tpot_ms"] == pytest.approx(112.45, abs=0.01)


def test_a_row_that_starts_with_a_hash_is_a_result(tmp_path):
    path = write_table(tmp_path, {"run": "#1"} | MEASURED, {"run": 2} | slower(1.1, concurrency=8))
    assert speeds(path) == pytest.approx(FIGURES)


def test_a_row_that_is_commented_out_is_named(tmp_path):
    path = write_table(tmp_path, slower(1.1), MEASURED | {"model": "# llama-3.3-70b"})
    path.write_text(path.read_text().replace("h200,# llama", "# h200,llama"))
    assert ratios(path)[1] == pytest.approx(1.1) and "line 3: it starts with #" in notes(path)


def test_a_result_keeps_the_limits_that_it_ran_with(tmp_path):
    path = write_table(tmp_path, slower(1.2, max_num_seqs=8))
    assert ratios(path)[1] == pytest.approx(1.2)
    # Unstated, they are the question's, unless more ran than those allow.
    path = write_table(tmp_path, slower(1.2, max_num_seqs=8) | {"max_num_seqs": None})
    assert ratios(path, max_num_seqs=8)[1] == pytest.approx(1.2) and "`max_num_seqs=8`" in notes(path, max_num_seqs=8)
    assert ratios(write_table(tmp_path, slower(1.2)), max_num_seqs=8)[1] == pytest.approx(1.2)


def test_a_list_of_published_results_is_used_where_it_is_understood(tmp_path):
    unknown = [INFERENCEX | {"hw": "tpu9"}, INFERENCEX | {"model": "someone/else"}]
    path = write_json(tmp_path, [*unknown, INFERENCEX])
    assert speeds(path, input_tokens=900, output_tokens=450) == pytest.approx(FIGURES)
    assert "unknown GPU 'tpu9'" in notes(path) and "'someone/else' is not in the catalog" in notes(path)


@pytest.mark.parametrize(("gpu", "precision"), [("b200", "nvfp4"), ("mi355x", "mxfp4")])
def test_fp4_is_each_vendors_own(tmp_path, gpu, precision):
    published = {"hw": gpu, "model": "vendor/DeepSeek-R1-0528-FP4-v2", "precision": "fp4", "tp": 8}
    path = write_json(tmp_path, INFERENCEX | published | {"output_tput_per_gpu": 1190 / 8})
    asked = {"model": "deepseek-r1", "gpu": gpu, "precision": precision, "tp": 8}
    assert speeds(path, **asked, input_tokens=900, output_tokens=450) == pytest.approx(FIGURES)


@pytest.mark.parametrize("saved", [AIPERF, GUIDELLM, INFERENCE_PERF])
def test_other_tools_files_give_back_their_figures(tmp_path, saved):
    path = write_json(tmp_path, saved)
    assert speeds(path) == pytest.approx(FIGURES)
    with pytest.raises(GpuselError, match="add a key tp to each result"):
        speeds(path, tp=None)


def test_options_fill_in_what_a_file_lacks_and_the_notes_say_so(tmp_path):
    path = write_json(tmp_path, VLLM | {"model_id": "/models/prod"})
    assert speeds(path) == pytest.approx(FIGURES)
    assert (
        "`model=llama-3.3-70b`, `gpu=h200-sxm`, `engine=vllm`, `precision=fp8`, `kv_precision=bf16` and `tp=2`"
        in notes(path)
    )


def test_a_checkpoints_name_gives_its_model_and_format(tmp_path):
    path = write_json(tmp_path, VLLM | {"model_id": "someone/Llama-3.1-8B-Instruct-FP8-dynamic"})
    assert "with llama-3.1-8b and fp8" in notes(path, precision="bf16")


@pytest.mark.parametrize(
    ("unclear", "word"), [({"gpu": "h200,h100"}, "gpu"), ({"gpu": None}, "gpu"), ({"tp": None}, "tp")]
)
def test_what_nothing_says_is_asked_for(tmp_path, unclear, word):
    with pytest.raises(GpuselError, match=f"line 1: .* --metadata {word}=..., or give one `{word}`"):
        speeds(write_json(tmp_path, VLLM), **unclear)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tpot_ms": 0.026}, "line 3: tpot_ms 0.026 beats the roofline.*seconds"),
        ({"tpot_ms": 6}, "speculative decoding"),  # 35 GB a device at 4.8 TB/s takes 7.3 ms
        ({"ttft_ms": 0.21}, "line 3: ttft_ms 0.21 beats the roofline.*seconds"),
        ({"output_tokens_per_s": 4500}, "total rather than output tokens"),  # 32 / 7.3 ms is 4,400
        ({"gpu": "h100", "tp": 1, "precision": "bf16"}, "cannot have run"),
        ({"gpu": "h2000"}, "line 3: unknown GPU"),
        ({"precision": "fp7"}, "line 3: precision"),
        ({"tp": 3}, "line 3: tp 3 is not legal"),
        ({"gpu_count": 8}, "one replica"),
        ({"concurrency": None}, "line 3: no concurrency"),
    ],
)
def test_impossible_results_are_refused(tmp_path, changes, message):
    with pytest.raises(GpuselError, match=message):
        speeds(write_table(tmp_path, MEASURED, MEASURED | changes))


def test_fewer_may_run_than_the_concurrency(tmp_path):
    # All 4,096 at once would take far more than 26 ms a step.
    row = MEASURED | {"concurrency": 4096, "ttft_ms": None}
    assert "corrected by 1" in notes(write_table(tmp_path, row))


def test_an_unknown_model_is_left_out_and_never_looked_up(tmp_path):
    other = MEASURED | {"model": "someone/else"}
    assert "line 3: model 'someone/else' is not in the catalog" in notes(write_table(tmp_path, MEASURED, other))
    with pytest.raises(GpuselError, match="no result that can be used"):
        speeds(write_table(tmp_path, other))


def test_files_add_up_and_one_named_twice_counts_once(cli, tmp_path):
    table, saved = write_table(tmp_path, MEASURED), write_json(tmp_path, VLLM | METADATA)
    flags = [word for path in (table, saved, table) for word in ("--measurements", path)]
    assert "corrected by 2 of" in cli("estimate -m llama-70b --precision fp8 --gpu h200", *flags).prose


def test_the_option_alone_loads_no_serving_model():
    code = "import sys, json, gpusel.api.compare; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    assert not [name for name in loaded if name.startswith(("gpusel.evidence", "numpy"))]
