"""A pool of schedulers behind a router that picks the one with the fewest requests."""

import math
from collections.abc import Callable, Sequence
from heapq import heappop, heappush

import numpy as np

from gpusel.engine.layout import as_independent
from gpusel.engine.memory import budget, max_num_seqs
from gpusel.engine.serving.pool import ServingPool
from gpusel.engine.simulation.demands import demands_of, view
from gpusel.engine.simulation.requests import Floats, Requests
from gpusel.engine.simulation.scheduler import NOT_YET, Policy, Scheduler, Times
from gpusel.engine.simulation.step_table import step_table
from gpusel.specs.deployment import Pool, Setup

# It is told of each further batch of requests that a pool has been sent.
Progress = Callable[[int], None]
PROGRESS_BATCH = 20_000


def unheard(_requests: int) -> None:
    """Progress that nobody follows."""


class RoutedPool:
    """A lane is a replica, or one of a pipeline's micro-batches with its share of the cache."""

    def __init__(
        self, setup: Setup, pool: Pool, serving: ServingPool, requests: Requests, shared_prefix_tokens: int
    ) -> None:
        layout, count = as_independent(setup.model, pool).layout, len(requests.input_tokens)
        memory = budget(setup, layout).sharing(shared_prefix_tokens)
        policy = Policy(
            max_num_seqs=min(math.ceil(max_num_seqs(setup, layout) / layout.pp), count),
            max_num_batched_tokens=int(serving.work.max_num_batched_tokens),
            attention_dp=layout.attention_dp,
            room_bytes=memory.decoding_room_bytes(serving.request.input_tokens) * layout.attention_dp / layout.pp,
            query_tokens=1 + serving.draft_tokens,
            accepted_tokens=serving.accepted_tokens,
            prefill_first=setup.engine.prefill_first,
            reserve=setup.engine.output_reserve,
        )
        table = step_table(serving, policy.max_num_seqs)
        if pool.role == "prefill":
            policy = policy._replace(busy_share=serving.constants.prefill_use, host_s=serving.prefill_host_s)
        if pool.role == "decode":
            table = table._replace(held_back_s=[0.0] * len(table.held_back_s))  # it has no prompts to gather
        self.demands = demands_of(serving, pool.role, table, memory, requests, shared_prefix_tokens)
        self.quickest_step_s = table.decode_s[1]
        self.times = Times(*(view(np.full(count, NOT_YET)) for _ in Times._fields))
        self.lanes = [
            Scheduler(policy, table, self.demands, self.times) for _ in range(min(serving.replicas * layout.pp, count))
        ]
        self.loads = [0] * len(self.lanes)
        # For each lane, a time before which it finishes nothing. The heap also keeps those that are out of date.
        self.change_s = [math.inf] * len(self.lanes)
        self.changes: list[tuple[float, int]] = []

    @property
    def next_change_s(self) -> float:
        return self.changes[0][0] if self.changes else math.inf

    def send(self, request: int, ready_s: float) -> None:
        lane = self.loads.index(min(self.loads))
        self.loads[lane] += 1
        self.times.ready_s[request] = ready_s
        self.lanes[lane].waiting.append(request)
        self._expect(lane, ready_s + (self.demands.steps[request] - 1) * self.quickest_step_s)

    def advance_next(self, until_s: float) -> Sequence[int]:
        """Runs the lane whose change comes first, and returns the requests that it finished."""
        change_s, lane = heappop(self.changes)
        if change_s != self.change_s[lane]:
            return ()
        scheduler = self.lanes[lane]
        scheduler.run_until(until_s)
        finished, scheduler.finished = scheduler.finished, []
        self.loads[lane] -= len(finished)
        self.change_s[lane] = math.inf
        self._expect(lane, max(scheduler.next_change_s(), until_s))
        return finished

    def run(self, ready_s: Floats, progress: Progress) -> None:
        """Where every request's time is known beforehand."""
        in_order, times_s = np.argsort(ready_s, kind="stable"), view(ready_s)
        for start in range(0, len(in_order), PROGRESS_BATCH):
            requests = in_order[start : start + PROGRESS_BATCH].tolist()
            if len(self.lanes) == 1:
                self._run_alone(requests, ready_s)
            else:
                for request in requests:
                    time_s = times_s[request]
                    while self.changes and self.changes[0][0] < time_s:
                        self.advance_next(time_s)
                    self.send(request, time_s)
            progress(len(requests))
        for scheduler in self.lanes:
            scheduler.run_until(math.inf)

    def _run_alone(self, requests: list[int], ready_s: Floats) -> None:
        """With nothing to choose between, requests can be queued ahead of their time."""
        scheduler = self.lanes[0]
        np.asarray(self.times.ready_s)[requests] = ready_s[requests]
        scheduler.waiting.extend(requests)
        scheduler.run_until(float(ready_s[requests[-1]]))
        scheduler.finished.clear()

    def _expect(self, lane: int, change_s: float) -> None:
        if change_s < self.change_s[lane]:
            self.change_s[lane] = change_s
            heappush(self.changes, (change_s, lane))
