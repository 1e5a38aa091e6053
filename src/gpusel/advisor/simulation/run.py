"""One run of a deployment, and whether it met the targets."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gpusel.advisor.serving.closed_form import ClosedForm
from gpusel.advisor.simulation.sending import Replay, drawn, drawn_times, replay_count, replayed, whole
from gpusel.engine.memory import budget
from gpusel.engine.serving.load import OperatingPoint
from gpusel.engine.simulation.cluster import SimulatedDeployment, Timeline
from gpusel.engine.simulation.outcome import Outcome, outcome_of
from gpusel.engine.simulation.pool import Progress, unheard
from gpusel.engine.simulation.requests import ClosedLoop, Floats, Requests, exponential, shuffled_shares
from gpusel.specs.finding import Finding
from gpusel.specs.workload import Targets
from gpusel.units import MS_PER_S

STEADY_REQUESTS = 8000  # that count: 80 of them lie beyond the p99
# In requests in flight: the load builds up over more than one stay, and the last to come see it drain.
_WARM_UP, _COOL_DOWN = 1.5, 0.75
_MANY_REFUSED = 0.01
_BACKLOG = 0.02  # of the run's length: a wait that the last tenth of the requests all have is a queue that grows


class OfferedLoad(NamedTuple):
    """The load of a run: a rate, a closed loop or a replay. A closed loop may take its lengths from a replay."""

    requests_per_s: float | None = None
    concurrency: int | None = None
    think_time_s: float = 0.0
    replay: Replay | None = None
    starts_together: bool = True
    requests: int | None = None  # all of which count; None for enough to be steady
    steady_requests: int = STEADY_REQUESTS
    may_repeat: bool = True  # a replay that is too short to be steady
    seed: int = 0
    context: int | None = None  # past which requests are refused; None for as much as the model and the cache take


@dataclass(frozen=True, eq=False)
class Run:
    form: ClosedForm
    offer: OfferedLoad
    sent: Requests
    arrival_s: Floats | None  # of those, where it was known beforehand
    is_served: NDArray[np.bool_]
    longest_tokens: int
    # The rest is of those that were served.
    timeline: Timeline | None  # None where all were refused
    counted: slice | None  # None for all

    @property
    def refused_requests(self) -> int:
        return int((~self.is_served).sum())

    @property
    def refusals(self) -> Finding | None:
        """Where they are so many that no latency or size should be read without them."""
        share = self.refused_requests / len(self.is_served)
        if share <= _MANY_REFUSED:
            return None
        return Finding("simulation.many_refused", share=share, tokens=self.longest_tokens)

    @cached_property
    def outcome(self) -> Outcome:
        return self.outcome_of(self.counted)

    def outcome_of(self, counted: slice | None) -> Outcome:
        assert self.timeline is not None
        outcome = outcome_of(self.timeline, self.sent.output_tokens[self.is_served], counted)
        return outcome._replace(ttft_s=outcome.ttft_s * self.form.correction.residuals.ttft)

    @property
    def cached_input_share(self) -> float:
        return float(self.sent.cached_input_tokens[self.is_served].sum() / self.sent.input_tokens[self.is_served].sum())

    def is_overloaded(self, pool: int | None = None) -> bool:
        """Whether the queue in front of a pool, or of any, was still growing when the last request came."""
        if self.timeline is None or self.offer.concurrency:
            return False
        waits_s = self.timeline.waits_s if pool is None else [self.timeline.waits_s[pool]]
        usual_s = 2 * self.form.with_in_flight(self.form.max_in_flight).unscheduled_s + float(
            self.form.pool.lone_prefill_s
        )
        last = slice(-max(len(self.timeline.arrival_s) // 10, 1), None)
        return any(wait_s[last].min() > _BACKLOG * self.timeline.arrival_s[-1] + usual_s for wait_s in waits_s)

    def usage(self, targets: Targets) -> float:
        """The larger of the latencies as a share of its target."""
        if self.timeline is None:
            return math.inf
        ttft_share = self.outcome.ttft_at(targets.percentile) * MS_PER_S / (targets.max_ttft_ms or math.inf)
        tpot_share = (self.outcome.tpot_at(targets.percentile) or 0) * MS_PER_S / (targets.max_tpot_ms or math.inf)
        return max(ttft_share, tpot_share)

    def within_targets_share(self, targets: Targets) -> float:
        """A request that was refused is not."""
        is_late = self.outcome.ttft_s * MS_PER_S > (targets.max_ttft_ms or math.inf)
        is_slow = self.outcome.tpot_s * MS_PER_S > (targets.max_tpot_ms or math.inf)
        return float((~(is_late | is_slow)).mean() * self.is_served.mean())


class Schedule(NamedTuple):
    requests: int
    warm_up: int = 0
    cool_down: int = 0


def schedule_of(form: ClosedForm, offer: OfferedLoad, expected: OperatingPoint) -> Schedule:
    """`expected` is the closed form's view of the same load."""
    if offer.requests:
        return Schedule(offer.requests)
    in_flight = offer.concurrency or form.requests_per_s(expected) * form.latency_s(expected)
    # Long answers are slow to reach their steady number.
    stay = in_flight * form.pool.request.output_size_bias**0.5
    warm_up, cool_down = math.ceil(_WARM_UP * stay), math.ceil(_COOL_DOWN * in_flight)
    steady = warm_up + max(offer.steady_requests, math.ceil(in_flight * offer.steady_requests / 2000)) + cool_down
    if offer.replay is None:
        return Schedule(steady, warm_up, cool_down)
    once = replay_count(offer.replay, 1)
    if not offer.may_repeat or once >= min(steady, 10 * warm_up):
        return Schedule(once)
    return Schedule(replay_count(offer.replay, steady), warm_up, cool_down)


def simulated(form: ClosedForm, offer: OfferedLoad, expected: OperatingPoint, progress: Progress = unheard) -> Run:
    deployment, conditions, schedule = form.deployment, form.conditions, schedule_of(form, offer, expected)
    limit = offer.context or form.setup.model.max_context
    longest = min(budget(form.setup, pool.layout).longest_context(limit) for pool in deployment.pools)
    arrival_s = None
    if conditions.mix.trace:
        replay = offer.replay or Replay(whole(conditions.mix.trace))
        sent, arrival_s = replayed(conditions, replay, schedule.requests, offer.seed)
    else:
        # Lengths past the p99 are our own guess, and so are not refused unless the user set the limit.
        sent = drawn(conditions, schedule.requests, offer.seed, math.inf if offer.context else longest)
        if offer.requests_per_s:
            arrival_s = drawn_times(conditions, schedule.requests, offer.requests_per_s, offer.seed)
    if offer.concurrency:
        arrival_s = None

    is_served = sent.input_tokens + sent.output_tokens <= longest
    served = sent if is_served.all() else Requests(*(column[is_served] for column in sent))
    count = len(served.input_tokens)
    if not count:
        return Run(form, offer, sent, arrival_s, is_served, longest, None, None)
    shared_tokens = form.lengths.shared_prefix_tokens
    cluster = SimulatedDeployment(
        deployment, form.pools, served, offer.seed, shared_tokens, _reload_s(form, expected, served, offer.seed)
    )
    load = _closed_loop(form, offer, expected, count) if arrival_s is None else arrival_s[is_served]
    counted = None
    if schedule.warm_up and count > schedule.warm_up + schedule.cool_down + 1:
        counted = slice(schedule.warm_up, count - schedule.cool_down)
    return Run(form, offer, sent, arrival_s, is_served, longest, cluster.run(load, progress), counted)


def _closed_loop(form: ClosedForm, offer: OfferedLoad, expected: OperatingPoint, count: int) -> ClosedLoop:
    concurrency = offer.concurrency or 1
    pauses_s = exponential(count, offer.think_time_s, offer.seed, "pauses")
    if not offer.starts_together:
        first = min(concurrency, count)
        pauses_s[:first] += form.latency_s(expected) * shuffled_shares(first, offer.seed, "starts")
    return ClosedLoop(concurrency, pauses_s)


def _reload_s(form: ClosedForm, expected: OperatingPoint, requests: Requests, seed: int) -> Floats | float:
    keeping = form.service.keeping
    if keeping is None or not keeping.host_bytes:
        return 0.0
    share = keeping.host_share(expected.running, form.requests_per_s(expected))
    is_on_host = shuffled_shares(len(requests.input_tokens), seed, "host") < share
    own_tokens = np.maximum(requests.cached_input_tokens - form.lengths.shared_prefix_tokens, 0)
    return np.asarray(is_on_host * own_tokens * keeping.token_bytes / keeping.host_bytes_per_s)
