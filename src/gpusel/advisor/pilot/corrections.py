"""A user's own results, as corrections to the predictions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gpusel.advisor.pilot.blend import Blend, Focus, blend
from gpusel.advisor.pilot.run import PilotRun, RunFile, stack_of
from gpusel.advisor.serving.closed_form import UNCORRECTED, Correction
from gpusel.advisor.serving.placement import place
from gpusel.specs.deployment import Setup


class PilotReport(NamedTuple):
    """On the corrections that were handed out."""

    blends: Mapping[Setup, Sequence[Blend]]  # one for each concurrency that was corrected by itself
    focuses: Mapping[Setup, Focus]
    unused: Sequence[PilotRun]  # of no GPU and engine in the question
    some_uncorrected: bool
    files: Sequence[RunFile]


class Pilot:
    """Results correct only their own GPU and engine: how one stack misses says little about another."""

    def __init__(self, files: Sequence[RunFile] = (), focus: Focus | None = None) -> None:
        self.files = files
        self._runs = [run for file in files for run in file.runs]
        self._focus = focus or Focus()
        self._blends: dict[Setup, dict[int | None, Blend]] = {}

    def correction(self, setup: Setup, concurrency: int | None = None) -> Correction:
        """`concurrency` picks one of several that the question asks about."""
        blended = self._blend(setup, concurrency) if self._runs else None
        return blended.correction if blended and blended.log_factors else UNCORRECTED

    def report(self, setups: Sequence[Setup]) -> PilotReport:
        corrected = [setup for setup in setups if setup in self._blends or self._blend(setup, None)]
        stacks = {stack_of(setup) for setup in setups}
        return PilotReport(
            blends={setup: list(self._blends[setup].values()) for setup in corrected},
            focuses={setup: self._focus_on(setup) for setup in corrected},
            unused=[run for run in self._runs if run.stack not in stacks],
            some_uncorrected=0 < len(corrected) < len(setups),
            files=self.files,
        )

    def _focus_on(self, setup: Setup) -> Focus:
        if self._focus.layout_request is None:
            return self._focus
        return self._focus._replace(layout=place(setup, self._focus.layout_request, self._focus.context).layout)

    def _blend(self, setup: Setup, concurrency: int | None) -> Blend | None:
        runs = [run for run in self._runs if run.stack == stack_of(setup)]
        if not runs:
            return None
        made = self._blends.setdefault(setup, {})
        if concurrency not in made:
            focus = self._focus_on(setup)
            made[concurrency] = blend(runs, setup, focus._replace(concurrency=concurrency or focus.concurrency))
        return made[concurrency]
