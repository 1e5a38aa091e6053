"""Answers as pictures. matplotlib is imported only by the modules below this one."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from gpusel.catalog.files import PathLike, as_path
from gpusel.errors import GpuselError
from gpusel.render.output_file import check_picture_name, write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from gpusel.render.plots.picture import Picture


def plot(pictures: "Callable[[], Sequence[Picture]]", path: PathLike | None = None) -> "Figure":
    if path is not None:
        check_picture_name(path)
    require_matplotlib()
    from gpusel.render.plots.sheet import sheet

    figure = sheet(pictures())
    if path is not None:
        write_whole(path, figure.encoded(as_path(path).suffix.lower().removeprefix(".")))
    return figure


def require_matplotlib() -> None:
    try:
        import_module("matplotlib.figure")
    except ImportError:
        raise GpuselError(
            "pictures need matplotlib, the `plot` extra; install it with `pip install matplotlib`"
        ) from None
