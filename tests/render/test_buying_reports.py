"""The reports of `tco` and `plan`, whose typed quotes must start from the answer's own bills."""

import pytest
from pytest import approx

import gpusel
from gpusel.advisor.tco.rows import totals
from gpusel.render.report.elements import QuoteRanking

PEAKY = {"model": "llama-70b", "precision": "fp8", "requests_per_s": 40, "peak_requests_per_s": 100}
LINES = {"resale_share": 0.2, "discount_rate": 0.1, "porting_usd": 50_000, "idle_power_share": 0.3}
WORKLOADS = {
    "chat": {"model": "llama-8b", "rate": 40, "max_ttft_ms": 500, "percentile": 90},
    "tune": {"model": "llama-8b", "method": "lora", "tokens": "1B", "runs_per_year": 12},
}


def quote_lines(report):
    return next(part for section in report.sections for part in section.parts if isinstance(part, QuoteRanking)).lines


def test_each_way_has_a_line_that_gives_its_total():
    answer = gpusel.tco("b200", "mi325x", "mi355x", **PEAKY, **LINES)
    lines = quote_lines(answer._report())
    for row in answer.rows:
        assert sorted(line.usd for line in lines if line.gpu == row.gpu and line.usd) == approx([*totals(row).values()])
    assert any(line.price is None and line.option == "node_price_usd" for line in lines)


@pytest.mark.parametrize("money", [{}, {"price_list": "owned", "inventory": "h200=1", **LINES}])
def test_each_single_type_has_a_line_that_gives_its_total(money):
    answer = gpusel.plan({"gpu": "h200,mi300x", "workloads": WORKLOADS}, **money)
    bills = {line.gpu: line.usd for line in quote_lines(answer._report())}
    assert bills == approx({total.gpus[0]: total.usd.value for total in answer.single_kinds})


def test_a_report_opens_with_the_question_in_product_names(tmp_path):
    gpusel.tco("h200", **PEAKY).report(tmp_path / "tco.html")
    gpusel.plan({"gpu": "h200", "inventory": "h200=2", "workloads": WORKLOADS}).report(tmp_path / "plan.html")
    for name, asked in {"tco": "and 100 at the peak", "plan": "for 90% of requests"}.items():
        opening = (tmp_path / f"{name}.html").read_text().partition("<body")[2].partition("<h2")[0]
        assert (asked in opening, "NVIDIA H200" in opening, "h200-sxm" in opening) == (True, True, False)


@pytest.mark.parametrize(
    "line", ["tco", "tco mi250x", "tco mi250x -m llama-70b --precision fp8", "tco h200 -m llama-8b"]
)
def test_every_sort_of_tco_answer_has_a_report(cli, tmp_path, line):
    assert cli(line, "--report", tmp_path / "page.html").status in (0, 1)
    assert "Own, commit to or rent" in (tmp_path / "page.html").read_text()
