"""Requests on their way through a deployment's pools."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.serving.split import handoff_of
from gpusel.engine.simulation.demands import view
from gpusel.engine.simulation.pool import PROGRESS_BATCH, Progress, RoutedPool, unheard
from gpusel.engine.simulation.requests import ClosedLoop, Floats, Requests, normal_at, shuffled_shares
from gpusel.specs.deployment import Deployment

# The host's part of TTFT varies by this much, in log units. It is set from the tails of the published runs.
_HOST_JITTER = 0.4
_INSTANT_S = 1e-6


class Timeline(NamedTuple):
    """By request."""

    arrival_s: Floats
    first_token_s: Floats
    finish_s: Floats
    waits_s: tuple[Floats, ...]  # to be admitted, in each pool
    preemptions: int


class SimulatedDeployment:
    """It can be run once."""

    def __init__(
        self,
        deployment: Deployment,
        serving: Sequence[ServingPool],
        requests: Requests,
        seed: int = 0,
        shared_prefix_tokens: int = 0,
        reload_s: Floats | float = 0.0,
    ) -> None:
        """`serving` has each pool's work and constants, and `reload_s` fetches prefixes from the host."""
        setup, first = deployment.setup, serving[0]
        self.count = len(requests.input_tokens)
        self.pools = [
            RoutedPool(setup, pool, serving_pool, requests, shared_prefix_tokens)
            for pool, serving_pool in zip(deployment.pools, serving, strict=True)
        ]
        jitter = np.exp(_HOST_JITTER * normal_at(shuffled_shares(self.count, seed, "jitter")))
        self.delay_s = first.arrival_s(requests.input_tokens, jitter) + reload_s
        self.handoff_s, self.links_busy_s = np.zeros(self.count), np.zeros(self.count)
        self.links_free_s = 0.0
        if deployment.prefill:
            sent = handoff_of(setup, deployment.prefill.layout, deployment.decode.layout, requests.input_tokens)
            self.handoff_s += sent.seconds + first.handoff_setup_s
            # The pool's links are taken as one queue.
            self.links_busy_s += sent.sender_s / (first.work.attention_dp * first.replicas)

    def run(self, load: Floats | ClosedLoop, progress: Progress = unheard) -> Timeline:
        """`load` is each request's time of arrival, or a closed loop."""
        if isinstance(load, ClosedLoop):
            arrival_s = self._run_closed_loop(load, progress)
        else:
            arrival_s = load
            self._run_arrivals(load, progress)
        last = self.pools[-1].times
        return Timeline(
            arrival_s=arrival_s,
            first_token_s=np.asarray(last.first_token_s),
            finish_s=np.asarray(last.finish_s),
            waits_s=tuple(np.asarray(pool.times.admitted_s) - np.asarray(pool.times.ready_s) for pool in self.pools),
            preemptions=sum(lane.preemptions for pool in self.pools for lane in pool.lanes),
        )

    def _run_arrivals(self, arrival_s: Floats, progress: Progress) -> None:
        """Nothing feeds back, so each pool can be run to its end in turn."""
        *prefill, decode = self.pools
        ready_s = arrival_s + self.delay_s
        for pool in prefill:
            pool.run(ready_s, unheard)
            prefilled_s = np.asarray(pool.times.finish_s)
            for request in np.argsort(prefilled_s, kind="stable").tolist():
                ready_s[request] = self._handed_over_s(request, pool.times.finish_s[request])
        decode.run(ready_s, progress)

    def _run_closed_loop(self, loop: ClosedLoop, progress: Progress) -> Floats:
        arrival_s = np.zeros(self.count)
        sent_s, delay_s = view(arrival_s), view(self.delay_s)
        pauses_s = view(np.zeros(self.count) if loop.think_time_s is None else loop.think_time_s)
        unsent = iter(range(self.count))
        on_the_way: list[tuple[float, int, int]] = []  # when, to which pool, and which request

        def send_next(now_s: float) -> None:
            if (request := next(unsent, None)) is not None:
                sent_s[request] = now_s + pauses_s[request]
                heappush(on_the_way, (sent_s[request] + delay_s[request], 0, request))
                if (request + 1) % PROGRESS_BATCH == 0:
                    progress(PROGRESS_BATCH)

        for _ in range(min(loop.concurrency, self.count)):
            send_next(0.0)
        first, last = self.pools[0], self.pools[-1]
        while on_the_way or first.changes or last.changes:
            pool = first if first.next_change_s <= last.next_change_s else last
            change_s = pool.next_change_s
            if on_the_way and on_the_way[0][0] <= change_s:
                time_s, pool_index, request = heappop(on_the_way)
                self.pools[pool_index].send(request, time_s)
                continue
            for request in pool.advance_next(change_s + _INSTANT_S):
                finish_s = pool.times.finish_s[request]
                if pool is last:
                    send_next(finish_s)
                else:
                    heappush(on_the_way, (self._handed_over_s(request, finish_s), 1, request))
        return arrival_s

    def _handed_over_s(self, request: int, prefilled_s: float) -> float:
        self.links_free_s = max(self.links_free_s, prefilled_s) + self.links_busy_s.item(request)
        return float(max(prefilled_s + self.handoff_s.item(request), self.links_free_s))
