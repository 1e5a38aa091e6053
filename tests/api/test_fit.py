import json

import pytest
from toy_serving import RECURRENT, layers, model_of

from gpusel import GpuselError, Model, fit, get_gpu, get_model


def test_the_405b_in_fp8():
    answer = fit("llama-405b", precision="fp8")
    rows = {row.gpu: row for row in answer.rows}
    counts = {gpu: rows[gpu].gpu_count for gpu in ("mi325x", "mi300x", "h200-sxm", "h100-sxm", "mi250x")}
    assert counts == {"mi325x": 2, "mi300x": 4, "h200-sxm": 4, "h100-sxm": 8, "mi250x": None}
    assert rows["mi325x"].weights_gib * 2 == pytest.approx(381.9, abs=0.2)
    assert any("4-bit" in note and "mi325x" in note for note in answer.notes)


def test_each_remedy_works():
    row = fit("llama-405b", precision="fp8", gpu="mi325x", gpu_count=1).rows[0]
    assert row.remedies == ("use 2 GPUs (TP2)", "`precision=int4` (4-bit) fits 1 GPU (TP1)")
    assert fit("llama-405b", precision="int4", gpu="mi325x", gpu_count=1).rows[0].fits
    tight = {"precision": "fp8", "gpu": "h100", "gpu_count": 1, "context": 16000}
    assert "`kv_precision=fp8` fits" in fit("llama-70b", **tight).rows[0].remedies
    assert any("tight" in note.lower() for note in fit("llama-70b", kv_precision="fp8", **tight).notes)


def test_pipeline_stages_take_whole_nodes():
    row = fit("llama-405b", gpu="h100").rows[0]
    assert (row.tp, row.pp, row.gpu_count) == (8, 2, 16)


@pytest.mark.parametrize(
    ("words", "layout"),
    [
        ({"tp": 16}, (16, 16, 1)),
        ({"gpu_count": 16}, (16, 8, 2)),
        ({"gpu_count": 8, "pp": 4}, (8, 2, 4)),
        ({"gpu_count": 6}, (6, 2, 3)),
        ({"pp": 2}, (2, 1, 2)),
        ({"gpu": "mi250x", "gpu_count": 4}, (4, 8, 1)),
    ],
)
def test_any_legal_layout_can_be_asked_for(words, layout):
    row = fit("llama-70b", **{"gpu": "h200"} | words).rows[0]
    assert (row.gpu_count, row.tp, row.pp) == layout


@pytest.mark.parametrize(
    ("model", "words", "message"),
    [
        ("llama-70b", {"gpu_count": 4, "tp": 8}, "must equal tp x pp"),
        ("llama-70b", {"tp": 12}, "tp 4 with pp 3"),
        ("llama-70b", {"pp": 81}, "80 layers"),
        ("llama-70b", {"ep": 2}, "no experts"),
        ("mixtral-8x7b", {"ep": 3}, "no tp suits ep 3"),
        ("mixtral-8x7b", {"ep": 8, "tp": 4}, "must divide"),
        ("llama-70b", {"gpu_count": 1000}, "recommend"),
        ("llama-70b", {"context": "1M"}, "limit of 131,072"),
    ],
)
def test_illegal_requests(model, words, message):
    with pytest.raises(GpuselError, match=message):
        fit(model, gpu="h200", **words)


def test_an_engine_that_does_not_run_is_an_answer():
    row = fit("llama-8b", gpu="mi300x", engine="trtllm").rows[0]
    assert (row.status, row.weights_gib) == ("unsupported", None)


def test_a_weight_only_checkpoint_is_not_called_native():
    model = get_model("llama-8b")
    w8a16 = {role: {"precision": "int8", "weight_only": True} for role in ("attention", "mlp")}
    stored = model.replace(precision="int8", layers=[dict(model.layers[0]) | {"storage": w8a16}])
    assert fit(stored, gpu="h100").rows[0].support == "weight_only"
    assert fit(model, precision="int8", gpu="h100").rows[0].support == "native"


def test_a_model_with_no_growing_cache_has_no_longest_context():
    row = fit(model_of(layers(mixer=RECURRENT)), gpu="h200").rows[0]
    assert (row.fits, row.max_context) == (True, None)


def test_experts_under_a_wrapper_that_names_no_text_model_are_refused(tmp_path):
    text = {"hidden_size": 512, "num_hidden_layers": 2, "num_attention_heads": 8, "n_routed_experts": 64}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "mistral3", "text_config": text}))
    with pytest.raises(GpuselError, match=r"text_config\.model_type"):
        fit(tmp_path)


def test_a_model_built_in_python():
    attention = {"kind": "attention", "heads": 8, "kv_heads": 2, "head_dim": 64}
    layer = {"count": 4, "mixer": attention, "feed_forward": {"kind": "dense", "width": 2048}}
    model = Model(id="toy", hidden_size=512, vocab_size=1000, max_context=2048, layers=[layer])
    parameters = 4 * (2 * 512 * 512 + 2 * 128 * 512 + 3 * 512 * 2048 + 2 * 512) + 2 * 1000 * 512 + 512
    answer = fit(model, gpu="h100")
    assert answer.rows[0].weights_gib == pytest.approx(2 * parameters / 2**30)
    assert answer.assumptions["context"] == answer.rows[0].max_context == 2048


def test_variants_of_one_gpu_are_told_apart():
    h200 = get_gpu("h200")
    rows = fit("llama-70b", gpu=[h200, "h200", h200.replace(memory_gb=282)]).rows
    assert [(row.gpu, row.gpu_count) for row in rows] == [("h200-sxm", 2), ("h200-sxm#2", 1)]
