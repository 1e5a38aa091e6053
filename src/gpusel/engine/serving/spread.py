"""How lengths spread about their mean: a log-normal curve, cut off at the top, with a given 99th percentile."""

import math
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from gpusel.engine.roots import largest_where

MAX_P99_OVER_MEAN = 50
_NORMAL = NormalDist()
_P99_Z = _NORMAL.inv_cdf(0.99)
# A p99 says nothing of rarer lengths, so the tail stops at one request in 2,000.
_TOP_Z = _NORMAL.inv_cdf(0.9995)
_WIDEST_WITH_A_TAIL = 14  # no log-normal curve has a p99 of over 15 times its mean


class Spread(NamedTuple):
    """A length is proportional to exp(sigma x min(z, top_z)), where z is normal."""

    sigma: float
    top_z: float

    def moment(self, power: float) -> float:
        shift = power * self.sigma
        below = math.exp(shift**2 / 2) * math.erfc((shift - self.top_z) / 2**0.5) / 2
        return below + math.exp(shift * self.top_z) * _NORMAL.cdf(-self.top_z)

    def over_mean(self, percentile: float) -> float:
        return math.exp(self.sigma * min(_NORMAL.inv_cdf(percentile / 100), self.top_z)) / self.moment(1)

    @property
    def size_bias(self) -> float:
        """The mean square over the squared mean: how much longer than the mean is the request that a token is in."""
        return self.moment(2) / self.moment(1) ** 2


FIXED = Spread(sigma=0.0, top_z=_TOP_Z)


def spread_of(mean: float, p99: float | None) -> Spread:
    return _spread(min(p99 / mean, MAX_P99_OVER_MEAN)) if p99 and p99 > mean else FIXED


def size_bias(mean: float, p99: float | None) -> float:
    return spread_of(mean, p99).size_bias if p99 else 1.0


@lru_cache(maxsize=256)
def _spread(ratio: float) -> Spread:
    top_z, widest = (_TOP_Z, _P99_Z) if ratio <= _WIDEST_WITH_A_TAIL else (_P99_Z, 6.0)
    sigma = largest_where(lambda trial: Spread(trial, top_z).over_mean(99) <= ratio, 1e-6, widest, 1e-6)
    return Spread(sigma, top_z)
