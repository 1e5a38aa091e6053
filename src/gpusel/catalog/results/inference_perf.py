"""inference-perf's `stage_N_lifecycle_metrics.json`. Its times are in seconds, and it names no model."""

import math

from gpusel.catalog.results.records import Record
from gpusel.catalog.results.result import Result, Unusable, count, mean_tokens, seen
from gpusel.catalog.results.run import BenchmarkRun
from gpusel.catalog.results.stated import with_stated
from gpusel.specs.deployment import LayoutRequest
from gpusel.specs.workload import Lengths
from gpusel.units import MS_PER_S

_AGREES = 1.25  # as a factor


def inference_perf_result(record: Record) -> Result | Unusable:
    load, successes = record.part("load_summary"), record.part("successes")
    completed, throughput = successes.need("count", count), successes.part("throughput")
    rate, cap = load.get("requested_rate", seen), load.get("concurrency", count)
    served_rate = throughput.get("requests_per_sec", seen)
    run = BenchmarkRun(
        completed=completed,
        failed=record.part("failures").get("count", count) or 0,
        duration_s=completed / served_rate if served_rate else None,
        requests_per_s=rate if rate and not cap else math.inf,
        max_concurrency=cap or math.inf,
    )
    if unusable := run.unusable(record.where):
        return unusable
    if not (rate or cap):
        return Unusable(record.where, "it does not say which load was sent; give a stage's file, not the summary")

    lengths = Lengths(*(successes.part(key).need("mean", mean_tokens) for key in ("prompt_len", "output_len")))
    latency = successes.part("latency")
    result = Result(
        record.where,
        {},
        LayoutRequest(),
        lengths,
        ttft_ms=_ms(latency, "time_to_first_token", "median"),
        tpot_ms=_ms(latency, "time_per_output_token", "median"),
        output_tokens_per_s=throughput.get("output_tokens_per_sec", seen),
    )
    return run.applied_to(with_stated(_per_token(result, latency), record))


def _ms(latency: Record, name: str, statistic: str) -> float | None:
    seconds = latency.part(name).get(statistic, seen)
    return seconds * MS_PER_S if seconds else None


def _per_token(result: Result, latency: Record) -> Result:
    """Some releases divide by the chunks that were streamed, which may be twice the tokens."""
    whole_ms, first_ms = _ms(latency, "request_latency", "mean"), _ms(latency, "time_to_first_token", "mean")
    stated_ms, intervals = _ms(latency, "time_per_output_token", "mean"), result.lengths.output_tokens - 1
    if not (whole_ms and first_ms and intervals and whole_ms > first_ms):
        return result
    tpot_ms = (whole_ms - first_ms) / intervals
    if stated_ms is None:
        return result._replace(tpot_ms=tpot_ms)
    if 1 / _AGREES < tpot_ms / stated_ms < _AGREES:
        return result
    caution = f"its time_per_output_token is {stated_ms:.3g} ms, but its latencies give {tpot_ms:.3g}, which was used"
    return result._replace(tpot_ms=tpot_ms).with_caution(caution)
