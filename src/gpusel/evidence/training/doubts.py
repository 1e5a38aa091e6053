"""How far a training prediction lies from the published runs, and so how wide its range is.

Widths that cross-validation cannot measure, because no run is of that kind, are judgements.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gpusel.catalog.gpus import built_in_gpu
from gpusel.catalog.training_runs import training_runs, training_sources
from gpusel.evidence.ranges import Doubt, added_when_unseen, excess, half_width, widened
from gpusel.evidence.training.platform import METRIC, STUDY, measured_as
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.training import Job, MeasuredRun, Platform

SLIGHT, MARKED, GRAVE = 0.1, 0.2, 0.3  # in log units
THIN_SHARE = 1 / 3  # of the runs, below which a vendor's evidence is called thin
SMALL_MODEL_PARAMETERS = 2e9


class TrainingTrust(NamedTuple):
    log_half_width: float
    doubts: list[Doubt]


def trust(job: Job, platform: Platform, gpu_count: int) -> TrainingTrust:
    """No reason names a GPU, so one that holds for several rows can be printed once."""
    doubts = [*_of_hardware(platform, gpu_count), *_of_job(job)]
    groups = {"kind": "moe" if job.model.experts else "dense", "framework": measured_as(platform.framework)}
    base = max(half_width(STUDY, METRIC, by=by, name=name) for by, name in groups.items())
    return TrainingTrust(widened(base, doubts), doubts)


@cache
def _timed() -> list[tuple[MeasuredRun, GPU]]:
    return [(run, built_in_gpu(run.gpu)) for run in training_runs() if run.tokens_per_s_per_gpu]


def _of_hardware(platform: Platform, gpu_count: int) -> Iterator[Doubt]:
    gpu = platform.gpu
    of_vendor = [run for run, other in _timed() if other.vendor == gpu.vendor]
    alike = [run for run, other in _timed() if other.architecture == gpu.architecture]
    if of_vendor and len(of_vendor) < THIN_SHARE * len(_timed()):
        yield _thin(gpu.vendor, of_vendor)
    if not alike:
        yield Doubt(Finding("doubts.training_architecture"), GRAVE)
    elif gpu.is_custom or all(run.gpu != gpu.id for run in alike):
        width = max(added_when_unseen(STUDY, METRIC, "gpu"), SLIGHT)
        yield Doubt(Finding("doubts.training_gpu"), width)
    framework = measured_as(platform.framework)
    if framework != platform.framework:
        yield Doubt(Finding("doubts.borrowed_framework", framework=platform.framework, other=framework), MARKED)
    if alike and all(run.framework != framework for run in alike):
        yield Doubt(Finding("doubts.framework", framework=framework), MARKED)
    if gpu_count > 1 and gpu.link_topology in ("pcie", "bridge", "none"):
        yield Doubt(Finding("doubts.training_links"), MARKED)
    if of_vendor and gpu_count > (largest := max(run.gpu_count for run in of_vendor)):
        yield Doubt(Finding("doubts.cluster_size", gpu_count=largest), SLIGHT)


def _thin(vendor: str, runs: list[MeasuredRun]) -> Doubt:
    tuned = sum(training_sources()[run.source].tuned for run in runs)
    added = excess(half_width(STUDY, METRIC, by="vendor", name=vendor), half_width(STUDY, METRIC))
    finding = Finding("doubts.thin_vendor", vendor=vendor.upper(), runs=len(runs), all_runs=len(_timed()), tuned=tuned)
    return Doubt(finding, max(added, SLIGHT))


def _of_job(job: Job) -> Iterator[Doubt]:
    lengths = [run.seq_len for run, _ in _timed()]
    if all(run.method != job.method for run, _ in _timed()):
        yield Doubt(Finding("doubts.method", method=job.method), GRAVE)
    elif job.method != "full" and job.model.experts:
        yield Doubt(Finding("doubts.expert_adapters"), MARKED)
    if not min(lengths) <= job.seq_len <= max(lengths):
        doublings = max(math.log2(job.seq_len / max(lengths)), math.log2(min(lengths) / job.seq_len))
        reason = Finding("doubts.seq_len", shortest=min(lengths), longest=max(lengths))
        yield Doubt(reason, min(SLIGHT * doublings, GRAVE))
    if job.model.active_parameters < SMALL_MODEL_PARAMETERS:
        yield Doubt(Finding("doubts.small_model"), MARKED)
    if job.model.inferred:
        yield Doubt(Finding("doubts.inferred"), MARKED)
    if "sparse" in job.model.features:
        yield Doubt(Finding("doubts.training_sparse"), MARKED)
    if job.model.state_bytes:
        yield Doubt(Finding("doubts.training_recurrent"), SLIGHT)
