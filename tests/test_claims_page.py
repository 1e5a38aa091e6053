"""The arithmetic of docs/claims.md."""

import pytest

from gpusel import fit, get_gpu, get_model

H200, MI300X, MI325X = map(get_gpu, ["h200", "mi300x", "mi325x"])


def test_specifications():
    assert [round(gpu.dense_tflops["bf16"] / gpu.power_w, 2) for gpu in (MI325X, H200)] == [1.31, 1.41]
    assert [gpu.measured_tflops["bf16"] for gpu in (H200, MI300X)] == pytest.approx([795, 668], abs=0.5)
    assert [gpu.peer_link_gb_per_s for gpu in (H200, MI325X)] == [450, 64]
    assert MI300X.max_partitions == 8


def test_sizes():
    assert get_model("llama-405b").weight_bytes("fp8") / 1e9 == pytest.approx(410, abs=0.5)
    assert get_model("llama-70b").weight_bytes("fp8") / 1e9 == pytest.approx(72.7, abs=0.05)
    row = fit("llama-70b", gpu="h200", gpu_count=1).rows[0]
    assert (round(row.weights_gib, 1), round(row.budget_gib, 1), row.fits) == (131.4, 128.6, False)


def test_ceilings():
    model = get_model("llama-70b")
    bf16_gb, fp8_gb = ((model.weight_bytes(each) - 2 * 128_256 * 8192) / 1e9 for each in ("bf16", "fp8"))
    assert round(H200.bandwidth_gb_per_s / bf16_gb, 1) == 34.5
    assert round(32 * MI325X.bandwidth_gb_per_s / fp8_gb, -1) == 2720
    assert round(6 * get_model("llama-8b").parameters * 18_000 / (8 * MI325X.device_flop_per_s("bf16")), 2) == 0.08
