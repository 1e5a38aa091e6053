# Who measured the figures in serving.csv. The figures are theirs; the columns are ours.
# `current` is false for software of 2024, which sets constants only for architectures that have nothing newer.
# `weight` is the source's weight in the fit.
# `releases` counts the software images that a figure spans, where that is more than one; 3 also stands for unknown.
# Releases of one shape share a row's model: MiniMax-M2.5 is under minimax-m2.7, GLM-5.1 under glm-5.
# Runs that routed tokens to experts at random are left out.
# Where a source gives only a batch's duration, output_tokens_per_s is worked out from it.
inferencemax-2025:
  measured_by: SemiAnalysis InferenceMAX
  where: github.com/denosys/InferenceMAX at f4293810, docs/data/
  licence: Apache-2.0
  note: Both vendors under one harness on one date. Medians; lengths are the means of what was drawn.
  current: true
  weight: 1
inferencex-2026:
  measured_by: SemiAnalysis InferenceX
  where: github.com/vngcloud/InferenceX-app at 528c4146, API fixtures
  licence: figures only, from a GPL-3.0 repository
  note: The same harness, seven months on.
  current: true
  weight: 1
inferencex-api:
  measured_by: SemiAnalysis InferenceX
  where: github.com/vngcloud/InferenceX-app at 528c414 and cac6246, API fixtures
  licence: figures only, from a GPL-3.0 repository
  note: Single dated runs of DeepSeek-R1, with layouts from the recipes of SemiAnalysisAI/InferenceX and NVIDIA/srt-slurm.
  current: true
  weight: 1
inferencex-dump:
  measured_by: SemiAnalysis InferenceX
  where: github.com/MQubeAI/InferenceX-PCA-demo at db9a587
  licence: figures only; no licence file
  note: Second-hand medians over all runs of a point, without TTFT.
  current: true
  weight: 1
inferencex-matched:
  measured_by: SemiAnalysis InferenceX
  where: github.com/MQubeAI/InferenceX-PCA-demo at db9a587
  licence: figures only; no licence file
  note: The same, with each set-up inferred from its concurrencies.
  current: true
  weight: 1
inferencex-random:
  measured_by: SemiAnalysis InferenceX
  where: as inferencex-api and inferencex-dump
  licence: figures only
  note: Experts were, or may have been, chosen at random. All that there is for an all-to-all on AMD.
  current: true
  weight: 0.5
inferencex-blog:
  measured_by: SemiAnalysis InferenceX
  where: github.com/vngcloud/InferenceX-app at 7fe6d62, blog posts
  licence: figures only
  note: Rounded tables.
  current: true
  weight: 1
amd-atom-ci:
  measured_by: AMD
  where: github.com/ROCm/ATOM at 526468eed, dashboard data
  licence: MIT
  note: The client and lengths of InferenceX. Mean TPOT.
  current: true
  weight: 1
inferencex-aic:
  measured_by: SemiAnalysis InferenceX
  where: github.com/ai-dynamo/aiconfigurator at 095f58a5, silicon_sample.csv
  licence: Apache-2.0
  note: Mean TPOT on NVIDIA GPUs.
  current: true
  weight: 1
aic-nvidia:
  measured_by: NVIDIA (apparently)
  where: github.com/ai-dynamo/aiconfigurator at 095f58a5, silicon_sample.csv
  licence: Apache-2.0
  note: Mean TPOT, with neither a date nor a harness on record.
  current: true
  weight: 0.6
trtllm-1.0:
  measured_by: NVIDIA
  where: github.com/NVIDIA/TensorRT-LLM at release 1.0, docs/source/performance/perf-overview.md
  licence: Apache-2.0
  note: The cache is assumed to be FP8, and the date is approximate.
  current: true
  weight: 1
amd-vllm-docker:
  measured_by: AMD
  where: github.com/ROCm/vllm at c15dc3d4, docs/dev-docker/README.md
  licence: Apache-2.0
  note: Offline runs on eight MI300X.
  current: true
  weight: 1
trtllm-0.12:
  measured_by: NVIDIA
  where: github.com/NVIDIA/TensorRT-LLM at release 0.12, docs/source/performance/perf-overview.md
  licence: Apache-2.0
  note: The date is approximate.
  current: false
  weight: 1
trtllm-0.9:
  measured_by: NVIDIA
  where: github.com/NVIDIA/TensorRT-LLM at release 0.9, docs/source/performance/perf-overview.md
  licence: Apache-2.0
  note: The date is approximate.
  current: false
  weight: 1
argonne:
  measured_by: Argonne National Laboratory
  where: github.com/argonne-lcf/LLM-Inference-Bench at 4211f5d4, Plots/
  licence: BSD-3-Clause
  note: All that there is for CDNA 2. Its Qwen2 runs are filed under Qwen2.5, which has the same shapes.
  current: false
  weight: 1
ibm-inferno:
  measured_by: IBM Research
  where: github.com/llm-inferno/model-trainer at 047f0ae0
  licence: Apache-2.0
  note: GuideLLM sweeps at even rates. The card is given only as an H100, and its speed suggests SXM.
  current: true
  weight: 1
gpustack:
  measured_by: GPUStack
  where: github.com/gpustack/gpustack at 47277d79, docs/performance-lab
  licence: Apache-2.0
  note: Mostly bursts, with prompts of up to 32,000 tokens.
  current: true
  weight: 1
more-a10g:
  measured_by: an individual
  where: github.com/varad-more/inference-engine-benchmark-system at 9cafa6a4
  licence: MIT
  note: Its prompts' lengths are not known, so its TTFT is left out.
  current: true
  weight: 0.7
rituraj-modal:
  measured_by: an individual
  where: github.com/ree2raz/inference-bench at 62191001
  licence: Apache-2.0
  note: Likewise.
  current: true
  weight: 0.7
cloudrift:
  measured_by: CloudRift
  where: github.com/cloudrift-ai/deplodock at 9da9d040
  licence: Apache-2.0
  note: Requests of one length, which keeps its users in step.
  current: true
  weight: 0.7
mlperf-v5.1:
  measured_by: MLPerf's submitters
  where: github.com/mlcommons/inference_results_v5.1 at 965182b0
  licence: figures worked out from logs, and not official MLPerf results
  note: Tuned to the edge of a latency limit. Each figure is one replica's share.
  current: true
  weight: 1
sglang-cookbook:
  measured_by: SGLang's contributors
  where: github.com/sgl-project/sgl-cookbook at 7b5bd9c0
  licence: Apache-2.0
  note: Often from the day of a model's release.
  current: true
  weight: 0.5
kaito:
  measured_by: the KAITO project
  where: github.com/kaito-project/kaito at 056b8280
  licence: Apache-2.0
  note: Without TTFT, which included a network.
  current: true
  weight: 0.7
