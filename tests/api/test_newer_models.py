"""The newer families and formats, through the commands."""

import pytest

from gpusel import estimate, fit, get_model, recommend, train
from gpusel.units import GIB

MXFP8 = {"precision": "fp8", "scale_inputs": 32, "scale_bytes": 1}


def stored_as(name, precision, **storage):
    entry = get_model(name).to_dict()
    layers = [group | {"storage": group.get("storage", {}) | storage} for group in entry["layers"]]
    return get_model(name).replace(layers=layers, precision=precision)


@pytest.mark.parametrize("model", ["kimi-k3", "minimax-m3", "deepseek-v4.1", "glm-5.3-flash", "inkling-small"])
def test_every_command_answers(model):
    shape = get_model(model)
    fewest = (shape.weight_bytes() - shape.host_bytes) / 192e9
    assert fit(model, gpu="b200").rows[0].gpu_count >= fewest
    assert estimate(model, gpu="b200", concurrency=4).rows[0].tpot_ms.low > 0
    assert recommend(model, gpu="b200", requests_per_s=1).rows[0].gpu_count >= fewest > 1
    assert train(model, gpu="b200", method="lora", tokens="1B").rows[0].gpu_count >= fewest


def test_n_gram_tables_stay_on_the_host_only_under_vllm():
    vllm, sglang = (fit("deepseek-v4.1", gpu="b200", tp=4, ep=4, engine=engine) for engine in ("vllm", "sglang"))
    # Its tensors' headers give 202.8 GB of tables, and 299.6 GB of other weights.
    assert vllm.rows[0].weights_gib == pytest.approx(299.6e9 / 4 / GIB, rel=0.025)
    assert sglang.rows[0].weights_gib - vllm.rows[0].weights_gib == pytest.approx(202.8e9 / 4 / GIB, rel=1e-3)
    assert any("189 GiB of n-gram tables stay in host memory" in note for note in vllm.notes)
    assert any("counted on the GPUs" in note for note in sglang.notes)


def test_layers_that_share_entries_store_them_once():
    row = fit("deepseek-v4.1", gpu="h200", tp=8, ep=8, context=1_000_000).rows[0]
    # Three layers keep an entry for two tokens and one for each: 584 bytes, and 132 for the indexer.
    assert row.kv_cache_gib * GIB / row.kv_cache_tokens == pytest.approx(2.5 * (584 + 132), rel=0.05)


def test_mxfp8_is_native_only_with_microscaling_and_is_unpacked_on_cdna3():
    model = stored_as("llama-8b", "fp8", attention=MXFP8, mlp=MXFP8)
    h100, b200, mi300x, mi355x = fit(model, gpu=["h100", "b200", "mi300x", "mi355x"]).rows
    assert [row.support for row in (h100, b200, mi300x, mi355x)] == ["weight_only", "native", "weight_only", "native"]
    in_matrices = 32 * 4096 * (2 * 4096 + 2 * 1024 + 3 * 14336)
    assert mi300x.weights_gib - mi355x.weights_gib == pytest.approx(in_matrices / GIB)


def test_deepseek_v4_with_nvfp4_experts_is_not_offered_on_amd():
    model = stored_as(
        "deepseek-v4-flash", "nvfp4", experts={"precision": "nvfp4", "scale_inputs": 16, "scale_bytes": 1}
    )
    assert [row.gpu for row in recommend(model, gpu=["mi355x", "b200"], requests_per_s=1).rows] == ["b200"]


@pytest.mark.parametrize(("model", "is_said"), [("qwen3-vl-30b-a3b", True), ("qwen3-30b-a3b", False)])
@pytest.mark.parametrize(("ask", "traffic"), [(fit, {}), (estimate, {}), (recommend, {"requests_per_s": 1})])
def test_a_vision_model_says_that_it_is_sized_for_text(model, is_said, ask, traffic):
    assert ("sized for text" in str(ask(model, gpu="h200", **traffic).to_dict()).lower()) == is_said


@pytest.mark.parametrize(
    ("name", "shape", "hub_id"),
    [
        ("glm-5.1", "glm-5", "zai-org/GLM-5.1"),
        ("Qwen3.6-27B", "qwen3.5-27b", "Qwen/Qwen3.6-27B"),
        ("kimi-k2.6", "kimi-k2.5", "moonshotai/Kimi-K2.6"),
    ],
)
def test_a_later_release_shares_a_shape_and_launches_its_own_checkpoint(name, shape, hub_id):
    assert (get_model(name).layers, get_model(name).hub_id) == (get_model(shape).layers, hub_id)
