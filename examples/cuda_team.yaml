# A team that knows only CUDA. Search has kernels of its own; the ranker is tied to TensorRT-LLM.
version: 1

team_experience: cuda
porting_usd: 250k # the team's own estimate, paid once however many workloads move
precision: fp8
gpu: [h100, h200, b200, mi300x, mi325x]
price: {mi300x: 1.90, mi325x: 2.20} # examples: put your quotes here

workloads:
  search:
    model: llama-70b
    needs: [vllm, custom-cuda]
    requests_per_s: 40
    input_tokens: 3k
    output_tokens: 250
  ranker:
    model: llama-3.1-8b
    engine: trtllm
    needs: tensorrt-llm
    requests_per_s: 150
    input_tokens: 1k
    output_tokens: 16
    max_ttft_ms: 250
