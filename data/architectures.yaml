# The generations of hardware. support.yaml says which engines and formats run on each.
# `matmul_share` is the mean share of the BF16 peak that its measured GPUs reach; it stands in for the others,
# up to `matmul_tflops_at_1000_w` (the best of them, scaled to that power) scaled to their own power.
# `peak_tflops` is the highest dense BF16 peak among its GPUs; that limit grows with a peak beyond it.
ampere:
  vendor: nvidia
  matmul_share: 0.87
  matmul_tflops_at_1000_w: 453
  peak_tflops: 312
ada:
  vendor: nvidia
  matmul_share: 0.59
  matmul_tflops_at_1000_w: 309
  peak_tflops: 362
hopper:
  vendor: nvidia
  matmul_share: 0.81
  matmul_tflops_at_1000_w: 970
  peak_tflops: 989
blackwell:
  vendor: nvidia
  matmul_share: 0.76
  matmul_tflops_at_1000_w: 1745
  peak_tflops: 2500
blackwell-rtx: # sm_120: kernels built for B200 do not run on it
  vendor: nvidia
cdna2:
  vendor: amd
cdna3:
  vendor: amd
  matmul_share: 0.56
  matmul_tflops_at_1000_w: 785
  peak_tflops: 1307.4
cdna4:
  vendor: amd
  matmul_share: 0.62
  matmul_tflops_at_1000_w: 1296
  peak_tflops: 2516.6
