"""A step's caches, states and attention. toy_serving.py has the figures; times are in microseconds."""

import pytest
from pytest import approx
from toy_serving import (
    ATTENTION,
    COMPRESSED,
    DENSE,
    INDEXER,
    LATENT,
    MOE,
    RECURRENT,
    TOY_GPU,
    layers,
    model_of,
    step_us,
)

from gpusel.specs.deployment import Layout

WINDOWED = ATTENTION | {"window": 100}
PAIR = 0.0004  # a query meets a key: 40 kFLOP over the layers


def with_mixer(mixer):
    return model_of(layers(mixer=mixer))


def attending_us(rate, *args, **options):
    """The compute that runs at this rate, which is what halving the rate adds."""
    return step_us(*args, **options, **{rate: 0.5}).compute - step_us(*args, **options).compute


def decode_us(*args, **options):
    return attending_us("decode_attention_rate", *args, **options)


def prefill_us(*args, **options):
    return attending_us("prefill_attention_rate", *args, **options)


def test_each_sequence_reads_its_cache():
    assert step_us(sequences=10, context=3000).cache == approx(10 * 3 * 20)


def test_the_cache_is_read_at_a_share_of_the_bandwidth():
    assert step_us(cache_bandwidth=0.8, latent_bandwidth=0.1).cache == approx(20 / 0.8)


def test_an_fp8_cache_is_half_the_reading():
    assert step_us(kv_precision="fp8").cache == approx(10)


@pytest.mark.parametrize(("tp", "read"), [(2, 10), (4, 5), (8, 5)])
def test_tp_divides_the_cache_down_to_one_head(tp, read):
    assert step_us(layout=Layout(tp=tp)).cache == approx(read)


def test_tp_does_not_divide_a_latent_cache():
    assert step_us(with_mixer(LATENT), Layout(tp=8)).cache == approx(10)


def test_a_latent_cache_has_a_further_factor_on_its_bandwidth():
    assert step_us(with_mixer(LATENT), cache_bandwidth=0.8, latent_bandwidth=0.5).cache == approx(10 / 0.4)


@pytest.mark.parametrize(("attention_dp", "group_sequences"), [(1, 40), (2, 20), (8, 5)])
def test_attention_dp_divides_the_reads_of_a_latent_cache(attention_dp, group_sequences):
    layout = Layout(tp=8, attention_dp=attention_dp)
    assert step_us(with_mixer(LATENT), layout, sequences=40).cache == approx(group_sequences * 10)


def test_an_attention_group_reads_more_heads_of_fewer_sequences():
    # 20 sequences in a group, whose two devices each have half of the heads.
    assert step_us(MOE, Layout(tp=4, attention_dp=2), sequences=40).cache == approx(20 * 20 / 2)


@pytest.mark.parametrize(
    ("layout", "sequences", "heads_at_work"),
    [(Layout(), 1, 4), (Layout(), 10, 40), (Layout(tp=2), 1, 2), (Layout(tp=2, attention_dp=2), 10, 20)],
)
def test_a_part_filled_gpu_loses_the_time_of_its_idle_heads(layout, sequences, heads_at_work):
    # One head of one sequence is read in 5.
    assert step_us(MOE, layout, sequences=sequences, idle_heads=6).cache == approx((heads_at_work + 6) * 5)


@pytest.mark.parametrize(("context", "read"), [(50, 1), (100, 2), (5000, 2)])
def test_a_window_limits_the_reading(context, read):
    assert step_us(with_mixer(WINDOWED), context=context).cache == approx(read)


def test_full_and_windowed_layers_each_read_their_own_span():
    model = model_of(layers(1), layers(8, mixer=WINDOWED), layers(1))
    assert step_us(model).cache == approx(0.2 * 20 + 0.8 * 2)


def test_full_and_windowed_layers_each_attend_over_their_own_span():
    model = model_of(layers(1), layers(8, mixer=WINDOWED), layers(1))
    assert decode_us(model) == approx((0.2 * 1000 + 0.8 * 100) * PAIR)
    # A triangle of 1,000 x 1,000; and a band 100 wide, less its corner.
    assert prefill_us(model, prompt_tokens=1000) == approx((0.2 * 500_000 + 0.8 * 95_000) * PAIR)


def test_sparse_attention_reads_its_picks_and_all_of_the_indexers_keys():
    model = with_mixer(ATTENTION | {"indexer": INDEXER})
    assert step_us(model, context=5000).cache == approx(2 + 5)  # 100 x 20 kB, and 5,000 x 1 kB


def test_a_compressed_cache_reads_its_window_and_its_pooled_entries():
    assert step_us(with_mixer(COMPRESSED)).cache == approx((100 + 250) * 0.01)


def test_a_compressed_cache_is_attended_to_by_the_entry():
    # 4 x 8 heads x 500 x 10 layers is 160 kFLOP.
    assert decode_us(with_mixer(COMPRESSED)) == approx((100 + 250) * 0.0016)


def test_an_indexer_picks_pooled_entries_rather_than_tokens():
    model = with_mixer(COMPRESSED | {"indexer": INDEXER | {"tokens_per_entry": 4}})
    assert step_us(model, context=8000).cache == approx((100 + 100) * 0.01 + 2000 * 0.001)


def test_a_layer_that_shares_a_cache_still_reads_it():
    assert step_us(model_of(layers(5), layers(5, mixer=ATTENTION | {"shares_cache": True}))).cache == approx(20)


@pytest.mark.parametrize("context", [10, 100_000])
def test_recurrent_state_is_read_and_written_whatever_the_length(context):
    assert step_us(with_mixer(RECURRENT), sequences=10, context=context).cache == approx(10 * 2 * 1)


def test_recurrent_state_is_divided_within_an_attention_group():
    step = step_us(with_mixer(RECURRENT), Layout(tp=8, attention_dp=2), sequences=10)
    assert step.cache == approx(5 * 2 / 4)


def test_a_hybrid_reads_both_state_and_cache():
    assert step_us(model_of(layers(2), layers(8, mixer=RECURRENT))).cache == approx(0.2 * 20 + 0.8 * 2)


def test_each_query_meets_every_cached_token():
    assert decode_us(sequences=10) == approx(10 * 1000 * PAIR)


def test_more_queries_multiply_the_attention_but_share_one_read():
    assert decode_us(sequences=10, queries_per_sequence=3) == approx(30 * 1000 * PAIR)
    # Each of the two drafts passes through one more layer, beside the model's ten.
    assert step_us(sequences=10, queries_per_sequence=3, idle_heads=4).cache == approx((10 * 20 + 4 * 5) * 12 / 10)


def test_recurrent_state_is_read_once_and_written_after_each_query():
    assert step_us(with_mixer(RECURRENT), sequences=10, queries_per_sequence=3).cache == approx(10 * (1 + 3) * 12 / 10)


def test_a_prompt_attends_over_a_triangle():
    assert prefill_us(prompt_tokens=1000) == approx(1000 * 1000 / 2 * PAIR)


def test_a_chunk_takes_its_share_of_the_prompts_attention():
    assert prefill_us(prompt_tokens=1000, context=4000) == approx(4000 * 4000 / 2 / 4 * PAIR)


def test_attention_is_divided_by_query_heads_even_where_the_cache_is_copied():
    assert decode_us(DENSE, Layout(tp=8)) == approx(0.4 / 8)
    assert prefill_us(DENSE, Layout(tp=8), prompt_tokens=1000) == approx(200 / 8)


def test_one_prompt_is_attended_to_by_one_group():
    assert prefill_us(MOE, Layout(tp=8, attention_dp=4), prompt_tokens=1000) == approx(200 / 2)


def test_latent_attention_costs_more_to_decode_than_to_prefill():
    # For each pair over 10 layers of 8 heads: 2 x (400 + 100 + 400) FLOPs a head, against 2 x (100 + 100 + 50).
    assert decode_us(with_mixer(LATENT)) == approx(1000 * 0.00144)
    assert prefill_us(with_mixer(LATENT), prompt_tokens=1000) == approx(500_000 * 0.0004)


def test_attention_rates_are_shares_of_the_measured_rate():
    gpu = TOY_GPU.replace(measured_tflops={"bf16": 50})
    assert decode_us(gpu=gpu) == approx(2 * 0.4)
    assert prefill_us(gpu=gpu, prompt_tokens=1000) == approx(2 * 200)


def test_reading_a_cache_overlaps_with_attending_to_it():
    # 20 of reading and 15 of attending make 25, which is shared out by their squares.
    assert step_us(decode_attention_rate=0.4 / 15, overlap=2).cache == approx(16)
