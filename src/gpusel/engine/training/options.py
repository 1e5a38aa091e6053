"""The layouts that a cluster may use on one GPU type."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gpusel.engine.arrays import Values
from gpusel.engine.training.layout import TrainingLayout, layouts, usual_batch
from gpusel.engine.training.memory import Memory, fits, habits_of, is_tight, memory_after_savings
from gpusel.engine.training.shape import Shape, shape_of
from gpusel.engine.training.space import SearchSpace
from gpusel.engine.training.work import TrainingWork, work_of
from gpusel.specs.training import Fixed, Job, Platform


class Options(NamedTuple):
    """Frameworks on one GPU differ here only in the memory they take, so they share the counting of work."""

    shape: Shape
    platforms: Sequence[Platform]
    layouts: TrainingLayout
    recomputed: Values  # platforms x layouts
    allowed: Values  # the same

    @property
    def fit(self) -> bool:
        return bool(self.allowed.any())

    def take(self, index: Values) -> "Options":
        return self._replace(
            layouts=self.layouts.take(index), recomputed=self.recomputed[:, index], allowed=self.allowed[:, index]
        )

    def works(self) -> Iterator[TrainingWork]:
        """One for each platform."""
        work = work_of(self.shape, self.layouts, self.platforms[0], recomputed=0.0)
        return (work._replace(recomputed=recomputed) for recomputed in self.recomputed)


def options(
    job: Job, fixed: Fixed, platforms: Sequence[Platform], gpu_count: int, max_batch: int | None = None
) -> Options | None:
    """Those allowed on one cluster; failing that, the one that comes nearest to fitting. None where none is legal."""
    gpu = platforms[0].gpu
    max_batch = max_batch or usual_batch(job)
    legal = layouts(job, fixed, gpu_count * gpu.devices_per_card, gpu.devices_per_node, max_batch)
    space = SearchSpace(shape_of(job), legal, gpu.devices_per_node)
    if not space:
        return None
    screened = screen(space, fixed, platforms, max_batch)
    if screened.fit:
        return screened.take(screened.allowed.any(axis=0))
    footprint = space.footprint(habits_of(job, platforms[0].framework))
    nearest = memory_after_savings(footprint, gpu, fixed.recompute).peak.argmin()
    return screened.take([nearest])


def screen(space: SearchSpace, fixed: Fixed, platforms: Sequence[Platform], max_batch: int) -> Options:
    """All the layouts of the space, of which each size is allowed those that fit and are the most sober.

    A size goes past `max_batch` only where nothing else fits, and then by as little as it can: a larger batch is
    always faster, so a free choice would reward it. After that, a layout with no margin of memory is allowed only
    where none has one, or where the user has chosen the recompute.
    """
    gpu = platforms[0].gpu
    memories = _memories(space, fixed, platforms)
    allowed = np.array([fits(memory, gpu) for memory in memories])

    held_to = np.maximum(space.layouts.global_batch, max_batch)
    min_held_to = space.by_size.minimum(np.where(allowed.any(axis=0), held_to, np.inf))
    allowed &= held_to == min_held_to

    if not fixed.recompute:
        with_margin = allowed & ~np.array([is_tight(memory, gpu) for memory in memories])
        size_has_margin = space.by_size.maximum(with_margin.any(axis=0))
        allowed = with_margin | (allowed & ~size_has_margin)

    recomputed = np.array([memory.recomputed for memory in memories])
    return Options(space.shape, platforms, space.layouts, recomputed, allowed)


def _memories(space: SearchSpace, fixed: Fixed, platforms: Sequence[Platform]) -> list[Memory]:
    """One for each platform; those that take the same memory share one."""
    all_habits = [habits_of(space.shape.job, platform.framework) for platform in platforms]
    memories = {
        habits: memory_after_savings(space.footprint(habits), platforms[0].gpu, fixed.recompute)
        for habits in set(all_habits)
    }
    return [memories[habits] for habits in all_habits]
