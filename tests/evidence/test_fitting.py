"""The fitting machinery, on made-up data whose constants are known."""

import dataclasses

import numpy as np
import pytest

from gpusel.evidence.fitting import Study, as_constants, fit
from gpusel.evidence.validation import errors_of, fitted_folds, inputs_sha256, unseen
from gpusel.specs.calibration import Calibration, Prior

PRIORS = {
    "fixed": Prior(1, 0.1, 100, {"all": 2, "architecture": 1}, ""),
    "share": Prior(0.5, 0.1, 1, {"all": 1}, ""),
}
SIZES = np.tile(np.arange(1.0, 21), 3)
ARCHITECTURES = ["a"] * 20 + ["b"] * 20 + ["old"] * 20


def study(share=0.8, old_fixed=30.0):
    return Study(
        priors=PRIORS,
        metrics=["time"],
        predict=lambda k: (k["fixed"] + SIZES / k["share"])[:, None],
        measured=(np.repeat([2, 6, old_fixed], 20) + SIZES / share)[:, None],
        weights=np.full((60, 1), 1e4),
        traits=[{"architecture": name} for name in ARCHITECTURES],
        labels={"gpu": ARCHITECTURES},
        current=np.array(ARCHITECTURES) != "old",
    )


def fitted(of, architecture):
    return Calibration(inputs_sha256="", constants=as_constants(of, fit(of))).values(
        PRIORS, {"architecture": architecture}
    )


def test_known_constants_are_recovered_despite_a_broken_run():
    broken = study()
    broken.measured[3] *= 10
    assert fitted(broken, "a") == pytest.approx({"fixed": 2, "share": 0.8}, rel=0.03)
    assert fitted(broken, "b")["fixed"] == pytest.approx(6, rel=0.03)
    assert 2 < fitted(broken, "never measured")["fixed"] < 6


def test_bounds_hold_whatever_the_data_says():
    assert 0.95 < fitted(study(share=3), "a")["share"] <= 1


def test_older_software_moves_only_its_own_architecture():
    assert fitted(study(old_fixed=30), "a") == fitted(study(old_fixed=60), "a")
    assert fitted(study(), "old")["fixed"] == pytest.approx(30, rel=0.03)


def test_rows_left_out_leave_no_trace():
    # Fitted on b alone, a's smallest run is predicted at about 6 + 1.25 where it took 2 + 1.25.
    assert np.exp(unseen(study(), fitted_folds(study(), "gpu"))[0, 0]) > 1.5


def test_errors_are_shares_of_the_measured_value():
    found = errors_of(np.log([1.1, 0.8, 1.3]), left_out="gpu", by="all", name="all", metric="time")
    assert (found.count, found.median, found.bias) == (3, 0.2, 0.1)


def test_the_hash_follows_the_data_and_the_formulas():
    other_formula = dataclasses.replace(study(), predict=lambda k: (k["fixed"] * SIZES)[:, None])
    assert len({inputs_sha256(each) for each in (study(), study(), study(share=0.7), other_formula)}) == 3
