"""Names from a fixed list, as people spell them in flags and in files."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from gpusel.catalog import names
from gpusel.specs.deployment import Speculative
from gpusel.specs.precision import KvPrecision, Precision
from gpusel.specs.workload import Load
from gpusel.text import listed, quoted

ENGINES = ("vllm", "sglang", "trtllm", "atom")
ANY_ENGINE = "any"
ENGINE_SPELLINGS = {"tensorrt-llm": "trtllm"}
PRECISION_SPELLINGS = {"bfloat16": "bf16", "float16": "fp16", "float8": "fp8"}


def one_of(*choices: str, aliases: Mapping[str, str] | None = None) -> Callable[[Any], Any]:
    spellings = {**(aliases or {}), **{choice: choice for choice in choices}}
    known = {names.spelling(name): choice for name, choice in spellings.items() if choice in choices}

    def parse_choice(value: Any) -> str:
        if isinstance(value, str) and (choice := known.get(names.spelling(value))):
            return choice
        raise ValueError(f"{quoted(value)} is not known; use {listed(choices, 'or')}")

    return parse_choice


parse_engine = one_of(*ENGINES, aliases=ENGINE_SPELLINGS)
parse_precision = one_of(*get_args(Precision), aliases=PRECISION_SPELLINGS)
parse_kv_precision = one_of(*get_args(KvPrecision), aliases=PRECISION_SPELLINGS)
parse_load = one_of(*get_args(Load))
parse_price_kind = one_of(
    "on-demand",
    "committed",
    "spot",
    "owned",
    aliases={"reserved": "committed", "preemptible": "spot", "purchase": "owned"},
)
parse_speculative = one_of(*get_args(Speculative), aliases={"nextn": "mtp", "off": "none"})
