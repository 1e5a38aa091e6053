"""How a model is served: the engine, the formats, and pools of replicas."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field

from gpusel.specs.base import Entry, Frozen, FrozenDict, Spec
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.specs.precision import KvPrecision, Precision, Support

MAX_DEVICES_PER_REPLICA = 256
MEMORY_UTILIZATION = 0.92
NETWORK_GBIT_PER_S = 400


Role = Literal["both", "prefill", "decode"]


class BatchLimits(Spec):
    from_gib: float  # of one device's memory
    requests: int
    tokens: int  # in one step
    not_on: tuple[str, ...] = ()  # architectures


class Engine(Entry):
    name: str
    command: str
    port: int
    flags: Frozen[str, str]
    kv_fp8: str  # its name for an 8-bit cache
    memory_share_of: Literal["total", "total_less_overhead", "free"]
    batch_limits: tuple[BatchLimits, ...]

    def limits(self, gpu: GPU) -> BatchLimits:
        gib = gpu.usable_memory_gib / gpu.devices_per_card
        return next(row for row in self.batch_limits if gib >= row.from_gib and gpu.architecture not in row.not_on)


class Architecture(Entry):
    """What software can do on one generation of hardware."""

    vendor: str
    engines: tuple[str, ...]
    formats: Frozen[Precision, Support]
    matmul_share: float | None = None  # of the BF16 peak: the mean of its GPUs that were measured
    matmul_tflops_at_1000_w: float | None = None  # the best of those, scaled to that power
    peak_tflops: float | None = None  # the highest dense BF16 peak among its GPUs
    unverified: tuple[str, ...] = ()  # engines and formats whose support was not confirmed
    cautions: Frozen[str, str] = Field(default_factory=FrozenDict)  # by format


@dataclass(frozen=True, slots=True)
class Layout:
    """The devices of one replica. `ep` and `attention_dp` regroup the tensor-parallel devices, and add none."""

    tp: int = 1
    pp: int = 1
    ep: int = 1
    attention_dp: int = 1

    def __post_init__(self) -> None:
        if min(self.tp, self.pp, self.ep, self.attention_dp) < 1 or self.tp % self.ep or self.tp % self.attention_dp:
            raise ValueError(f"{self!r} is impossible: ep and attention_dp must divide tp")

    @property
    def devices(self) -> int:
        return self.tp * self.pp

    @property
    def attention_tp(self) -> int:
        return self.tp // self.attention_dp

    @property
    def degrees(self) -> dict[str, int]:
        """As a row has them."""
        return {"tp": self.tp, "pp": self.pp, "ep": self.ep, "attention_dp": self.attention_dp}

    def as_launched(self, engine: Engine) -> "Layout":
        """Where an engine has only a switch for a degree, that degree spans all of TP."""
        ep, attention_dp = self.ep, self.attention_dp
        if ep > 1 and "ep" not in engine.flags:
            ep = self.tp
        if attention_dp > 1 and "attention_data_parallel" in engine.flags:
            attention_dp = self.tp
        return Layout(self.tp, self.pp, ep, attention_dp)

    def __str__(self) -> str:
        extras = {"PP": self.pp, "EP": self.ep, "DPA": self.attention_dp}
        return " ".join([f"TP{self.tp}", *(f"{name}{n}" for name, n in extras.items() if n > 1)])


class LayoutRequest(NamedTuple):
    """What the user fixed; None is left to the search."""

    gpu_count: int | None = None
    tp: int | None = None
    pp: int | None = None
    ep: int | None = None
    attention_dp: int | None = None


class Setup(NamedTuple):
    """A model and an engine on a GPU type: a deployment but for its pools."""

    model: Model
    gpu: GPU
    architecture: Architecture
    engine: Engine
    precision: Precision
    kv_precision: KvPrecision
    memory_utilization: float
    network_gbit_per_s: float


class Pool(NamedTuple):
    role: Role
    layout: Layout
    replicas: int = 1

    @property
    def devices(self) -> int:
        return self.layout.devices * self.replicas


class Deployment(NamedTuple):
    setup: Setup
    pools: tuple[Pool, ...]  # in the order that a request passes through them

    @classmethod
    def of(cls, setup: Setup, layout: Layout) -> "Deployment":
        """One replica, which both prefills and decodes."""
        return cls(setup, (Pool("both", layout),))

    @property
    def decode(self) -> Pool:
        """The pool that makes the output tokens."""
        return self.pools[-1]

    @property
    def devices(self) -> int:
        return sum(pool.devices for pool in self.pools)
