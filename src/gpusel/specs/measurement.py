"""One published benchmark result."""

from typing import Any, NamedTuple

from gpusel.specs.deployment import Layout, Pool, Speculative, Tuning
from gpusel.specs.precision import KvPrecision, Precision
from gpusel.specs.workload import ArrivalPattern, Load

METRICS = ("ttft_ms", "tpot_ms", "output_tokens_per_s")
TAIL_METRICS = ("ttft_p90_ms", "ttft_p99_ms", "tpot_p90_ms", "tpot_p99_ms")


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
    traffic: "MeasuredTraffic | None" = None
    kv_is_stated: bool = True  # otherwise `kv_precision` is 16-bit, and the engine's default ran

    @property
    def layout(self) -> Layout:
        """Of the pool that decodes."""
        return self.pools[-1].layout


class MeasuredTraffic(NamedTuple):
    """What a run that reports its tails adds: how it was sent, and at which settings."""

    requests: int
    requests_per_s: float | None
    arrivals: ArrivalPattern
    input_tokens_p99: int | None
    output_tokens_p99: int | None
    tuning: Tuning
    max_num_seqs: int | None
    max_num_batched_tokens: int | None
    tails_ms: tuple[float | None, ...]  # for each of TAIL_METRICS


class ByMetric(NamedTuple):
    """A figure, or an array of them, for each of METRICS."""

    ttft: Any
    tpot: Any
    throughput: Any
