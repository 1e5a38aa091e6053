# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
training:
  inputs_sha256: 85c396a34438741e64427145624a91368f865518ff320b4acfc2f394661fe4be
  constants:
    matmul:
      typical: 0.89057
      shifts: {architecture=ampere: 0.065, architecture=blackwell: -0.093, architecture=cdna2: 0.031, architecture=cdna3: -0.058,
        architecture=cdna4: -0.003, architecture=hopper: 0.075, stack=amd-fsdp: -0.059, stack=amd-megatron: 0.012,
        stack=nvidia-fsdp: -0.146, stack=nvidia-megatron: 0.22}
    fp8:
      typical: 0.92382
      shifts: {framework=fsdp: -0.274, framework=megatron: 0.292, stack=amd-fsdp: -0.306, stack=amd-megatron: 0.078,
        stack=nvidia-fsdp: 0.032, stack=nvidia-megatron: 0.214}
    experts:
      typical: 0.68469
      shifts: {vendor=amd: 0.02, vendor=nvidia: 0.024}
    attention:
      typical: 0.50655
      shifts: {architecture=ampere: 0.197, architecture=blackwell: -0.239, architecture=cdna2: 0.163, architecture=cdna3: -0.362,
        architecture=cdna4: -0.054, architecture=hopper: 0.078, framework=fsdp: -0.572, framework=megatron: 0.186,
        stack=amd-fsdp: -0.979, stack=amd-megatron: 0.277, stack=nvidia-fsdp: 0.086, stack=nvidia-megatron: 0.013}
    scan:
      typical: 0.098598
      shifts: {}
    traffic:
      typical: 2.8776
      shifts: {framework=fsdp: 0.167, framework=megatron: -0.183, stack=amd-fsdp: 0.137, stack=amd-megatron: -0.011,
        stack=nvidia-fsdp: 0.239, stack=nvidia-megatron: -0.401}
    adapter_traffic:
      typical: 1.3503
      shifts: {framework=fsdp: 0.187, framework=megatron: -0.051}
    block_us:
      typical: 103.55
      shifts: {vendor=amd: 0.051, vendor=nvidia: -0.161}
    routing_us:
      typical: 1018.3
      shifts: {vendor=amd: 0.014, vendor=nvidia: 0.026}
    selective:
      typical: 0.73394
      shifts: {framework=fsdp: 0.493, framework=megatron: -0.185}
    tensor_exposed:
      typical: 0.67304
      shifts: {framework=fsdp: 0.299, framework=megatron: -0.103}
    peer_exposed:
      typical: 0.47142
      shifts: {vendor=amd: 0.035, vendor=nvidia: -0.125}
    experts_exposed:
      typical: 0.64977
      shifts: {}
    overlap:
      typical: 1.3138
      shifts: {}
    stragglers:
      typical: 0.0046692
      shifts: {}
  errors: |
    series all all tokens_per_s_per_gpu 87 0.072 0.295 0.008 0.185
    series gpu a100-80gb tokens_per_s_per_gpu 16 0.07 0.175 0.003 0.167
    series gpu b200 tokens_per_s_per_gpu 5 0.121 0.329 0.108 0.308
    series gpu h100-sxm tokens_per_s_per_gpu 37 0.062 0.258 -0.037 0.166
    series gpu h200-sxm tokens_per_s_per_gpu 8 0.076 0.156 0.076 0.126
    series gpu mi250x tokens_per_s_per_gpu 1 0.105 0.105 -0.105 0.111
    series gpu mi300x tokens_per_s_per_gpu 9 0.235 0.506 0.235 0.396
    series gpu mi325x tokens_per_s_per_gpu 5 0.055 0.119 0.021 0.1
    series gpu mi355x tokens_per_s_per_gpu 6 0.066 0.178 0.026 0.085
    series vendor amd tokens_per_s_per_gpu 21 0.086 0.48 0.021 0.236
    series vendor nvidia tokens_per_s_per_gpu 66 0.069 0.262 -0.006 0.167
    series framework fsdp tokens_per_s_per_gpu 30 0.106 0.498 0.045 0.295
    series framework megatron tokens_per_s_per_gpu 57 0.056 0.239 -0.006 0.11
    series kind dense tokens_per_s_per_gpu 74 0.063 0.26 0.005 0.148
    series kind moe tokens_per_s_per_gpu 13 0.108 0.332 0.031 0.303
    model all all tokens_per_s_per_gpu 87 0.071 0.28 -0.009 0.167
    model gpu a100-80gb tokens_per_s_per_gpu 16 0.068 0.15 -0.002 0.138
    model gpu b200 tokens_per_s_per_gpu 5 0.153 0.317 0.152 0.299
    model gpu h100-sxm tokens_per_s_per_gpu 37 0.066 0.254 -0.046 0.162
    model gpu h200-sxm tokens_per_s_per_gpu 8 0.075 0.215 0.075 0.167
    model gpu mi250x tokens_per_s_per_gpu 1 0.102 0.102 -0.102 0.107
    model gpu mi300x tokens_per_s_per_gpu 9 0.186 0.474 0.186 0.375
    model gpu mi325x tokens_per_s_per_gpu 5 0.052 0.087 0.003 0.07
    model gpu mi355x tokens_per_s_per_gpu 6 0.057 0.204 0.018 0.137
    model vendor amd tokens_per_s_per_gpu 21 0.068 0.448 0.009 0.226
    model vendor nvidia tokens_per_s_per_gpu 66 0.072 0.257 -0.013 0.166
    model framework fsdp tokens_per_s_per_gpu 30 0.105 0.465 0.01 0.281
    model framework megatron tokens_per_s_per_gpu 57 0.066 0.241 -0.024 0.142
    model kind dense tokens_per_s_per_gpu 74 0.067 0.25 -0.009 0.151
    model kind moe tokens_per_s_per_gpu 13 0.153 0.324 0.009 0.296
    gpu all all tokens_per_s_per_gpu 87 0.112 0.274 -0.045 0.202
    gpu gpu a100-80gb tokens_per_s_per_gpu 16 0.08 0.201 -0.072 0.2
    gpu gpu b200 tokens_per_s_per_gpu 5 0.137 0.34 0.135 0.32
    gpu gpu h100-sxm tokens_per_s_per_gpu 37 0.121 0.256 -0.112 0.202
    gpu gpu h200-sxm tokens_per_s_per_gpu 8 0.049 0.195 0.049 0.15
    gpu gpu mi250x tokens_per_s_per_gpu 1 0.104 0.104 -0.104 0.109
    gpu gpu mi300x tokens_per_s_per_gpu 9 0.189 0.472 0.189 0.373
    gpu gpu mi325x tokens_per_s_per_gpu 5 0.036 0.084 0.008 0.064
    gpu gpu mi355x tokens_per_s_per_gpu 6 0.075 0.182 0.046 0.125
    gpu vendor amd tokens_per_s_per_gpu 21 0.083 0.446 0.026 0.222
    gpu vendor nvidia tokens_per_s_per_gpu 66 0.118 0.257 -0.081 0.2
    gpu framework fsdp tokens_per_s_per_gpu 30 0.119 0.461 -0.024 0.246
    gpu framework megatron tokens_per_s_per_gpu 57 0.112 0.224 -0.066 0.173
    gpu kind dense tokens_per_s_per_gpu 74 0.106 0.268 -0.047 0.198
    gpu kind moe tokens_per_s_per_gpu 13 0.134 0.267 0.026 0.247
