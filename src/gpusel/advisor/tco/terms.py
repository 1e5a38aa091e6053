"""The cards that a load needs, and one way of having them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gpusel.advisor.money.candidate import Candidate, Objective
from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.tco.rows import Way
from gpusel.engine.arrays import Values
from gpusel.specs.gpu import GPU


class Cards(NamedTuple):
    gpu: GPU
    gpu_count: int
    by_hour: tuple[int, ...] = ()  # empty unless the load has a shape over the day
    # With a model: what the fleet serves, and the cards that this takes if the prediction is off either way.
    output_tokens_per_s: float | None = None
    gpu_count_low: int | None = None
    gpu_count_high: int | None = None
    sized: Candidate | None = None  # the fleet, whose errors these cards share
    may_miss_targets: bool | None = None

    @property
    def hourly(self) -> tuple[int, ...]:
        return self.by_hour or (self.gpu_count,)

    @property
    def mean_gpu_count(self) -> float:
        return sum(self.hourly) / len(self.hourly)

    def resized(self, gpu_count: int) -> "Cards":
        by_hour = tuple(math.ceil(cards * gpu_count / self.gpu_count) for cards in self.by_hour)
        return self._replace(gpu_count=gpu_count, by_hour=by_hour)

    def up_to(self, most: int) -> "Cards":
        """The base of the load."""
        by_hour = tuple(min(cards, most) for cards in self.by_hour)
        return self._replace(gpu_count=min(self.gpu_count, most), by_hour=by_hour)

    def above(self, base: int) -> "Cards":
        """What is left of the load."""
        by_hour = tuple(max(cards - base, 0) for cards in self.by_hour)
        return self._replace(gpu_count=max(self.gpu_count - base, 0), by_hour=by_hour)


@dataclass(frozen=True, eq=False)
class Term(Candidate):
    """One way of having some cards, billed over the years as one long job."""

    way: Way
    pricing: Pricing
    cards: Cards
    hours: float  # that are billed, discounted as dollars are
    months: float  # that it binds the buyer for, with any renewals
    peak: "Term | None" = None  # of a split: what is rented above these cards

    @property
    def gpu_count(self) -> int:
        return self.pricing.billed_cards(self.cards.gpu_count)

    @property
    def mean_gpu_count(self) -> float:
        if self.way != "rent":
            return self.gpu_count
        return sum(map(self.pricing.billed_cards, self.cards.hourly)) / len(self.cards.hourly)

    @property
    def is_job(self) -> bool:
        return True

    @property
    def work_hours(self) -> float:
        return self.hours

    @property
    def log_half_width(self) -> float:
        return self.cards.sized.log_half_width if self.cards.sized else 0.0

    @property
    def error_sources(self) -> Mapping[str, float]:
        return self.cards.sized.error_sources if self.cards.sized else super().error_sources

    @property
    def is_piloted(self) -> bool:
        return bool(self.cards.sized and self.cards.sized.is_piloted)

    def score_if_wrong(self, objective: Objective, slower: Values) -> Values:
        """Cards come in whole replicas, and servers whole, so the bill moves in steps."""
        if self.cards.sized is None:
            return self.cost
        cards = self.cards.sized.score_if_wrong("gpu-count", slower)
        if self.way != "hybrid":
            growth = self.pricing.billed_cards(cards - 1e-9) / self.gpu_count
        else:
            growth = cards / self.cards.sized.gpu_count
        return (self.cost - self.pricing.porting_usd) * growth + self.pricing.porting_usd

    def break_even_usd_per_gpu_hour(self, rival: Candidate) -> float | None:
        """Owned cards have no rate to bargain over."""
        return None if self.owned_gpus else super().break_even_usd_per_gpu_hour(rival)

    @property
    def cost(self) -> float:
        return self.bill(self.hours) + self.peak_usd

    @property
    def peak_usd(self) -> float:
        """Without porting, which the base has paid."""
        return self.peak.cost - self.peak.pricing.porting_usd if self.peak else 0.0

    @property
    def owned_gpus(self) -> int:
        return self.gpu_count if self.way in ("own", "hybrid") else 0
