"""Options for a deployment and its requests."""

from datetime import date

from gpusel.api.options.common import COMMON
from gpusel.api.options.option import Option, count, file_name, number, several
from gpusel.catalog.choices import (
    parse_engine,
    parse_kv_precision,
    parse_load,
    parse_precision,
    parse_speculative,
)
from gpusel.catalog.dates import parse_date
from gpusel.specs.deployment import MAX_DRAFT_TOKENS, MEMORY_UTILIZATION
from gpusel.specs.model import MAX_CONTEXT
from gpusel.text import quoted
from gpusel.units import parse_length, parse_share, within

MAX_CONCURRENCY = 1_000_000
MAX_REPLICAS = 100_000
_OLDEST_SOFTWARE = "2023-06"  # vLLM's first release

length = within(parse_length, 1, MAX_CONTEXT, "tokens")
rate = number(1e-6, 1e7, "requests a second")


def _software_date(value: object) -> str:
    day = parse_date(value.isoformat() if isinstance(value, date) else value)
    if len(day) < len(_OLDEST_SOFTWARE) or day < _OLDEST_SOFTWARE:
        raise ValueError(f"{quoted(value)} is not a month or a day from {_OLDEST_SOFTWARE} on")
    return day


SERVING = COMMON | {
    "precision": Option(
        "Of the weights: bf16, fp16, fp8, int8, int4, mxfp4 or nvfp4. Left out, the checkpoint's.",
        "NAME",
        parse_precision,
    ),
    "kv_precision": Option(
        "Of the cache: bf16, fp16 or fp8. Left out, what the engine would run for this checkpoint.",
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
    "draft_tokens": Option("Drafts in a step. Left out, the best of 1 to 3.", "N", count(MAX_DRAFT_TOKENS)),
    "accepted_tokens": Option(
        "Mean tokens made in a step, the model's own included. Left out, as fitted.",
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
    "cached_input_tokens": Option(
        "The part of the prompt found in the prefix cache.",
        "TOKENS",
        within(parse_length, 0, MAX_CONTEXT, "tokens"),
        0,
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

_RESULTS = "Your own results: a CSV, or the JSON of vLLM's or SGLang's serving benchmark; repeatable."
PILOT = {"measurements": Option(_RESULTS, "FILE", several(file_name), repeatable=True, is_path=True)}
