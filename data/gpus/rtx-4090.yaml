name: NVIDIA GeForce RTX 4090
vendor: nvidia
product_line: geforce
architecture: ada
isa: sm_89
year: 2022
process: TSMC 4N
transistors_billions: 76.3
compute_units: 128
warp_width: 32
scratchpad_kib: 100
l2_mib: 72
memory_type: GDDR6X
memory_gb: 24
usable_memory_gib: 23.52
bandwidth_gb_per_s: 1008
dense_tflops: {fp64_vector: 1.29, fp32: 82.6, tf32: 83, bf16: 165.2, fp8: 330.3, int8: 660.6}
fp8_flavour: ocp
power_w: 450
pcie_gen: 4
link_name: PCIe 4 x16
link_topology: pcie
link_gb_per_s: 32
peer_link_gb_per_s: 32
link_domain: 8
gpus_per_node: 8
cooling: air
measured_tflops: {bf16: 165.2}
notes:
  dense_tflops: BF16 and FP8 accumulate in FP32, at half of the rates that many tables give
  measured_tflops: held to the peak; six runs reach 162 to 173, as cards run above their rated clock
  link_gb_per_s: traffic between cards is said to pass through the host, so tensor parallelism may be slower than predicted
  memory_gb: hosts also rent cards refitted to 48 GB, and the slower 4090D
sources:
  device_log: [architecture, isa, warp_width, usable_memory_gib]
  unverified: [year, dense_tflops.fp64_vector]
  nv_dies: [process, transistors_billions]
  device_log + ada_paper: [compute_units, l2_mib]
  nv_smem: [scratchpad_kib]
  gpumap: [memory_type, dense_tflops.tf32, pcie_gen, link_name, cooling]
  gpuhunt_034: [memory_gb]
  ada_paper: [bandwidth_gb_per_s, dense_tflops.fp32, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8]
  vllm: [fp8_flavour]
  gpumap + kernel_notes: [power_w]
  gpumap + price_oct: [link_topology]
  aisim: [link_gb_per_s, peer_link_gb_per_s]
  price_oct: [link_domain, gpus_per_node]
  torch_runs: [measured_tflops]
