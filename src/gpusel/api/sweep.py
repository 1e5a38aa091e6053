"""`sweep`."""

import itertools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpusel.advisor.serving.sweep import AXES, Columns, empty_columns, fill
from gpusel.api import estimate
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import PerGpu
from gpusel.api.options.option import File, Files, Gpus, ModelLike, Names, Number, Parser, Whole, count, several
from gpusel.api.options.serving import MAX_CONCURRENCY
from gpusel.api.pilot import pilot
from gpusel.api.prices import price_book
from gpusel.api.serving import checked_context, layout_request, setup_for
from gpusel.errors import GpuselError
from gpusel.specs.workload import Lengths

MAX_POINTS = 10_000_000

Axis = Whole | Iterable[Whole]


def _axis(parse: Parser) -> Parser:
    """Whole numbers as an array. Of plain numbers only the ends are parsed, which checks them all."""

    def parse_axis(value: Any) -> NDArray[np.float64]:
        if isinstance(value, str) or not isinstance(value, Iterable):
            value = [value]
        elif not isinstance(value, np.ndarray):
            value = list(itertools.islice(value, MAX_POINTS + 1))
        values = np.asarray(value).ravel()
        if not 0 < values.size <= MAX_POINTS:
            raise ValueError(f"give from 1 to {MAX_POINTS:,} values")
        if values.dtype.kind not in "iuf":
            return np.array([parse(each) for each in values.tolist()], dtype=float)
        for odd in (values.min(), values.max(), *values[values != np.floor(values)][:1]):
            parse(odd.item())
        return values.astype(float)

    return parse_axis


OPTIONS = (
    estimate.OPTIONS
    | {name: estimate.OPTIONS[name]._replace(parse=_axis(estimate.OPTIONS[name].parse)) for name in Lengths._fields}
    | {
        "concurrency": estimate.OPTIONS["concurrency"]._replace(parse=_axis(count(MAX_CONCURRENCY)), default=math.nan),
        "tp": estimate.OPTIONS["tp"]._replace(parse=several(estimate.OPTIONS["tp"].parse)),
    }
)


def sweep(
    model: ModelLike,
    *,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    precision: str | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    input_tokens: Axis | None = None,
    output_tokens: Axis | None = None,
    cached_input_tokens: Axis | None = None,
    context: Whole | None = None,
    load: str | None = None,
    concurrency: Axis | None = None,
    gpu_count: Whole | None = None,
    tp: Axis | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
) -> Columns:
    """`estimate` at every combination of GPU, `tp`, lengths and `concurrency`, as a dict of numpy columns.

    The last of those varies fastest. A figure that does not exist is NaN.
    """
    arguments = Arguments(OPTIONS, locals())
    axes = [np.atleast_1d(arguments[name]) for name in AXES]
    inputs, outputs, cached, _ = axes
    checked_context(arguments, Lengths(int(inputs.max()), int(outputs.max())))
    checked_context(arguments, Lengths(int(inputs.min()), 1, int(cached.max())))
    deployments = list(itertools.product(arguments.gpus, arguments["tp"] or [None]))
    size = math.prod(map(len, axes))
    if size * len(deployments) > MAX_POINTS:
        raise GpuselError(f"that is {size * len(deployments):,} points; a sweep takes at most {MAX_POINTS:,}")
    columns = empty_columns(size * len(deployments))
    for name, values in zip(AXES, np.meshgrid(*axes, indexing="ij", copy=False), strict=True):
        columns[name].reshape(-1, *values.shape)[:] = values
    prices, own_results = price_book(arguments), pilot(arguments)
    for n, (each, degree) in enumerate(deployments):
        setup, request = setup_for(arguments, each), layout_request(arguments)._replace(tp=degree)
        part = {name: column[n * size : (n + 1) * size] for name, column in columns.items()}
        usd = prices.pricing(each).usd_per_gpu_hour
        fill(part, setup, request, arguments["load"], arguments["context"], usd, own_results.correction(setup))
    return columns
