"""Known families with their names hidden, and checkpoints whose cache cannot be told."""

import json

import pytest
from checkpoints import ATTENTION, LLAMA_LAYER, NORMS, UNKNOWN, mlp, safetensors, sharded, tensors_of
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gpusel import GpuselError, estimate, fit, get_model, recommend, simulate, train
from gpusel.catalog.hf.headers import Tensor
from gpusel.catalog.hf.reader import ConfigSource, build_model
from gpusel.specs.model import Model

LLAMA_PARAMETERS = 4 * (12_288 + 24_576 + 128) + 12_864
MOE = {"mlp.gate.weight": (4, 64)}
for number in range(4):
    MOE |= mlp(f"mlp.experts.{number}", 32)
FUSED_MOE = {"mlp.gate.weight": (4, 64), "mlp.experts.gate_up_proj": (4, 64, 64), "mlp.experts.down_proj": (4, 64, 32)}
QK_NORMS = {"self_attn.q_norm.weight": (16,), "self_attn.k_norm.weight": (16,)}
MLA = {
    "self_attn.q_proj.weight": (64, 64),
    "self_attn.kv_a_proj_with_mqa.weight": (28, 64),
    "self_attn.kv_a_layernorm.weight": (24,),
    "self_attn.kv_b_proj.weight": (88, 24),
    "self_attn.o_proj.weight": (64, 40),
}
DELTA_NET = {
    "linear_attn.in_proj_qkvz.weight": (96, 64),
    "linear_attn.in_proj_ba.weight": (8, 64),
    "linear_attn.conv1d.weight": (64, 1, 4),
    "linear_attn.A_log": (4,),
    "linear_attn.dt_bias": (4,),
    "linear_attn.norm.weight": (8,),
    "linear_attn.out_proj.weight": (64, 32),
}
ROUTED = {"num_experts_per_tok": 2, "moe_intermediate_size": 32}
FAMILIES = {
    "llama": ({}, [LLAMA_LAYER] * 4),
    "phi3": (
        {},
        [
            {"self_attn.qkv_proj.weight": (128, 64), "self_attn.o_proj.weight": (64, 64)}
            | {"mlp.gate_up_proj.weight": (256, 64), "mlp.down_proj.weight": (64, 128)}
            | NORMS
        ]
        * 4,
    ),
    "mistral": ({"sliding_window": 10, "layer_types": ["sliding_attention", "full_attention"] * 2}, [LLAMA_LAYER] * 4),
    "qwen3_moe": ({**ROUTED, "num_experts": 4}, [ATTENTION | QK_NORMS | FUSED_MOE | NORMS] * 4),
    "deepseek_v3": (
        {**ROUTED, "n_routed_experts": 4, "n_shared_experts": 2, "first_k_dense_replace": 1, "q_lora_rank": None}
        | {"kv_lora_rank": 24, "qk_nope_head_dim": 12, "qk_rope_head_dim": 4, "v_head_dim": 10},
        [MLA | mlp() | NORMS] + [MLA | MOE | mlp("mlp.shared_experts", 64) | NORMS] * 3,
    ),
    "qwen3_5_text": (
        {"linear_num_key_heads": 2, "linear_num_value_heads": 4, "linear_conv_kernel_dim": 4}
        | {"linear_key_head_dim": 8, "linear_value_head_dim": 8},
        [DELTA_NET | mlp() | NORMS] * 3 + [LLAMA_LAYER | QK_NORMS | {"self_attn.q_proj.weight": (128, 64)}],
    ),
}


@pytest.fixture
def folder(write):
    def save(tensors=None, dtype="BF16", **changes):
        path = write(**changes).parent
        (path / "model.safetensors").write_bytes(safetensors(tensors or tensors_of([LLAMA_LAYER] * 4), dtype))
        return path

    return save


def figures(model):
    sizes = (model.parameters, model.active_parameters, model.weight_bytes())
    return *sizes, model.kv_cache_bytes(1000), model.state_bytes, model.kind, model.max_context


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_is_found_again_without_its_name(folder, family):
    changes, layers = FAMILIES[family]
    known = get_model(folder(tensors_of(layers), model_type=family, **changes))
    inferred = get_model(folder(tensors_of(layers), **UNKNOWN, **changes))
    assert figures(inferred) == figures(known)
    assert (known.inferred, inferred.inferred) == (None, "layers")
    assert not any("safetensors" in caveat for caveat in known.caveats)
    assert Model(**inferred.to_dict()) == inferred


def test_an_inferred_model_is_labelled_and_has_wider_ranges(folder):
    question = {"gpu": "h100", "concurrency": 4, "input_tokens": 100, "output_tokens": 100}
    known, inferred = estimate(folder(), **question), estimate(folder(**UNKNOWN), **question)
    narrow, wide = known.rows[0].tpot_ms, inferred.rows[0].tpot_ms
    assert wide.low < narrow.low < narrow.high < wide.high
    assert any("Inferred" in note and "TomorrowForCausalLM" in note for note in inferred.notes)


def test_what_an_engine_does_not_load_is_left_out(folder):
    tensors = tensors_of([LLAMA_LAYER] * 5) | {"mtp.fc.weight": (64, 128), "model.rotary_emb.inv_freq": (8,)}
    tensors["vision_tower.blocks.0.fc.weight"] = (10, 10)
    model = get_model(folder(tensors, "F32", **UNKNOWN, num_nextn_predict_layers=1, tie_word_embeddings=True))
    assert (model.text_parameters, model.tower_parameters) == (LLAMA_PARAMETERS - 6400, 100)
    assert model.weight_bytes() == 2 * model.parameters


def test_a_window_on_unlisted_layers_saves_nothing(folder):
    model = get_model(folder(**UNKNOWN, sliding_window=10))
    assert model.kv_cache_bytes(1000) == 4 * 1000 * 64 * 2
    assert "keep every token" in model.caveats[1]


@pytest.mark.parametrize(
    ("precision", "stored", "layer_bytes"),
    [
        ("fp8", lambda o, i: {"weight": ("F8_E4M3", (o, i)), "weight_scale": ("F32", (1,))}, 36_864 + 7 * 4),
        ("int8", lambda o, i: {"weight": ("I8", (o, i)), "weight_scale": (o, 1)}, 36_864 + 2 * 512),
        ("int4", lambda o, i: {"qweight": ("I32", (i, o // 8)), "scales": (i // 32, o)}, 36_864 * (1 / 2 + 2 / 32)),
        ("nvfp4", lambda o, i: {"weight": ("U8", (o, i // 2)), "weight_scale": ("F8_E4M3", (o, i // 16))}, 20_736),
        ("mxfp4", lambda o, i: {"weight": ("I8", (o, i // 2)), "scale": ("F8_E8M0", (o, i // 32))}, 19_584),
    ],
)
def test_packed_weights_are_counted_whole_and_sized_as_stored(folder, precision, stored, layer_bytes):
    layer = dict(NORMS)
    for name, shape in (ATTENTION | mlp()).items():
        layer |= {name.removesuffix("weight") + part: tensor for part, tensor in stored(*shape).items()}
    model = get_model(folder(tensors_of([layer] * 4), **UNKNOWN))
    assert (model.inferred, model.precision, model.parameters) == ("layers", precision, LLAMA_PARAMETERS)
    assert model.weight_bytes() == 4 * layer_bytes + 2 * (12_864 + 4 * 128)


@pytest.mark.parametrize(
    ("layer", "changes", "cause"),
    [
        (LLAMA_LAYER, {"num_key_value_heads": 4}, "not of a size"),
        (LLAMA_LAYER, {"num_attention_heads": ...}, "not of a size"),
        (LLAMA_LAYER | {"self_attn.time_decay": (64,)}, {}, "not of a size"),
        (LLAMA_LAYER | {"memory.slots": (640, 64)}, {}, "use is unknown"),
        (LLAMA_LAYER, {"layer_types": ["linear_attention"] * 4}, "linear_attention"),
        (LLAMA_LAYER, {"num_kv_heads_for_linear_attn": 2}, "linear_attn"),
        (LLAMA_LAYER, {"total_ut_steps": 4}, "total_ut_steps"),
        (ATTENTION | MOE, {"num_experts": 4}, "picks among"),
    ],
)
def test_where_they_disagree_only_the_weights_are_known(folder, layer, changes, cause):
    path = folder(tensors_of([layer] * 4), **UNKNOWN, **changes)
    model, file = get_model(path), (path / "model.safetensors").read_bytes()
    stored_bytes = len(file) - 8 - int.from_bytes(file[:8], "little")
    assert (model.inferred, model.weight_bytes(), model.parameters) == ("weights", stored_bytes, stored_bytes // 2)
    assert cause in model.caveats[0]


def test_an_unknown_cache_gives_the_fewest_gpus_and_no_speed(write):
    path = write(**UNKNOWN).parent
    # 64 x 2^30 weights of two bytes are 128 GiB. Only the header is written.
    tensors = {f"model.layers.{n}.memory.weight": [2**24, 64] for n in range(64)} | {"embed.weight": [100, 64]}
    header = json.dumps({name: {"dtype": "BF16", "shape": shape} for name, shape in tensors.items()}).encode()
    (path / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header)
    answer = fit(path, gpu=["h100", "mi300x"])
    assert [row.gpu_count for row in answer.rows] == [2, 1]
    assert {(row.max_concurrency, row.max_context, row.kv_cache_tokens) for row in answer.rows} == {(None, None, None)}
    assert "128 GiB of weights, which need at least 1 GPU" in answer.summary
    assert "no limit" not in str(answer)
    for ask in (estimate, simulate, recommend):
        with pytest.raises(GpuselError, match=r"128 GiB of weights.*no speed"):
            ask(path, gpu="h100", requests_per_s=1)
    with pytest.raises(GpuselError, match="no speed"):
        train(path, gpu="h100", tokens="1B")


@pytest.mark.parametrize(("rows", "said"), [(20, None), (30, "1.2% more")])
def test_a_known_familys_size_is_checked(folder, rows, said):
    model = get_model(folder(tensors_of([LLAMA_LAYER] * 4) | {"model.extra.weight": (rows, 64)}))
    assert [said in caveat for caveat in model.caveats] == ([True] if said else [])
    assert model.weight_bytes() == 2 * (LLAMA_PARAMETERS + (rows * 64 if said else 0))


def test_smaller_safetensors_do_not_shrink_the_count(folder):
    model = get_model(folder(tensors_of([LLAMA_LAYER] * 3)))
    assert "23.0% less" in model.caveats[0]
    assert model.weight_bytes() == 2 * LLAMA_PARAMETERS


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({}, None),
        ({"consolidated.safetensors": safetensors({"layers.0.wq.weight": (64, 64)})}, None),
        ({"model.safetensors.index.json": None}, None),
        ({"model-00002-of-00002.safetensors": None}, "is missing"),
        ({"model-00002-of-00002.safetensors": None, "model.safetensors.index.json": None}, "1 of its 2"),
        ({"model-00002-of-00002.safetensors": b"version https://git-lfs"}, "Git LFS"),
        ({"model-00002-of-00002.safetensors": b"\xff" * 20}, "safetensors header"),
        ({"model-00002-of-00002.safetensors": b"\x02" + bytes(7) + b"[]"}, "safetensors header"),
        ({"model.safetensors.index.json": b"{}"}, "damaged"),
        ({"model.safetensors.index.json": b'{"weight_map": {"a": "../a.safetensors"}}'}, "its own folder"),
    ],
)
def test_shards_and_their_damage(write, damage, cause):
    known, unknown = write().parent, write(**UNKNOWN).parent
    for name, content in (sharded(tensors_of([LLAMA_LAYER] * 4)) | damage).items():
        for path in (known, unknown) if content else ():
            (path / name).write_bytes(content)
    assert (get_model(known).parameters, get_model(known).caveats) == (LLAMA_PARAMETERS, ())
    if cause is None:
        assert get_model(unknown).parameters == LLAMA_PARAMETERS
    else:
        with pytest.raises(GpuselError, match=cause):
            get_model(unknown)


def test_an_encoder_is_still_refused(folder):
    with pytest.raises(GpuselError, match="encoder"):
        get_model(folder(model_type="tomorrow", architectures=["TomorrowForMaskedLM"]))


def test_the_real_gpt2_without_its_name(monkeypatch, tmp_path):
    """Asks the Hub, and skips without it."""
    from huggingface_hub import constants

    from gpusel.catalog.hf import architecture
    from gpusel.catalog.hf.hub import read_hub

    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path))
    try:
        known = read_hub.__wrapped__("openai-community/gpt2")
    except GpuselError as error:
        pytest.skip(str(error))
    if not any(tmp_path.rglob("*.json")):
        pytest.skip("the Hub gave no headers")
    monkeypatch.setattr(architecture, "_types_by_class", dict)
    inferred = read_hub.__wrapped__("openai-community/gpt2")
    assert (inferred.inferred, inferred.parameters, inferred.tied_embeddings) == ("layers", 124_439_808, True)
    assert (figures(inferred), known.caveats) == (figures(known), ())


KEYS = ["hidden_size", "num_hidden_layers", "num_attention_heads", "num_key_value_heads", "head_dim", "vocab_size"]
KEYS += ["num_experts", "num_experts_per_tok", "layer_types", "sliding_window", "text_config", "quantization_config"]
JUNK = st.sampled_from([None, 0, -1, 3, 2**70, 1.5, "x", True, [], [1], {}, {"a": 1}])
SHAPES = st.lists(st.sampled_from([0, 1, 4, 64, 2**40]), max_size=3).map(tuple)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(KEYS), JUNK, max_size=2), st.data())
def test_junk_gives_a_model_or_a_message(small, junk, data):
    shapes = tensors_of([ATTENTION | FUSED_MOE] * 4)
    shapes |= data.draw(st.dictionaries(st.sampled_from(list(shapes)), SHAPES, max_size=2))
    tensors = [Tensor(name, "BF16", shape) for name, shape in shapes.items()]
    config = small | UNKNOWN | {"num_experts": 4, "num_experts_per_tok": 2} | junk
    try:
        model = build_model("x", ConfigSource("config.json", config), None, lambda needed: tensors)
    except GpuselError as error:
        assert str(error).startswith("config.json")
    else:
        assert model.inferred
