# Which engines run on each architecture, and how vLLM 0.35.0 runs each weight format there.
#   native       multiplies in that format
#   weight_only  stores it, and multiplies at the 16-bit rate
#   unsupported  has no kernel
# `unverified` lists what was inferred rather than read in an engine's source or docs.
# `matmul_share` is the mean share of the BF16 peak that its measured GPUs reach; it stands in for the others,
# up to `matmul_tflops_at_1000_w` (the best of them, scaled to that power) scaled to their own power.
# `peak_tflops` is the highest dense BF16 peak among its GPUs; that limit grows with a peak beyond it.
ampere:
  vendor: nvidia
  matmul_share: 0.87
  matmul_tflops_at_1000_w: 453
  peak_tflops: 312
  engines: [vllm, sglang, trtllm]
  formats: {fp8: weight_only, int8: native, int4: weight_only, mxfp4: weight_only, nvfp4: weight_only}
  unverified: [int8, fp8-cache]
ada:
  vendor: nvidia
  matmul_share: 0.59
  matmul_tflops_at_1000_w: 309
  peak_tflops: 362
  engines: [vllm, sglang, trtllm]
  formats: {fp8: native, int8: native, int4: weight_only, mxfp4: weight_only, nvfp4: weight_only}
  unverified: [int8]
hopper:
  vendor: nvidia
  matmul_share: 0.81
  matmul_tflops_at_1000_w: 970
  peak_tflops: 989
  engines: [vllm, sglang, trtllm]
  formats: {fp8: native, int8: native, int4: weight_only, mxfp4: weight_only, nvfp4: weight_only}
blackwell:
  vendor: nvidia
  matmul_share: 0.76
  matmul_tflops_at_1000_w: 1745
  peak_tflops: 2500
  engines: [vllm, sglang, trtllm]
  formats: {fp8: native, int8: native, int4: weight_only, mxfp4: native, nvfp4: native}
  unverified: [int8]
blackwell-rtx: # sm_120: kernels built for B200 do not run on it
  vendor: nvidia
  engines: [vllm, sglang, trtllm]
  formats: {fp8: native, int8: native, int4: weight_only, mxfp4: native, nvfp4: native}
  unverified: [vllm, sglang, trtllm, fp8, int8, int4, mxfp4, nvfp4]
cdna2:
  vendor: amd
  engines: [vllm]
  formats: {fp8: unsupported, int8: native, int4: weight_only, mxfp4: weight_only, nvfp4: weight_only}
  unverified: [int8, mxfp4, nvfp4, fp8-cache]
  cautions:
    int4: &awq vLLM's ROCm code accepts AWQ and GPTQ though its docs do not list them; test before buying
    nvfp4: &nvfp4 on ROCm, dense NVFP4 layers are only emulated and may be far slower than shown; prefer mxfp4
cdna3:
  vendor: amd
  matmul_share: 0.56
  matmul_tflops_at_1000_w: 785
  peak_tflops: 1307.4
  engines: [vllm, sglang]
  formats: {fp8: native, int8: native, int4: weight_only, mxfp4: weight_only, nvfp4: weight_only}
  unverified: [int8]
  cautions: {int4: *awq, nvfp4: *nvfp4}
cdna4:
  vendor: amd
  matmul_share: 0.62
  matmul_tflops_at_1000_w: 1296
  peak_tflops: 2516.6
  engines: [vllm, sglang, atom]
  formats: {fp8: native, int8: native, int4: weight_only, mxfp4: native, nvfp4: weight_only}
  unverified: [int8]
  cautions: {int4: *awq, nvfp4: *nvfp4}
