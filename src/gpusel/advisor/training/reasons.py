"""Why a run is as fast as it is, and what would make one fit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from gpusel.advisor.rules import Case
from gpusel.advisor.training.choice import SAME_COST
from gpusel.advisor.training.cluster import Cluster
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.search import Search, TimedLayout
from gpusel.catalog.engines import architecture_of
from gpusel.engine.rates import support
from gpusel.engine.training.layout import SHARDINGS, usual_batch
from gpusel.engine.training.memory import MARGIN, is_tight
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.step import step_of
from gpusel.engine.training.work import work_of
from gpusel.evidence.training.platform import constants_of
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.training import Fixed, Method

MUCH_SMALLER = 0.5
_LIGHTER: dict[Method, tuple[Method, ...]] = {"full": ("lora", "qlora"), "lora": ("qlora",), "qlora": ()}


def rule_case(query: TrainQuery, gpu: GPU) -> Case:
    precision = query.job.precision
    power_capped = query.limits.max_power_kw is not None
    return Case(gpu, "train", precision, support(gpu, architecture_of(gpu), precision), power_capped=power_capped)


def explanation(cluster: Cluster) -> Iterator[Finding]:
    run, memory = cluster.run, cluster.memory
    work = work_of(shape_of(cluster.query.job), run.layout, run.platform, memory.recomputed)
    step = step_of(work, constants_of(run.platform.gpu, run.platform.framework))
    yield Finding(
        "training.step_shares", shares={part: seconds / step.seconds for part, seconds in step._asdict().items()}
    )
    partly_recomputed = memory.recomputed if memory.recomputed < 1 else 0
    if memory.chunked_loss or partly_recomputed:
        yield Finding("training.saves_memory", chunked_loss=memory.chunked_loss, recomputed=partly_recomputed)


def cautions(cluster: Cluster) -> Iterator[Finding]:
    query, layout = cluster.query, cluster.run.layout
    if is_tight(cluster.memory, cluster.gpu):
        if cluster.memory.recomputed == 1:
            yield Finding("training.tight_with_recompute", margin=MARGIN)
        else:
            yield Finding("training.tight", margin=MARGIN)
    batch, usual = cluster.run.global_batch, usual_batch(query.job)
    if not query.fixed.global_batch and batch > usual:
        millions = query.job.seq_len / 1e6
        yield Finding("training.large_batch", usual_millions=usual * millions, millions=batch * millions)
    yield from _under_deepspeed(cluster)

    case = rule_case(query, cluster.gpu)
    sized_case = case._replace(gpu_count=cluster.gpu_count, tp=layout.tp, devices_per_replica=layout.devices)
    for ruling in query.rules.rulings(sized_case):
        yield ruling.finding
    for doubt in cluster.trust.doubts:
        yield doubt.finding


def _under_deepspeed(cluster: Cluster) -> Iterator[Finding]:
    """Whoever reads of a ZeRO stage is likely to set it in DeepSpeed, which needs more memory."""
    query, run = cluster.query, cluster.run
    is_plain_zero = run.layout.dp == run.layout.devices
    if run.platform.framework == "deepspeed" or not run.layout.zero or not (query.fixed.sharding or is_plain_zero):
        return
    sharding = SHARDINGS[run.layout.zero]
    same_stage = replace(
        query,
        job=query.job._replace(data_parallel_only=True),
        fixed=query.fixed._replace(sharding=sharding),
        frameworks=("deepspeed",),
    )
    if not Search(same_stage, cluster.pricing).fits(cluster.gpu_count):
        yield Finding("training.not_under_deepspeed", sharding=sharding, framework=run.platform.framework)


def other_sizes(cluster: Cluster, others: Sequence[TimedLayout]) -> Iterator[Finding]:
    """What a cheaper cluster would save over the fewest GPUs, or a much smaller one in time would add."""
    query = cluster.query
    last_named_count = cluster.gpu_count
    for other in others:
        change = cluster.run.useful_per_gpu / other.useful_per_gpu - 1
        if change <= -SAME_COST:
            yield Finding("training.cheaper_size", gpu_count=other.gpu_count, saving=-change)
        elif query.deadline_hours and other.gpu_count <= MUCH_SMALLER * last_named_count:
            hours = query.hours_at(other.tokens_per_s)
            yield Finding("training.smaller_size", gpu_count=other.gpu_count, hours=hours, extra=change)
            last_named_count = other.gpu_count


def larger_batch(cluster: Cluster, run: TimedLayout) -> Finding:
    """What the row could have had, but for the batch that the search keeps to."""
    query = cluster.query
    return Finding(
        "training.larger_batch",
        kept_batch=cluster.run.global_batch,
        global_batch=run.global_batch,
        gpu_count=run.gpu_count,
        hours=query.hours_at(run.tokens_per_s) if query.tokens else None,
        tokens_per_s=run.tokens_per_s,
    )


def remedies(search: Search, run: TimedLayout) -> Iterator[Finding]:
    """Each is checked, and changes one thing."""
    query = search.query

    def fits(**changes: Any) -> bool:
        return Search(replace(query, **changes), search.pricing).fits(run.gpu_count)

    if fewest := search.fewest():
        yield Finding("training.use_gpus", gpu_count=fewest.gpu_count)
    given = {option: value for option, value in query.fixed._asdict().items() if value}
    culprits = [option for option in given if fits(fixed=Fixed(**given | {option: None}))]
    if culprits:
        yield Finding("training.free_options", options=culprits)
    elif len(given) > 1 and fits(fixed=Fixed()):
        yield Finding("training.free_layout")
    free_job = query.job._replace(data_parallel_only=False)
    if run.platform.framework == "deepspeed" and fits(frameworks=("fsdp",), job=free_job):
        yield Finding("training.use_framework", framework="fsdp")
    for method in _LIGHTER[query.job.method]:
        is_legal = method != "qlora" or query.job.precision != "fp8"
        if is_legal and fits(job=query.job._replace(method=method)):
            yield Finding("training.use_method", method=method)
            return
