"""Answers as pictures. matplotlib is imported only by the modules below this one."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from gpusel.catalog.files import PathLike, as_path
from gpusel.errors import GpuselError
from gpusel.render.output_file import write_whole
from gpusel.text import quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from gpusel.render.plots.picture import Picture

FORMATS = ("png", "svg")


def plot(pictures: "Callable[[], Sequence[Picture]]", path: PathLike | None = None) -> "Figure":
    form = None if path is None else _format_of(path)
    require_matplotlib()
    from gpusel.render.plots.sheet import sheet

    figure = sheet(pictures())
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
