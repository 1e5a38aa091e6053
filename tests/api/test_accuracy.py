import csv

import pytest
import yaml
from pilot_files import POINT, SET_UP, VLLM, write_json, write_table

from gpusel import GpuselError, accuracy, estimate


def own_totals(answer):
    return {row.metric: row for row in answer.rows if row.evidence == "own" and row.by == "all"}


def test_rows_are_the_stored_errors_in_per_cent(root):
    stored = yaml.safe_load((root / "data/calibration.yaml").read_text())
    lines = [
        (study, *line.split()) for study in ("serving", "training") for line in stored[study]["errors"].splitlines()
    ]
    rows = accuracy().rows
    assert [(r.workload, r.left_out, r.by, r.name, r.metric) for r in rows] == [line[:5] for line in lines]
    assert [row.median_error_percent for row in rows] == pytest.approx([100 * float(line[6]) for line in lines])


def test_older_software_is_marked():
    older = {(row.workload, row.name) for row in accuracy().rows if row.older_software}
    assert {("serving", "mi250"), ("serving", "older")} <= older
    assert not {("serving", "h200-sxm"), ("serving", "all"), ("training", "a100-80gb")} & older


def test_each_table_is_whole_and_labelled_in_80_columns(cli):
    found = cli("accuracy")
    assert found.status == 0 and max(map(len, found.out.splitlines())) <= 80
    assert len([line for line in found.out.splitlines() if "Series" in line and "Whole GPU" in line]) == 4
    assert "cross-validated" in found.prose


def test_own_errors_are_uncorrected(tmp_path):
    predicted = estimate(**SET_UP, **POINT).rows[0].tpot_ms.value
    answer = accuracy(measurements=write_table(tmp_path, SET_UP | POINT | {"tpot_ms": predicted * 1.25}))
    (row,) = own_totals(answer).values()
    assert (row.left_out, row.count, row.median_error_percent, row.bias_percent) == (None, 1, 20, -20)
    assert answer.summary.startswith("On your results, the median error before correction is 20% in TPOT.")


def test_options_describe_own_results_and_nothing_else(tmp_path):
    path = write_json(tmp_path, VLLM)
    assert len(own_totals(accuracy(measurements=path, gpu="h200", tp=2, precision="fp8"))) == 3
    with pytest.raises(GpuselError, match="which gpu"):
        accuracy(measurements=path, tp=2)
    with pytest.raises(GpuselError, match="give `measurements` too"):
        accuracy(gpu="h200")


def test_every_published_result_passes_the_roofline(root):
    path = root / "data/measurements/serving.csv"
    rows = list(csv.DictReader(path.read_text().splitlines()))
    totals = own_totals(accuracy(measurements=path))
    for metric in ("tpot_ms", "output_tokens_per_s"):
        assert totals[metric].count == sum(bool(row[metric]) for row in rows)


def test_a_table_with_hub_ids_and_more_columns_loads(shared):
    assert own_totals(accuracy(measurements=shared / "measurements/serving.csv"))["tpot_ms"].count > 700


def test_pairs_that_we_call_80_percent_likely_come_out_so():
    came_out = {(check.left_out, check.called): check.came_out for check in accuracy().chances}
    assert 0.76 <= came_out["series", 0.8] <= 0.84
    assert 0.76 <= came_out["model", 0.8] <= 0.9
