import heapq
import random
import statistics

import pytest

from gpusel.engine.serving.queueing import largest_where, median_wait_s


@pytest.mark.parametrize(("servers", "utilization"), [(1, 0.3), (1, 0.85), (20, 0.7), (20, 0.95)])
def test_the_median_wait_matches_a_simulation(servers, utilization):
    draw, now, free, waits = random.Random(1), 0.0, [0.0] * servers, []
    for _ in range(100_000):
        now += draw.expovariate(utilization * servers)
        start = max(now, heapq.heappop(free))
        heapq.heappush(free, start + 1)
        waits.append(start - now)
    assert median_wait_s(utilization, servers, 1) == pytest.approx(statistics.median(waits), rel=0.25, abs=0.01)


def test_the_search_stays_on_the_side_that_holds():
    assert 0.999 * 2**0.5 <= largest_where(lambda x: x * x <= 2, 0.01, 100, 1e-3) <= 2**0.5
    assert largest_where(lambda x: True, 1, 7, 1e-3) == 7
