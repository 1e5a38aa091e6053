name: AMD Instinct MI325X
vendor: amd
architecture: cdna3
isa: gfx942
year: 2024
process: TSMC 5 nm + 6 nm
transistors_billions: 153
compute_units: 304
warp_width: 64
scratchpad_kib: 64
l2_mib: 32
infinity_cache_mib: 256
memory_type: HBM3e
memory_gb: 256
usable_memory_gib: 255.984
bandwidth_gb_per_s: 6000
dense_tflops: {fp64_vector: 81.7, fp64_matrix: 163.4, fp32: 163.4, tf32: 653.7, bf16: 1307.4, fp8: 2614.9, int8: 2614.9}
fp8_flavour: fnuz
power_w: 1000
pcie_gen: 5
link_name: Infinity Fabric (xGMI)
link_topology: full_mesh
link_gb_per_s: 448
peer_link_gb_per_s: 64
link_domain: 8
partitioning: partitions
max_partitions: 8
gpus_per_node: 8
node_kw: 12.5
cooling: air or liquid
measured_tflops: {bf16: 784.9}
vendor_measured_tflops: {bf16: 843, fp8: 1519}
notes:
  link_gb_per_s: a group of n cards can use only n-1 of the seven links
  fp8_flavour: E4M3 reaches 240, where OCP reaches 448
  usable_memory_gib: from a log matched to this GPU by its size
sources:
  rocm_specs: [architecture, isa, compute_units, warp_width, scratchpad_kib, l2_mib, infinity_cache_mib,
    memory_gb]
  launch_dates: [year]
  mi325_press: [process, transistors_billions]
  vendor_quotes: [memory_type, bandwidth_gb_per_s]
  device_log: [usable_memory_gib]
  rocm_mi300: [dense_tflops.fp64_vector, dense_tflops.int8, pcie_gen]
  amd_matrix: [dense_tflops.fp64_matrix, dense_tflops.fp32, dense_tflops.bf16, dense_tflops.fp8, fp8_flavour]
  stas_acc: [dense_tflops.tf32, measured_tflops]
  vendor_quotes + stas_acc: [power_w]
  ix_specs: [link_name, link_topology, link_gb_per_s, link_domain, gpus_per_node]
  stas_net: [peer_link_gb_per_s]
  amd_partition: [partitioning, max_partitions]
  amd_nodes: [node_kw]
  unverified: [cooling]
  amd_maf: [vendor_measured_tflops]
