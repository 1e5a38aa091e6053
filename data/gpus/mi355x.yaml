name: AMD Instinct MI355X
vendor: amd
architecture: cdna4
isa: gfx950
year: 2025
process: TSMC N3P + N6
transistors_billions: 185
compute_units: 256
warp_width: 64
scratchpad_kib: 160
l2_mib: 32
infinity_cache_mib: 256
memory_type: HBM3e
memory_gb: 288
usable_memory_gib: 287.984
bandwidth_gb_per_s: 8000
dense_tflops: {fp64_vector: 78.6, fp64_matrix: 78.6, fp32: 157.3, bf16: 2516.6, fp8: 5033.2, int8: 5033.2, fp4: 10066.3}
fp8_flavour: ocp
power_w: 1400
pcie_gen: 5
link_name: Infinity Fabric (xGMI)
link_topology: full_mesh
link_gb_per_s: 537.6
peer_link_gb_per_s: 76.8
link_domain: 8
partitioning: partitions
max_partitions: 8
gpus_per_node: 8
node_kw: 14.5
cooling: liquid
measured_tflops: {bf16: 1565.0}
notes:
  link_gb_per_s: a group of n cards can use only n-1 of the seven links
  usable_memory_gib: from a log matched to this GPU by its size
sources:
  rocm_specs_cdna4: [architecture, isa, compute_units, warp_width, scratchpad_kib, l2_mib, infinity_cache_mib,
    memory_gb]
  cdna4_card: [year, process, dense_tflops.fp64_vector, dense_tflops.int8, pcie_gen, link_name, link_topology,
    link_gb_per_s, peer_link_gb_per_s, link_domain, partitioning, max_partitions, cooling]
  vendor_quotes: [transistors_billions]
  stas_acc: [memory_type, bandwidth_gb_per_s, power_w, measured_tflops]
  device_log: [usable_memory_gib]
  amd_matrix: [dense_tflops.fp64_matrix, dense_tflops.fp32, fp8_flavour]
  cdna4_card + ix_specs: [dense_tflops.bf16, dense_tflops.fp8, dense_tflops.fp4]
  ix_specs: [gpus_per_node]
  amd_nodes: [node_kw]
