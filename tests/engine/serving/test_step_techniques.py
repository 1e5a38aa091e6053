"""Drafts, the experts' exchange, stock settings and older software. toy_serving.py has the figures, in microseconds."""

import pytest
from pytest import approx
from toy_serving import EXPERTS, MOE, layers, linear_pool, model_of, step_us

from gpusel.engine.drafting import draft_model
from gpusel.engine.serving.load import serve
from gpusel.specs.deployment import Layout

# The MTP layer is a tenth of the model's matrices and a 2M join: 14 us to read and 0.14 to multiply, before the head.
DRAFTING = {"model": model_of(mtp_layers=1), "speculative": "mtp", "sequences": 10, "queries_per_sequence": 3}
WIDE_EP = Layout(tp=8, ep=8, attention_dp=8)


def test_each_draft_reads_its_layer_and_the_head():
    assert step_us(**DRAFTING).weights == approx(120 + 2 * (14 + 20))


def test_every_query_is_multiplied_and_attends():
    verifying, drafting = 30 * (1.2 + 0.4), 2 * 10 * (0.14 + 0.2)
    assert step_us(**DRAFTING).compute == approx(verifying + drafting)


@pytest.mark.parametrize(("verify_reads", "reads"), [(0, 1), (0.25, 1.5)])
def test_the_cache_is_read_once_and_the_draft_layers_for_each_draft(verify_reads, reads):
    assert step_us(**DRAFTING, verify_reads=verify_reads).cache == approx(10 * 20 * reads * 12 / 10)


def test_a_draft_has_a_fixed_time_and_one_for_each_sequence():
    assert step_us(**DRAFTING, draft_us=100, draft_sequence_us=3).fixed == approx(2 * (100 + 30))


@pytest.mark.parametrize(("draft_routing", "draws"), [(1, 3), (0.5, 2)])
def test_drafts_reach_more_experts(draft_routing, draws):
    step = step_us(MOE, sequences=1, queries_per_sequence=3, draft_routing=draft_routing)
    assert step.weights == approx(80.16 + 320 * (1 - 0.75**draws))


@pytest.mark.parametrize(("given", "accepted"), [(0, 1 + 0.5 + 0.25), (2.5, 2.5)])
def test_a_step_makes_its_accepted_tokens(given, accepted):
    pool = linear_pool(acceptance=0.5)._replace(draft_tokens=2, given_accepted_tokens=given)
    assert serve(pool, 1.0).tpot_s == approx(0.011 / accepted)


def test_a_token_goes_to_each_of_its_experts_on_another_device():
    # 3 kB there and back, to 2 experts of which 7 in 8 are elsewhere, for a group's 100 tokens in 10 layers.
    sending = 3000 * 2 * 7 / 8 / 50e3 * 100 * 10
    assert step_us(MOE, WIDE_EP, sequences=800).communication == approx(sending)
    assert step_us(MOE, WIDE_EP, sequences=800, exchange_us=30, exchange_time=2).communication == approx(
        300 + 2 * sending
    )


def test_only_a_group_that_leaves_the_node_pays_for_the_network():
    model = model_of(layers(feed_forward=EXPERTS | {"experts": 16}))
    free_bytes = {"exchange_time": 0, "network_exchange_time": 0, "exchange_us": 30, "network_exchange_us": 250}
    assert step_us(model, WIDE_EP, **free_bytes).communication == approx(10 * 30)
    assert step_us(model, Layout(tp=16, ep=16, attention_dp=16), **free_bytes).communication == approx(10 * 280)


def test_stock_settings_add_to_layers_sequences_and_experts():
    stock = {"stock_layer_us": 5, "stock_expert_layer_us": 7, "stock_sequence_us": 2, "stock_expert_time": 0.5}
    assert step_us(MOE, **stock) == step_us(MOE)
    step = step_us(MOE, is_stock=1.0, **stock)
    assert (step.fixed, step.weights) == approx((50 + 70 + 2, 80.16 + 1.5 * 80))


def test_an_fp8_cache_is_half_the_bytes_at_its_own_share_of_the_bandwidth():
    assert step_us(fp8_cache_bandwidth=0.8).cache == approx(20)
    assert step_us(kv_precision="fp8", fp8_cache_bandwidth=0.8).cache == approx(10 / 0.8)


def test_older_software_is_slower_by_its_yearly_gain():
    gains = {"dense_yearly_gain": 0.1, "moe_yearly_gain": 0.2, "software_age_years": 2}
    assert step_us(**gains).weights == approx(120 * 1.21)
    assert step_us(MOE, **gains).weights == approx(160.16 * 1.44)


def test_a_dense_mtp_layer_is_not_charged_the_models_experts():
    # 8 experts of 2M with their router, against one MLP; a norm or two aside.
    dense = draft_model(model_of(layers(feed_forward=EXPERTS), mtp_layers=1, mtp_layer=layers(1)), "mtp")
    alike = draft_model(model_of(layers(feed_forward=EXPERTS), mtp_layers=1), "mtp")
    assert alike.parameters - dense.parameters == approx(16_008_000 - 2_000_000, abs=2000)
