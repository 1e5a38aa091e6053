"""Results in a CSV with the columns of data/measurements/serving.csv."""

import math
import re

from gpusel.catalog.csv_file import SUMMARY_LABEL, CsvFile, Row, header_key, parse_csv
from gpusel.catalog.results.result import (
    DEPLOYMENT_PARSERS,
    LIMITS,
    NAMES,
    OPTIONAL_LENGTHS,
    Result,
    Results,
    Unusable,
    degree,
    figure,
    requests,
)
from gpusel.catalog.results.run import offered_rate
from gpusel.errors import GpuselError
from gpusel.specs.deployment import DeploymentRequest, LayoutRequest
from gpusel.specs.measurement import METRICS
from gpusel.specs.model import MAX_CONTEXT
from gpusel.specs.workload import Lengths
from gpusel.text import listed
from gpusel.units import MS_PER_S, parse_length, parse_number, within

COLUMNS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*NAMES, *LayoutRequest._fields, *DEPLOYMENT_PARSERS, *LIMITS, *OPTIONAL_LENGTHS), ()),
    **dict.fromkeys(("load", "e2e_s"), ()),
    "tp": ("tensor_parallel_size", "tp_size"),
    "input_tokens": ("input_len", "isl"),
    "output_tokens": ("output_len", "osl"),
    "concurrency": ("max_concurrency",),
    "requests_per_s": ("request_rate",),
    "ttft_ms": ("median_ttft_ms",),
    "tpot_ms": ("median_tpot_ms",),
    "output_tokens_per_s": ("output_throughput", "output_tokens_per_second", "output_tok_per_s"),
}
REQUIRED = ("input_tokens", "output_tokens")

_UNITS = dict(zip((*METRICS, "e2e_s"), ("ms", "ms", "tok(?:ens)?/s", "s"), strict=True))
_FOR_THE_READER = {"source", "date", "era", "config", "engineversion", "releases", "flags", "note", "notes", "comment"}


def parse_table(text: str, name: str) -> Results:
    file = parse_csv(text, name, COLUMNS, REQUIRED)
    ignored = tuple(title for title in file.ignored if header_key(title) not in _FOR_THE_READER)
    filled = {column for row in file.rows for column in row.cells}
    if filled.isdisjoint(_UNITS):
        raise GpuselError(f"{name} has no figures under {listed(METRICS, 'or')}; give a column one of those headers")
    # In a table that names some caches' format, a blank is the usual one, whatever the question's is.
    usual = {"kv_precision": "bf16"} if "kv_precision" in filled else {}
    results = [_result(file, row, usual) for row in file.rows]
    results += [Unusable(f"{name}, line {line}", "it starts with #") for line in file.commented]
    return Results(name, results, "fill in a {} column", ignored)


def _tokens(text: str) -> int:
    """A mean need not be whole."""
    return parse_length(text) if text[-1].isalpha() else round(parse_number(text))


def _figure(file: CsvFile, row: Row, column: str) -> float | None:
    """A cell may repeat its column's unit, and no other."""
    return file.number(row, column, lambda text: figure(re.sub(rf"(?<=\d) ?{_UNITS[column]}$", "", text)))


def _rate(text: str) -> float | None:
    rate = offered_rate(text)
    return None if rate == math.inf else rate


def _is_summary(file: CsvFile, row: Row) -> bool:
    """Its label may be in a column that is not read. Then it is the last row, and alone in naming nothing."""
    if any(SUMMARY_LABEL.fullmatch(cell) for cell in row.cells.values()):
        return True
    if row is not file.rows[-1] or len(file.rows) < 3 or not row.cells.keys().isdisjoint(NAMES):
        return False
    return not any(other.cells.keys().isdisjoint(NAMES) for other in file.rows[:-1])


def _lengths(file: CsvFile, row: Row) -> Lengths:
    stated = {}
    for column in Lengths._fields:
        minimum = 1 if column in REQUIRED else 0
        if tokens := file.number(row, column, within(_tokens, minimum, MAX_CONTEXT)):
            stated[column] = tokens
    return Lengths(**stated)


def _result(file: CsvFile, row: Row, usual: dict[str, str]) -> Result | Unusable:
    where = f"{file.name}, line {row.line}"
    if _is_summary(file, row):
        return Unusable(where, "it looks like a total or a mean of the other rows")
    ttft, tpot, throughput, e2e_s = (_figure(file, row, column) for column in _UNITS)
    if not (ttft or tpot or throughput or e2e_s):
        return Unusable(where, "it has no figures")
    if missing := [column for column in REQUIRED if column not in row.cells]:
        raise file.error(row, missing[0], "is empty; give the mean for one request")
    lengths = _lengths(file, row)
    concurrency, rate = file.number(row, "concurrency", requests), file.number(row, "requests_per_s", _rate)
    if concurrency and rate:
        raise file.error(row, "requests_per_s", "sets the load by itself; give it or concurrency, not both")
    if e2e_s and ttft and not tpot and not throughput and lengths.output_tokens > 1 and e2e_s * MS_PER_S > ttft:
        tpot = (e2e_s * MS_PER_S - ttft) / (lengths.output_tokens - 1)
    elif e2e_s and concurrency and not tpot and not throughput:
        throughput = concurrency * lengths.output_tokens / e2e_s
    return Result(
        where,
        usual | {name: row.cells[name] for name in NAMES if name in row.cells},
        LayoutRequest(*(file.number(row, column, degree) for column in LayoutRequest._fields)),
        lengths,
        load=row.cells.get("load", "steady"),
        concurrency=concurrency,
        requests_per_s=rate,
        ttft_ms=ttft,
        tpot_ms=tpot,
        output_tokens_per_s=throughput,
        deployment=DeploymentRequest.of(
            {column: file.number(row, column, parse) for column, parse in DEPLOYMENT_PARSERS.items()}
        ),
        limits={column: limit for column in LIMITS if (limit := file.number(row, column, requests))},
    )
