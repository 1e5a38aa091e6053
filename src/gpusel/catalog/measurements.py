"""The published serving measurements that ship with gpusel."""

import csv
from functools import cache
from typing import Any

from gpusel.catalog.files import data_folder, read_text
from gpusel.catalog.yaml_file import read_data
from gpusel.specs.measurement import Measurement


@cache
def serving_sources() -> dict[str, dict[str, Any]]:
    sources: dict[str, dict[str, Any]] = read_data("measurements/serving_sources.yaml").data
    return sources


@cache
def serving_measurements() -> tuple[Measurement, ...]:
    header, *lines = csv.reader(read_text(data_folder() / "measurements/serving.csv").splitlines())
    return tuple(_measurement(dict(zip(header, line, strict=True))) for line in lines)


def _measurement(row: dict[str, Any]) -> Measurement:
    return Measurement(
        row["source"],
        row["date"] or None,
        serving_sources()[row["source"]]["current"],
        row["gpu"],
        row["model"],
        row["precision"],
        row["kv_precision"] or "bf16",
        row["engine"],
        int(row["tp"]),
        1,
        int(row["ep"]),
        row["load"],
        int(row["concurrency"]) if row["concurrency"] else None,
        int(row["input_tokens"]),
        int(row["output_tokens"]),
        float(row["ttft_ms"]) if row["ttft_ms"] else None,
        float(row["tpot_ms"]) if row["tpot_ms"] else None,
        float(row["output_tokens_per_s"]) if row["output_tokens_per_s"] else None,
    )
