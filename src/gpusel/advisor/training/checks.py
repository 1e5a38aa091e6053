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
    model = job.model
    degrees = range(1, _MOST_DEGREE + 1)
    if job.method == "qlora" and job.precision != "bf16":
        raise FieldError(("precision",), "qlora multiplies in bf16; for a frozen base in fp8 use `method=lora`")
    if fixed.tp and not splits(model, fixed.tp):
        problem = f"the heads and widths of {model.id} do not split {fixed.tp} ways"
        _refuse("tp", problem, _nearest(fixed.tp, degrees, lambda n: splits(model, n)))
    if fixed.pp and fixed.pp > model.layer_count:
        _refuse("pp", f"{fixed.pp} stages are more than {model.id} has layers", [model.layer_count])
    if fixed.cp and job.seq_len % fixed.cp:
        problem = f"{fixed.cp} does not divide `seq_len={job.seq_len}`"
        _refuse("cp", problem, _nearest(fixed.cp, degrees, lambda n: job.seq_len % n == 0))
    if fixed.ep and not spreads(model, fixed.ep):
        if model.experts:
            problem = f"{fixed.ep} does not divide {model.experts.experts} experts"
        else:
            problem = f"{model.id} has no experts"
        _refuse("ep", problem, _nearest(fixed.ep, degrees, lambda n: spreads(model, n)))
    if fixed.global_batch and fixed.micro_batch and fixed.global_batch % fixed.micro_batch:
        problem = f"{fixed.global_batch} is not a multiple of `micro_batch={fixed.micro_batch}`"
        _refuse("global_batch", problem, _multiples(fixed.global_batch, [fixed.micro_batch]))


def check_cluster(job: Job, fixed: Fixed, gpu: GPU, gpu_count: int | None) -> None:
    """What is wrong on this GPU type, whose cards may hold several devices."""

    def is_legal(cards: int) -> bool:
        return len(layouts(job, fixed, cards * gpu.devices_per_card, gpu.devices_per_node).tp) > 0

    searched = sizes(gpu, fixed)
    degrees = _given_degrees(fixed)
    if not searched:
        raise FieldError((), f"{degrees} takes more than {MAX_TRAINING_GPUS:,} GPUs; lower one of them")
    if gpu_count is None:
        if not any(map(is_legal, searched)):
            problem = f"{fixed.global_batch} cannot be shared among the data-parallel groups of {degrees}"
            raise FieldError(("global_batch",), f"{problem}; use a power of two, or leave it out")
        return
    if is_legal(gpu_count):
        return

    legal_counts = _nearest(gpu_count, {*searched, *_counts_near(gpu_count, searched[0])}, is_legal)
    devices = gpu_count * gpu.devices_per_card
    group = smallest_group(fixed)
    if devices % group or not fixed.global_batch:
        _refuse("gpu_count", f"{plural(devices, 'device')} cannot form groups of {group} for {degrees}", legal_counts)
    at_any_batch = layouts(job, fixed._replace(global_batch=None), devices, gpu.devices_per_node)
    steps = sorted({round(sequences) for sequences in at_any_batch.micro_batch * at_any_batch.dp})
    _refuse_batch(fixed.global_batch, steps, devices, legal_counts)


def _given_degrees(fixed: Fixed) -> str:
    degrees = {"tp": fixed.tp, "pp": fixed.pp, "cp": fixed.cp, "ep": fixed.ep}
    return " ".join(f"`{option}={degree}`" for option, degree in degrees.items() if degree)


def _counts_near(gpu_count: int, unit: int) -> list[int]:
    units = gpu_count // unit
    counts = [unit * (units + offset) for offset in range(-_NEAR, _NEAR + 1)]
    return [count for count in counts if 0 < count <= MAX_TRAINING_GPUS]


def _refuse_batch(global_batch: int, steps: list[int], devices: int, legal_counts: list[int]) -> NoReturn:
    """A legal batch is a multiple of one of the `steps`."""
    step = f"at least {steps[0]}" if len(steps) > 1 else str(steps[0])
    problem = (
        f"{global_batch} is not a multiple of `micro_batch` x data-parallel size, which is "
        f"{step} on {plural(devices, 'device')}"
    )
    otherwise = f"; or keep it, with `gpu_count` {listed(legal_counts, 'or')}" if legal_counts else ""
    _refuse("global_batch", problem, _multiples(global_batch, steps), otherwise)


def _nearest(value: int, among: Iterable[int], is_legal: Callable[[int], bool]) -> list[int]:
    ordered = sorted(among)
    below = next((n for n in reversed(ordered) if n < value and is_legal(n)), None)
    above = next((n for n in ordered if n > value and is_legal(n)), None)
    return [n for n in (below, above) if n]


def _multiples(value: int, steps: list[int]) -> list[int]:
    multiples = []
    for step in steps:
        below = value // step * step
        multiples += [below, below + step]
    return _nearest(value, multiples, lambda multiple: multiple > 0)


def _refuse(option: str, problem: str, legal: list[int], otherwise: str = "") -> NoReturn:
    fix = f"the nearest legal `{option}` is {listed(legal, 'or')}" if legal else "leave it out"
    raise FieldError((option,), f"{problem}; {fix}{otherwise}")
