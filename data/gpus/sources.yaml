# Grades: vendor; measured; log (pasted tool output); reference (a maintained third-party table);
# secondary (a copy of a vendor's page); weak.
rocm_specs:
  grade: vendor
  where: github:ROCm/ROCm@e396b489 docs/reference/gpu-arch-specs.rst
rocm_specs_cdna4:
  grade: vendor
  where: https://rocm.docs.amd.com/en/7.13.0-preview/reference/gpu-specs.html
rocm_mi250:
  grade: vendor
  where: github:ROCm/ROCm@e396b489 docs/conceptual/gpu-arch/mi250.md
rocm_mi300:
  grade: vendor
  where: github:ROCm/ROCm@e396b489 docs/conceptual/gpu-arch/mi300.md
amd_matrix:
  grade: vendor
  where: github:ROCm/rocm-blogs blogs/software-tools-optimization/matrix-cores-cdna/README.md
amd_maf:
  grade: vendor
  where: github:ROCm/rocm-blogs blogs/software-tools-optimization/measuring-max-achievable-flops-part2/README.md
    (2025-02)
amd_xgmi:
  grade: vendor
  where: github:ROCm/rocm-blogs blogs/software-tools-optimization/mi300x-rccl-xgmi/README.md (2025-03, RCCL 2.22.3)
amd_partition:
  grade: vendor
  where: github:ROCm/rocm-blogs blogs/software-tools-optimization/compute-memory-modes/README.md (2025-02)
nv_mig:
  grade: vendor
  where: https://docs.nvidia.com/datacenter/tesla/mig-user-guide/supported-gpus.html
nv_cutlass:
  grade: vendor
  where: github:NVIDIA/cutlass@7107b055 README.md
aic:
  grade: vendor
  where: github:ai-dynamo/aiconfigurator@095f58a5 aic-core/src/aiconfigurator_core/systems/<system>.yaml
aic_comm:
  grade: measured
  where: github:ai-dynamo/aiconfigurator@095f58a5 aic-core/src/aiconfigurator_core/systems/data/<system>/comm/{nccl,vllm}/<newest>/*.parquet;
    bus bandwidth taken as bytes/time x 2(n-1)/n
stas_acc:
  grade: reference
  where: github:stas00/ml-engineering@744d01e1 compute/accelerator/README.md (2026-08)
stas_net:
  grade: reference
  where: github:stas00/ml-engineering@744d01e1 network/README.md (2026-08)
ix_specs:
  grade: reference
  where: github:SemiAnalysisAI/InferenceX-app@77ca49a6 packages/app/src/lib/gpu-specs.ts
ix_const:
  grade: reference
  where: github:SemiAnalysisAI/InferenceX-app@77ca49a6 packages/app/src/lib/constants.ts
gpuhunt:
  grade: reference
  where: github:dstackai/gpuhunt@35841515 src/gpuhunt/_internal/constraints.py and src/gpuhunt/providers/*.py
vllm:
  grade: reference
  where: 'PyPI vllm 0.35.0 wheel: device names in tuned-kernel config file names, vllm/platforms/rocm.py'
azure_bench:
  grade: measured
  where: github:Azure/AI-benchmarking-guide@8fd0c6e Azure_Results/ND_{A100_v4,H100_v5,H200_v5}_results.md
rrze:
  grade: measured
  where: github:RRZE-HPC/gpu-benches@1038c5d gpu-stream/<gpu>.txt, full-occupancy row
gh200_ocl:
  grade: measured
  where: github:mredenti/PowerCapping configuration/OpenCL_benchmark.md
mlperf_h200:
  grade: vendor
  where: github:mlcommons/inference_results_v4.1 closed/NVIDIA/systems/H200-SXM-141GBx8_TRT_MaxQ.json
mlperf_b200:
  grade: reference
  where: github:mlcommons/inference_results_v6.0 closed/Nebius/systems/nebius_b200_n1.json
vendor_quotes:
  grade: secondary
  where: quotations from NVIDIA and AMD product pages, checked 2026-10-15 (public on GitHub; address not recorded)
nv_notes:
  grade: secondary
  where: transcription of the NVIDIA A100, H100, H200 and Blackwell pages (public on GitHub; address not recorded)
nv_h100_table:
  grade: secondary
  where: H100 SXM/NVL product table; two other copies agree (public on GitHub; address not recorded)
nv_pcie_table:
  grade: secondary
  where: table of NVIDIA PCIe cards (public on GitHub; address not recorded)
nv_cards:
  grade: secondary
  where: transcription of the H100 PCIe, H200 NVL and RTX PRO 6000 datasheets (public on GitHub; address not recorded)
nv_smem:
  grade: secondary
  where: quotations of the Hopper, Blackwell and Ada tuning guides (public on GitHub; address not recorded)
nv_smem_a100:
  grade: secondary
  where: https://github.com/numba/numba/issues/7897 (quotes the Ampere tuning guide)
nv_dies:
  grade: secondary
  where: notes citing NVIDIA white papers (public on GitHub; address not recorded)
cdna4_card:
  grade: secondary
  where: page-referenced digest of the MI355X datasheet and CDNA 4 white paper (public on GitHub; address not recorded)
aiwiki_h200:
  grade: secondary
  where: https://aiwiki.ai/wiki/nvidia_h200
aiwiki_b300:
  grade: secondary
  where: https://aiwiki.ai/wiki/nvidia_dgx_b300
blackwell_table:
  grade: secondary
  where: https://zdszero.github.io/Computer/Artificial_Intelligence/Hardware.html (Blackwell datasheet table)
lockwood_b300:
  grade: secondary
  where: https://glennklockwood.com/garden/processors/B300
itkb_b300:
  grade: secondary
  where: https://itkb.uw.cz/2026/06/nvidia-h200-vs-b300-precisions-cores.html
sth_b300:
  grade: secondary
  where: https://www.nextron.no/article/index?id=asus&subid=serve-the-home-review&urlname=asus-xa-nb3i-e12-review-a-massive-8x-nvidia-b300-gpu-server
launch_dates:
  grade: secondary
  where: https://rooflinenotes.dev/accelerators/
mi325_press:
  grade: secondary
  where: https://www.svethardware.cz/amd-predstavilo-instinct-mi325x-s-256gb-pameti-hbm3e-slibuje-i-vykonnejsi-mi355x/61224
mi250_press:
  grade: secondary
  where: https://zexron.com/amd-mi250-x-aldebaran-as-mcm-with-up-to-479-teraflop-s-and-560-watt-tdp
hf_hw:
  grade: secondary
  where: github:huggingface/huggingface.js packages/tasks/src/hardware-amd.ts
servnet:
  grade: secondary
  where: https://www.servnetuk.com/research/ai-servers
amd_nodes:
  grade: weak
  where: planning figures in a sizing tool, no OEM document behind them (public on GitHub; address not recorded)
cost_study:
  grade: weak
  where: cost study of 2026-09-19 (public on GitHub; address not recorded)
mig_b300:
  grade: secondary
  where: https://github.com/aws/sagemaker-hyperpod-cli/pull/403/files
device_log:
  grade: log
  where: device properties or PyTorch messages pasted in public files on GitHub; addresses not recorded
derived:
  grade: derived
  where: arithmetic on other figures; see the note
unverified:
  grade: unverified
  where: not confirmed in any source
assumed:
  grade: unverified
  where: memory_gb read as decimal gigabytes
user:
  grade: user
  where: given by you
