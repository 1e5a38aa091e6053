"""A row of the support table: when it applies, and what an engine then does. data/support.yaml explains the names."""

from typing import Literal, NamedTuple

from gpusel.specs.base import Spec
from gpusel.specs.precision import KvPrecision

Allocator = Literal["blocks", "pools", "plain"]
LayerType = Literal[
    "ungated-experts",
    "window",
    "latent",
    "sparse-latent",
    "compressed",
    "shared-compressed",
    "sparse-heads",
    "cross",
    "newer-recurrent",
]
CutType = Literal["dense", "experts", "expert-remainder", "assumed"]


class ExpertTile(NamedTuple):
    """A kernel pads a device's part of an expert to these multiples."""

    width: int
    hidden: int
    exact_widths: tuple[int, ...] = ()  # that have a kernel of their own


class SupportRule(Spec):
    # It applies where each of these that is given has a name that holds.
    engines: tuple[str, ...] = ()
    hardware: tuple[str, ...] = ()
    weights: tuple[str, ...] = ()
    layers: tuple[LayerType, ...] = ()
    cache: KvPrecision | None = None
    cut: CutType | None = None

    status: Literal["weight_only", "unverified", "in_doubt", "unsupported"] | None = None
    what: str | None = None  # that has this status, as users read it
    default_cache: KvPrecision | None = None
    allocator: Allocator | None = None
    state_pool_ratio: float | None = None
    expert_tile: ExpertTile | None = None
    latent_scales: bool | None = None
    sampled_requests: int | None = None
    step_bytes: float | None = None
    host_tables: bool | None = None
    unpacks_mxfp8: bool | None = None
    note: str | None = None
    source: str

    @property
    def asks_about_the_model(self) -> bool:
        """Beyond the format of its weights."""
        return bool(self.layers or self.cache or self.cut)
