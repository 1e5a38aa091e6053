"""One set of prices and limits, through every command that bills. Each workload needs one card."""

import pytest
import yaml
from pytest import approx

import gpusel

SMALL = {"model": "llama-8b", "gpu": "mi300x"}
WORK = {
    "service": {"requests_per_s": 0.1},
    "batch job": {"requests": 1000},
    "training": {"method": "lora"},
    "training job": {"method": "lora", "tokens": "10M"},
}
HOURS = 3 * 8760


def own_row(work, **options):
    ask = gpusel.train if "method" in WORK[work] else gpusel.recommend
    rows = ask(**SMALL, **WORK[work], **options).rows
    return next((row for row in rows if getattr(row, "status", "ok") == "ok"), None)


def planned(work, folder, **options):
    (folder / "plan.yaml").write_text(yaml.safe_dump(SMALL | WORK[work]))
    return gpusel.plan(folder / "plan.yaml", **options)


@pytest.fixture(params=[(work, in_plan) for work in WORK for in_plan in (False, True)], ids=str)
def cards_and_rent(request, tmp_path):
    """None where the limits rule the GPU out."""
    work, in_plan = request.param

    def ask(**options):
        row = planned(work, tmp_path, **options).rows[0] if in_plan else own_row(work, **options)
        return (row.gpu_count, row.usd_per_hour) if row and row.gpu_count else None

    return ask


@pytest.fixture
def quote(tmp_path):
    def write(min_gpus):
        path = tmp_path / "quotes.csv"
        path.write_text(f"gpu,usd_per_gpu_hour,min_gpus\nmi300x,2.5,{min_gpus}\n")
        return path

    return write


@pytest.mark.parametrize(
    ("min_gpus", "whole_nodes", "cards"),
    [
        (1, False, 1),
        (2, False, 2),
        (3, False, 3),
        (16, False, 16),
        (1, True, 8),
        (2, True, 8),
        (16, True, 16),
        (12, True, 24),
    ],
)
def test_cards_come_in_the_sellers_blocks_and_in_whole_nodes(cards_and_rent, quote, min_gpus, whole_nodes, cards):
    assert cards_and_rent(price_list=quote(min_gpus), whole_nodes=whole_nodes) == (cards, cards * 2.5)


@pytest.mark.parametrize(("min_gpus", "asked", "cards"), [(2, 2, 2), (2, 3, 4), (16, 8, 16)])
def test_a_given_count_is_rounded_up_to_the_block(quote, min_gpus, asked, cards):
    prices = quote(min_gpus)
    assert own_row("training", price_list=prices, gpu_count=asked).gpu_count == cards
    assert gpusel.tco("mi300x", price_list=prices, gpu_count=asked).rows[0].rent_usd == cards * 2.5 * HOURS


@pytest.mark.parametrize(
    ("limit", "enough", "too_little"),
    [
        ("max_gpus", 16, 15),
        ("max_usd_per_hour", 40, 39.99),
        ("max_power_kw", 20, 19.9),
        ("budget_usd", 400_000, 399_999),
    ],
)
def test_a_limit_binds_the_cards_that_are_billed(cards_and_rent, quote, limit, enough, too_little):
    terms = {"price_list": quote(16), "node_kw": 10, "node_price_usd": 200_000}
    assert cards_and_rent(**terms, **{limit: enough}) == (16, 40)
    assert cards_and_rent(**terms, **{limit: too_little}) is None


# $262,800 over three years at half use is $20 for each hour of use.
HALF_USED = {"price_list": "owned", "utilization": 0.5, "price": 2, "porting_usd": 262_800}


def test_work_that_goes_on_spreads_porting_over_the_hours_of_use():
    assert own_row("service", **HALF_USED).usd_per_hour == approx(8 * 2 + 20)
    run = own_row("training", **HALF_USED)
    tokens_an_hour = 8 * run.tokens_per_s_per_gpu.value * 3600
    assert run.usd_per_million_tokens_with_porting.value * tokens_an_hour / 1e6 == approx(8 * 2 + 20)
    for work in ("service", "training"):
        assert own_row(work, **HALF_USED, max_usd_per_hour=36)
        assert own_row(work, **HALF_USED, max_usd_per_hour=35.9) is None


@pytest.mark.parametrize("work", ["batch job", "training job"])
def test_a_job_pays_for_porting_once_and_not_by_the_hour(work):
    row = own_row(work, **HALF_USED, max_usd_per_hour=16)
    assert row.usd_per_hour == 16
    for end in ("value", "low", "high"):
        assert getattr(row.usd, end) == approx(16 * getattr(row.hours, end) + 262_800)


def test_a_service_costs_the_same_over_the_years_in_every_command(quote, tmp_path):
    terms = {"price_list": quote(2), "porting_usd": 26_280}
    total = 2 * 2.5 * HOURS + 26_280
    assert own_row("service", **terms).usd_per_month * 36 == approx(total)
    assert planned("service", tmp_path, **terms).mix.usd.value == approx(total)
    assert gpusel.tco("mi300x", model="llama-8b", requests_per_s=0.1, **terms).rows[0].rent_usd == approx(total)
