"""A log of requests, from a file or a frame.

Each format becomes a `Log`: named columns of raw cells, a batch at a time. `assemble` makes a `Trace` of any of them.
"""

import os
import sys

from gpusel.catalog.files import PathLike, as_path
from gpusel.errors import GpuselError
from gpusel.specs.trace import Trace


def read_trace(source: object) -> Trace:
    """`source` is a path or a pandas DataFrame."""
    # The readers import numpy, which a command without a trace should not wait for.
    from gpusel.catalog.traces.assemble import assemble
    from gpusel.catalog.traces.frame import frame_log

    if isinstance(source, str | os.PathLike):
        return _read_file(source)
    pandas = sys.modules.get("pandas")  # whoever has a frame has imported it
    if pandas is None or not isinstance(source, pandas.DataFrame):
        raise GpuselError(f"a trace is a file name or a pandas DataFrame, not {type(source).__name__}")
    return assemble(frame_log(source))


def _read_file(path: PathLike) -> Trace:
    """The content decides the format, since logs are saved under any name."""
    from gpusel.catalog.traces.assemble import assemble
    from gpusel.catalog.traces.csv_log import csv_log, long_cells_allowed
    from gpusel.catalog.traces.json_log import is_json, json_log
    from gpusel.catalog.traces.stream import opened

    name = "".join(character if character.isprintable() else "?" for character in str(path))
    with opened(as_path(path)) as text, long_cells_allowed():
        if not text.start.strip():
            raise GpuselError(f"{name} is empty; give a log with a time and two token counts for each request")
        return assemble(json_log(text, name) if is_json(text.start) else csv_log(text, name))
