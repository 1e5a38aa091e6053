"""The published measurement that is most like a question."""

import math
from functools import cache, lru_cache

from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import serving_measurements, serving_sources
from gpusel.catalog.models import built_in_model
from gpusel.specs.base import Spec
from gpusel.specs.deployment import Setup
from gpusel.specs.measurement import Measurement
from gpusel.specs.workload import Lengths, Load
from gpusel.text import rounded

_SATURATED_CONCURRENCY = 512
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


def nearest(setup: Setup, tp: int, load: Load, lengths: Lengths, concurrency: float) -> NearestMeasurement:
    """Distances add up in log units, so a factor of two in any figure counts the same."""
    a, b, c = math.log(concurrency), math.log(lengths.input_tokens), math.log(lengths.output_tokens)
    _, row = min([(far + abs(a - x) + abs(b - y) + abs(c - z), n) for far, x, y, z, n in _shortlist(setup, tp, load)])
    return _described(row)


@cache
def _set_ups() -> dict[tuple[str, str, str, str], list[int]]:
    found: dict[tuple[str, str, str, str], list[int]] = {}
    for n, row in enumerate(serving_measurements()):
        found.setdefault((row.gpu, row.model, row.precision, row.engine), []).append(n)
    return found


@lru_cache(maxsize=1024)
def _shortlist(setup: Setup, tp: int, load: Load) -> list[tuple[float, float, float, float, int]]:
    rows = serving_measurements()
    closest = sorted((_apart(setup, *set_up), members) for set_up, members in _set_ups().items())[:4]
    ranked = sorted(
        (far + 2 * abs(math.log(rows[n].tp / tp)) + 2 * (rows[n].load != load), n)
        for far, members in closest
        for n in members
    )
    return [(far, *_position(rows[n]), n) for far, n in ranked[:_SHORTLIST]]


def _position(row: Measurement) -> tuple[float, float, float]:
    return (
        math.log(row.concurrency or _SATURATED_CONCURRENCY),
        math.log(row.input_tokens),
        math.log(row.output_tokens),
    )


def _apart(setup: Setup, gpu_id: str, model_id: str, precision: str, engine: str) -> float:
    gpu, model = built_in_gpu(gpu_id), built_in_model(model_id)
    return (
        4 * (gpu.id != setup.gpu.id)
        + 4 * (gpu.architecture != setup.gpu.architecture)
        + 4 * (gpu.vendor != setup.gpu.vendor)
        + 2 * abs(math.log(gpu.bandwidth_gb_per_s / setup.gpu.bandwidth_gb_per_s))
        + 3 * (model.kind != setup.model.kind)
        + 2 * abs(math.log(model.text_parameters / setup.model.text_parameters))
        + 2 * abs(math.log(model.active_parameters / setup.model.active_parameters))
        + 2 * (precision.replace("fp16", "bf16") != setup.precision.replace("fp16", "bf16"))
        + 1.5 * (engine != setup.engine.id)
    )


@cache
def _described(n: int) -> NearestMeasurement:
    row = serving_measurements()[n]
    fields = {name: value for name, value in row._asdict().items() if name in NearestMeasurement.model_fields}
    return NearestMeasurement(measured_by=serving_sources()[row.source]["measured_by"], **fields)
