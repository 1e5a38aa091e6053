# Serve on one vendor and train on the other, or standardise?
version: 1

years: 2 # the horizon over which the bills are added up
gpu: [h100, h200, b200, mi300x, mi325x]
price: {h100: 2.50, h200: 3.40, b200: 5.90, mi300x: 1.90, mi325x: 2.20} # examples: put your quotes here

workloads:
  assistant:
    model: llama-70b
    precision: fp8
    input_tokens: 2k
    output_tokens: 400
    requests_per_s: 25
    max_ttft_ms: 1500
  monthly-tune:
    model: llama-70b
    method: full
    tokens: 20B
    seq_len: 8k
    deadline_hours: 120
    goodput: 90%
    runs_per_year: 12
