"""A training question, with its names resolved."""

from dataclasses import dataclass

from gpusel.advisor.money.book import PriceBook
from gpusel.advisor.money.candidate import Objective
from gpusel.advisor.money.limits import Limits
from gpusel.advisor.rules import Rulebook
from gpusel.engine.training.layout import usual_batch
from gpusel.specs.gpu import GPU
from gpusel.specs.training import Fixed, Framework, Job
from gpusel.units import SECONDS_PER_HOUR


@dataclass(frozen=True, kw_only=True)
class TrainQuery:
    gpus: tuple[GPU, ...]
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
    epochs: float
    prices: PriceBook
    rules: Rulebook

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
        """For the job, or without one for a token."""
        return (self.tokens or 1) / (tokens_per_s * SECONDS_PER_HOUR * self.goodput)

    @property
    def wants_speed(self) -> bool:
        return self.objective in ("throughput", "latency")

    @property
    def ranks_by_speed_of_one_gpu(self) -> bool:
        """With nothing to bound the cluster, the fastest would only be the largest."""
        return self.wants_speed and not self.limits.given and not self.gpu_count
