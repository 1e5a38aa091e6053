"""`compare`."""

from gpusel.advisor.compare import compare_row, meanings, summary, unverified_notes
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import PRICES, PerGpu
from gpusel.api.options.option import File, Files, Gpus, ModelLike, Names, Number, Whole
from gpusel.api.options.serving import SERVING
from gpusel.api.options.traffic import TARGETS
from gpusel.api.pilot import PILOT
from gpusel.api.prices import price_book
from gpusel.errors import FieldError
from gpusel.render.answers.compare import CompareAnswer

OPTIONS = SERVING | TARGETS | PRICES | PILOT | {"gpus": SERVING["gpu"]._replace(help="Left out, the whole catalog.")}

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
    cached_input_tokens: Whole | None = None,
    context: Whole | None = None,
    max_ttft_ms: Number | None = None,
    max_tpot_ms: Number | None = None,
    tp: Whole | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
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
        notes=[*unverified_notes(arguments.gpus), *prices.notes(arguments.gpus)],
        _gpus=arguments.gpus,
    )
    if "model" in arguments:
        from gpusel.api.compare_on_model import on_model  # the serving model is slow to import

        return on_model(answer, arguments, prices)
    if idle := [word for word in arguments.given if word not in _WITHOUT_A_MODEL]:
        raise FieldError((idle[0],), "applies only to a comparison on a model; give model too")
    return answer
