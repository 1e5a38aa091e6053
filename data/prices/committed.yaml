# Each offer is [provider, USD a card-hour], then the fewest cards sold where that is more than one.
# index.yaml has the sources and their credit.
- source: cost_study
  date: 2026-09-19
  offers:
    h100-sxm: [[hyperstack, 2.72]]
    h200-sxm: [[hyperstack, 2.79]]
    mi300x: [[digitalocean, 1.91]]
    b200: [[hyperstack, 5.10]]
