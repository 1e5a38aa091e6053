# Each offer is [provider, USD a card-hour], then the fewest cards sold where that is more than one.
# index.yaml has the sources and their credit, and says which rows were left out.
- source: rental_dataset
  date: 2026-10-31
  offers:
    h100-sxm: [[hyperstack, 2.72]]
    h100-unspecified: [[hyperstack, 1.75]]
    h200-sxm: [[hyperstack, 2.79]]
    b200: [[hyperstack, 5.10]]
    a100-80gb: [[hyperstack, 1.36]]
    rtx-a6000: [[hyperstack, 0.35]]
    rtx-pro-6000-server: [[hyperstack, 1.30]]
- source: cost_study
  date: 2026-09-19
  supplement: true
  offers:
    mi300x: [[digitalocean, 1.91]]
