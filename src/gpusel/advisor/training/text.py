"""The sentence that leads a training answer, and its notes."""

from collections.abc import Iterator

from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.ranking import Ranking, ranks_by_speed_of_one_gpu, score
from gpusel.advisor.training.row import TrainRow
from gpusel.advisor.training.search import SAME_COST
from gpusel.specs.results import Range
from gpusel.text import Note, listed, merged, plural, rounded

FEW_STEPS = 100
MUCH_CHEAPER = 0.2

_DOING = {"full": "train {}", "lora": "fine-tune {} with LoRA", "qlora": "fine-tune {} with QLoRA"}
_BEST = {
    "cost": "the cheapest",
    "power": "the most frugal with energy",
    "gpu-count": "the smallest cluster",
    "throughput": "the fastest",
    "latency": "the fastest",
}


def summary(query: TrainQuery, found: Ranking) -> str:
    best, alone = found.candidates[0].row, len(found.candidates) == 1
    doing = _DOING[query.job.method].format(query.job.model.id)
    if best.status != "ok":
        if alone:
            return f"{best.gpu} cannot {doing} as asked: {best.reason}."
        near = min((each.row for each in found.candidates if each.row.status == best.status), key=_size)
        return f"No GPU can {doing} as asked. The nearest is {near.gpu}: {near.reason}."
    unranked = {"cost": best.usd_per_hour, "power": best.power_kw}.get(query.objective, 1) is None
    rank = "your preferred vendor's best" if found.preferred else _BEST[query.objective]
    rank += " of the GPUs that have a price" * _unpriced_may_lead(query, found)
    on = " on the fewest GPUs that fit" * (query.takes_fewest and query.objective != "gpu-count")
    cluster = f"{best.gpu_count:,} x {best.gpu}"
    lead = f"{cluster} can {doing}" if alone or unranked else f"To {doing}{on}, {cluster} is {rank}"
    others = [id_ for id_ in found.too_close_to_call if id_ != best.gpu]
    return f"{lead}: {_outcome(best)}." + (f" Too close to call against {listed(others, most=3)}." if others else "")


def _size(row: TrainRow) -> tuple[int, float]:
    return row.gpu_count or 0, row.hours.value if row.hours else row.peak_memory_gib or 0


def notes(query: TrainQuery, found: Ranking) -> list[str]:
    running = [each.row for each in found.candidates if each.row.fits]
    cautions = ((each.row.gpu, caution) for each in found.candidates for caution in each.cautions)
    return [
        *found.notes,
        *_cheaper_when_larger(query, found),
        *_cramped(query, found),
        *_of_job(query),
        *(_of_runs(query, running) if running else ()),
        *merged(cautions, len(running)),
    ]


def _unpriced_may_lead(query: TrainQuery, found: Ranking) -> bool:
    best = found.candidates[0]
    unpriced = [each for each in found.candidates if each.row.status == "ok" and not each.row.price]
    return bool(best.row.price) and any(
        query.objective == "cost" or score(query, each) < score(query, best) for each in unpriced
    )


def _cheaper_when_larger(query: TrainQuery, found: Ranking) -> Iterator[str]:
    """The fewest GPUs often pay for their lack of memory in speed."""
    best = found.candidates[0]
    larger = [each.larger for each in found.candidates if each.larger and each.larger.row.status == "ok"]
    other = min(larger, key=lambda each: score(query, each), default=best)
    if best.row.status == "ok" and SAME_COST <= (saved := 1 - score(query, other) / score(query, best)) < 1:
        row, gain = other.row, "use {:.0%} less energy" if query.objective == "power" else "cost {:.0%} less"
        yield (
            f"A larger cluster, {row.gpu_count:,} x {row.gpu}, would {gain.format(saved)} than "
            f"{best.row.gpu_count:,} x {best.row.gpu}: {_outcome(row)}. Give gpu_count {row.gpu_count} to see it."
        )


def _cramped(query: TrainQuery, found: Ranking) -> Iterator[str]:
    """A row on a cluster that only just holds the job says little about what that GPU would cost."""
    savings = [
        f"{each.row.gpu} ({saved:.0%} less on {each.larger.row.gpu_count:,})"
        for each in found.candidates
        if each.larger and MUCH_CHEAPER <= (saved := 1 - score(query, each.larger) / score(query, each)) < 1
    ]
    if savings and len(found.candidates) > 1:
        yield (
            f"The order and the break-even prices hold only for the fewest GPUs. With more, these take much less: "
            f"{listed(savings, most=4)}. Give deadline_hours to rank each GPU at its best size."
        )


def _outcome(row: TrainRow) -> str:
    if row.hours:
        return f"about {_about(row.hours)} hours" + (f" and ${_about(row.usd)}" if row.usd else "")
    return f"about {_about(row.tokens_per_s_per_gpu)} tokens a second on each GPU" if row.tokens_per_s_per_gpu else ""


def _about(found: Range) -> str:
    return f"{rounded(found.value, 2)} ({rounded(found.low, 2)}-{rounded(found.high, 2)})"


def _of_job(query: TrainQuery) -> Iterator[str]:
    model, seq_len = query.job.model, query.job.seq_len
    if model.max_context and seq_len > model.max_context:
        yield f"seq_len {seq_len:,} is past the model's context of {model.max_context:,}, which is legal."
    if model.precision not in ("bf16", "fp16"):
        yield f"The checkpoint's {model.precision} format does not apply: training starts from 16 bits."
    if model.tower_parameters:
        yield "Only the text model is trained; its vision or audio encoders are left out."
    yield from model.caveats


def _of_runs(query: TrainQuery, rows: list[TrainRow]) -> Iterator[str]:
    best = rows[0]
    if ranks_by_speed_of_one_gpu(query):
        yield "Nothing bounds the cluster, so GPUs rank by the speed of one; give gpu_count or max_gpus."
    elif query.takes_fewest:
        yield "Each row has the fewest GPUs that fit; give deadline_hours or gpu_count for a faster run."
    if not query.tokens:
        yield "Give tokens to get hours, dollars and kWh."
    elif (steps := query.tokens / (query.job.seq_len * (best.global_batch or 1))) < 1:
        yield Note.about(
            f"On {best.gpu} one step of {plural(best.global_batch or 1, 'sequence')} is more than the whole job, "
            "so the hours are those of one step.",
            best.gpu,
        )
    elif steps < FEW_STEPS:
        yield Note.about(
            f"On {best.gpu} the job is only {plural(max(round(steps), 1), 'step')} of "
            f"{plural(best.global_batch or 1, 'sequence')}; a smaller global_batch would give more.",
            best.gpu,
        )
    if query.deadline_hours and best.status == "ok" and best.hours and best.hours.high > query.deadline_hours:
        safe = rounded(query.deadline_hours * best.hours.value / best.hours.high, 2)
        yield Note.about(
            f"The slow end of {best.gpu}'s range misses the deadline; for a margin, ask for {safe} hours.", best.gpu
        )
    if query.tokens and query.goodput == 1:
        yield "Hours leave out start-up, checkpoints, evaluation and failures; give goodput to count them."
    if any(row.framework == "megatron" for row in rows):
        yield "Megatron's speeds are fitted to heavily tuned runs; for a stock setup see framework fsdp."
    if query.job.model.experts:
        yield "Published expert runs spread tokens evenly over the experts; real routing is slower."
