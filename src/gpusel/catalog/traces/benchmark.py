"""What `vllm bench serve --save-result --save-detailed` saves: a list for each figure, an entry for each request."""

from pathlib import PurePath
from typing import Any

import numpy as np

from gpusel.catalog.traces import limits
from gpusel.catalog.traces.headers import required_columns
from gpusel.catalog.traces.log import Log, LogBatch, Skipped
from gpusel.errors import GpuselError
from gpusel.specs.finding import Finding
from gpusel.units import parse_number

_TITLES = ("start_times (s)", "input_lens", "output_lens")


def is_benchmark(record: dict[str, Any]) -> bool:
    return isinstance(record.get("input_lens"), list) or {"completed", "total_input_tokens"} <= record.keys()


def benchmark_log(result: dict[str, Any], name: str) -> Log:
    if not result.get("input_lens"):
        raise GpuselError(f"{name} has a benchmark's totals, and not its requests; save it with --save-detailed")
    count = len(result["input_lens"]) if isinstance(result["input_lens"], list) else 0
    limits.check_count(name, count, "requests")

    def listed_under(key: str) -> list[Any]:
        values = result.get(key)
        if not isinstance(values, list) or len(values) != count:
            raise GpuselError(f"{name}: {key} should be a list with an entry for each request; give it as it was saved")
        return values

    inputs, outputs = listed_under("input_lens"), listed_under("output_lens")
    notes = []
    if result.get("start_times"):
        times = listed_under("start_times")
    else:
        rate = _rate_offered(result, name)
        times = _drawn_times(count, rate, _positive(result.get("burstiness")) or 1)
        notes.append(Finding("trace.drawn_times", name=PurePath(name).name, requests_per_s=rate))
    failures = [output == 0 for output in outputs]
    if result.get("errors"):
        failures = listed_under("errors")
        # An answer that stops at once has no text, and still took a step to make.
        outputs = [1 if output == 0 else output for output in outputs]
    skipped = Skipped()
    served = []
    for index, failure in enumerate(failures):
        if failure:
            skipped.add("failed", index + 1)
        else:
            served.append(index)
    cells = {number: [values[index] for index in served] for number, values in enumerate([times, inputs, outputs])}
    batches = [LogBatch([index + 1 for index in served], cells)] if served else []
    return Log(name, "request", _TITLES, required_columns(_TITLES, name), batches, skipped, reading=tuple(notes))


def _positive(value: object) -> float | None:
    try:
        number = parse_number(value)
    except ValueError:
        return None
    return number if 1e-3 <= number <= 1e9 else None


def _rate_offered(result: dict[str, Any], name: str) -> float:
    rate = _positive(result.get("request_rate"))
    if rate is None or result.get("max_concurrency") or result.get("ramp_up_strategy"):
        raise GpuselError(
            f"{name} has no start_times, and its requests were not sent at one rate, so their arrivals are unknown; "
            "save it with a newer vLLM, or give `input_tokens`, `output_tokens` and `concurrency` instead"
        )
    return rate


def _drawn_times(count: int, requests_per_s: float, burstiness: float) -> list[float]:
    """The benchmark draws its gaps from a gamma distribution whose shape is `burstiness`; 1 is a Poisson process."""
    times = np.cumsum(np.random.default_rng(0).gamma(burstiness, size=count))
    times -= times[0]
    if times[-1] > 0:
        times *= count / requests_per_s / times[-1]
    return list(times.tolist())
