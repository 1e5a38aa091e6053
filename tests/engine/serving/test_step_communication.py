"""A step's all-reduces and pipeline transfers. toy_serving.py has the figures; times are in microseconds."""

import pytest
from pytest import approx
from toy_serving import DENSE, EXPERTS, MOE, TOY_GPU, layers, model_of, step_us

from gpusel.specs.deployment import Layout

HIDDEN = 0.04  # one token's 2 kB on a link
TP2 = Layout(tp=2)


def communication_us(layout, model=DENSE, **options):
    return step_us(model, layout, **options).communication


def test_one_device_sends_nothing():
    assert communication_us(Layout(), sequences=100, short_message=1) == 0


@pytest.mark.parametrize(("tp", "latency"), [(2, 10), (8, 30)])
def test_each_layer_waits_for_two_all_reduces(tp, latency):
    assert communication_us(Layout(tp=tp), sequences=0) == approx(20 * latency)


def test_a_layer_of_one_part_has_one_all_reduce():
    model = model_of(layers(3, mixer=None), layers(4, feed_forward=None))
    assert communication_us(TP2, model, sequences=0) == approx(7 * 10)


@pytest.mark.parametrize(("tp", "copies_sent"), [(2, 1), (4, 1.5), (8, 1.75)])
def test_an_all_reduce_sends_the_hidden_states_round_a_ring(tp, copies_sent):
    sending = communication_us(Layout(tp=tp), sequences=100, allreduce_latency=0)
    assert sending == approx(20 * 100 * copies_sent * HIDDEN)


def test_query_and_prompt_tokens_are_all_reduced_alike():
    sending = communication_us(TP2, sequences=10, queries_per_sequence=3, prompt_tokens=70, allreduce_latency=0)
    assert sending == approx(20 * 100 * HIDDEN)


def test_latency_and_sending_each_have_a_factor():
    assert communication_us(TP2, sequences=100, allreduce_latency=2, allreduce_time=3) == approx(2 * 200 + 3 * 80)


@pytest.mark.parametrize(("link_topology", "at_best"), [("pcie", 80 / 2), ("switch", 80 / 4)])
def test_no_constant_takes_an_all_reduce_past_the_link(link_topology, at_best):
    # The peak is twice what was measured, and a fabric can halve the bytes.
    gpu = TOY_GPU.replace(link_topology=link_topology, measured_allreduce_gb_per_s={2: 50})
    assert communication_us(TP2, gpu=gpu, sequences=100, allreduce_latency=0, allreduce_time=0.01) == approx(at_best)


@pytest.mark.parametrize(("tokens", "share_of_penalty"), [(1000, 1 / 2), (3000, 1 / 4)])
def test_the_penalty_on_a_short_message_is_halved_at_2_mb(tokens, share_of_penalty):
    sending = communication_us(TP2, sequences=tokens, allreduce_latency=0, short_message=3)
    assert sending == approx(20 * tokens * HIDDEN * (1 + 3 * share_of_penalty))


def test_an_all_reduce_between_nodes_takes_the_networks_time():
    # Two nodes of two: 10 inside and 25 between, through two ports of 8.5 GB/s.
    gpu = TOY_GPU.replace(gpus_per_node=2)
    assert communication_us(Layout(tp=4), gpu=gpu, sequences=17) == approx(20 * (10 + 25 + 17 * 1.5 * 2 / 17))


def test_a_layer_of_experts_has_as_many_all_reduces_as_a_dense_one():
    model = model_of(layers(4), layers(6, feed_forward=EXPERTS))
    assert communication_us(TP2, model, sequences=100) == approx(20 * (10 + 100 * HIDDEN))


def test_attention_groups_reduce_their_own_tokens_and_experts_reduce_them_all():
    in_a_group_of_2 = 10 * (10 + 25 * HIDDEN)
    among_all_8 = 10 * (30 + 100 * 1.75 * HIDDEN)
    assert communication_us(Layout(tp=8, attention_dp=4), MOE, sequences=100) == approx(in_a_group_of_2 + among_all_8)


@pytest.mark.parametrize(("pp", "hops"), [(2, 1), (5, 4)])
def test_each_pipeline_hop_carries_the_hidden_state_and_the_residual(pp, hops):
    transfer = communication_us(Layout(pp=pp), sequences=10, prompt_tokens=90)
    assert transfer == approx(hops * (10 + 100 * 2 * HIDDEN))


@pytest.mark.parametrize("attention_dp", [1, 4])
def test_a_stages_devices_share_the_transfer(attention_dp):
    def with_stages(pp):
        return communication_us(Layout(tp=4, pp=pp, attention_dp=attention_dp), MOE, sequences=100)

    assert with_stages(2) - with_stages(1) == approx(10 + 100 * 2 * HIDDEN / 4)


def test_a_pipeline_between_nodes_takes_the_networks_time():
    def with_stages(pp):
        return communication_us(Layout(tp=8, pp=pp), sequences=170)

    # Each device sends 170 x 4 kB / 8 = 85 kB through its own port of 8.5 GB/s.
    assert with_stages(2) - with_stages(1) == approx(25 + 10)
