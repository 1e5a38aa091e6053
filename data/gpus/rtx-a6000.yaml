name: NVIDIA RTX A6000
vendor: nvidia
architecture: ampere
isa: sm_86
year: 2020
process: Samsung 8 nm
transistors_billions: 28.3
compute_units: 84
warp_width: 32
scratchpad_kib: 100
l2_mib: 6
memory_type: GDDR6
memory_gb: 48
usable_memory_gib: 47.54
bandwidth_gb_per_s: 768
dense_tflops: {fp64_vector: 0.6, fp32: 38.7, tf32: 77.4, bf16: 154.8, int8: 309.7}
power_w: 300
pcie_gen: 4
link_name: PCIe 4 x16
link_topology: pcie
link_gb_per_s: 32
peer_link_gb_per_s: 32
link_domain: 8
gpus_per_node: 8
cooling: air
measured_tflops: {bf16: 123.3}
notes:
  measured_tflops: a single run
  link_topology: a pair of cards can take an NVLink bridge, but the rented hosts seen have none
sources:
  device_log: [architecture, isa, compute_units, warp_width, usable_memory_gib]
  card_db: [year, pcie_gen, link_name]
  card_db + gpumap: [process, transistors_billions, l2_mib, memory_type, bandwidth_gb_per_s, dense_tflops.fp32]
  unverified: [scratchpad_kib, dense_tflops.fp64_vector]
  gpuhunt_034: [memory_gb]
  gpumap: [dense_tflops.tf32, cooling]
  mfu_tables + gpumap: [dense_tflops.bf16, dense_tflops.int8]
  device_log + card_db: [power_w]
  price_oct: [link_topology]
  aisim: [link_gb_per_s, peer_link_gb_per_s]
  sky_catalog: [link_domain, gpus_per_node]
  torch_runs: [measured_tflops]
