name: NVIDIA RTX 6000 Ada Generation
vendor: nvidia
architecture: ada
isa: sm_89
year: 2022
process: TSMC 4N
transistors_billions: 76.3
compute_units: 142
warp_width: 32
scratchpad_kib: 100
l2_mib: 96
memory_type: GDDR6
memory_gb: 48
usable_memory_gib: 47.48
bandwidth_gb_per_s: 960
dense_tflops: {fp64_vector: 1.4, fp32: 91.1, tf32: 182, bf16: 364, fp8: 728.5, int8: 728}
fp8_flavour: ocp
power_w: 300
pcie_gen: 4
link_name: PCIe 4 x16
link_topology: pcie
link_gb_per_s: 32
peer_link_gb_per_s: 32
link_domain: 8
gpus_per_node: 8
cooling: air
notes:
  usable_memory_gib: probably about 3 GiB less with ECC on
sources:
  device_log: [architecture, isa, compute_units, warp_width, scratchpad_kib, usable_memory_gib]
  unverified: [year, l2_mib, dense_tflops.fp64_vector, link_domain, gpus_per_node]
  nv_dies: [process, transistors_billions]
  ada6000_sheet: [memory_type, memory_gb, bandwidth_gb_per_s, dense_tflops.fp32, dense_tflops.fp8, power_w, pcie_gen,
    link_name, link_topology, cooling]
  gpumap: [dense_tflops.tf32, dense_tflops.bf16, dense_tflops.int8]
  vllm: [fp8_flavour]
  aisim: [link_gb_per_s, peer_link_gb_per_s]
