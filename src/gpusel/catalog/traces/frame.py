"""A log as a pandas DataFrame."""

from collections.abc import Iterator, Sequence
from datetime import timezone
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gpusel.catalog.traces import limits
from gpusel.catalog.traces.headers import find_columns, required_columns
from gpusel.catalog.traces.json_log import SAMPLED_RECORDS
from gpusel.catalog.traces.log import BATCH_ROWS, Log, LogBatch
from gpusel.catalog.traces.nested import Path, paths_in, title_of, values_at

if TYPE_CHECKING:
    import pandas

NAME = "the frame"


class Field(NamedTuple):
    title: str
    series: "pandas.Series"
    path: Path = ()  # into cells that are dicts, as `usage` often is


def frame_log(frame: "pandas.DataFrame") -> Log:
    limits.check_count(NAME, len(frame), "requests")
    fields = [field for title, series in frame.items() for field in _fields(title, series)]
    if not find_columns([field.title for field in fields]).time:
        is_time = frame.index.dtype.kind in "mM"
        fields += _fields("timestamp" if is_time else frame.index.name or "", frame.index.to_series())
    titles = [field.title for field in fields]
    columns = required_columns(titles, NAME)
    return Log(NAME, "row", titles, columns, _batches(fields, columns.numbers, len(frame)))


def _fields(label: object, series: "pandas.Series") -> list[Field]:
    title = title_of(label) if isinstance(label, tuple) else str(label)
    if series.dtype.kind == "m":
        return [Field(f"{title} (s)", series.dt.total_seconds())]
    if series.dtype.kind == "M" and series.dt.tz is not None and series.notna().any():
        # One offset for all, so that a change to summer time makes no gap.
        series = series.dt.tz_convert(timezone(series.min().utcoffset())).dt.tz_localize(None)
    paths = paths_in(series.iloc[:SAMPLED_RECORDS].tolist())
    return [Field(title_of((title, *path)), series, path) for path in paths] or [Field(title, series)]


def _batches(fields: Sequence[Field], numbers: Sequence[int], count: int) -> Iterator[LogBatch]:
    for start in range(0, count, BATCH_ROWS):
        stop = min(start + BATCH_ROWS, count)
        yield LogBatch(range(start, stop), {number: _cells(fields[number], start, stop) for number in numbers})


def _cells(field: Field, start: int, stop: int) -> list[Any]:
    part = field.series.iloc[start:stop]
    cells = np.datetime_as_string(part.to_numpy()).tolist() if part.dtype.kind == "M" else part.tolist()
    for index in np.flatnonzero(part.isna()):
        cells[index] = None
    return values_at(cells, field.path)
