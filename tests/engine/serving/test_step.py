"""A step's fixed costs, and the step as a whole. toy_serving.py has the figures; times are in microseconds."""

import pytest
from pytest import approx
from toy_serving import (
    ATTENTION,
    DENSE,
    EXPERTS,
    LATENT,
    MOE,
    RECURRENT,
    US,
    constants_of,
    layers,
    model_of,
    quantised,
    setup_of,
    step_us,
)

from gpusel.engine.serving.batch import mean_batch, request_of
from gpusel.engine.serving.step import step_time
from gpusel.engine.serving.work import stacked_works, work_of
from gpusel.specs.deployment import Layout


@pytest.mark.parametrize("pp", [1, 2])
def test_each_stage_pays_for_the_step(pp):
    assert step_us(layout=Layout(pp=pp), step_us=300).fixed == approx(pp * 300)


def test_each_sequence_is_paid_for_once_however_many_queries_it_has():
    assert step_us(sequences=10, queries_per_sequence=3, prompt_tokens=50, sequence_us=7).fixed == approx(10 * 7)


def test_an_attention_group_pays_for_its_own_sequences():
    assert step_us(MOE, Layout(tp=4, attention_dp=4), sequences=40, sequence_us=7).fixed == approx(10 * 7)


def test_tp_does_not_divide_the_cost_of_a_layer():
    assert step_us(layout=Layout(tp=4), layer_us=50).fixed == approx(10 * 50)


def test_a_layer_of_one_part_counts_as_half():
    model = model_of(layers(2, mixer=None), layers(4, feed_forward=None))
    assert step_us(model, layer_us=50).fixed == approx(3 * 50)


@pytest.mark.parametrize(("prompt_tokens", "tiled"), [(0, 1 / 2), (128, 3 / 4)])
def test_a_layer_costs_more_as_the_batch_outgrows_a_tile_of_64(prompt_tokens, tiled):
    assert step_us(sequences=64, prompt_tokens=prompt_tokens, batched_layer_us=8).fixed == approx(10 * 8 * tiled)


@pytest.mark.parametrize(("precision", "share"), [("fp8", 1), ("int8", 1), ("nvfp4", 1), ("int4", 0)])
def test_a_layer_costs_more_where_activations_are_quantised(precision, share):
    step = step_us(quantised(precision, "attention", "mlp"), layer_us=50, quantised_layer_us=8)
    assert step.fixed == approx(10 * (50 + 8 * share))


def test_a_layer_that_is_partly_quantised_pays_by_its_share_of_the_multiplying():
    # The MLP takes 0.2 in FP8, and attention 0.6.
    assert step_us(quantised("fp8", "mlp"), quantised_layer_us=8).fixed == approx(10 * 8 / 4)


def test_only_layers_with_experts_pay_for_routing():
    assert step_us(model_of(layers(4), layers(6, feed_forward=EXPERTS)), expert_layer_us=30).fixed == approx(6 * 30)


def test_latent_and_recurrent_layers_cost_more():
    model = model_of(layers(5), layers(3, mixer=LATENT), layers(2, mixer=RECURRENT))
    assert step_us(model, latent_layer_us=20, recurrent_layer_us=7).fixed == approx(3 * 20 + 2 * 7)


@pytest.mark.parametrize(("mixer", "launches"), [(ATTENTION, 10), (LATENT, 15)])
def test_a_slow_host_sets_the_time_of_a_step_with_prompts(mixer, launches):
    step = step_us(model_of(layers(mixer=mixer)), prompt_tokens=5, eager_layer_us=10_000)
    assert step.total == approx(launches * 10_000)


def test_a_host_that_just_keeps_up_adds_a_fifth():
    # Weights 60, cache 100, compute 68, all-reduces 288 and fixed 1,484: the GPU needs 2,000, and so does the host.
    step = step_us(layout=Layout(tp=2), sequences=10, prompt_tokens=100, step_us=1484, eager_layer_us=200)
    assert step.total == approx(2000 * 2 ** (1 / 4))


def test_a_step_without_prompts_does_not_wait_for_the_host():
    assert step_us(step_us=300, eager_layer_us=10_000).fixed == approx(300)


def test_a_step_with_no_sequences_is_its_prompts_alone():
    step = step_us(sequences=0, prompt_tokens=1000, idle_heads=4, sequence_us=10)
    assert (step.cache, step.compute, step.total) == approx((0, 1000 + 200, 120 + 1200))


@pytest.mark.parametrize("time_scale", [1, 3])
def test_the_parts_add_up_and_time_scale_stretches_each(time_scale):
    step = step_us(layout=Layout(tp=2), sequences=100, step_us=300, time_scale=time_scale)
    parts = {"weights": 60, "cache": 1000, "compute": 80, "communication": 200 + 80, "fixed": 300}
    assert {name: getattr(step, name) / time_scale for name in parts} == approx(parts)
    assert step.total == approx(time_scale * 1720)


def test_time_scale_stretches_the_wait_for_the_host():
    assert step_us(prompt_tokens=5, eager_layer_us=10_000, time_scale=3).total == approx(3 * 100_000)


@pytest.mark.parametrize(
    ("options", "bottleneck"),
    [
        ({}, "weights"),
        ({"sequences": 10}, "cache"),
        ({"prompt_tokens": 1000}, "compute"),
        ({"layout": Layout(tp=2)}, "communication"),
        ({"step_us": 300}, "fixed"),
    ],
)
def test_the_bottleneck_is_the_largest_part(options, bottleneck):
    assert step_us(**options).bottleneck == bottleneck


def test_deployments_with_different_spans_are_timed_together():
    half_windowed = model_of(layers(5), layers(5, mixer=ATTENTION | {"window": 100}))
    work = stacked_works([work_of(setup_of(model), Layout()) for model in (DENSE, half_windowed)])
    step = step_time(work, constants_of(), mean_batch(work, request_of(work, 1000, 0, 0), 1, 0))
    assert step.cache / US == approx([20, 10 + 1])
    assert step.compute / US == approx([1.2 + 0.4, 1.2 + 0.2 + 0.02])
