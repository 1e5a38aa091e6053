"""The time of one engine step. docs/method.md derives each term."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum, smooth_max
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.work import Matmuls, Work
from gpusel.units import MICRO

_TINY = 1e-30
_TILE_TOKENS = 64  # the rows of a matmul tile
_FILLS_LINK_BYTES = 2e6  # the size of message at which a collective gets half of its bandwidth
_LAUNCH_OVERLAP = 4.0  # the host runs ahead of the GPU, so the longer of the two nearly decides


class Request(NamedTuple):
    """What a request of given lengths asks of attention, in seconds at peak rates."""

    prompt_tokens: Values  # not found in the prefix cache
    input_tokens: Values
    output_tokens: Values
    cache_read_s: Values  # in one decode step, half-way through its output
    decode_attention_s: Values
    prefill_attention_s: Values  # for one prompt token, on average


class Step(NamedTuple):
    """Seconds, by what they are spent on."""

    weights: Values
    cache: Values
    compute: Values
    communication: Values
    fixed: Values

    @property
    def total(self) -> Values:
        return self.weights + self.cache + self.compute + self.communication + self.fixed


def request_of(work: Work, input_tokens: Values, output_tokens: Values, cached_input_tokens: Values) -> Request:
    context = input_tokens + output_tokens / 2
    cached = minimum(cached_input_tokens, input_tokens - 1)  # the last token is always run, to get its logits
    read_s, decode_s, prefill_s = work.state_s, 0.0, 0.0
    for span in work.spans:
        seen = minimum(context, span.tokens)
        read_s = read_s + seen * span.read_s
        decode_s = decode_s + seen * span.decode_s
        pairs = causal_pairs(input_tokens, span.tokens) - causal_pairs(cached, span.tokens)
        prefill_s = prefill_s + span.prefill_s * pairs
    new = input_tokens - cached
    return Request(new, input_tokens, output_tokens, read_s, decode_s, prefill_s / new)


def causal_pairs(tokens: Values, window: Values) -> Values:
    """Query-key pairs in a causal prompt: a triangle, cut to a band by the window."""
    inside = minimum(tokens, window)
    return inside * (tokens - inside / 2)


def experts_read(routed_share: Values, tokens: Values) -> Values:
    """The share of a layer's experts that so many independently routed tokens reach."""
    return 1 - (1 - routed_share) ** tokens


def step(work: Work, constants: Constants, request: Request, sequences: Values, prompt_tokens: Values) -> Step:
    """With `sequences` decoding, and `prompt_tokens` of prompts beside them."""
    tokens = sequences + prompt_tokens
    # Under data-parallel attention the busiest group sets the pace, and a request is never split.
    own_sequences = maximum(sequences / work.attention_dp, 1.0)
    own_prompt = maximum(prompt_tokens / work.attention_dp, minimum(prompt_tokens, request.prompt_tokens))
    own_tokens = own_sequences + own_prompt

    dense_read, dense_compute = _dense(work, constants, own_sequences, own_tokens)
    expert_read, expert_compute = _experts(work, constants, tokens)
    cache_read, attention = _attention(work, constants, request, own_sequences, own_prompt)
    # Norms, activations and residuals work on the whole hidden state, so TP does not divide them.
    elementwise = own_tokens * work.hidden_s * constants.hidden_passes
    weights = dense_read + expert_read
    compute = dense_compute + expert_compute + attention + elementwise
    communication = _communication(work, constants, tokens)
    fixed = _fixed(work, constants, own_sequences, tokens)

    # A step with prompts runs outside the captured graphs, so the host may not keep up with the GPU.
    busy = weights + cache_read + compute + communication + fixed
    launching = (
        minimum(prompt_tokens, 1.0) * MICRO * constants.eager_layer_us * (work.layers + work.mla_or_ssm_layers / 2)
    )
    waiting = smooth_max(busy, launching, _LAUNCH_OVERLAP) - busy
    return Step(weights, cache_read, compute, communication, fixed + waiting)


def _dense(work: Work, constants: Constants, sequences: Values, tokens: Values) -> tuple[Values, Values]:
    """A batch is multiplied in whole tiles. Only each sequence's last token goes through the head."""
    rows = tokens + constants.padded_tokens * _tiled(tokens)
    return _overlapped(
        (work.dense.read_s + work.head.read_s) / constants.weight_bandwidth,
        rows * _per_token_s(work.dense, constants, constants.dense_rate) + sequences * work.head.best_s,
        constants.overlap,
    )


def _experts(work: Work, constants: Constants, tokens: Values) -> tuple[Values, Values]:
    # Real routing is uneven, so tokens reach fewer experts than independent draws would.
    reached = experts_read(work.routed_share, tokens**constants.routing_exponent)
    unpacking = 1 + work.experts.weight_only_share * (1 / constants.weight_only_bandwidth - 1)
    busiest = 1 + constants.expert_imbalance * (work.ep**0.5 - 1)
    read_s, compute_s = _overlapped(
        busiest * work.experts.read_s * reached * unpacking / constants.expert_bandwidth,
        busiest * tokens * _per_token_s(work.experts, constants, constants.expert_rate),
        constants.overlap,
    )
    return read_s, compute_s + tokens * work.routed_hidden_s * constants.routed_passes / work.ep


def _attention(
    work: Work, constants: Constants, request: Request, sequences: Values, prompt_tokens: Values
) -> tuple[Values, Values]:
    bandwidth = constants.cache_bandwidth * constants.latent_bandwidth**work.is_latent
    read_s, decode_s = _overlapped(
        (sequences + constants.idle_heads / work.cache_heads) * request.cache_read_s / bandwidth,
        sequences * request.decode_attention_s / (work.matmul_share * constants.decode_attention_rate),
        constants.overlap,
    )
    prefill_s = prompt_tokens * request.prefill_attention_s / (work.matmul_share * constants.prefill_attention_rate)
    return read_s, decode_s + prefill_s


def _communication(work: Work, constants: Constants, tokens: Values) -> Values:
    long_message_s = maximum(
        work.allreduce_s * constants.allreduce_time, work.allreduce_peak_s * work.allreduce_min_share
    )
    short_message_s = work.allreduce_s * constants.short_message / (1 + tokens * work.hidden_bytes / _FILLS_LINK_BYTES)
    latency_s = work.allreduce_latency_s * constants.allreduce_latency + work.pipeline_send_latency_s
    return latency_s + tokens * (long_message_s + short_message_s + work.pipeline_send_s)


def _fixed(work: Work, constants: Constants, sequences: Values, tokens: Values) -> Values:
    each_layer_us = (
        constants.layer_us
        + constants.batched_layer_us * _tiled(tokens)
        + constants.quantised_layer_us * (work.dense.fp8_share + work.dense.fp4_share)
    )
    return MICRO * (
        constants.step_us * work.pp
        + constants.sequence_us * sequences
        + each_layer_us * work.layers
        + constants.expert_layer_us * work.expert_layers
        + constants.latent_layer_us * work.mla_or_ssm_layers
    )


def _tiled(tokens: Values) -> Values:
    """From 0 to 1, as the kernels made for a few tokens give way to tiled ones."""
    return tokens / (tokens + _TILE_TOKENS)


def _per_token_s(matmuls: Matmuls, constants: Constants, rate: Values) -> Values:
    slowdown = (
        1
        + matmuls.fp4_share * (1 / constants.fp4_rate - 1)
        + matmuls.weight_only_share * (1 / constants.weight_only_rate - 1)
    )
    return maximum(matmuls.best_s * slowdown / rate, matmuls.peak_s)


def _overlapped(read_s: Values, compute_s: Values, exponent: Values) -> tuple[Values, Values]:
    """Their smooth maximum, shared out between them by how much each moves it."""
    read, compute = read_s**exponent, compute_s**exponent
    scale = (read + compute + _TINY) ** (1 / exponent - 1)
    return read * scale, compute * scale
