"""The rows of `accuracy`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from gpusel.catalog.calibration import cross_validated_errors
from gpusel.catalog.measurements import serving_curves
from gpusel.specs.base import Spec
from gpusel.specs.calibration import Errors, LeftOut
from gpusel.specs.measurement import METRICS

if TYPE_CHECKING:
    from gpusel.advisor.pilot.run import PilotRun

Workload = Literal["serving", "training"]
WORKLOADS: tuple[Workload, ...] = ("serving", "training")


class AccuracyRow(Spec):
    """The errors of one metric over one group of measurements, in per cent of the measured values."""

    workload: Workload
    evidence: Literal["published", "own"]
    left_out: LeftOut | None  # of the fit, along with each measurement; None for the user's own, which no fit has seen
    by: str  # all, gpu, vendor, engine, framework, kind, technique, or traffic for the simulator
    name: str
    older_software: bool  # of 2024; kept out of every other group
    metric: str
    count: int
    median_error_percent: float
    p90_error_percent: float
    bias_percent: float  # the median signed error: above 0, predictions are too high


def published_rows() -> list[AccuracyRow]:
    current = {curve.busiest.gpu for curve in serving_curves() if curve.busiest.current}
    return [
        _row(errors, workload, older=workload == "serving" and _is_older(errors, current))
        for workload in WORKLOADS
        for errors in cross_validated_errors(workload)
    ]


def _is_older(errors: Errors, current_gpus: set[str]) -> bool:
    return errors.name not in current_gpus if errors.by == "gpu" else (errors.by, errors.name) == ("all", "older")


def own_rows(runs: "Sequence[PilotRun]") -> Iterator[AccuracyRow]:
    """Of the predictions as they are before these results correct them."""
    from gpusel.evidence.validation import errors_of  # needs numpy

    groups: dict[tuple[str, str], list[PilotRun]] = {("all", "all"): list(runs)}
    for run in sorted(runs, key=lambda run: run.setup.gpu.id):
        groups.setdefault(("gpu", run.setup.gpu.id), []).append(run)
    for run in sorted(runs, key=lambda run: run.setup.engine.id):
        groups.setdefault(("engine", run.setup.engine.id), []).append(run)
    for (by, name), members in groups.items():
        for metric in METRICS:
            if found := [-run.log_ratios[metric] for run in members if metric in run.log_ratios]:
                errors = errors_of(found, left_out="series", by=by, name=name, metric=metric)
                yield _row(errors, "serving").model_copy(update={"evidence": "own", "left_out": None})


def _row(errors: Errors, workload: Workload, older: bool = False) -> AccuracyRow:
    return AccuracyRow(
        workload=workload,
        evidence="published",
        left_out=errors.left_out,
        by=errors.by,
        name=errors.name,
        older_software=older,
        metric=errors.metric,
        count=errors.count,
        median_error_percent=round(100 * errors.median, 1),
        p90_error_percent=round(100 * errors.p90, 1),
        bias_percent=round(100 * errors.bias, 1) + 0,
    )
