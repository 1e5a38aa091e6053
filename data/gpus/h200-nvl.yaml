name: NVIDIA H200 NVL
vendor: nvidia
architecture: hopper
isa: sm_90
year: 2024
process: TSMC 4N
transistors_billions: 80
compute_units: 132
warp_width: 32
scratchpad_kib: 228
l2_mib: 50
memory_type: HBM3e
memory_gb: 141
usable_memory_gib: 139.8
bandwidth_gb_per_s: 4800
dense_tflops: {fp64_vector: 30, fp64_matrix: 60, fp32: 60, tf32: 417.5, bf16: 835.5, fp8: 1670.5, int8: 1670.5}
fp8_flavour: ocp
power_w: 600
pcie_gen: 5
link_name: NVLink bridge
link_topology: bridge
link_gb_per_s: 450
peer_link_gb_per_s: 150
link_domain: 4
partitioning: mig
max_partitions: 7
gpus_per_node: 8
cooling: air
notes:
  link_domain: the bridge joins four cards; eight cross PCIe
  peer_link_gb_per_s: a third of the four-way bridge
  usable_memory_gib: read on an H200 of unknown form
sources:
  nv_mig: [architecture, isa, memory_gb, partitioning, max_partitions]
  nv_pcie_table: [year, cooling]
  aiwiki_h200: [process, transistors_billions]
  device_log: [compute_units, warp_width, usable_memory_gib]
  nv_smem: [scratchpad_kib]
  unverified: [l2_mib, peer_link_gb_per_s]
  vendor_quotes: [memory_type]
  nv_notes: [bandwidth_gb_per_s, dense_tflops.fp64_vector, dense_tflops.fp64_matrix, dense_tflops.fp32,
    dense_tflops.tf32, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8, pcie_gen, gpus_per_node]
  vllm: [fp8_flavour]
  stas_acc: [power_w]
  nv_cards: [link_name, link_topology, link_gb_per_s, link_domain]
