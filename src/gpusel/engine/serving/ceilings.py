"""The roofline: what no software can beat on this hardware."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.engine.serving.batch import Batch
from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.serving.step import AttentionAtPeak, attention_at_peak, experts_read
from gpusel.specs.gpu import GPU


class Ceilings(NamedTuple):
    min_ttft_s: Values
    min_tpot_s: Values
    max_tokens_per_s: Values


def ceilings(pool: ServingPool, running: Values, takes_prompts: bool = True) -> Ceilings:
    """At peak rates, with no fixed cost, with every token choosing the same experts, and with every draft accepted."""
    work, request, attention = pool.work, pool.request, _attention_of_one(pool)
    sequences = running / minimum(running, work.pp * pool.replicas)
    weights_s = work.dense.read_s + work.head.read_s + work.experts.read_s * work.routing.share
    cache_s = maximum(sequences / work.attention_dp, 1.0) * (attention.read_s + attention.state_s)
    token_s = work.dense.peak_s / work.attention_dp + work.experts.peak_s
    tpot_s = maximum((weights_s + cache_s) / (1 + pool.draft_tokens), sequences * token_s)
    prompt_s = request.prompt_tokens * (token_s + attention.prefill_s / work.attention_dp)
    if not takes_prompts:
        prompt_s = 0.0
    busy_s = prompt_s + request.output_tokens * token_s
    return Ceilings(
        min_ttft_s=maximum(prompt_s / work.pp, weights_s) if takes_prompts else 0.0,
        min_tpot_s=tpot_s,
        max_tokens_per_s=minimum(running / tpot_s, pool.replicas * work.pp * request.output_tokens / busy_s),
    )


class Intensities(NamedTuple):
    """FLOPs for each byte read."""

    decode: float  # in a step without prompts
    prefill: float  # in a step that holds one prompt, or as much of it as fits; of weights alone


def intensities(pool: ServingPool, gpu: GPU, running: float) -> Intensities:
    work, attention = pool.work, _attention_of_one(pool)
    flop_per_s = gpu.device_flop_per_s("bf16")

    sequences = running / min(running, work.pp * pool.replicas)
    group_sequences = max(sequences / work.attention_dp, 1)
    sequence_flops = work.dense.flops + work.head.flops + attention.decode_s * flop_per_s
    decode_flops = group_sequences * sequence_flops + sequences * work.experts.flops
    decode_read_s = _weights_read_s(pool, sequences) + group_sequences * (attention.read_s + attention.state_s)

    chunk = min(pool.request.prompt_tokens, work.max_num_batched_tokens)
    prefill_flops = chunk * (work.dense.flops + work.experts.flops + attention.prefill_s * flop_per_s)
    return Intensities(
        decode=float(decode_flops / (decode_read_s * gpu.device_bytes_per_s)),
        prefill=float(prefill_flops / (_weights_read_s(pool, chunk) * gpu.device_bytes_per_s)),
    )


def _attention_of_one(pool: ServingPool) -> AttentionAtPeak:
    """Of one decoding sequence, and of one prompt token."""
    batch = Batch(
        sequences=1.0,
        query_tokens=1.0,
        cache_tokens=pool.request.cache_tokens,
        prompt_tokens=1.0,
        prompt_pairs=pool.request.pairs_per_token,
        routed_tokens=2.0,
    )
    return attention_at_peak(pool.work, batch)


def _weights_read_s(pool: ServingPool, tokens: float) -> Values:
    work = pool.work
    return work.dense.read_s + work.head.read_s + work.experts.read_s * experts_read(work, pool.constants, tokens)
