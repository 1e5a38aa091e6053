# A chat service whose evenings are three times its mean, with a small model that screens each message.
version: 1

gpu: [h100, h200, b200, mi300x, mi325x]
precision: fp8
requests_per_s: 12
peak_requests_per_s: 36 # the fleets are sized for this
autoscale: true # and rented cards follow the day's load
percentile: 99 # of the requests must meet the targets
min_replicas: 2 # so that one can fail

workloads:
  chat:
    model: llama-70b
    input_tokens: 1500
    input_tokens_p99: 6k
    output_tokens: 350
    output_tokens_p99: 1500
    context: 16k
    max_ttft_ms: 1500
    max_tpot_ms: 40
  moderation:
    model: llama-3.1-8b
    input_tokens: 600
    output_tokens: 10
    max_ttft_ms: 200
