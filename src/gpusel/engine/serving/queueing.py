"""Requests that arrive at random, rather than from a load generator that waits for each answer."""

import math
from collections.abc import Callable

from gpusel.engine.serving.load import OperatingPoint

# Waits grow without bound as the batch fills, so a replica counts as full a little earlier.
MAX_UTILIZATION = 0.97


def under_arrivals(point: OperatingPoint, in_flight: float, max_running: float, output_tokens: float) -> OperatingPoint:
    """`in_flight` is the mean over time. `point` is the steady state that an arriving request joins: those
    in flight and itself."""
    residence_s = point.running * output_tokens / point.tokens_per_s
    requests_per_s = in_flight / residence_s  # Little's law
    wait_for_batch_s = median_wait_s(in_flight / max_running, max_running, residence_s)
    prefill_utilization = min(requests_per_s * point.prefill_s / point.micro_batches, MAX_UTILIZATION)
    wait_for_prefill_s = median_wait_s(prefill_utilization, point.micro_batches, point.prefill_s)
    return point._replace(
        ttft_s=point.ttft_s + wait_for_batch_s + wait_for_prefill_s, tokens_per_s=requests_per_s * output_tokens
    )


def median_wait_s(utilization: float, servers: float, service_s: float) -> float:
    """M/D/c, by Sakasegawa's approximation of the chance of waiting, with an exponential tail."""
    waits = utilization ** (math.sqrt(2 * (servers + 1)) - 1)
    if waits <= 0.5:
        return 0.0
    return math.log(2 * waits) * service_s / (2 * servers * (1 - utilization))


def largest_where(holds: Callable[[float], bool], low: float, high: float, tolerance: float) -> float:
    """By bisection on a log scale. `holds` must be true at `low`, and stay false once it turns."""
    if holds(high):
        return high
    while high > low * (1 + tolerance):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def largest_within(usage: Callable[[float], float], low: float, high: float, tolerance: float) -> float:
    """The largest value at which `usage` is at most 1, as it must be at `low`.

    Loads and latencies are nearly straight lines on a log scale, so false position takes a third of bisection's steps.
    """
    high_usage = usage(high)
    if high_usage <= 1:
        return high
    low_log, high_log = math.log(max(usage(low), 1e-12)), math.log(high_usage)
    moved_low = None
    while high > low * (1 + tolerance):
        guess = low * (high / low) ** (low_log / (low_log - high_log))
        # Kept off the ends, so that a good guess is followed by one on its other side.
        margin = min(1 + tolerance, high / low) ** 0.499
        trial = min(max(guess, low * margin), high / margin)
        trial_log = math.log(max(usage(trial), 1e-12))
        # The Illinois rule: an end that has stayed twice counts for half.
        if trial_log <= 0:
            high_log /= 2 if moved_low else 1
            low, low_log, moved_low = trial, min(trial_log, -1e-9), True
        else:
            low_log /= 2 if moved_low is False else 1
            high, high_log, moved_low = trial, trial_log, False
    return low
