"""A day's load where only its mean and its peak are known."""

import math

from gpusel.engine.roots import largest_where
from gpusel.units import HOURS_PER_DAY

_PEAK_HOUR = 14


def assumed_day(peak_over_mean: float) -> tuple[float, ...]:
    """One smooth wave with a mean of 1. Past a peak of twice the mean its trough is at nothing, and it narrows."""
    wave = [(1 + math.cos(2 * math.pi * (hour - _PEAK_HOUR) / HOURS_PER_DAY)) / 2 for hour in range(HOURS_PER_DAY)]
    if peak_over_mean <= 2:
        return tuple(1 + (peak_over_mean - 1) * (2 * height - 1) for height in wave)

    def mean_at(power: float) -> float:
        return float(sum(height**power for height in wave) / HOURS_PER_DAY)

    power = largest_where(lambda trial: mean_at(trial) >= 1 / peak_over_mean, 1.0, 1e4, 1e-6)
    return tuple(height**power / mean_at(power) for height in wave)
