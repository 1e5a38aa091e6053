"""Files that users keep: every version must go on opening, and the published schemas must describe them."""

import json
import runpy

import pytest
import yaml
from jsonschema import Draft7Validator

import gpusel
from gpusel.api.browse import show
from gpusel.catalog.lookup import built_in_catalog


@pytest.fixture(scope="module")
def is_valid(root):
    def check(kind, text):
        schema = json.loads((root / "schemas" / f"{kind}.schema.json").read_text())
        return Draft7Validator(schema).is_valid(yaml.safe_load(text) if isinstance(text, str) else text)

    return check


def test_a_version_1_plan_opens(root):
    answer = gpusel.plan(root / "tests/fixtures/version_1/plan.yaml")
    chat, people, batch, tune = answer.assumptions["workloads"].values()
    assert [row.task for row in answer.rows] == ["serve", "serve", "serve", "train"]
    assert (chat["input_tokens"], chat["headroom"], chat["max_tpot_ms"]) == (2048, 0.2, None)
    assert (people["whole_nodes"], batch["requests"], tune["tokens"], tune["seq_len"]) == (True, 10**6, 10**8, 2048)
    assert answer.rows[2].runs == 24
    prices = {row.gpu: row.price.usd_per_gpu_hour for row in answer._answers["chat"].rows}
    assert prices == {"h200-sxm": 3, "mi300x": 2, "own-card": 1.5}


def test_a_version_1_catalog_opens(root):
    catalog = root / "tests/fixtures/version_1/catalog.yaml"
    assert gpusel.get_gpu("oc", catalog=catalog).bandwidth_gb_per_s == 3000
    assert gpusel.get_gpu("mi300x", catalog=catalog).node_kw == 11
    assert gpusel.get_model("own-8b", catalog=catalog).max_context == 16384
    attention, mlp, norms = 2 * 1024 * 1024 + 2 * 1024 * 256, 3 * 1024 * 4096, 2 * 1024
    expected = 8 * (attention + mlp + norms) + 32000 * 1024 + 1024
    assert gpusel.get_model("own-small", catalog=catalog).parameters == expected
    prices = {row.gpu: row.price for row in gpusel.list_gpus(catalog=catalog).rows}
    assert prices["roomy-h100"].usd_per_gpu_hour == 3.1  # the cheaper of its two quotes


def test_the_schemas_are_sound_and_up_to_date(root):
    script = runpy.run_path(str(root / "scripts/schemas.py"))
    assert script["main"](check=True) is None
    for kind in ("plan", "catalog"):
        Draft7Validator.check_schema(script[f"{kind}_schema"]())


def test_the_examples_follow_the_schemas(root, is_valid):
    examples = list((root / "examples").glob("*.yaml"))
    assert len(examples) >= 7
    for path in [*examples, root / "tests/fixtures/version_1/catalog.yaml"]:
        assert is_valid("catalog" if path.stem == "catalog" else "plan", path.read_text()), path


def test_printed_entries_follow_the_schema(is_valid):
    catalog = built_in_catalog()
    assert is_valid("catalog", {"models": {model.id: model.to_dict() for model in catalog.models()}})
    assert is_valid("catalog", {"gpus": {gpu.id: gpu.model_dump(mode="json") for gpu in catalog.gpus()}})
    assert is_valid("catalog", show("h200")._as_yaml())


@pytest.mark.parametrize(
    ("kind", "text", "valid"),
    [
        ("plan", "{input-tokens: 8k, headroom: 50%, rate: 1e3, max_tpot_ms: none, precision: FP8}", True),
        ("plan", "{price: [h200=2.10], budget_usd: $3M, gpu: h200, whole_nodes: true, task: train}", True),
        ("plan", "{max_tpot: 3}", False),
        ("plan", "{workloads: {a: {modle: x}}}", False),
        ("plan", "{workloads: [{model: x}]}", False),
        ("plan", "{precision: fp7}", False),
        ("plan", "{rate: fast}", False),
        ("plan", "{version: 2}", False),
        ("catalog", "{gpus: {a: {base: h200, dense_tflops: {FP16: 1k, fp8: null}, power_w: 600 W}}}", True),
        ("catalog", "{gpus: {a: {bandwith: 1}}}", False),
        ("catalog", "{gpus: {a: {dense_tflops: {fp7: 1}}}}", False),
        ("catalog", "{models: {a: {layers: [{count: 1, mixer: {kind: attention, head: 1}}]}}}", False),
        ("catalog", "{prices: {a: {usd: 1}}}", False),
    ],
)
def test_what_the_schemas_accept(is_valid, kind, text, valid):
    assert is_valid(kind, text) is valid
