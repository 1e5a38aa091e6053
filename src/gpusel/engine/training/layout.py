"""How devices share a model and a batch, and which ways are legal."""

from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import get_args

import numpy as np

from gpusel.engine.arrays import Values, floor, maximum, minimum, where
from gpusel.engine.layout import splits
from gpusel.specs.model import Model
from gpusel.specs.training import Fixed, Job, Sharding

SHARDINGS: tuple[Sharding, ...] = get_args(Sharding)
MOST_INTERLEAVED = 8  # chunks of layers on one device
LARGE_MODEL_PARAMETERS = 100e9

_POWERS = tuple(2**n for n in range(9))
_STAGES = (1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 32)
_MOST_EP = 64
_SHORTEST_CP_PIECE = 2048  # tokens
_MOST_MICRO_BATCH_TOKENS = 2**15


@dataclass(frozen=True, eq=False)  # arrays have no hash, so caches go by identity
class TrainingLayout:
    """Neighbours form TP groups, then CP, then DP, then PP. EP is folded over one stage's devices."""

    devices: Values
    tp: Values
    pp: Values
    cp: Values
    ep: Values
    micro_batch: Values
    micro_batches: Values  # that each pipeline runs in one step
    zero: Values  # the ZeRO stage

    @cached_property
    def dp(self) -> Values:
        return self.devices / (self.tp * self.pp * self.cp)

    @property
    def global_batch(self) -> Values:
        return self.micro_batch * self.micro_batches * self.dp

    @cached_property
    def copies(self) -> Values:
        """Devices that need the same weights, among which ZeRO shards."""
        return self.dp * self.cp

    @cached_property
    def expert_shards(self) -> Values:
        """Experts are handed out whole under EP, and split like any matrix without it."""
        return where(self.ep > 1, self.ep, self.tp)

    @cached_property
    def expert_copies(self) -> Values:
        return self.devices / (self.pp * self.expert_shards)

    def tokens(self, seq_len: int) -> Values:
        """Of one micro-batch, on one TP group."""
        return self.micro_batch * seq_len / self.cp

    def chunks(self, layers: int) -> Values:
        """Interleaved pieces of about two layers on each stage; it takes a full pipeline to interleave."""
        possible = minimum(maximum(floor(layers / self.pp / 2 + 0.5), 1), MOST_INTERLEAVED)
        return where((self.pp > 1) & (self.micro_batches >= self.pp), possible, 1)

    def take(self, index: Values) -> "TrainingLayout":
        """Some of many layouts."""
        return TrainingLayout(*(getattr(self, field.name)[index] for field in fields(self)))

    def one(self, index: int) -> "TrainingLayout":
        return TrainingLayout(*(int(getattr(self, field.name)[index]) for field in fields(self)))


def spreads(model: Model, ep: int) -> bool:
    return ep == 1 or (model.experts is not None and model.experts.experts % ep == 0)


def usual_batch(job: Job) -> int:
    """In sequences. A larger batch is always faster, but past some size it stops teaching the model more."""
    pretraining = 2**24 if job.model.text_parameters >= LARGE_MODEL_PARAMETERS else 2**22
    return max((pretraining if job.method == "full" else 2**19) // job.seq_len, 1)


@lru_cache(maxsize=256)
def layouts(
    job: Job, fixed: Fixed, devices: int, devices_per_node: int, max_batch: int | None = None
) -> TrainingLayout:
    """Every legal layout that is worth trying, simplest first; there may be none.

    Where no batch is fixed, each takes the largest up to `most_batch`, or else the least that fills its pipelines.
    """
    grids = _grids(job, fixed, devices, devices_per_node)
    micro = [n for n in _POWERS if n == 1 or n * job.seq_len <= _MOST_MICRO_BATCH_TOKENS]
    # ZeRO-1 sends what plain data parallelism sends, and keeps less.
    stages = [SHARDINGS.index(fixed.sharding)] if fixed.sharding else [1, 2, 3]
    grid, micro_batch, zero = (
        axis.ravel() for axis in np.meshgrid(range(len(grids)), _or(fixed.micro_batch, micro), stages, indexing="ij")
    )
    tp, pp, cp, ep = np.array(grids, dtype=float).reshape(-1, 4)[grid.astype(int)].T
    at_once = micro_batch * devices / (tp * pp * cp)
    if fixed.global_batch:
        micro_batches, legal = fixed.global_batch // at_once, fixed.global_batch % at_once == 0
    else:
        batch = max_batch or usual_batch(job)
        micro_batches = np.maximum(batch // at_once, pp)
        legal = (at_once * pp <= max(batch, devices)) | bool(fixed.micro_batch)
    if not fixed.sharding:
        alone = tp * pp == devices
        zero = np.where(alone & (zero == 1), 0, zero)
        legal &= (zero < 2) | (~alone & ((zero == 3) | (pp == 1)))  # pipelines keep whole gradients
    found = TrainingLayout(np.full(len(tp), float(devices)), tp, pp, cp, ep, 1.0 * micro_batch, micro_batches, zero)
    return found.take(legal)


def _grids(job: Job, fixed: Fixed, devices: int, devices_per_node: int) -> list[tuple[int, int, int, int]]:
    """TP, PP, CP and EP."""
    model = job.model
    # Libraries for 4-bit training shard the data and the weights, but split no layer.
    powers, stages = ((1,), (1,)) if job.method == "qlora" else (_POWERS, _STAGES)
    tps = [n for n in _or(fixed.tp, [n for n in powers if n <= devices_per_node]) if splits(model, n)]
    pps = [n for n in _or(fixed.pp, list(stages)) if n <= model.layer_count]
    cps = _or(fixed.cp, [n for n in _POWERS if n == 1 or job.seq_len >= n * _SHORTEST_CP_PIECE])
    eps = [n for n in _or(fixed.ep, [n for n in powers if n <= _MOST_EP]) if spreads(model, n)]
    return [
        (tp, pp, cp, ep)
        for pp in pps
        for cp in cps
        for tp in tps
        if devices % (tp * pp * cp) == 0 and job.seq_len % cp == 0
        for ep in eps
        if devices // pp % ep == 0
    ]


def _or(given: int | None, choices: list[int]) -> list[int]:
    return [given] if given else choices
