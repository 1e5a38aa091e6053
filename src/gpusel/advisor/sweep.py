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
from gpusel.advisor.serving.closed_form import IDLE, ClosedForm
from gpusel.advisor.serving.placement import Placement, loadable_layouts, place_prefill, unsupported
from gpusel.advisor.serving.query import ServingQuery
from gpusel.advisor.serving.uncertainty import Speeds, speeds
from gpusel.engine.cost import replica_usd_per_hour, usd_per_million_at_one_token_per_s
from gpusel.engine.memory import budget
from gpusel.engine.serving.load import OperatingPoint
from gpusel.engine.serving.queueing import MAX_UTILIZATION
from gpusel.engine.serving.step import Step
from gpusel.engine.support import is_refused
from gpusel.errors import GpuselError
from gpusel.evidence.ranges import Bounds
from gpusel.specs.deployment import LayoutRequest, Pool, Setup
from gpusel.specs.workload import MEAN_LENGTHS, Lengths, Load

MAX_POINTS = 10_000_000
Columns = dict[str, NDArray[Any]]

_AXES = (*MEAN_LENGTHS, "concurrency", "requests_per_s")
_RANGES = ("ttft_ms", "tpot_ms", "output_tokens_per_s", "usd_per_million_output_tokens")
_COUNTS = ("gpu_count", "tp", "pp", "running", "draft_tokens", "accepted_tokens")
_PREDICTIONS = tuple(name + end for name in _RANGES for end in ("", "_low", "_high"))
_NUMBERS = (*_COUNTS, *_PREDICTIONS)
_PARTS = np.array(Step._fields, dtype=object)
_MISSING = Bounds(np.nan, np.nan, np.nan)
# The arrays of one step stay in the processor's cache at this size, and memory stays linear in the points.
_CHUNK = 8192
_BISECTIONS = 16  # to within 0.05%


@dataclass(frozen=True, kw_only=True)
class SweepQuery(ServingQuery):
    """`context` is 0 where each point needs room only for its own lengths."""

    tps: Sequence[int | None]
    lengths: Lengths  # of arrays
    concurrencies: NDArray[np.float64]  # NaN for the load's usual one
    requests_per_s: NDArray[np.float64]  # NaN without a rate
    load: Load
    prices: PriceBook
    pilot: Pilot


def sweep_columns(query: SweepQuery) -> Columns:
    lengths = query.lengths
    axes: list[Any] = [*(getattr(lengths, name) for name in MEAN_LENGTHS), query.concurrencies, query.requests_per_s]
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
    columns: Columns = {name: np.full(points, None) for name in ("gpu", "precision", "status", "bottleneck")}
    columns["fits"] = np.zeros(points, bool)
    return columns | {name: np.full(points, np.nan) for name in (*_AXES, *_NUMBERS)}


def _fill(columns: Columns, query: SweepQuery, setup: Setup, request: LayoutRequest) -> None:
    """`columns` holds the axes already. Each point gets the smallest layout that holds it, as in `estimate`."""
    candidates = loadable_layouts(setup, request)
    correction = query.pilot.correction(setup)
    columns["gpu"][:] = setup.gpu.id
    columns["precision"][:] = setup.precision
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
            if np.isnan(query.requests_per_s[0]):
                figures = _fastest([_in_a_closed_loop(query, form, columns["concurrency"][chosen]) for form in forms])
            else:
                figures = _fastest([_at_rates(query, form, columns["requests_per_s"][chosen]) for form in forms])
            for name, values in figures.items():
                columns[name][chosen] = values


def _fastest(alternatives: Sequence[dict[str, Any]]) -> dict[str, Any]:
    best, *others = alternatives
    for other in others:
        # At a rate, all that keep up make as many tokens.
        tokens_per_s, best_tokens_per_s = (np.nan_to_num(each["output_tokens_per_s"]) for each in (other, best))
        is_level = tokens_per_s == best_tokens_per_s
        is_faster = (tokens_per_s > best_tokens_per_s) | (is_level & (other["tpot_ms"] < best["tpot_ms"]))
        best = {name: np.where(is_faster, other[name], best[name]) for name in best}
    return best


def _in_a_closed_loop(query: SweepQuery, form: ClosedForm, concurrency: NDArray[Any]) -> dict[str, Any]:
    if np.isnan(concurrency[0]):
        concurrency = np.broadcast_to(form.usual_concurrency(query.load), concurrency.shape)
    point = form.at(concurrency, query.load)
    return _figures(query, form, point, speeds(form, point)) | {"concurrency": concurrency}


def _at_rates(query: SweepQuery, form: ClosedForm, requests_per_s: NDArray[Any]) -> dict[str, Any]:
    """The number in flight that gives each rate is found by bisection, on a log scale."""
    service, tokens_per_s = form.service, requests_per_s * form.lengths.output_tokens
    low, high = np.full_like(tokens_per_s, IDLE), MAX_UTILIZATION * form.max_running + np.zeros_like(tokens_per_s)
    max_tokens_per_s = service.with_in_flight(high).tokens_per_s
    if service.prefill:
        of_prefill = MAX_UTILIZATION * service.prefill.requests_per_s * form.lengths.output_tokens
        max_tokens_per_s = np.minimum(max_tokens_per_s, of_prefill)
    for _ in range(_BISECTIONS):
        middle = np.sqrt(low * high)
        is_below = service.with_in_flight(middle).tokens_per_s < tokens_per_s
        low, high = np.where(is_below, middle, low), np.where(is_below, high, middle)

    point = service.with_in_flight(low)._replace(tokens_per_s=tokens_per_s)
    predicted = speeds(form, point)
    # Arrivals fix the throughput, unless the capacity turns out to be lower.
    capacity_low = max_tokens_per_s * predicted.tokens_per_s.low / predicted.tokens_per_s.value
    served = Bounds(tokens_per_s, low=np.minimum(tokens_per_s, capacity_low), high=tokens_per_s)
    figures = _figures(query, form, point, predicted._replace(tokens_per_s=served))
    figures["concurrency"] = figures["running"]

    keeps_up = tokens_per_s <= max_tokens_per_s
    for name in (*_PREDICTIONS, "concurrency", "running"):
        figures[name] = np.where(keeps_up, figures[name], np.nan)
    figures["bottleneck"] = np.where(keeps_up, figures["bottleneck"], np.array(None))
    return figures | {"status": np.where(keeps_up, "ok", "overloaded").astype(object)}


def _figures(query: SweepQuery, form: ClosedForm, point: OperatingPoint, predicted: Speeds) -> dict[str, Any]:
    gpu, token_cost = form.setup.gpu, _MISSING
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
        "running": np.maximum(np.floor(point.running), 1),
        "bottleneck": _PARTS[np.argmax(np.broadcast_arrays(*point.mean_step), axis=0)],
    }
    if form.deployment.draft_tokens:
        figures |= {"draft_tokens": form.deployment.draft_tokens, "accepted_tokens": form.pool.accepted_tokens}
    for name, ends in ranges.items():
        figures |= {name: ends.value, f"{name}_low": ends.low, f"{name}_high": ends.high}
    return figures
