"""Options for a deployment and its requests."""

from gpusel.api.options.common import COMMON
from gpusel.api.options.option import Option, count, file_name, number, several
from gpusel.catalog.choices import parse_engine, parse_kv_precision, parse_load, parse_precision
from gpusel.specs.deployment import MEMORY_UTILIZATION
from gpusel.specs.model import MAX_CONTEXT
from gpusel.units import parse_length, parse_share, within

MAX_CONCURRENCY = 1_000_000

length = within(parse_length, 1, MAX_CONTEXT, "tokens")
rate = number(1e-6, 1e7, "requests a second")

SERVING = COMMON | {
    "precision": Option(
        "Of the weights: bf16, fp16, fp8, int8, int4, mxfp4 or nvfp4. Left out, the checkpoint's.",
        "NAME",
        parse_precision,
    ),
    "kv_precision": Option(
        "Of the cache: bf16, fp16 or fp8.",
        "NAME",
        parse_kv_precision,
        "bf16",
    ),
    "engine": Option("vllm, sglang or trtllm.", "NAME", parse_engine, "vllm"),
    "gpu_count": COMMON["gpu_count"]._replace(help="Cards of one replica."),
    "ep": COMMON["ep"]._replace(help="Expert-parallel devices, among those of --tp."),
    "attention_dp": Option("Data-parallel attention groups, among the devices of --tp.", "N", count(256)),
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
        "Requests given to one replica at once; repeatable. Left out, 1, or under saturated load all that fit.",
        "N",
        several(count(MAX_CONCURRENCY)),
        repeatable=True,
    ),
    "requests_per_s": Option("Mean arrivals on one replica, in place of --concurrency.", "RATE", rate),
}

_RESULTS = "Your own results: a CSV, or the JSON of vLLM's or SGLang's serving benchmark; repeatable."
PILOT = {"measurements": Option(_RESULTS, "FILE", several(file_name), repeatable=True, is_path=True)}
