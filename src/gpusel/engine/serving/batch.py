"""What one engine step is given to do."""

from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, minimum
from gpusel.engine.serving.quantities import Work


class Batch(NamedTuple):
    """The share of the busiest attention group, which sets the pace. Tuples have an entry for each of `Work.spans`."""

    sequences: Values  # that are decoding
    query_tokens: Values  # that those sequences feed in: one each, and their drafts
    cache_tokens: tuple[Values, ...]  # that they read, together
    prompt_tokens: Values
    prompt_pairs: tuple[Values, ...]  # the queries and keys of those tokens that meet
    routed_tokens: Values  # of all the attention groups, which share the experts


class Request(NamedTuple):
    """A request of given lengths. Tuples have an entry for each of `Work.spans`."""

    prompt_tokens: Values  # not found in the prefix cache
    input_tokens: Values
    output_tokens: Values
    cache_tokens: tuple[Values, ...]  # read in one decode step, half-way through its output
    pairs_per_token: tuple[Values, ...]  # for a prompt token, on average
    input_size_bias: Values
    output_size_bias: Values


def request_of(
    work: Work,
    input_tokens: Values,
    output_tokens: Values,
    cached_input_tokens: Values,
    input_size_bias: Values = 1.0,
    output_size_bias: Values = 1.0,
) -> Request:
    """Where lengths vary, the long ones count for more: they stay longer, and their attention grows as a square."""
    cached = minimum(cached_input_tokens, input_tokens - 1)  # the last token is always run, to get its logits
    prompt_tokens = input_tokens - cached
    mean_context = input_tokens + output_size_bias * output_tokens / 2
    cache_tokens, pairs_per_token = [], []
    for span in work.spans:
        cache_tokens.append(minimum(mean_context, span.tokens))
        all_pairs = causal_pairs(input_size_bias * input_tokens, span.tokens)
        cached_pairs = causal_pairs(input_size_bias * cached, span.tokens)
        pairs_per_token.append((all_pairs - cached_pairs) / (input_size_bias * prompt_tokens))
    return Request(
        prompt_tokens,
        input_tokens,
        output_tokens,
        tuple(cache_tokens),
        tuple(pairs_per_token),
        input_size_bias,
        output_size_bias,
    )


def mean_batch(
    work: Work, request: Request, sequences: Values, prompt_tokens: Values, draft_tokens: Values = 0
) -> Batch:
    """So many such requests decoding, and so many tokens of their prompts, spread over the attention groups."""
    # A request is never split between groups.
    group_sequences = maximum(sequences / work.attention_dp, minimum(sequences, 1.0))
    one_prompt = minimum(request.prompt_tokens, work.max_num_batched_tokens)
    group_prompt = maximum(prompt_tokens / work.attention_dp, minimum(prompt_tokens, one_prompt))
    return Batch(
        sequences=group_sequences,
        query_tokens=group_sequences * (1 + draft_tokens),
        cache_tokens=tuple([group_sequences * tokens for tokens in request.cache_tokens]),
        prompt_tokens=group_prompt,
        prompt_pairs=tuple([group_prompt * pairs for pairs in request.pairs_per_token]),
        routed_tokens=sequences * (1 + draft_tokens) + prompt_tokens,
    )


def causal_pairs(tokens: Values, window: Values) -> Values:
    """Query-key pairs in a causal prompt: a triangle, cut to a band by the window."""
    inside = minimum(tokens, window)
    return inside * (tokens - inside / 2)
