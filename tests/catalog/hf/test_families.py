"""Small configs against arithmetic done here, from each architecture's own definition."""

import pytest

from gpusel.catalog.hf.families import READERS
from gpusel.catalog.hf.towers import TOWERS
from gpusel.catalog.yaml_file import read_data

ATTENTION, MLP, NORM, TABLE = 12_288, 24_576, 64, 6_400
LAYER = ATTENTION + MLP + 2 * NORM
OUTSIDE = 2 * TABLE + NORM
LLAMA = 4 * LAYER + OUTSIDE
TOKEN = 2 * 2 * 16 * 2  # bytes of K and V in one layer
EXPERT = 3 * 64 * 32
LATENT = {
    "kv_lora_rank": 24,
    "q_lora_rank": 20,
    "qk_nope_head_dim": 12,
    "qk_rope_head_dim": 4,
    "v_head_dim": 10,
    "n_routed_experts": 8,
    "n_shared_experts": 2,
    "num_experts_per_tok": 2,
    "moe_intermediate_size": 32,
    "first_k_dense_replace": 1,
}
INDEXER = {"index_n_heads": 2, "index_head_dim": 8, "index_topk": 50}


@pytest.mark.parametrize(
    ("changes", "extra"),
    [
        ({}, 0),
        ({"head_dim": None}, 0),
        ({"tie_word_embeddings": True}, -TABLE),
        ({"head_dim": 32}, 4 * ATTENTION),
        ({"num_key_value_heads": ...}, 4 * 2 * 32 * 64),
        ({"attention_bias": True, "mlp_bias": True}, 4 * (64 + 32 + 32 + 64 + 128 + 128 + 64)),
        ({"model_type": "mistral", "attention_bias": True}, 0),
        ({"model_type": "qwen2"}, 4 * (64 + 32 + 32)),
        ({"model_type": "qwen3"}, 4 * 2 * 16),
        ({"model_type": "olmo2"}, 4 * (64 + 32)),
        ({"model_type": "cohere"}, -TABLE - 4 * NORM),
        ({"model_type": "gemma2"}, -TABLE + 4 * 2 * NORM),
        ({"model_type": "starcoder2"}, -TABLE + NORM + 4 * (2 * NORM - 64 * 128 + 192 + 128 + 64)),
    ],
)
def test_dense_families(read, changes, extra):
    assert read(**changes).parameters == LLAMA + extra


@pytest.mark.parametrize(
    ("changes", "sliding"),
    [
        ({"model_type": "mistral"}, 4),
        ({"model_type": "mistral", "sliding_window": None}, 0),
        ({"model_type": "phi3", "max_position_embeddings": 5}, 0),
        ({"model_type": "qwen2", "use_sliding_window": False, "max_window_layers": 1}, 0),
        ({"model_type": "qwen2", "use_sliding_window": True, "max_window_layers": 1}, 3),
        ({"model_type": "gemma2"}, 2),
        ({"model_type": "gemma3_text", "sliding_window_pattern": 4}, 3),
        ({"model_type": "gemma2", "layer_types": ["sliding_attention", *["full_attention"] * 3]}, 1),
        ({"model_type": "llama4_text", "attention_chunk_size": 10, "no_rope_layers": []}, 3),
        ({"model_type": "llama4_text", "attention_chunk_size": 10, "no_rope_layers": [0, 0, 1, 0]}, 1),
    ],
)
def test_windows(read, changes, sliding):
    model = read(**{"sliding_window": 10, **changes})
    assert model.kv_cache_bytes(1000) == TOKEN * (sliding * 10 + (4 - sliding) * 1000)


def test_gpt2_small_has_its_published_count(read, small):
    keys = {"n_embd": 768, "n_layer": 12, "n_head": 12, "n_positions": 1024, "vocab_size": 50257}
    model = read(**dict.fromkeys(small, ...) | keys | {"model_type": "gpt2"})
    assert (model.parameters, model.max_context) == (124_439_808, 1024)


@pytest.mark.parametrize(("new", "kv_heads"), [(False, 1), (True, 2)])
def test_falcon_obeys_multi_query_only_in_its_old_form(read, new, kv_heads):
    model = read(model_type="falcon", multi_query=True, num_kv_heads=2, new_decoder_architecture=new)
    assert model.kv_cache_bytes(1) == 4 * 2 * kv_heads * 16 * 2


def test_experts_with_some_dense_layers(read):
    routed = {"num_experts": 8, "num_experts_per_tok": 2, "moe_intermediate_size": 32}
    model = read(model_type="qwen3_moe", mlp_only_layers=[0], **routed)
    assert model.parameters == LLAMA + 4 * 32 + 3 * (8 * EXPERT + 8 * 64 - MLP)
    assert model.parameters - model.active_parameters == 3 * 6 * EXPERT


def test_an_idle_experts_biases_are_idle_too(read):
    model = read(model_type="gpt_oss", num_local_experts=8, num_experts_per_tok=2)
    assert model.parameters - model.active_parameters == 4 * 6 * (MLP + 128 + 128 + 64)


def test_latent_attention(read):
    model = read(model_type="deepseek_v3", **LATENT)
    attention = 64 * 20 + 20 + 20 * 4 * 16 + 64 * 28 + 24 + 24 * 4 * 22 + 40 * 64
    assert model.parameters == 4 * (attention + 2 * NORM) + MLP + 3 * (10 * EXPERT + 8 * 64) + OUTSIDE
    assert model.kv_cache_bytes(100) == 4 * 28 * 2 * 100


def test_a_shared_indexer_has_no_weights_or_cache_but_still_limits_reads(read):
    model = read(model_type="glm_moe_dsa", indexer_types=["full", *["shared"] * 3], **LATENT, **INDEXER)
    plain = read(model_type="deepseek_v3", **LATENT)
    assert model.parameters - plain.parameters == 20 * 16 + 64 * 8 + 2 * 8 + 64 * 2
    assert model.kv_cache_bytes(100) == (4 * 28 + 8) * 2 * 100
    assert sum(count for count, cache in model.caches if cache.read_limit == 50) == 4


def test_compressed_attention_keeps_a_window_and_pooled_entries(read):
    shape = {"o_groups": 2, "o_lora_rank": 8, "sliding_window": 10, "compress_ratios": [0, 4, 128, 4, 0]}
    model = read(model_type="deepseek_v4", **LATENT, **INDEXER, **shape)
    assert model.kv_cache_bytes(1280) == 2 * (4 * 10 * 16 + 2 * 320 * (16 + 8) + 10 * 16)


def test_gemma4_shares_caches_and_drops_value_projections(read):
    gemma = {
        "model_type": "gemma4_text",
        "layer_types": ["sliding_attention", "full_attention"] * 2,
        "sliding_window": 10,
        "hidden_size_per_layer_input": 0,
        "attention_k_eq_v": True,
        "num_kv_shared_layers": 2,
    }
    model = read(**gemma, global_head_dim=32, num_global_key_value_heads=1)
    queries = 2 * (2 * 64 * 64 + 16) + 2 * (2 * 128 * 64 + 32)
    keys_and_values = (2 * 32 * 64 + 16) + (32 * 64 + 32)
    assert model.parameters == queries + keys_and_values + 4 * (MLP + 4 * NORM) + TABLE + NORM
    assert model.kv_cache_bytes(100) == 10 * TOKEN + 100 * 2 * 32 * 2
    full = {"head_dim": 32, "num_key_value_heads": 1}
    assert read(**gemma, per_layer_config={"01": full, "03": full}).layers == model.layers


def test_linear_attention(read):
    linear = {"num_key_heads": 2, "num_value_heads": 4, "key_head_dim": 8, "value_head_dim": 6}
    model = read(model_type="qwen3_5_text", **{f"linear_{key}": value for key, value in linear.items()})
    conv = 16 + 16 + 24
    delta = 64 * (conv + 24 + 8) + 24 * 64 + conv * 4 + 8 + 6
    assert model.parameters == LLAMA + 64 * 64 + 32 + 3 * (delta - ATTENTION)
    assert model.kv_cache_bytes(100) == 100 * TOKEN
    assert model.state_bytes == 3 * (conv * 4 * 2 + 4 * 8 * 6 * 4)


def test_mamba(read):
    model = read(model_type="mamba", state_size=8, max_position_embeddings=...)
    mixer = 64 * 256 + 128 * 5 + 128 * (4 + 16) + 128 * 5 + 128 * 8 + 128 + 128 * 64
    assert model.parameters == 4 * (mixer + NORM) + TABLE + NORM
    assert (model.kv_cache_bytes(100), model.max_context) == (0, None)


def test_nemotron_layers_are_one_thing_each(read):
    mamba = {"mamba_num_heads": 4, "mamba_head_dim": 8, "ssm_state_size": 6, "n_groups": 2}
    routed = {**LATENT, "moe_latent_size": 16, "moe_shared_expert_intermediate_size": 40}
    model = read(model_type="nemotron_h", hybrid_override_pattern="M*-E", **mamba, **routed)
    conv = 32 + 2 * 2 * 6
    state_space = 64 * (32 + conv + 4) + conv * 5 + 3 * 4 + 32 + 32 * 64
    experts = 8 * 64 + 8 * 2 * 16 * 32 + 2 * 64 * 40 + 2 * 64 * 16
    assert model.parameters == state_space + ATTENTION + 2 * 64 * 128 + experts + 4 * NORM + OUTSIDE
    assert model.state_bytes == conv * 4 * 2 + 32 * 6 * 4


def test_a_wrapper_counts_its_tower_apart_and_fills_in_defaults(read, small):
    text = {key: value for key, value in small.items() if key not in ("vocab_size", "model_type")}
    vision = {"hidden_size": 8, "intermediate_size": 12, "num_hidden_layers": 2, "patch_size": 2}
    model = read(
        model_type="gemma3",
        text_config=text,
        vision_config={**vision, "image_size": 6, "vision_use_head": False},
    )
    assert model.text_parameters == 4 * (LAYER + 2 * NORM + 32) + 262_208 * 64 + NORM
    layer = 4 * 9 * 8 + 9 * 12 + 13 * 8 + 4 * 8
    assert model.tower_parameters == 13 * 8 + 9 * 8 + 2 * layer + 2 * 8 + 8 * 64 + 8
    assert model.caveats == ()


@pytest.mark.parametrize(("outer", "inner", "tied"), [(..., None, False), (..., True, True), (True, False, True)])
def test_tying_is_read_at_either_level(read, small, outer, inner, tied):
    text = small | {"model_type": "mistral", "tie_word_embeddings": inner}
    assert read(model_type="mistral3", text_config=text, tie_word_embeddings=outer).tied_embeddings is tied


def test_a_size_taken_from_the_defaults_is_disclosed(read):
    model = read(model_type="mixtral", num_experts_per_tok=2)
    assert model.experts.experts == 8
    assert "num_local_experts 8" in model.caveats[0]


def test_yarn_extends_the_context(read):
    yarn = {"rope_type": "yarn", "factor": 4.0, "original_max_position_embeddings": 4096}
    assert read(rope_scaling=yarn).max_context == 16384


def test_architectures_outranks_model_type(read):
    model = read(model_type="llama", architectures=["Qwen2ForCausalLM"])
    assert model.parameters == LLAMA + 4 * 128
    assert "'new_thing'" in read(model_type="new_thing", architectures=["Qwen2ForCausalLM"]).caveats[0]


@pytest.mark.parametrize(
    "changes",
    [
        {"model_type": "novel"},
        {"architectures": ["NovelForCausalLM"]},
        {"model_type": "mistral3", "text_config": {"model_type": "novel"}},
    ],
)
def test_an_unknown_architecture_is_never_counted_as_a_llama(refusal, changes):
    message = refusal(**changes)
    assert "novel" in message.lower()
    assert "gpusel show llama-8b --format yaml" in message
    assert "`catalog`" in message


@pytest.mark.parametrize(
    "changes",
    [
        {"model_type": "bert"},
        {"is_encoder_decoder": True},
        {"architectures": ["LlamaForSequenceClassification"]},
    ],
)
def test_encoders_are_pointed_to_roofline(refusal, changes):
    assert "gpusel roofline" in refusal(**changes)


def test_every_family_has_a_reader_and_defaults():
    assert set(read_data("models/families.yaml").data) == {*READERS, *TOWERS}


_KDA_LAYERS = {"linear_attn_config": {"kda_layers": [1, 2]}}
_STEP = {**LATENT, "share_expert_dim": 32}
WITHOUT_DEFAULTS = {
    "bailing_moe_v2_5": {**LATENT, "layer_group_size": 2},
    "deepseek_v41_text": {**LATENT, "o_groups": 2, "o_lora_rank": 8, "sliding_window": 8, "hc_mult": 2},
    "glm5_next_text": _KDA_LAYERS,
    "kimi_linear": _KDA_LAYERS,
    "lfm2_moe": {"full_attn_idxs": [1]},
    "longcat_flash": {"num_layers": 2},
    "mllama_text_model": {"cross_attention_layers": [1]},
    "step3p5": _STEP,
    "step5": _STEP,
}


@pytest.mark.parametrize("family", sorted(READERS))
def test_every_family_reads_a_minimal_config(read, family):
    indexer = {f"indexer_{key}": 4 for key in ("n_heads", "head_dim", "budget", "compress_ratio")}
    required = WITHOUT_DEFAULTS.get(family, {})
    model = read(
        **{"model_type": family, "hybrid_override_pattern": "M*-E", "num_experts_per_tok": 2, **indexer, **required}
    )
    assert (model.layer_count, model.hidden_size, model.vocab_size) == (4, 64, 100)
