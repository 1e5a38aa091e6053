import csv
from statistics import median

import pytest

import gpusel
from gpusel.catalog.calibration import calibration, cross_validated_errors
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.training_runs import training_runs, training_sources
from gpusel.evidence.training.platform import platform_of
from gpusel.evidence.training.study import study
from gpusel.evidence.validation import inputs_sha256


@pytest.fixture(scope="module")
def answered():
    def ask(run):
        words = {word: getattr(run, word) for word in ("gpu", "gpu_count", "method", "precision", "seq_len")}
        return gpusel.train(run.model, framework=run.framework, **words, **run.fixed._asdict()).rows[0]

    return [(run, ask(run)) for run in training_runs()]


def test_the_calibration_is_current():
    assert calibration("training").inputs_sha256 == inputs_sha256(study())


def test_every_run_has_its_credit():
    assert {run.source for run in training_runs()} == set(training_sources())


def test_published_runs_are_said_to_fit(answered):
    assert [run for run, row in answered if not row.fits] == []


def test_published_speeds_are_met_and_mostly_inside_their_ranges(answered):
    pairs = [(run.tokens_per_s_per_gpu, row.tokens_per_s_per_gpu) for run, row in answered]
    timed = [(measured, found) for measured, found in pairs if measured]
    assert median(abs(found.value / measured - 1) for measured, found in timed) < 0.07
    assert sum(found.low <= measured <= found.high for measured, found in timed) >= 0.8 * len(timed)


def test_torchtitans_peak_memory_is_met(answered):
    errors = [
        abs(row.peak_memory_gib / run.peak_memory_gib - 1)
        for run, row in answered
        if run.peak_memory_gib and run.source != "torchtune"
    ]
    assert max(errors) < 0.2


@pytest.mark.parametrize("left_out", ["series", "model"])
def test_errors_on_runs_left_out_of_the_fit(left_out):
    rows = cross_validated_errors("training")
    medians = {row.name: row.median for row in rows if (row.left_out, row.by) == (left_out, "kind")}
    assert medians["dense"] <= 0.10
    assert medians["moe"] <= 0.25


def test_an_unmeasured_gpu_is_held_to_its_power_limit():
    platform = platform_of(built_in_gpu("mi350x"), "megatron", "bf16", 400)
    assert platform.bf16_flop_per_s == pytest.approx(1565e12 * (1000 / 1400) ** 0.56, rel=1e-3)


def test_the_figures_are_the_published_ones(shared):
    with (shared / "measurements" / "training.csv").open() as file:
        rows = list(csv.DictReader(file))
    published = [(r["gpu"], int(r["gpu_count"]), float(r["tokens_per_s_per_gpu"] or 0)) for r in rows]
    ours = [(run.gpu, run.gpu_count, run.tokens_per_s_per_gpu or 0) for run in training_runs()]
    assert sorted(ours) == sorted(published)
