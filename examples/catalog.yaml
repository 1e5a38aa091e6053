# Your own hardware, models and prices. The figures here are made up, to show the format.
version: 1

gpus:
  # A new GPU.
  acme-x1:
    vendor: acme
    architecture: x1
    memory_gb: 128
    bandwidth_gb_per_s: 3700
    dense_tflops: {bf16: 900, fp8: 1800} # without sparsity
    power_w: 750
    link_topology: switch
    link_gb_per_s: 300 # each way
    node_kw: 9.5

  # A built-in one under a new name, with a figure changed.
  h200-fast:
    base: h200
    bandwidth_gb_per_s: 6 TB/s

  # A built-in one, changed for every command: these servers hold four cards.
  l40s:
    gpus_per_node: 4
    node_kw: 2.4

models:
  support-bot:
    base: llama-3.1-8b
    hub_id: your-org/support-bot
    max_context: 32k

prices:
  acme-x1: 2.00
  h200-fast: 4.90
