"""A user's own results, as corrections to the predictions."""

from collections.abc import Callable, Iterator, Sequence

from gpusel.evidence.pilot.blend import Blend, Focus, blend
from gpusel.evidence.pilot.notes import correction_note, some, stack_name, warnings
from gpusel.evidence.pilot.run import Run
from gpusel.evidence.serving.replica import UNCORRECTED, Correction
from gpusel.specs.deployment import Setup


class Pilot:
    """Results correct only their own GPU and engine: how one stack misses says little about another."""

    def __init__(
        self, runs: Sequence[Run] = (), focus: Callable[[Setup], Focus] = lambda _: Focus(), remarks: Sequence[str] = ()
    ) -> None:
        """`remarks` are on how the files were read."""
        self._runs, self._focus, self._remarks = runs, focus, remarks
        self._blends: dict[Setup, dict[int | None, Blend]] = {}

    def correction(self, setup: Setup, concurrency: int | None = None) -> Correction:
        """`concurrency` picks one of several that the question asks about."""
        found = self._blend(setup, concurrency) if self._runs else None
        return found.correction if found and found.log_factors else UNCORRECTED

    def notes(self, setups: list[Setup]) -> list[str]:
        """On the corrections that were handed out."""
        return list(self._notes(setups)) if self._runs else []

    def _blend(self, setup: Setup, concurrency: int | None) -> Blend | None:
        if not (runs := [run for run in self._runs if run.stack == (setup.gpu.id, setup.engine.id)]):
            return None
        made, focus = self._blends.setdefault(setup, {}), self._focus(setup)
        if concurrency not in made:
            made[concurrency] = blend(runs, setup, focus._replace(concurrency=concurrency or focus.concurrency))
        return made[concurrency]

    def _notes(self, setups: list[Setup]) -> Iterator[str]:
        blends = {s: list(self._blends[s].values()) for s in setups if s in self._blends or self._blend(s, None)}
        yield from (correction_note(setup, found, self._focus(setup)) for setup, found in blends.items())
        yield from warnings(dict.fromkeys(run for found in blends.values() for each in found for run in each.runs))
        asked = {(setup.gpu.id, setup.engine.id) for setup in setups}
        if idle := [run for run in self._runs if run.stack not in asked]:
            stacks = some(stack_name(run.setup) for run in idle)
            yield (
                f"Not used: {len(idle):,} of your results, for {stacks}. They match no GPU and engine here"
                + ("." if blends else ", so nothing is corrected.")
            )
        if blends and len(blends) < len(set(setups)):
            yield "The others are not corrected, and their ranges are as usual; pilot them too before comparing."
        yield from self._remarks
