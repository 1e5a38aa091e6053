"""From step times to what requests see, under each type of load."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, is_zero, maximum, minimum
from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.serving.step import Step
from gpusel.specs.workload import Load


class OperatingPoint(NamedTuple):
    """A pool at one load. The steps are one replica's."""

    running: Values
    micro_batches: Values  # in flight, over all the replicas and their pipeline stages
    ttft_s: Values
    tpot_s: Values
    tokens_per_s: Values
    prefill_s: Values  # the engine time that one prompt adds
    decode: Step  # a step without prompts
    mixed: Step  # a step with them
    mixed_share: Values  # of the steps
    stall_s: Values = 0.0  # the part of TPOT that others' prompts take
    unscheduled_s: Values = 0.0  # the part of TTFT for which a request is not yet in the batch
    cache_usage: Values = 0.0  # with the idle prefixes: above 1, the hits that it assumes cannot be had

    @property
    def mean_step(self) -> Step:
        pairs = zip(self.decode, self.mixed, strict=True)
        return Step(*[decode + self.mixed_share * (mixed - decode) for decode, mixed in pairs])


def serve(pool: ServingPool, concurrency: Values, load: Load = "steady") -> OperatingPoint:
    """Requests beyond what the pool can run wait their turn."""
    if load == "batch":
        return _batch(pool, concurrency)
    return _steady(pool, concurrency)


def busy_share(pool: ServingPool, concurrency: Values) -> Values:
    """Of the concurrency, since a load generator is slow to replace each request that ends."""
    occupancy = pool.constants.occupancy
    return occupancy + (1 - occupancy) * pool.busy_replicas(concurrency) / concurrency


def _steady(pool: ServingPool, concurrency: Values) -> OperatingPoint:
    point = kept_running(pool, minimum(concurrency, pool.max_running))
    output = pool.request.output_tokens
    service_s = point.running * output / point.tokens_per_s
    cycle_s = maximum(service_s + point.unscheduled_s, service_s * concurrency / point.running)
    return point._replace(
        ttft_s=point.ttft_s + cycle_s - service_s - point.unscheduled_s,
        tokens_per_s=busy_share(pool, concurrency) * concurrency * output / cycle_s,
    )


def kept_running(pool: ServingPool, running: Values) -> OperatingPoint:
    """With so many in the batch at all times."""
    work, constants = pool.work, pool.constants
    prompt, output = pool.request.prompt_tokens, pool.request.output_tokens
    # Pipeline stages keep several micro-batches in flight. They add throughput, and never shorten a step.
    micro_batches = minimum(running, work.pp * pool.replicas)
    sequences = running / micro_batches
    stage_wait = pool.stage_wait(micro_batches / pool.busy_replicas(running))

    steps = pool.output_steps
    prompts_per_step = maximum(sequences / steps, pool.gathered_prompts(sequences))  # of the steps that have any
    chunk = minimum(
        prompt * prompts_per_step, work.max_num_batched_tokens * minimum(prompts_per_step, work.attention_dp)
    )
    decode, with_prompts = pool.step(sequences, 0.0), pool.step(sequences * (1 - work.prefill_first), chunk)
    # Where prompts get a step of their own, the decoding that waited for it follows.
    mixed = with_prompts if is_zero(work.prefill_first) else with_prompts.plus(decode, work.prefill_first)
    decode_s = decode.total * stage_wait
    prefill_s = (mixed.total * stage_wait - decode_s) * prompt / chunk

    # While one request makes its output, every sequence of its micro-batch is replaced by a new prompt.
    service_s = steps * decode_s + sequences * prefill_s
    prefill_share = sequences * prefill_s / service_s
    stall_s = constants.stall_share * (sequences - 1) * prefill_s / output
    # The median prompt is shorter than the mean.
    own_prefill_s = with_prompts.total * stage_wait * maximum(prompt / chunk, 1.0)
    own_prefill_s = own_prefill_s - prefill_s * (1 - pool.request.input_size_bias**-0.5) / prompts_per_step
    ahead_s = constants.steps_ahead * decode_s + constants.prompts_ahead * prefill_s * prefill_share**0.5
    ahead_s = ahead_s * (1 - 1 / sequences)  # nothing is ahead of a request that runs alone
    unscheduled_s = pool.arrival_s(pool.request.input_tokens) + pool.gathering_steps(sequences) * decode_s
    return OperatingPoint(
        running=running,
        micro_batches=micro_batches,
        ttft_s=unscheduled_s + own_prefill_s + ahead_s,
        tpot_s=steps * decode_s / output + stall_s,
        tokens_per_s=running * output / service_s,
        prefill_s=prefill_s,
        decode=decode,
        mixed=mixed,
        mixed_share=minimum(sequences * prompt / chunk / steps, 1.0),
        stall_s=stall_s,
        unscheduled_s=unscheduled_s,
    )


def _batch(pool: ServingPool, concurrency: Values) -> OperatingPoint:
    """All arrive together, are prefilled in turn, and then decode together; in waves if they do not fit."""
    work = pool.work
    prompt, output = pool.request.prompt_tokens, pool.request.output_tokens
    running = minimum(concurrency, minimum(pool.seq_capacity, pool.batch_capacity) * pool.replicas)
    waves = concurrency / running
    micro_batches = minimum(running, work.pp * pool.replicas)
    sequences = running / micro_batches
    stage_wait = pool.stage_wait(micro_batches / pool.busy_replicas(running))

    chunk = minimum(sequences * prompt, work.max_num_batched_tokens * minimum(sequences, work.attention_dp))
    chunks = sequences * prompt / chunk
    decode, mixed = pool.step(sequences, 0.0), pool.step(1.0, chunk)
    token_s = decode.total * stage_wait / pool.accepted_tokens
    all_prompts_s = mixed.total * stage_wait * chunks

    arrival_s = pool.arrival_s(pool.request.input_tokens)
    turns = minimum(chunks, sequences)
    mean_first_token_s = all_prompts_s * (turns + 1) / (2 * turns)
    wave_s = all_prompts_s + (output - 1) * token_s
    return OperatingPoint(
        running=running,
        micro_batches=micro_batches,
        ttft_s=arrival_s + mean_first_token_s + wave_s * (waves - 1) / 2,
        tpot_s=token_s + (all_prompts_s - mean_first_token_s) / maximum(output - 1, 1.0),
        tokens_per_s=concurrency * output / (arrival_s + waves * wave_s),
        prefill_s=all_prompts_s / sequences,
        decode=decode,
        mixed=mixed,
        mixed_share=chunks / (chunks + pool.output_steps - 1),
    )
