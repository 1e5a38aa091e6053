"""Fitting constants to measurements, for any study.

Each constant is a typical value plus a shift for each trait of a row (its architecture, its engine...), on a
scale that keeps it within physical bounds. Shifts are shrunk towards zero, so a trait with little evidence
stays near the typical value. The loss is on log error, and robust, because some published runs are broken.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gpusel.specs.calibration import Constant, Prior, Traits

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]

TYPICAL = "all"
ROBUST_BEYOND = 0.04  # log error past which the loss stops being quadratic
_NUDGE = 1e-5
_MAX_STEPS = 60
_STEPS_PER_SLOPES = 5
_SETTLED = 5e-4  # relative gain in the loss


@dataclass(frozen=True)
class Study:
    priors: Mapping[str, Prior]
    metrics: Sequence[str]
    predict: Callable[[Mapping[str, Array]], Array]  # from each constant by row, to rows x metrics
    measured: Array  # rows x metrics; NaN where there is none
    weights: Array  # rows x metrics: 1 / the variance that an independent row's log error would have
    traits: Sequence[Traits]
    labels: Mapping[str, Sequence[str]]  # series, model, gpu, and whatever else errors are reported by
    current: Mask  # other rows move only the shifts that no current row shares
    groups: Mapping[str, Mapping[str, Mask]] = field(default_factory=dict)  # like labels, but they may overlap
    reported: Mask | None = None  # the rows whose errors are this study's to report; None for all
    tail: float = 1.0  # the power at which the loss then grows: 1 suits a median, and less ignores outliers

    @cached_property
    def unknowns(self) -> list[tuple[str, str]]:
        """Each constant with "all", and with each level of the traits that may shift it."""
        unknowns = []
        for name, prior in self.priors.items():
            for trait in prior.spread:
                levels = {TYPICAL} if trait == TYPICAL else {f"{trait}={row[trait]}" for row in self.traits}
                unknowns += [(name, level) for level in sorted(levels)]
        return unknowns

    @cached_property
    def trait_sets(self) -> NDArray[np.intp]:
        """For each row, the index of its traits among the few distinct sets of them."""
        return np.unique([repr(row) for row in self.traits], return_inverse=True)[1]

    @cached_property
    def design(self) -> Array:
        """Sets of traits x unknowns: 1 where the unknown applies."""
        examples = [self.traits[row] for row in np.unique(self.trait_sets, return_index=True)[1]]
        levels = [{TYPICAL, *(f"{trait}={level}" for trait, level in row.items())} for row in examples]
        return np.array([[level in row for _, level in self.unknowns] for row in levels], dtype=float)

    @cached_property
    def owner(self) -> NDArray[np.intp]:
        """For each unknown, the index of its constant."""
        return np.array([list(self.priors).index(name) for name, _ in self.unknowns])

    @cached_property
    def stiffness(self) -> Array:
        """1 / prior variance. A spread in log units is carried to the bounded scale at the start value."""
        priors = [self.priors[name] for name, _ in self.unknowns]
        per_log = np.array([(p.position(p.start * (1 + _NUDGE)) - p.position(p.start)) / _NUDGE for p in priors])
        spreads = [p.spread[level.partition("=")[0]] for p, (_, level) in zip(priors, self.unknowns, strict=True)]
        return np.asarray(1 / (per_log * spreads) ** 2)

    def constants_by_row(self, shifts: Array, nudge: float = 0) -> dict[str, Array]:
        moves = self.design @ (shifts[:, None] * np.eye(len(self.priors))[self.owner])
        return {
            name: np.asarray(prior.value(prior.position(prior.start) + moves[:, n] + nudge))[self.trait_sets]
            for n, (name, prior) in enumerate(self.priors.items())
        }

    def reached_by(self, rows: Mask) -> Mask:
        """The unknowns that apply to any of these rows."""
        return np.asarray(self.design[np.unique(self.trait_sets[rows])].sum(axis=0) > 0)

    def log_errors(self, shifts: Array) -> Array:
        return np.asarray(np.log(self.predict(self.constants_by_row(shifts)) / self.measured))


def fit(study: Study, rows: Mask | None = None) -> Array:
    """The shifts that fit these rows. It always starts from the priors, so rows left out leave no trace."""
    rows = np.ones_like(study.current) if rows is None else rows
    shared = study.reached_by(rows & study.current)
    shifts = _descend(study, np.zeros(len(study.unknowns)), rows & study.current, shared)
    older = rows & ~study.current
    return _descend(study, shifts, older, ~shared & study.reached_by(older))


def as_constants(study: Study, shifts: Array) -> dict[str, Constant]:
    found: dict[str, dict[str, float]] = {name: {} for name in study.priors}
    for (name, level), shift in zip(study.unknowns, shifts, strict=True):
        found[name][level] = float(shift)
    return {
        name: Constant(
            typical=float(f"{prior.value(prior.position(prior.start) + found[name].pop(TYPICAL, 0)):.5g}"),
            shifts={level: round(shift, 3) for level, shift in found[name].items() if abs(shift) >= 0.002},
        )
        for name, prior in study.priors.items()
    }


def _descend(study: Study, shifts: Array, rows: Mask, free: Mask) -> Array:
    """Reweighted Gauss-Newton. A general solver would difference each of some hundred unknowns; since a
    row's prediction depends only on its own constants, one difference for each constant gives them all."""
    used = rows[:, None] & np.isfinite(study.measured) & (study.weights > 0)
    if not (used.any() and free.any()):
        return shifts
    weights, stiffness = study.weights[used], study.stiffness[free]
    trait_sets = study.trait_sets[np.nonzero(used)[0]]

    def loss_at(trial: Array) -> tuple[float, Array]:
        errors = study.log_errors(trial)[used]
        misfit = 2 * ROBUST_BEYOND**2 / study.tail * (_excess(errors) ** study.tail - 1)
        return float(weights @ misfit + stiffness @ trial[free] ** 2), errors

    loss, errors = loss_at(shifts)
    slopes, slopes_age = _slopes(study, shifts, used), 0
    for _ in range(_MAX_STEPS):
        weighted = slopes.T * (weights * _excess(errors) ** (study.tail - 2))
        curvature, gradient = np.diag(stiffness), stiffness * shifts[free]
        # Rows with the same traits have the same unknowns, so their sums are taken over the constants first.
        for trait_set in np.unique(trait_sets):
            members, unknowns = trait_sets == trait_set, np.flatnonzero(study.design[trait_set, free])
            owners = study.owner[free][unknowns]
            curvature[np.ix_(unknowns, unknowns)] += (weighted[:, members] @ slopes[members])[np.ix_(owners, owners)]
            gradient[unknowns] += (weighted[:, members] @ errors[members])[owners]
        step = np.linalg.solve(curvature, gradient)
        for length in 0.5 ** np.arange(8):
            trial = shifts.copy()
            trial[free] -= length * step
            trial_loss, trial_errors = loss_at(trial)
            if trial_loss < loss:
                break
        gain = 1 - trial_loss / loss
        if gain > 0:
            shifts, loss, errors = trial, trial_loss, trial_errors
        if not gain >= _SETTLED and slopes_age == 0:
            break
        # Slopes cost most of the time and change less than the weights do, so they serve for several steps.
        slopes_age += 1
        if not gain >= _SETTLED or slopes_age == _STEPS_PER_SLOPES:
            slopes, slopes_age = _slopes(study, shifts, used), 0
    return shifts


def _excess(errors: Array) -> Array:
    return np.asarray(np.hypot(errors / ROBUST_BEYOND, 1))


def _slopes(study: Study, shifts: Array, used: Mask) -> Array:
    """Measurements x constants: how each log prediction moves with each constant."""
    constants, nudged = study.constants_by_row(shifts), study.constants_by_row(shifts, _NUDGE)
    base = study.predict(constants)[used]
    moved = [study.predict(constants | {name: nudged[name]})[used] for name in study.priors]
    return np.asarray(np.log(np.array(moved) / base).T / _NUDGE)
