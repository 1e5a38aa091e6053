# What each engine does on each GPU. Whatever no row names runs, and multiplies in its own format.
#
# A row applies where every one of these that it gives holds:
#   engines    any of these
#   hardware   any of these vendors, architectures or instruction sets
#   weights    some matrix is stored so: a precision; or one with -experts (routed experts), -block (the checkpoint
#              has scales for square blocks) or -activations (inputs are quantised too); or mxfp8
#   layers     some layer has window, latent, sparse-latent, compressed, shared-compressed, sparse-heads or cross
#              attention; a newer-recurrent mixer (KDA, lightning attention or a convolution); or ungated-experts
#   cache      the KV cache has this format
#   cut        TP ends a shard inside a block of scales: of a `dense` matrix or a shared expert; of routed `experts`;
#              of those, leaving an `expert-remainder` that no block of 32 divides; or in a format that is `assumed`
#
# It then gives a status, of which the worst counts:
#   weight_only   stores the format, and multiplies at the 16-bit rate
#   unverified    expected to run, though no source confirms it
#   in_doubt      some releases refuse it, so the search leaves it out
#   unsupported   refused; a cache format gives way to the other one
#
# or settings, of which the last row's count. docs/memory.md has the formulas that they enter:
#   default_cache     what runs when the user and the checkpoint name none
#   allocator         blocks, pools or plain
#   state_pool_ratio  of the pool of recurrent states to the pool of tokens
#   expert_tile       [width, hidden size, widths that need no padding]
#   latent_scales     whether an FP8 entry of a sparse latent has scales and 16-bit positions
#   sampled_requests  whose logits are held at once, where that is fewer than the engine admits
#   step_bytes        more overhead, for each token of a step and each value of the hidden state
#   host_tables       whether n-gram tables stay in host memory
#   unpacks_mxfp8     whether MXFP8 matrices, but for routed experts, are loaded in 16 bits
sources:
  vllm: the source of vLLM 0.35.0
  sglang: the source of SGLang 1.0.1
  trtllm: TensorRT-LLM's docs/source/features/quantization.md at commit f53fb4c8
  vendors: each engine's list of hardware
  runs: the published runs in data/measurements
  reports: users' start-up logs, which docs/memory.md lists
  inferred: not read anywhere; the choice that promises less
rules:
  # Engines
  - {engines: [trtllm], hardware: [amd], status: unsupported, source: vendors}
  - {engines: [sglang], hardware: [cdna2], status: unsupported, source: vendors}
  - {engines: [atom], hardware: [nvidia], status: unsupported, source: vendors}
  - {engines: [atom], hardware: [cdna2, cdna3], status: unsupported, source: inferred}
  - {engines: [trtllm], hardware: [sm_86], status: unverified, what: this engine, source: inferred}
  # sm_120: kernels built for B200 do not run on it.
  - {hardware: [blackwell-rtx], status: unverified, what: this engine and format, source: inferred}

  # Formats of the weights
  - {weights: [int4], status: weight_only, source: vllm}
  - {hardware: [ampere], weights: [fp8], status: weight_only, source: vllm}
  - {hardware: [ampere, ada, hopper, cdna2, cdna3], weights: [mxfp4, nvfp4], status: weight_only, source: vllm}
  - {hardware: [cdna4], weights: [nvfp4], status: weight_only, source: vllm}
  - {hardware: [ampere, ada, hopper, cdna3], weights: [mxfp8], status: weight_only, source: vllm}
  - {engines: [sglang, trtllm], hardware: [ampere, ada, hopper, cdna3], weights: [mxfp8], status: unverified,
     what: MXFP8 weights, source: inferred}
  - {hardware: [cdna3], weights: [mxfp8], unpacks_mxfp8: true, source: vllm,
     note: "MXFP8 is unpacked to 16 bits as it loads, but for routed experts, and that is counted"}
  - {hardware: [amd], weights: [nvfp4-experts], layers: [compressed, shared-compressed], status: unsupported,
     what: NVFP4 experts in this model, source: inferred}
  - {hardware: [cdna2], weights: [fp8], status: unsupported, what: FP8 weights, source: vllm}
  - {hardware: [cdna2], weights: [mxfp4, nvfp4], status: unverified, what: FP4 weights, source: inferred}
  - {hardware: [ampere, ada, amd], weights: [int8], status: unverified, what: INT8 weights, source: inferred}
  - {engines: [vllm], hardware: [blackwell, blackwell-rtx], weights: [int8-activations], status: unsupported,
     what: INT8 weights and activations, source: vllm}
  - {engines: [sglang, trtllm], hardware: [blackwell, blackwell-rtx], weights: [int8-activations],
     status: unsupported, what: INT8 weights and activations, source: inferred}
  - {engines: [sglang], hardware: [ampere], weights: [fp8-experts], status: unsupported, what: FP8 experts,
     source: inferred}
  - {engines: [trtllm], hardware: [ampere], weights: [fp8], status: unsupported, what: FP8 weights, source: trtllm}
  - {engines: [trtllm], hardware: [ampere, ada], weights: [mxfp4, nvfp4], status: unsupported, what: FP4 weights,
     source: trtllm}
  - {engines: [trtllm], hardware: [hopper], weights: [nvfp4], status: unsupported, what: NVFP4 weights,
     source: inferred}
  - {engines: [trtllm], hardware: [ada, blackwell-rtx], weights: [fp8-block], status: unsupported,
     what: block-scaled FP8, source: trtllm}
  - {hardware: [amd], weights: [int4], source: vllm,
     note: "vLLM's ROCm code accepts AWQ and GPTQ though its docs do not list them; test before buying"}
  - {hardware: [amd], weights: [nvfp4], source: vllm,
     note: "on ROCm, dense NVFP4 layers are only emulated and may be far slower than shown; prefer mxfp4"}

  # Types of layer
  - {engines: [vllm], hardware: [ampere, ada], layers: [sparse-latent, compressed], status: unsupported,
     what: sparse attention, source: vllm}
  # vLLM has kernels for DeepSeek-V4.1 on A100, and on no other card before Hopper.
  - {engines: [vllm], hardware: [sm_86, ada], layers: [shared-compressed], status: unsupported,
     what: sparse attention, source: inferred}
  - {engines: [vllm], hardware: [sm_80], layers: [shared-compressed], status: unverified, what: sparse attention,
     source: vllm}
  - {engines: [sglang, trtllm], hardware: [ampere, ada], layers: [sparse-latent, compressed, shared-compressed],
     status: unsupported, what: sparse attention, source: inferred}
  - {hardware: [cdna2], layers: [sparse-latent, compressed, shared-compressed], status: unsupported,
     what: sparse attention, source: inferred}
  - {engines: [trtllm], hardware: [blackwell-rtx], layers: [sparse-latent, compressed, shared-compressed],
     status: unsupported, what: sparse attention, source: inferred}
  - {hardware: [ampere, ada, cdna2], layers: [sparse-heads], status: unverified, what: sparse attention,
     source: inferred}
  - {engines: [trtllm], hardware: [ampere, ada], layers: [latent], status: unverified, what: latent attention,
     source: inferred}
  - {engines: [trtllm, atom], layers: [shared-compressed, sparse-heads, newer-recurrent, cross], status: unverified,
     what: this model's attention, source: inferred}
  # vLLM dropped Llama 3.2 Vision after 0.10.2.
  - {engines: [vllm], layers: [cross], status: unsupported, what: cross-attention, source: vllm}
  - {layers: [shared-compressed], source: vllm,
     note: "a pipeline stage must hold all the layers that share a cache, so more than two may not start"}

  # Formats of the cache
  - {hardware: [ampere, cdna2], cache: fp8, status: unverified, what: an FP8 cache, source: inferred}
  - {engines: [vllm], hardware: [ampere], layers: [latent], cache: fp8, status: unsupported, source: vllm}
  - {engines: [vllm], layers: [compressed, shared-compressed], cache: bf16, status: unsupported, source: vllm}
  - {engines: [vllm, sglang], hardware: [blackwell-rtx], layers: [sparse-latent], cache: bf16, status: unsupported,
     source: vllm + sglang}
  - {layers: [compressed, shared-compressed], default_cache: fp8, source: vllm + sglang + runs}
  - {engines: [sglang], hardware: [blackwell, cdna4], layers: [sparse-latent], default_cache: fp8, source: sglang}
  - {engines: [vllm, sglang], hardware: [blackwell], layers: [sparse-latent], latent_scales: false,
     source: vllm + sglang}
  - {engines: [sglang], hardware: [amd], layers: [sparse-latent], latent_scales: false, source: sglang}

  # Layouts. Both engines split a shared expert by TP even under EP.
  - {cut: dense, status: unsupported, source: vllm + sglang}
  - {cut: expert-remainder, status: unsupported, source: vllm + sglang}
  # Both engines now refine the blocks of their own FP8 format. vLLM still refuses compressed-tensors' and Quark's.
  - {cut: experts, status: in_doubt, source: vllm + sglang + runs}
  # A checkpoint with a scale for each row runs so, as GLM-4.5's does at TP8.
  - {cut: assumed, status: in_doubt, source: runs}

  # Allocators
  - {engines: [vllm], allocator: blocks, source: vllm}
  - {engines: [sglang], allocator: pools, state_pool_ratio: 0.9, source: sglang}
  # Its hybrids of these types get smaller pools of states.
  - {engines: [sglang], layers: [sparse-latent], state_pool_ratio: 0.25, source: sglang}
  - {engines: [sglang], layers: [window], state_pool_ratio: 0.1, source: sglang}

  # N-gram tables. SGLang keeps DeepSeek-V4.1's on the GPUs unless told otherwise.
  - {engines: [vllm], host_tables: true, source: vllm + sglang}

  # Padded experts
  - {weights: [mxfp4-experts], expert_tile: [128, 256], source: vllm + sglang}
  - {hardware: [cdna2, cdna3], weights: [mxfp4-experts], expert_tile: [256, 256], source: vllm + reports,
     note: "newer kernels pad less, but a user's log showed a fifth more weight than they would load"}
  - {engines: [sglang], hardware: [hopper], weights: [mxfp4-experts], expert_tile: [256, 256], source: reports,
     note: "SGLang's source pads less, but a user's log showed a quarter more weight than it would load"}
  - {hardware: [nvidia], weights: [nvfp4-experts], expert_tile: [64, 256], source: vllm}
  - {hardware: [nvidia], weights: [nvfp4-experts], layers: [ungated-experts], expert_tile: [128, 256], source: vllm}
  - {engines: [vllm], hardware: [blackwell], weights: [bf16-experts], expert_tile: [128, 1], source: vllm}
  - {engines: [vllm], hardware: [cdna3, cdna4], weights: [bf16-experts], expert_tile: [128, 1, [64, 192]],
     source: vllm}

  # Overhead. On these small cards SGLang captures batches of at most 160, and vLLM's own limit is 256.
  - {engines: [sglang], hardware: [sm_86, ada], sampled_requests: 256, source: sglang + runs}
  # Compressed attention comes with four residual streams of 16 bits.
  - {layers: [compressed, shared-compressed], step_bytes: 8, source: vllm}
  - {engines: [vllm], hardware: [nvidia], layers: [compressed], source: reports,
     note: "one user's longest context was far shorter than vLLM's source explains; test a context near the limit"}
  - {engines: [vllm], hardware: [amd], layers: [compressed, shared-compressed], step_bytes: 112, source: reports,
     note: "the overhead has an allowance for what two users' logs show on ROCm and vLLM's source does not explain"}
