# Each offer is [provider, USD a card-hour], then the fewest cards sold where that is more than one.
# index.yaml has the sources and their credit.
- source: rental_dataset
  date: 2026-08-22
  offers:
    h100-sxm: [[tensordock, 1.91], [azure, 2.04, 8]]
    h100-unspecified: [[primeintellect, 0.94], [sfcompute, 1.81, 8], [spheron, 2.07], [vultr, 2.30, 8],
      [gcp, 5.88]]
    h100-nvl: [[azure, 1.29]]
    h200-sxm: [[spheron, 2.51], [gcp, 5.38]]
    mi325x: [[vultr, 2.00, 8]]
    a100-80gb: [[azure, 1.07, 8], [gcp, 2.27]]
    a100-40gb: [[azure, 0.75, 8], [aws, 1.63, 8], [gcp, 1.69]]
    l40s: [[spheron, 1.07]]
    b200: [[vultr, 3.20, 8], [gcp, 4.95], [spheron, 5.34]]
    b300: [[spheron, 4.70]]
    mi355x: [[vultr, 2.59, 8]]
    rtx-pro-6000-server: [[spheron, 1.20]]
- source: cost_study
  date: 2026-09-19
  offers:
    mi300x: [[azure, 1.11]]
- source: cliff_note
  date: 2026-05-18
  offers:
    mi300x: [[crusoe, 1.71]]
