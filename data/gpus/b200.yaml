name: NVIDIA B200 (HGX)
vendor: nvidia
architecture: blackwell
isa: sm_100
year: 2024
process: TSMC 4NP
transistors_billions: 208
compute_units: 148
warp_width: 32
scratchpad_kib: 228
l2_mib: 126
memory_type: HBM3e
memory_gb: 180
usable_memory_gib: 178.351
bandwidth_gb_per_s: 7700
dense_tflops: {fp64_vector: 37, fp64_matrix: 37, fp32: 75, tf32: 1125, bf16: 2250, fp8: 4500, int8: 4500, fp4: 9000}
fp8_flavour: ocp
power_w: 1000
pcie_gen: 5
link_name: NVLink 5
link_topology: switch
link_gb_per_s: 900
peer_link_gb_per_s: 900
link_domain: 8
partitioning: mig
max_partitions: 7
gpus_per_node: 8
node_kw: 14.3
cooling: air
measured_tflops: {bf16: 1745.0, fp8: 3432.5}
measured_allreduce_gb_per_s: {2: 534.1, 4: 633.7, 8: 704.0}
measured_allreduce_us: {2: 7.1, 4: 7.4, 8: 8.1}
notes:
  bandwidth_gb_per_s: other sources give 8000
  node_kw: DGX B200
sources:
  nv_mig: [architecture, isa, memory_gb, partitioning, max_partitions]
  launch_dates: [year]
  nv_notes: [process, transistors_billions]
  device_log: [compute_units, warp_width, l2_mib, usable_memory_gib]
  nv_smem: [scratchpad_kib]
  stas_acc: [memory_type, dense_tflops.tf32, measured_tflops]
  aic: [bandwidth_gb_per_s, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8, dense_tflops.fp4, power_w,
    gpus_per_node]
  blackwell_table: [dense_tflops.fp64_vector, dense_tflops.fp64_matrix, dense_tflops.fp32]
  vllm: [fp8_flavour]
  mlperf_b200: [pcie_gen, cooling]
  ix_specs: [link_name, link_topology, link_gb_per_s, link_domain]
  stas_net: [peer_link_gb_per_s]
  vendor_quotes: [node_kw]
  aic_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
