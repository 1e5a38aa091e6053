"""A user's benchmark results: our table as CSV or .xlsx, or the JSON that a load generator saved."""

from gpusel.catalog.csv_file import read_table
from gpusel.catalog.files import MAX_FILE_BYTES, PathLike
from gpusel.catalog.results.result import Results
from gpusel.catalog.results.table import COLUMNS, REQUIRED, parse_table
from gpusel.catalog.results.tools import parse_json
from gpusel.errors import GpuselError
from gpusel.units import MIB

MAX_JSON_BYTES = 64 * MIB  # a detailed result holds every token's latency


def read_results(path: PathLike) -> Results:
    """The content decides the format, since the tools save under any name."""
    text, name = read_table(path, MAX_JSON_BYTES, COLUMNS, REQUIRED), str(path)
    start = text.lstrip()
    if not start:
        raise GpuselError(f"{name} is empty; give a CSV of results, or the JSON that a serving benchmark saved")
    if start.startswith(("{", "[")) or name.lower().endswith((".json", ".jsonl")):
        return parse_json(text, name)
    if len(text) > MAX_FILE_BYTES:
        raise GpuselError(f"{name} is larger than the limit of {MAX_FILE_BYTES / MIB:g} MiB for a table")
    return parse_table(text, name)
