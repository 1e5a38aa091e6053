"""The formulas are written once, for a float or for a numpy array of them.

One point is tens of times faster in floats, and needs no numpy at start-up; sweeps and fits run
on whole arrays. Only these functions differ between the two.
"""

import math
from typing import Any

Values = Any  # a float, or an array of floats

_SCALARS = (float, int, bool)


def minimum(a: Values, b: Values) -> Values:
    if type(a) in _SCALARS and type(b) in _SCALARS:
        return a if a < b else b
    import numpy

    return numpy.minimum(a, b)


def maximum(a: Values, b: Values) -> Values:
    if type(a) in _SCALARS and type(b) in _SCALARS:
        return a if a > b else b
    import numpy

    return numpy.maximum(a, b)


def floor(a: Values) -> Values:
    if type(a) in _SCALARS:
        return float(math.floor(a))
    import numpy

    return numpy.floor(a)


def where(condition: Values, a: Values, b: Values) -> Values:
    if type(condition) is bool:
        return a if condition else b
    import numpy

    return numpy.where(condition, a, b)


def smooth_max(a: Values, b: Values, exponent: Values) -> Values:
    """Two costs that partly overlap: their sum at exponent 1, the larger as it grows."""
    return (a**exponent + b**exponent) ** (1 / exponent)
