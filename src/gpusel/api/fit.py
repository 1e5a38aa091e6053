"""`fit`."""

from gpusel.advisor.serving.cautions import placement_notes
from gpusel.advisor.serving.fit import fit_row, one_card_note
from gpusel.advisor.serving.placement import place
from gpusel.api.arguments import Arguments
from gpusel.api.options.option import File, Gpus, ModelLike, Names, Number, Whole
from gpusel.api.options.serving import SERVING
from gpusel.api.serving import check_length, layout_request, serving_assumptions, setup_for
from gpusel.render.answers.fit import FitAnswer, summary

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
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    catalog: File | None = None,
) -> FitAnswer:
    """On how many of each GPU a model loads, and with how much room for the cache."""
    arguments = Arguments(OPTIONS, locals())
    tokens = arguments["context"] or min(DEFAULT_CONTEXT, arguments.model.max_context or DEFAULT_CONTEXT)
    check_length(arguments.model, tokens, "context")
    request = layout_request(arguments)
    placements = [place(setup_for(arguments, each), request, tokens) for each in arguments.gpus]
    rows = [fit_row(each, request, tokens) for each in placements]
    return FitAnswer(
        summary=summary(placements[0].setup, rows),
        rows=rows,
        assumptions=serving_assumptions(arguments, tokens),
        notes=[*one_card_note(placements, tokens), *placement_notes(placements, tokens)],
    )
