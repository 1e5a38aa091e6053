"""What a result is taken to have run on, where its file does not say."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gpusel.advisor.pilot.run import Assumed
from gpusel.catalog.lookup import Catalog
from gpusel.errors import GpuselError
from gpusel.specs.deployment import (
    DeploymentRequest,
    LayoutRequest,
    Speculative,
    Tuning,
)
from gpusel.specs.gpu import GPU
from gpusel.specs.model import Model
from gpusel.specs.precision import KvPrecision, Precision


class RunDefaults(NamedTuple):
    """What the question says, for the results that do not."""

    catalog: Catalog
    model: Model | None
    model_as_typed: str | None
    gpus: Sequence[GPU]  # those that were named
    engine: str | None
    precision: Precision | None
    kv_precision: KvPrecision | None
    memory_utilization: float
    network_gbit_per_s: float
    layout: LayoutRequest
    deployment: DeploymentRequest
    speculative: Speculative | None
    tuning: Tuning
    limits: Mapping[str, int]  # max_num_seqs and max_num_batched_tokens, where given


class Assumptions:
    """Those made for one file."""

    def __init__(self, defaults: RunDefaults, how_to_add: str) -> None:
        self.defaults, self.how_to_add = defaults, how_to_add
        self.made: dict[Assumed, None] = {}  # in order, and once each

    def assume(self, option: str, value: Any) -> Any:
        if value is None:
            raise GpuselError(
                f"it does not say which {option} ran; {self.how_to_add.format(option)}, or give one `{option}`"
            )
        self.made[Assumed(option, getattr(value, "id", value))] = None
        return value


def parsed(option: str, parse: Callable[[str], Any], text: str) -> Any:
    try:
        return parse(text)
    except ValueError as error:
        raise GpuselError(f"{option}: {error}") from None
