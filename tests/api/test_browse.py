import pickle

import pytest

import gpusel
from gpusel import GpuselError, compare, get_gpu, get_model, list_gpus


@pytest.mark.parametrize("name", ["h200", "H200", "NVIDIA H200", "nvidia_h200-SXM", " h 200 "])
def test_names_ignore_spelling(name):
    assert get_gpu(name).id == "h200-sxm"


def test_models_by_alias_and_by_hub_id_need_no_network():
    assert get_model("Llama 405B").parameters == 405_853_388_800
    assert get_model("https://huggingface.co/openai/gpt-oss-120b") is get_model("gpt-oss-120b")


def test_only_the_named_interface_is_exported():
    assert all(getattr(gpusel, name) for name in gpusel.__all__)
    assert not hasattr(gpusel, "nothing")


def test_the_catalog_cannot_be_changed_by_accident():
    gpu = get_gpu("h200")
    with pytest.raises(TypeError):
        gpu.dense_tflops["bf16"] = 1
    assert pickle.loads(pickle.dumps(gpu)) == gpu


@pytest.mark.parametrize("change", [{"bandwidth_gb_per_s": -1}, {"memory_gb": float("nan")}, {"bandwith": 6000}])
def test_a_varied_gpu_is_validated(change):
    with pytest.raises(GpuselError, match=next(iter(change))):
        get_gpu("h200").replace(**change)


def test_thin_prices_are_flagged_and_suspect_ones_absent():
    prices = {row.gpu: row.price for row in list_gpus().rows}
    assert (prices["h200-sxm"].usd_per_gpu_hour, prices["h200-sxm"].offers) == (4.8, 15)
    assert prices["mi355x"].thin
    assert prices["mi250x"] is None


def test_an_announced_gpu_is_listed_and_compared_but_never_ranked():
    assert {"mi455x", "vr200"} <= {row.gpu for row in list_gpus().rows}
    assert [row.memory_gb for row in compare("mi455x", "vera-rubin").rows] == [432, 288]
    assert not {"mi455x", "vr200"} & {row.gpu for row in gpusel.fit(model="llama-8b").rows}
    named = {"model": "llama-8b", "gpu": "mi455x,h100", "price": "mi455x=0.10"}
    for answer in gpusel.recommend(**named, requests_per_s=1), gpusel.train(**named, tokens="1B"):
        assert [row.gpu for row in answer.rows if row.gpu_count] == ["h100-sxm"]
        assert "announced-only" in str(answer)


def test_a_catalog_that_defined_a_gpu_before_we_did_keeps_its_meaning(tmp_path):
    path = tmp_path / "catalog.yaml"
    path.write_text(
        "gpus:\n"
        "  mi455x: {vendor: amd, architecture: cdna5, memory_gb: 400, bandwidth_gb_per_s: 19000,\n"
        "           dense_tflops: {bf16: 5000}}\n"
        "  desk-card: {base: l40s, aliases: [a6000]}\n"
        "  rtx-4090: {gpus_per_node: 2}\n"
    )
    own = get_gpu("mi455x", catalog=path)
    assert (own.is_announced, dict(own.dense_tflops)) == (False, {"bf16": 5000})
    assert get_gpu("a6000", catalog=path).id == "desk-card"
    assert get_gpu("rtx-4090", catalog=path).memory_gb == 24


def test_geforce_cards_come_with_the_limit_of_their_licence(cli):
    assert "driver licence" in cli("show rtx-4090").prose
    assert "driver licence" not in cli("show rtx-6000-ada").prose
    row = gpusel.recommend(model="llama-8b", gpu="rtx-5090", requests_per_s=1).rows[0]
    assert any("geforce-licence" in reason for reason in row.reasons)


def test_compare_shows_the_figures_that_articles_get_wrong(cli):
    prose = cli("compare h200 mi325x").prose
    for line in ("141 256 1.82x mi325x", "989 1307 1.32x mi325x", "700 1000 1.43x h200-sxm", "450 448", "450 64"):
        assert line in prose
    assert [row.gpu for row in compare(["h200", "mi250x"], "b200").rows] == ["h200-sxm", "mi250x", "b200"]
    assert compare("mi250x").rows[0].dense_tflops["fp8"] is None


def test_compare_does_not_ignore_words_that_need_a_model():
    with pytest.raises(GpuselError, match="give `model`"):
        compare("h200", precision="fp8")


def test_show_gives_sources_and_marks_the_unverified(cli):
    rows = {row["figure"]: row for row in cli("show l40s --json").json["rows"]}
    assert (rows["l2_mib"]["verified"], rows["dense_tflops.fp8"]["verified"]) == (False, True)
    assert "l2_mib 96 UNVERIFIED" in cli("show l40s").prose
    assert "ml-engineering" in cli("show l40s").out
