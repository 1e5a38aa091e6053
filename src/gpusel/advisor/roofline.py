"""The rows of `roofline`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from gpusel.catalog.engines import architecture_of
from gpusel.engine.rates import rate_of
from gpusel.engine.roofline import Bound, attainable
from gpusel.specs.base import Spec
from gpusel.specs.gpu import GPU, UNVERIFIED, Rate
from gpusel.specs.precision import Precision
from gpusel.specs.price import Price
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
