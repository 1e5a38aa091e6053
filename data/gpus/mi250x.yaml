name: AMD Instinct MI250X
vendor: amd
architecture: cdna2
isa: gfx90a
year: 2021
process: TSMC 6 nm
transistors_billions: 58
compute_units: 220
warp_width: 64
scratchpad_kib: 64
l2_mib: 16
devices_per_card: 2
memory_type: HBM2e
memory_gb: 128
usable_memory_gib: 127.969
bandwidth_gb_per_s: 3280
dense_tflops: {fp64_vector: 47.9, fp64_matrix: 95.7, fp32: 47.9, bf16: 383, int8: 383}
power_w: 560
pcie_gen: 4
link_name: Infinity Fabric (xGMI)
link_topology: partial_mesh
link_gb_per_s: 350
peer_link_gb_per_s: 50
in_package_link_gb_per_s: 200
link_domain: 8
gpus_per_node: 4
cooling: air or liquid
measured_bandwidth_gb_per_s: 2450
notes:
  devices_per_card: software sees two GPUs, each with half of the memory, bandwidth and compute
  measured_bandwidth_gb_per_s: twice the triad rate of an MI210, which is one such die
  power_w: peak; the TDP is 500
  link_gb_per_s: wiring is irregular, and several links stay inside the package
sources:
  rocm_specs: [architecture, isa, compute_units, warp_width, scratchpad_kib, l2_mib, memory_gb]
  hf_hw: [year]
  mi250_press: [process, transistors_billions, dense_tflops.fp64_vector, dense_tflops.fp64_matrix]
  rocm_mi250: [devices_per_card, memory_type, pcie_gen, link_name, link_topology, peer_link_gb_per_s,
    in_package_link_gb_per_s, link_domain, gpus_per_node]
  device_log: [usable_memory_gib]
  stas_acc: [bandwidth_gb_per_s, dense_tflops.fp32, dense_tflops.bf16, dense_tflops.int8, power_w]
  stas_net: [link_gb_per_s]
  unverified: [cooling]
  rrze: [measured_bandwidth_gb_per_s]
