"""Why a run is as fast as it is, and what would make one fit."""

from collections.abc import Iterator

from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.search import SAME_COST, Run, Search
from gpusel.engine.training.layout import usual_batch
from gpusel.engine.training.memory import MARGIN, Memory, is_tight
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.step import step_of
from gpusel.engine.training.work import work_of
from gpusel.evidence.training.platform import constants_of
from gpusel.specs.training import Fixed, Method
from gpusel.text import listed, plural, rounded

MUCH_SMALLER = 0.5

_SPENT_ON = {
    "compute": "compute",
    "recompute": "recompute",
    "communication": "communication that is not hidden",
    "bubble": "pipeline bubbles",
    "optimizer": "the optimiser",
}
_LIGHTER: dict[Method, tuple[Method, ...]] = {"full": ("lora", "qlora"), "lora": ("qlora",), "qlora": ()}


def explanation(query: TrainQuery, run: Run, memory: Memory) -> Iterator[str]:
    shape, gpu = shape_of(query.job), run.platform.gpu
    work = work_of(shape, run.layout, run.platform, memory.recomputed)
    step = step_of(work, constants_of(gpu, run.platform.framework))
    shares = sorted(((getattr(step, part) / step.seconds, name) for part, name in _SPENT_ON.items()), reverse=True)
    spent = [f"{share:.0%} to {name}" for share, name in shares if share >= 0.01]
    yield f"a step goes {listed(spent)}" if len(spent) > 1 else f"a step goes almost wholly to {shares[0][1]}"
    savings = ["the loss is computed in chunks"] if memory.chunked_loss else []
    if 0 < memory.recomputed < 1:
        savings.append(f"{memory.recomputed:.0%} of the activations are recomputed")
    if savings:
        yield f"to save memory, {listed(savings)}"


def warnings(query: TrainQuery, run: Run, memory: Memory) -> Iterator[str]:
    if is_tight(memory, run.platform.gpu):
        tight = f"under {MARGIN:.0%} of memory is spare"
        if memory.recomputed == 1:
            yield f"{tight} even with full recompute, so test it or allow more GPUs"
        else:
            yield f"{tight}, so test it or leave recompute to the search"
    batch, usual = round(run.layout.global_batch), usual_batch(query.job)
    if not query.fixed.global_batch and batch > usual:
        own, most = (rounded(each * query.job.seq_len / 1e6, 2) for each in (batch, usual))
        yield (
            f"no layout of this size keeps to the usual batch of {most}M tokens, so a step takes {own}M; "
            "the model may learn less from each token"
        )


def other_size(query: TrainQuery, run: Run, other: Run) -> Iterator[str]:
    """What the cheapest cluster would save over the fewest GPUs, or the smallest in time would add."""
    change, cards = run.useful_per_gpu / other.useful_per_gpu - 1, plural(other.gpu_count, "GPU")
    if change <= -SAME_COST:
        yield f"on {cards} each token would cost {-change:.0%} less"
    elif query.deadline_hours and other.gpu_count <= MUCH_SMALLER * run.gpu_count:
        hours = rounded(query.hours_at(other.tokens_per_s), 2)
        yield f"{cards} would also meet the deadline, in about {hours} hours, with each token costing {change:.0%} more"


def remedies(search: Search, run: Run) -> Iterator[str]:
    """Each is checked, and changes one thing."""
    query = search.query
    if fewest := search.fewest():
        yield f"use {plural(fewest.gpu_count, 'GPU')}"
    given = {word: value for word, value in query.fixed._asdict().items() if value}

    def fits(changed: TrainQuery) -> bool:
        return Search(changed, search.gpu).fits(run.gpu_count)

    culprits = [word for word in given if fits(query._replace(fixed=Fixed(**given | {word: None})))]
    if culprits:
        yield f"leave {listed(culprits, 'or')} to the search"
    elif len(given) > 1 and fits(query._replace(fixed=Fixed())):
        yield "leave the layout to the search"
    for method in _LIGHTER[query.job.method]:
        job = query.job._replace(method=method)
        if (method, job.precision) != ("qlora", "fp8") and fits(query._replace(job=job)):
            yield f"use method {method}"
            return
