"""A column of token counts."""

from typing import NamedTuple

import numpy as np

from gpusel.catalog.traces.log import Cells, Log, LogBatch
from gpusel.catalog.traces.numbers import Floats, NumberParser, TwoWays, joined
from gpusel.errors import GpuselError
from gpusel.specs.model import MAX_CONTEXT
from gpusel.text import quoted


class Counts(NamedTuple):
    tokens: Floats  # NaN where a cell has none
    decimal_mark: str | None  # where the column shows it


class CountColumn:
    def __init__(self, name: str, title: str) -> None:
        self._where = f"{name}: {quoted(title)}"
        self._numbers = NumberParser()
        self._parts: list[TwoWays] = []

    def add(self, cells: Cells) -> None:
        self._parts.append(self._numbers.counts(cells))

    def counts(self, delimiter: str | None) -> Counts:
        both = joined(self._parts)
        tokens = both.verdict()
        if tokens is None:
            tokens = self._with_round_thousands(both, delimiter)
        decimal_mark = None
        if both.usual is not both.other:
            decimal_mark = "." if tokens is both.usual else ","
        tokens[(tokens < 0) | (tokens > MAX_CONTEXT)] = np.nan
        return Counts(tokens, decimal_mark)

    def _with_round_thousands(self, both: TwoWays, delimiter: str | None) -> Floats:
        """Only 2,000 and 2.000 are whole both ways. Decimals would be on every count."""
        if np.any((both.usual == both.other) & (both.usual > 0)):
            return max(both, key=lambda tokens: float(np.nansum(tokens)))
        if delimiter != ";":
            return both.usual
        low, high = sorted(tokens[both.first_difference()] for tokens in both)
        raise GpuselError(f"{self._where} has a count that could be {low:.0f} or {high:.0f}; write whole numbers alone")


def check_single_requests(log: Log, batch: LogBatch) -> None:
    """A usage export has the columns of a trace, and each of its rows is the sum of many requests."""
    for column in log.columns.requests:
        requests = np.fmax(*NumberParser().counts(batch.cells[column.number]))
        if (several := np.flatnonzero(requests > 1)).size:
            row = several[0]
            raise GpuselError(
                f"{log.name}, {log.counted_in} {batch.positions[row]}: {quoted(column.title)} is {requests[row]:,.0f}, "
                "so its rows look like sums of requests. A trace has a row for each request. From sums, give "
                "`requests_per_s`, `input_tokens`, `output_tokens` and `daily_load`; if each row is one request, "
                "remove that column"
            )
