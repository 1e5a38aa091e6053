name: NVIDIA H200 SXM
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
dense_tflops: {fp64_vector: 34, fp64_matrix: 67, fp32: 67, tf32: 494.5, bf16: 989, fp8: 1979, int8: 1979}
fp8_flavour: ocp
power_w: 700
pcie_gen: 5
link_name: NVLink 4
link_topology: switch
link_gb_per_s: 450
peer_link_gb_per_s: 450
link_domain: 8
partitioning: mig
max_partitions: 7
gpus_per_node: 8
node_kw: 10.2
cooling: air
measured_tflops: {bf16: 794.5, fp8: 1453.4}
measured_bandwidth_gb_per_s: 4150
measured_allreduce_gb_per_s: {2: 315.1, 4: 348.4, 8: 460.5}
measured_allreduce_us: {2: 4.6, 4: 4.8, 8: 5.2}
notes:
  link_gb_per_s: marketed as 900, the sum of both directions
  node_kw: DGX H200; its source could not confirm it
  measured_tflops: BF16 was run on an H100, which has the same compute
sources:
  nv_mig: [architecture, isa, memory_gb, partitioning, max_partitions]
  aiwiki_h200: [year, process, transistors_billions]
  stas_acc: [compute_units, l2_mib, dense_tflops.fp32, dense_tflops.tf32, dense_tflops.bf16, dense_tflops.fp8,
    dense_tflops.int8, measured_tflops]
  device_log: [warp_width, usable_memory_gib]
  nv_smem: [scratchpad_kib]
  vendor_quotes: [memory_type]
  nv_notes: [bandwidth_gb_per_s, dense_tflops.fp64_vector, dense_tflops.fp64_matrix]
  vllm: [fp8_flavour]
  aic: [power_w, gpus_per_node]
  mlperf_h200: [pcie_gen, cooling]
  ix_specs: [link_name, link_topology, link_gb_per_s, link_domain]
  stas_net: [peer_link_gb_per_s]
  cost_study: [node_kw]
  azure_bench: [measured_bandwidth_gb_per_s]
  aic_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
