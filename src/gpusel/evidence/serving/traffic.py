"""Runs with tails in the fit. Only the simulator predicts them, and it is too slow to be differenced.

So the fit moves the closed form, and each measurement is scaled by how far the two differ at the constants so far.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gpusel.catalog.measurements import all_measurements
from gpusel.evidence.fitting import Array, Study, fit
from gpusel.evidence.serving.playing import Played, played
from gpusel.evidence.serving.study import study
from gpusel.evidence.validation import Fold, errors_of
from gpusel.specs.calibration import Errors, LeftOut
from gpusel.specs.measurement import METRICS, TAIL_METRICS, Measurement

_ROUNDS = 2
_REQUESTS_FOR_A_MEDIAN = 4000
_REQUESTS_FOR_A_TAIL = 20_000


def as_simulated(closed_form: Study) -> Study:
    rows = all_measurements()
    with_tails = [index for index, row in enumerate(rows) if row.traffic]
    adjusted = closed_form
    for _ in range(_ROUNDS):
        constants = closed_form.constants_by_row(fit(adjusted))
        runs = [_played(rows[index], constants, index, _REQUESTS_FOR_A_MEDIAN) for index in with_tails]
        # Under arrivals the closed form is taken at the load that the simulator's own TPOT gives.
        as_played = [
            rows[index]._replace(tpot_ms=run.medians.tpot) for index, run in zip(with_tails, runs, strict=True)
        ]
        predicted = study(as_played).predict({name: values[with_tails] for name, values in constants.items()})
        measured = closed_form.measured.copy()
        measured[with_tails] *= predicted / np.array([run.medians for run in runs])
        adjusted = replace(closed_form, measured=measured)
    return adjusted


def simulated_errors(fitted: Study, left_out: LeftOut, folds: Sequence[Fold]) -> Iterator[Errors]:
    """Of the simulator itself, on each run with the constants of a fit that left it out."""
    rows, metrics = all_measurements(), (*METRICS, *TAIL_METRICS)
    log_errors, has_experts = [], []
    for fold in folds:
        constants = fitted.constants_by_row(fold.shifts)
        for index in np.flatnonzero(fold.held).tolist():
            row = rows[index]
            if traffic := row.traffic:
                measured = np.array([row.ttft_ms, row.tpot_ms, row.output_tokens_per_s, *traffic.tails_ms], dtype=float)
                run = _played(row, constants, index, _REQUESTS_FOR_A_TAIL)
                log_errors.append(np.log(np.array([*run.medians, *run.tails_ms]) / measured))
                has_experts.append(fitted.labels["kind"][index].startswith("moe"))
    table, moe = np.array(log_errors), np.array(has_experts)
    for name, members in (("all", table), ("dense", table[~moe]), ("moe", table[moe])):
        for metric, errors in zip(metrics, members.T, strict=True):
            known = errors[np.isfinite(errors)].tolist()
            yield errors_of(known, left_out=left_out, by="traffic", name=name, metric=metric)


def _played(row: Measurement, constants: dict[str, Array], index: int, max_requests: int) -> Played:
    return played(row, {name: float(values[index]) for name, values in constants.items()}, max_requests)
