"""Answers as pictures. matplotlib is imported only by the modules below this one."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gpusel.catalog.files import PathLike, as_path
from gpusel.errors import GpuselError
from gpusel.render.answer import Answer
from gpusel.render.output_file import write_whole
from gpusel.text import listed, quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = ("png", "svg")

# By name, so that drawing one answer does not import every command.
_DRAWN = {
    "CompareAnswer": "compare",
    "FitAnswer": "fit",
    "EstimateAnswer": "estimate",
    "RecommendAnswer": "recommend",
    "TrainAnswer": "train",
    "TcoAnswer": "tco",
    "RooflineAnswer": "roofline",
}


def plot(answer: Answer[Any], path: PathLike | None = None) -> "Figure":
    if not (command := _DRAWN.get(type(answer).__name__)):
        raise GpuselError(f"this answer has no picture; those of {listed(_DRAWN.values())} have one")
    form = None if path is None else _format_of(path)
    require_matplotlib()
    from gpusel.render.plots.by_command import PICTURES
    from gpusel.render.plots.sheet import sheet

    figure = sheet(PICTURES[command](answer))
    if path is not None and form:
        write_whole(path, figure.encoded(form))
    return figure


def require_matplotlib() -> None:
    try:
        import_module("matplotlib.figure")
    except ImportError:
        raise GpuselError(
            "pictures need matplotlib, the `plot` extra; install it with `pip install matplotlib`"
        ) from None


def _format_of(path: PathLike) -> str:
    file = as_path(path)
    if (form := file.suffix.lower().removeprefix(".")) not in FORMATS:
        raise GpuselError(f"cannot draw {quoted(file.name)}: a picture's name must end in .png or .svg")
    return form
