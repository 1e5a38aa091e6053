import json

import pytest

from gpusel.catalog.hf.local import read_config

# The small Llama's matrices in one layer, as (outputs, inputs).
ATTENTION = [(64, 64), (32, 64), (32, 64), (64, 64)]
MLP = [(128, 64), (128, 64), (64, 128)]
WEIGHTS = sum(rows * columns for rows, columns in ATTENTION + MLP)
ROWS = sum(rows for rows, _ in ATTENTION + MLP)
COLUMNS = sum(columns for _, columns in ATTENTION + MLP)
WIDE_BYTES = 2 * (2 * 6400 + 9 * 64)  # tables and norms


def tensors(activations=True, targets=("Linear",), **weights):
    group = {
        "targets": targets,
        "weights": weights,
        "input_activations": {"num_bits": 8} if activations else None,
    }
    return {"quant_method": "compressed-tensors", "config_groups": {"g": group}, "ignore": ["lm_head"]}


def quantised(model):
    """How many layers have each matrix quantised."""
    found = {}
    for count, matrix, stored in model.stored_matrices(model.precision):
        if stored.precision not in ("bf16", "fp16"):
            found[matrix.name] = found.get(matrix.name, 0) + count
    return found


@pytest.mark.parametrize(
    ("declared", "precision", "layer_bytes"),
    [
        ({"quant_method": "fp8"}, "fp8", WEIGHTS + 7 * 4),
        (
            {"quant_method": "fp8", "weight_block_size": [48, 48]},
            "fp8",
            WEIGHTS + 4 * (4 + 2 + 2 + 4 + 3 * 6),
        ),
        ({"quant_method": "fbgemm_fp8"}, "fp8", WEIGHTS + 4 * ROWS),
        ({"quant_method": "awq", "bits": 4, "group_size": 32}, "int4", WEIGHTS * (1 / 2 + 2.5 / 32)),
        (
            {"quant_method": "gptq", "bits": 4, "group_size": -1},
            "int4",
            WEIGHTS / 2 + 2.5 * ROWS + 4 * COLUMNS,
        ),
        ({"quant_method": "gptq", "bits": 8, "group_size": 32}, "int8", WEIGHTS * (1 + 3 / 32) + 4 * COLUMNS),
        ({"quant_method": "bitsandbytes", "load_in_4bit": True}, "int4", WEIGHTS * 0.5625),
        (
            {"load_in_4bit": True, "bnb_4bit_use_double_quant": True},
            "int4",
            WEIGHTS * (0.5 + 1 / 64 + 4 / 64 / 256),
        ),
        ({"quant_method": "bitsandbytes", "load_in_8bit": True}, "int8", WEIGHTS + 4 * ROWS),
        ({"quant_method": "modelopt", "quant_algo": "NVFP4"}, "nvfp4", WEIGHTS * 9 / 16),
        (tensors(num_bits=8, type="float", strategy="channel"), "fp8", WEIGHTS + 2 * ROWS),
        (tensors(num_bits=8, type="int", strategy="channel"), "int8", WEIGHTS + 2 * ROWS),
        (tensors(False, num_bits=4, type="int", strategy="group", group_size=32), "int4", WEIGHTS * 9 / 16),
        (
            tensors(num_bits=4, type="float", strategy="tensor_group", group_size=16),
            "nvfp4",
            WEIGHTS * 9 / 16,
        ),
        (tensors(num_bits=4, type="float", strategy="group", group_size=32), "mxfp4", WEIGHTS * 17 / 32),
        (
            {"quant_method": "quark", "exclude": ["lm_head"]}
            | {"global_quant_config": {"weight": {"dtype": "fp4", "group_size": 32}}},
            "mxfp4",
            WEIGHTS * 17 / 32,
        ),
    ],
)
def test_sizes_with_their_scales(read, declared, precision, layer_bytes):
    model = read(quantization_config=declared)
    assert (model.precision, model.weight_bytes()) == (precision, round(4 * layer_bytes + WIDE_BYTES))
    assert model.parameters == read().parameters
    assert model.weight_bytes("bf16") == 2 * model.parameters


@pytest.mark.parametrize("activations", [True, False])
def test_weight_only_follows_the_activations(read, activations):
    model = read(quantization_config=tensors(activations, num_bits=8, type="float", strategy="channel"))
    assert model.layers[0].storage["mlp"].weight_only is not activations


@pytest.mark.parametrize(
    ("skipped", "query_layers", "gate_layers"),
    [
        ("model.layers.1.self_attn.q_proj", 11, 12),
        ("model.layers.1", 11, 11),
        ("model.layers.1.", 11, 11),
        ("self_attn", 0, 12),
        ("gate", 12, 12),
        ("mlp.gate", 12, 12),
        ("model.layers.*.self_attn", 0, 12),
        ("model.layers.1*", 9, 9),
        ("*gate_proj", 12, 0),
        (r"re:.*layers\.[0-2]\.mlp\.(gate|up)_proj$", 12, 9),
        ("re:.*mlp.gate$", 12, 12),
        ("re:^(?!.*mlp).*", 0, 12),
        ("vision_model.model.layers.0.self_attn.q_proj", 12, 12),
    ],
)
def test_skip_lists(read, skipped, query_layers, gate_layers):
    declared = {"quant_method": "fp8", "modules_to_not_convert": [skipped]}
    found = quantised(read(num_hidden_layers=12, quantization_config=declared))
    assert (found.get("attention.q", 0), found.get("mlp.gate", 0)) == (query_layers, gate_layers)


def test_an_exception_splits_a_group(read):
    model = read(quantization_config={"quant_method": "awq", "modules_to_not_convert": ["layers.0.", "attn"]})
    assert [(group.count, set(group.storage)) for group in model.layers] == [(1, set()), (3, {"mlp"})]


def test_gptq_exceptions(read):
    dynamic = {r"-:.*\.0\..*": {}, "+:.*down_proj": {"bits": 8}}
    model = read(quantization_config={"quant_method": "gptq", "bits": 4, "dynamic": dynamic})
    assert model.layers[0].storage == {}
    assert [model.layers[1].storage[name].precision for name in ("mlp.up", "mlp.down")] == ["int4", "int8"]


def test_mxfp4_covers_routed_experts_only(read):
    model = read(model_type="gpt_oss", quantization_config={"quant_method": "mxfp4"})
    assert set(quantised(model)) == {"experts.gate", "experts.up", "experts.down"}


def test_mixed_formats_and_a_quantised_head(read):
    layers = {f"model.layers.{n}.mlp": {"quant_algo": "NVFP4"} for n in range(4)}
    layers |= {"model.layers.0.self_attn": {"quant_algo": "FP8"}, "lm_head": {"quant_algo": "FP8"}}
    model = read(quantization_config={"quant_algo": "MIXED_PRECISION", "quantized_layers": layers})
    attention = (12_288 + 4 * 4) + 3 * 2 * 12_288
    assert model.precision == "nvfp4"
    assert model.weight_bytes() == 4 * 24_576 * 9 // 16 + attention + WIDE_BYTES - 6400 + 4


def test_a_sibling_file_is_read_and_watched(write):
    file = write()
    assert read_config(file).precision == "bf16"
    declared = {"quantization": {"quant_algo": "FP8", "kv_cache_quant_algo": "FP8"}}
    file.with_name("hf_quant_config.json").write_text(json.dumps(declared))
    for path in (file, file.parent):
        model = read_config(path)
        assert (model.weight_bytes(), model.kv_precision) == (4 * (WEIGHTS + 28) + WIDE_BYTES, "fp8")


def test_a_checkpoint_may_quantise_only_its_cache(read):
    model = read(quantization_config={"quant_algo": None, "kv_cache_quant_algo": "FP8"})
    assert (model.precision, model.kv_precision) == ("bf16", "fp8")


@pytest.mark.parametrize(
    ("declared", "named"),
    [
        ({"quant_method": "aqlm"}, "'aqlm'"),
        ({"bits": 4}, "quant_method"),
        ({"quant_method": "gptq", "bits": 3}, "quantization_config.bits"),
        ({"quant_method": "modelopt", "quant_algo": "FP6"}, "'FP6'"),
        ({"quant_method": "fp8", "weight_block_size": [128]}, "weight_block_size"),
        ({"quant_method": "fp8", "ignore": ["re:(unclosed"]}, "(unclosed"),
        (tensors(targets=["no_such_module"], num_bits=8), "quantises no layer"),
    ],
)
def test_an_unknown_format_is_refused(refusal, declared, named):
    assert named in refusal(quantization_config=declared)


def test_a_backtracking_pattern_is_harmless(read):
    declared = {"quant_method": "fp8", "ignore": ["re:((.*)*)*(.+)+!", "*a" * 200 + "!"]}
    assert len(quantised(read(quantization_config=declared))) == 7


def test_too_much_matching_is_refused(refusal, monkeypatch):
    monkeypatch.setattr("gpusel.catalog.hf.match_budget._MAX_STEPS", 5_000)
    declared = {"quant_method": "fp8", "ignore": [f"re:.*[!{n}][!?]" for n in range(50)]}
    assert "limit" in refusal(quantization_config=declared)


@pytest.mark.parametrize("pattern", [r"(.|..|...)*(.|..)*(.|..)*\1\2\3\1\2\d!?\3\d\d\d", "(a{900}){900}", "(?R)"])
def test_a_pattern_that_would_hang_is_refused(refusal, monkeypatch, pattern):
    monkeypatch.setattr("gpusel.catalog.hf.match_budget._MAX_REGEX_S", 0.05)
    message = refusal(quantization_config={"quant_method": "fp8", "ignore": [f"re:{pattern}"]})
    assert "limit" in message or "recursive" in message


def quark(weight, activations=None, **more):
    everywhere = {"weight": weight, "input_tensors": activations}
    return {"quant_method": "quark", "global_quant_config": everywhere, "exclude": ["lm_head"], **more}


FP4_GROUPS = {"dtype": "fp4", "qscheme": "per_group", "group_size": 16}
FP8_TENSOR = {"dtype": "fp8_e4m3", "qscheme": "per_tensor"}


@pytest.mark.parametrize(
    ("declared", "precision", "layer_bytes"),
    [
        ({"quant_method": "mxfp8", "weight_block_size": [1, 32]}, "fp8", WEIGHTS * 33 / 32),
        (quark({"dtype": "fp8_e4m3", "qscheme": "per_group", "group_size": 32}), "fp8", WEIGHTS * 33 / 32),
        (quark({"dtype": "fp8_e4m3", "qscheme": "per_block", "block_size": [64, 64]}), "fp8", WEIGHTS + 4 * 10),
        (quark({"dtype": "uint4", "qscheme": "per_group", "group_size": 32}), "int4", WEIGHTS * (1 / 2 + 2.5 / 32)),
        (quark([FP4_GROUPS, FP8_TENSOR], [FP4_GROUPS, FP8_TENSOR]), "nvfp4", WEIGHTS * 9 / 16),
        (quark([FP8_TENSOR, {"dtype": "int4", "qscheme": "per_channel"}]), "int4", WEIGHTS / 2 + 2.5 * ROWS),
    ],
)
def test_quarks_formats_and_mxfp8(read, declared, precision, layer_bytes):
    model = read(quantization_config=declared)
    assert (model.precision, model.weight_bytes()) == (precision, 4 * layer_bytes + WIDE_BYTES)


@pytest.mark.parametrize(("group", "cache"), [(["*k_proj", "*v_proj"], "fp8"), ([], None)])
def test_quark_declares_its_cache_in_its_export(read, group, cache):
    assert read(quantization_config=quark(FP8_TENSOR, export={"kv_cache_group": group})).kv_precision == cache


@pytest.mark.parametrize("listed", [{}, {"quantized_layers": {"ffn.experts": {"quant_algo": "NVFP4"}}}])
def test_requantised_experts_leave_the_rest_in_fp8(read, listed):
    declared = {"quant_method": "fp8", "moe_quant_algo": "NVFP4", "ignore": ["*.attn.*", "*.shared_experts.*"]}
    model = read(model_type="deepseek_v4", expert_dtype="fp4", quantization_config=declared | listed)
    stored = {matrix.name: form.precision for _, matrix, form in model.stored_matrices(model.precision)}
    assert [stored[name] for name in ("experts.up", "shared_expert.up", "attention.q")] == ["nvfp4", "fp8", "fp8"]


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"quantization": {"group_size": 64, "bits": 4}}, "MLX"),
        ({"quantization_config": {"quant_method": "gguf"}}, "GGUF"),
        ({"model_type": ..., "dim": 64, "n_layers": 4}, "params.json"),
    ],
)
def test_other_ecosystems_are_refused_by_name(refusal, changes, named):
    assert named in refusal(**changes)
