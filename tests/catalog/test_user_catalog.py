import re

import pytest
import yaml

import gpusel
from gpusel import GpuselError, get_gpu, get_model
from gpusel.api.browse import show
from gpusel.catalog.lookup import built_in_catalog

NEW = {
    "vendor": "nvidia",
    "architecture": "hopper",
    "memory_gb": 96,
    "bandwidth_gb_per_s": 4000,
    "dense_tflops": {"bf16": 148, "fp8": 296},
}


@pytest.fixture
def catalog(tmp_path):
    def write(text=None, **sections):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.yaml"
        path.write_text(text or yaml.safe_dump({"version": 1, **sections}, sort_keys=False))
        return path

    return write


def printed(name):
    (entries,) = [each for key, each in yaml.safe_load(show(name)._as_yaml()).items() if key != "version"]
    return next(iter(entries.values()))


def test_the_example_works_in_every_kind_of_question(root):
    words = {"catalog": root / "examples/catalog.yaml", "gpu": ["acme-x1", "h200-fast", "l40s"]}
    rows = gpusel.recommend("support-bot", requests_per_s=5, **words).rows
    assert {row.gpu: row.price.usd_per_gpu_hour for row in rows if row.price.from_user} == {
        "acme-x1": 2,
        "h200-fast": 4.9,
    }
    assert all("your-org/support-bot" in row.command for row in rows)
    assert all(row.fits for row in gpusel.train("support-bot", method="lora", **words).rows)
    assert any("your own" in doubt for row in rows if row.gpu == "acme-x1" for doubt in row.doubts)


def test_base_copies_and_a_built_in_name_overrides(catalog):
    path = catalog(gpus={"H200": {"node_kw": 9}, "big": {"base": "h200", "memory_gb": 282}})
    big = get_gpu("big", catalog=path)
    assert (big.node_kw, big.bandwidth_gb_per_s, big.usable_memory_gib) == (9, 4800, pytest.approx(2 * 139.8))
    assert (get_gpu("h200-sxm", catalog=path).node_kw, get_gpu("h200").node_kw) == (9, 10.2)


def test_a_figure_given_beside_base_is_kept_even_if_it_is_the_same(catalog):
    path = catalog(gpus={"a": {"base": "h200", "power_w": 600, "node_kw": 10.2}, "b": {"base": "h200", "power_w": 600}})
    assert [get_gpu(name, catalog=path).node_kw for name in "ab"] == pytest.approx([10.2, 10.2 - 8 * 0.1])


def test_the_variable_names_a_catalog_and_the_keyword_wins(catalog, monkeypatch):
    monkeypatch.setenv("GPUSEL_CATALOG", str(catalog(gpus={"mine": NEW})))
    assert get_gpu("mine").memory_gb == 96
    assert get_gpu("mine", catalog=catalog(gpus={"mine": NEW | {"memory_gb": 48}})).memory_gb == 48


def test_figures_as_a_data_sheet_writes_them(catalog):
    path = catalog(
        "GPUs:\n  Mine:\n    Vendor: AMD.\n    Architecture: CDNA 3\n    Memory-GB: 128GB\n    aliases: m1\n"
        "    bandwidth_gb_per_s: 5.3 TB/s\n    dense_tflops: {FP16: 0.98 PFLOPS}\n    power_w: 760 W\n"
        "    sources: {bandwidth_gb_per_s: the data sheet}\nPrices: {m1: $2}"
    )
    gpu = get_gpu("m1", catalog=path)
    assert (gpu.vendor, gpu.architecture, gpu.memory_gb, gpu.power_w) == ("amd", "cdna3", 128, 760)
    assert (gpu.bandwidth_gb_per_s, gpu.dense_tflops) == (5300, {"bf16": 980})
    assert (gpu.source_of("bandwidth_gb_per_s"), gpu.notes) == ("user", {"bandwidth_gb_per_s": "the data sheet"})


def test_every_printed_entry_loads_unchanged_and_renamed(catalog):
    for section, get, entries, labels in [
        ("gpus", get_gpu, built_in_catalog().gpus(), {"id", "aliases", "notes"}),
        ("models", get_model, built_in_catalog().models(), {"id", "aliases"}),
    ]:
        copies = {entry.id: printed(entry.id) for entry in entries}
        path = catalog(**{section: copies | {f"my-{id_}": fields for id_, fields in copies.items()}})
        for entry in entries:
            assert get(entry.id, catalog=path) == entry
            assert get(f"my-{entry.id}", catalog=path).model_dump(exclude=labels) == entry.model_dump(exclude=labels)


@pytest.mark.parametrize("name", ["h200-sxm", "renamed"])
def test_an_edited_copy_keeps_nothing_stale(catalog, name):
    edits = {"memory_gb": 70.5, "bandwidth_gb_per_s": 6000, "dense_tflops": {"bf16": 500, "int8": 1979}, "power_w": 500}
    gpu = get_gpu(name, catalog=catalog(gpus={name: printed("h200") | edits}))
    assert gpu.usable_memory_gib == pytest.approx(139.8 / 2)
    h200 = get_gpu("h200")
    assert (gpu.dense_tflops, gpu.is_custom) == ({"bf16": 500, "int8": 1979}, True)
    assert gpu.measured_tflops == pytest.approx({"bf16": h200.measured_tflops["bf16"] * 500 / 989})
    assert gpu.measured_bandwidth_gb_per_s == pytest.approx(h200.measured_bandwidth_gb_per_s * 6000 / 4800)
    assert gpu.node_kw == pytest.approx(10.2 - 8 * 0.2)
    assert gpu.measured_allreduce_gb_per_s == get_gpu("h200").measured_allreduce_gb_per_s
    assert "usable_memory_gib" in " ".join(gpu.notes.values())


def test_an_edited_copy_keeps_what_was_edited_with_it(catalog):
    copy = printed("h200")
    copy["dense_tflops"] |= {"bf16": 1200, "fp8": 2400}
    copy["measured_tflops"]["bf16"] = 900
    gpu = get_gpu("x", catalog=catalog(gpus={"x": copy | {"memory_gb": 200, "usable_memory_gib": 190}}))
    assert (gpu.usable_memory_gib, gpu.measured_tflops) == (190, {"bf16": 900})


@pytest.mark.parametrize("name", ["llama-3.1-8b", "renamed"])
def test_an_edited_model_does_not_launch_the_original(catalog, name):
    model = get_model(name, catalog=catalog(models={name: printed("llama-8b") | {"vocab_size": 128256 + 1000}}))
    assert (model.parameters - get_model("llama-8b").parameters, model.hub_id) == (2 * 1000 * 4096, None)


def test_a_line_deleted_from_a_printed_model_is_gone(catalog):
    copy = printed("llama-3.2-1b")
    del copy["tied_embeddings"]
    assert not get_model("llama-3.2-1b", catalog=catalog(models={"llama-3.2-1b": copy})).tied_embeddings


def test_a_changed_precision_drops_the_checkpoints_formats(catalog):
    model = get_model("wide", catalog=catalog(models={"wide": {"base": "gpt-oss-20b", "precision": "bf16"}}))
    assert model.weight_bytes() == 2 * model.parameters


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"bandwith_gb_per_s": 1}, "bandwith_gb_per_s: unknown key; did you mean bandwidth_gb_per_s?"),
        ({"Memory-GB": 1}, "Memory-GB: repeats the key memory_gb"),
        ({"architecture": "hoper"}, "architecture: 'hoper' is not known; did you mean hopper?"),
        ({"architecture": "H100"}, "architecture: 'h100' is not known; did you mean hopper?"),
        ({"architecture": "cnda3", "vendor": "amd"}, "architecture: 'cnda3' is not known; did you mean cdna3"),
        ({"vendor": "nvida"}, "vendor: hopper is nvidia's architecture"),
        ({"vendor": "nvida", "architecture": "rubin"}, "vendor: 'nvida' is not known; did you mean nvidia?"),
        ({"bandwidth_gb_per_s": 4.8}, "bandwidth_gb_per_s: 4.8 is out of range; give it in GB/s"),
        ({"memory_gb": 81559}, "memory_gb: 81559 is out of range; give it in GB"),
        ({"power_w": 0.7}, "power_w: 0.7 is out of range; give it in W"),
        ({"node_kw": 10200}, "node_kw: 10200 is out of range; give it in kW"),
        ({"power_w": 700, "node_kw": 0.7}, "node_kw: is less than its 8 cards draw"),
        ({"dense_tflops": {"bf16": 0.99}}, "dense_tflops.bf16: 0.99 TFLOPS on 4,000 GB/s is unlike any GPU"),
        ({"dense_tflops": {"bf16": 1979}}, "dense_tflops.bf16: 1,979 is twice that of h100-sxm"),
        ({"dense_tflops": {"bf16": 148, "fp8": 592}}, "dense_tflops.fp8: is four times bf16"),
        ({"dense_tflops": {"bf8": 148}}, "dense_tflops: 'bf8' is not a rate"),
        ({"link_topology": "switch", "link_gb_per_s": 900}, "link_gb_per_s: is twice that of h100-sxm"),
        ({"usable_memory_gib": 40}, "usable_memory_gib: is far below memory_gb"),
        ({"usd_per_hour": 2}, "usd_per_hour: prices have a section of their own"),
        ({"aliases": ["h100"]}, "aliases: 'h100' already means h100-sxm"),
        ({"base": "h2000"}, "base: 'h2000' is not in the catalog; did you mean h200"),
    ],
)
def test_a_slip_is_refused_with_its_line(catalog, change, message):
    path = catalog(gpus={"mine": NEW | change})
    with pytest.raises(GpuselError, match=rf"line \d+: gpus\.mine\.{re.escape(message)}") as refused:
        get_gpu("mine", catalog=path)
    line = int(re.search(r"line (\d+)", str(refused.value))[1])
    assert path.read_text().splitlines()[line - 1].strip().startswith(message.split(":")[0].split(".")[-1])


@pytest.mark.parametrize(
    "change",
    [
        {"vendor": "amd", "architecture": "cdna5"},
        {"architecture": "rubin", "dense_tflops": {"bf16": 1979, "fp8": 7916}},
        {"vendor": "intel", "architecture": "gaudi3"},
        {"dense_tflops": {"bf16": 1979}, "notes": {"dense_tflops": "what if it were twice as fast"}},
    ],
)
def test_what_is_new_or_vouched_for_is_accepted(catalog, change):
    assert get_gpu("mine", catalog=catalog(gpus={"mine": NEW | change})).is_custom


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gpu: {}", "line 1: gpu: unknown key; did you mean gpus?"),
        ("version: 2", "this gpusel reads version 1"),
        ("gpus:\n  h200: {}\n  H200-SXM: {}", "line 3: gpus.H200-SXM: names h200-sxm, which is already"),
        ("gpus:\n  h2000: {node_kw: 9}", "to change or start from a built-in one, did you mean h200-sxm"),
        ("gpus:\n  a,b: {base: h200}", "can hold neither"),
        ("prices:\n  h2000: 2", "line 2: prices.h2000"),
        ("models:\n  m:\n    base: llama-8b\n    max_contxt: 8k", "line 4: models.m.max_contxt: unknown key"),
    ],
)
def test_a_slip_anywhere_in_the_file_stops_every_command(catalog, text, message):
    with pytest.raises(GpuselError, match=re.escape(message)):
        get_gpu("h100", catalog=catalog(text))
