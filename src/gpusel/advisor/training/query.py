"""A training question, with its names resolved."""

from typing import NamedTuple

from gpusel.advisor.limits import Limits, Objective
from gpusel.engine.training.layout import usual_batch
from gpusel.specs.training import Fixed, Framework, Job
from gpusel.units import SECONDS_PER_HOUR


class TrainQuery(NamedTuple):
    job: Job
    fixed: Fixed
    frameworks: tuple[Framework, ...]  # to choose among
    network_gbit_per_s: float
    gpu_count: int | None
    tokens: float | None  # over all epochs
    goodput: float
    deadline_hours: float | None
    objective: Objective
    limits: Limits
    epochs: float = 1

    @property
    def max_batch(self) -> int:
        """In sequences, where the user gives none: the usual batch, or all the data if that is less."""
        usual = usual_batch(self.job)
        if not self.tokens:
            return usual
        return min(usual, max(int(self.tokens / max(self.epochs, 1) / self.job.seq_len), 1))

    @property
    def takes_fewest(self) -> bool:
        """Whether nothing asks for more GPUs than it takes to fit."""
        return not (self.gpu_count or self.deadline_hours or self.wants_speed)

    @property
    def needed_tokens_per_s(self) -> float:
        """Of the whole cluster, to meet the deadline; 0 without one."""
        if not (self.tokens and self.deadline_hours):
            return 0
        return self.tokens / (self.deadline_hours * SECONDS_PER_HOUR * self.goodput)

    def hours_at(self, tokens_per_s: float) -> float:
        return (self.tokens or 0) / (tokens_per_s * SECONDS_PER_HOUR * self.goodput)

    @property
    def wants_speed(self) -> bool:
        return self.objective in ("throughput", "latency")
