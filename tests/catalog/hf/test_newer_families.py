"""Small configs of the hybrid, sparse and windowed families, against arithmetic done here."""

import pytest

from gpusel.specs.model import Model

ATTENTION, MLP, NORM, OUTSIDE = 12_288, 24_576, 64, 12_864
EXPERT, ROUTER = 3 * 64 * 32, 8 * 64
ROUTED = {"n_routed_experts": 8, "n_shared_experts": 1, "num_experts_per_tok": 2, "moe_intermediate_size": 32}
MOE = ROUTER + 9 * EXPERT
LATENT = {"kv_lora_rank": 24, "q_lora_rank": 20, "qk_nope_head_dim": 12, "qk_rope_head_dim": 4, "v_head_dim": 10}
MLA = 20 * 64 + 4 * 16 * 20 + 28 * 64 + 4 * 22 * 24 + 64 * 40 + 20 + 24
INDEXER = {"index_n_heads": 2, "index_head_dim": 8, "index_topk": 50}
# Two heads of 8: Q, K, V and O; a decay of rank 8; a rate for each head; convolutions, a bias, decays and a norm.
KDA_WITHOUT_GATE = 4 * 16 * 64 + 8 * (64 + 16) + 2 * 64 + 3 * 16 * 4 + 16 + 2 + 8
KDA_STATE = 2 * 8 * 8 * 4 + 3 * 16 * 4 * 2


def kda(**more):
    return {"num_heads": 2, "head_dim": 8, "short_conv_kernel_size": 4, **more}


def test_kimi_k3_counts_layers_from_one_and_gates_both_types(read):
    model = read(
        model_type="kimi_linear",
        linear_attn_config=kda(kda_layers=[2, 3, 4], use_full_rank_gate=True),
        mla_use_output_gate=True,
        routed_expert_hidden_size=16,
        **LATENT,
        **ROUTED,
    )
    mixers = 3 * (KDA_WITHOUT_GATE + 16 * 64) + MLA + 40 * 64
    latent_moe = ROUTER + 8 * 3 * 16 * 32 + EXPERT + 2 * 16 * 64
    assert model.parameters == mixers + MLP + 3 * latent_moe + 8 * NORM + OUTSIDE
    assert (model.kv_cache_bytes(100), model.state_bytes) == (100 * 28 * 2, 3 * KDA_STATE)
    assert (model.layers[0].mixer.kind, model.layers[0].feed_forward.kind) == ("latent", "dense")


def test_glm_5_3_counts_layers_from_zero_and_pools_its_indexers_keys(read):
    changes = {**LATENT, **ROUTED, **INDEXER, "qk_rope_head_dim": 0, "first_k_dense_replace": 0, "hc_mult": 2}
    model = read(model_type="glm5_next_text", linear_attn_config=kda(kda_layers=[0, 1, 2]), index_kpool=4, **changes)
    without_positions = MLA - 4 * 4 * 20 - 4 * 64
    indexer = 16 * 20 + 8 * 64 + 2 * 64 + 2 * 8 + 8 * 64 + 4 * 8
    streams = 2 * (8 * 128 + 8 + 3)
    mixers = 3 * (KDA_WITHOUT_GATE + 8 * (64 + 16)) + without_positions + indexer
    assert model.parameters == mixers + 4 * (MOE + 2 * NORM + streams) + OUTSIDE
    assert model.kv_cache_bytes(100) == 2 * (100 * 24 + 25 * 8)


def test_a_layer_past_the_last_is_refused(refusal):
    message = refusal(model_type="glm5_next_text", linear_attn_config=kda(kda_layers=[1, 2, 4]))
    assert "linear_attn_config.kda_layers: names layer 4 of 4" in message


def test_minimax_m3_keeps_every_token_and_reads_some_blocks(read):
    sparse = {
        "sparse_index_dim": 8,
        "sparse_num_index_heads": 2,
        "sparse_topk_blocks": 3,
        "sparse_block_size": 4,
        "sparse_attention_freq": [0, 1, 1, 1],
    }
    widths = {"intermediate_size": 32, "dense_intermediate_size": 128, "shared_intermediate_size": 32}
    changes = {"num_local_experts": 8, "moe_layer_freq": [0, 0, 1, 1], **widths}
    model = read(model_type="minimax_m3_vl_text", sparse_attention_config=sparse, **changes)
    indexer = 3 * 8 * 64 + 2 * 8
    assert model.parameters == 4 * (ATTENTION + 32 + 2 * NORM) + 3 * indexer + 2 * MLP + 2 * MOE + OUTSIDE
    assert model.kv_cache_bytes(100) == 2 * 100 * (4 * 64 + 3 * 8)
    assert min(cache.read_limit for _, cache in model.caches) == 12


def test_deepseek_v4_1_stores_entries_only_in_its_source_layers(read):
    model = read(
        model_type="deepseek_v41_text",
        q_lora_rank=20,
        o_groups=2,
        o_lora_rank=8,
        sliding_window=10,
        hc_mult=2,
        compress_ratios=[0, 2, 2, 2, 0],
        kv_source_layer_ids=[1],
        index_source_layer_ids=[1, 3],
        engram_layer_ids=[1],
        engram_num_embeddings=[10**8],
        engram_head_dim=32,
        engram_max_ngram_size=3,
        engram_n_heads=1,
        num_nextn_predict_layers=3,
        **ROUTED,
        **INDEXER,
    )
    assert model.kv_cache_bytes(100) == 2 * (4 * 10 * 16 + 50 * (16 + 8))
    assert (model.host_parameters, model.host_bytes) == (32 * 10**8, 33 * 10**8)
    assert model.weight_bytes() == 2 * (model.parameters - 32 * 10**8) + 33 * 10**8
    assert model.mtp_layers == 0  # vLLM refuses to run its draft layers as MTP
    assert Model(**model.to_dict()) == model


def test_step_has_more_heads_in_sliding_layers_and_dense_draft_layers(read):
    model = read(
        model_type="step3p5",
        moe_num_experts=8,
        moe_top_k=2,
        moe_intermediate_size=32,
        share_expert_dim=32,
        layer_types=["full_attention", *["sliding_attention"] * 4],
        attention_other_setting={"num_attention_heads": 6},
        moe_layers_enum="1,2",
        sliding_window=10,
        num_nextn_predict_layers=1,
    )
    mixers = ATTENTION + 4 * 64 + 3 * (ATTENTION + 2 * 2 * 16 * 64 + 6 * 64)
    assert model.parameters == mixers + 2 * MLP + 2 * MOE + 4 * (32 + 2 * NORM) + OUTSIDE
    assert model.kv_cache_bytes(100) == 2 * 64 * (100 + 3 * 10)
    assert model.mtp_layer.feed_forward.kind == "dense"
    assert Model(**model.to_dict()) == model


def test_mimo_has_narrower_values_and_its_own_sliding_heads(read):
    changes = {"v_head_dim": 8, "swa_num_key_value_heads": 4, "hybrid_layer_pattern": [0, 1, 1, 0]}
    model = read(model_type="mimo_v2", sliding_window=10, **changes, **{**ROUTED, "n_shared_experts": None})
    full, sliding = 64 * (64 + 2 * 24 + 32), 64 * (64 + 4 * 24 + 32) + 4
    assert model.parameters == 2 * (full + sliding) + MLP + 3 * (MOE - EXPERT) + 8 * NORM + OUTSIDE
    assert model.kv_cache_bytes(100) == 2 * 2 * 24 * (2 * 100 + 4 * 10)


def test_the_class_tells_two_lings_apart(read):
    changes = {"model_type": "bailing_hybrid", "layer_group_size": 4, **LATENT, **ROUTED, "first_k_dense_replace": 4}
    lightning, delta = read(architectures=["BailingMoeV2_5ForCausalLM"], **changes), read(**changes)
    assert lightning.parameters == 3 * (5 * 64 * 64 + 64) + MLA + 4 * (MLP + 2 * NORM) + OUTSIDE
    assert lightning.state_bytes == 3 * 4 * 16 * 16 * 4
    assert delta.state_bytes == lightning.state_bytes + 3 * 3 * 64 * 4 * 2


def test_longcat_has_two_caches_in_a_layer_and_weightless_experts(read):
    routed = {"n_routed_experts": 8, "zero_expert_num": 4, "moe_topk": 3, "expert_ffn_hidden_size": 32}
    fp8 = {"quant_method": "fp8", "ignored_layers": ["model.layers.1.self_attn.1"]}
    model = read(
        model_type=..., architectures=["LongcatCausalLM"], num_layers=2, quantization_config=fp8, **routed, **LATENT
    )
    assert model.parameters == 4 * (MLA + MLP + 2 * NORM) + 2 * (12 * 64 + 8 * EXPERT) + OUTSIDE
    assert model.active_parameters == model.parameters - 2 * 6 * EXPERT
    assert model.kv_cache_bytes(100) == 4 * 100 * 28 * 2
    assert [(group.count, "attention" in group.storage) for group in model.layers] == [(2, True), (1, True), (1, False)]


def test_lfm2_keeps_only_a_convolutions_state_and_ties_its_head(read):
    types = ["conv", "conv", "conv", "full_attention"]
    model = read(model_type="lfm2_moe", layer_types=types, num_dense_layers=4)
    assert model.parameters == 3 * (4 * 64 * 64 + 3 * 64) + ATTENTION + 32 + 4 * (MLP + 2 * NORM) + OUTSIDE - 6400
    assert model.state_bytes == 3 * 3 * 64 * 2


@pytest.mark.parametrize(
    ("changes", "extra"),
    [
        ({"model_type": "apertus"}, 4 * (32 + 2 - 64 * 128)),
        ({"model_type": "exaone4", "sliding_window_pattern": "LLLG"}, 4 * 32),
        ({"model_type": "muse_glimmer_text"}, 4 * (64 * 64 + 2 * NORM)),
        ({"model_type": "internlm2"}, 0),
        ({"model_type": "mllama_text_model", "cross_attention_layers": [3]}, 32 + 2 + 8 * 64),
        ({"model_type": "chatglm", "architectures": ["ChatGLMModel"], "add_qkv_bias": True}, 4 * (64 + 32 + 32)),
        ({"model_type": "afmoe", "num_dense_layers": 4}, 4 * (64 * 64 + 32 + 2 * NORM)),
        (
            {"model_type": "laguna", "mlp_layer_types": ["dense"] * 4, "num_attention_heads_per_layer": [4, 6, 4, 4]},
            4 * 32 + 18 * 64 + 2 * 2 * 16 * 64,
        ),
    ],
)
def test_variations_on_llama(read, changes, extra):
    assert read(**changes).parameters == 4 * (ATTENTION + MLP + 2 * NORM) + OUTSIDE + extra


def test_cross_attention_caches_no_text(read):
    assert read(model_type="mllama_text_model", cross_attention_layers=[3]).kv_cache_bytes(100) == 3 * 100 * 64 * 2
