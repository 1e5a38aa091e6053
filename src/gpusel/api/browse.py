"""What is in the catalog."""

from gpusel.advisor.browse import cited, gpu_figures, model_figures, model_row
from gpusel.advisor.compare import compare_row
from gpusel.api.prices import price_book
from gpusel.api.question import Question
from gpusel.api.words.common import COMMON
from gpusel.api.words.money import PRICES, PerGpu
from gpusel.api.words.word import File, GpuLike, ModelLike, Names, Word, as_given
from gpusel.catalog import names
from gpusel.errors import UnknownNameError
from gpusel.render.answers.browse import GpusAnswer, ModelsAnswer, ShowAnswer
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.text import plural

WORDS = COMMON | PRICES | {"name": Word("A GPU, or a model as --model takes it.", "NAME", as_given)}


def list_gpus(
    *,
    vendor: Names | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
    catalog: File | None = None,
) -> GpusAnswer:
    """The GPUs in the catalog, with their main figures and prices."""
    asked = Question(WORDS, locals())
    prices = price_book(asked)
    return GpusAnswer(
        summary=f"{plural(len(asked.gpus), 'GPU')}; `gpusel show NAME` gives every figure with its source.",
        rows=[compare_row(gpu, prices.price(gpu)) for gpu in asked.gpus],
        assumptions=prices.assumptions,
        notes=prices.notes(asked.gpus),
    )


def list_models(*, catalog: File | None = None) -> ModelsAnswer:
    """The models in the catalog, with their sizes."""
    rows = [model_row(model) for model in Question(WORDS, locals()).catalog.models()]
    return ModelsAnswer(
        summary=f"{plural(len(rows), 'model')}; a config.json or a Hugging Face id works too.", rows=rows
    )


def get_gpu(name: GpuLike, *, catalog: File | None = None) -> GPU:
    """A GPU by its id or an alias."""
    return Question(WORDS, {"catalog": catalog}).catalog.gpu(name)


def get_model(name: ModelLike, *, catalog: File | None = None) -> Model:
    """A model by its catalog name, the path of its config.json or folder, or its Hugging Face id."""
    return Question(WORDS, {"catalog": catalog}).catalog.model(name)


def show(name: str, *, catalog: File | None = None) -> ShowAnswer:
    """Every figure of a GPU with its source, or a model's sizes. --format yaml gives an entry for --catalog."""
    asked = Question(WORDS, locals())
    if names.spelling(name) in asked.catalog.gpu_names:
        gpu, prices = asked.catalog.gpu(name), price_book(asked)
        rows = list(gpu_figures(gpu))
        price = prices.price(gpu)
        return ShowAnswer(
            summary=f"{gpu.id}: {gpu.name or gpu.vendor}. Figures are per card, rates dense, and links each way.",
            rows=rows,
            entry=gpu.model_dump(mode="json", exclude_none=True),
            sources=cited([row.source for row in rows]),
            notes=[*([f"Price of a GPU-hour: {price}."] if price else []), *prices.notes([gpu])],
            _section="gpus",
        )
    model = _model_or_suggestion(asked, name)
    return ShowAnswer(
        summary=f"{model.id}: {model.parameters / 1e9:,.2f} billion parameters in {model.layer_count} layers.",
        rows=list(model_figures(model)),
        entry=model.to_dict(),
        sources={},
        notes=list(model.caveats),
        _section="models",
    )


def _model_or_suggestion(asked: Question, name: str) -> Model:
    try:
        return asked.catalog.model(name)
    except UnknownNameError:
        known = asked.catalog.gpu_names | asked.catalog.model_names
        raise names.unknown("GPU or model", name, known, "`gpusel gpus` and `gpusel models` list them.") from None
