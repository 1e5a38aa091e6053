"""From the serving words of a question to value objects."""

from typing import Any

from gpusel.api.question import Question
from gpusel.catalog.engines import architecture_of, engines
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.deployment import LayoutRequest, Setup
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.specs.workload import Lengths

_LAYOUT = LayoutRequest._fields


def setup_for(asked: Question, gpu: GPU, engine: str | None = None) -> Setup:
    return Setup(
        asked.model,
        gpu,
        architecture_of(gpu),
        engines()[engine or asked["engine"]],
        asked["precision"] or asked.model.precision,
        asked["kv_precision"],
        asked["memory_utilization"],
        asked["network_gbit_per_s"],
    )


def layout_request(asked: Question) -> LayoutRequest:
    return LayoutRequest(*map(asked.given.get, _LAYOUT))


def lengths_and_context(asked: Question) -> tuple[Lengths, int]:
    lengths = Lengths(asked["input_tokens"], asked["output_tokens"], asked["cached_input_tokens"])
    return lengths, checked_context(asked, lengths)


def checked_context(asked: Question, lengths: Lengths) -> int:
    if lengths.cached_input_tokens > lengths.input_tokens:
        raise FieldError(("cached_input_tokens",), f"cannot exceed input_tokens ({lengths.input_tokens:,})")
    total = lengths.total_tokens
    check_length(asked.model, total, "input_tokens + output_tokens")
    context: int = asked["context"] or total
    if context < total:
        raise FieldError(("context",), f"{context:,} is less than input_tokens + output_tokens ({total:,})")
    check_length(asked.model, context, "context")
    return context


def check_length(model: Model, tokens: int, what: str) -> None:
    if model.max_context and tokens > model.max_context:
        raise GpuselError(
            f"{what} is {tokens:,}, beyond {model.id}'s limit of {model.max_context:,} tokens; shorten it, "
            "or raise max_context in a catalog entry if you extend the model"
        )


def serving_assumptions(asked: Question, context: int, *more: str) -> dict[str, Any]:
    return {
        "model": asked.model.id,
        "precision": asked["precision"] or asked.model.precision,
        **asked.understood("kv_precision", "engine", "memory_utilization"),
        "context": context,
        **asked.understood(*more),
    }
