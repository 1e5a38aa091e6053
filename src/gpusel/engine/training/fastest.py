"""The fastest layout of each size of cluster. Only layouts that cannot be the fastest go untimed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gpusel.engine.arrays import Values
from gpusel.engine.training.layout import TrainingLayout
from gpusel.engine.training.options import Options
from gpusel.engine.training.space import BySize, SearchSpace
from gpusel.engine.training.step import TrainingConstants, redone_share, step_of, tokens_per_s_per_gpu
from gpusel.engine.training.work import work_of
from gpusel.specs.training import Platform

_ROUNDING = 1e-9


class Timed(NamedTuple):
    platform: Platform
    layout: TrainingLayout
    tokens_per_s_per_gpu: float


def fastest_by_size(options: Options, constants: Sequence[TrainingConstants]) -> list[Timed]:
    """Every size among the options must have one that is allowed. `constants` has an entry for each platform."""
    rates = rates_of(options, constants)
    best = BySize(options.layouts.devices).best(rates.max(axis=0))
    best_rates = rates[:, best]
    platforms = [options.platforms[index] for index in best_rates.argmax(axis=0)]
    return list(map(Timed, platforms, options.layouts.take(best).singly(), best_rates.max(axis=0).tolist()))


def contenders(space: SearchSpace, options: Options, constants: Sequence[TrainingConstants]) -> Options:
    """Those of the space's options whose ceiling reaches the real speed of another layout of the same size."""
    ceilings = ceilings_of(space, options, constants).max(axis=0)
    # A ceiling flatters ZeRO-2 and ZeRO-3 most, so the best of the others is timed too.
    lightly_sharded = np.where(space.layouts.zero <= 1, ceilings, 0.0)
    promising = np.concatenate([space.by_size.best(ceilings), space.by_size.best(lightly_sharded)])
    of_any, of_lightly_sharded = np.split(rates_of(options.take(promising), constants).max(axis=0), 2)
    to_beat = space.by_size.spread(np.maximum(of_any, of_lightly_sharded))
    return options.take(np.flatnonzero(ceilings > to_beat * (1 - _ROUNDING)))


def rates_of(options: Options, constants: Sequence[TrainingConstants]) -> Values:
    """Tokens a second on each GPU, as platforms x layouts; 0 for those that are not allowed."""
    rates = list(map(tokens_per_s_per_gpu, options.works(), constants))
    return np.where(options.allowed, rates, 0.0)


def ceilings_of(space: SearchSpace, options: Options, constants: Sequence[TrainingConstants]) -> Values:
    """No less than `rates_of` gives, for far less work: each sort of micro-batch is timed once for all sizes.

    It leaves out the exchange of gradients, the pipeline's sends and the optimiser. ZeRO-3 is held to the time that
    its weights take on the smallest cluster of several nodes, since a ring only slows as it spans more of them.
    """
    sorts = space.micro_batch_sorts
    none_and_full = np.array([[0.0], [1.0]])
    work = work_of(space.shape, sorts.smallest, options.platforms[0], recomputed=none_and_full)
    one_micro_batch = work._replace(
        micro_batches=1, bubble=0, node_doublings=0, pipeline_s=0, sharding_s=0, sync_s=0, optimizer_s=0
    )
    # Seconds from here on are for one token on one GPU.
    tokens_per_gpu = work.tokens_per_gpu / work.micro_batches
    gathering_s = np.where(sorts.gathers_across_nodes, work.sharding_s / tokens_per_gpu, 0.0)[sorts.of_layout]
    ceilings = []
    for platform_constants, recomputed in zip(constants, options.recomputed, strict=True):
        plain_s, with_full_recompute_s = step_of(one_micro_batch, platform_constants).seconds / tokens_per_gpu
        redoing_s = with_full_recompute_s - plain_s
        busy_s = plain_s[sorts.of_layout] + redone_share(recomputed, platform_constants) * redoing_s[sorts.of_layout]
        idle_share = space.bubble_share + platform_constants.stragglers * space.node_doublings
        ceilings.append(1 / (np.maximum(busy_s, gathering_s) * (1 + idle_share)))
    return np.where(options.allowed, ceilings, 0.0)
