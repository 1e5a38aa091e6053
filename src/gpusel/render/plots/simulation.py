"""A simulated run: how its latencies are spread, and its load over time."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from gpusel.advisor.simulation.advice import SimulateAdvice
from gpusel.advisor.simulation.run import Run
from gpusel.engine.simulation.outcome import percentile_of
from gpusel.engine.simulation.requests import Floats
from gpusel.errors import NothingToDraw
from gpusel.render.plots.picture import GREY, INK, LOOKS, Picture, line_key, log_scale, only, plain_numbers, sentences
from gpusel.units import MS_PER_S

_MOMENTS = 600
_TICKS = (50, 90, 99, 99.9)


def simulation_pictures(advice: SimulateAdvice) -> list[Picture]:
    ran = [run for run in advice.runs if run.timeline]
    if not ran:
        raise NothingToDraw("no GPU runs this deployment; the answer without the picture says why")
    runs, targets = sorted(ran, key=lambda run: run.outcome.ttft_at(99))[: len(LOOKS)], advice.query.targets
    keys = [look.key(run.form.setup.gpu.id) for run, look in zip(runs, LOOKS, strict=False)]
    left_out = only(len(runs), len(ran), "with the lowest p99 TTFT")

    def latency(name: str, seconds: Sequence[Floats], target_ms: float | None) -> Picture:
        target = [line_key("Target", color=INK, marker="X", linestyle="none", markersize=8)] if target_ms else []
        return Picture(
            title=f"{name} by percentile of the requests",
            caption=left_out,
            keys=[*keys, *target],
            draw=lambda axes: _draw_percentiles(axes, name, seconds, targets.percentile, target_ms),
            height_in=2.2,
        )

    pictures = [latency("TTFT", [run.outcome.ttft_s for run in runs], targets.max_ttft_ms)]
    if all(run.outcome.tpot_at(50) for run in runs):
        tpots = [run.outcome.tpot_s[~np.isnan(run.outcome.tpot_s)] for run in runs]
        pictures.append(latency("TPOT", tpots, targets.max_tpot_ms))
    waiting = line_key("Of those, waiting for a first token", linewidth=0.8, color=GREY)
    caption = sentences("The start and the drain at the end are shown, whether or not they are counted.", left_out)
    return [
        *pictures,
        Picture("Requests in flight", caption, [*keys, waiting], lambda axes: _draw_load(axes, runs), 2.2),
    ]


def _nines(percentile: "Floats | float") -> "Floats":
    """A scale on which the tail has room."""
    return np.asarray(-np.log10(1 - np.asarray(percentile) / 100))


def _draw_percentiles(
    axes: Axes, name: str, seconds: Sequence[Floats], percentile: float, target_ms: float | None
) -> None:
    shown_ms = [target_ms] if target_ms else []
    for values, look in zip(seconds, LOOKS, strict=False):
        percentiles = 100 * (1 - np.geomspace(1, max(1 / len(values), 1e-3), 61))
        in_order = np.sort(values)
        ms = [MS_PER_S * (percentile_of(in_order, each) or 0) for each in percentiles.tolist()]
        axes.plot(_nines(percentiles), ms, markevery=20, **look._asdict())
        shown_ms += [ms[0], ms[-1]]
    if target_ms:
        axes.plot(_nines(percentile), target_ms, "X", color=INK, markersize=8)
    log_scale(axes, "y", min(shown_ms) / 1.2, max(shown_ms) * 1.2)
    axes.set_xticks(_nines(np.array(_TICKS)), ["median", *(f"p{tick:g}" for tick in _TICKS[1:])])
    axes.set(xlim=(0, 3.05), ylabel=f"{name}, ms")


def _draw_load(axes: Axes, runs: Sequence[Run]) -> None:
    timelines = [run.timeline for run in runs if run.timeline]
    end_s = max(float(timeline.finish_s.max()) for timeline in timelines)
    unit, unit_s = ("hours", 3600) if end_s > 3 * 3600 else ("minutes", 60) if end_s > 300 else ("seconds", 1)
    moments_s = np.linspace(0, end_s, _MOMENTS)
    for timeline, look in zip(timelines, LOOKS, strict=False):
        arrived, started, finished = (
            np.searchsorted(np.sort(times_s), moments_s, side="right")
            for times_s in (timeline.arrival_s, timeline.first_token_s, timeline.finish_s)
        )
        axes.plot(moments_s / unit_s, arrived - finished, markevery=_MOMENTS // 6, **look._asdict())
        axes.plot(moments_s / unit_s, arrived - started, color=look.color, linewidth=0.8)
    axes.yaxis.set_major_formatter(plain_numbers())
    axes.set(xlim=(0, end_s / unit_s), ylim=(0, None), xlabel=f"Time, {unit}", ylabel="Requests")
