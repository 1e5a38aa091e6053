"""From step times to what requests see, under each type of load."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.step import Request, Step, step
from gpusel.engine.serving.work import Work
from gpusel.specs.workload import Load
from gpusel.units import MICRO, MS_PER_S


class OperatingPoint(NamedTuple):
    """One replica at one load."""

    running: Values
    micro_batches: Values  # batches in flight through the pipeline
    ttft_s: Values
    tpot_s: Values
    tokens_per_s: Values
    prefill_s: Values  # the engine time that one prompt adds
    decode: Step  # a step without prompts
    mixed: Step  # a step with them
    mixed_share: Values  # of the steps

    @property
    def mean_step(self) -> Step:
        share = self.mixed_share
        return Step(*[plain + share * (mixed - plain) for plain, mixed in zip(self.decode, self.mixed, strict=True)])


def serve(
    load: Load, work: Work, constants: Constants, request: Request, concurrency: Values, seq_capacity: Values
) -> OperatingPoint:
    """`slots` is how many requests the cache and the engine admit; the others wait."""
    return (_batch if load == "batch" else _steady)(work, constants, request, concurrency, seq_capacity)


def max_running(work: Work, request: Request, seq_capacity: Values) -> Values:
    """Every step must carry its share of new prompts within the engine's token budget."""
    budget = work.max_num_batched_tokens * work.pp * work.attention_dp
    return minimum(
        seq_capacity, maximum(budget * request.output_tokens / (request.prompt_tokens + request.output_tokens), 1.0)
    )


def _micro_batches(work: Work, running: Values) -> tuple[Values, Values]:
    """Pipeline stages keep several batches in flight. They add throughput, and never shorten a step."""
    micro_batches = minimum(running, work.pp)
    return micro_batches, maximum(micro_batches * work.uneven_stages / work.pp, 1.0)


def _arrival_s(constants: Constants, request: Request) -> Values:
    return constants.serving_ms / MS_PER_S + MICRO * constants.tokenise_us * request.input_tokens


def _steady(
    work: Work, constants: Constants, request: Request, concurrency: Values, seq_capacity: Values
) -> OperatingPoint:
    prompt, output = request.prompt_tokens, request.output_tokens
    running = minimum(concurrency, max_running(work, request, seq_capacity))
    micro_batches, uneven = _micro_batches(work, running)
    batch = running / micro_batches
    chunk = minimum(
        prompt * maximum(batch / output, 1.0),
        work.max_num_batched_tokens * maximum(minimum(batch / output, work.attention_dp), 1.0),
    )
    decode, mixed = step(work, constants, request, batch, 0.0), step(work, constants, request, batch, chunk)
    decode_s, mixed_s = decode.total * uneven, mixed.total * uneven
    prefill_s = (mixed_s - decode_s) * prompt / chunk
    # While one request makes its output, the lane prefills one new prompt for each sequence of its batch.
    service_s = output * decode_s + batch * prefill_s
    own_s = mixed_s * maximum(prompt / chunk, 1.0)
    ahead_s = (1 - 1 / batch) * (
        constants.steps_ahead * decode_s + constants.prompts_ahead * prefill_s * (batch * prefill_s / service_s) ** 0.5
    )
    arrival_s = _arrival_s(constants, request)
    busy_share = constants.occupancy + (1 - constants.occupancy) / concurrency
    cycle_s = maximum(service_s + arrival_s, service_s * concurrency / running)
    return OperatingPoint(
        running=running,
        micro_batches=micro_batches,
        ttft_s=cycle_s - service_s + own_s + ahead_s,
        tpot_s=decode_s + constants.stall_share * (batch - 1) * prefill_s / output,
        tokens_per_s=busy_share * concurrency * output / cycle_s,
        prefill_s=prefill_s,
        decode=decode,
        mixed=mixed,
        mixed_share=minimum(batch * prompt / chunk / output, 1.0),
    )


def _batch(
    work: Work, constants: Constants, request: Request, concurrency: Values, seq_capacity: Values
) -> OperatingPoint:
    """All arrive together, are prefilled in turn, and then decode together; in waves if they do not fit."""
    prompt, output = request.prompt_tokens, request.output_tokens
    running = minimum(concurrency, seq_capacity)
    micro_batches, uneven = _micro_batches(work, running)
    batch, waves = running / micro_batches, concurrency / running
    chunk = minimum(batch * prompt, work.max_num_batched_tokens * minimum(batch, work.attention_dp))
    chunks = batch * prompt / chunk
    decode, mixed = step(work, constants, request, batch, 0.0), step(work, constants, request, 1.0, chunk)
    decode_s, all_prompts_s = decode.total * uneven, mixed.total * uneven * chunks
    turns = minimum(chunks, batch)
    mean_first_s = all_prompts_s * (turns + 1) / (2 * turns)
    wave_s = all_prompts_s + (output - 1) * decode_s
    arrival_s = _arrival_s(constants, request)
    return OperatingPoint(
        running=running,
        micro_batches=micro_batches,
        ttft_s=arrival_s + mean_first_s + wave_s * (waves - 1) / 2,
        tpot_s=decode_s + (all_prompts_s - mean_first_s) / maximum(output - 1, 1.0),
        tokens_per_s=concurrency * output / (arrival_s + waves * wave_s),
        prefill_s=all_prompts_s / batch,
        decode=decode,
        mixed=mixed,
        mixed_share=chunks / (chunks + output - 1),
    )
