"""Checks of the data itself."""

import pytest

from gpusel.advisor.browse import gpu_figures
from gpusel.catalog.engines import architectures, engines
from gpusel.catalog.files import data_folder
from gpusel.catalog.gpus import built_in_gpu_names, gpu_sources
from gpusel.catalog.lookup import built_in_catalog
from gpusel.catalog.measurements import serving_measurements, serving_sources
from gpusel.catalog.models import built_in_model_names
from gpusel.catalog.names import spelling
from gpusel.engine.rates import POWER_EXPONENT
from gpusel.specs.precision import RATE_OF

GPUS = built_in_catalog().gpus()
# An announced GPU's architecture is not described yet, and its usable memory is assumed.
AVAILABLE = [gpu for gpu in GPUS if not gpu.is_announced]
# Their peaks are cut down or their runs untuned, so their shares say nothing of other cards.
UNTYPICAL = {"h20", "rtx-4090", "rtx-5090", "rtx-a6000"}
each_gpu = pytest.mark.parametrize("gpu", AVAILABLE, ids=lambda gpu: gpu.id)


def test_the_index_lists_every_file():
    files = {path.stem for path in (data_folder() / "gpus").glob("*.yaml")} - {"index", "sources"}
    assert files == set(built_in_gpu_names())
    assert len(files) == 31


def test_no_name_means_two_things():
    owners = {}
    for id_, aliases in [*built_in_gpu_names().items(), *built_in_model_names().items()]:
        for name in (id_, *aliases):
            assert owners.setdefault(spelling(name), id_) == id_, name


@each_gpu
def test_fp8_is_about_twice_bf16_where_native(gpu):
    if architectures()[gpu.architecture].formats["fp8"] == "native":
        assert gpu.dense_tflops["fp8"] / gpu.dense_tflops["bf16"] == pytest.approx(2, rel=0.02)
    else:
        assert "fp8" not in gpu.dense_tflops


@pytest.mark.parametrize("gpu", GPUS, ids=lambda gpu: gpu.id)
def test_every_figure_has_a_source(gpu):
    not_sources = {"user"} if gpu.is_announced else {"user", "assumed"}
    for row in gpu_figures(gpu):
        assert set(row.source.split(" + ")) <= set(gpu_sources()) - not_sources, row.figure
    assert not gpu.is_custom


@each_gpu
def test_figures_are_consistent(gpu):
    assert 0.9 <= gpu.usable_memory_gib / gpu.memory_gb <= 1
    assert (gpu.measured_bandwidth_gb_per_s or 0) < gpu.bandwidth_gb_per_s
    assert (gpu.peer_link_gb_per_s or 0) <= (gpu.link_gb_per_s or 0)
    assert gpu.node_kw is None or gpu.node_kw > gpu.gpus_per_node * gpu.power_w / 1000
    if gpu.link_topology == "full_mesh":
        assert gpu.link_gb_per_s == pytest.approx(7 * gpu.peer_link_gb_per_s)


@each_gpu
def test_a_native_format_has_a_rate(gpu):
    architecture = architectures()[gpu.architecture]
    assert architecture.vendor == gpu.vendor
    assert set(architecture.engines) <= set(engines())
    native = [precision for precision, support in architecture.formats.items() if support == "native"]
    assert {RATE_OF[precision] for precision in native} <= set(gpu.dense_tflops)


def test_an_architectures_matmul_share_is_the_mean_of_its_gpus():
    for id_, architecture in architectures().items():
        typical = [gpu for gpu in GPUS if gpu.architecture == id_ and gpu.id not in UNTYPICAL]
        measured = [gpu for gpu in typical if "bf16" in gpu.measured_tflops]
        shares = [gpu.measured_tflops["bf16"] / gpu.dense_tflops["bf16"] for gpu in measured]
        assert architecture.matmul_share == (pytest.approx(sum(shares) / len(shares), abs=0.006) if shares else None)
        scaled = [round(gpu.measured_tflops["bf16"] * (1000 / gpu.power_w) ** POWER_EXPONENT) for gpu in measured]
        assert architecture.matmul_tflops_at_1000_w == max(scaled, default=None)


def test_figures_that_articles_get_wrong():
    gpus = {gpu.id: gpu for gpu in GPUS}
    assert (gpus["mi325x"].compute_units, gpus["mi325x"].power_w, gpus["mi325x"].memory_gb) == (304, 1000, 256)
    assert (gpus["h200-sxm"].dense_tflops["bf16"], gpus["h200-sxm"].link_gb_per_s) == (989, 450)
    assert "fp4" not in gpus["h200-sxm"].dense_tflops
    assert gpus["rtx-pro-6000-server"].architecture != gpus["b200"].architecture


def test_every_measurement_is_credited_and_names_catalog_entries():
    for row in serving_measurements():
        assert {"measured_by", "where", "licence"} <= set(serving_sources()[row.source])
        assert row.gpu in built_in_gpu_names()
        assert row.model in built_in_model_names()
        assert row.ttft_ms or row.tpot_ms or row.output_tokens_per_s
