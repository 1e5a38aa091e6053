# What each model_type means when a config.json leaves a key out. The values are the defaults of the
# configuration classes in Hugging Face transformers 5.27.1; null and false ones are not listed.
#
#   class      the name in `architectures`, or a list of them
#   defaults   by the key that our reader asks for
#   spellings  other names for such a key, which outrank it
#   text       for a multimodal wrapper, the model_type of its text_config
#   tied_by    whose tie_word_embeddings counts, if not the outer one's: text, either or nothing
#   type       for a tower, how its model_type must start, or a list of such starts
#
# A family that transformers lacks has no defaults. mistral3 and internvl are untied unless they say otherwise, as
# their large published checkpoints are.
afmoe:
  class: AfmoeForCausalLM
  defaults: {moe_intermediate_size: 1408, first_k_dense_replace: 1, head_dim: 128,
    max_position_embeddings: 16384, n_routed_experts: 64, num_experts_per_tok: 6, n_shared_experts: 2,
    global_attn_every_n_layers: 4, sliding_window: 1024}
  spellings: {n_routed_experts: [num_experts], n_shared_experts: [num_shared_experts],
    first_k_dense_replace: [num_dense_layers]}
apertus:
  class: ApertusForCausalLM
  defaults: {max_position_embeddings: 65536}
bailing_hybrid:
  class: [BailingHybridForCausalLM, BailingMoeV3ForCausalLM]
  defaults: {moe_intermediate_size: 768, n_shared_experts: 1, kv_lora_rank: 512, qk_rope_head_dim: 64,
    v_head_dim: 128, qk_nope_head_dim: 128, num_experts_per_tok: 8, first_k_dense_replace: 2,
    max_position_embeddings: 262144, n_routed_experts: 512, head_dim: 128, short_conv_kernel_size: 4,
    layer_group_size: 6}
  spellings: {n_routed_experts: [num_experts, num_local_experts], num_experts_per_tok: [num_experts_per_token],
    n_shared_experts: [num_shared_experts], max_position_embeddings: [model_max_length]}
bailing_moe_v2_5:
  class: BailingMoeV2_5ForCausalLM
  defaults: {}
  spellings: {n_routed_experts: [num_experts, num_local_experts], num_experts_per_tok: [num_experts_per_token],
    n_shared_experts: [num_shared_experts], max_position_embeddings: [model_max_length]}
bloom:
  class: BloomForCausalLM
  defaults: {vocab_size: 250880, hidden_size: 64, tie_word_embeddings: true, num_attention_heads: 8,
    num_hidden_layers: 2}
  spellings: {hidden_size: [n_embed], num_attention_heads: [n_head], num_hidden_layers: [n_layer]}
chatglm:
  class: [ChatGLMModel, ChatGLMForConditionalGeneration]
  defaults: {}
  spellings: {num_hidden_layers: [num_layers], intermediate_size: [ffn_hidden_size], head_dim: [kv_channels],
    vocab_size: [padded_vocab_size], max_position_embeddings: [seq_length]}
cohere:
  class: CohereForCausalLM
  defaults: {vocab_size: 256000, hidden_size: 8192, intermediate_size: 22528, num_hidden_layers: 40,
    num_attention_heads: 64, max_position_embeddings: 8192, tie_word_embeddings: true}
cohere2:
  class: Cohere2ForCausalLM
  defaults: {vocab_size: 256000, hidden_size: 8192, intermediate_size: 22528, num_hidden_layers: 40,
    num_attention_heads: 64, max_position_embeddings: 8192, tie_word_embeddings: true, sliding_window: 4096}
deepseek_v2:
  class: DeepseekV2ForCausalLM
  defaults: {vocab_size: 102400, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 2048, first_k_dense_replace: 0, kv_lora_rank: 512,
    q_lora_rank: 1536, n_routed_experts: 64, n_shared_experts: 2, qk_nope_head_dim: 128, qk_rope_head_dim: 64,
    v_head_dim: 128, moe_intermediate_size: 1407}
  spellings: {n_routed_experts: [num_experts]}
deepseek_v3:
  class: DeepseekV3ForCausalLM
  defaults: {vocab_size: 129280, hidden_size: 7168, intermediate_size: 18432, moe_intermediate_size: 2048,
    num_hidden_layers: 61, num_attention_heads: 128, num_key_value_heads: 128, n_shared_experts: 1,
    n_routed_experts: 256, kv_lora_rank: 512, q_lora_rank: 1536, qk_rope_head_dim: 64, v_head_dim: 128,
    qk_nope_head_dim: 128, num_experts_per_tok: 8, first_k_dense_replace: 3, max_position_embeddings: 4096}
  spellings: {n_routed_experts: [num_local_experts]}
deepseek_v32:
  class: DeepseekV32ForCausalLM
  defaults: {vocab_size: 129280, hidden_size: 7168, intermediate_size: 18432, moe_intermediate_size: 2048,
    num_hidden_layers: 61, num_attention_heads: 128, num_key_value_heads: 128, n_shared_experts: 1,
    n_routed_experts: 256, kv_lora_rank: 512, q_lora_rank: 1536, qk_rope_head_dim: 64, v_head_dim: 128,
    qk_nope_head_dim: 128, num_experts_per_tok: 8, max_position_embeddings: 163840, index_topk: 2048,
    index_head_dim: 128, index_n_heads: 64, head_dim: 64, first_k_dense_replace: 3}
  spellings: {n_routed_experts: [num_experts, num_local_experts]}
deepseek_v4:
  class: DeepseekV4ForCausalLM
  defaults: {vocab_size: 129280, hidden_size: 4096, moe_intermediate_size: 2048, num_hidden_layers: 43,
    num_attention_heads: 64, num_key_value_heads: 1, head_dim: 512, q_lora_rank: 1024, num_experts_per_tok: 6,
    n_routed_experts: 256, n_shared_experts: 1, max_position_embeddings: 1048576, hc_mult: 4,
    sliding_window: 128, o_groups: 8, o_lora_rank: 1024, index_n_heads: 64, index_head_dim: 128,
    index_topk: 512}
  spellings: {n_routed_experts: [num_local_experts]}
deepseek_v41_text:
  defaults: {}
  spellings: {n_routed_experts: [num_local_experts]}
ernie4_5_moe:
  class: Ernie4_5_MoeForCausalLM
  defaults: {vocab_size: 103424, hidden_size: 2560, intermediate_size: 12288, num_hidden_layers: 28,
    num_attention_heads: 20, num_key_value_heads: 4, max_position_embeddings: 131072,
    tie_word_embeddings: true, moe_intermediate_size: 1536, moe_num_shared_experts: 2,
    moe_layer_start_index: 1, moe_layer_end_index: -1, moe_layer_interval: 1, num_experts: 64,
    num_experts_per_tok: 6}
  spellings: {num_experts: [moe_num_experts], num_experts_per_tok: [moe_k]}
exaone4:
  class: Exaone4ForCausalLM
  defaults: {vocab_size: 102400, hidden_size: 4096, intermediate_size: 16384, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 32, max_position_embeddings: 2048, sliding_window: 4096}
falcon:
  class: FalconForCausalLM
  defaults: {vocab_size: 65024, hidden_size: 4544, num_hidden_layers: 32, num_attention_heads: 71,
    multi_query: true, parallel_attn: true, max_position_embeddings: 2048, tie_word_embeddings: true}
  spellings: {hidden_size: [n_embed]}
falcon_mamba:
  class: FalconMambaForCausalLM
  defaults: {vocab_size: 50280, hidden_size: 768, state_size: 16, num_hidden_layers: 32, expand: 2,
    conv_kernel: 4, use_conv_bias: true, tie_word_embeddings: true}
gemma:
  class: GemmaForCausalLM
  defaults: {vocab_size: 256000, hidden_size: 3072, intermediate_size: 24576, num_hidden_layers: 28,
    num_attention_heads: 16, num_key_value_heads: 16, head_dim: 256, max_position_embeddings: 8192,
    tie_word_embeddings: true}
gemma2:
  class: Gemma2ForCausalLM
  defaults: {vocab_size: 256000, hidden_size: 2304, intermediate_size: 9216, num_hidden_layers: 26,
    num_attention_heads: 8, num_key_value_heads: 4, head_dim: 256, max_position_embeddings: 8192,
    tie_word_embeddings: true, sliding_window: 4096}
gemma3_text:
  class: Gemma3ForCausalLM
  defaults: {vocab_size: 262208, hidden_size: 2304, intermediate_size: 9216, num_hidden_layers: 26,
    num_attention_heads: 8, num_key_value_heads: 4, head_dim: 256, max_position_embeddings: 131072,
    tie_word_embeddings: true, sliding_window: 4096}
gemma4_text:
  class: Gemma4ForCausalLM
  defaults: {vocab_size: 262144, hidden_size: 2304, intermediate_size: 9216, num_hidden_layers: 30,
    num_attention_heads: 8, num_key_value_heads: 4, head_dim: 256, max_position_embeddings: 131072,
    tie_word_embeddings: true, sliding_window: 512, vocab_size_per_layer_input: 262144,
    hidden_size_per_layer_input: 256, num_kv_shared_layers: 0}
  spellings: {num_experts_per_tok: [top_k_experts], moe_intermediate_size: [expert_intermediate_size]}
gemma4_unified_text:
  class: Gemma4UnifiedForCausalLM
  defaults: {vocab_size: 262144, hidden_size: 2304, intermediate_size: 9216, num_hidden_layers: 30,
    num_attention_heads: 8, num_key_value_heads: 4, head_dim: 256, max_position_embeddings: 262144,
    tie_word_embeddings: true, sliding_window: 1024, num_kv_shared_layers: 0}
  spellings: {num_experts_per_tok: [top_k_experts]}
glm:
  class: GlmForCausalLM
  defaults: {vocab_size: 151552, hidden_size: 4096, intermediate_size: 13696, num_hidden_layers: 40,
    num_attention_heads: 32, num_key_value_heads: 2, head_dim: 128, max_position_embeddings: 131072,
    attention_bias: true, partial_rotary_factor: 0.5}
glm4:
  class: Glm4ForCausalLM
  defaults: {vocab_size: 151552, hidden_size: 4096, intermediate_size: 13696, num_hidden_layers: 40,
    num_attention_heads: 32, num_key_value_heads: 2, head_dim: 128, max_position_embeddings: 131072,
    attention_bias: true, partial_rotary_factor: 0.5}
glm4_moe:
  class: Glm4MoeForCausalLM
  defaults: {vocab_size: 151552, hidden_size: 4096, intermediate_size: 10944, num_hidden_layers: 46,
    num_attention_heads: 96, num_key_value_heads: 8, max_position_embeddings: 131072,
    moe_intermediate_size: 1408, num_experts_per_tok: 8, n_shared_experts: 1, n_routed_experts: 128,
    first_k_dense_replace: 1, partial_rotary_factor: 0.5}
  spellings: {n_routed_experts: [num_local_experts]}
glm4_moe_lite:
  class: Glm4MoeLiteForCausalLM
  defaults: {vocab_size: 154880, hidden_size: 2048, intermediate_size: 10240, moe_intermediate_size: 1536,
    num_hidden_layers: 47, num_attention_heads: 20, num_key_value_heads: 20, n_shared_experts: 1,
    n_routed_experts: 64, kv_lora_rank: 512, q_lora_rank: 768, qk_rope_head_dim: 64, v_head_dim: 256,
    qk_nope_head_dim: 192, num_experts_per_tok: 4, max_position_embeddings: 202752}
  spellings: {n_routed_experts: [num_local_experts]}
glm4v_moe_text:
  defaults: {vocab_size: 151424, hidden_size: 4096, intermediate_size: 10944, num_hidden_layers: 46,
    num_attention_heads: 96, num_key_value_heads: 8, max_position_embeddings: 65536, attention_bias: true,
    moe_intermediate_size: 1408, num_experts_per_tok: 8, n_shared_experts: 1, n_routed_experts: 128,
    first_k_dense_replace: 1}
  spellings: {n_routed_experts: [num_local_experts]}
glm5_next_text:
  class: Glm5NextForCausalLM
  defaults: {vocab_size: 154880, hidden_size: 4096, intermediate_size: 12288, moe_intermediate_size: 2048,
    num_hidden_layers: 45, num_attention_heads: 64, n_shared_experts: 1, n_routed_experts: 288,
    kv_lora_rank: 512, q_lora_rank: 1536, qk_rope_head_dim: 0, v_head_dim: 256, qk_nope_head_dim: 256,
    num_experts_per_tok: 8, max_position_embeddings: 1048576, index_topk: 2048, index_head_dim: 128,
    index_n_heads: 32, linear_head_dim: 128, linear_num_heads: 64, linear_conv_kernel_dim: 4, hc_mult: 4,
    index_kpool: 16, first_k_dense_replace: 3}
  spellings: {n_routed_experts: [num_local_experts]}
glm_moe_dsa:
  class: GlmMoeDsaForCausalLM
  defaults: {vocab_size: 154880, hidden_size: 6144, intermediate_size: 12288, moe_intermediate_size: 2048,
    num_hidden_layers: 78, num_attention_heads: 64, num_key_value_heads: 64, n_shared_experts: 1,
    n_routed_experts: 256, kv_lora_rank: 512, q_lora_rank: 2048, qk_rope_head_dim: 64, v_head_dim: 256,
    qk_nope_head_dim: 192, num_experts_per_tok: 8, max_position_embeddings: 202752, index_topk: 2048,
    index_head_dim: 128, index_n_heads: 32, head_dim: 64, first_k_dense_replace: 3}
  spellings: {n_routed_experts: [num_experts, num_local_experts]}
gpt2:
  class: GPT2LMHeadModel
  defaults: {vocab_size: 50257, tie_word_embeddings: true, hidden_size: 768, max_position_embeddings: 1024,
    num_attention_heads: 12, num_hidden_layers: 12}
  spellings: {hidden_size: [n_embd], max_position_embeddings: [n_positions], num_attention_heads: [n_head],
    num_hidden_layers: [n_layer]}
gpt_bigcode:
  class: GPTBigCodeForCausalLM
  defaults: {vocab_size: 50257, multi_query: true, tie_word_embeddings: true, hidden_size: 768,
    max_position_embeddings: 1024, num_attention_heads: 12, num_hidden_layers: 12}
  spellings: {hidden_size: [n_embd], max_position_embeddings: [n_positions], num_attention_heads: [n_head],
    num_hidden_layers: [n_layer]}
gpt_neox:
  class: GPTNeoXForCausalLM
  defaults: {vocab_size: 50432, hidden_size: 6144, num_hidden_layers: 44, num_attention_heads: 64,
    intermediate_size: 24576, max_position_embeddings: 2048, attention_bias: true,
    partial_rotary_factor: 0.25}
gpt_oss:
  class: GptOssForCausalLM
  defaults: {num_hidden_layers: 36, num_local_experts: 128, vocab_size: 201088, hidden_size: 2880,
    intermediate_size: 2880, head_dim: 64, num_attention_heads: 64, num_key_value_heads: 8,
    sliding_window: 128, max_position_embeddings: 131072, num_experts_per_tok: 4, attention_bias: true}
  spellings: {num_local_experts: [num_experts]}
granite:
  class: GraniteForCausalLM
  defaults: {vocab_size: 32000, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 2048}
granitemoe:
  class: GraniteMoeForCausalLM
  defaults: {vocab_size: 32000, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 2048, num_local_experts: 8, num_experts_per_tok: 2}
granitemoehybrid:
  class: GraniteMoeHybridForCausalLM
  defaults: {vocab_size: 32000, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 2048, num_local_experts: 8, num_experts_per_tok: 2,
    shared_intermediate_size: 1024, mamba_n_heads: 128, state_size: 256, conv_kernel: 4, expand: 2,
    use_conv_bias: true, n_groups: 1}
  spellings: {state_size: [mamba_d_state], conv_kernel: [mamba_d_conv], expand: [mamba_expand],
    use_bias: [mamba_proj_bias], use_conv_bias: [mamba_conv_bias], n_groups: [mamba_n_groups],
    layer_types: [layers_block_type]}
hunyuan_v1_dense:
  class: HunYuanDenseV1ForCausalLM
  defaults: {vocab_size: 290943, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 2048}
hy_v3:
  class: HYV3ForCausalLM
  defaults: {vocab_size: 120832, hidden_size: 4096, intermediate_size: 13312, num_hidden_layers: 80,
    num_attention_heads: 64, num_key_value_heads: 8, head_dim: 128, max_position_embeddings: 131072,
    num_experts_per_tok: 8, moe_intermediate_size: 1536, n_routed_experts: 192, n_shared_experts: 1}
  spellings: {n_routed_experts: [num_local_experts, num_experts], n_shared_experts: [num_shared_experts]}
hy_v4:
  class: HYV4ForCausalLM
  defaults: {moe_intermediate_size: 768, max_position_embeddings: 262144, n_routed_experts: 256,
    n_shared_experts: 1, num_experts_per_tok: 8, q_lora_rank: 1536, kv_lora_rank: 512, qk_nope_head_dim: 192,
    qk_rope_head_dim: 64, v_head_dim: 256, index_topk: 2048, index_head_dim: 128, index_n_heads: 16,
    index_topk_freq: 4, hc_mult: 4, first_k_dense_replace: 1}
  spellings: {n_routed_experts: [num_local_experts]}
inkling_text:
  class: InklingForCausalLM
  defaults: {vocab_size: 201024, hidden_size: 6144, num_hidden_layers: 66, num_attention_heads: 64,
    num_key_value_heads: 8, head_dim: 128, swa_num_attention_heads: 64, swa_num_key_value_heads: 16,
    swa_head_dim: 128, sliding_window: 512, d_rel: 16, rel_extent: 1024, max_position_embeddings: 131072,
    conv_kernel_size: 4, intermediate_size: 24576, moe_intermediate_size: 3072, n_routed_experts: 256,
    num_experts_per_tok: 6, n_shared_experts: 2, first_k_dense_replace: 0}
  spellings: {n_routed_experts: [num_local_experts], sliding_window: [sliding_window_size],
    conv_kernel_size: [sconv_kernel_size], max_position_embeddings: [model_max_length],
    first_k_dense_replace: [dense_mlp_idx]}
internlm2:
  class: InternLM2ForCausalLM
  defaults: {}
jamba:
  class: JambaForCausalLM
  defaults: {vocab_size: 65536, hidden_size: 4096, intermediate_size: 14336, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 8, max_position_embeddings: 262144, num_experts_per_tok: 2,
    num_experts: 16, expert_layer_period: 2, expert_layer_offset: 1, attn_layer_period: 8,
    attn_layer_offset: 4, state_size: 16, conv_kernel: 4, expand: 2, use_conv_bias: true}
  spellings: {state_size: [mamba_d_state], conv_kernel: [mamba_d_conv], expand: [mamba_expand],
    use_bias: [mamba_proj_bias], use_conv_bias: [mamba_conv_bias], time_step_rank: [mamba_dt_rank],
    num_experts: [num_local_experts]}
kimi_linear:
  class: KimiLinearForCausalLM
  defaults: {vocab_size: 163840, hidden_size: 2304, intermediate_size: 9216, moe_intermediate_size: 1024,
    num_hidden_layers: 27, num_attention_heads: 32, n_shared_experts: 1, kv_lora_rank: 512,
    qk_rope_head_dim: 64, v_head_dim: 128, qk_nope_head_dim: 128, num_experts_per_tok: 8,
    max_position_embeddings: 1048576, n_routed_experts: 256, linear_head_dim: 128, linear_num_heads: 32,
    linear_conv_kernel_dim: 4, first_k_dense_replace: 1}
  spellings: {n_routed_experts: [num_experts, num_local_experts], num_experts_per_tok: [num_experts_per_token],
    n_shared_experts: [num_shared_experts], max_position_embeddings: [model_max_length]}
laguna:
  class: LagunaForCausalLM
  defaults: {num_key_value_heads: 8, max_position_embeddings: 131072, sliding_window: 512,
    moe_intermediate_size: 512, shared_expert_intermediate_size: 512, num_experts_per_tok: 8, num_experts: 256,
    head_dim: 128, gating: true, first_k_dense_replace: 1}
lfm2_moe:
  class: Lfm2MoeForCausalLM
  defaults: {moe_intermediate_size: 1792, tie_word_embeddings: true, max_position_embeddings: 128000,
    num_key_value_heads: 8, conv_L_cache: 3, first_k_dense_replace: 2, num_experts_per_tok: 4, num_experts: 32}
  spellings: {first_k_dense_replace: [num_dense_layers], tie_word_embeddings: [tie_embedding]}
llama:
  class: LlamaForCausalLM
  defaults: {vocab_size: 32000, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 2048}
llama4_text:
  class: Llama4ForCausalLM
  defaults: {vocab_size: 202048, hidden_size: 5120, intermediate_size: 8192, intermediate_size_mlp: 16384,
    num_hidden_layers: 48, num_attention_heads: 40, num_key_value_heads: 8, head_dim: 128,
    max_position_embeddings: 131072, num_experts_per_tok: 1, num_local_experts: 16,
    interleave_moe_layer_step: 1, use_qk_norm: true, no_rope_layer_interval: 4, attention_chunk_size: 8192}
longcat_flash:
  class: [LongcatFlashForCausalLM, LongcatCausalLM]
  defaults: {max_position_embeddings: 131072, q_lora_rank: 1536, kv_lora_rank: 512, qk_nope_head_dim: 128,
    qk_rope_head_dim: 64, v_head_dim: 128, moe_topk: 12, n_routed_experts: 512, zero_expert_num: 256,
    expert_ffn_hidden_size: 2048}
  spellings: {n_routed_experts: [num_local_experts], intermediate_size: [ffn_hidden_size]}
mamba:
  class: MambaForCausalLM
  defaults: {vocab_size: 50280, hidden_size: 768, state_size: 16, num_hidden_layers: 32, expand: 2,
    conv_kernel: 4, use_conv_bias: true, tie_word_embeddings: true}
mamba2:
  class: Mamba2ForCausalLM
  defaults: {num_heads: 128, head_dim: 64, vocab_size: 32768, hidden_size: 4096, state_size: 128,
    num_hidden_layers: 64, expand: 2, conv_kernel: 4, n_groups: 8, use_conv_bias: true}
mimo:
  class: MiMoForCausalLM
  defaults: {}
mimo_v2_flash:
  class: [MiMoV2FlashForCausalLM, MiMoV2ForCausalLM]
  defaults: {num_key_value_heads: 4, max_position_embeddings: 131072, moe_intermediate_size: 2048,
    num_experts_per_tok: 8, n_routed_experts: 256, head_dim: 192, v_head_dim: 128, sliding_window: 128,
    add_swa_attention_sink_bias: true, first_k_dense_replace: 1}
  spellings: {n_routed_experts: [num_local_experts], sliding_window: [sliding_window_size]}
minimax_m2:
  class: MiniMaxM2ForCausalLM
  defaults: {vocab_size: 200064, hidden_size: 3072, intermediate_size: 1536, num_hidden_layers: 62,
    num_attention_heads: 48, num_key_value_heads: 8, head_dim: 128, max_position_embeddings: 196608,
    num_experts_per_tok: 8, num_local_experts: 256}
  spellings: {num_local_experts: [num_experts]}
minimax_m3_vl_text:
  class: [MiniMaxM3VLForCausalLM, MiniMaxM3SparseForCausalLM]
  defaults: {vocab_size: 200064, hidden_size: 6144, intermediate_size: 3072, num_hidden_layers: 60,
    num_attention_heads: 64, num_key_value_heads: 4, head_dim: 128, max_position_embeddings: 524288,
    num_experts_per_tok: 4, num_local_experts: 128, dense_intermediate_size: 12288,
    shared_intermediate_size: 3072, index_n_heads: 4, index_head_dim: 128, index_block_size: 128,
    index_topk_blocks: 16, first_k_dense_replace: 0}
  spellings: {num_local_experts: [num_experts]}
ministral:
  class: MinistralForCausalLM
  defaults: {vocab_size: 32000, hidden_size: 4096, intermediate_size: 14336, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 8, max_position_embeddings: 131072, sliding_window: 4096}
ministral3:
  class: Ministral3ForCausalLM
  defaults: {vocab_size: 131072, hidden_size: 4096, intermediate_size: 14336, num_hidden_layers: 34,
    num_attention_heads: 32, num_key_value_heads: 8, head_dim: 128, max_position_embeddings: 262144}
mistral:
  class: MistralForCausalLM
  defaults: {vocab_size: 32000, hidden_size: 4096, intermediate_size: 14336, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 8, max_position_embeddings: 131072, sliding_window: 4096}
mistral4:
  defaults: {vocab_size: 131072, hidden_size: 4096, intermediate_size: 12288, moe_intermediate_size: 2048,
    num_hidden_layers: 36, num_attention_heads: 32, num_key_value_heads: 32, n_shared_experts: 1,
    n_routed_experts: 128, kv_lora_rank: 256, q_lora_rank: 1024, qk_rope_head_dim: 64, v_head_dim: 128,
    qk_nope_head_dim: 64, num_experts_per_tok: 4, first_k_dense_replace: 0, max_position_embeddings: 1048576}
  spellings: {n_routed_experts: [num_local_experts]}
mixtral:
  class: MixtralForCausalLM
  defaults: {vocab_size: 32000, hidden_size: 4096, intermediate_size: 14336, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 8, max_position_embeddings: 131072, num_experts_per_tok: 2,
    num_local_experts: 8}
  spellings: {num_local_experts: [num_experts]}
mllama_text_model:
  class: MllamaForCausalLM
  defaults: {vocab_size: 128256, hidden_size: 4096, num_hidden_layers: 40, num_attention_heads: 32,
    num_key_value_heads: 8, intermediate_size: 14336, max_position_embeddings: 131072,
    cross_attention_layers: [3, 8, 13, 18, 23, 28, 33, 38]}
muse_glimmer_text:
  class: MuseGlimmerForCausalLM
  defaults: {vocab_size: 202048, hidden_size: 6656, intermediate_size: 19968, num_hidden_layers: 52,
    num_attention_heads: 32, num_key_value_heads: 2, head_dim: 128, max_position_embeddings: 131072,
    sliding_window: 2048}
nemotron:
  class: NemotronForCausalLM
  defaults: {vocab_size: 256000, hidden_size: 6144, intermediate_size: 24576, num_hidden_layers: 32,
    num_attention_heads: 48, max_position_embeddings: 4096, partial_rotary_factor: 0.5}
nemotron_h:
  class: NemotronHForCausalLM
  defaults: {vocab_size: 131072, hidden_size: 4096, num_attention_heads: 32, num_key_value_heads: 8,
    head_dim: 128, max_position_embeddings: 4096, intermediate_size: 21504, mamba_num_heads: 128,
    mamba_head_dim: 64, n_groups: 8, conv_kernel: 4, expand: 2, use_conv_bias: true, n_routed_experts: 8,
    n_shared_experts: 1, moe_intermediate_size: 7688, moe_shared_expert_intermediate_size: 7688,
    num_experts_per_tok: 2, state_size: 128}
  spellings: {state_size: [ssm_state_size], n_groups: [mamba_n_groups], conv_kernel: [mamba_d_conv],
    use_conv_bias: [mamba_conv_bias], layers_block_type: [layer_types], n_routed_experts: [num_local_experts]}
  tied_by: nothing
olmo2:
  class: Olmo2ForCausalLM
  defaults: {vocab_size: 50304, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 2048}
olmo3:
  class: Olmo3ForCausalLM
  defaults: {vocab_size: 50304, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 2048, sliding_window: 4096}
olmoe:
  class: OlmoeForCausalLM
  defaults: {vocab_size: 50304, hidden_size: 2048, intermediate_size: 2048, num_hidden_layers: 16,
    num_attention_heads: 16, max_position_embeddings: 4096, num_experts_per_tok: 8, num_experts: 64}
  spellings: {num_experts: [num_local_experts]}
opt:
  class: OPTForCausalLM
  defaults: {vocab_size: 50272, hidden_size: 768, num_hidden_layers: 12, ffn_dim: 3072,
    max_position_embeddings: 2048, do_layer_norm_before: true, num_attention_heads: 12, enable_bias: true,
    layer_norm_elementwise_affine: true, tie_word_embeddings: true}
phi:
  class: PhiForCausalLM
  defaults: {vocab_size: 51200, hidden_size: 2048, intermediate_size: 8192, num_hidden_layers: 24,
    num_attention_heads: 32, max_position_embeddings: 2048, partial_rotary_factor: 0.5}
phi3:
  class: Phi3ForCausalLM
  defaults: {vocab_size: 32064, hidden_size: 3072, intermediate_size: 8192, num_hidden_layers: 32,
    num_attention_heads: 32, max_position_embeddings: 4096}
phimoe:
  class: PhimoeForCausalLM
  defaults: {vocab_size: 32064, hidden_size: 4096, intermediate_size: 6400, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 8, max_position_embeddings: 131072, num_experts_per_tok: 2,
    num_local_experts: 16}
qwen2:
  class: Qwen2ForCausalLM
  defaults: {vocab_size: 151936, hidden_size: 4096, intermediate_size: 22016, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 32, max_position_embeddings: 32768, sliding_window: 4096,
    max_window_layers: 28}
qwen2_5_vl_text:
  defaults: {vocab_size: 152064, hidden_size: 8192, intermediate_size: 29568, num_hidden_layers: 80,
    num_attention_heads: 64, num_key_value_heads: 8, max_position_embeddings: 32768, sliding_window: 4096,
    max_window_layers: 80}
qwen2_moe:
  class: Qwen2MoeForCausalLM
  defaults: {vocab_size: 151936, hidden_size: 2048, intermediate_size: 5632, num_hidden_layers: 24,
    num_attention_heads: 16, num_key_value_heads: 16, max_position_embeddings: 32768, sliding_window: 4096,
    max_window_layers: 28, decoder_sparse_step: 1, moe_intermediate_size: 1408,
    shared_expert_intermediate_size: 5632, num_experts_per_tok: 4, num_experts: 60, qkv_bias: true}
qwen2_vl_text:
  defaults: {vocab_size: 152064, hidden_size: 8192, intermediate_size: 29568, num_hidden_layers: 80,
    num_attention_heads: 64, num_key_value_heads: 8, max_position_embeddings: 32768, sliding_window: 4096,
    max_window_layers: 80}
qwen3:
  class: Qwen3ForCausalLM
  defaults: {vocab_size: 151936, hidden_size: 4096, intermediate_size: 22016, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 32, head_dim: 128, max_position_embeddings: 32768,
    sliding_window: 4096, max_window_layers: 28}
qwen3_5_moe_text:
  class: Qwen3_5MoeForCausalLM
  defaults: {vocab_size: 248320, hidden_size: 2048, num_hidden_layers: 40, num_attention_heads: 16,
    num_key_value_heads: 2, max_position_embeddings: 32768, head_dim: 256, linear_conv_kernel_dim: 4,
    linear_key_head_dim: 128, linear_value_head_dim: 128, linear_num_key_heads: 16,
    linear_num_value_heads: 32, moe_intermediate_size: 512, shared_expert_intermediate_size: 512,
    num_experts_per_tok: 8, num_experts: 256, partial_rotary_factor: 0.25}
qwen3_5_text:
  class: Qwen3_5ForCausalLM
  defaults: {vocab_size: 248320, hidden_size: 4096, intermediate_size: 12288, num_hidden_layers: 32,
    num_attention_heads: 16, num_key_value_heads: 4, max_position_embeddings: 32768, head_dim: 256,
    linear_conv_kernel_dim: 4, linear_key_head_dim: 128, linear_value_head_dim: 128, linear_num_key_heads: 16,
    linear_num_value_heads: 32, partial_rotary_factor: 0.25}
qwen3_moe:
  class: Qwen3MoeForCausalLM
  defaults: {vocab_size: 151936, hidden_size: 2048, intermediate_size: 6144, num_hidden_layers: 24,
    num_attention_heads: 32, num_key_value_heads: 4, max_position_embeddings: 32768, sliding_window: 4096,
    decoder_sparse_step: 1, moe_intermediate_size: 768, num_experts_per_tok: 8, num_experts: 128}
  spellings: {num_experts: [num_local_experts]}
qwen3_next:
  class: Qwen3NextForCausalLM
  defaults: {vocab_size: 151936, hidden_size: 2048, intermediate_size: 5632, num_hidden_layers: 48,
    num_attention_heads: 16, num_key_value_heads: 2, max_position_embeddings: 32768, head_dim: 256,
    linear_conv_kernel_dim: 4, linear_key_head_dim: 128, linear_value_head_dim: 128, linear_num_key_heads: 16,
    linear_num_value_heads: 32, decoder_sparse_step: 1, moe_intermediate_size: 512,
    shared_expert_intermediate_size: 512, num_experts_per_tok: 10, num_experts: 512,
    partial_rotary_factor: 0.25}
qwen3_vl_moe_text:
  defaults: {vocab_size: 151936, hidden_size: 2048, intermediate_size: 5632, num_hidden_layers: 24,
    num_attention_heads: 16, num_key_value_heads: 16, max_position_embeddings: 128000,
    tie_word_embeddings: true, decoder_sparse_step: 1, moe_intermediate_size: 1408, num_experts_per_tok: 4,
    num_experts: 60}
  spellings: {num_experts: [num_local_experts]}
qwen3_vl_text:
  defaults: {vocab_size: 151936, hidden_size: 4096, intermediate_size: 22016, num_hidden_layers: 32,
    num_attention_heads: 32, num_key_value_heads: 32, head_dim: 128, max_position_embeddings: 128000}
qwen4_exp_text:
  class: Qwen4ExpForCausalLM
  defaults: {vocab_size: 248320, hidden_size: 2048, num_hidden_layers: 40, num_attention_heads: 16,
    num_key_value_heads: 2, max_position_embeddings: 32768, head_dim: 256, linear_conv_kernel_dim: 4,
    linear_key_head_dim: 128, linear_value_head_dim: 128, linear_num_key_heads: 16,
    linear_num_value_heads: 32, moe_intermediate_size: 512, shared_expert_intermediate_size: 512,
    num_experts_per_tok: 10, num_experts: 512, hc_count: 4, hc_lowrank: 320, ple_conv_kernel_size: 4,
    ngram_size: 3, heads_per_ngram: 8, ngram_vocab_size_base: 20000000,
    make_ngram_vocab_size_divisible_by: 128}
seed_oss:
  class: SeedOssForCausalLM
  defaults: {vocab_size: 155136, hidden_size: 4096, intermediate_size: 27648, num_hidden_layers: 64,
    num_attention_heads: 80, num_key_value_heads: 8, max_position_embeddings: 524288, attention_bias: true,
    head_dim: 128}
smollm3:
  class: SmolLM3ForCausalLM
  defaults: {vocab_size: 128256, hidden_size: 2048, intermediate_size: 11008, num_hidden_layers: 36,
    num_attention_heads: 16, num_key_value_heads: 4, max_position_embeddings: 32768,
    no_rope_layer_interval: 4, tie_word_embeddings: true}
starcoder2:
  class: Starcoder2ForCausalLM
  defaults: {vocab_size: 49152, hidden_size: 3072, intermediate_size: 12288, num_hidden_layers: 30,
    num_attention_heads: 24, num_key_value_heads: 2, max_position_embeddings: 4096, use_bias: true,
    tie_word_embeddings: true}
step3p5:
  class: Step3p5ForCausalLM
  defaults: {vocab_size: 128815, hidden_size: 4096, intermediate_size: 11264, num_hidden_layers: 45,
    num_attention_heads: 64, num_key_value_heads: 8, head_dim: 128, max_position_embeddings: 128000,
    num_experts_per_tok: 8, moe_intermediate_size: 1280, n_routed_experts: 288, share_expert_dim: 1280,
    use_head_wise_attn_gate: true}
  spellings: {n_routed_experts: [moe_num_experts, num_local_experts],
    num_key_value_heads: [num_attention_groups], num_experts_per_tok: [moe_top_k],
    share_expert_dim: [share_expert_dims]}
step5:
  class: Step5ForCausalLM
  defaults: {}
  spellings: {n_routed_experts: [moe_num_experts, num_local_experts],
    num_key_value_heads: [num_attention_groups], num_experts_per_tok: [moe_top_k],
    share_expert_dim: [share_expert_dims]}
aya_vision:
  class: AyaVisionForConditionalGeneration
  text: cohere2
  defaults: {downsample_factor: 2, tie_word_embeddings: true}
  vision_config:
    type: siglip
    defaults: {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, image_size: 224,
      patch_size: 16, vision_use_head: true}
deepseek_v41:
  class: DeepseekV41ForCausalLM
  text: deepseek_v41_text
  defaults: {}
  tied_by: either
  vision_config:
    type: deepseek
    optional: true
    defaults: {}
exaone4_5:
  class: Exaone4_5_ForConditionalGeneration
  text: exaone4
  defaults: {}
  vision_config:
    type: exaone
    defaults: {num_hidden_layers: 32, hidden_size: 3584, intermediate_size: 3420, num_heads: 16, patch_size: 14,
      spatial_merge_size: 2, temporal_patch_size: 2, out_hidden_size: 3584, num_key_value_heads: 8}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
gemma3:
  class: Gemma3ForConditionalGeneration
  text: gemma3_text
  defaults: {tie_word_embeddings: true}
  vision_config:
    type: siglip
    defaults: {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, image_size: 224,
      patch_size: 16, vision_use_head: true}
gemma4:
  class: Gemma4ForConditionalGeneration
  text: gemma4_text
  defaults: {tie_word_embeddings: true}
  vision_config:
    type: gemm
    optional: true
    defaults: {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 16, num_attention_heads: 12,
      num_key_value_heads: 12, head_dim: 64, patch_size: 16, position_embedding_size: 10240}
  audio_config:
    type: gemm
    optional: true
    defaults: {hidden_size: 1024, num_hidden_layers: 12, num_attention_heads: 8,
      subsampling_conv_channels: [128, 32], conv_kernel_size: 5, output_proj_dims: 1536}
gemma4_unified:
  class: Gemma4UnifiedForConditionalGeneration
  text: gemma4_unified_text
  defaults: {tie_word_embeddings: true}
  vision_config:
    type: gemma
    optional: true
    defaults: {patch_size: 16, pooling_kernel_size: 3, mm_embed_dim: 3840, mm_posemb_size: 1120,
      output_proj_dims: 3840}
  audio_config:
    type: gemma
    optional: true
    defaults: {audio_embed_dim: 640}
glm4v_moe:
  class: Glm4vMoeForConditionalGeneration
  text: glm4v_moe_text
  defaults: {}
  tied_by: either
  vision_config:
    type: glm
    defaults: {num_hidden_layers: 24, hidden_size: 1536, image_size: 336, patch_size: 14, spatial_merge_size: 2,
      temporal_patch_size: 2, out_hidden_size: 4096, intermediate_size: 13696}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
glm5_next:
  class: Glm5NextForConditionalGeneration
  text: glm5_next_text
  defaults: {}
  vision_config:
    type: glm
    defaults: {num_hidden_layers: 24, hidden_size: 1024, num_heads: 16, patch_size: 14, spatial_merge_size: 2,
      temporal_patch_size: 2, out_hidden_size: 1536, intermediate_size: 4096,
      projection_intermediate_size: 10240}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
inkling_mm_model:
  class: InklingForConditionalGeneration
  text: inkling_text
  defaults: {}
  vision_config:
    type: inkling
    defaults: {patch_size: 40, temporal_patch_size: 2}
    spellings: {num_channels: [n_channels]}
  audio_config:
    type: inkling
    defaults: {n_mel_bins: 80, mel_vocab_size: 256}
internvl:
  class: InternVLForConditionalGeneration
  text: qwen2
  defaults: {downsample_ratio: 0.5}
  vision_config:
    type: internvl
    defaults: {hidden_size: 1024, num_hidden_layers: 24, intermediate_size: 4096, image_size: 448,
      patch_size: 14}
kimi_k25:
  class: Kimi_K25ForConditionalGeneration
  text: deepseek_v3
  defaults: {tie_word_embeddings: true}
  vision_config:
    type: kimi
    defaults: {patch_size: 14, pos_emb_height: 64, pos_emb_width: 64, num_hidden_layers: 27,
      hidden_size: 1152, intermediate_size: 4304, merge_kernel_size: [2, 2]}
    spellings: {hidden_size: [vt_hidden_size], intermediate_size: [vt_intermediate_size],
      num_hidden_layers: [vt_num_hidden_layers], pos_emb_height: [init_pos_emb_height],
      pos_emb_width: [init_pos_emb_width]}
kimi_k3:
  class: KimiK3ForConditionalGeneration
  text: kimi_linear
  defaults: {}
  vision_config:
    type: kimi
    defaults: {}
    spellings: {hidden_size: [vt_hidden_size], intermediate_size: [vt_intermediate_size],
      num_hidden_layers: [vt_num_hidden_layers], pos_emb_height: [init_pos_emb_height],
      pos_emb_width: [init_pos_emb_width]}
llama4:
  class: Llama4ForConditionalGeneration
  text: llama4_text
  defaults: {}
  tied_by: text
  vision_config:
    type: llam
    defaults: {hidden_size: 768, num_hidden_layers: 34, intermediate_size: 5632, vision_output_dim: 7680,
      image_size: 448, patch_size: 14, projector_input_dim: 4096, projector_output_dim: 4096}
minimax_m3_vl:
  class: MiniMaxM3SparseForConditionalGeneration
  text: minimax_m3_vl_text
  defaults: {projector_hidden_size: 6144}
  tied_by: either
  vision_config:
    type: [minimax, clip]
    defaults: {hidden_size: 1280, intermediate_size: 5120, num_hidden_layers: 32, patch_size: 14,
      temporal_patch_size: 2, spatial_merge_size: 2}
mistral3:
  class: Mistral3ForConditionalGeneration
  text: mistral
  defaults: {spatial_merge_size: 2}
  vision_config:
    type: pixtral
    defaults: {hidden_size: 1024, intermediate_size: 4096, num_hidden_layers: 24, patch_size: 16}
mllama:
  class: MllamaForConditionalGeneration
  text: mllama_text_model
  defaults: {}
  tied_by: text
  vision_config:
    type: mllama
    defaults: {hidden_size: 1280, num_hidden_layers: 32, num_global_layers: 8, intermediate_size: 5120,
      vision_output_dim: 7680, image_size: 448, patch_size: 14, max_num_tiles: 4}
muse_glimmer:
  class: MuseGlimmerForConditionalGeneration
  text: muse_glimmer_text
  defaults: {out_hidden_size: 6144, projector_hidden_size: 4096}
  tied_by: text
  vision_config:
    type: muse
    defaults: {patch_size: 14, pos_emb_height: 32, pos_emb_width: 32, num_hidden_layers: 50, hidden_size: 1536,
      intermediate_size: 8960, temporal_patch_size: 2}
    spellings: {temporal_patch_size: [patch_temporal]}
qwen2_5_vl:
  class: Qwen2_5_VLForConditionalGeneration
  text: qwen2_5_vl_text
  defaults: {}
  tied_by: either
  vision_config:
    type: qwen
    defaults: {hidden_size: 3584, intermediate_size: 3420, patch_size: 14, spatial_merge_size: 2,
      temporal_patch_size: 2, out_hidden_size: 3584, num_hidden_layers: 32}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
qwen2_vl:
  class: Qwen2VLForConditionalGeneration
  text: qwen2_vl_text
  defaults: {}
  tied_by: either
  vision_config:
    type: qwen
    defaults: {embed_dim: 1280, hidden_size: 3584, mlp_ratio: 4, patch_size: 14, spatial_merge_size: 2,
      temporal_patch_size: 2, num_hidden_layers: 32}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
qwen3_5:
  class: Qwen3_5ForConditionalGeneration
  text: qwen3_5_text
  defaults: {}
  vision_config:
    type: qwen
    defaults: {hidden_size: 1152, intermediate_size: 4304, patch_size: 16, spatial_merge_size: 2,
      temporal_patch_size: 2, out_hidden_size: 3584, num_position_embeddings: 2304, num_hidden_layers: 27}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
qwen3_5_moe:
  class: Qwen3_5MoeForConditionalGeneration
  text: qwen3_5_moe_text
  defaults: {}
  vision_config:
    type: qwen
    defaults: {hidden_size: 1152, intermediate_size: 4304, patch_size: 16, spatial_merge_size: 2,
      temporal_patch_size: 2, out_hidden_size: 3584, num_position_embeddings: 2304, num_hidden_layers: 27}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
qwen3_vl:
  class: Qwen3VLForConditionalGeneration
  text: qwen3_vl_text
  defaults: {}
  vision_config:
    type: qwen
    defaults: {hidden_size: 1152, intermediate_size: 4304, patch_size: 16, spatial_merge_size: 2,
      temporal_patch_size: 2, out_hidden_size: 3584, num_position_embeddings: 2304,
      deepstack_visual_indexes: [8, 16, 24], num_hidden_layers: 27}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
qwen3_vl_moe:
  class: Qwen3VLMoeForConditionalGeneration
  text: qwen3_vl_moe_text
  defaults: {}
  vision_config:
    type: qwen
    defaults: {hidden_size: 1152, intermediate_size: 4304, patch_size: 16, spatial_merge_size: 2,
      temporal_patch_size: 2, out_hidden_size: 3584, num_position_embeddings: 2304,
      deepstack_visual_indexes: [8, 16, 24], num_hidden_layers: 27}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
qwen4_exp:
  class: Qwen4ExpForConditionalGeneration
  text: qwen4_exp_text
  defaults: {}
  vision_config:
    type: qwen
    defaults: {hidden_size: 1152, intermediate_size: 4304, patch_size: 16, spatial_merge_size: 2,
      temporal_patch_size: 2, out_hidden_size: 3584, num_position_embeddings: 2304, num_hidden_layers: 27}
    spellings: {num_hidden_layers: [depth], num_channels: [in_channels]}
step3p7:
  class: Step3p7ForConditionalGeneration
  text: step3p5
  defaults: {}
  vision_config:
    type: [perception_encoder, step]
    defaults: {hidden_size: 1536, num_hidden_layers: 47, image_size: 728, patch_size: 14}
    spellings: {hidden_size: [width], num_hidden_layers: [layers]}
step5_vl:
  class: Step5ForConditionalGeneration
  text: step5
  defaults: {}
  vision_config:
    type: [perception_encoder, step]
    defaults: {hidden_size: 1536, num_hidden_layers: 47, image_size: 728, patch_size: 14}
    spellings: {hidden_size: [width], num_hidden_layers: [layers]}
