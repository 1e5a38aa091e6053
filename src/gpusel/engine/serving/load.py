"""From step times to what requests see, under each type of load."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum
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
    work, constants = pool.work, pool.constants
    prompt, output = pool.request.prompt_tokens, pool.request.output_tokens
    running = minimum(concurrency, pool.max_running)
    # Pipeline stages keep several micro-batches in flight. They add throughput, and never shorten a step.
    micro_batches = minimum(running, work.pp * pool.replicas)
    sequences = running / micro_batches
    stage_wait = pool.stage_wait(micro_batches / pool.busy_replicas(running))

    steps = pool.output_steps
    # Attention groups step together, so an engine holds prompts back until several of its groups have one.
    gathered = constants.gathered_prompts * (minimum(sequences, work.attention_dp) - 1)
    prompts_per_step = maximum(sequences / steps, 1.0 + gathered)  # of the steps that have any
    chunk = minimum(
        prompt * prompts_per_step, work.max_num_batched_tokens * minimum(prompts_per_step, work.attention_dp)
    )
    decode, mixed = pool.step(sequences, 0.0), pool.step(sequences, chunk)
    decode_s, mixed_s = decode.total * stage_wait, mixed.total * stage_wait
    prefill_s = (mixed_s - decode_s) * prompt / chunk

    # While one request makes its output, every sequence of its micro-batch is replaced by a new prompt.
    service_s = steps * decode_s + sequences * prefill_s
    prefill_share = sequences * prefill_s / service_s
    own_prefill_s = mixed_s * maximum(prompt / chunk, 1.0)
    ahead_s = constants.steps_ahead * decode_s + constants.prompts_ahead * prefill_s * prefill_share**0.5
    ahead_s = ahead_s * (1 - 1 / sequences)  # nothing is ahead of a request that runs alone

    held_back_s = constants.gathering_steps * decode_s * (1 - 1 / minimum(sequences, work.attention_dp))

    cycle_s = maximum(service_s + pool.arrival_s + held_back_s, service_s * concurrency / running)
    return OperatingPoint(
        running=running,
        micro_batches=micro_batches,
        ttft_s=cycle_s - service_s + own_prefill_s + ahead_s,
        tpot_s=(steps * decode_s + constants.stall_share * (sequences - 1) * prefill_s) / output,
        tokens_per_s=busy_share(pool, concurrency) * concurrency * output / cycle_s,
        prefill_s=prefill_s,
        decode=decode,
        mixed=mixed,
        mixed_share=minimum(sequences * prompt / chunk / steps, 1.0),
    )


def _batch(pool: ServingPool, concurrency: Values) -> OperatingPoint:
    """All arrive together, are prefilled in turn, and then decode together; in waves if they do not fit."""
    work = pool.work
    prompt, output = pool.request.prompt_tokens, pool.request.output_tokens
    running = minimum(concurrency, pool.seq_capacity * pool.replicas)
    waves = concurrency / running
    micro_batches = minimum(running, work.pp * pool.replicas)
    sequences = running / micro_batches
    stage_wait = pool.stage_wait(micro_batches / pool.busy_replicas(running))

    chunk = minimum(sequences * prompt, work.max_num_batched_tokens * minimum(sequences, work.attention_dp))
    chunks = sequences * prompt / chunk
    decode, mixed = pool.step(sequences, 0.0), pool.step(1.0, chunk)
    token_s = decode.total * stage_wait / pool.accepted_tokens
    all_prompts_s = mixed.total * stage_wait * chunks

    turns = minimum(chunks, sequences)
    mean_first_token_s = all_prompts_s * (turns + 1) / (2 * turns)
    wave_s = all_prompts_s + (output - 1) * token_s
    return OperatingPoint(
        running=running,
        micro_batches=micro_batches,
        ttft_s=pool.arrival_s + mean_first_token_s + wave_s * (waves - 1) / 2,
        tpot_s=token_s + (all_prompts_s - mean_first_token_s) / maximum(output - 1, 1.0),
        tokens_per_s=concurrency * output / (pool.arrival_s + waves * wave_s),
        prefill_s=all_prompts_s / sequences,
        decode=decode,
        mixed=mixed,
        mixed_share=chunks / (chunks + pool.output_steps - 1),
    )
