"""A quote's minimum is a floor, and can make it dearer for a small fleet than a higher rate without one."""

import pytest

import gpusel


@pytest.fixture
def quotes(tmp_path):
    path = tmp_path / "quotes.csv"
    path.write_text("gpu,usd_per_hour,provider,min_gpus\nh200,2,Bulk,32\nh200,3,Retail,\n")
    return path


# 32 cards at $2 cost as much as 21.3 at $3. Past its minimum, Bulk sells whole nodes.
@pytest.mark.parametrize(
    ("needed", "provider", "cards", "usd_per_hour"),
    [(1, "Retail", 1, 3), (21, "Retail", 21, 63), (22, "Bulk", 32, 64), (33, "Bulk", 40, 80)],
)
def test_a_fleet_takes_the_quote_with_the_lowest_bill(quotes, needed, provider, cards, usd_per_hour):
    row = gpusel.recommend("llama-8b", gpu="h200", requests_per_s=1, min_replicas=needed, price_list=quotes).rows[0]
    assert (row.price.provider, row.gpu_count, row.usd_per_hour) == (provider, cards, usd_per_hour)


def test_a_limit_below_a_minimum_leaves_the_other_quote(quotes):
    row = gpusel.recommend("llama-8b", gpu="h200", objective="throughput", max_gpus=24, price_list=quotes).rows[0]
    assert (row.price.provider, row.gpu_count, row.usd_per_hour) == ("Retail", 24, 72)


@pytest.mark.parametrize(("asked", "provider", "cards"), [(8, "Retail", 8), (24, "Bulk", 32), (40, "Bulk", 40)])
def test_a_cluster_does_so_too(quotes, asked, provider, cards):
    row = gpusel.train("llama-8b", gpu="h200", gpu_count=asked, price_list=quotes).rows[0]
    assert (row.price.provider, row.gpu_count) == (provider, cards)


def test_a_job_is_never_sized_below_the_minimum_of_its_quote(quotes):
    row = gpusel.train("llama-8b", gpu="h200", tokens="10B", price_list=quotes).rows[0]
    assert (row.price.provider, row.gpu_count >= 32) == ("Bulk", True)
