"""What a reader should know about a training answer."""

from collections.abc import Iterator, Mapping, Sequence

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.training.choice import SAME_COST, Choice
from gpusel.advisor.training.cluster import Cluster
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.row import TrainRow, cluster_row
from gpusel.specs.finding import Finding
from gpusel.specs.training import Job

FEW_STEPS = 100
MUCH_CHEAPER = 0.2


def training_notes(
    query: TrainQuery,
    ranking: Ranking[Cluster],
    choices: Mapping[Cluster, Choice],
    fitting: Sequence[TrainRow],
) -> Iterator[Finding]:
    larger = {}
    for cluster in (*ranking.candidates, *choices):
        for run in choices[cluster].other_sizes:
            if run.gpu_count > cluster.gpu_count:
                larger[cluster] = Cluster(query, cluster.pricing, run)
    if ranking.candidates:
        yield from _cheaper_when_larger(query, ranking.candidates[0], list(larger.values()))
    if len(query.gpus) > 1:
        yield from _cramped(query, larger)
    yield from _of_job(query.job)
    if fitting:
        yield from _of_runs(query, fitting)


def _saving(query: TrainQuery, cluster: Cluster, other: Cluster) -> float:
    return 1 - other.score(query.objective) / cluster.score(query.objective)


def _cheaper_when_larger(query: TrainQuery, best: Cluster, larger: Sequence[Cluster]) -> Iterator[Finding]:
    """The fewest GPUs often pay for their lack of memory in speed."""
    qualifying = [cluster for cluster in larger if not cluster.misses]
    other = min(qualifying, key=lambda cluster: cluster.score(query.objective), default=best)
    saving = _saving(query, best, other)
    if SAME_COST <= saving < 1:
        yield Finding(
            "training.larger_cluster",
            larger=cluster_row(other).row,
            gpu_count=best.gpu_count,
            name=best.gpu.id,
            saving=saving,
            objective=query.objective,
        )


def _cramped(query: TrainQuery, larger: Mapping[Cluster, Cluster]) -> Iterator[Finding]:
    """A row on a cluster that only just holds the job says little about what that GPU would cost."""
    savings = []
    for cluster, other in larger.items():
        saving = _saving(query, cluster, other)
        if MUCH_CHEAPER <= saving < 1:
            savings.append(Finding("training.saves_on", name=cluster.gpu.id, saving=saving, gpu_count=other.gpu_count))
    if savings:
        yield Finding("training.cramped", savings=savings)


def _of_job(job: Job) -> Iterator[Finding]:
    model = job.model
    if model.max_context and job.seq_len > model.max_context:
        yield Finding("training.past_context", seq_len=job.seq_len, max_context=model.max_context)
    if model.precision not in ("bf16", "fp16"):
        yield Finding("training.starts_wide", precision=model.precision)
    if job.method == "qlora" and model.experts:
        yield Finding("training.fused_experts")
    if model.tower_parameters:
        yield Finding("training.text_only")
    for caveat in model.caveats:
        yield Finding("serving.from_catalog", text=caveat)


def _of_runs(query: TrainQuery, rows: Sequence[TrainRow]) -> Iterator[Finding]:
    best = rows[0]
    if query.ranks_by_speed_of_one_gpu:
        yield Finding("training.unbounded")
    elif query.takes_fewest:
        yield Finding("training.fewest")

    if query.tokens:
        sequences = best.global_batch or 1
        steps = query.tokens / (query.job.seq_len * sequences)
        if steps < 1:
            yield Finding("training.one_step", gpu=best.gpu, sequences=sequences)
        elif steps < FEW_STEPS:
            yield Finding("training.few_steps", gpu=best.gpu, steps=round(steps), sequences=sequences)
    else:
        yield Finding("training.needs_tokens")

    if query.deadline_hours and best.status == "ok" and best.hours and best.hours.high > query.deadline_hours:
        safe_hours = query.deadline_hours * best.hours.value / best.hours.high
        yield Finding("training.may_be_late", gpu=best.gpu, safe_hours=safe_hours)
    if query.tokens and query.goodput == 1:
        yield Finding("training.full_goodput")
    if any(row.framework == "megatron" for row in rows):
        yield Finding("training.tuned_runs")
    if query.job.model.experts:
        yield Finding("training.even_routing")
