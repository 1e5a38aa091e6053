"""A pool of replicas, reduced to what its speed depends on."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gpusel.engine.arrays import Values, ceil, is_zero, maximum, minimum, stacked, where
from gpusel.engine.drafting import accepted_tokens
from gpusel.engine.layout import as_independent
from gpusel.engine.memory import seq_capacity
from gpusel.engine.serving.batch import Request, mean_batch, request_of
from gpusel.engine.serving.constants import Constants
from gpusel.engine.serving.quantities import Work
from gpusel.engine.serving.spread import size_bias
from gpusel.engine.serving.step import Step, step_time
from gpusel.engine.serving.work import stacked_works, work_of
from gpusel.specs.deployment import Deployment, Pool, Role, Setup
from gpusel.specs.workload import Lengths
from gpusel.units import MICRO, MS_PER_S

# A cache that is any fuller preempts so often that the simulator gets no more out of it.
_ROOM_AGAINST_PREEMPTION = 0.3
_FIGURES = ("seq_capacity", "replicas", "draft_tokens", "given_accepted_tokens", "batch_capacity")


class ServingPool(NamedTuple):
    """Equal engine instances that share a load of like requests."""

    work: Work
    constants: Constants
    request: Request
    seq_capacity: Values  # the requests that one replica's KV cache holds and its max_num_seqs admits
    replicas: Values = 1
    draft_tokens: Values = 0
    given_accepted_tokens: Values = 0  # 0 for the fitted figure
    batch_capacity: Values = math.inf  # as seq_capacity, for requests that all reach their full length together

    @property
    def accepted_tokens(self) -> Values:
        """Made in a step for each sequence."""
        if is_zero(self.draft_tokens):
            return 1.0
        fitted = accepted_tokens(self.constants.acceptance, self.draft_tokens)
        return where(self.given_accepted_tokens > 0, self.given_accepted_tokens, fitted)

    @property
    def output_steps(self) -> Values:
        """That one request takes part in."""
        return maximum(self.request.output_tokens / self.accepted_tokens, 1.0)

    @property
    def token_budget(self) -> Values:
        """Of one replica, over its attention groups and its pipeline's micro-batches."""
        return self.work.max_num_batched_tokens * self.work.pp * self.work.attention_dp

    @property
    def max_running(self) -> Values:
        """Every step must also carry its share of new prompts within the token budget."""
        tokens_per_sequence = 1 + self.draft_tokens + self.request.prompt_tokens / self.output_steps
        # Requests are whole, and one whose prompt is being taken in is running too.
        return self.replicas * minimum(self.seq_capacity, ceil(self.token_budget / tokens_per_sequence))

    @property
    def max_decoding(self) -> Values:
        """Where another pool takes in the prompts."""
        return self.replicas * minimum(self.seq_capacity, ceil(self.token_budget / (1 + self.draft_tokens)))

    def arrival_s(self, input_tokens: Values, jitter: Values = 1.0) -> Values:
        """Before the scheduler sees a request."""
        tokenising_s = MICRO * self.constants.tokenise_us * input_tokens
        return (jitter * self.constants.serving_ms / MS_PER_S + tokenising_s) * self.constants.time_scale

    @property
    def prefill_host_s(self) -> Values:
        """A prefill replica's host time for each request."""
        return self.constants.time_scale * self.constants.prefill_request_ms / MS_PER_S

    @property
    def handoff_setup_s(self) -> Values:
        """To route a request to the pool that decodes, and agree the transfer of its KV cache."""
        return self.constants.time_scale * self.constants.handoff_ms / MS_PER_S

    @property
    def lone_prefill_s(self) -> Values:
        chunk = minimum(self.request.prompt_tokens, self.work.max_num_batched_tokens)
        return self.step(0.0, chunk).total * self.request.prompt_tokens / chunk

    def with_lengths(self, lengths: Lengths) -> "ServingPool":
        """For other prompts, in as much room."""
        return self._replace(request=_request(self.work, lengths))

    def longer_prompt_s(self, longer: Lengths) -> Values:
        """What such a prompt adds to the TTFT of an idle replica."""
        other = self.with_lengths(longer)
        tokenising_s = other.arrival_s(longer.input_tokens) - self.arrival_s(self.request.input_tokens)
        return maximum(other.lone_prefill_s - self.lone_prefill_s + tokenising_s, 0.0)

    def gathered_prompts(self, sequences: Values) -> Values:
        """Attention groups step together, so an engine holds prompts back until several of its groups have one."""
        return 1 + self.constants.gathered_prompts * (minimum(sequences, self.work.attention_dp) - 1)

    def gathering_steps(self, sequences: Values) -> Values:
        return self.constants.gathering_steps * (1 - 1 / minimum(sequences, self.work.attention_dp))

    def busy_replicas(self, running: Values) -> Values:
        return minimum(running, self.replicas)

    def stage_wait(self, micro_batches: Values) -> Values:
        """A factor on a step's time: once a pipeline is full, its micro-batches queue for the fullest stage."""
        return maximum(micro_batches * self.work.uneven_stages / self.work.pp, 1.0)

    def step(self, sequences: Values, prompt_tokens: Values) -> Step:
        batch = mean_batch(self.work, self.request, sequences, prompt_tokens, self.draft_tokens)
        return step_time(self.work, self.constants, batch)


def serving_pool(deployment: Deployment, pool: Pool, lengths: Lengths, constants: Constants) -> ServingPool:
    setup = deployment.setup
    pool = as_independent(setup.model, pool)
    work = work_of(setup, pool.layout)
    at_full_length = seq_capacity(setup, pool.layout, lengths.total_tokens, lengths.shared_prefix_tokens)
    return ServingPool(
        work=work,
        constants=constants,
        request=_request(work, lengths),
        seq_capacity=_seq_capacity(setup, pool, lengths),
        batch_capacity=maximum(at_full_length, 1.0),
        replicas=pool.replicas,
        draft_tokens=deployment.draft_tokens,
        given_accepted_tokens=deployment.accepted_tokens or 0,
    )


def stacked_pools(pools: Sequence[ServingPool], constants: Constants) -> ServingPool:
    """Many pools as one, whose figures are arrays. `constants` stand for theirs."""
    work = stacked_works([pool.work for pool in pools])
    request = request_of(
        work,
        stacked([pool.request.input_tokens for pool in pools]),
        stacked([pool.request.output_tokens for pool in pools]),
        stacked([pool.request.input_tokens - pool.request.prompt_tokens for pool in pools]),
        stacked([pool.request.input_size_bias for pool in pools]),
        stacked([pool.request.output_size_bias for pool in pools]),
    )
    figures = {name: stacked([getattr(pool, name) for pool in pools]) for name in _FIGURES}
    return ServingPool(work=work, constants=constants, request=request, **figures)


def replica_pools(variants: Sequence[tuple[Setup, Pool]], lengths: Lengths, constants: Constants) -> ServingPool:
    """As `stacked_pools` of one `serving_pool` for each, without drafts, and sooner."""
    pools = [(setup, as_independent(setup.model, pool)) for setup, pool in variants]
    work = stacked_works([work_of(setup, pool.layout) for setup, pool in pools])
    return ServingPool(
        work=work,
        constants=constants,
        request=_request(work, lengths),
        seq_capacity=stacked([_seq_capacity(setup, pool, lengths) for setup, pool in pools]),
        replicas=stacked([pool.replicas for _, pool in pools]),
    )


def held_tokens(setup: Setup, role: Role, lengths: Lengths) -> Values:
    """Of the KV cache, by a running request on average."""
    if role == "prefill":
        return lengths.input_tokens  # it hands each request on after its first token
    # It has made half of its output, and needs room for some of the rest.
    output_share = (1 + max(setup.engine.output_reserve.settled, _ROOM_AGAINST_PREEMPTION)) / 2
    output_bias = size_bias(lengths.output_tokens, lengths.output_tokens_p99)
    return lengths.input_tokens + output_share * lengths.output_tokens * output_bias


def _seq_capacity(setup: Setup, pool: Pool, lengths: Lengths) -> Values:
    tokens = held_tokens(setup, pool.role, lengths)
    return maximum(seq_capacity(setup, pool.layout, tokens, lengths.shared_prefix_tokens), 1.0)


def _request(work: Work, lengths: Lengths) -> Request:
    return request_of(
        work,
        lengths.input_tokens,
        lengths.output_tokens,
        lengths.cached_input_tokens,
        size_bias(lengths.input_tokens, lengths.input_tokens_p99),
        size_bias(lengths.output_tokens, lengths.output_tokens_p99),
    )
