"""Owning against renting, over utilisation."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from gpusel.advisor.serving.traffic import Arrivals
from gpusel.advisor.tco.advice import TcoAdvice
from gpusel.advisor.tco.costing import Curves, curves
from gpusel.advisor.tco.rows import TcoRow, totals
from gpusel.errors import NothingToDraw
from gpusel.render.plots import picture
from gpusel.render.plots.picture import GREY, INK, LOOKS, Picture, line_key, only, sentences
from gpusel.render.plots.split import cost_of_splits, day, money_unit
from gpusel.text import in_years, listed

MOST_GPUS = 3  # each has up to three lines
_WAYS = {"own": "-", "commit": (0, (1, 1.5)), "rent": (0, (5, 2))}


def picture_makers(advice: TcoAdvice, assumed: Mapping[str, Any]) -> list[Callable[[], Picture]]:
    """Where the load varies, the split of the best GPU that has one."""
    by_gpu = {ways.cards.gpu.id: ways for ways in advice.ways}
    splitting = next((by_gpu[row.gpu] for row in advice.best_first if by_gpu[row.gpu].splits), None)
    if splitting and advice.query.serving:
        traffic = advice.query.serving.traffic
        is_assumed = isinstance(traffic, Arrivals) and traffic.day_is_assumed
        return [partial(day, splitting, is_assumed), partial(cost_of_splits, splitting, assumed["years"])]
    return [partial(_ownership, advice.rows, {gpu: curves(ways) for gpu, ways in by_gpu.items()}, assumed)]


def _ownership(rows: Sequence[TcoRow], curves: Mapping[str, Curves], assumed: Mapping[str, Any]) -> Picture:
    known = [row for row in rows if totals(row)]
    if not known:
        raise NothingToDraw("none of these GPUs has a price and can do the work")
    if len(known) > MOST_GPUS:
        known.sort(key=lambda row: (row.own_usd is None or row.rent_usd is None, min(totals(row).values())))
    shown = known[:MOST_GPUS]
    keys = [line_key(_name(row), color=look.color, marker=look.marker) for row, look in zip(shown, LOOKS, strict=False)]
    keys += [
        line_key(way.capitalize(), linestyle=style)
        for way, style in _WAYS.items()
        if any(getattr(curves[row.gpu], way) for row in shown)
    ]
    owned = [row for row in shown if row.own_usd is not None]
    lacking = {line.replace("_", " "): None for row in owned for line in row.not_included}
    has_rings = any(row.break_even_utilization for row in shown)
    alike = "The fleets are equal in cards, not in work."
    if shown[0].output_tokens_per_s:
        alike = "The fleets do the same work, at their predicted sizes."
    caption = sentences(
        "A commitment bills every hour, and a rent the hours used.",
        "A ring marks the use from which owning beats renting." if has_rings else "",
        f"Owning does not include {listed(lacking, 'or')}." if lacking else "",
        alike if len(shown) > 1 else "",
        only(len(shown), len(known), "that cost least, those priced both to own and to rent first"),
    )
    title = f"Own or rent, over {in_years(assumed['years'])}"
    return Picture(title, caption, keys, lambda axes: _draw(axes, shown, curves, assumed))


def _name(row: TcoRow) -> str:
    even = row.break_even_utilization
    return f"{row.gpu_count:,} x {picture.label(row.gpu)}" + (f": own from {even:.0%}" if even else "")


def _draw(axes: Axes, rows: Sequence[TcoRow], curves: Mapping[str, Curves], assumed: Mapping[str, Any]) -> None:
    most = max(max(ends) for row in rows for ends in curves[row.gpu] if ends)
    per, unit = money_unit(most)
    for row, look in zip(rows, LOOKS, strict=False):
        for way, style in _WAYS.items():
            if line := getattr(curves[row.gpu], way):
                usd = [line.idle_usd / per, line.full_usd / per]
                axes.plot((0, 1), usd, color=look.color, marker=look.marker, linestyle=style, clip_on=False)
        if (even := row.break_even_utilization) and (own := curves[row.gpu].own):
            usd_there = (own.idle_usd + even * (own.full_usd - own.idle_usd)) / per
            axes.plot(even, usd_there, "o", markersize=9, markerfacecolor="none", markeredgecolor=INK)
    use = rows[0].utilization
    axes.axvline(use, color=GREY, linewidth=0.8, clip_on=False)
    side = "right" if use > 0.5 else "left"
    where = axes.get_xaxis_transform()
    picture.remark(axes, f"assumed: {use:.0%}", use, 0, (-4 if use > 0.5 else 4, 4), xycoords=where, ha=side)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_formatter(picture.plain_numbers())
    total = "Present value" if assumed.get("discount_rate") else "Total"
    axes.set(xlim=(0, 1), ylim=(0, most / per * 1.05), xlabel="Utilisation, share of hours", ylabel=f"{total}, {unit}")
