# The built-in models. Edit this file, then run scripts/generate_models.py to write each ID.yaml beside it.
#
#   hub_id        the checkpoint to launch
#   aliases       other names, and other Hub ids of the same model
#   counted_from  the Hub id whose config.json gave the shape, if not hub_id
#   unquantised   true if that config is of a quantised copy of this model
#   caveat        shown with every answer about the model
llama-2-7b:
  hub_id: meta-llama/Llama-2-7b-chat-hf
  aliases: [meta-llama/Llama-2-7b-hf]
  counted_from: meta-llama/Llama-2-7b-hf
llama-2-13b:
  hub_id: meta-llama/Llama-2-13b-chat-hf
  aliases: [meta-llama/Llama-2-13b-hf]
  counted_from: meta-llama/Llama-2-13b-hf
llama-2-70b:
  hub_id: meta-llama/Llama-2-70b-chat-hf
  aliases: [meta-llama/Llama-2-70b-hf]
  counted_from: meta-llama/Llama-2-70b-hf
llama-3-8b:
  hub_id: meta-llama/Meta-Llama-3-8B-Instruct
  aliases: [meta-llama/Meta-Llama-3-8B]
  counted_from: meta-llama/Meta-Llama-3-8B
llama-3-70b:
  hub_id: meta-llama/Meta-Llama-3-70B-Instruct
  aliases: [meta-llama/Meta-Llama-3-70B]
  counted_from: meta-llama/Meta-Llama-3-70B
llama-3.1-8b:
  hub_id: meta-llama/Llama-3.1-8B-Instruct
  aliases:
    - llama-8b
    - meta-llama/Llama-3.1-8B
    - meta-llama/Meta-Llama-3.1-8B-Instruct
    - meta-llama/Meta-Llama-3.1-8B
  counted_from: meta-llama/Meta-Llama-3.1-8B
llama-3.1-70b:
  hub_id: meta-llama/Llama-3.1-70B-Instruct
  aliases: [meta-llama/Llama-3.1-70B, meta-llama/Meta-Llama-3.1-70B-Instruct, meta-llama/Meta-Llama-3.1-70B]
  counted_from: meta-llama/Meta-Llama-3.1-70B
llama-3.1-405b:
  hub_id: meta-llama/Llama-3.1-405B-Instruct
  aliases:
    - llama-405b
    - meta-llama/Llama-3.1-405B
    - meta-llama/Meta-Llama-3.1-405B-Instruct
    - meta-llama/Meta-Llama-3.1-405B
  counted_from: meta-llama/Meta-Llama-3.1-405B
llama-3.2-1b:
  hub_id: meta-llama/Llama-3.2-1B-Instruct
  aliases: [meta-llama/Llama-3.2-1B]
  counted_from: meta-llama/Llama-3.2-1B
llama-3.2-3b:
  hub_id: meta-llama/Llama-3.2-3B-Instruct
  aliases: [meta-llama/Llama-3.2-3B]
  counted_from: meta-llama/Llama-3.2-3B
llama-3.3-70b:
  hub_id: meta-llama/Llama-3.3-70B-Instruct
  aliases: [llama-70b]
  # The same shape as Llama 3.1 70B.
  counted_from: meta-llama/Meta-Llama-3.1-70B
llama-4-scout:
  hub_id: meta-llama/Llama-4-Scout-17B-16E-Instruct
llama-4-maverick:
  hub_id: meta-llama/Llama-4-Maverick-17B-128E-Instruct
  aliases: [unsloth/Llama-4-Maverick-17B-128E-Instruct]
  counted_from: unsloth/Llama-4-Maverick-17B-128E-Instruct
mistral-7b:
  hub_id: mistralai/Mistral-7B-Instruct-v0.1
  aliases: [mistralai/Mistral-7B-v0.1]
  counted_from: mistralai/Mistral-7B-v0.1
  caveat: This is v0.1, with a 4,096-token window. Later versions have none, and need more cache.
mistral-nemo:
  hub_id: mistralai/Mistral-Nemo-Instruct-2407
mistral-small-3.2:
  hub_id: mistralai/Mistral-Small-3.2-24B-Instruct-2506
  aliases: [mistral-small-3.2-24b]
mistral-medium-3.5:
  hub_id: mistralai/Mistral-Medium-3.5-128B
  aliases: [mistral-medium-3.5-128b]
mistral-small-4:
  hub_id: mistralai/Mistral-Small-4-119B-2603
  aliases: [mistral-small-4-119b]
devstral-2-123b:
  hub_id: mistralai/Devstral-2-123B-Instruct-2512
mixtral-8x7b:
  hub_id: mistralai/Mixtral-8x7B-Instruct-v0.1
  aliases: [mistralai/Mixtral-8x7B-v0.1]
  counted_from: mistralai/Mixtral-8x7B-v0.1
mixtral-8x22b:
  hub_id: mistralai/Mixtral-8x22B-Instruct-v0.1
  aliases: [mistralai/Mixtral-8x22B-v0.1]
  counted_from: mistralai/Mixtral-8x22B-v0.1
qwen2.5-7b:
  hub_id: Qwen/Qwen2.5-7B-Instruct
  aliases: [Qwen/Qwen2.5-7B]
  counted_from: Qwen/Qwen2.5-7B
  caveat: &yarn The context limit is the base model's; Instruct needs YaRN scaling past 32,768 tokens.
qwen2.5-14b:
  hub_id: Qwen/Qwen2.5-14B-Instruct
  aliases: [Qwen/Qwen2.5-14B]
  counted_from: Qwen/Qwen2.5-14B
  caveat: *yarn
qwen2.5-32b:
  hub_id: Qwen/Qwen2.5-32B-Instruct
  aliases: [Qwen/Qwen2.5-32B]
  counted_from: Qwen/Qwen2.5-32B
  caveat: *yarn
qwen2.5-72b:
  hub_id: Qwen/Qwen2.5-72B-Instruct
  aliases: [Qwen/Qwen2.5-72B]
  counted_from: Qwen/Qwen2.5-72B
  caveat: *yarn
qwen2.5-vl-7b:
  hub_id: Qwen/Qwen2.5-VL-7B-Instruct
qwen3-0.6b:
  hub_id: Qwen/Qwen3-0.6B
qwen3-8b:
  hub_id: Qwen/Qwen3-8B
qwen3-14b:
  hub_id: Qwen/Qwen3-14B
qwen3-32b:
  hub_id: Qwen/Qwen3-32B
qwen3-30b-a3b:
  hub_id: Qwen/Qwen3-30B-A3B
qwen3-235b-a22b:
  hub_id: Qwen/Qwen3-235B-A22B
  aliases: [qwen3-235b]
qwen3-coder-480b-a35b:
  hub_id: Qwen/Qwen3-Coder-480B-A35B-Instruct
  aliases: [qwen3-coder-480b]
qwen3-next-80b-a3b:
  hub_id: Qwen/Qwen3-Next-80B-A3B-Instruct
  aliases: [qwen3-next-80b]
qwen3-coder-next-fp8:
  hub_id: Qwen/Qwen3-Coder-Next-FP8
  aliases: [qwen3-coder-next]
qwen3-vl-30b-a3b:
  hub_id: Qwen/Qwen3-VL-30B-A3B-Instruct
qwen3-vl-235b-a22b:
  hub_id: Qwen/Qwen3-VL-235B-A22B-Instruct
  aliases: [qwen3-vl-235b]
qwen3.5-27b:
  hub_id: Qwen/Qwen3.5-27B
qwen3.5-35b-a3b:
  hub_id: Qwen/Qwen3.5-35B-A3B
qwen3.5-122b-a10b:
  hub_id: Qwen/Qwen3.5-122B-A10B
  aliases: [qwen3.5-122b]
qwen3.5-397b-a17b:
  hub_id: Qwen/Qwen3.5-397B-A17B
  aliases: [qwen3.5-397b]
qwen3.6-27b:
  hub_id: Qwen/Qwen3.6-27B
  counted_from: Qwen/Qwen3.5-27B
qwen3.6-35b-a3b:
  hub_id: Qwen/Qwen3.6-35B-A3B
  aliases: [qwen3.6-35b]
  counted_from: Qwen/Qwen3.5-35B-A3B
qwen3.8-27b:
  hub_id: Qwen/Qwen3.8-27B
qwen3.8-flash-next:
  hub_id: Qwen/Qwen3.8-Flash-Next
qwen3.8-2.4t-a95b:
  hub_id: Qwen/Qwen3.8-2.4T-A95B
  aliases: [qwen3.8-2.4t]
deepseek-v3:
  hub_id: deepseek-ai/DeepSeek-V3
  aliases: [deepseek-ai/DeepSeek-V3-0324]
deepseek-r1:
  hub_id: deepseek-ai/DeepSeek-R1
  aliases: [deepseek-r1-0528, deepseek-ai/DeepSeek-R1-0528]
deepseek-v3.2:
  hub_id: deepseek-ai/DeepSeek-V3.2
deepseek-v4-flash:
  hub_id: deepseek-ai/DeepSeek-V4-Flash
deepseek-v4-pro:
  hub_id: deepseek-ai/DeepSeek-V4-Pro
deepseek-v4.1-flash:
  hub_id: deepseek-ai/DeepSeek-V4.1-Flash
  aliases: [deepseek-v4.1]
kimi-k2:
  hub_id: moonshotai/Kimi-K2-Instruct
  aliases: [moonshotai/Kimi-K2-Base]
kimi-k2.5:
  hub_id: moonshotai/Kimi-K2.5
kimi-k2.6:
  hub_id: moonshotai/Kimi-K2.6
  counted_from: moonshotai/Kimi-K2.5
  caveat: Its weights are taken to be stored as Kimi-K2.5's are, with INT4 experts.
kimi-k3:
  hub_id: moonshotai/Kimi-K3
gpt-oss-20b:
  hub_id: openai/gpt-oss-20b
gpt-oss-120b:
  hub_id: openai/gpt-oss-120b
gemma-2-9b:
  hub_id: google/gemma-2-9b-it
  aliases: [google/gemma-2-9b]
  counted_from: google/gemma-2-9b
gemma-3-27b:
  hub_id: google/gemma-3-27b-it
gemma-4-e4b:
  hub_id: google/gemma-4-E4B-it
gemma-4-12b:
  hub_id: google/gemma-4-12B-it
gemma-4-31b:
  hub_id: google/gemma-4-31B-it
gemma-4-26b-a4b:
  hub_id: google/gemma-4-26B-A4B-it
  aliases: [google/gemma-4-26B-A4B]
glm-4.5-air:
  hub_id: zai-org/GLM-4.5-Air
glm-4.5:
  hub_id: zai-org/GLM-4.5
glm-5:
  hub_id: zai-org/GLM-5
glm-5.1:
  hub_id: zai-org/GLM-5.1
  counted_from: zai-org/GLM-5
glm-5.2:
  hub_id: zai-org/GLM-5.2
glm-5.3-flash:
  hub_id: zai-org/GLM-5.3-Flash
minimax-m2.5:
  hub_id: MiniMaxAI/MiniMax-M2.5
minimax-m2.7:
  hub_id: MiniMaxAI/MiniMax-M2.7
minimax-m3:
  hub_id: MiniMaxAI/MiniMax-M3
  counted_from: nvidia/MiniMax-M3-NVFP4
  unquantised: true
step-3.7-flash:
  hub_id: stepfun-ai/Step-3.7-Flash
step-5-preview:
  hub_id: stepfun-ai/Step-5-Preview
  aliases: [step-5]
hy3:
  hub_id: tencent/Hy3
hy4-preview:
  hub_id: tencent/Hy4-preview
  aliases: [hy4]
mimo-v2-flash:
  hub_id: XiaomiMiMo/MiMo-V2-Flash
mimo-v2.5-pro:
  hub_id: XiaomiMiMo/MiMo-V2.5-Pro
ling-2.6-1t:
  hub_id: inclusionAI/Ling-2.6-1T
inkling-small:
  hub_id: thinkingmachines/Inkling-Small
muse-glimmer-30b:
  hub_id: meta-models/Muse-Glimmer-30B
nemotron-3-nano-30b-a3b:
  hub_id: nvidia/NVIDIA-Nemotron-3-Nano-30B-A3B-BF16
  aliases: [nemotron-3-nano]
nemotron-3-super-120b-a12b:
  hub_id: nvidia/NVIDIA-Nemotron-3-Super-120B-A12B-BF16
  aliases: [nemotron-3-super]
  counted_from: nvidia/NVIDIA-Nemotron-3-Super-120B-A12B-NVFP4
  unquantised: true
nemotron-3-ultra-550b-a55b:
  hub_id: nvidia/NVIDIA-Nemotron-3-Ultra-550B-A55B-BF16
  aliases: [nemotron-3-ultra]
granite-3.3-8b-fp8:
  hub_id: ibm-granite/granite-3.3-8b-instruct-FP8
granite-4.0-h-small:
  hub_id: ibm-granite/granite-4.0-h-small
phi-3-mini:
  hub_id: microsoft/Phi-3-mini-128k-instruct
phi-4-mini:
  hub_id: microsoft/Phi-4-mini-instruct
phi-4:
  hub_id: microsoft/phi-4
