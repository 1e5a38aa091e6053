"""`sweep`."""

import copy
import itertools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpusel.advisor.sweep import MAX_POINTS, Columns, SweepQuery, sweep_columns
from gpusel.api import estimate
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import PerGpu
from gpusel.api.options.option import File, Files, Frame, Gpus, ModelLike, Names, Number, Parser, Whole, count, several
from gpusel.api.options.serving import MAX_CONCURRENCY, length_or_zero, rate
from gpusel.api.pilot import pilot_at_load, single
from gpusel.api.prices import price_book
from gpusel.api.serving import checked_context, deployment_request, layout_request, setups
from gpusel.errors import FieldError
from gpusel.specs.workload import MEAN_LENGTHS, Lengths

Axis = Whole | Iterable[Whole]


def _axis(parse: Parser) -> Parser:
    """Numbers as an array. Of plain numbers only the ends are parsed, which checks them all."""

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


_ONE_SETUP = (
    estimate.OPTIONS
    | {name: estimate.OPTIONS[name]._replace(parse=_axis(estimate.OPTIONS[name].parse)) for name in MEAN_LENGTHS}
    | {
        "cached_input_tokens": estimate.OPTIONS["cached_input_tokens"]._replace(parse=_axis(length_or_zero)),
        "concurrency": estimate.OPTIONS["concurrency"]._replace(parse=_axis(count(MAX_CONCURRENCY)), default=math.nan),
        "tp": estimate.OPTIONS["tp"]._replace(parse=several(estimate.OPTIONS["tp"].parse)),
    }
)
OPTIONS = _ONE_SETUP | {
    "precision": estimate.OPTIONS["precision"]._replace(
        parse=several(estimate.OPTIONS["precision"].parse, commas=True)
    ),
    "requests_per_s": estimate.OPTIONS["requests_per_s"]._replace(parse=_axis(rate), default=math.nan),
}


def sweep(
    model: ModelLike,
    *,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    precision: Names | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    input_tokens: Axis | None = None,
    output_tokens: Axis | None = None,
    cached_input_tokens: Axis | None = None,
    context: Whole | None = None,
    load: str | None = None,
    concurrency: Axis | None = None,
    requests_per_s: Number | Iterable[Number] | None = None,
    gpu_count: Whole | None = None,
    tp: Axis | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
    replicas: Whole | None = None,
    speculative: str | None = None,
    draft_tokens: Whole | None = None,
    accepted_tokens: Number | None = None,
    prefill_replicas: Whole | None = None,
    prefill_tp: Whole | None = None,
    prefill_ep: Whole | None = None,
    prefill_attention_dp: Whole | None = None,
    max_num_seqs: Whole | None = None,
    max_num_batched_tokens: Whole | None = None,
    software_date: str | None = None,
    tuning: str | None = None,
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    price_list: File | Frame | None = None,
    price: PerGpu | None = None,
    price_kind: str | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
) -> Columns:
    """`estimate` at every combination of precision, GPU, `tp`, lengths and load, as a dict of numpy columns.

    The load is a `concurrency` or a `requests_per_s`, and varies fastest. A figure that does not exist is NaN.
    """
    arguments = Arguments(OPTIONS, locals())
    if "requests_per_s" in arguments and ("concurrency" in arguments or arguments["load"] != "steady"):
        raise FieldError(("requests_per_s",), "sets the load by itself; leave out `concurrency` and `load`")
    inputs, outputs, cached = (np.atleast_1d(arguments[option]) for option in MEAN_LENGTHS)
    checked_context(arguments, Lengths(int(inputs.max()), int(outputs.max())))
    checked_context(arguments, Lengths(int(inputs.min()), 1, int(cached.max())))
    layout = layout_request(arguments)._replace(tp=single(arguments["tp"]))
    has_one_layout = bool(layout.tp) or "tp" not in arguments
    lengths = Lengths(*(arguments[option] for option in MEAN_LENGTHS))
    query = SweepQuery(
        setups=tuple(setup for each in arguments["precision"] or [None] for setup in setups(_at(arguments, each))),
        deployment=deployment_request(arguments),
        layout=layout,
        tps=arguments["tp"] or [None],
        context=arguments["context"] or 0,
        lengths=lengths,
        concurrencies=np.atleast_1d(arguments["concurrency"]),
        requests_per_s=np.atleast_1d(arguments["requests_per_s"]),
        load=arguments["load"],
        prices=price_book(arguments),
        pilot=pilot_at_load(_at(arguments, single(arguments["precision"])), layout, lengths, has_one_layout),
    )
    return sweep_columns(query)


def _at(arguments: Arguments, precision: str | None) -> Arguments:
    """With one precision, and with a rate only if there is just one."""
    narrowed = copy.copy(arguments)
    narrowed.options, narrowed.given = _ONE_SETUP, dict(arguments.given)
    rates = arguments.given.get("requests_per_s", ())
    for option, value in {"precision": precision, "requests_per_s": rates[0] if len(rates) == 1 else None}.items():
        narrowed.given.pop(option, None)
        if value is not None:
            narrowed.given[option] = value
    return narrowed
