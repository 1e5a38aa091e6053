"""Whether the chances that we give hold, on pairs of like runs on different GPUs that a fit had not seen."""

import itertools
import math
from collections.abc import Iterator
from statistics import NormalDist

import numpy as np

from gpusel.catalog.measurements import all_measurements
from gpusel.evidence.fitting import Array
from gpusel.evidence.ranges import added_when_unseen
from gpusel.evidence.serving.coverage import shape_of
from gpusel.evidence.serving.doubts import base_half_width
from gpusel.evidence.serving.runs import deployment_of
from gpusel.evidence.sharing import error_sources, gap_deviation
from gpusel.specs.calibration import ChanceCheck, LeftOut
from gpusel.specs.deployment import Deployment
from gpusel.specs.measurement import METRICS

_CALLED = (0.6, 0.7, 0.8, 0.9, 0.95)
_METRIC = "output_tokens_per_s"


def checked_chances(left_out: LeftOut, log_errors: Array) -> Iterator[ChanceCheck]:
    """Each pair is priced so that we would call one of them cheaper with a given chance, and then the other.

    At their real prices most pairs are far apart, and would say nothing of how well a close call is made.
    """
    gaps = np.abs(list(_gap_errors(left_out, log_errors[:, METRICS.index(_METRIC)])))
    for called in _CALLED:
        # An error beyond the margin reverses one of the two pricings.
        came_out = 1 - float(np.mean(gaps > NormalDist().inv_cdf(called))) / 2
        yield ChanceCheck(left_out=left_out, called=called, came_out=round(came_out, 3), pairs=len(gaps))


def _gap_errors(left_out: LeftOut, log_errors: Array) -> Iterator[float]:
    """Of the ratio of each pair's throughputs, in the standard deviations that a ranking would give it."""
    rows = all_measurements()
    deployments = [deployment_of(row) for row in rows]
    alike: dict[object, list[int]] = {}
    for index, (row, deployment) in enumerate(zip(rows, deployments, strict=True)):
        if row.current and math.isfinite(log_errors[index]):
            question = shape_of(deployment.setup.model), row.precision, row.input_tokens, row.output_tokens
            alike.setdefault((*question, row.concurrency, deployment.techniques), []).append(index)
    widths = [_width(left_out, deployment) for deployment in deployments]
    sources = [error_sources(deployment.setup.gpu, deployment.setup.engine.id) for deployment in deployments]
    for members in alike.values():
        for one, other in itertools.combinations(members, 2):
            if rows[one].gpu != rows[other].gpu:
                deviation = gap_deviation(widths[one], sources[one], widths[other], sources[other])
                yield (log_errors[one] - log_errors[other]) / deviation


def _width(left_out: LeftOut, deployment: Deployment) -> float:
    width = base_half_width(deployment, _METRIC)
    if left_out == "series":
        return width
    added = added_when_unseen("serving", "tpot_ms", left_out, by="kind", name=deployment.setup.model.kind)
    return math.hypot(width, added)
