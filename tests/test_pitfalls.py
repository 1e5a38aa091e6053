"""Well-known ways to get GPU sizing wrong, each with a right answer from plain arithmetic."""

from dataclasses import replace

import pytest

import gpusel
from gpusel import GPU, GpuselError, estimate, fit, get_gpu, get_model
from gpusel.api.arguments import Arguments
from gpusel.api.options.serving import SERVING
from gpusel.api.serving import setups
from gpusel.engine.layout import stage_share
from gpusel.engine.serving.batch import mean_batch, request_of
from gpusel.engine.serving.step import attention_at_peak, experts_read
from gpusel.engine.serving.work import work_of
from gpusel.engine.topology import topology
from gpusel.evidence.serving.constants import constants_for
from gpusel.specs.deployment import Layout

GIB = 2**30

L4 = GPU(
    id="l4",
    vendor="nvidia",
    architecture="ada",
    memory_gb=24,
    usable_memory_gib=23034 / 1024,
    bandwidth_gb_per_s=300,
    dense_tflops={"bf16": 121, "fp8": 242},
)


def fitted(model, gpu="h100", **words):
    return fit(model, gpu=gpu, **{"memory_utilization": 0.9} | words).rows[0]


def work_for(model, gpu, tp=1, **words):
    return work_of(setups(Arguments(SERVING, {"model": model, "gpu": gpu, **words}))[0], Layout(tp))


def bytes_per_token(row):
    return row.kv_cache_gib * GIB / row.kv_cache_tokens


def test_01_all_experts_are_resident():
    row = fitted("mixtral-8x7b", tp=1, pp=1)
    assert row.weights_gib == pytest.approx(86.99, abs=0.01)
    assert not row.fits


def test_02_four_bit_weights_are_counted_from_the_shape():
    row = fitted("llama-70b", L4, precision="int4", gpu_count=1)
    assert row.weights_gib == pytest.approx((68.451e9 * 4.156 / 8 + 2.103e9 * 2) / GIB, abs=0.02)
    assert not row.fits


def test_03_embeddings_stay_16_bit_and_a_measured_size_wins():
    assert fitted("llama-70b", "h200", precision="fp8").weights_gib == pytest.approx(67.67, abs=0.05)
    logged = get_model("llama-405b").replace(precision="fp8", measured_weight_bytes=round(8 * 57.75 * GIB))
    assert fitted(logged, tp=8).weights_gib == pytest.approx(57.75, rel=1e-3)


def test_04_the_cache_follows_kv_heads_in_size_and_in_traffic():
    assert get_model("llama-70b").kv_cache_bytes(8192) == 2.5 * GIB
    work = work_for("llama-70b", "mi300x")
    each = attention_at_peak(work, mean_batch(work, request_of(work, 8191, 2, 0), 1, 0))
    assert each.read_s * 5300e9 == pytest.approx(2.5 * GIB)


def test_05_a_stated_head_size_is_used():
    assert get_model("qwen3-32b").kv_cache_bytes(1) == 2 * 64 * 8 * 128 * 2


def test_06_sliding_layers_keep_their_window_and_the_answer_says_so():
    answer = fit("gpt-oss-20b", gpu="h100", context=8192)
    row = answer.rows[0]
    # vLLM adds a block to each window, and one request's prompt is in flight.
    assert 32 * 8192 * bytes_per_token(row) / GIB == pytest.approx(6.09, rel=0.01)
    assert any("window" in note for note in answer.notes)


def test_07_linear_attention_keeps_a_fixed_state():
    row = fitted("qwen3.5-27b", "mi300x", context=262144)
    one_request_gib = row.needed_gib - row.weights_gib - row.overhead_gib
    assert one_request_gib == pytest.approx(16 + 2 * 144 / 1024, rel=0.005)  # vLLM starts with room for two states


def test_08_a_latent_cache_is_copied_not_divided():
    copied = fitted("deepseek-v3", "h200", tp=8, context=131072)
    assert copied.needed_gib - copied.weights_gib - copied.overhead_gib == pytest.approx(8.58, abs=0.01)
    shared = fitted("deepseek-v3", "h200", tp=8, attention_dp=8, context=131072)
    assert bytes_per_token(shared) == pytest.approx(70272 / 8, rel=1e-4)
    assert shared.weights_gib > copied.weights_gib


@pytest.mark.parametrize("tp", [4, 8])
def test_09_a_kv_head_is_never_split(tp):
    assert bytes_per_token(fitted("qwen3-235b-a22b", "h200", tp=tp)) == pytest.approx(48128, rel=1e-4)


def test_10_tokens_come_from_one_devices_room_and_one_devices_share():
    assert bytes_per_token(fitted("qwen3-32b", tp=2)) == pytest.approx(131072, rel=1e-4)


def test_11_working_memory_counts():
    row = fitted("llama-70b", precision="fp8", context=16000, memory_utilization=0.92, gpu_count=1)
    assert not row.fits
    assert row.kv_cache_gib == pytest.approx(3.1, abs=0.3)


def test_12_the_longest_context_that_fits_is_given():
    row = fitted("llama-70b", gpu_count=2, context=131072)
    assert not row.fits
    assert row.max_context == pytest.approx(10000, rel=0.12)
    assert any(f"{row.max_context:,}" in remedy for remedy in row.remedies)


def test_13_the_fullest_gpu_decides():
    assert not fitted("deepseek-v3", gpu_count=8).fits
    assert fitted("deepseek-v3").gpu_count == 16
    assert fitted("deepseek-v3", "h200").gpu_count == 8


def test_14_no_speeds_for_what_cannot_load():
    row = estimate("llama-405b", gpu="h100", gpu_count=1).rows[0]
    assert (row.status, row.ttft_ms, row.tpot_ms, row.output_tokens_per_s) == ("too_big", None, None, None)
    assert "short" in row.reason
    assert row.remedies
    assert fitted("llama-405b", gpu_count=1).shortfall_gib == pytest.approx(756 - 71.26 + 2 + 3.94, abs=1)


def test_15_what_the_cache_cannot_hold_waits():
    words = {"gpu": "h100", "input_tokens": 7168, "output_tokens": 1024, "memory_utilization": 0.9}
    full, over = estimate("llama-8b", concurrency=[56, 128], **words).rows
    # 54 fit at their full length, and running requests are part of the way through their output.
    assert over.running == int(54 * 8192 / (7168 + 0.65 * 1024))
    assert over.output_tokens_per_s.value == pytest.approx(full.output_tokens_per_s.value, rel=0.01)
    assert over.ttft_ms.value > 10 * full.ttft_ms.value


def test_16_usable_memory_is_not_the_label():
    row = fitted("llama-8b", L4)
    assert (row.kv_cache_gib + row.overhead_gib) * GIB / 131072 == pytest.approx(43312, rel=1e-3)
    assert get_gpu("h100").usable_memory_gib == pytest.approx(79.18, abs=0.01)


def test_17_needed_is_apart_from_reserved():
    row = fitted("llama-8b", precision="fp8", context=4096)
    assert row.needed_gib - row.overhead_gib == pytest.approx(8.46 + 0.5, abs=0.01)
    assert row.weights_gib + row.overhead_gib + row.kv_cache_gib == pytest.approx(71.26, abs=0.01)


def test_18_tp_must_divide_the_heads():
    with pytest.raises(GpuselError, match=r"Legal tp: 1, 2, 4;"):
        fit("qwen2.5-7b", tp=8)
    with pytest.raises(GpuselError, match="pp 3"):
        fit("llama-70b", gpu="a100-80gb", tp=3)
    row = fitted("llama-70b", "a100-80gb", gpu_count=3)
    assert (row.fits, row.tp, row.pp) == (True, 1, 3)
    assert stage_share(get_model("llama-70b"), 3) == 27 / 80


@pytest.mark.parametrize(
    ("model", "words", "width"),
    [
        ("qwen3-235b-a22b", {"tp": 8}, 192),
        ("qwen3-235b-a22b", {"tp": 4}, None),
        ("qwen3-235b-a22b", {"tp": 8, "ep": 8}, None),
    ],
)
def test_19_a_cut_block_is_a_warning(model, words, width):
    answer = fit(model, gpu="h100", precision="fp8", **words)
    assert answer.rows[0].fits
    assert [f"shards of {width}" in note for note in answer.notes if "128" in note] == [True] * bool(width)


def test_19_a_cut_block_of_a_dense_layer_is_refused():
    row = fit("deepseek-r1", gpu="h100", tp=32).rows[0]
    assert row.status == "unsupported"
    assert "shards of 576" in row.reason


def test_20_storing_is_not_computing():
    support = {row.gpu: (row.support, row.status) for row in fit("llama-405b", precision="fp8").rows}
    assert support["mi250"] == ("unsupported", "unsupported")
    assert support["a100-80gb"] == ("weight_only", "ok")
    assert support["mi300x"] == ("native", "ok")
    assert "fp8" not in get_gpu("mi250").dense_tflops
    assert work_for("llama-8b", "a100-80gb", precision="fp8").dense.peak_s == pytest.approx(
        2 * 6.979e9 / 312e12, rel=1e-3
    )


def test_21_rates_are_dense(cli):
    assert 4096 * work_for("llama-8b", "l40s", precision="fp8").dense.peak_s == pytest.approx(0.078, rel=1e-3)
    assert estimate("llama-8b", gpu="l40s", precision="fp8", input_tokens=4096).rows[0].ttft_ms.low >= 78
    assert "Dense BF16" in cli("compare h100").out


def test_22_a_two_die_card_is_two_devices():
    row = fitted("mixtral-8x7b", "mi250x")
    assert (row.gpu_count, row.tp) == (1, 2)
    assert row.weights_gib == pytest.approx(43.5, abs=0.02)
    assert get_gpu("mi250x").device_flop_per_s("bf16") == 191.5e12
    half = estimate("llama-8b", gpu="mi250x", price={"mi250x": 2}).rows[0]
    assert half.usd_per_million_output_tokens.value == pytest.approx(1e6 / 3600 / half.output_tokens_per_s.value)


def test_23_links_are_one_way_and_the_network_is_not_the_gpus():
    assert get_gpu("h100").link_gb_per_s == 450
    assert 1e9 / topology(get_gpu("h100"), 400).network.peak_bytes_per_s == pytest.approx(0.020)
    assert topology(get_gpu("b200"), 400).network == topology(get_gpu("h100"), 400).network


def test_24_a_near_name_is_never_chosen():
    assert gpusel.compare("H200").rows[0].ridge_flop_per_byte == pytest.approx(206, abs=0.1)
    for name in ("h2000", "gh100", "a100", "mi300"):
        with pytest.raises(GpuselError, match="did you mean"):
            get_gpu(name)


def test_25_the_experts_read_grow_with_the_batch():
    even = replace(constants_for(get_gpu("h200"), "vllm", "tuned"), routing_exponent=1)
    assert [round(256 * experts_read(work_for("deepseek-v3", "h200"), even, batch)) for batch in (1, 32, 64)] == [
        8,
        163,
        222,
    ]
    one, some, many = (
        row.step_ms["weights"] for row in estimate("deepseek-v3", gpu="h200", concurrency=[1, 32, 64]).rows
    )
    assert 2 * one < some < many < 2 * some


def test_26_more_gpus_are_not_proportionally_faster():
    on_pcie = work_for("llama-70b", "l40s", tp=4, precision="fp8")
    assert 4096 * on_pcie.group_all_reduces.min_token_s == pytest.approx(0.503, abs=0.001)
    assert 4096 * on_pcie.dense.peak_s == pytest.approx(0.191, abs=0.001)
    assert 4096 * work_for("llama-70b", "h100", tp=4).group_all_reduces.min_token_s == pytest.approx(
        0.036 / 2, abs=0.001
    )
    assert estimate("llama-70b", gpu="l40s", precision="fp8", tp=4, input_tokens=4096).rows[0].ttft_ms.value > 503 + 191

    one, two = (estimate("llama-8b", gpu="h100", tp=1, pp=pp, concurrency=[1, 256]).rows for pp in (1, 2))
    assert two[0].tpot_ms.value >= one[0].tpot_ms.value
    assert two[1].output_tokens_per_s.value > one[1].output_tokens_per_s.value


def test_27_prompts_that_arrive_together_wait_their_turn():
    alone, eight = estimate("llama-8b", gpu="h100", load="batch", input_tokens=8192, concurrency=[1, 8]).rows
    assert alone.ttft_ms.low >= 116
    assert eight.ttft_ms.value >= 520
    assert 3.3 < eight.ttft_ms.value / alone.ttft_ms.value <= 4.5


def test_28_every_command_gives_the_same_number(cli):
    words = {"gpu": "h100", "input_tokens": 16, "output_tokens": 128, "tp": 1}
    speed = estimate("qwen3-30b-a3b", **words).rows[0].output_tokens_per_s
    assert 55 < speed.value < speed.high <= 551
    assert gpusel.sweep("qwen3-30b-a3b", **words)["output_tokens_per_s"][0] == pytest.approx(speed.value)
    assert gpusel.recommend("qwen3-30b-a3b", objective="latency", **words).rows[0].output_tokens_per_s == speed
    printed = cli("estimate --model qwen3-30b-a3b --gpu h100 --input-tokens 16 --output-tokens 128 --json").json
    assert printed["rows"][0]["output_tokens_per_s"] == dict(speed)
