"""What is trained, how, and on what."""

from typing import Literal, NamedTuple

from gpusel.specs.base import Spec
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model

Method = Literal["full", "lora", "qlora"]
TrainingPrecision = Literal["bf16", "fp8"]
Framework = Literal["megatron", "fsdp", "deepspeed"]
Sharding = Literal["none", "zero1", "zero2", "zero3"]  # in the order of ZeRO's stages
Recompute = Literal["none", "selective", "full"]

MAX_TRAINING_GPUS = 16_384
DEFAULT_LORA_RANK = 16


class Job(NamedTuple):
    """All that decides the work for one token."""

    model: Model
    method: Method
    precision: TrainingPrecision
    seq_len: int
    lora_rank: int = DEFAULT_LORA_RANK
    data_parallel_only: bool = False  # unless the user fixes another degree


class Fixed(NamedTuple):
    """What the user fixed; None is left to the search. Batches count sequences."""

    tp: int | None = None
    pp: int | None = None
    cp: int | None = None
    ep: int | None = None
    micro_batch: int | None = None
    global_batch: int | None = None
    sharding: Sharding | None = None
    recompute: Recompute | None = None


class Platform(NamedTuple):
    """A framework on a GPU type: a cluster but for its size."""

    gpu: GPU
    framework: Framework
    network_gbit_per_s: float
    bf16_flop_per_s: float  # of one device's best matrix product
    matmul_flop_per_s: float  # the same in the job's precision


class MeasuredRun(NamedTuple):
    """A published training run."""

    source: str
    gpu: str
    gpu_count: int
    model: str
    method: Method
    precision: TrainingPrecision
    framework: Framework
    seq_len: int
    fixed: Fixed  # as far as the source says
    tokens_per_s_per_gpu: float | None
    peak_memory_gib: float | None


class RunSource(Spec):
    measured_by: str
    where: str
    licence: str
    tuned: bool = False  # by a GPU's vendor, or for a contest
    note: str | None = None
