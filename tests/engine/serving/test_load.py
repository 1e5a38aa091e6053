"""From steps to requests.

A `linear_pool` steps in 10 ms, 1 ms more for each sequence, and 0.1 ms more for each prompt token, of which a step
takes 1,000. A request has 500 tokens in and 100 out. So ten sequences step in 20 ms, and a prompt adds 50 ms.
"""

import pytest
from pytest import approx
from toy_serving import MOE, MS, US, linear_pool, pool_of

from gpusel.engine.serving.load import serve
from gpusel.specs.deployment import Layout

TWO_GROUPS = Layout(tp=2, attention_dp=2)


def steady(concurrency, *args, **options):
    return serve(linear_pool(*args, **options), concurrency)


def batch(concurrency, *args, **options):
    return serve(linear_pool(*args, **options), concurrency, "batch")


def test_a_request_alone_waits_for_nothing():
    point = steady(1, steps_ahead=2, prompts_ahead=2)
    assert (point.ttft_s, point.tpot_s) == approx(((11 + 50) * MS, 11 * MS))


def test_a_request_is_served_in_its_steps_and_the_prompts_of_its_batch():
    point = steady(10)
    assert point.prefill_s == approx(50 * MS)
    assert point.tokens_per_s == approx(10 * 100 / ((100 * 20 + 10 * 50) * MS))


@pytest.mark.parametrize("stall_share", [1, 0.5])
def test_the_prompts_of_the_others_stall_a_requests_tokens(stall_share):
    assert steady(10, stall_share=stall_share).tpot_s == approx((20 + stall_share * 9 * 50 / 100) * MS)


def test_a_first_token_takes_the_step_that_carries_its_prompt():
    assert steady(10).ttft_s == approx((20 + 50) * MS)


def test_a_long_prompt_is_cut_into_chunks_that_each_take_a_step():
    point = steady(10, input_tokens=3000)
    assert (point.mixed.total, point.ttft_s, point.prefill_s) == approx((120 * MS, 3 * 120 * MS, 300 * MS))


def test_one_long_prompt_has_the_token_budget_of_one_attention_group():
    assert steady(10, MOE, TWO_GROUPS, input_tokens=3000).ttft_s == approx(3 * 120 * MS)


def test_with_short_outputs_every_step_carries_several_prompts():
    # Of 10 sequences with 5 tokens to make, two end in each step.
    point = steady(10, input_tokens=100, output_tokens=5)
    assert (point.mixed_share, point.ttft_s, point.prefill_s) == approx((1, (20 + 2 * 10) * MS, 10 * MS))


@pytest.mark.parametrize(("layout", "chunk"), [(Layout(), 1000), (TWO_GROUPS, 2000)])
def test_several_prompts_in_a_step_have_the_token_budget_of_each_attention_group(layout, chunk):
    # With one token to make, every sequence brings a prompt of 900 to each step, which is more than fits.
    point = steady(5, MOE, layout, input_tokens=900, output_tokens=1)
    assert (point.mixed.compute, point.mixed_share) == approx((chunk * 0.1 * MS, 1))


def test_a_cached_prefix_costs_no_prefill():
    assert steady(10, cached_input_tokens=400).ttft_s == approx((20 + 10) * MS)


@pytest.mark.parametrize(("input_tokens", "mixed_share"), [(500, 0.1), (3000, 0.3)])
def test_the_mean_step_has_its_share_of_the_prompts(input_tokens, mixed_share):
    # Ten prompts arrive in 100 steps, each in one chunk or in three.
    point = steady(10, input_tokens=input_tokens)
    assert point.mixed_share == approx(mixed_share)
    assert point.mean_step.total == approx((20 + 10 * input_tokens * 0.1 / 100) * MS)


def test_steps_already_scheduled_come_before_a_first_token():
    assert steady(10, steps_ahead=2).ttft_s == approx((70 + 0.9 * 2 * 20) * MS)


def test_prompts_ahead_grow_with_the_root_of_the_prefill_load():
    # Prompts take 500 ms of every 75 x 20 + 500: a quarter.
    assert steady(10, output_tokens=75, prompts_ahead=3).ttft_s == approx((70 + 0.9 * 3 * 50 / 2) * MS)


def test_serving_and_tokenising_the_whole_input_come_before_a_first_token():
    point = steady(10, cached_input_tokens=400, serving_ms=15, tokenise_us=10)
    assert point.ttft_s == approx((15 + 5 + 30) * MS)


def test_the_time_before_the_scheduler_lowers_a_closed_loops_throughput():
    assert steady(10, serving_ms=1500).tokens_per_s == approx(1000 / (2.5 + 1.5))


@pytest.mark.parametrize(("replicas", "running_share"), [(1, 0.91), (2, 0.92)])
def test_occupancy_applies_to_all_but_one_request_of_each_replica(replicas, running_share):
    full = steady(10, replicas=replicas).tokens_per_s
    assert steady(10, replicas=replicas, occupancy=0.9).tokens_per_s == approx(running_share * full)


def test_requests_beyond_the_batch_wait_their_turn():
    point = steady(30, seq_capacity=10, serving_ms=15)
    assert (point.running, point.tpot_s, point.tokens_per_s) == approx((10, 24.5 * MS, 400))
    # Two rounds of 2,500 ms go first, and hide the time before the scheduler.
    assert point.ttft_s == approx((2 * 2500 + 70) * MS)


@pytest.mark.parametrize(
    ("layout", "options", "max_running"),
    [
        (Layout(), {"input_tokens": 100}, 100),  # the cache is full first
        (Layout(), {}, 20),  # 20 sequences bring 20 x 49 prompt tokens to each step, which makes 1,000
        (Layout(), {"cached_input_tokens": 2500}, 40),
        (Layout(), {"input_tokens": 200_000}, 1),
        (Layout(pp=2), {}, 40),
        (TWO_GROUPS, {}, 40),
        (Layout(), {"replicas": 3}, 60),
    ],
)
def test_the_token_budget_limits_how_many_run(layout, options, max_running):
    assert steady(1000, MOE, layout, **{"input_tokens": 4900} | options).running == max_running


def test_replicas_share_the_load():
    point = steady(30, replicas=3)
    assert (point.ttft_s, point.tpot_s, point.tokens_per_s) == approx((70 * MS, 24.5 * MS, 3 * 400))


def test_idle_replicas_do_not_speed_up_a_request():
    point = steady(2, replicas=8, occupancy=0.9)
    assert (point.micro_batches, point.tpot_s, point.tokens_per_s) == approx((2, 11 * MS, 2 * 100 / 1.15))


def test_pipeline_stages_add_throughput_by_running_several_batches():
    point = steady(20, layout=Layout(pp=2))
    assert (point.micro_batches, point.tpot_s, point.tokens_per_s) == approx((2, 24.5 * MS, 2 * 400))


@pytest.mark.parametrize("replicas", [1, 2])
def test_a_full_pipeline_waits_for_its_fullest_stage(replicas):
    # Ten layers in four stages put three in the fullest, which is 1.2 times the mean.
    point = steady(40 * replicas, layout=Layout(pp=4), replicas=replicas)
    assert (point.ttft_s, point.tpot_s) == approx((1.2 * 70 * MS, 1.2 * 24.5 * MS))


def test_a_request_alone_in_a_pipeline_neither_waits_nor_gains():
    assert steady(1, layout=Layout(pp=4)).tpot_s == approx(11 * MS)


# In a batch of ten, 5,000 prompt tokens take five steps of 111 ms. Each of those ends two prompts.
PROMPTS_MS = 5 * 111
WAVE_MS = PROMPTS_MS + 99 * 20


def test_a_batch_gets_its_first_tokens_in_turn():
    assert batch(10, serving_ms=15).ttft_s == approx((15 + 111 * (1 + 2 + 3 + 4 + 5) / 5) * MS)


def test_a_batch_that_fits_one_step_gets_its_first_tokens_together():
    assert batch(10, input_tokens=50).ttft_s == approx((11 + 50) * MS)


def test_long_prompts_in_a_batch_end_one_at_a_time():
    assert batch(2, input_tokens=3000).ttft_s == approx(111 * (3 + 6) / 2 * MS)


def test_early_requests_of_a_batch_are_stalled_by_the_later_prompts():
    assert batch(10).tpot_s == approx((20 + 111 * (4 + 3 + 2 + 1 + 0) / 5 / 99) * MS)


def test_a_batch_is_prefilled_and_then_decodes_together():
    point = batch(10, serving_ms=15)
    assert point.tokens_per_s == approx(1000 / ((15 + WAVE_MS) * MS))
    assert (point.prefill_s, point.mixed_share) == approx((PROMPTS_MS / 10 * MS, 5 / (5 + 99)))


def test_a_batch_of_one_token_answers_is_all_prefill():
    assert batch(10, output_tokens=1).tokens_per_s == approx(10 / (PROMPTS_MS * MS))


def test_a_batch_that_does_not_fit_goes_in_waves():
    point = batch(30, seq_capacity=10)
    assert point.running == 10
    assert point.ttft_s == approx((333 + WAVE_MS * (0 + 1 + 2) / 3) * MS)
    assert point.tokens_per_s == approx(3000 / (3 * WAVE_MS * MS))


def test_replicas_share_a_batch():
    point = batch(30, seq_capacity=10, replicas=3)
    assert (point.ttft_s, point.tokens_per_s) == approx((333 * MS, 3000 / (WAVE_MS * MS)))


def test_idle_replicas_do_not_speed_up_a_batch():
    assert batch(2, replicas=8).ttft_s == approx((11 + 50) * MS)


def test_a_batch_in_a_pipeline_waits_for_its_fullest_stage():
    assert batch(40, layout=Layout(pp=4)).tokens_per_s == approx(4000 / (1.2 * WAVE_MS * MS))


@pytest.mark.parametrize(("concurrency", "input_tokens", "chunk"), [(10, 500, 2000), (1, 3000, 1000)])
def test_each_attention_group_with_a_request_adds_its_token_budget(concurrency, input_tokens, chunk):
    assert batch(concurrency, MOE, TWO_GROUPS, input_tokens=input_tokens).mixed.compute == approx(chunk * 0.1 * MS)


@pytest.mark.parametrize("time_scale", [1, 2])
def test_a_request_through_the_real_step_with_every_time_scaled(time_scale):
    pool = pool_of(input_tokens=900, output_tokens=200, serving_ms=1, tokenise_us=1, time_scale=time_scale)
    decode_us, prompt_us = 120 + 20 + 1.6, 900 + 900 * 450 * 0.0004
    point = serve(pool, 1)
    assert point.tpot_s == approx(time_scale * decode_us * US)
    assert point.ttft_s == approx(time_scale * (1000 + 900 + decode_us + prompt_us) * US)
