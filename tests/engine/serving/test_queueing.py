import heapq
import math
import random
import statistics

import pytest
from pytest import approx
from toy_serving import MS, constants_of, estimate_with, linear_pool

from gpusel.engine.roots import largest_where
from gpusel.engine.serving.load import serve
from gpusel.engine.serving.queueing import under_arrivals, wait_s


@pytest.mark.parametrize(("servers", "utilization"), [(1, 0.3), (1, 0.85), (20, 0.7), (20, 0.95)])
def test_the_median_wait_matches_a_simulation(servers, utilization):
    draw, now, free, waits = random.Random(1), 0.0, [0.0] * servers, []
    for _ in range(100_000):
        now += draw.expovariate(utilization * servers)
        start = max(now, heapq.heappop(free))
        heapq.heappush(free, start + 1)
        waits.append(start - now)
    assert wait_s(utilization, servers, 1) == approx(statistics.median(waits), rel=0.25, abs=0.01)


def test_the_search_stays_on_the_side_that_holds():
    assert 0.999 * 2**0.5 <= largest_where(lambda x: x * x <= 2, 0.01, 100, 1e-3) <= 2**0.5
    assert largest_where(lambda x: True, 1, 7, 1e-3) == 7


@pytest.mark.parametrize(
    ("utilization", "servers", "expected_s"),
    [
        (0.5, 1, 0),  # half of the requests do not wait
        (0.75, 1, math.log(2 * 0.75) * 20),  # those who wait do so for 10 / (2 x 0.25) on average
        (0.75, 7, 0),  # with seven servers, 0.75 cubed of them wait
        (0.9, 7, math.log(2 * 0.729) * 10 / (2 * 7 * 0.1)),
    ],
)
def test_the_median_wait_for_a_service_of_ten_seconds(utilization, servers, expected_s):
    assert wait_s(utilization, servers, 10) == approx(expected_s)


def arriving(in_flight, max_running, prefill_s=0.05, micro_batches=1):
    """At a batch that makes 400 tokens a second for 10 requests of 100, so that each stays 2.5 s. TTFT is 70 ms."""
    joined = serve(linear_pool(), 10)._replace(prefill_s=prefill_s, micro_batches=micro_batches)
    return under_arrivals(joined, in_flight, max_running, 1, linear_pool().request)


def test_the_rate_follows_from_littles_law():
    assert arriving(9, max_running=100).tokens_per_s == approx(9 / 2.5 * 100)


def test_with_room_to_spare_the_median_request_does_not_queue():
    point = arriving(9, max_running=100)
    # It meets 9 others' prompts on average, which take 4.5 ms a token. The median of such a count is a little lower.
    assert (point.ttft_s, point.tpot_s) == approx((70 * MS, (20 + 4.5 * (1 - 1 / (9 * 9)) ** 3) * MS))


def test_the_wait_for_room_in_the_batch_is_in_ttft():
    # 17 places at 95%: a request waits with a chance of 0.95 to the fifth.
    expected_s = math.log(2 * 0.95**5) * 2.5 / (2 * 17 * 0.05)
    assert arriving(0.95 * 17, max_running=17).ttft_s == approx(70 * MS + expected_s)


def test_the_wait_for_other_prompts_is_in_ttft():
    # 3 prompts a second of 0.25 s each keep the engine 75% busy.
    expected_s = math.log(2 * 0.75) * 0.25 / (2 * 0.25)
    assert arriving(7.5, max_running=100, prefill_s=0.25).ttft_s == approx(70 * MS + expected_s)


def test_each_micro_batch_takes_in_prompts():
    # 3 prompts a second of 2.1 s each keep 7 of them 90% busy.
    expected_s = math.log(2 * 0.9**3) * 2.1 / (2 * 7 * 0.1)
    assert arriving(7.5, max_running=100, prefill_s=2.1, micro_batches=7).ttft_s == approx(70 * MS + expected_s)


def test_the_wait_for_other_prompts_stops_growing_at_97_percent():
    expected_s = math.log(2 * 0.97) * 1 / (2 * 0.03)
    assert arriving(7.5, max_running=100, prefill_s=1).ttft_s == approx(70 * MS + expected_s)


@pytest.fixture
def one_at_a_time(monkeypatch):
    """`estimate` for a replica that serves one request at a time, in 10 steps of 10 s.

    The cache has room for 9.4 GB, and a request takes 6. All else in a step comes to under a thousandth of it.
    """
    lengths = {"input_tokens": 300_000, "cached_input_tokens": 300_000, "output_tokens": 10}
    options = {"tp": 1, "memory_utilization": 1, **lengths}
    return lambda rate: estimate_with(monkeypatch, constants_of(step_us=10e6), requests_per_s=rate, **options)


@pytest.mark.parametrize(("utilization", "expected_s"), [(0.25, 0), (0.75, math.log(2 * 0.75) * 100 / (2 * 0.25))])
def test_estimate_counts_the_queue_in_ttft(one_at_a_time, utilization, expected_s):
    row = one_at_a_time(utilization / 100)
    assert row.ttft_ms.value * MS == approx(10 + expected_s, rel=0.01)
    assert row.tpot_ms.value * MS == approx(10, rel=0.001)


def test_estimate_calls_a_replica_overloaded_past_97_percent(one_at_a_time):
    row = one_at_a_time(0.98 / 100)
    assert (row.status, row.max_requests_per_s) == ("overloaded", approx(0.97 / 100, rel=0.001))


def test_under_arrivals_a_request_joins_those_in_flight(monkeypatch):
    # With 4 in flight, a request is one of 5 and steps in 5 s. It stays for 10 steps, so 4 arrive in 50 s.
    lengths = {"input_tokens": 1, "output_tokens": 10}
    row = estimate_with(monkeypatch, constants_of(sequence_us=1e6), requests_per_s=4 / 50, **lengths)
    assert row.tpot_ms.value * MS == approx(5, rel=0.01)
