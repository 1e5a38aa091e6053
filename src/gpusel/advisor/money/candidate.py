"""A number of cards that does some work, and what that costs. Every bill and score is worked out here."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from gpusel.advisor.money.limits import UNCHECKED
from gpusel.advisor.money.pricing import Pricing
from gpusel.engine.arrays import Values
from gpusel.engine.cost import server_kw
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Price
from gpusel.specs.results import Range

Objective = Literal["cost", "latency", "power", "gpu-count", "throughput"]


class Candidate(ABC):
    pricing: Pricing

    @property
    @abstractmethod
    def gpu_count(self) -> int:
        """The cards that are paid for."""

    @property
    @abstractmethod
    def is_job(self) -> bool:
        """Whether the work ends, rather than going on as a service does."""

    @property
    @abstractmethod
    def work_hours(self) -> float:
        """For the same work on every candidate: the whole job, an hour of given traffic, or else one token."""

    @property
    @abstractmethod
    def log_half_width(self) -> float:
        """Of its score."""

    def speed_score(self) -> float:
        """What the latency or the throughput objective makes least."""
        return self.work_hours

    @property
    def error_sources(self) -> Mapping[str, float]:
        from gpusel.evidence.sharing import error_sources  # a comparison of data sheets loads no evidence

        return error_sources(self.gpu, engine="")

    @property
    def is_piloted(self) -> bool:
        """Whether the user has already measured it."""
        return False

    def score_if_wrong(self, objective: Objective, slower: Values) -> Values:
        """`slower` is 1 at the slow end of its range, and -1 at the quick end."""
        return self.score(objective) * math.e ** (slower * self.log_half_width)

    @property
    def mean_gpu_count(self) -> float:
        """The cards that an hour is billed for, on average."""
        return self.gpu_count

    @property
    def gpu(self) -> GPU:
        return self.pricing.gpu

    @property
    def price(self) -> Price | None:
        return self.pricing.price

    @property
    def cards_usd_per_hour(self) -> float | None:
        return self.pricing.cards_usd_per_hour(self.mean_gpu_count)

    @property
    def usd_per_hour(self) -> float | None:
        """For an hour of use, with a service's share of porting."""
        return self.pricing.usd_per_hour(self.mean_gpu_count, self.is_job)

    @property
    def purchase_usd(self) -> float | None:
        return self.pricing.purchase_usd(self.gpu_count)

    @property
    def power_kw(self) -> float | None:
        return server_kw(self.gpu, self.gpu_count)

    def bill(self, hours: float, gpu_count: int | None = None) -> float:
        """For so many hours of use, with porting; infinite without a price."""
        cards_usd = self.pricing.cards_usd_per_hour(
            self.mean_gpu_count * (gpu_count or self.gpu_count) / self.gpu_count
        )
        return math.inf if cards_usd is None else cards_usd * hours + self._porting_usd(hours)

    def bills(self, hours: Range) -> Range | None:
        if self.price is None:
            return None
        return Range(value=self.bill(hours.value), low=self.bill(hours.low), high=self.bill(hours.high))

    @property
    def cost(self) -> float:
        return self.bill(self.work_hours)

    def score(self, objective: Objective) -> float:
        """Lower is better; infinite where the figure is unknown."""
        match objective:
            case "cost":
                return self.cost
            case "power":
                return (self.power_kw or math.inf) * self.work_hours
            case "gpu-count":
                return self.gpu_count
            case "latency" | "throughput":
                return self.speed_score()

    def break_even_usd_per_gpu_hour(self, rival: "Candidate") -> float | None:
        """The price at which this costs the same as the rival; None where no price could."""
        usd = (rival.cost - self._porting_usd(self.work_hours)) / self.work_hours / self.mean_gpu_count
        return usd if 0 < usd < math.inf else None

    def _porting_usd(self, hours: float) -> float:
        if self.is_job:
            return self.pricing.porting_usd
        return self.pricing.porting_usd_per_hour(is_job=False) * hours


class RuledOut(NamedTuple):
    """Why a GPU has no candidate."""

    gpu: str
    causes: Sequence[Finding]

    @property
    def lacks_a_figure(self) -> bool:
        """Whether it is out only because a limit could not be checked, so that it might yet be the best."""
        return all(cause.code == UNCHECKED for cause in self.causes)
