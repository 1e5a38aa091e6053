"""One of a user's own results, beside what we predict for it and what the hardware allows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gpusel.advisor.serving.closed_form import UNCORRECTED, ClosedForm, Correction
from gpusel.catalog.results.result import Unusable
from gpusel.engine.drafting import acceptance_of
from gpusel.engine.memory import budget
from gpusel.engine.roots import largest_where
from gpusel.engine.serving.load import OperatingPoint
from gpusel.errors import GpuselError
from gpusel.specs.deployment import Deployment, Layout, Setup
from gpusel.specs.finding import Finding
from gpusel.specs.measurement import METRICS
from gpusel.specs.workload import Lengths, Load
from gpusel.text import rounded
from gpusel.units import GIB, MS_PER_S

TTFT, TPOT, THROUGHPUT = METRICS

_ANY_NUMBER_RUNNING = 1e6
_WIDEST_FACTOR = 1e4
# Factors far beyond our own errors. TTFT has the widest, since an unexpected queue multiplies it.
_ABSURD = {TTFT: 10, TPOT: 3, THROUGHPUT: 3}
# Throughput x TPOT is the number of requests generating. Medians and means differ, but not by this much.
_MOST_OVERCOUNTED = 1.5
_MIX_UPS = {
    TTFT: "Is it in seconds rather than ms, or were the prompts in the prefix cache (give cached_input_tokens)?",
    TPOT: "Is it in seconds rather than ms, or was speculative decoding on (give speculative)?",
    THROUGHPUT: "Does it count total rather than output tokens, or are replicas or speculative left out?",
}


@dataclass(frozen=True, eq=False)
class PilotRun:
    where: str
    deployment: Deployment
    lengths: Lengths
    load: Load
    concurrency: int | None  # None for a full queue, and under arrivals
    requests_per_s: float | None
    reported: dict[str, float]  # by metric
    cautions: tuple[str, ...] = ()

    @property
    def setup(self) -> Setup:
        return self.deployment.setup

    @property
    def layout(self) -> Layout:
        return self.deployment.decode.layout

    @property
    def stack(self) -> str:
        return stack_of(self.setup)

    @cached_property
    def measured(self) -> dict[str, float]:
        """The figures that say something about the deployment, and not only about the load generator."""
        idle = {
            TTFT: self.load == "saturated",
            TPOT: self.lengths.output_tokens == 1,
            THROUGHPUT: self.requests_per_s or self._overcounts,
        }
        return {metric: value for metric, value in self.reported.items() if not idle[metric]}

    @property
    def _overcounts(self) -> bool:
        intervals = 1 - 1 / self.lengths.output_tokens
        generating = self.reported.get(THROUGHPUT, 0) * intervals * self.reported.get(TPOT, 0) / MS_PER_S
        return generating > _MOST_OVERCOUNTED * (self.concurrency or math.inf)

    def _form(self, correction: Correction = UNCORRECTED) -> ClosedForm:
        return ClosedForm(self.deployment, self.lengths, correction)

    def _point(self, correction: Correction = UNCORRECTED) -> OperatingPoint:
        """As `estimate` finds it."""
        form = self._form(correction)
        if self.requests_per_s:
            return form.at_rate(self.requests_per_s)
        return form.at(float(self.concurrency or int(form.usual_concurrency(self.load))), self.load)

    @cached_property
    def predicted(self) -> OperatingPoint:
        return self._point()

    @property
    def in_flight(self) -> float:
        return self.concurrency or float(self.predicted.running)

    @property
    def queues(self) -> bool:
        """Then its TTFT is mostly a wait for room in the cache, which says little about other loads."""
        return self.in_flight > float(self.predicted.running)

    @property
    def acceptance(self) -> float | None:
        """Of each draft, where it was measured."""
        deployment = self.deployment
        if not (deployment.draft_tokens and deployment.accepted_tokens):
            return None
        return acceptance_of(deployment.accepted_tokens, deployment.draft_tokens)

    @cached_property
    def log_ratios(self) -> dict[str, float]:
        """Measured over predicted."""
        predicted = _figures(self.predicted)
        return {metric: math.log(value / predicted[metric]) for metric, value in self.measured.items()}

    @cached_property
    def log_factors(self) -> dict[str, float]:
        """Those that make the prediction equal the measurement.

        Under arrivals a slower replica also holds more requests, which slows it further, so the factor is
        nearer to one than the ratio is.
        """
        if not self.requests_per_s:
            return self.log_ratios
        found, slowdown = {}, 1.0
        if tpot_ms := self.measured.get(TPOT):

            def is_faster(factor: float) -> bool:
                return _figures(self._point(Correction(1, factor, 1 / factor)))[TPOT] <= tpot_ms

            slowdown = largest_where(is_faster, 1 / _WIDEST_FACTOR, _WIDEST_FACTOR, 1e-4)
            found[TPOT] = math.log(slowdown)
        if ttft_ms := self.measured.get(TTFT):
            # The wait in the queue is added after the factor is applied.
            once, twice = (_figures(self._point(Correction(n, slowdown, 1 / slowdown)))[TTFT] for n in (1, 2))
            if twice > once and (factor := 1 + (ttft_ms - once) / (twice - once)) > 0:
                found[TTFT] = math.log(factor)
        return found

    def _limits(self, running: float) -> dict[str, float]:
        limit = self._form().service.ceilings(running)
        return {
            TTFT: limit.min_ttft_s * MS_PER_S,
            TPOT: limit.min_tpot_s * MS_PER_S,
            THROUGHPUT: limit.max_tokens_per_s,
        }

    def _beaten(self, limits: dict[str, float], figures: dict[str, float]) -> list[str]:
        return [m for m, value in figures.items() if (value > limits[m] if m == THROUGHPUT else value < limits[m])]

    def check(self) -> None:
        """Refuses what no software could do. Any number up to the concurrency may really have been running."""
        setup, gpu = self.setup, self.setup.gpu
        what = f"{setup.model.id} in {setup.precision} on {gpu.id} at {self.layout}"
        if (weights := budget(setup, self.layout).weight_bytes) > gpu.device_memory_bytes:
            raise GpuselError(
                f"{self.where}: {what} cannot have run: its weights take {rounded(weights / GIB)} GiB of a device's "
                f"{rounded(gpu.device_memory_bytes / GIB)}. Give the precision and tp that were used"
            )
        limits = self._limits(1.0) | {THROUGHPUT: self._limits(self.concurrency or _ANY_NUMBER_RUNNING)[THROUGHPUT]}
        figures = {m: value for m, value in self.reported.items() if m != TPOT or m in self.measured}
        for metric in sorted(self._beaten(limits, figures), key=lambda each: each != TPOT):
            raise GpuselError(
                f"{self.where}: {metric} {figures[metric]:g} beats the roofline of {what}, "
                f"{rounded(limits[metric])}, so the units or the set-up are mixed up. {_MIX_UPS[metric]}"
            )

    def warnings(self) -> Iterator[Finding]:
        for caution in self.cautions:
            yield Finding("pilot.from_file", text=caution)
        if self._overcounts:
            yield Finding("pilot.overcounts")
        slowdowns = {m: math.exp(-ratio if m == THROUGHPUT else ratio) for m, ratio in self.log_ratios.items()}
        if absurd := [metric for metric, factor in slowdowns.items() if factor > _ABSURD[metric]]:
            worst = max(absurd, key=slowdowns.__getitem__)
            yield Finding("pilot.far_worse", metric=worst, factor=slowdowns[worst])
        running = float(self.predicted.running)
        if not self.requests_per_s and (beaten := self._beaten(self._limits(running), self.measured)):
            yield Finding("pilot.beats_roofline", metric=beaten[0], running=running)


class Assumed(NamedTuple):
    option: str
    value: object


class RunFile(NamedTuple):
    name: str
    runs: Sequence[PilotRun]
    assumed: Sequence[Assumed]  # where the file does not say
    unusable: Sequence[Unusable]
    ignored_columns: Sequence[str]


def stack_of(setup: Setup) -> str:
    """What a result may correct."""
    return f"{setup.gpu.id}/{setup.engine.id}"


def _figures(point: OperatingPoint) -> dict[str, float]:
    return {TTFT: point.ttft_s * MS_PER_S, TPOT: point.tpot_s * MS_PER_S, THROUGHPUT: point.tokens_per_s}
