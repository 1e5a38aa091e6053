import csv
import io
import shlex

import gpusel
from gpusel.render.answer import formatted
from gpusel.render.blocks import Command, Paragraph, Table
from gpusel.render.terminal import as_text

ODD = "=1+1 [red]<b>a|b</b>*x*"


def odd_answer():
    return gpusel.estimate("llama-8b", gpu=gpusel.get_gpu("h100").replace(id=ODD))


def test_users_text_stays_text():
    answer = odd_answer()
    assert ODD in answer.to_dict()["rows"][0]["gpu"]
    assert "[red]<b>" in str(answer)
    assert "<b>" not in answer._repr_html_()
    assert r"\[red\]\<b\>a\|b\</b\>\*x\*" in formatted(answer, "markdown")
    assert next(csv.DictReader(io.StringIO(formatted(answer, "csv"))))["gpu"] == f"'{ODD}"


def test_control_characters_do_not_reach_the_terminal():
    assert as_text([Paragraph("a\x1b[2Jb")]) == "a\\x1b[2Jb\n"


def test_frames_are_numeric_even_where_figures_are_missing():
    frame = gpusel.estimate("llama-405b", gpu="h100", gpu_count=1).to_frame()
    assert frame[["tpot_ms", "tpot_ms_low", "tpot_ms_high", "running"]].dtypes.eq(float).all()
    assert gpusel.compare("h200", "mi250x").to_frame()["dense_tflops_fp8"].fillna(-1).tolist() == [1979, -1]
    assert "gpu_count_low" in gpusel.recommend("llama-70b", max_tpot_ms=1).to_frame()


def test_repr_is_short():
    assert len(repr(gpusel.recommend("llama-8b", gpu=["h100", "mi300x"]))) < 160


def test_a_wide_table_goes_on_below_and_loses_nothing():
    cells = [f"{n}" * 12 for n in range(10)]
    text = as_text([Table(["name", *"abcdefghij"], [["row", *cells]])], width=50)
    assert max(map(len, text.splitlines())) <= 50
    assert [word for word in text.split() if word.isdigit()] == cells


def test_a_wrapped_command_can_be_pasted():
    words = ["vllm", "serve", "it's a  path", *(f"--flag-{n}" for n in range(20))]
    text = as_text([Command("", shlex.join(words))])
    assert max(map(len, text.splitlines())) <= 80
    assert shlex.split(text.replace("\\\n", "")) == words
