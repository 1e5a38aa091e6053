"""A training run on some cards, as a priced candidate."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from gpusel.advisor.money.candidate import Candidate
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.training.query import TrainQuery
from gpusel.advisor.training.search import TimedLayout
from gpusel.engine.training.memory import Memory, memory_of
from gpusel.engine.training.shape import shape_of
from gpusel.evidence.sharing import error_sources
from gpusel.evidence.training.doubts import TrainingTrust, trust
from gpusel.specs.finding import Finding


@dataclass(frozen=True, eq=False)
class Cluster(Candidate):
    query: TrainQuery
    pricing: Pricing
    run: TimedLayout

    @property
    def gpu_count(self) -> int:
        return self.run.gpu_count

    @property
    def is_job(self) -> bool:
        return bool(self.query.tokens)

    @property
    def work_hours(self) -> float:
        return self.query.hours_at(self.run.tokens_per_s)

    def speed_score(self) -> float:
        if self.query.ranks_by_speed_of_one_gpu:
            return 1 / self.run.tokens_per_s_per_gpu
        return self.work_hours

    @cached_property
    def trust(self) -> TrainingTrust:
        return trust(self.query.job, self.run.platform, self.gpu_count)

    @property
    def log_half_width(self) -> float:
        return self.trust.log_half_width

    @property
    def error_sources(self) -> Mapping[str, float]:
        return error_sources(self.gpu, self.run.platform.framework)

    @cached_property
    def memory(self) -> Memory:
        return memory_of(shape_of(self.query.job), self.run.layout, self.run.platform, self.query.fixed.recompute)

    @cached_property
    def misses(self) -> list[Finding]:
        """The deadline and the limits that it breaks."""
        query = self.query
        misses = query.limits.breaches(self.pricing, self.gpu_count, self.is_job)
        if query.deadline_hours and self.run.tokens_per_s < query.needed_tokens_per_s:
            late = Finding(
                "training.late",
                hours=self.work_hours,
                deadline_hours=query.deadline_hours,
                gpu_count=self.gpu_count,
                size_was_given=bool(query.gpu_count),
            )
            misses.insert(0, late)
        return misses
