"""Deployments that failed, or held less than their shapes suggest, on users' hardware. docs/memory.md credits them."""

import pytest
from pytest import approx

from gpusel import fit, get_model, recommend, train
from gpusel.units import GIB


def fitted(model, **options):
    return fit(model, pp=1, **options).rows[0]


def request_gib(row):
    return row.needed_gib - row.weights_gib - row.overhead_gib


@pytest.mark.parametrize(
    ("options", "logged_gib"),
    [({"gpu": "h200", "engine": "sglang", "memory_utilization": 0.88}, 125.65), ({"gpu": "mi300x"}, 122)],
)
def test_tp_pads_fp4_experts_and_ep_does_not(options, logged_gib):
    assert logged_gib <= fitted("deepseek-v4-pro", tp=8, **options).weights_gib < 1.1 * logged_gib
    # 822 GB of experts over eight devices, and 6 GiB of the rest.
    assert fitted("deepseek-v4-pro", tp=8, ep=8, **options).weights_gib == approx(822e9 / 8 / GIB + 6, abs=0.2)


def test_padded_experts_that_do_not_load_have_ep_as_a_remedy():
    row = fitted("deepseek-v4-pro", gpu="h200", gpu_count=8, tp=8, engine="sglang", memory_utilization=0.88)
    assert row.status == "too_big"
    assert "`ep=8` fits" in row.remedies


def test_padding_that_the_source_does_not_explain_is_called_so():
    notes = " ".join(fit("deepseek-v4-pro", gpu="mi300x", tp=8).notes)
    assert "pads the experts by 32 GiB" in notes
    assert "a user's log" in notes


def test_one_long_request_of_compressed_layers_on_mi300x():
    row = fitted("deepseek-v4-pro", gpu="mi300x", tp=8, context=2**20, max_num_batched_tokens=16_384)
    assert request_gib(row) == approx(23.32, abs=0.01)
    assert row.status == "too_big"


@pytest.mark.parametrize("step_tokens", [8192, None])
def test_one_long_request_of_compressed_layers_on_mi355x(step_tokens):
    layout = {"tp": 4, "ep": 4, "attention_dp": 4, "speculative": "mtp", "max_num_batched_tokens": step_tokens}
    row = fitted("deepseek-v4-pro", gpu="mi355x", context="1M", memory_utilization=0.86, **layout)
    assert (row.status, row.max_concurrency) == ("too_big", None)
    assert row.weights_gib == approx(224.8, rel=0.02)
    assert row.kv_cache_gib <= 12.1
    if step_tokens:
        assert request_gib(row) == approx(14.9, abs=0.05)
        assert row.kv_cache_gib == approx(12.1, abs=1)


def test_the_longest_context_of_compressed_layers_on_two_96_gb_cards():
    row = fitted("deepseek-v4-flash", gpu="rtx-pro-6000-server", tp=2)
    assert row.kv_cache_gib <= 7.7
    assert 60_000 < row.max_context <= 121_000


def test_a_sparse_latent_in_fp8():
    row = fitted("glm-5.2", gpu="h200", tp=8, precision="fp8", kv_precision="fp8")
    assert row.kv_cache_gib * GIB / row.kv_cache_tokens == approx(78 * 656 + 21 * 132, abs=1)
    assert 516_000 <= row.kv_cache_tokens <= 608_000


def gemma_4_31b():
    attention, mlp = {"kind": "attention", "heads": 32}, {"kind": "dense", "width": 21_504}
    windowed = attention | {"kv_heads": 16, "head_dim": 256, "window": 1024}
    full = attention | {"kv_heads": 4, "head_dim": 512, "keys_as_values": True}
    groups = [{"count": 50, "mixer": windowed, "feed_forward": mlp}, {"count": 10, "mixer": full, "feed_forward": mlp}]
    return get_model("gemma-4-26b-a4b").replace(hidden_size=5376, layers=groups)


def test_a_window_is_charged_the_tokens_in_flight_and_a_block():
    # The logged release had one step of 8,192 tokens in flight. Today's has two steps.
    logged = fitted(gemma_4_31b(), gpu="h200", tp=1, context=262_144, max_num_batched_tokens=4096)
    assert request_gib(logged) == approx(27.04, abs=0.005)
    today = fitted(gemma_4_31b(), gpu="h200", tp=1, context=262_144)
    assert request_gib(today) == approx(27.04 + 50 * 16_384 * 8192 / GIB, abs=0.005)
    assert today.max_concurrency == 2


@pytest.mark.parametrize(
    ("model", "tp", "room_gib", "concurrency"),
    [("gemma-3-27b", 1, 19.53, 4.46), ("gpt-oss-20b", 2, 59.32, 316.07), ("llama-4-scout", 4, 16.75, 44.68)],
)
def test_vllms_logged_concurrency_is_the_room_over_what_a_start_needs(model, tp, room_gib, concurrency):
    assert room_gib / request_gib(fitted(model, gpu="h100", tp=tp, context=8192)) == approx(concurrency, rel=0.003)


@pytest.mark.parametrize(("model", "input_tokens", "running"), [("qwen3.5-27b", 1024, 54), ("gemma-3-27b", 8192, 18)])
def test_sglangs_fixed_pools(model, input_tokens, running):
    asked = {"gpu": "h100", "engine": "sglang", "tp": 2, "pp": 1}
    answer = fit(model, context=input_tokens + 1024, **asked)
    assert answer.rows[0].max_concurrency == approx(running, abs=1)
    assert any("--disable-radix-cache" in note for note in answer.notes)
    row = recommend(model, input_tokens=input_tokens, speculative="none", **asked).rows[0]
    assert row.concurrency <= running + 1


OUT_OF_MEMORY_UNDER_DEEPSPEED = [
    {"model": "qwen3-32b", "gpu": "h200", "gpu_count": 8, "sharding": "zero2", "seq_len": 1024},
    {"model": "qwen2.5-32b", "gpu": "a100-80gb", "gpu_count": 8, "sharding": "zero3", "seq_len": 1024},
]


@pytest.mark.parametrize("job", OUT_OF_MEMORY_UNDER_DEEPSPEED)
def test_deepspeed_runs_out_of_memory(job):
    row = train(**job, framework="deepspeed").rows[0]
    assert row.status == "too_big"
    assert {"use 16 GPUs", "use `framework=fsdp`"} <= set(row.remedies)


@pytest.mark.parametrize("job", OUT_OF_MEMORY_UNDER_DEEPSPEED)
@pytest.mark.parametrize("framework", [None, "fsdp"])
@pytest.mark.parametrize(("gpu_count", "is_said"), [(8, True), (32, False)])
def test_a_stage_that_fits_only_without_deepspeed_is_called_so(job, framework, gpu_count, is_said):
    answer = train(**job | {"gpu_count": gpu_count}, framework=framework)
    assert answer.rows[0].fits
    assert any("would not under DeepSpeed" in note for note in answer.notes) == is_said


def test_qlora_leaves_fused_experts_in_16_bits():
    answer = train("qwen3-vl-30b-a3b", method="qlora", gpu="a100-80gb", gpu_count=1)
    experts_gib = 48 * 128 * 3 * 2048 * 768 * 2 / GIB
    assert experts_gib == 54
    assert experts_gib < answer.rows[0].weights_gib < experts_gib + 4
    assert any("Fused experts" in note for note in answer.notes)


def test_deepspeed_borrows_fsdps_speed_and_says_so():
    job = {"model": "llama-8b", "gpu": "h200", "gpu_count": 8, "sharding": "zero3", "tp": 1, "pp": 1, "cp": 1}
    job |= {"micro_batch": 1, "recompute": "full"}
    fsdp, deepspeed = (train(**job, framework=name).rows[0] for name in ("fsdp", "deepspeed"))
    assert deepspeed.tokens_per_s_per_gpu.value == fsdp.tokens_per_s_per_gpu.value
    assert deepspeed.tokens_per_s_per_gpu.low < fsdp.tokens_per_s_per_gpu.low
    assert "no published run uses deepspeed, so its speed is that of fsdp" in deepspeed.reasons
