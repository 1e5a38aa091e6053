"""The objects in JSON text of any length: a line each, or in a list, or one after another."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from pydantic_core import from_json

from gpusel.catalog.json_text import invalid_json, refusing_odd_json
from gpusel.catalog.traces import limits
from gpusel.catalog.traces.log import Skipped
from gpusel.catalog.traces.stream import Text
from gpusel.errors import GpuselError

Placed = tuple[int, dict[str, Any]]  # an object after its position

_BETWEEN = re.compile(r"(?:[\s,\[\]]++|(?:#|//|```)[^\n]*+\n)*+")
_LONGEST_TOKEN = 64  # an error this near the end may be a value that goes on in the next piece


def object_in(line: str) -> dict[str, Any] | None:
    try:
        value = from_json(line, cache_strings="keys")  # several times faster than the json module
    except ValueError:
        try:
            # The json module also takes half of a surrogate pair, which a prompt cut short may end in.
            value = json.loads(line.strip().removesuffix(","))
        except (ValueError, RecursionError):
            return None
    return value if isinstance(value, dict) else None


def by_line(text: Text, skipped: Skipped) -> Iterator[Placed]:
    for number, line in enumerate(text.lines(), 1):
        record = object_in(line) if "{" in line else None
        if record is not None:
            yield number, record
        elif not line.isspace():
            skipped.add("not_json", number)


def in_sequence(text: Text, name: str) -> Iterator[Placed]:
    decode = json.JSONDecoder().raw_decode
    pieces = chain(text.pieces(), ["\n"])  # which ends a last comment
    held, end, lines_before, count = "", 0, 0, 0
    while True:
        start = between.end() if (between := _BETWEEN.match(held, end)) else end
        try:
            value, end = decode(held, start)
        except json.JSONDecodeError as error:
            may_go_on = error.msg.startswith("Unterminated") or len(held) - error.pos < _LONGEST_TOKEN
            # Twice as much each time, so that a long object is parsed only a few times.
            more = _at_least(pieces, len(held) - start) if may_go_on else ""
            if not more and start == len(held):
                return
            if not more:
                raise invalid_json(name, error, "is it cut short, or edited?", lines_before) from None
            limits.check_record_bytes(name, len(held) - start)
            lines_before += held.count("\n", 0, start)
            held, end = held[start:] + more, 0
            continue
        except (ValueError, RecursionError):
            with refusing_odd_json(name, "a log of requests"):
                raise
        count += 1
        if not isinstance(value, dict):
            raise GpuselError(f"{name}, record {count}: a request is a JSON object in braces")
        yield count, value


def _at_least(pieces: Iterator[str], length: int) -> str:
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > length:
            break
    return text
