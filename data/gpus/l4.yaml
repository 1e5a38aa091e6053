name: NVIDIA L4
vendor: nvidia
architecture: ada
isa: sm_89
year: 2023
process: TSMC 4N
transistors_billions: 35.8
compute_units: 58
warp_width: 32
scratchpad_kib: 100
l2_mib: 48
memory_type: GDDR6
memory_gb: 24
usable_memory_gib: 22.03
bandwidth_gb_per_s: 300
dense_tflops: {fp64_vector: 0.47, fp32: 30.3, tf32: 60, bf16: 121, fp8: 242, int8: 242}
fp8_flavour: ocp
power_w: 72
pcie_gen: 4
link_name: PCIe 4 x16
link_topology: pcie
link_gb_per_s: 32
peer_link_gb_per_s: 32
link_domain: 8
gpus_per_node: 8
cooling: air
measured_tflops: {bf16: 70.9}
notes:
  measured_tflops: a single run
  usable_memory_gib: some hosts report 80 MiB less
sources:
  aisim: [architecture, isa, memory_gb, bandwidth_gb_per_s, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8, power_w,
    pcie_gen, link_name, link_topology, link_gb_per_s, peer_link_gb_per_s, link_domain]
  unverified: [year, transistors_billions, l2_mib, memory_type]
  nv_dies: [process]
  device_log: [compute_units, warp_width, usable_memory_gib]
  nv_smem: [scratchpad_kib]
  gpumap + spec_table: [dense_tflops.fp64_vector, dense_tflops.fp32]
  spec_table + gpumap: [dense_tflops.tf32]
  vllm: [fp8_flavour]
  aisim + price_oct: [gpus_per_node]
  gpumap: [cooling]
  torch_runs: [measured_tflops]
