"""Refits data/calibration.yaml from data/measurements, or checks that it is current."""

import argparse
import os
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from typing import get_args

# The matrices are small, so threads only cost time, and their order of sums would vary the last digit.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import yaml

from gpusel.catalog.calibration import CALIBRATION_FILE, calibration, forget_calibration
from gpusel.catalog.files import data_folder
from gpusel.evidence.fitting import as_constants, fit
from gpusel.evidence.serving.coverage import COVERAGE_FILE
from gpusel.evidence.serving.pairs import checked_chances
from gpusel.evidence.serving.survey import as_json, survey
from gpusel.evidence.serving.traffic import as_simulated, simulated_errors
from gpusel.evidence.validation import fitted_folds, inputs_sha256, summarise, unseen
from gpusel.specs.calibration import Errors, LeftOut

STUDIES = ("serving", "training")
HEADER = f"""\
# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: {", ".join(Errors.model_fields)}.
"""


@cache
def load(name):
    return import_module(f"gpusel.evidence.{name}.study").study()


def fit_rows(name, measured, rows):
    return fit(replace(load(name), measured=measured), rows)


def refit(name):
    """Its section of the file, and each row's log errors by what was left out."""
    study = as_simulated(load(name)) if name == "serving" else load(name)
    fit_some, errors, log_errors = partial(fit_rows, name, study.measured), [], {}
    with ProcessPoolExecutor() as processes:
        whole = processes.submit(fit_some, None)
        for left_out in get_args(LeftOut):
            folds = fitted_folds(study, left_out, partial(processes.map, fit_some))
            log_errors[left_out] = unseen(study, folds)
            errors += summarise(study, left_out, log_errors[left_out])
            if name == "serving":
                errors += simulated_errors(study, left_out, folds)
        constants = as_constants(study, whole.result())
    section = {
        "inputs_sha256": inputs_sha256(load(name)),
        "constants": {name: {"typical": c.typical, "shifts": dict(c.shifts)} for name, c in constants.items()},
        "errors": "".join(" ".join(map(str, dict(row).values())) + "\n" for row in errors),
    }
    return section, log_errors


def save(changed):
    path = data_folder() / CALIBRATION_FILE
    sections = (yaml.safe_load(path.read_text()) if path.exists() else {}) | changed
    path.write_text(HEADER + "".join(as_yaml(name, sections[name]) for name in STUDIES if name in sections))
    forget_calibration()


def as_yaml(name, section):
    rest = {key: value for key, value in section.items() if key != "errors"}
    text = yaml.safe_dump({name: rest}, sort_keys=False, default_flow_style=None, width=110)
    return text + "  errors: |\n" + textwrap.indent(section["errors"], "    ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", default=STUDIES, help="serving, training or both")
    parser.add_argument("--check", action="store_true", help="fail if the inputs have changed since the fit")
    arguments = parser.parse_args()
    covered, coverage_path = as_json(survey()), data_folder() / COVERAGE_FILE
    if arguments.check:
        if coverage_path.read_text() != covered:
            return f"{COVERAGE_FILE} is stale: run `make calibrate`"
        stale = [name for name in arguments.studies if calibration(name).inputs_sha256 != inputs_sha256(load(name))]
        return f"{CALIBRATION_FILE} is stale for {' and '.join(stale)}: run `make calibrate`" if stale else 0
    coverage_path.write_text(covered)
    for name in arguments.studies:
        section, log_errors = refit(name)
        save({name: section})
        if name == "serving":
            # The chances rest on the widths that were just saved.
            checks = [check for out in ("series", "model") for check in checked_chances(out, log_errors[out])]
            save({name: section | {"chances": [check.model_dump() for check in checks]}})
    return 0


if __name__ == "__main__":
    sys.exit(main())
