name: NVIDIA GH200 (96 GB)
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
memory_gb: 96
usable_memory_gib: 95.0
bandwidth_gb_per_s: 4000
dense_tflops: {fp64_vector: 34, fp64_matrix: 67, fp32: 67, tf32: 494.5, bf16: 989, fp8: 1979, int8: 1979}
fp8_flavour: ocp
power_w: 900
pcie_gen: 5
link_topology: none
link_domain: 1
partitioning: mig
max_partitions: 7
gpus_per_node: 1
cooling: air or liquid
measured_tflops: {bf16: 828.6, fp8: 1535.0}
measured_bandwidth_gb_per_s: 3783
notes:
  usable_memory_gib: the total that OpenCL reports
  measured_tflops: run on the 900 W HBM3e variant
  power_w: the cap that nvidia-smi shows
  gpus_per_node: as usually rented
sources:
  nv_mig: [architecture, isa, memory_gb, partitioning, max_partitions]
  unverified: [year, l2_mib, dense_tflops.fp64_vector, dense_tflops.fp64_matrix, pcie_gen, link_topology,
    link_gb_per_s, cooling]
  aiwiki_h200: [process, transistors_billions]
  gh200_ocl: [compute_units, usable_memory_gib]
  device_log: [warp_width, power_w]
  nv_smem: [scratchpad_kib]
  stas_acc: [memory_type, bandwidth_gb_per_s, dense_tflops.fp32, dense_tflops.tf32, dense_tflops.bf16,
    dense_tflops.fp8, dense_tflops.int8, measured_tflops]
  vllm: [fp8_flavour]
  gpuhunt: [link_domain, gpus_per_node]
  rrze: [measured_bandwidth_gb_per_s]
