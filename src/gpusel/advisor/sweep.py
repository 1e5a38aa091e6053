"""`sweep`: the figures of `estimate`, for many points at once."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.pilot.corrections import Pilot
from gpusel.advisor.serving.closed_form import ClosedForm
from gpusel.advisor.serving.placement import Placement, loadable_layouts, place_prefill, unsupported
from gpusel.advisor.serving.query import ServingQuery
from gpusel.advisor.serving.uncertainty import speeds
from gpusel.engine.cost import replica_usd_per_hour, usd_per_million_at_one_token_per_s
from gpusel.engine.memory import budget
from gpusel.engine.serving.step import Step
from gpusel.engine.support import is_refused
from gpusel.errors import GpuselError
from gpusel.evidence.ranges import Bounds
from gpusel.specs.deployment import LayoutRequest, Pool, Setup
from gpusel.specs.workload import MEAN_LENGTHS, Lengths, Load

MAX_POINTS = 10_000_000
Columns = dict[str, NDArray[Any]]

_AXES = (*MEAN_LENGTHS, "concurrency")
_RANGES = ("ttft_ms", "tpot_ms", "output_tokens_per_s", "usd_per_million_output_tokens")
_COUNTS = ("gpu_count", "tp", "pp", "running", "draft_tokens", "accepted_tokens")
_NUMBERS = (*_COUNTS, *(name + end for name in _RANGES for end in ("", "_low", "_high")))
_PARTS = np.array(Step._fields, dtype=object)
_MISSING = Bounds(np.nan, np.nan, np.nan)
# The arrays of one step stay in the processor's cache at this size, and memory stays linear in the points.
_CHUNK = 8192


@dataclass(frozen=True, kw_only=True)
class SweepQuery(ServingQuery):
    """`context` is 0 where each point needs room only for its own lengths."""

    tps: Sequence[int | None]
    lengths: Lengths  # of arrays
    concurrencies: NDArray[np.float64]  # NaN for the load's usual one
    load: Load
    prices: PriceBook
    pilot: Pilot


def sweep_columns(query: SweepQuery) -> Columns:
    lengths = query.lengths
    axes: list[Any] = [lengths.input_tokens, lengths.output_tokens, lengths.cached_input_tokens, query.concurrencies]
    deployments = list(itertools.product(query.setups, query.tps))
    size = math.prod(np.size(axis) for axis in axes)
    if size * len(deployments) > MAX_POINTS:
        raise GpuselError(f"that is {size * len(deployments):,} points; a sweep takes at most {MAX_POINTS:,}")

    columns = _empty_columns(size * len(deployments))
    for name, values in zip(_AXES, np.meshgrid(*axes, indexing="ij", copy=False), strict=True):
        columns[name].reshape(-1, *values.shape)[:] = values
    for index, (setup, tp) in enumerate(deployments):
        part = {name: column[index * size : (index + 1) * size] for name, column in columns.items()}
        _fill(part, query, setup, query.layout._replace(tp=tp))
    return columns


def _empty_columns(points: int) -> Columns:
    """A missing figure is NaN, so counts are floats too. A missing text is None."""
    columns: Columns = {name: np.full(points, None) for name in ("gpu", "status", "bottleneck")}
    columns["fits"] = np.zeros(points, bool)
    return columns | {name: np.full(points, np.nan) for name in (*_AXES, *_NUMBERS)}


def _fill(columns: Columns, query: SweepQuery, setup: Setup, request: LayoutRequest) -> None:
    """`columns` holds the axes already. Each point gets the smallest layout that holds it, as in `estimate`."""
    candidates = loadable_layouts(setup, request)
    correction = query.pilot.correction(setup)
    columns["gpu"][:] = setup.gpu.id
    if unsupported(setup) or not candidates:
        columns["status"][:] = "unsupported"
        return
    columns["status"][:] = "too_big"
    contexts = np.maximum(columns["input_tokens"] + columns["output_tokens"], query.context)
    unplaced = np.arange(len(contexts))
    asked, prefill = query.deployment, None
    if asked.prefill:
        prefill_layout = place_prefill(setup, asked.prefill, int(contexts.max())).layout
        if is_refused(setup, prefill_layout):
            columns["status"][:] = "unsupported"
            return
        prefill = Pool("prefill", prefill_layout, asked.prefill_replicas or 1)
        unplaced = unplaced[np.broadcast_to(budget(setup, prefill_layout).spare_bytes(contexts) >= 0, unplaced.shape)]
    for layout in candidates:
        holds = np.broadcast_to(budget(setup, layout).spare_bytes(contexts[unplaced]) >= 0, unplaced.shape)
        placed, unplaced = unplaced[holds], unplaced[~holds]
        for start in range(0, len(placed), _CHUNK):
            chosen = placed[start : start + _CHUNK]
            lengths = Lengths(**{name: columns[name][chosen] for name in MEAN_LENGTHS})
            placement = Placement(setup, layout, "ok", replicas=asked.replicas or 1, prefill=prefill)
            forms = [
                ClosedForm(placement.deployment(drafts, asked.accepted_tokens), lengths, correction)
                for drafts in query.draft_counts(setup)
            ]
            for name, values in _fastest(
                [_figures(query, form, columns["concurrency"][chosen]) for form in forms]
            ).items():
                columns[name][chosen] = values


def _fastest(alternatives: Sequence[dict[str, Any]]) -> dict[str, Any]:
    best, *others = alternatives
    for other in others:
        is_faster = other["output_tokens_per_s"] > best["output_tokens_per_s"]
        best = {name: np.where(is_faster, other[name], best[name]) for name in best}
    return best


def _figures(query: SweepQuery, form: ClosedForm, concurrency: NDArray[Any]) -> dict[str, Any]:
    if np.isnan(concurrency[0]):
        concurrency = np.broadcast_to(form.usual_concurrency(query.load), concurrency.shape)
    gpu, point = form.setup.gpu, form.at(concurrency, query.load)
    predicted = speeds(form, point)

    token_cost = _MISSING
    if price := query.prices.price(gpu):
        usd_per_hour = replica_usd_per_hour(gpu, form.deployment.devices, price.usd_per_gpu_hour)
        usd, rate = usd_per_million_at_one_token_per_s(usd_per_hour), predicted.tokens_per_s
        token_cost = Bounds(usd / rate.value, low=usd / rate.high, high=usd / rate.low)
    has_tpot = form.lengths.output_tokens > 1
    ranges = {
        "ttft_ms": _MISSING if query.load == "saturated" else predicted.ttft_ms,
        "tpot_ms": Bounds(*(np.where(has_tpot, end, np.nan) for end in predicted.tpot_ms)),
        "output_tokens_per_s": predicted.tokens_per_s,
        "usd_per_million_output_tokens": token_cost,
    }
    figures = {
        "fits": True,
        "status": "ok",
        "gpu_count": gpu.cards(form.deployment.devices),
        "tp": form.layout.tp,
        "pp": form.layout.pp,
        "concurrency": concurrency,
        "running": np.maximum(np.floor(point.running), 1),
        "bottleneck": _PARTS[np.argmax(np.broadcast_arrays(*point.mean_step), axis=0)],
    }
    if form.deployment.draft_tokens:
        figures |= {"draft_tokens": form.deployment.draft_tokens, "accepted_tokens": form.pool.accepted_tokens}
    for name, ends in ranges.items():
        figures |= {name: ends.value, f"{name}_low": ends.low, f"{name}_high": ends.high}
    return figures
