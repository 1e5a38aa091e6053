# Who measured the runs in training.csv. There, `stated` holds what the source says of its layout and batch,
# and the search fills in the rest. On a card of two dies, speed is for the card and memory for one die.
# `tuned` marks runs made by a GPU's vendor or for a contest.
megatron-bridge:
  measured_by: NVIDIA
  where: NVIDIA-NeMo/Megatron-Bridge@067f987d, docs/performance-summary-archive.md
  licence: Apache-2.0
  tuned: true
  note: Tokens were forced to spread evenly over experts.
nemo-automodel:
  measured_by: NVIDIA
  where: NVIDIA-NeMo/Automodel@36044ad3, docs/performance-summary.mdx
  licence: Apache-2.0
  tuned: true
  note: Run on synthetic data. The month is that of the snapshot.
dgxc:
  measured_by: NVIDIA
  where: NVIDIA/dgxc-benchmarking@85380ffe
  licence: MIT
  tuned: true
  note: Published as totals, and divided here by the GPU count.
torchtitan-h200:
  measured_by: Trainy
  where: pytorch/torchtitan@b5bcd76c, benchmarks/
  licence: BSD-3-Clause
  note: Each figure is from a single step.
torchtitan-a100:
  measured_by: the PyTorch team
  where: pytorch/torchtitan@1d5815c4, docs/performance.md
  licence: BSD-3-Clause
torchao:
  measured_by: PyTorch contributors
  where: pytorch/ao@36027d82, docs/source/workflows/training.md
  licence: BSD-3-Clause
  note: Runs differ in their FP8 recipe. The B200 had a lowered power limit, so only its memory is kept.
torchtune:
  measured_by: the PyTorch team
  where: pytorch/torchtune@bd2a0fc7, README
  licence: BSD-3-Clause
  note: Runs differ in compilation and in chunking the loss. Memory counts live tensors only.
fms-fsdp:
  measured_by: IBM
  where: foundation-model-stack/fms-fsdp@5a296afe, README
  licence: Apache-2.0
mlperf-v5.0:
  measured_by: AMD, Dell, HPE, MangoBoost and NVIDIA
  where: mlcommons/training_results_v5.0
  licence: Apache-2.0
  tuned: true
  note: &mlperf Worked out from the logs. These are not official MLPerf results.
mlperf-v5.1:
  measured_by: AMD, Cisco, Dell and Krai
  where: mlcommons/training_results_v5.1
  licence: Apache-2.0
  tuned: true
  note: *mlperf
primus-projection:
  measured_by: AMD
  where: AMD-AGI/Primus@fd1eeabb, technical blog
  licence: MIT
  tuned: true
primus-moe:
  measured_by: AMD
  where: AMD-AGI/Primus@38ac39ff, technical blog
  licence: MIT
  tuned: true
  note: The post was a draft.
frontier-torchtitan:
  measured_by: a user of Frontier
  where: eminorhan/frontier-torchtitan@d4ffe602, README
  licence: BSD-3-Clause
  note: One approximate figure, without compilation.
