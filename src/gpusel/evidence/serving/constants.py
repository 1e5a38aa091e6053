"""The fitted constants for one GPU and engine."""

from functools import cache, lru_cache

from gpusel.catalog.calibration import calibration
from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.measurements import serving_curves
from gpusel.engine.serving.constants import PRIORS, Constants
from gpusel.evidence.serving.coverage import coverage
from gpusel.specs.gpu import GPU
from gpusel.units import year_of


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


def software_age_years(gpu: GPU, software_year: float | None) -> float:
    """Before the newest software in the evidence, past which nothing is extrapolated."""
    if software_year is None:
        return 0.0
    return max(newest_software_year(gpu.architecture) - software_year, 0.0)


@cache
def newest_software_year(architecture: str) -> float:
    """An architecture that was measured only on old software is predicted for that software."""
    curves = serving_curves()
    if architecture in coverage().architectures - coverage().current_architectures:
        curves = tuple(curve for curve in curves if built_in_gpu(curve.busiest.gpu).architecture == architecture)
    return year_of(max(date for curve in curves for date in curve.dates))
