"""Cost per million tokens against tokens a second for each user."""

from collections.abc import Sequence
from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from gpusel.advisor.cost_curves import LIKE_LENGTHS, CostCurve, Measured, Predicted, cost_curve, through_rows
from gpusel.advisor.estimate import EstimateRow
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.catalog.measurements import serving_sources
from gpusel.errors import NothingToDraw
from gpusel.render.plots import picture
from gpusel.render.plots.picture import GREY, INK, LOOKS, Key, Look, Picture, line_key, only, sentences
from gpusel.specs.deployment import Setup
from gpusel.specs.precision import BITS
from gpusel.specs.results import Range
from gpusel.specs.workload import MEDIAN, Lengths
from gpusel.text import listed
from gpusel.units import MS_PER_S

_USD = "USD a million output tokens"
_BAND_ALPHA = 0.13
_MOST_BANDS = 2  # more turn to mud
_DEAREST_SHOWN = 5  # times the cost of a chosen fleet


def cost_of_fleets(advice: FleetAdvice) -> Picture:
    query, fleets = advice.query, advice.fleets
    if not fleets:
        raise NothingToDraw("no GPU meets the question; the answer without the picture says why")
    if query.lengths.output_tokens == 1:
        raise NothingToDraw("an answer of one token has no speed for each user")
    priced = [(fleet, fleet.price.usd_per_gpu_hour) for fleet in fleets if fleet.price]
    # At a dollar an hour, dollars are GPU-hours.
    drawn = priced or [(fleet, 1.0) for fleet in fleets]
    tpot_ms = {explained.row.gpu: explained.row.tpot_ms for explained in advice.rows}
    curves = [cost_curve(advice.front, fleet, usd, tpot_ms[fleet.gpu.id]) for fleet, usd in drawn[: len(LOOKS)]]
    marks = [[curve.chosen] if curve.chosen else [] for curve in curves]
    unpriced = [picture.label(fleet.gpu.id) for fleet in fleets if not fleet.price]
    banded = curves if len(curves) <= _MOST_BANDS + 1 else curves[:_MOST_BANDS]
    caption = sentences(
        _about_fronts(query),
        f"Ranges are shaded for the first {len(banded)}." if len(banded) < len(curves) else "",
        _about_measurements(curves),
        only(len(curves), len(drawn), "ranked first"),
        f"No price is known for {listed(unpriced, 'or')}." if unpriced else "",
    )
    keys = [
        line_key("Chosen fleet", linestyle="", marker="o", markersize=7, markeredgecolor=INK),
        (Patch(color=GREY, alpha=1.5 * _BAND_ALPHA, linewidth=0), "80% range"),
    ]
    # The axis is the median, which a target for the tail does not bound.
    slowest = query.targets.percentile == MEDIAN and query.targets.max_tpot_ms and MS_PER_S / query.targets.max_tpot_ms

    def draw(axes: Axes) -> None:
        for curve, look in zip(banded, LOOKS, strict=False):
            _band(axes, curve.predicted, look)
        _curves(axes, curves, marks)
        if slowest:
            axes.axvline(slowest, color=GREY, linewidth=0.8)
            picture.remark(axes, "TPOT target", slowest, 1, (3, -2), xycoords=axes.get_xaxis_transform(), va="top")
        _frame(axes, _worth_seeing(curves, marks), slowest)
        axes.set_ylabel(_USD if priced else "GPU-hours a million output tokens")

    return Picture(_title(curves[0].setup, query.lengths), caption, _keys(curves, keys), draw, 4)


def _about_fronts(query: FleetQuery) -> str:
    if query.traffic.arrives:
        return "Each line joins a GPU's cheapest fleets for your traffic: more cards make it faster, and dearer."
    return "Each line joins a GPU's cheapest layouts and batches, fully used: a smaller batch is faster, and dearer."


def cost_of_estimates(
    setups: Sequence[Setup], rows: Sequence[EstimateRow], lengths: Lengths, steady: bool
) -> list[Picture]:
    """Empty where the rows have no cost or no speed for each user."""
    found = [through_rows(setup, rows, lengths if steady else None) for setup in setups]
    if not (curves := [curve for curve in found if curve.predicted]):
        return []
    caption = sentences(
        "Filled marks are the estimates, and the thin lines their 80% ranges.", _about_measurements(curves)
    )

    def draw(axes: Axes) -> None:
        for curve, look in zip(curves, LOOKS, strict=False):
            for speed, usd in curve.predicted:
                axes.plot((speed.low, speed.high), (usd.high, usd.low), color=look.color, linewidth=0.8)
        _curves(axes, curves, [curve.predicted for curve in curves])
        _frame(
            axes,
            [
                *(point for each in curves for point in each.predicted),
                *(run for each in curves for run in each.measured),
            ],
        )

    return [Picture(_title(setups[0], lengths), caption, _keys(curves, []), draw)]


def _title(setup: Setup, lengths: Lengths) -> str:
    return (
        f"Cost against speed: {picture.label(setup.model.id)} in {setup.precision}, "
        f"{lengths.input_tokens:,} tokens in and {lengths.output_tokens:,} out"
    )


def _keys(curves: Sequence[CostCurve], more: Sequence[Key]) -> list[Key]:
    keys = [look.key(curve.setup.gpu.id) for curve, look in zip(curves, LOOKS, strict=False)]
    keys += more
    if any(curve.measured for curve in curves):
        keys.append(line_key("Measured", linestyle="", marker="o", markerfacecolor="white"))
    return keys


def _about_measurements(curves: Sequence[CostCurve]) -> str:
    runs = [each.run for curve in curves for each in curve.measured]
    if not runs:
        return "gpusel has no published run of this model, precision and engine on these GPUs under a like load."
    who = dict.fromkeys(serving_sources()[run.source]["measured_by"] for run in runs)
    degrees = "/".join(map(str, sorted({run.layout.tp for run in runs})))
    other = {run.kv_precision for run in runs if BITS[run.kv_precision] != BITS[curves[0].setup.kv_precision]}
    return (
        f"Hollow marks were measured by {listed(who)} at TP{degrees}, with the same engine and lengths within "
        f"{LIKE_LENGTHS - 1:.0%}, and are costed fully used at the same prices"
        + (f"; runs with the cache in {listed(sorted(other))}, unlike yours, are among them." if other else ".")
    )


def _band(axes: Axes, points: Sequence[Predicted], look: Look) -> None:
    """An error moves a point along both axes at once. Layouts differ in their errors, so each edge is the outermost."""
    slowest = accumulate((speed.low for speed, _ in reversed(points)), min)
    quickest = accumulate((speed.high for speed, _ in points), max)
    worse = zip(slowest, (usd.high for _, usd in reversed(points)), strict=True)
    better = zip(quickest, (usd.low for _, usd in points), strict=True)
    if points:
        axes.fill(*zip(*worse, *better, strict=True), color=look.color, alpha=_BAND_ALPHA, linewidth=0)


def _curves(axes: Axes, curves: Sequence[CostCurve], marks: Sequence[Sequence[Predicted]]) -> None:
    for n, (curve, own, look) in enumerate(zip(curves, marks, LOOKS, strict=False)):
        axes.plot(*_columns(curve.predicted), color=look.color, linestyle=look.linestyle, linewidth=1.7)
        axes.plot(*_columns(curve.measured), look.marker, color=look.color, mfc="white", markersize=5, zorder=3)
        axes.plot(*_columns(own), look.marker, color=look.color, mec=INK, markersize=7, zorder=4 + len(curves) - n)


def _columns(points: Sequence[Predicted | Measured]) -> tuple[list[float], list[float]]:
    return [float(each.tokens_per_s_per_user) for each in points], [float(each.usd_per_million) for each in points]


def _worth_seeing(curves: Sequence[CostCurve], marks: Sequence[Sequence[Predicted]]) -> list[Predicted | Measured]:
    """Costs soar towards one request at a time, which would squash the part where people choose."""
    chosen = [point for own in marks for point in own]
    cheapest = [point for curve in curves for point in curve.predicted[:1]]
    most_usd = _DEAREST_SHOWN * max(point.usd_per_million.value for point in (*chosen, *cheapest))
    predicted = [point for curve in curves for point in curve.predicted if point.usd_per_million.value <= most_usd]
    runs = [run for curve in curves for run in curve.measured if run.usd_per_million <= most_usd]
    return [*chosen, *predicted, *runs]


def _frame(axes: Axes, points: Sequence[Predicted | Measured], also_speed: float | None = None) -> None:
    speeds = [end for point in points for end in _ends(point.tokens_per_s_per_user)]
    speeds += [also_speed] if also_speed else []
    usd = [end for point in points for end in _ends(point.usd_per_million)]
    picture.log_scale(axes, "x", min(speeds) / 1.1, max(speeds) * 1.1)
    picture.log_scale(axes, "y", min(usd) / 1.1, max(usd) * 1.1)
    axes.set(xlabel="Output tokens a second for each user (median)", ylabel=_USD)


def _ends(figure: Range | float) -> tuple[float, ...]:
    return (figure.low, figure.high) if isinstance(figure, Range) else (figure,)
