"""`plan`."""

from collections.abc import Sequence
from typing import Any

from gpusel.advisor.plan.bids import WorkloadResult
from gpusel.advisor.plan.decision import decide
from gpusel.advisor.plan.text import SUMMED_LIMITS, is_own_answer, notes, summary
from gpusel.api.arguments import Arguments
from gpusel.api.options.money import OWNERSHIP, PerGpu
from gpusel.api.options.option import File, Files, Gpus, ModelLike, Names, Number, Option, Whole, file_name
from gpusel.api.plan_demand import OwnAnswer, demand
from gpusel.api.plan_settings import FILE_OPTIONS, Resolved, question, resolve
from gpusel.api.prices import price_book
from gpusel.api.rulebook import rulebook
from gpusel.catalog.plan_file import PlanFile, read_plan
from gpusel.render.answers.plan import PlanAnswer

OPTIONS = FILE_OPTIONS | {"path": Option("A plan: YAML with workloads whose keys are these flags.", "FILE", file_name)}


def plan(
    path: File,
    *,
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
    """For the workloads in a file: the best GPU for each, the best single GPU type, and what mixing saves.

    A keyword overrides the file, in every workload that can take it. Bills are added up over `years`.
    """
    arguments = Arguments(OPTIONS, locals())
    file = read_plan(path, FILE_OPTIONS)
    workloads = resolve(file, {word: value for word, value in arguments.as_typed.items() if word != "path"})
    # Every name is looked up before the first search, so that a slip in the last workload is told at once.
    questions = [_checked(each) for each in workloads]
    overall = _overall(file, arguments)
    horizon = overall["years"]
    answers, demands = {}, []
    for workload, own in zip(workloads, questions, strict=True):
        answers[workload.workload.name], each = demand(workload, own, horizon)
        demands.append(each)
    found = decide(demands)
    limits = overall.understood(*SUMMED_LIMITS)
    return PlanAnswer(
        summary=summary(demands, found, horizon),
        rows=found.rows,
        mix=found.mix,
        single_gpu=found.single_kinds[0].gpus[0] if found.single_kinds else None,
        single_kinds=found.single_kinds,
        rejected=found.rejected,
        too_close_to_call=list(found.too_close_to_call),
        ranked_by=found.basis,
        saving_usd=found.saving_usd,
        saving_within_error=found.within_error,
        assumptions=_assumptions(horizon, answers, demands),
        notes=notes(demands, found, limits),
        _answers=answers,
        _lacking={each.name: each.lacking for each in demands},
        _is_own_answer=is_own_answer(demands, found),
        _asked=arguments.as_typed,
    )


def _checked(workload: Resolved) -> Arguments:
    arguments = question(workload)
    with workload.blaming("price_list" if "price_list" in arguments else None):
        price_book(arguments)
    for word in ("needs", "requirements"):
        if word in arguments:
            with workload.blaming(word):
                rulebook(Arguments(arguments.options, {word: arguments[word]}))
    return arguments


def _overall(file: PlanFile, arguments: Arguments) -> Arguments:
    """The figures that are said of the whole plan."""
    options = (*SUMMED_LIMITS, *OWNERSHIP)
    given = {word: setting.value for word, setting in file.shared.items()} | arguments.as_typed
    return Arguments(OPTIONS, {word: given.get(word) for word in options})


def _assumptions(horizon: float, answers: dict[str, OwnAnswer], demands: Sequence[WorkloadResult]) -> dict[str, Any]:
    """A job's own answer may have sought the fewest cards; the objective shown is the one that ranks it."""
    own = {each.name: answers[each.name].assumptions | {"objective": each.objective} for each in demands}
    return {"years": horizon, "workloads": own}
