"""Separate pools: one takes in the prompts, and hands each KV cache to another that decodes without stalls."""

from typing import NamedTuple

from gpusel.engine.arrays import TINY, Values, log2, maximum, minimum, smooth_max, where
from gpusel.engine.memory import sent_bytes
from gpusel.engine.serving.load import OperatingPoint, busy_share
from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.serving.queueing import MAX_UTILIZATION
from gpusel.engine.topology import topology
from gpusel.specs.deployment import Layout, Setup

_SECANT_ROUNDS = 6
_HOST_OVERLAP = 2.0


class Handoff(NamedTuple):
    """One request's KV cache on its way between the pools."""

    seconds: Values
    sender_s: Values  # for which it keeps the links of a prefill attention group busy


class Prefill(NamedTuple):
    """A prefill pool, as a queue."""

    idle_ttft_s: Values
    requests_per_s: Values  # at the most
    wait_s: Values  # at half of that

    def ttft_s(self, requests_per_s: Values) -> Values:
        load = minimum(requests_per_s / self.requests_per_s, MAX_UTILIZATION)
        return self.idle_ttft_s + self.wait_s * load / (1 - load)

    def rate_within(self, max_ttft_s: Values) -> Values:
        """The most requests a second that keep to this TTFT; 0 where even an idle pool does not."""
        slack_s = maximum(max_ttft_s - self.idle_ttft_s, TINY)
        load = minimum(1 / (1 + self.wait_s / slack_s), MAX_UTILIZATION)
        return where(max_ttft_s > self.idle_ttft_s, load * self.requests_per_s, 0.0)


def handoff_of(setup: Setup, prefill: Layout, decode: Layout, input_tokens: Values) -> Handoff:
    return handoff(
        handoff_bytes_per_s(setup),
        sent_bytes(setup, decode, input_tokens),
        decode.attention_tp * decode.pp,
        prefill.attention_tp * prefill.pp,
    )


def handoff(bytes_per_s: Values, received_bytes: Values, receivers: Values, senders: Values) -> Handoff:
    """Each device that decodes a request receives its own part of the cache, or its own copy of a latent one."""
    sender_s = received_bytes * receivers / senders / bytes_per_s
    return Handoff(seconds=maximum(received_bytes / bytes_per_s, sender_s), sender_s=sender_s)


def handoff_bytes_per_s(setup: Setup) -> float:
    """Of one device. The pools are taken to share a rack that has its own links, and otherwise only the network."""
    links = topology(setup.gpu, setup.network_gbit_per_s)
    link = links.link(2) if links.island_devices > setup.gpu.devices_per_node else links.network
    return float(link.achieved_bytes_per_s)


def prefill_queue(pool: ServingPool, longer_prompt_s: Values = 0.0) -> Prefill:
    """Before the handoff."""
    work, constants, prompt = pool.work, pool.constants, pool.request.prompt_tokens
    lone_s = pool.lone_prefill_s
    full_chunk = minimum(work.max_num_batched_tokens * work.attention_dp, prompt * pool.seq_capacity)
    full_step_s = pool.step(0.0, full_chunk).total * pool.stage_wait(work.pp)
    device_s = prompt * full_step_s / (work.pp * full_chunk * constants.prefill_use)
    return Prefill(
        idle_ttft_s=pool.arrival_s(pool.request.input_tokens) + lone_s + longer_prompt_s + pool.handoff_setup_s,
        requests_per_s=pool.replicas / smooth_max(device_s, pool.prefill_host_s, _HOST_OVERLAP),
        wait_s=constants.prefill_wait * (pool.request.input_size_bias * lone_s + full_step_s) / 2,
    )


def with_handoff(queue: Prefill, sent: Handoff, sending_groups: Values) -> Prefill:
    return Prefill(
        idle_ttft_s=queue.idle_ttft_s + sent.seconds,
        requests_per_s=minimum(queue.requests_per_s, sending_groups / sent.sender_s),
        wait_s=queue.wait_s,
    )


def decoding(pool: ServingPool, running: Values) -> OperatingPoint:
    """The decode pool by itself, with this many requests in it on average. Its TTFT is 0."""
    running = maximum(running, 1e-9)
    # A request is in a batch with at least itself, however seldom there is one.
    micro_batches = minimum(maximum(running, 1.0), pool.work.pp * pool.replicas)
    step = pool.step(maximum(running / micro_batches, 1.0), 0.0)
    step_s = step.total * pool.stage_wait(maximum(micro_batches / pool.replicas, 1.0))
    tpot_s = step_s * pool.output_steps / pool.request.output_tokens
    return OperatingPoint(
        running=running,
        micro_batches=micro_batches,
        ttft_s=0.0,
        tpot_s=tpot_s,
        tokens_per_s=running / tpot_s,
        prefill_s=0.0,
        decode=step,
        mixed=step,
        mixed_share=0.0,
    )


def serve_split(prefill: Prefill, pool: ServingPool, concurrency: Values) -> OperatingPoint:
    """Under steady load. Little's law shares the requests between the pools, and the slower one sets the pace."""
    output = pool.request.output_tokens
    ramp_s = pool.constants.ramp * (concurrency - 1) / prefill.requests_per_s

    def with_decoding(running: Values) -> OperatingPoint:
        point = decoding(pool, running)
        return point._replace(tokens_per_s=point.tokens_per_s * busy_share(pool, maximum(running, 1.0)))

    def rate_at(point: OperatingPoint) -> Values:
        """If every request took as long to decode as those at this point do."""
        decode_s = point.running * output / point.tokens_per_s
        rate = _closed_loop_rate(prefill, concurrency, decode_s + ramp_s)
        return minimum(rate, pool.max_decoding / decode_s)

    def gap(log_running: Values) -> Values:
        point = with_decoding(2**log_running)
        return log2(rate_at(point) * output / point.tokens_per_s)

    # Fewer requests decode faster, so the number decoding is a fixed point; the secant method finds it.
    before = log2(minimum(concurrency, pool.max_decoding))
    gap_before = gap(before)
    trial = before + gap_before
    for _ in range(_SECANT_ROUNDS - 1):
        gap_now, moved = gap(trial), trial - before
        steepness = minimum(maximum((gap_before - gap_now) * moved / (moved**2 + TINY), 0.05), 1.0)
        before, gap_before = trial, gap_now
        trial = trial + gap_now / where(abs(moved) > 1e-9, steepness, 1.0)

    point = with_decoding(2**trial)
    rate = point.tokens_per_s / output
    return point._replace(ttft_s=maximum((concurrency - point.running) / rate - ramp_s, prefill.idle_ttft_s))


def _closed_loop_rate(prefill: Prefill, concurrency: Values, elsewhere_s: Values) -> Values:
    """The smaller root of Little's law: N = X (elsewhere + idle TTFT + wait x load / (1 - load))."""
    capacity = prefill.requests_per_s
    unqueued = capacity * (elsewhere_s + prefill.idle_ttft_s)
    # Nothing is ahead of a request that runs alone.
    queued = capacity * prefill.wait_s * (1 - 1 / concurrency)
    root = ((concurrency - unqueued) ** 2 + 4 * concurrency * queued) ** 0.5
    return capacity * 2 * concurrency / (concurrency + unqueued + root)
