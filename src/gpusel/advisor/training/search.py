"""The best layout for each size of cluster, and the size that answers the question."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.sizes import doublings, sizes
from gpusel.engine.arrays import Values, minimum
from gpusel.engine.training.layout import TrainingLayout
from gpusel.engine.training.memory import room_bytes, state_bytes
from gpusel.engine.training.options import Options, options
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.step import tokens_per_s_per_gpu
from gpusel.engine.training.work import peak_tokens_per_s_per_gpu
from gpusel.evidence.training.platform import constants_of, platform_of
from gpusel.specs.gpu import GPU
from gpusel.specs.training import MAX_TRAINING_GPUS, Platform

SAME_COST = 0.03  # a saving below this is far inside our error, and no reason for a larger cluster
_PATIENCE = 2  # doublings that bring no gain, before larger clusters are given up


class Run(NamedTuple):
    gpu_count: int
    platform: Platform
    layout: TrainingLayout
    tokens_per_s_per_gpu: float  # 0 where it does not fit
    useful_share: float = 1  # below 1 where one step is more than the whole job, which still takes that step

    @property
    def fits(self) -> bool:
        return self.tokens_per_s_per_gpu > 0

    @property
    def useful_per_gpu(self) -> float:
        """The job's own tokens a second, which its cost follows."""
        return self.tokens_per_s_per_gpu * self.useful_share

    @property
    def tokens_per_s(self) -> float:
        return self.useful_per_gpu * self.gpu_count


def _thriftiest(runs: list[Run]) -> Run:
    """The smallest of those that cost about the least."""
    best = max(run.useful_per_gpu for run in runs)
    return min((run for run in runs if run.useful_per_gpu * (1 + SAME_COST) >= best), key=lambda run: run.gpu_count)


class Search:
    """On one GPU type. Each size is worked out once, over all its layouts together."""

    def __init__(self, query: TrainQuery, gpu: GPU, block: int) -> None:
        self.query, self.gpu, self.block = query, gpu, block
        self._platforms = [
            platform_of(gpu, framework, query.job.precision, query.network_gbit_per_s) for framework in query.frameworks
        ]
        self._options: dict[int, Options | None] = {}
        self._runs: dict[int, Run | None] = {}

    def at(self, gpu_count: int) -> Run | None:
        """The fastest that fits, or else the nearest to fitting. None where no layout is legal."""
        if gpu_count not in self._runs:
            runs = self._timed(gpu_count)
            self._runs[gpu_count] = max(runs, key=lambda run: run.useful_per_gpu, default=None)
        return self._runs[gpu_count]

    def fits(self, gpu_count: int) -> bool:
        found = self._options_at(gpu_count)
        return found is not None and found.fit

    def fewest(self) -> Run | None:
        """None where it fits on no cluster."""
        every = self.sizes()
        room = room_bytes(self.gpu) * self.gpu.devices_per_card
        state = state_bytes(shape_of(self.query.job))
        possible = [n for n in every if n * room >= state]
        enough = next((n for n in doublings(every) if n in possible and self.fits(n)), 0)
        # Memory falls as a cluster grows, unless a fixed batch rules some sizes out.
        tried = possible if self.query.fixed.global_batch else [n for n in possible if enough / 2 < n <= enough]
        return next((self.at(n) for n in tried if self.fits(n)), None)

    def largest(self) -> Run | None:
        return next(filter(None, map(self.at, reversed(self.sizes()))), None)

    def fastest(self, most: int) -> Run | None:
        """The largest sizes may have awkward factors, so some smaller ones are tried too."""
        within = self.sizes(most)
        tried = within if self.query.fixed.global_batch else [*doublings(within)[-2:], *within[-3:]]
        return max(self._fitting(sorted(tried)), key=lambda run: run.tokens_per_s, default=None)

    def smallest_in_time(self, fewest: int, most: int) -> Run | None:
        """None where no cluster meets the deadline."""
        needed, (possible, probed) = self.query.needed_tokens_per_s, self._climb(fewest, most)
        quickest = max((run.useful_per_gpu for run in probed), default=0)
        met = next((run for run in probed if run.tokens_per_s >= needed), None)
        below = (n for n in possible if n * quickest >= needed and (not met or n < met.gpu_count))
        return next(self._in_time(below), met)

    def cheapest(self, smallest: Run, most: int) -> Run:
        """From the smallest that will do, the smallest that costs within `SAME_COST` of the least.

        A job's cost follows the speed of each GPU, which rises while more GPUs free memory and then falls.
        """
        possible, probed = self._climb(smallest.gpu_count, most)
        found = [smallest, *self._in_time(run.gpu_count for run in probed)]
        # A factor of three allows pipelines that share the layers and the head more evenly.
        thirds = [3 * n for n in doublings(self.sizes(most)) if 3 * n in possible]
        near = max(found, key=lambda run: run.useful_per_gpu).gpu_count
        found += self._in_time(n for n in thirds if near / 2 < n < near * 2)
        near = _thriftiest(found).gpu_count
        return _thriftiest([*found, *self._in_time(n for n in thirds if near / 2 <= n < near)])

    def _climb(self, fewest: int, most: int) -> tuple[list[int], list[Run]]:
        """The sizes that might meet any deadline, and their doublings for as long as those could gain."""
        needed, within = self.query.needed_tokens_per_s, self.sizes(most)
        at_peak = needed / peak_tokens_per_s_per_gpu(shape_of(self.query.job), self.gpu)
        possible = [n for n in within if n >= max(fewest, at_peak)]
        runs, best, idle = [], 0.0, 0
        for run in self._fitting(n for n in doublings(within) if n in possible):
            runs.append(run)
            idle = 0 if run.useful_per_gpu > best else idle + 1
            best = max(best, run.useful_per_gpu)
            if (idle >= _PATIENCE or self.query.objective == "gpu-count") and run.tokens_per_s >= needed:
                break
        return possible, runs

    def _in_time(self, counts: Iterable[int]) -> Iterator[Run]:
        return (run for run in self._fitting(counts) if run.tokens_per_s >= self.query.needed_tokens_per_s)

    def _fitting(self, counts: Iterable[int]) -> Iterable[Run]:
        return (run for run in map(self.at, counts) if run and run.fits)

    def sizes(self, most: int = MAX_TRAINING_GPUS) -> list[int]:
        return sizes(self.gpu, self.query.fixed, self.block, most)

    def _options_at(self, gpu_count: int) -> Options | None:
        if gpu_count not in self._options:
            query = self.query
            self._options[gpu_count] = options(query.job, query.fixed, self._platforms, gpu_count, query.max_batch)
        return self._options[gpu_count]

    def _timed(self, gpu_count: int) -> Iterable[Run]:
        """The best layout under each framework."""
        found = self._options_at(gpu_count)
        if found and not found.fit:
            yield Run(gpu_count, self._platforms[0], found.layouts.one(0), 0)
        elif found:
            useful = self._useful_share(found.layouts.global_batch)
            for platform, work, fitting in zip(self._platforms, found.works(), found.fitting, strict=True):
                rates = fitting * tokens_per_s_per_gpu(work, constants_of(self.gpu, platform.framework))
                best = (rates * useful).argmax()
                yield Run(gpu_count, platform, found.layouts.one(best), float(rates[best]), float(useful[best]))

    def _useful_share(self, global_batch: Values) -> Values:
        return minimum((self.query.tokens or math.inf) / (global_batch * self.query.job.seq_len), 1.0)


def choose_size(search: Search, max_cards: int, limited: bool) -> tuple[Run | None, Run | None]:
    """The row's cluster, and another that is worth weighing against it.

    Where nothing within the limits will do, it is the cluster that would, so the row can say what it takes.
    """
    query, fewest = search.query, search.fewest()
    if fewest is None:
        return search.largest(), None
    if query.wants_speed and limited:
        return search.fastest(max_cards) or fewest, None
    counts = query.objective == "gpu-count"
    if not query.deadline_hours:
        return fewest, search.cheapest(fewest, max_cards) if query.takes_fewest and not counts else None
    if smallest := search.smallest_in_time(fewest.gpu_count, max_cards):
        return (smallest, None) if counts else (search.cheapest(smallest, max_cards), smallest)
    unlimited = Search(replace(query, objective="gpu-count"), search.gpu, search.block)
    beyond = unlimited.smallest_in_time(fewest.gpu_count, MAX_TRAINING_GPUS) if max_cards < MAX_TRAINING_GPUS else None
    return beyond or search.fastest(MAX_TRAINING_GPUS) or fewest, None
