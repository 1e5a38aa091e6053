# USD for a server of eight cards. All are second-hand; index.yaml has the sources.
listings:
  h100-sxm:
    - {low: 250000, high: 320000, date: 2026-05-04, source: cost_study}
    - {low: 215000, high: 285000, source: hw_list}
  h200-sxm:
    - {low: 320000, high: 420000, date: 2026-05-04, source: cost_study}
    - {low: 308000, high: 367000, source: hw_list}
  b200:
    - {low: 515000, high: 515000, date: 2026-02-13, source: cost_study}  # DGX B200
  mi300x:
    - {low: 249999, high: 249999, source: hw_list}
  mi325x:
    - {low: 261600, high: 263425, source: hw_list}

# The cost study's own estimates, with no listing behind them. Notes mention them; no sum uses them.
unverified:
  a100-80gb: [120000, 170000]
  b300: [560000, 660000]
  mi355x: [290000, 290000]
  rtx-pro-6000-server: [135000, 155000]
