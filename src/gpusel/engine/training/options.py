"""The layouts of one cluster that are worth timing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gpusel.engine.arrays import Values
from gpusel.engine.training.layout import TrainingLayout, layouts, usual_batch
from gpusel.engine.training.memory import fits, is_tight, memory_of
from gpusel.engine.training.shape import Shape, shape_of
from gpusel.engine.training.work import TrainingWork, work_of
from gpusel.specs.training import Fixed, Job, Platform


class Options(NamedTuple):
    """Frameworks on one GPU differ here only in the memory they take, so they share the counting of work."""

    shape: Shape
    platforms: Sequence[Platform]
    layouts: TrainingLayout
    recomputed: Values  # platforms x layouts
    fitting: Values  # the same

    @property
    def fit(self) -> bool:
        return bool(self.fitting.any())

    def works(self) -> Iterator[TrainingWork]:
        """One for each platform."""
        work = work_of(self.shape, self.layouts, self.platforms[0], 0.0)
        return (work._replace(recomputed=recomputed) for recomputed in self.recomputed)


def options(
    job: Job, fixed: Fixed, platforms: Sequence[Platform], gpu_count: int, max_batch: int | None = None
) -> Options | None:
    """Those that fit some platform; failing that, the one that comes nearest. None where none is legal.

    A batch past `most_batch`, by default the usual one, is taken only where no other fits. So is a layout that
    leaves no margin of memory, unless the user has chosen the recompute.
    """
    gpu, shape, max_batch = platforms[0].gpu, shape_of(job), max_batch or usual_batch(job)
    legal = layouts(job, fixed, gpu_count * gpu.devices_per_card, gpu.devices_per_node, max_batch)
    if not len(legal.tp):
        return None
    memories = [memory_of(shape, legal, platform, fixed.recompute) for platform in platforms]
    fitting = np.array([fits(memory, gpu) for memory in memories])
    fitting = _preferring(fitting, legal.global_batch <= max_batch)
    if not fixed.recompute:
        fitting = _preferring(fitting, ~np.array([is_tight(memory, gpu) for memory in memories]))
    chosen = np.flatnonzero(fitting.any(axis=0)) if fitting.any() else [memories[0].peak.argmin()]
    recomputed = np.array([memory.recomputed[chosen] for memory in memories])
    return Options(shape, platforms, legal.take(chosen), recomputed, fitting[:, chosen])


def _preferring(fitting: Values, wanted: Values) -> Values:
    return both if (both := fitting & wanted).any() else fitting
