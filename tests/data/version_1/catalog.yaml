# Frozen: users keep their files, so this one must open for ever. Never edit it; add another beside it.
version: 1
gpus:
  own-card:
    aliases: [oc]
    vendor: acme
    architecture: first
    memory_gb: 96
    bandwidth_gb_per_s: 3 TB/s
    dense_tflops: {bf16: 600, fp8: 1200}
    power_w: 600
    link_topology: switch
    link_gb_per_s: 200
    node_kw: 8
    notes: {memory_gb: made up}
  roomy-h100:
    base: h100
    memory_gb: 160
  mi300x:
    node_kw: 11
models:
  own-8b:
    base: llama-3.1-8b
    max_context: 16k
  own-small:
    hidden_size: 1024
    vocab_size: 32000
    tied_embeddings: true
    layers:
    - count: 8
      mixer: {kind: attention, heads: 16, kv_heads: 4, head_dim: 64}
      feed_forward: {kind: dense, width: 4096}
prices:
  own-card: 1.50
  roomy-h100:
  - {usd_per_hour: 3.10, provider: one, kind: on-demand, date: 2026-11-01}
  - {usd_per_hour: 3.30, provider: another, kind: on-demand}
