"""What `recommend` is asked, and what it has to choose from."""

from typing import NamedTuple

from gpusel.advisor.limits import Limits, Objective, Pricing
from gpusel.advisor.rules import Rulebook
from gpusel.evidence.serving.replica import Correction
from gpusel.specs.deployment import LayoutRequest, Setup
from gpusel.specs.price import Price
from gpusel.specs.workload import Lengths, Targets, Traffic


class FleetQuery(NamedTuple):
    lengths: Lengths
    context: int
    request: LayoutRequest
    targets: Targets
    traffic: Traffic = Traffic()
    headroom: float = 0.0
    min_replicas: int = 1
    limits: Limits = Limits()
    objective: Objective = "cost"
    rules: Rulebook = Rulebook()
    checkpoint: str | None = None  # what to launch, in the model's own precision
    in_catalog: bool = False  # whether the model's id would find it again


class PricedSetup(NamedTuple):
    """One GPU type with one engine."""

    setup: Setup
    pricing: Pricing
    price: Price | None
    correction: Correction
