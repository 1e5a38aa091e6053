name: AMD Instinct MI350X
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
dense_tflops: {fp64_vector: 72.1, fp64_matrix: 72.1, fp32: 144.2, bf16: 2306.9, fp8: 4613.8, int8: 4613.8, fp4: 9227.5}
fp8_flavour: ocp
power_w: 1000
pcie_gen: 5
link_name: Infinity Fabric (xGMI)
link_topology: full_mesh
link_gb_per_s: 537.6
peer_link_gb_per_s: 76.8
link_domain: 8
partitioning: partitions
max_partitions: 8
gpus_per_node: 8
cooling: air
notes:
  dense_tflops.bf16: this and the other derived rates are MI355X's, scaled by the clocks, 2.2 to 2.4 GHz
  link_gb_per_s: a group of n cards can use only n-1 of the seven links
  usable_memory_gib: from a log matched to this GPU by its size
sources:
  rocm_specs_cdna4: [architecture, isa, compute_units, warp_width, scratchpad_kib, l2_mib, infinity_cache_mib,
    memory_gb]
  cdna4_card: [year, process, dense_tflops.fp4, pcie_gen, link_name, link_topology, link_gb_per_s,
    peer_link_gb_per_s, link_domain, partitioning, max_partitions, cooling]
  vendor_quotes: [transistors_billions]
  stas_acc: [memory_type, bandwidth_gb_per_s, power_w]
  device_log: [usable_memory_gib]
  derived: [dense_tflops.fp64_vector, dense_tflops.fp64_matrix, dense_tflops.fp32, dense_tflops.bf16,
    dense_tflops.fp8, dense_tflops.int8]
  amd_matrix: [fp8_flavour]
  stas_net: [gpus_per_node]
