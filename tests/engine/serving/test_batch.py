"""From a request's lengths to what the busiest attention group is given."""

import pytest
from pytest import approx
from toy_serving import ATTENTION, MOE, layers, model_of, pool_of

from gpusel.engine.serving.batch import mean_batch
from gpusel.specs.deployment import Layout

WINDOWED = model_of(layers(mixer=ATTENTION | {"window": 100}))


def batch_over_four_groups(sequences, prompt_tokens):
    """Of requests with 500 tokens in and 100 out."""
    pool = pool_of(MOE, Layout(tp=8, attention_dp=4))
    return mean_batch(pool.work, pool.request, sequences, prompt_tokens)


def test_a_decoding_request_is_half_way_through_its_output():
    assert pool_of(input_tokens=900, output_tokens=200).request.cache_tokens == (1000,)


def test_cached_tokens_are_not_run_but_are_still_attended_to():
    request = pool_of(input_tokens=1000, output_tokens=200, cached_input_tokens=800).request
    # Tokens 800 to 1,000 look back over 900 on average.
    assert (request.prompt_tokens, request.pairs_per_token, request.cache_tokens) == (200, (900,), (1100,))


def test_the_last_token_of_a_cached_prompt_is_still_run():
    assert pool_of(input_tokens=1000, cached_input_tokens=1000).request.prompt_tokens == 1


@pytest.mark.parametrize(
    ("input_tokens", "cached_input_tokens", "pairs"), [(60, 0, 30), (200, 0, (50 + 100) / 2), (1000, 800, 100)]
)
def test_a_prompt_token_looks_back_no_further_than_the_window(input_tokens, cached_input_tokens, pairs):
    request = pool_of(WINDOWED, input_tokens=input_tokens, cached_input_tokens=cached_input_tokens).request
    assert request.pairs_per_token == approx((pairs,))


@pytest.mark.parametrize(("sequences", "in_group"), [(40, 10), (4, 1), (2, 1), (0, 0)])
def test_attention_dp_divides_sequences_but_never_splits_one(sequences, in_group):
    batch = batch_over_four_groups(sequences, 0)
    assert (batch.sequences, batch.query_tokens, batch.cache_tokens) == (in_group, in_group, (in_group * 550,))


@pytest.mark.parametrize(("prompt_tokens", "in_group"), [(4000, 1000), (1000, 500), (200, 200), (0, 0)])
def test_attention_dp_divides_prompts_but_never_splits_one(prompt_tokens, in_group):
    batch = batch_over_four_groups(0, prompt_tokens)
    assert (batch.prompt_tokens, batch.prompt_pairs) == (in_group, (in_group * 250,))


def test_the_tokens_of_all_groups_are_routed():
    assert batch_over_four_groups(40, 4000).routed_tokens == 4040
