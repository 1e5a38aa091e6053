# Each offer is [provider, USD a card-hour], then the fewest cards sold where that is more than one.
# index.yaml has the sources and their credit, and says which rows were left out.
# Most providers do not say which edition of the RTX PRO 6000 they rent.
- source: rental_dataset
  date: 2026-10-31
  offers:
    h100-sxm: [[tensordock, 2.25], [massedcompute, 3.14], [hyperstack, 3.20], [thundercompute, 3.20],
      [jarvislabs, 3.49], [runpod, 3.99], [lambda, 3.99, 8], [datacrunch, 4.79], [aws, 6.88, 8],
      [azure, 11.06, 8]]
    h100-unspecified: [[voltagepark, 1.99], [primeintellect, 2.43], [hyperstack, 2.50], [gmicloud, 2.60],
      [spheron, 2.64], [massedcompute, 2.73], [ovh, 2.99], [runcrate, 3.55], [crusoe, 3.90], [together, 3.99],
      [digitalocean, 4.41], [nebius, 4.50], [coreweave, 6.16, 8]]
    h100-nvl: [[massedcompute, 2.92, 2], [runpod, 3.19], [azure, 6.98]]
    h100-pcie: [[lambda, 3.29]]
    h200-sxm: [[primeintellect, 3.14], [gmicloud, 3.20], [hyperstack, 3.99], [crusoe, 4.29],
      [digitalocean, 4.47], [jarvislabs, 4.59], [runcrate, 4.63], [spheron, 4.80], [runpod, 5.29],
      [nebius, 5.40], [together, 5.99], [ovh, 6.20, 8], [datacrunch, 6.25], [coreweave, 6.31, 8],
      [aws, 7.91, 8]]
    h200-nvl: [[massedcompute, 3.62]]
    gh200: [[lambda, 2.29], [spheron, 3.02], [coreweave, 6.50]]
    b200: [[primeintellect, 3.49], [gmicloud, 5.00], [hyperstack, 6.00], [lambda, 6.69, 8], [runpod, 7.99],
      [together, 8.19], [spheron, 8.39], [nebius, 8.50], [coreweave, 8.60, 8], [datacrunch, 8.87]]
    b300: [[primeintellect, 4.99], [hyperstack, 7.40], [crusoe, 8.96], [runpod, 8.99], [nebius, 9.50],
      [together, 9.99], [digitalocean, 11.19], [datacrunch, 11.35], [runcrate, 11.57], [spheron, 12.42]]
    gb200: [[gmicloud, 8.00]]
    gb300: [[datacrunch, 13.05]]
    a100-80gb: [[massedcompute, 1.38], [hyperstack, 1.60], [runpod, 1.79], [tensordock, 1.80],
      [datacrunch, 2.25], [crusoe, 2.30], [lambda, 2.79, 8], [aws, 3.43, 8], [azure, 4.10, 8]]
    a100-40gb: [[jarvislabs, 0.89], [datacrunch, 1.61], [lambda, 1.99], [aws, 2.74, 8], [azure, 3.40, 8]]
    a10: [[ovh, 1.00], [lambda, 1.29], [runcrate, 1.68]]
    l4: [[jarvislabs, 0.44], [runpod, 0.59], [aws, 0.80], [ovh, 1.00], [runcrate, 1.24]]
    l40s: [[runcrate, 0.54], [spheron, 0.96], [massedcompute, 0.97], [runpod, 1.09], [nebius, 1.35],
      [crusoe, 1.50], [digitalocean, 1.57], [ovh, 1.80], [aws, 1.86], [datacrunch, 1.90], [coreweave, 2.25, 8]]
    rtx-a6000: [[thundercompute, 0.35], [tensordock, 0.45], [hyperstack, 0.50], [massedcompute, 0.57],
      [runcrate, 0.57], [runpod, 0.59], [datacrunch, 0.83], [lambda, 1.09]]
    rtx-6000-ada: [[tensordock, 0.75], [spheron, 0.78], [massedcompute, 0.79], [runpod, 0.99], [runcrate, 1.04],
      [datacrunch, 1.50], [digitalocean, 1.57]]
    rtx-pro-6000-server: [[nebius, 1.80], [hyperstack, 1.85], [jarvislabs, 2.19], [massedcompute, 2.19],
      [spheron, 2.35], [runcrate, 2.44], [runpod, 2.49], [coreweave, 2.50, 8], [datacrunch, 2.65]]
    rtx-4090: [[tensordock, 0.35], [spheron, 0.48], [runcrate, 0.57], [runpod, 0.89]]
    rtx-5090: [[spheron, 0.68], [gpuwerk, 0.89], [runcrate, 0.91], [runpod, 1.19]]
    mi300x: [[digitalocean, 2.59], [hotaisle, 2.99], [crusoe, 3.45], [spheron, 3.59]]
    mi325x: [[digitalocean, 3.80]]
    mi350x: [[digitalocean, 6.16]]
- source: cloud_board
  date: 2026-10-18
  supplement: true
  offers:
    h100-sxm: [[oci, 10.00, 8]]
    h200-sxm: [[oci, 10.00, 8], [azure, 10.60, 8]]
    b200: [[oci, 14.00, 8]]
    b300: [[oci, 15.00, 8]]
    gb200: [[coreweave, 10.50, 4], [oci, 16.00, 4], [azure, 27.04, 4]]
    gb300: [[oci, 18.00, 4]]
- source: cost_study
  date: 2026-09-19
  supplement: true
  offers:
    mi300x: [[azure, 6.00, 8], [oci, 6.00, 8]]
    mi355x: [[oci, 8.60, 8]]
