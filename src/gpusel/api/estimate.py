"""`estimate`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gpusel.advisor.estimate import EstimateAdvice, EstimateQuery, advise_estimate
from gpusel.advisor.serving.traffic import RequestRate, Users
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import PRICES, PerGpu
from gpusel.api.options.option import File, Files, Frame, Gpus, Loads, ModelLike, Names, Number, Option, Whole, switch
from gpusel.api.options.serving import PILOT, SERVING
from gpusel.api.options.traffic import SEARCH, TRAFFIC
from gpusel.api.pilot import pilot_at_load
from gpusel.api.prices import price_book
from gpusel.api.serving import deployment_request, layout_request, serving_assumptions, setups
from gpusel.api.traffic import arrivals_of, context_for, mix_assumptions, request_mix
from gpusel.errors import FieldError
from gpusel.render.answers.estimate import EstimateAnswer, estimate_answer
from gpusel.specs.workload import MEDIAN, Targets

_OWN = {
    "explain": Option("Show where a step's time goes.", "", switch, False),
    "max_ttft_ms": SEARCH["max_ttft_ms"],
    "max_tpot_ms": SEARCH["max_tpot_ms"]._replace(help="Time for each output token, at --percentile.", default=None),
    "percentile": SEARCH["percentile"],
}
OPTIONS = TRAFFIC | SERVING | PRICES | PILOT | _OWN
_ARRIVALS = ("requests_per_s", "peak_requests_per_s", "users", "daily_load")


def estimate(
    model: ModelLike,
    *,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    precision: str | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    input_tokens: Whole | None = None,
    output_tokens: Whole | None = None,
    cached_input_tokens: Number | None = None,
    input_tokens_p99: Whole | None = None,
    output_tokens_p99: Whole | None = None,
    shared_prefix_tokens: Whole | None = None,
    offload_gib: Number | None = None,
    context: Whole | None = None,
    load: str | None = None,
    concurrency: Whole | Iterable[Whole] | None = None,
    requests_per_s: Number | None = None,
    peak_requests_per_s: Number | None = None,
    users: Whole | None = None,
    think_time_s: Number | None = None,
    trace: File | Frame | None = None,
    arrivals: str | None = None,
    daily_load: Loads | None = None,
    max_ttft_ms: Number | None = None,
    max_tpot_ms: Number | None = None,
    percentile: Number | None = None,
    seed: Whole | None = None,
    gpu_count: Whole | None = None,
    tp: Whole | None = None,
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
    explain: bool | None = None,
) -> EstimateAnswer:
    """TTFT, TPOT, throughput, bottleneck and cost of a deployment, each as a range."""
    arguments = Arguments(OPTIONS, locals())
    query = estimate_query(arguments)
    advice, assumed = advise_estimate(query), estimate_assumptions(arguments, query)
    if any(option in arguments for option in Targets._fields):
        targets = Targets(**{option: arguments[option] for option in Targets._fields})
        advice = _against_targets(arguments, advice, targets)
        assumed |= arguments.understood(*Targets._fields)
    return estimate_answer(advice, assumed, arguments["explain"])


def _against_targets(arguments: Arguments, advice: EstimateAdvice, targets: Targets) -> EstimateAdvice:
    # These import numpy, which most questions do without.
    from gpusel.advisor.simulation.targets import with_medians, with_tails
    from gpusel.api.simulation import simulate_query

    query = advice.query
    if query.load != "steady":
        raise FieldError(("load",), "latency targets are for steady load or a rate; leave one of them out")
    if targets.percentile == MEDIAN:
        return with_medians(advice, targets)
    loads = [replace(query, concurrencies=[concurrency]) for concurrency in query.concurrencies]
    return with_tails(advice, [simulate_query(arguments, load, targets) for load in loads])


def estimate_query(arguments: Arguments) -> EstimateQuery:
    """Traffic that has a peak is taken at it."""
    mix, layout = request_mix(arguments), layout_request(arguments)
    is_closed_loop = "concurrency" in arguments or arguments["load"] != "steady"
    for option in _ARRIVALS:
        if is_closed_loop and option in arguments:
            raise FieldError((option,), "sets the load by itself; leave out `concurrency` and `load`")
    arrivals = None if is_closed_loop else arrivals_of(arguments, mix)
    requests_per_s = None
    if isinstance(arrivals, RequestRate):
        has_peak = "peak_requests_per_s" in arguments or "daily_load" in arguments
        requests_per_s = arrivals.peak_requests_per_s if has_peak else arrivals.requests_per_s
    elif arrivals is None and "daily_load" in arguments:
        raise FieldError(("daily_load",), "applies to traffic that arrives; give `requests_per_s`, `users` or `trace`")
    return EstimateQuery(
        context=context_for(arguments, mix),
        setups=setups(arguments),
        deployment=deployment_request(arguments),
        layout=layout,
        mix=mix,
        load=arguments["load"],
        concurrencies=arguments["concurrency"] or [None],
        requests_per_s=requests_per_s,
        users=arrivals if isinstance(arrivals, Users) else None,
        prices=price_book(arguments),
        pilot=pilot_at_load(arguments, layout, mix.lengths),
    )


def estimate_assumptions(arguments: Arguments, query: EstimateQuery) -> dict[str, Any]:
    assumed = serving_assumptions(arguments, query.context) | mix_assumptions(arguments, query.mix)
    assumed |= arguments.understood("load", "requests_per_s", "users", "think_time_s", "network_gbit_per_s")
    if query.requests_per_s and query.requests_per_s != arguments["requests_per_s"]:
        assumed["peak_requests_per_s" if "requests_per_s" in arguments else "requests_per_s"] = query.requests_per_s
    return assumed | query.prices.assumptions
