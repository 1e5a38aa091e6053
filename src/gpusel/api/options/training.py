"""Options for a training job and its layout."""

from typing import get_args

from gpusel.api.options.common import COMMON
from gpusel.api.options.option import Option, count, number
from gpusel.catalog.choices import PRECISION_SPELLINGS, one_of
from gpusel.specs.model import MAX_CONTEXT
from gpusel.specs.training import (
    DEFAULT_LORA_RANK,
    MAX_TRAINING_GPUS,
    Framework,
    Method,
    Recompute,
    Sharding,
    TrainingPrecision,
)
from gpusel.units import parse_count, parse_length, parse_share, within

_MEGATRON = dict.fromkeys(["megatron-lm", "megatron-bridge", "nemo", "primus"], "megatron")
_FSDP = dict.fromkeys(["fsdp2", "torchtitan", "torchtune"], "fsdp")

TRAINING = COMMON | {
    "method": Option("full, lora or qlora.", "NAME", one_of(*get_args(Method)), "full"),
    "precision": Option(
        "The format of the matrix products: bf16 or fp8.",
        "NAME",
        one_of(*get_args(TrainingPrecision), aliases=PRECISION_SPELLINGS),
        "bf16",
    ),
    "tokens": Option(
        "Tokens in the training data; 1B is 1,000,000,000.", "TOKENS", within(parse_count, 1000, 10**15, "tokens")
    ),
    "epochs": Option("Passes over those tokens.", "N", number(0.001, 10_000), 1),
    "goodput": Option(
        "Share of the time left after start-up, checkpoints and failures.", "SHARE", within(parse_share, 0.01, 1), 1.0
    ),
    "seq_len": Option(
        "Tokens in a packed sequence; 8k is 8192.",
        "TOKENS",
        within(parse_length, 16, MAX_CONTEXT, "tokens"),
        4096,
    ),
    "lora_rank": Option(
        "The rank of the adapters, which are on every layer matrix.", "N", count(4096), DEFAULT_LORA_RANK
    ),
    "gpu_count": Option(
        "Cards to use. Left out, the fewest that fit, or the cheapest that meet the deadline.",
        "N",
        count(MAX_TRAINING_GPUS),
    ),
    "framework": Option(
        "megatron (also NeMo, Primus), fsdp (torchtitan, torchtune) or deepspeed. "
        "Left out, the faster of the first two.",
        "NAME",
        one_of(*get_args(Framework), aliases=_MEGATRON | _FSDP),
    ),
    "cp": Option("Context-parallel devices.", "N", count(256)),
    "ep": COMMON["ep"]._replace(help="Expert-parallel devices, among those of one pipeline stage."),
    "micro_batch": Option("Sequences in one forward pass.", "N", count(65_536)),
    "global_batch": Option("Sequences in one optimiser step.", "N", within(parse_count, 1, 1_000_000, "sequences")),
    "sharding": Option(
        "none, zero1, zero2 or zero3 (FSDP's full sharding).",
        "NAME",
        one_of(*get_args(Sharding), aliases={"fsdp": "zero3", "ddp": "none"}),
    ),
    "recompute": Option(
        "Which activations to recompute: none, selective or full.", "NAME", one_of(*get_args(Recompute))
    ),
}
