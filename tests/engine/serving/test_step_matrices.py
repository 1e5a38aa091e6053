"""A step's dense matrices and experts. toy_serving.py has the figures; times are in microseconds."""

import pytest
from pytest import approx
from toy_serving import EXPERTS, MOE, TOY_GPU, layers, model_of, quantised, step_us

from gpusel.specs.deployment import Layout

# These have no attention, so that their compute is that of matrices alone.
MLP_ONLY = model_of(layers(mixer=None))
EXPERTS_ONLY = model_of(layers(mixer=None, feed_forward=EXPERTS))
HEAD_READ, HEAD_TOKEN = 20, 0.2
ROUTER_READ, ROUTER_TOKEN = 0.16, 0.0016


@pytest.mark.parametrize("sequences", [1, 50])
def test_the_weights_are_read_once_whatever_the_batch(sequences):
    assert step_us(sequences=sequences).weights == approx(60 + 40 + 20)


def test_weights_are_read_at_a_share_of_the_bandwidth():
    assert step_us(weight_bandwidth=0.8).weights == approx(120 / 0.8)


def test_each_sequence_goes_through_the_layers_and_the_head():
    assert step_us(MLP_ONLY, sequences=10).compute == approx(10 * (0.4 + 0.2))


def test_prompt_tokens_skip_the_head():
    assert step_us(MLP_ONLY, sequences=10, prompt_tokens=100).compute == approx(110 * 0.4 + 10 * 0.2)


def test_every_query_token_goes_through_the_layers_and_the_head():
    assert step_us(MLP_ONLY, sequences=10, queries_per_sequence=3).compute == approx(30 * (0.4 + 0.2))


def test_tp_divides_the_matrices():
    step = step_us(MLP_ONLY, Layout(tp=4), sequences=10)
    assert (step.weights, step.compute) == approx((60 / 4, 6 / 4))


def test_a_token_passes_through_every_pipeline_stage():
    step = step_us(MLP_ONLY, Layout(pp=2), sequences=10)
    assert (step.weights, step.compute) == approx((60, 6))


def test_each_attention_group_reads_all_the_matrices_for_its_own_sequences():
    step = step_us(MLP_ONLY, Layout(tp=4, attention_dp=4), sequences=40)
    assert (step.weights, step.compute) == approx((60, 10 * 0.6))


def test_a_batch_of_one_tile_gets_half_of_the_padding():
    assert step_us(MLP_ONLY, sequences=64, padded_tokens=100).compute == approx((64 + 50) * 0.4 + 64 * 0.2)


def test_the_layers_are_multiplied_at_a_share_of_the_best_rate():
    assert step_us(MLP_ONLY, dense_rate=0.5).compute == approx(0.4 / 0.5 + 0.2)


def test_the_best_rate_is_the_measured_one():
    gpu = TOY_GPU.replace(measured_tflops={"bf16": 50})
    assert step_us(MLP_ONLY, gpu=gpu).compute == approx(2 * (0.4 + 0.2))


def test_a_format_that_was_measured_has_its_own_best_rate():
    gpu = TOY_GPU.replace(measured_tflops={"bf16": 100, "fp8": 125})
    assert step_us(quantised("fp8", "attention", "mlp"), gpu=gpu).compute == approx(100 / 125 + HEAD_TOKEN + 0.4)


def test_no_constant_takes_the_layers_past_the_peak():
    gpu = TOY_GPU.replace(measured_tflops={"bf16": 80})
    assert step_us(MLP_ONLY, gpu=gpu, dense_rate=2).compute == approx(0.4 + 0.2 / 0.8)


def test_reading_and_multiplying_overlap():
    # 60 of reading and 197 x 0.4 + 6 x 0.2 = 80 of multiplying: a right triangle, shared out by its squares.
    step = step_us(MLP_ONLY, sequences=6, prompt_tokens=191, overlap=2)
    assert (step.weights, step.compute, step.total) == approx((36, 64, 100))


@pytest.mark.parametrize(
    ("precision", "weight_only", "read", "multiply"),
    [
        ("fp8", False, 100 / 2, 1 / 2),
        ("fp8", True, 100 / 2, 1 / 0.8),
        ("nvfp4", False, 100 / 4, 1 / 4 / 0.4),
        ("int4", False, 100 / 4, 1 / 0.8),  # which this GPU can only store
    ],
)
def test_a_format_has_its_own_size_and_rate(precision, weight_only, read, multiply):
    model = quantised(precision, "attention", "mlp", weight_only=weight_only)
    step = step_us(model, fp4_rate=0.4, weight_only_rate=0.8)
    assert (step.weights, step.compute) == approx((read + HEAD_READ, multiply + HEAD_TOKEN + 0.4))


def test_a_slow_format_slows_only_the_matrices_that_are_in_it():
    step = step_us(quantised("int4", "mlp"), weight_only_rate=0.5)
    assert step.compute == approx(0.6 + 0.4 / 0.5 + HEAD_TOKEN + 0.4)


def test_tp_does_not_divide_the_passes_over_the_hidden_state():
    def compute(hidden_passes):
        return step_us(layout=Layout(tp=2), sequences=10, prompt_tokens=90, hidden_passes=hidden_passes).compute

    # 100 tokens x 10 layers x 2 kB is 2 MB a pass.
    assert compute(5) - compute(0) == approx(5 * 2)


@pytest.mark.parametrize(("sequences", "reached"), [(1, 1 / 4), (2, 7 / 16), (3, 37 / 64), (100, 1)])
def test_only_the_experts_that_some_token_visits_are_read(sequences, reached):
    # A token misses any one expert three times in four.
    assert step_us(EXPERTS_ONLY, sequences=sequences).weights == approx(320 * reached + ROUTER_READ + HEAD_READ)


def test_uneven_routing_makes_four_tokens_reach_as_many_experts_as_two():
    step = step_us(EXPERTS_ONLY, sequences=4, routing_exponent=0.5)
    assert step.weights == approx(320 * 7 / 16 + ROUTER_READ + HEAD_READ)


@pytest.mark.parametrize("more", [{"prompt_tokens": 1}, {"queries_per_sequence": 2}])
def test_prompt_and_query_tokens_reach_experts_too(more):
    assert step_us(EXPERTS_ONLY, sequences=1, **more).weights == approx(320 * 7 / 16 + ROUTER_READ + HEAD_READ)


def test_experts_have_a_bandwidth_of_their_own():
    step = step_us(EXPERTS_ONLY, expert_bandwidth=0.5, weight_only_bandwidth=0.1)
    assert step.weights == approx(80 / 0.5 + ROUTER_READ + HEAD_READ)


def test_weight_only_experts_are_read_more_slowly():
    model = quantised("int4", "experts", feed_forward=EXPERTS)
    assert step_us(model, weight_only_bandwidth=0.5).weights == approx(80 / 4 / 0.5 + 60 + ROUTER_READ + HEAD_READ)


def test_the_padding_of_mxfp4_experts_is_read_and_multiplied():
    step = step_us(quantised("mxfp4", "experts", feed_forward=EXPERTS))
    padding = 1.024 * 1.024  # each side of 1,000 becomes 1,024
    assert step.weights == approx(80 / 4 * padding + 60 + ROUTER_READ + HEAD_READ)
    assert step.compute == approx(0.8 * padding + 0.6 + ROUTER_TOKEN + HEAD_TOKEN + 0.4)


def test_a_token_is_multiplied_by_its_own_experts_at_their_own_rate():
    step = step_us(EXPERTS_ONLY, sequences=10, expert_rate=0.5)
    assert step.compute == approx(10 * (0.8 / 0.5 + ROUTER_TOKEN + HEAD_TOKEN))


def test_reading_and_multiplying_experts_overlap():
    # 320 of reading and 300 x 0.8 = 240 of multiplying make 400. The head and the routers hide their own 0.48.
    assert step_us(EXPERTS_ONLY, sequences=0, prompt_tokens=300, overlap=2).total == approx(400 + 20.16, abs=0.01)


@pytest.mark.parametrize(("ep", "busiest"), [(1, 1), (4, 2)])
def test_the_busiest_device_sets_the_pace_of_spread_experts(ep, busiest):
    # 1 + 0.5 for each of two doublings. Without EP each device has a slice of every expert, and none is busier.
    step = step_us(EXPERTS_ONLY, Layout(tp=4, ep=ep), sequences=100, expert_imbalance=0.5)
    assert step.weights == approx(320 / 4 + ROUTER_READ + HEAD_READ / 4)
    assert step.compute == approx(100 * (busiest * 0.8 / 4 + ROUTER_TOKEN + HEAD_TOKEN / 4))


def test_experts_take_the_tokens_of_every_attention_group():
    step = step_us(EXPERTS_ONLY, Layout(tp=4, attention_dp=4), sequences=100)
    assert step.weights == approx(320 / 4 + ROUTER_READ + HEAD_READ)
    assert step.compute == approx(100 * 0.8 / 4 + 25 * (ROUTER_TOKEN + HEAD_TOKEN))


@pytest.mark.parametrize("ep", [1, 4])
def test_ep_divides_the_passes_over_the_copies_sent_to_experts(ep):
    def compute(routed_passes):
        return step_us(MOE, Layout(tp=4, ep=ep), sequences=100, routed_passes=routed_passes).compute

    # 100 tokens x 2 copies x 10 layers x 2 kB is 4 MB a pass.
    assert compute(5) - compute(0) == approx(5 * 4 / ep)
