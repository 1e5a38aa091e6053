"""Refusing a layout that no framework could run, with the nearest ones that it could."""

from collections.abc import Callable, Iterable
from typing import NoReturn

from gpusel.advisor.training.sizes import sizes, smallest_group
from gpusel.engine.layout import splits
from gpusel.engine.training.layout import layouts, spreads
from gpusel.errors import FieldError
from gpusel.specs.gpu import GPU
from gpusel.specs.training import MAX_TRAINING_GPUS, Fixed, Job
from gpusel.text import listed, plural

_MOST_DEGREE = 1024
_NEAR = 16  # multiples tried on each side of a bad gpu_count


def check_job(job: Job, fixed: Fixed) -> None:
    """What is wrong on any cluster."""
    model, degrees = job.model, range(1, _MOST_DEGREE + 1)
    if job.method == "qlora" and job.precision != "bf16":
        raise FieldError(("precision",), "qlora multiplies in bf16; for a frozen base in fp8 use method lora")
    if fixed.tp and not splits(model, fixed.tp):
        problem = f"the heads and widths of {model.id} do not split {fixed.tp} ways"
        _refuse("tp", problem, _nearest(fixed.tp, degrees, lambda n: splits(model, n)))
    if fixed.pp and fixed.pp > model.layer_count:
        _refuse("pp", f"{fixed.pp} stages are more than {model.id} has layers", [model.layer_count])
    if fixed.cp and job.seq_len % fixed.cp:
        problem = f"{fixed.cp} does not divide seq_len {job.seq_len}"
        _refuse("cp", problem, _nearest(fixed.cp, degrees, lambda n: job.seq_len % n == 0))
    if fixed.ep and not spreads(model, fixed.ep):
        experts = model.experts and f"{fixed.ep} does not divide {model.experts.experts} experts"
        problem = experts or f"{model.id} has no experts"
        _refuse("ep", problem, _nearest(fixed.ep, degrees, lambda n: spreads(model, n)))
    if fixed.global_batch and fixed.micro_batch and fixed.global_batch % fixed.micro_batch:
        problem = f"{fixed.global_batch} is not a multiple of micro_batch {fixed.micro_batch}"
        _refuse("global_batch", problem, _multiples(fixed.global_batch, [fixed.micro_batch]))


def check_cluster(job: Job, fixed: Fixed, gpu: GPU, gpu_count: int | None) -> None:
    """What is wrong on this GPU type, whose cards may hold several devices."""

    def is_legal(cards: int) -> bool:
        return len(layouts(job, fixed, cards * gpu.devices_per_card, gpu.devices_per_node).tp) > 0

    usual, group = sizes(gpu, fixed), smallest_group(fixed)
    given = " ".join(f"{option}={n}" for option in ("tp", "pp", "cp", "ep") if (n := getattr(fixed, option)))
    if not usual:
        raise FieldError((), f"{given} takes more than {MAX_TRAINING_GPUS:,} GPUs; lower one of them")
    if gpu_count is None:
        if not any(map(is_legal, usual)):
            problem = f"{fixed.global_batch} cannot be shared among the data-parallel groups of {given}"
            raise FieldError(("global_batch",), f"{problem}; use a power of two, or leave it out")
        return
    if is_legal(gpu_count):
        return
    near = [usual[0] * (gpu_count // usual[0] + n) for n in range(-_NEAR, _NEAR + 1)]
    counts = _nearest(gpu_count, {n for n in (*usual, *near) if 0 < n <= MAX_TRAINING_GPUS}, is_legal)
    devices = gpu_count * gpu.devices_per_card
    if devices % group or not fixed.global_batch:
        _refuse("gpu_count", f"{plural(devices, 'device')} cannot form groups of {group} for {given}", counts)
    free = layouts(job, fixed._replace(global_batch=None), devices, gpu.devices_per_node)
    steps = sorted({round(n) for n in free.micro_batch * free.dp})
    _refuse(
        "global_batch",
        f"{fixed.global_batch} is not a multiple of micro_batch x data-parallel size, which is "
        f"{'at least ' * (len(steps) > 1)}{steps[0]} on {plural(devices, 'device')}",
        _multiples(fixed.global_batch, steps),
        f"; or keep it, with gpu_count {listed(counts, 'or')}" if counts else "",
    )


def _nearest(value: int, among: Iterable[int], is_legal: Callable[[int], bool]) -> list[int]:
    ordered = sorted(among)
    below = next((n for n in reversed(ordered) if n < value and is_legal(n)), None)
    above = next((n for n in ordered if n > value and is_legal(n)), None)
    return [n for n in (below, above) if n]


def _multiples(value: int, steps: list[int]) -> list[int]:
    return _nearest(value, [(value // step + up) * step for step in steps for up in (0, 1)], bool)


def _refuse(option: str, problem: str, legal: list[int], otherwise: str = "") -> NoReturn:
    fix = f"the nearest legal {option} is {listed(legal, 'or')}" if legal else "leave it out"
    raise FieldError((option,), f"{problem}; {fix}{otherwise}")
