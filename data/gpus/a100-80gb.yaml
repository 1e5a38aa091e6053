name: NVIDIA A100 80GB SXM
vendor: nvidia
architecture: ampere
isa: sm_80
year: 2020
process: TSMC N7
transistors_billions: 54.2
compute_units: 108
warp_width: 32
scratchpad_kib: 164
l2_mib: 40
memory_type: HBM2e
memory_gb: 80
usable_memory_gib: 79.25
bandwidth_gb_per_s: 2039
dense_tflops: {fp64_vector: 9.7, fp64_matrix: 19.5, fp32: 19.5, tf32: 156, bf16: 312, int8: 624}
power_w: 400
pcie_gen: 4
link_name: NVLink 3
link_topology: switch
link_gb_per_s: 300
peer_link_gb_per_s: 300
link_domain: 8
partitioning: mig
max_partitions: 7
gpus_per_node: 8
node_kw: 6.5
cooling: air
measured_tflops: {bf16: 271.2}
measured_bandwidth_gb_per_s: 1700
measured_allreduce_gb_per_s: {2: 193.0, 4: 216.7, 8: 222.3}
measured_allreduce_us: {2: 5.3, 4: 6.0, 8: 6.5}
notes:
  usable_memory_gib: from a log matched to this GPU by its size
sources:
  nv_mig: [architecture, isa, memory_gb, partitioning, max_partitions]
  stas_acc: [year, compute_units, l2_mib, dense_tflops.fp32, dense_tflops.tf32, dense_tflops.bf16,
    dense_tflops.int8, power_w, measured_tflops]
  nv_dies: [process, transistors_billions]
  device_log: [warp_width, usable_memory_gib]
  nv_smem_a100: [scratchpad_kib]
  vendor_quotes: [memory_type]
  aic: [bandwidth_gb_per_s, pcie_gen, link_domain, gpus_per_node]
  nv_notes: [dense_tflops.fp64_vector, dense_tflops.fp64_matrix]
  stas_net: [link_name, link_topology, link_gb_per_s, peer_link_gb_per_s]
  unverified: [node_kw, cooling]
  azure_bench: [measured_bandwidth_gb_per_s]
  aic_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
