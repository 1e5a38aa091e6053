"""Searches along one figure."""

import math
from collections.abc import Callable

_GUESS_ERRORS = (1.02, 1.4, 3.0)  # the factors by which a guess may be off, in the order tried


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
    last_moved = None
    while high > low * (1 + tolerance):
        guess = low * (high / low) ** (low_log / (low_log - high_log))
        # Kept off the ends, so that a good guess is followed by one on its other side.
        margin = min(1 + tolerance, high / low) ** 0.499
        trial = min(max(guess, low * margin), high / margin)
        trial_log = math.log(max(usage(trial), 1e-12))
        # The Illinois rule: an end that has stayed twice counts for half.
        if trial_log <= 0:
            if last_moved == "low":
                high_log /= 2
            low, low_log, last_moved = trial, min(trial_log, -1e-9), "low"
        else:
            if last_moved == "high":
                low_log /= 2
            high, high_log, last_moved = trial, trial_log, "high"
    return low


def bracket(usage: Callable[[float], float], low: float, high: float, near: float | None) -> tuple[float, float]:
    """The ends between which `usage` passes 1, drawn in around a guess."""
    if near is None:
        return low, high
    near = min(max(near, low), high)
    is_within, nearest = usage(near) <= 1, near
    for error in _GUESS_ERRORS:
        trial = min(near * error, high) if is_within else max(near / error, low)
        if (usage(trial) <= 1) != is_within:
            return min(nearest, trial), max(nearest, trial)
        nearest = trial
    return (nearest, high) if is_within else (low, nearest)
