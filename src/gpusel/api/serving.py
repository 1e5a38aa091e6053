"""From the serving arguments of a call to value objects."""

from typing import Any

from gpusel.api.arguments import Arguments
from gpusel.catalog.choices import ANY_ENGINE, ENGINES
from gpusel.catalog.engines import architecture_of, engines
from gpusel.engine.drafting import check_acceptance
from gpusel.engine.support import missing_kernel, with_real_cache
from gpusel.errors import FieldError
from gpusel.specs.deployment import DeploymentRequest, LayoutRequest, Setup, Speculative
from gpusel.specs.model import check_length
from gpusel.specs.workload import Lengths
from gpusel.text import plural
from gpusel.units import year_of

_PREFILL = ("prefill_replicas", "prefill_tp", "prefill_ep", "prefill_attention_dp")
_WHERE_GIVEN = (
    "replicas",
    "speculative",
    "draft_tokens",
    "accepted_tokens",
    *_PREFILL,
    "max_num_seqs",
    "max_num_batched_tokens",
    "software_date",
    "avoid",
    "tuning",
)


def setups(arguments: Arguments) -> tuple[Setup, ...]:
    """One for each GPU and engine."""
    engine_ids = ENGINES if arguments["engine"] == ANY_ENGINE else (arguments["engine"],)
    speculative, software_date = _speculative(arguments), arguments["software_date"]
    as_asked = [
        Setup(
            model=arguments.model,
            gpu=gpu,
            architecture=architecture_of(gpu),
            engine=engines()[engine_id],
            precision=arguments["precision"] or arguments.model.precision,
            kv_precision=arguments["kv_precision"] or "bf16",
            memory_utilization=arguments["memory_utilization"],
            network_gbit_per_s=arguments["network_gbit_per_s"],
            speculative=speculative,
            max_num_seqs=arguments["max_num_seqs"],
            max_num_batched_tokens=arguments["max_num_batched_tokens"],
            software_year=year_of(software_date) if software_date else None,
            tuning=arguments["tuning"],
        )
        for gpu in arguments.gpus
        for engine_id in engine_ids
    ]
    return tuple(with_real_cache(setup, arguments["kv_precision"]) for setup in as_asked)


def _speculative(arguments: Arguments) -> Speculative:
    """Drafts without a method mean the model's own."""
    drafting = [option for option in ("draft_tokens", "accepted_tokens") if option in arguments]
    method: Speculative = arguments["speculative"] or ("mtp" if drafting else "none")
    if method == "none" and drafting:
        raise FieldError((drafting[0],), "does not apply with `speculative=none`; leave one of them out")
    if method == "mtp" and not arguments.model.mtp_layers:
        option = "speculative" if "speculative" in arguments else drafting[0]
        problem = f"{arguments.model.id} has no MTP layers; use `speculative=eagle3` if a draft was trained for it"
        raise FieldError((option,), problem)
    return method


def deployment_request(arguments: Arguments) -> DeploymentRequest:
    request = DeploymentRequest.of(arguments.given)
    check_acceptance(request)
    if request.prefill and arguments.get("load") == "batch":
        raise FieldError(("load",), "batch is for one pool; with a prefill pool use steady or saturated")
    return request


def layout_request(arguments: Arguments) -> LayoutRequest:
    """Of one replica of the pool that decodes."""
    request = LayoutRequest(**{option: arguments.given.get(option) for option in LayoutRequest._fields})
    if request.gpu_count is None:
        return request
    cards, replicas = request.gpu_count, arguments.get("replicas") or 1
    if any(option in arguments for option in _PREFILL):
        if "prefill_tp" not in arguments:
            raise FieldError(("gpu_count",), "counts both pools, so give `prefill_tp` too, or leave it out")
        cards -= arguments.gpus[0].cards(arguments["prefill_tp"] * (arguments["prefill_replicas"] or 1))
    if cards < replicas or cards % replicas:
        problem = (
            f"leaves {plural(max(cards, 0), 'card')} to decode, which {plural(replicas, 'replica')} cannot share evenly"
        )
        raise FieldError(("gpu_count",), f"counts the whole deployment, and {problem}")
    return request._replace(gpu_count=cards // replicas)


def checked_context(arguments: Arguments, lengths: Lengths) -> int:
    if lengths.cached_input_tokens > lengths.input_tokens:
        raise FieldError(("cached_input_tokens",), f"cannot exceed `input_tokens` ({lengths.input_tokens:,})")
    total = lengths.total_tokens
    check_length(arguments.model, total, "`input_tokens` + `output_tokens`")
    context: int = arguments["context"] or total
    if context < total:
        raise FieldError(("context",), f"{context:,} is less than `input_tokens` + `output_tokens` ({total:,})")
    check_length(arguments.model, context, "`context`")
    return context


def _caches_used(asked: tuple[Setup, ...]) -> str:
    """Where they differ between GPUs or engines, the notes say which has which."""
    runnable = [setup for setup in asked if not missing_kernel(setup)] or asked
    return " or ".join(sorted({setup.kv_precision for setup in runnable}))


def serving_assumptions(arguments: Arguments, context: int, *more: str) -> dict[str, Any]:
    return {
        "model": arguments.model.id,
        "precision": arguments["precision"] or arguments.model.precision,
        "kv_precision": _caches_used(setups(arguments)),
        **arguments.understood("engine", "memory_utilization"),
        "context": context,
        **arguments.understood(*more),
        **{option: arguments[option] for option in _WHERE_GIVEN if option in arguments},
    }
