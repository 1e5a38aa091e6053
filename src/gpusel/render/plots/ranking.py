"""The cost of each qualifying fleet with its range, which shows how far they overlap."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.errors import NothingToDraw
from gpusel.render.plots import picture
from gpusel.render.plots.picture import BLUE, GREY, Picture, only, sentences

MOST_ROWS = 10


def ranking(rows: Sequence[RecommendRow]) -> Picture:
    costs = [(row, cost) for row in rows if (cost := row.usd_per_million_output_tokens)]
    if len(costs) < 2:
        raise NothingToDraw("fewer than two fleets have a price")
    shown = costs[:MOST_ROWS]

    def draw(axes: Axes) -> None:
        for n, (row, cost) in enumerate(shown):
            color, marker = (BLUE, "D") if row is rows[0] else (GREY, "o")
            axes.plot((cost.low, cost.high), (n, n), color=color, linewidth=2)
            axes.plot(cost.value, n, marker, color=color)
        picture.named_rows(axes, [f"{row.gpu_count:,} x {picture.label(row.gpu)}" for row, _ in shown])
        axes.set_xlim(left=0)
        axes.set_xlabel("USD a million output tokens")

    caption = sentences(
        "Bars are 80% ranges for our error in speed. They take each price as given.",
        only(len(shown), len(costs), "ranked first"),
    )
    return Picture("What each fleet costs", caption, [], draw, 0.26 * (len(shown) + 0.5))
