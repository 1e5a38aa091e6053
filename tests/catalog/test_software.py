import pytest
from catalog_gpus import on_sale

from gpusel.catalog import names
from gpusel.catalog.engines import architectures, engines
from gpusel.catalog.lookup import built_in_catalog
from gpusel.catalog.software import library_of_package, matrix, need_named

COLUMNS = [(vendor, each) for vendor, found in matrix().architectures.items() for each in found]


@pytest.mark.parametrize(("vendor", "id_"), COLUMNS)
def test_the_matrix_agrees_with_the_architectures(vendor, id_):
    def level(library):
        return matrix().libraries[need_named(library)].cell(vendor, id_).level

    architecture = architectures()[id_]
    assert architecture.vendor == vendor
    assert {each for each in engines() if level(each) != "none"} == set(architecture.engines)
    for precision in ("mxfp4", "nvfp4"):
        assert level(precision) != "none"
        assert (level(precision) == "native") == (architecture.formats[precision] == "native")
    rules = [rule for rule in architecture.rules if {vendor, id_} & set(rule.hardware)]
    int4_has_a_note = any(rule.note and "int4" in rule.weights for rule in rules)
    assert (level("awq") == level("gptq") == "native") != int4_has_a_note
    if architecture.formats["fp8"] != "native":
        assert (level("fp8-weight-only") == "native") == (architecture.formats["fp8"] == "weight_only")
    cache = matrix().libraries["fp8-cache"].cell(vendor, id_)
    assert cache.verified != any((rule.cache, rule.status) == ("fp8", "unverified") for rule in rules)


def test_hardware_needs_agree_with_the_formats():
    for gpu in map(built_in_catalog().gpu, on_sale()):
        formats = architectures()[gpu.architecture].formats
        assert ("fp8" in gpu.dense_tflops) == (formats["fp8"] == "native")
        assert ("fp4" in gpu.dense_tflops) == (formats["mxfp4"] == "native")


def test_rows_are_whole_and_refer_to_what_exists():
    data = matrix()
    keys = {key for column in COLUMNS for key in column}
    for id_, row in data.libraries.items():
        assert {*row.support, *row.instead, *row.limits, *row.unverified} <= keys, id_
        assert set(data.architectures) <= set(row.support), id_
        assert {*row.brings_too, *row.becomes.values()} <= set(data.libraries), id_
        assert row.sources or row.unverified or not row.packages, id_
        for cell in (row.cell(*column) for column in COLUMNS):
            assert cell.instead or cell.level not in ("port", "rework"), id_
            assert cell.limit or cell.level != "limited", id_
    assert {key for row in data.libraries.values() for key in row.sources} == set(data.sources)


def test_no_name_means_two_things():
    data = matrix()
    for id_, row in {**data.libraries, **data.features}.items():
        assert {need_named(name) for name in (id_, row.name, *row.aliases)} == {id_}
    for id_, row in data.libraries.items():
        assert {library_of_package(name) for name in row.packages if "*" not in name} <= {id_}
    assert not any(map(library_of_package, data.portable))
    assert names.spelling("nvidia-ml-py") == "mlpy" and library_of_package("mlpy") is None
