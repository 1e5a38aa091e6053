# Each offer is [provider, USD a card-hour], then the fewest cards sold where that is more than one.
# index.yaml has the sources and their credit, and says which rows were left out.
- source: rental_dataset
  date: 2026-10-31
  offers:
    h100-sxm: [[tensordock, 1.91], [azure, 2.04, 8], [datacrunch, 2.40]]
    h100-unspecified: [[primeintellect, 0.94], [together, 1.99], [spheron, 2.20]]
    h100-nvl: [[azure, 1.29]]
    h200-sxm: [[together, 2.99], [datacrunch, 3.13], [spheron, 3.35]]
    b200: [[together, 4.09], [datacrunch, 4.44], [spheron, 5.25]]
    b300: [[together, 4.99], [datacrunch, 5.68], [spheron, 5.84]]
    gb300: [[datacrunch, 6.53]]
    a100-80gb: [[azure, 1.06, 8], [datacrunch, 1.12]]
    a100-40gb: [[azure, 0.74, 8], [datacrunch, 0.80]]
    l40s: [[datacrunch, 0.95], [spheron, 1.05]]
    rtx-a6000: [[datacrunch, 0.41]]
    rtx-6000-ada: [[datacrunch, 0.75]]
    rtx-pro-6000-server: [[spheron, 1.11], [datacrunch, 1.32]]
- source: cost_study
  date: 2026-09-19
  supplement: true
  offers:
    mi300x: [[azure, 1.11, 8]]
- source: cliff_note
  date: 2026-05-18
  supplement: true
  offers:
    mi300x: [[crusoe, 1.71]]
