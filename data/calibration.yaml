# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
serving:
  inputs_sha256: 02fecee630588cca3e89d6a68f68b3f0125a200e1b50181f7cc64d2926b1398f
  constants:
    weight_bandwidth:
      typical: 0.76591
      shifts: {vendor=amd: -0.331, vendor=nvidia: 0.286, architecture=ampere: -0.605, architecture=blackwell: 0.109,
        architecture=blackwell-rtx: 0.103, architecture=cdna2: -0.63, architecture=cdna3: -0.347, architecture=cdna4: 0.017,
        architecture=hopper: 0.678, engine=atom: -0.111, engine=trtllm: -0.219, engine=vllm: 0.285, stack=ada/trtllm: 0.063,
        stack=ampere/sglang: 0.329, stack=ampere/trtllm: -0.886, stack=ampere/vllm: -0.048, stack=blackwell-rtx/sglang: 0.11,
        stack=blackwell-rtx/vllm: -0.007, stack=blackwell/sglang: 0.191, stack=blackwell/trtllm: 0.342, stack=blackwell/vllm: -0.423,
        stack=cdna2/vllm: -0.63, stack=cdna3/sglang: -0.644, stack=cdna3/vllm: 0.296, stack=cdna4/atom: -0.111,
        stack=cdna4/sglang: -0.098, stack=cdna4/vllm: 0.226, stack=hopper/sglang: 0.112, stack=hopper/trtllm: 0.325,
        stack=hopper/vllm: 0.241}
    expert_bandwidth:
      typical: 0.85986
      shifts: {vendor=amd: -0.011, vendor=nvidia: 0.088, architecture=ada: 0.012, architecture=ampere: -0.018, architecture=blackwell: 0.186,
        architecture=blackwell-rtx: 0.246, architecture=cdna2: -0.009, architecture=cdna3: 0.062, architecture=cdna4: -0.073,
        architecture=hopper: -0.337, engine=atom: 0.338, engine=sglang: -0.28, engine=trtllm: -0.137, engine=vllm: 0.156,
        stack=ada/trtllm: 0.007, stack=ada/vllm: 0.012, stack=ampere/sglang: 0.044, stack=ampere/vllm: -0.063, stack=blackwell-rtx/sglang: 0.12,
        stack=blackwell-rtx/vllm: 0.126, stack=blackwell/sglang: 0.425, stack=blackwell/trtllm: -0.364, stack=blackwell/vllm: 0.126,
        stack=cdna2/vllm: -0.009, stack=cdna3/sglang: 0.085, stack=cdna3/vllm: -0.023, stack=cdna4/atom: 0.338,
        stack=cdna4/sglang: -0.474, stack=cdna4/vllm: 0.063, stack=hopper/sglang: -0.48, stack=hopper/trtllm: 0.228,
        stack=hopper/vllm: -0.085}
    weight_only_bandwidth:
      typical: 0.79335
      shifts: {vendor=amd: -0.551, vendor=nvidia: 0.491, architecture=ada: 0.168, architecture=ampere: 0.306, architecture=blackwell: -0.062,
        architecture=cdna3: -0.688, architecture=cdna4: 0.138, architecture=hopper: 0.08, engine=sglang: 0.054,
        engine=trtllm: -0.335, engine=vllm: 0.221, stack=ada/vllm: 0.168, stack=ampere/vllm: 0.306, stack=blackwell/vllm: -0.062,
        stack=cdna3/vllm: -0.688, stack=cdna4/vllm: 0.138, stack=hopper/sglang: 0.054, stack=hopper/trtllm: -0.335,
        stack=hopper/vllm: 0.36}
    int4_bandwidth:
      typical: 0.38715
      shifts: {vendor=amd: -1.122, vendor=nvidia: 0.951, architecture=ada: 0.317, architecture=blackwell: -0.141,
        architecture=cdna3: -1.354, architecture=cdna4: 0.232, architecture=hopper: 0.775, engine=vllm: -0.171,
        stack=ada/vllm: 0.317, stack=blackwell/vllm: -0.141, stack=cdna3/vllm: -1.354, stack=cdna4/vllm: 0.232,
        stack=hopper/vllm: 0.775}
    cache_bandwidth:
      typical: 0.94545
      shifts: {vendor=amd: -0.026, vendor=nvidia: 0.216, architecture=ampere: -0.032, architecture=blackwell: 0.069,
        architecture=blackwell-rtx: 0.033, architecture=cdna2: -0.031, architecture=cdna3: -0.007, architecture=cdna4: -0.018,
        architecture=hopper: 0.145, engine=atom: -0.011, engine=sglang: 0.024, engine=trtllm: 0.162, engine=vllm: 0.015,
        stack=ada/trtllm: 0.025, stack=ampere/sglang: 0.014, stack=ampere/trtllm: -0.01, stack=ampere/vllm: -0.036,
        stack=blackwell-rtx/sglang: 0.007, stack=blackwell-rtx/vllm: 0.024, stack=blackwell/sglang: 0.019, stack=blackwell/trtllm: 0.019,
        stack=blackwell/vllm: 0.031, stack=cdna2/vllm: -0.031, stack=cdna3/sglang: -0.02, stack=cdna3/vllm: 0.013,
        stack=cdna4/atom: -0.011, stack=cdna4/sglang: -0.015, stack=cdna4/vllm: 0.008, stack=hopper/sglang: 0.019,
        stack=hopper/trtllm: 0.153, stack=hopper/vllm: -0.026}
    latent_bandwidth:
      typical: 0.79553
      shifts: {vendor=amd: -0.11, vendor=nvidia: 0.106, architecture=blackwell: 0.485, architecture=cdna3: 0.159,
        architecture=cdna4: -0.269, architecture=hopper: -0.379, engine=atom: 0.72, engine=sglang: -0.274, engine=trtllm: -0.503,
        engine=vllm: 0.053, stack=blackwell/sglang: -0.023, stack=blackwell/trtllm: -0.161, stack=blackwell/vllm: 0.669,
        stack=cdna3/sglang: 0.19, stack=cdna3/vllm: -0.03, stack=cdna4/atom: 0.72, stack=cdna4/sglang: -0.318, stack=cdna4/vllm: -0.671,
        stack=hopper/sglang: -0.123, stack=hopper/trtllm: -0.342, stack=hopper/vllm: 0.086}
    fp8_cache_bandwidth:
      typical: 0.87518
      shifts: {vendor=amd: 0.079, vendor=nvidia: -0.047, architecture=ada: 0.059, architecture=blackwell: -0.113,
        architecture=blackwell-rtx: 0.237, architecture=cdna3: 0.105, architecture=cdna4: -0.026, architecture=hopper: -0.23,
        engine=atom: -0.573, engine=sglang: 0.48, engine=trtllm: 0.497, engine=vllm: -0.373, stack=ada/trtllm: 0.614,
        stack=ada/vllm: 0.059, stack=blackwell-rtx/trtllm: 0.011, stack=blackwell-rtx/vllm: 0.226, stack=blackwell/sglang: 0.124,
        stack=blackwell/trtllm: -0.731, stack=blackwell/vllm: 0.494, stack=cdna3/sglang: 0.016, stack=cdna3/vllm: 0.09,
        stack=cdna4/atom: -0.573, stack=cdna4/sglang: 0.351, stack=cdna4/vllm: 0.195, stack=hopper/sglang: -0.011,
        stack=hopper/trtllm: 1.217, stack=hopper/vllm: -1.436}
    idle_heads:
      typical: 2.4334
      shifts: {vendor=amd: 0.08, vendor=nvidia: -0.12, architecture=ampere: 0.014, architecture=blackwell: -0.047,
        architecture=blackwell-rtx: -0.007, architecture=cdna2: 0.016, architecture=cdna3: 0.076, architecture=cdna4: 0.004,
        architecture=hopper: -0.079, engine=atom: -0.016, engine=sglang: 0.004, engine=trtllm: 0.01, engine=vllm: -0.038,
        stack=ampere/vllm: 0.012, stack=blackwell-rtx/sglang: -0.009, stack=blackwell/sglang: 0.028, stack=blackwell/trtllm: -0.014,
        stack=blackwell/vllm: -0.061, stack=cdna2/vllm: 0.016, stack=cdna3/sglang: 0.072, stack=cdna3/vllm: 0.004,
        stack=cdna4/atom: -0.016, stack=cdna4/vllm: 0.021, stack=hopper/sglang: -0.086, stack=hopper/trtllm: 0.022,
        stack=hopper/vllm: -0.016}
    padded_tokens:
      typical: 74.838
      shifts: {vendor=amd: 0.259, vendor=nvidia: -0.287, architecture=ada: -0.005, architecture=ampere: -0.113,
        architecture=blackwell: -0.037, architecture=blackwell-rtx: -0.004, architecture=cdna2: 0.154, architecture=cdna3: 0.19,
        architecture=cdna4: 0.068, architecture=hopper: -0.126, engine=atom: -0.059, engine=sglang: -0.016, engine=trtllm: -0.086,
        engine=vllm: 0.133, stack=ada/trtllm: -0.03, stack=ada/vllm: -0.005, stack=ampere/sglang: -0.093, stack=ampere/trtllm: 0.018,
        stack=ampere/vllm: -0.038, stack=blackwell-rtx/trtllm: -0.004, stack=blackwell/sglang: -0.002, stack=blackwell/trtllm: -0.066,
        stack=blackwell/vllm: 0.03, stack=cdna2/vllm: 0.154, stack=cdna3/sglang: 0.08, stack=cdna3/vllm: 0.111,
        stack=cdna4/atom: -0.059, stack=cdna4/sglang: -0.008, stack=cdna4/vllm: 0.135, stack=hopper/sglang: 0.008,
        stack=hopper/trtllm: -0.035, stack=hopper/vllm: -0.099}
    dense_rate:
      typical: 0.80173
      shifts: {vendor=amd: -0.116, vendor=nvidia: 0.065, architecture=ada: 0.013, architecture=ampere: -0.6, architecture=blackwell: 0.15,
        architecture=blackwell-rtx: 0.027, architecture=cdna2: -0.399, architecture=cdna3: -0.175, architecture=cdna4: 0.06,
        architecture=hopper: 0.476, engine=atom: 0.049, engine=sglang: 0.108, engine=trtllm: -0.04, engine=vllm: -0.168,
        stack=ada/trtllm: 0.39, stack=ada/vllm: 0.013, stack=ampere/sglang: 0.066, stack=ampere/trtllm: -0.305,
        stack=ampere/vllm: -0.362, stack=blackwell-rtx/trtllm: 0.028, stack=blackwell/sglang: 0.088, stack=blackwell/trtllm: 0.138,
        stack=blackwell/vllm: -0.076, stack=cdna2/vllm: -0.399, stack=cdna3/sglang: -0.132, stack=cdna3/vllm: -0.043,
        stack=cdna4/atom: 0.049, stack=cdna4/sglang: -0.056, stack=cdna4/vllm: 0.067, stack=hopper/sglang: 0.141,
        stack=hopper/trtllm: 0.099, stack=hopper/vllm: 0.236}
    expert_rate:
      typical: 0.69869
      shifts: {vendor=amd: 0.06, vendor=nvidia: 0.057, architecture=ada: 0.02, architecture=ampere: 0.028, architecture=blackwell: -0.023,
        architecture=blackwell-rtx: 0.012, architecture=cdna2: -0.823, architecture=cdna3: 0.165, architecture=cdna4: -0.105,
        architecture=hopper: 0.021, engine=atom: 0.071, engine=sglang: -0.102, engine=trtllm: 0.062, engine=vllm: 0.085,
        stack=ada/trtllm: 0.076, stack=ada/vllm: 0.02, stack=ampere/sglang: -0.218, stack=ampere/vllm: 0.245, stack=blackwell-rtx/sglang: 0.003,
        stack=blackwell-rtx/vllm: 0.009, stack=blackwell/sglang: 0.12, stack=blackwell/trtllm: -0.082, stack=blackwell/vllm: -0.061,
        stack=cdna2/vllm: -0.823, stack=cdna3/sglang: 0.123, stack=cdna3/vllm: 0.042, stack=cdna4/atom: 0.071, stack=cdna4/sglang: -0.174,
        stack=hopper/sglang: 0.044, stack=hopper/trtllm: 0.144, stack=hopper/vllm: -0.168}
    fp8_expert_rate:
      typical: 0.60452
      shifts: {vendor=amd: -0.554, vendor=nvidia: 0.375, architecture=blackwell: -0.772, architecture=blackwell-rtx: 0.471,
        architecture=cdna3: -0.77, architecture=cdna4: 0.216, architecture=hopper: 0.677, engine=atom: 0.392, engine=sglang: 0.693,
        engine=trtllm: 0.382, engine=vllm: -1.645, stack=ada/trtllm: 0.748, stack=blackwell-rtx/sglang: 0.046, stack=blackwell-rtx/vllm: 0.424,
        stack=blackwell/sglang: -1.112, stack=blackwell/trtllm: -0.539, stack=blackwell/vllm: 0.879, stack=cdna3/vllm: -0.768,
        stack=cdna4/atom: 0.392, stack=cdna4/sglang: 0.264, stack=cdna4/vllm: -0.439, stack=hopper/sglang: 1.497,
        stack=hopper/trtllm: 0.922, stack=hopper/vllm: -1.741}
    narrow_width:
      typical: 110.27
      shifts: {vendor=amd: 0.118, vendor=nvidia: -0.11, architecture=ada: -0.002, architecture=blackwell: 0.056,
        architecture=blackwell-rtx: -0.004, architecture=cdna2: 0.044, architecture=cdna3: 0.083, architecture=cdna4: 0.036,
        architecture=hopper: -0.159, engine=atom: -0.08, engine=sglang: 0.167, engine=trtllm: -0.037, engine=vllm: -0.042,
        stack=ada/trtllm: -0.003, stack=ada/vllm: -0.002, stack=ampere/sglang: -0.018, stack=ampere/vllm: 0.017,
        stack=blackwell-rtx/vllm: -0.003, stack=blackwell/sglang: 0.095, stack=blackwell/trtllm: -0.034, stack=blackwell/vllm: -0.005,
        stack=cdna2/vllm: 0.044, stack=cdna3/sglang: 0.079, stack=cdna3/vllm: 0.004, stack=cdna4/atom: -0.08, stack=cdna4/sglang: 0.09,
        stack=cdna4/vllm: 0.026, stack=hopper/sglang: -0.078, stack=hopper/trtllm: -0.003, stack=hopper/vllm: -0.078}
    expert_padded_tokens:
      typical: 37.037
      shifts: {vendor=amd: 0.039, vendor=nvidia: 0.119, architecture=ada: -0.019, architecture=ampere: -0.141, architecture=blackwell: 0.607,
        architecture=blackwell-rtx: -0.019, architecture=cdna2: 0.245, architecture=cdna3: -0.094, architecture=cdna4: 0.134,
        architecture=hopper: -0.308, engine=atom: 0.058, engine=sglang: 0.07, engine=trtllm: 0.25, engine=vllm: -0.22,
        stack=ada/trtllm: -0.011, stack=ada/vllm: -0.019, stack=ampere/sglang: 0.168, stack=ampere/vllm: -0.309,
        stack=blackwell-rtx/sglang: -0.003, stack=blackwell-rtx/vllm: -0.016, stack=blackwell/sglang: 0.073, stack=blackwell/trtllm: 0.369,
        stack=blackwell/vllm: 0.165, stack=cdna2/vllm: 0.245, stack=cdna3/sglang: -0.072, stack=cdna3/vllm: -0.022,
        stack=cdna4/atom: 0.058, stack=cdna4/sglang: 0.008, stack=cdna4/vllm: 0.067, stack=hopper/sglang: -0.103,
        stack=hopper/trtllm: -0.118, stack=hopper/vllm: -0.087}
    fp4_rate:
      typical: 0.70747
      shifts: {vendor=amd: -0.029, vendor=nvidia: -0.005, architecture=blackwell: -0.091, architecture=blackwell-rtx: 0.086,
        architecture=cdna4: -0.029, engine=atom: 0.737, engine=sglang: -0.58, engine=trtllm: 0.258, engine=vllm: -0.448,
        stack=blackwell-rtx/trtllm: 0.086, stack=blackwell/sglang: -0.512, stack=blackwell/trtllm: 0.172, stack=blackwell/vllm: 0.249,
        stack=cdna4/atom: 0.737, stack=cdna4/sglang: -0.068, stack=cdna4/vllm: -0.697}
    weight_only_rate:
      typical: 0.72361
      shifts: {vendor=amd: 0.363, vendor=nvidia: -0.428, architecture=ada: 0.15, architecture=ampere: -0.296, architecture=blackwell: 0.231,
        architecture=cdna3: 0.277, architecture=cdna4: 0.086, architecture=hopper: -0.513, engine=sglang: -1.43,
        engine=trtllm: 0.628, engine=vllm: 0.737, stack=ada/vllm: 0.15, stack=ampere/sglang: -0.984, stack=ampere/vllm: 0.688,
        stack=blackwell/vllm: 0.231, stack=cdna3/vllm: 0.277, stack=cdna4/vllm: 0.086, stack=hopper/sglang: -0.446,
        stack=hopper/trtllm: 0.628, stack=hopper/vllm: -0.694}
    prefill_attention_rate:
      typical: 0.78326
      shifts: {vendor=amd: 0.057, vendor=nvidia: 0.096, architecture=ampere: 0.02, architecture=blackwell: -0.151,
        architecture=cdna2: -0.003, architecture=cdna3: 0.023, architecture=cdna4: 0.034, architecture=hopper: 0.227,
        engine=atom: 0.088, engine=sglang: -0.293, engine=trtllm: 0.196, engine=vllm: 0.162, stack=ada/trtllm: 0.012,
        stack=ampere/sglang: -0.012, stack=ampere/trtllm: 0.019, stack=ampere/vllm: 0.013, stack=blackwell/sglang: -0.422,
        stack=blackwell/trtllm: 0.1, stack=blackwell/vllm: 0.171, stack=cdna2/vllm: -0.003, stack=cdna3/sglang: 0.013,
        stack=cdna3/vllm: 0.01, stack=cdna4/atom: 0.088, stack=cdna4/sglang: -0.085, stack=cdna4/vllm: 0.031, stack=hopper/sglang: 0.214,
        stack=hopper/trtllm: 0.077, stack=hopper/vllm: -0.064}
    decode_attention_rate:
      typical: 0.55858
      shifts: {vendor=amd: -0.299, vendor=nvidia: 0.466, architecture=blackwell: 0.456, architecture=cdna3: -0.372,
        architecture=cdna4: 0.073, architecture=hopper: 0.01, engine=atom: 0.148, engine=sglang: -0.337, engine=trtllm: 0.645,
        engine=vllm: -0.29, stack=blackwell/sglang: 0.128, stack=blackwell/trtllm: 0.619, stack=blackwell/vllm: -0.291,
        stack=cdna3/sglang: -0.373, stack=cdna4/atom: 0.148, stack=cdna4/sglang: -0.075, stack=hopper/sglang: -0.016,
        stack=hopper/trtllm: 0.027}
    overlap:
      typical: 3.7945
      shifts: {vendor=amd: 0.152, vendor=nvidia: 0.103, architecture=ada: 0.024, architecture=ampere: 0.346, architecture=blackwell: -0.524,
        architecture=blackwell-rtx: 0.055, architecture=cdna2: -0.348, architecture=cdna3: 0.279, architecture=cdna4: -0.127,
        architecture=hopper: 0.202, engine=atom: 0.02, engine=sglang: 0.287, engine=trtllm: -0.106, engine=vllm: 0.055,
        stack=ada/trtllm: 0.068, stack=ada/vllm: 0.024, stack=ampere/sglang: 0.169, stack=ampere/trtllm: -0.05,
        stack=ampere/vllm: 0.227, stack=blackwell-rtx/sglang: 0.009, stack=blackwell-rtx/vllm: 0.045, stack=blackwell/sglang: -0.045,
        stack=blackwell/trtllm: -0.303, stack=blackwell/vllm: -0.176, stack=cdna2/vllm: -0.348, stack=cdna3/sglang: 0.182,
        stack=cdna3/vllm: 0.097, stack=cdna4/atom: 0.02, stack=cdna4/sglang: -0.04, stack=cdna4/vllm: -0.106, stack=hopper/sglang: 0.013,
        stack=hopper/trtllm: 0.247, stack=hopper/vllm: -0.057}
    routing_exponent:
      typical: 0.83562
      shifts: {}
    expert_imbalance:
      typical: 0.063948
      shifts: {vendor=amd: 0.011, vendor=nvidia: -0.035, architecture=ampere: -0.004, architecture=blackwell: -0.101,
        architecture=cdna4: 0.011, architecture=hopper: 0.07, engine=atom: 0.007, engine=sglang: -0.054, engine=trtllm: -0.032,
        engine=vllm: 0.055, stack=ampere/sglang: -0.007, stack=ampere/vllm: 0.003, stack=blackwell/sglang: -0.064,
        stack=blackwell/trtllm: -0.053, stack=blackwell/vllm: 0.016, stack=cdna4/atom: 0.007, stack=cdna4/vllm: 0.002,
        stack=hopper/sglang: 0.015, stack=hopper/trtllm: 0.021, stack=hopper/vllm: 0.033}
    expert_scatter:
      typical: 0.80666
      shifts: {engine=atom: 0.108, engine=sglang: -0.008, engine=trtllm: 0.148, engine=vllm: -0.246}
    step_us:
      typical: 277.06
      shifts: {vendor=amd: -0.132, vendor=nvidia: 0.124, architecture=ampere: -0.02, architecture=blackwell: -0.073,
        architecture=blackwell-rtx: -0.028, architecture=cdna2: 0.066, architecture=cdna3: -0.043, architecture=cdna4: -0.089,
        architecture=hopper: 0.246, engine=atom: -0.025, engine=sglang: -0.022, engine=trtllm: 0.125, engine=vllm: -0.086,
        stack=ada/trtllm: -0.013, stack=ampere/trtllm: 0.005, stack=ampere/vllm: -0.026, stack=blackwell-rtx/sglang: -0.03,
        stack=blackwell/sglang: -0.057, stack=blackwell/trtllm: -0.073, stack=blackwell/vllm: 0.057, stack=cdna2/vllm: 0.066,
        stack=cdna3/sglang: 0.023, stack=cdna3/vllm: -0.066, stack=cdna4/atom: -0.025, stack=cdna4/sglang: -0.006,
        stack=cdna4/vllm: -0.059, stack=hopper/sglang: 0.047, stack=hopper/trtllm: 0.193, stack=hopper/vllm: 0.006}
    layer_us:
      typical: 19.191
      shifts: {vendor=amd: -0.076, vendor=nvidia: -0.049, architecture=ampere: 0.003, architecture=blackwell: -0.2,
        architecture=blackwell-rtx: -0.081, architecture=cdna2: 1.628, architecture=cdna3: -0.011, architecture=cdna4: -0.065,
        architecture=hopper: 0.229, engine=atom: 0.06, engine=sglang: 0.126, engine=trtllm: -0.236, engine=vllm: -0.075,
        stack=ada/trtllm: -0.013, stack=ampere/sglang: 0.009, stack=ampere/trtllm: 0.011, stack=ampere/vllm: -0.018,
        stack=blackwell-rtx/sglang: -0.089, stack=blackwell-rtx/vllm: 0.008, stack=blackwell/sglang: -0.179, stack=blackwell/trtllm: -0.098,
        stack=blackwell/vllm: 0.078, stack=cdna2/vllm: 1.628, stack=cdna3/sglang: 0.186, stack=cdna3/vllm: -0.197,
        stack=cdna4/atom: 0.06, stack=cdna4/sglang: -0.032, stack=cdna4/vllm: -0.092, stack=hopper/sglang: 0.23,
        stack=hopper/trtllm: -0.148, stack=hopper/vllm: 0.147}
    batched_layer_us:
      typical: 25.433
      shifts: {vendor=amd: 0.171, vendor=nvidia: -0.089, architecture=ampere: 0.018, architecture=blackwell: -0.137,
        architecture=blackwell-rtx: -0.031, architecture=cdna2: 0.074, architecture=cdna3: 0.033, architecture=cdna4: 0.139,
        architecture=hopper: 0.062, engine=atom: -0.05, engine=sglang: 0.004, engine=trtllm: 0.047, engine=vllm: 0.081,
        stack=ada/trtllm: -0.016, stack=ampere/sglang: -0.023, stack=ampere/trtllm: 0.007, stack=ampere/vllm: 0.033,
        stack=blackwell-rtx/sglang: -0.01, stack=blackwell-rtx/vllm: -0.021, stack=blackwell/sglang: -0.134, stack=blackwell/trtllm: 0.005,
        stack=blackwell/vllm: -0.008, stack=cdna2/vllm: 0.074, stack=cdna3/sglang: 0.013, stack=cdna3/vllm: 0.019,
        stack=cdna4/atom: -0.05, stack=cdna4/sglang: 0.132, stack=cdna4/vllm: 0.057, stack=hopper/sglang: 0.025,
        stack=hopper/trtllm: 0.036}
    quantised_layer_us:
      typical: 26.016
      shifts: {vendor=amd: 0.334, vendor=nvidia: -0.209, architecture=blackwell: 0.009, architecture=blackwell-rtx: -0.055,
        architecture=cdna3: 0.228, architecture=cdna4: 0.106, architecture=hopper: -0.162, engine=atom: 0.264, engine=sglang: -0.215,
        engine=trtllm: -0.193, engine=vllm: 0.269, stack=ada/trtllm: -0.016, stack=blackwell-rtx/sglang: -0.065,
        stack=blackwell-rtx/vllm: 0.011, stack=blackwell/sglang: -0.059, stack=blackwell/trtllm: 0.118, stack=blackwell/vllm: -0.05,
        stack=cdna3/sglang: 0.35, stack=cdna3/vllm: -0.122, stack=cdna4/atom: 0.264, stack=cdna4/sglang: -0.472,
        stack=cdna4/vllm: 0.314, stack=hopper/sglang: 0.032, stack=hopper/trtllm: -0.31, stack=hopper/vllm: 0.117}
    expert_layer_us:
      typical: 30.747
      shifts: {vendor=amd: 0.196, vendor=nvidia: -0.175, architecture=ampere: -0.043, architecture=blackwell: -0.16,
        architecture=blackwell-rtx: -0.09, architecture=cdna2: 0.007, architecture=cdna3: 0.277, architecture=cdna4: -0.08,
        architecture=hopper: 0.119, engine=atom: -0.019, engine=sglang: 0.127, engine=trtllm: -0.148, engine=vllm: 0.06,
        stack=ada/trtllm: -0.003, stack=ampere/sglang: -0.008, stack=ampere/vllm: -0.036, stack=blackwell-rtx/sglang: -0.101,
        stack=blackwell-rtx/vllm: 0.012, stack=blackwell/sglang: -0.206, stack=blackwell/trtllm: -0.113, stack=blackwell/vllm: 0.158,
        stack=cdna2/vllm: 0.007, stack=cdna3/sglang: 0.383, stack=cdna3/vllm: -0.106, stack=cdna4/atom: -0.019,
        stack=cdna4/sglang: -0.046, stack=cdna4/vllm: -0.015, stack=hopper/sglang: 0.105, stack=hopper/trtllm: -0.035,
        stack=hopper/vllm: 0.049}
    latent_layer_us:
      typical: 20.917
      shifts: {vendor=amd: 0.065, vendor=nvidia: -0.15, architecture=blackwell: -0.364, architecture=cdna3: 0.197,
        architecture=cdna4: -0.133, architecture=hopper: 0.214, engine=atom: -0.418, engine=sglang: -0.053, engine=trtllm: 0.301,
        engine=vllm: 0.085, stack=blackwell/sglang: 0.051, stack=blackwell/trtllm: 0.04, stack=blackwell/vllm: -0.455,
        stack=cdna3/sglang: -0.018, stack=cdna3/vllm: 0.216, stack=cdna4/atom: -0.418, stack=cdna4/sglang: -0.103,
        stack=cdna4/vllm: 0.388, stack=hopper/sglang: 0.017, stack=hopper/trtllm: 0.261, stack=hopper/vllm: -0.064}
    recurrent_layer_us:
      typical: 26.191
      shifts: {vendor=amd: 0.324, vendor=nvidia: -0.301, architecture=blackwell: -0.177, architecture=blackwell-rtx: -0.074,
        architecture=cdna3: 0.419, architecture=cdna4: -0.095, architecture=hopper: -0.05, engine=atom: -0.251,
        engine=sglang: 0.321, engine=vllm: -0.047, stack=blackwell-rtx/sglang: -0.075, stack=blackwell/sglang: -0.177,
        stack=cdna3/sglang: 0.419, stack=cdna4/atom: -0.251, stack=cdna4/sglang: 0.155, stack=hopper/vllm: -0.048}
    sparse_layer_us:
      typical: 59.315
      shifts: {vendor=amd: 0.068, vendor=nvidia: -0.095, architecture=blackwell: 0.047, architecture=cdna4: 0.068,
        architecture=hopper: -0.142, engine=atom: -0.114, engine=sglang: 0.064, engine=trtllm: -0.031, engine=vllm: 0.055,
        stack=blackwell/sglang: 0.024, stack=blackwell/trtllm: -0.031, stack=blackwell/vllm: 0.055, stack=cdna4/atom: -0.114,
        stack=cdna4/sglang: 0.182, stack=hopper/sglang: -0.142}
    compressed_layer_us:
      typical: 106.82
      shifts: {vendor=amd: 0.07, vendor=nvidia: -0.018, architecture=blackwell: -0.018, architecture=cdna4: 0.07,
        engine=atom: 0.026, engine=sglang: 0.062, engine=trtllm: -0.251, engine=vllm: 0.215, stack=blackwell/sglang: 0.018,
        stack=blackwell/trtllm: -0.251, stack=blackwell/vllm: 0.215, stack=cdna4/atom: 0.026, stack=cdna4/sglang: 0.044}
    weight_only_layer_us:
      typical: 13.423
      shifts: {vendor=amd: -0.052, vendor=nvidia: 0.074, architecture=ampere: -0.028, architecture=blackwell: 0.245,
        architecture=cdna3: -0.074, architecture=cdna4: 0.022, architecture=hopper: -0.143, engine=trtllm: 0.06,
        engine=vllm: -0.038, stack=ampere/vllm: -0.029, stack=blackwell/vllm: 0.245, stack=cdna3/vllm: -0.074, stack=cdna4/vllm: 0.022,
        stack=hopper/trtllm: 0.06, stack=hopper/vllm: -0.202}
    sparse_rate:
      typical: 0.23014
      shifts: {vendor=amd: -0.09, vendor=nvidia: -0.058, architecture=blackwell: 0.312, architecture=cdna4: -0.09,
        architecture=hopper: -0.37, engine=atom: 0.134, engine=sglang: -0.183, engine=trtllm: 0.116, engine=vllm: -0.215,
        stack=blackwell/sglang: 0.411, stack=blackwell/trtllm: 0.116, stack=blackwell/vllm: -0.215, stack=cdna4/atom: 0.134,
        stack=cdna4/sglang: -0.224, stack=hopper/sglang: -0.37}
    state_bandwidth:
      typical: 0.84257
      shifts: {vendor=amd: -0.083, vendor=nvidia: 0.274, architecture=blackwell: 0.172, architecture=blackwell-rtx: 0.094,
        architecture=cdna3: -0.032, architecture=cdna4: -0.051, architecture=hopper: 0.007, engine=atom: -0.08,
        engine=sglang: 0.184, engine=vllm: 0.087, stack=blackwell-rtx/sglang: 0.024, stack=blackwell-rtx/vllm: 0.07,
        stack=blackwell/sglang: 0.172, stack=cdna3/sglang: -0.032, stack=cdna4/atom: -0.08, stack=cdna4/sglang: 0.029,
        stack=hopper/sglang: -0.01, stack=hopper/vllm: 0.017}
    eager_layer_us:
      typical: 411.97
      shifts: {vendor=amd: 0.07, vendor=nvidia: -0.037, architecture=ampere: -0.009, architecture=blackwell: 0.017,
        architecture=cdna3: -0.012, architecture=cdna4: 0.081, architecture=hopper: -0.044, engine=atom: 0.143,
        engine=sglang: -0.198, engine=trtllm: 0.222, engine=vllm: -0.133, stack=ada/trtllm: -0.014, stack=ampere/sglang: -0.003,
        stack=ampere/vllm: -0.006, stack=blackwell/sglang: -0.214, stack=blackwell/trtllm: -0.016, stack=blackwell/vllm: 0.246,
        stack=cdna3/sglang: -0.013, stack=cdna4/atom: 0.143, stack=cdna4/sglang: 0.009, stack=cdna4/vllm: -0.071,
        stack=hopper/sglang: 0.023, stack=hopper/trtllm: 0.238, stack=hopper/vllm: -0.305}
    hidden_passes:
      typical: 42.083
      shifts: {vendor=amd: 0.191, vendor=nvidia: -0.146, architecture=ada: -0.004, architecture=ampere: 0.133, architecture=blackwell: 0.027,
        architecture=blackwell-rtx: -0.041, architecture=cdna2: 0.152, architecture=cdna3: 0.098, architecture=cdna4: 0.092,
        architecture=hopper: -0.262, engine=atom: 0.08, engine=sglang: -0.156, engine=trtllm: -0.061, engine=vllm: 0.182,
        stack=ada/trtllm: -0.281, stack=ada/vllm: -0.004, stack=ampere/sglang: -0.12, stack=ampere/trtllm: 0.025,
        stack=ampere/vllm: 0.228, stack=blackwell-rtx/sglang: -0.004, stack=blackwell-rtx/trtllm: -0.01, stack=blackwell-rtx/vllm: -0.026,
        stack=blackwell/sglang: 0.019, stack=blackwell/trtllm: -0.06, stack=blackwell/vllm: 0.069, stack=cdna2/vllm: 0.152,
        stack=cdna3/sglang: -0.087, stack=cdna3/vllm: 0.186, stack=cdna4/atom: 0.08, stack=cdna4/sglang: 0.179,
        stack=cdna4/vllm: -0.167, stack=hopper/sglang: -0.142, stack=hopper/trtllm: -0.015, stack=hopper/vllm: -0.105}
    routed_passes:
      typical: 2.6352
      shifts: {vendor=amd: 0.11, vendor=nvidia: -0.16, architecture=ampere: 0.062, architecture=blackwell: -0.088,
        architecture=blackwell-rtx: -0.017, architecture=cdna2: 0.004, architecture=cdna3: -0.058, architecture=cdna4: 0.169,
        architecture=hopper: -0.115, engine=atom: -0.008, engine=sglang: -0.01, engine=trtllm: -0.145, engine=vllm: 0.114,
        stack=ada/trtllm: -0.008, stack=ampere/sglang: -0.019, stack=ampere/vllm: 0.081, stack=blackwell-rtx/sglang: -0.003,
        stack=blackwell-rtx/vllm: -0.014, stack=blackwell/sglang: -0.037, stack=blackwell/trtllm: -0.147, stack=blackwell/vllm: 0.096,
        stack=cdna2/vllm: 0.004, stack=cdna3/sglang: -0.031, stack=cdna3/vllm: -0.027, stack=cdna4/atom: -0.008,
        stack=cdna4/sglang: 0.166, stack=cdna4/vllm: 0.011, stack=hopper/sglang: -0.086, stack=hopper/trtllm: 0.002,
        stack=hopper/vllm: -0.031}
    sequence_us:
      typical: 3.109
      shifts: {vendor=amd: -0.045, vendor=nvidia: -0.06, architecture=blackwell: -0.02, architecture=blackwell-rtx: -0.008,
        architecture=cdna2: 0.022, architecture=cdna3: 0.006, architecture=cdna4: -0.051, architecture=hopper: -0.032,
        engine=atom: -0.021, engine=sglang: -0.098, engine=trtllm: 0.04, engine=vllm: -0.026, stack=ada/trtllm: -0.027,
        stack=ampere/sglang: -0.008, stack=ampere/vllm: 0.007, stack=blackwell-rtx/vllm: -0.006, stack=blackwell/sglang: -0.104,
        stack=blackwell/trtllm: 0.074, stack=blackwell/vllm: 0.01, stack=cdna2/vllm: 0.022, stack=cdna3/sglang: 0.003,
        stack=cdna3/vllm: 0.003, stack=cdna4/atom: -0.021, stack=cdna4/sglang: -0.011, stack=cdna4/vllm: -0.019,
        stack=hopper/sglang: 0.025, stack=hopper/trtllm: -0.035, stack=hopper/vllm: -0.021}
    allreduce_latency:
      typical: 0.97035
      shifts: {vendor=amd: -0.192, vendor=nvidia: 0.186, architecture=ampere: 0.024, architecture=blackwell: 0.079,
        architecture=blackwell-rtx: 0.035, architecture=cdna2: 0.054, architecture=cdna3: -0.081, architecture=cdna4: -0.111,
        architecture=hopper: 0.048, engine=atom: -0.088, engine=sglang: 0.238, engine=trtllm: -0.123, engine=vllm: -0.033,
        stack=ada/trtllm: -0.008, stack=ampere/sglang: -0.009, stack=ampere/vllm: 0.033, stack=blackwell-rtx/vllm: 0.035,
        stack=blackwell/sglang: 0.434, stack=blackwell/trtllm: -0.272, stack=blackwell/vllm: -0.083, stack=cdna2/vllm: 0.054,
        stack=cdna3/sglang: -0.051, stack=cdna3/vllm: -0.03, stack=cdna4/atom: -0.088, stack=cdna4/sglang: -0.025,
        stack=cdna4/vllm: 0.002, stack=hopper/sglang: -0.111, stack=hopper/trtllm: 0.149, stack=hopper/vllm: 0.01}
    allreduce_time:
      typical: 0.92568
      shifts: {vendor=amd: -0.366, vendor=nvidia: 0.35, architecture=ampere: 0.392, architecture=blackwell: 0.395,
        architecture=blackwell-rtx: -0.219, architecture=cdna2: 0.267, architecture=cdna3: -0.206, architecture=cdna4: -0.159,
        architecture=hopper: -0.218, engine=atom: 0.251, engine=sglang: -0.032, engine=trtllm: -0.106, engine=vllm: -0.129,
        stack=ada/trtllm: -1.514, stack=ampere/sglang: -0.259, stack=ampere/vllm: 0.652, stack=blackwell-rtx/vllm: -0.219,
        stack=blackwell/sglang: 0.779, stack=blackwell/trtllm: -0.377, stack=blackwell/vllm: -0.008, stack=cdna2/vllm: 0.267,
        stack=cdna3/sglang: -0.105, stack=cdna3/vllm: -0.101, stack=cdna4/atom: 0.251, stack=cdna4/sglang: 0.107,
        stack=cdna4/vllm: -0.518, stack=hopper/sglang: -0.555, stack=hopper/trtllm: 0.272, stack=hopper/vllm: 0.065}
    short_message:
      typical: 0.59255
      shifts: {vendor=amd: -0.081, vendor=nvidia: 0.03, architecture=ampere: 0.03, architecture=blackwell: -0.022,
        architecture=blackwell-rtx: -0.03, architecture=cdna2: 0.048, architecture=cdna3: -0.022, architecture=cdna4: -0.059,
        architecture=hopper: 0.052, engine=atom: -0.017, engine=sglang: -0.051, engine=trtllm: 0.013, engine=vllm: 0.004,
        stack=ada/trtllm: -0.166, stack=ampere/sglang: -0.01, stack=ampere/vllm: 0.04, stack=blackwell-rtx/vllm: -0.03,
        stack=blackwell/sglang: -0.043, stack=blackwell/trtllm: 0.013, stack=blackwell/vllm: 0.009, stack=cdna2/vllm: 0.048,
        stack=cdna3/sglang: -0.009, stack=cdna3/vllm: -0.013, stack=cdna4/atom: -0.017, stack=cdna4/sglang: -0.013,
        stack=cdna4/vllm: -0.03, stack=hopper/sglang: 0.023, stack=hopper/vllm: 0.029}
    attention_dp_layer_us:
      typical: 9.477
      shifts: {vendor=amd: 0.016, vendor=nvidia: -0.056, architecture=blackwell: -0.041, architecture=cdna4: 0.016,
        architecture=hopper: -0.015, engine=atom: -0.01, engine=sglang: 0.01, engine=trtllm: -0.044, engine=vllm: 0.005,
        stack=blackwell/sglang: -0.009, stack=blackwell/trtllm: -0.036, stack=blackwell/vllm: 0.005, stack=cdna4/atom: -0.01,
        stack=cdna4/sglang: 0.026, stack=hopper/sglang: -0.007, stack=hopper/trtllm: -0.008}
    exchange_us:
      typical: 55.91
      shifts: {vendor=amd: 0.605, vendor=nvidia: -0.105, architecture=blackwell: 0.15, architecture=cdna4: 0.605,
        architecture=hopper: -0.256, engine=sglang: 0.387, engine=trtllm: -0.055, engine=vllm: 0.167, stack=blackwell/sglang: -0.069,
        stack=blackwell/trtllm: 0.052, stack=blackwell/vllm: 0.167, stack=cdna4/sglang: 0.605, stack=hopper/sglang: -0.149,
        stack=hopper/trtllm: -0.106}
    network_exchange_us:
      typical: 146.42
      shifts: {vendor=amd: -0.02, vendor=nvidia: -0.045, architecture=cdna4: -0.02, architecture=hopper: -0.045,
        engine=sglang: 0.012, engine=trtllm: -0.077, stack=cdna4/sglang: -0.02, stack=hopper/sglang: 0.032, stack=hopper/trtllm: -0.077}
    exchange_time:
      typical: 1.042
      shifts: {vendor=amd: -0.185, vendor=nvidia: 0.286, architecture=blackwell: -0.639, architecture=cdna4: -0.185,
        architecture=hopper: 0.925, engine=sglang: 0.102, engine=trtllm: -0.183, engine=vllm: 0.182, stack=blackwell/sglang: -0.445,
        stack=blackwell/trtllm: -0.376, stack=blackwell/vllm: 0.182, stack=cdna4/sglang: -0.185, stack=hopper/sglang: 0.733,
        stack=hopper/trtllm: 0.193}
    network_exchange_time:
      typical: 1.3692
      shifts: {vendor=amd: -0.144, vendor=nvidia: 0.847, architecture=cdna4: -0.144, architecture=hopper: 0.847,
        engine=sglang: 0.265, engine=trtllm: 0.439, stack=cdna4/sglang: -0.144, stack=hopper/sglang: 0.408, stack=hopper/trtllm: 0.439}
    gathering_steps:
      typical: 63.558
      shifts: {vendor=amd: 0.108, vendor=nvidia: 0.041, architecture=blackwell: 0.003, architecture=cdna4: 0.108,
        architecture=hopper: 0.038, engine=atom: 0.088, engine=sglang: 0.021, engine=trtllm: 0.034, engine=vllm: 0.006,
        stack=blackwell/trtllm: -0.004, stack=blackwell/vllm: 0.006, stack=cdna4/atom: 0.088, stack=cdna4/sglang: 0.019,
        stack=hopper/trtllm: 0.038}
    gathered_prompts:
      typical: 0.43947
      shifts: {vendor=amd: 0.009, vendor=nvidia: 0.009, architecture=blackwell: -0.019, architecture=cdna4: 0.009,
        architecture=hopper: 0.028, engine=atom: 0.209, engine=sglang: 0.044, engine=trtllm: 0.159, engine=vllm: -0.394,
        stack=blackwell/sglang: 0.245, stack=blackwell/trtllm: 0.131, stack=blackwell/vllm: -0.394, stack=cdna4/atom: 0.209,
        stack=cdna4/sglang: -0.2, stack=hopper/trtllm: 0.028}
    acceptance:
      typical: 0.66892
      shifts: {vendor=amd: -0.03, vendor=nvidia: 0.022, architecture=blackwell: 0.286, architecture=cdna3: -0.234,
        architecture=cdna4: 0.204, architecture=hopper: -0.264, engine=atom: 0.119, engine=sglang: -0.258, engine=trtllm: 0.131,
        stack=blackwell/sglang: 0.162, stack=blackwell/trtllm: 0.125, stack=cdna3/sglang: -0.234, stack=cdna4/atom: 0.119,
        stack=cdna4/sglang: 0.085, stack=hopper/sglang: -0.27, stack=hopper/trtllm: 0.006}
    draft_us:
      typical: 647.57
      shifts: {vendor=amd: 0.01, vendor=nvidia: 0.039, architecture=blackwell: -0.248, architecture=cdna3: 0.114,
        architecture=cdna4: -0.104, architecture=hopper: 0.287, engine=atom: -0.028, engine=sglang: 0.129, engine=trtllm: -0.052,
        stack=blackwell/sglang: -0.324, stack=blackwell/trtllm: 0.076, stack=cdna3/sglang: 0.114, stack=cdna4/atom: -0.028,
        stack=cdna4/sglang: -0.076, stack=hopper/sglang: 0.415, stack=hopper/trtllm: -0.128}
    draft_sequence_us:
      typical: 16.794
      shifts: {vendor=amd: 0.04, vendor=nvidia: 0.045, architecture=blackwell: -0.096, architecture=cdna3: 0.071,
        architecture=cdna4: -0.03, architecture=hopper: 0.141, engine=atom: 0.082, engine=sglang: 0.108, engine=trtllm: -0.104,
        stack=blackwell/sglang: 0.031, stack=blackwell/trtllm: -0.127, stack=cdna3/sglang: 0.071, stack=cdna4/atom: 0.082,
        stack=cdna4/sglang: -0.112, stack=hopper/sglang: 0.118, stack=hopper/trtllm: 0.023}
    verify_reads:
      typical: 0.19836
      shifts: {vendor=amd: -0.096, vendor=nvidia: 0.095, architecture=blackwell: 0.089, architecture=cdna4: -0.096,
        architecture=hopper: 0.006, engine=atom: -0.082, engine=sglang: 0.114, engine=trtllm: -0.033, stack=blackwell/sglang: 0.106,
        stack=blackwell/trtllm: -0.017, stack=cdna4/atom: -0.082, stack=cdna4/sglang: -0.015, stack=hopper/sglang: 0.022,
        stack=hopper/trtllm: -0.016}
    draft_routing:
      typical: 0.90995
      shifts: {}
    stall_share:
      typical: 0.91702
      shifts: {vendor=amd: 0.269, vendor=nvidia: -0.167, architecture=ada: -0.137, architecture=ampere: -0.993,
        architecture=blackwell: 0.762, architecture=blackwell-rtx: -0.299, architecture=cdna3: 0.1, architecture=cdna4: 0.169,
        architecture=hopper: 0.5, engine=atom: 0.18, engine=sglang: -0.822, engine=trtllm: 0.702, engine=vllm: 0.042,
        stack=ada/vllm: -0.137, stack=ampere/sglang: -1.128, stack=ampere/vllm: 0.135, stack=blackwell-rtx/sglang: 0.054,
        stack=blackwell-rtx/trtllm: -0.029, stack=blackwell-rtx/vllm: -0.324, stack=blackwell/sglang: 0.41, stack=blackwell/trtllm: 0.083,
        stack=blackwell/vllm: 0.269, stack=cdna3/sglang: 0.253, stack=cdna3/vllm: -0.153, stack=cdna4/atom: 0.18,
        stack=cdna4/sglang: 0.49, stack=cdna4/vllm: -0.501, stack=hopper/sglang: -0.902, stack=hopper/trtllm: 0.648,
        stack=hopper/vllm: 0.754}
    occupancy:
      typical: 0.9663
      shifts: {}
    serving_ms:
      typical: 19.746
      shifts: {vendor=amd: -0.122, vendor=nvidia: 0.12, architecture=ampere: -0.021, architecture=blackwell: 0.332,
        architecture=blackwell-rtx: 0.014, architecture=cdna3: -0.046, architecture=cdna4: -0.076, architecture=hopper: -0.205,
        engine=atom: -0.101, engine=sglang: 0.344, engine=trtllm: 0.153, engine=vllm: -0.397, stack=ada/trtllm: -0.06,
        stack=ampere/vllm: -0.021, stack=blackwell-rtx/sglang: 0.006, stack=blackwell-rtx/vllm: 0.008, stack=blackwell/sglang: 0.393,
        stack=blackwell/trtllm: 0.121, stack=blackwell/vllm: -0.182, stack=cdna3/sglang: -0.086, stack=cdna3/vllm: 0.04,
        stack=cdna4/atom: -0.101, stack=cdna4/sglang: 0.014, stack=cdna4/vllm: 0.011, stack=hopper/sglang: 0.016,
        stack=hopper/trtllm: 0.032, stack=hopper/vllm: -0.253, tuning=stock: -0.198, tuning=tuned: 0.195}
    tokenise_us:
      typical: 3.4641
      shifts: {vendor=amd: 0.017, vendor=nvidia: -0.004, architecture=blackwell: 0.027, architecture=blackwell-rtx: 0.011,
        architecture=cdna3: 0.023, architecture=cdna4: -0.007, architecture=hopper: -0.04, engine=atom: -0.022,
        engine=sglang: -0.002, engine=trtllm: 0.053, engine=vllm: -0.015, stack=ada/trtllm: -0.005, stack=blackwell-rtx/sglang: 0.002,
        stack=blackwell-rtx/vllm: 0.009, stack=blackwell/sglang: 0.037, stack=blackwell/trtllm: -0.019, stack=blackwell/vllm: 0.009,
        stack=cdna3/sglang: -0.034, stack=cdna3/vllm: 0.058, stack=cdna4/atom: -0.022, stack=cdna4/sglang: -0.028,
        stack=cdna4/vllm: 0.044, stack=hopper/sglang: 0.021, stack=hopper/trtllm: 0.072, stack=hopper/vllm: -0.133,
        tuning=stock: -0.077, tuning=tuned: 0.111}
    steps_ahead:
      typical: 1.6586
      shifts: {vendor=amd: -0.142, vendor=nvidia: 0.158, architecture=ampere: -0.038, architecture=blackwell: 0.289,
        architecture=blackwell-rtx: 0.069, architecture=cdna3: -0.005, architecture=cdna4: -0.137, architecture=hopper: -0.162,
        engine=atom: -0.157, engine=sglang: 0.24, engine=trtllm: -0.068, stack=ampere/vllm: -0.038, stack=blackwell-rtx/sglang: 0.01,
        stack=blackwell-rtx/vllm: 0.06, stack=blackwell/sglang: 0.506, stack=blackwell/trtllm: -0.078, stack=blackwell/vllm: -0.139,
        stack=cdna3/sglang: -0.299, stack=cdna3/vllm: 0.295, stack=cdna4/atom: -0.157, stack=cdna4/sglang: -0.066,
        stack=cdna4/vllm: 0.085, stack=hopper/sglang: 0.09, stack=hopper/trtllm: 0.011, stack=hopper/vllm: -0.263,
        tuning=stock: -0.106, tuning=tuned: 0.146}
    prompts_ahead:
      typical: 0.1981
      shifts: {vendor=amd: -0.047, vendor=nvidia: 0.011, architecture=ampere: -0.004, architecture=blackwell: 0.035,
        architecture=blackwell-rtx: 0.009, architecture=cdna3: -0.026, architecture=cdna4: -0.02, architecture=hopper: -0.028,
        engine=atom: 0.002, engine=sglang: 0.012, engine=trtllm: -0.009, engine=vllm: -0.04, stack=ampere/vllm: -0.004,
        stack=blackwell-rtx/vllm: 0.008, stack=blackwell/sglang: 0.056, stack=blackwell/trtllm: -0.022, stack=cdna3/sglang: -0.042,
        stack=cdna3/vllm: 0.015, stack=cdna4/atom: 0.002, stack=cdna4/sglang: -0.018, stack=cdna4/vllm: -0.004,
        stack=hopper/sglang: 0.015, stack=hopper/trtllm: 0.012, stack=hopper/vllm: -0.056}
    prefill_use:
      typical: 0.89253
      shifts: {vendor=amd: 0.046, vendor=nvidia: 0.01, architecture=blackwell: 0.583, architecture=cdna4: 0.046,
        architecture=hopper: -0.572, engine=atom: -0.603, engine=sglang: 0.037, engine=trtllm: -0.067, engine=vllm: 0.69,
        stack=blackwell/sglang: 0.562, stack=blackwell/trtllm: -0.669, stack=blackwell/vllm: 0.69, stack=cdna4/atom: -0.603,
        stack=cdna4/sglang: 0.649, stack=hopper/sglang: -1.174, stack=hopper/trtllm: 0.602}
    prefill_request_ms:
      typical: 7.7545
      shifts: {vendor=amd: -0.019, vendor=nvidia: -0.006, architecture=blackwell: -0.165, architecture=cdna4: -0.019,
        architecture=hopper: 0.159, engine=sglang: 0.068, engine=trtllm: -0.122, engine=vllm: 0.029, stack=blackwell/sglang: -0.073,
        stack=blackwell/trtllm: -0.121, stack=blackwell/vllm: 0.029, stack=cdna4/sglang: -0.019, stack=hopper/sglang: 0.16}
    prefill_wait:
      typical: 0.6027
      shifts: {vendor=amd: 0.046, vendor=nvidia: -0.026, architecture=blackwell: 0.046, architecture=cdna4: 0.046,
        architecture=hopper: -0.072, engine=atom: 0.003, engine=sglang: 0.051, engine=trtllm: -0.005, engine=vllm: -0.028,
        stack=blackwell/sglang: 0.005, stack=blackwell/trtllm: 0.07, stack=blackwell/vllm: -0.028, stack=cdna4/atom: 0.003,
        stack=cdna4/sglang: 0.043, stack=hopper/sglang: 0.003, stack=hopper/trtllm: -0.075}
    handoff_ms:
      typical: 220.0
      shifts: {vendor=amd: -0.101, vendor=nvidia: 0.175, architecture=blackwell: 0.08, architecture=cdna4: -0.101,
        architecture=hopper: 0.095, engine=atom: -0.025, engine=sglang: -0.018, engine=trtllm: 0.108, engine=vllm: 0.009,
        stack=blackwell/sglang: 0.007, stack=blackwell/trtllm: 0.064, stack=blackwell/vllm: 0.009, stack=cdna4/atom: -0.025,
        stack=cdna4/sglang: -0.075, stack=hopper/sglang: 0.051, stack=hopper/trtllm: 0.044}
    ramp:
      typical: 0.11729
      shifts: {vendor=amd: 0.007, vendor=nvidia: 0.091, architecture=blackwell: 0.079, architecture=cdna4: 0.007,
        architecture=hopper: 0.012, engine=atom: -0.028, engine=sglang: 0.04, engine=trtllm: 0.072, engine=vllm: 0.014,
        stack=blackwell/sglang: 0.008, stack=blackwell/trtllm: 0.056, stack=blackwell/vllm: 0.014, stack=cdna4/atom: -0.028,
        stack=cdna4/sglang: 0.035, stack=hopper/sglang: -0.003, stack=hopper/trtllm: 0.016}
    dense_yearly_gain:
      typical: 0.022359
      shifts: {}
    moe_yearly_gain:
      typical: 0.17122
      shifts: {vendor=amd: 0.188, vendor=nvidia: -0.186, architecture=ada: -0.078, architecture=ampere: -0.093,
        architecture=blackwell: 0.111, architecture=blackwell-rtx: -0.53, architecture=cdna3: -0.031, architecture=cdna4: 0.554,
        architecture=hopper: 0.072}
    stock_layer_us:
      typical: 8.5591
      shifts: {vendor=amd: -0.006, vendor=nvidia: 0.046, architecture=blackwell: 0.061, architecture=blackwell-rtx: -0.03,
        architecture=cdna3: -0.006, architecture=hopper: 0.014, engine=sglang: 0.015, engine=trtllm: 0.032, engine=vllm: -0.007,
        stack=ampere/sglang: 0.003, stack=ampere/trtllm: 0.006, stack=ampere/vllm: -0.008, stack=blackwell-rtx/sglang: -0.034,
        stack=blackwell-rtx/vllm: 0.004, stack=blackwell/sglang: 0.06, stack=cdna3/sglang: -0.006, stack=hopper/sglang: -0.009,
        stack=hopper/trtllm: 0.026, stack=hopper/vllm: -0.003}
    stock_expert_layer_us:
      typical: 8.4465
      shifts: {vendor=amd: -0.006, vendor=nvidia: -0.005, architecture=ampere: -0.012, architecture=blackwell: 0.048,
        architecture=blackwell-rtx: -0.024, architecture=cdna3: -0.006, architecture=hopper: -0.017, engine=sglang: -0.02,
        engine=trtllm: 0.003, engine=vllm: 0.005, stack=ampere/vllm: -0.01, stack=blackwell-rtx/sglang: -0.027,
        stack=blackwell-rtx/vllm: 0.003, stack=blackwell/sglang: 0.048, stack=cdna3/sglang: -0.006, stack=hopper/sglang: -0.032,
        stack=hopper/trtllm: 0.003, stack=hopper/vllm: 0.012}
    stock_sequence_us:
      typical: 32.718
      shifts: {vendor=amd: 0.044, vendor=nvidia: 0.097, architecture=ampere: -0.024, architecture=blackwell: 0.088,
        architecture=blackwell-rtx: -0.049, architecture=cdna3: 0.044, architecture=hopper: 0.083, engine=sglang: 0.154,
        engine=trtllm: 0.276, engine=vllm: -0.289, stack=ampere/sglang: -0.082, stack=ampere/trtllm: 0.013, stack=ampere/vllm: 0.045,
        stack=blackwell-rtx/sglang: -0.015, stack=blackwell-rtx/vllm: -0.033, stack=blackwell/sglang: 0.091, stack=blackwell/vllm: -0.003,
        stack=cdna3/sglang: 0.044, stack=hopper/sglang: 0.117, stack=hopper/trtllm: 0.263, stack=hopper/vllm: -0.297}
    stock_expert_time:
      typical: 0.29965
      shifts: {vendor=amd: 0.072, vendor=nvidia: -0.038, architecture=ada: -0.016, architecture=ampere: 0.006, architecture=blackwell: 0.353,
        architecture=blackwell-rtx: -0.216, architecture=cdna3: 0.072, architecture=hopper: -0.165, engine=sglang: 0.189,
        engine=trtllm: 0.145, engine=vllm: -0.3, stack=ada/vllm: -0.016, stack=ampere/sglang: 0.026, stack=ampere/vllm: -0.02,
        stack=blackwell-rtx/sglang: -0.113, stack=blackwell-rtx/vllm: -0.102, stack=blackwell/sglang: 0.365, stack=blackwell/vllm: -0.012,
        stack=cdna3/sglang: 0.072, stack=hopper/sglang: -0.16, stack=hopper/trtllm: 0.145, stack=hopper/vllm: -0.149}
    stock_allreduce_time:
      typical: 0.73563
      shifts: {vendor=amd: -0.038, vendor=nvidia: 0.16, architecture=ampere: 0.078, architecture=blackwell: 0.157,
        architecture=blackwell-rtx: -0.022, architecture=cdna3: -0.038, architecture=hopper: -0.053, engine=sglang: 0.003,
        engine=vllm: 0.12, stack=ampere/sglang: -0.038, stack=ampere/vllm: 0.115, stack=blackwell-rtx/vllm: -0.022,
        stack=blackwell/sglang: 0.148, stack=blackwell/vllm: 0.01, stack=cdna3/sglang: -0.038, stack=hopper/sglang: -0.069,
        stack=hopper/vllm: 0.016}
  chances:
  - {left_out: series, called: 0.6, came_out: 0.609, pairs: 5299}
  - {left_out: series, called: 0.7, came_out: 0.712, pairs: 5299}
  - {left_out: series, called: 0.8, came_out: 0.807, pairs: 5299}
  - {left_out: series, called: 0.9, came_out: 0.896, pairs: 5299}
  - {left_out: series, called: 0.95, came_out: 0.936, pairs: 5299}
  - {left_out: model, called: 0.6, came_out: 0.644, pairs: 5299}
  - {left_out: model, called: 0.7, came_out: 0.769, pairs: 5299}
  - {left_out: model, called: 0.8, came_out: 0.862, pairs: 5299}
  - {left_out: model, called: 0.9, came_out: 0.934, pairs: 5299}
  - {left_out: model, called: 0.95, came_out: 0.966, pairs: 5299}
  errors: |
    series all all ttft_ms 961 0.237 0.801 -0.012 0.657
    series all all tpot_ms 2970 0.075 0.239 -0.004 0.165
    series all all output_tokens_per_s 2818 0.078 0.275 0.004 0.173
    series all older ttft_ms 11 0.937 2.653 0.937 1.259
    series all older output_tokens_per_s 140 0.122 0.442 -0.002 0.279
    series gpu a100-40gb output_tokens_per_s 18 0.118 0.286 -0.031 0.222
    series gpu a100-80gb ttft_ms 6 0.836 2.514 0.836 1.255
    series gpu a100-80gb output_tokens_per_s 30 0.163 0.33 -0.115 0.267
    series gpu b200 ttft_ms 259 0.354 0.814 -0.1 0.86
    series gpu b200 tpot_ms 609 0.072 0.182 -0.016 0.15
    series gpu b200 output_tokens_per_s 586 0.074 0.24 0.018 0.155
    series gpu b300 ttft_ms 33 0.535 0.997 -0.285 1.351
    series gpu b300 tpot_ms 274 0.09 0.249 0.056 0.164
    series gpu b300 output_tokens_per_s 274 0.085 0.204 -0.051 0.162
    series gpu gb200 ttft_ms 49 0.739 1.773 -0.39 1.524
    series gpu gb200 tpot_ms 195 0.074 0.19 0.006 0.145
    series gpu gb200 output_tokens_per_s 195 0.085 0.326 0.033 0.199
    series gpu gb300 ttft_ms 43 0.487 1.019 -0.123 1.029
    series gpu gb300 tpot_ms 139 0.078 0.2 0.053 0.16
    series gpu gb300 output_tokens_per_s 139 0.092 0.261 -0.024 0.194
    series gpu h100-sxm ttft_ms 63 0.22 0.822 0.115 0.547
    series gpu h100-sxm tpot_ms 268 0.074 0.232 -0.035 0.174
    series gpu h100-sxm output_tokens_per_s 140 0.089 0.363 0.01 0.238
    series gpu h200-sxm ttft_ms 188 0.153 0.558 -0.027 0.363
    series gpu h200-sxm tpot_ms 318 0.05 0.237 -0.005 0.15
    series gpu h200-sxm output_tokens_per_s 278 0.053 0.18 -0.009 0.121
    series gpu l40s ttft_ms 5 1.032 2.755 1.032 1.305
    series gpu l40s output_tokens_per_s 22 0.279 0.712 -0.279 0.82
    series gpu mi250 output_tokens_per_s 70 0.094 0.326 0.05 0.173
    series gpu mi300x ttft_ms 70 0.145 0.329 0.047 0.266
    series gpu mi300x tpot_ms 105 0.06 0.246 0.005 0.162
    series gpu mi300x output_tokens_per_s 144 0.064 0.231 0.008 0.165
    series gpu mi325x ttft_ms 70 0.113 0.391 -0.031 0.308
    series gpu mi325x tpot_ms 134 0.086 0.325 -0.016 0.179
    series gpu mi325x output_tokens_per_s 134 0.092 0.328 0.013 0.175
    series gpu mi350x ttft_ms 16 0.101 0.379 -0.071 0.302
    series gpu mi350x tpot_ms 16 0.298 0.883 0.298 0.555
    series gpu mi350x output_tokens_per_s 16 0.083 0.346 -0.083 0.406
    series gpu mi355x ttft_ms 170 0.214 0.719 0.064 0.438
    series gpu mi355x tpot_ms 912 0.085 0.282 -0.015 0.182
    series gpu mi355x output_tokens_per_s 912 0.084 0.32 0.015 0.19
    series vendor amd ttft_ms 326 0.165 0.539 0.027 0.376
    series vendor amd tpot_ms 1167 0.082 0.288 -0.012 0.183
    series vendor amd output_tokens_per_s 1206 0.083 0.316 0.011 0.186
    series vendor nvidia ttft_ms 635 0.286 0.868 -0.043 0.836
    series vendor nvidia tpot_ms 1803 0.07 0.211 0.0 0.154
    series vendor nvidia output_tokens_per_s 1612 0.075 0.24 -0.002 0.163
    series engine atom ttft_ms 55 0.19 0.537 0.065 0.403
    series engine atom tpot_ms 430 0.077 0.247 -0.014 0.169
    series engine atom output_tokens_per_s 430 0.076 0.284 0.015 0.168
    series engine sglang ttft_ms 329 0.336 0.855 -0.011 0.838
    series engine sglang tpot_ms 1129 0.092 0.289 0.008 0.185
    series engine sglang output_tokens_per_s 1107 0.099 0.319 -0.003 0.207
    series engine trtllm ttft_ms 316 0.331 0.918 -0.062 0.929
    series engine trtllm tpot_ms 670 0.063 0.192 0.002 0.142
    series engine trtllm output_tokens_per_s 631 0.073 0.249 0.003 0.173
    series engine vllm ttft_ms 261 0.103 0.364 0.001 0.244
    series engine vllm tpot_ms 741 0.061 0.219 -0.013 0.135
    series engine vllm output_tokens_per_s 650 0.052 0.18 0.006 0.116
    series kind dense ttft_ms 188 0.2 0.63 0.015 0.433
    series kind dense tpot_ms 312 0.063 0.201 -0.022 0.135
    series kind dense output_tokens_per_s 296 0.052 0.152 -0.004 0.111
    series kind moe tpot_ms 362 0.06 0.2 -0.03 0.123
    series kind moe output_tokens_per_s 307 0.049 0.138 0.023 0.101
    series kind moe+latent ttft_ms 595 0.34 0.892 -0.02 0.9
    series kind moe+latent tpot_ms 1247 0.069 0.227 0.002 0.16
    series kind moe+latent output_tokens_per_s 1232 0.082 0.283 -0.003 0.188
    series kind moe+latent+sparse tpot_ms 320 0.101 0.208 0.004 0.17
    series kind moe+latent+sparse output_tokens_per_s 320 0.096 0.307 0.032 0.172
    series kind moe+latent+window+sparse ttft_ms 16 0.101 0.379 -0.071 0.302
    series kind moe+latent+window+sparse tpot_ms 135 0.159 0.387 -0.066 0.354
    series kind moe+latent+window+sparse output_tokens_per_s 135 0.177 0.463 0.099 0.357
    series kind moe+recurrent tpot_ms 352 0.115 0.313 0.027 0.235
    series kind moe+recurrent output_tokens_per_s 352 0.103 0.327 -0.021 0.239
    series kind moe+window ttft_ms 162 0.091 0.312 -0.002 0.213
    series kind moe+window tpot_ms 242 0.056 0.147 0.024 0.111
    series kind moe+window output_tokens_per_s 176 0.051 0.132 -0.007 0.107
    series technique none ttft_ms 575 0.165 0.566 -0.006 0.396
    series technique none tpot_ms 1714 0.069 0.221 -0.012 0.153
    series technique none output_tokens_per_s 1562 0.066 0.212 0.002 0.144
    series technique attention-dp ttft_ms 181 0.559 1.047 -0.266 1.472
    series technique attention-dp tpot_ms 617 0.074 0.221 0.009 0.163
    series technique attention-dp output_tokens_per_s 617 0.092 0.356 0.027 0.222
    series technique disaggregation ttft_ms 268 0.504 1.042 -0.053 1.253
    series technique disaggregation tpot_ms 823 0.072 0.221 0.01 0.157
    series technique disaggregation output_tokens_per_s 823 0.086 0.32 0.008 0.199
    series technique multi-node ttft_ms 105 0.637 1.489 -0.232 1.462
    series technique multi-node tpot_ms 328 0.076 0.252 0.014 0.172
    series technique multi-node output_tokens_per_s 328 0.097 0.345 0.01 0.237
    series technique speculation ttft_ms 216 0.311 0.832 -0.051 0.713
    series technique speculation tpot_ms 699 0.095 0.304 0.006 0.203
    series technique speculation output_tokens_per_s 699 0.104 0.317 0.005 0.226
    series technique rack ttft_ms 92 0.644 1.506 -0.215 1.367
    series technique rack tpot_ms 334 0.074 0.197 0.021 0.149
    series technique rack output_tokens_per_s 334 0.088 0.294 0.004 0.199
    series traffic all ttft_ms 349 0.154 0.662 0.004 0.451
    series traffic all tpot_ms 454 0.048 0.322 0.004 0.189
    series traffic all output_tokens_per_s 192 0.1 0.351 0.0 0.254
    series traffic all ttft_p90_ms 188 0.103 0.434 0.0 0.232
    series traffic all ttft_p99_ms 342 0.138 0.796 -0.034 0.637
    series traffic all tpot_p90_ms 287 0.029 0.198 -0.006 0.079
    series traffic all tpot_p99_ms 441 0.053 0.429 -0.017 0.275
    series traffic dense ttft_ms 208 0.113 0.347 0.037 0.217
    series traffic dense tpot_ms 311 0.03 0.204 0.002 0.08
    series traffic dense output_tokens_per_s 57 0.033 0.218 0.011 0.11
    series traffic dense ttft_p90_ms 186 0.102 0.409 -0.003 0.22
    series traffic dense ttft_p99_ms 206 0.079 0.568 -0.006 0.401
    series traffic dense tpot_p90_ms 285 0.029 0.172 -0.006 0.076
    series traffic dense tpot_p99_ms 305 0.036 0.313 -0.013 0.121
    series traffic moe ttft_ms 141 0.275 0.846 -0.099 0.716
    series traffic moe tpot_ms 143 0.131 0.433 0.038 0.281
    series traffic moe output_tokens_per_s 135 0.14 0.38 -0.023 0.288
    series traffic moe ttft_p90_ms 2 626.773 634.61 626.773 6.451
    series traffic moe ttft_p99_ms 136 0.311 0.893 -0.194 1.37
    series traffic moe tpot_p90_ms 2 1.748 1.806 1.748 1.026
    series traffic moe tpot_p99_ms 136 0.217 0.73 -0.041 0.548
    model all all ttft_ms 961 0.426 1.556 0.068 1.031
    model all all tpot_ms 2970 0.161 0.582 0.016 0.361
    model all all output_tokens_per_s 2818 0.163 0.557 -0.024 0.371
    model all older ttft_ms 11 1.164 2.565 1.164 1.243
    model all older output_tokens_per_s 140 0.204 0.592 0.015 0.378
    model gpu a100-40gb output_tokens_per_s 18 0.122 0.269 -0.022 0.247
    model gpu a100-80gb ttft_ms 6 0.8 2.461 0.8 1.211
    model gpu a100-80gb output_tokens_per_s 30 0.162 0.313 -0.089 0.332
    model gpu b200 ttft_ms 259 0.464 0.929 -0.194 1.238
    model gpu b200 tpot_ms 609 0.12 0.323 0.016 0.222
    model gpu b200 output_tokens_per_s 586 0.117 0.343 -0.01 0.229
    model gpu b300 ttft_ms 33 0.606 1.343 -0.432 1.791
    model gpu b300 tpot_ms 274 0.129 0.375 0.073 0.225
    model gpu b300 output_tokens_per_s 274 0.118 0.271 -0.066 0.218
    model gpu gb200 ttft_ms 49 0.786 3.438 -0.091 1.581
    model gpu gb200 tpot_ms 195 0.105 0.82 0.013 0.263
    model gpu gb200 output_tokens_per_s 195 0.136 0.611 -0.0 0.381
    model gpu gb300 ttft_ms 43 0.678 2.286 0.033 1.211
    model gpu gb300 tpot_ms 139 0.112 0.851 0.067 0.278
    model gpu gb300 output_tokens_per_s 139 0.143 0.485 -0.06 0.298
    model gpu h100-sxm ttft_ms 63 0.323 1.312 0.171 0.969
    model gpu h100-sxm tpot_ms 268 0.128 0.27 -0.053 0.234
    model gpu h100-sxm output_tokens_per_s 140 0.129 0.613 -0.021 0.344
    model gpu h200-sxm ttft_ms 188 0.151 0.832 0.019 0.565
    model gpu h200-sxm tpot_ms 318 0.16 0.71 0.037 0.321
    model gpu h200-sxm output_tokens_per_s 278 0.136 0.439 -0.065 0.266
    model gpu l40s ttft_ms 5 1.524 2.85 1.524 1.277
    model gpu l40s output_tokens_per_s 22 0.323 0.836 -0.323 0.897
    model gpu mi250 output_tokens_per_s 70 0.232 0.592 0.227 0.378
    model gpu mi300x ttft_ms 70 0.704 2.293 0.687 1.059
    model gpu mi300x tpot_ms 105 0.47 2.795 0.104 1.181
    model gpu mi300x output_tokens_per_s 144 0.249 0.805 -0.07 1.015
    model gpu mi325x ttft_ms 70 0.736 1.89 0.736 0.891
    model gpu mi325x tpot_ms 134 0.388 2.62 -0.023 1.296
    model gpu mi325x output_tokens_per_s 134 0.448 2.388 0.009 1.274
    model gpu mi350x ttft_ms 16 0.129 0.791 -0.129 0.908
    model gpu mi350x tpot_ms 16 0.227 0.563 -0.024 0.323
    model gpu mi350x output_tokens_per_s 16 0.192 0.321 0.192 0.244
    model gpu mi355x ttft_ms 170 0.42 1.559 0.328 0.763
    model gpu mi355x tpot_ms 912 0.238 0.583 -0.03 0.431
    model gpu mi355x output_tokens_per_s 912 0.246 0.536 0.035 0.419
    model vendor amd ttft_ms 326 0.487 1.834 0.418 0.889
    model vendor amd tpot_ms 1167 0.253 0.791 -0.019 0.509
    model vendor amd output_tokens_per_s 1206 0.255 0.707 0.015 0.478
    model vendor nvidia ttft_ms 635 0.399 1.207 -0.036 1.139
    model vendor nvidia tpot_ms 1803 0.125 0.384 0.027 0.241
    model vendor nvidia output_tokens_per_s 1612 0.126 0.418 -0.034 0.255
    model engine atom ttft_ms 55 0.467 1.183 0.319 0.734
    model engine atom tpot_ms 430 0.196 0.393 -0.049 0.336
    model engine atom output_tokens_per_s 430 0.194 0.487 0.059 0.333
    model engine sglang ttft_ms 329 0.631 1.617 0.04 1.24
    model engine sglang tpot_ms 1129 0.17 0.558 0.035 0.391
    model engine sglang output_tokens_per_s 1107 0.175 0.516 -0.032 0.385
    model engine trtllm ttft_ms 316 0.418 1.522 -0.06 1.089
    model engine trtllm tpot_ms 670 0.125 0.907 0.019 0.317
    model engine trtllm output_tokens_per_s 631 0.146 0.575 -0.037 0.418
    model engine vllm ttft_ms 261 0.223 1.599 0.152 0.672
    model engine vllm tpot_ms 741 0.168 0.779 0.011 0.361
    model engine vllm output_tokens_per_s 650 0.146 0.705 -0.023 0.337
    model kind dense ttft_ms 188 0.233 0.685 0.091 0.502
    model kind dense tpot_ms 312 0.12 0.277 0.023 0.214
    model kind dense output_tokens_per_s 296 0.111 0.213 -0.084 0.193
    model kind moe tpot_ms 362 0.187 0.331 -0.163 0.309
    model kind moe output_tokens_per_s 307 0.193 0.428 0.183 0.289
    model kind moe+latent ttft_ms 595 0.518 1.648 -0.007 1.203
    model kind moe+latent tpot_ms 1247 0.162 0.743 0.073 0.395
    model kind moe+latent output_tokens_per_s 1232 0.176 0.516 -0.066 0.418
    model kind moe+latent+sparse tpot_ms 320 0.098 0.279 0.006 0.206
    model kind moe+latent+sparse output_tokens_per_s 320 0.113 0.306 0.013 0.215
    model kind moe+latent+window+sparse ttft_ms 16 0.129 0.791 -0.129 0.908
    model kind moe+latent+window+sparse tpot_ms 135 0.248 0.405 -0.229 0.436
    model kind moe+latent+window+sparse output_tokens_per_s 135 0.33 0.684 0.33 0.438
    model kind moe+recurrent tpot_ms 352 0.172 0.45 -0.08 0.435
    model kind moe+recurrent output_tokens_per_s 352 0.18 0.804 0.099 0.427
    model kind moe+window ttft_ms 162 0.371 2.206 0.345 0.934
    model kind moe+window tpot_ms 242 0.239 2.762 0.239 1.154
    model kind moe+window output_tokens_per_s 176 0.415 0.744 -0.415 1.226
    model technique none ttft_ms 575 0.333 1.083 0.088 0.796
    model technique none tpot_ms 1714 0.156 0.537 0.003 0.341
    model technique none output_tokens_per_s 1562 0.148 0.579 -0.02 0.341
    model technique attention-dp ttft_ms 181 0.648 2.201 -0.137 1.542
    model technique attention-dp tpot_ms 617 0.127 0.668 0.001 0.34
    model technique attention-dp output_tokens_per_s 617 0.168 0.621 0.006 0.418
    model technique disaggregation ttft_ms 268 0.719 2.257 0.005 1.421
    model technique disaggregation tpot_ms 823 0.149 0.775 0.021 0.389
    model technique disaggregation output_tokens_per_s 823 0.18 0.546 -0.019 0.419
    model technique multi-node ttft_ms 105 0.711 2.23 -0.09 1.554
    model technique multi-node tpot_ms 328 0.128 0.762 0.002 0.296
    model technique multi-node output_tokens_per_s 328 0.159 0.626 -0.011 0.443
    model technique speculation ttft_ms 216 0.468 1.631 -0.007 1.001
    model technique speculation tpot_ms 699 0.199 0.691 0.074 0.387
    model technique speculation output_tokens_per_s 699 0.2 0.532 -0.071 0.406
    model technique rack ttft_ms 92 0.739 3.296 -0.024 1.478
    model technique rack tpot_ms 334 0.108 0.835 0.03 0.267
    model technique rack output_tokens_per_s 334 0.138 0.541 -0.032 0.357
    model traffic all ttft_ms 349 0.222 0.764 0.054 0.473
    model traffic all tpot_ms 454 0.068 0.43 0.009 0.24
    model traffic all output_tokens_per_s 192 0.12 0.365 -0.024 0.312
    model traffic all ttft_p90_ms 188 0.135 0.565 0.069 0.351
    model traffic all ttft_p99_ms 342 0.168 0.825 0.011 0.597
    model traffic all tpot_p90_ms 287 0.055 0.293 0.002 0.11
    model traffic all tpot_p99_ms 441 0.08 0.504 -0.014 0.283
    model traffic dense ttft_ms 208 0.166 0.411 0.088 0.299
    model traffic dense tpot_ms 311 0.055 0.287 0.004 0.123
    model traffic dense output_tokens_per_s 57 0.064 0.179 0.008 0.112
    model traffic dense ttft_p90_ms 186 0.132 0.524 0.064 0.35
    model traffic dense ttft_p99_ms 206 0.112 0.717 0.038 0.432
    model traffic dense tpot_p90_ms 285 0.055 0.272 0.001 0.109
    model traffic dense tpot_p99_ms 305 0.057 0.346 -0.01 0.153
    model traffic moe ttft_ms 141 0.326 0.862 -0.025 0.715
    model traffic moe tpot_ms 143 0.187 0.531 0.054 0.341
    model traffic moe output_tokens_per_s 135 0.166 0.391 -0.064 0.349
    model traffic moe ttft_p90_ms 2 735.638 745.662 735.638 6.612
    model traffic moe ttft_p99_ms 136 0.365 0.903 -0.146 1.082
    model traffic moe tpot_p90_ms 2 1.958 2.02 1.958 1.1
    model traffic moe tpot_p99_ms 136 0.244 0.722 -0.041 0.545
    gpu all all ttft_ms 961 0.256 0.868 -0.026 0.765
    gpu all all tpot_ms 2970 0.11 0.325 -0.02 0.226
    gpu all all output_tokens_per_s 2818 0.114 0.371 0.022 0.239
    gpu all older ttft_ms 11 1.168 2.775 1.168 1.221
    gpu all older output_tokens_per_s 70 0.181 0.672 -0.093 0.375
    gpu gpu a100-40gb output_tokens_per_s 18 0.113 0.268 -0.027 0.237
    gpu gpu a100-80gb ttft_ms 6 0.701 2.336 0.701 1.188
    gpu gpu a100-80gb output_tokens_per_s 30 0.163 0.351 -0.06 0.312
    gpu gpu b200 ttft_ms 259 0.398 0.817 -0.244 1.275
    gpu gpu b200 tpot_ms 609 0.089 0.233 -0.041 0.181
    gpu gpu b200 output_tokens_per_s 586 0.094 0.299 0.042 0.197
    gpu gpu b300 ttft_ms 33 0.463 0.972 -0.236 1.285
    gpu gpu b300 tpot_ms 274 0.131 0.352 0.108 0.219
    gpu gpu b300 output_tokens_per_s 274 0.123 0.252 -0.094 0.217
    gpu gpu gb200 ttft_ms 49 0.66 1.192 -0.34 1.551
    gpu gpu gb200 tpot_ms 195 0.067 0.175 0.006 0.143
    gpu gpu gb200 output_tokens_per_s 195 0.089 0.313 0.042 0.194
    gpu gpu gb300 ttft_ms 43 0.455 1.008 0.044 0.98
    gpu gpu gb300 tpot_ms 139 0.099 0.298 0.093 0.175
    gpu gpu gb300 output_tokens_per_s 139 0.131 0.33 -0.071 0.243
    gpu gpu h100-sxm ttft_ms 63 0.28 0.838 0.171 0.641
    gpu gpu h100-sxm tpot_ms 268 0.105 0.311 -0.052 0.243
    gpu gpu h100-sxm output_tokens_per_s 140 0.103 0.683 0.023 0.319
    gpu gpu h200-sxm ttft_ms 188 0.18 0.869 -0.031 0.573
    gpu gpu h200-sxm tpot_ms 318 0.121 0.479 0.009 0.355
    gpu gpu h200-sxm output_tokens_per_s 278 0.11 0.405 -0.055 0.313
    gpu gpu l40s ttft_ms 5 2.196 2.968 2.196 1.345
    gpu gpu l40s output_tokens_per_s 22 0.423 0.866 -0.423 1.404
    gpu gpu mi300x ttft_ms 70 0.113 0.303 0.042 0.216
    gpu gpu mi300x tpot_ms 105 0.08 0.234 -0.003 0.182
    gpu gpu mi300x output_tokens_per_s 144 0.067 0.244 0.014 0.14
    gpu gpu mi325x ttft_ms 70 0.136 0.391 -0.047 0.305
    gpu gpu mi325x tpot_ms 134 0.11 0.329 -0.065 0.245
    gpu gpu mi325x output_tokens_per_s 134 0.117 0.405 0.064 0.233
    gpu gpu mi350x ttft_ms 16 0.105 0.407 -0.049 0.409
    gpu gpu mi350x tpot_ms 16 0.357 0.91 0.357 0.567
    gpu gpu mi350x output_tokens_per_s 16 0.127 0.355 -0.127 0.421
    gpu gpu mi355x ttft_ms 170 0.203 0.804 0.099 0.527
    gpu gpu mi355x tpot_ms 912 0.134 0.354 -0.09 0.27
    gpu gpu mi355x output_tokens_per_s 912 0.139 0.451 0.088 0.27
    gpu vendor amd ttft_ms 326 0.155 0.66 0.044 0.422
    gpu vendor amd tpot_ms 1167 0.125 0.355 -0.074 0.258
    gpu vendor amd output_tokens_per_s 1206 0.126 0.406 0.07 0.253
    gpu vendor nvidia ttft_ms 635 0.331 0.892 -0.067 1.015
    gpu vendor nvidia tpot_ms 1803 0.1 0.301 0.001 0.207
    gpu vendor nvidia output_tokens_per_s 1612 0.104 0.337 -0.008 0.224
    gpu engine atom ttft_ms 55 0.194 0.596 0.064 0.422
    gpu engine atom tpot_ms 430 0.136 0.339 -0.099 0.267
    gpu engine atom output_tokens_per_s 430 0.136 0.456 0.1 0.27
    gpu engine sglang ttft_ms 329 0.433 0.936 0.031 1.138
    gpu engine sglang tpot_ms 1129 0.13 0.35 -0.012 0.258
    gpu engine sglang output_tokens_per_s 1107 0.14 0.396 0.015 0.275
    gpu engine trtllm ttft_ms 316 0.338 0.924 -0.115 1.007
    gpu engine trtllm tpot_ms 670 0.084 0.285 0.014 0.193
    gpu engine trtllm output_tokens_per_s 631 0.094 0.363 -0.016 0.215
    gpu engine vllm ttft_ms 261 0.144 0.383 -0.016 0.272
    gpu engine vllm tpot_ms 741 0.092 0.277 -0.03 0.19
    gpu engine vllm output_tokens_per_s 650 0.082 0.245 0.021 0.156
    gpu kind dense ttft_ms 188 0.192 0.653 -0.008 0.438
    gpu kind dense tpot_ms 312 0.095 0.251 -0.027 0.193
    gpu kind dense output_tokens_per_s 296 0.076 0.184 -0.02 0.135
    gpu kind moe tpot_ms 362 0.111 0.283 -0.089 0.206
    gpu kind moe output_tokens_per_s 307 0.092 0.211 0.081 0.158
    gpu kind moe+latent ttft_ms 595 0.384 0.929 -0.036 1.01
    gpu kind moe+latent tpot_ms 1247 0.098 0.296 -0.01 0.214
    gpu kind moe+latent output_tokens_per_s 1232 0.113 0.369 0.011 0.251
    gpu kind moe+latent+sparse tpot_ms 320 0.119 0.262 -0.051 0.2
    gpu kind moe+latent+sparse output_tokens_per_s 320 0.132 0.41 0.086 0.227
    gpu kind moe+latent+window+sparse ttft_ms 16 0.105 0.407 -0.049 0.409
    gpu kind moe+latent+window+sparse tpot_ms 135 0.262 0.686 -0.156 0.516
    gpu kind moe+latent+window+sparse output_tokens_per_s 135 0.329 0.68 0.227 0.482
    gpu kind moe+recurrent tpot_ms 352 0.165 0.388 0.047 0.305
    gpu kind moe+recurrent output_tokens_per_s 352 0.149 0.408 -0.035 0.298
    gpu kind moe+window ttft_ms 162 0.137 0.379 -0.015 0.264
    gpu kind moe+window tpot_ms 242 0.093 0.361 0.052 0.168
    gpu kind moe+window output_tokens_per_s 176 0.094 0.346 -0.04 0.173
    gpu technique none ttft_ms 575 0.19 0.729 -0.026 0.508
    gpu technique none tpot_ms 1714 0.108 0.291 -0.028 0.215
    gpu technique none output_tokens_per_s 1562 0.102 0.296 0.016 0.197
    gpu technique attention-dp ttft_ms 181 0.489 0.992 -0.199 1.405
    gpu technique attention-dp tpot_ms 617 0.088 0.283 -0.001 0.177
    gpu technique attention-dp output_tokens_per_s 617 0.114 0.46 0.035 0.263
    gpu technique disaggregation ttft_ms 268 0.536 1.146 -0.017 1.148
    gpu technique disaggregation tpot_ms 823 0.095 0.314 0.01 0.195
    gpu technique disaggregation output_tokens_per_s 823 0.118 0.388 0.002 0.263
    gpu technique multi-node ttft_ms 105 0.604 0.985 -0.268 1.534
    gpu technique multi-node tpot_ms 328 0.086 0.27 0.026 0.17
    gpu technique multi-node output_tokens_per_s 328 0.123 0.509 0.012 0.265
    gpu technique speculation ttft_ms 216 0.341 0.9 -0.04 0.751
    gpu technique speculation tpot_ms 699 0.135 0.374 -0.04 0.29
    gpu technique speculation output_tokens_per_s 699 0.148 0.473 0.051 0.309
    gpu technique rack ttft_ms 92 0.551 1.146 -0.176 1.327
    gpu technique rack tpot_ms 334 0.081 0.224 0.036 0.159
    gpu technique rack output_tokens_per_s 334 0.103 0.328 -0.002 0.214
    gpu traffic all ttft_ms 349 0.344 1.412 0.211 0.675
    gpu traffic all tpot_ms 454 0.087 0.618 0.016 0.363
    gpu traffic all output_tokens_per_s 192 0.169 0.472 -0.013 0.351
    gpu traffic all ttft_p90_ms 188 0.352 21.682 0.296 0.684
    gpu traffic all ttft_p99_ms 342 0.321 1.617 0.184 0.79
    gpu traffic all tpot_p90_ms 287 0.058 0.622 0.013 0.303
    gpu traffic all tpot_p99_ms 441 0.087 0.66 -0.0 0.411
    gpu traffic dense ttft_ms 208 0.332 1.682 0.288 0.572
    gpu traffic dense tpot_ms 311 0.063 0.586 0.008 0.274
    gpu traffic dense output_tokens_per_s 57 0.08 0.223 0.017 0.187
    gpu traffic dense ttft_p90_ms 186 0.351 10.084 0.29 0.678
    gpu traffic dense ttft_p99_ms 206 0.28 2.572 0.249 0.613
    gpu traffic dense tpot_p90_ms 285 0.058 0.597 0.012 0.281
    gpu traffic dense tpot_p99_ms 305 0.06 0.56 0.004 0.302
    gpu traffic moe ttft_ms 141 0.363 1.249 -0.041 0.926
    gpu traffic moe tpot_ms 143 0.222 0.64 0.075 0.443
    gpu traffic moe output_tokens_per_s 135 0.227 0.495 -0.06 0.436
    gpu traffic moe ttft_p90_ms 2 1026.06 1041.862 1026.06 6.946
    gpu traffic moe ttft_p99_ms 136 0.409 1.148 -0.14 1.186
    gpu traffic moe tpot_p90_ms 2 2.517 2.591 2.517 1.273
    gpu traffic moe tpot_p99_ms 136 0.234 0.766 -0.056 0.554
training:
  inputs_sha256: 1d150cc30ceb68b6a319c65c7e2c41b58ffedbdf7cafd55de3cbed350b8eabd4
  constants:
    matmul:
      typical: 0.88978
      shifts: {architecture=ampere: 0.065, architecture=blackwell: -0.091, architecture=cdna2: 0.031, architecture=cdna3: -0.055,
        architecture=cdna4: -0.005, architecture=hopper: 0.071, stack=amd-fsdp: -0.059, stack=amd-megatron: 0.014,
        stack=nvidia-fsdp: -0.143, stack=nvidia-megatron: 0.213}
    fp8:
      typical: 0.92179
      shifts: {framework=fsdp: -0.285, framework=megatron: 0.294, stack=amd-fsdp: -0.325, stack=amd-megatron: 0.083,
        stack=nvidia-fsdp: 0.04, stack=nvidia-megatron: 0.21}
    experts:
      typical: 0.68349
      shifts: {vendor=amd: 0.019, vendor=nvidia: 0.023}
    attention:
      typical: 0.50576
      shifts: {architecture=ampere: 0.19, architecture=blackwell: -0.231, architecture=cdna2: 0.166, architecture=cdna3: -0.361,
        architecture=cdna4: -0.058, architecture=hopper: 0.076, framework=fsdp: -0.565, framework=megatron: 0.176,
        stack=amd-fsdp: -0.982, stack=amd-megatron: 0.279, stack=nvidia-fsdp: 0.1, stack=nvidia-megatron: -0.004}
    scan:
      typical: 0.098365
      shifts: {}
    traffic:
      typical: 2.8292
      shifts: {framework=fsdp: 0.177, framework=megatron: -0.2, stack=amd-fsdp: 0.146, stack=amd-megatron: -0.008,
        stack=nvidia-fsdp: 0.253, stack=nvidia-megatron: -0.441}
    adapter_traffic:
      typical: 1.3584
      shifts: {framework=fsdp: 0.188, framework=megatron: -0.049}
    block_us:
      typical: 107.29
      shifts: {vendor=amd: 0.05, vendor=nvidia: -0.149}
    routing_us:
      typical: 1019.8
      shifts: {vendor=amd: 0.014, vendor=nvidia: 0.025}
    selective:
      typical: 0.73765
      shifts: {framework=fsdp: 0.539, framework=megatron: -0.197}
    tensor_exposed:
      typical: 0.66749
      shifts: {framework=fsdp: 0.3, framework=megatron: -0.119}
    peer_exposed:
      typical: 0.47003
      shifts: {vendor=amd: 0.034, vendor=nvidia: -0.128}
    experts_exposed:
      typical: 0.64978
      shifts: {}
    overlap:
      typical: 1.3151
      shifts: {}
    stragglers:
      typical: 0.0046292
      shifts: {}
  errors: |
    series all all tokens_per_s_per_gpu 87 0.072 0.313 0.009 0.182
    series gpu a100-80gb tokens_per_s_per_gpu 16 0.071 0.174 0.004 0.167
    series gpu b200 tokens_per_s_per_gpu 5 0.114 0.325 0.101 0.304
    series gpu h100-sxm tokens_per_s_per_gpu 37 0.063 0.291 -0.039 0.163
    series gpu h200-sxm tokens_per_s_per_gpu 8 0.073 0.156 0.073 0.124
    series gpu mi250x tokens_per_s_per_gpu 1 0.106 0.106 -0.106 0.112
    series gpu mi300x tokens_per_s_per_gpu 9 0.232 0.509 0.232 0.398
    series gpu mi325x tokens_per_s_per_gpu 5 0.057 0.118 0.021 0.101
    series gpu mi355x tokens_per_s_per_gpu 6 0.066 0.176 0.025 0.082
    series vendor amd tokens_per_s_per_gpu 21 0.086 0.483 0.021 0.235
    series vendor nvidia tokens_per_s_per_gpu 66 0.067 0.293 -0.006 0.167
    series framework fsdp tokens_per_s_per_gpu 30 0.106 0.5 0.045 0.371
    series framework megatron tokens_per_s_per_gpu 57 0.057 0.238 -0.007 0.108
    series kind dense tokens_per_s_per_gpu 74 0.064 0.259 0.003 0.148
    series kind moe tokens_per_s_per_gpu 13 0.107 0.327 0.029 0.342
    model all all tokens_per_s_per_gpu 87 0.074 0.303 -0.008 0.169
    model gpu a100-80gb tokens_per_s_per_gpu 16 0.068 0.153 -0.003 0.142
    model gpu b200 tokens_per_s_per_gpu 5 0.153 0.322 0.14 0.304
    model gpu h100-sxm tokens_per_s_per_gpu 37 0.069 0.288 -0.046 0.163
    model gpu h200-sxm tokens_per_s_per_gpu 8 0.075 0.216 0.075 0.167
    model gpu mi250x tokens_per_s_per_gpu 1 0.103 0.103 -0.103 0.108
    model gpu mi300x tokens_per_s_per_gpu 9 0.185 0.473 0.185 0.374
    model gpu mi325x tokens_per_s_per_gpu 5 0.051 0.084 0.003 0.07
    model gpu mi355x tokens_per_s_per_gpu 6 0.055 0.193 0.018 0.122
    model vendor amd tokens_per_s_per_gpu 21 0.069 0.447 0.008 0.225
    model vendor nvidia tokens_per_s_per_gpu 66 0.074 0.283 -0.013 0.164
    model framework fsdp tokens_per_s_per_gpu 30 0.097 0.463 0.009 0.37
    model framework megatron tokens_per_s_per_gpu 57 0.067 0.241 -0.025 0.142
    model kind dense tokens_per_s_per_gpu 74 0.068 0.249 -0.009 0.152
    model kind moe tokens_per_s_per_gpu 13 0.155 0.334 0.008 0.295
    gpu all all tokens_per_s_per_gpu 87 0.112 0.274 -0.045 0.202
    gpu gpu a100-80gb tokens_per_s_per_gpu 16 0.082 0.2 -0.072 0.198
    gpu gpu b200 tokens_per_s_per_gpu 5 0.137 0.34 0.133 0.32
    gpu gpu h100-sxm tokens_per_s_per_gpu 37 0.121 0.271 -0.112 0.202
    gpu gpu h200-sxm tokens_per_s_per_gpu 8 0.05 0.195 0.05 0.15
    gpu gpu mi250x tokens_per_s_per_gpu 1 0.105 0.105 -0.105 0.111
    gpu gpu mi300x tokens_per_s_per_gpu 9 0.189 0.469 0.189 0.371
    gpu gpu mi325x tokens_per_s_per_gpu 5 0.036 0.077 0.007 0.057
    gpu gpu mi355x tokens_per_s_per_gpu 6 0.076 0.184 0.048 0.127
    gpu vendor amd tokens_per_s_per_gpu 21 0.083 0.443 0.026 0.221
    gpu vendor nvidia tokens_per_s_per_gpu 66 0.118 0.27 -0.083 0.198
    gpu framework fsdp tokens_per_s_per_gpu 30 0.119 0.459 -0.026 0.312
    gpu framework megatron tokens_per_s_per_gpu 57 0.112 0.225 -0.065 0.173
    gpu kind dense tokens_per_s_per_gpu 74 0.107 0.268 -0.046 0.197
    gpu kind moe tokens_per_s_per_gpu 13 0.135 0.271 0.026 0.293
