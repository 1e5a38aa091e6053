"""`fit` on cards that are already owned."""

import pytest

from gpusel import fit, list_models


def test_it_lists_the_models_that_fit_would_fit():
    answer = fit(inventory={"h100": 4})
    alone = {row.model: fit(row.model, gpu="h100").rows[0] for row in list_models().rows}
    assert {row.model for row in answer.rows} == {
        name for name, row in alone.items() if row.fits and row.gpu_count <= 4
    }
    rows = {row.model: row for row in answer.rows}
    # 16 GB of weights fit on one card of 80 GB, and 810 GB do not fit on four.
    assert (rows["llama-3.1-8b"].gpu_count, rows["llama-3.1-8b"].max_replicas) == (1, 4)
    assert "llama-3.1-405b" not in rows


def test_each_gpu_is_counted_apart_and_the_format_applies():
    in_bf16, in_fp8 = (fit(inventory=["h100=1", "l4=1"], precision=each) for each in ("bf16", "fp8"))
    assert {row.gpu for row in in_bf16.rows if row.model == "qwen3-32b"} == {"h100-sxm"}
    assert len(in_fp8.rows) > len(in_bf16.rows)
    assert any("would fit with `precision=fp8`" in note for note in fit(inventory="l4=1").notes)


def test_with_a_model_it_counts_replicas_or_says_how_many_cards_are_lacking():
    enough, short = fit("llama-70b", inventory="h200=9, l40s=2", tp=4).rows
    assert (enough.fits, enough.max_replicas) == (True, 2)
    assert (short.fits, short.reason) == (False, "it needs 4 cards, and you own 2")


@pytest.mark.parametrize("form", ["table", "csv", "json", "markdown"])
def test_every_format_names_the_models(cli, form):
    done = cli("fit --inventory h100=32 --format", form)
    assert (done.status, "llama-3.3-70b" in done.out) == (0, True)


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("--inventory 32", 2, "such as h100=32"),
        ("--inventory h100", 2, "such as h100=32"),
        ("--inventory h100=0", 2, "has no cards"),
        ("--inventory h100=8 --gpu h200", 2, "names the GPUs already"),
        ("--inventory l4=1 -m llama-405b", 1, "does not run"),
        ("", 2, "--model: is required"),
    ],
)
def test_questions_without_an_answer(cli, flags, status, message):
    done = cli(f"fit {flags}")
    assert (done.status, message in " ".join((done.out + done.err).split())) == (status, True)
