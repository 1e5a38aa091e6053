"""One of a user's own results, beside what we predict for it and what the hardware allows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gpusel.advisor.serving.closed_form import FEWEST_IN_FLIGHT, ClosedForm, Correction
from gpusel.engine.drafting import acceptance_of
from gpusel.engine.memory import budget
from gpusel.engine.roots import largest_within
from gpusel.engine.serving.load import OperatingPoint
from gpusel.errors import GpuselError
from gpusel.specs.deployment import Deployment, Layout, Setup
from gpusel.specs.finding import Finding
from gpusel.specs.measurement import METRICS
from gpusel.specs.workload import Lengths, Load
from gpusel.text import rounded
from gpusel.units import GIB, MS_PER_S

if TYPE_CHECKING:
    from gpusel.catalog.results.result import Unusable  # the readers load only with a file

TTFT, TPOT, THROUGHPUT = METRICS

_ANY_NUMBER_RUNNING = 1e6
# Factors far beyond our own errors. TTFT has the widest, since an unexpected queue multiplies it.
_ABSURD = {TTFT: 10, TPOT: 3, THROUGHPUT: 3}
# Throughput x TPOT is the number of requests generating. Medians and means differ, but not by this much.
_MOST_MISCOUNTED = 1.5
_MIX_UPS = {
    TTFT: "Is it in seconds rather than ms, or were the prompts in the prefix cache (add cached_input_tokens)?",
    TPOT: "Is it in seconds rather than ms, or was speculative decoding on (add speculative)?",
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
    was_overloaded: bool = False  # and its concurrency is worked out from its figures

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
            THROUGHPUT: self.requests_per_s or self._overcounts or (self._undercounts and TTFT in self.reported),
        }
        return {metric: value for metric, value in self.reported.items() if not idle[metric]}

    @property
    def _generating(self) -> float:
        """How many requests were making tokens, on average, by Little's law; 0 where a figure is missing."""
        intervals = 1 - 1 / self.lengths.output_tokens
        return self.reported.get(THROUGHPUT, 0) * intervals * self.reported.get(TPOT, 0) / MS_PER_S

    @property
    def _overcounts(self) -> bool:
        return self._generating > _MOST_MISCOUNTED * (self.concurrency or math.inf)

    @property
    def _undercounts(self) -> bool:
        """As a figure for one GPU of several does. Under other loads, fewer than the concurrency are in flight."""
        if not (self.load == "steady" and self.concurrency and self._generating):
            return False
        return self.reported[THROUGHPUT] * _MOST_MISCOUNTED < self._tokens_per_s_by_latencies

    @property
    def _tokens_per_s_by_latencies(self) -> float:
        output_tokens = self.lengths.output_tokens
        # Without a TTFT, requests beyond the cache's room may have been waiting.
        in_flight = self.in_flight if TTFT in self.reported else float(self.predicted.running)
        latency_ms = self.reported.get(TTFT, 0) + (output_tokens - 1) * self.reported[TPOT]
        return in_flight * output_tokens * MS_PER_S / latency_ms

    def as_it_ran(self) -> "PilotRun":
        """A server that fell behind need not have had a full batch: its limits may be lower, or the run short."""
        if self.load != "saturated" or self.deployment.prefill or not self._generating:
            return self
        if self._generating * _MOST_MISCOUNTED > float(self.predicted.running):
            return self
        concurrency = max(round(self._generating), 1)
        return replace(self, load="steady", concurrency=concurrency, reported=self.measured, was_overloaded=True)

    @cached_property
    def _form(self) -> ClosedForm:
        return _closed_form(self.deployment, self.lengths)

    @cached_property
    def predicted(self) -> OperatingPoint:
        """As `estimate` finds it."""
        form = self._form
        if self.requests_per_s:
            return form.at_rate(self.requests_per_s)
        return form.at(float(self.concurrency or int(form.usual_concurrency(self.load))), self.load)

    @property
    def in_flight(self) -> float:
        return self.concurrency or float(self.predicted.running)

    @property
    def queues(self) -> bool:
        """Then its TTFT is mostly a wait for room in the cache, which says little about other loads."""
        if self.deployment.prefill:
            return self.in_flight > self._form.max_running or self._form.limiting_pool(self.predicted) == "prefill"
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
        factors, slowdown = {}, 1.0
        if tpot_ms := self.measured.get(TPOT):
            in_flight = self._in_flight_at(self.requests_per_s * tpot_ms / MS_PER_S)
            slowdown = tpot_ms / _figures(self._form.with_in_flight(in_flight))[TPOT]
            factors[TPOT] = math.log(slowdown)
        else:
            in_flight = self._form.in_flight_at(self.requests_per_s)
        if ttft_ms := self.measured.get(TTFT):
            # The wait in the queue is added after the factor is applied.
            forms = (ClosedForm(self.deployment, self.lengths, Correction(n, slowdown, 1 / slowdown)) for n in (1, 2))
            once, twice = (_figures(form.with_in_flight(in_flight))[TTFT] for form in forms)
            if twice > once and (factor := 1 + (ttft_ms - once) / (twice - once)) > 0:
                factors[TTFT] = math.log(factor)
        return factors

    def _in_flight_at(self, rate_times_tpot: float) -> float:
        """A factor on every time leaves this product as it is, so the uncorrected form tells how many were running."""
        form = self._form

        def share(in_flight: float) -> float:
            point = form.with_in_flight(in_flight)
            return float(form.requests_per_s(point) * point.tpot_s / rate_times_tpot)

        fewest = min(FEWEST_IN_FLIGHT, 0.9 * FEWEST_IN_FLIGHT / share(FEWEST_IN_FLIGHT))
        return largest_within(share, fewest, form.max_in_flight, 1e-4)

    def _limits(self, running: float) -> dict[str, float]:
        limit = self._form.service.ceilings(running)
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
                f"{what} cannot have run: its weights take {rounded(weights / GIB)} GiB of a device's "
                f"{rounded(gpu.device_memory_bytes / GIB)}. Give the precision and tp that were used"
            )
        limits = self._limits(1.0) | {THROUGHPUT: self._limits(self.concurrency or _ANY_NUMBER_RUNNING)[THROUGHPUT]}
        figures = {m: value for m, value in self.reported.items() if m != TPOT or m in self.measured}
        for metric in sorted(self._beaten(limits, figures), key=lambda each: each != TPOT):
            raise GpuselError(
                f"{metric} {figures[metric]:g} beats the roofline of {what}, "
                f"{rounded(limits[metric])}, so the units or the set-up are mixed up. {_MIX_UPS[metric]}"
            )

    def warnings(self) -> Iterator[Finding]:
        for caution in self.cautions:
            yield Finding("pilot.from_file", text=caution)
        if self._overcounts:
            yield Finding("pilot.overcounts")
        if self._undercounts:
            is_used = THROUGHPUT in self.measured  # without a TTFT, a queue could explain it
            yield Finding("pilot.undercounts", tokens_per_s=self._tokens_per_s_by_latencies, is_used=is_used)
        if self.was_overloaded:
            yield Finding("pilot.overloaded", concurrency=self.concurrency)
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
    unusable: Sequence["Unusable"]
    ignored_columns: Sequence[str]


@lru_cache(maxsize=64)
def _closed_form(deployment: Deployment, lengths: Lengths) -> ClosedForm:
    """The results of a sweep over loads share one."""
    return ClosedForm(deployment, lengths)


def stack_of(setup: Setup) -> str:
    """What a result may correct."""
    return f"{setup.gpu.id}/{setup.engine.id}"


def _figures(point: OperatingPoint) -> dict[str, float]:
    return {TTFT: point.ttft_s * MS_PER_S, TPOT: point.tpot_s * MS_PER_S, THROUGHPUT: point.tokens_per_s}
