# Read from vLLM 0.35.0, SGLang 1.0.1 and TensorRT-LLM at commit 000f4ba3.
# batch_limits are each engine's defaults; the first row that matches the device applies.
# switches are the degrees that an engine can only turn on, for all of TP. Its flags are in advisor/recommend/launch.
vllm:
  name: vLLM
  switches: [ep]
  batch_limits:
    - {from_gib: 160, requests: 1024, tokens: 16384}
    - {from_gib: 70, requests: 1024, tokens: 8192, not_on: [ampere]}
    - {from_gib: 0, requests: 256, tokens: 2048}
sglang:
  name: SGLang
  limits_pipelined_drafts: true
  prefill_first: true
  output_reserve: {first: 0.7, settled: 0.098, steps: 600}
  # SGLang derives its request limit from the size of the cache; vLLM's default stands in for it.
  batch_limits:
    - {from_gib: 160, requests: 1024, tokens: 16384}
    - {from_gib: 60, requests: 1024, tokens: 8192}
    - {from_gib: 20, requests: 1024, tokens: 4096}
    - {from_gib: 0, requests: 1024, tokens: 2048}
trtllm:
  name: TensorRT-LLM
  aliases: [tensorrt-llm]
  switches: [attention_dp]
  output_reserve: {first: 1, settled: 1} # it never evicts
  batch_limits: # unverified
    - {from_gib: 0, requests: 2048, tokens: 8192}
atom:
  name: ATOM
  switches: [ep, attention_dp]
  batch_limits:
    - {from_gib: 0, requests: 512, tokens: 16384}
