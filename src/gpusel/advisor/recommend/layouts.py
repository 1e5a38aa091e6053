"""The layouts that the search tries. None that a user could name is much better than the best of these."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from gpusel.engine.layout import splits
from gpusel.specs.deployment import MAX_DEVICES_PER_REPLICA, Engine, Layout, LayoutRequest, Setup
from gpusel.specs.model import Model
from gpusel.specs.precision import Precision

_WIDE_GROUPS = (12, 16, 24, 32, 40, 48, 64, 72)
_STAGES = (2, 3, 4, 5, 6, 8, 12, 16, 24, 32)
# Past this many times the devices that hold the weights, more pipeline stages add only room that goes unused.
_ROOMIEST = 6


def searched_layouts(setup: Setup, request: LayoutRequest, smallest: Layout) -> tuple[Layout, ...]:
    """Those that meet the request and that the engine can launch. They need not fit.

    `smallest` is what `fit` would name, which is always among them.
    """
    gpu = setup.gpu
    fewest = _weight_bytes(setup.model, setup.precision) / (gpu.device_memory_bytes * setup.memory_utilization)
    tried = _layouts(setup.model, setup.engine, request, gpu.devices_per_node, math.ceil(fewest))
    return tuple(dict.fromkeys([*tried, smallest]))


@lru_cache(maxsize=256)
def _weight_bytes(model: Model, precision: Precision) -> int:
    return model.weight_bytes(precision) - model.host_bytes


@lru_cache(maxsize=256)
def _layouts(model: Model, engine: Engine, request: LayoutRequest, per_node: int, fewest: int) -> tuple[Layout, ...]:
    fixed = {name: degree for name, degree in request._asdict().items() if degree and name != "gpu_count"}
    tried = []
    for tp in [request.tp] if request.tp else _group_sizes(per_node):
        for stage in _stages(model, tp, request, per_node):
            for pp in [request.pp] if request.pp else _depths(model, stage, per_node, fewest):
                layout = replace(stage, pp=pp)
                launched = layout.as_launched(engine).degrees
                # A degree that the user named is kept, even where the engine would widen it.
                launches = all(name in fixed or degree == launched[name] for name, degree in layout.degrees.items())
                if launches and fewest <= layout.devices <= MAX_DEVICES_PER_REPLICA:
                    tried.append(layout)
    return tuple(tried)


def _group_sizes(per_node: int) -> list[int]:
    beyond = [size for size in (2, 4, 8, *_WIDE_GROUPS) if size > per_node and size % per_node == 0]
    return [*range(1, per_node + 1), *beyond]


def _stages(model: Model, tp: int, request: LayoutRequest, per_node: int) -> Iterator[Layout]:
    """The ways to group the devices of one pipeline stage."""
    groups, eps = [1], [1]
    if model.experts and tp > 1:
        # Beyond a node, only the narrowest attention groups make up for the wider exchange.
        group_sizes = (1, 2, 4) if tp <= 2 * per_node else (1, 2)
        groups += [tp // size for size in group_sizes if tp % size == 0 and tp > size]
        eps = [1, tp] if tp > per_node else [ep for ep in (1, 2, 4, tp) if ep <= tp]
    for attention_dp in [request.attention_dp] if request.attention_dp else groups:
        for ep in [request.ep] if request.ep else dict.fromkeys(eps):
            all_reduces_far = tp > _widest_all_reduce(per_node) and (ep == 1 or attention_dp == 1)
            is_odd = tp <= per_node and per_node % tp and attention_dp > 1
            if splits(model, tp, ep, attention_dp) and (request.tp or not (all_reduces_far or is_odd)):
                yield Layout(tp=tp, ep=ep, attention_dp=attention_dp)


def _widest_all_reduce(per_node: int) -> int:
    return max(2 * per_node, 16)


def _depths(model: Model, stage: Layout, per_node: int, fewest: int) -> list[int]:
    is_plain = stage.ep in (1, stage.tp) and stage.attention_dp in (1, stage.tp)
    if stage.tp > max(per_node, 8) or not is_plain:
        return [1]
    most_devices = max(_ROOMIEST * fewest, per_node)
    depths = {pp for pp in _STAGES if stage.tp * pp <= most_devices}
    # A small fleet is one replica, and then each stage that it can do without counts.
    shallowest = math.ceil(fewest / stage.tp)
    depths |= {1, shallowest, shallowest + 1} if shallowest > 1 else {1}
    return sorted(pp for pp in depths if pp <= model.layer_count)
