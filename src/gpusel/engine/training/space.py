"""The layouts of one or many sizes of cluster, with all that is the same for them on every GPU."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from gpusel.engine.arrays import Values
from gpusel.engine.training.layout import TrainingLayout, layouts_of_sizes
from gpusel.engine.training.memory import Footprint, Habits, footprint_of
from gpusel.engine.training.shape import Shape, shape_of
from gpusel.engine.training.work import node_doublings
from gpusel.specs.training import Fixed, Job


class BySize:
    """Compares a figure among the layouts of each size, which lie side by side in an array."""

    def __init__(self, devices: Values) -> None:
        self._starts = np.flatnonzero(np.diff(devices, prepend=0))
        self._lengths = np.diff(self._starts, append=len(devices))

    def maximum(self, figures: Values) -> Values:
        """For each layout, the greatest figure of its size."""
        return self.spread(np.maximum.reduceat(figures, self._starts))

    def minimum(self, figures: Values) -> Values:
        return self.spread(np.minimum.reduceat(figures, self._starts))

    def best(self, figures: Values) -> Values:
        """For each size, the index of the first layout that has its greatest figure."""
        equal_best = np.flatnonzero(figures == self.maximum(figures))
        return equal_best[np.searchsorted(equal_best, self._starts)]

    def spread(self, one_per_size: Values) -> Values:
        return np.repeat(one_per_size, self._lengths)


class MicroBatchSorts(NamedTuple):
    """Layouts that split the model alike and have the same micro-batch do the same work on it, at any size."""

    smallest: TrainingLayout  # of each sort, the layout with the fewest devices
    gathers_across_nodes: Values  # of each sort: ZeRO-3 over more than a node makes a sort of its own
    of_layout: Values  # the index of each layout's sort


class SearchSpace:
    def __init__(self, shape: Shape, layouts: TrainingLayout, devices_per_node: int) -> None:
        self.shape = shape
        self.layouts = layouts
        self.by_size = BySize(layouts.devices)
        self._devices_per_node = devices_per_node
        self._footprints: dict[Habits, Footprint] = {}

    def __len__(self) -> int:
        return len(self.layouts.devices)

    def footprint(self, habits: Habits) -> Footprint:
        if habits not in self._footprints:
            self._footprints[habits] = footprint_of(self.shape, self.layouts, habits)
        return self._footprints[habits]

    @cached_property
    def micro_batch_sorts(self) -> MicroBatchSorts:
        layouts = self.layouts
        gathers = (layouts.zero == 3) & (layouts.devices / layouts.pp > self._devices_per_node)
        traits = np.array([layouts.tp, layouts.pp, layouts.cp, layouts.ep, layouts.micro_batch, gathers], dtype=int)
        keys = np.ravel_multi_index(tuple(traits), traits.max(axis=1) + 1)
        _, first, of_layout = np.unique(keys, return_index=True, return_inverse=True)
        return MicroBatchSorts(smallest=layouts.take(first), gathers_across_nodes=gathers[first], of_layout=of_layout)

    @cached_property
    def bubble_share(self) -> Values:
        """Of the time that a stage works."""
        return self.layouts.bubble(self.shape.job.model.layer_count) / self.layouts.micro_batches

    @cached_property
    def node_doublings(self) -> Values:
        return node_doublings(self.layouts, self._devices_per_node)


@lru_cache(maxsize=4)  # most GPUs come in nodes of the same size, and a space can take tens of megabytes
def search_space(
    job: Job, fixed: Fixed, device_counts: tuple[int, ...], devices_per_node: int, max_batch: int, may_exceed: bool
) -> SearchSpace:
    """It has the layouts whose batch is past `max_batch` only if it `may_exceed` that."""
    legal = layouts_of_sizes(job, fixed, device_counts, devices_per_node, max_batch)
    if not may_exceed:
        legal = legal.take(legal.global_batch <= max_batch)
    return SearchSpace(shape_of(job), legal, devices_per_node)
