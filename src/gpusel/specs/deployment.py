"""How a model is served: the engine, the formats, and pools of replicas."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from gpusel.specs.base import Entry, Frozen, Spec
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.specs.precision import KvPrecision, Precision, Support
from gpusel.specs.support import SupportRule
from gpusel.text import plural

MAX_DEVICES_PER_REPLICA = 256
MEMORY_UTILIZATION = 0.92
NETWORK_GBIT_PER_S = 400


Role = Literal["both", "prefill", "decode"]
Tuning = Literal["tuned", "stock"]
Speculative = Literal["none", "mtp", "eagle3"]
# What makes a deployment harder to run. The first four are what `avoid` takes.
Technique = Literal["speculation", "attention-dp", "disaggregation", "multi-node", "pipeline"]
MAX_DRAFT_TOKENS = 16
USUAL_DRAFT_TOKENS = 3


class BatchLimits(Spec):
    from_gib: float  # of one device's memory
    requests: int
    tokens: int  # in one step
    not_on: tuple[str, ...] = ()  # architectures


class OutputReserve(Spec):
    """The share of the outputs to come for which an engine keeps room when it admits a request."""

    first: float = 0.0  # at the start, and after it has had to preempt
    settled: float = 0.0
    steps: int = 1  # from the one to the other


class Engine(Entry):
    name: str
    switches: tuple[Literal["ep", "attention_dp"], ...] = ()  # the degrees that can only be 1 or all of TP
    limits_pipelined_drafts: bool = False  # see `can_speculate`
    batch_limits: tuple[BatchLimits, ...]
    prefill_first: bool = False  # whether prompts get steps of their own, for which decoding waits
    output_reserve: OutputReserve = OutputReserve()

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
    rules: tuple[SupportRule, ...] = ()  # the support table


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
    def stage(self) -> "Layout":
        return self if self.pp == 1 else _stage(self.tp, self.ep, self.attention_dp)

    @property
    def degrees(self) -> dict[str, int]:
        """As a row has them."""
        return {"tp": self.tp, "pp": self.pp, "ep": self.ep, "attention_dp": self.attention_dp}

    @property
    def exchanges_tokens(self) -> bool:
        """Whether tokens go to their experts by an all-to-all, rather than every device having them all."""
        return self.attention_dp > 1 and self.ep > 1

    def techniques(self, gpu: GPU) -> set[Technique]:
        used: set[Technique] = set()
        if self.attention_dp > 1:
            used.add("attention-dp")
        if self.devices > gpu.devices_per_node:
            used.add("multi-node")
        if self.pp > 1:
            used.add("pipeline")
        return used

    def as_launched(self, engine: Engine) -> "Layout":
        """Where an engine has only a switch for a degree, that degree spans all of TP."""
        ep, attention_dp = self.ep, self.attention_dp
        if ep > 1 and "ep" in engine.switches:
            ep = self.tp
        if attention_dp > 1 and "attention_dp" in engine.switches:
            attention_dp = self.tp
        return Layout(self.tp, self.pp, ep, attention_dp)

    def __str__(self) -> str:
        extras = {"PP": self.pp, "EP": self.ep, "DPA": self.attention_dp}
        return " ".join([f"TP{self.tp}", *(f"{name}{n}" for name, n in extras.items() if n > 1)])


@cache
def _stage(tp: int, ep: int, attention_dp: int) -> Layout:
    return Layout(tp=tp, ep=ep, attention_dp=attention_dp)


class LayoutRequest(NamedTuple):
    """What the user fixed; None is left to the search."""

    gpu_count: int | None = None
    tp: int | None = None
    pp: int | None = None
    ep: int | None = None
    attention_dp: int | None = None


class DeploymentRequest(NamedTuple):
    """What the user fixed besides the layout that decodes."""

    replicas: int | None = None
    prefill: LayoutRequest | None = None  # None for one pool
    prefill_replicas: int | None = None
    draft_tokens: int | None = None
    accepted_tokens: float | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "DeploymentRequest":
        """From values under the names of their options. Any of the prefill pool's makes two pools."""
        prefill = LayoutRequest(
            tp=options.get("prefill_tp"), ep=options.get("prefill_ep"), attention_dp=options.get("prefill_attention_dp")
        )
        return cls(
            replicas=options.get("replicas"),
            prefill=prefill if any(prefill) or options.get("prefill_replicas") else None,
            prefill_replicas=options.get("prefill_replicas"),
            draft_tokens=options.get("draft_tokens"),
            accepted_tokens=options.get("accepted_tokens"),
        )


NOTHING_FIXED = DeploymentRequest()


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
    speculative: Speculative = "none"
    max_num_seqs: int | None = None  # of one attention group; None for the engine's own
    max_num_batched_tokens: int | None = None
    software_year: float | None = None  # such as 2026.5; None for the newest in the evidence
    tuning: Tuning = "tuned"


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
    draft_tokens: int = 0
    accepted_tokens: float | None = None  # made in a step; None for the fitted figure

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

    @property
    def prefill(self) -> Pool | None:
        """Where that is a pool of its own."""
        return self.pools[0] if len(self.pools) > 1 else None

    @property
    def techniques(self) -> frozenset[Technique]:
        used: set[Technique] = set()
        for pool in self.pools:
            used |= pool.layout.techniques(self.setup.gpu)
        if self.draft_tokens:
            used.add("speculation")
        if self.prefill:
            used.add("disaggregation")
        return frozenset(used)

    def __str__(self) -> str:
        decode = self.decode
        text = f"{plural(decode.replicas, 'replica')} of {decode.layout}"
        if self.prefill:
            text = f"{self.prefill.replicas:,} x {self.prefill.layout} to prefill"
            text += f" and {decode.replicas:,} x {decode.layout} to decode"
        if self.draft_tokens:
            text += f" with {self.setup.speculative.upper()}"
        return text
