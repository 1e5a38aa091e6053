import re
import subprocess
import sys

import pytest

from gpusel.advisor import rules
from gpusel.advisor.rules import Case
from gpusel.api.arguments import Arguments
from gpusel.api.constraints import rulebook
from gpusel.api.options.software import SOFTWARE
from gpusel.catalog.lookup import built_in_catalog
from gpusel.catalog.rules import rule_file
from gpusel.cli.commands import COMMANDS
from gpusel.render.wording import worded


def rulings(gpu, words=None, task="serve", precision="bf16", support="native", **case):
    book = rulebook(Arguments(SOFTWARE, words or {}))
    return book.rulings(Case(built_in_catalog().gpu(gpu), task, precision, support, **case))


@pytest.mark.parametrize(
    ("words", "on_h200", "on_mi300x"),
    [
        ({}, [], []),
        ({"needs": "vllm,deepspeed", "prefer_vendor": "amd"}, [], []),
        ({"needs": "tensorrt-llm"}, [], ["missing-software"]),
        ({"needs": "flash-attn"}, [], ["needs-porting", "porting-unpriced"]),
        ({"needs": "mig"}, [], ["missing-hardware"]),
        ({"needs": "fp4"}, ["missing-hardware"], ["missing-hardware"]),
        ({"needs": "jax[cuda12]"}, ["software-unverified"], ["software-caveat"]),
        ({"team_experience": "cuda"}, [], ["team-experience"]),
        ({"team_experience": "rocm", "porting_usd": "50k"}, ["switching-cost"], []),
        ({"porting_usd": "50k"}, [], ["switching-cost"]),
        ({"porting_usd": 0, "needs": "custom-cuda"}, [], ["needs-porting"]),
        ({"porting_usd": "50k", "needs": "custom-cuda"}, [], ["porting-cost", "needs-porting"]),
        ({"porting_usd": "50k", "team_experience": "both"}, ["nothing-to-switch"], ["nothing-to-switch"]),
    ],
)
def test_software_and_team(words, on_h200, on_mi300x):
    assert [ruling.id for ruling in rulings("h200", words)] == on_h200
    assert [ruling.id for ruling in rulings("mi300x", words)] == on_mi300x


@pytest.mark.parametrize(
    ("gpu", "case", "fired"),
    [
        ("h200", {"precision": "mxfp4", "support": "weight_only"}, ["weight-only"]),
        ("h200", {"precision": "int4", "support": "weight_only"}, []),
        ("mi250x", {"precision": "fp8", "support": "unsupported"}, ["missing-format"]),
        ("a100-80gb", {"task": "train", "precision": "fp8", "support": "weight_only"}, ["missing-format"]),
        ("mi300x", {"task": "train", "precision": "fp8"}, ["fp8-training"]),
        ("h200", {"task": "train", "precision": "fp8", "gpu_count": 512, "tp": 2}, []),
        ("mi300x", {"tp": 4}, ["mesh-links"]),
        ("mi300x", {"tp": 8, "gpu_count": 99}, []),
        ("mi300x", {"gpu_count": 100}, ["large-fleet"]),
        ("mi300x", {"gpu_count": 100, "task": "train"}, ["large-cluster"]),
        ("mi300x", {"gpu_count": 128, "devices_per_replica": 16}, ["replica-spans-nodes", "large-cluster"]),
        ("mi325x", {"power_capped": True}, ["power-cap"]),
    ],
)
def test_formats_links_and_power(gpu, case, fired):
    assert [ruling.id for ruling in rulings(gpu, **case)] == fired


def test_the_cost_is_charged_once_and_spread_over_the_years():
    words = {"needs": "custom-cuda,flash-attn", "team_experience": "cuda", "porting_usd": "$175,200.00"}
    found = rulings("mi300x", words | {"years": 2})
    assert sum(ruling.usd_once for ruling in found) == 175_200
    assert (
        worded(found[0].finding) == "porting adds $175,200 once, which a service spreads over 2 years [porting-cost]"
    )  # 17,520 hours


def test_a_file_gives_the_same_rulings_as_needs(tmp_path):
    (tmp_path / "r.txt").write_text("TensorRT_LLM==1.0\nflash-attn")
    from_file = rulings("mi300x", {"requirements": tmp_path / "r.txt"})
    assert from_file == rulings("mi300x", {"needs": ["tensorrt-llm", "flash-attn"]})
    assert from_file[0].effect == "block"


def test_what_was_presumed_or_unchecked_is_said(tmp_path):
    (tmp_path / "requirements.txt").write_text("vllm==0.8\ncupy-cuda12x==13\nidna==3\ncertifi==2025\nmine==1")
    words = {"requirements": tmp_path}
    assert [ruling.id for ruling in rulings("mi300x", words)] == ["frozen-environment", "unchecked-packages"]
    assert [ruling.id for ruling in rulings("h200", words)] == ["unchecked-packages"]


def test_an_implied_team_is_among_the_assumptions():
    assumed = rulebook(Arguments(SOFTWARE, {"porting_usd": "1k"})).assumptions
    assert assumed == {"team_experience": "cuda", "porting_usd": 1000, "years": 3}
    assert rulebook(Arguments(SOFTWARE, {"porting_usd": 5, "needs": "amdsmi,rocm"})).experience == "rocm"


def test_every_rule_has_a_predicate_and_answers_some_advice(root):
    file = rule_file()
    source = (root / "src/gpusel/advisor/rules.py").read_text()
    assert set(re.findall(r'"([a-z0-9]+(?:-[a-z]+)+)"', source)) == set(file.rules)
    assert {id_ for advice in file.advice for id_ in advice.rules} == set(file.rules)
    assert all(advice.rules or advice.computed_by for advice in file.advice)
    assert {command for advice in file.advice for command in advice.computed_by} <= set(COMMANDS)
    assert f"From {rules.LARGE_CLUSTER_GPUS} GPUs" in file.rules["large-cluster"].when


def test_a_question_without_software_does_not_load_the_readers():
    code = "import sys, gpusel.api.constraints; print([m for m in sys.modules if 'catalog.software' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
