"""A line of progress on a terminal, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PATIENCE_S = 1.0


class _Progress:
    def __init__(self, title: str) -> None:
        self.title, self.start_s = title, time.monotonic()
        self.done = self.total = self.width = 0

    def follow(self, total: int) -> Callable[[int], None]:
        self.total = total
        return self.advance

    def advance(self, more: int) -> None:
        self.done += more
        if time.monotonic() - self.start_s >= _PATIENCE_S and sys.stderr and sys.stderr.isatty():
            text = f"{self.title}: {min(self.done / self.total, 1):.0%} of {self.total:,} requests"
            self.width = max(self.width, len(text))
            print(f"\r{text}", end="", file=sys.stderr, flush=True)


@contextmanager
def progress_line(title: str) -> Iterator[Callable[[int], Callable[[int], None]]]:
    """It gives a function that takes the total, and returns one that is told of each further part."""
    line = _Progress(title)
    try:
        yield line.follow
    finally:
        if line.width:
            print(f"\r{' ' * line.width}\r", end="", file=sys.stderr, flush=True)
