"""What is in the catalog."""

from gpusel.advisor.browse import cited, gpu_figures, model_figures, model_row
from gpusel.advisor.compare import compare_row
from gpusel.api.arguments import Arguments
from gpusel.api.options.common import COMMON
from gpusel.api.options.money import PRICES, PerGpu
from gpusel.api.options.option import File, GpuLike, ModelLike, Names, Option, as_given
from gpusel.api.prices import price_book
from gpusel.catalog import names
from gpusel.errors import UnknownNameError
from gpusel.render.answers.browse import GpusAnswer, ModelsAnswer, ShowAnswer
from gpusel.render.wording.cards import card_notes
from gpusel.render.wording.prices import price_notes
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.text import plural

OPTIONS = COMMON | PRICES | {"name": Option("A GPU, or a model as --model takes it.", "NAME", as_given)}


def list_gpus(
    *,
    vendor: Names | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
    price_kind: str | None = None,
    catalog: File | None = None,
) -> GpusAnswer:
    """The GPUs in the catalog, with their main figures and prices."""
    arguments = Arguments(OPTIONS, locals())
    prices = price_book(arguments)
    gpus = arguments.listed_gpus
    return GpusAnswer(
        summary=f"{plural(len(gpus), 'GPU')}; `gpusel show NAME` gives every figure with its source.",
        rows=[compare_row(gpu, prices.price(gpu)) for gpu in gpus],
        assumptions=prices.assumptions,
        notes=[*price_notes(prices, arguments.gpus), *card_notes(gpus)],
    )


def list_models(*, catalog: File | None = None) -> ModelsAnswer:
    """The models in the catalog, with their sizes."""
    rows = [model_row(model) for model in Arguments(OPTIONS, locals()).catalog.models()]
    return ModelsAnswer(
        summary=f"{plural(len(rows), 'model')}; a config.json or a Hugging Face id works too.", rows=rows
    )


def get_gpu(name: GpuLike, *, catalog: File | None = None) -> GPU:
    """A GPU by its id or an alias."""
    return Arguments(OPTIONS, {"catalog": catalog}).catalog.gpu(name)


def get_model(name: ModelLike, *, catalog: File | None = None) -> Model:
    """A model by its catalog name, the path of its config.json or folder, or its Hugging Face id."""
    return Arguments(OPTIONS, {"catalog": catalog}).catalog.model(name)


def show(name: str, *, catalog: File | None = None) -> ShowAnswer:
    """Every figure of a GPU with its source, or a model's sizes. --format yaml gives an entry for --catalog."""
    arguments = Arguments(OPTIONS, locals())
    if names.spelling(name) in arguments.catalog.gpu_names:
        gpu, prices = arguments.catalog.gpu(name), price_book(arguments)
        rows = list(gpu_figures(gpu))
        notes = card_notes([gpu])
        if price := prices.price(gpu):
            notes.append(f"Price of a GPU-hour: {price}.")
        return ShowAnswer(
            summary=f"{gpu.id}: {gpu.name or gpu.vendor}. Figures are per card, rates dense, and links each way.",
            rows=rows,
            entry=gpu.model_dump(mode="json", exclude_none=True),
            sources=cited([row.source for row in rows]),
            notes=[*notes, *price_notes(prices, [gpu])],
            _section="gpus",
        )
    model = _model_or_suggestion(arguments, name)
    return ShowAnswer(
        summary=f"{model.id}: {model.parameters / 1e9:,.2f} billion parameters in {model.layer_count} layers.",
        rows=list(model_figures(model)),
        entry=model.to_dict(),
        sources={},
        notes=list(model.caveats),
        _section="models",
    )


def _model_or_suggestion(arguments: Arguments, name: str) -> Model:
    try:
        return arguments.catalog.model(name)
    except UnknownNameError:
        known = arguments.catalog.gpu_names | arguments.catalog.model_names
        raise names.unknown("GPU or model", name, known, "`gpusel gpus` and `gpusel models` list them.") from None
