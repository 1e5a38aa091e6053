"""The serving model's constants: what each means, its physical bounds, and what may shift it."""

from dataclasses import dataclass

from gpusel.engine.arrays import Values
from gpusel.specs.calibration import fitted, priors_of


def _spread(typical: float, shift: float) -> dict[str, float]:
    """`stack` is one engine on one architecture, since each such pair has kernels of its own."""
    return {"all": typical, "vendor": shift, "architecture": shift, "engine": shift, "stack": shift}


_NARROW, _MIDDLE, _WIDE = _spread(0.2, 0.06), _spread(0.4, 0.15), _spread(0.7, 0.25)
# For kernels that each vendor writes for itself, and that are young.
_BY_PLATFORM = _spread(0.3, 0.4)
# A vendor's recipe gives up some TTFT for throughput, by streaming and scheduling in larger pieces.
_BEFORE_A_TOKEN = _WIDE | {"tuning": 0.4}
# Software gains fastest on new silicon.
_AS_KERNELS_MATURE = {"all": 0.5, "vendor": 0.3, "architecture": 0.5}
_BY_ENGINE = {"all": 0.5, "engine": 0.2}


@dataclass(frozen=True, slots=True, eq=False, repr=False)  # with so many fields, those take long to generate
class Constants:
    """Each is a float, or an array with one entry for each deployment."""

    weight_bandwidth: Values = fitted(0.83, 0.3, 0.97, _NARROW, "share of peak bandwidth that weights are read at")
    expert_bandwidth: Values = fitted(0.75, 0.2, 0.97, _NARROW, "the same for experts")
    weight_only_bandwidth: Values = fitted(0.85, 0.3, 1.0, _MIDDLE, "further factor for weight-only experts")
    int4_bandwidth: Values = fitted(0.7, 0.1, 1.0, _WIDE, "and beyond that for INT4 experts")
    cache_bandwidth: Values = fitted(0.8, 0.15, 0.97, _NARROW, "share of peak bandwidth that the cache is read at")
    latent_bandwidth: Values = fitted(0.8, 0.15, 1.0, _MIDDLE, "further factor for a latent cache")
    fp8_cache_bandwidth: Values = fitted(0.85, 0.3, 1.0, _MIDDLE, "and for an FP8 cache, widened as it is read")
    idle_heads: Values = fitted(4, 0.1, 64, _WIDE, "cache heads' worth of time lost to a part-filled GPU")
    padded_tokens: Values = fitted(96, 4, 512, _WIDE, "empty rows in the tiles that a batch is multiplied in")
    dense_rate: Values = fitted(0.9, 0.3, 1.1, _NARROW, "share of the best measured matmul rate, up to the peak")
    expert_rate: Values = fitted(0.5, 0.08, 1.0, _MIDDLE, "the same for experts")
    fp8_expert_rate: Values = fitted(0.85, 0.2, 1.0, _WIDE, "further factor for FP8 experts, which have many scales")
    narrow_width: Values = fitted(
        100, 4, 2000, _WIDE, "width of an expert's shard at which it multiplies at half that rate"
    )
    expert_padded_tokens: Values = fitted(8, 0.5, 128, _WIDE, "empty rows in the tiles of each expert that is reached")
    fp4_rate: Values = fitted(0.75, 0.25, 1.0, _MIDDLE, "further factor on the rate for FP4 arithmetic")
    weight_only_rate: Values = fitted(0.8, 0.25, 1.0, _MIDDLE, "further factor for weight-only formats")
    prefill_attention_rate: Values = fitted(0.55, 0.1, 1.0, _MIDDLE, "share of the best BF16 matmul rate")
    decode_attention_rate: Values = fitted(0.2, 0.01, 1.0, _WIDE, "the same, with one query for each cache")
    overlap: Values = fitted(1.6, 1.0, 8.0, _MIDDLE, "exponent of the smooth maximum of reading and multiplying")
    # Held near 1: left free, it trades off against expert_bandwidth, and the pair extrapolates badly.
    routing_exponent: Values = fitted(0.9, 0.6, 1.0, {"all": 0.015}, "n tokens spread like n to this power")
    expert_imbalance: Values = fitted(
        0.08, 0.005, 1.0, _MIDDLE, "more tokens on the busiest device, for each doubling of EP"
    )
    expert_scatter: Values = fitted(
        0.8, 0.05, 3.0, _BY_ENGINE, "factor on the extra experts that chance gives that device"
    )
    step_us: Values = fitted(300, 20, 5000, _WIDE, "fixed time in each step")
    layer_us: Values = fitted(45, 8, 500, _WIDE, "fixed time in each layer")
    batched_layer_us: Values = fitted(10, 0.5, 200, _WIDE, "more once the batch outgrows the small-batch kernels")
    quantised_layer_us: Values = fitted(8, 0.5, 100, _WIDE, "more where activations are quantised")
    expert_layer_us: Values = fitted(24, 1, 400, _WIDE, "more in a layer with experts")
    latent_layer_us: Values = fitted(50, 2, 400, _WIDE, "more in a latent layer")
    recurrent_layer_us: Values = fitted(20, 1, 400, _WIDE, "more in a recurrent layer")
    sparse_layer_us: Values = fitted(80, 2, 800, _WIDE, "more in a layer with sparse attention")
    compressed_layer_us: Values = fitted(60, 2, 800, _WIDE, "more in a layer that pools its KV cache")
    weight_only_layer_us: Values = fitted(10, 0.5, 600, _WIDE, "more in a layer with weight-only experts")
    sparse_rate: Values = fitted(0.5, 0.05, 1.0, _WIDE, "further factor on the rate of sparse attention")
    state_bandwidth: Values = fitted(0.6, 0.05, 0.97, _MIDDLE, "share of peak bandwidth for a recurrent state")
    eager_layer_us: Values = fitted(300, 20, 3000, _WIDE, "launching a layer's kernels in a step with prompts")
    hidden_passes: Values = fitted(30, 4, 200, _WIDE, "passes over a token's hidden state in each layer")
    routed_passes: Values = fitted(4, 0.5, 40, _WIDE, "over each copy of it that goes to an expert")
    sequence_us: Values = fitted(10, 0.5, 200, _WIDE, "scheduling and sampling for each running request")
    allreduce_latency: Values = fitted(1.0, 0.3, 10, _MIDDLE, "factor on the link's small-message time")
    allreduce_time: Values = fitted(1.0, 0.3, 4, _WIDE, "factor on its large-message time")
    short_message: Values = fitted(1, 0.05, 10, _WIDE, "more for each byte of a message too short to fill the link")
    attention_dp_layer_us: Values = fitted(15, 1, 400, _WIDE, "more in a layer of experts that attention groups share")
    exchange_us: Values = fitted(40, 5, 600, _BY_PLATFORM, "a layer's two all-to-alls inside the scale-up domain")
    network_exchange_us: Values = fitted(220, 30, 1000, _MIDDLE, "more where they cross the network")
    exchange_time: Values = fitted(1.0, 0.3, 6, _BY_PLATFORM, "factor on the time of their bytes inside that domain")
    network_exchange_time: Values = fitted(1.0, 0.3, 8, _BY_PLATFORM, "and across the network")
    gathering_steps: Values = fitted(15, 0.5, 200, _WIDE, "for which attention groups hold a prompt back")
    gathered_prompts: Values = fitted(
        0.4, 0.02, 1.0, _WIDE, "share of busy attention groups that take in prompts together"
    )
    acceptance: Values = fitted(
        0.68, 0.4, 0.9, _spread(0.1, 0.03), "chance that a draft is accepted, given that those before it were"
    )
    draft_us: Values = fitted(400, 30, 5000, _WIDE, "fixed time for each draft in a step")
    draft_sequence_us: Values = fitted(5, 0.1, 200, _WIDE, "and for each running request's draft")
    verify_reads: Values = fitted(0.2, 0.01, 1.0, _WIDE, "share of a KV cache that is read again for each draft")
    draft_routing: Values = fitted(0.7, 0.1, 1.0, {"all": 0.3}, "a draft's worth as a fresh draw of experts")
    stall_share: Values = fitted(0.85, 0.4, 1.0, _MIDDLE, "share of others' prefills that fall between its tokens")
    occupancy: Values = fitted(0.97, 0.85, 1.0, {"all": 0.03}, "share of the concurrency that a load keeps running")
    serving_ms: Values = fitted(20, 2, 300, _BEFORE_A_TOKEN, "HTTP, scheduling and streaming before a first token")
    tokenise_us: Values = fitted(3, 0.2, 50, _BEFORE_A_TOKEN, "before it too, for each prompt token")
    steps_ahead: Values = fitted(1.5, 0.3, 8, _BEFORE_A_TOKEN, "steps already scheduled when a request arrives")
    prompts_ahead: Values = fitted(0.3, 0.01, 4, _WIDE, "others' prompts then waiting, at full prefill load")
    prefill_use: Values = fitted(0.85, 0.3, 1.0, _MIDDLE, "share of its full steps' rate that a prefill pool keeps up")
    prefill_request_ms: Values = fitted(10, 0.5, 100, _WIDE, "a prefill replica's host time for each request")
    prefill_wait: Values = fitted(0.5, 0.05, 5, _WIDE, "wait for that pool at half its capacity, in prefills")
    handoff_ms: Values = fitted(100, 5, 1500, _WIDE, "routing a request, and agreeing the transfer of its KV cache")
    ramp: Values = fitted(
        0.05, 0.002, 0.5, _MIDDLE, "share of a load generator's first prompts for which decoding stands idle"
    )
    dense_yearly_gain: Values = fitted(0.1, 0.005, 0.6, {"all": 0.5}, "how much slower software was a year earlier")
    moe_yearly_gain: Values = fitted(0.17, 0.005, 1.0, _AS_KERNELS_MATURE, "the same for a model with experts")
    stock_layer_us: Values = fitted(5, 0.2, 200, _WIDE, "more in each layer at an engine's stock settings")
    stock_expert_layer_us: Values = fitted(10, 0.2, 400, _WIDE, "and more again in a layer with experts")
    stock_sequence_us: Values = fitted(5, 0.1, 200, _WIDE, "and for each running request")
    stock_expert_time: Values = fitted(0.2, 0.005, 3, _WIDE, "share that untuned kernels add to the experts' time")
    stock_allreduce_time: Values = fitted(0.2, 0.005, 3, _WIDE, "and to the all-reduces'")
    # Not fitted: a factor on every time, from a user's own results or for the end of a range.
    time_scale: Values = 1.0
    software_age_years: Values = 0.0  # before the newest in the evidence
    is_stock: Values = 0.0


PRIORS = priors_of(Constants)
