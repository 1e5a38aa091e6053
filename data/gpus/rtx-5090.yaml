name: NVIDIA GeForce RTX 5090
vendor: nvidia
product_line: geforce
architecture: blackwell-rtx
isa: sm_120
year: 2025
process: TSMC 4N
transistors_billions: 92.2
compute_units: 170
warp_width: 32
scratchpad_kib: 100
l2_mib: 96
memory_type: GDDR7
memory_gb: 32
usable_memory_gib: 31.36
bandwidth_gb_per_s: 1792
dense_tflops: {fp64_vector: 1.64, fp32: 104.8, tf32: 104.8, bf16: 209.5, fp8: 419, int8: 838, fp4: 1676}
fp8_flavour: ocp
power_w: 575
pcie_gen: 5
link_name: PCIe 5 x16
link_topology: pcie
link_gb_per_s: 64
peer_link_gb_per_s: 64
link_domain: 8
gpus_per_node: 8
cooling: air
measured_tflops: {bf16: 209.5}
notes:
  architecture: sm_120 is a different compile target from B200's sm_100
  dense_tflops: BF16 and FP8 accumulate in FP32, at half of the rates that many tables give; FP4 is not halved
  measured_tflops: held to the peak; four runs reach 222 to 242, as cards run above their rated clock
  link_gb_per_s: one log shows no peer-to-peer copies, so tensor parallelism may be slower than predicted
sources:
  device_log: [architecture, isa, warp_width, usable_memory_gib]
  unverified: [year, scratchpad_kib, dense_tflops.fp64_vector, link_domain, gpus_per_node]
  nv_dies: [process, transistors_billions]
  device_log + rtx_paper: [compute_units, l2_mib]
  gpumap + ix_fork: [memory_type, power_w]
  gpuhunt_034: [memory_gb]
  rtx_paper: [bandwidth_gb_per_s, dense_tflops.fp32, dense_tflops.tf32, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8,
    dense_tflops.fp4]
  vllm: [fp8_flavour]
  gpumap + kernel_notes: [pcie_gen]
  gpumap: [link_name, cooling]
  gpumap + price_oct: [link_topology]
  aisim: [link_gb_per_s, peer_link_gb_per_s]
  torch_runs: [measured_tflops]
