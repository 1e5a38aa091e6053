"""From a call's arguments to the query that `recommend`, `compare`, `tco` and `plan` search with."""

import os

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.pilot.blend import Focus
from gpusel.advisor.recommend.choice import AVOIDABLE
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.api.arguments import Arguments
from gpusel.api.pilot import pilot
from gpusel.api.serving import deployment_request, setups
from gpusel.api.traffic import context_for, request_mix, traffic_of
from gpusel.catalog import names
from gpusel.catalog.files import as_path
from gpusel.errors import FieldError
from gpusel.specs.deployment import DeploymentRequest, LayoutRequest, Technique
from gpusel.specs.model import Model
from gpusel.specs.workload import Targets

_SPECULATION = ("speculative", "draft_tokens", "accepted_tokens")


def fleet_query(arguments: Arguments, prices: PriceBook) -> FleetQuery:
    """Without limits or rules, and ranked by cost."""
    mix = request_mix(arguments)
    lengths, context, traffic = mix.lengths, context_for(arguments, mix), traffic_of(arguments, mix)
    layout = LayoutRequest(
        tp=arguments["tp"], pp=arguments["pp"], ep=arguments["ep"], attention_dp=arguments["attention_dp"]
    )
    deployment = deployment_request(arguments)

    max_tpot_ms = arguments["max_tpot_ms"]
    # Nobody reads a job's tokens as they come, and one output token has no interval after it.
    if (traffic.is_job and "max_tpot_ms" not in arguments) or lengths.output_tokens == 1:
        max_tpot_ms = None
    focus = Focus(
        lengths.input_tokens,
        lengths.output_tokens,
        lengths.cached_input_tokens,
        layout_request=layout if layout.tp else None,
        context=context,
    )
    model = arguments["model"]
    in_catalog = isinstance(model, str) and names.spelling(model) in arguments.catalog.model_names
    return FleetQuery(
        setups=setups(arguments),
        layout=layout,
        context=context,
        deployment=deployment,
        avoid=_avoided(arguments, deployment),
        tries_mtp=not any(option in arguments for option in _SPECULATION),
        mix=mix,
        seed=arguments["seed"],
        max_tokens=arguments["context"],
        targets=Targets(
            max_ttft_ms=arguments["max_ttft_ms"], max_tpot_ms=max_tpot_ms, percentile=arguments["percentile"]
        ),
        traffic=traffic,
        prices=prices,
        pilot=pilot(arguments, focus, layout),
        checkpoint=arguments.model.hub_id if in_catalog else _checkpoint(arguments),
        in_catalog=in_catalog,
    )


def _avoided(arguments: Arguments, deployment: DeploymentRequest) -> frozenset[Technique]:
    """`all` gives way to a technique that is asked for by name; naming one both ways is a slip."""
    named = arguments["avoid"] or ()
    asks_for = {
        "speculation": arguments["speculative"] not in (None, "none")
        or deployment.draft_tokens
        or deployment.accepted_tokens,
        "attention-dp": max(arguments["attention_dp"] or 1, arguments["prefill_attention_dp"] or 1) > 1,
        "disaggregation": deployment.prefill is not None,
    }
    for technique in named:
        if asks_for.get(technique):
            raise FieldError(("avoid",), f"{technique} is also asked for by another option; leave one of them out")
    return AVOIDABLE if "all" in named else frozenset(named)


def _checkpoint(arguments: Arguments) -> str | None:
    """What an engine would load: a Hub id, or the folder that holds a config.json."""
    given = arguments["model"]
    if isinstance(given, Model) or not os.path.exists(path := as_path(given)):  # noqa: PTH110
        return arguments.model.hub_id
    if path.is_dir():
        return str(path)
    return str(path.parent) if path.name == "config.json" else arguments.model.hub_id
