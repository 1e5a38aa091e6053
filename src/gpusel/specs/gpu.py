"""A GPU. Its figures are per card and in data-sheet units; `device_` properties give SI units per device."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from gpusel.errors import FieldError
from gpusel.specs.base import Entry, Frozen, FrozenDict, Name, Positive, Size, Spec
from gpusel.text import quoted
from gpusel.units import GB, GIB, TERA, parse_count, parse_number

Rate = Literal["fp64_vector", "fp64_matrix", "fp32", "tf32", "bf16", "fp8", "int8", "fp4"]
LinkTopology = Literal["switch", "full_mesh", "partial_mesh", "bridge", "pcie", "none"]

_WITH_UNIT = re.compile(r"([^a-z]{1,40}?) ?([a-z/]+)")


def _reader(low: float, high: float, unit: str, **multiples: float) -> Callable[[object], float]:
    """Takes a bare number or one with its unit, `4.8 TB/s`. Out of range, the usual cause is the wrong unit."""
    factors = {unit.lower(): 1, **{name.lower().replace("_per_", "/"): n for name, n in multiples.items()}}

    def read(value: object) -> float:
        match = _WITH_UNIT.fullmatch(value.strip().lower()) if isinstance(value, str) else None
        number = parse_number(match[1]) * factors[match[2]] if match and match[2] in factors else parse_number(value)
        if not low <= number <= high:
            raise ValueError(f"{quoted(value)} is out of range; give it in {unit}, from {low:g} to {high:,.0f}")
        return number

    return read


def _by_rate(rates: Any) -> Any:
    """Data sheets write BF16 in capitals, and often give only FP16, whose rate is the same."""
    if not isinstance(rates, Mapping):
        return rates
    found: dict[str, Any] = {}
    for name, tflops in rates.items():
        rate = {"fp16": "bf16"}.get(str(name).lower(), str(name).lower())
        if rate not in get_args(Rate):
            raise ValueError(f"{quoted(name)} is not a rate; use {', '.join(get_args(Rate))}")
        if found.setdefault(rate, tflops) != tflops:
            raise ValueError(f"two different rates are given for {rate} (FP16 counts as BF16); keep one")
    return found


_LOWER = BeforeValidator(lambda text: text.lower() if isinstance(text, str) else text)
_WHOLE = BeforeValidator(parse_count)
_read_memory = _reader(1, 16384, "GB", TB=1000)
_read_link = _reader(4, 1e5, "GB/s", TB_per_s=1000)
_read_tflops = _reader(0.01, 1e6, "TFLOPS", TOPS=1, PFLOPS=1000)

Lower = Annotated[Name, _LOWER]
Rates = Annotated[Frozen[Rate, Annotated[float, BeforeValidator(_read_tflops)]], BeforeValidator(_by_rate)]
Bandwidth = Annotated[float, BeforeValidator(_reader(50, 1e6, "GB/s", TB_per_s=1000))]
Link = Annotated[float, BeforeValidator(_read_link)]

USER = "user"
ASSUMED = "assumed"
UNVERIFIED = "unverified"

# Figures that stop being true when the hardware that they were measured on becomes another.
_VOIDED_BY = {
    "architecture": ["isa", "measured_tflops", "vendor_measured_tflops", "measured_bandwidth_gb_per_s"],
    "link_topology": ["measured_allreduce_gb_per_s", "measured_allreduce_us", "peer_link_gb_per_s"],
    "gpus_per_node": ["node_kw"],
}
# Figures that keep their proportion to another, so that a small edit moves an answer a little.
_FOLLOWERS = {
    "memory_gb": ["usable_memory_gib"],
    "bandwidth_gb_per_s": ["measured_bandwidth_gb_per_s"],
    "link_gb_per_s": ["peer_link_gb_per_s", "measured_allreduce_gb_per_s"],
}
MEASURED_RATES = ("measured_tflops", "vendor_measured_tflops")
_LABELS = {"id", "aliases", "name", "sources", "notes"}


class Source(Spec):
    grade: str
    where: str


class GPU(Entry):
    name: Name | None = None
    vendor: Lower = Field(description="nvidia, amd or another.")
    architecture: Lower = Field(description="Decides software support and fitted constants: hopper, cdna3...")
    status: Annotated[Literal["available", "announced"], _LOWER] | None = Field(
        None, description="An announced GPU has only its maker's figures, and is never ranked."
    )
    product_line: Lower | None = Field(None, description="geforce for a card whose driver licence bars datacenters.")
    isa: Name | None = None
    year: Annotated[int, _WHOLE] | None = None
    process: Name | None = None
    transistors_billions: Positive | None = None
    compute_units: Size | None = Field(None, description="SMs or CUs.")
    warp_width: Size | None = Field(None, description="Threads in a warp or wavefront.")
    scratchpad_kib: Positive | None = Field(None, description="Shared memory or LDS of one SM or CU.")
    l2_mib: Positive | None = None
    infinity_cache_mib: Positive | None = None
    devices_per_card: Annotated[int, Field(ge=1, le=8), _WHOLE] = Field(1, description="As software counts them.")

    memory_type: Name | None = None
    memory_gb: Annotated[float, BeforeValidator(_read_memory)] = Field(description="As marketed.")
    usable_memory_gib: Annotated[float, BeforeValidator(_reader(0.5, 16384, "GiB", MiB=1 / 1024))] = Field(
        0, description="What PyTorch sees; left out, memory_gb in decimal GB."
    )
    bandwidth_gb_per_s: Bandwidth = Field(description="Of the memory, at its peak.")
    dense_tflops: Rates = Field(description="Without sparsity. Leave out what it lacks.")
    fp8_flavour: Annotated[Literal["ocp", "fnuz"], _LOWER] | None = None
    power_w: Annotated[float, BeforeValidator(_reader(10, 20000, "W", kW=1000))] | None = Field(
        None, description="One card, at most."
    )

    pcie_gen: Annotated[int, Field(ge=3, le=8), _WHOLE] | None = None
    link_name: Name | None = None
    link_topology: Annotated[LinkTopology, _LOWER] = Field("pcie", description="How the cards of a node are joined.")
    link_gb_per_s: Link | None = Field(None, description="Each way, over all of a card's links.")
    peer_link_gb_per_s: Link | None = Field(None, description="Each way, to one other card.")
    in_package_link_gb_per_s: Link | None = None
    link_domain: Annotated[int, Field(ge=1, le=128), _WHOLE] = Field(8, description="Devices that the links join.")

    partitioning: Annotated[Literal["mig", "partitions"], _LOWER] | None = None
    max_partitions: Size | None = None
    gpus_per_node: Annotated[int, Field(ge=1, le=128), _WHOLE] = Field(8, description="Cards in one server.")
    gpus_per_rack: Annotated[int, Field(ge=2, le=128), _WHOLE] | None = Field(
        None, description="Cards in a rack that is bought whole, and whose links join its servers, as in NVL72."
    )
    node_kw: Annotated[float, BeforeValidator(_reader(0.05, 500, "kW", W=0.001))] | None = Field(
        None, description="One server, at most."
    )
    cooling: Name | None = None

    measured_tflops: Rates = Field(default_factory=FrozenDict, description="Best matmul.")
    vendor_measured_tflops: Rates = Field(default_factory=FrozenDict)
    measured_bandwidth_gb_per_s: Bandwidth | None = Field(None, description="Best streaming kernel.")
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
            raise FieldError(("usable_memory_gib",), f"cannot exceed memory_gb ({self.memory_gb:g})")
        if (self.measured_bandwidth_gb_per_s or 0) > self.bandwidth_gb_per_s:
            raise FieldError(("measured_bandwidth_gb_per_s",), f"cannot exceed the peak, {self.bandwidth_gb_per_s:g}")
        if "bf16" not in self.dense_tflops:
            raise FieldError(("dense_tflops",), "needs a bf16 rate (FP16 counts as the same)")
        for name in MEASURED_RATES:
            for rate, tflops in getattr(self, name).items():
                if tflops > self.dense_tflops.get(rate, 0):
                    raise FieldError((name, rate), f"the measured {rate} rate is above the dense peak")
        if self.gpus_per_rack and self.gpus_per_rack % self.gpus_per_node:
            raise FieldError(("gpus_per_rack",), f"must be a multiple of gpus_per_node ({self.gpus_per_node})")
        if self.link_gb_per_s is None and self.link_topology not in ("pcie", "none"):
            raise FieldError(("link_topology",), f"{self.link_topology} needs link_gb_per_s (each way)")
        return self

    def replace(self, **changes: Any) -> "GPU":
        """A validated copy with some fields changed.

        `dense_tflops` is merged. What was measured beside a changed figure is scaled with it.
        """
        fields = {name: getattr(self, name) for name in GPU.model_fields}
        if isinstance(changes.get("dense_tflops"), Mapping):
            changes["dense_tflops"] = self._merged_rates(changes["dense_tflops"])
        # The changes are read first on their own, since they may be text such as "4.8 TB/s".
        derived = {*MEASURED_RATES, "usable_memory_gib", "measured_bandwidth_gb_per_s"}
        edited = GPU.model_validate(
            {name: value for name, value in fields.items() if name not in derived}
            | {name: value for name, value in changes.items() if name not in derived}
        )
        new = {name: changes[name] if name in derived else getattr(edited, name) for name in changes}
        changed = {name for name in changes if name not in _LABELS and new[name] != fields[name]}

        followed = self._following(edited)
        for name in changed:
            followed |= dict.fromkeys(_VOIDED_BY.get(name, ()))
        followed = {name: value for name, value in followed.items() if name not in changes and value != fields[name]}
        yours = changed - {"dense_tflops"} | {name for name, value in followed.items() if value is not None}
        yours |= {
            f"dense_tflops.{rate}"
            for rate in (*self.dense_tflops, *edited.dense_tflops)
            if self.dense_tflops.get(rate) != edited.dense_tflops.get(rate)
        }
        fields["sources"] = dict(self.sources) | dict.fromkeys(yours, USER)
        fields["notes"] = {name: note for name, note in self.notes.items() if name not in yours}
        fields["notes"] |= {name: "scaled with your edit" for name in followed if name in yours and "measured" in name}
        if "id" in changes:
            fields |= {"aliases": (), "name": None}
        kept = {name: value for name, value in (fields | followed).items() if value is not None}
        return GPU.model_validate(kept | changes)

    def _merged_rates(self, rates: Mapping[str, Any]) -> dict[str, Any]:
        try:
            merged = {**self.dense_tflops, **_by_rate(rates)}
        except ValueError as error:
            raise FieldError(("dense_tflops",), str(error)) from None
        return {rate: peak for rate, peak in merged.items() if peak is not None}

    def _following(self, edited: "GPU") -> dict[str, Any]:
        """The figures that move with an edit."""
        moved: dict[str, Any] = {}
        for leader, followers in _FOLLOWERS.items():
            before, after = getattr(self, leader), getattr(edited, leader)
            if before != after:
                ratio = after / before if before and after else None
                moved |= {name: _scaled(getattr(self, name), ratio) for name in followers}
        if edited.peer_link_gb_per_s != self.peer_link_gb_per_s and self.link_topology != "switch":
            # Without a switch, a group's bandwidth is that of the links between its members.
            before, after = self.peer_link_gb_per_s, edited.peer_link_gb_per_s
            if before and after:
                moved["measured_allreduce_gb_per_s"] = _scaled(self.measured_allreduce_gb_per_s, after / before)
        for name in MEASURED_RATES:
            moved[name] = {
                rate: tflops * (edited.dense_tflops[rate] / self.dense_tflops[rate])
                for rate, tflops in getattr(self, name).items()
                if rate in edited.dense_tflops
            }
        if self.node_kw and self.power_w and edited.power_w and edited.power_w != self.power_w:
            moved["node_kw"] = max(self.node_kw + (edited.power_w - self.power_w) * self.gpus_per_node / 1000, 0.05)
        return moved

    def source_of(self, figure: str) -> str:
        """Source keys for a field, or for one entry of a mapping such as `dense_tflops.fp8`."""
        return self.sources.get(figure) or self.sources.get(figure.partition(".")[0], USER)

    @cached_property
    def is_custom(self) -> bool:
        """Whether a figure that speed depends on came from the user."""
        figures = ["architecture", "bandwidth_gb_per_s", "link_gb_per_s", "link_topology"]
        return any(self.source_of(f) == USER for f in figures + [f"dense_tflops.{r}" for r in self.dense_tflops])

    @property
    def is_announced(self) -> bool:
        return self.status == "announced"

    @property
    def devices_per_node(self) -> int:
        return self.gpus_per_node * self.devices_per_card

    @property
    def island_devices(self) -> int:
        """Those that reach each other without the network."""
        in_rack = min((self.gpus_per_rack or 0) * self.devices_per_card, self.link_domain)
        return max(self.devices_per_node, in_rack)

    @property
    def gpus_per_purchase(self) -> int:
        return self.gpus_per_rack or self.gpus_per_node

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


def _scaled(figure: float | Mapping[int, float] | None, ratio: float | None) -> Any:
    if figure is None or ratio is None:
        return None
    if isinstance(figure, Mapping):
        return {size: value * ratio for size, value in figure.items()}
    return figure * ratio
