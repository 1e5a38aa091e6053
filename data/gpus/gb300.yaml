name: NVIDIA GB300 NVL72
vendor: nvidia
architecture: blackwell
isa: sm_103
year: 2025
process: TSMC 4NP
transistors_billions: 208
compute_units: 152
warp_width: 32
scratchpad_kib: 228
l2_mib: 126
memory_type: HBM3e
memory_gb: 278
usable_memory_gib: 276.5
bandwidth_gb_per_s: 8000
dense_tflops: {fp32: 80, tf32: 1250, bf16: 2500, fp8: 5000, int8: 165, fp4: 15000}
fp8_flavour: ocp
power_w: 1400
pcie_gen: 5
link_name: NVLink 5
link_topology: switch
link_gb_per_s: 900
peer_link_gb_per_s: 900
link_domain: 72
partitioning: mig
max_partitions: 7
gpus_per_node: 4
gpus_per_rack: 72
node_kw: 7.5
cooling: liquid
measured_allreduce_gb_per_s: {2: 544.8, 4: 634.9}
measured_allreduce_us: {2: 7.4, 4: 7.4}
notes:
  memory_gb: usually sold as 288
  usable_memory_gib: from two logs that were matched to this GPU by their size
  scratchpad_kib: read on B300
  l2_mib: read on B300
  dense_tflops.int8: NVIDIA's figure; one table gives 5000
  node_kw: from NVIDIA's example of a rack of 135 kW
sources:
  aisim: [architecture, isa, bandwidth_gb_per_s, dense_tflops.fp32, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8,
    power_w, pcie_gen, link_gb_per_s, gpus_per_node, gpus_per_rack]
  aiwiki_gb300: [year, cooling]
  landscape: [process, transistors_billions]
  kernel_notes: [compute_units]
  device_log: [warp_width, scratchpad_kib, l2_mib, usable_memory_gib]
  ix_fork: [memory_type, link_name, link_topology]
  ix_fork + oci_shapes: [memory_gb]
  stas_acc: [dense_tflops.tf32, node_kw]
  aisim + landscape: [dense_tflops.fp4]
  vllm: [fp8_flavour]
  stas_net: [peer_link_gb_per_s]
  aisim + ix_fork: [link_domain]
  unverified: [partitioning, max_partitions]
  aisim_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
