"""From step times to what requests see, under each kind of load."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, least, most
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.step import Request, Step, step
from gpusel.engine.serving.work import Work
from gpusel.specs.workload import Load
from gpusel.units import MICRO, MS_PER_S


class Point(NamedTuple):
    """One replica at one load."""

    running: Values
    lanes: Values  # batches in flight through the pipeline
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


def serve(load: Load, work: Work, k: Constants, each: Request, concurrency: Values, slots: Values) -> Point:
    """`slots` is how many requests the cache and the engine admit; the others wait."""
    return (_batch if load == "batch" else _steady)(work, k, each, concurrency, slots)


def most_running(work: Work, each: Request, slots: Values) -> Values:
    """Every step must carry its share of new prompts within the engine's token budget."""
    budget = work.step_tokens * work.pp * work.attention_dp
    return least(slots, most(budget * each.output_tokens / (each.prompt_tokens + each.output_tokens), 1.0))


def _lanes(work: Work, running: Values) -> tuple[Values, Values]:
    """Pipeline stages keep several batches in flight. They add throughput, and never shorten a step."""
    lanes = least(running, work.pp)
    return lanes, most(lanes * work.uneven_stages / work.pp, 1.0)


def _arrival_s(k: Constants, each: Request) -> Values:
    return k.serving_ms / MS_PER_S + MICRO * k.tokenise_us * each.input_tokens


def _steady(work: Work, k: Constants, each: Request, concurrency: Values, slots: Values) -> Point:
    prompt, output = each.prompt_tokens, each.output_tokens
    running = least(concurrency, most_running(work, each, slots))
    lanes, uneven = _lanes(work, running)
    batch = running / lanes
    chunk = least(
        prompt * most(batch / output, 1.0),
        work.step_tokens * most(least(batch / output, work.attention_dp), 1.0),
    )
    decode, mixed = step(work, k, each, batch, 0.0), step(work, k, each, batch, chunk)
    decode_s, mixed_s = decode.total * uneven, mixed.total * uneven
    prefill_s = (mixed_s - decode_s) * prompt / chunk
    # While one request makes its output, the lane prefills one new prompt for each of its places.
    service_s = output * decode_s + batch * prefill_s
    own_s = mixed_s * most(prompt / chunk, 1.0)
    ahead_s = (1 - 1 / batch) * (
        k.steps_ahead * decode_s + k.prompts_ahead * prefill_s * (batch * prefill_s / service_s) ** 0.5
    )
    arrival_s = _arrival_s(k, each)
    busy_slots = k.occupancy + (1 - k.occupancy) / concurrency
    cycle_s = most(service_s + arrival_s, service_s * concurrency / running)
    return Point(
        running=running,
        lanes=lanes,
        ttft_s=cycle_s - service_s + own_s + ahead_s,
        tpot_s=decode_s + k.stall_share * (batch - 1) * prefill_s / output,
        tokens_per_s=busy_slots * concurrency * output / cycle_s,
        prefill_s=prefill_s,
        decode=decode,
        mixed=mixed,
        mixed_share=least(batch * prompt / chunk / output, 1.0),
    )


def _batch(work: Work, k: Constants, each: Request, concurrency: Values, slots: Values) -> Point:
    """All arrive together, are prefilled in turn, and then decode together; in waves if they do not fit."""
    prompt, output = each.prompt_tokens, each.output_tokens
    running = least(concurrency, slots)
    lanes, uneven = _lanes(work, running)
    batch, waves = running / lanes, concurrency / running
    chunk = least(batch * prompt, work.step_tokens * least(batch, work.attention_dp))
    chunks = batch * prompt / chunk
    decode, mixed = step(work, k, each, batch, 0.0), step(work, k, each, 1.0, chunk)
    decode_s, all_prompts_s = decode.total * uneven, mixed.total * uneven * chunks
    turns = least(chunks, batch)
    mean_first_s = all_prompts_s * (turns + 1) / (2 * turns)
    wave_s = all_prompts_s + (output - 1) * decode_s
    arrival_s = _arrival_s(k, each)
    return Point(
        running=running,
        lanes=lanes,
        ttft_s=arrival_s + mean_first_s + wave_s * (waves - 1) / 2,
        tpot_s=decode_s + (all_prompts_s - mean_first_s) / most(output - 1, 1.0),
        tokens_per_s=concurrency * output / (arrival_s + waves * wave_s),
        prefill_s=all_prompts_s / batch,
        decode=decode,
        mixed=mixed,
        mixed_share=chunks / (chunks + output - 1),
    )
