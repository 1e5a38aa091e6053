"""The fitted constants for one GPU and engine."""

from functools import cache, lru_cache

from gpusel.catalog.calibration import calibration
from gpusel.engine.serving.constants import PRIORS, Constants
from gpusel.evidence.serving.coverage import coverage
from gpusel.specs.deployment import Tuning
from gpusel.specs.gpu import GPU
from gpusel.units import year_of


def traits(vendor: str, architecture: str, engine: str, tuning: Tuning) -> dict[str, str]:
    return {
        "vendor": vendor,
        "architecture": architecture,
        "engine": engine,
        "stack": f"{architecture}/{engine}",
        "tuning": tuning,
    }


def constants_for(gpu: GPU, engine: str, tuning: Tuning) -> Constants:
    return _constants(gpu.vendor, gpu.architecture, engine, tuning)


@lru_cache(maxsize=256)
def _constants(vendor: str, architecture: str, engine: str, tuning: Tuning) -> Constants:
    values = calibration("serving").values(PRIORS, traits(vendor, architecture, engine, tuning))
    return Constants(**values, is_stock=float(tuning == "stock"))


def software_age_years(gpu: GPU, software_year: float | None) -> float:
    """Before the newest software in the evidence, past which nothing is extrapolated."""
    if software_year is None:
        return 0.0
    return max(newest_software_year(gpu.architecture) - software_year, 0.0)


@cache
def newest_software_year(architecture: str) -> float:
    """An architecture that was measured only on old software is predicted for that software."""
    covered = coverage()
    if architecture in covered.architectures - covered.current_architectures:
        return year_of(covered.newest_date[architecture])
    return year_of(max(covered.newest_date.values()))
