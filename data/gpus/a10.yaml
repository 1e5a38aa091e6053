name: NVIDIA A10
vendor: nvidia
architecture: ampere
isa: sm_86
year: 2021
process: Samsung 8 nm
transistors_billions: 28.3
compute_units: 72
warp_width: 32
scratchpad_kib: 100
l2_mib: 6
memory_type: GDDR6
memory_gb: 24
usable_memory_gib: 22.06
bandwidth_gb_per_s: 600
dense_tflops: {fp64_vector: 0.49, fp32: 31.2, tf32: 62.5, bf16: 125, int8: 250}
power_w: 150
pcie_gen: 4
link_name: PCIe 4 x16
link_topology: pcie
link_gb_per_s: 32
peer_link_gb_per_s: 32
link_domain: 4
gpus_per_node: 4
cooling: air
notes:
  usable_memory_gib: read on an A10G, whose driver reports the same total
  gpus_per_node: the largest cloud shape
sources:
  gpuhunt_034: [architecture, isa]
  card_db: [year, link_name]
  card_db + gpumap: [process, transistors_billions, compute_units, l2_mib]
  device_log: [warp_width, usable_memory_gib]
  unverified: [scratchpad_kib, dense_tflops.fp64_vector]
  baseten: [memory_type, memory_gb]
  baseten + card_db: [bandwidth_gb_per_s]
  spec_table + gpumap: [dense_tflops.fp32, dense_tflops.tf32, dense_tflops.bf16]
  sheet_index + gpumap: [dense_tflops.int8]
  device_log + gpumap: [power_w]
  device_log + card_db: [pcie_gen]
  gpumap: [link_topology, cooling]
  aisim: [link_gb_per_s, peer_link_gb_per_s]
  sky_catalog: [link_domain, gpus_per_node]
