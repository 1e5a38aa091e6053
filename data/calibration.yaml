# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
serving:
  inputs_sha256: 1f7f2a538f924ce4a9d952c1d8fce189f550c4437d3346e49c08763341cb6c52
  constants:
    weight_bandwidth:
      typical: 0.835
      shifts: {vendor=amd: -0.25, vendor=nvidia: 0.254, architecture=ada: -0.205, architecture=ampere: -0.477, architecture=blackwell: -0.081,
        architecture=cdna2: -0.719, architecture=cdna3: -0.107, architecture=cdna4: -0.143, architecture=hopper: 0.334,
        engine=atom: -0.251, engine=sglang: 0.244, engine=trtllm: 0.088, engine=vllm: -0.076, stack=ada/trtllm: -0.205,
        stack=ampere/trtllm: 0.024, stack=ampere/vllm: -0.501, stack=blackwell/sglang: 0.143, stack=blackwell/trtllm: 0.012,
        stack=blackwell/vllm: -0.235, stack=cdna2/vllm: -0.719, stack=cdna3/sglang: 0.014, stack=cdna3/vllm: -0.121,
        stack=cdna4/atom: -0.251, stack=cdna4/sglang: -0.047, stack=cdna4/vllm: 0.155, stack=hopper/sglang: 0.134,
        stack=hopper/trtllm: 0.076, stack=hopper/vllm: 0.125}
    expert_bandwidth:
      typical: 0.85657
      shifts: {vendor=amd: 0.051, vendor=nvidia: 0.023, architecture=ada: 0.014, architecture=ampere: -0.021, architecture=blackwell: 0.167,
        architecture=cdna2: -0.012, architecture=cdna3: 0.075, architecture=cdna4: -0.024, architecture=hopper: -0.144,
        engine=atom: 0.3, engine=sglang: -0.341, engine=trtllm: -0.107, engine=vllm: 0.222, stack=ada/trtllm: 0.014,
        stack=ampere/trtllm: 0.081, stack=ampere/vllm: -0.102, stack=blackwell/sglang: 0.444, stack=blackwell/trtllm: -0.407,
        stack=blackwell/vllm: 0.129, stack=cdna2/vllm: -0.012, stack=cdna3/sglang: 0.095, stack=cdna3/vllm: -0.019,
        stack=cdna4/atom: 0.3, stack=cdna4/sglang: -0.391, stack=cdna4/vllm: 0.068, stack=hopper/sglang: -0.489,
        stack=hopper/trtllm: 0.3, stack=hopper/vllm: 0.045}
    weight_only_bandwidth:
      typical: 0.83202
      shifts: {vendor=amd: -0.473, vendor=nvidia: 0.452, architecture=blackwell: 0.053, architecture=cdna3: -0.685,
        architecture=cdna4: 0.212, architecture=hopper: 0.399, engine=trtllm: -0.036, engine=vllm: 0.016, stack=blackwell/vllm: 0.053,
        stack=cdna3/vllm: -0.685, stack=cdna4/vllm: 0.212, stack=hopper/trtllm: -0.036, stack=hopper/vllm: 0.435}
    int4_bandwidth:
      typical: 0.32563
      shifts: {vendor=amd: -1.059, vendor=nvidia: 0.849, architecture=blackwell: 0.119, architecture=cdna3: -1.418,
        architecture=cdna4: 0.359, architecture=hopper: 0.731, engine=vllm: -0.21, stack=blackwell/vllm: 0.119,
        stack=cdna3/vllm: -1.418, stack=cdna4/vllm: 0.359, stack=hopper/vllm: 0.731}
    cache_bandwidth:
      typical: 0.85236
      shifts: {vendor=amd: -0.291, vendor=nvidia: 0.33, architecture=ada: -0.013, architecture=ampere: -0.294, architecture=blackwell: 0.061,
        architecture=cdna2: -0.166, architecture=cdna3: 0.097, architecture=cdna4: -0.388, architecture=hopper: 0.268,
        engine=atom: -0.296, engine=sglang: 0.015, engine=trtllm: 0.194, engine=vllm: 0.127, stack=ada/trtllm: -0.013,
        stack=ampere/trtllm: -0.217, stack=ampere/vllm: -0.078, stack=blackwell/sglang: 0.063, stack=blackwell/trtllm: -0.05,
        stack=blackwell/vllm: 0.049, stack=cdna2/vllm: -0.166, stack=cdna3/sglang: 0.031, stack=cdna3/vllm: 0.066,
        stack=cdna4/atom: -0.296, stack=cdna4/sglang: -0.128, stack=cdna4/vllm: 0.036, stack=hopper/sglang: 0.049,
        stack=hopper/trtllm: 0.244, stack=hopper/vllm: -0.024}
    latent_bandwidth:
      typical: 0.89078
      shifts: {vendor=amd: -0.257, vendor=nvidia: 0.358, architecture=blackwell: 0.231, architecture=cdna3: 0.263,
        architecture=cdna4: -0.519, architecture=hopper: 0.126, engine=atom: 0.701, engine=sglang: -0.132, engine=trtllm: -0.517,
        engine=vllm: 0.049, stack=blackwell/sglang: 0.044, stack=blackwell/trtllm: -0.338, stack=blackwell/vllm: 0.526,
        stack=cdna3/sglang: 0.264, stack=cdna4/atom: 0.701, stack=cdna4/sglang: -0.49, stack=cdna4/vllm: -0.73,
        stack=hopper/sglang: 0.051, stack=hopper/trtllm: -0.178, stack=hopper/vllm: 0.253}
    idle_heads:
      typical: 3.1452
      shifts: {vendor=amd: 0.06, vendor=nvidia: -0.08, architecture=ampere: 0.015, architecture=blackwell: -0.068,
        architecture=cdna2: 0.023, architecture=cdna3: 0.073, architecture=cdna4: -0.013, architecture=hopper: -0.012,
        engine=atom: -0.028, engine=sglang: -0.024, engine=trtllm: 0.071, engine=vllm: -0.039, stack=ampere/trtllm: 0.003,
        stack=ampere/vllm: 0.012, stack=blackwell/sglang: 0.013, stack=blackwell/trtllm: -0.003, stack=blackwell/vllm: -0.078,
        stack=cdna2/vllm: 0.023, stack=cdna3/sglang: 0.064, stack=cdna3/vllm: 0.009, stack=cdna4/atom: -0.028, stack=cdna4/sglang: -0.018,
        stack=cdna4/vllm: 0.033, stack=hopper/sglang: -0.082, stack=hopper/trtllm: 0.074, stack=hopper/vllm: -0.004}
    padded_tokens:
      typical: 90.272
      shifts: {vendor=amd: 0.16, vendor=nvidia: -0.167, architecture=ampere: 0.219, architecture=blackwell: -0.031,
        architecture=cdna2: 0.11, architecture=cdna3: 0.104, architecture=cdna4: 0.056, architecture=hopper: -0.136,
        engine=atom: -0.064, engine=sglang: 0.024, engine=trtllm: -0.225, engine=vllm: 0.258, stack=ampere/trtllm: 0.208,
        stack=ampere/vllm: 0.012, stack=blackwell/sglang: 0.045, stack=blackwell/trtllm: -0.075, stack=cdna2/vllm: 0.11,
        stack=cdna3/sglang: 0.004, stack=cdna3/vllm: 0.1, stack=cdna4/atom: -0.064, stack=cdna4/sglang: -0.006,
        stack=cdna4/vllm: 0.126, stack=hopper/sglang: -0.019, stack=hopper/trtllm: -0.15, stack=hopper/vllm: 0.034}
    dense_rate:
      typical: 0.86953
      shifts: {vendor=amd: -0.047, vendor=nvidia: 0.03, architecture=ada: 0.213, architecture=ampere: 0.296, architecture=blackwell: -0.062,
        architecture=cdna2: -0.435, architecture=cdna3: -0.122, architecture=cdna4: 0.075, architecture=hopper: 0.092,
        engine=atom: 0.035, engine=sglang: 0.177, engine=trtllm: 0.258, engine=vllm: -0.487, stack=ada/trtllm: 0.213,
        stack=ampere/trtllm: -0.086, stack=ampere/vllm: 0.382, stack=blackwell/sglang: 0.014, stack=blackwell/trtllm: -0.026,
        stack=blackwell/vllm: -0.049, stack=cdna2/vllm: -0.435, stack=cdna3/sglang: 0.042, stack=cdna3/vllm: -0.164,
        stack=cdna4/atom: 0.035, stack=cdna4/sglang: -0.051, stack=cdna4/vllm: 0.091, stack=hopper/sglang: 0.172,
        stack=hopper/trtllm: 0.284, stack=hopper/vllm: -0.365}
    expert_rate:
      typical: 0.75067
      shifts: {vendor=amd: 0.104, vendor=nvidia: 0.048, architecture=ada: 0.094, architecture=ampere: 0.045, architecture=blackwell: 0.09,
        architecture=cdna2: -0.807, architecture=cdna3: 0.203, architecture=cdna4: -0.099, architecture=hopper: -0.042,
        engine=atom: 0.046, engine=sglang: 0.163, engine=trtllm: 0.063, engine=vllm: -0.12, stack=ada/trtllm: 0.094,
        stack=ampere/trtllm: 0.136, stack=ampere/vllm: -0.091, stack=blackwell/sglang: 0.147, stack=blackwell/trtllm: -0.034,
        stack=blackwell/vllm: -0.023, stack=cdna2/vllm: -0.807, stack=cdna3/sglang: 0.108, stack=cdna3/vllm: 0.095,
        stack=cdna4/atom: 0.046, stack=cdna4/sglang: -0.119, stack=cdna4/vllm: -0.025, stack=hopper/sglang: 0.027,
        stack=hopper/trtllm: 0.097, stack=hopper/vllm: -0.166}
    fp8_expert_rate:
      typical: 0.47959
      shifts: {vendor=amd: -0.202, vendor=nvidia: -0.055, architecture=ada: 1.528, architecture=blackwell: -0.04,
        architecture=cdna3: -0.64, architecture=cdna4: 0.438, architecture=hopper: -0.015, engine=atom: 0.397, engine=sglang: 0.615,
        engine=trtllm: -0.036, engine=vllm: -1.232, stack=ada/trtllm: 1.528, stack=blackwell/sglang: -0.85, stack=blackwell/trtllm: -0.027,
        stack=blackwell/vllm: 0.837, stack=cdna3/sglang: 0.003, stack=cdna3/vllm: -0.643, stack=cdna4/atom: 0.397,
        stack=cdna4/sglang: 0.526, stack=cdna4/vllm: -0.485, stack=hopper/sglang: 0.936, stack=hopper/trtllm: -0.009,
        stack=hopper/vllm: -0.942}
    narrow_width:
      typical: 130.83
      shifts: {vendor=amd: 0.085, vendor=nvidia: -0.063, architecture=ada: -0.006, architecture=blackwell: 0.061,
        architecture=cdna2: 0.049, architecture=cdna3: 0.026, architecture=cdna4: 0.059, architecture=hopper: -0.124,
        engine=atom: -0.095, engine=sglang: 0.234, engine=trtllm: -0.068, engine=vllm: -0.049, stack=ada/trtllm: -0.006,
        stack=ampere/trtllm: -0.006, stack=ampere/vllm: 0.004, stack=blackwell/sglang: 0.123, stack=blackwell/trtllm: -0.061,
        stack=cdna2/vllm: 0.049, stack=cdna3/sglang: 0.05, stack=cdna3/vllm: -0.024, stack=cdna4/atom: -0.095, stack=cdna4/sglang: 0.102,
        stack=cdna4/vllm: 0.052, stack=hopper/sglang: -0.042, stack=hopper/trtllm: -0.006, stack=hopper/vllm: -0.076}
    expert_padded_tokens:
      typical: 38.329
      shifts: {vendor=amd: 0.007, vendor=nvidia: 0.156, architecture=ada: -0.017, architecture=ampere: 0.01, architecture=blackwell: 0.397,
        architecture=cdna2: 0.217, architecture=cdna3: -0.115, architecture=cdna4: 0.122, architecture=hopper: -0.241,
        engine=atom: 0.047, engine=sglang: 0.021, engine=trtllm: 0.192, engine=vllm: -0.097, stack=ada/trtllm: -0.017,
        stack=ampere/trtllm: -0.053, stack=ampere/vllm: 0.063, stack=blackwell/sglang: -0.029, stack=blackwell/trtllm: 0.325,
        stack=blackwell/vllm: 0.101, stack=cdna2/vllm: 0.217, stack=cdna3/sglang: -0.029, stack=cdna3/vllm: -0.086,
        stack=cdna4/atom: 0.047, stack=cdna4/sglang: 0.008, stack=cdna4/vllm: 0.067, stack=hopper/sglang: 0.071,
        stack=hopper/trtllm: -0.132, stack=hopper/vllm: -0.18}
    fp4_rate:
      typical: 0.71642
      shifts: {vendor=amd: -0.074, vendor=nvidia: 0.047, architecture=blackwell: 0.047, architecture=cdna4: -0.074,
        engine=atom: 0.742, engine=sglang: -0.606, engine=trtllm: 0.095, engine=vllm: -0.257, stack=blackwell/sglang: -0.531,
        stack=blackwell/trtllm: 0.095, stack=blackwell/vllm: 0.483, stack=cdna4/atom: 0.742, stack=cdna4/sglang: -0.075,
        stack=cdna4/vllm: -0.74}
    weight_only_rate:
      typical: 0.89436
      shifts: {vendor=amd: 0.312, vendor=nvidia: -0.202, architecture=blackwell: 0.173, architecture=cdna3: 0.242,
        architecture=cdna4: 0.07, architecture=hopper: -0.375, engine=trtllm: 0.27, engine=vllm: -0.159, stack=blackwell/vllm: 0.173,
        stack=cdna3/vllm: 0.242, stack=cdna4/vllm: 0.07, stack=hopper/trtllm: 0.27, stack=hopper/vllm: -0.644}
    prefill_attention_rate:
      typical: 0.7347
      shifts: {vendor=amd: 0.141, vendor=nvidia: -0.026, architecture=ada: 0.02, architecture=ampere: 0.027, architecture=blackwell: -0.156,
        architecture=cdna2: -0.004, architecture=cdna3: 0.066, architecture=cdna4: 0.075, architecture=hopper: 0.129,
        engine=atom: 0.069, engine=sglang: -0.304, engine=trtllm: 0.171, engine=vllm: 0.179, stack=ada/trtllm: 0.02,
        stack=ampere/trtllm: 0.014, stack=ampere/vllm: 0.013, stack=blackwell/sglang: -0.416, stack=blackwell/trtllm: 0.093,
        stack=blackwell/vllm: 0.167, stack=cdna2/vllm: -0.004, stack=cdna3/sglang: 0.057, stack=cdna3/vllm: 0.009,
        stack=cdna4/atom: 0.069, stack=cdna4/sglang: -0.032, stack=cdna4/vllm: 0.038, stack=hopper/sglang: 0.087,
        stack=hopper/trtllm: 0.078, stack=hopper/vllm: -0.036}
    decode_attention_rate:
      typical: 0.56371
      shifts: {vendor=amd: -0.315, vendor=nvidia: 0.485, architecture=blackwell: 0.465, architecture=cdna3: -0.367,
        architecture=cdna4: 0.051, architecture=hopper: 0.02, engine=atom: 0.161, engine=sglang: -0.397, engine=trtllm: 0.678,
        engine=vllm: -0.273, stack=blackwell/sglang: 0.078, stack=blackwell/trtllm: 0.66, stack=blackwell/vllm: -0.274,
        stack=cdna3/sglang: -0.368, stack=cdna4/atom: 0.161, stack=cdna4/sglang: -0.11, stack=hopper/sglang: 0.003,
        stack=hopper/trtllm: 0.018}
    overlap:
      typical: 2.8821
      shifts: {vendor=amd: 0.327, vendor=nvidia: -0.149, architecture=ada: -0.03, architecture=ampere: -0.626, architecture=blackwell: -0.281,
        architecture=cdna2: -0.343, architecture=cdna3: 0.373, architecture=cdna4: -0.047, architecture=hopper: 0.133,
        engine=atom: 0.021, engine=sglang: 0.075, engine=trtllm: 0.115, engine=vllm: -0.033, stack=ada/trtllm: -0.03,
        stack=ampere/trtllm: -0.172, stack=ampere/vllm: -0.454, stack=blackwell/sglang: 0.03, stack=blackwell/trtllm: -0.323,
        stack=blackwell/vllm: 0.011, stack=cdna2/vllm: -0.343, stack=cdna3/sglang: 0.252, stack=cdna3/vllm: 0.122,
        stack=cdna4/atom: 0.021, stack=cdna4/sglang: 0.011, stack=cdna4/vllm: -0.078, stack=hopper/sglang: -0.218,
        stack=hopper/trtllm: 0.437, stack=hopper/vllm: -0.087}
    routing_exponent:
      typical: 0.83398
      shifts: {}
    expert_imbalance:
      typical: 0.048733
      shifts: {vendor=amd: 0.008, vendor=nvidia: -0.061, architecture=blackwell: -0.065, architecture=cdna4: 0.008,
        architecture=hopper: 0.004, engine=atom: 0.005, engine=sglang: -0.03, engine=trtllm: -0.017, engine=vllm: -0.01,
        stack=blackwell/sglang: -0.038, stack=blackwell/trtllm: -0.034, stack=blackwell/vllm: 0.007, stack=cdna4/atom: 0.005,
        stack=cdna4/vllm: 0.002, stack=hopper/sglang: 0.006, stack=hopper/trtllm: 0.017, stack=hopper/vllm: -0.02}
    expert_scatter:
      typical: 0.88533
      shifts: {engine=atom: 0.111, engine=sglang: -0.02, engine=trtllm: 0.058, engine=vllm: -0.131}
    step_us:
      typical: 266.21
      shifts: {vendor=amd: -0.115, vendor=nvidia: 0.103, architecture=ada: 0.003, architecture=ampere: 0.058, architecture=blackwell: -0.062,
        architecture=cdna2: 0.059, architecture=cdna3: -0.043, architecture=cdna4: -0.071, architecture=hopper: 0.165,
        engine=atom: -0.02, engine=sglang: -0.017, engine=trtllm: 0.12, engine=vllm: -0.094, stack=ada/trtllm: 0.003,
        stack=ampere/trtllm: 0.007, stack=ampere/vllm: 0.05, stack=blackwell/sglang: -0.04, stack=blackwell/trtllm: -0.068,
        stack=blackwell/vllm: 0.046, stack=cdna2/vllm: 0.059, stack=cdna3/sglang: 0.015, stack=cdna3/vllm: -0.058,
        stack=cdna4/atom: -0.02, stack=cdna4/sglang: -0.009, stack=cdna4/vllm: -0.043, stack=hopper/sglang: 0.016,
        stack=hopper/trtllm: 0.188, stack=hopper/vllm: -0.039}
    layer_us:
      typical: 20.587
      shifts: {vendor=amd: -0.124, vendor=nvidia: 0.012, architecture=ada: 0.004, architecture=ampere: 0.218, architecture=blackwell: -0.188,
        architecture=cdna2: 1.545, architecture=cdna3: -0.088, architecture=cdna4: -0.036, architecture=hopper: 0.199,
        engine=atom: 0.089, engine=sglang: 0.009, engine=trtllm: -0.269, engine=vllm: 0.059, stack=ada/trtllm: 0.004,
        stack=ampere/trtllm: 0.025, stack=ampere/vllm: 0.194, stack=blackwell/sglang: -0.154, stack=blackwell/trtllm: -0.124,
        stack=blackwell/vllm: 0.09, stack=cdna2/vllm: 1.545, stack=cdna3/sglang: 0.111, stack=cdna3/vllm: -0.199,
        stack=cdna4/atom: 0.089, stack=cdna4/sglang: -0.055, stack=cdna4/vllm: -0.07, stack=hopper/sglang: 0.107,
        stack=hopper/trtllm: -0.144, stack=hopper/vllm: 0.237}
    batched_layer_us:
      typical: 24.738
      shifts: {vendor=amd: 0.151, vendor=nvidia: -0.071, architecture=ampere: 0.048, architecture=blackwell: -0.119,
        architecture=cdna2: 0.06, architecture=cdna3: 0.03, architecture=cdna4: 0.121, architecture=hopper: 0.048,
        engine=atom: -0.032, engine=sglang: 0.041, engine=trtllm: 0.047, engine=vllm: 0.023, stack=ampere/trtllm: 0.03,
        stack=ampere/vllm: 0.018, stack=blackwell/sglang: -0.096, stack=blackwell/trtllm: 0.036, stack=blackwell/vllm: -0.059,
        stack=cdna2/vllm: 0.06, stack=cdna3/sglang: 0.013, stack=cdna3/vllm: 0.017, stack=cdna4/atom: -0.032, stack=cdna4/sglang: 0.093,
        stack=cdna4/vllm: 0.06, stack=hopper/sglang: 0.031, stack=hopper/trtllm: 0.011, stack=hopper/vllm: 0.006}
    quantised_layer_us:
      typical: 26.695
      shifts: {vendor=amd: 0.334, vendor=nvidia: -0.205, architecture=ada: 0.005, architecture=blackwell: 0.037,
        architecture=cdna3: 0.249, architecture=cdna4: 0.085, architecture=hopper: -0.242, engine=atom: 0.28, engine=sglang: -0.161,
        engine=trtllm: -0.173, engine=vllm: 0.183, stack=ada/trtllm: 0.005, stack=blackwell/sglang: -0.019, stack=blackwell/trtllm: 0.109,
        stack=blackwell/vllm: -0.053, stack=cdna3/sglang: 0.314, stack=cdna3/vllm: -0.065, stack=cdna4/atom: 0.28,
        stack=cdna4/sglang: -0.508, stack=cdna4/vllm: 0.313, stack=hopper/sglang: 0.052, stack=hopper/trtllm: -0.282,
        stack=hopper/vllm: -0.012}
    expert_layer_us:
      typical: 32.277
      shifts: {vendor=amd: 0.178, vendor=nvidia: -0.153, architecture=ada: -0.005, architecture=ampere: 0.082, architecture=blackwell: -0.175,
        architecture=cdna2: 0.007, architecture=cdna3: 0.247, architecture=cdna4: -0.069, architecture=hopper: 0.022,
        engine=atom: -0.028, engine=sglang: 0.206, engine=trtllm: -0.154, stack=ada/trtllm: -0.005, stack=ampere/trtllm: -0.006,
        stack=ampere/vllm: 0.088, stack=blackwell/sglang: -0.195, stack=blackwell/trtllm: -0.134, stack=blackwell/vllm: 0.153,
        stack=cdna2/vllm: 0.007, stack=cdna3/sglang: 0.357, stack=cdna3/vllm: -0.109, stack=cdna4/atom: -0.028,
        stack=cdna4/sglang: -0.103, stack=cdna4/vllm: 0.062, stack=hopper/sglang: 0.147, stack=hopper/trtllm: -0.021,
        stack=hopper/vllm: -0.104}
    latent_layer_us:
      typical: 19.772
      shifts: {vendor=amd: 0.061, vendor=nvidia: -0.151, architecture=blackwell: -0.342, architecture=cdna3: 0.162,
        architecture=cdna4: -0.101, architecture=hopper: 0.191, engine=atom: -0.396, engine=sglang: -0.059, engine=trtllm: 0.292,
        engine=vllm: 0.074, stack=blackwell/sglang: 0.091, stack=blackwell/trtllm: 0.002, stack=blackwell/vllm: -0.435,
        stack=cdna3/sglang: -0.053, stack=cdna3/vllm: 0.215, stack=cdna4/atom: -0.396, stack=cdna4/sglang: -0.116,
        stack=cdna4/vllm: 0.411, stack=hopper/sglang: 0.018, stack=hopper/trtllm: 0.289, stack=hopper/vllm: -0.117}
    recurrent_layer_us:
      typical: 30.494
      shifts: {vendor=amd: 0.264, vendor=nvidia: -0.228, architecture=blackwell: -0.221, architecture=cdna3: 0.4,
        architecture=cdna4: -0.136, architecture=hopper: -0.007, engine=atom: -0.269, engine=sglang: 0.305, stack=blackwell/sglang: -0.221,
        stack=cdna3/sglang: 0.4, stack=cdna4/atom: -0.269, stack=cdna4/sglang: 0.133, stack=hopper/sglang: -0.007}
    sparse_layer_us:
      typical: 59.573
      shifts: {vendor=amd: 0.07, vendor=nvidia: -0.096, architecture=blackwell: 0.045, architecture=cdna4: 0.07,
        architecture=hopper: -0.141, engine=atom: -0.113, engine=sglang: 0.065, engine=trtllm: -0.034, engine=vllm: 0.056,
        stack=blackwell/sglang: 0.022, stack=blackwell/trtllm: -0.034, stack=blackwell/vllm: 0.056, stack=cdna4/atom: -0.113,
        stack=cdna4/sglang: 0.184, stack=hopper/sglang: -0.141}
    compressed_layer_us:
      typical: 106.44
      shifts: {vendor=amd: 0.074, vendor=nvidia: -0.022, architecture=blackwell: -0.022, architecture=cdna4: 0.074,
        engine=atom: 0.015, engine=sglang: 0.066, engine=trtllm: -0.252, engine=vllm: 0.222, stack=blackwell/sglang: 0.008,
        stack=blackwell/trtllm: -0.252, stack=blackwell/vllm: 0.222, stack=cdna4/atom: 0.015, stack=cdna4/sglang: 0.058}
    weight_only_layer_us:
      typical: 15.883
      shifts: {vendor=amd: -0.064, vendor=nvidia: 0.098, architecture=blackwell: 0.205, architecture=cdna3: -0.088,
        architecture=cdna4: 0.024, architecture=hopper: -0.107, engine=trtllm: 0.077, engine=vllm: -0.043, stack=blackwell/vllm: 0.205,
        stack=cdna3/vllm: -0.088, stack=cdna4/vllm: 0.024, stack=hopper/trtllm: 0.077, stack=hopper/vllm: -0.184}
    sparse_rate:
      typical: 0.24923
      shifts: {vendor=amd: -0.105, vendor=nvidia: -0.029, architecture=blackwell: 0.273, architecture=cdna4: -0.105,
        architecture=hopper: -0.302, engine=atom: 0.159, engine=sglang: -0.184, engine=trtllm: 0.082, engine=vllm: -0.191,
        stack=blackwell/sglang: 0.382, stack=blackwell/trtllm: 0.082, stack=blackwell/vllm: -0.191, stack=cdna4/atom: 0.159,
        stack=cdna4/sglang: -0.264, stack=hopper/sglang: -0.302}
    state_bandwidth:
      typical: 0.72995
      shifts: {vendor=amd: -0.178, vendor=nvidia: 0.263, architecture=blackwell: 0.281, architecture=cdna3: -0.08,
        architecture=cdna4: -0.098, architecture=hopper: -0.018, engine=atom: -0.055, engine=sglang: 0.139, stack=blackwell/sglang: 0.281,
        stack=cdna3/sglang: -0.08, stack=cdna4/atom: -0.055, stack=cdna4/sglang: -0.043, stack=hopper/sglang: -0.018}
    eager_layer_us:
      typical: 472.92
      shifts: {vendor=amd: 0.049, architecture=ada: -0.015, architecture=ampere: -0.019, architecture=blackwell: -0.048,
        architecture=cdna3: -0.054, architecture=cdna4: 0.103, architecture=hopper: 0.047, engine=atom: 0.09, engine=sglang: -0.09,
        engine=trtllm: 0.141, engine=vllm: -0.093, stack=ada/trtllm: -0.015, stack=ampere/trtllm: -0.019, stack=blackwell/sglang: -0.152,
        stack=blackwell/trtllm: -0.045, stack=blackwell/vllm: 0.149, stack=cdna3/sglang: -0.027, stack=cdna3/vllm: -0.027,
        stack=cdna4/atom: 0.09, stack=cdna4/sglang: 0.095, stack=cdna4/vllm: -0.082, stack=hopper/sglang: -0.005,
        stack=hopper/trtllm: 0.186, stack=hopper/vllm: -0.133}
    hidden_passes:
      typical: 46.282
      shifts: {vendor=amd: 0.136, vendor=nvidia: -0.078, architecture=ada: -0.275, architecture=ampere: -0.099,
        architecture=blackwell: 0.196, architecture=cdna2: 0.152, architecture=cdna3: 0.064, architecture=cdna4: 0.072,
        architecture=hopper: -0.274, engine=atom: 0.037, engine=sglang: -0.041, engine=trtllm: -0.115, engine=vllm: 0.177,
        stack=ada/trtllm: -0.275, stack=ampere/trtllm: 0.005, stack=ampere/vllm: -0.104, stack=blackwell/sglang: 0.15,
        stack=blackwell/trtllm: -0.046, stack=blackwell/vllm: 0.091, stack=cdna2/vllm: 0.152, stack=cdna3/sglang: -0.167,
        stack=cdna3/vllm: 0.232, stack=cdna4/atom: 0.037, stack=cdna4/sglang: 0.194, stack=cdna4/vllm: -0.159, stack=hopper/sglang: -0.218,
        stack=hopper/trtllm: -0.069, stack=hopper/vllm: 0.013}
    routed_passes:
      typical: 2.8724
      shifts: {vendor=amd: 0.133, vendor=nvidia: -0.172, architecture=ada: -0.013, architecture=blackwell: -0.085,
        architecture=cdna2: 0.006, architecture=cdna3: -0.115, architecture=cdna4: 0.249, architecture=hopper: -0.087,
        engine=atom: -0.038, engine=sglang: 0.014, engine=trtllm: -0.172, engine=vllm: 0.157, stack=ada/trtllm: -0.013,
        stack=ampere/trtllm: -0.005, stack=ampere/vllm: 0.004, stack=blackwell/sglang: -0.09, stack=blackwell/trtllm: -0.151,
        stack=blackwell/vllm: 0.156, stack=cdna2/vllm: 0.006, stack=cdna3/sglang: -0.068, stack=cdna3/vllm: -0.047,
        stack=cdna4/atom: -0.038, stack=cdna4/sglang: 0.248, stack=cdna4/vllm: 0.039, stack=hopper/sglang: -0.076,
        stack=hopper/trtllm: -0.021, stack=hopper/vllm: 0.01}
    sequence_us:
      typical: 3.2414
      shifts: {vendor=amd: -0.044, vendor=nvidia: -0.057, architecture=ada: -0.023, architecture=ampere: 0.046,
        architecture=blackwell: -0.009, architecture=cdna2: 0.021, architecture=cdna3: 0.003, architecture=cdna4: -0.047,
        architecture=hopper: -0.048, engine=atom: -0.023, engine=sglang: -0.086, engine=trtllm: 0.037, engine=vllm: -0.029,
        stack=ada/trtllm: -0.023, stack=ampere/trtllm: 0.036, stack=ampere/vllm: 0.009, stack=blackwell/sglang: -0.089,
        stack=blackwell/trtllm: 0.084, stack=blackwell/vllm: -0.004, stack=cdna2/vllm: 0.021, stack=cdna3/sglang: 0.002,
        stack=cdna4/atom: -0.023, stack=cdna4/sglang: -0.01, stack=cdna4/vllm: -0.014, stack=hopper/sglang: 0.011,
        stack=hopper/trtllm: -0.048, stack=hopper/vllm: -0.011}
    allreduce_latency:
      typical: 0.94281
      shifts: {vendor=amd: -0.13, vendor=nvidia: 0.119, architecture=ada: -0.012, architecture=ampere: 0.049, architecture=blackwell: 0.017,
        architecture=cdna2: 0.048, architecture=cdna3: -0.016, architecture=cdna4: -0.114, architecture=hopper: 0.103,
        engine=atom: -0.097, engine=sglang: 0.243, engine=trtllm: -0.057, engine=vllm: -0.1, stack=ada/trtllm: -0.012,
        stack=ampere/trtllm: 0.008, stack=ampere/vllm: 0.041, stack=blackwell/sglang: 0.323, stack=blackwell/trtllm: -0.267,
        stack=blackwell/vllm: -0.039, stack=cdna2/vllm: 0.048, stack=cdna3/sglang: 0.034, stack=cdna3/vllm: -0.05,
        stack=cdna4/atom: -0.097, stack=cdna4/sglang: -0.036, stack=cdna4/vllm: 0.019, stack=hopper/sglang: -0.078,
        stack=hopper/trtllm: 0.21, stack=hopper/vllm: -0.029}
    allreduce_time:
      typical: 0.82787
      shifts: {vendor=amd: -0.221, vendor=nvidia: 0.183, architecture=ada: -0.999, architecture=ampere: 0.107, architecture=blackwell: 0.297,
        architecture=cdna2: 0.13, architecture=cdna3: -0.199, architecture=cdna4: -0.022, architecture=hopper: -0.114,
        engine=atom: 0.208, engine=sglang: 0.281, engine=trtllm: 0.008, engine=vllm: -0.534, stack=ada/trtllm: -0.999,
        stack=ampere/trtllm: 0.084, stack=ampere/vllm: 0.023, stack=blackwell/sglang: 0.679, stack=blackwell/trtllm: -0.379,
        stack=blackwell/vllm: -0.002, stack=cdna2/vllm: 0.13, stack=cdna3/sglang: -0.216, stack=cdna3/vllm: 0.017,
        stack=cdna4/atom: 0.208, stack=cdna4/sglang: 0.194, stack=cdna4/vllm: -0.424, stack=hopper/sglang: -0.376,
        stack=hopper/trtllm: 0.387, stack=hopper/vllm: -0.125}
    short_message:
      typical: 0.58157
      shifts: {vendor=amd: -0.049, vendor=nvidia: -0.003, architecture=ada: -0.199, architecture=ampere: 0.025,
        architecture=blackwell: -0.019, architecture=cdna2: 0.04, architecture=cdna3: -0.006, architecture=cdna4: -0.043,
        architecture=hopper: 0.016, engine=atom: -0.015, engine=sglang: -0.018, engine=trtllm: 0.012, engine=vllm: -0.032,
        stack=ada/trtllm: -0.199, stack=ampere/trtllm: 0.02, stack=ampere/vllm: 0.005, stack=blackwell/sglang: -0.034,
        stack=blackwell/trtllm: 0.013, stack=blackwell/vllm: 0.002, stack=cdna2/vllm: 0.04, stack=cdna3/sglang: -0.004,
        stack=cdna4/atom: -0.015, stack=cdna4/vllm: -0.027, stack=hopper/sglang: 0.022, stack=hopper/vllm: -0.005}
    attention_dp_layer_us:
      typical: 10.162
      shifts: {vendor=amd: 0.027, vendor=nvidia: -0.061, architecture=blackwell: -0.046, architecture=cdna4: 0.027,
        architecture=hopper: -0.015, engine=atom: -0.003, engine=sglang: 0.009, engine=trtllm: -0.045, engine=vllm: 0.005,
        stack=blackwell/sglang: -0.012, stack=blackwell/trtllm: -0.04, stack=blackwell/vllm: 0.005, stack=cdna4/atom: -0.003,
        stack=cdna4/sglang: 0.03, stack=hopper/sglang: -0.01, stack=hopper/trtllm: -0.006}
    exchange_us:
      typical: 55.75
      shifts: {vendor=amd: 0.614, vendor=nvidia: -0.118, architecture=blackwell: 0.132, architecture=cdna4: 0.614,
        architecture=hopper: -0.25, engine=sglang: 0.36, engine=trtllm: -0.037, engine=vllm: 0.172, stack=blackwell/sglang: -0.077,
        stack=blackwell/trtllm: 0.038, stack=blackwell/vllm: 0.172, stack=cdna4/sglang: 0.614, stack=hopper/sglang: -0.176,
        stack=hopper/trtllm: -0.074}
    network_exchange_us:
      typical: 151.49
      shifts: {vendor=amd: -0.021, vendor=nvidia: -0.039, architecture=cdna4: -0.021, architecture=hopper: -0.039,
        engine=trtllm: -0.06, stack=cdna4/sglang: -0.021, stack=hopper/sglang: 0.021, stack=hopper/trtllm: -0.06}
    exchange_time:
      typical: 1.0084
      shifts: {vendor=amd: -0.046, vendor=nvidia: 0.066, architecture=blackwell: -0.436, architecture=cdna4: -0.046,
        architecture=hopper: 0.503, engine=sglang: 0.097, engine=trtllm: -0.272, engine=vllm: 0.196, stack=blackwell/sglang: -0.325,
        stack=blackwell/trtllm: -0.308, stack=blackwell/vllm: 0.196, stack=cdna4/sglang: -0.046, stack=hopper/sglang: 0.467,
        stack=hopper/trtllm: 0.036}
    network_exchange_time:
      typical: 1.3529
      shifts: {vendor=amd: -0.148, vendor=nvidia: 0.825, architecture=cdna4: -0.148, architecture=hopper: 0.825,
        engine=sglang: 0.26, engine=trtllm: 0.418, stack=cdna4/sglang: -0.148, stack=hopper/sglang: 0.407, stack=hopper/trtllm: 0.418}
    gathering_steps:
      typical: 61.548
      shifts: {vendor=amd: 0.11, vendor=nvidia: 0.035, architecture=blackwell: -0.003, architecture=cdna4: 0.11,
        architecture=hopper: 0.037, engine=atom: 0.091, engine=sglang: 0.019, engine=trtllm: 0.028, engine=vllm: 0.006,
        stack=blackwell/trtllm: -0.009, stack=blackwell/vllm: 0.006, stack=cdna4/atom: 0.091, stack=cdna4/sglang: 0.019,
        stack=hopper/trtllm: 0.037}
    gathered_prompts:
      typical: 0.47726
      shifts: {vendor=amd: -0.053, vendor=nvidia: 0.088, architecture=blackwell: 0.06, architecture=cdna4: -0.053,
        architecture=hopper: 0.027, engine=atom: 0.158, engine=sglang: -0.025, engine=trtllm: 0.132, engine=vllm: -0.231,
        stack=blackwell/sglang: 0.187, stack=blackwell/trtllm: 0.105, stack=blackwell/vllm: -0.231, stack=cdna4/atom: 0.158,
        stack=cdna4/sglang: -0.211, stack=hopper/trtllm: 0.027}
    acceptance:
      typical: 0.66577
      shifts: {vendor=amd: -0.047, vendor=nvidia: 0.037, architecture=blackwell: 0.29, architecture=cdna3: -0.248,
        architecture=cdna4: 0.201, architecture=hopper: -0.253, engine=atom: 0.115, engine=sglang: -0.262, engine=trtllm: 0.137,
        stack=blackwell/sglang: 0.168, stack=blackwell/trtllm: 0.122, stack=cdna3/sglang: -0.248, stack=cdna4/atom: 0.115,
        stack=cdna4/sglang: 0.086, stack=hopper/sglang: -0.268, stack=hopper/trtllm: 0.015}
    draft_us:
      typical: 659.29
      shifts: {vendor=amd: 0.014, vendor=nvidia: 0.037, architecture=blackwell: -0.266, architecture=cdna3: 0.12,
        architecture=cdna4: -0.106, architecture=hopper: 0.303, engine=atom: -0.042, engine=sglang: 0.132, engine=trtllm: -0.039,
        stack=blackwell/sglang: -0.347, stack=blackwell/trtllm: 0.08, stack=cdna3/sglang: 0.12, stack=cdna4/atom: -0.042,
        stack=cdna4/sglang: -0.064, stack=hopper/sglang: 0.423, stack=hopper/trtllm: -0.119}
    draft_sequence_us:
      typical: 17.91
      shifts: {vendor=amd: 0.069, vendor=nvidia: 0.021, architecture=blackwell: -0.098, architecture=cdna3: 0.093,
        architecture=cdna4: -0.024, architecture=hopper: 0.119, engine=atom: 0.058, engine=sglang: 0.143, engine=trtllm: -0.111,
        stack=blackwell/sglang: 0.033, stack=blackwell/trtllm: -0.131, stack=cdna3/sglang: 0.093, stack=cdna4/atom: 0.058,
        stack=cdna4/sglang: -0.082, stack=hopper/sglang: 0.1, stack=hopper/trtllm: 0.02}
    verify_reads:
      typical: 0.16273
      shifts: {vendor=amd: -0.09, vendor=nvidia: 0.065, architecture=blackwell: 0.061, architecture=cdna4: -0.09,
        architecture=hopper: 0.004, engine=atom: -0.066, engine=sglang: 0.037, engine=trtllm: 0.004, stack=blackwell/sglang: 0.05,
        stack=blackwell/trtllm: 0.012, stack=cdna4/atom: -0.066, stack=cdna4/sglang: -0.024, stack=hopper/sglang: 0.011,
        stack=hopper/trtllm: -0.007}
    draft_routing:
      typical: 0.88593
      shifts: {}
    stall_share:
      typical: 0.96118
      shifts: {vendor=amd: -0.209, vendor=nvidia: 0.429, architecture=blackwell: 0.626, architecture=cdna3: -0.227,
        architecture=cdna4: 0.018, architecture=hopper: -0.196, engine=atom: 0.176, engine=sglang: -0.742, engine=trtllm: 0.492,
        engine=vllm: 0.293, stack=blackwell/sglang: 0.436, stack=blackwell/trtllm: 0.071, stack=blackwell/vllm: 0.119,
        stack=cdna3/sglang: -0.076, stack=cdna3/vllm: -0.151, stack=cdna4/atom: 0.176, stack=cdna4/sglang: 0.147,
        stack=cdna4/vllm: -0.306, stack=hopper/sglang: -1.249, stack=hopper/trtllm: 0.422, stack=hopper/vllm: 0.631}
    occupancy:
      typical: 0.96322
      shifts: {}
    serving_ms:
      typical: 22.655
      shifts: {vendor=amd: -0.138, vendor=nvidia: 0.15, architecture=ada: -0.062, architecture=ampere: -0.121, architecture=blackwell: 0.36,
        architecture=cdna2: 0.004, architecture=cdna3: -0.048, architecture=cdna4: -0.09, architecture=hopper: -0.209,
        engine=atom: -0.09, engine=sglang: 0.255, engine=trtllm: 0.182, engine=vllm: -0.335, stack=ada/trtllm: -0.062,
        stack=ampere/trtllm: -0.108, stack=ampere/vllm: -0.013, stack=blackwell/sglang: 0.396, stack=blackwell/trtllm: 0.144,
        stack=blackwell/vllm: -0.181, stack=cdna2/vllm: 0.004, stack=cdna3/sglang: -0.087, stack=cdna3/vllm: 0.039,
        stack=cdna4/atom: -0.09, stack=cdna4/sglang: -0.008, stack=cdna4/vllm: 0.008, stack=hopper/sglang: -0.046,
        stack=hopper/trtllm: 0.038, stack=hopper/vllm: -0.202}
    tokenise_us:
      typical: 3.8913
      shifts: {vendor=amd: 0.017, vendor=nvidia: 0.007, architecture=ada: -0.006, architecture=ampere: -0.018, architecture=blackwell: 0.022,
        architecture=cdna3: 0.008, architecture=cdna4: 0.009, architecture=hopper: -0.015, engine=atom: -0.005,
        engine=sglang: -0.081, engine=trtllm: 0.056, engine=vllm: 0.054, stack=ada/trtllm: -0.006, stack=ampere/trtllm: -0.014,
        stack=ampere/vllm: -0.004, stack=blackwell/sglang: 0.03, stack=blackwell/trtllm: -0.014, stack=blackwell/vllm: 0.006,
        stack=cdna3/sglang: -0.042, stack=cdna3/vllm: 0.05, stack=cdna4/atom: -0.005, stack=cdna4/sglang: -0.033,
        stack=cdna4/vllm: 0.047, stack=hopper/sglang: -0.036, stack=hopper/trtllm: 0.07, stack=hopper/vllm: -0.049}
    steps_ahead:
      typical: 1.6962
      shifts: {vendor=amd: -0.111, vendor=nvidia: 0.13, architecture=blackwell: 0.325, architecture=cdna3: 0.033,
        architecture=cdna4: -0.144, architecture=hopper: -0.195, engine=atom: -0.148, engine=sglang: 0.177, engine=trtllm: -0.039,
        engine=vllm: 0.029, stack=blackwell/sglang: 0.536, stack=blackwell/trtllm: -0.055, stack=blackwell/vllm: -0.156,
        stack=cdna3/sglang: -0.304, stack=cdna3/vllm: 0.337, stack=cdna4/atom: -0.148, stack=cdna4/sglang: -0.089,
        stack=cdna4/vllm: 0.093, stack=hopper/sglang: 0.034, stack=hopper/trtllm: 0.016, stack=hopper/vllm: -0.244}
    prompts_ahead:
      typical: 0.17252
      shifts: {vendor=amd: -0.034, vendor=nvidia: -0.014, architecture=blackwell: 0.011, architecture=cdna3: -0.023,
        architecture=cdna4: -0.011, architecture=hopper: -0.024, engine=atom: 0.011, engine=sglang: -0.036, engine=vllm: -0.024,
        stack=blackwell/sglang: 0.033, stack=blackwell/trtllm: -0.016, stack=blackwell/vllm: -0.006, stack=cdna3/sglang: -0.039,
        stack=cdna3/vllm: 0.017, stack=cdna4/atom: 0.011, stack=cdna4/sglang: -0.019, stack=cdna4/vllm: -0.004,
        stack=hopper/sglang: -0.011, stack=hopper/trtllm: 0.018, stack=hopper/vllm: -0.03}
    prefill_use:
      typical: 0.90905
      shifts: {vendor=amd: -0.099, vendor=nvidia: 0.183, architecture=blackwell: 0.555, architecture=cdna4: -0.099,
        architecture=hopper: -0.372, engine=atom: -0.612, engine=sglang: 0.341, engine=trtllm: -0.251, engine=vllm: 0.606,
        stack=blackwell/sglang: 0.65, stack=blackwell/trtllm: -0.701, stack=blackwell/vllm: 0.606, stack=cdna4/atom: -0.612,
        stack=cdna4/sglang: 0.513, stack=hopper/sglang: -0.822, stack=hopper/trtllm: 0.45}
    prefill_request_ms:
      typical: 9.7793
      shifts: {vendor=amd: -0.044, vendor=nvidia: 0.042, architecture=blackwell: -0.271, architecture=cdna4: -0.044,
        architecture=hopper: 0.313, engine=sglang: 0.116, engine=trtllm: -0.134, engine=vllm: 0.016, stack=blackwell/sglang: -0.16,
        stack=blackwell/trtllm: -0.127, stack=blackwell/vllm: 0.016, stack=cdna4/sglang: -0.044, stack=hopper/sglang: 0.32,
        stack=hopper/trtllm: -0.007}
    prefill_wait:
      typical: 0.59514
      shifts: {vendor=amd: 0.036, vendor=nvidia: -0.017, architecture=blackwell: 0.028, architecture=cdna4: 0.036,
        architecture=hopper: -0.045, engine=atom: 0.01, engine=trtllm: 0.033, engine=vllm: -0.024, stack=blackwell/sglang: -0.031,
        stack=blackwell/trtllm: 0.082, stack=blackwell/vllm: -0.024, stack=cdna4/atom: 0.01, stack=cdna4/sglang: 0.026,
        stack=hopper/sglang: 0.004, stack=hopper/trtllm: -0.049}
    handoff_ms:
      typical: 217.24
      shifts: {vendor=amd: -0.108, vendor=nvidia: 0.18, architecture=blackwell: 0.076, architecture=cdna4: -0.108,
        architecture=hopper: 0.104, engine=atom: -0.017, engine=sglang: -0.018, engine=trtllm: 0.099, engine=vllm: 0.008,
        stack=blackwell/sglang: 0.009, stack=blackwell/trtllm: 0.059, stack=blackwell/vllm: 0.008, stack=cdna4/atom: -0.017,
        stack=cdna4/sglang: -0.091, stack=hopper/sglang: 0.064, stack=hopper/trtllm: 0.04}
    ramp:
      typical: 0.10596
      shifts: {vendor=nvidia: 0.084, architecture=blackwell: 0.091, architecture=hopper: -0.007, engine=atom: -0.021,
        engine=sglang: 0.024, engine=trtllm: 0.07, engine=vllm: 0.013, stack=blackwell/sglang: 0.011, stack=blackwell/trtllm: 0.067,
        stack=blackwell/vllm: 0.013, stack=cdna4/atom: -0.021, stack=cdna4/sglang: 0.022, stack=hopper/sglang: -0.01,
        stack=hopper/trtllm: 0.002}
    dense_yearly_gain:
      typical: 0.022421
      shifts: {}
    moe_yearly_gain:
      typical: 0.20318
      shifts: {vendor=amd: 0.253, vendor=nvidia: -0.197}
  errors: |
    series all all ttft_ms 961 0.246 0.828 -0.006 0.672
    series all all tpot_ms 2970 0.074 0.228 -0.004 0.161
    series all all output_tokens_per_s 2818 0.078 0.27 0.006 0.171
    series all older ttft_ms 11 0.644 2.238 0.644 1.141
    series all older output_tokens_per_s 140 0.084 0.309 0.023 0.193
    series gpu a100-40gb output_tokens_per_s 18 0.14 0.329 0.089 0.27
    series gpu a100-80gb ttft_ms 6 0.526 1.951 0.526 1.02
    series gpu a100-80gb output_tokens_per_s 30 0.098 0.306 0.025 0.181
    series gpu b200 ttft_ms 259 0.365 0.84 -0.086 0.887
    series gpu b200 tpot_ms 609 0.068 0.188 -0.02 0.148
    series gpu b200 output_tokens_per_s 586 0.076 0.238 0.02 0.161
    series gpu b300 ttft_ms 33 0.526 0.997 -0.26 1.363
    series gpu b300 tpot_ms 274 0.081 0.242 0.05 0.154
    series gpu b300 output_tokens_per_s 274 0.074 0.198 -0.044 0.154
    series gpu gb200 ttft_ms 49 0.735 1.625 -0.382 1.467
    series gpu gb200 tpot_ms 195 0.07 0.189 0.004 0.143
    series gpu gb200 output_tokens_per_s 195 0.083 0.321 0.039 0.198
    series gpu gb300 ttft_ms 43 0.507 1.044 -0.151 1.047
    series gpu gb300 tpot_ms 139 0.076 0.203 0.047 0.161
    series gpu gb300 output_tokens_per_s 139 0.092 0.267 -0.029 0.194
    series gpu h100-sxm ttft_ms 63 0.259 0.822 0.193 0.58
    series gpu h100-sxm tpot_ms 268 0.068 0.219 -0.027 0.152
    series gpu h100-sxm output_tokens_per_s 140 0.09 0.356 0.01 0.241
    series gpu h200-sxm ttft_ms 188 0.162 0.595 -0.009 0.383
    series gpu h200-sxm tpot_ms 318 0.052 0.203 0.002 0.139
    series gpu h200-sxm output_tokens_per_s 278 0.051 0.167 -0.013 0.113
    series gpu l40s ttft_ms 5 0.644 2.495 0.644 1.2
    series gpu l40s output_tokens_per_s 22 0.179 0.649 -0.064 0.335
    series gpu mi250 output_tokens_per_s 70 0.065 0.177 0.028 0.129
    series gpu mi300x ttft_ms 70 0.146 0.331 0.029 0.246
    series gpu mi300x tpot_ms 105 0.063 0.245 -0.0 0.16
    series gpu mi300x output_tokens_per_s 144 0.06 0.245 0.006 0.149
    series gpu mi325x ttft_ms 70 0.117 0.347 -0.029 0.295
    series gpu mi325x tpot_ms 134 0.09 0.318 -0.012 0.175
    series gpu mi325x output_tokens_per_s 134 0.09 0.323 0.009 0.171
    series gpu mi350x ttft_ms 16 0.113 0.412 -0.072 0.462
    series gpu mi350x tpot_ms 16 0.252 0.796 0.252 0.503
    series gpu mi350x output_tokens_per_s 16 0.066 0.307 -0.066 0.35
    series gpu mi355x ttft_ms 170 0.234 0.746 0.048 0.487
    series gpu mi355x tpot_ms 912 0.084 0.271 -0.018 0.184
    series gpu mi355x output_tokens_per_s 912 0.086 0.309 0.018 0.19
    series vendor amd ttft_ms 326 0.166 0.584 0.012 0.421
    series vendor amd tpot_ms 1167 0.082 0.283 -0.013 0.183
    series vendor amd output_tokens_per_s 1206 0.083 0.303 0.013 0.186
    series vendor nvidia ttft_ms 635 0.3 0.869 -0.026 0.874
    series vendor nvidia tpot_ms 1803 0.067 0.205 0.001 0.149
    series vendor nvidia output_tokens_per_s 1612 0.075 0.234 0.001 0.165
    series engine atom ttft_ms 55 0.219 0.616 0.007 0.459
    series engine atom tpot_ms 430 0.076 0.249 -0.018 0.17
    series engine atom output_tokens_per_s 430 0.075 0.276 0.016 0.167
    series engine sglang ttft_ms 329 0.346 0.861 0.005 0.879
    series engine sglang tpot_ms 1129 0.09 0.271 0.006 0.187
    series engine sglang output_tokens_per_s 1107 0.095 0.319 0.005 0.202
    series engine trtllm ttft_ms 316 0.327 0.926 -0.046 0.94
    series engine trtllm tpot_ms 670 0.063 0.191 0.002 0.137
    series engine trtllm output_tokens_per_s 631 0.071 0.248 0.005 0.177
    series engine vllm ttft_ms 261 0.123 0.398 0.015 0.267
    series engine vllm tpot_ms 741 0.06 0.198 -0.012 0.137
    series engine vllm output_tokens_per_s 650 0.055 0.179 0.005 0.122
    series kind dense ttft_ms 188 0.191 0.644 0.052 0.492
    series kind dense tpot_ms 312 0.058 0.169 -0.019 0.125
    series kind dense output_tokens_per_s 296 0.051 0.153 -0.007 0.111
    series kind moe tpot_ms 362 0.06 0.186 -0.027 0.133
    series kind moe output_tokens_per_s 307 0.052 0.145 0.017 0.108
    series kind moe+latent ttft_ms 595 0.352 0.902 -0.018 0.933
    series kind moe+latent tpot_ms 1247 0.072 0.224 -0.001 0.158
    series kind moe+latent output_tokens_per_s 1232 0.083 0.287 0.001 0.188
    series kind moe+latent+sparse tpot_ms 320 0.098 0.215 -0.002 0.165
    series kind moe+latent+sparse output_tokens_per_s 320 0.09 0.318 0.036 0.177
    series kind moe+latent+window+sparse ttft_ms 16 0.113 0.412 -0.072 0.462
    series kind moe+latent+window+sparse tpot_ms 135 0.157 0.371 -0.066 0.355
    series kind moe+latent+window+sparse output_tokens_per_s 135 0.186 0.475 0.091 0.351
    series kind moe+recurrent tpot_ms 352 0.106 0.297 0.038 0.219
    series kind moe+recurrent output_tokens_per_s 352 0.099 0.307 -0.017 0.216
    series kind moe+window ttft_ms 162 0.099 0.345 -0.019 0.222
    series kind moe+window tpot_ms 242 0.055 0.149 0.022 0.111
    series kind moe+window output_tokens_per_s 176 0.051 0.131 -0.001 0.108
    series technique none ttft_ms 575 0.179 0.594 0.005 0.411
    series technique none tpot_ms 1714 0.068 0.208 -0.011 0.146
    series technique none output_tokens_per_s 1562 0.068 0.208 0.005 0.143
    series technique attention-dp ttft_ms 181 0.568 1.07 -0.278 1.487
    series technique attention-dp tpot_ms 617 0.072 0.223 0.007 0.162
    series technique attention-dp output_tokens_per_s 617 0.089 0.366 0.025 0.221
    series technique disaggregation ttft_ms 268 0.539 1.157 -0.073 1.185
    series technique disaggregation tpot_ms 823 0.072 0.223 0.007 0.154
    series technique disaggregation output_tokens_per_s 823 0.084 0.317 0.009 0.202
    series technique multi-node ttft_ms 105 0.609 1.555 -0.215 1.425
    series technique multi-node tpot_ms 328 0.075 0.236 0.015 0.173
    series technique multi-node output_tokens_per_s 328 0.094 0.361 0.013 0.235
    series technique speculation ttft_ms 216 0.33 0.83 -0.037 0.714
    series technique speculation tpot_ms 699 0.089 0.301 0.0 0.203
    series technique speculation output_tokens_per_s 699 0.099 0.309 0.01 0.22
    series technique rack ttft_ms 92 0.65 1.559 -0.21 1.345
    series technique rack tpot_ms 334 0.073 0.198 0.02 0.148
    series technique rack output_tokens_per_s 334 0.085 0.305 0.008 0.197
    model all all ttft_ms 961 0.39 1.205 0.094 0.931
    model all all tpot_ms 2970 0.168 0.559 0.037 0.356
    model all all output_tokens_per_s 2818 0.166 0.497 -0.041 0.37
    model all older ttft_ms 6 0.76 2.327 0.76 1.103
    model all older output_tokens_per_s 88 0.169 0.423 0.064 0.284
    model gpu a100-40gb output_tokens_per_s 10 0.163 0.432 0.141 0.3
    model gpu a100-80gb ttft_ms 3 0.827 1.777 0.827 0.903
    model gpu a100-80gb output_tokens_per_s 18 0.083 0.424 -0.016 0.205
    model gpu b200 ttft_ms 259 0.471 0.982 -0.158 1.247
    model gpu b200 tpot_ms 609 0.123 0.327 0.038 0.221
    model gpu b200 output_tokens_per_s 586 0.115 0.333 -0.032 0.226
    model gpu b300 ttft_ms 33 0.593 1.368 -0.407 1.838
    model gpu b300 tpot_ms 274 0.141 0.394 0.096 0.229
    model gpu b300 output_tokens_per_s 274 0.123 0.272 -0.085 0.224
    model gpu gb200 ttft_ms 49 0.786 3.465 -0.154 1.589
    model gpu gb200 tpot_ms 195 0.112 0.826 0.034 0.282
    model gpu gb200 output_tokens_per_s 195 0.125 0.584 -0.028 0.384
    model gpu gb300 ttft_ms 43 0.68 2.344 0.061 1.214
    model gpu gb300 tpot_ms 139 0.114 0.874 0.077 0.311
    model gpu gb300 output_tokens_per_s 139 0.161 0.484 -0.074 0.313
    model gpu h100-sxm ttft_ms 63 0.485 1.61 0.328 0.965
    model gpu h100-sxm tpot_ms 268 0.132 0.304 -0.039 0.243
    model gpu h100-sxm output_tokens_per_s 140 0.138 0.77 -0.011 0.345
    model gpu h200-sxm ttft_ms 188 0.225 0.735 0.071 0.486
    model gpu h200-sxm tpot_ms 318 0.145 0.365 0.051 0.253
    model gpu h200-sxm output_tokens_per_s 278 0.118 0.302 -0.068 0.229
    model gpu l40s ttft_ms 3 0.693 2.249 0.693 0.985
    model gpu l40s output_tokens_per_s 14 0.198 0.78 -0.011 1.274
    model gpu mi250 output_tokens_per_s 46 0.203 0.324 0.164 0.269
    model gpu mi300x ttft_ms 70 0.277 0.873 0.251 0.5
    model gpu mi300x tpot_ms 105 0.556 0.987 0.099 0.684
    model gpu mi300x output_tokens_per_s 144 0.318 0.969 -0.086 0.659
    model gpu mi325x ttft_ms 70 0.266 1.099 0.108 0.575
    model gpu mi325x tpot_ms 134 0.471 0.971 -0.02 0.723
    model gpu mi325x output_tokens_per_s 134 0.429 2.374 0.006 0.721
    model gpu mi350x ttft_ms 16 0.125 0.783 -0.125 0.9
    model gpu mi350x tpot_ms 16 0.228 0.572 -0.021 0.323
    model gpu mi350x output_tokens_per_s 16 0.201 0.328 0.201 0.247
    model gpu mi355x ttft_ms 170 0.444 1.638 0.355 0.779
    model gpu mi355x tpot_ms 912 0.236 0.588 -0.006 0.418
    model gpu mi355x output_tokens_per_s 912 0.249 0.517 0.009 0.414
    model vendor amd ttft_ms 326 0.33 1.195 0.251 0.665
    model vendor amd tpot_ms 1167 0.263 0.783 0.003 0.506
    model vendor amd output_tokens_per_s 1206 0.261 0.572 -0.001 0.487
    model vendor nvidia ttft_ms 635 0.426 1.2 -0.014 1.106
    model vendor nvidia tpot_ms 1803 0.127 0.363 0.045 0.242
    model vendor nvidia output_tokens_per_s 1612 0.122 0.365 -0.051 0.249
    model engine atom ttft_ms 55 0.421 1.124 0.284 0.705
    model engine atom tpot_ms 430 0.207 0.395 -0.018 0.335
    model engine atom output_tokens_per_s 430 0.204 0.487 0.03 0.341
    model engine sglang ttft_ms 329 0.674 1.714 0.223 1.247
    model engine sglang tpot_ms 1129 0.19 0.602 0.076 0.403
    model engine sglang output_tokens_per_s 1107 0.186 0.508 -0.071 0.408
    model engine trtllm ttft_ms 316 0.37 1.229 -0.06 1.042
    model engine trtllm tpot_ms 670 0.122 0.555 0.019 0.27
    model engine trtllm output_tokens_per_s 631 0.131 0.532 -0.038 0.315
    model engine vllm ttft_ms 261 0.238 0.563 0.144 0.384
    model engine vllm tpot_ms 741 0.168 0.639 0.017 0.356
    model engine vllm output_tokens_per_s 650 0.152 0.472 -0.032 0.321
    model kind dense ttft_ms 188 0.283 0.726 0.17 0.538
    model kind dense tpot_ms 312 0.121 0.286 0.019 0.211
    model kind dense output_tokens_per_s 296 0.106 0.211 -0.091 0.198
    model kind moe tpot_ms 362 0.19 0.338 -0.164 0.311
    model kind moe output_tokens_per_s 307 0.194 0.438 0.184 0.288
    model kind moe+latent ttft_ms 595 0.561 1.784 0.081 1.185
    model kind moe+latent tpot_ms 1247 0.179 0.784 0.09 0.415
    model kind moe+latent output_tokens_per_s 1232 0.184 0.518 -0.087 0.434
    model kind moe+latent+sparse tpot_ms 320 0.106 0.31 0.048 0.211
    model kind moe+latent+sparse output_tokens_per_s 320 0.113 0.297 -0.034 0.224
    model kind moe+latent+window+sparse ttft_ms 16 0.125 0.783 -0.125 0.9
    model kind moe+latent+window+sparse tpot_ms 135 0.249 0.405 -0.232 0.448
    model kind moe+latent+window+sparse output_tokens_per_s 135 0.339 0.683 0.339 0.438
    model kind moe+recurrent tpot_ms 352 0.19 0.484 -0.043 0.399
    model kind moe+recurrent output_tokens_per_s 352 0.185 0.926 0.059 0.384
    model kind moe+window ttft_ms 162 0.203 0.47 0.051 0.353
    model kind moe+window tpot_ms 242 0.19 0.913 0.19 0.522
    model kind moe+window output_tokens_per_s 176 0.167 0.474 -0.167 0.578
    model technique none ttft_ms 575 0.296 0.804 0.1 0.622
    model technique none tpot_ms 1714 0.16 0.499 0.022 0.323
    model technique none output_tokens_per_s 1562 0.149 0.471 -0.036 0.314
    model technique attention-dp ttft_ms 181 0.615 2.269 -0.095 1.459
    model technique attention-dp tpot_ms 617 0.13 0.613 0.015 0.347
    model technique attention-dp output_tokens_per_s 617 0.173 0.617 -0.019 0.413
    model technique disaggregation ttft_ms 268 0.713 2.419 0.092 1.386
    model technique disaggregation tpot_ms 823 0.159 0.806 0.041 0.396
    model technique disaggregation output_tokens_per_s 823 0.182 0.538 -0.04 0.427
    model technique multi-node ttft_ms 105 0.713 2.27 -0.123 1.538
    model technique multi-node tpot_ms 328 0.132 0.767 0.019 0.35
    model technique multi-node output_tokens_per_s 328 0.17 0.647 -0.024 0.463
    model technique speculation ttft_ms 216 0.484 1.823 0.075 1.034
    model technique speculation tpot_ms 699 0.212 0.661 0.083 0.401
    model technique speculation output_tokens_per_s 699 0.198 0.538 -0.08 0.406
    model technique rack ttft_ms 92 0.709 3.314 -0.022 1.493
    model technique rack tpot_ms 334 0.113 0.855 0.056 0.295
    model technique rack output_tokens_per_s 334 0.146 0.538 -0.049 0.347
    gpu all all ttft_ms 961 0.265 0.852 -0.014 0.792
    gpu all all tpot_ms 2970 0.107 0.324 -0.006 0.221
    gpu all all output_tokens_per_s 2818 0.11 0.349 0.006 0.234
    gpu gpu b200 ttft_ms 259 0.405 0.831 -0.239 1.336
    gpu gpu b200 tpot_ms 609 0.091 0.229 -0.036 0.181
    gpu gpu b200 output_tokens_per_s 586 0.094 0.301 0.037 0.199
    gpu gpu b300 ttft_ms 33 0.468 0.97 -0.251 1.298
    gpu gpu b300 tpot_ms 274 0.122 0.344 0.097 0.212
    gpu gpu b300 output_tokens_per_s 274 0.115 0.253 -0.08 0.21
    gpu gpu gb200 ttft_ms 49 0.661 1.271 -0.272 1.52
    gpu gpu gb200 tpot_ms 195 0.068 0.17 0.007 0.142
    gpu gpu gb200 output_tokens_per_s 195 0.086 0.317 0.041 0.192
    gpu gpu gb300 ttft_ms 43 0.499 1.241 0.016 0.922
    gpu gpu gb300 tpot_ms 139 0.09 0.288 0.087 0.175
    gpu gpu gb300 output_tokens_per_s 139 0.121 0.35 -0.062 0.228
    gpu gpu h100-sxm ttft_ms 63 0.298 0.844 0.18 0.648
    gpu gpu h100-sxm tpot_ms 268 0.111 0.304 -0.057 0.24
    gpu gpu h100-sxm output_tokens_per_s 140 0.119 0.701 0.035 0.328
    gpu gpu h200-sxm ttft_ms 188 0.184 0.747 -0.038 0.524
    gpu gpu h200-sxm tpot_ms 318 0.127 0.438 0.062 0.28
    gpu gpu h200-sxm output_tokens_per_s 278 0.102 0.333 -0.057 0.26
    gpu gpu mi300x ttft_ms 70 0.139 0.329 0.077 0.25
    gpu gpu mi300x tpot_ms 105 0.074 0.216 0.021 0.15
    gpu gpu mi300x output_tokens_per_s 144 0.071 0.231 0.005 0.153
    gpu gpu mi325x ttft_ms 70 0.148 0.388 -0.045 0.295
    gpu gpu mi325x tpot_ms 134 0.117 0.38 -0.073 0.27
    gpu gpu mi325x output_tokens_per_s 134 0.118 0.489 0.084 0.26
    gpu gpu mi350x ttft_ms 16 0.105 0.453 -0.1 0.517
    gpu gpu mi350x tpot_ms 16 0.352 0.897 0.352 0.562
    gpu gpu mi350x output_tokens_per_s 16 0.124 0.349 -0.124 0.408
    gpu gpu mi355x ttft_ms 170 0.256 0.969 0.141 0.577
    gpu gpu mi355x tpot_ms 912 0.129 0.349 -0.04 0.261
    gpu gpu mi355x output_tokens_per_s 912 0.135 0.395 0.033 0.269
    gpu vendor amd ttft_ms 326 0.188 0.743 0.074 0.451
    gpu vendor amd tpot_ms 1167 0.123 0.353 -0.031 0.26
    gpu vendor amd output_tokens_per_s 1206 0.121 0.38 0.026 0.256
    gpu vendor nvidia ttft_ms 635 0.337 0.868 -0.08 1.035
    gpu vendor nvidia tpot_ms 1803 0.1 0.294 0.008 0.2
    gpu vendor nvidia output_tokens_per_s 1612 0.102 0.319 -0.01 0.214
    gpu engine atom ttft_ms 55 0.197 0.638 0.096 0.461
    gpu engine atom tpot_ms 430 0.114 0.329 -0.051 0.249
    gpu engine atom output_tokens_per_s 430 0.114 0.398 0.04 0.251
    gpu engine sglang ttft_ms 329 0.452 0.939 0.067 1.154
    gpu engine sglang tpot_ms 1129 0.132 0.364 0.017 0.258
    gpu engine sglang output_tokens_per_s 1107 0.142 0.38 -0.009 0.288
    gpu engine trtllm ttft_ms 316 0.324 0.895 -0.173 1.004
    gpu engine trtllm tpot_ms 670 0.079 0.245 0.006 0.174
    gpu engine trtllm output_tokens_per_s 631 0.085 0.306 -0.008 0.197
    gpu engine vllm ttft_ms 261 0.144 0.387 0.021 0.275
    gpu engine vllm tpot_ms 741 0.097 0.303 -0.013 0.197
    gpu engine vllm output_tokens_per_s 650 0.085 0.253 0.008 0.167
    gpu kind dense ttft_ms 188 0.189 0.671 0.032 0.448
    gpu kind dense tpot_ms 312 0.089 0.253 -0.032 0.191
    gpu kind dense output_tokens_per_s 296 0.073 0.186 -0.02 0.13
    gpu kind moe tpot_ms 362 0.092 0.25 -0.045 0.191
    gpu kind moe output_tokens_per_s 307 0.072 0.204 0.035 0.147
    gpu kind moe+latent ttft_ms 595 0.402 0.932 -0.029 1.007
    gpu kind moe+latent tpot_ms 1247 0.104 0.329 0.003 0.221
    gpu kind moe+latent output_tokens_per_s 1232 0.118 0.365 -0.003 0.254
    gpu kind moe+latent+sparse tpot_ms 320 0.106 0.267 -0.024 0.19
    gpu kind moe+latent+sparse output_tokens_per_s 320 0.116 0.391 0.064 0.214
    gpu kind moe+latent+window+sparse ttft_ms 16 0.105 0.453 -0.1 0.517
    gpu kind moe+latent+window+sparse tpot_ms 135 0.236 0.704 -0.148 0.489
    gpu kind moe+latent+window+sparse output_tokens_per_s 135 0.311 0.638 0.205 0.476
    gpu kind moe+recurrent tpot_ms 352 0.174 0.375 0.083 0.294
    gpu kind moe+recurrent output_tokens_per_s 352 0.164 0.349 -0.059 0.291
    gpu kind moe+window ttft_ms 162 0.121 0.334 -0.024 0.254
    gpu kind moe+window tpot_ms 242 0.092 0.187 0.056 0.153
    gpu kind moe+window output_tokens_per_s 176 0.086 0.169 -0.05 0.144
    gpu technique none ttft_ms 575 0.2 0.729 -0.015 0.49
    gpu technique none tpot_ms 1714 0.105 0.285 -0.009 0.209
    gpu technique none output_tokens_per_s 1562 0.098 0.276 -0.001 0.198
    gpu technique attention-dp ttft_ms 181 0.515 1.111 -0.206 1.562
    gpu technique attention-dp tpot_ms 617 0.087 0.278 -0.002 0.177
    gpu technique attention-dp output_tokens_per_s 617 0.111 0.456 0.034 0.26
    gpu technique disaggregation ttft_ms 268 0.552 1.321 -0.014 1.145
    gpu technique disaggregation tpot_ms 823 0.093 0.334 0.024 0.2
    gpu technique disaggregation output_tokens_per_s 823 0.118 0.383 -0.01 0.266
    gpu technique multi-node ttft_ms 105 0.576 1.081 -0.248 1.571
    gpu technique multi-node tpot_ms 328 0.086 0.249 0.015 0.173
    gpu technique multi-node output_tokens_per_s 328 0.118 0.54 0.015 0.26
    gpu technique speculation ttft_ms 216 0.402 0.889 -0.028 0.798
    gpu technique speculation tpot_ms 699 0.127 0.364 -0.024 0.27
    gpu technique speculation output_tokens_per_s 699 0.139 0.431 0.038 0.299
    gpu technique rack ttft_ms 92 0.555 1.279 -0.138 1.345
    gpu technique rack tpot_ms 334 0.077 0.221 0.035 0.156
    gpu technique rack output_tokens_per_s 334 0.1 0.347 -0.003 0.212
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
    model all all tokens_per_s_per_gpu 87 0.073 0.294 -0.008 0.168
    model gpu a100-80gb tokens_per_s_per_gpu 16 0.068 0.153 -0.003 0.142
    model gpu b200 tokens_per_s_per_gpu 5 0.153 0.317 0.147 0.299
    model gpu h100-sxm tokens_per_s_per_gpu 37 0.069 0.28 -0.046 0.157
    model gpu h200-sxm tokens_per_s_per_gpu 8 0.075 0.216 0.075 0.167
    model gpu mi250x tokens_per_s_per_gpu 1 0.103 0.103 -0.103 0.108
    model gpu mi300x tokens_per_s_per_gpu 9 0.185 0.473 0.185 0.374
    model gpu mi325x tokens_per_s_per_gpu 5 0.051 0.084 0.003 0.07
    model gpu mi355x tokens_per_s_per_gpu 6 0.056 0.202 0.018 0.133
    model vendor amd tokens_per_s_per_gpu 21 0.069 0.447 0.008 0.225
    model vendor nvidia tokens_per_s_per_gpu 66 0.073 0.282 -0.013 0.161
    model framework fsdp tokens_per_s_per_gpu 30 0.103 0.464 0.009 0.352
    model framework megatron tokens_per_s_per_gpu 57 0.067 0.241 -0.025 0.142
    model kind dense tokens_per_s_per_gpu 74 0.068 0.249 -0.009 0.152
    model kind moe tokens_per_s_per_gpu 13 0.147 0.324 0.008 0.311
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
