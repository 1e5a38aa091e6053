"""`recommend`."""

from gpusel.advisor.recommend.verdict import ranking
from gpusel.api import fleets
from gpusel.api.arguments import Arguments
from gpusel.api.limits import limits
from gpusel.api.options.limits import LIMITS
from gpusel.api.options.money import OWNERSHIP, PRICES, PerGpu
from gpusel.api.options.option import File, Files, Gpus, ModelLike, Names, Number, Option, Whole, one_of
from gpusel.api.options.serving import ENGINE_SPELLINGS, ENGINES, SERVING
from gpusel.api.options.software import SOFTWARE
from gpusel.api.options.traffic import TARGETS, TRAFFIC
from gpusel.api.pilot import PILOT, pilot
from gpusel.api.prices import price_book
from gpusel.api.rulebook import rulebook
from gpusel.api.serving import serving_assumptions
from gpusel.render.answers.recommend import RecommendAnswer, summary

_ENGINE = Option(
    "vllm, sglang, trtllm, or any to search them all.",
    "NAME",
    one_of(*ENGINES, fleets.ANY_ENGINE, aliases=ENGINE_SPELLINGS),
    SERVING["engine"].default,
)

OPTIONS = SERVING | TRAFFIC | TARGETS | LIMITS | SOFTWARE | PRICES | OWNERSHIP | PILOT | {"engine": _ENGINE}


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
    cached_input_tokens: Whole | None = None,
    context: Whole | None = None,
    requests_per_s: Number | None = None,
    peak_requests_per_s: Number | None = None,
    users: Whole | None = None,
    think_time_s: Number | None = None,
    requests: Number | None = None,
    deadline_hours: Number | None = None,
    max_ttft_ms: Number | None = None,
    max_tpot_ms: Number | None = None,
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
    memory_utilization: Number | None = None,
    network_gbit_per_s: Number | None = None,
    price_list: File | None = None,
    price: PerGpu | None = None,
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
    traffic, rules = fleets.traffic(arguments), rulebook(arguments)
    query = fleets.one_replica_query(arguments)._replace(
        traffic=traffic,
        headroom=arguments["headroom"],
        min_replicas=arguments["min_replicas"],
        limits=limits(arguments),
        objective=arguments["objective"],
        rules=rules,
    )
    prices, own_results = price_book(arguments), pilot(arguments)
    options = fleets.options(arguments, prices, own_results)
    found = ranking(options, query)
    shown = [fleet.priced.setup for fleet in found.fleets]
    words = [
        *query.lengths._fields,
        *traffic._fields,
        *["headroom"] * any(traffic),
        "min_replicas",
        "objective",
    ]
    bounds = {word: value for word, value in query.limits._asdict().items() if value}
    return RecommendAnswer(
        summary=summary(arguments.model.id, found, query),
        rows=found.rows,
        rejected=found.rejected,
        too_close_to_call=found.too_close_to_call,
        benchmark_commands=found.benchmarks,
        assumptions=serving_assumptions(arguments, query.context, *words, "network_gbit_per_s")
        | query.targets._asdict()
        | bounds
        | rules.assumptions
        | prices.assumptions,
        notes=[
            *own_results.notes([option.setup for option in options]),
            *found.notes,
            *(prices.notes([setup.gpu for setup in shown]) if shown else ()),
        ],
        _fleets=found.fleets,
        _compared=found.compared,
        _asked=arguments.as_typed,
    )
