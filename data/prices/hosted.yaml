# Hosted APIs. Each offer is [provider, input, output] in USD a million tokens, then cached input where it is stated.
# A provider stands once for a model, at its cheapest region and tier; resellers and retired entries are left out.
# The source dates no entry; this is the month of its newest note. index.yaml has its credit.
source: token_dataset
date: "2026-11"
offers:
  llama-3.1-8b: [[deepinfra, 0.02, 0.04], [nscale, 0.03, 0.03], [lambda_ai, 0.025, 0.04], [novita, 0.02, 0.05],
    [nebius, 0.02, 0.06], [llamagate, 0.03, 0.05], [cerebras, 0.1, 0.1], [fireworks_ai, 0.1, 0.1],
    [ovhcloud, 0.1, 0.1], [perplexity, 0.2, 0.2], [hyperbolic, 0.12, 0.3], [cloudflare, 0.152, 0.287],
    [bedrock, 0.22, 0.22], [snowflake, 0.22, 0.22], [wandb, 0.22, 0.22], [databricks, 0.15, 0.45, 0.15],
    [inferenceapis, 0.2, 0.5], [oci, 0.72, 0.72]]
  llama-3.3-70b: [[crusoe, 0.2, 0.2], [nscale, 0.2, 0.2], [hyperbolic, 0.12, 0.3], [lambda_ai, 0.12, 0.3],
    [deepinfra, 0.1, 0.32], [nebius, 0.13, 0.4], [novita, 0.135, 0.4], [kyma, 0.135, 0.432],
    [inferenceapis, 0.2, 0.5], [gmi, 0.25, 0.75], [gradient_ai, 0.65, 0.65], [ovhcloud, 0.67, 0.67],
    [azure_ai, 0.71, 0.71], [wandb, 0.71, 0.71], [bedrock, 0.72, 0.72], [oci, 0.72, 0.72], [snowflake, 0.72, 0.72],
    [watsonx, 0.7526, 0.7526], [sambanova, 0.6, 1.2], [fireworks_ai, 0.9, 0.9], [scaleway, 0.9, 0.9],
    [databricks, 0.5, 1.5, 0.5], [cloudflare, 0.293, 2.253]]
  llama-4-maverick: [[lambda_ai, 0.05, 0.1], [deepinfra, 0.2, 0.8], [gmi, 0.25, 0.8], [fireworks_ai, 0.22, 0.88],
    [novita, 0.27, 0.85], [replicate, 0.25, 0.95], [bedrock, 0.24, 0.97], [snowflake, 0.24, 0.97],
    [azure_ai, 0.25, 1], [oci, 0.72, 0.72], [vertex_ai, 0.35, 1.15], [kyma, 0.3344, 1.337], [watsonx, 0.371, 1.484],
    [databricks, 0.5, 1.5, 0.5], [sambanova, 0.63, 1.8]]
  gpt-oss-20b: [[darkbloom, 0.0145, 0.07], [wandb, 0.03, 0.13], [deepinfra, 0.03, 0.14], [ovhcloud, 0.04, 0.15],
    [novita, 0.04, 0.15], [gmi, 0.04, 0.15], [inferenceapis, 0.04, 0.19], [tensormesh, 0.07, 0.28],
    [fireworks_ai, 0.07, 0.3, 0.035], [oci, 0.07, 0.3], [bedrock, 0.07, 0.3], [databricks, 0.07, 0.3, 0.07],
    [replicate, 0.09, 0.36], [cloudflare, 0.2, 0.3], [groq, 0.17, 0.36, 0.09]]
  gpt-oss-120b: [[wandb, 0.03, 0.17], [deepinfra, 0.037, 0.17], [kyma, 0.0473, 0.2303], [novita, 0.05, 0.25],
    [gmi, 0.05, 0.25], [vertex_ai, 0.09, 0.36], [sail, 0.06, 0.4, 0.03], [ovhcloud, 0.08, 0.4],
    [baseten, 0.1, 0.5, 0.1], [databricks, 0.15, 0.6, 0.15], [azure_ai, 0.15, 0.6], [nebius, 0.15, 0.6, 0.1],
    [oci, 0.15, 0.6], [bedrock, 0.15, 0.6], [scaleway, 0.15, 0.6], [tensormesh, 0.15, 0.6],
    [zerogpu, 0.15, 0.6, 0.03], [aiand, 0.15, 0.6, 0.08], [watsonx, 0.159, 0.636], [sambanova, 0.22, 0.59],
    [replicate, 0.18, 0.72], [inferenceapis, 0.2, 0.8], [groq, 0.33, 0.71, 0.165], [cerebras, 0.35, 0.75],
    [cloudflare, 0.35, 0.75], [crusoe, 0.8, 0.8]]
  qwen3-32b: [[lambda_ai, 0.05, 0.1], [ovhcloud, 0.08, 0.23], [deepinfra, 0.08, 0.28], [nebius, 0.1, 0.3],
    [kyma, 0.108, 0.378], [novita, 0.1, 0.45], [gmi, 0.1, 0.6], [bedrock, 0.15, 0.6], [fireworks_ai, 0.9, 0.9]]
  qwen3.5-397b-a17b: [[aihubmix, 0.1644, 0.9864], [deepinfra, 0.45, 3, 0.22], [nebius, 0.6, 3.6, 0.12],
    [scaleway, 0.6, 3.6], [tensormesh, 0.6, 3.6], [streamlake, 0.6, 3.6, 0.12], [novita, 0.6, 3.6], [gmi, 0.6, 3.6]]
  gemma-4-26b-a4b: [[empiriolabs, 0.05, 0.29, 0.025], [resetdata, 0.06054, 0.3328], [cloudflare, 0.1, 0.3],
    [wandb, 0.1, 0.3, 0.05], [deepinfra, 0.07, 0.34], [bedrock, 0.13, 0.4], [novita, 0.13, 0.4], [gmi, 0.13, 0.4],
    [aihubmix, 0.14, 0.4], [vertex_ai, 0.15, 0.6, 0.015], [scaleway, 0.25, 0.5]]
  deepseek-v3.2: [[deepinfra, 0.26, 0.38, 0.13], [novita, 0.269, 0.4, 0.1345], [deepseek, 0.28, 0.4, 0.028],
    [gmi, 0.28, 0.4], [fireworks_ai, 0.56, 1.68], [azure_ai, 0.58, 1.68], [bedrock, 0.62, 1.85],
    [sambanova, 3, 4.5]]
  deepseek-v4-flash: [[resetdata, 0.07432, 0.1486, 0.01351], [deepinfra, 0.09, 0.18, 0.018],
    [gmi, 0.091, 0.182, 0.0182], [pinstripes, 0.1, 0.2], [kyma, 0.123, 0.2458, 0.0243], [prism, 0.17, 0.21, 0.07],
    [nebius, 0.14, 0.28], [tensormesh, 0.14, 0.28], [streamlake, 0.14, 0.28, 0.028], [tencent, 0.14, 0.28, 0.0028],
    [novita, 0.14, 0.28, 0.028], [aihubmix, 0.142, 0.284, 0.0284], [inferenceapis, 0.19, 0.38, 0.04],
    [dashscope, 0.2, 0.4, 0.04], [qwencloud, 0.2, 0.4, 0.04], [qwen_ai_platform, 0.2, 0.4, 0.04],
    [azure_ai, 0.19, 0.51, 0.028], [clf_ai_gateway, 0.176, 0.528, 0.005], [deepseek, 0.3, 1.2, 0.006],
    [libertai, 0.25, 1.75]]
  deepseek-v4-pro: [[clf_ai_gateway, 0.528, 1.584, 0.017], [deepinfra, 1.3, 2.6, 0.1], [novita, 1.6, 3.2, 0.135],
    [empiriolabs, 1.65, 3.3], [aihubmix, 1.69, 3.38, 0.1403], [azure_ai, 1.74, 3.48, 0.145],
    [streamlake, 1.74, 3.48, 0.145], [tencent, 1.74, 3.48, 0.145], [nebius, 1.75, 3.5, 0.14],
    [deepseek, 1.32, 3.96, 0.044], [opencode_go, 1.32, 3.96, 0.044], [inferenceapis, 1.72, 5.15, 0.17],
    [dashscope, 2.4, 4.8, 0.2], [qwencloud, 2.4, 4.8, 0.2], [qwen_ai_platform, 2.4, 4.8, 0.2]]
  kimi-k2.5: [[deepinfra, 0.45, 2.25, 0.07], [azure_ai, 0.6, 3, 0.1], [bedrock, 0.6, 3],
    [fireworks_ai, 0.6, 3, 0.1], [wandb, 0.6, 3, 0.1], [novita, 0.6, 3, 0.1], [gmi, 0.6, 3], [replicate, 0.72, 3.6]]
  glm-5.2: [[clf_ai_gateway, 0.56, 1.76, 0.104], [scx-ai, 0.61, 1.98, 0.22], [wandb, 0.62, 2.42, 0.14],
    [deepinfra, 0.75, 2.4, 0.14], [kyma, 0.9029, 3.083, 0.2984], [cloudflare, 1.4, 4.4, 0.26],
    [dashscope, 1.4, 4.4, 0.28], [qwencloud, 1.4, 4.4, 0.28], [qwen_ai_platform, 1.4, 4.4, 0.28],
    [friendliai, 1.4, 4.4, 0.26], [nebius, 1.4, 4.4, 0.14], [perplexity, 1.4, 4.4, 0.14],
    [together_ai, 1.4, 4.4, 0.26], [streamlake, 1.4, 4.4, 0.26], [tencent, 1.4, 4.4, 0.26],
    [novita, 1.4, 4.4, 0.26], [zai, 1.4, 4.4, 0.26], [baseten, 1.4, 4.4, 0.14], [opencode_go, 1.4, 4.4, 0.26],
    [gmi, 1.4, 4.4, 0.26]]
  minimax-m2.7: [[pinstripes, 0.255, 0.55], [gmi, 0.21, 0.84, 0.042], [deepinfra, 0.25, 1, 0.05],
    [aihubmix, 0.2958, 1.183, 0.05916], [novita, 0.3, 1.2, 0.06], [kyma, 0.405, 1.62], [sambanova, 0.6, 2.4]]
