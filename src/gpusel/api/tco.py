"""Buy, commit or rent?"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gpusel.advisor.money.book import EVERY_GPU, Override, PriceBook, quotes_of_kind
from gpusel.advisor.money.by_the_card import by_the_card
from gpusel.advisor.rules import Rulebook
from gpusel.advisor.tco.advice import TcoQuery, advise_tco
from gpusel.advisor.tco.costing import Costing
from gpusel.api.arguments import Arguments
from gpusel.api.fleets import fleet_query
from gpusel.api.options.common import COMMON
from gpusel.api.options.limits import LIMITS
from gpusel.api.options.money import DEFAULT_SOURCES, OWNERSHIP, PRICES, PerGpu, per_gpu
from gpusel.api.options.option import (
    File,
    Files,
    Frame,
    Gpus,
    Loads,
    ModelLike,
    Names,
    Number,
    Option,
    Whole,
    number,
    or_none,
)
from gpusel.api.options.serving import PILOT, SERVING
from gpusel.api.options.sums import lump_sum
from gpusel.api.options.traffic import SEARCH, TRAFFIC
from gpusel.api.prices import RENTED, as_offers, build_book, by_gpu, purchase_assumptions, quote_files
from gpusel.api.serving import serving_assumptions
from gpusel.api.traffic import mix_assumptions
from gpusel.catalog.prices import LATEST, downloaded_list, price_list, sold_by
from gpusel.errors import FieldError
from gpusel.render.answers.tco import TcoAnswer, tco_answer
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import USER

CARDS = 8
CARDS_FOR_A_MODEL = 64  # enough that rounding up to whole nodes does not decide the comparison

_OF_A_MODEL = (SERVING | TRAFFIC | SEARCH | PILOT).keys() - {"model", "gpu", "vendor", "catalog", "gpu_count"}

OPTIONS = {
    **SERVING,
    **TRAFFIC,
    **SEARCH,
    **LIMITS,
    **PILOT,
    **PRICES,
    **OWNERSHIP,
    "gpus": COMMON["gpu"]._replace(help="Ids or aliases. Left out, the whole catalog."),
    "gpu": COMMON["gpu"]._replace(help="Another way to name the GPUs; repeatable."),
    "autoscale": TRAFFIC["autoscale"]._replace(help="Rented GPUs follow the day's load. In tco this is the default."),
    "gpu_count": COMMON["gpu_count"]._replace(
        help=f"Cards of each GPU type (default {CARDS}); with --model, of the first (default {CARDS_FOR_A_MODEL})."
    ),
    "model": COMMON["model"]._replace(help="Compare fleets that serve this model at equal throughput."),
    "requests_per_s": TRAFFIC["requests_per_s"]._replace(help="Mean arrivals, in place of --gpu-count."),
    "price_list": PRICES["price_list"]._replace(
        help="The rents: on-demand, spot, latest, clusterbid-spot, a provider, or your quotes: CSV, Excel or YAML."
    ),
    "committed_price": PRICES["price"]._replace(help="Your price for a committed card-hour; repeatable."),
    "years": OWNERSHIP["years"]._replace(help="Years over which the costs are added up."),
    "porting_usd": Option(
        "One-off cost of porting: for the GPUs that do not run CUDA, or as GPU=USD. Left out, not included.",
        "USD",
        or_none(per_gpu(lump_sum(0, 1e10))),
        repeatable=True,
    ),
    "rack_kw": Option("What one rack can feed.", "KW", number(1, 2000, "kW"), 40.0),
}


def tco(
    *gpus: Gpus,
    gpu: Gpus | None = None,
    vendor: Names | None = None,
    gpu_count: Whole | None = None,
    years: Number | None = None,
    utilization: Number | None = None,
    price_list: File | Frame | None = None,
    price_kind: str | None = None,
    price: PerGpu | None = None,
    committed_price: PerGpu | None = None,
    node_price_usd: PerGpu | None = None,
    node_kw: PerGpu | None = None,
    electricity_usd_per_kwh: Number | None = None,
    pue: Number | None = None,
    idle_power_share: Number | None = None,
    rack_usd_per_kw_month: Number | None = None,
    rack_kw: Number | None = None,
    cooling_usd_per_node: PerGpu | None = None,
    network_usd_per_node: PerGpu | None = None,
    support_usd_per_node_year: PerGpu | None = None,
    resale_share: PerGpu | None = None,
    porting_usd: PerGpu | None = None,
    discount_rate: Number | None = None,
    model: ModelLike | None = None,
    precision: str | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    requests_per_s: Number | None = None,
    users: Whole | None = None,
    think_time_s: Number | None = None,
    trace: File | Frame | None = None,
    arrivals: str | None = None,
    daily_load: Loads | None = None,
    autoscale: bool | None = None,
    peak_requests_per_s: Number | None = None,
    headroom: Number | None = None,
    min_replicas: Whole | None = None,
    input_tokens: Whole | None = None,
    output_tokens: Whole | None = None,
    cached_input_tokens: Number | None = None,
    input_tokens_p99: Whole | None = None,
    output_tokens_p99: Whole | None = None,
    shared_prefix_tokens: Whole | None = None,
    offload_gib: Number | None = None,
    max_ttft_ms: Number | None = None,
    max_tpot_ms: Number | None = None,
    percentile: Number | None = None,
    seed: Whole | None = None,
    context: Whole | None = None,
    tp: Whole | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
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
    avoid: Names | None = None,
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
) -> TcoAnswer:
    """What owning, committing to and renting GPUs cost over some years, and the use at which owning pays.

    A commitment bills every hour, and a rent the hours used. A cost with no source and no input is listed as
    not included. With a `model`, the fleets are sized for equal throughput. Where the load varies over a day, a
    rent follows it unless `autoscale` is False, and a split owns the base and rents the peak.
    """
    if gpus and gpu is not None:
        gpus = (*gpus, gpu)
    arguments = Arguments(OPTIONS, locals())
    query = _query(arguments)
    advice = advise_tco(query)
    assumed: dict[str, Any] = {"gpu_count": query.gpu_count}
    if query.serving:
        of_the_traffic = ("peak_requests_per_s", "users", "think_time_s", "headroom", "daily_load")
        assumed = serving_assumptions(arguments, query.serving.context, *of_the_traffic)
        assumed |= {option: arguments[option] for option in ("min_replicas", "autoscale") if option in arguments}
        assumed |= mix_assumptions(arguments, query.serving.mix)
        assumed |= {"requests_per_s": advice.requests_per_s, **query.serving.targets._asdict()}
    defaults = {option: source for option, source in DEFAULT_SOURCES.items() if option not in arguments}
    notes = list(_nobody_ports(arguments, query.costing))
    return tco_answer(
        advice, assumed | _money_assumptions(arguments, query.costing), defaults, notes, arguments.as_typed
    )


def _query(arguments: Arguments) -> TcoQuery:
    costing, price_kind = _costing(arguments), arguments["price_kind"]
    if "model" not in arguments:
        if stray := next((option for option in arguments.given if option in _OF_A_MODEL), None):
            raise FieldError((stray,), "applies only to a model; give `model`, or leave this out")
        gpu_count = arguments["gpu_count"] or CARDS
        return TcoQuery(gpus=arguments.gpus_to_rank, costing=costing, gpu_count=gpu_count, price_kind=price_kind)

    # One seller's minimum must not enlarge the fleet that is owned, or rented from another.
    serving = replace(fleet_query(arguments, by_the_card(costing.rent)), min_replicas=arguments["min_replicas"])
    if serving.traffic.arrives and "gpu_count" in arguments:
        raise FieldError(("gpu_count",), "the traffic already sets the size of each fleet; give one or the other")
    return TcoQuery(
        gpus=arguments.gpus_to_rank,
        costing=costing,
        gpu_count=arguments["gpu_count"] or CARDS_FOR_A_MODEL,
        serving=serving,
        headroom=arguments["headroom"],
        follows_load=arguments.given.get("autoscale", True),
        price_kind=price_kind,
    )


def _money_assumptions(arguments: Arguments, costing: Costing) -> dict[str, Any]:
    given = {"committed_price": by_gpu(arguments, "committed_price"), "porting_usd": costing.porting_usd}
    return {
        **costing.rent.assumptions,
        **purchase_assumptions(costing.purchase, with_costs=True),
        **{option: values for option, values in given.items() if values},
        "rack_kw": costing.rack_kw,
    }


def _costing(arguments: Arguments) -> Costing:
    rent = build_book(arguments, RENTED)
    if rent.base.kind in ("committed", "owned"):
        problem = f"tco works out the {rent.base.kind} cost anyway; name a list to rent from"
        raise FieldError(("price_list",), problem)
    base = downloaded_list("committed") if arguments["price_list"] == LATEST else price_list("committed")
    if rent.base.provider:
        base = base._replace(offers=sold_by(rent.base.provider, base.offers))
    overrides = [Override(USER, as_offers(by_gpu(arguments, "committed_price"), "committed"))]
    overrides += [Override(file.name, quotes_of_kind(file.offers, ["committed"])) for file in quote_files(arguments)]
    return Costing(rent, PriceBook(base, rent.purchase, overrides), _porting(arguments), arguments["rack_kw"])


def _nobody_ports(arguments: Arguments, costing: Costing) -> Iterator[Finding]:
    if by_gpu(arguments, "porting_usd", for_all=True).get(EVERY_GPU) and not costing.porting_usd:
        yield Finding("tco.nobody_ports", name=arguments.gpus[0].id)


def _porting(arguments: Arguments) -> dict[str, float]:
    """As in `recommend`, a bare sum is charged by the rules, for which it is the cost of leaving CUDA."""
    given = by_gpu(arguments, "porting_usd", for_all=True)
    if EVERY_GPU in given:
        rules = Rulebook(porting_usd=given[EVERY_GPU])
        given = {gpu.id: usd for gpu in arguments.gpus if (usd := rules.porting_for(gpu))} | given
    return {gpu.id: given[gpu.id] for gpu in arguments.gpus if gpu.id in given}
