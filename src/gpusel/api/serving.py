"""From the serving arguments of a call to value objects."""

from typing import Any

from gpusel.api.arguments import Arguments
from gpusel.catalog.choices import ENGINES
from gpusel.catalog.engines import architecture_of, engines
from gpusel.errors import FieldError
from gpusel.specs.deployment import LayoutRequest, Setup
from gpusel.specs.model import check_length
from gpusel.specs.workload import Lengths

ANY_ENGINE = "any"


def setups(arguments: Arguments) -> tuple[Setup, ...]:
    """One for each GPU and engine."""
    engine_ids = ENGINES if arguments["engine"] == ANY_ENGINE else (arguments["engine"],)
    return tuple(
        Setup(
            model=arguments.model,
            gpu=gpu,
            architecture=architecture_of(gpu),
            engine=engines()[engine_id],
            precision=arguments["precision"] or arguments.model.precision,
            kv_precision=arguments["kv_precision"],
            memory_utilization=arguments["memory_utilization"],
            network_gbit_per_s=arguments["network_gbit_per_s"],
        )
        for gpu in arguments.gpus
        for engine_id in engine_ids
    )


def layout_request(arguments: Arguments) -> LayoutRequest:
    return LayoutRequest(**{option: arguments.given.get(option) for option in LayoutRequest._fields})


def lengths_of(arguments: Arguments) -> Lengths:
    return Lengths(**{option: arguments[option] for option in Lengths._fields})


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


def serving_assumptions(arguments: Arguments, context: int, *more: str) -> dict[str, Any]:
    return {
        "model": arguments.model.id,
        "precision": arguments["precision"] or arguments.model.precision,
        **arguments.understood("kv_precision", "engine", "memory_utilization"),
        "context": context,
        **arguments.understood(*more),
    }
