"""One JSON file over HTTP, within a deadline and a size."""

import json
import threading
import time
import zlib
from http.client import HTTPException, HTTPResponse, IncompleteRead
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from gpusel.catalog.feeds.values import FeedError
from gpusel.units import MIB

DEADLINE_S = 10.0
SILENCE_S = 5.0
MAX_BYTES = 32 * MIB  # the larger feed has about 5

_CHUNK_BYTES = 64 * 1024
_GZIP = 16 + zlib.MAX_WBITS


class Download(threading.Thread):
    """Starts at once. A socket's timeout covers neither a name lookup nor a trickle, so a thread keeps the deadline."""

    def __init__(self, url: str) -> None:
        super().__init__(daemon=True)  # or a stuck one would hold up the exit
        self._url = url
        self._deadline = time.monotonic() + DEADLINE_S
        self._outcome: bytes | FeedError = _too_slow()
        self.start()

    def run(self) -> None:
        try:
            self._outcome = self._fetch()
        except FeedError as error:
            self._outcome = error
        except (OSError, HTTPException, ValueError, zlib.error) as error:
            self._outcome = _explained(error)

    def json(self) -> Any:
        self.join(max(self._deadline - time.monotonic(), 0))
        outcome = self._outcome
        if isinstance(outcome, FeedError):
            raise outcome
        try:
            return json.loads(outcome)
        except (ValueError, RecursionError):
            if outcome.lstrip()[:1] in (b"{", b"["):
                raise FeedError("was cut short or damaged; try again") from None
            raise FeedError("is not JSON; a proxy or a login page may be in the way") from None

    def _fetch(self) -> bytes:
        if not self._url.lower().startswith(("http://", "https://")):
            raise FeedError("needs an address that starts with http:// or https://")
        request = Request(self._url, headers={"User-Agent": "gpusel", "Accept-Encoding": "gzip"})
        with urlopen(request, timeout=SILENCE_S) as response:
            body = self._body(response)
            if response.headers.get("Content-Encoding") == "gzip":
                body = zlib.decompressobj(_GZIP).decompress(body, MAX_BYTES + 1)
        _check_size(len(body))
        return body

    def _body(self, response: HTTPResponse) -> bytes:
        promised_bytes = response.length or 0
        _check_size(promised_bytes)
        body = bytearray()
        while chunk := response.read1(_CHUNK_BYTES):
            body += chunk
            _check_size(len(body))
            if time.monotonic() > self._deadline:
                raise _too_slow()
        if len(body) < promised_bytes:
            raise IncompleteRead(b"")
        return bytes(body)


def _check_size(size_bytes: int) -> None:
    if size_bytes > MAX_BYTES:
        raise FeedError(f"is larger than the limit of {MAX_BYTES / MIB:g} MiB")


def _too_slow() -> FeedError:
    return FeedError(f"is too slow: it did not arrive within {DEADLINE_S:g} seconds; try again")


def _explained(error: Exception) -> FeedError:
    """Without the server's own text, or the address, which may hold a token."""
    if isinstance(error, HTTPError):
        error.close()
        return FeedError(f"answered with HTTP status {error.code}")
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, TimeoutError):
        return FeedError(f"is too slow: it sent nothing for {SILENCE_S:g} seconds; try again")
    if isinstance(cause, IncompleteRead | ConnectionResetError | zlib.error):
        return FeedError("was cut short or damaged; try again")
    detail = getattr(cause, "strerror", None) or type(cause).__name__
    return FeedError(f"could not be reached ({detail})")
