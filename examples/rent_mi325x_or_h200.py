"""An article's case for MI325X: eight cards at mid-2026 spot prices, half used for three years.

Its arithmetic holds. Its prices are unverified, and below any that we found, so the same question is asked
again of a provider that rents both GPUs.
"""

import gpusel

for price_list in "clusterbid-spot", "digitalocean":
    answer = gpusel.tco("mi325x", "h200", gpu_count=8, years=3, utilization="50%", price_list=price_list)
    mi325x, h200 = (row.rent_usd for row in answer.rows)
    print(f"{price_list}: MI325X ${mi325x:,.0f}, H200 ${h200:,.0f}, {1 - mi325x / h200:.0%} less")
