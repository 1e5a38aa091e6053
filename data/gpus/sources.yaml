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
  where: github:ai-dynamo/aiconfigurator@095f58a5 aic-core/src/aiconfigurator_core/systems/data/<system>/comm/{nccl,vllm}/<newest>/*.parquet,
    turned into bus bandwidth
stas_acc:
  grade: reference
  where: github:stas00/ml-engineering@744d01e1 compute/accelerator/README.md (2026-08)
stas_net:
  grade: reference
  where: github:stas00/ml-engineering@744d01e1 network/README.md (2026-08)
ix_specs:
  grade: reference
  where: github:SemiAnalysisAI/InferenceX-app@77ca49a6 packages/app/src/lib/gpu-specs.ts
gpuhunt:
  grade: reference
  where: github:dstackai/gpuhunt@35841515 src/gpuhunt/_internal/constraints.py and src/gpuhunt/providers/*.py
vllm:
  grade: reference
  where: 'vLLM 0.35.0: platforms/rocm.py, and the names of its kernel configurations'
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
  where: Excerpts of both vendors' product pages, as of 2026-10-15 (on GitHub, at an address that we do not have)
nv_notes:
  grade: secondary
  where: A copy of NVIDIA's pages for A100, H100, H200 and Blackwell (on GitHub, at an address that we do not have)
nv_h100_table:
  grade: secondary
  where: A copy of the table for H100 SXM and NVL, which two others confirm (on GitHub, at an address that we do
    not have)
nv_pcie_table:
  grade: secondary
  where: A list of NVIDIA's PCIe cards (on GitHub, at an address that we do not have)
nv_cards:
  grade: secondary
  where: 'A copy of three data sheets: RTX PRO 6000, H200 NVL and H100 PCIe (on GitHub, at an address that we do
    not have)'
nv_smem:
  grade: secondary
  where: Excerpts of NVIDIA's tuning guides for Ada, Hopper and Blackwell (on GitHub, at an address that we do not
    have)
nv_smem_a100:
  grade: secondary
  where: https://github.com/numba/numba/issues/7897 (quotes the Ampere tuning guide)
nv_dies:
  grade: secondary
  where: Someone's notes on NVIDIA's white papers (on GitHub, at an address that we do not have)
cdna4_card:
  grade: secondary
  where: A summary, with page numbers, of AMD's CDNA 4 white paper and MI355X data sheet (on GitHub, at an address
    that we do not have)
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
  where: A sizing tool's assumptions, which cite no server maker (on GitHub, at an address that we do not have)
cost_study:
  grade: weak
  where: A study of costs dated 2026-09-19 (on GitHub, at an address that we do not have)
mig_b300:
  grade: secondary
  where: https://github.com/aws/sagemaker-hyperpod-cli/pull/403/files
device_log:
  grade: log
  where: What PyTorch and the drivers printed for various users (on GitHub, at an address that we do not have)
aiwiki_gb300:
  grade: secondary
  where: https://aiwiki.ai/wiki/nvidia_gb300_nvl72
kernel_notes:
  grade: log
  where: hardware notes in public kernel code on GitHub
ix_fork:
  grade: reference
  where: github:vngcloud/InferenceX-app@7fe6d62 (a 2026-08-15 fork of the SemiAnalysis app) packages/app/src/lib/gpu-specs.ts and packages/constants/src/gpu-keys.ts
aisim:
  grade: vendor
  where: aisimulate 0.13.0.dev202610270000000085 wheel, aisimulate_core/systems/<system>.yaml
rack_pages:
  grade: weak
  where: https://awesomeagents.ai/hardware/nvidia-gb200-nvl72, its GB300 page, and https://kshirol-dev.github.io/learnAI/AIInfrastructure/08-training-clusters.html
aisim_comm:
  grade: measured
  where: aisimulate 0.13.0.dev202610270000000085 wheel, aisimulate_core/systems/data/<system>/comm/
gb200_sheet:
  grade: secondary
  where: github:atineoSE/coding-model-seeks-gpu@cbdfc2f pipeline/pipeline/sources/gb200_specs.md (copy of the Blackwell datasheet)
landscape:
  grade: secondary
  where: 'a public file on GitHub: notes current to 2026-09, each linked to an NVIDIA or AMD page'
oci_shapes:
  grade: secondary
  where: 'a public file on GitHub: copy of the OCI compute shapes page'
torch_runs:
  grade: measured
  where: github:zzc0721/torch-performance-test-data@9d82827 (users' own PyTorch matmul timings, on untuned shapes)
gpumap:
  grade: secondary
  where: github:lamonoai/gpumap@a2dfba2 nvidia/GPU.md (it has slips, so its rates were cross-checked)
price_oct:
  grade: reference
  where: github:adriannutiu/gpu-rental-prices@d741a1e2, the snapshot of 2026-10-31 (GPU rental price data by gpurentalprices.com, CC BY 4.0)
spec_table:
  grade: secondary
  where: github:winston-zhang-orz/gpu-specs specs.md
gpuhunt_034:
  grade: reference
  where: gpuhunt 0.1.34 wheel, gpuhunt/_internal/constraints.py
card_db:
  grade: secondary
  where: https://sysrqmts.com/ru/gpus/compare/nvidia-a10-pcie-vs-nvidia-quadro-rtx-4000 and https://sysrqmts.com/es/gpus/compare/nvidia-rtx-a6000-vs-nvidia-tesla-p40
sky_catalog:
  grade: reference
  where: 'github:skypilot-org/skypilot-catalog catalogs/v8: oci@0082b043, shadeform@002363da, nebius@01f02515, common@001ca549 (versions of unknown date)'
baseten:
  grade: secondary
  where: https://www.baseten.co/blog/nvidia-a10-vs-a10g-for-ml-model-inference/
sheet_index:
  grade: secondary
  where: github:astroC86/gpu-datasheet README.md
mfu_tables:
  grade: secondary
  where: several public training scripts' tables of peak rates
ada6000_sheet:
  grade: secondary
  where: github:atineoSE/coding-model-seeks-gpu@cbdfc2f pipeline/pipeline/sources/rtx6000ada_specs.md (copy of the datasheet)
ada_paper:
  grade: secondary
  where: Appendix A of NVIDIA's Ada white paper, as three files on GitHub quote it
rtx_paper:
  grade: secondary
  where: Table 3 of NVIDIA's RTX Blackwell white paper, as several files on GitHub quote it
h20_pages:
  grade: weak
  where: https://zangshuxian.com/new/674733024499207168, https://willitrunai.com/es/gpus/h20-96gb and https://ke60.top/article/1471031.html
anand_mi210:
  grade: secondary
  where: https://www.anandtech.com/show/17326/amd-releases-instinct-mi210-accelerator-cdna-2-on-a-pcie-card
amd_blog_mi210:
  grade: vendor
  where: github:ROCm/rocm-blogs@c9a603f blogs/artificial-intelligence/llm-inference-optimize/README.md
rubin_page:
  grade: secondary
  where: NVIDIA's Vera Rubin NVL72 page up to 2026-11-25, as several files on GitHub report it
ix_rubin:
  grade: reference
  where: github:vngcloud/InferenceX-app@7fe6d62 packages/app/content/blog/vera-rubin-nvl72-vs-gb200-nvl72-inference.mdx
mi455_notes:
  grade: secondary
  where: AMD's MI455X page and CDNA 5 white paper, as several files on GitHub cite them
helios_pages:
  grade: weak
  where: https://awesomeagents.ai/hardware/amd-helios/ and https://awesomeagents.ai/hardware/amd-mi455x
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
