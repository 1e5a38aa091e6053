"""How much of a prediction's error is shared with other GPUs' predictions, and so cancels when they are compared."""

import math
from collections.abc import Mapping

from gpusel.specs.gpu import GPU

# An 80% range reaches this many standard deviations either way.
DEVIATIONS_IN_A_RANGE = 1.2816
ONE_IN_FIVE = 0.8416  # a gap of so many is reversed one time in five

# Shares of the variance, rounded from how left-out errors of like runs move together. `accuracy` checks them.
_OF_THE_QUESTION = 0.2
_OF_THE_ENGINE = 0.1
_OF_THE_ARCHITECTURE = 0.1
_OF_THE_ENGINE_ON_THE_ARCHITECTURE = 0.2
_OF_THE_GPU = 0.4


def error_sources(gpu: GPU, engine: str) -> Mapping[str, float]:
    """Independent sources of error, each with its share of the variance. Two GPUs share those of the same name."""
    return {
        "question": _OF_THE_QUESTION,
        f"engine {engine}": _OF_THE_ENGINE,
        f"architecture {gpu.architecture}": _OF_THE_ARCHITECTURE,
        f"engine {engine} on {gpu.architecture}": _OF_THE_ENGINE_ON_THE_ARCHITECTURE,
        f"gpu {gpu.id}": _OF_THE_GPU,
    }


def gap_deviation(
    log_half_width: float, sources: Mapping[str, float], other_log_half_width: float, other_sources: Mapping[str, float]
) -> float:
    """The standard deviation of the error in the log of one prediction over another."""
    correlation = sum(share for name, share in sources.items() if name in other_sources)
    variance = log_half_width**2 + other_log_half_width**2 - 2 * correlation * log_half_width * other_log_half_width
    return math.sqrt(max(variance, 0)) / DEVIATIONS_IN_A_RANGE


def could_flip(log_gap: float, deviation: float) -> bool:
    """Whether our errors reverse a gap at least one time in five."""
    return abs(log_gap) < ONE_IN_FIVE * deviation
