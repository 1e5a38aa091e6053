"""Errors on measurements that the fit has not seen."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gpusel.evidence.fitting import Array, Mask, Study, fit
from gpusel.specs.calibration import Errors, LeftOut

COVERAGE = 0.8
SERIES_FOLDS = 5
_MAX_FOLDS = 12
OLDER = "older"


# From masks of the rows to fit, to the shifts of each. A caller may spread the fits over processes.
FitAll = Callable[[Sequence[Mask]], Iterable[Array]]


class Fold(NamedTuple):
    held: Mask
    shifts: Array  # fitted without those rows


def fitted_folds(study: Study, left_out: LeftOut, fit_all: FitAll | None = None) -> list[Fold]:
    """Each row's series, its whole model or its whole GPU is left out of one of these."""
    held = list(_folds(study, left_out))
    kept = [~rows for rows in held]
    fits = fit_all(kept) if fit_all else (fit(study, rows) for rows in kept)
    return [Fold(*pair) for pair in zip(held, fits, strict=True)]


def unseen(study: Study, folds: Sequence[Fold]) -> Array:
    """Each row's log error in the fit that left it out."""
    errors = np.full_like(study.measured, np.nan)
    for fold in folds:
        errors[fold.held] = study.log_errors(fold.shifts)[fold.held]
    if study.reported is not None:
        errors[~study.reported] = np.nan
    return errors


def _folds(study: Study, left_out: LeftOut) -> Iterator[Mask]:
    labels = np.array(study.labels[left_out])
    if left_out == "series":
        fold = np.unique(labels, return_inverse=True)[1] % SERIES_FOLDS
        yield from (fold == n for n in range(SERIES_FOLDS))
        return
    # Those with few rows share a fold, which keeps a refit quick.
    names, counts = np.unique(labels[study.current], return_counts=True)
    folds = np.zeros((min(len(names), _MAX_FOLDS), len(labels)), dtype=bool)
    for name in names[np.argsort(-counts, kind="stable")]:
        folds[folds.sum(axis=1).argmin()] |= labels == name
    yield from folds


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
