"""An article's case for MI300X: 64 cards owned for three years, at both ends of its ranges.

The inputs are the article's own, and unverified. It gives cooling and licences for eight nodes, counts no
rack space, and compares equal numbers of cards, not equal throughput. Its power bill implies a PUE of 1.25.
"""

import gpusel

NODES, YEARS = 8, 3
ENDS = {
    "low": {
        "node_price_usd": {"h200": 280_000, "mi300x": 180_000},
        "node_kw": {"h200": 8, "mi300x": 9},
        "cooling_usd_per_node": {"h200": 200_000 / NODES, "mi300x": 220_000 / NODES},
        "support_usd_per_node_year": {"h200": 50_000 / NODES / YEARS, "mi300x": 0},
        "porting_usd": {"mi300x": 50_000},
    },
    "high": {
        "node_price_usd": {"h200": 380_000, "mi300x": 220_000},
        "node_kw": {"h200": 10, "mi300x": 11},
        "cooling_usd_per_node": {"h200": 300_000 / NODES, "mi300x": 320_000 / NODES},
        "support_usd_per_node_year": {"h200": 100_000 / NODES / YEARS, "mi300x": 30_000 / NODES / YEARS},
        "porting_usd": {"mi300x": 200_000},
    },
}

for end, inputs in ENDS.items():
    answer = gpusel.tco(
        "h200",
        "mi300x",
        gpu_count=8 * NODES,
        years=YEARS,
        utilization=1,
        electricity_usd_per_kwh=0.08,
        pue=1.25,
        rack_usd_per_kw_month=0,
        **inputs,
    )
    h200, mi300x = (row.own_usd for row in answer.rows)
    print(f"{end}: H200 ${h200:,.0f}, MI300X ${mi300x:,.0f}, {1 - mi300x / h200:.0%} less")
