# Coding agents: each step sends the whole history again, so a prefix cache could reuse most of a long prompt.
version: 1
name: agents

gpu: [h200, b200, gb200, mi325x, mi355x]
model: qwen3-coder-480b-a35b
precision: fp8
kv_precision: fp8
input_tokens: 48k
cached_input_tokens: 44k
output_tokens: 600
context: 128k

users: 400 # agents at work at once
think_time_s: 15 # running tools between steps
max_ttft_ms: 3000
max_tpot_ms: 30
