"""Memory by part, against capacity."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from gpusel.advisor.fit import FitRow
from gpusel.advisor.training.row import MEMORY_PARTS, TrainRow
from gpusel.errors import NothingToDraw
from gpusel.render.cells import layout
from gpusel.render.plots import picture
from gpusel.render.plots.picture import INK, Picture, label, line_key, only, sentences
from gpusel.render.plots.sheet import WIDTH_IN
from gpusel.text import rounded

MOST_BARS = 24
_BAR_IN = 0.3
_FILLS = (
    (picture.BLUE, ""),
    (picture.ORANGE, "////"),
    (picture.GREEN, "----"),
    (picture.SKY, "\\\\\\\\"),
    (picture.PURPLE, "xxxx"),
    (picture.VERMILION, "||||"),
)
_CAPACITY: dict[str, Any] = {"color": INK, "marker": "|", "markersize": 17, "markeredgewidth": 2, "linestyle": ""}


class Bar(NamedTuple):
    name: str
    parts_gib: Sequence[float]
    capacity_gib: float
    remark: str


def serving_memory(rows: Sequence[FitRow], assumed: Mapping[str, Any], most: int = MOST_BARS) -> Picture:
    parts = ["Weights", "Overhead", "One request", "Room for more"]
    bars = [_serving_bar(row) for row in rows if row.budget_gib]
    about = (
        "Capacity is the engine's share of usable memory; what the weights and overhead leave is the cache. "
        f"Requests are of {assumed['context']:,} tokens."
    )
    title = f"Memory of one replica of {label(assumed['model'])} in {assumed['precision']}"
    return _picture(title, parts, bars, about, len(rows), most)


def _serving_bar(row: FitRow) -> Bar:
    weights, overhead, needed, budget = (
        gib or 0 for gib in (row.weights_gib, row.overhead_gib, row.needed_gib, row.budget_gib)
    )
    parts = [weights, overhead, needed - weights - overhead, max(budget - needed, 0)]
    remark = f"holds {row.max_concurrency or 1:,}" if row.fits else _short(row.shortfall_gib or 0)
    return Bar(f"{row.gpu_count} x {label(row.gpu)}, {layout(row)}", parts, budget, remark)


def training_memory(model: str, rows: Sequence[TrainRow], most: int = MOST_BARS) -> Picture:
    bars = [
        Bar(
            f"{row.gpu_count:,} x {label(row.gpu)}",
            [getattr(row, f"{part}_gib") for part in MEMORY_PARTS],
            row.available_gib,
            _training_remark(row, row.peak_memory_gib - row.available_gib),
        )
        for row in rows
        if row.peak_memory_gib and row.available_gib
    ]
    about = "Each GPU is in its own layout, at its peak. Capacity is usable memory, less the runtime's part."
    parts = [part.capitalize() for part in MEMORY_PARTS]
    return _picture(f"Memory to train {label(model)}", parts, bars, about, len(rows), most)


def _training_remark(row: TrainRow, over_gib: float) -> str:
    if row.status == "ok":
        return ""
    return _short(over_gib) if over_gib > 0 else "ruled out"


def _short(gib: float) -> str:
    return f"{rounded(gib, 2)} GiB short"


def _picture(title: str, parts: Sequence[str], bars: Sequence[Bar], about: str, asked: int, most: int) -> Picture:
    if not bars:
        raise NothingToDraw("none of these GPUs runs the model as asked; the answer without the picture says why")
    shown = bars[:most]
    keys = [(Patch(**_fill(n)), part) for n, part in enumerate(parts)]
    unable = f"Left out: {asked - len(bars)} that cannot run it as asked." if asked > len(bars) else ""
    return Picture(
        title,
        sentences(about, unable, only(len(shown), len(bars), "listed first")),
        [*keys, line_key("Capacity", **_CAPACITY | {"markersize": 10})],
        lambda axes: _draw(axes, shown),
        _BAR_IN * (len(shown) + 0.5),
    )


def _fill(part: int) -> dict[str, Any]:
    color, hatch = _FILLS[part]
    return {"facecolor": color, "hatch": hatch, "edgecolor": "white", "linewidth": 0}


def _draw(axes: Axes, bars: Sequence[Bar]) -> None:
    places = range(len(bars))
    for n in range(len(bars[0].parts_gib)):
        starts = [sum(bar.parts_gib[:n]) for bar in bars]
        axes.barh(places, [bar.parts_gib[n] for bar in bars], 0.62, starts, **_fill(n))
    axes.plot([bar.capacity_gib for bar in bars], places, **_CAPACITY)
    ends = [max(sum(bar.parts_gib), bar.capacity_gib) for bar in bars]
    for place, end, bar in zip(places, ends, bars, strict=True):
        picture.remark(axes, bar.remark, end, place, (5, 0), va="center")
    picture.named_rows(axes, [bar.name for bar in bars])
    # A remark takes more of a narrow sheet.
    room = max(len(bar.remark) for bar in bars) * 0.02 * (WIDTH_IN / axes.bbox.width * axes.figure.dpi) ** 2
    axes.set(xlim=(0, max(ends) * (1.04 + room)), xlabel="GiB on the fullest device")
