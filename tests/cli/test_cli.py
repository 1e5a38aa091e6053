import csv
import io
import json
import os
import subprocess
import sys

import pytest

import gpusel
from gpusel.cli.commands import COMMANDS

LINES = [
    "gpus",
    "models",
    "show mi250x",
    "show deepseek-r1",
    "compare h200 mi325x",
    "compare",
    "compare h100 mi300x mi250x --model llama-70b --precision fp8",
    "fit --model llama-405b --precision fp8",
    "fit --model llama-4-scout",
    "estimate --model deepseek-r1 --concurrency 1 --concurrency 64 --explain",
    "recommend --model llama-70b --precision fp8 --rate 20",
    "train --model llama-8b --method lora --tokens 1B",
    "tco h200 mi325x",
    "stack --needs flash-attn",
    "roofline --intensity 12",
    "accuracy",
]


def in_a_process(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


@pytest.mark.parametrize("line", LINES)
def test_every_form_of_every_answer(cli, line):
    table = cli(line)
    assert (table.status, table.err) == (0, "")
    assert max(map(len, table.out.splitlines())) <= 80
    assert "\x1b" not in table.out
    data = json.loads(cli(line, "--json").out, parse_constant=pytest.fail)
    assert data["schema"] == 1
    assert {"summary", "rows", "assumptions", "notes"} <= set(data)
    assert table.prose.startswith(data["summary"])
    assert len(list(csv.DictReader(io.StringIO(cli(line, "--format", "csv").out)))) == len(data["rows"])
    assert "\n| ---" in cli(line, "--format", "markdown").out


def test_json_is_to_dict(cli):
    assert cli("fit --model llama-70b --context 32k --json").json == gpusel.fit("llama-70b", context=32768).to_dict()


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_parses(cli, name, root, monkeypatch):
    assert f"gpusel {name} {COMMANDS[name].example}" in cli(f"{name} --help").out
    monkeypatch.chdir(root)
    assert cli(f"{name} {COMMANDS[name].example}").status == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare h200 mi325", "did you mean mi325x"),
        ("fit --model lama-70b", "did you mean llama-3.3-70b"),
        ("fit", "--model: is required"),
        ("fit --model llama-8b --precision fp9", "--precision: 'fp9' is not known; use bf16"),
        ("fit --model llama-8b --tp 0", "from 1 to 256"),
        ("fit --model llama-8b --context -5", "out of range"),
        ("fit --model llama-8b --memory-utilization 90", "90%"),
        ("fit --model llama-8b --vendor intel", "amd or nvidia"),
        ("fit --model llama-8b --modle x", "No such option"),
        ("fit --model llama-8b --json --format csv", "disagree"),
        ("fit --model llama-8b --format yaml", "not known"),
        ("fit --model ./nowhere/config.json", "nowhere"),
        ("estimate --model llama-8b --rate nan", "not a number"),
        ("estimate --model llama-8b --concurrency 1e12", "1,000,000"),
        ("estimate --model llama-8b --rate 1 --concurrency 4", "leave out --concurrency"),
        ("estimate --model llama-8b --input-tokens 128k", "limit of 131,072"),
        ("recommend --model llama-8b --max-tpot-ms 0.05", "milliseconds"),
        ("recommend --model llama-8b --price h200=2,10", "ambiguous"),
        ("train --model llama-8b --precision float16", "use bf16 or fp8"),
        ("show h2000", "did you mean h200-sxm"),
        ("recomend", "recommend"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, line, message):
    status, out, err = cli(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(
    "line",
    [
        "fit --model llama-405b --gpu h100 --gpu-count 1",
        "fit --model llama-405b --gpu mi250x --precision fp8",
        "estimate --model llama-8b --gpu h100 --rate 1000",
        "recommend --model llama-70b --max-tpot-ms 1",
        "compare mi250x --model deepseek-r1",
    ],
)
def test_a_sound_question_with_no_gpu_is_status_1(cli, line):
    for form in ("table", "json", "csv", "markdown"):
        status, out, err = cli(line, "--format", form)
        assert (status, bool(out), err) == (1, True, "")


def test_output_goes_to_a_file_whole_or_not_at_all(cli, tmp_path):
    target = tmp_path / "gpus.csv"
    assert cli("gpus --format csv --output", target).out == ""
    written = target.read_text()
    assert cli("gpus --vendor intel --output", target).status == 2
    assert cli("gpus --output", tmp_path / "missing" / "x").status == 2
    assert (target.read_text(), list(tmp_path.iterdir())) == (written, [target])


def test_output_follows_its_suffix_and_spares_the_inputs(cli, tmp_path):
    quotes = tmp_path / "quotes.csv"
    quotes.write_text("gpu,usd_per_hour\nh200,3\n")
    assert cli("gpus --price-list", quotes, "-o", quotes).status == 2
    assert quotes.read_text() == "gpu,usd_per_hour\nh200,3\n"
    assert cli("gpus --price-list", quotes, "-o", tmp_path / "out.json").status == 0
    assert json.loads((tmp_path / "out.json").read_text())["schema"] == 1


def test_with_nothing_to_draw_the_answer_is_still_given(cli, tmp_path):
    status, out, err = cli("estimate --model llama-405b --gpu h100 --gpu-count 1 --plot", tmp_path / "x.png")
    assert (status, "short" in out, "nothing to draw" in err, list(tmp_path.iterdir())) == (1, True, True, [])


def test_version_and_an_ascii_terminal():
    assert in_a_process("-m", "gpusel", "--version").stdout == f"gpusel {gpusel.__version__}\n"
    done = in_a_process("-m", "gpusel", "fit", "--model", "llama-8b", PYTHONIOENCODING="ascii")
    assert (done.returncode, "\\u" in done.stdout, "#" in done.stdout) == (0, False, True)


@pytest.mark.parametrize(("typed", "offered"), [("gpusel rec", "recommend"), ("gpusel fit --prec", "--precision")])
def test_shell_completion(typed, offered):
    shell = {"_GPUSEL_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert in_a_process("-m", "gpusel", **shell).stdout.split() == [offered]


@pytest.mark.parametrize(
    "line", ["--help", "compare h200 mi325x", "fit --model llama-70b", "estimate --model llama-8b"]
)
def test_heavy_libraries_wait_until_they_are_used(line):
    heavy = {"numpy", "pandas", "matplotlib", "huggingface_hub"}
    code = f"import sys; from gpusel.cli import run; run({line.split()}); sys.exit(str({heavy} & set(sys.modules)))"
    assert in_a_process("-c", code).stderr.strip() == "set()"
