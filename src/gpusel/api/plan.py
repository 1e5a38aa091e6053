"""`plan`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from gpusel.advisor.money.limits import Limits
from gpusel.advisor.plan.booking import Horizon
from gpusel.advisor.plan.decision import decide
from gpusel.advisor.plan.notes import plan_notes
from gpusel.advisor.plan.sizing import Sharing, size
from gpusel.advisor.plan.workload import WorkloadQuery
from gpusel.advisor.recommend.query import FleetQuery
from gpusel.advisor.training.query import TrainQuery
from gpusel.api.arguments import Arguments
from gpusel.api.constraints import limits_of, rulebook
from gpusel.api.inventory import INVENTORY, owned_cards
from gpusel.api.options.money import PerGpu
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
    file_name,
)
from gpusel.api.plan_settings import FILE_OPTIONS, Resolved, resolve, workload_arguments
from gpusel.api.prices import by_gpu, price_book
from gpusel.api.recommend import recommend_assumptions, recommend_query
from gpusel.api.train import train_assumptions, train_query
from gpusel.catalog.plan_file import PlanFile, read_plan
from gpusel.errors import FieldError
from gpusel.render.answers.plan import PlanAnswer, plan_answer
from gpusel.specs.gpu import GPU

_USED_BY_A_PLAN = ("years", "discount_rate")
_USED_BY_AN_INVENTORY = ("electricity_usd_per_kwh", "pue")


def _file_or_dict(value: Any) -> str | Mapping[str, Any]:
    return value if isinstance(value, Mapping) else file_name(value)


OPTIONS = FILE_OPTIONS | {
    "path": Option("A plan: YAML with workloads whose keys are named like these flags.", "FILE", _file_or_dict)
}


def plan(
    path: File | Mapping[str, Any],
    *,
    inventory: PerGpu | None = None,
    years: Number | None = None,
    runs_per_year: Number | None = None,
    model: ModelLike | None = None,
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
    method: str | None = None,
    tokens: Whole | float | None = None,
    epochs: Number | None = None,
    seq_len: Whole | None = None,
    lora_rank: Whole | None = None,
    goodput: Number | None = None,
    gpu_count: Whole | None = None,
    framework: str | None = None,
    cp: Whole | None = None,
    micro_batch: Whole | None = None,
    global_batch: Whole | None = None,
    sharding: str | None = None,
    recompute: str | None = None,
    measurements: Files | None = None,
    catalog: File | None = None,
) -> PlanAnswer:
    """Places the workloads of a file or a dict on shared pools: what goes where, what is spare, and what to add.

    Cards in `inventory` come first, and limits bind the sum. A keyword overrides the file, in every workload that
    can take it. Bills are added up over `years`.
    """
    arguments = Arguments(OPTIONS, locals())
    file = read_plan(path, FILE_OPTIONS)
    settings = resolve(file, {option: value for option, value in arguments.as_typed.items() if option != "path"})
    overall = _overall(file, arguments)
    owned = _owned(file, arguments, settings[0])
    # Every name is looked up before the first search, so that a slip in the last workload is told at once.
    parsed = [_parsed(workload, overall["years"], owned) for workload in settings]

    sharing = Sharing({gpu.id: cards for gpu, cards in owned.items()}, len(parsed) > 1, limits_of(overall))
    workloads = []
    for workload, each in zip(settings, parsed, strict=True):
        with workload.blaming():
            workloads.append(size(each.query, sharing))
    advice = decide(workloads, sharing)
    assumptions = {each.query.name: each.assumptions for each in parsed}
    return plan_answer(advice, list(plan_notes(advice)), overall["years"], assumptions, arguments.as_typed)


class _Parsed(NamedTuple):
    query: WorkloadQuery
    assumptions: dict[str, Any]


def _owned(file: PlanFile, arguments: Arguments, workload: Resolved) -> dict[GPU, int]:
    """A keyword changes the file's count of one GPU, and leaves the others."""
    catalog, owned = Arguments(OPTIONS, {"catalog": workload.keywords.get("catalog")}).catalog, {}
    if in_file := file.shared.get("inventory"):
        try:
            owned = owned_cards(INVENTORY.parse(in_file.value), catalog)
        except FieldError as error:
            raise file.file.error(in_file.key or (), error.problem) from None
    owned |= owned_cards(arguments["inventory"], catalog)
    return {gpu: cards for gpu, cards in owned.items() if cards}


def _with_owned_gpus(workload: Resolved, arguments: Arguments, owned: Mapping[GPU, int]) -> Arguments:
    """The plan's `gpu` and `vendor` say what may be added. A workload's own say what it may run on."""
    ids = [gpu.id for gpu in arguments.gpus]
    others = [gpu for gpu in owned if gpu.id not in ids]
    if not others or workload.is_own("gpu") or workload.is_own("vendor"):
        return arguments
    keywords = arguments.as_typed | {"gpu": [*arguments.gpus, *others], "vendor": None}
    for option in ("price", "node_price_usd", "node_kw"):
        if option in arguments:  # a figure without a GPU's name was for the only GPU
            keywords[option] = by_gpu(arguments, option)
    return Arguments(arguments.options, keywords)


def _parsed(workload: Resolved, years: float, owned: Mapping[GPU, int]) -> _Parsed:
    as_given = _checked(workload)
    arguments = _with_owned_gpus(workload, as_given, owned)
    query: FleetQuery | TrainQuery
    with workload.blaming():
        if workload.task == "train":
            query = train_query(arguments)
            assumptions = train_assumptions(arguments, query)
        else:
            query = recommend_query(arguments)
            assumptions = recommend_assumptions(arguments, query)
    used = (*_USED_BY_A_PLAN, *(_USED_BY_AN_INVENTORY if owned else ()))
    unused = {option: why for option, why in query.prices.unused.items() if option not in used}
    asked = WorkloadQuery(
        name=workload.workload.name,
        query=replace(query, prices=replace(query.prices, unused=unused)),
        horizon=Horizon(
            min(workload.value("years"), years), workload.value("runs_per_year"), arguments["discount_rate"]
        ),
        ports_alone=workload.is_own("porting_usd"),
        implied_deadline_hours=workload.default_deadline_hours,
        keeps_own_nodes=any(workload.is_own(option) for option in ("whole_nodes", "budget_usd", "max_usd_per_hour")),
        only_if_owned=frozenset(gpu.id for gpu in arguments.gpus if gpu not in as_given.gpus),
    )
    return _Parsed(asked, assumptions)


def _checked(workload: Resolved) -> Arguments:
    arguments = workload_arguments(workload)
    with workload.blaming("price_list" if "price_list" in arguments else None):
        price_book(arguments)
    for option in ("needs", "requirements"):
        if option in arguments:
            with workload.blaming(option):
                rulebook(Arguments(arguments.options, {option: arguments[option]}))
    return arguments


def _overall(file: PlanFile, arguments: Arguments) -> Arguments:
    """The figures that are said of the whole plan."""
    options = (*Limits._fields, "years")
    given = {option: setting.value for option, setting in file.shared.items()} | arguments.as_typed
    return Arguments(OPTIONS, {option: given.get(option) for option in options})
