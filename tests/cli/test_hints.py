import re

import pytest

from gpusel.api.options.option import Option
from gpusel.cli.commands import COMMANDS
from gpusel.cli.hints import Hints
from gpusel.errors import FieldError, GpuselError
from gpusel.render.answers.fit import FitAnswer
from gpusel.render.blocks import Bullets, Command, Table
from gpusel.render.terminal import as_text

FLAGS = {
    "max_ttft_ms": Option("", "MS", float),
    "price": Option("", "GPU=USD", str),
    "whole_nodes": Option("", "", bool),
}


@pytest.mark.parametrize(
    ("sentence", "at_the_shell"),
    [
        ("raise `max_ttft_ms`.", "raise --max-ttft-ms."),
        ("`max_ttft_ms=200` or `price=h200=2.10`", "--max-ttft-ms 200 or --price h200=2.10"),
        ("with `whole_nodes=True`", "with --whole-nodes"),
        ("with `whole_nodes=False`", "with no --whole-nodes"),
        ("the price of max_ttft_ms", "the price of max_ttft_ms"),
        ("`tp`, `gpusel gpus`, `price: 2` and `a`price`b`", "`tp`, `gpusel gpus`, `price: 2` and `a`price`b`"),
    ],
)
def test_a_known_option_in_backticks_becomes_its_flag(sentence, at_the_shell):
    assert Hints(FLAGS).text(sentence) == at_the_shell


def test_every_block_is_rewritten_but_a_command():
    blocks = [Table(["`price`"], [["`price`"]]), Bullets("", ["`price`"]), Command("`price`", "echo `price`")]
    assert Hints(FLAGS).blocks(blocks) == [
        Table(["--price"], [["--price"]]),
        Bullets("", ["--price"]),
        Command("--price", "echo `price`"),
    ]


def test_the_keys_of_a_plan_file_stay_keys(tmp_path):
    plan = tmp_path / "plan.yaml"
    plan.write_text("workloads:\n  chat:\n    Max-TTFT-ms: 200\n")
    hints = Hints(FLAGS, str(plan))
    assert hints.text("`max_ttft_ms` or `price`") == "`max_ttft_ms` or --price"
    assert hints.error(GpuselError(f"{plan}, line 2: add `price`")).endswith("add `price`")
    assert hints.error(FieldError(("price",), "needs `whole_nodes`")) == "--price: needs --whole-nodes"


def test_people_get_flags_and_programs_get_keywords(cli, monkeypatch, tmp_path):
    made = FitAnswer.__init__
    monkeypatch.setattr(FitAnswer, "__init__", lambda self, **keys: made(self, **keys | {"notes": ["Try `tp=2`."]}))
    line = "fit --model llama-8b --gpu h100"
    cli(line, "--output", tmp_path / "answer.txt")
    for text in (cli(line).out, cli(line, "--format", "md").out, (tmp_path / "answer.txt").read_text()):
        assert "Try --tp 2." in text
    assert cli(line, "--json").json["notes"] == ["Try `tp=2`."]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_fits_the_screen_and_breaks_no_flag(cli, name):
    options = cli(f"{name} --help").out.partition("Example:")[2].split("\n\n", 1)[1]
    assert max(map(len, options.splitlines())) <= 80
    assert not re.search(r"\w-\n", options)


def test_only_long_help_is_grouped(cli):
    sections = {section.split(":")[0]: section for section in cli("recommend --help").out.split("\n\n")}
    assert "--max-ttft-ms MS" in sections["Targets and limits"]
    assert "--price-list LIST" in sections["Prices"]
    assert "Options" not in sections
    assert "\nOptions:" in cli("models --help").out


def test_a_table_keeps_a_long_id_whole():
    model = "nvidia/Llama-3_3-Nemotron-Super-49B-v1_5-FP8"
    text = as_text([Table(["model", "why"], [[f"{model} at FP8", "some reason " * 9]], text_columns=(0, 1))])
    assert model in text
    assert max(map(len, text.splitlines())) <= 80


def test_a_flag_of_another_command_names_that_command(cli):
    done = cli("recommend --model llama-8b --inventory h100=8")
    assert done.status == 2
    assert "--inventory is for fit and plan" in done.err


def test_an_error_names_other_options_as_flags(cli):
    assert "--input-tokens (1,024)" in cli("estimate --model llama-8b --input-tokens-p99 500").err


def test_rule_tags_are_kept_off_the_first_screen(cli):
    line = "recommend --model llama-8b --gpu mi300x --rate 1 --needs custom-cuda"
    assert "needs changes to your code" in cli(line).out
    assert "[needs-porting]" not in cli(line).out
    assert "[needs-porting]" in cli(line, "--all").out


def test_all_changes_nothing_where_everything_is_printed(cli):
    line = "fit --model llama-8b --gpu h100"
    assert cli(line, "--all") == cli(line)
