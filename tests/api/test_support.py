"""What engines refuse, and the cache that they really run."""

import csv
from typing import get_args

import pytest

from gpusel import estimate, fit, get_gpu, get_model, recommend, sweep
from gpusel.catalog.engines import architectures, engines, support_rules, support_sources
from gpusel.catalog.lookup import built_in_catalog
from gpusel.specs.precision import Precision

BLOCK_FP8 = {"precision": "fp8", "scale_outputs": 128, "scale_inputs": 128, "scale_bytes": 4}
AWQ = {"precision": "int4", "scale_inputs": 128, "scale_bytes": 2.5, "weight_only": True}


def checkpoint(name, stored, *roles, **feed_forward):
    """A built-in model, whose checkpoint declares this format."""
    model = get_model(name)
    groups = [
        dict(group)
        | {"storage": dict.fromkeys(roles, stored), "feed_forward": group.feed_forward.model_copy(update=feed_forward)}
        for group in model.layers
    ]
    return model.replace(precision=stored["precision"], layers=groups)


def qwen3_next(width=512):
    return checkpoint("qwen3-next-80b-a3b", BLOCK_FP8, "experts", "shared_expert", width=width, shared_width=width)


def test_every_name_in_the_table_is_known_and_every_row_has_a_source():
    gpus = built_in_catalog().gpus()
    hardware = {*architectures(), *(gpu.vendor for gpu in gpus), *(gpu.isa for gpu in gpus)}
    weights = {name + ending for name in get_args(Precision) for ending in ("", "-experts", "-block", "-activations")}
    weights.add("mxfp8")
    for rule in support_rules():
        assert set(rule.engines) <= set(engines())
        assert set(rule.hardware) <= hardware
        assert set(rule.weights) <= weights
        assert set(rule.source.split(" + ")) <= set(support_sources())
        is_about_a_kernel = (rule.weights or rule.layers) and not rule.cache
        if rule.status == "unverified" or (rule.status == "unsupported" and is_about_a_kernel):
            assert rule.what


@pytest.mark.parametrize("model", ["deepseek-v4-flash", "deepseek-v3.2", "glm-5"])
@pytest.mark.parametrize("gpu", ["a100-80gb", "l40s"])
def test_sparse_attention_needs_hopper(model, gpu):
    row = fit(model, gpu=gpu).rows[0]
    assert (row.status, row.support) == ("unsupported", "unsupported")
    assert "no kernel for sparse attention" in row.reason
    assert row.remedies[0].startswith("vLLM has the kernels on Hopper")


@pytest.mark.parametrize("engine", ["vllm", "any"])
def test_a_gpu_without_the_kernels_is_not_recommended(engine):
    answer = recommend("deepseek-v4-flash", gpu=["a100-80gb", "h200"], requests_per_s=1, engine=engine)
    assert [row.gpu for row in answer.rows] == ["h200-sxm"]


@pytest.mark.parametrize(
    ("gpu", "engine", "precision"),
    [
        ("b200", "vllm", "int8"),
        ("rtx-pro-6000-server", "vllm", "int8"),
        ("a100-80gb", "trtllm", "fp8"),
        ("a100-80gb", "trtllm", "mxfp4"),
        ("l40s", "trtllm", "nvfp4"),
    ],
)
def test_a_format_without_a_kernel_is_refused_with_remedies_that_run(gpu, engine, precision):
    asked = {"model": "llama-70b", "gpu": gpu, "engine": engine, "precision": precision}
    row = fit(**asked).rows[0]
    assert row.status == "unsupported"
    assert not recommend(**asked).rows
    assert row.remedies
    for remedy in row.remedies:
        option, value = remedy.split("`")[1].split("=")
        assert fit(**asked | {option: value}).rows[0].fits


def test_int8_weights_alone_run_on_blackwell():
    w8a16 = checkpoint("llama-8b", {"precision": "int8", "weight_only": True}, "attention", "mlp")
    assert fit(w8a16, gpu="b200").rows[0].fits


@pytest.mark.parametrize("gpu", ["l40s", "rtx-pro-6000-server"])
def test_trtllm_runs_fp8_there_only_without_blocks(gpu):
    blocks = checkpoint("llama-8b", BLOCK_FP8, "attention", "mlp")
    assert "block-scaled FP8" in fit(blocks, gpu=gpu, engine="trtllm").rows[0].reason
    assert fit(blocks, gpu=gpu).rows[0].fits
    assert fit("llama-8b", precision="fp8", gpu=gpu, engine="trtllm").rows[0].fits


def test_a_row_can_name_an_instruction_set():
    def is_unverified(gpu):
        return any("unverified" in note for note in fit("llama-8b", gpu=gpu, engine="trtllm").notes)

    assert (is_unverified("a10"), is_unverified("a100-80gb")) == (True, False)


def test_nothing_is_verified_on_an_unknown_architecture():
    answer = fit("deepseek-v3.2", gpu=get_gpu("b200").replace(id="next", architecture="rubin"))
    assert answer.rows[0].fits
    assert any("unverified" in note for note in answer.notes)


@pytest.mark.parametrize(("engine", "width"), [("sglang", 512), ("vllm", 640)])
@pytest.mark.parametrize("ep", [1, 8])
def test_a_shared_expert_is_cut_even_under_ep(engine, width, ep):
    asked = {"model": qwen3_next(width), "gpu": "h100", "engine": engine}
    row = fit(**asked, tp=8, ep=ep).rows[0]
    assert row.status == "unsupported"
    assert f"shards of {width // 8}" in row.reason
    assert row.remedies == (("use 8 GPUs (TP4 PP2)",) if width == 512 else ("use 8 GPUs (TP1 PP8)",))
    assert fit(**asked, tp=8, ep=8, attention_dp=8).rows[0].fits


def test_every_command_refuses_that_layout():
    asked = {"model": qwen3_next(), "gpu": "h100", "tp": 8}
    assert estimate(**asked).rows[0].status == "unsupported"
    assert list(sweep(**asked)["status"]) == ["unsupported"]
    assert not recommend(**asked, attention_dp=1).rows
    row = fit(qwen3_next(), gpu="h100", tp=4, prefill_tp=8).rows[0]
    assert (row.status, row.remedies) == ("unsupported", ("`prefill_tp=2` fits",))


def test_a_shard_narrower_than_a_block_is_refused_where_the_blocks_are_only_assumed():
    assert fit("qwen3-next-80b-a3b", precision="fp8", gpu="h100", tp=8).rows[0].status == "unsupported"
    wider = fit("glm-4.5", precision="fp8", gpu="h200", tp=8)
    assert wider.rows[0].fits
    assert any("engines refuse" in note for note in wider.notes)


def test_groups_of_int4_can_be_cut_too():
    awq = checkpoint("qwen2.5-7b", AWQ, "mlp")  # its MLP is 148 groups wide
    assert fit(awq, gpu="l40s", tp=4).rows[0].fits
    assert fit(checkpoint("qwen2.5-72b", AWQ, "mlp"), gpu="l40s", tp=2).rows[0].status == "unsupported"  # 231


def test_without_a_tp_a_refused_layout_gives_way_to_another_of_its_size():
    row = fit(qwen3_next(), gpu="h100", gpu_count=8).rows[0]
    assert (row.status, row.tp, row.pp) == ("ok", 4, 2)


@pytest.mark.parametrize("objective", ["cost", "latency"])
def test_the_search_offers_no_layout_that_is_refused_or_in_doubt(objective):
    for row in recommend(qwen3_next(), gpu=["h100", "l40s"], objective=objective).rows:
        assert 512 // (row.tp // row.attention_dp) >= 128
    for row in recommend("minimax-m2.7", gpu=["h100", "h200"], objective=objective).rows:
        assert 1536 // (row.tp // row.ep) % 128 == 0


def test_a_layout_in_doubt_is_sized_when_it_is_named():
    row = recommend("minimax-m2.7", gpu="h200", tp=8, ep=1).rows[0]
    assert any("engines refuse; TP8 EP8" in reason for reason in row.reasons)


@pytest.mark.parametrize(
    ("model", "options", "runs"),
    [
        ("llama-8b", {"gpu": "h200"}, "bf16"),
        ("deepseek-v4-flash", {"gpu": "h200"}, "fp8"),
        ("deepseek-v4-flash", {"gpu": "h200", "engine": "sglang"}, "fp8"),
        ("deepseek-v4-flash", {"gpu": "h200", "engine": "sglang", "kv_precision": "bf16"}, "bf16"),
        ("deepseek-v4-flash", {"gpu": "h200", "kv_precision": "fp16"}, "fp8"),  # vLLM has no other
        ("deepseek-v3.2", {"gpu": "b200", "engine": "sglang"}, "fp8"),
        ("deepseek-v3.2", {"gpu": "h200", "engine": "sglang"}, "bf16"),
        ("deepseek-v3.2", {"gpu": "b200"}, "bf16"),
        ("deepseek-v3", {"gpu": "a100-80gb", "kv_precision": "fp8"}, "bf16"),
    ],
)
def test_the_cache_is_the_one_that_would_run(model, options, runs):
    answer = fit(model, **options)
    assert answer.assumptions["kv_precision"] == answer.rows[0].kv_precision == runs
    if options.get("kv_precision", runs) != runs:
        assert any(f"cache is {runs}, since" in note for note in answer.notes)


def test_a_checkpoint_can_declare_its_cache():
    declaring = get_model("llama-8b").replace(kv_precision="fp8")
    wide = fit(declaring, gpu="h100", kv_precision="bf16").rows[0]
    assert fit(declaring, gpu="h100").rows[0].kv_cache_tokens == pytest.approx(2 * wide.kv_cache_tokens, abs=2)
    assert fit(declaring, gpu="h100", precision="int4").assumptions["kv_precision"] == "bf16"  # another checkpoint


def test_caches_that_differ_between_gpus_are_both_named():
    answer = fit("deepseek-v3.2", gpu=["h200", "b200"], engine="sglang")
    assert answer.assumptions["kv_precision"] == "bf16 or fp8"
    assert any("b200" in note and "cache is fp8" in note for note in answer.notes)


@pytest.mark.parametrize("table", ["serving", "frontier", "traffic"])
def test_every_published_run_fits(shared, table):
    names = ("gpu", "precision", "kv_precision", "engine", "speculative", "tp", "pp", "ep", "attention_dp")
    longest = {}
    with (shared / "measurements" / f"{table}.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            key = (row["config"], tuple((name, row[name]) for name in names if row.get(name)))
            longest[key] = max(longest.get(key, 0), int(row["input_tokens"]) + int(row["output_tokens"]))
    for (config, options), context in longest.items():
        row = fit(shared / "models" / "configs" / config, **{"pp": 1, **dict(options)}, context=context).rows[0]
        assert row.fits, (config, options, row.reason)


@pytest.mark.parametrize(("max_num_seqs", "is_said"), [(None, True), (64, False)])
def test_vllm_wants_a_block_of_state_for_each_request_that_it_may_admit(max_num_seqs, is_said):
    # About 18 GiB of room, in blocks of 16 layers x 3.1 MiB, is fewer than its default of 1,024.
    notes = fit("qwen3.5-27b", gpu="h100", tp=1, max_num_seqs=max_num_seqs).notes
    assert any("starts only if `max_num_seqs`" in note for note in notes) == is_said
