"""What every question about serving has."""

from collections.abc import Sequence
from dataclasses import dataclass

from gpusel.engine.drafting import drafts_for
from gpusel.specs.deployment import NOTHING_FIXED, USUAL_DRAFT_TOKENS, DeploymentRequest, LayoutRequest, Setup
from gpusel.specs.model import Model


@dataclass(frozen=True, kw_only=True)
class ServingQuery:
    setups: tuple[Setup, ...]  # one for each GPU and engine
    layout: LayoutRequest
    context: int
    deployment: DeploymentRequest = NOTHING_FIXED

    @property
    def model(self) -> Model:
        return self.setups[0].model

    def draft_counts(self, setup: Setup) -> Sequence[int]:
        """Those to choose among."""
        asked = self.deployment
        if setup.speculative == "none":
            return [0]
        if asked.draft_tokens:
            return [asked.draft_tokens]
        if asked.accepted_tokens:
            # The figure is for one number of drafts, and fewer would only look cheaper.
            return [drafts_for(asked.accepted_tokens)]
        return range(1, USUAL_DRAFT_TOKENS + 1)
