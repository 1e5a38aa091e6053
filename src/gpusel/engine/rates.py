"""The rate at which a GPU multiplies in a format."""

from typing import cast

from gpusel.specs.deployment import Architecture
from gpusel.specs.gpu import GPU, Rate
from gpusel.specs.precision import BITS, RATE_OF, Precision, Support

# Where nothing was measured: the middle of the shares of peak that the catalog's GPUs reach (0.51 to 0.87).
TYPICAL_MATMUL_SHARE = 0.72


def support(gpu: GPU, architecture: Architecture, precision: Precision) -> Support:
    """Storing a format is one thing, and computing in it another."""
    if BITS[precision] == 16:
        return "native"
    listed = architecture.formats[precision]
    return "weight_only" if listed == "native" and RATE_OF[precision] not in gpu.dense_tflops else listed


def rate_of(gpu: GPU, architecture: Architecture, precision: Precision) -> Rate:
    return cast(Rate, RATE_OF[precision]) if support(gpu, architecture, precision) == "native" else "bf16"


def matmul_share(gpu: GPU, architecture: Architecture, rate: Rate) -> float:
    """The share of the dense peak that the best matrix product reaches.

    Power limits it more than the format does, so BF16's share stands in for a format that was not measured.
    """
    for measured in (rate, "bf16"):
        if tflops := gpu.best_matmul_tflops(measured):
            return tflops / gpu.dense_tflops[measured]
    return architecture.matmul_share or TYPICAL_MATMUL_SHARE
