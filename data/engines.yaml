# Read from vLLM 0.35.0, SGLang 1.0.1 and TensorRT-LLM at commit 000f4ba3.
# batch_limits are each engine's defaults; the first row that matches the device applies.
vllm:
  name: vLLM
  command: vllm serve
  port: 8000
  kv_fp8: fp8
  memory_share_of: total
  flags:
    tp: --tensor-parallel-size
    pp: --pipeline-parallel-size
    dp: --data-parallel-size
    expert_parallel: --enable-expert-parallel
    memory: --gpu-memory-utilization
    context: --max-model-len
    max_requests: --max-num-seqs
    kv_dtype: --kv-cache-dtype
  batch_limits:
    - {from_gib: 160, requests: 1024, tokens: 16384}
    - {from_gib: 70, requests: 1024, tokens: 8192, not_on: [ampere]}
    - {from_gib: 0, requests: 256, tokens: 2048}
sglang:
  name: SGLang
  command: sglang serve --model-path
  port: 30000
  kv_fp8: fp8_e4m3
  memory_share_of: total_less_overhead
  flags:
    tp: --tp-size
    pp: --pp-size
    ep: --ep-size
    attention_dp: --attn-dp-size
    memory: --mem-fraction-static
    context: --context-length
    max_requests: --max-running-requests
    kv_dtype: --kv-cache-dtype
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
  command: trtllm-serve
  port: 8000
  kv_fp8: fp8
  memory_share_of: free
  flags:
    tp: --tp_size
    pp: --pp_size
    ep: --ep_size
    attention_data_parallel: --enable_attention_dp
    chunked_prefill: --enable_chunked_prefill
    memory: --kv_cache_free_gpu_memory_fraction
    context: --max_seq_len
    max_requests: --max_batch_size
    kv_dtype: --kv_cache_dtype
  output_reserve: {first: 1, settled: 1} # it never evicts
  batch_limits: # unverified
    - {from_gib: 0, requests: 2048, tokens: 8192}
atom:
  name: ATOM
  command: python -m atom.entrypoints.openai_server --model
  port: 8000
  kv_fp8: fp8
  memory_share_of: total
  flags:
    tp: --tensor-parallel-size
    pp: --pipeline-parallel-size
    expert_parallel: --enable-expert-parallel
    attention_data_parallel: --enable-dp-attention
    memory: --gpu-memory-utilization
    context: --max-model-len
    max_requests: --max-num-seqs
    kv_dtype: --kv-cache-dtype
  batch_limits:
    - {from_gib: 0, requests: 512, tokens: 16384}
