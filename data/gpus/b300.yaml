name: NVIDIA B300 (HGX)
vendor: nvidia
architecture: blackwell
isa: sm_103
year: 2025
process: TSMC 4NP
transistors_billions: 208
compute_units: 148
warp_width: 32
scratchpad_kib: 228
l2_mib: 126
memory_type: HBM3e
memory_gb: 270
usable_memory_gib: 267.69
bandwidth_gb_per_s: 7750
dense_tflops: {fp64_vector: 1.25, fp64_matrix: 1.25, fp32: 75, tf32: 1125, bf16: 2250, fp8: 4500, int8: 153.5, fp4: 14000}
fp8_flavour: ocp
power_w: 1100
pcie_gen: 6
link_name: NVLink 5
link_topology: switch
link_gb_per_s: 900
peer_link_gb_per_s: 900
link_domain: 8
partitioning: mig
max_partitions: 7
gpus_per_node: 8
node_kw: 14.5
cooling: air or liquid
measured_tflops: {bf16: 1769.0, fp8: 3353.3}
measured_bandwidth_gb_per_s: 6850
measured_allreduce_gb_per_s: {2: 543.7, 4: 638.5, 8: 703.6}
measured_allreduce_us: {2: 7.0, 4: 7.2, 8: 7.8}
notes:
  memory_gb: also marketed as 288
  bandwidth_gb_per_s: other sources give 8000
  dense_tflops.int8: NVIDIA's figure; one table gives 4500
  dense_tflops.fp4: other sources give 12600 and 13500
  measured_bandwidth_gb_per_s: reads only
sources:
  nv_cutlass: [architecture, isa]
  aiwiki_b300: [year]
  nv_notes: [process]
  itkb_b300: [transistors_billions]
  device_log: [compute_units, warp_width, scratchpad_kib, l2_mib, usable_memory_gib,
    measured_bandwidth_gb_per_s]
  stas_acc: [memory_type, dense_tflops.tf32, measured_tflops]
  gpuhunt: [memory_gb]
  aic: [bandwidth_gb_per_s, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8, dense_tflops.fp4, power_w,
    pcie_gen, gpus_per_node]
  lockwood_b300: [dense_tflops.fp64_vector, dense_tflops.fp64_matrix, dense_tflops.fp32]
  vllm: [fp8_flavour]
  ix_specs: [link_name, link_topology, link_gb_per_s, link_domain]
  stas_net: [peer_link_gb_per_s]
  mig_b300: [partitioning, max_partitions]
  unverified: [node_kw]
  sth_b300: [cooling]
  aic_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
