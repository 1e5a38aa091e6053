"""What the differences between GPUs mean."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gpusel.advisor.compare import RATES, CompareRow
from gpusel.engine.topology import local_link
from gpusel.specs.gpu import GPU, UNVERIFIED
from gpusel.text import listed, verb
from gpusel.units import GB

_LEVEL = 1.03  # closer than this, two figures are about the same
Figure = Callable[[GPU], float | None]


class _Lead(NamedTuple):
    highest: GPU
    lowest: GPU
    ratio: float


def _lead(gpus: Sequence[GPU], figure: Figure) -> _Lead | None:
    """Among those that have the figure."""
    known = {gpu: value for gpu in gpus if (value := figure(gpu))}
    if len(known) < 2:
        return None
    highest, lowest = max(known, key=known.__getitem__), min(known, key=known.__getitem__)
    return _Lead(highest, lowest, known[highest] / known[lowest])


def _lead_text(gpus: Sequence[GPU], figure: Figure, what: str) -> str | None:
    if not (lead := _lead(gpus, figure)):
        return None
    if lead.ratio < _LEVEL:
        return f"{listed(gpu.id for gpu in gpus if figure(gpu))} are about level in {what}"
    return f"{lead.highest.id} has {lead.ratio:.2f}x the {what} of {lead.lowest.id}"


def summary(gpus: Sequence[GPU]) -> str:
    if len(gpus) == 1:
        return f"{gpus[0].id} has {gpus[0].memory_gb:g} GB at {gpus[0].bandwidth_gb_per_s:,g} GB/s."
    figures: dict[str, Figure] = {
        "memory": lambda gpu: gpu.usable_memory_gib,
        "bandwidth": lambda gpu: gpu.bandwidth_gb_per_s,
        "dense BF16 peak": lambda gpu: gpu.dense_tflops["bf16"],
    }
    leads: dict[str, list[str]] = {}
    for what, figure in figures.items():
        if (lead := _lead(gpus, figure)) and lead.ratio >= _LEVEL:
            tied = [gpu.id for gpu in gpus if figure(gpu) == figure(lead.highest)]
            leads.setdefault(f"{listed(tied)} {verb(len(tied), 'lead')}", []).append(what)
    found = "; ".join(f"{who} in {listed(what)}" for who, what in leads.items())
    return f"On paper, {found or 'these are level in memory, bandwidth and dense BF16 peak'}."


def meanings(gpus: Sequence[GPU]) -> Iterator[str]:
    if text := _lead_text(gpus, lambda gpu: gpu.usable_memory_gib, "usable memory"):
        yield f"Memory sets how many GPUs a model needs, and how many requests run at once: {text}."
    if text := _lead_text(gpus, lambda gpu: gpu.bandwidth_gb_per_s, "peak bandwidth"):
        yield f"Bandwidth sets how fast tokens come in small batches: {text}."
    if text := _lead_text(gpus, lambda gpu: gpu.dense_tflops["bf16"], "dense BF16 peak"):
        yield f"Compute sets the speed of prompts and of training: {text}."
    if text := _lead_text(gpus, lambda gpu: gpu.measured_tflops.get("bf16"), "measured BF16 rate"):
        yield f"Real kernels reach less than the peak: {text}."
    if text := _lead_text(gpus, lambda gpu: gpu.power_w, "board power"):
        yield f"Power matters where your hall's is limited: {text}."
    yield from _peculiarities(gpus)


def _peculiarities(gpus: Sequence[GPU]) -> Iterator[str]:
    pairs = {gpu.id: local_link(gpu, 2).peak_bytes_per_s / GB for gpu in gpus if gpu.link_topology == "full_mesh"}
    if pairs:
        rates = listed(f"{rate:g} GB/s on {id_}" for id_, rate in pairs.items())
        yield (
            f"Cards that are wired in a mesh have only one link to each other card: {rates}, each way. A switch gives "
            "any two cards the full rate, so a mesh loses most at TP2 and TP4."
        )
    if split := [gpu.id for gpu in gpus if gpu.devices_per_card > 1]:
        yield f"Software sees each {listed(split, 'or')} card as two devices, each with half of the memory and speed."
    for rate in ("fp8", "fp4"):
        if 0 < len(lacking := [gpu.id for gpu in gpus if rate not in gpu.dense_tflops]) < len(gpus):
            yield f"There is no {rate.upper()} arithmetic on {listed(lacking, 'or')}."


def unverified_notes(gpus: Sequence[GPU]) -> list[str]:
    shown = {*CompareRow.model_fields, *(f"dense_tflops.{rate}" for rate in RATES)}
    return [
        f"{gpu.id}: no source confirms {listed(figures, 'or')}."
        for gpu in gpus
        if (figures := [name for name, source in gpu.sources.items() if source == UNVERIFIED and name in shown])
    ]
