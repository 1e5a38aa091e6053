# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
serving:
  inputs_sha256: be7f3d6e1fc28674e3738981be79dfd81f8d674190e4d7d0ab575da57988ec53
  constants:
    weight_bandwidth:
      typical: 0.77666
      shifts: {vendor=amd: -0.344, vendor=nvidia: 0.306, architecture=ampere: -0.491, architecture=blackwell: 0.032,
        architecture=blackwell-rtx: 0.111, architecture=cdna2: -0.615, architecture=cdna3: -0.331, architecture=cdna4: -0.013,
        architecture=hopper: 0.654, engine=atom: -0.145, engine=sglang: -0.097, engine=trtllm: -0.003, engine=vllm: 0.208,
        stack=ada/trtllm: -0.034, stack=ampere/sglang: 0.152, stack=ampere/trtllm: -0.472, stack=ampere/vllm: -0.171,
        stack=blackwell-rtx/sglang: 0.107, stack=blackwell-rtx/vllm: 0.004, stack=blackwell/sglang: 0.223, stack=blackwell/trtllm: 0.214,
        stack=blackwell/vllm: -0.406, stack=cdna2/vllm: -0.615, stack=cdna3/sglang: -0.629, stack=cdna3/vllm: 0.297,
        stack=cdna4/atom: -0.145, stack=cdna4/sglang: -0.101, stack=cdna4/vllm: 0.233, stack=hopper/sglang: 0.15,
        stack=hopper/trtllm: 0.255, stack=hopper/vllm: 0.249}
    expert_bandwidth:
      typical: 0.8584
      shifts: {vendor=amd: 0.002, vendor=nvidia: 0.073, architecture=ada: 0.011, architecture=ampere: 0.073, architecture=blackwell: 0.122,
        architecture=blackwell-rtx: 0.236, architecture=cdna2: -0.01, architecture=cdna3: 0.039, architecture=cdna4: -0.037,
        architecture=hopper: -0.368, engine=atom: 0.313, engine=sglang: -0.26, engine=trtllm: -0.147, engine=vllm: 0.169,
        stack=ada/trtllm: 0.008, stack=ada/vllm: 0.011, stack=ampere/sglang: 0.073, stack=blackwell-rtx/sglang: 0.105,
        stack=blackwell-rtx/vllm: 0.13, stack=blackwell/sglang: 0.371, stack=blackwell/trtllm: -0.382, stack=blackwell/vllm: 0.132,
        stack=cdna2/vllm: -0.01, stack=cdna3/sglang: 0.062, stack=cdna3/vllm: -0.023, stack=cdna4/atom: 0.313, stack=cdna4/sglang: -0.393,
        stack=cdna4/vllm: 0.044, stack=hopper/sglang: -0.477, stack=hopper/trtllm: 0.235, stack=hopper/vllm: -0.126}
    weight_only_bandwidth:
      typical: 0.81168
      shifts: {vendor=amd: -0.568, vendor=nvidia: 0.526, architecture=ada: 0.142, architecture=ampere: 0.307, architecture=blackwell: -0.044,
        architecture=cdna3: -0.662, architecture=cdna4: 0.094, architecture=hopper: 0.121, engine=sglang: 0.188,
        engine=trtllm: -0.317, engine=vllm: 0.087, stack=ada/vllm: 0.142, stack=ampere/vllm: 0.308, stack=blackwell/vllm: -0.044,
        stack=cdna3/vllm: -0.662, stack=cdna4/vllm: 0.094, stack=hopper/sglang: 0.189, stack=hopper/trtllm: -0.317,
        stack=hopper/vllm: 0.249}
    int4_bandwidth:
      typical: 0.40624
      shifts: {vendor=amd: -1.093, vendor=nvidia: 0.933, architecture=ada: 0.293, architecture=blackwell: -0.119,
        architecture=cdna3: -1.25, architecture=cdna4: 0.157, architecture=hopper: 0.759, engine=vllm: -0.16, stack=ada/vllm: 0.293,
        stack=blackwell/vllm: -0.119, stack=cdna3/vllm: -1.25, stack=cdna4/vllm: 0.157, stack=hopper/vllm: 0.759}
    cache_bandwidth:
      typical: 0.93195
      shifts: {vendor=amd: -0.03, vendor=nvidia: 0.179, architecture=ampere: -0.006, architecture=blackwell: 0.075,
        architecture=blackwell-rtx: 0.037, architecture=cdna2: -0.052, architecture=cdna3: -0.006, architecture=cdna4: -0.024,
        architecture=hopper: 0.072, engine=atom: -0.013, engine=sglang: 0.021, engine=trtllm: 0.174, engine=vllm: -0.032,
        stack=ada/trtllm: 0.035, stack=ampere/sglang: 0.01, stack=ampere/trtllm: 0.006, stack=ampere/vllm: -0.023,
        stack=blackwell-rtx/sglang: 0.008, stack=blackwell-rtx/vllm: 0.029, stack=blackwell/sglang: 0.019, stack=blackwell/trtllm: 0.02,
        stack=blackwell/vllm: 0.036, stack=cdna2/vllm: -0.052, stack=cdna3/sglang: -0.023, stack=cdna3/vllm: 0.017,
        stack=cdna4/atom: -0.013, stack=cdna4/sglang: -0.018, stack=cdna4/vllm: 0.007, stack=hopper/sglang: 0.025,
        stack=hopper/trtllm: 0.147, stack=hopper/vllm: -0.099}
    latent_bandwidth:
      typical: 0.82077
      shifts: {vendor=amd: -0.08, vendor=nvidia: 0.1, architecture=blackwell: 0.471, architecture=cdna3: 0.137,
        architecture=cdna4: -0.217, architecture=hopper: -0.371, engine=atom: 0.68, engine=sglang: -0.302, engine=trtllm: -0.477,
        engine=vllm: 0.119, stack=blackwell/sglang: 0.005, stack=blackwell/trtllm: -0.131, stack=blackwell/vllm: 0.597,
        stack=cdna3/sglang: 0.153, stack=cdna3/vllm: -0.016, stack=cdna4/atom: 0.68, stack=cdna4/sglang: -0.35,
        stack=cdna4/vllm: -0.547, stack=hopper/sglang: -0.11, stack=hopper/trtllm: -0.345, stack=hopper/vllm: 0.085}
    fp8_cache_bandwidth:
      typical: 0.88107
      shifts: {vendor=amd: 0.076, vendor=nvidia: -0.036, architecture=ada: 0.056, architecture=blackwell: -0.055,
        architecture=blackwell-rtx: 0.167, architecture=cdna3: 0.112, architecture=cdna4: -0.036, architecture=hopper: -0.205,
        engine=atom: -0.524, engine=sglang: 0.494, engine=trtllm: 0.46, engine=vllm: -0.39, stack=ada/trtllm: 0.565,
        stack=ada/vllm: 0.056, stack=blackwell-rtx/trtllm: 0.006, stack=blackwell-rtx/vllm: 0.161, stack=blackwell/sglang: 0.186,
        stack=blackwell/trtllm: -0.675, stack=blackwell/vllm: 0.434, stack=cdna3/sglang: 0.022, stack=cdna3/vllm: 0.09,
        stack=cdna4/atom: -0.524, stack=cdna4/sglang: 0.294, stack=cdna4/vllm: 0.193, stack=hopper/sglang: -0.008,
        stack=hopper/trtllm: 1.129, stack=hopper/vllm: -1.325}
    idle_heads:
      typical: 2.7645
      shifts: {vendor=amd: 0.093, vendor=nvidia: -0.123, architecture=ampere: 0.007, architecture=blackwell: -0.043,
        architecture=blackwell-rtx: -0.009, architecture=cdna2: 0.019, architecture=cdna3: 0.091, architecture=cdna4: 0.002,
        architecture=hopper: -0.078, engine=atom: -0.018, engine=sglang: 0.023, engine=trtllm: 0.02, engine=vllm: -0.054,
        stack=ampere/vllm: 0.005, stack=blackwell-rtx/sglang: -0.011, stack=blackwell/sglang: 0.034, stack=blackwell/trtllm: -0.01,
        stack=blackwell/vllm: -0.067, stack=cdna2/vllm: 0.019, stack=cdna3/sglang: 0.089, stack=cdna4/atom: -0.018,
        stack=cdna4/vllm: 0.021, stack=hopper/sglang: -0.09, stack=hopper/trtllm: 0.029, stack=hopper/vllm: -0.016}
    padded_tokens:
      typical: 83.935
      shifts: {vendor=amd: 0.237, vendor=nvidia: -0.252, architecture=ada: -0.005, architecture=ampere: -0.064,
        architecture=blackwell: -0.025, architecture=blackwell-rtx: -0.003, architecture=cdna2: 0.157, architecture=cdna3: 0.168,
        architecture=cdna4: 0.069, architecture=hopper: -0.156, engine=atom: -0.058, engine=sglang: 0.031, engine=trtllm: -0.147,
        engine=vllm: 0.159, stack=ada/trtllm: -0.026, stack=ada/vllm: -0.005, stack=ampere/sglang: -0.034, stack=ampere/trtllm: -0.024,
        stack=ampere/vllm: -0.006, stack=blackwell/sglang: 0.013, stack=blackwell/trtllm: -0.055, stack=blackwell/vllm: 0.017,
        stack=cdna2/vllm: 0.157, stack=cdna3/sglang: 0.057, stack=cdna3/vllm: 0.111, stack=cdna4/atom: -0.058, stack=cdna4/sglang: -0.005,
        stack=cdna4/vllm: 0.132, stack=hopper/trtllm: -0.066, stack=hopper/vllm: -0.089}
    dense_rate:
      typical: 0.89176
      shifts: {vendor=amd: -0.176, vendor=nvidia: 0.172, architecture=ada: 0.01, architecture=ampere: 0.005, architecture=blackwell: -0.051,
        architecture=blackwell-rtx: 0.012, architecture=cdna2: -0.499, architecture=cdna3: -0.218, architecture=cdna4: 0.041,
        architecture=hopper: 0.195, engine=atom: 0.043, engine=sglang: 0.216, engine=trtllm: 0.064, engine=vllm: -0.328,
        stack=ada/trtllm: 0.221, stack=ada/vllm: 0.01, stack=ampere/sglang: 0.15, stack=ampere/trtllm: 0.113, stack=ampere/vllm: -0.259,
        stack=blackwell-rtx/trtllm: 0.01, stack=blackwell-rtx/vllm: 0.004, stack=blackwell/sglang: 0.048, stack=blackwell/trtllm: -0.004,
        stack=blackwell/vllm: -0.095, stack=cdna2/vllm: -0.499, stack=cdna3/sglang: -0.068, stack=cdna3/vllm: -0.15,
        stack=cdna4/atom: 0.043, stack=cdna4/sglang: -0.041, stack=cdna4/vllm: 0.039, stack=hopper/sglang: 0.128,
        stack=hopper/trtllm: -0.056, stack=hopper/vllm: 0.123}
    expert_rate:
      typical: 0.71655
      shifts: {vendor=amd: 0.04, vendor=nvidia: 0.088, architecture=ada: 0.018, architecture=ampere: 0.048, architecture=blackwell: 0.025,
        architecture=blackwell-rtx: 0.014, architecture=cdna2: -0.814, architecture=cdna3: 0.161, architecture=cdna4: -0.121,
        architecture=hopper: -0.018, engine=atom: 0.07, engine=sglang: -0.022, engine=trtllm: 0.064, engine=vllm: 0.017,
        stack=ada/trtllm: 0.077, stack=ada/vllm: 0.018, stack=ampere/sglang: -0.138, stack=ampere/vllm: 0.186, stack=blackwell-rtx/vllm: 0.015,
        stack=blackwell/sglang: 0.094, stack=blackwell/trtllm: -0.042, stack=blackwell/vllm: -0.027, stack=cdna2/vllm: -0.814,
        stack=cdna3/sglang: 0.108, stack=cdna3/vllm: 0.053, stack=cdna4/atom: 0.07, stack=cdna4/sglang: -0.182,
        stack=cdna4/vllm: -0.008, stack=hopper/sglang: 0.097, stack=hopper/trtllm: 0.106, stack=hopper/vllm: -0.221}
    fp8_expert_rate:
      typical: 0.59018
      shifts: {vendor=amd: -0.502, vendor=nvidia: 0.315, architecture=blackwell: -0.738, architecture=blackwell-rtx: 0.626,
        architecture=cdna3: -0.754, architecture=cdna4: 0.252, architecture=hopper: 0.428, engine=atom: 0.407, engine=sglang: 0.597,
        engine=trtllm: 0.164, engine=vllm: -1.355, stack=ada/trtllm: 1.118, stack=blackwell-rtx/sglang: -0.024,
        stack=blackwell-rtx/vllm: 0.65, stack=blackwell/sglang: -1.059, stack=blackwell/trtllm: -0.345, stack=blackwell/vllm: 0.665,
        stack=cdna3/sglang: 0.03, stack=cdna3/vllm: -0.784, stack=cdna4/atom: 0.407, stack=cdna4/sglang: 0.309,
        stack=cdna4/vllm: -0.465, stack=hopper/sglang: 1.34, stack=hopper/trtllm: 0.508, stack=hopper/vllm: -1.421}
    narrow_width:
      typical: 123.25
      shifts: {vendor=amd: 0.14, vendor=nvidia: -0.123, architecture=ada: -0.002, architecture=ampere: -0.055, architecture=blackwell: 0.096,
        architecture=blackwell-rtx: -0.006, architecture=cdna2: 0.052, architecture=cdna3: 0.066, architecture=cdna4: 0.074,
        architecture=hopper: -0.155, engine=atom: -0.084, engine=sglang: 0.138, engine=trtllm: -0.055, engine=vllm: 0.018,
        stack=ada/trtllm: -0.004, stack=ada/vllm: -0.002, stack=ampere/sglang: -0.107, stack=ampere/vllm: 0.052,
        stack=blackwell-rtx/vllm: -0.006, stack=blackwell/sglang: 0.16, stack=blackwell/trtllm: -0.051, stack=blackwell/vllm: -0.013,
        stack=cdna2/vllm: 0.052, stack=cdna3/sglang: 0.069, stack=cdna3/vllm: -0.003, stack=cdna4/atom: -0.084,
        stack=cdna4/sglang: 0.107, stack=cdna4/vllm: 0.051, stack=hopper/sglang: -0.091, stack=hopper/trtllm: -0.004,
        stack=hopper/vllm: -0.061}
    expert_padded_tokens:
      typical: 35.107
      shifts: {vendor=amd: 0.082, vendor=nvidia: 0.07, architecture=ada: -0.018, architecture=ampere: -0.218, architecture=blackwell: 0.61,
        architecture=blackwell-rtx: -0.016, architecture=cdna2: 0.242, architecture=cdna3: -0.08, architecture=cdna4: 0.161,
        architecture=hopper: -0.288, engine=atom: 0.054, engine=sglang: 0.026, engine=trtllm: 0.293, engine=vllm: -0.221,
        stack=ada/trtllm: -0.012, stack=ada/vllm: -0.018, stack=ampere/sglang: 0.182, stack=ampere/vllm: -0.401,
        stack=blackwell-rtx/vllm: -0.014, stack=blackwell/sglang: 0.041, stack=blackwell/trtllm: 0.394, stack=blackwell/vllm: 0.175,
        stack=cdna2/vllm: 0.242, stack=cdna3/sglang: -0.057, stack=cdna3/vllm: -0.023, stack=cdna4/atom: 0.054,
        stack=cdna4/sglang: 0.017, stack=cdna4/vllm: 0.091, stack=hopper/sglang: -0.156, stack=hopper/trtllm: -0.101,
        stack=hopper/vllm: -0.031}
    fp4_rate:
      typical: 0.69498
      shifts: {vendor=amd: -0.065, vendor=nvidia: 0.021, architecture=blackwell: -0.034, architecture=blackwell-rtx: 0.055,
        architecture=cdna4: -0.065, engine=atom: 0.753, engine=sglang: -0.605, engine=trtllm: 0.2, engine=vllm: -0.391,
        stack=blackwell-rtx/trtllm: 0.055, stack=blackwell/sglang: -0.514, stack=blackwell/trtllm: 0.144, stack=blackwell/vllm: 0.336,
        stack=cdna4/atom: 0.753, stack=cdna4/sglang: -0.09, stack=cdna4/vllm: -0.727}
    weight_only_rate:
      typical: 0.73135
      shifts: {vendor=amd: 0.423, vendor=nvidia: -0.482, architecture=ada: 0.168, architecture=ampere: -0.528, architecture=blackwell: 0.236,
        architecture=cdna3: 0.314, architecture=cdna4: 0.108, architecture=hopper: -0.357, engine=sglang: -1.215,
        engine=trtllm: 0.593, engine=vllm: 0.563, stack=ada/vllm: 0.168, stack=ampere/sglang: -0.901, stack=ampere/vllm: 0.373,
        stack=blackwell/vllm: 0.236, stack=cdna3/vllm: 0.314, stack=cdna4/vllm: 0.108, stack=hopper/sglang: -0.314,
        stack=hopper/trtllm: 0.593, stack=hopper/vllm: -0.637}
    prefill_attention_rate:
      typical: 0.68778
      shifts: {vendor=amd: 0.099, vendor=nvidia: -0.015, architecture=ampere: -0.368, architecture=blackwell: 0.034,
        architecture=cdna2: -0.005, architecture=cdna3: 0.031, architecture=cdna4: 0.068, architecture=hopper: 0.317,
        engine=atom: 0.111, engine=sglang: -0.29, engine=trtllm: 0.067, engine=vllm: 0.196, stack=ada/trtllm: 0.023,
        stack=ampere/sglang: -0.148, stack=ampere/trtllm: -0.223, stack=ampere/vllm: 0.003, stack=blackwell-rtx/vllm: 0.002,
        stack=blackwell/sglang: -0.351, stack=blackwell/trtllm: 0.177, stack=blackwell/vllm: 0.208, stack=cdna2/vllm: -0.005,
        stack=cdna3/sglang: 0.023, stack=cdna3/vllm: 0.008, stack=cdna4/atom: 0.111, stack=cdna4/sglang: -0.083,
        stack=cdna4/vllm: 0.04, stack=hopper/sglang: 0.27, stack=hopper/trtllm: 0.113, stack=hopper/vllm: -0.065}
    decode_attention_rate:
      typical: 0.53551
      shifts: {vendor=amd: -0.282, vendor=nvidia: 0.439, architecture=blackwell: 0.426, architecture=cdna3: -0.354,
        architecture=cdna4: 0.072, architecture=hopper: 0.014, engine=atom: 0.15, engine=sglang: -0.319, engine=trtllm: 0.61,
        engine=vllm: -0.284, stack=blackwell/sglang: 0.125, stack=blackwell/trtllm: 0.585, stack=blackwell/vllm: -0.285,
        stack=cdna3/sglang: -0.355, stack=cdna4/atom: 0.15, stack=cdna4/sglang: -0.078, stack=hopper/sglang: -0.011,
        stack=hopper/trtllm: 0.025}
    overlap:
      typical: 3.7093
      shifts: {vendor=amd: 0.131, vendor=nvidia: 0.117, architecture=ada: 0.028, architecture=ampere: 0.343, architecture=blackwell: -0.613,
        architecture=blackwell-rtx: 0.059, architecture=cdna2: -0.353, architecture=cdna3: 0.361, architecture=cdna4: -0.23,
        architecture=hopper: 0.3, engine=atom: 0.065, engine=sglang: 0.229, engine=trtllm: -0.002, engine=vllm: -0.044,
        stack=ada/trtllm: 0.052, stack=ada/vllm: 0.028, stack=ampere/sglang: 0.142, stack=ampere/trtllm: 0.007,
        stack=ampere/vllm: 0.195, stack=blackwell-rtx/sglang: 0.007, stack=blackwell-rtx/vllm: 0.052, stack=blackwell/sglang: -0.07,
        stack=blackwell/trtllm: -0.317, stack=blackwell/vllm: -0.226, stack=cdna2/vllm: -0.353, stack=cdna3/sglang: 0.238,
        stack=cdna3/vllm: 0.123, stack=cdna4/atom: 0.065, stack=cdna4/sglang: -0.154, stack=cdna4/vllm: -0.141,
        stack=hopper/sglang: 0.067, stack=hopper/trtllm: 0.307, stack=hopper/vllm: -0.074}
    routing_exponent:
      typical: 0.83407
      shifts: {}
    expert_imbalance:
      typical: 0.069238
      shifts: {vendor=amd: 0.013, vendor=nvidia: -0.028, architecture=ampere: 0.011, architecture=blackwell: -0.111,
        architecture=cdna4: 0.013, architecture=hopper: 0.072, engine=atom: 0.008, engine=sglang: -0.051, engine=trtllm: -0.03,
        engine=vllm: 0.058, stack=ampere/sglang: 0.003, stack=ampere/vllm: 0.009, stack=blackwell/sglang: -0.071,
        stack=blackwell/trtllm: -0.059, stack=blackwell/vllm: 0.019, stack=cdna4/atom: 0.008, stack=cdna4/sglang: 0.002,
        stack=cdna4/vllm: 0.002, stack=hopper/sglang: 0.015, stack=hopper/trtllm: 0.029, stack=hopper/vllm: 0.028}
    expert_scatter:
      typical: 0.81772
      shifts: {engine=atom: 0.109, engine=sglang: -0.008, engine=trtllm: 0.155, engine=vllm: -0.252}
    step_us:
      typical: 276.22
      shifts: {vendor=amd: -0.144, vendor=nvidia: 0.137, architecture=ampere: -0.011, architecture=blackwell: -0.082,
        architecture=blackwell-rtx: -0.031, architecture=cdna2: 0.066, architecture=cdna3: -0.048, architecture=cdna4: -0.096,
        architecture=hopper: 0.262, engine=atom: -0.025, engine=sglang: -0.035, engine=trtllm: 0.132, engine=vllm: -0.079,
        stack=ada/trtllm: -0.01, stack=ampere/vllm: -0.014, stack=blackwell-rtx/sglang: -0.03, stack=blackwell/sglang: -0.057,
        stack=blackwell/trtllm: -0.074, stack=blackwell/vllm: 0.05, stack=cdna2/vllm: 0.066, stack=cdna3/sglang: 0.025,
        stack=cdna3/vllm: -0.074, stack=cdna4/atom: -0.025, stack=cdna4/sglang: -0.006, stack=cdna4/vllm: -0.065,
        stack=hopper/sglang: 0.031, stack=hopper/trtllm: 0.205, stack=hopper/vllm: 0.026}
    layer_us:
      typical: 18.696
      shifts: {vendor=amd: -0.073, vendor=nvidia: -0.057, architecture=ampere: 0.006, architecture=blackwell: -0.192,
        architecture=blackwell-rtx: -0.075, architecture=cdna2: 1.634, architecture=cdna3: -0.018, architecture=cdna4: -0.055,
        architecture=hopper: 0.204, engine=atom: 0.062, engine=sglang: 0.085, engine=trtllm: -0.224, engine=vllm: -0.054,
        stack=ada/trtllm: -0.009, stack=ampere/trtllm: 0.005, stack=ampere/vllm: 0.003, stack=blackwell-rtx/sglang: -0.076,
        stack=blackwell/sglang: -0.156, stack=blackwell/trtllm: -0.087, stack=blackwell/vllm: 0.051, stack=cdna2/vllm: 1.634,
        stack=cdna3/sglang: 0.173, stack=cdna3/vllm: -0.19, stack=cdna4/atom: 0.062, stack=cdna4/sglang: -0.029,
        stack=cdna4/vllm: -0.088, stack=hopper/sglang: 0.175, stack=hopper/trtllm: -0.141, stack=hopper/vllm: 0.17}
    batched_layer_us:
      typical: 25.114
      shifts: {vendor=amd: 0.158, vendor=nvidia: -0.077, architecture=ampere: 0.018, architecture=blackwell: -0.13,
        architecture=blackwell-rtx: -0.032, architecture=cdna2: 0.072, architecture=cdna3: 0.039, architecture=cdna4: 0.119,
        architecture=hopper: 0.066, engine=atom: -0.043, engine=sglang: 0.026, engine=trtllm: 0.019, engine=vllm: 0.079,
        stack=ada/trtllm: -0.014, stack=ampere/sglang: -0.008, stack=ampere/vllm: 0.026, stack=blackwell-rtx/sglang: -0.009,
        stack=blackwell-rtx/vllm: -0.022, stack=blackwell/sglang: -0.119, stack=blackwell/trtllm: 0.003, stack=blackwell/vllm: -0.015,
        stack=cdna2/vllm: 0.072, stack=cdna3/sglang: 0.021, stack=cdna3/vllm: 0.018, stack=cdna4/atom: -0.043, stack=cdna4/sglang: 0.114,
        stack=cdna4/vllm: 0.048, stack=hopper/sglang: 0.026, stack=hopper/trtllm: 0.016, stack=hopper/vllm: 0.024}
    quantised_layer_us:
      typical: 26.133
      shifts: {vendor=amd: 0.33, vendor=nvidia: -0.204, architecture=blackwell: 0.013, architecture=blackwell-rtx: -0.063,
        architecture=cdna3: 0.227, architecture=cdna4: 0.103, architecture=hopper: -0.154, engine=atom: 0.263, engine=sglang: -0.198,
        engine=trtllm: -0.192, engine=vllm: 0.252, stack=ada/trtllm: -0.012, stack=blackwell-rtx/sglang: -0.064,
        stack=blackwell/sglang: -0.058, stack=blackwell/trtllm: 0.126, stack=blackwell/vllm: -0.055, stack=cdna3/sglang: 0.341,
        stack=cdna3/vllm: -0.113, stack=cdna4/atom: 0.263, stack=cdna4/sglang: -0.481, stack=cdna4/vllm: 0.32, stack=hopper/sglang: 0.064,
        stack=hopper/trtllm: -0.317, stack=hopper/vllm: 0.099}
    expert_layer_us:
      typical: 31.03
      shifts: {vendor=amd: 0.189, vendor=nvidia: -0.167, architecture=ampere: -0.015, architecture=blackwell: -0.167,
        architecture=blackwell-rtx: -0.097, architecture=cdna2: 0.005, architecture=cdna3: 0.274, architecture=cdna4: -0.085,
        architecture=hopper: 0.113, engine=atom: -0.014, engine=sglang: 0.133, engine=trtllm: -0.156, engine=vllm: 0.06,
        stack=ada/trtllm: -0.003, stack=ampere/sglang: -0.024, stack=ampere/vllm: 0.01, stack=blackwell-rtx/sglang: -0.099,
        stack=blackwell/sglang: -0.203, stack=blackwell/trtllm: -0.113, stack=blackwell/vllm: 0.149, stack=cdna2/vllm: 0.005,
        stack=cdna3/sglang: 0.382, stack=cdna3/vllm: -0.108, stack=cdna4/atom: -0.014, stack=cdna4/sglang: -0.046,
        stack=cdna4/vllm: -0.025, stack=hopper/sglang: 0.123, stack=hopper/trtllm: -0.043, stack=hopper/vllm: 0.033}
    latent_layer_us:
      typical: 20.926
      shifts: {vendor=amd: 0.065, vendor=nvidia: -0.15, architecture=blackwell: -0.372, architecture=cdna3: 0.193,
        architecture=cdna4: -0.127, architecture=hopper: 0.221, engine=atom: -0.416, engine=sglang: -0.039, engine=trtllm: 0.288,
        engine=vllm: 0.082, stack=blackwell/sglang: 0.05, stack=blackwell/trtllm: 0.027, stack=blackwell/vllm: -0.448,
        stack=cdna3/sglang: -0.017, stack=cdna3/vllm: 0.209, stack=cdna4/atom: -0.416, stack=cdna4/sglang: -0.102,
        stack=cdna4/vllm: 0.391, stack=hopper/sglang: 0.03, stack=hopper/trtllm: 0.262, stack=hopper/vllm: -0.07}
    recurrent_layer_us:
      typical: 27.477
      shifts: {vendor=amd: 0.313, vendor=nvidia: -0.286, architecture=blackwell: -0.182, architecture=blackwell-rtx: -0.082,
        architecture=cdna3: 0.418, architecture=cdna4: -0.105, architecture=hopper: -0.022, engine=atom: -0.255,
        engine=sglang: 0.309, engine=vllm: -0.027, stack=blackwell-rtx/sglang: -0.076, stack=blackwell-rtx/vllm: -0.006,
        stack=blackwell/sglang: -0.182, stack=cdna3/sglang: 0.418, stack=cdna4/atom: -0.255, stack=cdna4/sglang: 0.15,
        stack=hopper/vllm: -0.021}
    sparse_layer_us:
      typical: 59.209
      shifts: {vendor=amd: 0.068, vendor=nvidia: -0.095, architecture=blackwell: 0.049, architecture=cdna4: 0.068,
        architecture=hopper: -0.144, engine=atom: -0.116, engine=sglang: 0.065, engine=trtllm: -0.031, engine=vllm: 0.055,
        stack=blackwell/sglang: 0.025, stack=blackwell/trtllm: -0.031, stack=blackwell/vllm: 0.055, stack=cdna4/atom: -0.116,
        stack=cdna4/sglang: 0.184, stack=hopper/sglang: -0.144}
    compressed_layer_us:
      typical: 106.05
      shifts: {vendor=amd: 0.071, vendor=nvidia: -0.02, architecture=blackwell: -0.02, architecture=cdna4: 0.071,
        engine=atom: 0.029, engine=sglang: 0.061, engine=trtllm: -0.251, engine=vllm: 0.212, stack=blackwell/sglang: 0.019,
        stack=blackwell/trtllm: -0.251, stack=blackwell/vllm: 0.212, stack=cdna4/atom: 0.029, stack=cdna4/sglang: 0.042}
    weight_only_layer_us:
      typical: 14.569
      shifts: {vendor=amd: -0.06, vendor=nvidia: 0.087, architecture=ampere: 0.011, architecture=blackwell: 0.228,
        architecture=cdna3: -0.084, architecture=cdna4: 0.024, architecture=hopper: -0.151, engine=sglang: -0.003,
        engine=trtllm: 0.073, engine=vllm: -0.043, stack=ampere/vllm: 0.009, stack=blackwell/vllm: 0.228, stack=cdna3/vllm: -0.084,
        stack=cdna4/vllm: 0.024, stack=hopper/sglang: -0.005, stack=hopper/trtllm: 0.073, stack=hopper/vllm: -0.22}
    sparse_rate:
      typical: 0.23658
      shifts: {vendor=amd: -0.082, vendor=nvidia: -0.061, architecture=blackwell: 0.317, architecture=cdna4: -0.082,
        architecture=hopper: -0.379, engine=atom: 0.091, engine=sglang: -0.159, engine=trtllm: 0.133, engine=vllm: -0.209,
        stack=blackwell/sglang: 0.393, stack=blackwell/trtllm: 0.133, stack=blackwell/vllm: -0.209, stack=cdna4/atom: 0.091,
        stack=cdna4/sglang: -0.173, stack=hopper/sglang: -0.379}
    state_bandwidth:
      typical: 0.83098
      shifts: {vendor=amd: -0.082, vendor=nvidia: 0.259, architecture=blackwell: 0.166, architecture=blackwell-rtx: 0.101,
        architecture=cdna3: -0.032, architecture=cdna4: -0.05, architecture=hopper: -0.008, engine=atom: -0.082,
        engine=sglang: 0.177, engine=vllm: 0.082, stack=blackwell-rtx/sglang: 0.022, stack=blackwell-rtx/vllm: 0.08,
        stack=blackwell/sglang: 0.166, stack=cdna3/sglang: -0.032, stack=cdna4/atom: -0.082, stack=cdna4/sglang: 0.032,
        stack=hopper/sglang: -0.01}
    eager_layer_us:
      typical: 403.05
      shifts: {vendor=amd: 0.058, vendor=nvidia: -0.027, architecture=blackwell: 0.009, architecture=cdna3: -0.008,
        architecture=cdna4: 0.066, architecture=hopper: -0.035, engine=atom: 0.158, engine=sglang: -0.226, engine=trtllm: 0.229,
        engine=vllm: -0.13, stack=ada/trtllm: -0.014, stack=ampere/sglang: 0.008, stack=ampere/vllm: -0.01, stack=blackwell/sglang: -0.217,
        stack=blackwell/trtllm: -0.017, stack=blackwell/vllm: 0.244, stack=cdna3/sglang: -0.01, stack=cdna3/vllm: 0.003,
        stack=cdna4/atom: 0.158, stack=cdna4/sglang: -0.025, stack=cdna4/vllm: -0.068, stack=hopper/sglang: 0.018,
        stack=hopper/trtllm: 0.247, stack=hopper/vllm: -0.3}
    hidden_passes:
      typical: 45.394
      shifts: {vendor=amd: 0.178, vendor=nvidia: -0.122, architecture=ada: -0.004, architecture=ampere: 0.124, architecture=blackwell: 0.035,
        architecture=blackwell-rtx: -0.049, architecture=cdna2: 0.168, architecture=cdna3: 0.068, architecture=cdna4: 0.109,
        architecture=hopper: -0.229, engine=atom: 0.068, engine=sglang: -0.179, engine=trtllm: -0.048, engine=vllm: 0.214,
        stack=ada/trtllm: -0.303, stack=ada/vllm: -0.004, stack=ampere/sglang: -0.178, stack=ampere/trtllm: -0.026,
        stack=ampere/vllm: 0.328, stack=blackwell-rtx/trtllm: -0.007, stack=blackwell-rtx/vllm: -0.042, stack=blackwell/sglang: 0.004,
        stack=blackwell/trtllm: -0.036, stack=blackwell/vllm: 0.067, stack=cdna2/vllm: 0.168, stack=cdna3/sglang: -0.091,
        stack=cdna3/vllm: 0.159, stack=cdna4/atom: 0.068, stack=cdna4/sglang: 0.228, stack=cdna4/vllm: -0.187, stack=hopper/sglang: -0.143,
        stack=hopper/trtllm: 0.022, stack=hopper/vllm: -0.108}
    routed_passes:
      typical: 2.0161
      shifts: {vendor=amd: 0.1, vendor=nvidia: -0.184, architecture=ampere: -0.026, architecture=blackwell: -0.079,
        architecture=blackwell-rtx: -0.013, architecture=cdna2: 0.003, architecture=cdna3: -0.046, architecture=cdna4: 0.146,
        architecture=hopper: -0.066, engine=atom: 0.024, engine=sglang: -0.056, engine=trtllm: -0.106, engine=vllm: 0.054,
        stack=ada/trtllm: -0.006, stack=ampere/sglang: -0.064, stack=ampere/vllm: 0.038, stack=blackwell-rtx/vllm: -0.013,
        stack=blackwell/sglang: -0.02, stack=blackwell/trtllm: -0.105, stack=blackwell/vllm: 0.046, stack=cdna2/vllm: 0.003,
        stack=cdna3/sglang: -0.025, stack=cdna3/vllm: -0.021, stack=cdna4/atom: 0.024, stack=cdna4/sglang: 0.123,
        stack=hopper/sglang: -0.07, stack=hopper/vllm: 0.005}
    sequence_us:
      typical: 3.0694
      shifts: {vendor=amd: -0.043, vendor=nvidia: -0.063, architecture=ampere: -0.038, architecture=blackwell: 0.005,
        architecture=blackwell-rtx: -0.008, architecture=cdna2: 0.021, architecture=cdna3: 0.008, architecture=cdna4: -0.051,
        architecture=hopper: -0.023, engine=atom: -0.018, engine=sglang: -0.084, engine=trtllm: 0.045, engine=vllm: -0.049,
        stack=ada/trtllm: -0.027, stack=ampere/sglang: -0.022, stack=ampere/trtllm: -0.004, stack=ampere/vllm: -0.012,
        stack=blackwell-rtx/vllm: -0.006, stack=blackwell/sglang: -0.097, stack=blackwell/trtllm: 0.088, stack=blackwell/vllm: 0.015,
        stack=cdna2/vllm: 0.021, stack=cdna3/sglang: 0.005, stack=cdna3/vllm: 0.003, stack=cdna4/atom: -0.018, stack=cdna4/sglang: -0.012,
        stack=cdna4/vllm: -0.021, stack=hopper/sglang: 0.043, stack=hopper/trtllm: -0.038, stack=hopper/vllm: -0.028}
    allreduce_latency:
      typical: 0.96982
      shifts: {vendor=amd: -0.192, vendor=nvidia: 0.186, architecture=ampere: 0.003, architecture=blackwell: 0.078,
        architecture=blackwell-rtx: 0.057, architecture=cdna2: 0.055, architecture=cdna3: -0.079, architecture=cdna4: -0.113,
        architecture=hopper: 0.049, engine=atom: -0.09, engine=sglang: 0.232, engine=trtllm: -0.126, engine=vllm: -0.022,
        stack=ada/trtllm: -0.008, stack=ampere/sglang: -0.022, stack=ampere/vllm: 0.025, stack=blackwell-rtx/vllm: 0.057,
        stack=blackwell/sglang: 0.424, stack=blackwell/trtllm: -0.277, stack=blackwell/vllm: -0.069, stack=cdna2/vllm: 0.055,
        stack=cdna3/sglang: -0.044, stack=cdna3/vllm: -0.035, stack=cdna4/atom: -0.09, stack=cdna4/sglang: -0.025,
        stack=hopper/sglang: -0.101, stack=hopper/trtllm: 0.152}
    allreduce_time:
      typical: 0.835
      shifts: {vendor=amd: -0.271, vendor=nvidia: 0.235, architecture=ampere: 0.079, architecture=blackwell: 0.49,
        architecture=blackwell-rtx: -0.196, architecture=cdna2: 0.224, architecture=cdna3: -0.176, architecture=cdna4: -0.096,
        architecture=hopper: -0.138, engine=atom: 0.253, engine=sglang: -0.016, engine=trtllm: -0.075, engine=vllm: -0.198,
        stack=ada/trtllm: -1.361, stack=ampere/sglang: -0.376, stack=ampere/vllm: 0.455, stack=blackwell-rtx/vllm: -0.196,
        stack=blackwell/sglang: 0.81, stack=blackwell/trtllm: -0.356, stack=blackwell/vllm: 0.037, stack=cdna2/vllm: 0.224,
        stack=cdna3/sglang: -0.097, stack=cdna3/vllm: -0.079, stack=cdna4/atom: 0.253, stack=cdna4/sglang: 0.147,
        stack=cdna4/vllm: -0.495, stack=hopper/sglang: -0.5, stack=hopper/trtllm: 0.281, stack=hopper/vllm: 0.081}
    short_message:
      typical: 0.62408
      shifts: {vendor=amd: -0.08, vendor=nvidia: 0.035, architecture=ampere: 0.012, architecture=blackwell: -0.008,
        architecture=blackwell-rtx: -0.012, architecture=cdna2: 0.05, architecture=cdna3: -0.016, architecture=cdna4: -0.065,
        architecture=hopper: 0.042, engine=atom: -0.018, engine=sglang: -0.061, engine=trtllm: 0.015, engine=vllm: 0.018,
        stack=ada/trtllm: -0.195, stack=ampere/sglang: -0.028, stack=ampere/vllm: 0.041, stack=blackwell-rtx/vllm: -0.012,
        stack=blackwell/sglang: -0.042, stack=blackwell/trtllm: 0.014, stack=blackwell/vllm: 0.02, stack=cdna2/vllm: 0.05,
        stack=cdna3/sglang: -0.004, stack=cdna3/vllm: -0.011, stack=cdna4/atom: -0.018, stack=cdna4/sglang: -0.015,
        stack=cdna4/vllm: -0.032, stack=hopper/sglang: 0.028, stack=hopper/vllm: 0.012}
    attention_dp_layer_us:
      typical: 9.6497
      shifts: {vendor=amd: 0.019, vendor=nvidia: -0.058, architecture=blackwell: -0.043, architecture=cdna4: 0.019,
        architecture=hopper: -0.015, engine=atom: -0.009, engine=sglang: 0.012, engine=trtllm: -0.046, engine=vllm: 0.005,
        stack=blackwell/sglang: -0.008, stack=blackwell/trtllm: -0.039, stack=blackwell/vllm: 0.005, stack=cdna4/atom: -0.009,
        stack=cdna4/sglang: 0.028, stack=hopper/sglang: -0.008, stack=hopper/trtllm: -0.007}
    exchange_us:
      typical: 55.905
      shifts: {vendor=amd: 0.602, vendor=nvidia: -0.102, architecture=blackwell: 0.146, architecture=cdna4: 0.602,
        architecture=hopper: -0.248, engine=sglang: 0.378, engine=trtllm: -0.048, engine=vllm: 0.17, stack=blackwell/sglang: -0.065,
        stack=blackwell/trtllm: 0.042, stack=blackwell/vllm: 0.17, stack=cdna4/sglang: 0.602, stack=hopper/sglang: -0.158,
        stack=hopper/trtllm: -0.09}
    network_exchange_us:
      typical: 146.45
      shifts: {vendor=amd: -0.02, vendor=nvidia: -0.045, architecture=cdna4: -0.02, architecture=hopper: -0.045,
        engine=sglang: 0.015, engine=trtllm: -0.081, stack=cdna4/sglang: -0.02, stack=hopper/sglang: 0.036, stack=hopper/trtllm: -0.081}
    exchange_time:
      typical: 1.0229
      shifts: {vendor=amd: -0.144, vendor=nvidia: 0.2, architecture=blackwell: -0.646, architecture=cdna4: -0.144,
        architecture=hopper: 0.846, engine=sglang: 0.032, engine=trtllm: -0.134, engine=vllm: 0.158, stack=blackwell/sglang: -0.418,
        stack=blackwell/trtllm: -0.387, stack=blackwell/vllm: 0.158, stack=cdna4/sglang: -0.144, stack=hopper/sglang: 0.594,
        stack=hopper/trtllm: 0.253}
    network_exchange_time:
      typical: 1.3699
      shifts: {vendor=amd: -0.145, vendor=nvidia: 0.85, architecture=cdna4: -0.145, architecture=hopper: 0.85, engine=sglang: 0.267,
        engine=trtllm: 0.437, stack=cdna4/sglang: -0.145, stack=hopper/sglang: 0.413, stack=hopper/trtllm: 0.437}
    gathering_steps:
      typical: 62.057
      shifts: {vendor=amd: 0.111, vendor=nvidia: 0.035, architecture=blackwell: -0.006, architecture=cdna4: 0.111,
        architecture=hopper: 0.042, engine=atom: 0.091, engine=sglang: 0.021, engine=trtllm: 0.029, engine=vllm: 0.006,
        stack=blackwell/trtllm: -0.013, stack=blackwell/vllm: 0.006, stack=cdna4/atom: 0.091, stack=cdna4/sglang: 0.02,
        stack=hopper/trtllm: 0.042}
    gathered_prompts:
      typical: 0.47815
      shifts: {vendor=amd: -0.029, vendor=nvidia: 0.064, architecture=blackwell: 0.047, architecture=cdna4: -0.029,
        architecture=hopper: 0.016, engine=atom: 0.175, engine=sglang: -0.011, engine=trtllm: 0.118, engine=vllm: -0.247,
        stack=blackwell/sglang: 0.192, stack=blackwell/trtllm: 0.102, stack=blackwell/vllm: -0.247, stack=cdna4/atom: 0.175,
        stack=cdna4/sglang: -0.203, stack=hopper/trtllm: 0.016}
    acceptance:
      typical: 0.67075
      shifts: {vendor=amd: -0.03, vendor=nvidia: 0.023, architecture=blackwell: 0.286, architecture=cdna3: -0.237,
        architecture=cdna4: 0.206, architecture=hopper: -0.262, engine=atom: 0.116, engine=sglang: -0.256, engine=trtllm: 0.133,
        stack=blackwell/sglang: 0.158, stack=blackwell/trtllm: 0.128, stack=cdna3/sglang: -0.237, stack=cdna4/atom: 0.116,
        stack=cdna4/sglang: 0.09, stack=hopper/sglang: -0.268, stack=hopper/trtllm: 0.005}
    draft_us:
      typical: 658.67
      shifts: {vendor=amd: 0.01, vendor=nvidia: 0.041, architecture=blackwell: -0.247, architecture=cdna3: 0.117,
        architecture=cdna4: -0.107, architecture=hopper: 0.288, engine=atom: -0.032, engine=sglang: 0.128, engine=trtllm: -0.045,
        stack=blackwell/sglang: -0.33, stack=blackwell/trtllm: 0.083, stack=cdna3/sglang: 0.117, stack=cdna4/atom: -0.032,
        stack=cdna4/sglang: -0.075, stack=hopper/sglang: 0.416, stack=hopper/trtllm: -0.128}
    draft_sequence_us:
      typical: 17.678
      shifts: {vendor=amd: 0.035, vendor=nvidia: 0.055, architecture=blackwell: -0.094, architecture=cdna3: 0.076,
        architecture=cdna4: -0.041, architecture=hopper: 0.149, engine=atom: 0.078, engine=sglang: 0.123, engine=trtllm: -0.112,
        stack=blackwell/sglang: 0.042, stack=blackwell/trtllm: -0.136, stack=cdna3/sglang: 0.076, stack=cdna4/atom: 0.078,
        stack=cdna4/sglang: -0.119, stack=hopper/sglang: 0.124, stack=hopper/trtllm: 0.025}
    verify_reads:
      typical: 0.16954
      shifts: {vendor=amd: -0.074, vendor=nvidia: 0.054, architecture=blackwell: 0.05, architecture=cdna4: -0.074,
        architecture=hopper: 0.004, engine=atom: -0.076, engine=sglang: 0.079, engine=trtllm: -0.023, stack=blackwell/sglang: 0.061,
        stack=blackwell/trtllm: -0.011, stack=cdna4/atom: -0.076, stack=hopper/sglang: 0.016, stack=hopper/trtllm: -0.012}
    draft_routing:
      typical: 0.91095
      shifts: {}
    stall_share:
      typical: 0.95236
      shifts: {vendor=amd: -0.045, vendor=nvidia: 0.234, architecture=ada: -0.057, architecture=ampere: 0.227, architecture=blackwell: 0.311,
        architecture=blackwell-rtx: -0.119, architecture=cdna3: 0.017, architecture=cdna4: -0.062, architecture=hopper: -0.128,
        engine=atom: 0.228, engine=sglang: -0.557, engine=trtllm: 0.686, engine=vllm: -0.168, stack=ada/vllm: -0.057,
        stack=ampere/sglang: 0.161, stack=ampere/vllm: 0.066, stack=blackwell-rtx/sglang: 0.021, stack=blackwell-rtx/trtllm: -0.005,
        stack=blackwell-rtx/vllm: -0.135, stack=blackwell/sglang: 0.076, stack=blackwell/trtllm: 0.049, stack=blackwell/vllm: 0.186,
        stack=cdna3/sglang: 0.058, stack=cdna3/vllm: -0.041, stack=cdna4/atom: 0.228, stack=cdna4/sglang: 0.279,
        stack=cdna4/vllm: -0.568, stack=hopper/sglang: -1.152, stack=hopper/trtllm: 0.642, stack=hopper/vllm: 0.382}
    occupancy:
      typical: 0.96405
      shifts: {}
    serving_ms:
      typical: 19.892
      shifts: {vendor=amd: -0.126, vendor=nvidia: 0.125, architecture=ampere: -0.021, architecture=blackwell: 0.334,
        architecture=blackwell-rtx: 0.017, architecture=cdna2: 0.003, architecture=cdna3: -0.05, architecture=cdna4: -0.076,
        architecture=hopper: -0.205, engine=atom: -0.106, engine=sglang: 0.351, engine=trtllm: 0.152, engine=vllm: -0.398,
        stack=ada/trtllm: -0.062, stack=ampere/vllm: -0.022, stack=blackwell-rtx/sglang: 0.011, stack=blackwell-rtx/vllm: 0.006,
        stack=blackwell/sglang: 0.389, stack=blackwell/trtllm: 0.122, stack=blackwell/vllm: -0.177, stack=cdna2/vllm: 0.003,
        stack=cdna3/sglang: -0.092, stack=cdna3/vllm: 0.043, stack=cdna4/atom: -0.106, stack=cdna4/sglang: 0.015,
        stack=cdna4/vllm: 0.014, stack=hopper/sglang: 0.028, stack=hopper/trtllm: 0.03, stack=hopper/vllm: -0.262,
        tuning=stock: -0.226, tuning=tuned: 0.225}
    tokenise_us:
      typical: 3.472
      shifts: {vendor=amd: 0.011, vendor=nvidia: 0.003, architecture=blackwell: 0.029, architecture=blackwell-rtx: 0.011,
        architecture=cdna3: 0.023, architecture=cdna4: -0.012, architecture=hopper: -0.036, engine=atom: -0.021,
        engine=sglang: 0.005, engine=trtllm: 0.055, engine=vllm: -0.026, stack=ada/trtllm: -0.005, stack=blackwell-rtx/sglang: 0.005,
        stack=blackwell-rtx/vllm: 0.006, stack=blackwell/sglang: 0.04, stack=blackwell/trtllm: -0.019, stack=blackwell/vllm: 0.008,
        stack=cdna3/sglang: -0.033, stack=cdna3/vllm: 0.056, stack=cdna4/atom: -0.021, stack=cdna4/sglang: -0.028,
        stack=cdna4/vllm: 0.037, stack=hopper/sglang: 0.021, stack=hopper/trtllm: 0.074, stack=hopper/vllm: -0.131,
        tuning=stock: -0.062, tuning=tuned: 0.097}
    steps_ahead:
      typical: 1.5725
      shifts: {vendor=amd: -0.127, vendor=nvidia: 0.134, architecture=ampere: -0.036, architecture=blackwell: 0.263,
        architecture=blackwell-rtx: 0.056, architecture=cdna3: 0.009, architecture=cdna4: -0.136, architecture=hopper: -0.149,
        engine=atom: -0.154, engine=sglang: 0.273, engine=trtllm: -0.099, engine=vllm: -0.014, stack=ampere/vllm: -0.036,
        stack=blackwell-rtx/sglang: 0.018, stack=blackwell-rtx/vllm: 0.038, stack=blackwell/sglang: 0.516, stack=blackwell/trtllm: -0.073,
        stack=blackwell/vllm: -0.18, stack=cdna3/sglang: -0.309, stack=cdna3/vllm: 0.318, stack=cdna4/atom: -0.154,
        stack=cdna4/sglang: -0.071, stack=cdna4/vllm: 0.089, stack=hopper/sglang: 0.119, stack=hopper/trtllm: -0.026,
        stack=hopper/vllm: -0.242, tuning=stock: -0.157, tuning=tuned: 0.175}
    prompts_ahead:
      typical: 0.20486
      shifts: {vendor=amd: -0.045, vendor=nvidia: 0.012, architecture=ampere: -0.004, architecture=blackwell: 0.034,
        architecture=blackwell-rtx: 0.002, architecture=cdna3: -0.025, architecture=cdna4: -0.02, architecture=hopper: -0.02,
        engine=atom: 0.003, engine=sglang: 0.014, engine=trtllm: -0.004, engine=vllm: -0.045, stack=ampere/vllm: -0.004,
        stack=blackwell/sglang: 0.059, stack=blackwell/trtllm: -0.023, stack=cdna3/sglang: -0.043, stack=cdna3/vllm: 0.018,
        stack=cdna4/atom: 0.003, stack=cdna4/sglang: -0.02, stack=cdna4/vllm: -0.004, stack=hopper/sglang: 0.016,
        stack=hopper/trtllm: 0.019, stack=hopper/vllm: -0.056}
    prefill_use:
      typical: 0.88603
      shifts: {vendor=nvidia: 0.046, architecture=blackwell: 0.589, architecture=hopper: -0.543, engine=atom: -0.543,
        engine=sglang: 0.103, engine=trtllm: -0.038, engine=vllm: 0.525, stack=blackwell/sglang: 0.753, stack=blackwell/trtllm: -0.689,
        stack=blackwell/vllm: 0.525, stack=cdna4/atom: -0.543, stack=cdna4/sglang: 0.544, stack=hopper/sglang: -1.194,
        stack=hopper/trtllm: 0.651}
    prefill_request_ms:
      typical: 8.9213
      shifts: {vendor=amd: -0.03, vendor=nvidia: 0.019, architecture=blackwell: -0.222, architecture=cdna4: -0.03,
        architecture=hopper: 0.241, engine=sglang: 0.091, engine=trtllm: -0.137, engine=vllm: 0.034, stack=blackwell/sglang: -0.122,
        stack=blackwell/trtllm: -0.133, stack=blackwell/vllm: 0.034, stack=cdna4/sglang: -0.031, stack=hopper/sglang: 0.244,
        stack=hopper/trtllm: -0.003}
    prefill_wait:
      typical: 0.59134
      shifts: {vendor=amd: 0.053, vendor=nvidia: -0.035, architecture=blackwell: 0.044, architecture=cdna4: 0.053,
        architecture=hopper: -0.079, engine=atom: 0.006, engine=sglang: 0.034, engine=vllm: -0.023, stack=blackwell/sglang: -0.007,
        stack=blackwell/trtllm: 0.075, stack=blackwell/vllm: -0.023, stack=cdna4/atom: 0.006, stack=cdna4/sglang: 0.047,
        stack=hopper/sglang: -0.005, stack=hopper/trtllm: -0.073}
    handoff_ms:
      typical: 222.29
      shifts: {vendor=amd: -0.103, vendor=nvidia: 0.178, architecture=blackwell: 0.078, architecture=cdna4: -0.103,
        architecture=hopper: 0.1, engine=atom: -0.025, engine=sglang: -0.015, engine=trtllm: 0.106, engine=vllm: 0.008,
        stack=blackwell/sglang: 0.008, stack=blackwell/trtllm: 0.062, stack=blackwell/vllm: 0.008, stack=cdna4/atom: -0.025,
        stack=cdna4/sglang: -0.078, stack=hopper/sglang: 0.056, stack=hopper/trtllm: 0.044}
    ramp:
      typical: 0.11351
      shifts: {vendor=amd: 0.004, vendor=nvidia: 0.09, architecture=blackwell: 0.081, architecture=cdna4: 0.004,
        architecture=hopper: 0.01, engine=atom: -0.027, engine=sglang: 0.034, engine=trtllm: 0.072, engine=vllm: 0.014,
        stack=blackwell/sglang: 0.007, stack=blackwell/trtllm: 0.059, stack=blackwell/vllm: 0.014, stack=cdna4/atom: -0.027,
        stack=cdna4/sglang: 0.03, stack=hopper/sglang: -0.003, stack=hopper/trtllm: 0.013}
    dense_yearly_gain:
      typical: 0.024642
      shifts: {}
    moe_yearly_gain:
      typical: 0.16613
      shifts: {vendor=amd: 0.215, vendor=nvidia: -0.222, architecture=ada: -0.069, architecture=ampere: -0.37, architecture=blackwell: 0.198,
        architecture=blackwell-rtx: -0.481, architecture=cdna3: -0.008, architecture=cdna4: 0.605, architecture=hopper: 0.107}
    stock_layer_us:
      typical: 11.062
      shifts: {vendor=amd: -0.007, vendor=nvidia: 0.066, architecture=ampere: 0.005, architecture=blackwell: 0.112,
        architecture=blackwell-rtx: -0.041, architecture=cdna3: -0.007, architecture=hopper: -0.01, engine=sglang: 0.022,
        engine=trtllm: 0.039, engine=vllm: -0.002, stack=ampere/trtllm: 0.004, stack=blackwell-rtx/sglang: -0.042,
        stack=blackwell/sglang: 0.093, stack=blackwell/vllm: 0.019, stack=cdna3/sglang: -0.007, stack=hopper/sglang: -0.022,
        stack=hopper/trtllm: 0.035, stack=hopper/vllm: -0.024}
    stock_expert_layer_us:
      typical: 12.069
      shifts: {vendor=amd: -0.009, vendor=nvidia: 0.022, architecture=ampere: -0.005, architecture=blackwell: 0.11,
        architecture=blackwell-rtx: -0.037, architecture=cdna3: -0.009, architecture=hopper: -0.045, engine=sglang: -0.014,
        engine=trtllm: 0.004, engine=vllm: 0.022, stack=ampere/sglang: -0.008, stack=ampere/vllm: 0.004, stack=blackwell-rtx/sglang: -0.038,
        stack=blackwell/sglang: 0.091, stack=blackwell/vllm: 0.019, stack=cdna3/sglang: -0.009, stack=hopper/sglang: -0.049,
        stack=hopper/trtllm: 0.004}
    stock_sequence_us:
      typical: 24.109
      shifts: {vendor=amd: 0.062, vendor=nvidia: 0.052, architecture=ampere: -0.221, architecture=blackwell: 0.129,
        architecture=blackwell-rtx: -0.04, architecture=cdna3: 0.062, architecture=hopper: 0.184, engine=sglang: 0.249,
        engine=trtllm: 0.159, engine=vllm: -0.294, stack=ampere/sglang: -0.155, stack=ampere/trtllm: -0.024, stack=ampere/vllm: -0.042,
        stack=blackwell-rtx/sglang: -0.013, stack=blackwell-rtx/vllm: -0.027, stack=blackwell/sglang: 0.084, stack=blackwell/vllm: 0.045,
        stack=cdna3/sglang: 0.062, stack=hopper/sglang: 0.271, stack=hopper/trtllm: 0.183, stack=hopper/vllm: -0.269}
    stock_expert_time:
      typical: 0.26494
      shifts: {vendor=amd: 0.106, vendor=nvidia: -0.083, architecture=ada: -0.013, architecture=ampere: -0.076,
        architecture=blackwell: 0.376, architecture=blackwell-rtx: -0.193, architecture=cdna3: 0.106, architecture=hopper: -0.177,
        engine=sglang: 0.177, engine=trtllm: 0.093, engine=vllm: -0.247, stack=ada/vllm: -0.013, stack=ampere/sglang: -0.032,
        stack=ampere/vllm: -0.045, stack=blackwell-rtx/sglang: -0.092, stack=blackwell-rtx/vllm: -0.1, stack=blackwell/sglang: 0.355,
        stack=blackwell/vllm: 0.021, stack=cdna3/sglang: 0.106, stack=hopper/sglang: -0.16, stack=hopper/trtllm: 0.093,
        stack=hopper/vllm: -0.11}
    stock_allreduce_time:
      typical: 0.68824
      shifts: {vendor=amd: -0.03, vendor=nvidia: 0.145, architecture=ampere: 0.01, architecture=blackwell: 0.195,
        architecture=blackwell-rtx: -0.008, architecture=cdna3: -0.03, architecture=hopper: -0.053, engine=vllm: 0.114,
        stack=ampere/sglang: -0.064, stack=ampere/vllm: 0.074, stack=blackwell-rtx/vllm: -0.008, stack=blackwell/sglang: 0.163,
        stack=blackwell/vllm: 0.033, stack=cdna3/sglang: -0.03, stack=hopper/sglang: -0.068, stack=hopper/vllm: 0.015}
  chances:
  - {left_out: series, called: 0.6, came_out: 0.608, pairs: 5299}
  - {left_out: series, called: 0.7, came_out: 0.711, pairs: 5299}
  - {left_out: series, called: 0.8, came_out: 0.808, pairs: 5299}
  - {left_out: series, called: 0.9, came_out: 0.896, pairs: 5299}
  - {left_out: series, called: 0.95, came_out: 0.937, pairs: 5299}
  - {left_out: model, called: 0.6, came_out: 0.627, pairs: 5299}
  - {left_out: model, called: 0.7, came_out: 0.725, pairs: 5299}
  - {left_out: model, called: 0.8, came_out: 0.817, pairs: 5299}
  - {left_out: model, called: 0.9, came_out: 0.933, pairs: 5299}
  - {left_out: model, called: 0.95, came_out: 0.972, pairs: 5299}
  errors: |
    series all all ttft_ms 961 0.231 0.796 -0.002 0.651
    series all all tpot_ms 2970 0.076 0.241 -0.003 0.165
    series all all output_tokens_per_s 2818 0.078 0.271 0.003 0.173
    series all older ttft_ms 11 0.961 2.683 0.961 1.27
    series all older output_tokens_per_s 140 0.091 0.403 -0.006 0.232
    series gpu a100-40gb output_tokens_per_s 18 0.139 0.292 0.013 0.241
    series gpu a100-80gb ttft_ms 6 0.785 2.422 0.785 1.189
    series gpu a100-80gb output_tokens_per_s 30 0.102 0.362 -0.026 0.246
    series gpu b200 ttft_ms 259 0.362 0.815 -0.098 0.849
    series gpu b200 tpot_ms 609 0.071 0.186 -0.018 0.147
    series gpu b200 output_tokens_per_s 586 0.074 0.237 0.02 0.152
    series gpu b300 ttft_ms 33 0.528 0.971 -0.28 1.35
    series gpu b300 tpot_ms 274 0.087 0.251 0.058 0.168
    series gpu b300 output_tokens_per_s 274 0.085 0.199 -0.05 0.161
    series gpu gb200 ttft_ms 49 0.724 1.851 -0.372 1.484
    series gpu gb200 tpot_ms 195 0.071 0.189 0.002 0.145
    series gpu gb200 output_tokens_per_s 195 0.085 0.325 0.036 0.202
    series gpu gb300 ttft_ms 43 0.479 1.199 -0.128 1.037
    series gpu gb300 tpot_ms 139 0.082 0.203 0.056 0.159
    series gpu gb300 output_tokens_per_s 139 0.098 0.266 -0.026 0.201
    series gpu h100-sxm ttft_ms 63 0.229 0.821 0.126 0.556
    series gpu h100-sxm tpot_ms 268 0.075 0.238 -0.036 0.174
    series gpu h100-sxm output_tokens_per_s 140 0.088 0.331 0.011 0.237
    series gpu h200-sxm ttft_ms 188 0.159 0.575 -0.023 0.361
    series gpu h200-sxm tpot_ms 318 0.05 0.235 -0.002 0.14
    series gpu h200-sxm output_tokens_per_s 278 0.05 0.167 -0.009 0.115
    series gpu l40s ttft_ms 5 1.059 2.789 1.059 1.313
    series gpu l40s output_tokens_per_s 22 0.271 0.703 -0.271 0.739
    series gpu mi250 output_tokens_per_s 70 0.072 0.189 0.044 0.135
    series gpu mi300x ttft_ms 70 0.132 0.295 0.055 0.228
    series gpu mi300x tpot_ms 105 0.061 0.263 0.009 0.183
    series gpu mi300x output_tokens_per_s 144 0.056 0.236 0.008 0.158
    series gpu mi325x ttft_ms 70 0.11 0.355 -0.028 0.274
    series gpu mi325x tpot_ms 134 0.083 0.331 -0.009 0.199
    series gpu mi325x output_tokens_per_s 134 0.084 0.361 0.011 0.188
    series gpu mi350x ttft_ms 16 0.1 0.36 -0.055 0.331
    series gpu mi350x tpot_ms 16 0.288 0.882 0.288 0.551
    series gpu mi350x output_tokens_per_s 16 0.077 0.341 -0.077 0.398
    series gpu mi355x ttft_ms 170 0.231 0.723 0.074 0.472
    series gpu mi355x tpot_ms 912 0.086 0.276 -0.013 0.186
    series gpu mi355x output_tokens_per_s 912 0.088 0.319 0.012 0.196
    series vendor amd ttft_ms 326 0.165 0.573 0.038 0.391
    series vendor amd tpot_ms 1167 0.083 0.292 -0.009 0.19
    series vendor amd output_tokens_per_s 1206 0.082 0.32 0.009 0.194
    series vendor nvidia ttft_ms 635 0.286 0.867 -0.031 0.828
    series vendor nvidia tpot_ms 1803 0.07 0.213 0.001 0.155
    series vendor nvidia output_tokens_per_s 1612 0.074 0.239 -0.002 0.162
    series engine atom ttft_ms 55 0.193 0.572 0.067 0.42
    series engine atom tpot_ms 430 0.078 0.251 -0.013 0.164
    series engine atom output_tokens_per_s 430 0.076 0.284 0.009 0.164
    series engine sglang ttft_ms 329 0.33 0.855 0.018 0.826
    series engine sglang tpot_ms 1129 0.092 0.292 0.009 0.187
    series engine sglang output_tokens_per_s 1107 0.096 0.322 -0.004 0.209
    series engine trtllm ttft_ms 316 0.329 0.92 -0.06 0.917
    series engine trtllm tpot_ms 670 0.063 0.193 0.001 0.143
    series engine trtllm output_tokens_per_s 631 0.073 0.248 0.001 0.172
    series engine vllm ttft_ms 261 0.102 0.377 0.007 0.251
    series engine vllm tpot_ms 741 0.064 0.226 -0.014 0.143
    series engine vllm output_tokens_per_s 650 0.053 0.186 0.006 0.12
    series kind dense ttft_ms 188 0.191 0.63 0.01 0.445
    series kind dense tpot_ms 312 0.064 0.188 -0.016 0.133
    series kind dense output_tokens_per_s 296 0.051 0.149 -0.012 0.108
    series kind moe tpot_ms 362 0.059 0.213 -0.031 0.128
    series kind moe output_tokens_per_s 307 0.05 0.144 0.021 0.102
    series kind moe+latent ttft_ms 595 0.336 0.894 -0.018 0.874
    series kind moe+latent tpot_ms 1247 0.07 0.223 0.001 0.163
    series kind moe+latent output_tokens_per_s 1232 0.083 0.282 -0.002 0.189
    series kind moe+latent+sparse tpot_ms 320 0.101 0.212 0.006 0.167
    series kind moe+latent+sparse output_tokens_per_s 320 0.095 0.301 0.03 0.171
    series kind moe+latent+window+sparse ttft_ms 16 0.1 0.36 -0.055 0.331
    series kind moe+latent+window+sparse tpot_ms 135 0.152 0.4 -0.066 0.346
    series kind moe+latent+window+sparse output_tokens_per_s 135 0.182 0.453 0.093 0.353
    series kind moe+recurrent tpot_ms 352 0.112 0.312 0.031 0.238
    series kind moe+recurrent output_tokens_per_s 352 0.104 0.335 -0.025 0.237
    series kind moe+window ttft_ms 162 0.089 0.329 0.005 0.213
    series kind moe+window tpot_ms 242 0.054 0.15 0.022 0.11
    series kind moe+window output_tokens_per_s 176 0.05 0.133 -0.007 0.11
    series technique none ttft_ms 575 0.167 0.569 0.003 0.407
    series technique none tpot_ms 1714 0.07 0.223 -0.01 0.152
    series technique none output_tokens_per_s 1562 0.067 0.21 0.002 0.143
    series technique attention-dp ttft_ms 181 0.545 1.178 -0.249 1.443
    series technique attention-dp tpot_ms 617 0.073 0.221 0.009 0.165
    series technique attention-dp output_tokens_per_s 617 0.093 0.348 0.021 0.223
    series technique disaggregation ttft_ms 268 0.52 1.109 -0.062 1.183
    series technique disaggregation tpot_ms 823 0.071 0.219 0.009 0.159
    series technique disaggregation output_tokens_per_s 823 0.087 0.32 0.007 0.203
    series technique multi-node ttft_ms 105 0.646 1.53 -0.171 1.449
    series technique multi-node tpot_ms 328 0.078 0.248 0.016 0.173
    series technique multi-node output_tokens_per_s 328 0.099 0.338 0.007 0.237
    series technique speculation ttft_ms 216 0.303 0.83 -0.041 0.722
    series technique speculation tpot_ms 699 0.094 0.303 0.007 0.198
    series technique speculation output_tokens_per_s 699 0.102 0.311 0.003 0.225
    series technique rack ttft_ms 92 0.647 1.619 -0.207 1.351
    series technique rack tpot_ms 334 0.076 0.198 0.021 0.148
    series technique rack output_tokens_per_s 334 0.088 0.285 0.003 0.202
    series traffic all ttft_ms 349 0.155 0.653 0.001 0.438
    series traffic all tpot_ms 454 0.043 0.304 0.003 0.179
    series traffic all output_tokens_per_s 192 0.093 0.346 -0.006 0.241
    series traffic all ttft_p90_ms 188 0.1 0.396 0.003 0.238
    series traffic all ttft_p99_ms 342 0.136 0.806 -0.039 0.683
    series traffic all tpot_p90_ms 287 0.029 0.173 -0.008 0.072
    series traffic all tpot_p99_ms 441 0.054 0.429 -0.018 0.269
    series traffic dense ttft_ms 208 0.113 0.35 0.04 0.224
    series traffic dense tpot_ms 311 0.029 0.183 -0.002 0.08
    series traffic dense output_tokens_per_s 57 0.037 0.221 0.006 0.1
    series traffic dense ttft_p90_ms 186 0.099 0.378 0.002 0.23
    series traffic dense ttft_p99_ms 206 0.078 0.585 -0.009 0.375
    series traffic dense tpot_p90_ms 285 0.029 0.169 -0.008 0.07
    series traffic dense tpot_p99_ms 305 0.038 0.319 -0.016 0.112
    series traffic moe ttft_ms 141 0.26 0.853 -0.103 0.724
    series traffic moe tpot_ms 143 0.125 0.434 0.028 0.279
    series traffic moe output_tokens_per_s 135 0.131 0.373 -0.023 0.278
    series traffic moe ttft_p90_ms 2 595.11 602.34 595.11 6.399
    series traffic moe ttft_p99_ms 136 0.321 0.889 -0.188 1.373
    series traffic moe tpot_p90_ms 2 1.687 1.743 1.687 1.004
    series traffic moe tpot_p99_ms 136 0.203 0.723 -0.054 0.522
    model all all ttft_ms 961 0.418 1.586 0.111 1.004
    model all all tpot_ms 2970 0.17 0.572 0.04 0.362
    model all all output_tokens_per_s 2818 0.166 0.54 -0.046 0.369
    model all older ttft_ms 11 1.163 2.569 1.163 1.246
    model all older output_tokens_per_s 140 0.199 0.578 0.053 0.368
    model gpu a100-40gb output_tokens_per_s 18 0.169 0.283 0.027 0.263
    model gpu a100-80gb ttft_ms 6 0.732 2.354 0.732 1.144
    model gpu a100-80gb output_tokens_per_s 30 0.124 0.296 -0.045 0.23
    model gpu b200 ttft_ms 259 0.443 0.926 -0.16 1.167
    model gpu b200 tpot_ms 609 0.125 0.315 0.05 0.23
    model gpu b200 output_tokens_per_s 586 0.124 0.318 -0.045 0.232
    model gpu b300 ttft_ms 33 0.613 1.565 -0.382 1.772
    model gpu b300 tpot_ms 274 0.129 0.377 0.081 0.25
    model gpu b300 output_tokens_per_s 274 0.115 0.26 -0.08 0.226
    model gpu gb200 ttft_ms 49 0.789 3.882 -0.002 1.635
    model gpu gb200 tpot_ms 195 0.109 0.769 0.083 0.245
    model gpu gb200 output_tokens_per_s 195 0.14 0.533 -0.044 0.333
    model gpu gb300 ttft_ms 43 0.723 2.588 0.369 1.231
    model gpu gb300 tpot_ms 139 0.123 0.829 0.094 0.316
    model gpu gb300 output_tokens_per_s 139 0.15 0.474 -0.097 0.305
    model gpu h100-sxm ttft_ms 63 0.332 1.315 0.163 0.933
    model gpu h100-sxm tpot_ms 268 0.131 0.283 -0.03 0.224
    model gpu h100-sxm output_tokens_per_s 140 0.128 0.693 -0.037 0.32
    model gpu h200-sxm ttft_ms 188 0.166 0.812 0.047 0.55
    model gpu h200-sxm tpot_ms 318 0.154 0.527 0.058 0.308
    model gpu h200-sxm output_tokens_per_s 278 0.122 0.409 -0.066 0.261
    model gpu l40s ttft_ms 5 1.487 2.86 1.487 1.28
    model gpu l40s output_tokens_per_s 22 0.311 0.835 -0.311 0.891
    model gpu mi250 output_tokens_per_s 70 0.235 0.567 0.206 0.367
    model gpu mi300x ttft_ms 70 0.752 2.068 0.711 0.982
    model gpu mi300x tpot_ms 105 0.448 2.534 0.111 1.117
    model gpu mi300x output_tokens_per_s 144 0.239 0.788 -0.075 0.914
    model gpu mi325x ttft_ms 70 0.768 1.904 0.768 0.838
    model gpu mi325x tpot_ms 134 0.373 2.394 -0.022 1.222
    model gpu mi325x output_tokens_per_s 134 0.457 2.058 0.01 1.213
    model gpu mi350x ttft_ms 16 0.116 0.785 -0.105 0.889
    model gpu mi350x tpot_ms 16 0.233 0.559 -0.029 0.317
    model gpu mi350x output_tokens_per_s 16 0.198 0.326 0.198 0.253
    model gpu mi355x ttft_ms 170 0.451 1.638 0.367 0.82
    model gpu mi355x tpot_ms 912 0.238 0.599 -0.017 0.427
    model gpu mi355x output_tokens_per_s 912 0.248 0.529 0.01 0.417
    model vendor amd ttft_ms 326 0.504 1.806 0.442 0.878
    model vendor amd tpot_ms 1167 0.258 0.77 -0.011 0.504
    model vendor amd output_tokens_per_s 1206 0.26 0.694 0.001 0.487
    model vendor nvidia ttft_ms 635 0.373 1.33 -0.014 1.122
    model vendor nvidia tpot_ms 1803 0.128 0.386 0.053 0.244
    model vendor nvidia output_tokens_per_s 1612 0.127 0.384 -0.056 0.258
    model engine atom ttft_ms 55 0.501 1.298 0.336 0.774
    model engine atom tpot_ms 430 0.201 0.411 -0.027 0.343
    model engine atom output_tokens_per_s 430 0.195 0.494 0.043 0.342
    model engine sglang ttft_ms 329 0.626 1.764 0.125 1.193
    model engine sglang tpot_ms 1129 0.183 0.556 0.054 0.387
    model engine sglang output_tokens_per_s 1107 0.18 0.5 -0.055 0.388
    model engine trtllm ttft_ms 316 0.394 1.598 -0.034 1.049
    model engine trtllm tpot_ms 670 0.124 0.851 0.061 0.282
    model engine trtllm output_tokens_per_s 631 0.145 0.547 -0.071 0.36
    model engine vllm ttft_ms 261 0.226 1.456 0.153 0.62
    model engine vllm tpot_ms 741 0.178 0.77 0.029 0.371
    model engine vllm output_tokens_per_s 650 0.15 0.683 -0.038 0.33
    model kind dense ttft_ms 188 0.235 0.66 0.089 0.501
    model kind dense tpot_ms 312 0.123 0.282 0.024 0.21
    model kind dense output_tokens_per_s 296 0.112 0.215 -0.087 0.193
    model kind moe tpot_ms 362 0.195 0.332 -0.157 0.318
    model kind moe output_tokens_per_s 307 0.196 0.442 0.18 0.287
    model kind moe+latent ttft_ms 595 0.513 1.791 0.067 1.166
    model kind moe+latent tpot_ms 1247 0.186 0.712 0.126 0.387
    model kind moe+latent output_tokens_per_s 1232 0.18 0.485 -0.119 0.406
    model kind moe+latent+sparse tpot_ms 320 0.098 0.275 0.01 0.205
    model kind moe+latent+sparse output_tokens_per_s 320 0.112 0.294 0.014 0.213
    model kind moe+latent+window+sparse ttft_ms 16 0.116 0.785 -0.105 0.889
    model kind moe+latent+window+sparse tpot_ms 135 0.252 0.401 -0.23 0.438
    model kind moe+latent+window+sparse output_tokens_per_s 135 0.322 0.675 0.322 0.442
    model kind moe+recurrent tpot_ms 352 0.173 0.454 -0.083 0.427
    model kind moe+recurrent output_tokens_per_s 352 0.184 0.794 0.096 0.42
    model kind moe+window ttft_ms 162 0.389 1.975 0.361 0.911
    model kind moe+window tpot_ms 242 0.252 2.565 0.252 1.116
    model kind moe+window output_tokens_per_s 176 0.408 0.727 -0.408 1.185
    model technique none ttft_ms 575 0.332 1.074 0.114 0.783
    model technique none tpot_ms 1714 0.165 0.53 0.02 0.339
    model technique none output_tokens_per_s 1562 0.155 0.58 -0.036 0.34
    model technique attention-dp ttft_ms 181 0.61 2.4 -0.043 1.413
    model technique attention-dp tpot_ms 617 0.127 0.582 0.032 0.309
    model technique attention-dp output_tokens_per_s 617 0.155 0.589 -0.021 0.383
    model technique disaggregation ttft_ms 268 0.746 2.576 0.124 1.37
    model technique disaggregation tpot_ms 823 0.158 0.756 0.061 0.372
    model technique disaggregation output_tokens_per_s 823 0.173 0.516 -0.056 0.395
    model technique multi-node ttft_ms 105 0.745 2.552 0.018 1.492
    model technique multi-node tpot_ms 328 0.132 0.739 0.061 0.314
    model technique multi-node output_tokens_per_s 328 0.161 0.6 -0.056 0.428
    model technique speculation ttft_ms 216 0.467 1.84 0.047 1.018
    model technique speculation tpot_ms 699 0.195 0.692 0.081 0.392
    model technique speculation output_tokens_per_s 699 0.195 0.524 -0.096 0.411
    model technique rack ttft_ms 92 0.746 3.625 0.094 1.445
    model technique rack tpot_ms 334 0.111 0.804 0.087 0.258
    model technique rack output_tokens_per_s 334 0.147 0.506 -0.074 0.323
    model traffic all ttft_ms 349 0.204 0.738 0.043 0.441
    model traffic all tpot_ms 454 0.067 0.398 0.005 0.225
    model traffic all output_tokens_per_s 192 0.114 0.381 -0.034 0.299
    model traffic all ttft_p90_ms 188 0.142 0.511 0.071 0.332
    model traffic all ttft_p99_ms 342 0.162 0.821 0.001 0.604
    model traffic all tpot_p90_ms 287 0.051 0.222 -0.006 0.097
    model traffic all tpot_p99_ms 441 0.077 0.457 -0.018 0.293
    model traffic dense ttft_ms 208 0.158 0.405 0.077 0.278
    model traffic dense tpot_ms 311 0.049 0.237 -0.002 0.1
    model traffic dense output_tokens_per_s 57 0.062 0.179 0.015 0.105
    model traffic dense ttft_p90_ms 186 0.139 0.497 0.069 0.323
    model traffic dense ttft_p99_ms 206 0.111 0.679 0.033 0.398
    model traffic dense tpot_p90_ms 285 0.051 0.185 -0.006 0.096
    model traffic dense tpot_p99_ms 305 0.058 0.295 -0.017 0.139
    model traffic moe ttft_ms 141 0.325 0.864 -0.047 0.761
    model traffic moe tpot_ms 143 0.191 0.518 0.074 0.337
    model traffic moe output_tokens_per_s 135 0.17 0.395 -0.068 0.337
    model traffic moe ttft_p90_ms 2 717.733 727.351 717.733 6.587
    model traffic moe ttft_p99_ms 136 0.326 0.9 -0.116 1.151
    model traffic moe tpot_p90_ms 2 1.924 1.985 1.924 1.088
    model traffic moe tpot_p99_ms 136 0.254 0.723 -0.033 0.543
    gpu all all ttft_ms 961 0.262 0.886 -0.018 0.784
    gpu all all tpot_ms 2970 0.11 0.324 -0.016 0.228
    gpu all all output_tokens_per_s 2818 0.114 0.376 0.019 0.243
    gpu all older ttft_ms 11 1.165 2.788 1.165 1.215
    gpu all older output_tokens_per_s 70 0.196 0.662 -0.081 0.385
    gpu gpu a100-40gb output_tokens_per_s 18 0.171 0.278 0.024 0.247
    gpu gpu a100-80gb ttft_ms 6 0.73 2.339 0.73 1.196
    gpu gpu a100-80gb output_tokens_per_s 30 0.169 0.373 -0.058 0.338
    gpu gpu b200 ttft_ms 259 0.4 0.818 -0.255 1.279
    gpu gpu b200 tpot_ms 609 0.092 0.233 -0.043 0.187
    gpu gpu b200 output_tokens_per_s 586 0.097 0.317 0.043 0.207
    gpu gpu b300 ttft_ms 33 0.46 0.971 -0.234 1.277
    gpu gpu b300 tpot_ms 274 0.131 0.367 0.114 0.224
    gpu gpu b300 output_tokens_per_s 274 0.122 0.258 -0.1 0.22
    gpu gpu gb200 ttft_ms 49 0.672 1.274 -0.316 1.524
    gpu gpu gb200 tpot_ms 195 0.07 0.185 0.008 0.143
    gpu gpu gb200 output_tokens_per_s 195 0.086 0.328 0.042 0.193
    gpu gpu gb300 ttft_ms 43 0.472 0.972 0.06 0.994
    gpu gpu gb300 tpot_ms 139 0.101 0.3 0.095 0.18
    gpu gpu gb300 output_tokens_per_s 139 0.131 0.332 -0.071 0.246
    gpu gpu h100-sxm ttft_ms 63 0.285 0.834 0.162 0.68
    gpu gpu h100-sxm tpot_ms 268 0.109 0.306 -0.05 0.247
    gpu gpu h100-sxm output_tokens_per_s 140 0.103 0.694 0.016 0.282
    gpu gpu h200-sxm ttft_ms 188 0.167 1.058 -0.029 0.667
    gpu gpu h200-sxm tpot_ms 318 0.116 0.537 0.021 0.334
    gpu gpu h200-sxm output_tokens_per_s 278 0.108 0.455 -0.063 0.345
    gpu gpu l40s ttft_ms 5 2.236 2.98 2.236 1.348
    gpu gpu l40s output_tokens_per_s 22 0.409 0.864 -0.409 1.408
    gpu gpu mi300x ttft_ms 70 0.136 0.326 0.073 0.206
    gpu gpu mi300x tpot_ms 105 0.067 0.27 0.022 0.179
    gpu gpu mi300x output_tokens_per_s 144 0.066 0.267 0.013 0.182
    gpu gpu mi325x ttft_ms 70 0.136 0.392 -0.055 0.307
    gpu gpu mi325x tpot_ms 134 0.109 0.332 -0.068 0.246
    gpu gpu mi325x output_tokens_per_s 134 0.117 0.407 0.064 0.236
    gpu gpu mi350x ttft_ms 16 0.103 0.409 -0.048 0.411
    gpu gpu mi350x tpot_ms 16 0.341 0.871 0.341 0.552
    gpu gpu mi350x output_tokens_per_s 16 0.121 0.347 -0.121 0.408
    gpu gpu mi355x ttft_ms 170 0.211 0.792 0.106 0.529
    gpu gpu mi355x tpot_ms 912 0.134 0.351 -0.088 0.265
    gpu gpu mi355x output_tokens_per_s 912 0.139 0.46 0.089 0.268
    gpu vendor amd ttft_ms 326 0.163 0.663 0.051 0.424
    gpu vendor amd tpot_ms 1167 0.125 0.351 -0.072 0.259
    gpu vendor amd output_tokens_per_s 1206 0.126 0.407 0.071 0.255
    gpu vendor nvidia ttft_ms 635 0.35 0.926 -0.086 1.058
    gpu vendor nvidia tpot_ms 1803 0.102 0.3 0.005 0.21
    gpu vendor nvidia output_tokens_per_s 1612 0.105 0.346 -0.009 0.231
    gpu engine atom ttft_ms 55 0.193 0.595 0.07 0.423
    gpu engine atom tpot_ms 430 0.134 0.341 -0.097 0.265
    gpu engine atom output_tokens_per_s 430 0.133 0.463 0.094 0.267
    gpu engine sglang ttft_ms 329 0.446 1.001 0.056 1.118
    gpu engine sglang tpot_ms 1129 0.132 0.351 -0.007 0.256
    gpu engine sglang output_tokens_per_s 1107 0.143 0.396 0.014 0.284
    gpu engine trtllm ttft_ms 316 0.358 0.935 -0.128 1.055
    gpu engine trtllm tpot_ms 670 0.086 0.293 0.008 0.191
    gpu engine trtllm output_tokens_per_s 631 0.094 0.38 -0.009 0.223
    gpu engine vllm ttft_ms 261 0.13 0.369 -0.015 0.265
    gpu engine vllm tpot_ms 741 0.092 0.275 -0.025 0.19
    gpu engine vllm output_tokens_per_s 650 0.082 0.253 0.014 0.164
    gpu kind dense ttft_ms 188 0.18 0.652 -0.006 0.427
    gpu kind dense tpot_ms 312 0.099 0.252 -0.026 0.189
    gpu kind dense output_tokens_per_s 296 0.077 0.18 -0.02 0.135
    gpu kind moe tpot_ms 362 0.102 0.274 -0.078 0.204
    gpu kind moe output_tokens_per_s 307 0.09 0.211 0.072 0.156
    gpu kind moe+latent ttft_ms 595 0.391 0.978 -0.047 1.032
    gpu kind moe+latent tpot_ms 1247 0.1 0.296 -0.008 0.218
    gpu kind moe+latent output_tokens_per_s 1232 0.12 0.375 0.012 0.252
    gpu kind moe+latent+sparse tpot_ms 320 0.12 0.264 -0.047 0.203
    gpu kind moe+latent+sparse output_tokens_per_s 320 0.131 0.405 0.086 0.233
    gpu kind moe+latent+window+sparse ttft_ms 16 0.103 0.409 -0.048 0.411
    gpu kind moe+latent+window+sparse tpot_ms 135 0.254 0.671 -0.156 0.508
    gpu kind moe+latent+window+sparse output_tokens_per_s 135 0.33 0.683 0.222 0.48
    gpu kind moe+recurrent tpot_ms 352 0.164 0.39 0.039 0.306
    gpu kind moe+recurrent output_tokens_per_s 352 0.153 0.396 -0.027 0.301
    gpu kind moe+window ttft_ms 162 0.13 0.433 0.008 0.292
    gpu kind moe+window tpot_ms 242 0.091 0.505 0.047 0.174
    gpu kind moe+window output_tokens_per_s 176 0.088 0.432 -0.036 0.205
    gpu technique none ttft_ms 575 0.19 0.742 -0.02 0.542
    gpu technique none tpot_ms 1714 0.108 0.298 -0.025 0.217
    gpu technique none output_tokens_per_s 1562 0.1 0.322 0.014 0.201
    gpu technique attention-dp ttft_ms 181 0.515 0.986 -0.202 1.425
    gpu technique attention-dp tpot_ms 617 0.087 0.29 0.001 0.181
    gpu technique attention-dp output_tokens_per_s 617 0.115 0.456 0.034 0.264
    gpu technique disaggregation ttft_ms 268 0.564 1.156 0.008 1.165
    gpu technique disaggregation tpot_ms 823 0.094 0.299 0.013 0.191
    gpu technique disaggregation output_tokens_per_s 823 0.118 0.393 -0.0 0.256
    gpu technique multi-node ttft_ms 105 0.567 0.99 -0.208 1.49
    gpu technique multi-node tpot_ms 328 0.087 0.281 0.025 0.178
    gpu technique multi-node output_tokens_per_s 328 0.124 0.502 0.003 0.264
    gpu technique speculation ttft_ms 216 0.373 0.949 -0.053 0.759
    gpu technique speculation tpot_ms 699 0.137 0.369 -0.033 0.287
    gpu technique speculation output_tokens_per_s 699 0.15 0.472 0.053 0.308
    gpu technique rack ttft_ms 92 0.561 1.22 -0.157 1.291
    gpu technique rack tpot_ms 334 0.079 0.228 0.038 0.165
    gpu technique rack output_tokens_per_s 334 0.101 0.335 -0.003 0.213
    gpu traffic all ttft_ms 349 0.355 1.189 0.202 0.683
    gpu traffic all tpot_ms 454 0.086 0.538 0.009 0.322
    gpu traffic all output_tokens_per_s 192 0.155 0.454 -0.009 0.339
    gpu traffic all ttft_p90_ms 188 0.369 1.725 0.317 0.652
    gpu traffic all ttft_p99_ms 342 0.325 1.252 0.149 0.777
    gpu traffic all tpot_p90_ms 287 0.063 0.502 -0.002 0.188
    gpu traffic all tpot_p99_ms 441 0.085 0.614 -0.017 0.337
    gpu traffic dense ttft_ms 208 0.351 1.079 0.263 0.562
    gpu traffic dense tpot_ms 311 0.065 0.456 -0.001 0.194
    gpu traffic dense output_tokens_per_s 57 0.078 0.223 0.017 0.152
    gpu traffic dense ttft_p90_ms 186 0.356 1.34 0.312 0.636
    gpu traffic dense ttft_p99_ms 206 0.27 1.245 0.22 0.585
    gpu traffic dense tpot_p90_ms 285 0.063 0.476 -0.003 0.185
    gpu traffic dense tpot_p99_ms 305 0.064 0.414 -0.013 0.181
    gpu traffic moe ttft_ms 141 0.358 1.259 -0.047 0.889
    gpu traffic moe tpot_ms 143 0.235 0.689 0.073 0.448
    gpu traffic moe output_tokens_per_s 135 0.224 0.526 -0.078 0.418
    gpu traffic moe ttft_p90_ms 2 765.01 775.611 765.01 6.651
    gpu traffic moe ttft_p99_ms 136 0.414 1.284 -0.128 1.28
    gpu traffic moe tpot_p90_ms 2 2.014 2.078 2.014 1.119
    gpu traffic moe tpot_p99_ms 136 0.25 0.781 -0.037 0.581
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
