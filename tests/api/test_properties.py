"""What must hold for any model on any GPU."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from gpusel import estimate, fit, get_gpu, get_model, list_gpus, list_models, recommend

models = st.sampled_from([row.model for row in list_models().rows])
questions = st.fixed_dictionaries(
    {
        "gpu": st.sampled_from([row.gpu for row in list_gpus().rows]),
        "precision": st.sampled_from([None, "bf16", "fp8", "int4", "nvfp4"]),
        "kv_precision": st.sampled_from([None, "fp8"]),
    }
)
shares = st.floats(0.001, 1)


def tokens(model, share):
    return max(2, int(share * min(get_model(model).max_context or 2**17, 2**17)))


@given(models, questions, shares, shares)
def test_more_context_never_needs_less(model, words, a, b):
    short, long = (fit(model, context=tokens(model, share), **words).rows[0] for share in sorted((a, b)))
    assume(long.fits)
    assert short.fits
    assert short.gpu_count <= long.gpu_count
    same = fit(model, context=tokens(model, min(a, b)), tp=long.tp, pp=long.pp, **words).rows[0]
    assert same.needed_gib <= long.needed_gib + 1e-9
    assert same.max_concurrency >= long.max_concurrency


@given(models, questions, shares)
def test_a_layout_holds_the_context_said_and_no_more(model, words, share):
    row = fit(model, context=tokens(model, share), **words).rows[0]
    assume(row.fits)
    layout = {"tp": row.tp, "pp": row.pp}
    assert row.max_context >= tokens(model, share)
    assert fit(model, context=row.max_context, **layout, **words).rows[0].fits
    if row.max_context < (get_model(model).max_context or 0):
        assert not fit(model, context=row.max_context + 1, **layout, **words).rows[0].fits


@given(models, questions, shares)
def test_all_commands_agree(model, words, share):
    lengths = {"input_tokens": tokens(model, share) // 2, "output_tokens": tokens(model, share) // 2}
    sized = fit(model, context=sum(lengths.values()), **words).rows[0]
    timed = estimate(model, load="saturated", **lengths, **words).rows[0]
    assert (timed.status, timed.gpu_count, timed.tp, timed.pp) == (sized.status, sized.gpu_count, sized.tp, sized.pp)
    fleets = recommend(model, max_tpot_ms="none", avoid="disaggregation", **lengths, **words).rows
    assert bool(fleets) == sized.fits
    if sized.fits:
        assert min(sized.max_concurrency, 256) <= timed.running <= 1.25 * (sized.max_concurrency + 1)
        layout = {
            word: getattr(fleets[0], word) for word in ("tp", "pp", "ep", "attention_dp", "draft_tokens", "concurrency")
        }
        assert estimate(model, **layout, **lengths, **words).rows[0].tpot_ms == fleets[0].tpot_ms


@given(models, questions, st.integers(1, 2000), st.sampled_from(["steady", "batch", "saturated"]))
def test_no_range_beats_the_data_sheet(model, words, concurrency, load):
    lengths = {"input_tokens": 512, "output_tokens": 256}
    row = estimate(model, concurrency=concurrency, load=load, **lengths, **words).rows[0]
    assume(row.fits)
    shape, gpu = get_model(model), get_gpu(row.gpu)
    multiplied = shape.active_parameters - shape.embedding_parameters - (shape.other_parameters or 0)
    bits = {"bf16": 16, "fp8": 8}.get(words["precision"], 4)
    assert row.tpot_ms.low / 1000 >= 0.99 * multiplied * bits / 8 / row.tp / gpu.device_bytes_per_s
    flop_per_s = row.output_tokens_per_s.high * 3 * 2 * multiplied
    assert flop_per_s <= 1.01 * row.gpu_count * max(gpu.dense_tflops.values()) * 1e12
    assert row.tpot_ms.low <= row.tpot_ms.value < row.tpot_ms.high


@given(models, questions, st.integers(1, 500))
def test_more_load_is_never_quicker_nor_less_productive(model, words, concurrency):
    lengths = {"input_tokens": 512, "output_tokens": 256}
    rows = estimate(model, concurrency=[concurrency, 2 * concurrency], **lengths, **words).rows
    assume(rows[0].fits)
    assert rows[1].tpot_ms.value >= rows[0].tpot_ms.value
    light, heavy = (row.output_tokens_per_s.value for row in rows)
    assert heavy >= light or heavy == pytest.approx(light, rel=0.02)
