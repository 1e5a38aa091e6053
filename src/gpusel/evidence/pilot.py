"""A user's own results, as corrections to the predictions."""

from gpusel.evidence.replica import UNCORRECTED, Correction
from gpusel.specs.deployment import Setup


class Pilot:
    def correction(self, setup: Setup) -> Correction:
        return UNCORRECTED

    def notes(self, setups: list[Setup]) -> list[str]:
        return []
