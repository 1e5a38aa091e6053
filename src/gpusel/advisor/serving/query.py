"""What every question about serving has."""

from dataclasses import dataclass

from gpusel.specs.deployment import LayoutRequest, Setup
from gpusel.specs.model import Model


@dataclass(frozen=True, kw_only=True)
class ServingQuery:
    setups: tuple[Setup, ...]  # one for each GPU and engine
    layout: LayoutRequest
    context: int

    @property
    def model(self) -> Model:
        return self.setups[0].model
