name: NVIDIA L40S
vendor: nvidia
architecture: ada
isa: sm_89
year: 2023
process: TSMC 4N
transistors_billions: 76.3
compute_units: 142
warp_width: 32
scratchpad_kib: 100
l2_mib: 96
memory_type: GDDR6
memory_gb: 48
usable_memory_gib: 44.521
bandwidth_gb_per_s: 864
dense_tflops: {fp64_vector: 1.4, fp32: 91.6, tf32: 183, bf16: 362, fp8: 733, int8: 733}
fp8_flavour: ocp
power_w: 350
pcie_gen: 4
link_name: PCIe 4 x16
link_topology: pcie
link_gb_per_s: 32
peer_link_gb_per_s: 32
link_domain: 8
gpus_per_node: 8
cooling: air
measured_bandwidth_gb_per_s: 830
measured_allreduce_gb_per_s: {2: 20.1, 4: 5.2, 8: 1.4}
measured_allreduce_us: {2: 6.2, 4: 17.5, 8: 27.4}
notes:
  measured_bandwidth_gb_per_s: triad rate of an L40
  measured_allreduce_gb_per_s: one host; other PCIe layouts differ
sources:
  aic: [architecture, isa, bandwidth_gb_per_s, power_w, pcie_gen, link_name, link_topology, link_gb_per_s,
    peer_link_gb_per_s, link_domain, gpus_per_node]
  nv_pcie_table: [year]
  nv_dies: [process, transistors_billions]
  device_log: [compute_units, warp_width, usable_memory_gib]
  nv_smem: [scratchpad_kib]
  unverified: [l2_mib, dense_tflops.fp64_vector, cooling]
  stas_acc: [memory_type, memory_gb, dense_tflops.fp32, dense_tflops.tf32, dense_tflops.bf16,
    dense_tflops.fp8, dense_tflops.int8]
  vllm: [fp8_flavour]
  rrze: [measured_bandwidth_gb_per_s]
  aic_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
