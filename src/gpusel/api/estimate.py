"""`estimate`."""

from collections.abc import Iterable

from gpusel.advisor.estimate import EstimateQuery, advise_estimate
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import PRICES, PerGpu
from gpusel.api.options.option import File, Files, Gpus, ModelLike, Names, Number, Option, Whole, switch
from gpusel.api.options.serving import PILOT, SERVING
from gpusel.api.pilot import pilot_at_load
from gpusel.api.prices import price_book
from gpusel.api.serving import (
    checked_context,
    deployment_request,
    layout_request,
    lengths_of,
    serving_assumptions,
    setups,
)
from gpusel.errors import FieldError
from gpusel.render.answers.estimate import EstimateAnswer, estimate_answer
from gpusel.specs.workload import MEAN_LENGTHS

OPTIONS = SERVING | PRICES | PILOT | {"explain": Option("Show where a step's time goes.", "", switch, False)}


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
    cached_input_tokens: Whole | None = None,
    context: Whole | None = None,
    load: str | None = None,
    concurrency: Whole | Iterable[Whole] | None = None,
    requests_per_s: Number | None = None,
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
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
    explain: bool | None = None,
) -> EstimateAnswer:
    """TTFT, TPOT, throughput, bottleneck and cost of one replica, each as a range."""
    arguments = Arguments(OPTIONS, locals())
    if "requests_per_s" in arguments and ("concurrency" in arguments or arguments["load"] != "steady"):
        raise FieldError(("requests_per_s",), "sets the load by itself; leave out concurrency and load")
    lengths, layout = lengths_of(arguments), layout_request(arguments)
    query = EstimateQuery(
        context=checked_context(arguments, lengths),
        setups=setups(arguments),
        deployment=deployment_request(arguments),
        layout=layout,
        lengths=lengths,
        load=arguments["load"],
        concurrencies=arguments["concurrency"] or [None],
        requests_per_s=arguments["requests_per_s"],
        prices=price_book(arguments),
        pilot=pilot_at_load(arguments, layout),
    )
    assumed = serving_assumptions(
        arguments, query.context, *MEAN_LENGTHS, "load", "requests_per_s", "network_gbit_per_s"
    )
    return estimate_answer(advise_estimate(query), assumed | query.prices.assumptions, arguments["explain"])
