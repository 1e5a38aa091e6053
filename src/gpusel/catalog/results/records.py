"""JSON objects one after another: alone, a line each, or in a list."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from gpusel.catalog.csv_file import MAX_ROWS
from gpusel.catalog.json_text import invalid_json, refusing_odd_json, without_conflicts
from gpusel.errors import GpuselError
from gpusel.text import quoted

_BETWEEN = re.compile(r"(?:[\s,\[\]\ufeff\x1a]++|(?:#|//|```)[^\n]*+)*+")


class Record(NamedTuple):
    where: str
    fields: Mapping[str, Any]
    path: str = ""  # the keys that lead to it, each with a dot after it

    def get(self, key: str, parse: Callable[[Any], Any]) -> Any:
        """Through a parser that raises ValueError; None if the key is absent or null."""
        try:
            return None if self.fields.get(key) is None else parse(self.fields[key])
        except ValueError as error:
            raise GpuselError(f"{self.where}: {self.path}{key}: {error}") from None

    def need(self, key: str, parse: Callable[[Any], Any]) -> Any:
        if self.fields.get(key) is None:
            raise GpuselError(f"{self.where}: no key {self.path}{key}; give the result as its tool saved it")
        return self.get(key, parse)

    def text(self, key: str) -> str | None:
        text: str | None = self.get(key, _text)
        return text or None

    def part(self, *keys: str) -> "Record":
        """The object under these keys, one inside the other; an empty one if there is none."""
        record = self
        for key in keys:
            inner = record.fields.get(key)
            record = Record(self.where, inner if isinstance(inner, dict) else {}, f"{record.path}{key}.")
        return record

    def parts(self, key: str) -> list["Record"]:
        """The objects in the list under this key."""
        items = self.fields.get(key)
        if not isinstance(items, list):
            return []
        return [Record(self.where, item) for item in items if isinstance(item, dict)]


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} should be text")
    return value.strip()


def records(text: str, name: str) -> Iterator[Record]:
    decoder = json.JSONDecoder(object_pairs_hook=without_conflicts)
    line, last_start, end = 1, 0, 0
    for _ in range(MAX_ROWS + 1):
        start = between.end() if (between := _BETWEEN.match(text, end)) else end
        if start == len(text):
            return
        line += text.count("\n", last_start, start)
        last_start = start
        where = f"{name}, line {line}"
        try:
            with refusing_odd_json(where, "a result"):
                fields, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise invalid_json(name, error, "is it cut short, or edited? Give it as it was saved") from None
        if not isinstance(fields, dict):
            raise GpuselError(f"{where}: a result is a JSON object in braces, not {quoted(fields)}")
        yield Record(where, fields)
    raise too_many_results(name)


def too_many_results(name: str) -> GpuselError:
    return GpuselError(f"{name}: beyond the limit of {MAX_ROWS:,} results")
