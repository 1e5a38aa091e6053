"""Cards that workloads share, the ways in which a workload can be placed, and what each counts for in a limit."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gpusel.advisor.money.pricing import Pricing
from gpusel.advisor.plan.booking import Booking
from gpusel.advisor.plan.hours import IDLE, Day
from gpusel.advisor.plan.workload import WorkloadResult
from gpusel.engine.cost import server_kw
from gpusel.specs.gpu import GPU
from gpusel.units import HOURS_PER_DAY


class Usage(NamedTuple):
    """Under the names of the limits. A figure that is unknown is infinite."""

    max_gpus: float = 0
    max_usd_per_hour: float = 0
    budget_usd: float = 0
    max_power_kw: float = 0

    @classmethod
    def of_owned(cls, gpu: GPU, cards: int) -> "Usage":
        return cls(max_gpus=cards, max_power_kw=_or_infinite(server_kw(gpu, cards))) if cards else cls()

    @classmethod
    def of_added(cls, pricing: Pricing, cards: int) -> "Usage":
        if not cards:
            return cls()
        return cls.of_owned(pricing.gpu, cards)._replace(
            max_usd_per_hour=_or_infinite(pricing.cards_usd_per_hour(cards)),
            budget_usd=_or_infinite(pricing.purchase_usd(cards)) if pricing.is_bought else 0,
        )

    @classmethod
    def total(cls, usages: Iterable["Usage"]) -> "Usage":
        return cls(*map(sum, zip(*usages, strict=True)))


@dataclass(frozen=True, eq=False, kw_only=True)
class SharedPool:
    """Cards of one GPU type that are kept all the time: those already owned, and blocks that are added."""

    pricing: Pricing
    billed_hours: float  # of an added card, discounted as dollars are
    is_kept: bool  # bought or committed to, rather than rented
    owned: int = 0
    can_add: bool = True
    owned_usd_per_hour: float = 0  # the electricity of an owned card at work

    @property
    def gpu(self) -> GPU:
        return self.pricing.gpu

    def added(self, peak: int) -> int:
        return self.pricing.billed_cards(max(peak - self.owned, 0))

    def usage(self, peak: int) -> Usage:
        """Owned cards that are never needed can be switched off."""
        return Usage.total(
            [Usage.of_owned(self.gpu, min(peak, self.owned)), Usage.of_added(self.pricing, self.added(peak))]
        )

    def usd(self, added: int) -> float:
        return _or_infinite(self.pricing.cards_usd_per_hour(added)) * self.billed_hours if added else 0.0


@dataclass(frozen=True, eq=False, kw_only=True)
class PlanOption:
    """One way to place a workload: on a pool, on cards that it has to itself, or on some of each."""

    workload: WorkloadResult
    booking: Booking
    pool: SharedPool | None = None
    pooled: Day = IDLE
    apart: Day = IDLE  # before it is rounded up to the seller's blocks; a job's are counted all day
    start_hour: int | None = None  # of a job's daily window on the pool
    takes_turns: bool = False  # with the other jobs that do, so that no two of them run on one day

    @property
    def gpu(self) -> GPU:
        return self.booking.gpu

    @property
    def apart_cards(self) -> int:
        return self.booking.pricing.billed_cards(max(self.apart))

    @property
    def gpu_count(self) -> int:
        return self.booking.gpu_count if self.pool else self.apart_cards

    @cached_property
    def usage(self) -> Usage:
        return Usage.of_added(self.booking.pricing, self.apart_cards)

    @property
    def pooled_card_hours(self) -> float:
        """At work, over the horizon."""
        booking = self.booking
        if booking.hours:
            return max(self.pooled) * booking.working_hours
        return sum(self.pooled) / HOURS_PER_DAY * booking.working_hours / booking.work.value

    @property
    def shared_porting_usd(self) -> float:
        return 0.0 if self.workload.asked.ports_alone else self.booking.pricing.porting_usd

    @property
    def own_porting_usd(self) -> float:
        return self.booking.pricing.porting_usd - self.shared_porting_usd

    def mean_apart_cards(self, end: str = "value") -> float:
        """`end` is that of our error's range. A job that pays by the run takes longer there, on the same cards."""
        booking = self.booking
        size = 1 if booking.pays_by_the_run else getattr(booking.size, end)
        billed = {cards: booking.pricing.billed_cards(scaled(cards, size)) for cards in set(self.apart)}
        return sum(billed[cards] for cards in self.apart) / HOURS_PER_DAY

    def apart_usd(self, end: str = "value") -> float:
        if not any(self.apart):
            return 0.0
        usd_per_hour = _or_infinite(self.booking.pricing.cards_usd_per_hour(self.mean_apart_cards(end)))
        return usd_per_hour * float(getattr(self.booking.billed_hours, end))


def scaled(cards: int, factor: float) -> int:
    return math.ceil(cards * factor - 1e-9)


def _or_infinite(figure: float | None) -> float:
    return math.inf if figure is None else figure
