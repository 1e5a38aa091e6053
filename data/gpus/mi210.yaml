name: AMD Instinct MI210
vendor: amd
architecture: cdna2
isa: gfx90a
year: 2022
process: TSMC 6 nm
transistors_billions: 29.1
compute_units: 104
warp_width: 64
scratchpad_kib: 64
l2_mib: 8
memory_type: HBM2e
memory_gb: 64
usable_memory_gib: 63.98
bandwidth_gb_per_s: 1638
dense_tflops: {fp64_vector: 22.6, fp64_matrix: 45.3, fp32: 22.6, bf16: 181, int8: 181}
power_w: 300
pcie_gen: 4
link_name: PCIe 4 x16
link_topology: pcie
link_gb_per_s: 32
peer_link_gb_per_s: 32
link_domain: 8
gpus_per_node: 8
cooling: air
measured_bandwidth_gb_per_s: 1225
notes:
  bandwidth_gb_per_s: 4,096 bits at 3.2 Gb/s
  link_topology: its three Infinity Fabric links probably need a bridge, which is not assumed
  usable_memory_gib: HIP's total, not PyTorch's
sources:
  rocm_specs: [architecture, isa, compute_units, warp_width, scratchpad_kib, l2_mib, memory_gb]
  anand_mi210: [year, process, transistors_billions, memory_type, dense_tflops.fp64_vector, dense_tflops.fp64_matrix,
    dense_tflops.fp32, dense_tflops.int8, power_w, pcie_gen, link_name, link_topology]
  device_log: [usable_memory_gib]
  derived: [bandwidth_gb_per_s]
  amd_blog_mi210 + anand_mi210: [dense_tflops.bf16]
  aisim: [link_gb_per_s, peer_link_gb_per_s]
  unverified: [link_domain, gpus_per_node, cooling]
  rrze: [measured_bandwidth_gb_per_s]
