"""`fit`."""

from gpusel.advisor.fit import advise_fit
from gpusel.advisor.serving.query import ServingQuery
from gpusel.api.arguments import Arguments
from gpusel.api.options.option import File, Gpus, ModelLike, Names, Number, Whole
from gpusel.api.options.serving import SERVING
from gpusel.api.serving import deployment_request, layout_request, serving_assumptions, setups
from gpusel.render.answers.fit import FitAnswer, fit_answer
from gpusel.specs.model import check_length

DEFAULT_CONTEXT = 8192

OPTIONS = SERVING | {
    "context": SERVING["context"]._replace(
        help=f"The longest request to leave room for. Left out, {DEFAULT_CONTEXT} or the model's limit."
    )
}


def fit(
    model: ModelLike,
    *,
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
    """On how many of each GPU a model loads, and with how much room for the cache."""
    arguments = Arguments(OPTIONS, locals())
    context = arguments["context"] or min(DEFAULT_CONTEXT, arguments.model.max_context or DEFAULT_CONTEXT)
    check_length(arguments.model, context, "context")
    query = ServingQuery(
        setups=setups(arguments),
        deployment=deployment_request(arguments),
        layout=layout_request(arguments),
        context=context,
    )
    return fit_answer(advise_fit(query), serving_assumptions(arguments, context))
