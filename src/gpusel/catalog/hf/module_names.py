"""What checkpoints call each of our matrices, so that their lists of modules can be applied."""

from gpusel.specs.parts import Matrix

# A space separates the spellings in use. The first routed expert stands for them all. A matrix with no
# spelling is never quantised.
_USUAL = {
    "layers": "model.layers",
    "head": "lm_head",
    "attention": "self_attn",
    "indexer": "self_attn.indexer",
    "recurrent": "linear_attn",
    "mlp": "mlp",
    "experts": "mlp.experts.0 mlp.experts",
    "shared_expert": "mlp.shared_experts mlp.shared_expert",
    "q": "q_proj",
    "k": "k_proj",
    "v": "v_proj",
    "o": "o_proj",
    "gate": "gate_proj",
    "up": "up_proj",
    "down": "down_proj",
    "q_down": "q_a_proj",
    "kv_down": "kv_a_proj_with_mqa",
    "kv_up": "kv_b_proj",
    "kv": "kv_proj wkv",
    "o_down": "o_a_proj wo_a",
    "indexer.q": "wq_b q_b_proj index_qk_proj",
    "indexer.k": "wk index_qk_proj",
    "in": "in_proj in_proj_qkv in_proj_qkvz",
    "rates": "in_proj_a in_proj_ba",
    "select": "x_proj",
    "step": "dt_proj",
    "out": "out_proj",
    "attention.gate": "g_proj gate_proj",
    "recurrent.gate": "g_proj",
    "gate_down": "g_a_proj",
    "gate_up": "g_b_proj",
    "decay": "f_proj",
    "decay_down": "f_a_proj",
    "decay_up": "f_b_proj",
}
_FUSED_MLP = {"gate": "gate_up_proj", "up": "gate_up_proj"}
_MIXTRAL = {
    "experts": "block_sparse_moe.experts.0 mlp.experts.0",
    "gate": "w1 gate_proj",
    "up": "w3 up_proj",
    "down": "w2 down_proj",
}
_NEOX = {
    **dict.fromkeys("qkv", "query_key_value"),
    "o": "dense",
    "up": "dense_h_to_4h",
    "down": "dense_4h_to_h",
}
_FALCON = {**_NEOX, "layers": "transformer.h", "attention": "self_attention"}
_GPT_MLP = {"up": "c_fc", "down": "c_proj"}
_GPT2 = {
    **_GPT_MLP,
    **dict.fromkeys("qkv", "c_attn"),
    "o": "c_proj",
    "layers": "transformer.h",
    "attention": "attn",
}
_MAMBA = {"layers": "backbone.layers model.layers", "recurrent": "mixer"}
_FEED_FORWARD = {"mlp": "feed_forward", "experts": "feed_forward.experts.0 feed_forward.experts"}
_GRANITE = {
    **dict.fromkeys(("gate", "up"), "input_linear"),
    **dict.fromkeys(("mlp", "shared_expert"), "shared_mlp"),
    "down": "output_linear",
    "experts": "block_sparse_moe block_sparse_moe.experts",
    "recurrent": "mamba",
}
_DEEPSEEK_V4 = {
    "attention": "self_attn attn",
    "experts": "mlp.experts.0 ffn.experts.0",
    "shared_expert": "mlp.shared_experts ffn.shared_experts",
}
_KDA = {"recurrent": "self_attn", "rates": "b_proj", "out": "o_proj"}
_LING = {
    **_KDA,
    **dict.fromkeys(("attention", "recurrent"), "attention self_attn"),
    **dict.fromkeys(("o", "out"), "dense o_proj"),
}
_SPARSE_BLOCK = {**_MIXTRAL, "shared_expert": "block_sparse_moe.shared_experts mlp.shared_experts"}
_STEP = {
    "attention": "self_attn mtp_block.self_attn",
    "indexer": "self_attn",
    "mlp": "mlp mtp_block.mlp",
    "experts": "moe moe.experts moe.experts.0 mlp.experts.0",
    "shared_expert": "share_expert mlp.shared_experts",
    "indexer.q": "qkv_indexer_proj sparse_indexer_q",
    "indexer.k": "qkv_indexer_proj sparse_indexer_k",
    "experts.gate": "gate_proj w13_weight",
    "experts.up": "up_proj w13_weight",
    "experts.down": "down_proj w2_weight",
}
_NUMBERED_MLP = {"gate": "w1", "up": "w3", "down": "w2"}
_FAMILIES = {
    "bailing_hybrid": _LING,
    "bailing_moe_v2_5": {**_LING, **{f"recurrent.{part}": "query_key_value" for part in "qkv"}},
    "bloom": _FALCON,
    "chatglm": {
        **_FALCON,
        "layers": "transformer.encoder.layers",
        "gate": "dense_h_to_4h",
        "head": "transformer.output_layer",
    },
    "deepseek_v4": _DEEPSEEK_V4,
    "deepseek_v41_text": _DEEPSEEK_V4,
    "falcon": _FALCON,
    "falcon_mamba": _MAMBA,
    "gemma4_text": {"experts": "experts.0 moe.experts.0", "shared_expert": "mlp"},
    "glm": _FUSED_MLP,
    "glm4": _FUSED_MLP,
    "glm5_next_text": _KDA,
    "gpt2": _GPT2,
    "gpt_bigcode": _GPT2,
    "gpt_neox": {**_NEOX, "layers": "gpt_neox.layers", "attention": "attention", "head": "embed_out lm_head"},
    "granitemoe": _GRANITE,
    "granitemoehybrid": _GRANITE,
    "hy_v3": {"shared_expert": "mlp.shared_experts mlp.shared_mlp"},
    "internlm2": {
        **_FEED_FORWARD,
        **_NUMBERED_MLP,
        **dict.fromkeys("qkv", "wqkv"),
        "attention": "attention",
        "o": "wo",
        "head": "output",
    },
    "jamba": {**_FEED_FORWARD, "recurrent": "mamba"},
    # Its checkpoints keep the latent projections wide, without saying so.
    "kimi_linear": {**_KDA, **_SPARSE_BLOCK, "latent_in": "", "latent_out": ""},
    "lfm2_moe": {**_FEED_FORWARD, **_NUMBERED_MLP, "recurrent": "conv", "o": "out_proj"},
    "llama4_text": {**_FEED_FORWARD, "shared_expert": "feed_forward.shared_expert"},
    "longcat_flash": {"attention": "self_attn.{half}", "mlp": "mlps.0", "shared_expert": "mlps.1"},
    "mamba": _MAMBA,
    "mamba2": _MAMBA,
    "minimax_m2": _MIXTRAL,
    "minimax_m3_vl_text": {
        **_SPARSE_BLOCK,
        "indexer": "self_attn self_attn.indexer",
        "indexer.q": "index_q_proj",
        "indexer.k": "index_k_proj",
    },
    "mixtral": _MIXTRAL,
    "mllama_text_model": {"attention": "self_attn cross_attn"},
    "nemotron_h": {
        **_MAMBA,
        **dict.fromkeys(("attention", "mlp"), "mixer"),
        "experts": "mixer.experts.0",
        "shared_expert": "mixer.shared_experts",
        "shared_expert.latent_in": "/mixer.fc1_latent_proj",
        "shared_expert.latent_out": "/mixer.fc2_latent_proj",
    },
    "opt": {"layers": "model.decoder.layers", "o": "out_proj", "up": "/fc1", "down": "/fc2"},
    "phi": {"o": "dense", "up": "fc1", "down": "fc2"},
    "phi3": {**_FUSED_MLP, **dict.fromkeys("qkv", "qkv_proj")},
    "phimoe": _MIXTRAL,
    "starcoder2": _GPT_MLP,
    "step3p5": _STEP,
    "step5": _STEP,
}


class ModuleNames:
    def __init__(self, family: str, wrapped: bool) -> None:
        self.names = {key: value.split() for key, value in {**_USUAL, **_FAMILIES.get(family, {})}.items()}
        self.halves = 2 if "{half}" in self.names["attention"][0] else 1  # of our layers, in one of its own
        if wrapped:  # where the text model sits in a wrapper has changed between versions
            self.names["layers"] += ["model.language_model.layers", "language_model.model.layers"]
            self.names["head"].append("language_model.lm_head")

    @property
    def head(self) -> list[str]:
        return self.names["head"]

    def of(self, matrix: Matrix, layer: int, latent: bool) -> list[str]:
        """`latent` says that queries pass through a latent, which renames their projection."""
        leaves = self.names.get(matrix.name) or self.names[matrix.name.partition(".")[2]]
        if latent and matrix.name == "attention.q":
            leaves = ["q_b_proj"]
        # A leaf that starts with a slash hangs from the layer itself.
        ends = [leaf[1:] if leaf[0] == "/" else f"{up}.{leaf}" for up in self.names[matrix.role] for leaf in leaves]
        number, half = divmod(layer, self.halves)
        return [f"{layers}.{number}.{end.format(half=half)}" for layers in self.names["layers"] for end in ends]
