"""How devices share a model and a batch, and which ways are legal."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import NamedTuple, get_args

import numpy as np

from gpusel.engine.arrays import Values, floor, maximum, minimum, where
from gpusel.engine.layout import splits
from gpusel.specs.model import Model
from gpusel.specs.training import Fixed, Job, Sharding

SHARDINGS: tuple[Sharding, ...] = get_args(Sharding)
MAX_INTERLEAVED_CHUNKS = 8  # chunks of layers on one device
LARGE_MODEL_PARAMETERS = 100e9

_POWERS = tuple(2**n for n in range(9))
_STAGES = (1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 32)
_MAX_EP = 64
_SHORTEST_CP_PIECE = 2048  # tokens
_MAX_MICRO_BATCH_TOKENS = 2**15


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
        possible = minimum(maximum(floor(layers / self.pp / 2 + 0.5), 1), MAX_INTERLEAVED_CHUNKS)
        return where((self.pp > 1) & (self.micro_batches >= self.pp), possible, 1)

    def bubble(self, layers: int) -> Values:
        """The micro-batches for which a stage stands idle in each step."""
        return (self.pp - 1) / self.chunks(layers)

    def take(self, index: Values) -> "TrainingLayout":
        """Some of many layouts."""
        return TrainingLayout(*(getattr(self, field.name)[index] for field in fields(self)))

    def singly(self) -> list["TrainingLayout"]:
        """Many layouts one by one, in whole numbers."""
        columns = [getattr(self, field.name).astype(int).tolist() for field in fields(self)]
        return list(map(TrainingLayout, *columns))


class _Splits(NamedTuple):
    """Arrays, with an entry for each way to split the model."""

    tp: Values
    pp: Values
    cp: Values
    ep: Values


def spreads(model: Model, ep: int) -> bool:
    return ep == 1 or (model.experts is not None and model.experts.experts % ep == 0)


def usual_batch(job: Job) -> int:
    """In sequences. A larger batch is always faster, but past some size it stops teaching the model more."""
    if job.method != "full":
        tokens = 2**19
    elif job.model.text_parameters < LARGE_MODEL_PARAMETERS:
        tokens = 2**22
    else:
        tokens = 2**24
    return max(tokens // job.seq_len, 1)


@lru_cache(maxsize=256)
def layouts(
    job: Job, fixed: Fixed, devices: int, devices_per_node: int, max_batch: int | None = None
) -> TrainingLayout:
    """Every legal layout of one cluster that is worth trying, simplest first; there may be none."""
    return layouts_of_sizes(job, fixed, [devices], devices_per_node, max_batch or usual_batch(job))


def layouts_of_sizes(
    job: Job, fixed: Fixed, device_counts: Sequence[int], devices_per_node: int, max_batch: int
) -> TrainingLayout:
    """Those of one cluster after another.

    Where no batch is fixed, each takes the largest up to `max_batch`, or else the least that fills its pipelines.
    """
    degrees = _splits(job, fixed, devices_per_node)
    counts = np.array(device_counts)[:, None]
    forms_groups = counts % (degrees.tp * degrees.pp * degrees.cp) == 0
    spreads_experts = counts % (degrees.pp * degrees.ep) == 0
    size_index, split_index = np.nonzero(forms_groups & spreads_experts)

    # Three axes: a split on a cluster, the micro-batch, and the ZeRO stage.
    devices = np.array(device_counts, dtype=float)[size_index, None, None]
    tp, pp, cp, ep = (degree[split_index, None, None].astype(float) for degree in degrees)
    micro_batch = np.array(_micro_batch_choices(job, fixed), dtype=float)[:, None]
    sequences_at_once = micro_batch * devices / (tp * pp * cp)
    if fixed.global_batch:
        micro_batches = fixed.global_batch // sequences_at_once
        legal = fixed.global_batch % sequences_at_once == 0
    else:
        micro_batches = np.maximum(max_batch // sequences_at_once, pp)
        # A larger micro-batch is no reason to go past both the batch and a sequence for each device.
        legal = (sequences_at_once * pp <= np.maximum(max_batch, devices)) | bool(fixed.micro_batch)

    if fixed.sharding:
        zero = np.array([SHARDINGS.index(fixed.sharding)])
    else:
        zero = np.array([1, 2, 3])  # ZeRO-1 sends what plain data parallelism sends, and keeps less
        has_copies = tp * pp < devices
        can_shard = has_copies & ((zero == 3) | (pp == 1))  # pipelines keep whole gradients
        legal = legal & ((zero == 1) | can_shard)
        zero = np.where(has_copies, zero, 0)

    columns = np.broadcast_arrays(devices, tp, pp, cp, ep, micro_batch, micro_batches, zero)
    return TrainingLayout(*columns).take(legal)


def _micro_batch_choices(job: Job, fixed: Fixed) -> list[int]:
    return _or(fixed.micro_batch, [n for n in _POWERS if n == 1 or n * job.seq_len <= _MAX_MICRO_BATCH_TOKENS])


@lru_cache(maxsize=32)
def _splits(job: Job, fixed: Fixed, devices_per_node: int) -> _Splits:
    """Those that suit the model, whatever the size of the cluster."""
    model = job.model
    tps = [n for n in _POWERS if n <= devices_per_node]
    pps = list(_STAGES)
    cps = [n for n in _POWERS if n == 1 or job.seq_len >= n * _SHORTEST_CP_PIECE]
    eps = [n for n in _POWERS if n <= _MAX_EP]
    if job.method == "qlora":  # libraries for 4-bit training shard the data and the weights, but split no layer
        tps = pps = eps = [1]
    if job.data_parallel_only:
        tps = pps = cps = eps = [1]
    tps = [n for n in _or(fixed.tp, tps) if splits(model, n)]
    pps = [n for n in _or(fixed.pp, pps) if n <= model.layer_count]
    cps = [n for n in _or(fixed.cp, cps) if job.seq_len % n == 0]
    eps = [n for n in _or(fixed.ep, eps) if spreads(model, n)]
    pp, cp, tp, ep = np.meshgrid(pps, cps, tps, eps, indexing="ij")
    return _Splits(tp=tp.ravel(), pp=pp.ravel(), cp=cp.ravel(), ep=ep.ravel())


def _or(given: int | None, choices: list[int]) -> list[int]:
    return [given] if given else choices
