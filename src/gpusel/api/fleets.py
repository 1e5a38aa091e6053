"""From a question's words to what the search for a fleet takes. `recommend` and `compare` share it."""

import os

from gpusel.advisor.prices.book import PriceBook
from gpusel.advisor.recommend.brief import Brief, Option
from gpusel.api.question import Question
from gpusel.api.serving import layout_request, lengths_and_context, setup_for
from gpusel.api.words.serving import ENGINES
from gpusel.catalog import names
from gpusel.catalog.files import as_path
from gpusel.errors import FieldError, GpuselError
from gpusel.evidence.pilot.corrections import Pilot
from gpusel.specs.model import Model
from gpusel.specs.workload import Targets, Traffic

ANY_ENGINE = "any"


def options(asked: Question, prices: PriceBook, pilot: Pilot) -> list[Option]:
    engines = ENGINES if asked["engine"] == ANY_ENGINE else (asked["engine"],)
    setups = [setup_for(asked, gpu, engine) for gpu in asked.gpus for engine in engines]
    return [Option(each, prices.terms(each.gpu), prices.price(each.gpu), pilot.correction(each)) for each in setups]


def one_replica_brief(asked: Question) -> Brief:
    lengths, context = lengths_and_context(asked)
    is_job = bool(asked.get("requests"))
    # One output token has no interval after it to set a target on.
    no_tpot = (is_job and "max_tpot_ms" not in asked) or lengths.output_tokens == 1
    targets = Targets(asked["max_ttft_ms"], None if no_tpot else asked["max_tpot_ms"])
    in_catalog = isinstance(asked["model"], str) and names.spelling(asked["model"]) in asked.catalog.model_names
    checkpoint = asked.model.hub_id if in_catalog else _checkpoint(asked)
    return Brief(lengths, context, layout_request(asked), targets, checkpoint=checkpoint, in_catalog=in_catalog)


def traffic(asked: Question) -> Traffic:
    given = Traffic(*(asked[word] for word in Traffic._fields))
    mean, peak, users, think_time_s, requests, deadline = given
    kinds = {
        "a rate": mean or peak,
        "users": users or think_time_s is not None,
        "a job": requests or deadline,
    }
    if len(named := [kind for kind, has in kinds.items() if has]) > 1:
        raise GpuselError(f"give one kind of traffic at a time, not {' and '.join(named)}")
    if mean and peak and peak < mean:
        raise FieldError(("peak_requests_per_s",), f"{peak:g} is below the mean, requests_per_s ({mean:g})")
    if kinds["users"] and (not users or think_time_s is None):
        missing = "think_time_s" if users else "users"
        raise FieldError((missing,), "is needed too: people send requests at a rate that depends on both")
    if deadline and not requests:
        raise FieldError(("requests",), "is needed too: deadline_hours is for a job of so many requests")
    return given._replace(requests_per_s=mean or peak)


def _checkpoint(asked: Question) -> str | None:
    """What an engine would load: a Hub id, or the folder that holds a config.json."""
    given = asked["model"]
    if isinstance(given, Model) or not os.path.exists(path := as_path(given)):  # noqa: PTH110
        return asked.model.hub_id
    if path.is_dir():
        return str(path)
    return str(path.parent) if path.name == "config.json" else asked.model.hub_id
