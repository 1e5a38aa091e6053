"""What `vllm bench serve --save-result` and SGLang's serving benchmark save. Read from vLLM 0.35 and SGLang 1.0.

The two share most keys. vLLM puts each `--metadata KEY=VALUE` at the top level, as text. SGLang has no
metadata, but keeps the server's settings under `server_info`.
"""

import math
from typing import Any

from gpusel.catalog.results.records import Record, records
from gpusel.catalog.results.result import (
    DEPLOYMENT_PARSERS,
    NAMES,
    Result,
    Results,
    Unusable,
    degree,
    figure,
    mean_tokens,
)
from gpusel.errors import GpuselError
from gpusel.specs.deployment import USUAL_DRAFT_TOKENS, DeploymentRequest, LayoutRequest
from gpusel.specs.workload import Lengths
from gpusel.units import MS_PER_S, parse_count, parse_number, within

MOST_FAILED = 0.1
SATURATING_REQUESTS = 1000  # sent at once, so many are a standing queue rather than one batch

_ENGINE_OF_BACKEND = {"sglang": "sglang", "vllm": "vllm", "trt": "trtllm"}
_QUANTIZATIONS = {
    **dict.fromkeys(["fp8", "w8a8_fp8", "modelopt_fp8"], "fp8"),
    **dict.fromkeys(["awq", "awq_marlin", "gptq", "gptq_marlin"], "int4"),
    "w8a8_int8": "int8",
    "mxfp4": "mxfp4",
    "modelopt_fp4": "nvfp4",
}
_SPECULATION = {"NEXTN": "mtp", "EAGLE3": "eagle3"}
_OTHER_LAYOUT_KEYS = {"tp": "tensor_parallel_size", "pp": "pipeline_parallel_size", "gpu_count": "num_gpus"}

_count = within(parse_count, 0, 1e15)


def parse_benchmark(text: str, name: str) -> Results:
    found = list(records(text, name))
    if not found:
        raise GpuselError(f"{name} holds no results")
    how = "add a key {} to each result" if _is_sglang(found[0]) else "save the benchmark with --metadata {}=..."
    return Results(name, [_result(record) for record in found], how)


def _is_sglang(record: Record) -> bool:
    return "model_id" not in record.fields and not {"server_info", "dataset_name"}.isdisjoint(record.fields)


def _result(record: Record) -> Result | Unusable:
    if missing := [key for key in ("completed", "total_input_tokens") if record.fields.get(key) is None]:
        raise GpuselError(
            f"{record.where}: no key {missing[0]}; give what `vllm bench serve --save-result` or SGLang's serving "
            "benchmark saved, or a CSV"
        )
    completed = record.get("completed", _count)
    failed = record.get("failed", _count)
    if failed is None:
        failed = max((record.get("num_prompts", _count) or 0) - completed, 0)
    if reason := _unusable(record, completed, failed):
        return Unusable(record.where, reason)
    result = Result(
        record.where,
        _names(record),
        _layout(record),
        _lengths(record, completed),
        ttft_ms=_latency(record, "ttft"),
        tpot_ms=_latency(record, "tpot"),
        output_tokens_per_s=record.get("output_throughput", figure),
        served_as=record.text("model_id") or record.part("server_info").text("model_path"),
        cautions=(f"{failed:,} of its {completed + failed:,} requests failed",) if failed else (),
        deployment=_deployment(record),
    )
    return _with_load(result, record, completed)


def _unusable(record: Record, completed: int, failed: int) -> str | None:
    server = record.part("server_info").fields
    is_split = "decode" in server or "prefill" in server
    reasons = {
        "no request completed": not completed,
        f"{failed:,} of its {completed + failed:,} requests failed": failed > MOST_FAILED * (completed + failed),
        "it generated no tokens": not record.get("total_output_tokens", _count),
        "its request rate varied": record.fields.get("ramp_up_strategy")
        or record.fields.get("request_rate") == "trace",
        "it ran on two pools; add their keys, such as tp and prefill_tp": is_split
        and "prefill_tp" not in record.fields,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def _deployment(record: Record) -> DeploymentRequest:
    server, parse_accepted = record.part("server_info"), DEPLOYMENT_PARSERS["accepted_tokens"]
    accepted = record.get("spec_decode_acceptance_length", parse_accepted) or record.get(
        "accept_length", parse_accepted
    )
    by_position = record.fields.get("spec_decode_per_position_acceptance_rates")
    drafts = len(by_position) if isinstance(by_position, list) else None
    if server.fields.get("speculative_algorithm"):
        drafts = server.get("speculative_num_steps", DEPLOYMENT_PARSERS["draft_tokens"]) or USUAL_DRAFT_TOKENS
    elif "spec_decode_acceptance_rate" in record.fields:
        drafts = drafts or USUAL_DRAFT_TOKENS
    implied = {
        "replicas": None if _groups_key(server) == "dp_size" else server.get("dp_size", degree),
        "draft_tokens": drafts,
        "accepted_tokens": accepted,
    }
    return DeploymentRequest.of(
        {key: record.get(key, parse) or implied.get(key) for key, parse in DEPLOYMENT_PARSERS.items()}
    )


def _groups_key(server: Record) -> str:
    """Releases of SGLang before 1.0 gave the attention groups as dp_size, beside a switch."""
    is_older = server.fields.get("enable_dp_attention") and "attn_dp_size" not in server.fields
    return "dp_size" if is_older else "attn_dp_size"


def _lengths(record: Record, completed: int) -> Lengths:
    """What was really sent and generated, which may differ from what the flags asked for."""
    prompt, output = (
        record.get(key, lambda total: mean_tokens(_count(total) / completed))
        for key in ("total_input_tokens", "total_output_tokens")
    )
    hits = record.part("cache_report").get("total_cached_tokens", _count) or 0
    return Lengths(prompt, output, record.get("cached_input_tokens", _count) or hits // completed)


def _latency(record: Record, metric: str) -> float | None:
    """The median, as we predict. Both programs write 0 for a latency that they did not see."""
    for key in (f"median_{metric}_ms", f"mean_{metric}_ms"):
        if record.get(key, parse_number):
            return float(record.get(key, figure))
    return None


def _names(record: Record) -> dict[str, str]:
    server = record.part("server_info")
    cache = server.text("kv_cache_dtype")
    found = {
        "precision": _QUANTIZATIONS.get(server.text("quantization") or ""),
        "speculative": _SPECULATION.get((server.text("speculative_algorithm") or "").upper()),
        "kv_precision": "fp8" if cache and "fp8" in cache else None if cache == "auto" else cache,
    }
    # vLLM's `backend` names only a protocol, which every engine speaks.
    if _is_sglang(record):
        backend = (record.text("backend") or "").partition("-")[0]
        found["engine"] = "sglang" if "tp_size" in server.fields else _ENGINE_OF_BACKEND.get(backend)
    return {name: text for name in NAMES if (text := record.text(name) or found.get(name))}


def _layout(record: Record) -> LayoutRequest:
    server = record.part("server_info")
    groups = _groups_key(server)
    return LayoutRequest(
        *(
            record.get(word, degree)
            or record.get(_OTHER_LAYOUT_KEYS.get(word, word), degree)
            or server.get(groups if word == "attention_dp" else f"{word}_size", degree)
            for word in LayoutRequest._fields
        )
    )


def _rate(value: Any) -> float:
    return math.inf if str(value).lower() in ("inf", "infinity") else float(figure(value))


def _with_load(result: Result, record: Record, completed: int) -> Result:
    """The flags say what was offered. How long the run took shows what the server really faced."""
    rate = record.get("request_rate", _rate) or math.inf
    cap = record.get("max_concurrency", within(parse_count, 0, 1e9)) or math.inf
    sending_s = completed / rate
    generating_s = result.lengths.output_tokens * (result.tpot_ms or 0) / MS_PER_S
    residence_s = generating_s + (result.ttft_ms or 0) / MS_PER_S
    at_once = sending_s <= residence_s / 4
    # Random gaps stretch or shrink the sending by about one part in the root of their number.
    fell_behind = (record.get("duration", figure) or 0) > sending_s * (1.1 + 2 / completed**0.5) + 2 * generating_s
    if cap < completed and (at_once or fell_behind or rate * residence_s >= cap):
        return _if_short(result._replace(concurrency=int(cap)), completed < 3 * cap and cap > 1)
    if at_once and completed < SATURATING_REQUESTS:
        return result._replace(load="batch", concurrency=completed)
    if at_once or fell_behind:
        return result._replace(load="saturated")
    return _if_short(result._replace(requests_per_s=rate), sending_s < 3 * residence_s)


def _if_short(result: Result, is_short: bool) -> Result:
    caution = "it was too short to settle; send ten times as many requests as are in flight"
    return result._replace(cautions=(*result.cautions, caution)) if is_short else result
