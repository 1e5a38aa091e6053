import pytest

import gpusel
from gpusel.advisor.training.break_even import break_even_usd_per_gpu_hour


def rows(amd_usd, **more):
    prices = {"h200": 3, "mi325x": amd_usd}
    answer = gpusel.train("llama-3.1-8b", gpu=list(prices), gpu_count=8, price=prices, **more)
    return sorted(answer.rows, key=lambda row: row.gpu)


@pytest.mark.parametrize(
    ("more", "cost"), [({"tokens": "10B", "porting_usd": 200}, "usd"), ({}, "usd_per_million_tokens")]
)
def test_at_its_break_even_price_a_run_costs_the_same(more, cost):
    nvidia, amd = rows(5, **more)
    nvidia, amd = rows(break_even_usd_per_gpu_hour(amd, nvidia), **more)
    assert getattr(amd, cost).value == pytest.approx(getattr(nvidia, cost).value)


def test_no_price_makes_up_for_porting_that_costs_more_than_the_rival():
    nvidia, amd = rows(5, tokens="1B", porting_usd=1e6)
    assert break_even_usd_per_gpu_hour(amd, nvidia) is None
