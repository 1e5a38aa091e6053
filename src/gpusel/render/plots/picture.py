"""One picture before it is laid out, and the look that all of them share."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

INK, GREY, FAINT = "#1a1a1a", "#595959", "#e4e4e4"
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. Their yellow is too pale.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
SMALL = 8.5  # points
LONGEST_NAME = 28

Key = tuple[Artist, str]


class Picture(NamedTuple):
    title: str
    caption: str
    keys: Sequence[Key]
    draw: Callable[[Axes], None]
    height_in: float = 3.4  # of the axes

    def renamed(self, rename: Callable[[str], str]) -> "Picture":
        """With other names in its legend and beside its rows."""

        def draw(axes: Axes) -> None:
            self.draw(axes)
            rows = [text.get_text() for text in axes.get_yticklabels()]
            if (renamed := [rename(row) for row in rows]) != rows:
                axes.set_yticks(axes.get_yticks(), renamed)

        return self._replace(keys=[(artist, rename(text)) for artist, text in self.keys], draw=draw)


class Look(NamedTuple):
    """Colour alone never tells two lines apart."""

    color: str
    marker: str
    linestyle: Any

    def key(self, name: str) -> Key:
        return line_key(label(name), **self._asdict())


LOOKS = (
    Look(BLUE, "o", "-"),
    Look(VERMILION, "s", (0, (5, 1.5))),
    Look(GREEN, "^", (0, (1, 1))),
    Look(PURPLE, "D", (0, (5, 1.5, 1, 1.5))),
    Look(ORANGE, "v", (0, (2.5, 1.5))),
    Look(SKY, "P", (0, (5, 1, 1, 1, 1, 1))),
)


def line_key(text: str, **style: Any) -> Key:
    return Line2D([], [], **{"color": GREY, "markersize": 5, **style}), text


def label(name: str) -> str:
    """A user's name, short enough for a legend. What the font lacks is escaped, since boxes all look alike."""
    font = get_font(findfont(FontProperties()))
    text = "".join(c if font.get_char_index(ord(c)) else ascii(c)[1:-1] for c in name)
    half = LONGEST_NAME // 2
    return text if len(text) <= LONGEST_NAME else f"{text[: half - 1]}…{text[-half:]}"


def only(shown: int, of: int, which: str) -> str:
    """The sentence that owns up to leaving some out."""
    return f"Of {of} GPUs, these are the {shown} {which}." if shown < of else ""


def sentences(*some: str) -> str:
    return " ".join(filter(None, some))


def log_scale(axes: Axes, which: Literal["x", "y"], low: float, high: float) -> None:
    """With ticks as plain numbers: 0.5 and 2,000, not powers of ten."""
    axes.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
    axis = axes.xaxis if which == "x" else axes.yaxis
    span = high / low
    steps = (1,) if span > 400 else (1, 2, 5) if span > 8 else (1, 1.5, 2, 3, 4, 5, 7)
    axis.set_major_locator(LogLocator(subs=steps, numticks=8))
    axis.set_major_formatter(plain_numbers())
    axis.set_minor_formatter(NullFormatter())


def plain_numbers() -> FuncFormatter:
    return FuncFormatter(lambda value, _: f"{value:,.6g}")


def named_rows(axes: Axes, names: Sequence[str]) -> None:
    """For pictures with one line for each GPU, the first on top."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(False, axis="y")
    axes.xaxis.set_major_formatter(plain_numbers())


def remark(axes: Axes, text: str, x: float, y: float, offset: tuple[float, float], **style: Any) -> None:
    """Small words beside a point; `offset` is in points."""
    axes.annotate(text, (x, y), offset, textcoords="offset points", **{"size": SMALL, "color": GREY, **style})
