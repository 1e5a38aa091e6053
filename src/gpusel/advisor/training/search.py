"""The best layout for each size of cluster, on one GPU type."""

import math
from functools import cached_property
from typing import NamedTuple

from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.sizes import doublings, sizes
from gpusel.engine.training.fastest import Timed, contenders, fastest_by_size
from gpusel.engine.training.layout import TrainingLayout
from gpusel.engine.training.memory import room_bytes, state_bytes
from gpusel.engine.training.options import Options, options, screen
from gpusel.engine.training.shape import shape_of
from gpusel.engine.training.space import search_space
from gpusel.engine.training.work import peak_tokens_per_s_per_gpu
from gpusel.evidence.training.platform import constants_of, platform_of
from gpusel.specs.training import Platform

_TOP_SPAN = 8  # the sizes from the limit down by this factor are timed first; it changes no answer


class TimedLayout(NamedTuple):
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
        """The job's own tokens a second, which its cost and its energy follow."""
        return self.tokens_per_s_per_gpu * self.useful_share

    @property
    def tokens_per_s(self) -> float:
        return self.useful_per_gpu * self.gpu_count

    @property
    def global_batch(self) -> int:
        return int(self.layout.global_batch)


class Search:
    """Nothing here reads the deadline, the limits or the objective; they only choose among its runs."""

    def __init__(self, query: TrainQuery, pricing: Pricing) -> None:
        self.query = query
        self.pricing = pricing
        self.gpu = gpu = pricing.gpu
        self._platforms = [
            platform_of(gpu, framework, query.job.precision, query.network_gbit_per_s) for framework in query.frameworks
        ]
        self._constants = [constants_of(gpu, framework) for framework in query.frameworks]
        self._options: dict[int, Options | None] = {}
        self._runs: dict[int, TimedLayout] = {}  # that fit

    @cached_property
    def sizes(self) -> list[int]:
        return sizes(self.gpu, self.query.fixed, self.pricing.block, self.pricing.minimum)

    def at(self, gpu_count: int) -> TimedLayout | None:
        """The fastest that fits, or else the nearest to fitting. None where no layout is legal."""
        if gpu_count in self._runs:
            return self._runs[gpu_count]
        choices = self._options_at(gpu_count)
        if choices is None:
            return None
        if not choices.fit:
            (nearest,) = choices.layouts.singly()
            return TimedLayout(gpu_count, self._platforms[0], nearest, tokens_per_s_per_gpu=0)
        (run,) = self._timed(choices)
        return run

    def fits(self, gpu_count: int) -> bool:
        if gpu_count in self._runs:
            return True
        choices = self._options_at(gpu_count)
        return choices is not None and choices.fit

    def comparable_runs(self) -> list[TimedLayout]:
        """One for each size that fits and keeps to the batch, smallest first; none where it fits on no cluster.

        A larger batch is always faster, so a size that needs one cannot be weighed against those that do not.
        Where every size needs one, these are the sizes that need the least.
        """
        if runs := self._at_each(self.sizes, may_exceed_batch=False):
            return runs
        runs = self._at_each(self.sizes, may_exceed_batch=True)
        least_batch = min((run.global_batch for run in runs), default=0)
        return [run for run in runs if run.global_batch == least_batch]

    def fast_runs(self, tokens_per_s: float, max_cards: int) -> list[TimedLayout]:
        """Comparable runs, among which are the fastest within `max_cards` and all within it that reach this speed.

        It saves timing the smaller sizes where they could do neither, even at the GPU's peak.
        """
        top = 2 ** math.ceil(math.log2(max(max_cards, 1)))  # a power of two, so that GPUs can share their layouts
        bottom = top // _TOP_SPAN
        ceiling_below = bottom * peak_tokens_per_s_per_gpu(shape_of(self.query.job), self.gpu)
        if ceiling_below < tokens_per_s:
            runs = self._at_each([count for count in self.sizes if bottom <= count <= top], may_exceed_batch=False)
            if any(run.gpu_count <= max_cards and run.tokens_per_s > ceiling_below for run in runs):
                return runs
        return self.comparable_runs()

    def fewest(self) -> TimedLayout | None:
        """At any batch. None where it fits on no cluster."""
        for gpu_count in self._might_be_fewest():
            if self.fits(gpu_count):
                return self.at(gpu_count)
        return None

    def largest(self) -> TimedLayout | None:
        for gpu_count in reversed(self.sizes):
            if run := self.at(gpu_count):
                return run
        return None

    def _might_be_fewest(self) -> list[int]:
        card_bytes = room_bytes(self.gpu) * self.gpu.devices_per_card
        least_bytes = state_bytes(shape_of(self.query.job))
        possible = [count for count in self.sizes if count * card_bytes >= least_bytes]
        # Memory falls as a cluster grows, unless a fixed batch rules some sizes out.
        if self.query.fixed.global_batch:
            return possible
        for enough in doublings(self.sizes):
            if enough in possible and self.fits(enough):
                return [count for count in possible if enough / 2 < count <= enough]
        return []

    def _options_at(self, gpu_count: int) -> Options | None:
        if gpu_count not in self._options:
            query = self.query
            self._options[gpu_count] = options(query.job, query.fixed, self._platforms, gpu_count, query.max_batch)
        return self._options[gpu_count]

    def _at_each(self, gpu_counts: list[int], may_exceed_batch: bool) -> list[TimedLayout]:
        """What `at` gives for each size that fits, worked out for all of them together."""
        query, gpu = self.query, self.gpu
        device_counts = tuple(count * gpu.devices_per_card for count in gpu_counts)
        max_batch = query.fixed.global_batch or query.max_batch
        space = search_space(query.job, query.fixed, device_counts, gpu.devices_per_node, max_batch, may_exceed_batch)
        if not space:
            return []
        choices = screen(space, query.fixed, self._platforms, max_batch)
        if not choices.fit:
            return []
        return self._timed(contenders(space, choices, self._constants))

    def _timed(self, choices: Options) -> list[TimedLayout]:
        runs = [self._run(timed) for timed in fastest_by_size(choices, self._constants)]
        self._runs.update({run.gpu_count: run for run in runs})
        return runs

    def _run(self, timed: Timed) -> TimedLayout:
        layout, job_tokens = timed.layout, self.query.tokens
        step_tokens = layout.global_batch * self.query.job.seq_len
        return TimedLayout(
            gpu_count=layout.devices // self.gpu.devices_per_card,
            platform=timed.platform,
            layout=layout,
            tokens_per_s_per_gpu=timed.tokens_per_s_per_gpu,
            useful_share=min(job_tokens / step_tokens, 1.0) if job_tokens else 1.0,
        )
