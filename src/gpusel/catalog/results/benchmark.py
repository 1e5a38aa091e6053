"""What `vllm bench` and SGLang's serving benchmark save. Read from vLLM 0.35 and SGLang 1.0.

The two share most keys. vLLM puts each `--metadata KEY=VALUE` at the top level, as text. SGLang has no
metadata, but keeps the server's settings under `server_info`.
"""

import math

from gpusel.catalog.results.records import Record
from gpusel.catalog.results.result import DEPLOYMENT_PARSERS, Result, Unusable, count, degree, figure, mean_tokens, seen
from gpusel.catalog.results.run import BenchmarkRun, offered_rate
from gpusel.catalog.results.stated import with_stated
from gpusel.errors import GpuselError
from gpusel.specs.deployment import USUAL_DRAFT_TOKENS, LayoutRequest
from gpusel.specs.workload import Lengths
from gpusel.units import MS_PER_S

_ENGINE_OF_BACKEND = {"sglang": "sglang", "vllm": "vllm", "trt": "trtllm"}
_QUANTIZATIONS = {
    **dict.fromkeys(["fp8", "w8a8_fp8", "modelopt_fp8"], "fp8"),
    **dict.fromkeys(["awq", "awq_marlin", "gptq", "gptq_marlin"], "int4"),
    "w8a8_int8": "int8",
    "mxfp4": "mxfp4",
    "modelopt_fp4": "nvfp4",
}
_SPECULATION = {"NEXTN": "mtp", "EAGLE3": "eagle3"}


def is_sglang(record: Record) -> bool:
    return "model_id" not in record.fields and not {"server_info", "dataset_name"}.isdisjoint(record.fields)


def serving_result(record: Record) -> Result | Unusable:
    run, server = _run(record), record.part("server_info")
    if unusable := run.unusable(record.where):
        return unusable
    if not record.get("total_output_tokens", count):
        return Unusable(record.where, "it generated no tokens")
    if ("decode" in server.fields or "prefill" in server.fields) and "prefill_tp" not in record.fields:
        return Unusable(record.where, "it ran on two pools; add their keys, such as tp and prefill_tp")
    result = Result(
        record.where,
        _names(record),
        _layout(server),
        _lengths(record, run.completed),
        ttft_ms=latency_ms(record, "ttft"),
        tpot_ms=latency_ms(record, "tpot"),
        output_tokens_per_s=record.get("output_throughput", figure),
        served_as=record.text("model_id") or server.text("model_path"),
    )
    return run.applied_to(with_stated(result, record, _implied_deployment(record)))


def throughput_result(record: Record) -> Result | Unusable:
    """`vllm bench throughput` sends everything at once, and saves only the sum of input and output tokens."""
    run = BenchmarkRun(completed=record.need("num_requests", count))
    if unusable := run.unusable(record.where):
        return unusable
    total_tokens = record.need("total_num_tokens", count) / run.completed
    output_tokens = record.get("output_tokens", mean_tokens)
    if output_tokens is None or output_tokens > total_tokens - 1:
        raise GpuselError(
            f"{record.where}: `vllm bench throughput` counts input and output together, {total_tokens:,.0f} tokens a "
            "request; add a key output_tokens with the output's part, or use `vllm bench serve`"
        )
    result = Result(
        record.where,
        {"engine": "vllm"},
        LayoutRequest(),
        Lengths(round(total_tokens) - output_tokens, output_tokens),
        output_tokens_per_s=run.completed * output_tokens / record.need("elapsed_time", figure),
        served_as=record.text("model_id"),
    )
    return run.applied_to(with_stated(result, record))


def latency_ms(record: Record, metric: str) -> float | None:
    """The median, as we predict. InferenceX's keys have no unit, and are in seconds."""
    for statistic in ("median", "mean"):
        if ms := record.get(f"{statistic}_{metric}_ms", seen):
            return float(ms)
        if seconds := record.get(f"{statistic}_{metric}", seen):
            return float(seconds * MS_PER_S)
    return None


def _run(record: Record) -> BenchmarkRun:
    completed, failed = record.need("completed", count), record.get("failed", count)
    if failed is None:
        failed = max((record.get("num_prompts", count) or 0) - completed, 0)
    is_replay = record.fields.get("request_rate") == "trace"
    rate = None if is_replay else record.get("request_rate", offered_rate)
    return BenchmarkRun(
        completed=completed,
        failed=failed,
        duration_s=record.get("duration", seen),
        requests_per_s=rate or math.inf,
        max_concurrency=record.get("max_concurrency", count) or math.inf,
        rate_varied=is_replay or bool(record.fields.get("ramp_up_strategy")),
    )


def _implied_deployment(record: Record) -> dict[str, object]:
    server, parse_accepted = record.part("server_info"), DEPLOYMENT_PARSERS["accepted_tokens"]
    accepted = record.get("spec_decode_acceptance_length", parse_accepted)
    by_position = record.fields.get("spec_decode_per_position_acceptance_rates")
    drafts = len(by_position) if isinstance(by_position, list) else None
    if server.fields.get("speculative_algorithm"):
        drafts = server.get("speculative_num_steps", DEPLOYMENT_PARSERS["draft_tokens"]) or USUAL_DRAFT_TOKENS
    elif "spec_decode_acceptance_rate" in record.fields:
        drafts = drafts or USUAL_DRAFT_TOKENS
    return {
        "replicas": None if _groups_key(server) == "dp_size" else server.get("dp_size", degree),
        "draft_tokens": drafts,
        "accepted_tokens": accepted or record.get("accept_length", parse_accepted),
    }


def _groups_key(server: Record) -> str:
    """Releases of SGLang before 1.0 gave the attention groups as dp_size, beside a switch."""
    is_older = server.fields.get("enable_dp_attention") and "attn_dp_size" not in server.fields
    return "dp_size" if is_older else "attn_dp_size"


def _lengths(record: Record, completed: int) -> Lengths:
    """What was really sent and generated, which may differ from what the flags asked for."""
    prompt, output = (
        record.need(key, lambda total: mean_tokens(count(total) / completed))
        for key in ("total_input_tokens", "total_output_tokens")
    )
    hits = record.part("cache_report").get("total_cached_tokens", count) or 0
    return Lengths(prompt, output, hits // completed)


def _names(record: Record) -> dict[str, str]:
    server = record.part("server_info")
    cache = server.text("kv_cache_dtype")
    names = {
        "precision": _QUANTIZATIONS.get(server.text("quantization") or ""),
        "speculative": _SPECULATION.get((server.text("speculative_algorithm") or "").upper()),
        "kv_precision": None if cache == "auto" else cache,
    }
    if cache and "fp8" in cache:
        names["kv_precision"] = "fp8"
    # vLLM's `backend` names only a protocol, which every engine speaks.
    if is_sglang(record):
        backend = (record.text("backend") or "").partition("-")[0]
        names["engine"] = "sglang" if "tp_size" in server.fields else _ENGINE_OF_BACKEND.get(backend)
    return {name: text for name, text in names.items() if text}


def _layout(server: Record) -> LayoutRequest:
    return LayoutRequest(
        tp=server.get("tp_size", degree),
        pp=server.get("pp_size", degree),
        ep=server.get("ep_size", degree),
        attention_dp=server.get(_groups_key(server), degree),
    )
