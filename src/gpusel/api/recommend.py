"""`recommend`."""

from dataclasses import replace
from typing import Any

from gpusel.advisor.hosted import api_cost
from gpusel.advisor.recommend.advice import advise_fleets
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.api.arguments import Arguments
from gpusel.api.constraints import limits_of, rulebook
from gpusel.api.fleets import fleet_query
from gpusel.api.hosted import HOSTED, PerToken, api_price_in_force
from gpusel.api.options.limits import LIMITS
from gpusel.api.options.money import OWNERSHIP, PRICES, PerGpu
from gpusel.api.options.option import File, Files, Frame, Gpus, Loads, ModelLike, Names, Number, Whole
from gpusel.api.options.serving import PILOT, SERVING
from gpusel.api.options.software import SOFTWARE
from gpusel.api.options.traffic import SEARCH, TRAFFIC
from gpusel.api.prices import price_book
from gpusel.api.serving import serving_assumptions
from gpusel.api.traffic import mix_assumptions
from gpusel.render.answers.recommend import RecommendAnswer, recommend_answer

OPTIONS = SERVING | TRAFFIC | SEARCH | LIMITS | SOFTWARE | PRICES | OWNERSHIP | PILOT | HOSTED


def recommend(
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
    requests_per_s: Number | None = None,
    trace: File | Frame | None = None,
    arrivals: str | None = None,
    daily_load: Loads | None = None,
    autoscale: bool | None = None,
    peak_requests_per_s: Number | None = None,
    users: Whole | None = None,
    think_time_s: Number | None = None,
    requests: Number | None = None,
    deadline_hours: Number | None = None,
    max_ttft_ms: Number | None = None,
    max_tpot_ms: Number | None = None,
    percentile: Number | None = None,
    seed: Whole | None = None,
    headroom: Number | None = None,
    min_replicas: Whole | None = None,
    objective: str | None = None,
    max_gpus: Whole | None = None,
    max_usd_per_hour: Number | None = None,
    budget_usd: Number | None = None,
    max_power_kw: Number | None = None,
    whole_nodes: bool | None = None,
    needs: Names | None = None,
    requirements: Files | None = None,
    team_experience: str | None = None,
    porting_usd: Number | None = None,
    prefer_vendor: str | None = None,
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
    price_list: File | Frame | None = None,
    price: PerGpu | None = None,
    price_kind: str | None = None,
    api_price: PerToken | None = None,
    years: Number | None = None,
    utilization: Number | None = None,
    node_price_usd: PerGpu | None = None,
    node_kw: PerGpu | None = None,
    electricity_usd_per_kwh: Number | None = None,
    pue: Number | None = None,
    discount_rate: Number | None = None,
    rack_usd_per_kw_month: Number | None = None,
    idle_power_share: Number | None = None,
    cooling_usd_per_node: PerGpu | None = None,
    network_usd_per_node: PerGpu | None = None,
    support_usd_per_node_year: PerGpu | None = None,
    resale_share: PerGpu | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
) -> RecommendAnswer:
    """The fleets that serve this traffic within these targets, best first, with their settings and reasons."""
    arguments = Arguments(OPTIONS, locals())
    query = recommend_query(arguments)
    token_prices = api_price_in_force(arguments)
    advice = advise_fleets(query)
    api = api_cost(token_prices, advice.front, next(iter(advice.fleets), None)) if token_prices else None
    assumptions = recommend_assumptions(arguments, query) | arguments.understood("api_price")
    return recommend_answer(advice, assumptions, arguments.as_typed, api)


def recommend_query(arguments: Arguments) -> FleetQuery:
    rules = rulebook(arguments)
    return replace(
        fleet_query(arguments, price_book(arguments)),
        min_replicas=arguments["min_replicas"],
        limits=limits_of(arguments),
        objective=arguments["objective"],
        rules=rules,
    )


def recommend_assumptions(arguments: Arguments, query: FleetQuery) -> dict[str, Any]:
    assumed = serving_assumptions(arguments, query.context) | mix_assumptions(arguments, query.mix)
    assumed |= arguments.understood(
        "requests_per_s", "peak_requests_per_s", "users", "think_time_s", "requests", "deadline_hours", "daily_load"
    )
    if arguments["autoscale"]:
        assumed["autoscale"] = True
    if query.traffic.is_given:
        assumed["headroom"] = arguments["headroom"]
    assumed |= arguments.understood("min_replicas", "objective", "network_gbit_per_s")
    assumed |= query.targets._asdict()
    assumed |= {limit: value for limit, value in query.limits._asdict().items() if value}
    return assumed | query.rules.assumptions | query.prices.assumptions
