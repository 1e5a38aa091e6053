# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
serving:
  inputs_sha256: 648555fe4cf5d1bbd24b0ab72e89a6c4b5c719246e079c3dec36ca1a0815cff2
  constants:
    weight_bandwidth:
      typical: 0.84731
      shifts: {vendor=amd: -0.264, vendor=nvidia: 0.279, architecture=ada: -0.338, architecture=ampere: -0.106,
        architecture=blackwell: -0.146, architecture=cdna2: -0.661, architecture=cdna3: -0.209, architecture=cdna4: -0.055,
        architecture=hopper: 0.425, engine=sglang: 0.104, engine=trtllm: 0.107, engine=vllm: -0.196, stack=ada/trtllm: -0.338,
        stack=ampere/trtllm: 0.037, stack=ampere/vllm: -0.143, stack=blackwell/sglang: -0.003, stack=blackwell/trtllm: -0.006,
        stack=blackwell/vllm: -0.137, stack=cdna2/vllm: -0.661, stack=cdna3/sglang: -0.006, stack=cdna3/vllm: -0.203,
        stack=cdna4/sglang: 0.006, stack=cdna4/vllm: -0.061, stack=hopper/sglang: 0.107, stack=hopper/trtllm: 0.112,
        stack=hopper/vllm: 0.205}
    expert_bandwidth:
      typical: 0.76464
      shifts: {vendor=amd: -0.166, vendor=nvidia: 0.174, architecture=ada: 0.026, architecture=ampere: -0.004, architecture=blackwell: 0.26,
        architecture=cdna2: -0.668, architecture=cdna3: -0.192, architecture=cdna4: 0.026, architecture=hopper: -0.085,
        engine=sglang: -0.513, engine=trtllm: 0.379, engine=vllm: 0.143, stack=ada/trtllm: 0.026, stack=ampere/trtllm: 0.047,
        stack=ampere/vllm: -0.051, stack=blackwell/sglang: -0.074, stack=blackwell/trtllm: 0.04, stack=blackwell/vllm: 0.293,
        stack=cdna2/vllm: -0.668, stack=cdna3/sglang: -0.189, stack=cdna3/vllm: -0.003, stack=cdna4/sglang: -0.219,
        stack=cdna4/vllm: 0.245, stack=hopper/sglang: -0.032, stack=hopper/trtllm: 0.339, stack=hopper/vllm: -0.392}
    unpacked_bandwidth:
      typical: 0.61715
      shifts: {vendor=amd: -0.058, vendor=nvidia: -0.147, architecture=blackwell: -0.975, architecture=cdna3: -0.058,
        architecture=hopper: 0.829, engine=trtllm: -0.154, engine=vllm: -0.051, stack=blackwell/vllm: -0.975, stack=cdna3/vllm: -0.058,
        stack=hopper/trtllm: -0.154, stack=hopper/vllm: 0.982}
    cache_bandwidth:
      typical: 0.9417
      shifts: {vendor=amd: 0.014, vendor=nvidia: 0.163, architecture=ada: -0.037, architecture=ampere: -0.048, architecture=blackwell: -0.072,
        architecture=cdna2: -0.029, architecture=cdna3: 0.031, architecture=cdna4: -0.017, architecture=hopper: 0.235,
        engine=sglang: 0.02, engine=trtllm: 0.14, engine=vllm: 0.018, stack=ada/trtllm: -0.037, stack=ampere/trtllm: -0.035,
        stack=ampere/vllm: -0.014, stack=blackwell/sglang: -0.012, stack=blackwell/trtllm: -0.056, stack=blackwell/vllm: -0.005,
        stack=cdna2/vllm: -0.029, stack=cdna3/vllm: 0.033, stack=cdna4/sglang: -0.014, stack=cdna4/vllm: -0.003,
        stack=hopper/sglang: 0.047, stack=hopper/trtllm: 0.195, stack=hopper/vllm: -0.007}
    latent_bandwidth:
      typical: 0.45661
      shifts: {vendor=amd: -0.474, vendor=nvidia: 0.24, architecture=blackwell: -0.746, architecture=cdna3: -0.065,
        architecture=cdna4: -0.409, architecture=hopper: 0.986, engine=sglang: -0.12, engine=trtllm: -0.871, engine=vllm: 0.757,
        stack=blackwell/sglang: -0.416, stack=blackwell/trtllm: -0.792, stack=blackwell/vllm: 0.463, stack=cdna3/sglang: -0.065,
        stack=cdna4/sglang: -0.409, stack=hopper/sglang: 0.771, stack=hopper/trtllm: -0.079, stack=hopper/vllm: 0.294}
    idle_heads:
      typical: 11.95
      shifts: {vendor=amd: 0.134, vendor=nvidia: -0.037, architecture=ada: 0.005, architecture=ampere: 0.014, architecture=blackwell: 0.067,
        architecture=cdna2: 0.036, architecture=cdna3: 0.115, architecture=cdna4: 0.019, architecture=hopper: -0.104,
        engine=sglang: 0.103, engine=trtllm: 0.049, engine=vllm: -0.054, stack=ada/trtllm: 0.005, stack=ampere/trtllm: 0.003,
        stack=ampere/vllm: 0.011, stack=blackwell/sglang: 0.014, stack=blackwell/trtllm: 0.059, stack=blackwell/vllm: -0.006,
        stack=cdna2/vllm: 0.036, stack=cdna3/sglang: 0.165, stack=cdna3/vllm: -0.05, stack=cdna4/vllm: 0.018, stack=hopper/sglang: -0.076,
        stack=hopper/trtllm: -0.01, stack=hopper/vllm: -0.017}
    padded_tokens:
      typical: 104.07
      shifts: {vendor=amd: 0.167, vendor=nvidia: -0.158, architecture=ada: 0.018, architecture=ampere: 0.122, architecture=blackwell: -0.005,
        architecture=cdna2: 0.137, architecture=cdna3: 0.024, architecture=cdna4: 0.143, architecture=hopper: -0.153,
        engine=sglang: 0.002, engine=trtllm: -0.094, engine=vllm: 0.102, stack=ada/trtllm: 0.018, stack=ampere/trtllm: 0.16,
        stack=ampere/vllm: -0.038, stack=blackwell/trtllm: 0.025, stack=blackwell/vllm: -0.028, stack=cdna2/vllm: 0.137,
        stack=cdna3/sglang: 0.009, stack=cdna3/vllm: 0.016, stack=cdna4/sglang: 0.002, stack=cdna4/vllm: 0.141,
        stack=hopper/sglang: -0.007, stack=hopper/trtllm: -0.119, stack=hopper/vllm: -0.027}
    dense_rate:
      typical: 0.8398
      shifts: {vendor=amd: -0.049, vendor=nvidia: 0.017, architecture=ada: -0.127, architecture=ampere: 0.405, architecture=blackwell: -0.284,
        architecture=cdna2: -0.462, architecture=cdna3: -0.051, architecture=cdna4: 0.002, architecture=hopper: 0.3,
        engine=sglang: 0.069, engine=trtllm: 0.174, engine=vllm: -0.276, stack=ada/trtllm: -0.127, stack=ampere/trtllm: 0.003,
        stack=ampere/vllm: 0.403, stack=blackwell/sglang: -0.016, stack=blackwell/trtllm: -0.075, stack=blackwell/vllm: -0.193,
        stack=cdna2/vllm: -0.462, stack=cdna3/sglang: -0.018, stack=cdna3/vllm: -0.033, stack=cdna4/sglang: 0.007,
        stack=cdna4/vllm: -0.005, stack=hopper/sglang: 0.096, stack=hopper/trtllm: 0.249, stack=hopper/vllm: -0.045}
    expert_rate:
      typical: 0.46456
      shifts: {vendor=amd: 0.057, vendor=nvidia: -0.077, architecture=ada: 0.173, architecture=ampere: 0.339, architecture=blackwell: -0.086,
        architecture=cdna2: -0.547, architecture=cdna3: 0.137, architecture=cdna4: -0.08, architecture=hopper: 0.009,
        engine=sglang: 0.048, engine=trtllm: 0.178, engine=vllm: -0.246, stack=ada/trtllm: 0.173, stack=ampere/trtllm: 0.395,
        stack=ampere/vllm: -0.056, stack=blackwell/sglang: -0.047, stack=blackwell/trtllm: 0.089, stack=blackwell/vllm: -0.128,
        stack=cdna2/vllm: -0.547, stack=cdna3/sglang: -0.011, stack=cdna3/vllm: 0.148, stack=cdna4/sglang: 0.03,
        stack=cdna4/vllm: -0.11, stack=hopper/sglang: 0.076, stack=hopper/trtllm: 0.089, stack=hopper/vllm: -0.156}
    fp4_rate:
      typical: 0.75659
      shifts: {vendor=amd: -0.328, vendor=nvidia: 0.333, architecture=blackwell: 0.333, architecture=cdna4: -0.328,
        engine=sglang: 0.252, engine=trtllm: -0.013, engine=vllm: -0.234, stack=blackwell/sglang: 0.05, stack=blackwell/trtllm: -0.013,
        stack=blackwell/vllm: 0.296, stack=cdna4/sglang: 0.203, stack=cdna4/vllm: -0.53}
    unpacked_rate:
      typical: 0.9305
      shifts: {vendor=amd: 0.112, vendor=nvidia: 0.064, architecture=blackwell: -0.044, architecture=cdna3: 0.112,
        architecture=hopper: 0.108, engine=trtllm: 0.109, engine=vllm: 0.068, stack=blackwell/vllm: -0.044, stack=cdna3/vllm: 0.112,
        stack=hopper/trtllm: 0.109}
    prefill_attention_rate:
      typical: 0.69346
      shifts: {vendor=amd: 0.051, vendor=nvidia: 0.035, architecture=ada: -0.013, architecture=ampere: 0.035, architecture=blackwell: -0.055,
        architecture=cdna2: -0.006, architecture=cdna3: 0.005, architecture=cdna4: 0.047, architecture=hopper: 0.091,
        engine=sglang: 0.031, engine=trtllm: 0.068, engine=vllm: -0.012, stack=ada/trtllm: -0.013, stack=ampere/trtllm: 0.016,
        stack=ampere/vllm: 0.019, stack=blackwell/sglang: -0.012, stack=blackwell/vllm: -0.043, stack=cdna2/vllm: -0.006,
        stack=cdna3/sglang: -0.005, stack=cdna3/vllm: 0.01, stack=cdna4/sglang: 0.018, stack=cdna4/vllm: 0.028,
        stack=hopper/sglang: 0.03, stack=hopper/trtllm: 0.068, stack=hopper/vllm: -0.007}
    decode_attention_rate:
      typical: 0.093174
      shifts: {vendor=amd: -0.037, vendor=nvidia: -0.05, architecture=ada: 0.002, architecture=ampere: -0.397, architecture=blackwell: 0.006,
        architecture=cdna2: -0.041, architecture=cdna3: -0.021, architecture=cdna4: -0.016, architecture=hopper: -0.056,
        engine=sglang: 0.076, engine=trtllm: -0.033, engine=vllm: -0.131, stack=ada/trtllm: 0.002, stack=ampere/trtllm: -0.381,
        stack=ampere/vllm: -0.016, stack=blackwell/sglang: 0.226, stack=blackwell/trtllm: -0.221, stack=cdna2/vllm: -0.041,
        stack=cdna3/sglang: -0.155, stack=cdna3/vllm: 0.134, stack=cdna4/sglang: -0.071, stack=cdna4/vllm: 0.054,
        stack=hopper/sglang: 0.076, stack=hopper/trtllm: 0.188, stack=hopper/vllm: -0.321}
    overlap:
      typical: 4.1592
      shifts: {vendor=amd: 0.128, vendor=nvidia: 0.155, architecture=ada: -0.039, architecture=ampere: -0.587, architecture=blackwell: 0.052,
        architecture=cdna2: -0.249, architecture=cdna3: 0.1, architecture=cdna4: 0.028, architecture=hopper: 0.103,
        engine=sglang: 0.145, engine=trtllm: 0.141, engine=vllm: -0.003, stack=ada/trtllm: -0.039, stack=ampere/trtllm: -0.48,
        stack=ampere/vllm: -0.107, stack=blackwell/sglang: 0.049, stack=blackwell/trtllm: -0.013, stack=blackwell/vllm: 0.016,
        stack=cdna2/vllm: -0.249, stack=cdna3/sglang: 0.051, stack=cdna3/vllm: 0.049, stack=cdna4/sglang: 0.018,
        stack=cdna4/vllm: 0.01, stack=hopper/sglang: 0.027, stack=hopper/trtllm: 0.154, stack=hopper/vllm: -0.078}
    routing_exponent:
      typical: 0.87844
      shifts: {}
    expert_imbalance:
      typical: 0.13541
      shifts: {engine=sglang: -0.064, engine=trtllm: 0.091, engine=vllm: 0.012}
    step_us:
      typical: 339.41
      shifts: {vendor=amd: -0.034, vendor=nvidia: 0.046, architecture=ada: 0.014, architecture=ampere: 0.046, architecture=blackwell: -0.086,
        architecture=cdna2: 0.058, architecture=cdna3: 0.005, architecture=cdna4: -0.039, architecture=hopper: 0.132,
        engine=sglang: -0.007, engine=trtllm: 0.072, engine=vllm: -0.054, stack=ada/trtllm: 0.014, stack=ampere/trtllm: 0.015,
        stack=ampere/vllm: 0.031, stack=blackwell/trtllm: -0.111, stack=blackwell/vllm: 0.024, stack=cdna2/vllm: 0.058,
        stack=cdna3/sglang: 0.012, stack=cdna3/vllm: -0.007, stack=cdna4/sglang: -0.011, stack=cdna4/vllm: -0.028,
        stack=hopper/sglang: -0.008, stack=hopper/trtllm: 0.183, stack=hopper/vllm: -0.043}
    layer_us:
      typical: 38.922
      shifts: {vendor=amd: 0.064, vendor=nvidia: -0.082, architecture=ada: 0.038, architecture=ampere: 0.402, architecture=blackwell: -0.081,
        architecture=cdna2: 1.041, architecture=cdna3: 0.071, architecture=cdna4: -0.007, engine=sglang: 0.037,
        engine=trtllm: -0.24, engine=vllm: 0.184, stack=ada/trtllm: 0.038, stack=ampere/trtllm: 0.072, stack=ampere/vllm: 0.33,
        stack=blackwell/sglang: 0.003, stack=blackwell/trtllm: -0.149, stack=blackwell/vllm: 0.065, stack=cdna2/vllm: 1.041,
        stack=cdna3/sglang: 0.172, stack=cdna3/vllm: -0.101, stack=cdna4/sglang: -0.116, stack=cdna4/vllm: 0.108,
        stack=hopper/sglang: -0.023, stack=hopper/trtllm: -0.09, stack=hopper/vllm: 0.112}
    batched_layer_us:
      typical: 30.85
      shifts: {vendor=amd: 0.125, vendor=nvidia: -0.024, architecture=ada: 0.011, architecture=ampere: 0.044, architecture=blackwell: -0.09,
        architecture=cdna2: 0.077, architecture=cdna3: 0.077, architecture=cdna4: 0.048, architecture=hopper: 0.066,
        engine=sglang: 0.017, engine=trtllm: -0.051, engine=vllm: 0.134, stack=ada/trtllm: 0.011, stack=ampere/trtllm: 0.026,
        stack=ampere/vllm: 0.018, stack=blackwell/sglang: 0.018, stack=blackwell/trtllm: -0.028, stack=blackwell/vllm: -0.08,
        stack=cdna2/vllm: 0.077, stack=cdna3/sglang: 0.018, stack=cdna3/vllm: 0.059, stack=cdna4/vllm: 0.048, stack=hopper/sglang: -0.019,
        stack=hopper/trtllm: -0.023, stack=hopper/vllm: 0.108}
    quantised_layer_us:
      typical: 9.7501
      shifts: {vendor=amd: 0.078, vendor=nvidia: -0.059, architecture=ada: 0.011, architecture=blackwell: 0.144,
        architecture=cdna3: -0.024, architecture=cdna4: 0.102, architecture=hopper: -0.203, engine=sglang: 0.005,
        engine=trtllm: 0.09, engine=vllm: -0.076, stack=ada/trtllm: 0.011, stack=blackwell/sglang: 0.003, stack=blackwell/trtllm: 0.238,
        stack=blackwell/vllm: -0.097, stack=cdna3/sglang: 0.023, stack=cdna3/vllm: -0.047, stack=cdna4/sglang: -0.023,
        stack=cdna4/vllm: 0.125, stack=hopper/trtllm: -0.148, stack=hopper/vllm: -0.057}
    expert_layer_us:
      typical: 26.99
      shifts: {vendor=amd: 0.041, vendor=nvidia: -0.031, architecture=ada: -0.009, architecture=ampere: 0.044, architecture=blackwell: -0.261,
        architecture=cdna2: 0.034, architecture=cdna3: 0.213, architecture=cdna4: -0.172, architecture=hopper: 0.229,
        engine=sglang: 0.049, engine=trtllm: 0.033, engine=vllm: -0.073, stack=ada/trtllm: -0.009, stack=ampere/vllm: 0.044,
        stack=blackwell/trtllm: -0.228, stack=blackwell/vllm: -0.034, stack=cdna2/vllm: 0.034, stack=cdna3/sglang: 0.085,
        stack=cdna3/vllm: 0.128, stack=cdna4/sglang: -0.045, stack=cdna4/vllm: -0.127, stack=hopper/sglang: 0.008,
        stack=hopper/trtllm: 0.261, stack=hopper/vllm: -0.04}
    latent_layer_us:
      typical: 34.044
      shifts: {vendor=amd: 0.042, vendor=nvidia: -0.08, architecture=blackwell: -0.093, architecture=cdna3: 0.117,
        architecture=cdna4: -0.074, architecture=hopper: 0.013, engine=sglang: -0.018, engine=trtllm: 0.167, engine=vllm: -0.187,
        stack=blackwell/sglang: 0.002, stack=blackwell/trtllm: 0.076, stack=blackwell/vllm: -0.172, stack=cdna3/sglang: 0.117,
        stack=cdna4/sglang: -0.074, stack=hopper/sglang: -0.063, stack=hopper/trtllm: 0.091, stack=hopper/vllm: -0.015}
    eager_layer_us:
      typical: 413.31
      shifts: {vendor=nvidia: 0.033, architecture=ada: -0.015, architecture=ampere: -0.02, architecture=blackwell: -0.056,
        architecture=cdna3: 0.013, architecture=cdna4: -0.013, architecture=hopper: 0.089, engine=sglang: 0.02,
        engine=trtllm: 0.128, engine=vllm: -0.115, stack=ada/trtllm: -0.015, stack=ampere/trtllm: -0.02, stack=blackwell/sglang: -0.004,
        stack=blackwell/trtllm: -0.019, stack=blackwell/vllm: -0.032, stack=cdna3/sglang: 0.008, stack=cdna3/vllm: 0.004,
        stack=cdna4/sglang: 0.049, stack=cdna4/vllm: -0.062, stack=hopper/sglang: -0.033, stack=hopper/trtllm: 0.147,
        stack=hopper/vllm: -0.025}
    hidden_passes:
      typical: 42.608
      shifts: {vendor=amd: 0.091, vendor=nvidia: -0.045, architecture=ada: -0.09, architecture=ampere: -0.202, architecture=blackwell: 0.146,
        architecture=cdna2: 0.16, architecture=cdna3: 0.177, architecture=cdna4: -0.086, architecture=hopper: -0.19,
        engine=sglang: -0.104, engine=trtllm: -0.069, engine=vllm: 0.219, stack=ada/trtllm: -0.09, stack=ampere/trtllm: -0.088,
        stack=ampere/vllm: -0.113, stack=blackwell/sglang: 0.041, stack=blackwell/trtllm: -0.042, stack=blackwell/vllm: 0.146,
        stack=cdna2/vllm: 0.16, stack=cdna3/sglang: 0.045, stack=cdna3/vllm: 0.132, stack=cdna4/sglang: -0.074,
        stack=cdna4/vllm: -0.012, stack=hopper/sglang: -0.117, stack=hopper/trtllm: -0.027, stack=hopper/vllm: -0.047}
    routed_passes:
      typical: 5.4869
      shifts: {vendor=amd: 0.029, vendor=nvidia: 0.008, architecture=ada: -0.044, architecture=ampere: -0.012, architecture=blackwell: 0.059,
        architecture=cdna2: 0.012, architecture=cdna3: 0.039, architecture=cdna4: -0.01, architecture=hopper: -0.051,
        engine=sglang: 0.098, engine=trtllm: -0.176, engine=vllm: 0.115, stack=ada/trtllm: -0.044, stack=ampere/trtllm: -0.018,
        stack=ampere/vllm: 0.006, stack=blackwell/sglang: 0.235, stack=blackwell/trtllm: -0.156, stack=blackwell/vllm: -0.02,
        stack=cdna2/vllm: 0.012, stack=cdna3/sglang: 0.046, stack=cdna3/vllm: -0.007, stack=cdna4/sglang: -0.084,
        stack=cdna4/vllm: 0.074, stack=hopper/sglang: -0.099, stack=hopper/trtllm: -0.02, stack=hopper/vllm: 0.068}
    sequence_us:
      typical: 6.1993
      shifts: {vendor=amd: 0.073, vendor=nvidia: -0.114, architecture=ada: -0.016, architecture=ampere: 0.053, architecture=blackwell: -0.092,
        architecture=cdna2: 0.08, architecture=cdna3: 0.069, architecture=cdna4: 0.004, architecture=hopper: -0.021,
        engine=trtllm: -0.083, engine=vllm: 0.042, stack=ada/trtllm: -0.016, stack=ampere/trtllm: 0.034, stack=ampere/vllm: 0.019,
        stack=blackwell/sglang: -0.01, stack=blackwell/trtllm: -0.031, stack=blackwell/vllm: -0.051, stack=cdna2/vllm: 0.08,
        stack=cdna3/sglang: 0.01, stack=cdna3/vllm: 0.058, stack=cdna4/sglang: 0.006, stack=hopper/sglang: -0.006,
        stack=hopper/trtllm: -0.052, stack=hopper/vllm: 0.036}
    allreduce_latency:
      typical: 0.72875
      shifts: {vendor=amd: 0.074, vendor=nvidia: -0.135, architecture=ada: -0.008, architecture=ampere: 0.012, architecture=blackwell: -0.121,
        architecture=cdna2: 0.031, architecture=cdna3: 0.046, architecture=cdna4: 0.028, architecture=hopper: -0.014,
        engine=sglang: -0.005, engine=trtllm: -0.087, engine=vllm: 0.031, stack=ada/trtllm: -0.008, stack=ampere/vllm: 0.012,
        stack=blackwell/trtllm: -0.071, stack=blackwell/vllm: -0.05, stack=cdna2/vllm: 0.031, stack=cdna3/sglang: 0.006,
        stack=cdna3/vllm: 0.04, stack=cdna4/sglang: -0.012, stack=cdna4/vllm: 0.04, stack=hopper/trtllm: -0.016}
    allreduce_time:
      typical: 0.58435
      shifts: {vendor=amd: -0.172, vendor=nvidia: 0.055, architecture=ada: -0.784, architecture=ampere: -0.034,
        architecture=blackwell: -0.07, architecture=cdna2: 0.097, architecture=cdna3: 0.109, architecture=cdna4: -0.281,
        architecture=hopper: 0.125, engine=sglang: -0.074, engine=trtllm: 0.19, engine=vllm: -0.233, stack=ada/trtllm: -0.784,
        stack=ampere/trtllm: -0.044, stack=ampere/vllm: 0.011, stack=blackwell/sglang: 0.028, stack=blackwell/trtllm: -0.158,
        stack=blackwell/vllm: 0.06, stack=cdna2/vllm: 0.097, stack=cdna3/sglang: 0.037, stack=cdna3/vllm: 0.072,
        stack=cdna4/sglang: -0.039, stack=cdna4/vllm: -0.242, stack=hopper/sglang: -0.1, stack=hopper/trtllm: 0.348,
        stack=hopper/vllm: -0.123}
    short_message:
      typical: 0.78135
      shifts: {vendor=amd: -0.008, vendor=nvidia: -0.016, architecture=ada: -0.278, architecture=ampere: 0.02, architecture=blackwell: -0.003,
        architecture=cdna2: 0.064, architecture=cdna3: 0.021, architecture=cdna4: -0.028, architecture=hopper: -0.013,
        engine=sglang: 0.018, engine=trtllm: -0.022, engine=vllm: -0.02, stack=ada/trtllm: -0.278, stack=ampere/trtllm: 0.015,
        stack=ampere/vllm: 0.005, stack=blackwell/trtllm: -0.011, stack=blackwell/vllm: 0.007, stack=cdna2/vllm: 0.064,
        stack=cdna3/sglang: 0.01, stack=cdna3/vllm: 0.011, stack=cdna4/sglang: 0.012, stack=cdna4/vllm: -0.041,
        stack=hopper/sglang: -0.005, stack=hopper/trtllm: -0.011, stack=hopper/vllm: 0.003}
    stall_share:
      typical: 0.93373
      shifts: {vendor=amd: -0.142, vendor=nvidia: 0.28, architecture=blackwell: 0.386, architecture=cdna3: -0.099,
        architecture=cdna4: -0.043, architecture=hopper: -0.106, engine=sglang: -1.287, engine=trtllm: 0.732, engine=vllm: 0.693,
        stack=blackwell/sglang: 0.008, stack=blackwell/trtllm: 0.222, stack=blackwell/vllm: 0.156, stack=cdna3/sglang: -0.25,
        stack=cdna3/vllm: 0.15, stack=cdna4/sglang: -0.084, stack=cdna4/vllm: 0.041, stack=hopper/sglang: -0.961,
        stack=hopper/trtllm: 0.51, stack=hopper/vllm: 0.345}
    occupancy:
      typical: 0.9682
      shifts: {}
    serving_ms:
      typical: 22.872
      shifts: {vendor=amd: -0.041, vendor=nvidia: 0.055, architecture=ada: -0.06, architecture=ampere: -0.11, architecture=blackwell: 0.154,
        architecture=cdna2: 0.003, architecture=cdna3: -0.005, architecture=cdna4: -0.036, architecture=hopper: -0.099,
        engine=sglang: 0.163, engine=trtllm: 0.146, engine=vllm: -0.295, stack=ada/trtllm: -0.06, stack=ampere/trtllm: -0.098,
        stack=ampere/vllm: -0.013, stack=blackwell/sglang: 0.182, stack=blackwell/trtllm: 0.059, stack=blackwell/vllm: -0.087,
        stack=cdna2/vllm: 0.003, stack=cdna3/sglang: 0.003, stack=cdna3/vllm: -0.009, stack=cdna4/vllm: -0.038,
        stack=hopper/sglang: -0.024, stack=hopper/trtllm: 0.087, stack=hopper/vllm: -0.162}
    tokenise_us:
      typical: 5.6215
      shifts: {vendor=amd: 0.056, vendor=nvidia: 0.002, architecture=ada: -0.009, architecture=ampere: -0.023, architecture=blackwell: 0.059,
        architecture=cdna3: 0.061, architecture=cdna4: -0.005, architecture=hopper: -0.057, engine=sglang: 0.158,
        engine=trtllm: 0.018, engine=vllm: -0.117, stack=ada/trtllm: -0.009, stack=ampere/trtllm: -0.018, stack=ampere/vllm: -0.005,
        stack=blackwell/sglang: 0.085, stack=blackwell/trtllm: -0.033, stack=blackwell/vllm: 0.007, stack=cdna3/sglang: 0.081,
        stack=cdna3/vllm: -0.02, stack=cdna4/vllm: -0.006, stack=hopper/sglang: -0.01, stack=hopper/trtllm: 0.051,
        stack=hopper/vllm: -0.098}
    steps_ahead:
      typical: 2.0452
      shifts: {vendor=amd: 0.065, vendor=nvidia: -0.017, architecture=blackwell: 0.197, architecture=cdna3: 0.086,
        architecture=cdna4: -0.021, architecture=hopper: -0.214, engine=sglang: 0.066, engine=trtllm: 0.1, engine=vllm: -0.117,
        stack=blackwell/sglang: 0.225, stack=blackwell/trtllm: 0.073, stack=blackwell/vllm: -0.101, stack=cdna3/sglang: -0.099,
        stack=cdna3/vllm: 0.186, stack=cdna4/sglang: -0.039, stack=cdna4/vllm: 0.018, stack=hopper/sglang: -0.021,
        stack=hopper/trtllm: 0.027, stack=hopper/vllm: -0.22}
    prompts_ahead:
      typical: 0.20915
      shifts: {vendor=amd: 0.005, vendor=nvidia: -0.035, architecture=blackwell: -0.008, architecture=cdna3: 0.016,
        architecture=cdna4: -0.012, architecture=hopper: -0.027, engine=sglang: 0.037, engine=trtllm: 0.002, engine=vllm: -0.07,
        stack=blackwell/sglang: 0.012, stack=blackwell/trtllm: -0.013, stack=blackwell/vllm: -0.007, stack=cdna3/sglang: 0.023,
        stack=cdna3/vllm: -0.007, stack=cdna4/vllm: -0.013, stack=hopper/trtllm: 0.015, stack=hopper/vllm: -0.043}
  errors: |
    series all all ttft_ms 490 0.153 0.558 -0.014 0.339
    series all all tpot_ms 743 0.066 0.226 0.004 0.152
    series all all output_tokens_per_s 591 0.058 0.193 0.004 0.129
    series all older ttft_ms 11 0.552 1.61 0.552 0.896
    series all older output_tokens_per_s 140 0.082 0.283 0.026 0.179
    series gpu a100-40gb output_tokens_per_s 18 0.062 0.208 0.001 0.151
    series gpu a100-80gb ttft_ms 6 0.394 1.395 0.394 0.851
    series gpu a100-80gb output_tokens_per_s 30 0.088 0.303 0.022 0.178
    series gpu b200 ttft_ms 114 0.323 0.709 -0.094 1.015
    series gpu b200 tpot_ms 151 0.077 0.263 0.015 0.157
    series gpu b200 output_tokens_per_s 128 0.082 0.274 0.005 0.159
    series gpu h100-sxm ttft_ms 39 0.167 0.355 0.122 0.259
    series gpu h100-sxm tpot_ms 192 0.052 0.207 -0.004 0.146
    series gpu h100-sxm output_tokens_per_s 64 0.05 0.109 -0.005 0.088
    series gpu h200-sxm ttft_ms 139 0.146 0.473 -0.021 0.307
    series gpu h200-sxm tpot_ms 202 0.065 0.244 -0.008 0.164
    series gpu h200-sxm output_tokens_per_s 162 0.041 0.15 -0.001 0.107
    series gpu l40s ttft_ms 5 0.594 1.623 0.594 0.961
    series gpu l40s output_tokens_per_s 22 0.108 0.645 -0.064 0.327
    series gpu mi250 output_tokens_per_s 70 0.078 0.217 0.041 0.14
    series gpu mi300x ttft_ms 70 0.112 0.288 0.002 0.218
    series gpu mi300x tpot_ms 70 0.047 0.144 -0.01 0.099
    series gpu mi300x output_tokens_per_s 109 0.053 0.169 0.03 0.119
    series gpu mi325x ttft_ms 64 0.09 0.304 -0.047 0.248
    series gpu mi325x tpot_ms 64 0.073 0.146 0.03 0.125
    series gpu mi325x output_tokens_per_s 64 0.063 0.165 -0.03 0.125
    series gpu mi355x ttft_ms 64 0.141 0.425 0.001 0.318
    series gpu mi355x tpot_ms 64 0.1 0.298 0.018 0.207
    series gpu mi355x output_tokens_per_s 64 0.089 0.307 -0.004 0.231
    series vendor amd ttft_ms 198 0.109 0.352 -0.021 0.253
    series vendor amd tpot_ms 198 0.065 0.206 0.011 0.144
    series vendor amd output_tokens_per_s 237 0.063 0.213 0.013 0.136
    series vendor nvidia ttft_ms 292 0.191 0.67 -0.009 0.437
    series vendor nvidia tpot_ms 545 0.066 0.234 0.0 0.158
    series vendor nvidia output_tokens_per_s 354 0.053 0.173 0.001 0.125
    series engine sglang ttft_ms 111 0.198 0.67 -0.108 0.634
    series engine sglang tpot_ms 133 0.11 0.278 0.007 0.218
    series engine sglang output_tokens_per_s 111 0.133 0.308 -0.02 0.245
    series engine trtllm ttft_ms 118 0.235 0.681 -0.028 0.573
    series engine trtllm tpot_ms 219 0.06 0.215 0.0 0.148
    series engine trtllm output_tokens_per_s 180 0.058 0.169 -0.002 0.129
    series engine vllm ttft_ms 261 0.109 0.341 0.017 0.251
    series engine vllm tpot_ms 391 0.06 0.192 0.006 0.123
    series engine vllm output_tokens_per_s 300 0.048 0.128 0.011 0.094
    series kind dense ttft_ms 188 0.188 0.639 0.028 0.442
    series kind dense tpot_ms 305 0.044 0.138 -0.004 0.098
    series kind dense output_tokens_per_s 289 0.048 0.141 -0.007 0.094
    series kind moe tpot_ms 55 0.225 0.472 0.008 0.4
    series kind moe+latent ttft_ms 140 0.19 0.665 -0.124 0.525
    series kind moe+latent tpot_ms 155 0.119 0.308 0.01 0.231
    series kind moe+latent output_tokens_per_s 140 0.128 0.366 -0.013 0.255
    series kind moe+window ttft_ms 162 0.097 0.282 -0.002 0.203
    series kind moe+window tpot_ms 228 0.062 0.171 0.013 0.121
    series kind moe+window output_tokens_per_s 162 0.047 0.126 0.021 0.099
    model all all ttft_ms 490 0.205 0.623 0.016 0.419
    model all all tpot_ms 743 0.119 0.336 -0.008 0.26
    model all all output_tokens_per_s 591 0.106 0.358 0.023 0.222
    model all older ttft_ms 6 0.807 1.961 0.807 1.008
    model all older output_tokens_per_s 88 0.109 0.4 0.042 0.24
    model gpu a100-40gb output_tokens_per_s 10 0.097 0.249 0.016 0.185
    model gpu a100-80gb ttft_ms 3 0.828 1.557 0.828 0.846
    model gpu a100-80gb output_tokens_per_s 18 0.08 0.427 -0.034 0.201
    model gpu b200 ttft_ms 114 0.373 0.801 -0.086 0.979
    model gpu b200 tpot_ms 151 0.144 0.313 -0.038 0.258
    model gpu b200 output_tokens_per_s 128 0.126 0.314 0.101 0.227
    model gpu h100-sxm ttft_ms 39 0.28 0.598 0.263 0.397
    model gpu h100-sxm tpot_ms 192 0.091 0.33 0.042 0.22
    model gpu h100-sxm output_tokens_per_s 64 0.074 0.193 -0.049 0.172
    model gpu h200-sxm ttft_ms 139 0.154 0.508 0.013 0.344
    model gpu h200-sxm tpot_ms 202 0.118 0.318 0.003 0.25
    model gpu h200-sxm output_tokens_per_s 162 0.093 0.284 -0.026 0.168
    model gpu l40s ttft_ms 3 0.786 1.903 0.786 0.927
    model gpu l40s output_tokens_per_s 14 0.185 0.794 0.008 1.408
    model gpu mi250 output_tokens_per_s 46 0.122 0.264 0.07 0.198
    model gpu mi300x ttft_ms 70 0.18 0.422 0.004 0.335
    model gpu mi300x tpot_ms 70 0.101 0.331 -0.053 0.275
    model gpu mi300x output_tokens_per_s 109 0.11 0.404 0.054 0.221
    model gpu mi325x ttft_ms 64 0.136 0.275 0.012 0.267
    model gpu mi325x tpot_ms 64 0.122 0.337 -0.007 0.256
    model gpu mi325x output_tokens_per_s 64 0.124 0.485 0.024 0.268
    model gpu mi355x ttft_ms 64 0.236 0.561 -0.066 0.387
    model gpu mi355x tpot_ms 64 0.155 0.416 -0.065 0.382
    model gpu mi355x output_tokens_per_s 64 0.166 0.574 0.075 0.348
    model vendor amd ttft_ms 198 0.181 0.424 -0.016 0.328
    model vendor amd tpot_ms 198 0.126 0.381 -0.048 0.337
    model vendor amd output_tokens_per_s 237 0.125 0.44 0.054 0.276
    model vendor nvidia ttft_ms 292 0.232 0.732 0.026 0.573
    model vendor nvidia tpot_ms 545 0.117 0.318 0.006 0.244
    model vendor nvidia output_tokens_per_s 354 0.101 0.291 0.003 0.182
    model engine sglang ttft_ms 111 0.238 0.771 -0.228 0.869
    model engine sglang tpot_ms 133 0.176 0.408 -0.144 0.387
    model engine sglang output_tokens_per_s 111 0.285 0.647 0.27 0.393
    model engine trtllm ttft_ms 118 0.259 0.664 -0.021 0.644
    model engine trtllm tpot_ms 219 0.138 0.319 -0.021 0.261
    model engine trtllm output_tokens_per_s 180 0.112 0.329 0.049 0.204
    model engine vllm ttft_ms 261 0.159 0.501 0.09 0.32
    model engine vllm tpot_ms 391 0.104 0.301 0.023 0.211
    model engine vllm output_tokens_per_s 300 0.085 0.208 -0.029 0.163
    model kind dense ttft_ms 188 0.238 0.687 0.113 0.496
    model kind dense tpot_ms 305 0.086 0.213 -0.022 0.176
    model kind dense output_tokens_per_s 289 0.093 0.185 -0.015 0.152
    model kind moe tpot_ms 55 0.303 0.508 -0.03 0.46
    model kind moe+latent ttft_ms 140 0.231 0.753 -0.219 0.648
    model kind moe+latent tpot_ms 155 0.193 0.418 -0.131 0.397
    model kind moe+latent output_tokens_per_s 140 0.229 0.649 0.178 0.386
    model kind moe+window ttft_ms 162 0.152 0.399 0.058 0.291
    model kind moe+window tpot_ms 228 0.13 0.3 0.08 0.24
    model kind moe+window output_tokens_per_s 162 0.101 0.286 -0.01 0.212
    gpu all all ttft_ms 490 0.177 0.551 -0.036 0.393
    gpu all all tpot_ms 743 0.108 0.335 -0.002 0.247
    gpu all all output_tokens_per_s 591 0.082 0.249 -0.003 0.156
    gpu gpu b200 ttft_ms 114 0.319 0.762 -0.191 1.124
    gpu gpu b200 tpot_ms 151 0.159 0.409 0.137 0.297
    gpu gpu b200 output_tokens_per_s 128 0.104 0.263 -0.065 0.22
    gpu gpu h100-sxm ttft_ms 39 0.266 0.391 0.254 0.288
    gpu gpu h100-sxm tpot_ms 192 0.114 0.33 -0.048 0.244
    gpu gpu h100-sxm output_tokens_per_s 64 0.07 0.124 -0.006 0.111
    gpu gpu h200-sxm ttft_ms 139 0.186 0.454 -0.089 0.37
    gpu gpu h200-sxm tpot_ms 202 0.108 0.338 -0.012 0.283
    gpu gpu h200-sxm output_tokens_per_s 162 0.078 0.328 -0.014 0.181
    gpu gpu mi300x ttft_ms 70 0.118 0.332 0.024 0.234
    gpu gpu mi300x tpot_ms 70 0.07 0.132 -0.039 0.116
    gpu gpu mi300x output_tokens_per_s 109 0.07 0.172 0.064 0.126
    gpu gpu mi325x ttft_ms 64 0.133 0.363 -0.071 0.266
    gpu gpu mi325x tpot_ms 64 0.078 0.155 0.037 0.108
    gpu gpu mi325x output_tokens_per_s 64 0.068 0.138 -0.03 0.121
    gpu gpu mi355x ttft_ms 64 0.133 0.425 0.031 0.329
    gpu gpu mi355x tpot_ms 64 0.132 0.272 -0.042 0.222
    gpu gpu mi355x output_tokens_per_s 64 0.125 0.313 0.026 0.232
    gpu vendor amd ttft_ms 198 0.127 0.374 -0.009 0.27
    gpu vendor amd tpot_ms 198 0.081 0.207 -0.012 0.157
    gpu vendor amd output_tokens_per_s 237 0.077 0.209 0.033 0.146
    gpu vendor nvidia ttft_ms 292 0.227 0.708 -0.078 0.538
    gpu vendor nvidia tpot_ms 545 0.124 0.39 0.005 0.279
    gpu vendor nvidia output_tokens_per_s 354 0.085 0.28 -0.028 0.179
    gpu engine sglang ttft_ms 111 0.209 0.747 -0.085 0.699
    gpu engine sglang tpot_ms 133 0.131 0.318 0.009 0.251
    gpu engine sglang output_tokens_per_s 111 0.122 0.321 -0.016 0.275
    gpu engine trtllm ttft_ms 118 0.279 0.669 -0.211 0.621
    gpu engine trtllm tpot_ms 219 0.123 0.405 -0.007 0.288
    gpu engine trtllm output_tokens_per_s 180 0.091 0.316 -0.033 0.182
    gpu engine vllm ttft_ms 261 0.137 0.363 0.003 0.273
    gpu engine vllm tpot_ms 391 0.098 0.31 -0.003 0.213
    gpu engine vllm output_tokens_per_s 300 0.07 0.167 0.012 0.128
    gpu kind dense ttft_ms 188 0.167 0.655 0.016 0.411
    gpu kind dense tpot_ms 305 0.081 0.2 -0.032 0.149
    gpu kind dense output_tokens_per_s 289 0.07 0.155 -0.004 0.119
    gpu kind moe tpot_ms 55 0.362 0.517 -0.098 0.473
    gpu kind moe+latent ttft_ms 140 0.227 0.72 -0.109 0.612
    gpu kind moe+latent tpot_ms 155 0.147 0.345 0.036 0.263
    gpu kind moe+latent output_tokens_per_s 140 0.124 0.321 -0.028 0.272
    gpu kind moe+window ttft_ms 162 0.148 0.362 -0.042 0.305
    gpu kind moe+window tpot_ms 228 0.125 0.331 0.038 0.268
    gpu kind moe+window output_tokens_per_s 162 0.093 0.297 0.017 0.161
training:
  inputs_sha256: 1d150cc30ceb68b6a319c65c7e2c41b58ffedbdf7cafd55de3cbed350b8eabd4
  constants:
    matmul:
      typical: 0.891
      shifts: {architecture=ampere: 0.066, architecture=blackwell: -0.093, architecture=cdna2: 0.031, architecture=cdna3: -0.057,
        architecture=cdna4: -0.003, architecture=hopper: 0.075, stack=amd-fsdp: -0.058, stack=amd-megatron: 0.012,
        stack=nvidia-fsdp: -0.144, stack=nvidia-megatron: 0.219}
    fp8:
      typical: 0.92393
      shifts: {framework=fsdp: -0.274, framework=megatron: 0.293, stack=amd-fsdp: -0.305, stack=amd-megatron: 0.079,
        stack=nvidia-fsdp: 0.032, stack=nvidia-megatron: 0.213}
    experts:
      typical: 0.68491
      shifts: {vendor=amd: 0.02, vendor=nvidia: 0.024}
    attention:
      typical: 0.50656
      shifts: {architecture=ampere: 0.197, architecture=blackwell: -0.24, architecture=cdna2: 0.164, architecture=cdna3: -0.361,
        architecture=cdna4: -0.055, architecture=hopper: 0.078, framework=fsdp: -0.57, framework=megatron: 0.185,
        stack=amd-fsdp: -0.977, stack=amd-megatron: 0.277, stack=nvidia-fsdp: 0.087, stack=nvidia-megatron: 0.012}
    scan:
      typical: 0.098599
      shifts: {}
    traffic:
      typical: 2.8722
      shifts: {framework=fsdp: 0.165, framework=megatron: -0.182, stack=amd-fsdp: 0.136, stack=amd-megatron: -0.01,
        stack=nvidia-fsdp: 0.236, stack=nvidia-megatron: -0.4}
    adapter_traffic:
      typical: 1.3502
      shifts: {framework=fsdp: 0.187, framework=megatron: -0.051}
    block_us:
      typical: 103.65
      shifts: {vendor=amd: 0.051, vendor=nvidia: -0.161}
    routing_us:
      typical: 1018.3
      shifts: {vendor=amd: 0.014, vendor=nvidia: 0.026}
    selective:
      typical: 0.73861
      shifts: {framework=fsdp: 0.538, framework=megatron: -0.187}
    tensor_exposed:
      typical: 0.67328
      shifts: {framework=fsdp: 0.3, framework=megatron: -0.103}
    peer_exposed:
      typical: 0.47134
      shifts: {vendor=amd: 0.035, vendor=nvidia: -0.125}
    experts_exposed:
      typical: 0.64922
      shifts: {}
    overlap:
      typical: 1.3146
      shifts: {}
    stragglers:
      typical: 0.0046649
      shifts: {}
  errors: |
    series all all tokens_per_s_per_gpu 87 0.071 0.311 0.009 0.182
    series gpu a100-80gb tokens_per_s_per_gpu 16 0.071 0.173 0.003 0.165
    series gpu b200 tokens_per_s_per_gpu 5 0.121 0.329 0.108 0.308
    series gpu h100-sxm tokens_per_s_per_gpu 37 0.061 0.289 -0.037 0.162
    series gpu h200-sxm tokens_per_s_per_gpu 8 0.075 0.156 0.075 0.126
    series gpu mi250x tokens_per_s_per_gpu 1 0.105 0.105 -0.105 0.111
    series gpu mi300x tokens_per_s_per_gpu 9 0.234 0.506 0.234 0.396
    series gpu mi325x tokens_per_s_per_gpu 5 0.055 0.116 0.021 0.099
    series gpu mi355x tokens_per_s_per_gpu 6 0.066 0.178 0.026 0.084
    series vendor amd tokens_per_s_per_gpu 21 0.086 0.479 0.021 0.235
    series vendor nvidia tokens_per_s_per_gpu 66 0.068 0.292 -0.006 0.165
    series framework fsdp tokens_per_s_per_gpu 30 0.106 0.497 0.045 0.368
    series framework megatron tokens_per_s_per_gpu 57 0.056 0.238 -0.006 0.11
    series kind dense tokens_per_s_per_gpu 74 0.063 0.259 0.005 0.148
    series kind moe tokens_per_s_per_gpu 13 0.108 0.332 0.03 0.343
    model all all tokens_per_s_per_gpu 87 0.071 0.29 -0.008 0.169
    model gpu a100-80gb tokens_per_s_per_gpu 16 0.068 0.152 -0.002 0.141
    model gpu b200 tokens_per_s_per_gpu 5 0.153 0.317 0.153 0.299
    model gpu h100-sxm tokens_per_s_per_gpu 37 0.066 0.278 -0.046 0.157
    model gpu h200-sxm tokens_per_s_per_gpu 8 0.075 0.215 0.075 0.167
    model gpu mi250x tokens_per_s_per_gpu 1 0.102 0.102 -0.102 0.108
    model gpu mi300x tokens_per_s_per_gpu 9 0.186 0.474 0.186 0.375
    model gpu mi325x tokens_per_s_per_gpu 5 0.051 0.084 0.004 0.07
    model gpu mi355x tokens_per_s_per_gpu 6 0.056 0.204 0.018 0.137
    model vendor amd tokens_per_s_per_gpu 21 0.068 0.448 0.009 0.225
    model vendor nvidia tokens_per_s_per_gpu 66 0.072 0.28 -0.012 0.16
    model framework fsdp tokens_per_s_per_gpu 30 0.104 0.465 0.01 0.346
    model framework megatron tokens_per_s_per_gpu 57 0.066 0.241 -0.024 0.142
    model kind dense tokens_per_s_per_gpu 74 0.067 0.25 -0.009 0.152
    model kind moe tokens_per_s_per_gpu 13 0.153 0.325 0.009 0.318
    gpu all all tokens_per_s_per_gpu 87 0.112 0.274 -0.046 0.201
    gpu gpu a100-80gb tokens_per_s_per_gpu 16 0.082 0.199 -0.072 0.198
    gpu gpu b200 tokens_per_s_per_gpu 5 0.137 0.34 0.136 0.32
    gpu gpu h100-sxm tokens_per_s_per_gpu 37 0.121 0.271 -0.112 0.201
    gpu gpu h200-sxm tokens_per_s_per_gpu 8 0.049 0.195 0.049 0.15
    gpu gpu mi250x tokens_per_s_per_gpu 1 0.104 0.104 -0.104 0.11
    gpu gpu mi300x tokens_per_s_per_gpu 9 0.189 0.471 0.189 0.373
    gpu gpu mi325x tokens_per_s_per_gpu 5 0.035 0.082 0.009 0.064
    gpu gpu mi355x tokens_per_s_per_gpu 6 0.075 0.182 0.047 0.125
    gpu vendor amd tokens_per_s_per_gpu 21 0.083 0.445 0.026 0.222
    gpu vendor nvidia tokens_per_s_per_gpu 66 0.118 0.27 -0.083 0.198
    gpu framework fsdp tokens_per_s_per_gpu 30 0.119 0.461 -0.025 0.312
    gpu framework megatron tokens_per_s_per_gpu 57 0.112 0.224 -0.066 0.172
    gpu kind dense tokens_per_s_per_gpu 74 0.106 0.268 -0.047 0.196
    gpu kind moe tokens_per_s_per_gpu 13 0.134 0.271 0.026 0.292
