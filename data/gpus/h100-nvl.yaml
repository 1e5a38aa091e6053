name: NVIDIA H100 NVL (one card)
vendor: nvidia
architecture: hopper
isa: sm_90
year: 2023
process: TSMC 4N
transistors_billions: 80
compute_units: 132
warp_width: 32
scratchpad_kib: 228
l2_mib: 60
memory_type: HBM3
memory_gb: 94
usable_memory_gib: 93.1
bandwidth_gb_per_s: 3938
dense_tflops: {fp64_vector: 30, fp64_matrix: 60, fp32: 60, tf32: 417.5, bf16: 835.5, fp8: 1670.5, int8: 1670.5}
fp8_flavour: ocp
power_w: 400
pcie_gen: 5
link_name: NVLink bridge
link_topology: bridge
link_gb_per_s: 300
peer_link_gb_per_s: 300
link_domain: 2
partitioning: mig
max_partitions: 7
gpus_per_node: 8
cooling: air
measured_bandwidth_gb_per_s: 3700
notes:
  link_domain: the bridge joins a pair; larger groups cross PCIe
  power_w: can be set from 350 to 400
  measured_bandwidth_gb_per_s: a short burst; the same card sustained 2300 to 2500
sources:
  nv_mig: [architecture, isa, memory_gb, partitioning, max_partitions]
  nv_pcie_table: [year, memory_type, bandwidth_gb_per_s, link_domain]
  aiwiki_h200: [process, transistors_billions]
  device_log: [compute_units, warp_width, l2_mib, usable_memory_gib, measured_bandwidth_gb_per_s]
  nv_smem: [scratchpad_kib]
  nv_h100_table: [dense_tflops.fp64_vector, dense_tflops.fp64_matrix, dense_tflops.fp32, dense_tflops.tf32,
    dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8, pcie_gen, link_name, link_topology, link_gb_per_s,
    peer_link_gb_per_s, cooling]
  vllm: [fp8_flavour]
  stas_acc: [power_w]
  unverified: [gpus_per_node]
