"""The rates and the fitted constants that a framework gets on a GPU."""

from functools import lru_cache

from gpusel.catalog.calibration import calibration
from gpusel.catalog.engines import architecture_of
from gpusel.engine.rates import matmul_share
from gpusel.engine.training.step import PRIORS, TrainingConstants
from gpusel.specs.calibration import Traits
from gpusel.specs.gpu import GPU, Rate
from gpusel.specs.training import Framework, Platform, TrainingPrecision

STUDY = "training"
METRIC = "tokens_per_s_per_gpu"
# No published run uses DeepSpeed. It shards the same PyTorch models as FSDP does.
_SPEEDS_FROM: dict[Framework, Framework] = {"deepspeed": "fsdp"}


def measured_as(framework: Framework) -> Framework:
    """The framework whose runs its speeds are fitted to."""
    return _SPEEDS_FROM.get(framework, framework)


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
def constants_of(gpu: GPU, framework: Framework) -> TrainingConstants:
    return TrainingConstants(**calibration(STUDY).values(PRIORS, traits_of(gpu, measured_as(framework))))


def _sustained(gpu: GPU, rate: Rate) -> float:
    return matmul_share(gpu, architecture_of(gpu), rate) * gpu.device_flop_per_s(rate)
