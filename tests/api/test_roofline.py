import pytest

from gpusel import GpuselError, get_gpu, roofline


def row(gpu, **words):
    return roofline(gpu=gpu, **words).rows[0]


def test_below_the_ridge_bandwidth_sets_the_rate():
    found = row("h200", intensity=10, price=2)
    assert (found.attainable_tflops, found.bottleneck) == (pytest.approx(48), "memory")  # 10 x 4.8 TB/s
    assert found.ridge_flop_per_byte == pytest.approx(989 / 4.8)
    assert found.measured_attainable_tflops == pytest.approx(41.5)
    assert found.tflops_per_usd_hour == pytest.approx(24)
    assert found.gflops_per_w == pytest.approx(48_000 / 700)
    assert found.time_ms is None


def test_above_the_ridge_the_peak_does():
    found = row("mi300x", flops="2 PFLOP", bytes="1TB")
    assert (found.attainable_tflops, found.bottleneck) == (1307.4, "compute")
    assert found.measured_attainable_tflops == 668.4
    assert found.time_ms == pytest.approx(2e15 / 1307.4e12 * 1000)


def test_a_roof_that_was_not_measured_gives_no_measured_rate():
    assert row("mi325x", intensity=1).measured_attainable_tflops is None
    assert row("h200", intensity=1000, precision="fp64").measured_attainable_tflops is None


@pytest.mark.parametrize(
    ("gpu", "precision", "tflops", "cores"),
    [
        ("mi250x", "fp64", 95.7, "matrix"),  # the whole card
        ("mi250x", "fp64-vector", 47.9, "vector"),
        ("l40s", "fp64", 1.4, "vector"),
        ("h100", "fp32", 67, "vector"),
        ("h100", "tf32", 494.5, "matrix"),
        ("b200", "int4", 2250, "matrix"),
        ("h100", "mxfp4", 989, "matrix"),
        ("b200", "mxfp4", 9000, "matrix"),
    ],
)
def test_each_precision_has_its_rate(gpu, precision, tflops, cores):
    found = row(gpu, intensity=1e5, precision=precision)
    assert (found.attainable_tflops, found.cores) == (tflops, cores)


@pytest.mark.parametrize(("gpu", "precision"), [("mi250x", "fp8"), ("a100-80gb", "fp8"), ("mi355x", "tf32")])
def test_a_missing_format_has_no_rate(cli, gpu, precision):
    found = cli(f"roofline --intensity 5 --gpu {gpu} --precision {precision} --json")
    (only,) = found.json["rows"]
    assert (found.status, only["attainable_tflops"], only["bottleneck"]) == (1, None, None)
    assert precision.upper() in only["reason"]


def test_unverified_and_vendor_figures_are_labelled():
    assert row("gh200", intensity=5, precision="fp64").unverified == ("dense_tflops.fp64_matrix",)
    assert any("vendor's own" in note for note in roofline(gpu="mi300x", intensity=1e4, precision="fp8").notes)


@pytest.mark.parametrize(("text", "size"), [("512B", 512), ("4GB", 4e9), ("4 GiB", 2**32), ("4G", 4e9), ("4e9", 4e9)])
def test_bytes_may_carry_a_unit(text, size):
    assert roofline(gpu="h200", intensity=2, bytes=text).assumptions["flops"] == 2 * size


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({}, "give the kernel's `intensity`"),
        ({"flops": 1e9}, "both `flops` and `bytes`"),
        ({"flops": 1e9, "bytes": 1e9, "intensity": 3}, "leave out one"),
        ({"flops": 1e9, "bytes": 0}, "bytes: 0 is out of range"),
        ({"flops": 2, "bytes": 4e9}, "check their units"),
        ({"intensity": "nan"}, "intensity"),
        ({"intensity": 1, "precision": "fp128"}, "precision"),
    ],
)
def test_bad_input(words, message):
    with pytest.raises(GpuselError, match=message):
        roofline(**words)


def test_the_fastest_is_first_and_own_gpus_count():
    faster = get_gpu("h200").replace(id="mine", bandwidth_gb_per_s=9600)
    answer = roofline(intensity=1, gpu=["mi300x", "h200", faster])
    assert [each.gpu for each in answer.rows] == ["mine", "mi300x", "h200-sxm"]
    assert answer.rows[0].tflops_per_usd_hour is None


def test_the_whole_catalog_is_one_table_in_80_columns(cli):
    out = cli("roofline --flops 1e12 --bytes 1e10").out
    assert out.count("At most") == 1
    assert max(map(len, out.splitlines())) <= 80


def test_the_summary_says_when_measured_rates_reverse_the_order():
    # 5,300 against 4,800 GB/s on paper, but 3,866 against 4,150 measured.
    assert "h200-sxm is faster than mi300x" in roofline(intensity=1, gpu="h200,mi300x").summary
