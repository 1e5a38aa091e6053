"""Options for a deployment and its requests."""

import re
from datetime import date
from typing import get_args

from gpusel.api.options.common import COMMON
from gpusel.api.options.option import Option, as_given, count, file_name, number, several
from gpusel.catalog.choices import (
    one_of,
    parse_engine,
    parse_kv_precision,
    parse_load,
    parse_precision,
    parse_speculative,
)
from gpusel.catalog.dates import parse_date
from gpusel.specs.deployment import MAX_DRAFT_TOKENS, MEMORY_UTILIZATION, Tuning
from gpusel.specs.model import MAX_CONTEXT
from gpusel.specs.workload import ArrivalPattern
from gpusel.text import quoted
from gpusel.units import parse_length, parse_share, within

MAX_CONCURRENCY = 1_000_000
MAX_REPLICAS = 100_000
_OLDEST_SOFTWARE = "2023-06"  # vLLM's first release

length = within(parse_length, 1, MAX_CONTEXT, "tokens")
length_or_zero = within(parse_length, 0, MAX_CONTEXT, "tokens")
rate = number(1e-6, 1e7, "requests a second")


class ShareOfInput(float):
    """Given in place of a number of tokens."""


def _tokens_or_share(value: object) -> float:
    if str(value).strip().endswith("%") or re.fullmatch(r"\s*0?\.\d*[1-9]\d*\s*", str(value)):
        return ShareOfInput(within(parse_share, 0, 1)(value))
    return int(length_or_zero(value))


def _software_date(value: object) -> str:
    day = parse_date(value.isoformat() if isinstance(value, date) else value)
    if len(day) < len(_OLDEST_SOFTWARE) or day < _OLDEST_SOFTWARE:
        raise ValueError(f"{quoted(value)} is not a month or a day from {_OLDEST_SOFTWARE} on")
    return day


SERVING = COMMON | {
    "precision": Option(
        "The weights' format: bf16, fp16, fp8, int8, int4, mxfp4 or nvfp4. Left out, the checkpoint's.",
        "NAME",
        parse_precision,
    ),
    "kv_precision": Option(
        "The KV cache's format: bf16, fp16 or fp8. Left out, what the engine would run for this checkpoint.",
        "NAME",
        parse_kv_precision,
    ),
    "engine": Option("vllm, sglang, trtllm or atom.", "NAME", parse_engine, "vllm"),
    "gpu_count": COMMON["gpu_count"]._replace(
        help="Cards of the deployment: one replica, unless --replicas says more."
    ),
    "ep": COMMON["ep"]._replace(help="Expert-parallel devices, among those of --tp."),
    "attention_dp": Option("Data-parallel attention groups, among the devices of --tp.", "N", count(256)),
    "replicas": Option("Copies of the layout, which share the load. Left out, 1.", "N", count(MAX_REPLICAS)),
    "speculative": Option(
        "Speculative decoding: none, mtp or eagle3. Left out, none; a search also tries mtp where the model has it.",
        "NAME",
        parse_speculative,
    ),
    "draft_tokens": Option("Draft tokens in a step. Left out, the best of 1 to 3.", "N", count(MAX_DRAFT_TOKENS)),
    "accepted_tokens": Option(
        "Mean tokens that a speculative step makes: the accepted drafts, plus one. Left out, as measured.",
        "N",
        number(1, MAX_DRAFT_TOKENS + 1),
    ),
    "prefill_replicas": Option(
        "Replicas of a separate prefill pool; in a search, the fewest. Any prefill option makes two pools.",
        "N",
        count(MAX_REPLICAS),
    ),
    "prefill_tp": Option("As --tp, for the prefill pool.", "N", count(256)),
    "prefill_ep": Option("As --ep, for the prefill pool.", "N", count(256)),
    "prefill_attention_dp": Option("As --attention-dp, for the prefill pool.", "N", count(256)),
    "max_num_seqs": Option(
        "Requests that an attention group runs at once, as in vLLM. Left out, the engine's.", "N", count(65_536)
    ),
    "max_num_batched_tokens": Option(
        "Tokens in a step of an attention group, as in vLLM. Left out, the engine's.",
        "TOKENS",
        within(parse_length, 16, 2**22, "tokens"),
    ),
    "software_date": Option(
        "Predict the software of this month, such as 2026-03. Left out, the newest measured.", "DATE", _software_date
    ),
    "memory_utilization": Option(
        "Share of usable memory that the engine takes, in vLLM's sense.",
        "SHARE",
        within(parse_share, 0.05, 1),
        MEMORY_UTILIZATION,
    ),
    "context": Option("The longest request to leave room for. Left out, input + output.", "TOKENS", length),
    "input_tokens": Option("Mean prompt length; 8k is 8192.", "TOKENS", length, 1024),
    "output_tokens": Option("Mean answer length.", "TOKENS", length, 1024),
    "input_tokens_p99": Option("The 99th percentile of prompt lengths. Left out, they are fixed.", "TOKENS", length),
    "output_tokens_p99": Option("The 99th percentile of answer lengths. Left out, they are fixed.", "TOKENS", length),
    "cached_input_tokens": Option(
        "The part of the prompt that a prefix cache could reuse, in tokens or as a share such as 90%.",
        "TOKENS",
        _tokens_or_share,
        0,
    ),
    "shared_prefix_tokens": Option("The start of the prompt that all requests share.", "TOKENS", length_or_zero, 0),
    "offload_gib": Option("Host memory for each GPU's evicted prefixes.", "GIB", number(0, 1e5, "GiB"), 0),
    "trace": Option(
        "A log with each request's time, input and output tokens. With `requests_per_s`, it is replayed at that rate.",
        "FILE",
        as_given,
        is_path=True,
    ),
    "arrivals": Option(
        "poisson for random gaps between requests, or constant.",
        "NAME",
        one_of(*get_args(ArrivalPattern), aliases={"random": "poisson", "even": "constant"}),
        "poisson",
    ),
    "tuning": Option(
        "tuned for a vendor's recipe, or stock for the engine's defaults.", "NAME", one_of(*get_args(Tuning)), "tuned"
    ),
    "load": Option(
        "steady keeps --concurrency in flight; batch runs that many once; saturated is a full queue.",
        "NAME",
        parse_load,
        "steady",
    ),
    "concurrency": Option(
        "Requests given to the deployment at once; repeatable. Left out, 1, or under saturated load all that fit.",
        "N",
        several(count(MAX_CONCURRENCY)),
        repeatable=True,
    ),
    "requests_per_s": Option("Mean arrivals on the deployment, in place of --concurrency.", "RATE", rate),
}

_RESULTS = (
    "Your own benchmark results: a CSV, or the output of vLLM, SGLang, GuideLLM, AIPerf, inference-perf or "
    "InferenceX; repeatable."
)
PILOT = {"measurements": Option(_RESULTS, "FILE", several(file_name), repeatable=True, is_path=True)}
