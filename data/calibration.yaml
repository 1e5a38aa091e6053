# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
serving:
  inputs_sha256: f4b11251ac7bbf4bdc93ef63646550dcb867190e9e96e8c73b4f1d37fec0e711
  constants:
    weight_bandwidth:
      typical: 0.84428
      shifts: {vendor=amd: -0.263, vendor=nvidia: 0.275, architecture=ada: -0.394, architecture=ampere: -0.193,
        architecture=blackwell: -0.17, architecture=cdna2: -0.682, architecture=cdna3: -0.205, architecture=cdna4: -0.058,
        architecture=hopper: 0.445, engine=sglang: 0.102, engine=trtllm: 0.1, engine=vllm: -0.19, stack=ada/trtllm: -0.394,
        stack=ampere/trtllm: 0.034, stack=ampere/vllm: -0.227, stack=blackwell/sglang: 0.005, stack=blackwell/trtllm: -0.064,
        stack=blackwell/vllm: -0.112, stack=cdna2/vllm: -0.682, stack=cdna3/sglang: -0.013, stack=cdna3/vllm: -0.192,
        stack=cdna4/sglang: 0.013, stack=cdna4/vllm: -0.071, stack=hopper/sglang: 0.096, stack=hopper/trtllm: 0.164,
        stack=hopper/vllm: 0.185}
    expert_bandwidth:
      typical: 0.59658
      shifts: {vendor=amd: -0.188, vendor=nvidia: 0.071, architecture=ada: 0.155, architecture=ampere: 0.622, architecture=blackwell: 0.094,
        architecture=cdna2: -0.345, architecture=cdna3: -0.268, architecture=cdna4: 0.08, architecture=hopper: -0.023,
        engine=sglang: -0.71, engine=trtllm: 0.728, engine=vllm: -0.134, stack=ada/trtllm: 0.155, stack=ampere/trtllm: 0.446,
        stack=ampere/vllm: 0.176, stack=blackwell/sglang: 0.081, stack=blackwell/trtllm: -0.27, stack=blackwell/vllm: 0.283,
        stack=cdna2/vllm: -0.345, stack=cdna3/sglang: -0.258, stack=cdna3/vllm: -0.01, stack=cdna4/sglang: -0.421,
        stack=cdna4/vllm: 0.501, stack=hopper/sglang: -0.112, stack=hopper/trtllm: 0.997, stack=hopper/vllm: -0.908}
    unpacked_bandwidth:
      typical: 0.53776
      shifts: {vendor=amd: -0.018, vendor=nvidia: -0.252, architecture=blackwell: -1.384, architecture=cdna3: -0.018,
        architecture=hopper: 1.131, engine=trtllm: -0.72, engine=vllm: 0.451, stack=blackwell/vllm: -1.384, stack=cdna3/vllm: -0.018,
        stack=hopper/trtllm: -0.72, stack=hopper/vllm: 1.852}
    cache_bandwidth:
      typical: 0.92617
      shifts: {vendor=amd: -0.004, vendor=nvidia: 0.14, architecture=ada: -0.065, architecture=ampere: -0.073, architecture=blackwell: -0.037,
        architecture=cdna2: -0.047, architecture=cdna3: 0.02, architecture=cdna4: -0.024, architecture=hopper: 0.177,
        engine=sglang: 0.009, engine=trtllm: 0.119, engine=vllm: 0.008, stack=ada/trtllm: -0.065, stack=ampere/trtllm: -0.05,
        stack=ampere/vllm: -0.023, stack=blackwell/sglang: -0.006, stack=blackwell/trtllm: -0.027, stack=blackwell/vllm: -0.004,
        stack=cdna2/vllm: -0.047, stack=cdna3/vllm: 0.022, stack=cdna4/sglang: -0.009, stack=cdna4/vllm: -0.015,
        stack=hopper/sglang: 0.026, stack=hopper/trtllm: 0.146, stack=hopper/vllm: 0.005}
    latent_bandwidth:
      typical: 0.519
      shifts: {vendor=amd: -0.47, vendor=nvidia: 0.277, architecture=blackwell: -0.674, architecture=cdna3: -0.078,
        architecture=cdna4: -0.392, architecture=hopper: 0.95, engine=sglang: -0.257, engine=trtllm: -0.485, engine=vllm: 0.548,
        stack=blackwell/sglang: -0.336, stack=blackwell/trtllm: -0.665, stack=blackwell/vllm: 0.327, stack=cdna3/sglang: -0.078,
        stack=cdna4/sglang: -0.392, stack=hopper/sglang: 0.548, stack=hopper/trtllm: 0.18, stack=hopper/vllm: 0.221}
    idle_heads:
      typical: 10.836
      shifts: {vendor=amd: 0.166, vendor=nvidia: -0.079, architecture=ada: 0.005, architecture=ampere: 0.017, architecture=blackwell: 0.05,
        architecture=cdna2: 0.037, architecture=cdna3: 0.122, architecture=cdna4: 0.044, architecture=hopper: -0.129,
        engine=sglang: 0.151, engine=trtllm: 0.012, engine=vllm: -0.076, stack=ada/trtllm: 0.005, stack=ampere/vllm: 0.015,
        stack=blackwell/sglang: 0.024, stack=blackwell/trtllm: 0.052, stack=blackwell/vllm: -0.026, stack=cdna2/vllm: 0.037,
        stack=cdna3/sglang: 0.172, stack=cdna3/vllm: -0.05, stack=cdna4/sglang: 0.029, stack=cdna4/vllm: 0.015,
        stack=hopper/sglang: -0.074, stack=hopper/trtllm: -0.039, stack=hopper/vllm: -0.015}
    dense_rate:
      typical: 0.81612
      shifts: {vendor=amd: -0.045, architecture=ada: -0.083, architecture=ampere: 0.386, architecture=blackwell: -0.251,
        architecture=cdna2: -0.538, architecture=cdna3: -0.074, architecture=cdna4: 0.029, architecture=hopper: 0.252,
        engine=sglang: 0.089, engine=trtllm: 0.137, engine=vllm: -0.271, stack=ada/trtllm: -0.083, stack=ampere/trtllm: 0.026,
        stack=ampere/vllm: 0.36, stack=blackwell/sglang: -0.02, stack=blackwell/trtllm: -0.068, stack=blackwell/vllm: -0.163,
        stack=cdna2/vllm: -0.538, stack=cdna3/sglang: -0.011, stack=cdna3/vllm: -0.063, stack=cdna4/sglang: 0.014,
        stack=cdna4/vllm: 0.015, stack=hopper/sglang: 0.106, stack=hopper/trtllm: 0.205, stack=hopper/vllm: -0.06}
    expert_rate:
      typical: 0.4515
      shifts: {vendor=nvidia: -0.026, architecture=ada: 0.095, architecture=ampere: 0.399, architecture=blackwell: -0.069,
        architecture=cdna2: -0.178, architecture=cdna3: 0.18, architecture=cdna4: -0.181, architecture=hopper: 0.042,
        engine=sglang: 0.08, engine=trtllm: 0.154, engine=vllm: -0.262, stack=ada/trtllm: 0.095, stack=ampere/trtllm: 0.404,
        stack=ampere/vllm: -0.005, stack=blackwell/sglang: -0.031, stack=blackwell/trtllm: 0.08, stack=blackwell/vllm: -0.118,
        stack=cdna2/vllm: -0.178, stack=cdna3/sglang: -0.021, stack=cdna3/vllm: 0.201, stack=cdna4/sglang: 0.044,
        stack=cdna4/vllm: -0.225, stack=hopper/sglang: 0.089, stack=hopper/trtllm: 0.074, stack=hopper/vllm: -0.12}
    fp4_rate:
      typical: 0.73836
      shifts: {vendor=amd: -0.351, vendor=nvidia: 0.342, architecture=blackwell: 0.342, architecture=cdna4: -0.351,
        engine=sglang: 0.244, engine=trtllm: -0.032, engine=vllm: -0.222, stack=blackwell/sglang: 0.044, stack=blackwell/trtllm: -0.032,
        stack=blackwell/vllm: 0.33, stack=cdna4/sglang: 0.2, stack=cdna4/vllm: -0.551}
    unpacked_rate:
      typical: 0.93768
      shifts: {vendor=amd: 0.113, vendor=nvidia: 0.08, architecture=blackwell: -0.015, architecture=cdna3: 0.113,
        architecture=hopper: 0.095, engine=trtllm: 0.079, engine=vllm: 0.114, stack=blackwell/vllm: -0.015, stack=cdna3/vllm: 0.113,
        stack=hopper/trtllm: 0.079, stack=hopper/vllm: 0.016}
    prefill_attention_rate:
      typical: 0.756
      shifts: {vendor=amd: 0.033, vendor=nvidia: 0.098, architecture=ada: -0.007, architecture=ampere: 0.021, architecture=blackwell: -0.017,
        architecture=cdna2: -0.006, architecture=cdna3: 0.009, architecture=cdna4: 0.023, architecture=hopper: 0.115,
        engine=sglang: 0.034, engine=trtllm: 0.107, engine=vllm: -0.01, stack=ada/trtllm: -0.007, stack=ampere/trtllm: 0.011,
        stack=ampere/vllm: 0.01, stack=blackwell/sglang: -0.011, stack=blackwell/trtllm: 0.024, stack=blackwell/vllm: -0.03,
        stack=cdna2/vllm: -0.006, stack=cdna3/sglang: -0.009, stack=cdna3/vllm: 0.019, stack=cdna4/sglang: 0.019,
        stack=cdna4/vllm: 0.004, stack=hopper/sglang: 0.035, stack=hopper/trtllm: 0.083, stack=hopper/vllm: -0.003}
    decode_attention_rate:
      typical: 0.097058
      shifts: {vendor=amd: -0.036, vendor=nvidia: -0.047, architecture=ada: -0.015, architecture=ampere: -0.446,
        architecture=blackwell: 0.019, architecture=cdna2: -0.17, architecture=cdna3: -0.045, architecture=cdna4: 0.009,
        architecture=hopper: -0.066, engine=sglang: 0.158, engine=trtllm: -0.038, engine=vllm: -0.202, stack=ada/trtllm: -0.015,
        stack=ampere/trtllm: -0.393, stack=ampere/vllm: -0.053, stack=blackwell/sglang: 0.206, stack=blackwell/trtllm: -0.161,
        stack=blackwell/vllm: -0.026, stack=cdna2/vllm: -0.17, stack=cdna3/sglang: -0.125, stack=cdna3/vllm: 0.08,
        stack=cdna4/sglang: 0.006, stack=cdna4/vllm: 0.003, stack=hopper/sglang: 0.071, stack=hopper/trtllm: 0.123,
        stack=hopper/vllm: -0.26}
    overlap:
      typical: 3.0871
      shifts: {vendor=amd: 0.083, vendor=nvidia: 0.114, architecture=ada: -0.09, architecture=ampere: -0.627, architecture=blackwell: -0.039,
        architecture=cdna2: -0.465, architecture=cdna3: 0.093, architecture=cdna4: -0.01, architecture=hopper: 0.153,
        engine=sglang: 0.271, engine=trtllm: 0.133, engine=vllm: -0.207, stack=ada/trtllm: -0.09, stack=ampere/trtllm: -0.474,
        stack=ampere/vllm: -0.152, stack=blackwell/sglang: 0.076, stack=blackwell/trtllm: -0.131, stack=blackwell/vllm: 0.015,
        stack=cdna2/vllm: -0.465, stack=cdna3/sglang: 0.069, stack=cdna3/vllm: 0.024, stack=cdna4/sglang: 0.053,
        stack=cdna4/vllm: -0.063, stack=hopper/sglang: 0.072, stack=hopper/trtllm: 0.264, stack=hopper/vllm: -0.183}
    routing_exponent:
      typical: 0.69666
      shifts: {}
    expert_imbalance:
      typical: 0.31043
      shifts: {engine=sglang: -0.157, engine=trtllm: 0.291, engine=vllm: 0.026}
    step_us:
      typical: 347.71
      shifts: {vendor=amd: -0.034, vendor=nvidia: 0.047, architecture=ada: 0.014, architecture=ampere: 0.041, architecture=blackwell: -0.094,
        architecture=cdna2: 0.058, architecture=cdna3: 0.007, architecture=cdna4: -0.041, architecture=hopper: 0.141,
        engine=sglang: -0.015, engine=trtllm: 0.089, engine=vllm: -0.06, stack=ada/trtllm: 0.014, stack=ampere/trtllm: 0.009,
        stack=ampere/vllm: 0.032, stack=blackwell/sglang: -0.005, stack=blackwell/trtllm: -0.113, stack=blackwell/vllm: 0.024,
        stack=cdna2/vllm: 0.058, stack=cdna3/sglang: 0.012, stack=cdna3/vllm: -0.004, stack=cdna4/sglang: -0.013,
        stack=cdna4/vllm: -0.028, stack=hopper/sglang: -0.009, stack=hopper/trtllm: 0.202, stack=hopper/vllm: -0.052}
    layer_us:
      typical: 36.643
      shifts: {vendor=amd: 0.053, vendor=nvidia: -0.079, architecture=ada: 0.042, architecture=ampere: 0.352, architecture=blackwell: -0.076,
        architecture=cdna2: 1.04, architecture=cdna3: 0.046, architecture=cdna4: 0.007, architecture=hopper: -0.003,
        engine=sglang: -0.03, engine=trtllm: -0.209, engine=vllm: 0.213, stack=ada/trtllm: 0.042, stack=ampere/trtllm: 0.044,
        stack=ampere/vllm: 0.308, stack=blackwell/sglang: -0.036, stack=blackwell/trtllm: -0.113, stack=blackwell/vllm: 0.072,
        stack=cdna2/vllm: 1.04, stack=cdna3/sglang: 0.133, stack=cdna3/vllm: -0.087, stack=cdna4/sglang: -0.116,
        stack=cdna4/vllm: 0.123, stack=hopper/sglang: -0.011, stack=hopper/trtllm: -0.096, stack=hopper/vllm: 0.104}
    batched_layer_us:
      typical: 33.615
      shifts: {vendor=amd: 0.124, vendor=nvidia: -0.014, architecture=ada: 0.015, architecture=ampere: 0.036, architecture=blackwell: -0.057,
        architecture=cdna2: 0.075, architecture=cdna3: 0.099, architecture=cdna4: 0.025, architecture=hopper: 0.042,
        engine=sglang: 0.007, engine=trtllm: -0.059, engine=vllm: 0.161, stack=ada/trtllm: 0.015, stack=ampere/trtllm: 0.023,
        stack=ampere/vllm: 0.013, stack=blackwell/sglang: 0.032, stack=blackwell/trtllm: -0.029, stack=blackwell/vllm: -0.06,
        stack=cdna2/vllm: 0.075, stack=cdna3/sglang: 0.005, stack=cdna3/vllm: 0.094, stack=cdna4/sglang: -0.013,
        stack=cdna4/vllm: 0.038, stack=hopper/sglang: -0.017, stack=hopper/trtllm: -0.03, stack=hopper/vllm: 0.089}
    quantised_layer_us:
      typical: 8.6195
      shifts: {vendor=amd: 0.057, vendor=nvidia: -0.05, architecture=ada: 0.011, architecture=blackwell: 0.131,
        architecture=cdna3: -0.025, architecture=cdna4: 0.081, architecture=hopper: -0.181, engine=sglang: -0.01,
        engine=trtllm: 0.079, engine=vllm: -0.061, stack=ada/trtllm: 0.011, stack=blackwell/sglang: -0.007, stack=blackwell/trtllm: 0.225,
        stack=blackwell/vllm: -0.087, stack=cdna3/sglang: 0.019, stack=cdna3/vllm: -0.044, stack=cdna4/sglang: -0.025,
        stack=cdna4/vllm: 0.107, stack=hopper/sglang: 0.003, stack=hopper/trtllm: -0.147, stack=hopper/vllm: -0.037}
    expert_layer_us:
      typical: 23.95
      shifts: {vendor=amd: 0.048, vendor=nvidia: -0.049, architecture=ada: -0.005, architecture=ampere: 0.019, architecture=blackwell: -0.234,
        architecture=cdna2: 0.002, architecture=cdna3: 0.209, architecture=cdna4: -0.16, architecture=hopper: 0.186,
        engine=sglang: 0.027, engine=trtllm: 0.036, engine=vllm: -0.063, stack=ada/trtllm: -0.005, stack=ampere/trtllm: -0.007,
        stack=ampere/vllm: 0.025, stack=blackwell/sglang: -0.014, stack=blackwell/trtllm: -0.201, stack=blackwell/vllm: -0.02,
        stack=cdna2/vllm: 0.002, stack=cdna3/sglang: 0.074, stack=cdna3/vllm: 0.135, stack=cdna4/sglang: -0.047,
        stack=cdna4/vllm: -0.113, stack=hopper/sglang: 0.014, stack=hopper/trtllm: 0.237, stack=hopper/vllm: -0.066}
    latent_layer_us:
      typical: 40.191
      shifts: {vendor=amd: 0.031, vendor=nvidia: -0.053, architecture=blackwell: -0.035, architecture=cdna3: 0.122,
        architecture=cdna4: -0.091, architecture=hopper: -0.017, engine=sglang: -0.087, engine=trtllm: 0.319, engine=vllm: -0.254,
        stack=blackwell/sglang: -0.035, stack=blackwell/trtllm: 0.177, stack=blackwell/vllm: -0.178, stack=cdna3/sglang: 0.122,
        stack=cdna4/sglang: -0.091, stack=hopper/sglang: -0.083, stack=hopper/trtllm: 0.142, stack=hopper/vllm: -0.076}
    eager_layer_us:
      typical: 440.69
      shifts: {vendor=amd: 0.022, vendor=nvidia: 0.018, architecture=ada: -0.021, architecture=ampere: -0.035, architecture=blackwell: -0.05,
        architecture=cdna3: 0.026, architecture=cdna4: -0.004, architecture=hopper: 0.067, engine=sglang: 0.011,
        engine=trtllm: 0.107, engine=vllm: -0.077, stack=ada/trtllm: -0.021, stack=ampere/trtllm: -0.035, stack=blackwell/sglang: 0.022,
        stack=blackwell/trtllm: -0.055, stack=blackwell/vllm: -0.016, stack=cdna3/sglang: -0.004, stack=cdna3/vllm: 0.031,
        stack=cdna4/sglang: 0.051, stack=cdna4/vllm: -0.054, stack=hopper/sglang: -0.057, stack=hopper/trtllm: 0.162,
        stack=hopper/vllm: -0.037}
    hidden_passes:
      typical: 33.887
      shifts: {vendor=amd: 0.052, vendor=nvidia: -0.036, architecture=ada: -0.003, architecture=ampere: -0.126,
        architecture=blackwell: 0.172, architecture=cdna2: 0.153, architecture=cdna3: 0.163, architecture=cdna4: -0.111,
        architecture=hopper: -0.208, engine=sglang: -0.116, engine=trtllm: -0.007, engine=vllm: 0.139, stack=ada/trtllm: -0.003,
        stack=ampere/trtllm: -0.046, stack=ampere/vllm: -0.08, stack=blackwell/sglang: 0.048, stack=blackwell/trtllm: -0.039,
        stack=blackwell/vllm: 0.163, stack=cdna2/vllm: 0.153, stack=cdna3/sglang: 0.031, stack=cdna3/vllm: 0.132,
        stack=cdna4/sglang: -0.072, stack=cdna4/vllm: -0.039, stack=hopper/sglang: -0.123, stack=hopper/trtllm: 0.032,
        stack=hopper/vllm: -0.118}
    routed_passes:
      typical: 6.9952
      shifts: {vendor=amd: 0.017, vendor=nvidia: 0.048, architecture=ada: -0.029, architecture=ampere: -0.023, architecture=blackwell: 0.153,
        architecture=cdna2: 0.011, architecture=cdna3: 0.027, architecture=cdna4: -0.01, architecture=hopper: -0.104,
        engine=sglang: 0.071, engine=trtllm: -0.241, engine=vllm: 0.235, stack=ada/trtllm: -0.029, stack=ampere/trtllm: -0.023,
        stack=blackwell/sglang: 0.307, stack=blackwell/trtllm: -0.217, stack=blackwell/vllm: 0.063, stack=cdna2/vllm: 0.011,
        stack=cdna3/sglang: 0.042, stack=cdna3/vllm: -0.015, stack=cdna4/sglang: -0.116, stack=cdna4/vllm: 0.107,
        stack=hopper/sglang: -0.162, stack=hopper/trtllm: -0.024, stack=hopper/vllm: 0.081}
    sequence_us:
      typical: 6.4031
      shifts: {vendor=amd: 0.113, vendor=nvidia: -0.151, architecture=ada: -0.006, architecture=ampere: 0.043, architecture=blackwell: -0.088,
        architecture=cdna2: 0.089, architecture=cdna3: 0.083, architecture=cdna4: 0.029, architecture=hopper: -0.063,
        engine=sglang: -0.012, engine=trtllm: -0.12, engine=vllm: 0.094, stack=ada/trtllm: -0.006, stack=ampere/trtllm: 0.029,
        stack=ampere/vllm: 0.014, stack=blackwell/sglang: -0.009, stack=blackwell/trtllm: -0.035, stack=blackwell/vllm: -0.044,
        stack=cdna2/vllm: 0.089, stack=cdna3/sglang: 0.005, stack=cdna3/vllm: 0.078, stack=cdna4/vllm: 0.03, stack=hopper/sglang: -0.007,
        stack=hopper/trtllm: -0.086, stack=hopper/vllm: 0.029}
    allreduce_latency:
      typical: 0.81737
      shifts: {vendor=amd: 0.081, vendor=nvidia: -0.118, architecture=ada: -0.005, architecture=ampere: 0.016, architecture=blackwell: -0.158,
        architecture=cdna2: 0.04, architecture=cdna3: 0.073, architecture=cdna4: 0.008, architecture=hopper: 0.04,
        engine=sglang: -0.013, engine=trtllm: -0.098, engine=vllm: 0.073, stack=ada/trtllm: -0.005, stack=ampere/vllm: 0.016,
        stack=blackwell/sglang: -0.003, stack=blackwell/trtllm: -0.09, stack=blackwell/vllm: -0.065, stack=cdna2/vllm: 0.04,
        stack=cdna3/sglang: 0.004, stack=cdna3/vllm: 0.069, stack=cdna4/sglang: -0.016, stack=cdna4/vllm: 0.024,
        stack=hopper/sglang: 0.002, stack=hopper/trtllm: -0.008, stack=hopper/vllm: 0.046}
    allreduce_time:
      typical: 0.75117
      shifts: {vendor=amd: 0.009, vendor=nvidia: -0.11, architecture=ada: -0.44, architecture=ampere: -0.015, architecture=blackwell: -0.11,
        architecture=cdna2: 0.092, architecture=cdna3: 0.009, engine=sglang: 0.018, engine=trtllm: -0.085, engine=vllm: -0.035,
        stack=ada/trtllm: -0.44, stack=ampere/trtllm: -0.015, stack=blackwell/trtllm: -0.085, stack=blackwell/vllm: -0.025,
        stack=cdna2/vllm: 0.092, stack=cdna3/sglang: 0.018, stack=cdna3/vllm: -0.009}
    short_message:
      typical: 0.69005
      shifts: {vendor=amd: -0.039, vendor=nvidia: 0.003, architecture=ada: -0.168, architecture=ampere: 0.018, architecture=cdna2: 0.054,
        architecture=cdna3: 0.024, architecture=cdna4: -0.063, architecture=hopper: 0.004, engine=sglang: 0.006,
        engine=trtllm: -0.003, engine=vllm: -0.039, stack=ada/trtllm: -0.168, stack=ampere/trtllm: 0.016, stack=blackwell/sglang: 0.003,
        stack=blackwell/trtllm: -0.014, stack=blackwell/vllm: 0.009, stack=cdna2/vllm: 0.054, stack=cdna3/sglang: 0.003,
        stack=cdna3/vllm: 0.021, stack=cdna4/sglang: 0.005, stack=cdna4/vllm: -0.068, stack=hopper/sglang: -0.005,
        stack=hopper/trtllm: 0.011}
    stall_share:
      typical: 0.92885
      shifts: {vendor=amd: -0.126, vendor=nvidia: 0.253, architecture=blackwell: 0.366, architecture=cdna3: -0.096,
        architecture=cdna4: -0.03, architecture=hopper: -0.113, engine=sglang: -1.107, engine=trtllm: 0.643, engine=vllm: 0.591,
        stack=blackwell/sglang: 0.036, stack=blackwell/trtllm: 0.161, stack=blackwell/vllm: 0.168, stack=cdna3/sglang: -0.157,
        stack=cdna3/vllm: 0.06, stack=cdna4/sglang: -0.157, stack=cdna4/vllm: 0.127, stack=hopper/sglang: -0.83,
        stack=hopper/trtllm: 0.481, stack=hopper/vllm: 0.235}
    occupancy:
      typical: 0.96807
      shifts: {}
    serving_ms:
      typical: 15.768
      shifts: {vendor=amd: -0.045, vendor=nvidia: 0.02, architecture=ada: -0.05, architecture=ampere: -0.088, architecture=blackwell: 0.085,
        architecture=cdna3: -0.024, architecture=cdna4: -0.021, architecture=hopper: -0.065, engine=sglang: 0.076,
        engine=trtllm: 0.107, engine=vllm: -0.207, stack=ada/trtllm: -0.05, stack=ampere/trtllm: -0.08, stack=ampere/vllm: -0.008,
        stack=blackwell/sglang: 0.111, stack=blackwell/trtllm: 0.021, stack=blackwell/vllm: -0.047, stack=cdna3/sglang: -0.012,
        stack=cdna3/vllm: -0.011, stack=cdna4/sglang: 0.012, stack=cdna4/vllm: -0.033, stack=hopper/sglang: -0.035,
        stack=hopper/trtllm: 0.086, stack=hopper/vllm: -0.115}
    tokenise_us:
      typical: 5.7305
      shifts: {vendor=amd: 0.047, vendor=nvidia: 0.013, architecture=ada: -0.011, architecture=ampere: -0.026, architecture=blackwell: 0.09,
        architecture=cdna3: 0.071, architecture=cdna4: -0.023, architecture=hopper: -0.077, engine=sglang: 0.166,
        engine=trtllm: 0.027, engine=vllm: -0.132, stack=ada/trtllm: -0.011, stack=ampere/trtllm: -0.022, stack=ampere/vllm: -0.004,
        stack=blackwell/sglang: 0.124, stack=blackwell/trtllm: -0.033, stack=cdna3/sglang: 0.078, stack=cdna3/vllm: -0.007,
        stack=cdna4/sglang: 0.007, stack=cdna4/vllm: -0.03, stack=hopper/sglang: -0.044, stack=hopper/trtllm: 0.06,
        stack=hopper/vllm: -0.092}
    steps_ahead:
      typical: 2.2785
      shifts: {vendor=amd: 0.016, vendor=nvidia: 0.05, architecture=blackwell: 0.225, architecture=cdna3: 0.017,
        architecture=hopper: -0.175, engine=sglang: 0.018, engine=trtllm: 0.174, engine=vllm: -0.126, stack=blackwell/sglang: 0.234,
        stack=blackwell/trtllm: 0.087, stack=blackwell/vllm: -0.097, stack=cdna3/sglang: -0.135, stack=cdna3/vllm: 0.152,
        stack=cdna4/sglang: -0.017, stack=cdna4/vllm: 0.015, stack=hopper/sglang: -0.065, stack=hopper/trtllm: 0.087,
        stack=hopper/vllm: -0.196}
    prompts_ahead:
      typical: 0.21274
      shifts: {vendor=amd: 0.007, vendor=nvidia: -0.036, architecture=blackwell: -0.004, architecture=cdna3: 0.018,
        architecture=cdna4: -0.011, architecture=hopper: -0.033, engine=sglang: 0.028, engine=trtllm: 0.008, engine=vllm: -0.065,
        stack=blackwell/sglang: 0.015, stack=blackwell/trtllm: -0.013, stack=blackwell/vllm: -0.005, stack=cdna3/sglang: 0.022,
        stack=cdna3/vllm: -0.005, stack=cdna4/sglang: 0.003, stack=cdna4/vllm: -0.014, stack=hopper/sglang: -0.012,
        stack=hopper/trtllm: 0.021, stack=hopper/vllm: -0.041}
  errors: |
    series all all ttft_ms 490 0.149 0.584 -0.008 0.35
    series all all tpot_ms 743 0.064 0.219 0.004 0.148
    series all all output_tokens_per_s 591 0.054 0.205 0.0 0.131
    series all older ttft_ms 11 0.5 1.248 0.5 0.781
    series all older output_tokens_per_s 140 0.068 0.332 0.017 0.186
    series gpu a100-40gb output_tokens_per_s 18 0.058 0.195 -0.015 0.135
    series gpu a100-80gb ttft_ms 6 0.27 1.078 0.27 0.679
    series gpu a100-80gb output_tokens_per_s 30 0.085 0.262 0.027 0.186
    series gpu b200 ttft_ms 114 0.288 0.711 -0.106 1.023
    series gpu b200 tpot_ms 151 0.076 0.255 0.017 0.157
    series gpu b200 output_tokens_per_s 128 0.074 0.271 -0.0 0.179
    series gpu h100-sxm ttft_ms 39 0.205 0.393 0.204 0.313
    series gpu h100-sxm tpot_ms 192 0.051 0.205 0.001 0.136
    series gpu h100-sxm output_tokens_per_s 64 0.052 0.116 -0.004 0.09
    series gpu h200-sxm ttft_ms 139 0.119 0.464 -0.015 0.287
    series gpu h200-sxm tpot_ms 202 0.057 0.215 -0.007 0.159
    series gpu h200-sxm output_tokens_per_s 162 0.034 0.141 -0.002 0.099
    series gpu l40s ttft_ms 5 0.889 1.362 0.889 0.826
    series gpu l40s output_tokens_per_s 22 0.242 0.76 -0.151 0.637
    series gpu mi250 output_tokens_per_s 70 0.065 0.177 0.021 0.117
    series gpu mi300x ttft_ms 70 0.113 0.305 0.012 0.247
    series gpu mi300x tpot_ms 70 0.05 0.161 -0.009 0.095
    series gpu mi300x output_tokens_per_s 109 0.053 0.2 0.027 0.115
    series gpu mi325x ttft_ms 64 0.083 0.298 -0.038 0.247
    series gpu mi325x tpot_ms 64 0.063 0.159 0.033 0.119
    series gpu mi325x output_tokens_per_s 64 0.057 0.175 -0.039 0.127
    series gpu mi355x ttft_ms 64 0.129 0.431 0.004 0.354
    series gpu mi355x tpot_ms 64 0.105 0.314 0.013 0.244
    series gpu mi355x output_tokens_per_s 64 0.09 0.309 -0.006 0.239
    series vendor amd ttft_ms 198 0.106 0.365 -0.009 0.263
    series vendor amd tpot_ms 198 0.066 0.22 0.012 0.14
    series vendor amd output_tokens_per_s 237 0.06 0.232 0.007 0.143
    series vendor nvidia ttft_ms 292 0.205 0.668 -0.005 0.424
    series vendor nvidia tpot_ms 545 0.062 0.218 0.002 0.149
    series vendor nvidia output_tokens_per_s 354 0.05 0.179 -0.002 0.123
    series engine sglang ttft_ms 111 0.214 0.671 -0.067 0.667
    series engine sglang tpot_ms 133 0.119 0.302 0.007 0.243
    series engine sglang output_tokens_per_s 111 0.143 0.338 -0.007 0.254
    series engine trtllm ttft_ms 118 0.225 0.681 -0.044 0.569
    series engine trtllm tpot_ms 219 0.049 0.196 0.006 0.136
    series engine trtllm output_tokens_per_s 180 0.05 0.157 -0.008 0.118
    series engine vllm ttft_ms 261 0.103 0.356 0.017 0.26
    series engine vllm tpot_ms 391 0.056 0.183 0.004 0.119
    series engine vllm output_tokens_per_s 300 0.047 0.128 0.004 0.096
    series kind dense ttft_ms 188 0.194 0.651 0.04 0.432
    series kind dense tpot_ms 305 0.043 0.13 -0.0 0.099
    series kind dense output_tokens_per_s 289 0.046 0.141 -0.007 0.101
    series kind moe tpot_ms 55 0.183 0.381 0.021 0.314
    series kind moe+latent ttft_ms 140 0.21 0.651 -0.077 0.51
    series kind moe+latent tpot_ms 155 0.124 0.322 0.004 0.256
    series kind moe+latent output_tokens_per_s 140 0.141 0.362 -0.006 0.267
    series kind moe+window ttft_ms 162 0.097 0.295 -0.004 0.231
    series kind moe+window tpot_ms 228 0.052 0.158 0.013 0.108
    series kind moe+window output_tokens_per_s 162 0.047 0.115 0.016 0.089
    model all all ttft_ms 490 0.204 0.622 0.03 0.434
    model all all tpot_ms 743 0.128 0.362 -0.01 0.287
    model all all output_tokens_per_s 591 0.113 0.385 0.016 0.248
    model all older ttft_ms 6 0.811 1.385 0.811 0.813
    model all older output_tokens_per_s 88 0.123 0.46 0.08 0.223
    model gpu a100-40gb output_tokens_per_s 10 0.096 0.263 0.063 0.198
    model gpu a100-80gb ttft_ms 3 0.553 0.966 0.553 0.612
    model gpu a100-80gb output_tokens_per_s 18 0.116 0.452 -0.016 0.302
    model gpu b200 ttft_ms 114 0.364 0.777 -0.124 0.981
    model gpu b200 tpot_ms 151 0.156 0.339 -0.032 0.276
    model gpu b200 output_tokens_per_s 128 0.12 0.312 0.094 0.217
    model gpu h100-sxm ttft_ms 39 0.372 0.635 0.364 0.438
    model gpu h100-sxm tpot_ms 192 0.099 0.365 0.033 0.224
    model gpu h100-sxm output_tokens_per_s 64 0.094 0.232 -0.049 0.165
    model gpu h200-sxm ttft_ms 139 0.148 0.467 0.038 0.322
    model gpu h200-sxm tpot_ms 202 0.155 0.356 0.008 0.309
    model gpu h200-sxm output_tokens_per_s 162 0.101 0.359 -0.022 0.223
    model gpu l40s ttft_ms 3 1.254 1.464 1.254 0.879
    model gpu l40s output_tokens_per_s 14 0.138 0.846 -0.014 1.758
    model gpu mi250 output_tokens_per_s 46 0.128 0.22 0.125 0.172
    model gpu mi300x ttft_ms 70 0.189 0.46 0.039 0.318
    model gpu mi300x tpot_ms 70 0.107 0.345 -0.041 0.295
    model gpu mi300x output_tokens_per_s 109 0.113 0.39 0.039 0.215
    model gpu mi325x ttft_ms 64 0.171 0.288 -0.003 0.246
    model gpu mi325x tpot_ms 64 0.146 0.345 -0.012 0.285
    model gpu mi325x output_tokens_per_s 64 0.138 0.505 0.008 0.287
    model gpu mi355x ttft_ms 64 0.186 0.556 -0.036 0.437
    model gpu mi355x tpot_ms 64 0.142 0.402 -0.059 0.377
    model gpu mi355x output_tokens_per_s 64 0.157 0.571 0.094 0.353
    model vendor amd ttft_ms 198 0.179 0.451 -0.004 0.327
    model vendor amd tpot_ms 198 0.128 0.372 -0.04 0.33
    model vendor amd output_tokens_per_s 237 0.13 0.478 0.039 0.284
    model vendor nvidia ttft_ms 292 0.239 0.706 0.045 0.534
    model vendor nvidia tpot_ms 545 0.128 0.356 0.005 0.272
    model vendor nvidia output_tokens_per_s 354 0.103 0.32 0.006 0.217
    model engine sglang ttft_ms 111 0.222 0.759 -0.178 0.809
    model engine sglang tpot_ms 133 0.181 0.415 -0.133 0.39
    model engine sglang output_tokens_per_s 111 0.282 0.686 0.266 0.399
    model engine trtllm ttft_ms 118 0.265 0.656 -0.093 0.609
    model engine trtllm tpot_ms 219 0.165 0.337 -0.035 0.296
    model engine trtllm output_tokens_per_s 180 0.113 0.385 0.08 0.25
    model engine vllm ttft_ms 261 0.173 0.524 0.102 0.351
    model engine vllm tpot_ms 391 0.116 0.352 0.028 0.235
    model engine vllm output_tokens_per_s 300 0.094 0.226 -0.028 0.17
    model kind dense ttft_ms 188 0.203 0.656 0.054 0.485
    model kind dense tpot_ms 305 0.083 0.213 -0.02 0.171
    model kind dense output_tokens_per_s 289 0.092 0.192 -0.007 0.149
    model kind moe tpot_ms 55 0.301 0.524 0.019 0.488
    model kind moe+latent ttft_ms 140 0.22 0.746 -0.17 0.624
    model kind moe+latent tpot_ms 155 0.218 0.435 -0.176 0.416
    model kind moe+latent output_tokens_per_s 140 0.265 0.691 0.25 0.39
    model kind moe+window ttft_ms 162 0.193 0.51 0.132 0.351
    model kind moe+window tpot_ms 228 0.16 0.358 0.11 0.288
    model kind moe+window output_tokens_per_s 162 0.124 0.346 -0.008 0.255
    gpu all all ttft_ms 490 0.178 0.558 -0.024 0.383
    gpu all all tpot_ms 743 0.107 0.321 -0.001 0.232
    gpu all all output_tokens_per_s 591 0.079 0.228 -0.003 0.163
    gpu gpu b200 ttft_ms 114 0.318 0.756 -0.181 1.137
    gpu gpu b200 tpot_ms 151 0.156 0.392 0.117 0.275
    gpu gpu b200 output_tokens_per_s 128 0.101 0.263 -0.063 0.222
    gpu gpu h100-sxm ttft_ms 39 0.259 0.436 0.255 0.308
    gpu gpu h100-sxm tpot_ms 192 0.108 0.328 -0.037 0.24
    gpu gpu h100-sxm output_tokens_per_s 64 0.06 0.133 -0.002 0.096
    gpu gpu h200-sxm ttft_ms 139 0.181 0.474 -0.114 0.377
    gpu gpu h200-sxm tpot_ms 202 0.114 0.32 -0.021 0.239
    gpu gpu h200-sxm output_tokens_per_s 162 0.075 0.238 -0.019 0.172
    gpu gpu mi300x ttft_ms 70 0.12 0.32 0.053 0.212
    gpu gpu mi300x tpot_ms 70 0.068 0.13 -0.035 0.112
    gpu gpu mi300x output_tokens_per_s 109 0.073 0.168 0.063 0.125
    gpu gpu mi325x ttft_ms 64 0.082 0.317 -0.015 0.219
    gpu gpu mi325x tpot_ms 64 0.079 0.156 0.052 0.117
    gpu gpu mi325x output_tokens_per_s 64 0.078 0.144 -0.058 0.131
    gpu gpu mi355x ttft_ms 64 0.125 0.45 0.013 0.353
    gpu gpu mi355x tpot_ms 64 0.148 0.271 -0.054 0.229
    gpu gpu mi355x output_tokens_per_s 64 0.128 0.331 0.039 0.228
    gpu vendor amd ttft_ms 198 0.111 0.353 0.012 0.264
    gpu vendor amd tpot_ms 198 0.081 0.208 -0.005 0.159
    gpu vendor amd output_tokens_per_s 237 0.082 0.222 0.032 0.149
    gpu vendor nvidia ttft_ms 292 0.22 0.707 -0.089 0.555
    gpu vendor nvidia tpot_ms 545 0.123 0.362 0.003 0.258
    gpu vendor nvidia output_tokens_per_s 354 0.078 0.237 -0.024 0.176
    gpu engine sglang ttft_ms 111 0.205 0.735 -0.051 0.699
    gpu engine sglang tpot_ms 133 0.123 0.311 0.004 0.243
    gpu engine sglang output_tokens_per_s 111 0.114 0.326 -0.018 0.26
    gpu engine trtllm ttft_ms 118 0.293 0.681 -0.181 0.655
    gpu engine trtllm tpot_ms 219 0.118 0.37 -0.009 0.251
    gpu engine trtllm output_tokens_per_s 180 0.079 0.249 -0.025 0.178
    gpu engine vllm ttft_ms 261 0.13 0.354 0.013 0.266
    gpu engine vllm tpot_ms 391 0.098 0.292 -0.001 0.205
    gpu engine vllm output_tokens_per_s 300 0.074 0.169 0.007 0.131
    gpu kind dense ttft_ms 188 0.167 0.662 0.01 0.396
    gpu kind dense tpot_ms 305 0.077 0.19 -0.025 0.146
    gpu kind dense output_tokens_per_s 289 0.067 0.165 -0.006 0.12
    gpu kind moe tpot_ms 55 0.36 0.538 -0.101 0.501
    gpu kind moe+latent ttft_ms 140 0.211 0.716 -0.111 0.612
    gpu kind moe+latent tpot_ms 155 0.152 0.354 0.028 0.26
    gpu kind moe+latent output_tokens_per_s 140 0.134 0.319 -0.02 0.259
    gpu kind moe+window ttft_ms 162 0.138 0.365 -0.022 0.3
    gpu kind moe+window tpot_ms 228 0.115 0.3 0.046 0.2
    gpu kind moe+window output_tokens_per_s 162 0.093 0.211 0.011 0.156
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
