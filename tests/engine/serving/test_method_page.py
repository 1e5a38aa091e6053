"""The worked numbers of docs/method.md, and the first of docs/memory.md."""

import pytest

from gpusel import estimate, fit
from gpusel.api.arguments import Arguments
from gpusel.api.options.serving import SERVING
from gpusel.api.serving import setups
from gpusel.engine.drafting import accepted_tokens
from gpusel.engine.memory import sent_bytes
from gpusel.engine.serving.batch import mean_batch, request_of
from gpusel.engine.serving.step import attention_at_peak
from gpusel.engine.serving.work import work_of
from gpusel.engine.topology import topology
from gpusel.specs.deployment import Layout

OPTIONS = {"model": "llama-3.1-70b", "precision": "fp8", "gpu": "h200"}


def test_memory():
    row = fit(**OPTIONS).rows[0]
    assert row.overhead_gib == pytest.approx(0.40 + (14_400 * 128_256 + 2 * 128 * 131_072) / 2**30)
    assert (row.weights_gib, row.overhead_gib, row.kv_cache_gib) == pytest.approx((67.68, 2.15, 58.78), abs=0.006)
    assert row.max_concurrency == 23


def test_a_step_at_the_data_sheets_rates():
    asked = Arguments(SERVING, OPTIONS)
    held = work_of(setups(asked)[0], Layout())
    parts = (
        held.dense.read_s + held.head.read_s,
        attention_at_peak(held, mean_batch(held, request_of(held, 1024, 1024, 0), 32, 0)).read_s,
        32 * held.dense.peak_s,
    )
    assert parts == pytest.approx((0.0147, 0.0034, 0.0022), abs=5e-5)
    assert 2 / 3 * sum(estimate(concurrency=32, **OPTIONS).rows[0].step_ms.values()) > 14.7 + 3.4


def test_large_models():
    asked = Arguments(SERVING, {"model": "deepseek-r1", "gpu": "h200", "kv_precision": "fp8"})
    setup, wide = setups(asked)[0], Layout(tp=16, ep=16, attention_dp=16)
    exchange, links = work_of(setup, wide).exchange, topology(setup.gpu, 400)
    local_bytes = 64 * exchange.local_s * links.link(8).achieved_bytes_per_s
    network_bytes = 64 * exchange.network_s * links.network.achieved_bytes_per_s
    assert (local_bytes / 450e9, network_bytes / 50e9) == pytest.approx((0.0012, 0.0064), abs=5e-5)
    assert sent_bytes(setup, wide, 8192) / 50e9 == pytest.approx(0.0058, abs=5e-5)
    assert accepted_tokens(0.64, 3) == pytest.approx(2.31, abs=0.005)
