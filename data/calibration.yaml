# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: left_out, by, name, metric, count, median, p90, bias, log_half_width.
serving:
  inputs_sha256: 1f7f2a538f924ce4a9d952c1d8fce189f550c4437d3346e49c08763341cb6c52
  constants:
    weight_bandwidth:
      typical: 0.77497
      shifts: {vendor=amd: -0.316, vendor=nvidia: 0.277, architecture=ampere: -0.501, architecture=blackwell: 0.051,
        architecture=blackwell-rtx: 0.137, architecture=cdna2: -0.646, architecture=cdna3: -0.323, architecture=cdna4: 0.006,
        architecture=hopper: 0.59, engine=atom: -0.11, engine=sglang: -0.119, engine=trtllm: -0.005, engine=vllm: 0.195,
        stack=ada/trtllm: -0.102, stack=ampere/sglang: 0.125, stack=ampere/trtllm: -0.486, stack=ampere/vllm: -0.139,
        stack=blackwell-rtx/sglang: 0.133, stack=blackwell-rtx/vllm: 0.004, stack=blackwell/sglang: 0.239, stack=blackwell/trtllm: 0.163,
        stack=blackwell/vllm: -0.351, stack=cdna2/vllm: -0.646, stack=cdna3/sglang: -0.627, stack=cdna3/vllm: 0.304,
        stack=cdna4/atom: -0.11, stack=cdna4/sglang: -0.13, stack=cdna4/vllm: 0.247, stack=hopper/sglang: 0.142,
        stack=hopper/trtllm: 0.317, stack=hopper/vllm: 0.13}
    expert_bandwidth:
      typical: 0.87151
      shifts: {vendor=amd: -0.05, vendor=nvidia: 0.139, architecture=ada: 0.009, architecture=ampere: 0.037, architecture=blackwell: 0.203,
        architecture=blackwell-rtx: 0.342, architecture=cdna3: 0.061, architecture=cdna4: -0.111, architecture=hopper: -0.452,
        engine=atom: 0.274, engine=sglang: -0.245, engine=trtllm: -0.084, engine=vllm: 0.144, stack=ada/trtllm: 0.004,
        stack=ada/vllm: 0.009, stack=ampere/sglang: 0.072, stack=ampere/vllm: -0.035, stack=blackwell-rtx/sglang: 0.235,
        stack=blackwell-rtx/vllm: 0.107, stack=blackwell/sglang: 0.376, stack=blackwell/trtllm: -0.244, stack=blackwell/vllm: 0.071,
        stack=cdna3/sglang: 0.076, stack=cdna3/vllm: -0.015, stack=cdna4/atom: 0.274, stack=cdna4/sglang: -0.439,
        stack=cdna4/vllm: 0.054, stack=hopper/sglang: -0.565, stack=hopper/trtllm: 0.16, stack=hopper/vllm: -0.047}
    weight_only_bandwidth:
      typical: 0.74119
      shifts: {vendor=amd: -0.486, vendor=nvidia: 0.381, architecture=ada: 0.163, architecture=ampere: 0.402, architecture=blackwell: -0.013,
        architecture=cdna3: -0.58, architecture=cdna4: 0.094, architecture=hopper: -0.171, engine=trtllm: -0.517,
        engine=vllm: 0.411, stack=ada/vllm: 0.163, stack=ampere/vllm: 0.402, stack=blackwell/vllm: -0.013, stack=cdna3/vllm: -0.58,
        stack=cdna4/vllm: 0.094, stack=hopper/trtllm: -0.517, stack=hopper/vllm: 0.346}
    int4_bandwidth:
      typical: 0.4554
      shifts: {vendor=amd: -1.186, vendor=nvidia: 1.053, architecture=ada: 0.249, architecture=blackwell: -0.025,
        architecture=cdna3: -1.348, architecture=cdna4: 0.162, architecture=hopper: 0.83, engine=vllm: -0.133, stack=ada/vllm: 0.249,
        stack=blackwell/vllm: -0.025, stack=cdna3/vllm: -1.348, stack=cdna4/vllm: 0.162, stack=hopper/vllm: 0.83}
    cache_bandwidth:
      typical: 0.86408
      shifts: {vendor=amd: -0.268, vendor=nvidia: 0.318, architecture=ada: 0.003, architecture=ampere: -0.016, architecture=blackwell: -0.03,
        architecture=blackwell-rtx: 0.129, architecture=cdna2: -0.188, architecture=cdna3: 0.016, architecture=cdna4: -0.284,
        architecture=hopper: 0.232, engine=atom: -0.247, engine=sglang: 0.046, engine=trtllm: 0.189, engine=vllm: 0.062,
        stack=ada/trtllm: 0.052, stack=ada/vllm: 0.003, stack=ampere/sglang: 0.03, stack=ampere/trtllm: 0.023, stack=ampere/vllm: -0.069,
        stack=blackwell-rtx/sglang: 0.068, stack=blackwell-rtx/vllm: 0.059, stack=blackwell/sglang: 0.049, stack=blackwell/trtllm: -0.1,
        stack=blackwell/vllm: 0.021, stack=cdna2/vllm: -0.188, stack=cdna3/sglang: -0.064, stack=cdna3/vllm: 0.08,
        stack=cdna4/atom: -0.247, stack=cdna4/sglang: -0.078, stack=cdna4/vllm: 0.041, stack=hopper/sglang: 0.04,
        stack=hopper/trtllm: 0.265, stack=hopper/vllm: -0.072}
    latent_bandwidth:
      typical: 0.78404
      shifts: {vendor=amd: -0.034, vendor=nvidia: 0.02, architecture=blackwell: 0.347, architecture=cdna3: 0.255,
        architecture=cdna4: -0.289, architecture=hopper: -0.326, engine=atom: 0.772, engine=sglang: -0.29, engine=trtllm: -0.595,
        engine=vllm: 0.1, stack=blackwell/sglang: -0.091, stack=blackwell/trtllm: -0.351, stack=blackwell/vllm: 0.788,
        stack=cdna3/sglang: 0.316, stack=cdna3/vllm: -0.061, stack=cdna4/atom: 0.772, stack=cdna4/sglang: -0.348,
        stack=cdna4/vllm: -0.713, stack=hopper/sglang: -0.168, stack=hopper/trtllm: -0.244, stack=hopper/vllm: 0.086}
    idle_heads:
      typical: 1.7642
      shifts: {vendor=amd: 0.056, vendor=nvidia: -0.121, architecture=ampere: 0.004, architecture=blackwell: -0.049,
        architecture=blackwell-rtx: -0.007, architecture=cdna2: 0.016, architecture=cdna3: 0.057, architecture=hopper: -0.07,
        engine=atom: -0.013, engine=sglang: -0.029, engine=vllm: -0.022, stack=ampere/vllm: 0.003, stack=blackwell-rtx/sglang: -0.007,
        stack=blackwell/sglang: 0.023, stack=blackwell/trtllm: -0.017, stack=blackwell/vllm: -0.055, stack=cdna2/vllm: 0.016,
        stack=cdna3/sglang: 0.043, stack=cdna3/vllm: 0.013, stack=cdna4/atom: -0.013, stack=cdna4/sglang: -0.01,
        stack=cdna4/vllm: 0.022, stack=hopper/sglang: -0.079, stack=hopper/trtllm: 0.015, stack=hopper/vllm: -0.006}
    padded_tokens:
      typical: 106.2
      shifts: {vendor=amd: 0.264, vendor=nvidia: -0.252, architecture=ada: -0.007, architecture=ampere: -0.076,
        architecture=blackwell: 0.028, architecture=blackwell-rtx: -0.005, architecture=cdna2: 0.093, architecture=cdna3: 0.205,
        architecture=cdna4: 0.058, architecture=hopper: -0.193, engine=atom: -0.064, engine=sglang: 0.109, engine=trtllm: -0.15,
        engine=vllm: 0.118, stack=ada/trtllm: -0.022, stack=ada/vllm: -0.007, stack=ampere/sglang: -0.069, stack=ampere/trtllm: -0.048,
        stack=ampere/vllm: 0.041, stack=blackwell-rtx/trtllm: -0.005, stack=blackwell/sglang: -0.025, stack=blackwell/vllm: 0.053,
        stack=cdna2/vllm: 0.093, stack=cdna3/sglang: 0.21, stack=cdna3/vllm: -0.005, stack=cdna4/atom: -0.064, stack=cdna4/sglang: -0.02,
        stack=cdna4/vllm: 0.142, stack=hopper/sglang: 0.012, stack=hopper/trtllm: -0.098, stack=hopper/vllm: -0.106}
    dense_rate:
      typical: 0.85368
      shifts: {vendor=amd: -0.305, vendor=nvidia: 0.279, architecture=ada: 0.01, architecture=ampere: 0.084, architecture=blackwell: -0.055,
        architecture=blackwell-rtx: 0.023, architecture=cdna2: -0.423, architecture=cdna3: -0.345, architecture=cdna4: 0.04,
        architecture=hopper: 0.217, engine=atom: 0.021, engine=sglang: 0.041, engine=trtllm: 0.037, engine=vllm: -0.125,
        stack=ada/trtllm: 0.233, stack=ada/vllm: 0.01, stack=ampere/sglang: 0.267, stack=ampere/trtllm: 0.137, stack=ampere/vllm: -0.32,
        stack=blackwell-rtx/sglang: -0.005, stack=blackwell-rtx/trtllm: 0.02, stack=blackwell-rtx/vllm: 0.008, stack=blackwell/sglang: 0.105,
        stack=blackwell/trtllm: -0.121, stack=blackwell/vllm: -0.038, stack=cdna2/vllm: -0.423, stack=cdna3/sglang: -0.429,
        stack=cdna3/vllm: 0.084, stack=cdna4/atom: 0.021, stack=cdna4/sglang: -0.054, stack=cdna4/vllm: 0.074, stack=hopper/sglang: 0.157,
        stack=hopper/trtllm: 0.002, stack=hopper/vllm: 0.058}
    expert_rate:
      typical: 0.66073
      shifts: {vendor=amd: 0.031, vendor=nvidia: 0.061, architecture=ada: 0.024, architecture=ampere: 0.279, architecture=blackwell: -0.311,
        architecture=blackwell-rtx: 0.012, architecture=cdna2: -0.788, architecture=cdna3: 0.234, architecture=cdna4: -0.203,
        architecture=hopper: 0.057, engine=atom: 0.015, engine=sglang: -0.096, engine=trtllm: -0.024, engine=vllm: 0.197,
        stack=ada/trtllm: 0.112, stack=ada/vllm: 0.024, stack=ampere/sglang: -0.062, stack=ampere/vllm: 0.341, stack=blackwell-rtx/sglang: -0.007,
        stack=blackwell-rtx/vllm: 0.02, stack=blackwell/sglang: 0.062, stack=blackwell/trtllm: -0.128, stack=blackwell/vllm: -0.244,
        stack=cdna2/vllm: -0.788, stack=cdna3/sglang: 0.116, stack=cdna3/vllm: 0.118, stack=cdna4/atom: 0.015, stack=cdna4/sglang: -0.222,
        stack=cdna4/vllm: 0.005, stack=hopper/sglang: 0.018, stack=hopper/trtllm: 0.105, stack=hopper/vllm: -0.066}
    fp8_expert_rate:
      typical: 0.62508
      shifts: {vendor=amd: -0.527, vendor=nvidia: 0.361, architecture=blackwell: -0.616, architecture=blackwell-rtx: 0.673,
        architecture=cdna3: -0.674, architecture=cdna4: 0.147, architecture=hopper: 0.303, engine=atom: 0.45, engine=sglang: 0.69,
        engine=trtllm: 0.336, engine=vllm: -1.641, stack=ada/trtllm: 0.892, stack=blackwell-rtx/sglang: -0.092,
        stack=blackwell-rtx/vllm: 0.765, stack=blackwell/sglang: -1.06, stack=blackwell/trtllm: -0.448, stack=blackwell/vllm: 0.892,
        stack=cdna3/sglang: 0.068, stack=cdna3/vllm: -0.742, stack=cdna4/atom: 0.45, stack=cdna4/sglang: 0.174,
        stack=cdna4/vllm: -0.477, stack=hopper/sglang: 1.599, stack=hopper/trtllm: 0.784, stack=hopper/vllm: -2.08}
    narrow_width:
      typical: 79.402
      shifts: {vendor=amd: 0.103, vendor=nvidia: -0.122, architecture=ampere: -0.047, architecture=blackwell: 0.07,
        architecture=blackwell-rtx: -0.003, architecture=cdna2: 0.034, architecture=cdna3: 0.078, architecture=cdna4: 0.026,
        architecture=hopper: -0.141, engine=atom: -0.054, engine=sglang: 0.107, engine=trtllm: -0.017, engine=vllm: -0.055,
        stack=ada/trtllm: -0.003, stack=ampere/sglang: -0.057, stack=ampere/vllm: 0.01, stack=blackwell-rtx/vllm: -0.004,
        stack=blackwell/sglang: 0.078, stack=blackwell/trtllm: -0.015, stack=blackwell/vllm: 0.008, stack=cdna2/vllm: 0.034,
        stack=cdna3/sglang: 0.086, stack=cdna3/vllm: -0.009, stack=cdna4/atom: -0.054, stack=cdna4/sglang: 0.075,
        stack=cdna4/vllm: 0.005, stack=hopper/sglang: -0.077, stack=hopper/vllm: -0.063}
    expert_padded_tokens:
      typical: 40.696
      shifts: {vendor=amd: 0.053, vendor=nvidia: 0.118, architecture=ada: -0.021, architecture=ampere: -0.355, architecture=blackwell: 0.748,
        architecture=blackwell-rtx: -0.008, architecture=cdna2: 0.235, architecture=cdna3: -0.081, architecture=cdna4: 0.134,
        architecture=hopper: -0.246, engine=atom: 0.086, engine=sglang: 0.093, engine=trtllm: 0.235, engine=vllm: -0.241,
        stack=ada/trtllm: -0.014, stack=ada/vllm: -0.021, stack=ampere/sglang: 0.027, stack=ampere/vllm: -0.382,
        stack=blackwell-rtx/vllm: -0.008, stack=blackwell/sglang: 0.125, stack=blackwell/trtllm: 0.445, stack=blackwell/vllm: 0.178,
        stack=cdna2/vllm: 0.235, stack=cdna3/sglang: -0.044, stack=cdna3/vllm: -0.037, stack=cdna4/atom: 0.086,
        stack=cdna4/sglang: -0.018, stack=cdna4/vllm: 0.066, stack=hopper/sglang: 0.003, stack=hopper/trtllm: -0.211,
        stack=hopper/vllm: -0.037}
    fp4_rate:
      typical: 0.6858
      shifts: {vendor=amd: 0.007, vendor=nvidia: -0.057, architecture=blackwell: -0.153, architecture=blackwell-rtx: 0.095,
        architecture=cdna4: 0.007, engine=atom: 0.682, engine=sglang: -0.444, engine=trtllm: 0.222, engine=vllm: -0.511,
        stack=blackwell-rtx/trtllm: 0.095, stack=blackwell/sglang: -0.337, stack=blackwell/trtllm: 0.127, stack=blackwell/vllm: 0.057,
        stack=cdna4/atom: 0.682, stack=cdna4/sglang: -0.107, stack=cdna4/vllm: -0.568}
    weight_only_rate:
      typical: 0.70208
      shifts: {vendor=amd: 0.502, vendor=nvidia: -0.583, architecture=ada: 0.192, architecture=ampere: -0.431, architecture=blackwell: 0.195,
        architecture=cdna3: 0.408, architecture=cdna4: 0.094, architecture=hopper: -0.539, engine=sglang: -1.225,
        engine=trtllm: 0.391, engine=vllm: 0.753, stack=ada/vllm: 0.192, stack=ampere/sglang: -0.606, stack=ampere/vllm: 0.175,
        stack=blackwell/vllm: 0.195, stack=cdna3/vllm: 0.408, stack=cdna4/vllm: 0.094, stack=hopper/sglang: -0.619,
        stack=hopper/trtllm: 0.391, stack=hopper/vllm: -0.311}
    prefill_attention_rate:
      typical: 0.6812
      shifts: {vendor=amd: 0.085, vendor=nvidia: -0.006, architecture=ampere: -0.365, architecture=blackwell: 0.04,
        architecture=blackwell-rtx: 0.002, architecture=cdna2: -0.005, architecture=cdna3: 0.048, architecture=cdna4: 0.037,
        architecture=hopper: 0.316, engine=atom: 0.102, engine=sglang: -0.253, engine=trtllm: 0.044, engine=vllm: 0.186,
        stack=ada/trtllm: 0.024, stack=ampere/sglang: -0.128, stack=ampere/trtllm: -0.207, stack=ampere/vllm: -0.029,
        stack=blackwell-rtx/sglang: -0.003, stack=blackwell-rtx/vllm: 0.005, stack=blackwell/sglang: -0.322, stack=blackwell/trtllm: 0.122,
        stack=blackwell/vllm: 0.24, stack=cdna2/vllm: -0.005, stack=cdna3/sglang: 0.029, stack=cdna3/vllm: 0.02,
        stack=cdna4/atom: 0.102, stack=cdna4/sglang: -0.113, stack=cdna4/vllm: 0.049, stack=hopper/sglang: 0.285,
        stack=hopper/trtllm: 0.129, stack=hopper/vllm: -0.098}
    decode_attention_rate:
      typical: 0.51517
      shifts: {vendor=amd: -0.317, vendor=nvidia: 0.465, architecture=blackwell: 0.426, architecture=cdna3: -0.383,
        architecture=cdna4: 0.066, architecture=hopper: 0.039, engine=atom: 0.155, engine=sglang: -0.273, engine=trtllm: 0.657,
        engine=vllm: -0.391, stack=blackwell/sglang: 0.191, stack=blackwell/trtllm: 0.633, stack=blackwell/vllm: -0.398,
        stack=cdna3/sglang: -0.39, stack=cdna3/vllm: 0.007, stack=cdna4/atom: 0.155, stack=cdna4/sglang: -0.089,
        stack=hopper/sglang: 0.014, stack=hopper/trtllm: 0.025}
    overlap:
      typical: 5.9498
      shifts: {vendor=amd: 0.304, vendor=nvidia: 0.121, architecture=ada: 0.005, architecture=ampere: 0.184, architecture=blackwell: -0.267,
        architecture=blackwell-rtx: 0.007, architecture=cdna2: -0.042, architecture=cdna3: 0.133, architecture=cdna4: 0.171,
        architecture=hopper: 0.192, engine=atom: -0.074, engine=sglang: 0.278, engine=trtllm: -0.31, engine=vllm: 0.531,
        stack=ada/trtllm: 0.008, stack=ada/vllm: 0.005, stack=ampere/sglang: 0.056, stack=ampere/trtllm: 0.002,
        stack=ampere/vllm: 0.126, stack=blackwell-rtx/sglang: 0.003, stack=blackwell-rtx/vllm: 0.004, stack=blackwell/sglang: 0.054,
        stack=blackwell/trtllm: -0.44, stack=blackwell/vllm: 0.119, stack=cdna2/vllm: -0.042, stack=cdna3/sglang: 0.064,
        stack=cdna3/vllm: 0.069, stack=cdna4/atom: -0.074, stack=cdna4/sglang: 0.101, stack=cdna4/vllm: 0.144, stack=hopper/trtllm: 0.128,
        stack=hopper/vllm: 0.065}
    routing_exponent:
      typical: 0.82555
      shifts: {}
    expert_imbalance:
      typical: 0.050043
      shifts: {vendor=amd: 0.009, vendor=nvidia: -0.059, architecture=ampere: 0.004, architecture=blackwell: -0.089,
        architecture=cdna4: 0.008, architecture=hopper: 0.027, engine=atom: 0.006, engine=sglang: -0.039, engine=trtllm: -0.045,
        engine=vllm: 0.028, stack=blackwell/sglang: -0.052, stack=blackwell/trtllm: -0.058, stack=blackwell/vllm: 0.02,
        stack=cdna4/atom: 0.006, stack=hopper/sglang: 0.01, stack=hopper/trtllm: 0.013, stack=hopper/vllm: 0.005}
    expert_scatter:
      typical: 0.82989
      shifts: {engine=atom: 0.096, engine=sglang: -0.053, engine=trtllm: 0.196, engine=vllm: -0.233}
    step_us:
      typical: 264.19
      shifts: {vendor=amd: -0.134, vendor=nvidia: 0.122, architecture=ampere: -0.022, architecture=blackwell: -0.064,
        architecture=blackwell-rtx: -0.035, architecture=cdna2: 0.063, architecture=cdna3: -0.05, architecture=cdna4: -0.084,
        architecture=hopper: 0.243, engine=atom: -0.026, engine=sglang: -0.041, engine=trtllm: 0.143, engine=vllm: -0.087,
        stack=ada/trtllm: -0.006, stack=ampere/sglang: -0.011, stack=ampere/vllm: -0.012, stack=blackwell-rtx/sglang: -0.033,
        stack=blackwell/sglang: -0.054, stack=blackwell/trtllm: -0.058, stack=blackwell/vllm: 0.048, stack=cdna2/vllm: 0.063,
        stack=cdna3/sglang: 0.025, stack=cdna3/vllm: -0.075, stack=cdna4/atom: -0.026, stack=cdna4/sglang: -0.005,
        stack=cdna4/vllm: -0.052, stack=hopper/sglang: 0.037, stack=hopper/trtllm: 0.2, stack=hopper/vllm: 0.006}
    layer_us:
      typical: 18.715
      shifts: {vendor=amd: -0.09, vendor=nvidia: -0.04, architecture=ampere: -0.021, architecture=blackwell: -0.172,
        architecture=blackwell-rtx: -0.092, architecture=cdna2: 1.644, architecture=cdna3: -0.04, architecture=cdna4: -0.05,
        architecture=hopper: 0.246, engine=atom: 0.043, engine=sglang: 0.102, engine=trtllm: -0.226, engine=vllm: -0.049,
        stack=ada/trtllm: -0.005, stack=ampere/sglang: -0.018, stack=ampere/trtllm: 0.004, stack=ampere/vllm: -0.006,
        stack=blackwell-rtx/sglang: -0.092, stack=blackwell/sglang: -0.164, stack=blackwell/trtllm: -0.076, stack=blackwell/vllm: 0.067,
        stack=cdna2/vllm: 1.644, stack=cdna3/sglang: 0.152, stack=cdna3/vllm: -0.192, stack=cdna4/atom: 0.043, stack=cdna4/sglang: -0.027,
        stack=cdna4/vllm: -0.066, stack=hopper/sglang: 0.25, stack=hopper/trtllm: -0.153, stack=hopper/vllm: 0.149}
    batched_layer_us:
      typical: 29.762
      shifts: {vendor=amd: 0.185, vendor=nvidia: -0.087, architecture=ampere: 0.02, architecture=blackwell: -0.099,
        architecture=blackwell-rtx: -0.066, architecture=cdna2: 0.079, architecture=cdna3: 0.005, architecture=cdna4: 0.179,
        architecture=hopper: 0.059, engine=atom: -0.039, engine=sglang: 0.03, engine=trtllm: 0.059, engine=vllm: 0.048,
        stack=ada/trtllm: -0.01, stack=ampere/sglang: -0.011, stack=ampere/vllm: 0.031, stack=blackwell-rtx/sglang: -0.04,
        stack=blackwell-rtx/vllm: -0.026, stack=blackwell/sglang: -0.179, stack=blackwell/trtllm: 0.082, stack=cdna2/vllm: 0.079,
        stack=cdna3/sglang: 0.025, stack=cdna3/vllm: -0.02, stack=cdna4/atom: -0.039, stack=cdna4/sglang: 0.186,
        stack=cdna4/vllm: 0.033, stack=hopper/sglang: 0.048, stack=hopper/trtllm: -0.022, stack=hopper/vllm: 0.032}
    quantised_layer_us:
      typical: 26.11
      shifts: {vendor=amd: 0.341, vendor=nvidia: -0.215, architecture=blackwell: 0.007, architecture=blackwell-rtx: -0.074,
        architecture=cdna3: 0.251, architecture=cdna4: 0.09, architecture=hopper: -0.148, engine=atom: 0.276, engine=sglang: -0.22,
        engine=trtllm: -0.185, engine=vllm: 0.255, stack=ada/trtllm: -0.006, stack=blackwell-rtx/sglang: -0.073,
        stack=blackwell/sglang: -0.095, stack=blackwell/trtllm: 0.137, stack=blackwell/vllm: -0.035, stack=cdna3/sglang: 0.363,
        stack=cdna3/vllm: -0.113, stack=cdna4/atom: 0.276, stack=cdna4/sglang: -0.483, stack=cdna4/vllm: 0.298,
        stack=hopper/sglang: 0.068, stack=hopper/trtllm: -0.322, stack=hopper/vllm: 0.105}
    expert_layer_us:
      typical: 30.502
      shifts: {vendor=amd: 0.202, vendor=nvidia: -0.181, architecture=ampere: -0.036, architecture=blackwell: -0.131,
        architecture=blackwell-rtx: -0.112, architecture=cdna2: 0.01, architecture=cdna3: 0.244, architecture=cdna4: -0.042,
        architecture=hopper: 0.099, engine=atom: -0.013, engine=sglang: 0.124, engine=trtllm: -0.161, engine=vllm: 0.07,
        stack=ada/trtllm: -0.003, stack=ampere/sglang: -0.025, stack=ampere/vllm: -0.012, stack=blackwell-rtx/sglang: -0.111,
        stack=blackwell/sglang: -0.203, stack=blackwell/trtllm: -0.094, stack=blackwell/vllm: 0.166, stack=cdna2/vllm: 0.01,
        stack=cdna3/sglang: 0.373, stack=cdna3/vllm: -0.129, stack=cdna4/atom: -0.013, stack=cdna4/sglang: -0.047,
        stack=cdna4/vllm: 0.017, stack=hopper/sglang: 0.137, stack=hopper/trtllm: -0.067, stack=hopper/vllm: 0.029}
    latent_layer_us:
      typical: 21.919
      shifts: {vendor=amd: 0.08, vendor=nvidia: -0.16, architecture=blackwell: -0.386, architecture=cdna3: 0.232,
        architecture=cdna4: -0.152, architecture=hopper: 0.226, engine=atom: -0.413, engine=sglang: -0.062, engine=trtllm: 0.303,
        engine=vllm: 0.091, stack=blackwell/sglang: 0.043, stack=blackwell/trtllm: 0.042, stack=blackwell/vllm: -0.472,
        stack=cdna3/sglang: -0.031, stack=cdna3/vllm: 0.263, stack=cdna4/atom: -0.413, stack=cdna4/sglang: -0.098,
        stack=cdna4/vllm: 0.359, stack=hopper/sglang: 0.025, stack=hopper/trtllm: 0.261, stack=hopper/vllm: -0.06}
    recurrent_layer_us:
      typical: 26.876
      shifts: {vendor=amd: 0.329, vendor=nvidia: -0.304, architecture=blackwell: -0.175, architecture=blackwell-rtx: -0.093,
        architecture=cdna3: 0.447, architecture=cdna4: -0.117, architecture=hopper: -0.036, engine=atom: -0.258,
        engine=sglang: 0.325, engine=vllm: -0.042, stack=blackwell-rtx/sglang: -0.087, stack=blackwell-rtx/vllm: -0.005,
        stack=blackwell/sglang: -0.175, stack=cdna3/sglang: 0.447, stack=cdna4/atom: -0.258, stack=cdna4/sglang: 0.14,
        stack=hopper/vllm: -0.037}
    sparse_layer_us:
      typical: 59.727
      shifts: {vendor=amd: 0.063, vendor=nvidia: -0.089, architecture=blackwell: 0.045, architecture=cdna4: 0.063,
        architecture=hopper: -0.134, engine=atom: -0.119, engine=sglang: 0.071, engine=trtllm: -0.034, engine=vllm: 0.055,
        stack=blackwell/sglang: 0.023, stack=blackwell/trtllm: -0.034, stack=blackwell/vllm: 0.055, stack=cdna4/atom: -0.119,
        stack=cdna4/sglang: 0.182, stack=hopper/sglang: -0.134}
    compressed_layer_us:
      typical: 107.73
      shifts: {vendor=amd: 0.068, vendor=nvidia: -0.015, architecture=blackwell: -0.015, architecture=cdna4: 0.068,
        engine=atom: 0.02, engine=sglang: 0.066, engine=trtllm: -0.251, engine=vllm: 0.217, stack=blackwell/sglang: 0.019,
        stack=blackwell/trtllm: -0.251, stack=blackwell/vllm: 0.217, stack=cdna4/atom: 0.02, stack=cdna4/sglang: 0.048}
    weight_only_layer_us:
      typical: 11.937
      shifts: {vendor=amd: -0.064, vendor=nvidia: 0.077, architecture=ampere: -0.012, architecture=blackwell: 0.252,
        architecture=cdna3: -0.083, architecture=cdna4: 0.019, architecture=hopper: -0.163, engine=trtllm: 0.013,
        engine=vllm: -0.002, stack=ampere/vllm: -0.012, stack=blackwell/vllm: 0.252, stack=cdna3/vllm: -0.083, stack=cdna4/vllm: 0.019,
        stack=hopper/trtllm: 0.013, stack=hopper/vllm: -0.177}
    sparse_rate:
      typical: 0.25231
      shifts: {vendor=amd: -0.072, vendor=nvidia: -0.06, architecture=blackwell: 0.279, architecture=cdna4: -0.072,
        architecture=hopper: -0.339, engine=atom: 0.181, engine=sglang: -0.179, engine=trtllm: 0.13, engine=vllm: -0.265,
        stack=blackwell/sglang: 0.414, stack=blackwell/trtllm: 0.13, stack=blackwell/vllm: -0.265, stack=cdna4/atom: 0.181,
        stack=cdna4/sglang: -0.254, stack=hopper/sglang: -0.339}
    state_bandwidth:
      typical: 0.88465
      shifts: {vendor=amd: -0.029, vendor=nvidia: 0.282, architecture=blackwell: 0.137, architecture=blackwell-rtx: 0.142,
        architecture=cdna3: -0.018, architecture=cdna4: -0.011, architecture=hopper: 0.003, engine=atom: -0.057,
        engine=sglang: 0.236, engine=vllm: 0.074, stack=blackwell-rtx/sglang: 0.079, stack=blackwell-rtx/vllm: 0.064,
        stack=blackwell/sglang: 0.137, stack=cdna3/sglang: -0.018, stack=cdna4/atom: -0.057, stack=cdna4/sglang: 0.046,
        stack=hopper/sglang: -0.007, stack=hopper/vllm: 0.01}
    eager_layer_us:
      typical: 417.01
      shifts: {vendor=amd: 0.052, vendor=nvidia: -0.017, architecture=blackwell: 0.014, architecture=cdna3: -0.01,
        architecture=cdna4: 0.061, architecture=hopper: -0.032, engine=atom: 0.18, engine=sglang: -0.199, engine=trtllm: 0.209,
        engine=vllm: -0.155, stack=ada/trtllm: -0.014, stack=ampere/sglang: 0.009, stack=ampere/vllm: -0.008, stack=blackwell/sglang: -0.216,
        stack=blackwell/trtllm: -0.029, stack=blackwell/vllm: 0.259, stack=cdna3/sglang: -0.01, stack=cdna4/atom: 0.18,
        stack=cdna4/sglang: -0.019, stack=cdna4/vllm: -0.099, stack=hopper/sglang: 0.037, stack=hopper/trtllm: 0.238,
        stack=hopper/vllm: -0.307}
    hidden_passes:
      typical: 39.361
      shifts: {vendor=amd: 0.206, vendor=nvidia: -0.17, architecture=ada: -0.004, architecture=ampere: 0.083, architecture=blackwell: -0.01,
        architecture=blackwell-rtx: -0.071, architecture=cdna2: 0.169, architecture=cdna3: 0.088, architecture=cdna4: 0.118,
        architecture=hopper: -0.168, engine=atom: 0.078, engine=sglang: -0.224, engine=trtllm: -0.071, engine=vllm: 0.253,
        stack=ada/trtllm: -0.244, stack=ada/vllm: -0.004, stack=ampere/sglang: -0.155, stack=ampere/trtllm: -0.026,
        stack=ampere/vllm: 0.265, stack=blackwell-rtx/sglang: -0.008, stack=blackwell-rtx/trtllm: -0.009, stack=blackwell-rtx/vllm: -0.054,
        stack=blackwell/sglang: -0.03, stack=blackwell/trtllm: -0.064, stack=blackwell/vllm: 0.083, stack=cdna2/vllm: 0.169,
        stack=cdna3/sglang: -0.083, stack=cdna3/vllm: 0.171, stack=cdna4/atom: 0.078, stack=cdna4/sglang: 0.23,
        stack=cdna4/vllm: -0.189, stack=hopper/sglang: -0.177, stack=hopper/trtllm: 0.029, stack=hopper/vllm: -0.02}
    routed_passes:
      typical: 2.3787
      shifts: {vendor=amd: 0.203, vendor=nvidia: -0.265, architecture=ampere: -0.03, architecture=blackwell: -0.077,
        architecture=blackwell-rtx: -0.026, architecture=cdna2: 0.004, architecture=cdna3: -0.071, architecture=cdna4: 0.273,
        architecture=hopper: -0.131, engine=atom: -0.015, engine=sglang: 0.05, engine=trtllm: -0.134, engine=vllm: 0.036,
        stack=ada/trtllm: -0.007, stack=ampere/sglang: -0.076, stack=ampere/vllm: 0.046, stack=blackwell-rtx/sglang: -0.005,
        stack=blackwell-rtx/vllm: -0.02, stack=blackwell/sglang: 0.009, stack=blackwell/trtllm: -0.14, stack=blackwell/vllm: 0.054,
        stack=cdna2/vllm: 0.004, stack=cdna3/sglang: -0.041, stack=cdna3/vllm: -0.03, stack=cdna4/atom: -0.015,
        stack=cdna4/sglang: 0.265, stack=cdna4/vllm: 0.024, stack=hopper/sglang: -0.101, stack=hopper/trtllm: 0.006,
        stack=hopper/vllm: -0.036}
    sequence_us:
      typical: 2.353
      shifts: {vendor=amd: -0.038, vendor=nvidia: -0.097, architecture=ampere: -0.021, architecture=blackwell: -0.043,
        architecture=blackwell-rtx: -0.009, architecture=cdna2: 0.014, architecture=cdna4: -0.037, architecture=hopper: -0.023,
        engine=atom: -0.012, engine=sglang: -0.082, engine=trtllm: 0.006, engine=vllm: -0.046, stack=ada/trtllm: -0.015,
        stack=ampere/sglang: -0.018, stack=ampere/trtllm: -0.004, stack=blackwell-rtx/sglang: -0.005, stack=blackwell-rtx/vllm: -0.004,
        stack=blackwell/sglang: -0.074, stack=blackwell/trtllm: 0.029, stack=cdna2/vllm: 0.014, stack=cdna3/sglang: 0.004,
        stack=cdna3/vllm: -0.005, stack=cdna4/atom: -0.012, stack=cdna4/sglang: -0.011, stack=cdna4/vllm: -0.013,
        stack=hopper/sglang: 0.022, stack=hopper/trtllm: -0.019, stack=hopper/vllm: -0.026}
    allreduce_latency:
      typical: 0.96379
      shifts: {vendor=amd: -0.195, vendor=nvidia: 0.189, architecture=ampere: 0.003, architecture=blackwell: 0.072,
        architecture=blackwell-rtx: 0.045, architecture=cdna2: 0.055, architecture=cdna3: -0.088, architecture=cdna4: -0.107,
        architecture=hopper: 0.07, engine=atom: -0.094, engine=sglang: 0.252, engine=trtllm: -0.143, engine=vllm: -0.022,
        stack=ada/trtllm: -0.007, stack=ampere/sglang: -0.022, stack=ampere/vllm: 0.025, stack=blackwell-rtx/vllm: 0.045,
        stack=blackwell/sglang: 0.473, stack=blackwell/trtllm: -0.292, stack=blackwell/vllm: -0.109, stack=cdna2/vllm: 0.055,
        stack=cdna3/sglang: -0.05, stack=cdna3/vllm: -0.038, stack=cdna4/atom: -0.094, stack=cdna4/sglang: -0.024,
        stack=cdna4/vllm: 0.011, stack=hopper/sglang: -0.124, stack=hopper/trtllm: 0.149, stack=hopper/vllm: 0.045}
    allreduce_time:
      typical: 0.84826
      shifts: {vendor=amd: -0.347, vendor=nvidia: 0.314, architecture=ampere: 0.126, architecture=blackwell: 0.588,
        architecture=blackwell-rtx: -0.256, architecture=cdna2: 0.251, architecture=cdna3: -0.229, architecture=cdna4: -0.118,
        architecture=hopper: -0.144, engine=atom: 0.291, engine=sglang: -0.101, engine=trtllm: -0.082, engine=vllm: -0.141,
        stack=ada/trtllm: -1.312, stack=ampere/sglang: -0.399, stack=ampere/vllm: 0.525, stack=blackwell-rtx/vllm: -0.256,
        stack=blackwell/sglang: 0.907, stack=blackwell/trtllm: -0.371, stack=blackwell/vllm: 0.052, stack=cdna2/vllm: 0.251,
        stack=cdna3/sglang: -0.09, stack=cdna3/vllm: -0.14, stack=cdna4/atom: 0.291, stack=cdna4/sglang: 0.113,
        stack=cdna4/vllm: -0.521, stack=hopper/sglang: -0.632, stack=hopper/trtllm: 0.289, stack=hopper/vllm: 0.199}
    short_message:
      typical: 0.66324
      shifts: {vendor=amd: -0.116, vendor=nvidia: 0.076, architecture=ampere: 0.016, architecture=blackwell: -0.023,
        architecture=blackwell-rtx: -0.028, architecture=cdna2: 0.055, architecture=cdna3: -0.04, architecture=cdna4: -0.076,
        architecture=hopper: 0.11, engine=atom: -0.012, engine=sglang: -0.07, engine=trtllm: 0.007, engine=vllm: 0.036,
        stack=ada/trtllm: -0.228, stack=ampere/sglang: -0.032, stack=ampere/vllm: 0.048, stack=blackwell-rtx/vllm: -0.028,
        stack=blackwell/sglang: -0.052, stack=blackwell/trtllm: 0.013, stack=blackwell/vllm: 0.016, stack=cdna2/vllm: 0.055,
        stack=cdna3/sglang: -0.003, stack=cdna3/vllm: -0.037, stack=cdna4/atom: -0.012, stack=cdna4/sglang: -0.014,
        stack=cdna4/vllm: -0.049, stack=hopper/sglang: 0.031, stack=hopper/trtllm: -0.006, stack=hopper/vllm: 0.085}
    attention_dp_layer_us:
      typical: 10.113
      shifts: {vendor=amd: 0.024, vendor=nvidia: -0.059, architecture=blackwell: -0.046, architecture=cdna4: 0.024,
        architecture=hopper: -0.013, engine=atom: -0.005, engine=sglang: 0.01, engine=trtllm: -0.044, engine=vllm: 0.005,
        stack=blackwell/sglang: -0.013, stack=blackwell/trtllm: -0.038, stack=blackwell/vllm: 0.005, stack=cdna4/atom: -0.005,
        stack=cdna4/sglang: 0.029, stack=hopper/sglang: -0.006, stack=hopper/trtllm: -0.007}
    exchange_us:
      typical: 56.074
      shifts: {vendor=amd: 0.586, vendor=nvidia: -0.081, architecture=blackwell: 0.138, architecture=cdna4: 0.586,
        architecture=hopper: -0.219, engine=sglang: 0.373, engine=trtllm: -0.036, engine=vllm: 0.167, stack=blackwell/sglang: -0.084,
        stack=blackwell/trtllm: 0.055, stack=blackwell/vllm: 0.167, stack=cdna4/sglang: 0.586, stack=hopper/sglang: -0.128,
        stack=hopper/trtllm: -0.091}
    network_exchange_us:
      typical: 144.36
      shifts: {vendor=amd: -0.02, vendor=nvidia: -0.048, architecture=cdna4: -0.02, architecture=hopper: -0.048,
        engine=sglang: 0.012, engine=trtllm: -0.08, stack=cdna4/sglang: -0.02, stack=hopper/sglang: 0.032, stack=hopper/trtllm: -0.08}
    exchange_time:
      typical: 0.99403
      shifts: {vendor=amd: -0.126, vendor=nvidia: 0.111, architecture=blackwell: -0.883, architecture=cdna4: -0.126,
        architecture=hopper: 0.995, engine=sglang: 0.145, engine=trtllm: -0.204, engine=vllm: 0.045, stack=blackwell/sglang: -0.449,
        stack=blackwell/trtllm: -0.479, stack=blackwell/vllm: 0.045, stack=cdna4/sglang: -0.126, stack=hopper/sglang: 0.72,
        stack=hopper/trtllm: 0.275}
    network_exchange_time:
      typical: 1.3761
      shifts: {vendor=amd: -0.143, vendor=nvidia: 0.857, architecture=cdna4: -0.143, architecture=hopper: 0.857,
        engine=sglang: 0.265, engine=trtllm: 0.449, stack=cdna4/sglang: -0.143, stack=hopper/sglang: 0.408, stack=hopper/trtllm: 0.449}
    gathering_steps:
      typical: 64.079
      shifts: {vendor=amd: 0.109, vendor=nvidia: 0.041, architecture=blackwell: 0.004, architecture=cdna4: 0.109,
        architecture=hopper: 0.038, engine=atom: 0.09, engine=sglang: 0.02, engine=trtllm: 0.034, engine=vllm: 0.006,
        stack=blackwell/trtllm: -0.003, stack=blackwell/vllm: 0.006, stack=cdna4/atom: 0.09, stack=cdna4/sglang: 0.019,
        stack=hopper/trtllm: 0.038}
    gathered_prompts:
      typical: 0.44621
      shifts: {vendor=amd: 0.015, vendor=nvidia: 0.006, architecture=blackwell: -0.023, architecture=cdna4: 0.015,
        architecture=hopper: 0.029, engine=atom: 0.195, engine=sglang: 0.053, engine=trtllm: 0.16, engine=vllm: -0.386,
        stack=blackwell/sglang: 0.233, stack=blackwell/trtllm: 0.131, stack=blackwell/vllm: -0.386, stack=cdna4/atom: 0.195,
        stack=cdna4/sglang: -0.18, stack=hopper/trtllm: 0.029}
    acceptance:
      typical: 0.66667
      shifts: {vendor=amd: -0.041, vendor=nvidia: 0.032, architecture=blackwell: 0.29, architecture=cdna3: -0.241,
        architecture=cdna4: 0.2, architecture=hopper: -0.258, engine=atom: 0.121, engine=sglang: -0.269, engine=trtllm: 0.138,
        stack=blackwell/sglang: 0.151, stack=blackwell/trtllm: 0.139, stack=cdna3/sglang: -0.241, stack=cdna4/atom: 0.121,
        stack=cdna4/sglang: 0.079, stack=hopper/sglang: -0.258}
    draft_us:
      typical: 647.88
      shifts: {vendor=amd: 0.022, vendor=nvidia: 0.027, architecture=blackwell: -0.251, architecture=cdna3: 0.136,
        architecture=cdna4: -0.114, architecture=hopper: 0.278, engine=atom: -0.043, engine=sglang: 0.138, engine=trtllm: -0.046,
        stack=blackwell/sglang: -0.334, stack=blackwell/trtllm: 0.083, stack=cdna3/sglang: 0.136, stack=cdna4/atom: -0.043,
        stack=cdna4/sglang: -0.071, stack=hopper/sglang: 0.408, stack=hopper/trtllm: -0.13}
    draft_sequence_us:
      typical: 14.365
      shifts: {vendor=amd: 0.054, vendor=nvidia: 0.02, architecture=blackwell: -0.106, architecture=cdna3: 0.071,
        architecture=cdna4: -0.017, architecture=hopper: 0.126, engine=atom: 0.091, engine=sglang: 0.096, engine=trtllm: -0.114,
        stack=blackwell/sglang: 0.031, stack=blackwell/trtllm: -0.137, stack=cdna3/sglang: 0.071, stack=cdna4/atom: 0.091,
        stack=cdna4/sglang: -0.108, stack=hopper/sglang: 0.102, stack=hopper/trtllm: 0.023}
    verify_reads:
      typical: 0.2696
      shifts: {vendor=amd: -0.128, vendor=nvidia: 0.166, architecture=blackwell: 0.184, architecture=cdna4: -0.128,
        architecture=hopper: -0.017, engine=atom: -0.089, engine=sglang: 0.129, stack=blackwell/sglang: 0.162, stack=blackwell/trtllm: 0.022,
        stack=cdna4/atom: -0.089, stack=cdna4/sglang: -0.039, stack=hopper/sglang: 0.006, stack=hopper/trtllm: -0.023}
    draft_routing:
      typical: 0.92082
      shifts: {}
    stall_share:
      typical: 0.94311
      shifts: {vendor=amd: 0.141, vendor=nvidia: 0.021, architecture=ada: -0.084, architecture=ampere: 0.378, architecture=blackwell: 0.449,
        architecture=blackwell-rtx: -0.718, architecture=cdna3: 0.095, architecture=cdna4: 0.046, architecture=hopper: -0.003,
        engine=atom: 0.255, engine=sglang: -0.733, engine=trtllm: 0.756, engine=vllm: -0.117, stack=ada/vllm: -0.084,
        stack=ampere/sglang: 0.32, stack=ampere/vllm: 0.058, stack=blackwell-rtx/sglang: -0.346, stack=blackwell-rtx/trtllm: -0.023,
        stack=blackwell-rtx/vllm: -0.349, stack=blackwell/sglang: 0.187, stack=blackwell/trtllm: 0.097, stack=blackwell/vllm: 0.165,
        stack=cdna3/sglang: 0.162, stack=cdna3/vllm: -0.067, stack=cdna4/atom: 0.255, stack=cdna4/sglang: 0.287,
        stack=cdna4/vllm: -0.497, stack=hopper/sglang: -1.342, stack=hopper/trtllm: 0.683, stack=hopper/vllm: 0.656}
    occupancy:
      typical: 0.96247
      shifts: {}
    serving_ms:
      typical: 21.939
      shifts: {vendor=amd: -0.123, vendor=nvidia: 0.132, architecture=ampere: -0.027, architecture=blackwell: 0.318,
        architecture=blackwell-rtx: 0.048, architecture=cdna2: 0.003, architecture=cdna3: -0.023, architecture=cdna4: -0.099,
        architecture=hopper: -0.207, engine=atom: -0.105, engine=sglang: 0.389, engine=trtllm: 0.151, engine=vllm: -0.425,
        stack=ada/trtllm: -0.062, stack=ampere/vllm: -0.027, stack=blackwell-rtx/sglang: 0.047, stack=blackwell/sglang: 0.372,
        stack=blackwell/trtllm: 0.121, stack=blackwell/vllm: -0.175, stack=cdna2/vllm: 0.003, stack=cdna3/sglang: -0.065,
        stack=cdna3/vllm: 0.041, stack=cdna4/atom: -0.105, stack=cdna4/sglang: -0.013, stack=cdna4/vllm: 0.02, stack=hopper/sglang: 0.049,
        stack=hopper/trtllm: 0.029, stack=hopper/vllm: -0.284, tuning=stock: -0.137, tuning=tuned: 0.161}
    tokenise_us:
      typical: 3.334
      shifts: {vendor=amd: 0.008, vendor=nvidia: 0.002, architecture=blackwell: 0.02, architecture=blackwell-rtx: 0.014,
        architecture=cdna3: 0.026, architecture=cdna4: -0.019, architecture=hopper: -0.031, engine=atom: -0.023,
        engine=sglang: 0.01, engine=trtllm: 0.029, engine=vllm: -0.006, stack=ada/trtllm: -0.005, stack=blackwell-rtx/sglang: 0.013,
        stack=blackwell/sglang: 0.032, stack=blackwell/trtllm: -0.017, stack=blackwell/vllm: 0.005, stack=cdna3/sglang: -0.028,
        stack=cdna3/vllm: 0.055, stack=cdna4/atom: -0.023, stack=cdna4/sglang: -0.028, stack=cdna4/vllm: 0.032,
        stack=hopper/sglang: 0.021, stack=hopper/trtllm: 0.046, stack=hopper/vllm: -0.098, tuning=stock: -0.073,
        tuning=tuned: 0.098}
    steps_ahead:
      typical: 1.6111
      shifts: {vendor=amd: -0.129, vendor=nvidia: 0.14, architecture=ampere: -0.036, architecture=blackwell: 0.254,
        architecture=blackwell-rtx: 0.106, architecture=cdna3: 0.003, architecture=cdna4: -0.132, architecture=hopper: -0.184,
        engine=atom: -0.159, engine=sglang: 0.308, engine=trtllm: -0.102, engine=vllm: -0.035, stack=ampere/vllm: -0.036,
        stack=blackwell-rtx/sglang: 0.103, stack=blackwell-rtx/vllm: 0.004, stack=blackwell/sglang: 0.5, stack=blackwell/trtllm: -0.076,
        stack=blackwell/vllm: -0.17, stack=cdna3/sglang: -0.301, stack=cdna3/vllm: 0.304, stack=cdna4/atom: -0.159,
        stack=cdna4/sglang: -0.1, stack=cdna4/vllm: 0.127, stack=hopper/sglang: 0.106, stack=hopper/trtllm: -0.026,
        stack=hopper/vllm: -0.264, tuning=stock: -0.131, tuning=tuned: 0.159}
    prompts_ahead:
      typical: 0.20541
      shifts: {vendor=amd: -0.052, vendor=nvidia: 0.019, architecture=ampere: -0.004, architecture=blackwell: 0.038,
        architecture=blackwell-rtx: 0.004, architecture=cdna3: -0.025, architecture=cdna4: -0.026, architecture=hopper: -0.019,
        engine=sglang: 0.017, engine=trtllm: -0.01, engine=vllm: -0.04, stack=ampere/vllm: -0.004, stack=blackwell-rtx/sglang: 0.005,
        stack=blackwell/sglang: 0.058, stack=blackwell/trtllm: -0.023, stack=blackwell/vllm: 0.003, stack=cdna3/sglang: -0.04,
        stack=cdna3/vllm: 0.015, stack=cdna4/sglang: -0.02, stack=cdna4/vllm: -0.006, stack=hopper/sglang: 0.015,
        stack=hopper/trtllm: 0.013, stack=hopper/vllm: -0.047}
    prefill_use:
      typical: 0.89239
      shifts: {vendor=amd: 0.033, vendor=nvidia: 0.024, architecture=blackwell: 0.733, architecture=cdna4: 0.033,
        architecture=hopper: -0.709, engine=atom: -0.588, engine=sglang: -0.111, engine=trtllm: 0.227, engine=vllm: 0.528,
        stack=blackwell/sglang: 0.472, stack=blackwell/trtllm: -0.267, stack=blackwell/vllm: 0.528, stack=cdna4/atom: -0.588,
        stack=cdna4/sglang: 0.62, stack=hopper/sglang: -1.204, stack=hopper/trtllm: 0.494}
    prefill_request_ms:
      typical: 7.2117
      shifts: {vendor=amd: -0.007, vendor=nvidia: -0.024, architecture=blackwell: -0.096, architecture=cdna4: -0.007,
        architecture=hopper: 0.072, engine=sglang: 0.049, engine=trtllm: -0.116, engine=vllm: 0.036, stack=blackwell/sglang: -0.015,
        stack=blackwell/trtllm: -0.116, stack=blackwell/vllm: 0.036, stack=cdna4/sglang: -0.007, stack=hopper/sglang: 0.071}
    prefill_wait:
      typical: 0.60487
      shifts: {vendor=amd: 0.049, vendor=nvidia: -0.028, architecture=blackwell: 0.049, architecture=cdna4: 0.049,
        architecture=hopper: -0.077, engine=atom: 0.004, engine=sglang: 0.057, engine=trtllm: -0.006, engine=vllm: -0.033,
        stack=blackwell/sglang: 0.009, stack=blackwell/trtllm: 0.072, stack=blackwell/vllm: -0.033, stack=cdna4/atom: 0.004,
        stack=cdna4/sglang: 0.046, stack=hopper/trtllm: -0.078}
    handoff_ms:
      typical: 204.17
      shifts: {vendor=amd: -0.1, vendor=nvidia: 0.166, architecture=blackwell: 0.076, architecture=cdna4: -0.1,
        architecture=hopper: 0.09, engine=atom: -0.016, engine=sglang: -0.026, engine=trtllm: 0.098, engine=vllm: 0.01,
        stack=blackwell/sglang: 0.008, stack=blackwell/trtllm: 0.058, stack=blackwell/vllm: 0.01, stack=cdna4/atom: -0.016,
        stack=cdna4/sglang: -0.084, stack=hopper/sglang: 0.05, stack=hopper/trtllm: 0.04}
    ramp:
      typical: 0.11778
      shifts: {vendor=amd: 0.004, vendor=nvidia: 0.095, architecture=blackwell: 0.09, architecture=cdna4: 0.004,
        architecture=hopper: 0.005, engine=atom: -0.027, engine=sglang: 0.026, engine=trtllm: 0.079, engine=vllm: 0.022,
        stack=blackwell/sglang: 0.004, stack=blackwell/trtllm: 0.065, stack=blackwell/vllm: 0.022, stack=cdna4/atom: -0.027,
        stack=cdna4/sglang: 0.031, stack=hopper/sglang: -0.009, stack=hopper/trtllm: 0.014}
    dense_yearly_gain:
      typical: 0.025215
      shifts: {}
    moe_yearly_gain:
      typical: 0.20107
      shifts: {vendor=amd: 0.353, vendor=nvidia: -0.3}
    stock_layer_us:
      typical: 8.1508
      shifts: {vendor=amd: -0.003, vendor=nvidia: 0.039, architecture=ampere: -0.007, architecture=blackwell: 0.07,
        architecture=blackwell-rtx: -0.036, architecture=cdna3: -0.003, architecture=hopper: 0.013, engine=trtllm: 0.042,
        engine=vllm: -0.006, stack=ampere/sglang: -0.007, stack=ampere/trtllm: 0.002, stack=ampere/vllm: -0.003,
        stack=blackwell-rtx/sglang: -0.036, stack=blackwell/sglang: 0.06, stack=blackwell/vllm: 0.01, stack=cdna3/sglang: -0.003,
        stack=hopper/sglang: -0.014, stack=hopper/trtllm: 0.04, stack=hopper/vllm: -0.014}
    stock_expert_layer_us:
      typical: 14.161
      shifts: {vendor=amd: -0.011, vendor=nvidia: 0.035, architecture=ampere: -0.016, architecture=blackwell: 0.118,
        architecture=blackwell-rtx: -0.05, architecture=cdna3: -0.011, architecture=hopper: -0.017, engine=sglang: -0.031,
        engine=trtllm: 0.006, engine=vllm: 0.049, stack=ampere/sglang: -0.01, stack=ampere/vllm: -0.006, stack=blackwell-rtx/sglang: -0.05,
        stack=blackwell/sglang: 0.1, stack=blackwell/vllm: 0.018, stack=cdna3/sglang: -0.011, stack=hopper/sglang: -0.06,
        stack=hopper/trtllm: 0.006, stack=hopper/vllm: 0.037}
    stock_sequence_us:
      typical: 24.243
      shifts: {vendor=amd: 0.066, vendor=nvidia: 0.048, architecture=ampere: -0.204, architecture=blackwell: 0.116,
        architecture=blackwell-rtx: -0.082, architecture=cdna3: 0.066, architecture=hopper: 0.219, engine=sglang: 0.124,
        engine=trtllm: 0.263, engine=vllm: -0.272, stack=ampere/sglang: -0.173, stack=ampere/trtllm: -0.038, stack=ampere/vllm: 0.007,
        stack=blackwell-rtx/sglang: -0.054, stack=blackwell-rtx/vllm: -0.028, stack=blackwell/sglang: 0.08, stack=blackwell/vllm: 0.036,
        stack=cdna3/sglang: 0.066, stack=hopper/sglang: 0.204, stack=hopper/trtllm: 0.301, stack=hopper/vllm: -0.287}
    stock_expert_time:
      typical: 0.34897
      shifts: {vendor=amd: 0.109, vendor=nvidia: -0.061, architecture=ada: -0.017, architecture=ampere: -0.147,
        architecture=blackwell: 0.392, architecture=blackwell-rtx: -0.328, architecture=cdna3: 0.109, architecture=hopper: 0.038,
        engine=trtllm: 0.328, engine=vllm: -0.281, stack=ada/vllm: -0.017, stack=ampere/sglang: -0.063, stack=ampere/vllm: -0.084,
        stack=blackwell-rtx/sglang: -0.223, stack=blackwell-rtx/vllm: -0.105, stack=blackwell/sglang: 0.373, stack=blackwell/vllm: 0.019,
        stack=cdna3/sglang: 0.109, stack=hopper/sglang: -0.195, stack=hopper/trtllm: 0.328, stack=hopper/vllm: -0.095}
    stock_allreduce_time:
      typical: 0.65195
      shifts: {vendor=amd: -0.03, vendor=nvidia: 0.139, architecture=ampere: 0.021, architecture=blackwell: 0.193,
        architecture=blackwell-rtx: -0.025, architecture=cdna3: -0.03, architecture=hopper: -0.05, engine=sglang: -0.019,
        engine=vllm: 0.127, stack=ampere/sglang: -0.067, stack=ampere/vllm: 0.087, stack=blackwell-rtx/vllm: -0.025,
        stack=blackwell/sglang: 0.168, stack=blackwell/vllm: 0.026, stack=cdna3/sglang: -0.03, stack=hopper/sglang: -0.089,
        stack=hopper/vllm: 0.039}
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
