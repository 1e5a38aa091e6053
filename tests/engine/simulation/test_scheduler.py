"""The simulator against queueing theory, and against a scheduler that takes every step."""

import random
from collections import deque
from dataclasses import dataclass

import numpy as np
import pytest
from pytest import approx
from toy_serving import MOE, US, constants_of, setup_of

from gpusel.engine.memory import budget
from gpusel.engine.serving.batch import Batch
from gpusel.engine.serving.pool import serving_pool
from gpusel.engine.serving.step import step_time
from gpusel.engine.serving.work import work_of
from gpusel.engine.simulation.cluster import SimulatedDeployment
from gpusel.engine.simulation.outcome import outcome_of
from gpusel.engine.simulation.requests import ClosedLoop, Requests, arrival_times, drawn_requests
from gpusel.specs.deployment import Deployment, Layout, OutputReserve, Pool
from gpusel.specs.workload import Lengths

TOKEN_BYTES = 20_000
BUDGET = 1000
# Attention in prompts is shared evenly among their chunks, which a test of its own covers.
CONSTANTS = constants_of(prefill_attention_rate=1e12)
ONE = (Pool("both", Layout()),)


def setup_with(room_tokens=None, max_num_seqs=100, **engine):
    setup = setup_of(max_num_seqs=max_num_seqs)
    setup = setup._replace(engine=setup.engine.model_copy(update=engine))
    if room_tokens is None:
        return setup
    memory = budget(setup, Layout())
    wanted_bytes = memory.total_bytes - memory.cache_room_bytes + (room_tokens + 0.5) * TOKEN_BYTES
    return setup._replace(memory_utilization=wanted_bytes / memory.total_bytes)


def requests_of(inputs, outputs, cached=0):
    return Requests(*(np.array(column) for column in np.broadcast_arrays(inputs, outputs, cached)))


def run(requests, load, setup=None, pools=ONE, constants=CONSTANTS, **drafts):
    deployment = Deployment(setup or setup_with(), pools, **drafts)
    serving = [serving_pool(deployment, pool, Lengths(500, 100), constants) for pool in pools]
    return SimulatedDeployment(deployment, serving, requests).run(
        load if isinstance(load, ClosedLoop) else np.array(load, float)
    )


@dataclass
class Sequence:
    arrival_s: float
    input_tokens: int
    output_tokens: int
    to_prefill: int
    made: int = 0
    first_token_s: float = 0.0
    finish_s: float = 0.0

    @property
    def held_tokens(self):
        """A prompt takes its room when it is admitted, with that of the token that it will make."""
        return self.input_tokens + self.made + bool(self.to_prefill)


def step_by_step(requests, arrival_s, setup, room_tokens):
    """Slow and plain: one `step_time` for each step."""
    engine, work = setup.engine, work_of(setup, Layout())
    everyone = [
        Sequence(at, tokens, made, tokens - cached)
        for at, tokens, made, cached in zip(arrival_s, *requests, strict=True)
    ]
    waiting, running, now_s, preemptions, is_full = deque(everyone), [], 0.0, 0, False

    def fits(sequence):
        batch = [*running, sequence]
        to_come = sum(each.input_tokens + each.output_tokens - each.held_tokens for each in batch)
        needed = sum(each.held_tokens for each in batch) + engine.output_reserve.settled * to_come
        return not running or (len(running) < engine.batch_limits[0].requests and needed <= room_tokens + 0.5)

    while waiting or running:
        if not running:
            now_s = max(now_s, waiting[0].arrival_s)
        decoding = [sequence for sequence in running if not sequence.to_prefill]
        left, chunks = BUDGET - (0 if engine.prefill_first else len(decoding)), []
        for sequence in running:
            if sequence.to_prefill:
                chunks.append((sequence, min(sequence.to_prefill, left)))
                left -= chunks[-1][1]
        while left and waiting and waiting[0].arrival_s <= now_s and not is_full:
            is_full = not fits(waiting[0])
            if not is_full:
                running.append(waiting.popleft())
                chunks.append((running[-1], min(running[-1].to_prefill, left)))
                left -= chunks[-1][1]
        if chunks and engine.prefill_first:
            decoding = []

        prompt_tokens, context = sum(chunk for _, chunk in chunks), sum(each.held_tokens for each in decoding)
        batch = Batch(len(decoding), len(decoding), (context,), prompt_tokens, (0,), len(decoding) + prompt_tokens)
        now_s += step_time(work, CONSTANTS, batch).total
        for sequence in decoding:
            sequence.made += 1
        for sequence in [each for each in decoding if each.made == each.output_tokens]:
            sequence.finish_s, is_full = now_s, False
            running.remove(sequence)
        while sum(each.held_tokens for each in running) > room_tokens + 0.5:
            can_yield = [each for each in running if not each.to_prefill]
            if len(can_yield) < 2:
                break
            latest, preemptions, is_full = can_yield[-1], preemptions + 1, True
            latest.to_prefill = latest.input_tokens + latest.made
            running.remove(latest)
            waiting.appendleft(latest)
        for sequence, chunk in chunks:
            sequence.to_prefill -= chunk
            if not sequence.to_prefill:
                sequence.made += 1
                sequence.first_token_s = sequence.first_token_s or now_s
                if sequence.made == sequence.output_tokens:
                    sequence.finish_s, is_full = now_s, False
                    running.remove(sequence)
    return everyone, preemptions


ENGINES = {
    "vllm": {},
    "sglang": {"prefill_first": True, "output_reserve": OutputReserve(first=0.1, settled=0.1)},
    "trtllm": {"output_reserve": OutputReserve(first=1, settled=1)},
}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("room_tokens", "max_num_seqs"), [(100_000, 100), (100_000, 4), (5000, 100)])
@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_taking_every_step(engine, room_tokens, max_num_seqs, seed):
    draw = random.Random(seed)
    inputs = [draw.choice([20, 300, 1000, 2500]) for _ in range(60)]
    cached = [draw.choice([0, 0, tokens // 2]) for tokens in inputs]
    requests = requests_of(inputs, [draw.choice([1, 2, 40, 400]) for _ in inputs], cached)
    arrival_s = arrival_times(60, 150, "poisson", seed)
    setup = setup_with(room_tokens, max_num_seqs, **ENGINES[engine])

    timeline = run(requests, arrival_s, setup)
    expected, preemptions = step_by_step(requests, arrival_s, setup, room_tokens)
    assert timeline.first_token_s == approx([sequence.first_token_s for sequence in expected], rel=1e-6)
    assert timeline.finish_s == approx([sequence.finish_s for sequence in expected], rel=1e-6)
    assert timeline.preemptions == preemptions


def test_a_full_cache_preempts_unless_the_engine_reserves_whole_outputs():
    requests = requests_of([100] * 10, 900)
    greedy, reserving = (run(requests, [0] * 10, setup_with(5000, **ENGINES[name])) for name in ("vllm", "trtllm"))
    assert greedy.preemptions > 0
    assert reserving.preemptions == 0
    # Five requests of 1,000 tokens fit, so the sixth starts when they have ended.
    assert reserving.first_token_s[5] > reserving.finish_s[:5].max()
    assert greedy.first_token_s.max() < greedy.finish_s.min()


def test_prompts_that_fill_a_step_queue_by_lindleys_recursion():
    # 120 us to read the weights, and 1 us for each token.
    service_s, count = (120 + BUDGET) * US, 5000
    arrival_s = arrival_times(count, 0.7 / service_s, "poisson", seed=1)
    waits_s = [0.0]
    for gap_s in np.diff(arrival_s):
        waits_s.append(max(waits_s[-1] + service_s - gap_s, 0))
    timeline = run(requests_of([BUDGET] * count, 1), arrival_s)
    assert timeline.first_token_s - arrival_s == approx(np.array(waits_s) + service_s)
    # Pollaczek and Khinchine's mean for M/D/1.
    assert np.mean(waits_s) == approx(0.7 / (2 * 0.3) * service_s, rel=0.15)


@pytest.mark.parametrize("replicas", [1, 3])
def test_a_closed_loop_keeps_its_number_in_flight_by_littles_law(replicas):
    requests = drawn_requests(Lengths(500, 100, input_tokens_p99=2000, output_tokens_p99=400), 4000, seed=0)
    timeline = run(requests, ClosedLoop(24), pools=(Pool("both", Layout(), replicas),))
    assert outcome_of(timeline, requests.output_tokens, slice(200, 3800)).in_flight == approx(24, rel=0.02)


def test_a_prompts_attention_adds_up_over_its_chunks():
    # A pair of a query and a key takes 0.4 ns, and there are 3,000 x 3,000 / 2, less those among the cached 1,000.
    timeline = run(requests_of([3000], 1, 1000), [0], constants=constants_of())
    assert timeline.first_token_s[0] == approx((2 * 120 + 2000 + 0.0004 * (3000**2 - 1000**2) / 2) * US)


def test_the_router_picks_the_replica_with_the_fewest_requests():
    # The second replica is free again when the third request comes, and the first is not.
    requests, arrival_s = requests_of([100, 100, 100], [5000, 2, 50]), [0, 0, 0.01]
    routed, alone = run(requests, arrival_s, pools=(Pool("both", Layout(), 2),)), run(requests_of([100], 50), [0.01])
    assert routed.finish_s[2] == approx(alone.finish_s[0])


def test_a_pipeline_runs_a_micro_batch_in_each_stage():
    requests, pipeline = requests_of([100, 100], 200), (Pool("both", Layout(pp=2)),)
    both, one = run(requests, [0, 0], pools=pipeline), run(requests_of([100], 200), [0], pools=pipeline)
    assert both.finish_s == approx([one.finish_s[0]] * 2)


def test_accepted_drafts_cut_the_steps():
    setup = setup_with()._replace(speculative="eagle3")
    constants = constants_of(step_us=1e6)
    timeline = run(requests_of([10], 101), [0], setup, constants=constants, draft_tokens=3, accepted_tokens=2.5)
    assert timeline.finish_s[0] - timeline.first_token_s[0] == approx(100 / 2.5, rel=0.001)


def test_attention_groups_take_in_a_prompt_each_in_the_time_of_one():
    setup, groups = setup_of(MOE), (Pool("both", Layout(tp=4, ep=4, attention_dp=4)),)
    constants = constants_of(step_us=1e6)
    timeline = run(requests_of([BUDGET] * 5, 1), [0] * 5, setup, groups, constants)
    assert timeline.first_token_s == approx([1, 1, 1, 1, 2], rel=0.01)


def test_a_prefill_pool_hands_the_cache_over_and_never_stalls_decoding():
    split = (Pool("prefill", Layout()), Pool("decode", Layout()))
    timeline = run(requests_of([1000, 1000], [2000, 1]), [0, 0.05], pools=split)
    alone = run(requests_of([1000], 2000), [0], pools=split)
    assert timeline.finish_s[0] == approx(alone.finish_s[0])
    # The prompt takes 1,120 us, and its 20 MB cross a network that achieves part of its 10 GB/s.
    assert 1120 + 2000 <= timeline.first_token_s[0] / US < 1120 + 2000 / 0.7


@pytest.mark.parametrize("ratio", [1.2, 5, 14, 20, 50])
def test_drawn_lengths_have_the_mean_and_the_p99_that_were_given(ratio):
    inputs = drawn_requests(Lengths(2000, 10, input_tokens_p99=int(2000 * ratio)), 20_000, seed=3).input_tokens
    assert (inputs.mean(), np.percentile(inputs, 99)) == approx((2000, 2000 * ratio), rel=0.02)


def test_random_gaps_have_a_deviation_as_large_as_their_mean():
    gaps_s = np.diff(arrival_times(10_000, 4, "poisson", seed=0))
    assert (gaps_s.mean(), gaps_s.std()) == approx((0.25, 0.25), rel=0.02)
    assert np.diff(arrival_times(5, 4, "constant", seed=0)) == approx([0.25] * 4)
