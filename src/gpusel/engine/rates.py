"""The rate at which a GPU multiplies in a format."""

from typing import cast

from gpusel.specs.deployment import Architecture
from gpusel.specs.gpu import GPU, Rate
from gpusel.specs.precision import BITS, RATE_OF, Precision, Support

# Where nothing was measured: the middle of the shares of peak that the catalog's GPUs reach (0.51 to 0.87).
TYPICAL_MATMUL_SHARE = 0.72

# The catalog has one pair of measured GPUs with the same silicon and different power limits, 750 and 1,000 W.
# Their matmul rates differ by this power of that ratio.
POWER_EXPONENT = 0.56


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
    # GeForce reaches its BF16 peak only because that rate is halved, which INT8 and FP4 are not.
    if gpu.product_line == "geforce" and rate in ("int8", "fp4"):
        return architecture.matmul_share or TYPICAL_MATMUL_SHARE
    for measured in (rate, "bf16"):
        if tflops := gpu.best_matmul_tflops(measured):
            return tflops / gpu.dense_tflops[measured]
    share = architecture.matmul_share or TYPICAL_MATMUL_SHARE
    if not (gpu.power_w and architecture.matmul_tflops_at_1000_w and architecture.peak_tflops):
        return share
    # An unmeasured card is not credited with more than its architecture reaches at that card's power.
    at_its_power = architecture.matmul_tflops_at_1000_w * (gpu.power_w / 1000) ** POWER_EXPONENT
    # A peak above the architecture's is other silicon, which gets more from each watt in proportion.
    return float(min(share, at_its_power / min(gpu.dense_tflops["bf16"], architecture.peak_tflops)))
