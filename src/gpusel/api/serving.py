"""From the serving arguments of a call to value objects."""

from typing import Any

from gpusel.api.arguments import Arguments
from gpusel.catalog.engines import architecture_of, engines
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.deployment import LayoutRequest, Setup
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.specs.workload import Lengths

_LAYOUT = LayoutRequest._fields


def setup_for(arguments: Arguments, gpu: GPU, engine: str | None = None) -> Setup:
    return Setup(
        arguments.model,
        gpu,
        architecture_of(gpu),
        engines()[engine or arguments["engine"]],
        arguments["precision"] or arguments.model.precision,
        arguments["kv_precision"],
        arguments["memory_utilization"],
        arguments["network_gbit_per_s"],
    )


def layout_request(arguments: Arguments) -> LayoutRequest:
    return LayoutRequest(*map(arguments.given.get, _LAYOUT))


def lengths_and_context(arguments: Arguments) -> tuple[Lengths, int]:
    lengths = Lengths(arguments["input_tokens"], arguments["output_tokens"], arguments["cached_input_tokens"])
    return lengths, checked_context(arguments, lengths)


def checked_context(arguments: Arguments, lengths: Lengths) -> int:
    if lengths.cached_input_tokens > lengths.input_tokens:
        raise FieldError(("cached_input_tokens",), f"cannot exceed input_tokens ({lengths.input_tokens:,})")
    total = lengths.total_tokens
    check_length(arguments.model, total, "input_tokens + output_tokens")
    context: int = arguments["context"] or total
    if context < total:
        raise FieldError(("context",), f"{context:,} is less than input_tokens + output_tokens ({total:,})")
    check_length(arguments.model, context, "context")
    return context


def check_length(model: Model, tokens: int, what: str) -> None:
    if model.max_context and tokens > model.max_context:
        raise GpuselError(
            f"{what} is {tokens:,}, beyond {model.id}'s limit of {model.max_context:,} tokens; shorten it, "
            "or raise max_context in a catalog entry if you extend the model"
        )


def serving_assumptions(arguments: Arguments, context: int, *more: str) -> dict[str, Any]:
    return {
        "model": arguments.model.id,
        "precision": arguments["precision"] or arguments.model.precision,
        **arguments.understood("kv_precision", "engine", "memory_utilization"),
        "context": context,
        **arguments.understood(*more),
    }
