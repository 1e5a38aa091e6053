"""The roofline. toy_serving.py has the figures."""

import pytest
from pytest import approx
from toy_serving import DENSE, MOE, TOY_GPU, US, pool_of

from gpusel.engine.serving.ceilings import ceilings, intensities
from gpusel.specs.deployment import Layout

# A decoding request has 1,000 tokens cached. Its prompt takes 900 us in the matrices, and 162 in attention.
LENGTHS = {"input_tokens": 900, "output_tokens": 200}
# With 2 tokens cached, a sequence reads for 0.04 us and multiplies for 1.
SHORT = {"input_tokens": 1, "output_tokens": 2}


def test_no_step_is_quicker_than_reading_the_weights_and_the_caches():
    limit = ceilings(pool_of(**LENGTHS), 4)
    assert (limit.min_tpot_s, limit.max_tokens_per_s) == approx(((120 + 4 * 20) * US, 4 / (200 * US)))


def test_no_step_is_quicker_than_multiplying():
    assert ceilings(pool_of(**SHORT), 1000).min_tpot_s == approx(1000 * US)


def test_no_first_token_is_quicker_than_its_prompt():
    assert ceilings(pool_of(**LENGTHS), 1).min_ttft_s == approx((900 + 162) * US)


def test_no_first_token_is_quicker_than_reading_the_weights():
    assert ceilings(pool_of(**SHORT), 1).min_ttft_s == approx(120 * US)


def test_pipeline_stages_can_share_a_prompt():
    assert ceilings(pool_of(DENSE, Layout(pp=2), **LENGTHS), 1).min_ttft_s == approx(1062 / 2 * US)


@pytest.mark.parametrize(("pp", "replicas"), [(1, 1), (2, 1), (2, 3)])
def test_prompts_limit_the_throughput_of_each_device(pp, replicas):
    pool = pool_of(DENSE, Layout(pp=pp), replicas=replicas, input_tokens=1000, output_tokens=10)
    assert ceilings(pool, 600).max_tokens_per_s == approx(pp * replicas * 10 / ((1000 + 200 + 10) * US))


@pytest.mark.parametrize(("running", "sequences"), [(24, 4), (2, 1)])
def test_stages_and_replicas_each_run_a_part_of_the_requests(running, sequences):
    pool = pool_of(DENSE, Layout(pp=2), replicas=3, **LENGTHS)
    assert ceilings(pool, running).min_tpot_s == approx((120 + sequences * 20) * US)


def test_idle_replicas_do_not_share_the_multiplying_of_one_sequence():
    gpu = TOY_GPU.replace(dense_tflops={"bf16": 0.1})
    assert ceilings(pool_of(gpu=gpu, replicas=8, **SHORT), 1).min_tpot_s == approx(1000 * US)


def test_at_best_every_token_chooses_the_same_experts():
    assert ceilings(pool_of(MOE, **LENGTHS), 10).min_tpot_s == approx((80.16 + 320 / 4 + 10 * 20) * US)


@pytest.mark.parametrize(("running", "in_group"), [(40, 10), (1, 1)])
def test_attention_dp_divides_the_reading_of_caches(running, in_group):
    pool = pool_of(MOE, Layout(tp=4, attention_dp=4), **LENGTHS)
    assert ceilings(pool, running).min_tpot_s == approx((80.16 + 80 / 4 + in_group * 20) * US)


def test_attention_dp_divides_the_multiplying():
    pool = pool_of(MOE, Layout(tp=4, attention_dp=4), **LENGTHS)
    assert ceilings(pool, 1).min_ttft_s == approx((900 * (0.6016 + 0.8) + 162) / 4 * US)


def test_neither_constants_nor_measured_rates_move_the_roofline():
    gpu = TOY_GPU.replace(measured_tflops={"bf16": 50})
    limit = ceilings(pool_of(MOE, gpu=gpu, weight_bandwidth=0.5, step_us=300, time_scale=2, **LENGTHS), 4)
    assert (limit.min_ttft_s, limit.min_tpot_s) == approx(((900 * 1.4016 + 162) * US, (160.16 + 80) * US))


@pytest.mark.parametrize(("pp", "replicas"), [(1, 1), (2, 3)])
def test_the_intensity_of_a_decode_step(pp, replicas):
    pool = pool_of(DENSE, Layout(pp=pp), replicas=replicas, **LENGTHS)
    mflop, mb = 4 * (100 + 20 + 40), 120 + 4 * 20
    assert intensities(pool, TOY_GPU, 4 * pp * replicas).decode == approx(mflop / mb)


def test_idle_replicas_do_not_change_the_intensity():
    mflop, mb = 60.16 + 20 + 40 + 80, 80.16 + 20 + 320 / 4
    assert intensities(pool_of(MOE, replicas=8, **LENGTHS), TOY_GPU, 1).decode == approx(mflop / mb)


def test_the_intensity_of_a_decode_step_with_experts_and_attention_groups():
    # A device has one of the two sequences, and a quarter of the experts that both reach.
    pool = pool_of(MOE, Layout(tp=4, attention_dp=4), **LENGTHS)
    mflop, mb = (60.16 + 20 + 40) + 2 * 80 / 4, 80.16 + 20 + 320 / 4 * 7 / 16
    assert intensities(pool, TOY_GPU, 2).decode == approx(mflop / mb)


@pytest.mark.parametrize(
    ("model", "input_tokens", "mflop", "mb"),
    [
        (DENSE, 500, 500 * (100 + 10), 120),
        (DENSE, 4000, 1000 * (100 + 80), 120),  # one chunk
        (MOE, 500, 500 * (60.16 + 80 + 10), 80.16 + 320),
    ],
)
def test_the_intensity_of_a_prefill_step(model, input_tokens, mflop, mb):
    assert intensities(pool_of(model, input_tokens=input_tokens), TOY_GPU, 1).prefill == approx(mflop / mb)
