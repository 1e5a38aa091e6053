name: NVIDIA GB200 NVL72
vendor: nvidia
architecture: blackwell
isa: sm_100
year: 2024
process: TSMC 4NP
transistors_billions: 208
compute_units: 152
warp_width: 32
scratchpad_kib: 228
l2_mib: 126
memory_type: HBM3e
memory_gb: 186
usable_memory_gib: 184.31
bandwidth_gb_per_s: 8000
dense_tflops: {fp64_vector: 40, fp64_matrix: 40, fp32: 80, tf32: 1250, bf16: 2500, fp8: 5000, int8: 5000, fp4: 10000}
fp8_flavour: ocp
power_w: 1200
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
node_kw: 6.7
cooling: liquid
measured_tflops: {bf16: 1822.0, fp8: 3615.6}
measured_allreduce_gb_per_s: {2: 529.8, 4: 628.1, 8: 699.7, 16: 730.8}
measured_allreduce_us: {2: 5.4, 4: 5.4}
notes:
  memory_gb: often sold as 192
  node_kw: a rack's nominal 120 kW over its 18 nodes, switches included
  measured_allreduce_gb_per_s: groups of 8 and 16 span nodes, and were run on an older NCCL
sources:
  aisim: [architecture, isa, dense_tflops.fp32, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.int8, dense_tflops.fp4,
    power_w, link_gb_per_s, gpus_per_node, gpus_per_rack]
  aiwiki_gb300: [year]
  landscape: [process, transistors_billions]
  kernel_notes: [compute_units]
  device_log: [warp_width, usable_memory_gib]
  nv_smem: [scratchpad_kib]
  stas_acc: [l2_mib, dense_tflops.tf32, measured_tflops]
  gb200_sheet: [memory_type, memory_gb, dense_tflops.fp64_vector, dense_tflops.fp64_matrix, pcie_gen, partitioning, max_partitions]
  aisim + gb200_sheet: [bandwidth_gb_per_s]
  vllm: [fp8_flavour]
  ix_fork: [link_name, link_topology]
  stas_net: [peer_link_gb_per_s]
  aisim + ix_fork: [link_domain]
  derived: [node_kw]
  rack_pages: [cooling]
  aisim_comm: [measured_allreduce_gb_per_s, measured_allreduce_us]
