"""Pictures laid out on a figure, one under another. pyplot is never used, so no window or global state is."""

import io
import math
import textwrap
from collections.abc import Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from gpusel.render.plots.picture import FAINT, GREY, INK, SMALL, Picture

WIDTH_IN = 7.5
_FILE_DPI, _NOTEBOOK_DPI = 160, 100
_TITLE = 11.5  # points

# Inches. Each picture takes the height that its words and rows need, which no automatic layout works out.
_MARGIN, _UNDER_AXES, _LEGEND_ROW, _LEGEND_HANDLE = 0.15, 0.55, 0.19, 0.55
_LINE_PER_POINT, _LETTER_PER_POINT = 1.3 / 72, 0.56 / 72


class Sheet(Figure):
    def encoded(self, form: str, dpi: int = _FILE_DPI) -> bytes:
        """The same answer gives the same bytes: no date, and no random ids."""
        content = io.BytesIO()
        with matplotlib.rc_context({"svg.hashsalt": "gpusel"}):
            self.savefig(content, format=form, dpi=dpi, metadata={"Date": None} if form == "svg" else None)
        return content.getvalue()

    def _repr_png_(self) -> bytes:
        """A notebook knows how to show a figure only once pyplot has been used."""
        return self.encoded("png", _NOTEBOOK_DPI)


def sheet(pictures: Sequence[Picture], width_in: float = WIDTH_IN, words: bool = True) -> Sheet:
    """Without `words` there are no titles or captions, for a page that sets them in its own type."""
    figure = Sheet(figsize=(width_in, 1), facecolor="white")
    figure.set_layout_engine("none")  # whatever the user's settings say
    FigureCanvasAgg(figure)
    column = _Column(figure, width_in - 2 * _MARGIN)
    for picture in pictures:
        if words:
            column.write(picture.title, _TITLE, INK, "bold")
        column.draw(picture)
        if words:
            column.write(picture.caption, SMALL, GREY)
        column.depth += _MARGIN
    column.finish()
    return figure


class _Column:
    """Things are placed in inches from the top left corner, since the height is known only at the end."""

    def __init__(self, figure: Sheet, width: float) -> None:
        self.figure, self.width, self.depth = figure, width, _MARGIN
        self.inches = figure.dpi_scale_trans + ScaledTranslation(0, 1, figure.transFigure)  # type: ignore[arg-type]
        self.placed: list[tuple[Axes, float, float]] = []

    def write(self, text: str, points: float, color: str, weight: str = "normal") -> None:
        letter = points * _LETTER_PER_POINT * (1.12 if weight == "bold" else 1)
        if lines := textwrap.wrap(text, int(self.width / letter), break_on_hyphens=False):
            style = {"size": points, "color": color, "weight": weight, "va": "top", "linespacing": 1.3}
            self.figure.text(_MARGIN, -self.depth, "\n".join(lines), style, transform=self.inches)
            self.depth += len(lines) * points * _LINE_PER_POINT + 0.05

    def draw(self, picture: Picture) -> None:
        axes = self.figure.add_axes((0, 0, 1, 1), facecolor="white", axisbelow=True)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color=FAINT, linewidth=0.7)
        axes.tick_params(labelsize=9, labelcolor=INK)
        picture.draw(axes)
        for axis in (axes.xaxis, axes.yaxis):
            axis.label.set(size=9, color=INK)
        if picture.keys:
            self._legend(picture)
        self.placed.append((axes, self.depth + 0.08, picture.height_in))
        self.depth += 0.08 + picture.height_in + _UNDER_AXES

    def _legend(self, picture: Picture) -> None:
        handles, texts = zip(*picture.keys, strict=True)
        widest = max(map(len, texts)) * SMALL * _LETTER_PER_POINT + _LEGEND_HANDLE
        rows = math.ceil(len(texts) / max(int(self.width / widest), 1))
        legend = self.figure.legend(
            handles,
            ["?"] * len(texts),  # matplotlib drops a label that starts with an underscore
            ncols=math.ceil(len(texts) / rows),
            loc="upper left",
            bbox_to_anchor=(_MARGIN, -self.depth),
            bbox_transform=self.inches,
            borderaxespad=0,
            borderpad=0.2,
            columnspacing=1.2,
            handlelength=2.6,
            frameon=False,
            fontsize=SMALL,
            labelcolor=INK,
        )
        for placeholder, text in zip(legend.get_texts(), texts, strict=True):
            placeholder.set_text(text)
        self.depth += rows * _LEGEND_ROW

    def finish(self) -> None:
        figure, full_width = self.figure, self.width + 2 * _MARGIN
        figure.set_figheight(self.depth)
        for text in figure.findobj(Text):
            text.set(parse_math=False, usetex=False)  # a dollar sign is a dollar sign
        left = _MARGIN + max(_label_width(axes) for axes, _, _ in self.placed) / figure.dpi
        width = full_width - left - 2 * _MARGIN
        for axes, top, height in self.placed:
            bottom = self.depth - top - height
            axes.set_position((left / full_width, bottom / self.depth, width / full_width, height / self.depth))


def _label_width(axes: Axes) -> float:
    labels = axes.yaxis.get_tightbbox()
    return axes.bbox.x0 - labels.x0 if labels else 0
