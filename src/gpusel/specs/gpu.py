"""A GPU. Its figures are per card and in data-sheet units; `device_` properties give SI units per device."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from gpusel.specs.base import Entry, Frozen, FrozenDict, Name, Positive, Size, Spec
from gpusel.units import GB, GIB, TERA, parse_number

Rate = Literal["fp64_vector", "fp64_matrix", "fp32", "tf32", "bf16", "fp8", "int8", "fp4"]
Topology = Literal["switch", "full_mesh", "partial_mesh", "bridge", "pcie", "none"]
Lower = Annotated[Name, BeforeValidator(lambda text: text.lower() if isinstance(text, str) else text)]
Tflops = Annotated[float, Field(ge=0.01, le=1e6), BeforeValidator(parse_number)]
Memory = Annotated[float, Field(ge=1, le=16384), BeforeValidator(parse_number)]

USER = "user"
ASSUMED = "assumed"
UNVERIFIED = "unverified"

# Figures that stop being true when the one that they were measured beside is changed.
_DEPENDS_ON = {
    "bandwidth_gb_per_s": ["measured_bandwidth_gb_per_s"],
    "link_gb_per_s": ["measured_allreduce_gb_per_s"],
    "peer_link_gb_per_s": ["measured_allreduce_gb_per_s"],
    "link_topology": ["measured_allreduce_gb_per_s", "measured_allreduce_us", "peer_link_gb_per_s"],
    "power_w": ["node_kw", "provisioned_kw_per_gpu"],
    "gpus_per_node": ["node_kw"],
}
_SCALES_WITH = {"usable_memory_gib": "memory_gb", "peer_link_gb_per_s": "link_gb_per_s"}
_LABELS = {"id", "aliases", "name", "sources", "notes"}


class Source(Spec):
    grade: str
    where: str


class GPU(Entry):
    name: Name | None = None
    vendor: Lower
    architecture: Lower = Field(description="Decides software support and fitted constants: hopper, cdna3...")
    isa: Name | None = None
    year: int | None = None
    process: Name | None = None
    transistors_billions: Positive | None = None
    compute_units: Size | None = Field(None, description="SMs or CUs.")
    warp_width: Size | None = Field(None, description="Threads in a warp or wavefront.")
    scratchpad_kib: Positive | None = Field(None, description="Shared memory or LDS of one SM or CU.")
    l2_mib: Positive | None = None
    infinity_cache_mib: Positive | None = None
    devices_per_card: Annotated[int, Field(ge=1, le=8)] = 1

    memory_type: Name | None = None
    memory_gb: Memory = Field(description="As marketed.")
    usable_memory_gib: Memory = Field(0, description="What PyTorch sees; left out, memory_gb in decimal GB.")
    bandwidth_gb_per_s: Annotated[Positive, Field(ge=50, le=1e6)]
    dense_tflops: Frozen[Rate, Tflops] = Field(description="Without sparsity. Leave out what it lacks.")
    fp8_flavour: Literal["ocp", "fnuz"] | None = None
    power_w: Annotated[Positive, Field(ge=10, le=20000)] | None = None

    pcie_gen: Annotated[int, Field(ge=3, le=8)] | None = None
    link_name: Name | None = None
    link_topology: Topology = "pcie"
    link_gb_per_s: Positive | None = Field(None, description="Each way, over all of a card's links.")
    peer_link_gb_per_s: Positive | None = Field(None, description="Each way, to one other card.")
    in_package_link_gb_per_s: Positive | None = None
    link_domain: Annotated[int, Field(ge=1, le=128)] = Field(8, description="Devices that the links join.")

    partitioning: Literal["mig", "partitions"] | None = None
    max_partitions: Size | None = None
    gpus_per_node: Annotated[int, Field(ge=1, le=128)] = 8
    node_kw: Annotated[Positive, Field(le=500)] | None = Field(None, description="One server, at most.")
    provisioned_kw_per_gpu: Positive | None = None
    cooling: Name | None = None

    measured_tflops: Frozen[Rate, Tflops] = Field(default_factory=FrozenDict, description="Best matmul.")
    vendor_measured_tflops: Frozen[Rate, Tflops] = Field(default_factory=FrozenDict)
    measured_bandwidth_gb_per_s: Positive | None = None
    measured_allreduce_gb_per_s: Frozen[int, Positive] = Field(
        default_factory=FrozenDict, description="Bus bandwidth of large messages, by group size."
    )
    measured_allreduce_us: Frozen[int, Positive] = Field(
        default_factory=FrozenDict, description="Time for 16 KiB under graph replay, by group size."
    )

    sources: Frozen[Name, Name] = Field(default_factory=FrozenDict, description="For each figure.")
    notes: Frozen[Name, Name] = Field(default_factory=FrozenDict)

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if not self.usable_memory_gib:
            # Makers mean anything from GB to GiB by "GB"; the smaller reading cannot over-promise much.
            self.__dict__["usable_memory_gib"] = self.memory_gb * GB / GIB
            self.__dict__["sources"] = FrozenDict(self.sources, usable_memory_gib=ASSUMED)
        if self.usable_memory_gib > self.memory_gb:
            raise ValueError(f"usable_memory_gib cannot exceed memory_gb ({self.memory_gb:g})")
        if "bf16" not in self.dense_tflops:
            raise ValueError("dense_tflops needs a bf16 rate (FP16 counts as the same)")
        for rate, tflops in (*self.vendor_measured_tflops.items(), *self.measured_tflops.items()):
            if tflops > self.dense_tflops.get(rate, 0):
                raise ValueError(f"the measured {rate} rate is above the dense peak")
        if self.link_gb_per_s is None and self.link_topology not in ("pcie", "none"):
            raise ValueError(f"link_topology {self.link_topology} needs link_gb_per_s (each way)")
        return self

    def replace(self, **changes: Any) -> "GPU":
        """A validated copy with some fields changed.

        `dense_tflops` is merged. Usable memory follows `memory_gb`, and measurements of a changed figure go.
        """
        fields = {name: getattr(self, name) for name in GPU.model_fields}
        changed = {name for name in changes if name not in _LABELS and changes[name] != fields.get(name)}
        for name in changed:
            for stale in _DEPENDS_ON.get(name, ()):
                fields.pop(stale, None)
        if isinstance(rates := changes.get("dense_tflops"), Mapping):
            merged = {**self.dense_tflops, **rates}
            changes["dense_tflops"] = {rate: peak for rate, peak in merged.items() if peak is not None}
            same = {rate for rate, peak in self.dense_tflops.items() if merged[rate] == peak}
            changed = changed - {"dense_tflops"} | {f"dense_tflops.{rate}" for rate in rates if rate not in same}
            for name in ("measured_tflops", "vendor_measured_tflops"):
                fields[name] = {rate: tflops for rate, tflops in fields[name].items() if rate in same}
        for follower, leader in _SCALES_WITH.items():
            if leader in changed and follower not in changes and fields.get(follower) and fields[leader]:
                fields[follower] *= _ratio(changes[leader], fields[leader])
                changed.add(follower)
        fields["sources"] = dict(self.sources) | dict.fromkeys(changed, USER)
        fields["notes"] = {name: note for name, note in self.notes.items() if name not in changed}
        if "id" in changes:
            fields |= {"aliases": (), "name": None}
        return GPU.model_validate(fields | changes)

    def source_of(self, figure: str) -> str:
        """Source keys for a field, or for one entry of a mapping such as `dense_tflops.fp8`."""
        return self.sources.get(figure) or self.sources.get(figure.partition(".")[0], USER)

    @cached_property
    def is_custom(self) -> bool:
        """Whether a figure that speed depends on came from the user."""
        figures = ["architecture", "bandwidth_gb_per_s", "link_gb_per_s", "link_topology"]
        return any(self.source_of(f) == USER for f in figures + [f"dense_tflops.{r}" for r in self.dense_tflops])

    @property
    def devices_per_node(self) -> int:
        return self.gpus_per_node * self.devices_per_card

    @property
    def device_memory_bytes(self) -> float:
        return self.usable_memory_gib * GIB / self.devices_per_card

    @property
    def device_bytes_per_s(self) -> float:
        return self.bandwidth_gb_per_s * GB / self.devices_per_card

    def device_flop_per_s(self, rate: Rate) -> float:
        return self.dense_tflops[rate] * TERA / self.devices_per_card

    def ridge_flop_per_byte(self, rate: Rate = "bf16") -> float:
        """The arithmetic intensity above which compute, not bandwidth, is the limit."""
        return self.device_flop_per_s(rate) / self.device_bytes_per_s

    def best_matmul_tflops(self, rate: Rate) -> float | None:
        """An independent measurement where there is one, else the vendor's own."""
        return self.measured_tflops.get(rate) or self.vendor_measured_tflops.get(rate)

    def cards(self, devices: int) -> int:
        return -(-devices // self.devices_per_card)

    def __repr__(self) -> str:
        return f"<GPU {self.id}: {self.memory_gb:g} GB, {self.bandwidth_gb_per_s:g} GB/s>"

    __str__ = __repr__


def _ratio(new: object, old: float) -> float:
    try:
        return max(parse_number(new), 0) / old or 1
    except ValueError:
        return 1  # validation then names the bad figure itself
