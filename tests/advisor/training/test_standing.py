import pytest
from pytest import approx

import gpusel
from gpusel.catalog.gpus import built_in_gpu
from gpusel.render.report.sources import sources
from gpusel.render.report.training import training_sections

PORTING_PER_HOUR = 500_000 / (3 * 8760)
PORTED = {"gpu": ["h200", "mi300x"], "gpu_count": 8, "price": {"h200": 3, "mi300x": 1}, "porting_usd": 500_000}


def rows(amd_usd, **more):
    prices = {"h200": 3, "mi325x": amd_usd}
    answer = gpusel.train("llama-3.1-8b", gpu=list(prices), gpu_count=8, price=prices, **more)
    return sorted(answer.rows, key=lambda row: row.gpu)


@pytest.mark.parametrize("more", [{"tokens": "10B", "porting_usd": 200}, {}, {"porting_usd": 1e5, "goodput": 0.8}])
def test_at_its_break_even_price_a_run_costs_the_same(more):
    nvidia, amd = rows(rows(5, **more)[1].break_even_usd_per_gpu_hour, **more)
    assert amd.usd_per_million_tokens_with_porting.value == approx(nvidia.usd_per_million_tokens.value)


def test_no_price_makes_up_for_porting_that_costs_more_than_the_rival():
    assert rows(5, tokens="1B", porting_usd=1e6)[1].break_even_usd_per_gpu_hour is None


def test_an_unpriced_gpu_has_a_break_even_price():
    first, last = gpusel.train("llama-3.1-8b", gpu=["mi250x", "h100"], gpu_count=8, price={"h100": 2}).rows
    assert (first.price.usd_per_gpu_hour, first.break_even_usd_per_gpu_hour, last.price) == (2, None, None)
    speed = last.tokens_per_s_per_gpu.value / first.tokens_per_s_per_gpu.value
    assert last.break_even_usd_per_gpu_hour == approx(2 * speed)


def test_without_tokens_the_cost_that_ranks_is_the_cost_that_is_shown():
    answer = gpusel.train("llama-3.1-8b", **PORTED)
    nvidia, amd = answer.rows
    cost = (8 + PORTING_PER_HOUR) / (8 * amd.tokens_per_s_per_gpu.value * 3600) * 1e6
    winners = 3 / (nvidia.tokens_per_s_per_gpu.value * 3600) * 1e6
    assert (amd.gpu, amd.usd_per_hour) == ("mi300x", 8)
    assert amd.usd_per_million_tokens_with_porting.value == approx(cost)
    assert f"Its cost is {cost / winners - 1:.0%} above that of h200-sxm" in repr(training_sections(answer._advice))
    assert "with porting" in str(answer)


def test_the_hourly_limit_counts_porting():
    amd = gpusel.train("llama-3.1-8b", **PORTED, max_usd_per_hour=25).rows[1]
    assert (amd.gpu, amd.status) == ("mi300x", "overloaded")  # 8 + 19.03
    fastest = gpusel.train("llama-3.1-8b", **PORTED | {"gpu_count": None}, max_usd_per_hour=25, objective="throughput")
    assert max(row.gpu_count for row in fastest.rows if row.gpu == "mi300x") <= 25 - PORTING_PER_HOUR


def test_the_report_cites_no_source_for_what_the_user_overrode(tmp_path):
    def cited(**words):
        return repr(sources([gpusel.train("llama-3.1-8b", **{"gpu": "h100"} | words)._advice]))

    (tmp_path / "quotes.csv").write_text("gpu,usd_per_gpu_hour\nh100,2\n")
    assert "gpurentalprices" in cited()
    for own in (cited(price=2), cited(price_list=tmp_path / "quotes.csv")):
        assert "Your own prices for h100-sxm" in own
        assert "gpurentalprices" not in own
    assert "Your own figures" in cited(gpu=built_in_gpu("h100-sxm").replace(bandwidth_gb_per_s=2000))
    assert "Your own figures" in cited(node_kw=9)
