"""The rates and the fitted constants that a framework gets on a GPU."""

from functools import lru_cache

from gpusel.catalog.calibration import calibration
from gpusel.catalog.engines import architecture_of
from gpusel.catalog.lookup import built_in_catalog
from gpusel.engine.rates import matmul_share
from gpusel.engine.training.step import PRIORS
from gpusel.specs.calibration import Traits
from gpusel.specs.gpu import GPU, Rate
from gpusel.specs.training import Framework, Platform, TrainingPrecision

STUDY = "training"
METRIC = "tokens_per_s_per_gpu"

# The catalog has one pair of measured GPUs with the same silicon and different power limits, 750 and 1,000 W.
# Their matmul rates differ by this power of that ratio.
POWER_EXPONENT = 0.56


def platform_of(gpu: GPU, framework: Framework, precision: TrainingPrecision, network_gbit_per_s: float) -> Platform:
    return Platform(gpu, framework, network_gbit_per_s, _sustained(gpu, "bf16"), _sustained(gpu, precision))


def traits_of(gpu: GPU, framework: Framework) -> Traits:
    return {
        "vendor": gpu.vendor,
        "architecture": gpu.architecture,
        "framework": framework,
        "stack": f"{gpu.vendor}-{framework}",
    }


@lru_cache(maxsize=128)
def constants_of(gpu: GPU, framework: Framework) -> dict[str, float]:
    return calibration(STUDY).values(PRIORS, traits_of(gpu, framework))


@lru_cache(maxsize=128)
def _sustained(gpu: GPU, rate: Rate) -> float:
    """Training holds a GPU at its power limit, so one with no measured rate is not credited with more than a
    measured GPU of its architecture would reach at that limit."""
    best = matmul_share(gpu, architecture_of(gpu), rate) * gpu.device_flop_per_s(rate)
    if gpu.best_matmul_tflops("bf16") or gpu.is_custom or not gpu.power_w:
        return best
    at_its_power = [
        _sustained(other, rate) * (gpu.power_w / other.power_w) ** POWER_EXPONENT
        for other in built_in_catalog().gpus()
        if other.architecture == gpu.architecture and other.power_w and other.best_matmul_tflops("bf16")
    ]
    return float(min(best, max(at_its_power, default=best)))
