"""The time of one engine step. docs/method.md derives each term."""

import math
from typing import Literal, NamedTuple, cast

from gpusel.engine.arrays import TINY, Values, is_zero, log2, maximum, minimum, smooth_max, where
from gpusel.engine.serving.batch import Batch
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.quantities import AllReduces, Matmuls, Work
from gpusel.units import MICRO

_LN_2 = math.log(2)
_TILE_TOKENS = 64  # the rows of a matmul tile
_FILLS_LINK_BYTES = 2e6  # the size of message at which a collective gets half of its bandwidth
_LAUNCH_OVERLAP = 4.0  # the host runs ahead of the GPU, so the longer of the two nearly decides

Bottleneck = Literal["weights", "cache", "compute", "communication", "fixed"]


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

    def plus(self, other: "Step", times: Values) -> "Step":
        return Step(*[own + times * added for own, added in zip(self, other, strict=True)])

    @property
    def bottleneck(self) -> Bottleneck:
        parts = self._asdict()
        return cast(Bottleneck, max(parts, key=parts.__getitem__))


class AttentionAtPeak(NamedTuple):
    """Seconds at the data sheet's rates."""

    read_s: Values  # of the KV cache
    state_s: Values
    decode_s: Values
    prefill_s: Values


def step_time(work: Work, constants: Constants, batch: Batch) -> Step:
    tokens = batch.query_tokens + batch.prompt_tokens
    tiled = tokens / (tokens + _TILE_TOKENS)  # from 0 to 1, as kernels for a few tokens give way to tiled ones
    drafts = (batch.query_tokens - batch.sequences) / (batch.sequences + TINY)

    dense_read_s, dense_compute_s = _dense(work, constants, batch.query_tokens, tokens, tiled)
    expert_read_s, expert_compute_s = _experts(work, constants, batch)
    cache_read_s, attention_s = _attention(work, constants, batch, drafts)
    # Norms, activations and residuals work on the whole hidden state, so TP does not divide them.
    elementwise_s = tokens * work.hidden_s * constants.hidden_passes

    weights_s = dense_read_s + expert_read_s
    compute_s = dense_compute_s + expert_compute_s + attention_s + elementwise_s
    communication_s = _communication(work, constants, batch)
    fixed_s = _fixed(work, constants, batch.sequences, tiled)
    if not is_zero(drafts):
        # Each draft is a pass through one more layer and the head, one after another.
        draft = work.draft
        weights_s = weights_s + drafts * (
            draft.read_s / constants.weight_bandwidth + draft.expert_share * expert_read_s
        )
        cache_read_s = cache_read_s * (1 + drafts / work.layers)
        compute_s = compute_s + drafts * batch.sequences * draft.best_s / constants.dense_rate
        fixed_s = fixed_s + drafts * MICRO * (constants.draft_us + constants.draft_sequence_us * batch.sequences)

    if not is_zero(batch.prompt_tokens):
        # A step with prompts runs outside the captured graphs, so the host may not keep up with the GPU.
        busy_s = weights_s + cache_read_s + compute_s + communication_s + fixed_s
        busier_layers = work.latent_layers + work.recurrent_layers + work.compressed_layers
        launches = minimum(batch.prompt_tokens, 1.0) * (work.layers + busier_layers / 2)
        fixed_s = fixed_s + smooth_max(busy_s, launches * MICRO * constants.eager_layer_us, _LAUNCH_OVERLAP) - busy_s

    scale = _scale(work, constants)
    return Step(
        weights=scale * weights_s,
        cache=scale * cache_read_s,
        compute=scale * compute_s,
        communication=scale * communication_s,
        fixed=scale * fixed_s,
    )


def prompt_attention_s(work: Work, constants: Constants, at_peak_s: Values) -> Values:
    """What attention in a prompt adds to a step."""
    return _scale(work, constants) * at_peak_s / (_attention_share(work, constants) * constants.prefill_attention_rate)


def _scale(work: Work, constants: Constants) -> Values:
    yearly_gain = where(work.routing.layers > 0, constants.moe_yearly_gain, constants.dense_yearly_gain)
    return constants.time_scale * (1 + yearly_gain) ** constants.software_age_years


def _attention_share(work: Work, constants: Constants) -> Values:
    return work.matmul_share * where(work.sparse_layers > 0, constants.sparse_rate, 1.0)


def attention_at_peak(work: Work, batch: Batch) -> AttentionAtPeak:
    read_s = decode_s = prefill_s = 0.0
    for index, span in enumerate(work.spans):
        read_s = read_s + batch.cache_tokens[index] * span.read_s
        decode_s = decode_s + batch.cache_tokens[index] * span.decode_s
        prefill_s = prefill_s + batch.prompt_pairs[index] * span.prefill_s
    # A cache is read once, however many queries its sequence has.
    queries_per_sequence = batch.query_tokens / (batch.sequences + TINY)
    return AttentionAtPeak(read_s, batch.sequences * work.state_s, decode_s * queries_per_sequence, prefill_s)


def experts_read(work: Work, constants: Constants, tokens: Values) -> Values:
    """The share of a layer's experts that so many tokens reach. Routing is uneven, so they count as fewer draws."""
    return 1 - (1 - work.routing.share) ** (tokens**constants.routing_exponent)


def _dense(
    work: Work, constants: Constants, query_tokens: Values, tokens: Values, tiled: Values
) -> tuple[Values, Values]:
    """A batch is multiplied in whole tiles. Prompt tokens do not go through the head."""
    rows = tokens + constants.padded_tokens * tiled
    read_s = (work.dense.read_s + work.head.read_s) / constants.weight_bandwidth
    compute_s = rows * _per_token_s(work.dense, constants, constants.dense_rate) + query_tokens * work.head.best_s
    return _overlapped(read_s, compute_s, constants.overlap)


def _experts(work: Work, constants: Constants, batch: Batch) -> tuple[Values, Values]:
    """On the busiest device, which the others wait for."""
    routing, tokens = work.routing, batch.routed_tokens
    if is_zero(routing.layers):
        return 0.0, 0.0
    # A sequence's drafts are alike, and so tend to choose the same experts.
    draft_share = (batch.query_tokens - batch.sequences) / (batch.query_tokens + batch.prompt_tokens + TINY)
    reached = experts_read(work, constants, tokens * (1 - draft_share * (1 - constants.draft_routing)))
    # The largest of EP binomial counts lies about sqrt(2 ln EP) deviations above their mean.
    scatter = (2 * _LN_2 * log2(work.ep) * reached * (1 - reached) / routing.device_experts) ** 0.5
    reached = minimum(reached + constants.expert_scatter * scatter, 1.0)
    busiest_tokens = tokens * (1 + constants.expert_imbalance * log2(work.ep))

    unpacking = 1 + work.experts.weight_only_share * (1 / constants.weight_only_bandwidth - 1)
    unpacking = unpacking * (1 + routing.int4_share * (1 / constants.int4_bandwidth - 1))
    rows = busiest_tokens + constants.expert_padded_tokens * reached / routing.share
    rate = constants.expert_rate * routing.width / (routing.width + constants.narrow_width)
    rate = rate / (1 + work.experts.fp8_share * (1 / constants.fp8_expert_rate - 1))
    read_s, compute_s = _overlapped(
        work.experts.read_s * reached * unpacking / constants.expert_bandwidth,
        rows * _per_token_s(work.experts, constants, rate),
        constants.overlap,
    )
    copying_s = tokens * routing.hidden_s * constants.routed_passes / work.ep
    untuned = 1 + constants.is_stock * constants.stock_expert_time
    return read_s * untuned, (compute_s + copying_s) * untuned


def _attention(work: Work, constants: Constants, batch: Batch, drafts: Values) -> tuple[Values, Values]:
    at_peak = attention_at_peak(work, batch)
    bandwidth = constants.cache_bandwidth * constants.latent_bandwidth**work.is_latent
    bandwidth = bandwidth * constants.fp8_cache_bandwidth**work.is_fp8_cache
    # A few sequences leave part of the GPU idle.
    underfill = 1 + constants.idle_heads / (work.cache_heads * batch.sequences + TINY)
    rate = _attention_share(work, constants)
    read_s, decode_s = _overlapped(
        at_peak.read_s * underfill * (1 + drafts * constants.verify_reads) / bandwidth,
        at_peak.decode_s / (rate * constants.decode_attention_rate),
        constants.overlap,
    )
    # A state is saved after each draft, in case the next is rejected.
    state_s = at_peak.state_s * (1 + drafts / 2) / constants.state_bandwidth
    prefill_s = at_peak.prefill_s / (rate * constants.prefill_attention_rate)
    return read_s + state_s, decode_s + prefill_s


def _communication(work: Work, constants: Constants, batch: Batch) -> Values:
    group_tokens = batch.query_tokens + batch.prompt_tokens
    in_group_s = _all_reduce_s(work.group_all_reduces, constants, group_tokens, work.hidden_bytes)
    between_groups_s = _all_reduce_s(work.expert_all_reduces, constants, batch.routed_tokens, work.hidden_bytes)
    pipeline_s = work.pipeline_sends.latency_s + batch.routed_tokens * work.pipeline_sends.sending_s
    exchange = work.exchange
    exchange_us = exchange.layers * constants.exchange_us + exchange.network_layers * constants.network_exchange_us
    # A lone prompt is sent by its own group's devices.
    token_s = exchange.local_s * constants.exchange_time + exchange.network_s * constants.network_exchange_time
    exchange_s = MICRO * exchange_us + group_tokens * token_s
    untuned = 1 + constants.is_stock * constants.stock_allreduce_time
    return (in_group_s + between_groups_s) * untuned + exchange_s + pipeline_s


def _all_reduce_s(all_reduces: AllReduces, constants: Constants, tokens: Values, hidden_bytes: Values) -> Values:
    if is_zero(all_reduces.token_s):
        return 0.0
    long_message_s = maximum(all_reduces.token_s * constants.allreduce_time, all_reduces.min_token_s)
    short_message_s = all_reduces.token_s * constants.short_message / (1 + tokens * hidden_bytes / _FILLS_LINK_BYTES)
    return all_reduces.latency_s * constants.allreduce_latency + tokens * (long_message_s + short_message_s)


def _fixed(work: Work, constants: Constants, sequences: Values, tiled: Values) -> Values:
    quantised_share = work.dense.fp8_share + work.dense.fp4_share
    layer_us = constants.layer_us + constants.batched_layer_us * tiled + constants.quantised_layer_us * quantised_share
    expert_layer_us = (
        constants.expert_layer_us
        + constants.weight_only_layer_us * work.experts.weight_only_share
        + where(work.attention_dp > 1, constants.attention_dp_layer_us, 0.0)
    )
    stock_us = (
        constants.stock_layer_us * work.layers
        + constants.stock_expert_layer_us * work.routing.layers
        + constants.stock_sequence_us * sequences
    )
    return MICRO * (
        constants.step_us * work.pp
        + constants.is_stock * stock_us
        + constants.sequence_us * sequences
        + layer_us * work.layers
        + expert_layer_us * work.routing.layers
        + constants.latent_layer_us * work.latent_layers
        + constants.recurrent_layer_us * work.recurrent_layers
        + constants.sparse_layer_us * work.sparse_layers
        + constants.compressed_layer_us * work.compressed_layers
    )


def _per_token_s(matmuls: Matmuls, constants: Constants, rate: Values) -> Values:
    fp4_slowdown = matmuls.fp4_share * (1 / constants.fp4_rate - 1)
    weight_only_slowdown = matmuls.weight_only_share * (1 / constants.weight_only_rate - 1)
    return maximum(matmuls.best_s * (1 + fp4_slowdown + weight_only_slowdown) / rate, matmuls.peak_s)


def _overlapped(read_s: Values, compute_s: Values, exponent: Values) -> tuple[Values, Values]:
    """Their smooth maximum, shared out between them by how much each moves it."""
    read, compute = read_s**exponent, compute_s**exponent
    scale = (read + compute + TINY) ** (1 / exponent - 1)
    return read * scale, compute * scale
