# $3M to spend and 120 kW in the hall: which servers give the most tokens?
version: 1
name: cluster

model: llama-70b
precision: fp8
max_tpot_ms: 50

objective: throughput
budget_usd: 3M
max_power_kw: 120

price_list: owned
years: 4
electricity_usd_per_kwh: 0.11
pue: 1.3
