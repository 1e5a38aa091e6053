"""The published measurement that is most like a question."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import serving_measurements, serving_sources
from gpusel.catalog.models import built_in_model
from gpusel.specs.base import Spec
from gpusel.specs.deployment import Setup
from gpusel.specs.measurement import Measurement
from gpusel.specs.workload import Lengths, Load
from gpusel.text import rounded

_SATURATED_CONCURRENCY = 512
_SET_UPS = 4
_SHORTLIST = 40


class NearestMeasurement(Spec):
    measured_by: str
    source: str
    date: str | None
    gpu: str
    model: str
    precision: str
    engine: str
    tp: int
    load: Load
    concurrency: int | None
    input_tokens: int
    output_tokens: int
    ttft_ms: float | None
    tpot_ms: float | None
    output_tokens_per_s: float | None

    def __str__(self) -> str:
        figures = {
            "TTFT {} ms": self.ttft_ms,
            "TPOT {} ms": self.tpot_ms,
            "{} tokens/s": self.output_tokens_per_s,
        }
        found = ", ".join(text.format(rounded(value)) for text, value in figures.items() if value)
        load = f"{self.load} {self.concurrency or 'load'}"
        return (
            f"{self.model} {self.precision} on {self.gpu} TP{self.tp}, {self.engine}, {load}, "
            f"{self.input_tokens}/{self.output_tokens} tokens: {found} ({self.measured_by}, {self.date or 'undated'})"
        )


class _Position(NamedTuple):
    """In log units."""

    concurrency: float
    input_tokens: float
    output_tokens: float


class _Neighbour(NamedTuple):
    distance: float  # in all but its position
    row: int
    position: _Position


def nearest(setup: Setup, tp: int, load: Load, lengths: Lengths, concurrency: float) -> NearestMeasurement:
    """Distances add up in log units, so a factor of two in any figure counts the same."""
    asked = _position(concurrency, lengths.input_tokens, lengths.output_tokens)
    best_distance, best_row = math.inf, 0
    for neighbour in _shortlist(setup, tp, load):
        if neighbour.distance > best_distance:
            break
        position = neighbour.position
        distance = (
            neighbour.distance
            + abs(asked.concurrency - position.concurrency)
            + abs(asked.input_tokens - position.input_tokens)
            + abs(asked.output_tokens - position.output_tokens)
        )
        if (distance, neighbour.row) < (best_distance, best_row):
            best_distance, best_row = distance, neighbour.row
    return _described(best_row)


@cache
def _set_ups() -> dict[tuple[str, str, str, str], list[int]]:
    found: dict[tuple[str, str, str, str], list[int]] = {}
    for n, row in enumerate(serving_measurements()):
        found.setdefault((row.gpu, row.model, row.precision, row.engine), []).append(n)
    return found


@lru_cache(maxsize=1024)
def _shortlist(setup: Setup, tp: int, load: Load) -> list[_Neighbour]:
    """The nearest first."""
    rows = serving_measurements()
    by_first_row = {members[0]: members for members in _set_ups().values()}
    apart = {first: _apart(setup, rows[first]) for first in by_first_row}
    distances = {}
    for first in sorted(apart, key=apart.__getitem__)[:_SET_UPS]:
        for index in by_first_row[first]:
            other_load = 0 if rows[index].load == load else 2
            distances[index] = apart[first] + 2 * abs(math.log(rows[index].tp / tp)) + other_load
    neighbours = []
    for index in sorted(distances, key=lambda index: (distances[index], index))[:_SHORTLIST]:
        row = rows[index]
        position = _position(row.concurrency or _SATURATED_CONCURRENCY, row.input_tokens, row.output_tokens)
        neighbours.append(_Neighbour(distances[index], index, position))
    return neighbours


def _position(concurrency: float, input_tokens: int, output_tokens: int) -> _Position:
    return _Position(math.log(concurrency), math.log(input_tokens), math.log(output_tokens))


def _apart(setup: Setup, row: Measurement) -> float:
    gpu, model = built_in_gpu(row.gpu), built_in_model(row.model)
    return (
        4 * (gpu.id != setup.gpu.id)
        + 4 * (gpu.architecture != setup.gpu.architecture)
        + 4 * (gpu.vendor != setup.gpu.vendor)
        + 2 * abs(math.log(gpu.bandwidth_gb_per_s / setup.gpu.bandwidth_gb_per_s))
        + 3 * (model.kind != setup.model.kind)
        + 2 * abs(math.log(model.text_parameters / setup.model.text_parameters))
        + 2 * abs(math.log(model.active_parameters / setup.model.active_parameters))
        + 2 * (row.precision.replace("fp16", "bf16") != setup.precision.replace("fp16", "bf16"))
        + 1.5 * (row.engine != setup.engine.id)
    )


@cache
def _described(n: int) -> NearestMeasurement:
    row = serving_measurements()[n]
    fields = {name: value for name, value in row._asdict().items() if name in NearestMeasurement.model_fields}
    return NearestMeasurement(measured_by=serving_sources()[row.source]["measured_by"], **fields)
