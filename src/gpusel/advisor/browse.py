"""The rows of `gpus`, `models` and `show`."""

from collections.abc import Iterator, Mapping

from gpusel.catalog.gpus import gpu_sources
from gpusel.specs.base import Spec
from gpusel.specs.gpu import GPU, UNVERIFIED, Source
from gpusel.specs.model import Model
from gpusel.specs.precision import Precision
from gpusel.units import GIB

_NOT_FIGURES = {"id", "name", "vendor", "status", "product_line", "aliases", "sources", "notes"}


class ModelRow(Spec):
    model: str
    aliases: tuple[str, ...]
    hub_id: str | None
    kind: str
    parameters: int
    text_parameters: int
    active_parameters: int
    layers: int
    precision: Precision
    weights_gib: float
    kv_cache_gib_at_32k: float
    max_context: int | None


class FigureRow(Spec):
    figure: str
    value: float | int | str
    source: str
    verified: bool
    note: str | None = None


def model_row(model: Model) -> ModelRow:
    same = {name: getattr(model, name) for name in ModelRow.model_fields if hasattr(model, name)}
    sizes = {
        "weights_gib": model.weight_bytes() / GIB,
        "kv_cache_gib_at_32k": model.kv_cache_bytes(32768) / GIB,
    }
    return ModelRow.model_validate(same | sizes | {"model": model.id, "layers": model.layer_count})


def gpu_figures(gpu: GPU) -> Iterator[FigureRow]:
    for field in GPU.model_fields:
        value = getattr(gpu, field)
        entries = (
            {f"{field}.{key}": each for key, each in value.items()} if isinstance(value, Mapping) else {field: value}
        )
        for n, (figure, each) in enumerate(entries.items()):
            is_default = field == "devices_per_card" and value == 1
            if field not in _NOT_FIGURES and each is not None and not is_default:
                source = gpu.source_of(figure)
                verified = all(found.grade != UNVERIFIED for found in cited([source]).values())
                note = gpu.notes.get(figure) or (None if n else gpu.notes.get(field))
                yield FigureRow(figure=figure, value=each, source=source, verified=verified, note=note)


def model_figures(model: Model) -> Iterator[FigureRow]:
    given = {"hidden_size": model.hidden_size, "vocab_size": model.vocab_size}
    from_config = {*given, "hub_id", "layers", "precision", "max_context"}
    hidden = ["model", "aliases"]
    if model.inferred == "weights":
        hidden += ["active_parameters", "kv_cache_gib_at_32k"]  # they cannot be told
    for figure, value in (dict(model_row(model)) | given).items():
        if figure not in hidden and value is not None:
            source = "its description" if figure in from_config else "counted from its shape"
            yield FigureRow(figure=figure, value=value, source=source, verified=True)


def cited(sources: list[str]) -> dict[str, Source]:
    """A figure may cite several, joined by ` + `. A user's own words are not among ours."""
    keys = (key for source in sources for key in source.split(" + "))
    return {key: gpu_sources()[key] for key in keys if key in gpu_sources()}
