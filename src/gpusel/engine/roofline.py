"""The roofline of any kernel: compute and memory traffic overlap fully, so the slower of the two sets the rate."""

from typing import Literal, NamedTuple

from gpusel.units import GB, TERA

Bound = Literal["memory", "compute"]


class Attainable(NamedTuple):
    tflops: float
    bound: Bound


def attainable(peak_tflops: float, bandwidth_gb_per_s: float, flop_per_byte: float) -> Attainable:
    fed_tflops = flop_per_byte * bandwidth_gb_per_s * GB / TERA
    return Attainable(fed_tflops, "memory") if fed_tflops < peak_tflops else Attainable(peak_tflops, "compute")
