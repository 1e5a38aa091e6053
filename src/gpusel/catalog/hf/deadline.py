"""Waiting for the Hub. Its client retries, and some of its calls have no timeout, so the time is kept from outside."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

DEADLINE_S = 6.0
_LONGEST_S = 3600.0  # a larger setting is meant to switch the client's timeouts off, and a command would hang
_THREADS = 8


def deadline_s() -> float:
    """For one file."""
    with suppress(ValueError):
        if 0 < (asked_s := float(os.environ.get("HF_HUB_ETAG_TIMEOUT", ""))) <= _LONGEST_S:
            return asked_s
    return DEADLINE_S


def in_time(jobs: Sequence[Callable[[], T]], seconds: float) -> list[T]:
    """Their results in order, or the first one's error, or a TimeoutError."""
    outcomes: list[Future[T]] = [Future() for _ in jobs]
    given_up, end = threading.Event(), time.monotonic() + seconds

    def run(first: int) -> None:
        for index in range(first, len(jobs), _THREADS):
            if given_up.is_set():
                return
            try:
                outcomes[index].set_result(jobs[index]())
            except Exception as error:
                outcomes[index].set_exception(error)

    for first in range(min(len(jobs), _THREADS)):
        threading.Thread(target=run, args=(first,), daemon=True).start()  # a pool's threads would hold up the exit
    try:
        return [outcome.result(max(end - time.monotonic(), 0)) for outcome in outcomes]
    finally:
        given_up.set()
