import itertools

import numpy as np
import pytest

from gpusel import GpuselError, estimate, get_gpu, sweep

LLAMA = {"precision": "fp8", "kv_precision": "fp8", "input_tokens": 922, "output_tokens": 922}


def row(model="llama-70b", gpu="h200", **words):
    return estimate(model, gpu=gpu, **words).rows[0]


def width(found):
    return found.tpot_ms.high / found.tpot_ms.value


@pytest.mark.parametrize(
    ("gpu", "tp", "tpot_ms", "tokens_per_s"),
    [("h200", 2, 23.2, 2660), ("mi325x", 2, 30.3, 2055), ("mi300x", 8, 17.8, 3531)],
)
def test_against_published_runs(gpu, tp, tpot_ms, tokens_per_s):
    """SemiAnalysis InferenceMAX, October 2025: vLLM with 64 requests in flight."""
    found = row(gpu=gpu, tp=tp, concurrency=64, **LLAMA)
    assert found.tpot_ms.low < tpot_ms < found.tpot_ms.high
    assert found.output_tokens_per_s.value == pytest.approx(tokens_per_s, rel=0.12)
    near = found.nearest_measurement
    assert (near.gpu, near.tp, near.concurrency, near.date) == (found.gpu, tp, 64, "2025-10")
    assert not found.doubts


def test_cost_is_the_price_over_the_throughput():
    found = row(tp=2, concurrency=32, price={"h200": 3}, **LLAMA)
    assert found.usd_per_million_output_tokens.value == pytest.approx(6e6 / 3600 / found.output_tokens_per_s.value)
    assert found.usd_per_million_output_tokens.high == pytest.approx(6e6 / 3600 / found.output_tokens_per_s.low)
    assert row("llama-8b", "mi250x").usd_per_million_output_tokens is None


@pytest.mark.parametrize("concurrency", [1, 16, 2000])
def test_littles_law(concurrency):
    found = row(concurrency=concurrency, **LLAMA)
    seconds = (found.ttft_ms.value + 921 * found.tpot_ms.value) / 1000
    assert found.output_tokens_per_s.value == pytest.approx(concurrency * 922 / seconds, rel=0.06)


def test_a_rate_is_served_until_it_overloads():
    light = row(requests_per_s=0.5, **LLAMA)
    assert light.output_tokens_per_s.value == 461
    assert light.running == pytest.approx(1 + 0.5 * 0.922 * light.tpot_ms.value, abs=1.5)
    heavy = row(requests_per_s=light.max_requests_per_s * 0.999, **LLAMA)
    assert heavy.ttft_ms.value > light.ttft_ms.value
    assert heavy.tpot_ms.value > 2 * light.tpot_ms.value
    over = row(requests_per_s=light.max_requests_per_s * 1.01, **LLAMA)
    assert (over.fits, over.status, over.tpot_ms) == (True, "overloaded", None)


def test_saturated_load_fills_the_cache_and_has_no_ttft():
    found = row(load="saturated", precision="fp8")
    # 128.6 GiB of budget, less 67.7 of weights and 2.1 of overhead, at 320 KiB a token. A running request
    # takes its 1,024 tokens of input and 65% of as many of output.
    assert (found.running, found.ttft_ms) == (114, None)


def test_cached_prompts_start_sooner_and_say_that_this_is_unmeasured():
    cold, warm = (row(precision="fp8", input_tokens="16k", cached_input_tokens=cached) for cached in (0, "15k"))
    assert warm.ttft_ms.value < cold.ttft_ms.value / 4
    assert warm.tpot_ms.value == pytest.approx(cold.tpot_ms.value)
    assert any("prefix" in doubt for doubt in warm.doubts)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ({"gpu": "h200-nvl"}, "GPU is unmeasured"),
        ({"gpu": get_gpu("h200").replace(bandwidth_gb_per_s=6000)}, "your own"),
        (
            {"gpu": "mi300x", "model": "qwen3-next-80b-a3b", "engine": "sglang", "tp": 2, "attention_dp": 2},
            "attention is unmeasured",
        ),
        ({"input_tokens": "64k"}, "beyond 32,000"),
        ({"pp": 2}, "pipeline"),
        ({"tp": 16}, "several nodes"),
        ({"gpu": "l40s", "tp": 4, "engine": "sglang"}, "SGLang is unmeasured"),
    ],
)
def test_ranges_widen_away_from_the_evidence(words, reason):
    found = row(precision="fp8", **words)
    assert width(found) > width(row(precision="fp8")) + 0.02
    assert any(reason in doubt for doubt in found.doubts)


def test_links_matter():
    def communication_ms(gpu, tp, **words):
        return row(gpu=gpu, tp=tp, precision="fp8", concurrency=64, input_tokens="4k", **words).step_ms["communication"]

    assert communication_ms("mi325x", 2) > 2 * communication_ms("mi325x", 8)
    assert communication_ms("h100-nvl", 4) > 3 * communication_ms("h100-nvl", 2)
    assert communication_ms("h200", 16, network_gbit_per_s=25) > 2 * communication_ms("h200", 16)


def test_explain_shows_the_parts_and_the_ridge(cli):
    found = row("llama-8b", "h100", input_tokens=1, output_tokens=100)
    assert found.intensity_flop_per_byte == pytest.approx(1, rel=0.01)  # two FLOPs for two bytes
    assert (found.bottleneck, round(found.ridge_flop_per_byte)) == ("weights", 295)
    assert "Communication" in cli("estimate --model llama-8b --gpu h100 --explain").out


@pytest.mark.parametrize("load", ["steady", "batch", "saturated"])
@pytest.mark.parametrize("model", ["llama-70b", "deepseek-r1", "gpt-oss-120b"])
def test_sweep_is_estimate_at_every_point(model, load):
    axes = {"gpu": ["h200", "mi250x"], "input_tokens": [100, "96k"], "concurrency": [1, 300]}
    columns = sweep(model, load=load, **axes)
    for n, values in enumerate(itertools.product(*axes.values())):
        expected = estimate(model, load=load, **dict(zip(axes, values, strict=True))).to_frame().iloc[0]
        for name in columns.keys() & set(expected.index) - {"concurrency"}:
            if expected.status == "ok" or name in ("gpu", "fits", "status", "tpot_ms"):
                same = expected[name] if isinstance(expected[name], str) else pytest.approx(expected[name], nan_ok=True)
                assert columns[name][n] == same, name


def test_sweep_takes_arrays_beyond_one_chunk():
    columns = sweep("llama-8b", gpu="h100", tp=[1, 2], concurrency=np.arange(1, 10_001))
    assert columns["tp"][[0, 9999, 10000]].tolist() == [1, 1, 2]
    assert (np.diff(columns["output_tokens_per_s"][:200]) > 0).all()
    assert np.isfinite(columns["tpot_ms"]).all()


@pytest.mark.parametrize(
    "words",
    [
        {"concurrency": [1, 0]},
        {"concurrency": [1, 2.5, 3]},
        {"concurrency": [float("nan")]},
        {"concurrency": []},
        {"input_tokens": [1, 10**6]},
        {"concurrency": range(1, 10**4), "input_tokens": range(1, 10**4)},
    ],
)
def test_sweep_refuses(words):
    with pytest.raises(GpuselError):
        sweep("llama-8b", gpu="h100", **words)


def test_the_nearest_measurement_says_what_we_predict_for_it():
    near = estimate("llama-70b", precision="fp8", gpu="h200", tp=2, concurrency=32).rows[0].nearest_measurement
    run = {name: getattr(near, name) for name in ("gpu", "precision", "engine", "tp", "concurrency")}
    lengths = {"input_tokens": near.input_tokens, "output_tokens": near.output_tokens}
    again = estimate(near.model, kv_precision="fp8", software_date=near.date, **run, **lengths).rows[0]
    assert near.predicted["tpot_ms"] == pytest.approx(again.tpot_ms.value, rel=0.01)
    assert f"a TPOT of {near.tpot_ms:.1f} ms (we predict {again.tpot_ms.value:.0f})" in str(near)
