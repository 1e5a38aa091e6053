"""One benchmark result, published or a user's own."""

from typing import Any, NamedTuple

from gpusel.specs.precision import KvPrecision, Precision
from gpusel.specs.workload import Load

METRICS = ("ttft_ms", "tpot_ms", "output_tokens_per_s")


class Measurement(NamedTuple):
    source: str  # for a user's result, its file and line
    date: str | None
    current: bool  # false for software of 2024
    gpu: str
    model: str
    precision: Precision
    kv_precision: KvPrecision
    engine: str
    tp: int
    pp: int
    ep: int
    load: Load
    concurrency: int | None
    input_tokens: int
    output_tokens: int
    ttft_ms: float | None
    tpot_ms: float | None
    output_tokens_per_s: float | None


class ByMetric(NamedTuple):
    """A figure, or an array of them, for each of METRICS."""

    ttft: Any
    tpot: Any
    throughput: Any
