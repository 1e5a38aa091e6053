# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
serving:
  inputs_sha256: 285f71afd6c269d207b14480d93863ea349bd24704761d4cd4e9fa2f4aea13ff
  constants:
    weight_bandwidth:
      typical: 0.84297
      shifts: {vendor=amd: -0.279, vendor=nvidia: 0.29, architecture=ada: -0.315, architecture=ampere: -0.199, architecture=blackwell: -0.161,
        architecture=cdna2: -0.671, architecture=cdna3: -0.207, architecture=cdna4: -0.072, architecture=hopper: 0.45,
        engine=sglang: 0.108, engine=trtllm: 0.108, engine=vllm: -0.205, stack=ada/trtllm: -0.315, stack=ampere/trtllm: 0.01,
        stack=ampere/vllm: -0.209, stack=blackwell/sglang: 0.004, stack=blackwell/trtllm: -0.025, stack=blackwell/vllm: -0.14,
        stack=cdna2/vllm: -0.671, stack=cdna3/sglang: -0.009, stack=cdna3/vllm: -0.198, stack=cdna4/sglang: 0.014,
        stack=cdna4/vllm: -0.086, stack=hopper/sglang: 0.1, stack=hopper/trtllm: 0.132, stack=hopper/vllm: 0.218}
    expert_bandwidth:
      typical: 0.60567
      shifts: {vendor=amd: -0.182, vendor=nvidia: 0.072, architecture=ada: 0.218, architecture=ampere: 0.404, architecture=blackwell: 0.117,
        architecture=cdna2: -0.403, architecture=cdna3: -0.252, architecture=cdna4: 0.071, architecture=hopper: -0.045,
        engine=sglang: -0.724, engine=trtllm: 0.753, engine=vllm: -0.138, stack=ada/trtllm: 0.218, stack=ampere/trtllm: 0.077,
        stack=ampere/vllm: 0.327, stack=blackwell/sglang: 0.074, stack=blackwell/trtllm: -0.245, stack=blackwell/vllm: 0.287,
        stack=cdna2/vllm: -0.403, stack=cdna3/sglang: -0.247, stack=cdna3/vllm: -0.006, stack=cdna4/sglang: -0.434,
        stack=cdna4/vllm: 0.504, stack=hopper/sglang: -0.118, stack=hopper/trtllm: 0.998, stack=hopper/vllm: -0.924}
    unpacked_bandwidth:
      typical: 0.52734
      shifts: {vendor=amd: -0.01, vendor=nvidia: -0.269, architecture=blackwell: -1.31, architecture=cdna3: -0.01,
        architecture=hopper: 1.041, engine=trtllm: -0.622, engine=vllm: 0.343, stack=blackwell/vllm: -1.31, stack=cdna3/vllm: -0.01,
        stack=hopper/trtllm: -0.622, stack=hopper/vllm: 1.663}
    cache_bandwidth:
      typical: 0.91153
      shifts: {vendor=amd: -0.002, vendor=nvidia: 0.111, architecture=ada: -0.088, architecture=ampere: -0.225,
        architecture=blackwell: -0.091, architecture=cdna2: -0.076, architecture=cdna3: 0.021, architecture=cdna4: -0.024,
        architecture=hopper: 0.202, engine=sglang: 0.011, engine=trtllm: 0.09, engine=vllm: 0.008, stack=ada/trtllm: -0.088,
        stack=ampere/trtllm: -0.185, stack=ampere/vllm: -0.039, stack=blackwell/sglang: -0.007, stack=blackwell/trtllm: -0.076,
        stack=blackwell/vllm: -0.008, stack=cdna2/vllm: -0.076, stack=cdna3/vllm: 0.023, stack=cdna4/sglang: -0.011,
        stack=cdna4/vllm: -0.013, stack=hopper/sglang: 0.03, stack=hopper/trtllm: 0.166, stack=hopper/vllm: 0.005}
    latent_bandwidth:
      typical: 0.52021
      shifts: {vendor=amd: -0.472, vendor=nvidia: 0.279, architecture=blackwell: -0.703, architecture=cdna3: -0.077,
        architecture=cdna4: -0.395, architecture=hopper: 0.983, engine=sglang: -0.241, engine=trtllm: -0.531, engine=vllm: 0.579,
        stack=blackwell/sglang: -0.333, stack=blackwell/trtllm: -0.734, stack=blackwell/vllm: 0.363, stack=cdna3/sglang: -0.077,
        stack=cdna4/sglang: -0.395, stack=hopper/sglang: 0.564, stack=hopper/trtllm: 0.203, stack=hopper/vllm: 0.216}
    idle_heads:
      typical: 11.222
      shifts: {vendor=amd: 0.163, vendor=nvidia: -0.073, architecture=ada: 0.004, architecture=ampere: 0.025, architecture=blackwell: 0.055,
        architecture=cdna2: 0.044, architecture=cdna3: 0.121, architecture=cdna4: 0.043, architecture=hopper: -0.127,
        engine=sglang: 0.135, engine=trtllm: 0.026, engine=vllm: -0.07, stack=ada/trtllm: 0.004, stack=ampere/trtllm: 0.013,
        stack=ampere/vllm: 0.012, stack=blackwell/sglang: 0.018, stack=blackwell/trtllm: 0.067, stack=blackwell/vllm: -0.031,
        stack=cdna2/vllm: 0.044, stack=cdna3/sglang: 0.168, stack=cdna3/vllm: -0.047, stack=cdna4/sglang: 0.023,
        stack=cdna4/vllm: 0.02, stack=hopper/sglang: -0.074, stack=hopper/trtllm: -0.041, stack=hopper/vllm: -0.012}
    padded_tokens:
      typical: 105.68
      shifts: {vendor=amd: 0.161, vendor=nvidia: -0.15, architecture=ada: 0.017, architecture=ampere: 0.287, architecture=blackwell: 0.02,
        architecture=cdna2: 0.111, architecture=cdna3: 0.031, architecture=cdna4: 0.13, architecture=hopper: -0.169,
        engine=sglang: -0.005, engine=trtllm: -0.07, engine=vllm: 0.086, stack=ada/trtllm: 0.017, stack=ampere/trtllm: 0.341,
        stack=ampere/vllm: -0.054, stack=blackwell/sglang: -0.002, stack=blackwell/trtllm: 0.058, stack=blackwell/vllm: -0.036,
        stack=cdna2/vllm: 0.111, stack=cdna3/sglang: 0.004, stack=cdna3/vllm: 0.027, stack=cdna4/vllm: 0.129, stack=hopper/sglang: -0.008,
        stack=hopper/trtllm: -0.128, stack=hopper/vllm: -0.034}
    dense_rate:
      typical: 0.83824
      shifts: {vendor=amd: -0.052, vendor=nvidia: 0.019, architecture=ada: -0.125, architecture=ampere: 0.392, architecture=blackwell: -0.312,
        architecture=cdna2: -0.477, architecture=cdna3: -0.067, architecture=cdna4: 0.015, architecture=hopper: 0.33,
        engine=sglang: 0.082, engine=trtllm: 0.144, engine=vllm: -0.259, stack=ada/trtllm: -0.125, stack=ampere/trtllm: -0.022,
        stack=ampere/vllm: 0.414, stack=blackwell/sglang: -0.018, stack=blackwell/trtllm: -0.125, stack=blackwell/vllm: -0.169,
        stack=cdna2/vllm: -0.477, stack=cdna3/sglang: -0.012, stack=cdna3/vllm: -0.054, stack=cdna4/sglang: 0.012,
        stack=cdna4/vllm: 0.003, stack=hopper/sglang: 0.1, stack=hopper/trtllm: 0.269, stack=hopper/vllm: -0.039}
    expert_rate:
      typical: 0.45802
      shifts: {vendor=amd: -0.018, vendor=nvidia: -0.006, architecture=ada: 0.148, architecture=ampere: 0.347, architecture=blackwell: -0.057,
        architecture=cdna2: -0.174, architecture=cdna3: 0.156, architecture=cdna4: -0.174, architecture=hopper: 0.051,
        engine=sglang: 0.069, engine=trtllm: 0.157, engine=vllm: -0.25, stack=ada/trtllm: 0.148, stack=ampere/trtllm: 0.351,
        stack=ampere/vllm: -0.004, stack=blackwell/sglang: -0.034, stack=blackwell/trtllm: 0.076, stack=blackwell/vllm: -0.099,
        stack=cdna2/vllm: -0.174, stack=cdna3/sglang: -0.019, stack=cdna3/vllm: 0.175, stack=cdna4/sglang: 0.044,
        stack=cdna4/vllm: -0.218, stack=hopper/sglang: 0.078, stack=hopper/trtllm: 0.081, stack=hopper/vllm: -0.107}
    fp4_rate:
      typical: 0.74514
      shifts: {vendor=amd: -0.334, vendor=nvidia: 0.33, architecture=blackwell: 0.33, architecture=cdna4: -0.334,
        engine=sglang: 0.251, engine=trtllm: -0.032, engine=vllm: -0.223, stack=blackwell/sglang: 0.045, stack=blackwell/trtllm: -0.032,
        stack=blackwell/vllm: 0.317, stack=cdna4/sglang: 0.206, stack=cdna4/vllm: -0.54}
    unpacked_rate:
      typical: 0.94063
      shifts: {vendor=amd: 0.108, vendor=nvidia: 0.092, architecture=blackwell: -0.013, architecture=cdna3: 0.108,
        architecture=hopper: 0.106, engine=trtllm: 0.083, engine=vllm: 0.117, stack=blackwell/vllm: -0.013, stack=cdna3/vllm: 0.108,
        stack=hopper/trtllm: 0.083, stack=hopper/vllm: 0.023}
    prefill_attention_rate:
      typical: 0.6912
      shifts: {vendor=amd: 0.056, vendor=nvidia: 0.03, architecture=ada: -0.01, architecture=ampere: 0.039, architecture=blackwell: -0.111,
        architecture=cdna2: -0.007, architecture=cdna4: 0.055, architecture=hopper: 0.141, engine=sglang: 0.041,
        engine=trtllm: 0.083, engine=vllm: -0.039, stack=ada/trtllm: -0.01, stack=ampere/trtllm: 0.02, stack=ampere/vllm: 0.02,
        stack=blackwell/sglang: -0.021, stack=blackwell/trtllm: -0.029, stack=blackwell/vllm: -0.061, stack=cdna2/vllm: -0.007,
        stack=cdna3/sglang: -0.011, stack=cdna3/vllm: 0.012, stack=cdna4/sglang: 0.026, stack=cdna4/vllm: 0.029,
        stack=hopper/sglang: 0.047, stack=hopper/trtllm: 0.113, stack=hopper/vllm: -0.018}
    decode_attention_rate:
      typical: 0.098508
      shifts: {vendor=amd: -0.042, vendor=nvidia: -0.039, architecture=ampere: -0.057, architecture=blackwell: 0.093,
        architecture=cdna2: -0.022, architecture=cdna3: -0.035, architecture=cdna4: -0.007, architecture=hopper: -0.132,
        engine=sglang: 0.063, engine=trtllm: 0.011, engine=vllm: -0.155, stack=ampere/trtllm: -0.056, stack=blackwell/sglang: 0.183,
        stack=blackwell/trtllm: -0.075, stack=blackwell/vllm: -0.015, stack=cdna2/vllm: -0.022, stack=cdna3/sglang: -0.159,
        stack=cdna3/vllm: 0.124, stack=cdna4/sglang: -0.057, stack=cdna4/vllm: 0.05, stack=hopper/sglang: 0.095,
        stack=hopper/trtllm: 0.086, stack=hopper/vllm: -0.313}
    overlap:
      typical: 4.6825
      shifts: {vendor=amd: 0.131, vendor=nvidia: 0.191, architecture=ada: -0.026, architecture=ampere: -0.246, architecture=blackwell: 0.063,
        architecture=cdna2: -0.082, architecture=cdna3: 0.102, architecture=cdna4: 0.029, architecture=hopper: 0.128,
        engine=sglang: 0.156, engine=trtllm: 0.17, engine=vllm: -0.003, stack=ada/trtllm: -0.026, stack=ampere/trtllm: -0.217,
        stack=ampere/vllm: -0.029, stack=blackwell/sglang: 0.041, stack=blackwell/trtllm: 0.004, stack=blackwell/vllm: 0.017,
        stack=cdna2/vllm: -0.082, stack=cdna3/sglang: 0.052, stack=cdna3/vllm: 0.05, stack=cdna4/sglang: 0.021,
        stack=cdna4/vllm: 0.007, stack=hopper/sglang: 0.041, stack=hopper/trtllm: 0.166, stack=hopper/vllm: -0.078}
    routing_exponent:
      typical: 0.70258
      shifts: {}
    expert_imbalance:
      typical: 0.30627
      shifts: {engine=sglang: -0.152, engine=trtllm: 0.281, engine=vllm: 0.028}
    step_us:
      typical: 335.33
      shifts: {vendor=amd: -0.033, vendor=nvidia: 0.044, architecture=ada: 0.013, architecture=ampere: 0.048, architecture=blackwell: -0.089,
        architecture=cdna2: 0.056, architecture=cdna3: 0.008, architecture=cdna4: -0.041, architecture=hopper: 0.133,
        engine=sglang: -0.014, engine=trtllm: 0.088, engine=vllm: -0.063, stack=ada/trtllm: 0.013, stack=ampere/trtllm: 0.025,
        stack=ampere/vllm: 0.024, stack=blackwell/sglang: -0.007, stack=blackwell/trtllm: -0.112, stack=blackwell/vllm: 0.03,
        stack=cdna2/vllm: 0.056, stack=cdna3/sglang: 0.012, stack=cdna3/vllm: -0.004, stack=cdna4/sglang: -0.014,
        stack=cdna4/vllm: -0.027, stack=hopper/sglang: -0.006, stack=hopper/trtllm: 0.2, stack=hopper/vllm: -0.061}
    layer_us:
      typical: 36.409
      shifts: {vendor=amd: 0.048, vendor=nvidia: -0.076, architecture=ada: 0.033, architecture=ampere: 0.429, architecture=blackwell: -0.084,
        architecture=cdna2: 1.047, architecture=cdna3: 0.043, architecture=cdna4: 0.006, architecture=hopper: 0.008,
        engine=sglang: -0.034, engine=trtllm: -0.205, engine=vllm: 0.212, stack=ada/trtllm: 0.033, stack=ampere/trtllm: 0.189,
        stack=ampere/vllm: 0.24, stack=blackwell/sglang: -0.046, stack=blackwell/trtllm: -0.11, stack=blackwell/vllm: 0.073,
        stack=cdna2/vllm: 1.047, stack=cdna3/sglang: 0.134, stack=cdna3/vllm: -0.091, stack=cdna4/sglang: -0.121,
        stack=cdna4/vllm: 0.126, stack=hopper/trtllm: -0.095, stack=hopper/vllm: 0.104}
    batched_layer_us:
      typical: 32.433
      shifts: {vendor=amd: 0.123, vendor=nvidia: -0.017, architecture=ada: 0.01, architecture=ampere: 0.063, architecture=blackwell: -0.054,
        architecture=cdna2: 0.08, architecture=cdna3: 0.079, architecture=cdna4: 0.045, architecture=hopper: 0.037,
        engine=sglang: 0.007, engine=trtllm: -0.071, engine=vllm: 0.169, stack=ada/trtllm: 0.01, stack=ampere/trtllm: 0.052,
        stack=ampere/vllm: 0.011, stack=blackwell/sglang: 0.03, stack=blackwell/trtllm: -0.021, stack=blackwell/vllm: -0.063,
        stack=cdna2/vllm: 0.08, stack=cdna3/sglang: 0.005, stack=cdna3/vllm: 0.074, stack=cdna4/sglang: -0.017,
        stack=cdna4/vllm: 0.061, stack=hopper/sglang: -0.011, stack=hopper/trtllm: -0.05, stack=hopper/vllm: 0.098}
    quantised_layer_us:
      typical: 9.0456
      shifts: {vendor=amd: 0.055, vendor=nvidia: -0.043, architecture=ada: 0.009, architecture=blackwell: 0.147,
        architecture=cdna3: -0.024, architecture=cdna4: 0.08, architecture=hopper: -0.19, engine=sglang: -0.015,
        engine=trtllm: 0.09, engine=vllm: -0.063, stack=ada/trtllm: 0.009, stack=blackwell/sglang: -0.01, stack=blackwell/trtllm: 0.25,
        stack=blackwell/vllm: -0.092, stack=cdna3/sglang: 0.02, stack=cdna3/vllm: -0.045, stack=cdna4/sglang: -0.027,
        stack=cdna4/vllm: 0.107, stack=hopper/trtllm: -0.16, stack=hopper/vllm: -0.032}
    expert_layer_us:
      typical: 24.299
      shifts: {vendor=amd: 0.047, vendor=nvidia: -0.046, architecture=ada: -0.008, architecture=ampere: 0.023, architecture=blackwell: -0.224,
        architecture=cdna2: -0.003, architecture=cdna3: 0.205, architecture=cdna4: -0.158, architecture=hopper: 0.178,
        engine=sglang: 0.017, engine=trtllm: 0.045, engine=vllm: -0.061, stack=ada/trtllm: -0.008, stack=ampere/trtllm: 0.006,
        stack=ampere/vllm: 0.017, stack=blackwell/sglang: -0.018, stack=blackwell/trtllm: -0.199, stack=blackwell/vllm: -0.008,
        stack=cdna2/vllm: -0.003, stack=cdna3/sglang: 0.074, stack=cdna3/vllm: 0.131, stack=cdna4/sglang: -0.048,
        stack=cdna4/vllm: -0.11, stack=hopper/sglang: 0.009, stack=hopper/trtllm: 0.244, stack=hopper/vllm: -0.075}
    latent_layer_us:
      typical: 40.595
      shifts: {vendor=amd: 0.032, vendor=nvidia: -0.052, architecture=blackwell: -0.027, architecture=cdna3: 0.128,
        architecture=cdna4: -0.097, architecture=hopper: -0.025, engine=sglang: -0.086, engine=trtllm: 0.327, engine=vllm: -0.262,
        stack=blackwell/sglang: -0.046, stack=blackwell/trtllm: 0.203, stack=blackwell/vllm: -0.184, stack=cdna3/sglang: 0.128,
        stack=cdna4/sglang: -0.097, stack=hopper/sglang: -0.072, stack=hopper/trtllm: 0.124, stack=hopper/vllm: -0.078}
    eager_layer_us:
      typical: 449.65
      shifts: {vendor=amd: 0.017, vendor=nvidia: 0.026, architecture=ada: -0.023, architecture=ampere: -0.024, architecture=blackwell: -0.054,
        architecture=cdna3: 0.025, architecture=cdna4: -0.008, architecture=hopper: 0.08, engine=sglang: 0.022,
        engine=trtllm: 0.105, engine=vllm: -0.084, stack=ada/trtllm: -0.023, stack=ampere/trtllm: -0.024, stack=blackwell/sglang: 0.015,
        stack=blackwell/trtllm: -0.055, stack=blackwell/vllm: -0.014, stack=cdna3/sglang: -0.004, stack=cdna3/vllm: 0.029,
        stack=cdna4/sglang: 0.05, stack=cdna4/vllm: -0.058, stack=hopper/sglang: -0.039, stack=hopper/trtllm: 0.16,
        stack=hopper/vllm: -0.041}
    hidden_passes:
      typical: 39.452
      shifts: {vendor=amd: 0.07, vendor=nvidia: -0.034, architecture=ada: -0.083, architecture=ampere: -0.172, architecture=blackwell: 0.16,
        architecture=cdna2: 0.162, architecture=cdna3: 0.161, architecture=cdna4: -0.091, architecture=hopper: -0.194,
        engine=sglang: -0.127, engine=trtllm: -0.068, engine=vllm: 0.231, stack=ada/trtllm: -0.083, stack=ampere/trtllm: -0.043,
        stack=ampere/vllm: -0.128, stack=blackwell/sglang: 0.06, stack=blackwell/trtllm: -0.029, stack=blackwell/vllm: 0.13,
        stack=cdna2/vllm: 0.162, stack=cdna3/sglang: 0.029, stack=cdna3/vllm: 0.132, stack=cdna4/sglang: -0.086,
        stack=cdna4/vllm: -0.005, stack=hopper/sglang: -0.13, stack=hopper/trtllm: -0.039, stack=hopper/vllm: -0.025}
    routed_passes:
      typical: 7.634
      shifts: {vendor=amd: 0.011, vendor=nvidia: 0.066, architecture=ada: -0.056, architecture=ampere: -0.017, architecture=blackwell: 0.146,
        architecture=cdna2: 0.012, architecture=cdna3: 0.024, architecture=cdna4: -0.013, architecture=hopper: -0.08,
        engine=sglang: 0.071, engine=trtllm: -0.253, engine=vllm: 0.258, stack=ada/trtllm: -0.056, stack=ampere/trtllm: -0.018,
        stack=blackwell/sglang: 0.322, stack=blackwell/trtllm: -0.226, stack=blackwell/vllm: 0.051, stack=cdna2/vllm: 0.012,
        stack=cdna3/sglang: 0.038, stack=cdna3/vllm: -0.014, stack=cdna4/sglang: -0.128, stack=cdna4/vllm: 0.115,
        stack=hopper/sglang: -0.16, stack=hopper/trtllm: -0.026, stack=hopper/vllm: 0.106}
    sequence_us:
      typical: 6.1583
      shifts: {vendor=amd: 0.115, vendor=nvidia: -0.156, architecture=ada: -0.012, architecture=ampere: 0.056, architecture=blackwell: -0.091,
        architecture=cdna2: 0.091, architecture=cdna3: 0.072, architecture=cdna4: 0.043, architecture=hopper: -0.065,
        engine=sglang: -0.012, engine=trtllm: -0.127, engine=vllm: 0.097, stack=ada/trtllm: -0.012, stack=ampere/trtllm: 0.042,
        stack=ampere/vllm: 0.013, stack=blackwell/sglang: -0.01, stack=blackwell/trtllm: -0.037, stack=blackwell/vllm: -0.044,
        stack=cdna2/vllm: 0.091, stack=cdna3/sglang: 0.005, stack=cdna3/vllm: 0.067, stack=cdna4/sglang: -0.002,
        stack=cdna4/vllm: 0.045, stack=hopper/sglang: -0.005, stack=hopper/trtllm: -0.09, stack=hopper/vllm: 0.03}
    allreduce_latency:
      typical: 0.82855
      shifts: {vendor=amd: 0.091, vendor=nvidia: -0.126, architecture=ada: -0.009, architecture=ampere: 0.021, architecture=blackwell: -0.169,
        architecture=cdna2: 0.042, architecture=cdna3: 0.075, architecture=cdna4: 0.016, architecture=hopper: 0.043,
        engine=sglang: -0.015, engine=trtllm: -0.104, engine=vllm: 0.084, stack=ada/trtllm: -0.009, stack=ampere/trtllm: 0.008,
        stack=ampere/vllm: 0.013, stack=blackwell/sglang: -0.005, stack=blackwell/trtllm: -0.092, stack=blackwell/vllm: -0.072,
        stack=cdna2/vllm: 0.042, stack=cdna3/sglang: 0.003, stack=cdna3/vllm: 0.072, stack=cdna4/sglang: -0.018,
        stack=cdna4/vllm: 0.033, stack=hopper/sglang: 0.004, stack=hopper/trtllm: -0.012, stack=hopper/vllm: 0.051}
    allreduce_time:
      typical: 0.60542
      shifts: {vendor=amd: -0.182, vendor=nvidia: 0.074, architecture=ada: -0.913, architecture=ampere: 0.051, architecture=blackwell: -0.052,
        architecture=cdna2: 0.117, architecture=cdna3: 0.131, architecture=cdna4: -0.312, architecture=hopper: 0.125,
        engine=sglang: -0.106, engine=trtllm: 0.211, engine=vllm: -0.213, stack=ada/trtllm: -0.913, stack=ampere/trtllm: 0.045,
        stack=ampere/vllm: 0.006, stack=blackwell/sglang: 0.042, stack=blackwell/trtllm: -0.146, stack=blackwell/vllm: 0.053,
        stack=cdna2/vllm: 0.117, stack=cdna3/sglang: 0.027, stack=cdna3/vllm: 0.103, stack=cdna4/sglang: -0.056,
        stack=cdna4/vllm: -0.256, stack=hopper/sglang: -0.118, stack=hopper/trtllm: 0.357, stack=hopper/vllm: -0.113}
    short_message:
      typical: 0.69754
      shifts: {vendor=amd: -0.025, vendor=nvidia: -0.01, architecture=ada: -0.241, architecture=ampere: 0.031, architecture=blackwell: -0.005,
        architecture=cdna2: 0.059, architecture=cdna3: 0.016, architecture=cdna4: -0.041, architecture=hopper: -0.005,
        engine=sglang: 0.007, engine=trtllm: -0.016, engine=vllm: -0.026, stack=ada/trtllm: -0.241, stack=ampere/trtllm: 0.029,
        stack=blackwell/sglang: 0.003, stack=blackwell/trtllm: -0.014, stack=blackwell/vllm: 0.005, stack=cdna2/vllm: 0.059,
        stack=cdna3/sglang: 0.002, stack=cdna3/vllm: 0.014, stack=cdna4/sglang: 0.004, stack=cdna4/vllm: -0.045,
        stack=hopper/sglang: -0.003, stack=hopper/trtllm: -0.002}
    stall_share:
      typical: 0.93607
      shifts: {vendor=amd: -0.106, vendor=nvidia: 0.25, architecture=blackwell: 0.397, architecture=cdna3: -0.074,
        architecture=cdna4: -0.033, architecture=hopper: -0.147, engine=sglang: -1.188, engine=trtllm: 0.64, engine=vllm: 0.691,
        stack=blackwell/sglang: 0.042, stack=blackwell/trtllm: 0.221, stack=blackwell/vllm: 0.133, stack=cdna3/sglang: -0.193,
        stack=cdna3/vllm: 0.119, stack=cdna4/sglang: -0.142, stack=cdna4/vllm: 0.11, stack=hopper/sglang: -0.895,
        stack=hopper/trtllm: 0.419, stack=hopper/vllm: 0.329}
    occupancy:
      typical: 0.96866
      shifts: {}
    serving_ms:
      typical: 15.577
      shifts: {vendor=amd: -0.043, vendor=nvidia: 0.017, architecture=ada: -0.05, architecture=ampere: -0.088, architecture=blackwell: 0.08,
        architecture=cdna3: -0.021, architecture=cdna4: -0.021, architecture=hopper: -0.063, engine=sglang: 0.076,
        engine=trtllm: 0.102, engine=vllm: -0.204, stack=ada/trtllm: -0.05, stack=ampere/trtllm: -0.077, stack=ampere/vllm: -0.011,
        stack=blackwell/sglang: 0.109, stack=blackwell/trtllm: 0.026, stack=blackwell/vllm: -0.055, stack=cdna3/sglang: -0.013,
        stack=cdna3/vllm: -0.008, stack=cdna4/sglang: 0.009, stack=cdna4/vllm: -0.03, stack=hopper/sglang: -0.028,
        stack=hopper/trtllm: 0.075, stack=hopper/vllm: -0.11}
    tokenise_us:
      typical: 5.8251
      shifts: {vendor=amd: 0.045, vendor=nvidia: 0.017, architecture=ada: -0.012, architecture=ampere: -0.028, architecture=blackwell: 0.085,
        architecture=cdna3: 0.061, architecture=cdna4: -0.016, architecture=hopper: -0.067, engine=sglang: 0.165,
        engine=trtllm: 0.032, engine=vllm: -0.135, stack=ada/trtllm: -0.012, stack=ampere/trtllm: -0.022, stack=ampere/vllm: -0.005,
        stack=blackwell/sglang: 0.125, stack=blackwell/trtllm: -0.026, stack=blackwell/vllm: -0.015, stack=cdna3/sglang: 0.076,
        stack=cdna3/vllm: -0.015, stack=cdna4/sglang: -0.004, stack=cdna4/vllm: -0.012, stack=hopper/sglang: -0.032,
        stack=hopper/trtllm: 0.058, stack=hopper/vllm: -0.093}
    steps_ahead:
      typical: 2.3074
      shifts: {vendor=amd: 0.009, vendor=nvidia: 0.059, architecture=blackwell: 0.226, architecture=cdna3: 0.017,
        architecture=cdna4: -0.008, architecture=hopper: -0.166, engine=sglang: 0.031, engine=trtllm: 0.183, engine=vllm: -0.145,
        stack=blackwell/sglang: 0.234, stack=blackwell/trtllm: 0.103, stack=blackwell/vllm: -0.112, stack=cdna3/sglang: -0.138,
        stack=cdna3/vllm: 0.155, stack=cdna4/sglang: -0.024, stack=cdna4/vllm: 0.016, stack=hopper/sglang: -0.041,
        stack=hopper/trtllm: 0.079, stack=hopper/vllm: -0.204}
    prompts_ahead:
      typical: 0.20066
      shifts: {vendor=nvidia: -0.035, architecture=blackwell: -0.005, architecture=cdna3: 0.015, architecture=cdna4: -0.015,
        architecture=hopper: -0.03, engine=sglang: 0.027, engine=trtllm: 0.007, engine=vllm: -0.069, stack=blackwell/sglang: 0.014,
        stack=blackwell/trtllm: -0.011, stack=blackwell/vllm: -0.008, stack=cdna3/sglang: 0.02, stack=cdna3/vllm: -0.005,
        stack=cdna4/vllm: -0.015, stack=hopper/sglang: -0.007, stack=hopper/trtllm: 0.019, stack=hopper/vllm: -0.041}
  errors: |
    series all all ttft_ms 490 0.147 0.545 -0.016 0.341
    series all all tpot_ms 743 0.064 0.22 0.003 0.148
    series all all output_tokens_per_s 591 0.056 0.199 0.003 0.129
    series all older ttft_ms 11 0.449 1.376 0.449 0.789
    series all older output_tokens_per_s 140 0.077 0.262 0.016 0.174
    series gpu a100-40gb output_tokens_per_s 18 0.064 0.199 -0.017 0.149
    series gpu a100-80gb ttft_ms 6 0.326 1.158 0.326 0.75
    series gpu a100-80gb output_tokens_per_s 30 0.088 0.304 0.036 0.192
    series gpu b200 ttft_ms 114 0.298 0.71 -0.114 1.029
    series gpu b200 tpot_ms 151 0.074 0.28 0.015 0.155
    series gpu b200 output_tokens_per_s 128 0.081 0.281 0.009 0.164
    series gpu h100-sxm ttft_ms 39 0.203 0.369 0.196 0.28
    series gpu h100-sxm tpot_ms 192 0.054 0.211 0.0 0.138
    series gpu h100-sxm output_tokens_per_s 64 0.05 0.118 -0.007 0.089
    series gpu h200-sxm ttft_ms 139 0.119 0.47 -0.02 0.298
    series gpu h200-sxm tpot_ms 202 0.06 0.213 -0.004 0.152
    series gpu h200-sxm output_tokens_per_s 162 0.036 0.145 -0.002 0.097
    series gpu l40s ttft_ms 5 0.507 1.419 0.507 0.871
    series gpu l40s output_tokens_per_s 22 0.115 0.643 -0.067 0.333
    series gpu mi250 output_tokens_per_s 70 0.074 0.168 0.02 0.121
    series gpu mi300x ttft_ms 70 0.093 0.278 -0.006 0.216
    series gpu mi300x tpot_ms 70 0.046 0.162 -0.01 0.088
    series gpu mi300x output_tokens_per_s 109 0.053 0.168 0.029 0.1
    series gpu mi325x ttft_ms 64 0.089 0.319 -0.052 0.268
    series gpu mi325x tpot_ms 64 0.069 0.16 0.026 0.121
    series gpu mi325x output_tokens_per_s 64 0.063 0.172 -0.032 0.123
    series gpu mi355x ttft_ms 64 0.123 0.429 -0.014 0.308
    series gpu mi355x tpot_ms 64 0.088 0.303 0.008 0.225
    series gpu mi355x output_tokens_per_s 64 0.084 0.309 0.008 0.23
    series vendor amd ttft_ms 198 0.104 0.35 -0.025 0.259
    series vendor amd tpot_ms 198 0.065 0.211 0.01 0.144
    series vendor amd output_tokens_per_s 237 0.058 0.215 0.015 0.139
    series vendor nvidia ttft_ms 292 0.191 0.667 -0.014 0.419
    series vendor nvidia tpot_ms 545 0.063 0.22 0.0 0.15
    series vendor nvidia output_tokens_per_s 354 0.052 0.178 -0.001 0.125
    series engine sglang ttft_ms 111 0.191 0.675 -0.103 0.694
    series engine sglang tpot_ms 133 0.116 0.301 0.004 0.243
    series engine sglang output_tokens_per_s 111 0.138 0.33 -0.0 0.258
    series engine trtllm ttft_ms 118 0.212 0.676 -0.053 0.571
    series engine trtllm tpot_ms 219 0.058 0.19 0.005 0.137
    series engine trtllm output_tokens_per_s 180 0.056 0.158 -0.002 0.123
    series engine vllm ttft_ms 261 0.108 0.339 0.018 0.256
    series engine vllm tpot_ms 391 0.056 0.175 0.002 0.119
    series engine vllm output_tokens_per_s 300 0.048 0.127 0.008 0.088
    series kind dense ttft_ms 188 0.184 0.638 0.024 0.409
    series kind dense tpot_ms 305 0.044 0.133 -0.002 0.098
    series kind dense output_tokens_per_s 289 0.048 0.138 -0.004 0.091
    series kind moe tpot_ms 55 0.173 0.38 0.019 0.305
    series kind moe+latent ttft_ms 140 0.188 0.649 -0.097 0.549
    series kind moe+latent tpot_ms 155 0.118 0.324 0.0 0.261
    series kind moe+latent output_tokens_per_s 140 0.136 0.379 0.001 0.28
    series kind moe+window ttft_ms 162 0.096 0.302 -0.005 0.224
    series kind moe+window tpot_ms 228 0.054 0.164 0.012 0.112
    series kind moe+window output_tokens_per_s 162 0.046 0.118 0.015 0.092
    model all all ttft_ms 490 0.206 0.622 0.036 0.438
    model all all tpot_ms 743 0.134 0.361 -0.01 0.289
    model all all output_tokens_per_s 591 0.113 0.389 0.017 0.248
    model all older ttft_ms 6 0.735 1.395 0.735 0.802
    model all older output_tokens_per_s 88 0.113 0.426 0.063 0.244
    model gpu a100-40gb output_tokens_per_s 10 0.105 0.277 0.064 0.191
    model gpu a100-80gb ttft_ms 3 0.688 1.121 0.688 0.691
    model gpu a100-80gb output_tokens_per_s 18 0.103 0.426 -0.045 0.204
    model gpu b200 ttft_ms 114 0.358 0.773 -0.124 0.99
    model gpu b200 tpot_ms 151 0.151 0.297 -0.032 0.261
    model gpu b200 output_tokens_per_s 128 0.121 0.317 0.098 0.221
    model gpu h100-sxm ttft_ms 39 0.362 0.586 0.316 0.411
    model gpu h100-sxm tpot_ms 192 0.097 0.382 0.032 0.239
    model gpu h100-sxm output_tokens_per_s 64 0.096 0.249 -0.063 0.172
    model gpu h200-sxm ttft_ms 139 0.159 0.522 0.067 0.32
    model gpu h200-sxm tpot_ms 202 0.167 0.36 0.008 0.319
    model gpu h200-sxm output_tokens_per_s 162 0.106 0.366 -0.029 0.23
    model gpu l40s ttft_ms 3 0.781 1.405 0.781 0.795
    model gpu l40s output_tokens_per_s 14 0.183 0.794 0.004 1.452
    model gpu mi250 output_tokens_per_s 46 0.14 0.266 0.096 0.202
    model gpu mi300x ttft_ms 70 0.181 0.48 0.016 0.363
    model gpu mi300x tpot_ms 70 0.105 0.357 -0.069 0.311
    model gpu mi300x output_tokens_per_s 109 0.11 0.409 0.041 0.233
    model gpu mi325x ttft_ms 64 0.143 0.303 -0.004 0.244
    model gpu mi325x tpot_ms 64 0.134 0.355 -0.02 0.286
    model gpu mi325x output_tokens_per_s 64 0.137 0.522 0.02 0.301
    model gpu mi355x ttft_ms 64 0.233 0.558 -0.067 0.406
    model gpu mi355x tpot_ms 64 0.149 0.419 -0.062 0.388
    model gpu mi355x output_tokens_per_s 64 0.178 0.599 0.096 0.37
    model vendor amd ttft_ms 198 0.176 0.461 0.0 0.325
    model vendor amd tpot_ms 198 0.134 0.402 -0.053 0.347
    model vendor amd output_tokens_per_s 237 0.133 0.502 0.045 0.293
    model vendor nvidia ttft_ms 292 0.232 0.705 0.065 0.529
    model vendor nvidia tpot_ms 545 0.136 0.346 0.01 0.278
    model vendor nvidia output_tokens_per_s 354 0.107 0.32 -0.002 0.218
    model engine sglang ttft_ms 111 0.226 0.76 -0.188 0.84
    model engine sglang tpot_ms 133 0.178 0.42 -0.139 0.406
    model engine sglang output_tokens_per_s 111 0.283 0.701 0.278 0.411
    model engine trtllm ttft_ms 118 0.274 0.654 -0.067 0.604
    model engine trtllm tpot_ms 219 0.165 0.333 -0.037 0.295
    model engine trtllm output_tokens_per_s 180 0.115 0.392 0.078 0.253
    model engine vllm ttft_ms 261 0.164 0.509 0.114 0.338
    model engine vllm tpot_ms 391 0.117 0.361 0.027 0.243
    model engine vllm output_tokens_per_s 300 0.099 0.235 -0.024 0.174
    model kind dense ttft_ms 188 0.215 0.645 0.079 0.464
    model kind dense tpot_ms 305 0.085 0.223 -0.02 0.175
    model kind dense output_tokens_per_s 289 0.093 0.176 -0.018 0.147
    model kind moe tpot_ms 55 0.309 0.523 0.005 0.489
    model kind moe+latent ttft_ms 140 0.225 0.745 -0.177 0.616
    model kind moe+latent tpot_ms 155 0.222 0.438 -0.179 0.428
    model kind moe+latent output_tokens_per_s 140 0.278 0.705 0.26 0.407
    model kind moe+window ttft_ms 162 0.168 0.508 0.115 0.341
    model kind moe+window tpot_ms 228 0.168 0.347 0.098 0.284
    model kind moe+window output_tokens_per_s 162 0.127 0.341 -0.006 0.262
    gpu all all ttft_ms 490 0.178 0.558 -0.044 0.396
    gpu all all tpot_ms 743 0.108 0.329 -0.002 0.233
    gpu all all output_tokens_per_s 591 0.084 0.228 -0.002 0.164
    gpu gpu b200 ttft_ms 114 0.325 0.753 -0.179 1.124
    gpu gpu b200 tpot_ms 151 0.16 0.398 0.123 0.281
    gpu gpu b200 output_tokens_per_s 128 0.1 0.263 -0.065 0.223
    gpu gpu h100-sxm ttft_ms 39 0.282 0.44 0.27 0.301
    gpu gpu h100-sxm tpot_ms 192 0.115 0.34 -0.043 0.245
    gpu gpu h100-sxm output_tokens_per_s 64 0.069 0.13 -0.009 0.111
    gpu gpu h200-sxm ttft_ms 139 0.192 0.472 -0.128 0.398
    gpu gpu h200-sxm tpot_ms 202 0.116 0.329 -0.018 0.245
    gpu gpu h200-sxm output_tokens_per_s 162 0.079 0.245 -0.006 0.177
    gpu gpu mi300x ttft_ms 70 0.126 0.324 0.039 0.222
    gpu gpu mi300x tpot_ms 70 0.069 0.129 -0.034 0.113
    gpu gpu mi300x output_tokens_per_s 109 0.071 0.172 0.064 0.123
    gpu gpu mi325x ttft_ms 64 0.11 0.36 -0.082 0.28
    gpu gpu mi325x tpot_ms 64 0.076 0.157 0.034 0.113
    gpu gpu mi325x output_tokens_per_s 64 0.065 0.141 -0.023 0.12
    gpu gpu mi355x ttft_ms 64 0.131 0.445 0.007 0.32
    gpu gpu mi355x tpot_ms 64 0.147 0.271 -0.058 0.227
    gpu gpu mi355x output_tokens_per_s 64 0.129 0.33 0.044 0.227
    gpu vendor amd ttft_ms 198 0.125 0.366 -0.016 0.278
    gpu vendor amd tpot_ms 198 0.082 0.205 -0.012 0.157
    gpu vendor amd output_tokens_per_s 237 0.08 0.216 0.038 0.146
    gpu vendor nvidia ttft_ms 292 0.227 0.705 -0.086 0.557
    gpu vendor nvidia tpot_ms 545 0.125 0.367 0.006 0.262
    gpu vendor nvidia output_tokens_per_s 354 0.085 0.243 -0.025 0.18
    gpu engine sglang ttft_ms 111 0.195 0.733 -0.068 0.696
    gpu engine sglang tpot_ms 133 0.129 0.316 0.004 0.244
    gpu engine sglang output_tokens_per_s 111 0.119 0.332 -0.015 0.259
    gpu engine trtllm ttft_ms 118 0.292 0.677 -0.22 0.652
    gpu engine trtllm tpot_ms 219 0.127 0.375 -0.008 0.253
    gpu engine trtllm output_tokens_per_s 180 0.092 0.251 -0.03 0.18
    gpu engine vllm ttft_ms 261 0.134 0.358 -0.006 0.287
    gpu engine vllm tpot_ms 391 0.098 0.303 -0.003 0.207
    gpu engine vllm output_tokens_per_s 300 0.071 0.171 0.01 0.127
    gpu kind dense ttft_ms 188 0.17 0.66 0.005 0.408
    gpu kind dense tpot_ms 305 0.082 0.199 -0.03 0.153
    gpu kind dense output_tokens_per_s 289 0.073 0.164 -0.005 0.119
    gpu kind moe tpot_ms 55 0.351 0.54 -0.098 0.498
    gpu kind moe+latent ttft_ms 140 0.223 0.712 -0.133 0.611
    gpu kind moe+latent tpot_ms 155 0.155 0.359 0.027 0.26
    gpu kind moe+latent output_tokens_per_s 140 0.138 0.328 -0.014 0.258
    gpu kind moe+window ttft_ms 162 0.15 0.382 -0.047 0.322
    gpu kind moe+window tpot_ms 228 0.116 0.305 0.038 0.209
    gpu kind moe+window output_tokens_per_s 162 0.092 0.214 0.011 0.156
training:
  inputs_sha256: cf8675449a8c1c523f6a12876388fb3a156fdb6e6f18035e1c175f64283b5ca9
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
