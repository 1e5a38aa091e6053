"""When our own error, or a thin price, could reverse an order."""

import math
from collections.abc import Iterable

# Offers for the GPUs that have many spread about this far either side of their median, in log units.
THIN_PRICE_LOG_HALF_WIDTH = 0.35

# An 80% range reaches 1.28 standard deviations, and a gap of 0.84 of one reverses one time in five.
_ONE_IN_FIVE = 0.84 / 1.28


def could_flip(score: float, other_score: float, log_half_widths: Iterable[float], thin_prices: int = 0) -> bool:
    """Whether the order of two figures has at least a one-in-five chance of being wrong."""
    combined = math.hypot(*log_half_widths, *[THIN_PRICE_LOG_HALF_WIDTH] * thin_prices)
    return abs(math.log(other_score / score)) < _ONE_IN_FIVE * combined
