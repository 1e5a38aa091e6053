"""Separate pools. A step takes 10 ms, 1 ms for each sequence and 0.1 ms for each prompt token; requests are 500/100."""

import pytest
from pytest import approx
from toy_serving import linear_pool

from gpusel.engine.serving.split import Handoff, Prefill, decoding, handoff, prefill_queue, serve_split, with_handoff


def test_a_prefill_pool_works_in_full_steps():
    # Alone, a prompt takes 60 ms. A full step takes two of them in 110.
    queue = prefill_queue(linear_pool(replicas=3, prefill_wait=1, handoff_ms=40))
    assert queue == approx((0.100, 3 / 0.055, (0.060 + 0.110) / 2))


def test_the_host_can_be_a_prefill_pools_limit():
    assert prefill_queue(linear_pool(prefill_request_ms=55)).requests_per_s == approx(1 / (0.055 * 2**0.5))


def test_its_wait_grows_as_a_queues_does():
    queue = Prefill(idle_ttft_s=0.1, requests_per_s=20, wait_s=0.2)
    assert [queue.ttft_s(rate) for rate in (0, 10, 15)] == approx([0.1, 0.3, 0.7])
    assert [queue.rate_within(ttft_s) for ttft_s in (0.09, 0.3, 0.7)] == approx([0, 10, 15])


@pytest.mark.parametrize(
    ("receivers", "senders", "seconds", "sender_s"), [(8, 2, 0.004, 0.004), (1, 4, 0.001, 0.00025)]
)
def test_a_cache_crosses_at_the_pace_of_the_narrower_side(receivers, senders, seconds, sender_s):
    assert handoff(10e9, 10e6, receivers, senders) == approx((seconds, sender_s))


def test_the_links_can_be_the_limit():
    queue = with_handoff(Prefill(0.1, 20, 0.2), Handoff(seconds=0.5, sender_s=0.25), sending_groups=2)
    assert queue == approx((0.6, 8, 0.2))


def test_a_decode_pool_has_no_stalls():
    point = decoding(linear_pool(replicas=2), 20.0)
    assert (point.tpot_s, point.tokens_per_s) == approx((0.020, 1000))


def test_littles_law_shares_the_requests_between_the_pools():
    # 10 that decode finish 5 a second, which keeps 2.5 in a prefill pool that takes half a second.
    point = serve_split(Prefill(0.5, 1e6, 0.0), linear_pool(), 12.5)
    assert (point.running, point.tokens_per_s, point.ttft_s) == approx((10, 500, 0.5), rel=0.01)


def test_the_slower_pool_sets_the_pace():
    # Two requests a second keep r decoding, where r = 2 x 100 x (10 + r) ms: 2.5. The other 97.5 wait.
    point = serve_split(Prefill(0.5, 2.0, 0.0), linear_pool(), 100.0)
    assert (point.running, point.tokens_per_s, point.ttft_s) == approx((2.5, 200, 97.5 / 2), rel=0.01)
