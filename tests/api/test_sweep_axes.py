"""`sweep` over rates and precisions."""

import numpy as np
import pytest

from gpusel import GpuselError, estimate, sweep


@pytest.mark.parametrize(
    "asked",
    [
        {"model": "llama-70b", "gpu": "h200", "tp": 2},
        {"model": "deepseek-r1", "gpu": "h200", "tp": 8, "prefill_tp": 8, "speculative": "mtp"},
    ],
)
def test_each_rate_and_precision_is_what_estimate_says(asked):
    rates, precisions = [0.01, 0.5, 1.5, 1000], ["fp8", "int4"]
    columns = sweep(**asked, precision=precisions, requests_per_s=rates)
    assert list(zip(columns["precision"], columns["requests_per_s"], strict=True)) == [
        (precision, rate) for precision in precisions for rate in rates
    ]
    assert list(columns["status"]) == ["ok", "ok", "ok", "overloaded"] * 2
    for index, (precision, rate) in enumerate(zip(columns["precision"], columns["requests_per_s"], strict=True)):
        row = estimate(**asked, precision=precision, requests_per_s=float(rate)).rows[0]
        assert columns["status"][index] == row.status
        for name in ("ttft_ms", "tpot_ms", "output_tokens_per_s", "usd_per_million_output_tokens"):
            figure = getattr(row, name)
            expected = [figure.value, figure.low, figure.high] if figure else [np.nan] * 3
            found = [columns[name + end][index] for end in ("", "_low", "_high")]
            assert found == pytest.approx(expected, rel=0.005, nan_ok=True)


@pytest.mark.parametrize("options", [{"concurrency": 4}, {"load": "batch"}, {"requests_per_s": [1, -1]}])
def test_a_rate_is_the_only_load(options):
    with pytest.raises(GpuselError, match="requests_per_s"):
        sweep("llama-8b", gpu="h100", **{"requests_per_s": 1} | options)
