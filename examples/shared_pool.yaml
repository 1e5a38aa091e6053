# A team with two H100 servers, a budget, and four things to run.
version: 1

inventory: {h100: 16}
gpu: [h100, h200, b200, mi300x] # that may be added
price_list: owned
budget_usd: 1.5M

workloads:
  chat:
    model: llama-70b
    precision: fp8
    input_tokens: 2k
    output_tokens: 300
    requests_per_s: 18
    daily_load: [1, 1, 1, 1, 1, 1, 1, 2, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 4, 3, 2, 2, 1, 1]
    max_ttft_ms: 1000
  rerank:
    model: qwen3-0.6b
    input_tokens: 512
    output_tokens: 1
    requests_per_s: 100
  nightly:
    model: qwen3-32b
    precision: fp8
    input_tokens: 2k
    output_tokens: 300
    requests: 500k
    deadline_hours: 8
    runs_per_year: 365
  tune:
    model: llama-70b
    method: lora
    tokens: 200M
    deadline_hours: 72
    runs_per_year: 12
