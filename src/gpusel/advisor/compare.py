"""The rows of `compare`, and what their differences mean."""

from collections.abc import Callable, Iterator, Sequence

from gpusel.engine.topology import local_link
from gpusel.specs.base import Spec
from gpusel.specs.gpu import GPU, UNVERIFIED, LinkTopology, Rate
from gpusel.specs.price import Price
from gpusel.specs.results import Range
from gpusel.text import listed
from gpusel.units import GB

_LEVEL = 1.03  # closer than this, two figures are about the same


class CompareRow(Spec):
    """Per card. The fields from `reason` on are about a model, when one is given."""

    gpu: str
    name: str | None
    vendor: str
    architecture: str
    devices_per_card: int
    memory_gb: float
    usable_memory_gib: float
    bandwidth_gb_per_s: float
    measured_bandwidth_gb_per_s: float | None
    dense_tflops: dict[str, float | None]
    measured_tflops: dict[str, float | None]
    vendor_measured_tflops: dict[str, float | None]
    ridge_flop_per_byte: float
    power_w: float | None
    compute_units: int | None
    link_topology: LinkTopology
    link_gb_per_s: float | None
    peer_link_gb_per_s: float | None
    max_partitions: int | None
    price: Price | None
    usable_gib_per_usd_hour: float | None
    reason: str | None = None
    gpu_count: int | None = None
    tp: int | None = None
    pp: int | None = None
    ep: int | None = None
    attention_dp: int | None = None
    concurrency: int | None = None
    ttft_ms: Range | None = None
    tpot_ms: Range | None = None
    output_tokens_per_s: Range | None = None
    usd_per_million_output_tokens: Range | None = None


RATES: tuple[Rate, ...] = ("bf16", "fp8", "fp4", "int8", "tf32", "fp32", "fp64_matrix", "fp64_vector")


def compare_row(gpu: GPU, price: Price | None) -> CompareRow:
    same = {name: getattr(gpu, name) for name in CompareRow.model_fields if name in GPU.model_fields}
    return CompareRow.model_validate(
        same
        | {
            "gpu": gpu.id,
            "dense_tflops": {"fp16": gpu.dense_tflops["bf16"]} | {rate: gpu.dense_tflops.get(rate) for rate in RATES},
            "measured_tflops": {rate: gpu.measured_tflops.get(rate) for rate in RATES[:2]},
            "vendor_measured_tflops": {rate: gpu.vendor_measured_tflops.get(rate) for rate in RATES[:2]},
            "ridge_flop_per_byte": gpu.ridge_flop_per_byte(),
            "price": price,
            "usable_gib_per_usd_hour": price and gpu.usable_memory_gib / price.usd_per_gpu_hour,
        }
    )


Figure = Callable[[GPU], float | None]


def _lead(gpus: Sequence[GPU], figure: Figure) -> tuple[GPU, GPU, float] | None:
    """The highest, the lowest and their ratio, among those that have the figure."""
    known = [(value, n) for n, gpu in enumerate(gpus) if (value := figure(gpu))]
    if len(known) < 2:
        return None
    (high, first), (low, last) = max(known, key=lambda pair: pair[0]), min(known)
    return gpus[first], gpus[last], high / low


def _lead_text(gpus: Sequence[GPU], figure: Figure, what: str) -> str | None:
    if not (lead := _lead(gpus, figure)):
        return None
    first, last, ratio = lead
    if ratio < _LEVEL:
        return f"{listed(gpu.id for gpu in gpus if figure(gpu))} are about level in {what}"
    return f"{first.id} has {ratio:.2f}x the {what} of {last.id}"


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
        if (lead := _lead(gpus, figure)) and lead[2] >= _LEVEL:
            tied = [gpu.id for gpu in gpus if figure(gpu) == figure(lead[0])]
            leads.setdefault(f"{listed(tied)} lead{'s' * (len(tied) == 1)}", []).append(what)
    found = "; ".join(f"{who} in {listed(what)}" for who, what in leads.items())
    return f"On paper, {found or 'these are level in memory, bandwidth and dense BF16 peak'}."


def meanings(gpus: Sequence[GPU]) -> Iterator[str]:
    if text := _lead_text(gpus, lambda gpu: gpu.usable_memory_gib, "usable memory"):
        yield f"Memory decides how few GPUs a model needs and how many requests run at once: {text}."
    if text := _lead_text(gpus, lambda gpu: gpu.bandwidth_gb_per_s, "peak bandwidth"):
        yield f"Bandwidth limits generation at small batches: {text}."
    if text := _lead_text(gpus, lambda gpu: gpu.dense_tflops["bf16"], "dense BF16 peak"):
        yield f"Compute limits prompts and training: {text}."
    if text := _lead_text(gpus, lambda gpu: gpu.measured_tflops.get("bf16"), "measured BF16 rate"):
        yield f"Software reaches less than the peak: {text}."
    if text := _lead_text(gpus, lambda gpu: gpu.power_w, "board power"):
        yield f"Under a power cap, tokens a joule count: {text}."
    yield from _peculiarities(gpus)


def _peculiarities(gpus: Sequence[GPU]) -> Iterator[str]:
    pairs = {gpu.id: local_link(gpu, 2).peak_bytes_per_s / GB for gpu in gpus if gpu.link_topology == "full_mesh"}
    if pairs:
        rates = listed(f"{rate:g} GB/s on {id_}" for id_, rate in pairs.items())
        yield (
            f"In a mesh, two cards share only one link, {rates} each way, where a switch gives any pair the full "
            "rate. TP2 and TP4 lose most."
        )
    if split := [gpu.id for gpu in gpus if gpu.devices_per_card > 1]:
        yield f"Software sees each {listed(split, 'or')} card as two devices, each with half of the memory and speed."
    for rate in ("fp8", "fp4"):
        if 0 < len(lacking := [gpu.id for gpu in gpus if rate not in gpu.dense_tflops]) < len(gpus):
            yield f"There is no {rate.upper()} arithmetic on {listed(lacking, 'or')}."


def unverified_notes(gpus: Sequence[GPU]) -> list[str]:
    shown = {*CompareRow.model_fields, *(f"dense_tflops.{rate}" for rate in RATES)}
    return [
        f"{gpu.id}: unverified: {', '.join(figures)}."
        for gpu in gpus
        if (figures := [name for name, source in gpu.sources.items() if source == UNVERIFIED and name in shown])
    ]
