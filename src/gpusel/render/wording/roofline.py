"""What the rows of `roofline` add up to."""

from collections.abc import Iterator, Sequence

from gpusel.advisor.roofline import WEIGHT_FORMATS, Kernel, RooflineRow
from gpusel.specs.gpu import GPU, Rate
from gpusel.text import listed, rounded, verb

_MOST_NAMED = 3


def summary(rows: Sequence[RooflineRow], kernel: Kernel) -> str:
    able, name = [row for row in rows if row.status == "ok"], kernel.precision.upper()
    if not able:
        return f"No {name} rate is listed for {listed([row.gpu for row in rows], most=_MOST_NAMED)}."
    best = able[0]
    rate = f"at most {rounded(best.attainable_tflops or 0)} TFLOPS"
    work = f"{kernel.flop_per_byte:,.4g} FLOP a byte in {name}"
    if len(able) == 1:
        return f"At {work}, {best.gpu} reaches {rate}, bound by {best.bottleneck}."
    fields = {
        "attainable_tflops": f"in speed ({rate})",
        "tflops_per_usd_hour": "in speed per dollar",
        "gflops_per_w": "in speed per watt",
    }
    leads: dict[tuple[str, ...], list[str]] = {}
    for field, what in fields.items():
        if len(known := {row.gpu: value for row in able if (value := getattr(row, field))}) > 1:
            highest = max(known.values())
            leads.setdefault(tuple(gpu for gpu in known if known[gpu] == highest), []).append(what)
    said = (f"{listed(who, most=_MOST_NAMED)} {verb(len(who), 'lead')} {listed(what)}" for who, what in leads.items())
    found = f"On paper, at {work}, {'; '.join(said)}."
    rival = max(able, key=lambda row: row.measured_attainable_tflops or 0)
    if best.measured_attainable_tflops and rival.attainable_tflops != best.attainable_tflops:
        found += f" At measured rates {rival.gpu} is faster than {best.gpu}."
    return found


def notes(rows: Sequence[RooflineRow], gpus: Sequence[GPU], kernel: Kernel) -> Iterator[str]:
    if not (able := {row.gpu: row for row in rows if row.status == "ok"}):
        return
    yield (
        "These are ceilings for one card, from the data sheet's dense rates. Real kernels reach less, and how much "
        "less differs between vendors."
    )
    yield (
        "The measured column is the same ceiling, from the best measured bandwidth and matrix product. A dash means "
        "that the figure which limits this kernel was not measured."
    )
    yield from _arithmetic_notes(list(able.values()), kernel.precision)
    shown = [(gpu, able[gpu.id]) for gpu in gpus if gpu.id in able]
    if own := [g.id for g, row in shown if row.measured_bottleneck == "compute" and _by_vendor(g, row.arithmetic)]:
        yield f"{', '.join(own)}: the measured matrix product is the vendor's own figure."
    if split := [gpu.id for gpu, _ in shown if gpu.devices_per_card > 1]:
        yield f"{', '.join(split)}: a card is several devices, and a kernel must be split to use them all."
    yield from (
        f"{row.gpu}: no source confirms {listed(row.unverified, 'or')}." for row in able.values() if row.unverified
    )


def _by_vendor(gpu: GPU, rate: Rate | None) -> bool:
    return rate not in gpu.measured_tflops


def _arithmetic_notes(rows: Sequence[RooflineRow], precision: str) -> Iterator[str]:
    vector = [row.gpu for row in rows if row.cores == "vector"]
    if len(vector) == len(rows):
        yield "Vector rates are used, not those of the matrix cores."
    else:
        other = "fp64-vector" if precision == "fp64" else "fp32"
        yield f"These are matrix-core rates, which only matrix products reach. For other code, use `precision={other}`."
        if vector:
            yield f"No matrix rate is listed for {listed(vector, 'or')}, so the vector rate is used there."
    if precision in WEIGHT_FORMATS and (weight_only := [row.gpu for row in rows if row.arithmetic == "bf16"]):
        where = "" if len(weight_only) == len(rows) else f" on {listed(weight_only)}"
        yield f"{precision.upper()} runs weight-only{where}, and multiplies at the 16-bit rate."
