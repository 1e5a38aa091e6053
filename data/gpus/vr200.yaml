name: NVIDIA Vera Rubin NVL72 (one GPU)
vendor: nvidia
status: announced
architecture: rubin
isa: sm_107
year: 2026
transistors_billions: 336
compute_units: 224
warp_width: 32
scratchpad_kib: 228
memory_type: HBM4
memory_gb: 288
bandwidth_gb_per_s: 19200
dense_tflops: {fp32: 130, tf32: 2000, bf16: 4000, fp8: 17500, fp4: 35000}
fp8_flavour: ocp
pcie_gen: 6
link_name: NVLink 6
link_topology: switch
link_gb_per_s: 1500
peer_link_gb_per_s: 1500
link_domain: 72
gpus_per_node: 4
gpus_per_rack: 72
cooling: liquid
notes:
  bandwidth_gb_per_s: as of 2026-11; an earlier NVIDIA article says 22,000
  dense_tflops.fp4: 50,000 with sparsity
  link_gb_per_s: half of the stated 3 TB/s, which is read as both ways added; other sources say 1,800
sources:
  ix_rubin: [architecture, isa, scratchpad_kib]
  rubin_page: [year, link_domain, gpus_per_rack]
  landscape: [transistors_billions, compute_units]
  unverified: [warp_width, fp8_flavour, link_topology, peer_link_gb_per_s, gpus_per_node, cooling]
  stas_acc: [memory_type, dense_tflops.tf32]
  rubin_page + stas_acc: [memory_gb]
  rubin_page + landscape: [bandwidth_gb_per_s]
  stas_acc + rubin_page: [dense_tflops.fp32, dense_tflops.bf16, dense_tflops.fp8, dense_tflops.fp4]
  stas_net: [pcie_gen, link_name]
  derived: [link_gb_per_s]
