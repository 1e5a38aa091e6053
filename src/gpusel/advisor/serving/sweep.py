"""The columns of `sweep`: the figures of `estimate`, for many points at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpusel.advisor.serving.placement import unsupported
from gpusel.engine.cost import replica_usd_per_hour, usd_per_million_at_one_token_per_s
from gpusel.engine.layout import layouts
from gpusel.engine.memory import budget
from gpusel.engine.serving.step import Step
from gpusel.evidence.serving.replica import Correction, Replica
from gpusel.specs.deployment import LayoutRequest, Setup
from gpusel.specs.workload import Lengths, Load

Columns = dict[str, NDArray[Any]]

AXES = (*Lengths._fields, "concurrency")
_RANGES = ("ttft_ms", "tpot_ms", "output_tokens_per_s", "usd_per_million_output_tokens")
_ENDS = ("", "_low", "_high")
_NUMBERS = ("gpu_count", "tp", "pp", "running", *(name + end for name in _RANGES for end in _ENDS))
_PARTS = np.array(Step._fields, dtype=object)
# The arrays of one step stay in the processor's cache at this size, and memory stays linear in the points.
_CHUNK = 8192


def empty_columns(points: int) -> Columns:
    """A missing figure is NaN, so counts are floats too. A missing text is None."""
    texts = {name: np.full(points, None) for name in ("gpu", "status", "bottleneck")}
    return texts | {"fits": np.zeros(points, bool)} | {name: np.full(points, np.nan) for name in (*AXES, *_NUMBERS)}


def fill(
    columns: Columns,
    setup: Setup,
    request: LayoutRequest,
    load: Load,
    context: int | None,
    usd_per_gpu_hour: float | None,
    correction: Correction,
) -> None:
    """`columns` holds the axes already. Each point gets the smallest layout that holds it, as in `estimate`."""
    options = layouts(setup.model, setup.gpu, request)
    columns["gpu"][:] = setup.gpu.id
    columns["status"][:] = "unsupported" if unsupported(setup) else "too_big"
    if unsupported(setup):
        return
    needed = np.maximum(columns["input_tokens"] + columns["output_tokens"], context or 0)
    left = np.arange(len(needed))
    for layout in options:
        holds = np.broadcast_to(budget(setup, layout).spare_bytes(needed[left]) >= 0, left.shape)
        placed, left = left[holds], left[~holds]
        usd = usd_per_gpu_hour and replica_usd_per_hour(setup.gpu, layout.devices, usd_per_gpu_hour)
        for start in range(0, len(placed), _CHUNK):
            chosen = placed[start : start + _CHUNK]
            replica = Replica(setup, layout, Lengths(*(columns[name][chosen] for name in Lengths._fields)), correction)
            for name, values in _figures(replica, load, columns["concurrency"][chosen], usd).items():
                columns[name][chosen] = values


def _figures(replica: Replica, load: Load, concurrency: NDArray[Any], usd_per_hour: float | None) -> dict[str, Any]:
    if np.isnan(concurrency[0]):
        concurrency = np.floor(replica.max_running) if load == "saturated" else np.ones_like(concurrency)
    layout, point = replica.layout, replica.at(concurrency, load)
    ttft, tpot, (rate, low_rate, high_rate) = replica.bounded(point)
    usd = usd_per_million_at_one_token_per_s(usd_per_hour or np.nan)
    ranges = (
        (np.nan,) * 3 if load == "saturated" else ttft,
        tuple(np.where(replica.lengths.output_tokens > 1, end, np.nan) for end in tpot),
        (rate, low_rate, high_rate),
        (usd / rate, usd / high_rate, usd / low_rate),
    )
    return {
        "fits": True,
        "status": "ok",
        "gpu_count": replica.setup.gpu.cards(layout.devices),
        "tp": layout.tp,
        "pp": layout.pp,
        "concurrency": concurrency,
        "running": np.floor(point.running),
        "bottleneck": _PARTS[np.argmax(point.mean_step, axis=0)],
    } | {
        name + end: v for name, three in zip(_RANGES, ranges, strict=True) for end, v in zip(_ENDS, three, strict=True)
    }
