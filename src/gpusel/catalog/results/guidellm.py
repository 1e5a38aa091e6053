"""GuideLLM's `benchmarks.json`, with one entry for each load. Read from GuideLLM 0.8, and its older layout."""

import math
from collections.abc import Iterator

from gpusel.catalog.results.records import Record
from gpusel.catalog.results.result import Result, Unusable, count, mean_tokens, seen
from gpusel.catalog.results.run import BenchmarkRun
from gpusel.catalog.results.stated import with_stated
from gpusel.specs.deployment import LayoutRequest
from gpusel.specs.workload import Lengths

_STEADY_STRATEGIES = ("synchronous", "concurrent", "throughput", "constant", "poisson")


def guidellm_results(report: Record) -> Iterator[Result | Unusable]:
    labels = report.part("config", "metadata", "labels")
    for number, benchmark in enumerate(report.parts("benchmarks"), 1):
        where = f"{report.where}, benchmark {number}"
        stated = Record(where, {**labels.fields, **report.fields, **benchmark.fields})
        yield _result(benchmark._replace(where=where), stated)


def _result(benchmark: Record, stated: Record) -> Result | Unusable:
    config = benchmark.part("config" if "config" in benchmark.fields else "args")
    run = _run(benchmark, config.part("strategy"))
    if unusable := run.unusable(benchmark.where):
        return unusable

    def metric(name: str) -> Record:
        return benchmark.part("metrics", name, "successful")

    if not metric("output_token_count").get("mean", seen):
        return Unusable(benchmark.where, "it generated no tokens")
    lengths = Lengths(*(metric(f"{side}_token_count").need("mean", mean_tokens) for side in ("prompt", "output")))
    result = Result(
        benchmark.where,
        {},
        LayoutRequest(),
        lengths,
        ttft_ms=metric("time_to_first_token_ms").get("median", seen),
        # Its time_per_output_token_ms includes the wait for the first token.
        tpot_ms=metric("inter_token_latency_ms").get("median", seen),
        # The median of a rate is over instants, most of which have no token.
        output_tokens_per_s=metric("output_tokens_per_second").get("mean", seen),
        served_as=config.part("backend").text("model") or benchmark.part("worker").text("backend_model"),
    )
    return run.applied_to(with_stated(result, stated))


def _run(benchmark: Record, strategy: Record) -> BenchmarkRun:
    totals = benchmark.part("metrics", "request_totals")
    if not totals.fields:
        totals = benchmark.part("request_totals")
    name = strategy.need("type_", str).lower()
    cap = 1 if name == "synchronous" else strategy.get("streams", count) or strategy.get("max_concurrency", count)
    # Requests that were under way when the time ran out did not fail.
    return BenchmarkRun(
        completed=totals.need("successful", count),
        failed=totals.get("errored", count) or 0,
        duration_s=benchmark.get("duration", seen),
        requests_per_s=strategy.get("rate", seen) or math.inf,
        max_concurrency=cap or math.inf,
        rate_varied=name not in _STEADY_STRATEGIES,
    )
