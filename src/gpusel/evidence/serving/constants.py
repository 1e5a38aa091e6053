"""The fitted constants for one GPU and engine."""

from functools import lru_cache

from gpusel.catalog.calibration import calibration
from gpusel.engine.serving.constants import PRIORS, Constants
from gpusel.specs.gpu import GPU


def traits(gpu: GPU, engine: str) -> dict[str, str]:
    return {
        "vendor": gpu.vendor,
        "architecture": gpu.architecture,
        "engine": engine,
        "stack": f"{gpu.architecture}/{engine}",
    }


@lru_cache(maxsize=256)
def constants_for(gpu: GPU, engine: str) -> Constants:
    return Constants(**calibration("serving").values(PRIORS, traits(gpu, engine)))
