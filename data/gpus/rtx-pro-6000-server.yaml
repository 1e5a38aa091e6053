name: NVIDIA RTX PRO 6000 Blackwell Server Edition
vendor: nvidia
architecture: blackwell-rtx
isa: sm_120
year: 2025
process: TSMC 4N
transistors_billions: 92.2
compute_units: 188
warp_width: 32
scratchpad_kib: 100
l2_mib: 128
memory_type: GDDR7
memory_gb: 96
usable_memory_gib: 94.971
bandwidth_gb_per_s: 1597
dense_tflops: {fp64_vector: 1.9, fp32: 120, tf32: 234, bf16: 467.8, fp8: 935.6, int8: 935.6, fp4: 1871.2}
fp8_flavour: ocp
power_w: 600
pcie_gen: 5
link_name: PCIe 5 x16
link_topology: pcie
link_gb_per_s: 64
peer_link_gb_per_s: 64
link_domain: 8
partitioning: mig
max_partitions: 4
gpus_per_node: 8
node_kw: 6.5
cooling: air
measured_allreduce_gb_per_s: {2: 38.6, 4: 26.4, 8: 24.7}
measured_allreduce_us: {2: 5.1, 4: 14.9, 8: 27.5}
notes:
  architecture: sm_120 is a different compile target from B200's sm_100
  bandwidth_gb_per_s: the server card; 1792 is often quoted
sources:
  nv_mig: [architecture, isa, memory_gb, partitioning, max_partitions]
  unverified: [year, scratchpad_kib, dense_tflops.fp64_vector, node_kw, cooling]
  nv_dies: [process, transistors_billions]
  device_log: [compute_units, warp_width, l2_mib, usable_memory_gib]
  nv_cards: [memory_type, bandwidth_gb_per_s, dense_tflops.fp32, dense_tflops.tf32]
  aic: [dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8, dense_tflops.fp4, power_w, pcie_gen,
    link_name, link_topology, link_gb_per_s, peer_link_gb_per_s, link_domain, gpus_per_node]
  vllm: [fp8_flavour]
  aic_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
