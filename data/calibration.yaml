# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
serving:
  inputs_sha256: cbd83a3e48b2137782084f1cd423c142f8b1a1322fbc743a97cc205265f11d82
  constants:
    weight_bandwidth:
      typical: 0.84633
      shifts: {vendor=amd: -0.246, vendor=nvidia: 0.26, architecture=ada: -0.322, architecture=ampere: -0.089, architecture=blackwell: -0.162,
        architecture=cdna2: -0.68, architecture=cdna3: -0.196, architecture=cdna4: -0.05, architecture=hopper: 0.422,
        engine=sglang: 0.105, engine=trtllm: 0.096, engine=vllm: -0.187, stack=ada/trtllm: -0.322, stack=ampere/trtllm: 0.025,
        stack=ampere/vllm: -0.114, stack=blackwell/sglang: -0.037, stack=blackwell/trtllm: 0.021, stack=blackwell/vllm: -0.146,
        stack=cdna2/vllm: -0.68, stack=cdna3/sglang: 0.015, stack=cdna3/vllm: -0.212, stack=cdna4/sglang: 0.005,
        stack=cdna4/vllm: -0.055, stack=hopper/sglang: 0.122, stack=hopper/trtllm: 0.075, stack=hopper/vllm: 0.225}
    expert_bandwidth:
      typical: 0.76281
      shifts: {vendor=amd: -0.109, vendor=nvidia: 0.116, architecture=ada: 0.029, architecture=ampere: -0.01, architecture=blackwell: 0.153,
        architecture=cdna2: -0.678, architecture=cdna3: -0.129, architecture=cdna4: 0.02, architecture=hopper: -0.037,
        engine=sglang: -0.484, engine=trtllm: 0.307, engine=vllm: 0.184, stack=ada/trtllm: 0.029, stack=ampere/trtllm: 0.022,
        stack=ampere/vllm: -0.032, stack=blackwell/sglang: -0.23, stack=blackwell/trtllm: 0.044, stack=blackwell/vllm: 0.339,
        stack=cdna2/vllm: -0.678, stack=cdna3/sglang: -0.125, stack=cdna3/vllm: -0.004, stack=cdna4/sglang: -0.201,
        stack=cdna4/vllm: 0.22, stack=hopper/sglang: 0.071, stack=hopper/trtllm: 0.263, stack=hopper/vllm: -0.371}
    weight_only_bandwidth:
      typical: 0.62553
      shifts: {vendor=amd: -0.088, vendor=nvidia: -0.111, architecture=blackwell: -0.951, architecture=cdna3: -0.088,
        architecture=hopper: 0.841, engine=trtllm: -0.101, engine=vllm: -0.097, stack=blackwell/vllm: -0.951, stack=cdna3/vllm: -0.088,
        stack=hopper/trtllm: -0.101, stack=hopper/vllm: 0.942}
    cache_bandwidth:
      typical: 0.91605
      shifts: {vendor=amd: 0.007, vendor=nvidia: 0.109, architecture=ada: -0.078, architecture=ampere: -0.182, architecture=blackwell: -0.102,
        architecture=cdna2: -0.06, architecture=cdna3: 0.023, architecture=cdna4: -0.016, architecture=hopper: 0.211,
        engine=sglang: 0.005, engine=trtllm: 0.096, engine=vllm: 0.015, stack=ada/trtllm: -0.078, stack=ampere/trtllm: -0.149,
        stack=ampere/vllm: -0.033, stack=blackwell/sglang: -0.014, stack=blackwell/trtllm: -0.083, stack=blackwell/vllm: -0.006,
        stack=cdna2/vllm: -0.06, stack=cdna3/sglang: -0.004, stack=cdna3/vllm: 0.027, stack=cdna4/sglang: -0.013,
        stack=cdna4/vllm: -0.003, stack=hopper/sglang: 0.035, stack=hopper/trtllm: 0.179, stack=hopper/vllm: -0.003}
    latent_bandwidth:
      typical: 0.54633
      shifts: {vendor=amd: -0.552, vendor=nvidia: 0.376, architecture=blackwell: -0.493, architecture=cdna3: -0.142,
        architecture=cdna4: -0.41, architecture=hopper: 0.869, engine=sglang: -0.457, engine=trtllm: 0.012, engine=vllm: 0.268,
        stack=blackwell/sglang: -0.551, stack=blackwell/trtllm: -0.055, stack=blackwell/vllm: 0.113, stack=cdna3/sglang: -0.142,
        stack=cdna4/sglang: -0.41, stack=hopper/sglang: 0.646, stack=hopper/trtllm: 0.067, stack=hopper/vllm: 0.155}
    idle_heads:
      typical: 7.4726
      shifts: {vendor=amd: 0.271, vendor=nvidia: -0.219, architecture=ada: 0.002, architecture=ampere: 0.014, architecture=blackwell: -0.136,
        architecture=cdna2: 0.036, architecture=cdna3: 0.19, architecture=cdna4: 0.081, architecture=hopper: -0.083,
        engine=sglang: 0.102, engine=trtllm: -0.038, engine=vllm: -0.012, stack=ada/trtllm: 0.002, stack=ampere/trtllm: 0.007,
        stack=ampere/vllm: 0.007, stack=blackwell/sglang: -0.117, stack=blackwell/trtllm: -0.032, stack=blackwell/vllm: 0.013,
        stack=cdna2/vllm: 0.036, stack=cdna3/sglang: 0.238, stack=cdna3/vllm: -0.048, stack=cdna4/sglang: 0.063,
        stack=cdna4/vllm: 0.018, stack=hopper/sglang: -0.082, stack=hopper/trtllm: -0.007, stack=hopper/vllm: 0.006}
    padded_tokens:
      typical: 116.8
      shifts: {vendor=amd: 0.184, vendor=nvidia: -0.16, architecture=ada: 0.017, architecture=ampere: 0.289, architecture=blackwell: 0.026,
        architecture=cdna2: 0.123, architecture=cdna3: 0.025, architecture=cdna4: 0.159, architecture=hopper: -0.186,
        engine=sglang: 0.018, engine=trtllm: -0.081, engine=vllm: 0.086, stack=ada/trtllm: 0.017, stack=ampere/trtllm: 0.345,
        stack=ampere/vllm: -0.056, stack=blackwell/sglang: -0.005, stack=blackwell/trtllm: 0.062, stack=blackwell/vllm: -0.031,
        stack=cdna2/vllm: 0.123, stack=cdna3/sglang: 0.029, stack=cdna3/vllm: -0.004, stack=cdna4/sglang: 0.005,
        stack=cdna4/vllm: 0.154, stack=hopper/sglang: -0.01, stack=hopper/trtllm: -0.142, stack=hopper/vllm: -0.033}
    dense_rate:
      typical: 0.8235
      shifts: {vendor=amd: -0.055, vendor=nvidia: 0.015, architecture=ada: -0.112, architecture=ampere: 0.44, architecture=blackwell: -0.333,
        architecture=cdna2: -0.434, architecture=cdna3: -0.046, architecture=cdna4: -0.009, architecture=hopper: 0.347,
        engine=sglang: 0.049, engine=trtllm: 0.145, engine=vllm: -0.234, stack=ada/trtllm: -0.112, stack=ampere/trtllm: 0.03,
        stack=ampere/vllm: 0.41, stack=blackwell/sglang: -0.028, stack=blackwell/trtllm: -0.131, stack=blackwell/vllm: -0.174,
        stack=cdna2/vllm: -0.434, stack=cdna3/sglang: -0.042, stack=cdna3/vllm: -0.005, stack=cdna4/sglang: 0.013,
        stack=cdna4/vllm: -0.022, stack=hopper/sglang: 0.105, stack=hopper/trtllm: 0.276, stack=hopper/vllm: -0.034}
    expert_rate:
      typical: 0.46524
      shifts: {vendor=amd: 0.068, vendor=nvidia: -0.088, architecture=ada: 0.172, architecture=ampere: 0.3, architecture=blackwell: -0.072,
        architecture=cdna2: -0.47, architecture=cdna3: 0.141, architecture=cdna4: -0.073, architecture=hopper: -0.016,
        engine=sglang: 0.006, engine=trtllm: 0.225, engine=vllm: -0.251, stack=ada/trtllm: 0.172, stack=ampere/trtllm: 0.353,
        stack=ampere/vllm: -0.054, stack=blackwell/sglang: -0.119, stack=blackwell/trtllm: 0.177, stack=blackwell/vllm: -0.13,
        stack=cdna2/vllm: -0.47, stack=cdna3/vllm: 0.14, stack=cdna4/sglang: 0.055, stack=cdna4/vllm: -0.128, stack=hopper/sglang: 0.07,
        stack=hopper/trtllm: 0.048, stack=hopper/vllm: -0.134}
    fp4_rate:
      typical: 0.76373
      shifts: {vendor=amd: -0.287, vendor=nvidia: 0.298, architecture=blackwell: 0.298, architecture=cdna4: -0.287,
        engine=sglang: 0.316, engine=trtllm: -0.017, engine=vllm: -0.288, stack=blackwell/sglang: 0.016, stack=blackwell/trtllm: -0.017,
        stack=blackwell/vllm: 0.299, stack=cdna4/sglang: 0.3, stack=cdna4/vllm: -0.586}
    weight_only_rate:
      typical: 0.92647
      shifts: {vendor=amd: 0.099, vendor=nvidia: 0.068, architecture=blackwell: -0.045, architecture=cdna3: 0.099,
        architecture=hopper: 0.114, engine=trtllm: 0.097, engine=vllm: 0.07, stack=blackwell/vllm: -0.045, stack=cdna3/vllm: 0.099,
        stack=hopper/trtllm: 0.097, stack=hopper/vllm: 0.017}
    prefill_attention_rate:
      typical: 0.71401
      shifts: {vendor=amd: 0.073, vendor=nvidia: 0.028, architecture=ada: -0.009, architecture=ampere: 0.037, architecture=blackwell: -0.062,
        architecture=cdna2: -0.005, architecture=cdna3: 0.005, architecture=cdna4: 0.068, architecture=hopper: 0.09,
        engine=sglang: 0.027, engine=trtllm: 0.094, engine=vllm: -0.021, stack=ada/trtllm: -0.009, stack=ampere/trtllm: 0.019,
        stack=ampere/vllm: 0.017, stack=blackwell/sglang: -0.042, stack=blackwell/trtllm: 0.027, stack=blackwell/vllm: -0.047,
        stack=cdna2/vllm: -0.005, stack=cdna3/vllm: 0.006, stack=cdna4/sglang: 0.037, stack=cdna4/vllm: 0.031, stack=hopper/sglang: 0.033,
        stack=hopper/trtllm: 0.068, stack=hopper/vllm: -0.01}
    decode_attention_rate:
      typical: 0.11205
      shifts: {vendor=amd: -0.122, vendor=nvidia: 0.055, architecture=blackwell: 0.278, architecture=cdna2: -0.014,
        architecture=cdna3: -0.068, architecture=cdna4: -0.054, architecture=hopper: -0.223, engine=sglang: -0.073,
        engine=trtllm: 0.183, engine=vllm: -0.177, stack=blackwell/sglang: 0.123, stack=blackwell/trtllm: 0.155,
        stack=cdna2/vllm: -0.014, stack=cdna3/sglang: -0.212, stack=cdna3/vllm: 0.144, stack=cdna4/sglang: -0.109,
        stack=cdna4/vllm: 0.056, stack=hopper/sglang: 0.125, stack=hopper/trtllm: 0.028, stack=hopper/vllm: -0.376}
    overlap:
      typical: 5.2687
      shifts: {vendor=amd: 0.169, vendor=nvidia: 0.198, architecture=ada: -0.018, architecture=ampere: -0.099, architecture=blackwell: 0.136,
        architecture=cdna2: -0.057, architecture=cdna3: 0.114, architecture=cdna4: 0.055, architecture=hopper: 0.062,
        engine=sglang: 0.177, engine=trtllm: 0.162, engine=vllm: 0.028, stack=ada/trtllm: -0.018, stack=ampere/trtllm: -0.083,
        stack=ampere/vllm: -0.017, stack=blackwell/sglang: 0.023, stack=blackwell/trtllm: 0.089, stack=blackwell/vllm: 0.025,
        stack=cdna2/vllm: -0.057, stack=cdna3/sglang: 0.081, stack=cdna3/vllm: 0.033, stack=cdna4/sglang: 0.042,
        stack=cdna4/vllm: 0.013, stack=hopper/sglang: 0.032, stack=hopper/trtllm: 0.073, stack=hopper/vllm: -0.044}
    routing_exponent:
      typical: 0.882
      shifts: {}
    expert_imbalance:
      typical: 0.13833
      shifts: {engine=sglang: -0.08, engine=trtllm: 0.109, engine=vllm: 0.012}
    step_us:
      typical: 295.88
      shifts: {vendor=amd: -0.032, vendor=nvidia: 0.031, architecture=ada: 0.011, architecture=ampere: 0.041, architecture=blackwell: -0.085,
        architecture=cdna2: 0.048, architecture=cdna4: -0.033, architecture=hopper: 0.115, engine=sglang: -0.036,
        engine=trtllm: 0.094, engine=vllm: -0.06, stack=ada/trtllm: 0.011, stack=ampere/trtllm: 0.02, stack=ampere/vllm: 0.021,
        stack=blackwell/trtllm: -0.104, stack=blackwell/vllm: 0.018, stack=cdna2/vllm: 0.048, stack=cdna3/sglang: 0.012,
        stack=cdna3/vllm: -0.01, stack=cdna4/sglang: -0.006, stack=cdna4/vllm: -0.026, stack=hopper/sglang: -0.042,
        stack=hopper/trtllm: 0.198, stack=hopper/vllm: -0.041}
    layer_us:
      typical: 41.986
      shifts: {vendor=amd: 0.087, vendor=nvidia: -0.096, architecture=ada: 0.039, architecture=ampere: 0.512, architecture=blackwell: -0.084,
        architecture=cdna2: 1.028, architecture=cdna3: 0.103, architecture=cdna4: -0.016, architecture=hopper: -0.012,
        engine=sglang: 0.088, engine=trtllm: -0.235, engine=vllm: 0.138, stack=ada/trtllm: 0.039, stack=ampere/trtllm: 0.226,
        stack=ampere/vllm: 0.286, stack=blackwell/sglang: 0.017, stack=blackwell/trtllm: -0.175, stack=blackwell/vllm: 0.074,
        stack=cdna2/vllm: 1.028, stack=cdna3/sglang: 0.261, stack=cdna3/vllm: -0.158, stack=cdna4/sglang: -0.095,
        stack=cdna4/vllm: 0.078, stack=hopper/sglang: -0.096, stack=hopper/trtllm: -0.06, stack=hopper/vllm: 0.144}
    batched_layer_us:
      typical: 30.899
      shifts: {vendor=amd: 0.121, vendor=nvidia: -0.02, architecture=ada: 0.01, architecture=ampere: 0.065, architecture=blackwell: -0.105,
        architecture=cdna2: 0.08, architecture=cdna3: 0.08, architecture=cdna4: 0.042, architecture=hopper: 0.085,
        engine=sglang: 0.009, engine=trtllm: -0.045, engine=vllm: 0.137, stack=ada/trtllm: 0.01, stack=ampere/trtllm: 0.048,
        stack=ampere/vllm: 0.017, stack=blackwell/sglang: 0.02, stack=blackwell/trtllm: -0.034, stack=blackwell/vllm: -0.091,
        stack=cdna2/vllm: 0.08, stack=cdna3/sglang: 0.019, stack=cdna3/vllm: 0.06, stack=cdna4/sglang: -0.015, stack=cdna4/vllm: 0.057,
        stack=hopper/sglang: -0.015, stack=hopper/trtllm: -0.011, stack=hopper/vllm: 0.111}
    quantised_layer_us:
      typical: 10.203
      shifts: {vendor=amd: 0.084, vendor=nvidia: -0.061, architecture=ada: 0.01, architecture=blackwell: 0.178,
        architecture=cdna3: -0.022, architecture=cdna4: 0.107, architecture=hopper: -0.239, engine=sglang: 0.018,
        engine=trtllm: 0.09, engine=vllm: -0.084, stack=ada/trtllm: 0.01, stack=blackwell/sglang: 0.019, stack=blackwell/trtllm: 0.25,
        stack=blackwell/vllm: -0.09, stack=cdna3/sglang: 0.028, stack=cdna3/vllm: -0.051, stack=cdna4/sglang: -0.015,
        stack=cdna4/vllm: 0.122, stack=hopper/sglang: -0.014, stack=hopper/trtllm: -0.16, stack=hopper/vllm: -0.065}
    expert_layer_us:
      typical: 27.491
      shifts: {vendor=amd: 0.049, vendor=nvidia: -0.038, architecture=ada: -0.009, architecture=ampere: 0.039, architecture=blackwell: -0.247,
        architecture=cdna2: 0.032, architecture=cdna3: 0.212, architecture=cdna4: -0.162, architecture=hopper: 0.209,
        engine=sglang: 0.023, engine=trtllm: 0.051, engine=vllm: -0.062, stack=ada/trtllm: -0.009, stack=ampere/trtllm: 0.006,
        stack=ampere/vllm: 0.034, stack=blackwell/sglang: 0.006, stack=blackwell/trtllm: -0.226, stack=blackwell/vllm: -0.027,
        stack=cdna2/vllm: 0.032, stack=cdna3/sglang: 0.1, stack=cdna3/vllm: 0.112, stack=cdna4/sglang: -0.031, stack=cdna4/vllm: -0.131,
        stack=hopper/sglang: -0.051, stack=hopper/trtllm: 0.277, stack=hopper/vllm: -0.017}
    latent_layer_us:
      typical: 26.684
      shifts: {vendor=amd: 0.046, vendor=nvidia: -0.107, architecture=blackwell: -0.016, architecture=cdna3: 0.081,
        architecture=cdna4: -0.035, architecture=hopper: -0.091, engine=sglang: -0.189, engine=trtllm: 0.213, engine=vllm: -0.086,
        stack=blackwell/sglang: 0.007, stack=blackwell/trtllm: 0.116, stack=blackwell/vllm: -0.139, stack=cdna3/sglang: 0.081,
        stack=cdna4/sglang: -0.035, stack=hopper/sglang: -0.241, stack=hopper/trtllm: 0.097, stack=hopper/vllm: 0.053}
    eager_layer_us:
      typical: 410.24
      shifts: {vendor=amd: 0.015, vendor=nvidia: 0.018, architecture=ada: -0.013, architecture=ampere: -0.015, architecture=blackwell: -0.079,
        architecture=cdna3: 0.02, architecture=cdna4: -0.006, architecture=hopper: 0.097, engine=trtllm: 0.161,
        engine=vllm: -0.13, stack=ada/trtllm: -0.013, stack=ampere/trtllm: -0.015, stack=blackwell/sglang: -0.042,
        stack=blackwell/trtllm: 0.009, stack=blackwell/vllm: -0.046, stack=cdna3/sglang: 0.017, stack=cdna3/vllm: 0.003,
        stack=cdna4/sglang: 0.06, stack=cdna4/vllm: -0.066, stack=hopper/sglang: -0.033, stack=hopper/trtllm: 0.152,
        stack=hopper/vllm: -0.022}
    hidden_passes:
      typical: 41.995
      shifts: {vendor=amd: 0.08, vendor=nvidia: -0.035, architecture=ada: -0.103, architecture=ampere: -0.184, architecture=blackwell: 0.169,
        architecture=cdna2: 0.163, architecture=cdna3: 0.191, architecture=cdna4: -0.112, architecture=hopper: -0.204,
        engine=sglang: -0.064, engine=trtllm: -0.113, engine=vllm: 0.222, stack=ada/trtllm: -0.103, stack=ampere/trtllm: -0.07,
        stack=ampere/vllm: -0.114, stack=blackwell/sglang: 0.123, stack=blackwell/trtllm: -0.067, stack=blackwell/vllm: 0.113,
        stack=cdna2/vllm: 0.163, stack=cdna3/sglang: 0.058, stack=cdna3/vllm: 0.134, stack=cdna4/sglang: -0.126,
        stack=cdna4/vllm: 0.015, stack=hopper/sglang: -0.119, stack=hopper/trtllm: -0.047, stack=hopper/vllm: -0.039}
    routed_passes:
      typical: 5.2043
      shifts: {vendor=amd: -0.006, vendor=nvidia: 0.037, architecture=ada: -0.045, architecture=ampere: -0.008,
        architecture=blackwell: 0.091, architecture=cdna2: 0.011, architecture=cdna3: 0.05, architecture=cdna4: -0.056,
        architecture=hopper: -0.054, engine=sglang: 0.077, engine=trtllm: -0.159, engine=vllm: 0.112, stack=ada/trtllm: -0.045,
        stack=ampere/trtllm: -0.014, stack=ampere/vllm: 0.006, stack=blackwell/sglang: 0.255, stack=blackwell/trtllm: -0.146,
        stack=blackwell/vllm: -0.018, stack=cdna2/vllm: 0.011, stack=cdna3/sglang: 0.051, stack=cdna4/sglang: -0.12,
        stack=cdna4/vllm: 0.063, stack=hopper/sglang: -0.109, stack=hopper/trtllm: -0.013, stack=hopper/vllm: 0.068}
    sequence_us:
      typical: 5.6222
      shifts: {vendor=amd: 0.097, vendor=nvidia: -0.147, architecture=ada: -0.013, architecture=ampere: 0.052, architecture=blackwell: -0.109,
        architecture=cdna2: 0.075, architecture=cdna3: 0.084, architecture=cdna4: 0.013, architecture=hopper: -0.038,
        engine=sglang: 0.009, engine=trtllm: -0.112, engine=vllm: 0.054, stack=ada/trtllm: -0.013, stack=ampere/trtllm: 0.037,
        stack=ampere/vllm: 0.016, stack=blackwell/sglang: -0.015, stack=blackwell/trtllm: -0.038, stack=blackwell/vllm: -0.056,
        stack=cdna2/vllm: 0.075, stack=cdna3/sglang: 0.02, stack=cdna3/vllm: 0.064, stack=cdna4/sglang: 0.009, stack=cdna4/vllm: 0.005,
        stack=hopper/sglang: -0.004, stack=hopper/trtllm: -0.074, stack=hopper/vllm: 0.041}
    allreduce_latency:
      typical: 0.6991
      shifts: {vendor=amd: 0.054, vendor=nvidia: -0.124, architecture=ada: -0.007, architecture=ampere: 0.016, architecture=blackwell: -0.109,
        architecture=cdna2: 0.028, architecture=cdna3: 0.029, architecture=cdna4: 0.025, architecture=hopper: -0.015,
        engine=sglang: -0.024, engine=trtllm: -0.075, engine=vllm: 0.029, stack=ada/trtllm: -0.007, stack=ampere/trtllm: 0.006,
        stack=ampere/vllm: 0.01, stack=blackwell/sglang: -0.004, stack=blackwell/trtllm: -0.062, stack=blackwell/vllm: -0.043,
        stack=cdna2/vllm: 0.028, stack=cdna3/sglang: -0.005, stack=cdna3/vllm: 0.034, stack=cdna4/sglang: -0.007,
        stack=cdna4/vllm: 0.032, stack=hopper/sglang: -0.007, stack=hopper/trtllm: -0.013, stack=hopper/vllm: 0.006}
    allreduce_time:
      typical: 0.62246
      shifts: {vendor=amd: -0.21, vendor=nvidia: 0.109, architecture=ada: -0.807, architecture=ampere: 0.051, architecture=blackwell: -0.028,
        architecture=cdna2: 0.113, architecture=cdna3: 0.113, architecture=cdna4: -0.323, architecture=hopper: 0.137,
        engine=sglang: -0.063, engine=trtllm: 0.212, engine=vllm: -0.25, stack=ada/trtllm: -0.807, stack=ampere/trtllm: 0.038,
        stack=ampere/vllm: 0.013, stack=blackwell/sglang: 0.091, stack=blackwell/trtllm: -0.172, stack=blackwell/vllm: 0.052,
        stack=cdna2/vllm: 0.113, stack=cdna3/sglang: 0.055, stack=cdna3/vllm: 0.058, stack=cdna4/sglang: -0.096,
        stack=cdna4/vllm: -0.228, stack=hopper/sglang: -0.113, stack=hopper/trtllm: 0.384, stack=hopper/vllm: -0.134}
    short_message:
      typical: 0.74023
      shifts: {vendor=amd: -0.008, vendor=nvidia: -0.021, architecture=ada: -0.279, architecture=ampere: 0.034,
        architecture=blackwell: -0.008, architecture=cdna2: 0.065, architecture=cdna3: 0.02, architecture=cdna4: -0.029,
        architecture=hopper: -0.013, engine=sglang: 0.012, engine=trtllm: -0.021, engine=vllm: -0.021, stack=ada/trtllm: -0.279,
        stack=ampere/trtllm: 0.029, stack=ampere/vllm: 0.005, stack=blackwell/trtllm: -0.012, stack=blackwell/vllm: 0.004,
        stack=cdna2/vllm: 0.065, stack=cdna3/sglang: 0.012, stack=cdna3/vllm: 0.008, stack=cdna4/sglang: 0.006,
        stack=cdna4/vllm: -0.035, stack=hopper/sglang: -0.006, stack=hopper/trtllm: -0.009}
    stall_share:
      typical: 0.92845
      shifts: {vendor=amd: -0.322, vendor=nvidia: 0.447, architecture=blackwell: 0.651, architecture=cdna3: -0.124,
        architecture=cdna4: -0.197, architecture=hopper: -0.204, engine=sglang: -1.288, engine=trtllm: 0.679, engine=vllm: 0.735,
        stack=blackwell/sglang: 0.4, stack=blackwell/trtllm: 0.186, stack=blackwell/vllm: 0.065, stack=cdna3/sglang: -0.397,
        stack=cdna3/vllm: 0.272, stack=cdna4/sglang: -0.333, stack=cdna4/vllm: 0.136, stack=hopper/sglang: -0.958,
        stack=hopper/trtllm: 0.493, stack=hopper/vllm: 0.261}
    occupancy:
      typical: 0.96917
      shifts: {}
    serving_ms:
      typical: 24.733
      shifts: {vendor=amd: -0.05, vendor=nvidia: 0.072, architecture=ada: -0.064, architecture=ampere: -0.129, architecture=blackwell: 0.223,
        architecture=cdna2: 0.003, architecture=cdna4: -0.051, architecture=hopper: -0.152, engine=sglang: 0.174,
        engine=trtllm: 0.183, engine=vllm: -0.335, stack=ada/trtllm: -0.064, stack=ampere/trtllm: -0.114, stack=ampere/vllm: -0.015,
        stack=blackwell/sglang: 0.249, stack=blackwell/trtllm: 0.098, stack=blackwell/vllm: -0.123, stack=cdna2/vllm: 0.003,
        stack=cdna3/sglang: 0.011, stack=cdna3/vllm: -0.01, stack=cdna4/sglang: -0.007, stack=cdna4/vllm: -0.044,
        stack=hopper/sglang: -0.078, stack=hopper/trtllm: 0.085, stack=hopper/vllm: -0.158}
    tokenise_us:
      typical: 4.9669
      shifts: {vendor=amd: 0.086, vendor=nvidia: -0.039, architecture=ada: -0.008, architecture=ampere: -0.021,
        architecture=blackwell: 0.002, architecture=cdna3: 0.073, architecture=cdna4: 0.013, architecture=hopper: -0.041,
        engine=sglang: 0.131, engine=trtllm: -0.008, engine=vllm: -0.076, stack=ada/trtllm: -0.008, stack=ampere/trtllm: -0.016,
        stack=ampere/vllm: -0.005, stack=blackwell/sglang: 0.046, stack=blackwell/trtllm: -0.07, stack=blackwell/vllm: 0.026,
        stack=cdna3/sglang: 0.087, stack=cdna3/vllm: -0.014, stack=cdna4/sglang: 0.02, stack=cdna4/vllm: -0.007,
        stack=hopper/sglang: -0.022, stack=hopper/trtllm: 0.063, stack=hopper/vllm: -0.082}
    steps_ahead:
      typical: 2.2912
      shifts: {vendor=amd: 0.029, vendor=nvidia: 0.038, architecture=blackwell: 0.238, architecture=cdna3: 0.047,
        architecture=cdna4: -0.018, architecture=hopper: -0.2, engine=sglang: 0.015, engine=trtllm: 0.236, engine=vllm: -0.184,
        stack=blackwell/sglang: 0.269, stack=blackwell/trtllm: 0.084, stack=blackwell/vllm: -0.116, stack=cdna3/sglang: -0.126,
        stack=cdna3/vllm: 0.173, stack=cdna4/sglang: -0.027, stack=cdna4/vllm: 0.009, stack=hopper/sglang: -0.102,
        stack=hopper/trtllm: 0.152, stack=hopper/vllm: -0.25}
    prompts_ahead:
      typical: 0.21009
      shifts: {vendor=amd: 0.011, vendor=nvidia: -0.042, architecture=blackwell: -0.018, architecture=cdna3: 0.017,
        architecture=cdna4: -0.005, architecture=hopper: -0.024, engine=sglang: 0.042, engine=trtllm: -0.003, engine=vllm: -0.069,
        stack=blackwell/sglang: 0.013, stack=blackwell/trtllm: -0.025, stack=blackwell/vllm: -0.006, stack=cdna3/sglang: 0.024,
        stack=cdna3/vllm: -0.008, stack=cdna4/sglang: 0.007, stack=cdna4/vllm: -0.012, stack=hopper/sglang: -0.003,
        stack=hopper/trtllm: 0.022, stack=hopper/vllm: -0.043}
  errors: |
    series all all ttft_ms 490 0.155 0.542 -0.009 0.353
    series all all tpot_ms 743 0.064 0.219 0.001 0.157
    series all all output_tokens_per_s 591 0.059 0.194 0.009 0.128
    series all older ttft_ms 11 0.533 1.632 0.533 0.884
    series all older output_tokens_per_s 140 0.083 0.275 0.019 0.185
    series gpu a100-40gb output_tokens_per_s 18 0.073 0.185 -0.008 0.147
    series gpu a100-80gb ttft_ms 6 0.377 1.503 0.377 0.773
    series gpu a100-80gb output_tokens_per_s 30 0.086 0.3 0.013 0.214
    series gpu b200 ttft_ms 114 0.329 0.716 -0.083 0.987
    series gpu b200 tpot_ms 151 0.081 0.218 0.008 0.159
    series gpu b200 output_tokens_per_s 128 0.082 0.259 0.017 0.16
    series gpu h100-sxm ttft_ms 39 0.155 0.341 0.134 0.254
    series gpu h100-sxm tpot_ms 192 0.054 0.237 -0.005 0.16
    series gpu h100-sxm output_tokens_per_s 64 0.05 0.116 -0.006 0.094
    series gpu h200-sxm ttft_ms 139 0.152 0.486 -0.012 0.329
    series gpu h200-sxm tpot_ms 202 0.066 0.22 -0.011 0.171
    series gpu h200-sxm output_tokens_per_s 162 0.042 0.153 0.0 0.107
    series gpu l40s ttft_ms 5 0.617 1.547 0.617 0.901
    series gpu l40s output_tokens_per_s 22 0.106 0.65 -0.067 0.334
    series gpu mi250 output_tokens_per_s 70 0.08 0.206 0.031 0.148
    series gpu mi300x ttft_ms 70 0.114 0.282 0.007 0.21
    series gpu mi300x tpot_ms 70 0.046 0.137 -0.001 0.098
    series gpu mi300x output_tokens_per_s 109 0.055 0.178 0.028 0.113
    series gpu mi325x ttft_ms 64 0.087 0.307 -0.045 0.237
    series gpu mi325x tpot_ms 64 0.071 0.147 0.029 0.123
    series gpu mi325x output_tokens_per_s 64 0.062 0.164 -0.018 0.123
    series gpu mi355x ttft_ms 64 0.16 0.424 -0.013 0.321
    series gpu mi355x tpot_ms 64 0.086 0.276 0.003 0.198
    series gpu mi355x output_tokens_per_s 64 0.075 0.345 0.007 0.221
    series vendor amd ttft_ms 198 0.11 0.349 -0.015 0.245
    series vendor amd tpot_ms 198 0.057 0.198 0.007 0.128
    series vendor amd output_tokens_per_s 237 0.061 0.221 0.014 0.129
    series vendor nvidia ttft_ms 292 0.194 0.679 0.007 0.439
    series vendor nvidia tpot_ms 545 0.068 0.231 -0.004 0.161
    series vendor nvidia output_tokens_per_s 354 0.056 0.174 0.004 0.128
    series engine sglang ttft_ms 111 0.183 0.68 -0.107 0.654
    series engine sglang tpot_ms 133 0.108 0.264 -0.024 0.222
    series engine sglang output_tokens_per_s 111 0.135 0.349 0.023 0.25
    series engine trtllm ttft_ms 118 0.247 0.682 0.003 0.573
    series engine trtllm tpot_ms 219 0.062 0.228 0.004 0.149
    series engine trtllm output_tokens_per_s 180 0.059 0.159 -0.002 0.127
    series engine vllm ttft_ms 261 0.105 0.336 0.021 0.244
    series engine vllm tpot_ms 391 0.058 0.188 0.005 0.123
    series engine vllm output_tokens_per_s 300 0.047 0.128 0.01 0.097
    series kind dense ttft_ms 188 0.192 0.633 0.045 0.438
    series kind dense tpot_ms 305 0.044 0.137 -0.005 0.099
    series kind dense output_tokens_per_s 289 0.05 0.143 -0.007 0.098
    series kind moe tpot_ms 55 0.246 0.465 -0.034 0.391
    series kind moe+latent ttft_ms 140 0.187 0.665 -0.11 0.55
    series kind moe+latent tpot_ms 155 0.113 0.295 -0.035 0.221
    series kind moe+latent output_tokens_per_s 140 0.13 0.355 0.036 0.251
    series kind moe+window ttft_ms 162 0.098 0.284 0.002 0.215
    series kind moe+window tpot_ms 228 0.061 0.175 0.015 0.12
    series kind moe+window output_tokens_per_s 162 0.047 0.125 0.021 0.099
    model all all ttft_ms 490 0.196 0.624 0.006 0.437
    model all all tpot_ms 743 0.117 0.329 -0.015 0.26
    model all all output_tokens_per_s 591 0.107 0.351 0.024 0.216
    model all older ttft_ms 6 0.829 2.233 0.829 1.089
    model all older output_tokens_per_s 88 0.112 0.405 0.048 0.25
    model gpu a100-40gb output_tokens_per_s 10 0.106 0.271 0.035 0.19
    model gpu a100-80gb ttft_ms 3 0.856 1.749 0.856 0.901
    model gpu a100-80gb output_tokens_per_s 18 0.084 0.431 -0.052 0.202
    model gpu b200 ttft_ms 114 0.382 0.808 -0.08 0.972
    model gpu b200 tpot_ms 151 0.131 0.315 -0.038 0.259
    model gpu b200 output_tokens_per_s 128 0.122 0.313 0.096 0.223
    model gpu h100-sxm ttft_ms 39 0.278 0.622 0.278 0.416
    model gpu h100-sxm tpot_ms 192 0.087 0.31 0.031 0.202
    model gpu h100-sxm output_tokens_per_s 64 0.078 0.191 -0.055 0.142
    model gpu h200-sxm ttft_ms 139 0.16 0.53 0.034 0.351
    model gpu h200-sxm tpot_ms 202 0.121 0.309 -0.009 0.27
    model gpu h200-sxm output_tokens_per_s 162 0.091 0.289 -0.023 0.164
    model gpu l40s ttft_ms 3 0.802 2.156 0.802 0.986
    model gpu l40s output_tokens_per_s 14 0.187 0.797 0.002 1.427
    model gpu mi250 output_tokens_per_s 46 0.127 0.272 0.075 0.198
    model gpu mi300x ttft_ms 70 0.181 0.389 -0.034 0.295
    model gpu mi300x tpot_ms 70 0.093 0.331 -0.081 0.275
    model gpu mi300x output_tokens_per_s 109 0.11 0.404 0.07 0.233
    model gpu mi325x ttft_ms 64 0.134 0.272 -0.01 0.245
    model gpu mi325x tpot_ms 64 0.104 0.337 -0.022 0.256
    model gpu mi325x output_tokens_per_s 64 0.112 0.485 0.033 0.261
    model gpu mi355x ttft_ms 64 0.23 0.568 -0.075 0.386
    model gpu mi355x tpot_ms 64 0.16 0.416 -0.066 0.383
    model gpu mi355x output_tokens_per_s 64 0.161 0.574 0.077 0.348
    model vendor amd ttft_ms 198 0.179 0.412 -0.04 0.324
    model vendor amd tpot_ms 198 0.118 0.381 -0.057 0.337
    model vendor amd output_tokens_per_s 237 0.121 0.44 0.057 0.28
    model vendor nvidia ttft_ms 292 0.234 0.739 0.026 0.593
    model vendor nvidia tpot_ms 545 0.117 0.312 0.004 0.249
    model vendor nvidia output_tokens_per_s 354 0.1 0.294 -0.003 0.182
    model engine sglang ttft_ms 111 0.238 0.771 -0.228 0.869
    model engine sglang tpot_ms 133 0.192 0.408 -0.144 0.387
    model engine sglang output_tokens_per_s 111 0.285 0.647 0.27 0.393
    model engine trtllm ttft_ms 118 0.272 0.666 0.016 0.62
    model engine trtllm tpot_ms 219 0.128 0.321 -0.011 0.262
    model engine trtllm output_tokens_per_s 180 0.113 0.326 0.048 0.206
    model engine vllm ttft_ms 261 0.162 0.494 0.095 0.325
    model engine vllm tpot_ms 391 0.098 0.295 0.016 0.201
    model engine vllm output_tokens_per_s 300 0.08 0.199 -0.018 0.153
    model kind dense ttft_ms 188 0.255 0.703 0.129 0.533
    model kind dense tpot_ms 305 0.083 0.204 -0.016 0.165
    model kind dense output_tokens_per_s 289 0.092 0.189 -0.012 0.153
    model kind moe tpot_ms 55 0.301 0.508 -0.115 0.459
    model kind moe+latent ttft_ms 140 0.231 0.753 -0.219 0.648
    model kind moe+latent tpot_ms 155 0.174 0.408 -0.141 0.387
    model kind moe+latent output_tokens_per_s 140 0.229 0.649 0.178 0.386
    model kind moe+window ttft_ms 162 0.156 0.391 0.052 0.277
    model kind moe+window tpot_ms 228 0.118 0.307 0.062 0.247
    model kind moe+window output_tokens_per_s 162 0.091 0.289 -0.001 0.203
    gpu all all ttft_ms 490 0.177 0.567 -0.03 0.397
    gpu all all tpot_ms 743 0.106 0.321 -0.009 0.241
    gpu all all output_tokens_per_s 591 0.086 0.259 0.005 0.161
    gpu gpu b200 ttft_ms 114 0.304 0.766 -0.189 1.136
    gpu gpu b200 tpot_ms 151 0.152 0.398 0.106 0.283
    gpu gpu b200 output_tokens_per_s 128 0.105 0.262 -0.058 0.2
    gpu gpu h100-sxm ttft_ms 39 0.27 0.391 0.256 0.286
    gpu gpu h100-sxm tpot_ms 192 0.114 0.321 -0.05 0.246
    gpu gpu h100-sxm output_tokens_per_s 64 0.071 0.13 -0.004 0.113
    gpu gpu h200-sxm ttft_ms 139 0.179 0.424 -0.098 0.381
    gpu gpu h200-sxm tpot_ms 202 0.111 0.32 -0.045 0.27
    gpu gpu h200-sxm output_tokens_per_s 162 0.087 0.297 0.012 0.186
    gpu gpu mi300x ttft_ms 70 0.118 0.333 0.04 0.248
    gpu gpu mi300x tpot_ms 70 0.056 0.133 -0.037 0.115
    gpu gpu mi300x output_tokens_per_s 109 0.071 0.176 0.063 0.126
    gpu gpu mi325x ttft_ms 64 0.145 0.367 -0.071 0.262
    gpu gpu mi325x tpot_ms 64 0.078 0.16 0.039 0.107
    gpu gpu mi325x output_tokens_per_s 64 0.068 0.135 -0.03 0.121
    gpu gpu mi355x ttft_ms 64 0.144 0.427 0.039 0.337
    gpu gpu mi355x tpot_ms 64 0.138 0.271 -0.037 0.208
    gpu gpu mi355x output_tokens_per_s 64 0.124 0.382 0.033 0.212
    gpu vendor amd ttft_ms 198 0.133 0.387 -0.004 0.281
    gpu vendor amd tpot_ms 198 0.08 0.203 -0.01 0.154
    gpu vendor amd output_tokens_per_s 237 0.079 0.213 0.036 0.145
    gpu vendor nvidia ttft_ms 292 0.225 0.714 -0.072 0.505
    gpu vendor nvidia tpot_ms 545 0.122 0.364 -0.008 0.27
    gpu vendor nvidia output_tokens_per_s 354 0.088 0.268 -0.008 0.173
    gpu engine sglang ttft_ms 111 0.208 0.751 -0.075 0.673
    gpu engine sglang tpot_ms 133 0.09 0.26 -0.009 0.227
    gpu engine sglang output_tokens_per_s 111 0.114 0.307 -0.001 0.233
    gpu engine trtllm ttft_ms 118 0.285 0.662 -0.208 0.589
    gpu engine trtllm tpot_ms 219 0.137 0.398 -0.024 0.299
    gpu engine trtllm output_tokens_per_s 180 0.097 0.322 -0.008 0.207
    gpu engine vllm ttft_ms 261 0.142 0.362 0.008 0.271
    gpu engine vllm tpot_ms 391 0.096 0.289 -0.006 0.207
    gpu engine vllm output_tokens_per_s 300 0.072 0.165 0.013 0.126
    gpu kind dense ttft_ms 188 0.174 0.642 0.021 0.407
    gpu kind dense tpot_ms 305 0.077 0.197 -0.034 0.149
    gpu kind dense output_tokens_per_s 289 0.068 0.157 -0.0 0.12
    gpu kind moe tpot_ms 55 0.347 0.523 -0.08 0.479
    gpu kind moe+latent ttft_ms 140 0.238 0.725 -0.104 0.612
    gpu kind moe+latent tpot_ms 155 0.137 0.303 -0.01 0.246
    gpu kind moe+latent output_tokens_per_s 140 0.137 0.319 0.014 0.261
    gpu kind moe+window ttft_ms 162 0.149 0.349 -0.048 0.273
    gpu kind moe+window tpot_ms 228 0.121 0.33 0.039 0.256
    gpu kind moe+window output_tokens_per_s 162 0.096 0.288 0.015 0.164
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
