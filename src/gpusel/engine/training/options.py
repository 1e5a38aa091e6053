"""The layouts of one cluster that are worth timing."""

from typing import NamedTuple

from gpusel.engine.arrays import Values
from gpusel.engine.training.layout import Layout, layouts
from gpusel.engine.training.memory import fits, memory_of
from gpusel.engine.training.shape import Shape, shape_of
from gpusel.engine.training.work import Work, work_of
from gpusel.specs.training import Fixed, Job, Platform


class Options(NamedTuple):
    shape: Shape
    platform: Platform
    layouts: Layout
    recomputed: Values
    fit: bool

    def work(self) -> Work:
        return work_of(self.shape, self.layouts, self.platform, self.recomputed)


def options(job: Job, fixed: Fixed, platform: Platform, gpu_count: int) -> Options | None:
    """Those that fit; failing that, the one that comes nearest. None where no layout is legal."""
    gpu, shape = platform.gpu, shape_of(job)
    legal = layouts(job, fixed, gpu_count * gpu.devices_per_card, gpu.devices_per_node)
    if not len(legal.tp):
        return None
    memory = memory_of(shape, legal, platform, fixed.recompute)
    fitting = fits(memory, gpu).nonzero()[0]
    chosen = fitting if len(fitting) else [memory.peak.argmin()]
    return Options(shape, platform, legal.take(chosen), memory.recomputed[chosen], len(fitting) > 0)
