"""The roofline: what no software can beat on this hardware, one token at a time."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, least, most
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.step import Request, experts_read
from gpusel.engine.serving.work import Work
from gpusel.specs.gpu import GPU


class Ceilings(NamedTuple):
    least_ttft_s: Values
    least_tpot_s: Values
    most_tokens_per_s: Values


def ceilings(work: Work, each: Request, running: Values) -> Ceilings:
    """At peak rates, with no fixed cost, and with every token choosing the same experts."""
    lanes = least(running, work.pp)
    batch = running / lanes
    weights_s = work.dense.read_s + work.head.read_s + work.experts.read_s * work.routed_share
    token_s = work.dense.peak_s / work.attention_dp + work.experts.peak_s
    tpot_s = most(weights_s + most(batch / work.attention_dp, 1.0) * each.cache_read_s, batch * token_s)
    prompt_s = each.prompt_tokens * (token_s + each.prefill_attention_s / work.attention_dp)
    busy_s = prompt_s + each.output_tokens * token_s
    most_tokens_per_s = least(running / tpot_s, work.pp * each.output_tokens / busy_s)
    return Ceilings(most(prompt_s / work.pp, weights_s), tpot_s, most_tokens_per_s)


def decode_intensity(work: Work, k: Constants, gpu: GPU, each: Request, running: float) -> float:
    """FLOPs for each byte read in a step without prompts."""
    batch = running / min(running, work.pp)
    own = max(batch / work.attention_dp, 1)
    attention_flops = each.decode_attention_s * gpu.device_flop_per_s("bf16")
    flops = own * (work.dense.flops + work.head.flops + attention_flops) + batch * work.experts.flops
    read_s = _weights_read_s(work, k, batch) + own * each.cache_read_s
    return float(flops / (read_s * gpu.device_bytes_per_s))


def prefill_intensity(work: Work, k: Constants, gpu: GPU, each: Request) -> float:
    """FLOPs for each byte of weights read in a step that holds one prompt, or as much of it as fits."""
    tokens = min(each.prompt_tokens, work.step_tokens)
    per_token = work.dense.flops + work.experts.flops + each.prefill_attention_s * gpu.device_flop_per_s("bf16")
    return float(tokens * per_token / (_weights_read_s(work, k, tokens) * gpu.device_bytes_per_s))


def _weights_read_s(work: Work, k: Constants, tokens: float) -> Values:
    reached = experts_read(work.routed_share, tokens**k.routing_exponent)
    return work.dense.read_s + work.head.read_s + work.experts.read_s * reached
