"""From a call's arguments to what the search for a fleet takes. `recommend` and `compare` share it."""

import os

from gpusel.advisor.prices.book import PriceBook
from gpusel.advisor.recommend.query import FleetQuery, PricedSetup
from gpusel.api.arguments import Arguments
from gpusel.api.options.serving import ENGINES
from gpusel.api.serving import layout_request, lengths_and_context, setup_for
from gpusel.catalog import names
from gpusel.catalog.files import as_path
from gpusel.errors import FieldError, GpuselError
from gpusel.evidence.pilot.corrections import Pilot
from gpusel.specs.model import Model
from gpusel.specs.workload import Targets, Traffic

ANY_ENGINE = "any"


def options(arguments: Arguments, prices: PriceBook, pilot: Pilot) -> list[PricedSetup]:
    engines = ENGINES if arguments["engine"] == ANY_ENGINE else (arguments["engine"],)
    setups = [setup_for(arguments, gpu, engine) for gpu in arguments.gpus for engine in engines]
    return [
        PricedSetup(each, prices.pricing(each.gpu), prices.price(each.gpu), pilot.correction(each)) for each in setups
    ]


def one_replica_query(arguments: Arguments) -> FleetQuery:
    lengths, context = lengths_and_context(arguments)
    is_job = bool(arguments.get("requests"))
    # One output token has no interval after it to set a target on.
    no_tpot = (is_job and "max_tpot_ms" not in arguments) or lengths.output_tokens == 1
    targets = Targets(arguments["max_ttft_ms"], None if no_tpot else arguments["max_tpot_ms"])
    in_catalog = (
        isinstance(arguments["model"], str) and names.spelling(arguments["model"]) in arguments.catalog.model_names
    )
    checkpoint = arguments.model.hub_id if in_catalog else _checkpoint(arguments)
    return FleetQuery(
        lengths, context, layout_request(arguments), targets, checkpoint=checkpoint, in_catalog=in_catalog
    )


def traffic(arguments: Arguments) -> Traffic:
    given = Traffic(*(arguments[word] for word in Traffic._fields))
    mean, peak, users, think_time_s, requests, deadline = given
    kinds = {
        "a rate": mean or peak,
        "users": users or think_time_s is not None,
        "a job": requests or deadline,
    }
    if len(named := [kind for kind, has in kinds.items() if has]) > 1:
        raise GpuselError(f"give one type of traffic at a time, not {' and '.join(named)}")
    if mean and peak and peak < mean:
        raise FieldError(("peak_requests_per_s",), f"{peak:g} is below the mean, requests_per_s ({mean:g})")
    if kinds["users"] and (not users or think_time_s is None):
        missing = "think_time_s" if users else "users"
        raise FieldError((missing,), "is needed too: people send requests at a rate that depends on both")
    if deadline and not requests:
        raise FieldError(("requests",), "is needed too: deadline_hours is for a job of so many requests")
    return given._replace(requests_per_s=mean or peak)


def _checkpoint(arguments: Arguments) -> str | None:
    """What an engine would load: a Hub id, or the folder that holds a config.json."""
    given = arguments["model"]
    if isinstance(given, Model) or not os.path.exists(path := as_path(given)):  # noqa: PTH110
        return arguments.model.hub_id
    if path.is_dir():
        return str(path)
    return str(path.parent) if path.name == "config.json" else arguments.model.hub_id
