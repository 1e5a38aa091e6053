"""`fit`."""

from gpusel.advisor.fit import advise_fit
from gpusel.advisor.serving.query import ServingQuery
from gpusel.api.arguments import Arguments
from gpusel.api.inventory import INVENTORY, owned_cards
from gpusel.api.options.money import PerGpu
from gpusel.api.options.option import File, Gpus, ModelLike, Names, Number, Whole
from gpusel.api.options.serving import SERVING
from gpusel.api.serving import deployment_request, layout_request, serving_assumptions, setups
from gpusel.errors import FieldError, GpuselError
from gpusel.render.answers.fit import FitAnswer, fit_answer
from gpusel.specs.model import check_length

DEFAULT_CONTEXT = 8192

OPTIONS = SERVING | {
    "context": SERVING["context"]._replace(
        help=f"The longest request to leave room for. Left out, {DEFAULT_CONTEXT} or the model's limit."
    ),
    "inventory": INVENTORY._replace(help=f"{INVENTORY.help} Without --model, the models that they can serve."),
}


def fit(
    model: ModelLike | None = None,
    *,
    inventory: PerGpu | None = None,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    precision: str | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    context: Whole | None = None,
    gpu_count: Whole | None = None,
    tp: Whole | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
    replicas: Whole | None = None,
    speculative: str | None = None,
    draft_tokens: Whole | None = None,
    accepted_tokens: Number | None = None,
    prefill_replicas: Whole | None = None,
    prefill_tp: Whole | None = None,
    prefill_ep: Whole | None = None,
    prefill_attention_dp: Whole | None = None,
    max_num_seqs: Whole | None = None,
    max_num_batched_tokens: Whole | None = None,
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    catalog: File | None = None,
) -> FitAnswer:
    """On how many of each GPU a model loads, and with how much room for the cache.

    With an `inventory` and no model, it lists the models that those cards can serve.
    """
    arguments = Arguments(OPTIONS, locals())
    if "inventory" in arguments:
        return _on_inventory(arguments)
    query = _query(arguments)
    return fit_answer(advise_fit(query), serving_assumptions(arguments, query.context))


def _query(arguments: Arguments) -> ServingQuery:
    context = arguments["context"] or min(DEFAULT_CONTEXT, arguments.model.max_context or DEFAULT_CONTEXT)
    check_length(arguments.model, context, "`context`")
    return ServingQuery(
        setups=setups(arguments),
        deployment=deployment_request(arguments),
        layout=layout_request(arguments),
        context=context,
    )


def _on_inventory(arguments: Arguments) -> FitAnswer:
    # Most questions do without these.
    from gpusel.advisor.inventory import servable_models, within_inventory
    from gpusel.render.answers.inventory import owned_fit_answer, servable_answer
    from gpusel.render.wording.cards import card_notes

    owned = {gpu: cards for gpu, cards in owned_cards(arguments["inventory"], arguments.catalog).items() if cards}
    if not owned:
        raise FieldError(("inventory",), "has no cards; give some, such as h100=32")
    for option in ("gpu", "vendor"):
        if option in arguments:
            raise FieldError((option,), "`inventory` names the GPUs already; leave one of them out")
    counts, keywords = {gpu.id: cards for gpu, cards in owned.items()}, arguments.as_typed | {"gpu": list(owned)}
    del keywords["inventory"]
    if "model" in arguments:
        arguments = Arguments(OPTIONS, keywords)
        query = _query(arguments)
        assumed = serving_assumptions(arguments, query.context) | {"inventory": counts}
        return owned_fit_answer(fit_answer(within_inventory(advise_fit(query), counts), assumed))

    models = arguments.catalog.models()
    queries, refusals = [], []
    for model in models:
        try:
            queries.append(_query(Arguments(OPTIONS, keywords | {"model": model})))
        except GpuselError as error:  # its context is shorter than that asked for, say, or it has no MTP layers
            refusals.append(error)
    if not queries:
        raise refusals[0]
    assumed = {"inventory": counts, "context": arguments["context"] or DEFAULT_CONTEXT}
    assumed |= arguments.understood("precision", "kv_precision", "engine", "memory_utilization")
    advice = servable_models(queries, counts)._replace(models=len(models))
    return servable_answer(advice, assumed, card_notes(list(owned)))
