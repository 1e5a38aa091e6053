name: NVIDIA H100 SXM
vendor: nvidia
architecture: hopper
isa: sm_90
year: 2022
process: TSMC 4N
transistors_billions: 80
compute_units: 132
warp_width: 32
scratchpad_kib: 228
l2_mib: 50
memory_type: HBM3
memory_gb: 80
usable_memory_gib: 79.179
bandwidth_gb_per_s: 3350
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
measured_tflops: {bf16: 794.5, fp8: 1402.6}
measured_bandwidth_gb_per_s: 2970
measured_allreduce_gb_per_s: {2: 318.3, 4: 350.2, 8: 445.0}
measured_allreduce_us: {2: 4.5, 4: 4.8, 8: 5.3}
notes:
  link_gb_per_s: marketed as 900, the sum of both directions
  node_kw: DGX H100
sources:
  nv_mig: [architecture, isa, partitioning, max_partitions]
  stas_acc: [year, compute_units, l2_mib, memory_type, dense_tflops.fp32, dense_tflops.tf32,
    dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8, measured_tflops]
  aiwiki_h200: [process, transistors_billions]
  device_log: [warp_width, usable_memory_gib]
  nv_smem: [scratchpad_kib]
  vendor_quotes: [memory_gb]
  aic: [bandwidth_gb_per_s, power_w, gpus_per_node]
  nv_h100_table: [dense_tflops.fp64_vector, dense_tflops.fp64_matrix, pcie_gen]
  vllm: [fp8_flavour]
  ix_specs: [link_name, link_topology, link_gb_per_s, link_domain]
  stas_net: [peer_link_gb_per_s]
  servnet: [node_kw, cooling]
  azure_bench: [measured_bandwidth_gb_per_s]
  aic_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
