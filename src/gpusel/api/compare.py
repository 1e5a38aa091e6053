"""`compare`."""

from gpusel.advisor.compare import compare_row
from gpusel.advisor.money.book import PriceBook
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import PRICES, PerGpu
from gpusel.api.options.option import File, Files, Frame, Gpus, ModelLike, Names, Number, Whole
from gpusel.api.options.serving import PILOT, SERVING
from gpusel.api.options.traffic import SEARCH, TRAFFIC
from gpusel.api.prices import price_book
from gpusel.errors import FieldError
from gpusel.render.answers.compare import CompareAnswer
from gpusel.render.wording.cards import card_notes
from gpusel.render.wording.compare import meanings, summary, unverified_notes
from gpusel.render.wording.prices import price_notes

_GPUS = SERVING["gpu"]._replace(help="Left out, the whole catalog.")
OPTIONS = SERVING | TRAFFIC | SEARCH | PRICES | PILOT | {"gpus": _GPUS}

_WITHOUT_A_MODEL = {"gpu", "vendor", "catalog", *PRICES}


def compare(
    *gpus: Gpus,
    vendor: Names | None = None,
    model: ModelLike | None = None,
    precision: str | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    input_tokens: Whole | None = None,
    output_tokens: Whole | None = None,
    cached_input_tokens: Number | None = None,
    input_tokens_p99: Whole | None = None,
    output_tokens_p99: Whole | None = None,
    shared_prefix_tokens: Whole | None = None,
    offload_gib: Number | None = None,
    context: Whole | None = None,
    max_ttft_ms: Number | None = None,
    max_tpot_ms: Number | None = None,
    percentile: Number | None = None,
    seed: Whole | None = None,
    tp: Whole | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
    speculative: str | None = None,
    draft_tokens: Whole | None = None,
    accepted_tokens: Number | None = None,
    prefill_replicas: Whole | None = None,
    prefill_tp: Whole | None = None,
    prefill_ep: Whole | None = None,
    prefill_attention_dp: Whole | None = None,
    max_num_seqs: Whole | None = None,
    max_num_batched_tokens: Whole | None = None,
    software_date: str | None = None,
    tuning: str | None = None,
    avoid: Names | None = None,
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    price_list: File | Frame | None = None,
    price: PerGpu | None = None,
    price_kind: str | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
) -> CompareAnswer:
    """How these GPUs differ. With a model, also each one's best deployment and its cost per token."""
    arguments = Arguments(OPTIONS, locals())
    prices = price_book(arguments)
    rows = [compare_row(gpu, prices.price(gpu)) for gpu in arguments.gpus]
    answer = CompareAnswer(
        summary=summary(arguments.gpus),
        rows=rows,
        meanings=list(meanings(arguments.gpus)),
        assumptions=prices.assumptions,
        notes=[*card_notes(arguments.gpus), *unverified_notes(arguments.gpus), *price_notes(prices, arguments.gpus)],
        _gpus=arguments.gpus,
    )
    if "model" in arguments:
        return _on_model(answer, arguments, prices)
    if idle := [option for option in arguments.given if option not in _WITHOUT_A_MODEL]:
        raise FieldError((idle[0],), "applies only to a comparison on a model; give `model` too")
    return answer


def _on_model(answer: CompareAnswer, arguments: Arguments, prices: PriceBook) -> CompareAnswer:
    # The serving model is slow to import, and a comparison of data sheets does without it.
    from gpusel.advisor.recommend.advice import advise_fleets
    from gpusel.api.fleets import fleet_query
    from gpusel.api.serving import serving_assumptions
    from gpusel.api.traffic import mix_assumptions
    from gpusel.render.answers.compare_on_model import with_deployments

    query = fleet_query(arguments, prices)
    assumed = (
        serving_assumptions(arguments, query.context) | mix_assumptions(arguments, query.mix) | query.targets._asdict()
    )
    return with_deployments(answer, advise_fleets(query), assumed)
