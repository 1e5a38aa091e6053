"""The roofline: what no software can beat on this hardware, one token at a time."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.step import Request, experts_read
from gpusel.engine.serving.work import Work
from gpusel.specs.gpu import GPU


class Ceilings(NamedTuple):
    min_ttft_s: Values
    min_tpot_s: Values
    max_tokens_per_s: Values


def ceilings(work: Work, request: Request, running: Values) -> Ceilings:
    """At peak rates, with no fixed cost, and with every token choosing the same experts."""
    micro_batches = minimum(running, work.pp)
    batch = running / micro_batches
    weights_s = work.dense.read_s + work.head.read_s + work.experts.read_s * work.routed_share
    token_s = work.dense.peak_s / work.attention_dp + work.experts.peak_s
    tpot_s = maximum(weights_s + maximum(batch / work.attention_dp, 1.0) * request.cache_read_s, batch * token_s)
    prompt_s = request.prompt_tokens * (token_s + request.prefill_attention_s / work.attention_dp)
    busy_s = prompt_s + request.output_tokens * token_s
    max_tokens_per_s = minimum(running / tpot_s, work.pp * request.output_tokens / busy_s)
    return Ceilings(maximum(prompt_s / work.pp, weights_s), tpot_s, max_tokens_per_s)


def decode_intensity(work: Work, constants: Constants, gpu: GPU, request: Request, running: float) -> float:
    """FLOPs for each byte read in a step without prompts."""
    batch = running / min(running, work.pp)
    own = max(batch / work.attention_dp, 1)
    attention_flops = request.decode_attention_s * gpu.device_flop_per_s("bf16")
    flops = own * (work.dense.flops + work.head.flops + attention_flops) + batch * work.experts.flops
    read_s = _weights_read_s(work, constants, batch) + own * request.cache_read_s
    return float(flops / (read_s * gpu.device_bytes_per_s))


def prefill_intensity(work: Work, constants: Constants, gpu: GPU, request: Request) -> float:
    """FLOPs for each byte of weights read in a step that holds one prompt, or as much of it as fits."""
    tokens = min(request.prompt_tokens, work.max_num_batched_tokens)
    per_token = work.dense.flops + work.experts.flops + request.prefill_attention_s * gpu.device_flop_per_s("bf16")
    return float(tokens * per_token / (_weights_read_s(work, constants, tokens) * gpu.device_bytes_per_s))


def _weights_read_s(work: Work, constants: Constants, tokens: float) -> Values:
    reached = experts_read(work.routed_share, tokens**constants.routing_exponent)
    return work.dense.read_s + work.head.read_s + work.experts.read_s * reached
