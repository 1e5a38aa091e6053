"""The closed form's fleet, sized again by simulation. Every fleet gets the same random numbers."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from gpusel.advisor.recommend.fleet import Confirmation, Fleet
from gpusel.advisor.recommend.screen import DECODE_WAIT_SHARE
from gpusel.advisor.serving.closed_form import Capacity, ClosedForm
from gpusel.advisor.serving.traffic import Arrivals, RequestRate
from gpusel.advisor.simulation.run import STEADY_REQUESTS, OfferedLoad, Run, simulated
from gpusel.advisor.simulation.sending import Replay, busiest, sized_stretch, whole
from gpusel.engine.roots import largest_within
from gpusel.specs.deployment import Pool
from gpusel.units import MS_PER_S

_MOST_GROWTH = 16  # times the closed form's fleet, past which it is taken never to meet the targets
_NEAR_RATIO = 0.9
_TOO_MANY_IN_FLIGHT = 20_000  # past which a run takes many seconds
_OVERLOADED = 4.0  # stands for the usage of a run whose queue grows


class Effort(NamedTuple):
    steady_requests: int
    # A router's replicas are alike, so a part of a large fleet gets its part of the load. Fewer share less.
    max_replicas: int
    max_in_flight: int
    trace_requests: int
    tolerance: float


QUICK = Effort(steady_requests=1000, max_replicas=3, max_in_flight=400, trace_requests=3000, tolerance=0.08)
THOROUGH = Effort(STEADY_REQUESTS, max_replicas=32, max_in_flight=4000, trace_requests=200_000, tolerance=0.03)


def confirmed(fleet: Fleet, effort: Effort) -> Fleet | None:
    """None where no size met the targets in a run."""
    if isinstance(fleet.query.traffic, Arrivals):
        return _under_arrivals(fleet, fleet.query.traffic, effort)
    return _in_a_closed_loop(fleet, effort)


def _under_arrivals(fleet: Fleet, traffic: Arrivals, effort: Effort) -> Fleet | None:
    query, closed = fleet.query, fleet.closed_form_fleet
    design_rate = traffic.design_requests_per_s(closed.capacity)
    run_of = cache(lambda pools, rate: _part_of_fleet(closed, pools, rate, effort))
    pools = fleet.needed_pools
    # What a prefill pool needs does not depend on the pool behind it.
    for index, pool in enumerate(pools):

        def usage(replicas: int, index: int = index, pools: tuple[Pool, ...] = pools) -> float:
            return _usage(fleet, run_of(_resized(pools, index, replicas), design_rate), index)

        highest = _MOST_GROWTH * closed.needed_pools[index].replicas
        replicas = _fewest(usage, pool.replicas, fleet.fewest_replicas(pool), highest, effort.tolerance)
        if replicas is None:
            return None
        pools = _resized(pools, index, replicas)

    capacity = _capacity(closed, pools, design_rate)
    sized = replace(closed, capacity=capacity, confirmation=Confirmation(closed, pools, effort is THOROUGH))
    assert sized.confirmation is not None

    def at_peak() -> Run:
        peak_rate = sized.copies * sized.peak_form.requests_per_s(sized.peak)
        run: Run = run_of(
            sized.deployment.pools, traffic.peak_requests_per_s if isinstance(traffic, RequestRate) else peak_rate
        )
        # By chance a lighter load can do a little worse, and then the figures are those that were confirmed.
        return run if run.usage(query.targets) <= 1 else run_of(pools, design_rate)

    return replace(sized, confirmation=sized.confirmation._replace(run=cache(at_peak)))


def _capacity(closed: Fleet, pools: tuple[Pool, ...], design_rate: float) -> Capacity:
    """The closed form's, kept between what the fleet served and what one replica fewer did not."""
    form, replicas = closed.form, pools[-1].replicas
    if len(pools) > 1:
        form = ClosedForm(form.deployment._replace(pools=pools), form.conditions, form.correction)
        in_flight = form.in_flight_at(design_rate)
        return Capacity(form, form.with_in_flight(in_flight), in_flight)
    rate = max(closed.capacity.requests_per_s, design_rate / replicas)
    if replicas > closed.fewest_replicas(pools[-1]):
        rate = min(rate, design_rate / (replicas - 0.5))
    return closed.capacity.scaled(rate / closed.capacity.requests_per_s)


def _part(pools: tuple[Pool, ...], in_flight: float, effort: Effort) -> tuple[Pool, ...]:
    """The replicas to simulate, in about the same ratio."""
    first, last = pools[0].replicas, pools[-1].replicas
    decoding = max(math.floor(min(effort.max_replicas, last * effort.max_in_flight / in_flight, last)), 1)
    # Rounded down, a prefill pool's part is never better off than the whole, and should not be much worse off.
    while first * decoding // last < _NEAR_RATIO * first * decoding / last:
        if in_flight * decoding / last > _TOO_MANY_IN_FLIGHT:
            break
        decoding += 1
    return tuple(pool._replace(replicas=max(pool.replicas * decoding // last, 1)) for pool in pools)


def _part_of_fleet(fleet: Fleet, pools: tuple[Pool, ...], requests_per_s: float, effort: Effort) -> Run:
    query, form = fleet.query, fleet.form
    part = _part(pools, requests_per_s * form.latency_s(fleet.capacity.point), effort)
    rate = requests_per_s * part[-1].replicas / pools[-1].replicas

    conditions = form.conditions._replace(percentile=50)
    part_form = ClosedForm(form.deployment._replace(pools=part), conditions, form.correction)
    part_form = part_form.settled(lambda trial: trial.at_rate(rate))
    replay = None
    if trace := query.mix.trace:
        stretch, share = sized_stretch(trace), rate / requests_per_s
        speed = requests_per_s / stretch.requests_per_s(trace)
        replay = Replay(busiest(trace, int(effort.trace_requests / share), stretch), speed, share)
    return simulated(
        part_form, _offer(fleet, effort)._replace(requests_per_s=rate, replay=replay), part_form.at_rate(rate)
    )


def _in_a_closed_loop(fleet: Fleet, effort: Effort) -> Fleet | None:
    """One copy, with as many in flight as meet the targets."""
    closed = fleet.closed_form_fleet
    form, point = closed.form, closed.capacity.point
    offer = _offer(fleet, effort)._replace(starts_together=False)
    if trace := fleet.query.mix.trace:
        offer = offer._replace(replay=Replay(busiest(trace, effort.trace_requests, whole(trace))))
    most, part_form, share = int(closed.capacity.in_flight), form, 1.0
    if form.deployment.prefill:
        in_flight = form.requests_per_s(point) * form.latency_s(point)
        part = form.deployment._replace(pools=_part(form.deployment.pools, in_flight, effort))
        part_form = ClosedForm(part, form.conditions, form.correction)
        share = part.decode.replicas / form.deployment.decode.replicas
        most = max(round(in_flight * share), 1)

    @cache
    def run_with(concurrency: int) -> Run:
        return simulated(part_form, offer._replace(concurrency=concurrency), part_form.at(float(concurrency)))

    def usage(concurrency: float) -> float:
        return run_with(int(concurrency)).usage(fleet.query.targets)

    if usage(most) > 1 and usage(1) > 1:
        return None
    concurrency, capacity = int(largest_within(usage, 1, most, effort.tolerance)), closed.capacity
    if concurrency < most:
        point = form.at(concurrency / share)
        capacity = Capacity(form, point, float(point.running))
    confirmation = Confirmation(closed, None, effort is THOROUGH, lambda: run_with(concurrency))
    return replace(closed, capacity=capacity, confirmation=confirmation)


def _offer(fleet: Fleet, effort: Effort) -> OfferedLoad:
    query = fleet.query
    rarity = min(max(1 / (100 - query.targets.percentile), 1), 10)  # a p99.9 needs ten times the requests
    return OfferedLoad(
        steady_requests=round(effort.steady_requests * rarity), seed=query.seed, context=query.max_tokens
    )


def _usage(fleet: Fleet, run: Run, pool: int) -> float:
    targets = fleet.query.targets
    if run.timeline is None or run.is_overloaded(pool):
        return _OVERLOADED
    if pool == len(run.timeline.waits_s) - 1:
        return min(run.usage(targets), _OVERLOADED)
    prefilled_s = run.outcome.ttft_s - run.timeline.waits_s[-1][run.counted or slice(None)]
    ttft_ms = run.outcome._replace(ttft_s=prefilled_s).ttft_at(targets.percentile) * MS_PER_S
    return min(ttft_ms / (1 - DECODE_WAIT_SHARE) / (targets.max_ttft_ms or math.inf), _OVERLOADED)


def _resized(pools: tuple[Pool, ...], index: int, replicas: int) -> tuple[Pool, ...]:
    return (*pools[:index], pools[index]._replace(replicas=replicas), *pools[index + 1 :])


def _fewest(usage: Callable[[int], float], guess: int, lowest: int, highest: int, tolerance: float) -> int | None:
    """The fewest replicas at which `usage` is at most 1, to within a tolerance."""
    fails: _Trial | None = None
    passes: _Trial | None = None
    replicas = max(guess, lowest)
    while True:
        trial = _Trial(replicas, math.log(max(usage(replicas), 0.25)))
        fails, passes = (trial, passes) if trial.log_usage > 0 else (fails, trial)
        if passes is None:
            if replicas >= highest:
                return None
            growth = max(math.exp(min(trial.log_usage, 0.7)), 1 + tolerance)
            replicas = min(max(int(replicas * growth), replicas + 1), highest)
            continue
        below = fails.replicas if fails else lowest - 1
        if passes.replicas - below <= max(tolerance * passes.replicas, 1):
            return passes.replicas
        if fails:
            # Queues make the usage steep near the failing end, so the answer lies before the straight line's.
            share = min(max(fails.log_usage / (fails.log_usage - passes.log_usage), 0.3), 0.6)
            replicas = round(below + share * (passes.replicas - below))
        else:
            replicas = math.ceil(passes.replicas * min(math.exp(passes.log_usage / 3), 1 - tolerance))
        replicas = min(max(replicas, below + 1), passes.replicas - 1)


class _Trial(NamedTuple):
    replicas: int
    log_usage: float
