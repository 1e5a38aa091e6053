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
from gpusel.evidence.training.platform import METRIC, STUDY
from gpusel.specs.gpu import GPU
from gpusel.specs.training import Job, MeasuredRun, Platform

SLIGHT, MARKED, GRAVE = 0.1, 0.2, 0.3  # in log units
THIN_SHARE = 1 / 3  # of the runs, below which a vendor's evidence is called thin
SMALL_MODEL_PARAMETERS = 2e9


class Trust(NamedTuple):
    log_half_width: float
    doubts: list[Doubt]


def trust(job: Job, platform: Platform, gpu_count: int) -> Trust:
    """No reason names a GPU, so one that holds for several rows can be printed once."""
    doubts = [*_of_hardware(platform, gpu_count), *_of_job(job)]
    groups = {"kind": "moe" if job.model.experts else "dense", "framework": platform.framework}
    base = max(half_width(STUDY, METRIC, by=by, name=name) for by, name in groups.items())
    return Trust(widened(base, doubts), doubts)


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
        yield Doubt("no published training run is on this architecture", GRAVE)
    elif gpu.is_custom or all(run.gpu != gpu.id for run in alike):
        width = max(added_when_unseen(STUDY, METRIC, "gpu"), SLIGHT)
        yield Doubt("no published training run is on this GPU, only on others of its architecture", width)
    if alike and all(run.framework != platform.framework for run in alike):
        yield Doubt(f"no published run uses {platform.framework} on this architecture", MARKED)
    if gpu_count > 1 and gpu.link_topology in ("pcie", "bridge", "none"):
        yield Doubt("no published run has links like these between its GPUs", MARKED)
    if of_vendor and gpu_count > (largest := max(run.gpu_count for run in of_vendor)):
        yield Doubt(f"this vendor's largest published run has {largest:,} GPUs", SLIGHT)


def _thin(vendor: str, runs: list[MeasuredRun]) -> Doubt:
    tuned = sum(training_sources()[run.source].tuned for run in runs)
    added = excess(half_width(STUDY, METRIC, by="vendor", name=vendor), half_width(STUDY, METRIC))
    return Doubt(
        f"the evidence for {vendor.upper()} is thin: {len(runs)} of {len(_timed())} published runs, "
        f"{tuned} of them tuned by the vendor or for a contest",
        max(added, SLIGHT),
    )


def _of_job(job: Job) -> Iterator[Doubt]:
    lengths = [run.seq_len for run, _ in _timed()]
    if all(run.method != job.method for run, _ in _timed()):
        yield Doubt(f"no published run uses {job.method}", GRAVE)
    elif job.method != "full" and job.model.experts:
        yield Doubt("no published run trains adapters on experts", MARKED)
    if not min(lengths) <= job.seq_len <= max(lengths):
        doublings = max(math.log2(job.seq_len / max(lengths)), math.log2(min(lengths) / job.seq_len))
        reason = f"published runs have sequences of {min(lengths):,} to {max(lengths):,} tokens"
        yield Doubt(reason, min(SLIGHT * doublings, GRAVE))
    if job.model.active_parameters < SMALL_MODEL_PARAMETERS:
        yield Doubt("no published run has so few active parameters", MARKED)
    if "sparse" in job.model.features:
        yield Doubt("no published run has sparse attention", MARKED)
    if job.model.state_bytes:
        yield Doubt("few published runs have recurrent layers", SLIGHT)
