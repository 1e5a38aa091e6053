"""Refits data/calibration.yaml from data/measurements, or checks that it is current."""

import argparse
import os
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib import import_module

# The matrices are small, so threads only cost time, and their order of sums would vary the last digit.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import yaml

from gpusel.catalog.calibration import CALIBRATION_FILE, calibration
from gpusel.catalog.files import data_folder
from gpusel.evidence.fitting import as_constants, fit
from gpusel.evidence.validation import cross_validate, inputs_sha256
from gpusel.render.output_file import write_whole
from gpusel.specs.calibration import Errors

STUDIES = ("serving", "training")
HEADER = f"""\
# Written by `make calibrate`; do not edit. docs/method.md explains the constants and the fit.
# Each line of `errors` gives: {", ".join(Errors.model_fields)}.
"""


@cache
def load(name):
    return import_module(f"gpusel.evidence.{name}.study").study()


def fit_rows(name, rows):
    return fit(load(name), rows)


def refit(name):
    study = load(name)
    with ProcessPoolExecutor() as processes:
        whole = processes.submit(fit_rows, name, None)
        errors = cross_validate(study, lambda folds: processes.map(partial(fit_rows, name), folds))
        constants = as_constants(study, whole.result())
    return {
        "inputs_sha256": inputs_sha256(study),
        "constants": {name: {"typical": c.typical, "shifts": dict(c.shifts)} for name, c in constants.items()},
        "errors": "".join(" ".join(map(str, dict(row).values())) + "\n" for row in errors),
    }


def as_yaml(name, section):
    rest = {key: value for key, value in section.items() if key != "errors"}
    text = yaml.safe_dump({name: rest}, sort_keys=False, default_flow_style=None, width=110)
    return text + "  errors: |\n" + textwrap.indent(section["errors"], "    ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", default=STUDIES, help="serving, training or both")
    parser.add_argument("--check", action="store_true", help="fail if the inputs have changed since the fit")
    arguments = parser.parse_args()
    if arguments.check:
        stale = [name for name in arguments.studies if calibration(name).inputs_sha256 != inputs_sha256(load(name))]
        return f"{CALIBRATION_FILE} is stale for {' and '.join(stale)}: run `make calibrate`" if stale else 0
    refitted = {name: refit(name) for name in arguments.studies}
    path = data_folder() / CALIBRATION_FILE
    sections = (yaml.safe_load(path.read_text()) if path.exists() else {}) | refitted
    write_whole(path, (HEADER + "".join(as_yaml(n, sections[n]) for n in STUDIES if n in sections)).encode())
    return 0


if __name__ == "__main__":
    sys.exit(main())
