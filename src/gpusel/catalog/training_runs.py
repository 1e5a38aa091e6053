"""Published training runs, and who measured them."""

import csv
from functools import cache
from typing import Any

from gpusel.catalog.files import data_folder, read_text
from gpusel.catalog.yaml_file import read_data
from gpusel.specs.training import Fixed, MeasuredRun, RunSource


@cache
def training_runs() -> tuple[MeasuredRun, ...]:
    lines = read_text(data_folder() / "measurements" / "training.csv").splitlines()
    return tuple(_run(row) for row in csv.DictReader(lines))


@cache
def training_sources() -> dict[str, RunSource]:
    file = read_data("measurements/training_sources.yaml")
    return {key: file.validate(RunSource, entry, (key,)) for key, entry in file.data.items()}


def _run(row: dict[str, Any]) -> MeasuredRun:
    pairs = (pair.split("=") for pair in row["stated"].split())
    stated: dict[str, Any] = {word: int(value) if value.isdigit() else value for word, value in pairs}
    row |= {"fixed": Fixed(**stated), "gpu_count": int(row["gpu_count"]), "seq_len": int(row["seq_len"])}
    for figure in ("tokens_per_s_per_gpu", "peak_memory_gib"):
        row[figure] = float(row[figure]) if row[figure] else None
    return MeasuredRun(*(row[field] for field in MeasuredRun._fields))
