"""The best layout for each size of cluster, and the size that answers the question."""

from collections.abc import Iterable
from typing import NamedTuple

from gpusel.advisor.training.brief import Brief
from gpusel.advisor.training.sizes import doublings, sizes
from gpusel.engine.training.layout import Layout
from gpusel.engine.training.memory import room_bytes, state_bytes
from gpusel.engine.training.options import Options, options
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.step import tokens_per_s_per_gpu
from gpusel.engine.training.work import peak_tokens_per_s_per_gpu
from gpusel.evidence.training_platform import constants_of, platform_of
from gpusel.specs.gpu import GPU
from gpusel.specs.training import MAX_TRAINING_GPUS, Platform

_PATIENCE = 2  # doublings that bring no gain, before larger clusters are given up


class Run(NamedTuple):
    gpu_count: int
    platform: Platform
    layout: Layout
    tokens_per_s_per_gpu: float  # 0 where it does not fit

    @property
    def fits(self) -> bool:
        return self.tokens_per_s_per_gpu > 0

    @property
    def tokens_per_s(self) -> float:
        return self.tokens_per_s_per_gpu * self.gpu_count


def _cheapest(runs: list[Run]) -> Run:
    return max(runs, key=lambda run: (run.tokens_per_s_per_gpu, -run.gpu_count))


class Search:
    """On one kind of GPU. Each size is worked out once, over all its layouts together."""

    def __init__(self, brief: Brief, gpu: GPU) -> None:
        self.brief, self.gpu = brief, gpu
        self._platforms = [
            platform_of(gpu, framework, brief.job.precision, brief.network_gbit_per_s) for framework in brief.frameworks
        ]
        self._options: dict[int, Options | None] = {}
        self._runs: dict[int, Run | None] = {}

    def at(self, gpu_count: int) -> Run | None:
        """The fastest that fits, or else the nearest to fitting. None where no layout is legal."""
        if gpu_count not in self._runs:
            runs = self._timed(gpu_count)
            self._runs[gpu_count] = max(runs, key=lambda run: run.tokens_per_s_per_gpu, default=None)
        return self._runs[gpu_count]

    def fits(self, gpu_count: int) -> bool:
        found = self._options_at(gpu_count)
        return found is not None and found.fit

    def fewest(self) -> Run | None:
        """None where it fits on no cluster."""
        every = self.sizes()
        room = room_bytes(self.gpu) * self.gpu.devices_per_card
        state = state_bytes(shape_of(self.brief.job))
        possible = [n for n in every if n * room >= state]
        enough = next((n for n in doublings(every) if n in possible and self.fits(n)), 0)
        # Memory falls as a cluster grows, unless a fixed batch rules some sizes out.
        tried = possible if self.brief.fixed.global_batch else [n for n in possible if enough / 2 < n <= enough]
        return next((self.at(n) for n in tried if self.fits(n)), None)

    def largest(self) -> Run | None:
        return next(filter(None, map(self.at, reversed(self.sizes()))), None)

    def fastest(self, most: int) -> Run | None:
        """The largest sizes may have awkward factors, so some smaller ones are tried too."""
        within = self.sizes(most)
        tried = within if self.brief.fixed.global_batch else [*doublings(within)[-2:], *within[-3:]]
        return max(self._fitting(sorted(tried)), key=lambda run: run.tokens_per_s, default=None)

    def in_time(self, fewest: int, most: int) -> Run | None:
        """The cheapest cluster that meets the deadline, or the smallest if that is the objective.

        A job's cost follows the speed of each GPU, which rises while more GPUs free memory and then falls.
        """
        needed = self.brief.needed_tokens_per_s
        at_peak = needed / peak_tokens_per_s_per_gpu(shape_of(self.brief.job), self.gpu)
        within = self.sizes(most)
        possible = [n for n in within if n >= max(fewest, at_peak)]
        probed = self._climb([n for n in doublings(within) if n in possible])
        quickest = max((run.tokens_per_s_per_gpu for run in probed), default=0)
        met = [run for run in probed if run.tokens_per_s >= needed]
        below = (n for n in possible if n * quickest >= needed and (not met or n < met[0].gpu_count))
        between = next((run for run in self._fitting(below) if run.tokens_per_s >= needed), None)
        found = [between, *met] if between else met
        if not found or self.brief.objective == "gpu-count":
            return next(iter(found), None)
        # A factor of three allows pipelines that share the layers and the head more evenly.
        near = _cheapest(found).gpu_count
        thirds = [3 * n for n in doublings(within) if 3 * n in possible and near / 2 < 3 * n < near * 2]
        return _cheapest([*found, *(run for run in self._fitting(thirds) if run.tokens_per_s >= needed)])

    def _climb(self, counts: list[int]) -> list[Run]:
        runs, best, idle = [], 0.0, 0
        for run in self._fitting(counts):
            runs.append(run)
            idle = 0 if run.tokens_per_s_per_gpu > best else idle + 1
            best = max(best, run.tokens_per_s_per_gpu)
            settled = idle >= _PATIENCE or self.brief.objective == "gpu-count"
            if settled and run.tokens_per_s >= self.brief.needed_tokens_per_s:
                break
        return runs

    def _fitting(self, counts: Iterable[int]) -> Iterable[Run]:
        return (run for run in map(self.at, counts) if run and run.fits)

    def sizes(self, most: int = MAX_TRAINING_GPUS) -> list[int]:
        limits = self.brief.limits
        return sizes(self.gpu, self.brief.fixed, limits.whole_nodes or bool(limits.budget_usd), most)

    def _options_at(self, gpu_count: int) -> Options | None:
        if gpu_count not in self._options:
            self._options[gpu_count] = options(self.brief.job, self.brief.fixed, self._platforms, gpu_count)
        return self._options[gpu_count]

    def _timed(self, gpu_count: int) -> Iterable[Run]:
        """The best layout under each framework."""
        found = self._options_at(gpu_count)
        if found and not found.fit:
            yield Run(gpu_count, self._platforms[0], found.layouts.one(0), 0)
        elif found:
            for platform, work, fitting in zip(self._platforms, found.works(), found.fitting, strict=True):
                rates = fitting * tokens_per_s_per_gpu(work, constants_of(self.gpu, platform.framework))
                best = rates.argmax()
                yield Run(gpu_count, platform, found.layouts.one(best), float(rates[best]))
