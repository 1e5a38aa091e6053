# A rule blocks a GPU, adds a cost to it, or warns. There are no scores.
# Each id has a predicate in advisor/rules.py, which fills the {fields} of its reason.
# No reason names a GPU, so one that holds for several rows can be printed once.
rules:
  missing-software:
    effect: block
    when: A library that you need does not run on the architecture.
    reason: "{finding}"
  missing-hardware:
    effect: block
    when: You need fp8, fp4, mig or partitions, and the GPU lacks it.
    reason: "{finding}"
  missing-format:
    effect: block
    when: The weights' format has no kernel on the GPU, or training asks for a format that the GPU cannot multiply in.
    reason: "cannot {task} in {precision}: it has no {lacks} for that format"
  announced-only:
    effect: block
    when: The GPU is announced, and there is nothing but its maker's figures.
    reason: it is only announced, with no offer or measurement to check its maker's figures, so it is never ranked
  porting-cost:
    effect: cost
    when: porting_usd is given, and your software needs porting to the GPU.
    reason: "porting adds {usd} once, which a service spreads over {years}"
  switching-cost:
    effect: cost
    when: porting_usd is given, no software needs porting, and the team does not know the GPU's platform.
    reason: "moving from {platform} adds {usd} once, which a service spreads over {years}"
  needs-porting:
    effect: warn
    when: A library that you need takes another build, or changes to your code.
    reason: "{finding}"
  porting-unpriced:
    effect: warn
    when: Your software needs porting, and porting_usd is not given.
    reason: the cost of porting is not included; give `porting_usd` to count it
  team-experience:
    effect: warn
    when: team_experience leaves out the GPU's platform, and porting_usd is not given.
    reason: the team knows only {platform}; give `porting_usd` to count the cost of switching
  nothing-to-switch:
    effect: warn
    when: porting_usd is given, the team knows both platforms, and no software is named.
    reason: "`porting_usd` is not charged, since the team knows both platforms and `needs` is empty"
  software-caveat:
    effect: warn
    when: A library runs, but with a limit or from another build.
    reason: "{finding}"
  software-unverified:
    effect: warn
    when: A library is expected to run, but no source confirms it for the architecture.
    reason: support for {libraries} is expected but unverified; test it first
  frozen-environment:
    effect: warn
    when: A frozen environment holds vendor packages, beyond the runtime, that an engine is taken to have brought.
    reason: "{packages} tied to one vendor came with an engine and so did not count; add to `needs` any that your own code calls"
  unchecked-packages:
    effect: warn
    when: Your dependency files name packages that gpusel knows nothing about, or hold parts that it cannot read.
    reason: "{what}; `gpusel stack` has the details"
  weight-only:
    effect: warn
    when: The GPU stores FP8, INT8 or FP4 weights, but multiplies them at the 16-bit rate.
    reason: "{precision} weights save memory here but multiply at the 16-bit rate, as the speeds assume"
  fp8-training:
    effect: warn
    when: Training is in FP8, on a GPU that does not use CUDA.
    reason: FP8 training needs the vendor's own fork of Transformer Engine; check speed and loss in a pilot
  mesh-links:
    effect: warn
    when: Tensor parallelism spans part of a mesh that has no switch.
    reason: TP={tp} uses {used} of each card's {links} links, as the speeds assume
  replica-spans-nodes:
    effect: warn
    when: One serving replica is larger than a node.
    reason: a replica spans nodes, so its speed rests on `network_gbit_per_s` and an assumed network efficiency
  large-cluster:
    effect: warn
    when: From 100 GPUs that do not use CUDA, in one training job or in replicas that span nodes.
    reason: from {threshold} GPUs, ask for references, since we could not verify how the collectives compare with NCCL at scale
  large-fleet:
    effect: warn
    when: From 100 GPUs that do not use CUDA, in replicas that each fit a node.
    reason: from {threshold} GPUs, confirm supply and support; each replica stays in one node, so scale does not slow it
  geforce-licence:
    effect: warn
    when: The GPU is a GeForce card.
    reason: NVIDIA's GeForce driver licence does not allow deployment in datacenters; read its current terms before you buy or rent
  power-cap:
    effect: warn
    when: max_power_kw is given.
    reason: the power cap is checked against rated server power and favours no vendor; `objective=power` ranks by work per joule

# Advice that is often given about the two vendors, whether its stated reason holds, and what gpusel does about it.
advice:
  - advice: AMD when the model fits one card
    premise: Sound, but the sizes usually quoted are wrong
    handling: Works out the fit from the model's layers and the usable memory
    computed_by: [fit]
  - advice: AMD for long context or many sessions
    premise: Sound
    handling: Works out how many tokens the cache holds
    computed_by: [fit, recommend]
  - advice: MI325X when power is capped
    premise: "Wrong: it is rated at 1000 W, not 350 W"
    handling: Checks the cap, and ranks by work per joule under objective power
    rules: [power-cap]
    computed_by: [recommend, train]
  - advice: AMD for the lowest cost per token
    premise: Overstated, and it moves with prices
    handling: Works out the cost, and the price at which each GPU would tie
    computed_by: [recommend]
  - advice: MI300X for cheap training on a small cluster
    premise: Rests on unverified prices, and ignores throughput
    handling: Compares the cost of training on the same tokens
    computed_by: [train]
  - advice: MI300X for memory per dollar
    premise: Sound
    handling: Shows it as a metric
    computed_by: [compare]
  - advice: AMD is safe if you use only vLLM, FSDP, DeepSpeed, Transformers or PyTorch
    premise: Sound
    handling: Keeps AMD eligible, and says what it could not check
    rules: [software-caveat, software-unverified, frozen-environment, unchecked-packages]
    computed_by: [stack]
  - advice: Buy AMD for a second supplier, or in a shortage
    premise: A matter of judgement
    handling: Takes prefer_vendor, which chooses that vendor's GPU if it is a rival of the winner; otherwise it shows what the preference costs
    computed_by: [recommend]
  - advice: TensorRT, TensorRT-LLM or your own kernels mean NVIDIA
    premise: Sound
    handling: Blocks on TensorRT, and charges your porting cost for kernels
    rules: [missing-software, needs-porting, porting-cost, porting-unpriced]
  - advice: NVIDIA for Megatron, NeMo or FlashAttention
    premise: "Partly wrong: Megatron and FlashAttention 2 have ROCm ports"
    handling: Follows the support matrix
    rules: [missing-software, needs-porting]
  - advice: H200 for FP4
    premise: "Wrong: it has no FP4 hardware"
    handling: Requires an FP4 rate (Blackwell, CDNA 4) when you need fp4; elsewhere FP4 weights only save memory
    rules: [missing-hardware, missing-format, weight-only]
  - advice: H200 for FP8 training
    premise: Could not be verified
    handling: Warns, and blocks only GPUs without FP8 hardware
    rules: [fp8-training, missing-format]
  - advice: NVIDIA for large clusters
    premise: "Wrong reason: an HGX node joins 8 GPUs, as AMD's does. True of NVL72 racks"
    handling: Models the links, and warns from 100 GPUs
    rules: [large-cluster, large-fleet, replica-spans-nodes]
    computed_by: [recommend, train]
  - advice: NVIDIA for tensor-parallel work
    premise: "Right direction, wrong reason: total link rates are level, but AMD has no switch"
    handling: Gives n cards on a mesh n-1 links, so TP=2 and TP=4 lose most
    rules: [mesh-links]
    computed_by: [estimate, recommend, train]
  - advice: H200 for low latency
    premise: Could not be verified
    handling: Derives TTFT from achieved TFLOPS
    computed_by: [estimate, recommend]
  - advice: H200 for compute-bound vision work
    premise: Plausible, but argued from a sparse rate against a dense one
    handling: Uses achieved dense TFLOPS
    computed_by: [roofline]
  - advice: H200 for multi-tenancy
    premise: "Partly wrong: MI300X and later split into 8 partitions"
    handling: Tells needing mig from needing partitions
    rules: [missing-hardware]
  - advice: NVIDIA for a CUDA team, an existing fleet, scarce engineers or research code
    premise: A matter of judgement
    handling: Takes team_experience and porting_usd, in either direction, and never guesses the cost
    rules: [switching-cost, team-experience, nothing-to-switch]
  - advice: Serve on MI325X, train on H200
    premise: "Half wrong: it rests on the wrong power figure"
    handling: Decides for each workload
    computed_by: [recommend, train, plan]
  - advice: Either vendor for standard work that is mostly inference
    premise: Sound
    handling: Ranks by cost
    computed_by: [recommend]
  - advice: Past one MI250X, use pipeline stages and not TP
    premise: "Wrong: software sees two devices, not 128 GB"
    handling: Models two devices of 64 GiB
    computed_by: [fit, estimate]
  - advice: Serving wants bandwidth, large models memory, and training FLOPS
    premise: Sound
    handling: Uses a roofline
    computed_by: [roofline, estimate]
  - advice: Cool both with liquid
    premise: "Overstated: 8-GPU H200 servers are sold air-cooled"
    handling: Reports kW and cooling
    computed_by: [tco]
  - advice: Rent bursty load, own steady load
    premise: Sound
    handling: Works out the utilisation at which owning pays
    computed_by: [tco]
  - advice: Gaming cards give the cheapest tokens
    premise: Often true of small models, but their driver's licence excludes datacenters
    handling: Ranks them by cost, with a warning
    rules: [geforce-licence]
    computed_by: [recommend, train]
  - advice: Wait for the next generation
    premise: Cannot be checked until it has a price and measurements
    handling: Shows and compares its maker's figures, and never ranks it
    rules: [announced-only]
    computed_by: [compare]
  - advice: Try both vendors, and compare what a request costs
    premise: Sound
    handling: Takes your own results as measurements
    computed_by: [estimate, recommend]
