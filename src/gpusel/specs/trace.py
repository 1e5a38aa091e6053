"""A log of requests."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from gpusel.specs.finding import Finding

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class PrefixBlocks(NamedTuple):
    """Which blocks of each prompt are the same text, after the same text."""

    ids: "NDArray[np.int32]"  # of all the requests, one after another
    ends: "NDArray[np.int64]"  # for each request, where its ids end
    block_tokens: int


@dataclass(frozen=True, eq=False)
class Trace:
    """In the order of arrival. Each array has an entry for each request."""

    name: str
    arrival_s: "NDArray[np.float64]"  # from the first
    input_tokens: "NDArray[np.int64]"  # at least 1
    output_tokens: "NDArray[np.int64]"  # at least 1
    cached_input_tokens: "NDArray[np.int64] | None" = None  # where the log has such a column
    blocks: PrefixBlocks | None = None
    start_hour: float | None = None  # of the day, where the log has clock times
    notes: tuple[Finding, ...] = ()  # how it was read, and what was skipped
