"""`calibration.yaml`: a section for serving and one for training."""

from functools import cache

from gpusel.catalog.yaml_file import YamlFile, read_data
from gpusel.specs.calibration import Calibration, ChanceCheck, Errors

CALIBRATION_FILE = "calibration.yaml"


@cache
def _file() -> YamlFile:
    return read_data(CALIBRATION_FILE)


@cache
def calibration(study: str) -> Calibration:
    section = {key: value for key, value in _file().data[study].items() if key not in ("errors", "chances")}
    return _file().validate(Calibration, section, (study,))


@cache
def cross_validated_errors(study: str) -> tuple[Errors, ...]:
    """They stand one to a line, with their fields in order, which keeps the file short and quick to read."""
    lines = _file().data[study]["errors"].splitlines()
    return tuple(Errors.model_validate(dict(zip(Errors.model_fields, line.split(), strict=True))) for line in lines)


def chance_checks() -> list[ChanceCheck]:
    return [ChanceCheck.model_validate(check) for check in _file().data["serving"]["chances"]]


def forget_calibration() -> None:
    """For a refit, whose later stages read what the earlier ones wrote."""
    for cached in (_file, calibration, cross_validated_errors):
        cached.cache_clear()
