"""The rows of `roofline`, and what they add up to."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

from gpusel.catalog.engines import architecture_of
from gpusel.engine.rates import rate_of
from gpusel.engine.roofline import Bound, attainable
from gpusel.specs.base import Spec
from gpusel.specs.gpu import GPU, UNVERIFIED, Rate
from gpusel.specs.precision import Precision
from gpusel.specs.price import Price
from gpusel.text import listed, rounded
from gpusel.units import MS_PER_S, TERA

# The data-sheet rates that each kind of arithmetic can use, the preferred first.
ARITHMETIC: dict[str, tuple[Rate, ...]] = {
    "fp64": ("fp64_matrix", "fp64_vector"),
    "fp64-vector": ("fp64_vector",),
    "fp32": ("fp32",),
    "tf32": ("tf32",),
    "bf16": ("bf16",),
    "fp16": ("bf16",),
    "fp8": ("fp8",),
    "int8": ("int8",),
    "fp4": ("fp4",),
}
WEIGHT_FORMATS = ("int4", "mxfp4", "nvfp4")

_VECTOR_RATES = ("fp64_vector", "fp32")
_MOST_NAMED = 3


class Kernel(NamedTuple):
    precision: str
    flop_per_byte: float
    flops: float | None = None


class RooflineRow(Spec):
    """Per card. Rates are ceilings, not predictions, so they have no range."""

    gpu: str
    status: Literal["ok", "unsupported"]
    reason: str | None = None
    attainable_tflops: float | None = None
    bottleneck: Bound | None = None
    measured_attainable_tflops: float | None = None  # None unless the roof that binds was measured
    measured_bottleneck: Bound | None = None
    arithmetic: Rate | None = None  # the data-sheet rate behind `peak_tflops`
    cores: Literal["matrix", "vector"] | None = None
    peak_tflops: float | None = None
    bandwidth_gb_per_s: float
    ridge_flop_per_byte: float | None = None
    time_ms: float | None = None
    tflops_per_usd_hour: float | None = None
    gflops_per_w: float | None = None
    price: Price | None = None
    unverified: tuple[str, ...] = ()


def ranked_rows(gpus: Sequence[GPU], prices: Sequence[Price | None], kernel: Kernel) -> list[RooflineRow]:
    rows = [_row(gpu, price, kernel) for gpu, price in zip(gpus, prices, strict=True)]
    return sorted(rows, key=lambda row: (-(row.attainable_tflops or 0), row.gpu))


def _rate(gpu: GPU, precision: str) -> Rate | None:
    if precision in WEIGHT_FORMATS:
        return rate_of(gpu, architecture_of(gpu), cast(Precision, precision))
    return next((rate for rate in ARITHMETIC[precision] if rate in gpu.dense_tflops), None)


def _row(gpu: GPU, price: Price | None, kernel: Kernel) -> RooflineRow:
    rate, bandwidth = _rate(gpu, kernel.precision), gpu.bandwidth_gb_per_s
    if rate is None:
        instead = "fp32" if kernel.precision == "tf32" else "bf16" if kernel.precision in ("fp8", "fp4") else None
        reason = f"no {kernel.precision.upper()} rate is listed" + (f"; try {instead}" if instead else "")
        return RooflineRow(gpu=gpu.id, status="unsupported", reason=reason, bandwidth_gb_per_s=bandwidth, price=price)
    peak, matmul, stream = gpu.dense_tflops[rate], gpu.best_matmul_tflops(rate), gpu.measured_bandwidth_gb_per_s
    tflops, bound = attainable(peak, bandwidth, kernel.flop_per_byte)
    lower = attainable(matmul or peak, stream or bandwidth, kernel.flop_per_byte)
    is_measured = bool(stream if lower.bound == "memory" else matmul)
    figures = (f"dense_tflops.{rate}", "bandwidth_gb_per_s", "power_w")
    return RooflineRow(
        gpu=gpu.id,
        status="ok",
        attainable_tflops=tflops,
        bottleneck=bound,
        measured_attainable_tflops=lower.tflops if is_measured else None,
        measured_bottleneck=lower.bound if is_measured else None,
        arithmetic=rate,
        cores="vector" if rate in _VECTOR_RATES else "matrix",
        peak_tflops=peak,
        bandwidth_gb_per_s=bandwidth,
        ridge_flop_per_byte=gpu.ridge_flop_per_byte(rate),
        time_ms=kernel.flops and kernel.flops / (tflops * TERA) * MS_PER_S,
        tflops_per_usd_hour=price and tflops / price.usd_per_gpu_hour,
        gflops_per_w=gpu.power_w and 1000 * tflops / gpu.power_w,
        price=price,
        unverified=tuple(figure for figure in figures if gpu.source_of(figure) == UNVERIFIED),
    )


def summary(rows: Sequence[RooflineRow], kernel: Kernel) -> str:
    able, name = [row for row in rows if row.status == "ok"], kernel.precision.upper()
    if not able:
        return f"No {name} rate is listed for {listed([row.gpu for row in rows], most=_MOST_NAMED)}."
    best = able[0]
    rate = f"at most {rounded(best.attainable_tflops or 0)} TFLOPS"
    start = f"At {kernel.flop_per_byte:,.4g} FLOP a byte in {name},"
    if len(able) == 1:
        return f"{start} {best.gpu} reaches {rate}, bound by {best.bottleneck}."
    fields = {"attainable_tflops": f"in rate ({rate})", "tflops_per_usd_hour": "per dollar", "gflops_per_w": "per watt"}
    leads: dict[tuple[str, ...], list[str]] = {}
    for field, what in fields.items():
        if len(known := {row.gpu: value for row in able if (value := getattr(row, field))}) > 1:
            highest = max(known.values())
            leads.setdefault(tuple(gpu for gpu in known if known[gpu] == highest), []).append(what)
    said = (
        f"{listed(who, most=_MOST_NAMED)} lead{'s' * (len(who) == 1)} {listed(what)}" for who, what in leads.items()
    )
    found = f"{start} on paper {'; '.join(said)}."
    rival = max(able, key=lambda row: row.measured_attainable_tflops or 0)
    if best.measured_attainable_tflops and rival.attainable_tflops != best.attainable_tflops:
        found += f" At measured rates {rival.gpu} is faster than {best.gpu}."
    return found


def notes(rows: Sequence[RooflineRow], gpus: Sequence[GPU], kernel: Kernel) -> Iterator[str]:
    if not (able := {row.gpu: row for row in rows if row.status == "ok"}):
        return
    yield (
        "These are ceilings for one card, from dense data-sheet rates; real kernels reach less, by a share that "
        "differs between vendors. The measured figure uses the best measured bandwidth or matrix product, and is "
        "left out where the roof that binds was not measured."
    )
    yield from _arithmetic_notes(list(able.values()), kernel.precision)
    shown = [(gpu, able[gpu.id]) for gpu in gpus if gpu.id in able]
    if own := [g.id for g, row in shown if row.measured_bottleneck == "compute" and _by_vendor(g, row.arithmetic)]:
        yield f"{', '.join(own)}: the measured matrix product is the vendor's own figure."
    if split := [gpu.id for gpu, _ in shown if gpu.devices_per_card > 1]:
        yield f"{', '.join(split)}: a card is several devices, and a kernel must be split to use them all."
    yield from (f"{row.gpu}: unverified: {', '.join(row.unverified)}." for row in able.values() if row.unverified)


def _by_vendor(gpu: GPU, rate: Rate | None) -> bool:
    return rate not in gpu.measured_tflops


def _arithmetic_notes(rows: Sequence[RooflineRow], precision: str) -> Iterator[str]:
    vector = [row.gpu for row in rows if row.cores == "vector"]
    if len(vector) == len(rows):
        yield "Vector rates are used, not those of the matrix cores."
    else:
        yield (
            "Matrix-core rates are used"
            + (f", but vector rates on {listed(vector)}, for which none is listed" if vector else "")
            + ". Only matrix products reach them; for other code ask for "
            + ("fp64-vector." if precision == "fp64" else "fp32.")
        )
    if precision in WEIGHT_FORMATS and (unpacked := [row.gpu for row in rows if row.arithmetic == "bf16"]):
        where = "" if len(unpacked) == len(rows) else f" on {listed(unpacked)}"
        yield f"{precision.upper()} weights are unpacked and multiplied at the 16-bit rate{where}."
