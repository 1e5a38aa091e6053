name: NVIDIA H100 PCIe
vendor: nvidia
architecture: hopper
isa: sm_90
year: 2022
process: TSMC 4N
transistors_billions: 80
compute_units: 114
warp_width: 32
scratchpad_kib: 228
l2_mib: 50
memory_type: HBM2e
memory_gb: 80
usable_memory_gib: 79.109
bandwidth_gb_per_s: 2000
dense_tflops: {fp64_vector: 26, fp64_matrix: 51, fp32: 51, tf32: 378, bf16: 756, fp8: 1513, int8: 1513}
fp8_flavour: ocp
power_w: 350
pcie_gen: 5
link_name: PCIe 5 x16
link_topology: pcie
link_gb_per_s: 64
peer_link_gb_per_s: 64
link_domain: 8
partitioning: mig
max_partitions: 7
gpus_per_node: 8
cooling: air
measured_bandwidth_gb_per_s: 1832
notes:
  link_gb_per_s: without the optional two-card NVLink bridge
  bandwidth_gb_per_s: another source gives 2039
sources:
  nv_mig: [architecture, isa, memory_gb, partitioning, max_partitions]
  stas_acc: [year, l2_mib, dense_tflops.fp32, dense_tflops.tf32, dense_tflops.bf16, dense_tflops.fp8,
    dense_tflops.int8]
  aiwiki_h200: [process, transistors_billions]
  device_log: [compute_units, warp_width, usable_memory_gib]
  nv_smem: [scratchpad_kib]
  nv_cards: [memory_type, dense_tflops.fp64_vector, dense_tflops.fp64_matrix, pcie_gen]
  aic: [bandwidth_gb_per_s, power_w, link_name, link_topology, link_gb_per_s, peer_link_gb_per_s, link_domain,
    gpus_per_node]
  vllm: [fp8_flavour]
  unverified: [cooling]
  rrze: [measured_bandwidth_gb_per_s]
