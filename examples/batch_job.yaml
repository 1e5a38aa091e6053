# Summarise an archive once, then each week's new documents. Nobody waits, so spot prices will do.
version: 1

years: 1
model: qwen3-32b
precision: fp8
input_tokens: 6k
output_tokens: 300
price_list: spot

workloads:
  - name: archive
    requests: 20M
    deadline_hours: 168
  - name: weekly
    requests: 400k
    deadline_hours: 12
    runs_per_year: 52
