"""An invented model and GPU with round figures, and constants that add nothing until a test names them.

The GPU reads 1 MB in 1 us, and does 100 MFLOP in 1 us. Its links move 50 kB in 1 us, after a latency of 10, 20 or
30 us among 2, 4 or 8 devices. The dense model has 10 layers and a hidden state of 2 kB. On one device:

                                 size                read      multiply, for one token
    attention matrices           30M parameters      60 us     0.6 us
    MLP matrices                 20M parameters      40 us     0.4 us
    head                         10M parameters      20 us     0.2 us
    cache of 1,000 tokens        20 MB               20 us     0.4 us

`MOE` has 8 experts in place of each MLP, of which a token visits 2:

    experts                      160M parameters     320 us    0.8 us
    routers                      80k parameters      0.16 us   0.0016 us
"""

from dataclasses import MISSING, fields

import gpusel
from gpusel import GPU, Model
from gpusel.catalog.engines import engines
from gpusel.engine.serving.batch import mean_batch, request_of
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.serving.step import Step, step_time
from gpusel.engine.serving.work import work_of
from gpusel.specs.deployment import Architecture, BatchLimits, Layout, Setup

US, MS, MB = 1e-6, 1e-3, 1e6

TFLOPS = {"bf16": 100, "fp8": 200, "int8": 200, "fp4": 400}
TOY_GPU = GPU(
    id="toy-gpu",
    vendor="toy",
    architecture="toy",
    memory_gb=10,
    bandwidth_gb_per_s=1000,
    dense_tflops=TFLOPS,
    measured_tflops=TFLOPS,
    gpus_per_node=8,
    link_topology="switch",
    link_gb_per_s=100,
    measured_allreduce_gb_per_s={2: 50, 4: 50, 8: 50},
    measured_allreduce_us={2: 10, 4: 20, 8: 30},
)
NETWORK_GBIT_PER_S = 80  # 10 GB/s

ATTENTION = {"kind": "attention", "heads": 8, "kv_heads": 4, "head_dim": 125}
# It caches 400 + 100 values, which is 1 kB a token in each layer.
LATENT = {"kind": "latent", "heads": 8, "kv_rank": 400, "rope_dim": 100, "nope_dim": 100, "value_dim": 50}
# 1,000 x (4 x 2 + 23 x 4) bytes is 100 kB of state in each layer.
RECURRENT = {"kind": "mamba", "width": 1000, "conv_kernel": 4, "state_dim": 23, "step_rank": 4}
# It picks 100 tokens, by keys that take 100 bytes a token in each layer.
INDEXER = {"heads": 2, "head_dim": 50, "top_k": 100}
# It keeps the last 100 tokens whole, and one entry for every 4 tokens. Either takes 1 kB in each layer.
COMPRESSED = {
    "kind": "compressed",
    "heads": 8,
    "head_dim": 500,
    "rope_dim": 100,
    "q_rank": 100,
    "output_groups": 8,
    "output_rank": 100,
    "window": 100,
    "tokens_per_entry": 4,
}
MLP = {"kind": "dense", "width": 1000, "gated": False}
EXPERTS = {"kind": "experts", "experts": 8, "active": 2, "width": 1000, "gated": False}


def layers(count=10, mixer=ATTENTION, feed_forward=MLP, **more):
    return {"count": count, "mixer": mixer, "feed_forward": feed_forward, "vector_parameters": 0, **more}


def model_of(*groups, **changes):
    """It has no norms, which would spoil the round figures."""
    shape = {"hidden_size": 1000, "vocab_size": 10_000, "other_parameters": 0, "layers": groups or [layers()]}
    return Model(id="toy", **shape | changes)


def quantised(precision, *roles, feed_forward=MLP, weight_only=False):
    """The matrices of these roles are stored in `precision`, without scales."""
    storage = {role: {"precision": precision, "weight_only": weight_only} for role in roles}
    return model_of(layers(feed_forward=feed_forward, storage=storage), precision=precision)


DENSE = model_of()
MOE = model_of(layers(feed_forward=EXPERTS))
ONE_DEVICE = Layout()


def setup_of(model=DENSE, gpu=TOY_GPU, kv_precision="bf16", memory_utilization=1.0, max_num_seqs=100):
    """The engine takes 1,000 tokens in a step."""
    limits = BatchLimits(from_gib=0, requests=max_num_seqs, tokens=1000)
    formats = {"fp8": "native", "int8": "native", "nvfp4": "native", "int4": "weight_only", "mxfp4": "weight_only"}
    return Setup(
        model=model,
        gpu=gpu,
        architecture=Architecture(id="toy", vendor="toy", engines=("vllm",), formats=formats),
        engine=engines()["vllm"].model_copy(update={"batch_limits": (limits,)}),
        precision=model.precision,
        kv_precision=kv_precision,
        memory_utilization=memory_utilization,
        network_gbit_per_s=NETWORK_GBIT_PER_S,
    )


_NEUTRAL_BY_ENDING = {"_us": 0.0, "_ms": 0.0, "_bandwidth": 1.0, "_rate": 1.0, "_gain": 0.0}
_NEUTRAL = {
    "idle_heads": 0.0,
    "padded_tokens": 0.0,
    "overlap": 1.0,  # reading and multiplying add up
    "routing_exponent": 1.0,  # each token is one independent draw
    "expert_imbalance": 0.0,
    "hidden_passes": 0.0,
    "routed_passes": 0.0,
    "allreduce_latency": 1.0,
    "allreduce_time": 1.0,
    "short_message": 0.0,
    "stall_share": 1.0,
    "occupancy": 1.0,
    "steps_ahead": 0.0,
    "prompts_ahead": 0.0,
    "narrow_width": 0.0,
    "expert_padded_tokens": 0.0,
    "expert_scatter": 0.0,
    "exchange_time": 1.0,
    "network_exchange_time": 1.0,
    "gathering_steps": 0.0,
    "gathered_prompts": 0.0,
    "acceptance": 0.5,  # no value is neutral, but it counts only with drafts
    "verify_reads": 0.0,
    "draft_routing": 1.0,
    "prefill_use": 1.0,
    "prefill_wait": 0.0,
    "ramp": 0.0,
    "stock_expert_time": 0.0,
    "stock_allreduce_time": 0.0,
}


def _neutral(constant):
    if constant.name in _NEUTRAL:
        return _NEUTRAL[constant.name]
    if constant.default is not MISSING:
        return constant.default
    for ending, value in _NEUTRAL_BY_ENDING.items():
        if constant.name.endswith(ending):
            return value
    raise LookupError(f"add the value at which {constant.name} changes nothing to _NEUTRAL in {__file__}")


def constants_of(**named):
    return Constants(**{constant.name: _neutral(constant) for constant in fields(Constants)} | named)


def step_us(
    model=DENSE,
    layout=ONE_DEVICE,
    *,
    sequences=1,
    queries_per_sequence=1,
    prompt_tokens=0,
    context=1000,
    gpu=TOY_GPU,
    kv_precision="bf16",
    speculative="none",
    **constants,
):
    """One step's parts, in microseconds. Each sequence has `context` tokens cached, and each prompt is that long."""
    work = work_of(setup_of(model, gpu, kv_precision)._replace(speculative=speculative), layout)
    batch = mean_batch(work, request_of(work, context, 0, 0), sequences, prompt_tokens)
    batch = batch._replace(
        query_tokens=batch.query_tokens * queries_per_sequence,
        routed_tokens=batch.routed_tokens + sequences * (queries_per_sequence - 1),
    )
    return Step(*(seconds / US for seconds in step_time(work, constants_of(**constants), batch)))


def pool_of(
    model=DENSE,
    layout=ONE_DEVICE,
    *,
    input_tokens=500,
    output_tokens=100,
    cached_input_tokens=0,
    seq_capacity=100,
    replicas=1,
    gpu=TOY_GPU,
    **constants,
):
    work = work_of(setup_of(model, gpu), layout)
    return ServingPool(
        work=work,
        constants=constants_of(**constants),
        request=request_of(work, input_tokens, output_tokens, cached_input_tokens),
        seq_capacity=seq_capacity,
        replicas=replicas,
    )


class _LinearPool(ServingPool):
    def step(self, sequences, prompt_tokens):
        nothing = Step(*[0.0] * len(Step._fields))
        return nothing._replace(weights=10 * MS, cache=sequences * MS, compute=prompt_tokens * 0.1 * MS)


def linear_pool(*args, **options):
    """As `pool_of`, but a step takes 10 ms, 1 ms more for each sequence, and 0.1 ms more for each prompt token.

    So a test of a load does not depend on the terms of the step.
    """
    return _LinearPool(*pool_of(*args, **options))


def estimate_with(monkeypatch, constants, model=DENSE, gpu=TOY_GPU, **options):
    """The row of `gpusel.estimate`, with these constants in place of the fitted ones."""
    monkeypatch.setattr("gpusel.advisor.serving.closed_form.constants_for", lambda *_: constants)
    return gpusel.estimate(model, gpu=gpu, **options).rows[0]
