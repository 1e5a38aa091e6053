"""Why a run is as fast as it is, and what would make one fit."""

from collections.abc import Iterator

from gpusel.advisor.training.brief import Brief
from gpusel.advisor.training.search import Run, Search
from gpusel.advisor.training.sizes import doublings
from gpusel.engine.training.memory import Memory, memory_of, room_bytes
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.step import step_of
from gpusel.engine.training.work import work_of
from gpusel.evidence.training_platform import constants_of
from gpusel.specs.training import Fixed, Method
from gpusel.units import listed, plural

TIGHT_SHARE = 0.9  # of the room; nearer than this, the error in memory could decide whether it runs
WORTH_SAYING = 0.1  # of the cost, saved by a larger cluster

_SPENT_ON = {
    "compute": "compute",
    "recompute": "recompute",
    "communication": "communication that is not hidden",
    "bubble": "pipeline bubbles",
    "optimizer": "the optimiser",
}
_LIGHTER: dict[Method, tuple[Method, ...]] = {"full": ("lora", "qlora"), "lora": ("qlora",), "qlora": ()}


def explanation(brief: Brief, run: Run, memory: Memory) -> Iterator[str]:
    shape, gpu = shape_of(brief.job), run.platform.gpu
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


def tightness(brief: Brief, run: Run) -> Iterator[str]:
    leanest = memory_of(shape_of(brief.job), run.layout, run.platform, "full")
    if leanest.peak - leanest.logits > TIGHT_SHARE * room_bytes(run.platform.gpu):
        yield "memory is tight even with full recompute, so test it or allow more GPUs"


def cheaper_when_larger(search: Search, run: Run, most: int) -> Iterator[str]:
    """The fewest GPUs often pay for their lack of memory in speed."""
    doubled = next((n for n in doublings(search.sizes(most)) if n > run.gpu_count), 0)
    larger = search.at(doubled) if doubled else None
    saved = 1 - run.tokens_per_s_per_gpu / larger.tokens_per_s_per_gpu if larger and larger.fits else 0
    if saved >= WORTH_SAYING:
        yield f"on {plural(doubled, 'GPU')} each token would cost {saved:.0%} less"


def remedies(search: Search, run: Run) -> Iterator[str]:
    """Each is checked, and changes one thing."""
    brief = search.brief
    if fewest := search.fewest():
        yield f"use {plural(fewest.gpu_count, 'GPU')}"
    given = {word: value for word, value in brief.fixed._asdict().items() if value}

    def fits(changed: Brief) -> bool:
        return Search(changed, search.gpu).fits(run.gpu_count)

    culprits = [word for word in given if fits(brief._replace(fixed=Fixed(**given | {word: None})))]
    if culprits:
        yield f"leave {listed(culprits, 'or')} to the search"
    elif len(given) > 1 and fits(brief._replace(fixed=Fixed())):
        yield "leave the layout to the search"
    for method in _LIGHTER[brief.job.method]:
        job = brief.job._replace(method=method)
        if (method, job.precision) != ("qlora", "fp8") and fits(brief._replace(job=job)):
            yield f"use method {method}"
            return
