name: NVIDIA A10G
vendor: nvidia
architecture: ampere
isa: sm_86
year: 2021
process: Samsung 8 nm
transistors_billions: 28.3
compute_units: 80
warp_width: 32
scratchpad_kib: 100
l2_mib: 6
memory_type: GDDR6
memory_gb: 24
usable_memory_gib: 22.06
bandwidth_gb_per_s: 600
dense_tflops: {fp32: 35, tf32: 35, bf16: 70, int8: 140}
power_w: 300
pcie_gen: 4
link_name: PCIe 4 x16
link_topology: pcie
link_gb_per_s: 32
peer_link_gb_per_s: 32
link_domain: 8
gpus_per_node: 8
cooling: air
notes:
  dense_tflops.bf16: well below the A10's 125, which some tables repeat for it
sources:
  device_log: [architecture, isa, compute_units, warp_width, usable_memory_gib]
  unverified: [year, process, transistors_billions, scratchpad_kib, l2_mib, dense_tflops.fp32, dense_tflops.tf32, dense_tflops.int8,
    power_w, pcie_gen, link_name, link_topology, link_gb_per_s, peer_link_gb_per_s, link_domain, gpus_per_node, cooling]
  baseten: [memory_type, memory_gb, bandwidth_gb_per_s]
  mfu_tables: [dense_tflops.bf16]
