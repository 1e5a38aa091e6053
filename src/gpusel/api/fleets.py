"""From a call's arguments to the query that `recommend`, `compare`, `tco` and `plan` search with."""

import os

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.pilot.blend import Focus
from gpusel.advisor.recommend.choice import AVOIDABLE
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.serving.traffic import BatchJob, FullUse, RequestRate, Traffic, Users
from gpusel.api.arguments import Arguments
from gpusel.api.pilot import pilot
from gpusel.api.serving import checked_context, deployment_request, lengths_of, setups
from gpusel.catalog import names
from gpusel.catalog.files import as_path
from gpusel.errors import FieldError, GpuselError
from gpusel.specs.deployment import DeploymentRequest, LayoutRequest, Technique
from gpusel.specs.model import Model
from gpusel.specs.workload import Targets

_SPECULATION = ("speculative", "draft_tokens", "accepted_tokens")


def fleet_query(arguments: Arguments, prices: PriceBook, traffic: Traffic) -> FleetQuery:
    """Without limits or rules, and ranked by cost."""
    lengths = lengths_of(arguments)
    context = checked_context(arguments, lengths)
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
        lengths=lengths,
        targets=Targets(max_ttft_ms=arguments["max_ttft_ms"], max_tpot_ms=max_tpot_ms),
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


def traffic_of(arguments: Arguments) -> Traffic:
    mean, peak = arguments["requests_per_s"], arguments["peak_requests_per_s"]
    users, think_time_s = arguments["users"], arguments["think_time_s"]
    requests, deadline_hours = arguments["requests"], arguments["deadline_hours"]
    is_given = {"a rate": mean or peak, "users": users or think_time_s is not None, "a job": requests or deadline_hours}
    named = [name for name in is_given if is_given[name]]
    if len(named) > 1:
        raise GpuselError(f"give one type of traffic at a time, not {' and '.join(named)}")

    if is_given["a rate"]:
        if mean and peak and peak < mean:
            raise FieldError(("peak_requests_per_s",), f"{peak:g} is below the mean, requests_per_s ({mean:g})")
        return RequestRate(mean or peak, peak or mean, arguments["headroom"])
    if is_given["users"]:
        if not users or think_time_s is None:
            missing = "think_time_s" if users else "users"
            raise FieldError((missing,), "is needed too: people send requests at a rate that depends on both")
        return Users(users, think_time_s, arguments["headroom"])
    if is_given["a job"]:
        if not requests:
            raise FieldError(("requests",), "is needed too: deadline_hours is for a job of so many requests")
        return BatchJob(requests, deadline_hours, arguments["headroom"])
    # With no traffic to serve, the lowest latency is that of one request at a time.
    return FullUse(one_at_a_time=arguments["objective"] == "latency")


def _checkpoint(arguments: Arguments) -> str | None:
    """What an engine would load: a Hub id, or the folder that holds a config.json."""
    given = arguments["model"]
    if isinstance(given, Model) or not os.path.exists(path := as_path(given)):  # noqa: PTH110
        return arguments.model.hub_id
    if path.is_dir():
        return str(path)
    return str(path.parent) if path.name == "config.json" else arguments.model.hub_id
