"""JSON results. Each one's keys tell which tool saved it."""

from collections.abc import Iterable

from gpusel.catalog.csv_file import MAX_ROWS
from gpusel.catalog.results.aiperf import aiperf_result
from gpusel.catalog.results.benchmark import is_sglang, serving_result, throughput_result
from gpusel.catalog.results.guidellm import guidellm_results
from gpusel.catalog.results.inference_perf import inference_perf_result
from gpusel.catalog.results.inferencex import inferencex_result
from gpusel.catalog.results.records import Record, records, too_many_results
from gpusel.catalog.results.result import Result, Results, Unusable
from gpusel.errors import GpuselError


def parse_json(text: str, name: str) -> Results:
    saved = list(records(text, name))
    results = [result for record in saved for result in _results(record)]
    if not results:
        raise GpuselError(f"{name} holds no results")
    if len(results) > MAX_ROWS:
        raise too_many_results(name)
    first = saved[0]
    takes_metadata = "completed" in first.fields and not is_sglang(first)
    how_to_add = "save the benchmark with --metadata {}=..." if takes_metadata else "add a key {} to each result"
    return Results(name, results, how_to_add, is_survey=_is_inferencex(first) and len(saved) > 1)


def _is_inferencex(record: Record) -> bool:
    return "hw" in record.fields and "conc" in record.fields


def _results(record: Record) -> Iterable[Result | Unusable]:
    keys = record.fields
    if "completed" in keys:
        return [serving_result(record)]
    if "benchmarks" in keys:
        return guidellm_results(record)
    if "aiperf_version" in keys or "input_config" in keys:
        return [aiperf_result(record)]
    if "successes" in keys:
        return [inference_perf_result(record)]
    if _is_inferencex(record):
        return [inferencex_result(record)]
    if "total_num_tokens" in keys:
        return [throughput_result(record)]
    raise GpuselError(
        f"{record.where}: no key completed, nor another that a known tool saves; give the results of vLLM's or "
        "SGLang's benchmark, GuideLLM, AIPerf, inference-perf or InferenceX, or a CSV"
    )
