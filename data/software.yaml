# What runs on each architecture, as read in source code and docs up to 2026-12-25. Nothing was run on a GPU.
#   native   the project itself supports it
#   limited  it runs, within the `limits` given
#   port     a fork or a separate backend exists, which you install
#   rework   your own code has to change
#   none     it does not run
# `support`, `instead`, `limits` and `unverified` take a vendor or an architecture; the architecture wins.
# `unverified` marks what was recalled or inferred rather than read.
# `packages` are PyPI and conda names, with * for any text. An exact name wins, then the first pattern to match.
# `brings` marks a library that installs the `runtime` packages, and lists what else its GPU builds install.
# `brings_too` names libraries that it installs, with all that they bring.
# `becomes` picks another row by the major version, or by the subdirectory of a repository.
# `namesake` is an unrelated PyPI package; ours comes from a URL, or has that version.

architectures: # oldest first; blackwell is sm_100 and sm_103, not the sm_120 of RTX cards
  nvidia: [ampere, ada, hopper, blackwell]
  amd: [cdna2, cdna3, cdna4]

oldest_cuda: {hopper: [11, 8], blackwell: [12, 8], blackwell-rtx: [12, 8]} # unverified

libraries:
  pytorch:
    name: PyTorch
    aliases: [libtorch]
    packages: [torch, torchvision, torchaudio, pytorch, pytorch-gpu]
    imports: [torch]
    brings: []
    support: {nvidia: native, amd: native}
    note: The ROCm build keeps the torch.cuda API.
    sources: [rocm_compat, vllm_rocm]
  transformers:
    name: Transformers
    aliases: [hugging-face, hugging-face-transformers]
    packages: [transformers, accelerate, peft, trl, diffusers, sentence-transformers]
    imports: [transformers]
    support: {nvidia: native, amd: native}
    note: These reach the GPU through PyTorch, whose row this repeats.
    sources: [rocm_compat]
  jax:
    name: JAX
    packages: [jax, jaxlib, jax-cuda*, jax-rocm*]
    imports: [jax]
    brings: []
    support: {nvidia: native, amd: native}
    unverified: [nvidia]
    sources: [rocm_compat, primus]
  tensorflow:
    name: TensorFlow
    packages: [tensorflow, tensorflow-gpu, tensorflow-rocm]
    imports: [tensorflow]
    brings: []
    support: {nvidia: native, amd: port}
    instead: {amd: tensorflow-rocm}
    unverified: [nvidia, cdna4]
    sources: [rocm_compat]
  vllm:
    name: vLLM
    packages: [vllm, vllm-flash-attn, vllm-nccl-cu*]
    imports: [vllm]
    brings: [xformers, cupy-cuda*, nvmath-python, nixl-cu*, nvtx, amdsmi, aiter, amd-aiter]
    brings_too: [flashinfer]
    support: {nvidia: native, amd: native}
    note: The wheel on PyPI is built for CUDA; ROCm wheels come from vLLM's own index. CDNA 4 takes ROCm 7.0 or later.
    sources: [vllm_rocm, vllm_src]
  sglang:
    name: SGLang
    packages: [sglang, sgl-kernel, sglang-kernel]
    imports: [sglang]
    brings: [flash-attn-4, sgl-deep-ep, nvidia-mathdx, nvidia-modelopt, nvshmem4py-*, nixl-cu*, amdsmi, aiter, amd-aiter]
    brings_too: [flashinfer]
    support: {nvidia: native, amd: native, cdna2: none}
    instead: {cdna2: vLLM}
    note: Its AMD kernels build only for gfx942 and gfx950.
    sources: [sglang_src, sglang_rocm]
  atom:
    name: ATOM
    support: {nvidia: none, amd: none, cdna4: native}
    instead: {nvidia: vLLM or TensorRT-LLM, amd: vLLM}
    note: AMD's own engine. Every published run of it is on CDNA 4, so no other generation is promised.
    sources: [atom]
  tensorrt-llm:
    name: TensorRT-LLM
    aliases: [trtllm]
    packages: [tensorrt-llm]
    imports: [tensorrt_llm]
    brings: [flash-attn-4, nvidia-modelopt*, nvtx]
    brings_too: [flashinfer]
    support: {nvidia: native, amd: none}
    instead: {amd: vLLM or SGLang, cdna2: vLLM}
    sources: [trtllm_hw]
  tensorrt:
    name: TensorRT
    aliases: [trt]
    packages: [tensorrt, torch-tensorrt, tensorrt-*, nvidia-tensorrt, torch2trt]
    imports: [tensorrt, torch_tensorrt]
    support: {nvidia: native, amd: none}
    instead: {amd: "MIGraphX, which has a different API"}
    unverified: [nvidia]
    sources: [rocm_compat, rocm_components]
  nemo:
    name: NeMo
    packages: [nemo-toolkit]
    imports: [nemo.collections]
    support: {nvidia: native, amd: none}
    instead: {amd: Primus}
    unverified: [nvidia, amd]
    note: No source was read for this row.
  megatron:
    name: Megatron-LM
    packages: [megatron-core, megatron-lm]
    imports: [megatron]
    support: {nvidia: native, amd: port}
    instead: {amd: the ROCm/Megatron-LM fork or Primus}
    limits: {cdna2: only partly supported}
    unverified: [nvidia, cdna2]
    sources: [rocm_megatron, primus]
  transformer-engine:
    name: Transformer Engine
    packages: [transformer-engine, transformer-engine-*]
    imports: [transformer_engine]
    brings: [nvidia-cudnn-frontend]
    support: {nvidia: native, ampere: limited, amd: port}
    instead: {amd: the ROCm/TransformerEngine fork}
    limits: {ampere: no FP8, cdna2: "no FP8, and only older releases build"}
    sources: [te_nv, te_rocm]
  deepspeed:
    name: DeepSpeed
    packages: [deepspeed]
    imports: [deepspeed]
    brings: [nvidia-ml-py, pynvml]
    support: {nvidia: native, amd: native}
    unverified: [ada, blackwell, cdna4]
    sources: [deepspeed, rocm_training]
  fsdp:
    name: FSDP
    aliases: [fsdp2]
    support: {nvidia: native, amd: native}
    unverified: [nvidia, cdna4]
    note: Part of PyTorch.
    sources: [rocm_training]
  triton:
    name: Triton
    packages: [triton, torchtriton, pytorch-triton, pytorch-triton-rocm, triton-rocm]
    imports: [triton]
    support: {nvidia: native, amd: native}
    note: The kernel language, not the inference server.
    sources: [triton, vllm_rocm]
  flash-attn:
    name: FlashAttention 2
    aliases: [flash-attention, flash-attn-2, fa2]
    packages: [flash-attn]
    imports: [flash_attn]
    becomes: {"3": flash-attn-3, "4": flash-attn-4, hopper: flash-attn-3, flash_attn/cute: flash-attn-4}
    support: {nvidia: native, amd: port}
    instead: {amd: its own Composable Kernel or Triton backend}
    sources: [flash_attn]
  flash-attn-3:
    name: FlashAttention 3
    aliases: [fa3]
    packages: [flash-attn-3, flashattn-hopper]
    imports: [flash_attn_interface, flash_attn_3]
    support: {nvidia: none, hopper: native, amd: rework, cdna2: none}
    instead: {nvidia: FlashAttention 2, blackwell: FlashAttention 2 or 4, amd: AITER's attention kernels, cdna2: FlashAttention 2}
    sources: [flash_attn, te_rocm]
  flash-attn-4:
    name: FlashAttention 4
    aliases: [fa4]
    packages: [flash-attn-4]
    imports: [flash_attn.cute]
    support: {nvidia: none, hopper: native, blackwell: native, amd: none}
    instead: {nvidia: FlashAttention 2, amd: FlashAttention 2}
    unverified: [ampere, ada, amd]
    sources: [flash_attn]
  flashinfer:
    name: FlashInfer
    packages: [flashinfer, flashinfer-python, flashinfer-*, amd-flashinfer]
    imports: [flashinfer]
    brings: [cuda-python, cuda-core, cuda-tile, nvidia-cutlass-dsl*, nvidia-cudnn-frontend, nvidia-ml-py, pynvml,
      nccl4py, nccl-extensions]
    support: {nvidia: native, amd: port, cdna2: none}
    instead: {amd: amd-flashinfer, cdna2: the attention kernels in vLLM}
    limits: {cdna3: &trails the port trails upstream, cdna4: *trails}
    sources: [flashinfer, flashinfer_rocm]
  xformers:
    name: xFormers
    packages: [xformers]
    imports: [xformers]
    support: {nvidia: native, amd: port}
    instead: {amd: its experimental ROCm wheel}
    unverified: [nvidia, cdna2, cdna4]
    sources: [xformers, rocm_accel]
  bitsandbytes:
    name: bitsandbytes
    aliases: [bnb, qlora]
    packages: [bitsandbytes]
    imports: [bitsandbytes]
    support: {nvidia: native, amd: native}
    note: This is the library alone. vLLM does not list it for AMD.
    sources: [bnb, vllm_quant]
  awq:
    name: AWQ
    packages: [autoawq, autoawq-kernels]
    imports: [awq]
    support: {nvidia: native, amd: port}
    instead: {amd: vLLM's Triton kernels}
    limits: {amd: &undocumented vLLM's code accepts it but its docs do not}
    sources: [vllm_quant, vllm_src]
  gptq:
    name: GPTQ
    packages: [auto-gptq, gptqmodel]
    imports: [auto_gptq, gptqmodel]
    support: {nvidia: native, amd: port}
    instead: {amd: vLLM's Triton or Exllama kernels}
    limits: {amd: *undocumented}
    sources: [vllm_quant, vllm_src]
  marlin:
    name: Marlin
    support: {nvidia: native, amd: none}
    instead: {amd: vLLM's Triton kernels}
    note: vLLM's kernels for weight-only formats.
    sources: [vllm_quant, vllm_src]
  fp8-weight-only:
    name: FP8 weights only
    aliases: [w8a16]
    support: {nvidia: native, amd: none}
    instead: {cdna3: &w8a8 FP8 for the activations too, cdna4: *w8a8}
    sources: [vllm_src]
  fp8-cache:
    name: FP8 cache
    aliases: [fp8-kv-cache, fp8-kv]
    support: {nvidia: native, ampere: limited, amd: native, cdna2: limited}
    limits: {ampere: &stored it only saves memory, cdna2: *stored}
    unverified: [ampere, cdna2]
    sources: [vllm_kv]
  mxfp4:
    name: MXFP4 weights
    support: {nvidia: limited, blackwell: native, amd: limited, cdna4: native}
    limits: {nvidia: &unpacked "it saves memory, but there is no FP4 arithmetic", amd: *unpacked}
    unverified: [cdna2]
    sources: [vllm_src, amd_matrix]
  nvfp4:
    name: NVFP4 weights
    support: {nvidia: limited, blackwell: native, amd: rework}
    instead: {amd: an MXFP4 checkpoint}
    limits: {nvidia: *unpacked, amd: dense layers are only emulated}
    unverified: [cdna2]
    sources: [vllm_src, te_nv]
  custom-cuda:
    name: Custom CUDA kernels
    aliases: [cuda-kernels, custom-kernels, cuda-extension]
    packages: [pycuda, cupy, cupy-cuda*, numba-cuda, cuda-python, cuda-core, cuda-tile]
    imports: [pycuda, cupy, numba.cuda, cuda]
    support: {nvidia: native, amd: rework}
    instead: {amd: "HIP, translated with HIPIFY"}
    note: Kernels often assume 32-thread warps, or more than the 64 KiB of LDS that CDNA 2 and 3 have.
    sources: [hipify]
  custom-hip:
    name: Custom HIP kernels
    aliases: [hip, hip-kernels]
    packages: [hip-python]
    support: {nvidia: rework, amd: native}
    instead: {nvidia: "CUDA, or HIP's NVIDIA backend"}
    unverified: [nvidia]
  cutlass:
    name: CUTLASS
    packages: [nvidia-cutlass, nvidia-cutlass-*]
    imports: [cutlass]
    support: {nvidia: native, amd: none}
    instead: {amd: "Composable Kernel, which means a rewrite"}
    sources: [cutlass, rocm_components]
  nccl:
    name: NCCL
    packages: [nccl, nvidia-nccl*, nccl4py, nccl-extensions]
    support: {nvidia: native, amd: port}
    instead: {amd: RCCL}
    sources: [rocm_compat, vllm_rocm]
  cudnn:
    name: cuDNN
    packages: [cudnn, libcudnn*, nvidia-cudnn*]
    imports: [cudnn]
    support: {nvidia: native, amd: rework}
    instead: {amd: MIOpen}
    unverified: [nvidia, cdna4]
    note: Only code that calls it directly is affected.
    sources: [rocm_compat, hipify]
  cuda-libraries:
    name: CUDA libraries
    aliases: [cublas, cufft, curand, cusolver, cusparse]
    packages: [cuda, cudatoolkit*, pytorch-cuda, cuda-toolkit, cuda-version, cuda-runtime, cuda-bindings,
      cuda-pathfinder, cuda-cccl*, cuda-command-line-tools, cuda-compiler, cuda-crt*, cuda-cudart*, cuda-cuobjdump,
      cuda-cupti*, cuda-cuxxfilt, cuda-demo-suite, cuda-documentation, cuda-driver*, cuda-gdb, cuda-libraries*,
      cuda-memcheck, cuda-nsight*, cuda-nv*, cuda-opencl*, cuda-profiler-api, cuda-sanitizer-api, cuda-tools,
      cuda-visual-tools, libcublas*, libcufft*, libcufile*, libcurand*, libcusolver*, libcusparse*, libnpp*,
      libnvjitlink*, libnvjpeg*, magma-cuda*, nvidia-cublas*, nvidia-cuda-*, nvidia-cufft*, nvidia-cufile*,
      nvidia-curand*, nvidia-cusolver*, nvidia-cusparse*, nvidia-nvjitlink*, nvidia-nvshmem*, nvidia-nvtx*,
      nvidia-nvvm*]
    support: {nvidia: native, amd: rework}
    instead: {amd: "hipBLAS, hipFFT and the other ROCm libraries"}
    note: Only code that calls them directly is affected.
    sources: [hipify]
  deepep:
    name: DeepEP
    packages: [deep-ep, sgl-deep-ep]
    imports: [deep_ep]
    support: {nvidia: none, hopper: native, blackwell: native, amd: port, cdna2: none}
    instead: {cdna3: MORI, cdna4: MORI}
    sources: [deepep, mori]
  apex:
    name: Apex
    packages: [apex, nvidia-apex]
    imports: [apex]
    namesake: {package: apex, our_version: "0.1"}
    support: {nvidia: native, amd: port}
    instead: {amd: the ROCm/apex fork}
    unverified: [nvidia, cdna4]
    sources: [rocm_compat]
  nvml:
    name: NVML
    aliases: [nvml-monitoring, dcgm]
    packages: [nvidia-ml-py, nvidia-ml-py3, pynvml, nvidia-smi, py3nvml]
    imports: [pynvml]
    support: {nvidia: native, amd: rework}
    instead: {amd: AMD SMI (amdsmi)}
    unverified: [nvidia]
    note: It does not run on AMD, but only monitoring code has to change.
    sources: [rocm_components]
  cuda-only:
    name: Software tied to CUDA
    aliases: [cuda]
    support: {nvidia: native, amd: none}
    note: For needs, when you know that something cannot move.
  rocm-only:
    name: Software tied to ROCm
    aliases: [rocm]
    support: {nvidia: none, amd: native}
    note: Likewise.
  # These two come last, so that their patterns catch only what no row above does.
  other-rocm:
    name: Other ROCm packages
    packages: [amdsmi, aiter, amd-aiter, amd-mori, migraphx, rocm-*, "*-rocm", "*-rocm-*", "*-migraphx"]
    imports: [amdsmi, aiter]
    support: {nvidia: unknown, amd: native}
    limits: {nvidia: "it is built for ROCm, and gpusel knows no counterpart"}
    unverified: [nvidia]
    note: Judged by the name, an extra or a +rocm version.
  other-cuda:
    name: Other CUDA packages
    packages: [nvidia-*, cuda-*, "*-cuda", "*-cuda[0-9-]*", "*-cu1[0-9]", "*-cu1[0-9][0-9]", "*-gpu", cudf, cuml, cugraph,
      cuvs, rapids, nvmath-python, nvtx]
    imports: [cudf, cuml, cugraph, cuvs, nvidia]
    support: {nvidia: native, amd: unknown}
    limits: {amd: "it is built for CUDA, and gpusel knows no counterpart"}
    unverified: [amd]
    note: Judged by the name, an extra or a +cu version.

# What every GPU build of a framework installs: these, and the packages of cuda-libraries.
runtime: [nccl, cudnn, libcudnn*, nvidia-nccl*, nvidia-cudnn, nvidia-cudnn-cu*, rocm-sdk-*]

# Needs that are judged by a GPU's own figures, so that they work for a GPU of yours.
features:
  fp8: {name: FP8 arithmetic, aliases: [fp8-w8a8, float8], rate: fp8}
  fp4: {name: FP4 arithmetic, aliases: [float4], rate: fp4}
  mig:
    name: MIG
    aliases: [multi-instance-gpu]
    partitioning: [mig]
    instead: {partitions: "its own partitions, if they will do (needs partitions)"}
  partitions: {name: hardware partitions, aliases: [partitioning, multi-tenancy], partitioning: [mig, partitions]}

# Common packages that are tied to no GPU vendor.
portable: [aiohttp, annotated-types, anyio, attrs, black, boto3, certifi, charset-normalizer, click, compressed-tensors,
  datasets, dill, einops, evaluate, fastapi, filelock, flask, fsspec, gradio, h11, hatchling, hf-xet, httpcore, httpx,
  huggingface-hub, hydra-core, idna, ipykernel, ipython, jinja2, jupyter, jupyterlab, lightning, markupsafe, matplotlib,
  mlflow, mpmath, mypy, networkx, ninja, numpy, omegaconf, openai, packaging, pandas, pillow, pip, poetry-core, protobuf, psutil,
  pyarrow, pydantic, pydantic-core, pytest, python, python-dateutil, pytorch-lightning, pyyaml, regex, requests, rich,
  ruff, safetensors, scikit-learn, scipy, sentencepiece, setuptools, six, starlette, sympy, tensorboard, tiktoken,
  timm, tokenizers, tqdm, tritonclient, typer, typing-extensions, urllib3, uvicorn, wandb, wheel]

terms:
  Hardware:
    - [Streaming multiprocessor (SM), Compute unit (CU)]
    - [Warp of 32 threads, Wavefront of 64 work-items]
    - [Thread block, Work-group]
    - [Shared memory, Local data share (LDS)]
    - [Tensor Core, Matrix Core]
    - ["Compute capability, such as sm_90", "LLVM target, such as gfx942"]
    - [NVLink, Infinity Fabric (xGMI)]
    - [NVSwitch, "None up to CDNA 4: cards are wired in pairs"]
    - [SXM module, OAM module]
    - [MIG, Compute and memory partitions]
  Programming:
    - [CUDA C++, HIP]
    - [nvcc, hipcc]
    - [NVRTC, hipRTC]
    - [PTX and SASS, LLVM IR and AMDGCN (unverified)]
    - [CUDA Graphs, HIP graphs]
    - [CUDA_VISIBLE_DEVICES, "HIP_VISIBLE_DEVICES, ROCR_VISIBLE_DEVICES (unverified)"]
  Libraries:
    - ["cuBLAS, cuBLASLt", "hipBLAS, rocBLAS, hipBLASLt"]
    - [cuDNN, MIOpen]
    - [cuFFT, "hipFFT, rocFFT"]
    - [cuRAND, "hipRAND, rocRAND"]
    - [cuSOLVER, "hipSOLVER, rocSOLVER"]
    - [cuSPARSE, "hipSPARSE, rocSPARSE"]
    - ["CUB, Thrust", "hipCUB, rocThrust"]
    - [CUTLASS, Composable Kernel]
    - [WMMA, rocWMMA]
    - [NCCL, RCCL]
    - [TensorRT, MIGraphX (the nearest)]
  Monitoring and debugging:
    - [nvidia-smi, "amd-smi, formerly rocm-smi"]
    - [NVML (nvidia-ml-py), AMD SMI (amdsmi)]
    - [DCGM, ROCm Data Center Tool]
    - [Nsight Systems, ROCm Systems Profiler]
    - [Nsight Compute, ROCm Compute Profiler]
    - [cuda-gdb, ROCgdb]

sources:
  rocm_compat: ROCm/ROCm@e396b489, the compatibility matrices (ROCm 6.3, before CDNA 4)
  rocm_components: ROCm/ROCm@e396b489, docs/what-is-rocm.rst
  rocm_megatron: ROCm/ROCm@e396b489, docs/how-to/rocm-for-ai/training/benchmark-docker/megatron-lm.rst
  rocm_training: ROCm/ROCm@e396b489, docs/how-to/rocm-for-ai/training/scale-model-training.rst
  rocm_accel: ROCm/ROCm@e396b489, docs/how-to/rocm-for-ai/inference-optimization/model-acceleration-libraries.rst
  primus: AMD Primus user guide, v26.9
  amd_matrix: ROCm/rocm-blogs, matrix-cores-cdna
  vllm_src: The source of vLLM 0.35.0
  vllm_quant: vllm-project/vllm@06c7dada, docs/features/quantization/README.md
  vllm_kv: vllm-project/vllm@0609ba15, docs/features/quantization/quantized_kvcache.md
  vllm_rocm: vllm-project/vllm@061260d4, docs/getting_started/installation/gpu.rocm.inc.md
  sglang_src: The source of SGLang 1.0.1
  sglang_rocm: sgl-project/sglang@01b582cb, sgl-kernel/setup_rocm.py
  trtllm_hw: NVIDIA/TensorRT-LLM@9496bfa2, docs/source/supported-hardware.md
  atom: ROCm/ATOM@ffdf3bb5d, README
  te_nv: NVIDIA/TransformerEngine@d0067d0d, README
  te_rocm: ROCm/TransformerEngine@01b4205e and @ac80527, README
  deepspeed: deepspeedai/DeepSpeed@edaa7221, README
  triton: Triton's README
  flash_attn: Dao-AILab/flash-attention@0251105a, README and setup.py
  flashinfer: flashinfer-ai/flashinfer@fb28d724, README
  flashinfer_rocm: ROCm/flashinfer@89ed3c18, README
  xformers: facebookresearch/xformers@ca6d2aa0, README
  bnb: bitsandbytes-foundation/bitsandbytes@95f9af30, README
  hipify: ROCm/HIPIFY@014177bc, README and API tables
  cutlass: NVIDIA/cutlass@7107b055, README
  deepep: deepseek-ai/DeepEP@dd758ca, README
  mori: ROCm/mori@624002c8, README
