"""InferenceX's processed results. Times are in seconds, and throughput is for one GPU."""

import re
from typing import Any

from gpusel.catalog.results.benchmark import latency_ms
from gpusel.catalog.results.records import Record
from gpusel.catalog.results.result import Result, Unusable, degree, mean_tokens, requests, seen
from gpusel.specs.deployment import DeploymentRequest, LayoutRequest
from gpusel.specs.workload import Lengths
from gpusel.text import quoted

_MEAN_LENGTH = 0.9  # of the stated one: lengths run from 0.8 of it to all of it
_ENGINES = {"vllm": "vllm", "sglang": "sglang", "trt": "trtllm", "trtllm": "trtllm", "atom": "atom", "atomesh": "atom"}


def inferencex_result(record: Record) -> Result | Unusable:
    framework = record.text("framework") or ""
    engine = next((_ENGINES[part] for part in re.split(r"[-_]", framework.lower()) if part in _ENGINES), None)
    if engine is None:
        return Unusable(record.where, f"framework {quoted(framework)} is not an engine that we model")
    has_two_pools = record.get("disagg", _switch)
    if has_two_pools and not {"prefill_tp", "decode_tp"} <= set(record.fields):
        return Unusable(record.where, "it ran on two pools, and lacks prefill_tp or decode_tp")

    prefix = "decode_" if "decode_tp" in record.fields else ""
    layout, replicas = _layout(record, prefix), record.get(f"{prefix}num_workers", degree)
    deployment = DeploymentRequest(replicas=replicas)
    # With two pools, it is not known which GPUs its throughput was divided by, so that is left out.
    per_gpu = None if has_two_pools else record.get("output_tput_per_gpu", seen)
    if has_two_pools:
        prefill_replicas = record.get("prefill_num_workers", degree)
        deployment = deployment._replace(prefill=_layout(record, "prefill_"), prefill_replicas=prefill_replicas)

    names = {
        # The hardware's name may end with the runner's, as in b200-trt.
        "gpu": (record.text("hw") or "").rpartition(":")[2].partition("-")[0],
        "model": record.text("model"),
        "precision": record.text("precision"),
        "kv_precision": record.text("kv_precision"),
        "engine": engine,
        "speculative": record.text("spec_decoding") or "none",
    }
    return Result(
        record.where,
        {name: text for name, text in names.items() if text},
        layout,
        Lengths(*(round(_MEAN_LENGTH * record.need(key, mean_tokens)) for key in ("isl", "osl"))),
        concurrency=record.need("conc", requests),
        ttft_ms=latency_ms(record, "ttft"),
        tpot_ms=latency_ms(record, "tpot"),
        output_tokens_per_s=per_gpu * (layout.tp or 1) * (replicas or 1) if per_gpu else None,
        deployment=deployment,
    )


def _layout(record: Record, prefix: str) -> LayoutRequest:
    tp = record.need(f"{prefix}tp", degree)
    has_groups = record.get(f"{prefix}dp_attention", _switch)
    return LayoutRequest(tp=tp, pp=1, ep=record.get(f"{prefix}ep", degree) or 1, attention_dp=tp if has_groups else 1)


def _switch(value: Any) -> bool:
    if str(value).lower() not in ("true", "false"):
        raise ValueError(f"{quoted(value)} should be true or false")
    return str(value).lower() == "true"
