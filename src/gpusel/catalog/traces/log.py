"""What the reader of each format gives."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gpusel.catalog.traces.headers import LogColumns
from gpusel.specs.finding import Finding

BATCH_ROWS = 4096

Cells = Sequence[Any]  # text, numbers or lists, as the log has them; None or "" where it has none


class LogBatch(NamedTuple):
    positions: Sequence[int]
    cells: Mapping[int, Cells]  # by the column's number


class Skipped:
    """Rows that were left out, by cause."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.first: dict[str, int] = {}

    def add(self, cause: str, position: int, count: int = 1) -> None:
        self.counts[cause] += count
        self.first.setdefault(cause, position)


@dataclass(frozen=True)
class Log:
    name: str
    counted_in: str  # what its positions are: a line, a record or a row
    titles: Sequence[str]
    columns: LogColumns
    batches: Iterable[LogBatch]
    skipped: Skipped = field(default_factory=Skipped)  # grows as the batches are read
    delimiter: str | None = None
    reading: tuple[Finding, ...] = ()  # how it was read, where naming its columns would mislead
