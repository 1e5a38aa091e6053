"""One published benchmark result."""

from typing import Any, NamedTuple

from gpusel.specs.deployment import Layout, Pool, Speculative
from gpusel.specs.precision import KvPrecision, Precision
from gpusel.specs.workload import Load

METRICS = ("ttft_ms", "tpot_ms", "output_tokens_per_s")


class Measurement(NamedTuple):
    source: str
    date: str | None
    current: bool  # false for software of 2024
    releases: int  # the software images that its figures span
    gpu: str
    model: str
    precision: Precision
    kv_precision: KvPrecision
    engine: str
    speculative: Speculative
    draft_tokens: int | None  # None where it speculated with a number that is not known
    accepted_tokens: float | None
    pools: tuple[Pool, ...]
    load: Load
    concurrency: int | None
    input_tokens: int
    output_tokens: int
    ttft_ms: float | None
    tpot_ms: float | None
    output_tokens_per_s: float | None

    @property
    def layout(self) -> Layout:
        """Of the pool that decodes."""
        return self.pools[-1].layout


class ByMetric(NamedTuple):
    """A figure, or an array of them, for each of METRICS."""

    ttft: Any
    tpot: Any
    throughput: Any
