# Each offer is [provider, USD a card-hour], then the fewest cards sold where that is more than one.
# index.yaml has the sources and their credit.
# Most providers do not say which edition of the RTX PRO 6000 they rent.
- source: rental_dataset
  date: 2026-08-22
  offers:
    h100-sxm: [[tensordock, 2.25], [jarvislabs, 2.69], [massedcompute, 3.14, 8], [hyperstack, 3.20],
      [datacrunch, 3.25], [runpod, 3.29], [scaleway, 3.87, 2], [lambda, 3.99], [azure, 11.06, 8]]
    h100-unspecified: [[voltagepark, 1.99], [gmicloud, 2.00], [primeintellect, 2.43], [hyperstack, 2.50],
      [spheron, 2.64], [massedcompute, 2.73], [ovh, 2.99], [scaleway, 3.35], [latitude, 3.37], [nebius, 3.85],
      [crusoe, 3.90], [together, 3.99], [digitalocean, 4.41], [coreweave, 6.16, 8], [gcp, 9.80]]
    h100-nvl: [[massedcompute, 2.92, 2], [runpod, 3.19], [azure, 6.98]]
    h100-pcie: [[runpod, 2.89], [thundercompute, 3.19], [lambda, 3.29]]
    h200-sxm: [[gmicloud, 2.60], [primeintellect, 3.14], [hyperstack, 3.99], [jarvislabs, 3.99],
      [datacrunch, 4.00], [crusoe, 4.29], [digitalocean, 4.47], [nebius, 4.50], [runpod, 4.59],
      [spheron, 4.79], [together, 5.99], [ovh, 6.20, 8], [coreweave, 6.30, 8], [gcp, 9.31]]
    h200-nvl: [[massedcompute, 3.62], [runpod, 3.79]]
    mi300x: [[runpod, 2.39], [digitalocean, 2.59], [hotaisle, 2.99], [crusoe, 3.45]]
    mi325x: [[digitalocean, 3.80]]
    a100-80gb: [[massedcompute, 1.38], [runpod, 1.59], [hyperstack, 1.60], [datacrunch, 1.79],
      [tensordock, 1.80], [crusoe, 2.30], [lambda, 2.79], [gcp, 3.93], [azure, 4.10, 8]]
    a100-40gb: [[jarvislabs, 0.89], [datacrunch, 1.29], [gcp, 2.93], [azure, 3.40, 8]]
    l40s: [[massedcompute, 0.88], [spheron, 0.96], [runpod, 0.99], [nebius, 1.35], [datacrunch, 1.37],
      [crusoe, 1.50], [digitalocean, 1.57], [vultr, 1.67], [scaleway, 1.72], [ovh, 1.80], [aws, 1.86],
      [coreweave, 2.25, 8], [aws, 3.77, 8]]
    b200: [[primeintellect, 3.49], [gmicloud, 4.00], [hyperstack, 6.00], [datacrunch, 6.11], [lambda, 6.69],
      [runpod, 6.79], [nebius, 7.15], [together, 8.19], [coreweave, 8.60, 8], [gcp, 16.11]]
    b300: [[primeintellect, 4.99], [hyperstack, 7.40], [datacrunch, 7.50], [nebius, 7.85], [runpod, 7.89],
      [scaleway, 8.77, 8], [digitalocean, 11.19], [latitude, 16.00, 8]]
    mi350x: [[digitalocean, 6.16]]
    gh200: [[lambda, 2.29], [coreweave, 6.50]]
    rtx-pro-6000-server: [[nebius, 1.80], [hyperstack, 1.85], [datacrunch, 1.89], [jarvislabs, 1.89],
      [runpod, 2.09], [massedcompute, 2.19], [spheron, 2.31], [coreweave, 2.50, 8], [latitude, 6.00, 8]]
- source: cost_study
  date: 2026-09-19
  offers:
    h100-sxm: [[aws, 6.88]]
    h200-sxm: [[aws, 7.91]]
    mi300x: [[azure, 6.00], [oci, 6.00]]
    a100-80gb: [[aws, 3.43]]
    b200: [[oci, 14.00]]
    b300: [[oci, 15.00]]
    mi355x: [[oci, 8.60]]
    rtx-pro-6000-server: [[aws, 4.14]]
- source: rental_dataset
  date: 2026-10-31
  offers:
    gb200: [[gmicloud, 8.00]]
    gb300: [[datacrunch, 13.05]]
- source: cloud_board
  date: 2026-10-18
  offers:
    gb200: [[coreweave, 10.50, 4], [oci, 16.00, 4], [azure, 27.04, 4]]
    gb300: [[oci, 18.00, 4]]
