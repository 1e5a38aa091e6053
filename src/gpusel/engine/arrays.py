"""The formulas are written once, for a float or for a numpy array of them.

One point is tens of times faster in floats, and needs no numpy at start-up; sweeps and fits run
on whole arrays. Only these functions differ between the two.
"""

import math
from collections.abc import Sequence
from typing import Any, TypeVar, cast

Values = Any  # a float, or an array of floats

Record = TypeVar("Record")
TINY = 1e-30  # added to a divisor that may be 0, since an array cannot branch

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


def ceil(a: Values) -> Values:
    return -floor(-a)


def rounded_up(count: Values) -> Values:
    """As an integer. A count that is over a whole number only by rounding error is that number."""
    if type(count) in _SCALARS:
        return math.ceil(count - 1e-9)
    import numpy

    return numpy.ceil(count - 1e-9).astype(int) if numpy.ndim(count) else math.ceil(count - 1e-9)


def next_multiple(size: float, unit: int) -> int:
    """Of one float only."""
    return math.ceil(size / unit) * unit


def log2(a: Values) -> Values:
    if type(a) in _SCALARS:
        return math.log2(a)
    import numpy

    return numpy.log2(a)


def take(table: Sequence[float], index: Values) -> Values:
    if type(index) in _SCALARS:
        return table[int(index)]
    import numpy

    return numpy.take(table, numpy.asarray(index, dtype=int))


def stacked(records: Sequence[Record]) -> Record:
    """Figures as an array; or named tuples of one shape, nested to any depth, as one whose figures are arrays."""
    import numpy

    def stack(column: Sequence[Any]) -> Any:
        first = column[0]
        if not isinstance(first, tuple):
            return numpy.array(column, dtype=float)
        # Records often share their parts, and each of those is stacked once.
        _, firsts, inverse = numpy.unique([id(record) for record in column], return_index=True, return_inverse=True)
        parts = [stack(part) for part in zip(*[column[index] for index in firsts.tolist()], strict=True)]
        return taken(_like(first, parts), inverse)

    return cast(Record, stack(records))


def is_zero(a: Values) -> bool:
    """For skipping a term that one deployment lacks. Among many, some may have it."""
    return type(a) in _SCALARS and a == 0


def taken(record: Record, index: Values) -> Record:
    """Some entries of each array in a stacked record."""
    if not isinstance(record, tuple):
        return record if type(record) in _SCALARS else cast(Record, cast(Any, record)[index])
    return cast(Record, _like(record, [taken(part, index) for part in record]))


def picked(records: Sequence[Record], choices: Values) -> Record:
    """From stacked records of one shape, each entry from the record that `choices` names."""
    import numpy

    first = records[0]
    if not isinstance(first, tuple):
        return cast(Record, numpy.choose(choices, cast(Any, records)))
    return cast(Record, type(first)(*[picked(parts, choices) for parts in zip(*cast(Any, records), strict=True)]))


def _like(record: tuple[Any, ...], parts: list[Any]) -> tuple[Any, ...]:
    return type(record)(*parts) if hasattr(record, "_fields") else tuple(parts)
