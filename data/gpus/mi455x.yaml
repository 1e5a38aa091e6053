name: AMD Instinct MI455X (one GPU of a Helios rack)
vendor: amd
status: announced
architecture: cdna5
year: 2026
process: TSMC 2 nm and 3 nm
transistors_billions: 320
compute_units: 256
l2_mib: 192
memory_type: HBM4
memory_gb: 432
bandwidth_gb_per_s: 23300
dense_tflops: {fp32: 315, bf16: 5033, fp8: 20133, int8: 5000, fp4: 40265}
fp8_flavour: ocp
link_name: UALink over Ethernet
link_topology: switch
link_gb_per_s: 1800
link_domain: 72
gpus_per_node: 4
gpus_per_rack: 72
cooling: liquid
notes:
  dense_tflops.fp8: disputed, as is FP4; one reference suspects that both include sparsity, and halves them
  bandwidth_gb_per_s: 19,600 before the launch
  compute_units: work-group processors
sources:
  landscape: [architecture, year, process, transistors_billions, compute_units, link_name, link_domain, gpus_per_rack]
  stas_acc + landscape: [l2_mib, memory_gb, bandwidth_gb_per_s]
  stas_acc: [memory_type, dense_tflops.fp32, dense_tflops.int8]
  landscape + mi455_notes: [dense_tflops.bf16, dense_tflops.fp8, dense_tflops.fp4]
  unverified: [fp8_flavour, link_topology, cooling]
  stas_net + mi455_notes: [link_gb_per_s]
  landscape + helios_pages: [gpus_per_node]
