name: NVIDIA H20
vendor: nvidia
architecture: hopper
isa: sm_90
year: 2024
process: TSMC 4N
transistors_billions: 80
compute_units: 78
warp_width: 32
scratchpad_kib: 228
l2_mib: 60
memory_type: HBM3
memory_gb: 96
usable_memory_gib: 95.0
bandwidth_gb_per_s: 4000
dense_tflops: {fp64_vector: 1, fp32: 44, tf32: 74, bf16: 148, fp8: 296, int8: 296}
fp8_flavour: ocp
power_w: 400
pcie_gen: 5
link_name: NVLink 4
link_topology: switch
link_gb_per_s: 450
peer_link_gb_per_s: 450
link_domain: 8
partitioning: mig
max_partitions: 7
gpus_per_node: 8
cooling: air
measured_tflops: {bf16: 142.3}
notes:
  memory_gb: a 141 GB variant, H20-3e, is also sold
  measured_tflops: 96% of the peak, since the card has so little compute for its power
  dense_tflops: from unofficial pages, as no NVIDIA data sheet was found
sources:
  device_log: [architecture, isa, compute_units, warp_width, usable_memory_gib, link_domain, gpus_per_node]
  unverified: [year, pcie_gen, link_topology, peer_link_gb_per_s, partitioning, max_partitions, cooling]
  aiwiki_h200: [process, transistors_billions]
  nv_smem: [scratchpad_kib]
  gpumap + h20_pages: [l2_mib]
  h20_pages + gpumap: [memory_type, memory_gb, dense_tflops.fp64_vector, dense_tflops.fp32, dense_tflops.int8, power_w]
  h20_pages: [bandwidth_gb_per_s, dense_tflops.tf32, dense_tflops.bf16, link_name]
  gpumap: [dense_tflops.fp8]
  vllm: [fp8_flavour]
  h20_pages + device_log: [link_gb_per_s]
  torch_runs: [measured_tflops]
