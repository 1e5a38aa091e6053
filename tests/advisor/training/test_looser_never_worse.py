"""A looser deadline or a higher limit never gets a worse answer, and no size wins by a larger batch."""

import math
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import gpusel
from gpusel.advisor.training.sizes import sizes
from gpusel.catalog.gpus import built_in_gpu, built_in_gpu_names
from gpusel.specs.training import Fixed


def with_experts(name, count):
    model = gpusel.get_model(name)
    groups = []
    for group in model.layers:
        part = group.feed_forward
        if part.kind == "experts":
            part = part.model_copy(update={"experts": count})
        groups.append(dict(group) | {"feed_forward": part})
    return model.replace(layers=groups)


# With its experts in 16 bits, this needs seven cards.
MODEL = with_experts("glm-5.2", 76)
# The usual batch is 2**19 / 32,768 = 16 sequences, and CP splits each at most 16 ways: 256 GPUs can keep to it.
LONG_QLORA = {"model": MODEL, "gpu": "h100-nvl", "method": "qlora", "tokens": "10B", "seq_len": "32k"}
PRICED = {"price": 2, "node_kw": 8, "node_price_usd": 200_000}

jobs = st.fixed_dictionaries(
    {
        "model": st.sampled_from(["llama-3.1-8b", "llama-3.1-70b", "qwen3-30b-a3b", "glm-5.2"]),
        "gpu": st.sampled_from(list(built_in_gpu_names())),
        "method": st.sampled_from(["full", "lora", "qlora"]),
        "seq_len": st.sampled_from([4096, 32768, 131072]),
        "tokens": st.sampled_from(["1B", "10B"]),
    }
)
# In units of which one buys about a card.
limits = st.sampled_from([("max_gpus", 1), ("max_usd_per_hour", 2), ("max_power_kw", 1), ("budget_usd", 25_000)])
quick = settings(max_examples=12)


def row(**options):
    return gpusel.train(**options).rows[0]


def assert_never_rises(rows, figure):
    figures = [getattr(row, figure).value if row.status == "ok" else math.inf for row in rows]
    for tighter, looser in pairwise(figures):
        assert looser <= tighter * (1 + 1e-9)


@quick
@given(jobs, st.sampled_from([("cost", "usd"), ("power", "kwh")]))
def test_a_looser_deadline_never_costs_more(job, goal):
    objective, figure = goal
    deadlines = (1, 4, 15, 60, 250, 1000, 5000)
    assert_never_rises([row(**job, **PRICED, objective=objective, deadline_hours=hours) for hours in deadlines], figure)


@quick
@given(jobs, limits, st.sampled_from([30, 1000]))
def test_a_higher_limit_never_costs_more(job, limit, hours):
    name, per_card = limit
    rows = [row(**job, **PRICED, deadline_hours=hours, **{name: per_card * n}) for n in (8, 50, 136, 152, 900, 16384)]
    assert_never_rises(rows, "usd")


@quick
@given(jobs, limits)
def test_a_higher_limit_is_never_slower(job, limit):
    name, per_card = limit
    counts = (7, 128, 136, 152, 248, 1000, 1016, 16384)
    rows = [row(**job, **PRICED, objective="throughput", **{name: per_card * n}) for n in counts]
    assert_never_rises(rows, "hours")


def test_a_tight_deadline_does_not_buy_a_cheap_run_with_a_huge_batch():
    rows = [row(**LONG_QLORA, deadline_hours=hours) for hours in (107, 200, 214, 428)]
    assert [row.status for row in rows] == ["overloaded", "ok", "ok", "ok"]
    assert max(row.global_batch for row in rows) == 16
    costs = [row.usd.value for row in rows]
    assert costs == sorted(costs, reverse=True)


def test_the_larger_batch_that_a_late_row_names_meets_the_deadline():
    late = row(**LONG_QLORA, deadline_hours=107)
    batch, count, hours = re.search(r"global_batch=(\d+)`, with which (\d+) GPUs .* (\d+) hours", late.reason).groups()
    assert row(**LONG_QLORA, global_batch=batch, gpu_count=count).hours.value == approx(int(hours), abs=0.5)
    assert row(**LONG_QLORA, deadline_hours=107, global_batch=batch).status == "ok"


def test_speed_stops_at_the_usual_batch_and_says_so():
    fastest = row(**LONG_QLORA, objective="throughput", max_gpus=4096)
    assert (fastest.gpu_count, fastest.global_batch) == (256, 16)
    assert any("give `global_batch=" in reason for reason in fastest.reasons)


def test_a_given_size_goes_past_the_usual_batch_by_as_little_as_it_can():
    within, past = (row(**LONG_QLORA, gpu_count=count) for count in (256, 288))
    assert past.global_batch == 288 / 16
    assert past.usd.value == approx(within.usd.value, rel=0.05)


def test_where_no_size_keeps_to_the_usual_batch_the_least_batch_competes():
    # One micro-batch is already twice the usual 128 sequences.
    job = {"model": "llama-3.2-1b", "gpu": "b200", "method": "lora", "tokens": "10B", "micro_batch": 256}
    fastest = row(**job, objective="throughput", max_gpus=1024)
    assert (fastest.status, fastest.global_batch) == ("ok", 256)


def test_a_cluster_too_small_for_the_usual_batch_is_named_where_the_limit_allows_no_other():
    # The data is four sequences. Seven cards need one each, where eight can share four in pairs.
    job = LONG_QLORA | {"tokens": 4 * 4096, "seq_len": 4096, "deadline_hours": 1, "max_gpus": 7}
    over_limit = row(**job)
    assert (over_limit.status, over_limit.gpu_count, over_limit.global_batch) == ("overloaded", 8, 4)
    assert "give `global_batch=7`, with which 7 GPUs" in over_limit.reason
    assert row(**job, global_batch=7).status == "ok"


@pytest.mark.parametrize(
    ("job", "usual_tokens", "deadlines"),
    [
        ({"model": "llama-3.1-405b", "gpu": "b200", "tokens": "1T", "precision": "fp8"}, 2**24, (45, 300, 5000)),
        ({"model": "qwen3-30b-a3b", "gpu": "mi250", "tokens": "10B", "method": "lora"}, 2**19, (20, 300)),
    ],
)
def test_the_answer_is_the_best_of_all_sizes_asked_one_by_one(job, usual_tokens, deadlines):
    every = [row(**job, price=2, gpu_count=count) for count in sizes(built_in_gpu(job["gpu"]), Fixed())]
    usual = [row for row in every if row.fits and row.global_batch * 4096 <= usual_tokens]
    for hours in deadlines:
        least_usd = min(row.usd.value for row in usual if row.hours.value <= hours)
        assert row(**job, price=2, deadline_hours=hours).usd.value == approx(least_usd)
    for max_gpus in (200, 5000):
        least_hours = min(row.hours.value for row in usual if row.gpu_count <= max_gpus)
        assert row(**job, objective="throughput", max_gpus=max_gpus).hours.value == approx(least_hours)
