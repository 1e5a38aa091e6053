"""A training question, with its names resolved."""

from typing import NamedTuple

from gpusel.advisor.limits import Limits, Objective
from gpusel.specs.training import Fixed, Framework, Job
from gpusel.units import SECONDS_PER_HOUR


class Brief(NamedTuple):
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

    @property
    def needed_tokens_per_s(self) -> float:
        """Of the whole cluster, to meet the deadline; 0 without one."""
        if not (self.tokens and self.deadline_hours):
            return 0
        return self.tokens / (self.deadline_hours * SECONDS_PER_HOUR * self.goodput)

    @property
    def wants_speed(self) -> bool:
        return self.objective in ("throughput", "latency")
