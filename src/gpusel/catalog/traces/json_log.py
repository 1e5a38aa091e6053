"""A log as JSON objects: one for each request, or lists of them inside a page of an API or an OTLP export."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from gpusel.catalog.traces.benchmark import benchmark_log, is_benchmark
from gpusel.catalog.traces.headers import find_columns, required_columns
from gpusel.catalog.traces.json_values import Placed, by_line, in_sequence, object_in
from gpusel.catalog.traces.log import Log, LogBatch, Skipped
from gpusel.catalog.traces.nested import Path, paths_in, title_of, values_at
from gpusel.catalog.traces.stream import Text
from gpusel.errors import GpuselError

SAMPLED_RECORDS = 1000  # their keys are the log's columns

_BATCH_RECORDS = 256  # each may hold a whole prompt
_FIRST_LINES = 20
_START = re.compile(r"(?:\s++|(?:#|//|```)[^\n]*+)*+(\{|\[\s*+[{\]])")


def is_json(start: str) -> bool:
    return bool(_START.match(start)) or _is_json_lines(start)


def _is_json_lines(start: str) -> bool:
    """The first lines may be a server's own messages, or what is left of a line that was cut."""
    opening = _START.match(start)
    if opening and opening[1].startswith("["):
        return False
    lines = start.split("\n", _FIRST_LINES)[:_FIRST_LINES]
    is_indented = "{" in map(str.strip, lines)
    return not is_indented and any(object_in(line) for line in lines)


def json_log(text: Text, name: str) -> Log:
    skipped = Skipped()
    if _is_json_lines(text.start):
        counted_in, records = "line", by_line(text, skipped)
    else:
        counted_in, records = "record", in_sequence(text, name)
    first = next(records, None)
    if first is None:
        raise GpuselError(f"{name} holds no requests")
    _, first_record = first
    if is_benchmark(first_record):
        if next(records, None):
            raise GpuselError(f"{name} holds several benchmark results; give a file with one of them")
        return benchmark_log(first_record, name)
    records = chain([first], records)
    if "resourceSpans" in first_record:
        counted_in, records = "span", enumerate((span for _, export in records for span in _spans(export)), 1)
    elif path := _path_to_requests(first_record):
        requests = (request for _, page in records for request in _objects_at(page, path))
        counted_in, records = "record", enumerate(requests, 1)
    sample = list(islice(records, SAMPLED_RECORDS))
    paths = paths_in(record for _, record in sample)
    titles = [title_of(path) for path in paths]
    columns = required_columns(titles, name)
    return Log(name, counted_in, titles, columns, _batches(chain(sample, records), paths, columns.numbers), skipped)


def _batches(placed: Iterator[Placed], paths: Sequence[Path], numbers: Iterable[int]) -> Iterator[LogBatch]:
    while batch := list(islice(placed, _BATCH_RECORDS)):
        positions, records = zip(*batch, strict=True)
        yield LogBatch(positions, {number: values_at(records, paths[number]) for number in numbers})


def _are_requests(records: Iterable[Any]) -> bool:
    return not find_columns([title_of(path) for path in paths_in(records)]).missing


def _path_to_requests(page: dict[str, Any]) -> Path | None:
    """As in {"data": [...]}. None if the object is a request itself."""
    if _are_requests([page]):
        return None
    return next((path for path in paths_in([page]) if _are_requests(_objects_at(page, path)[:SAMPLED_RECORDS])), None)


def _objects_at(record: dict[str, Any], path: Path) -> list[dict[str, Any]]:
    (items,) = values_at([record], path)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _spans(export: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """OTLP writes an attribute as {"key": "gen_ai.usage.input_tokens", "value": {"intValue": "12"}}."""
    for resource in _objects_at(export, ("resourceSpans",)):
        for scope in _objects_at(resource, ("scopeSpans",)):
            for span in _objects_at(scope, ("spans",)):
                attributes = _objects_at(span, ("attributes",))
                keys = map(str, values_at(attributes, ("key",)))
                counts = dict(zip(keys, values_at(attributes, ("value", "intValue")), strict=True))
                yield {"startTimeUnixNano": span.get("startTimeUnixNano"), "attributes": counts}
