"""AIPerf's `profile_export_aiperf.json`. Read from AIPerf 0.13."""

import math

from gpusel.catalog.results.records import Record
from gpusel.catalog.results.result import Result, Unusable, count, mean_tokens, seen, tokens
from gpusel.catalog.results.run import BenchmarkRun
from gpusel.catalog.results.stated import with_stated
from gpusel.errors import GpuselError
from gpusel.specs.deployment import LayoutRequest
from gpusel.specs.workload import Lengths
from gpusel.text import quoted

_MS_PER_UNIT = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3, "sec": 1e3}


def aiperf_result(record: Record) -> Result | Unusable:
    config = record.part("input_config")
    phases = [phase for phase in config.parts("phases") if not phase.fields.get("exclude_from_results")]
    if not phases and not config.part("loadgen").fields:
        return Unusable(record.where, "it does not say which load was sent")
    run = _run(record, phases or [config.part("loadgen")])
    if unusable := run.unusable(record.where):
        return unusable

    result = Result(
        record.where,
        {},
        LayoutRequest(),
        Lengths(
            record.part("input_sequence_length").need("avg", mean_tokens),
            record.part("output_sequence_length").need("avg", mean_tokens),
            record.part("usage_prompt_cache_read_tokens").get("avg", tokens) or 0,
        ),
        ttft_ms=_median_ms(record, "time_to_first_token"),
        tpot_ms=_median_ms(record, "inter_token_latency"),
        output_tokens_per_s=record.part("output_token_throughput").get("avg", seen),
        served_as=_model(config),
    )
    if record.fields.get("was_cancelled"):
        result = result.with_caution("it was cancelled before its end")
    return run.applied_to(with_stated(result, record))


def _run(record: Record, phases: list[Record]) -> BenchmarkRun:
    """Releases without phases keep their one load under `loadgen`."""
    loads = {(phase.get("concurrency", count), phase.get("rate", seen)) for phase in phases}
    phase = phases[0]
    return BenchmarkRun(
        completed=record.part("request_count").get("avg", count) or 0,
        failed=record.part("error_request_count").get("avg", count) or 0,
        duration_s=record.part("benchmark_duration").get("avg", seen),
        requests_per_s=phase.get("rate", seen) or phase.get("request_rate", seen) or math.inf,
        max_concurrency=phase.get("concurrency", count) or math.inf,
        rate_varied=len(loads) > 1 or phase.text("type") == "fixed_schedule",
    )


def _median_ms(record: Record, name: str) -> float | None:
    metric = record.part(name)
    value, unit = metric.get("p50", seen) or metric.get("avg", seen), metric.text("unit") or "ms"
    if unit not in _MS_PER_UNIT:
        raise GpuselError(f"{record.where}: {name} is in {quoted(unit)}, which is not a unit of time")
    return value * _MS_PER_UNIT[unit] if value else None


def _model(config: Record) -> str | None:
    """The served name may be an alias, and then the tokenizer's is often the checkpoint's."""
    served = next((item.text("name") for item in config.part("models").parts("items")), None)
    return served if served and "/" in served else config.part("tokenizer").text("name") or served
