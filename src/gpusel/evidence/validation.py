"""Errors on measurements that the fit has not seen."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import get_args

import numpy as np

from gpusel.evidence.fitting import Array, Mask, Study, fit
from gpusel.specs.calibration import Errors, LeftOut

COVERAGE = 0.8
SERIES_FOLDS = 5
OLDER = "older"


# From masks of the rows to fit, to the shifts of each. A caller may spread the fits over processes.
FitAll = Callable[[Sequence[Mask]], Iterable[Array]]


def cross_validate(study: Study, fit_all: FitAll | None = None) -> list[Errors]:
    errors: list[Errors] = []
    for left_out in get_args(LeftOut):
        errors += summarise(study, left_out, unseen(study, left_out, fit_all))
    return errors


def unseen(study: Study, left_out: LeftOut, fit_all: FitAll | None = None) -> Array:
    """Each row's log error when its series, its whole model or its whole GPU is left out of the fit."""
    errors = np.full_like(study.measured, np.nan)
    folds = list(_folds(study, left_out))
    kept = [~held for held in folds]
    fits = fit_all(kept) if fit_all else (fit(study, rows) for rows in kept)
    for held, shifts in zip(folds, fits, strict=True):
        errors[held] = study.log_errors(shifts)[held]
    return errors


def _folds(study: Study, left_out: LeftOut) -> Iterator[Mask]:
    labels = np.array(study.labels[left_out])
    if left_out == "series":
        fold = np.unique(labels, return_inverse=True)[1] % SERIES_FOLDS
        yield from (fold == n for n in range(SERIES_FOLDS))
    else:
        yield from (labels == name for name in np.unique(labels[study.current]))


def summarise(study: Study, left_out: LeftOut, log_errors: Array) -> Iterator[Errors]:
    """Rows on older software stay out of the totals, and appear only under their own GPU and as a group."""
    groups: list[tuple[str, str, Mask]] = [("all", "all", study.current), ("all", OLDER, ~study.current)]
    for by, labels in study.labels.items():
        if by not in ("series", "model"):
            rows = study.current | (by == "gpu")
            groups += [(by, name, rows & (np.array(labels) == name)) for name in sorted(set(labels))]
    for by, masks in study.groups.items():
        groups += [(by, name, study.current & mask) for name, mask in masks.items()]
    for by, name, rows in groups:
        for metric, errors in zip(study.metrics, log_errors[rows].T, strict=True):
            if (found := errors[np.isfinite(errors)]).size:
                yield errors_of(found.tolist(), left_out=left_out, by=by, name=name, metric=metric)


def errors_of(log_errors: Sequence[float], **labels: str) -> Errors:
    shares = np.expm1(log_errors)
    figures = {
        "median": np.median(abs(shares)),
        "p90": np.quantile(abs(shares), 0.9),
        "bias": np.median(shares),
        "log_half_width": np.quantile(np.abs(log_errors), COVERAGE),
    }
    return Errors.model_validate(labels | {"count": len(shares)} | {k: round(v, 3) for k, v in figures.items()})


def inputs_sha256(study: Study) -> str:
    """Predictions under the priors stand in for the formulas and specs, so a change to either shows."""
    predicted = study.predict(study.constants_by_row(np.zeros(len(study.unknowns))))
    figures = [f"{value:.6g}" for array in (predicted, study.measured, study.weights) for value in array.flat]
    priors = [(name, prior.start, prior.low, prior.high, prior.spread) for name, prior in study.priors.items()]
    inputs = (figures, priors, list(study.traits), dict(study.labels), study.current.tolist(), study.tail)
    return hashlib.sha256(repr(inputs).encode()).hexdigest()
