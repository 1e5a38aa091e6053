"""One option for each workload: the cards that this takes, and what it costs."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gpusel.advisor.money.limits import EXCEEDED, UNCHECKED, Limit
from gpusel.advisor.plan.pools import PlanOption, SharedPool, Usage, scaled
from gpusel.specs.finding import Finding
from gpusel.specs.results import Range
from gpusel.units import HOURS_PER_DAY

ENDS = ("value", "low", "high")


@dataclass(frozen=True, eq=False)
class Assignment:
    options: Sequence[PlanOption]  # in the order of the workloads
    gap: float = 0  # the share by which the solver has not ruled out a better one

    @cached_property
    def gpus(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(option.gpu.id for option in self.options))

    @cached_property
    def users(self) -> dict[SharedPool, list[PlanOption]]:
        found = defaultdict(list)
        for option in self.options:
            if option.pool:
                found[option.pool].append(option)
        return dict(found)

    @cached_property
    def peaks(self) -> dict[SharedPool, int]:
        return {pool: max(self.day(pool)) for pool in self.users}

    def day(self, pool: SharedPool, end: str = "value") -> list[int]:
        """The cards at work in each hour of the fullest day, at one end of our error's range."""

        def cards(option: PlanOption, hour: int) -> int:
            return scaled(option.pooled[hour], getattr(option.booking.size, end))

        always = [option for option in self.users[pool] if not option.takes_turns]
        in_turn = [option for option in self.users[pool] if option.takes_turns]
        return [
            sum(cards(option, hour) for option in always) + max((cards(option, hour) for option in in_turn), default=0)
            for hour in range(HOURS_PER_DAY)
        ]

    def added(self, pool: SharedPool) -> int:
        return pool.added(self.peaks[pool])

    @property
    def is_possible(self) -> bool:
        return all(pool.can_add or not self.added(pool) for pool in self.users)

    @cached_property
    def usage(self) -> Usage:
        pools = [pool.usage(peak) for pool, peak in self.peaks.items()]
        return Usage.total([Usage(), *pools, *(option.usage for option in self.options)])

    def breaches(self, limits: Mapping[Limit, float]) -> Iterator[Finding]:
        for limit, allowed in limits.items():
            needed = getattr(self.usage, limit)
            if math.isinf(needed):
                yield Finding(UNCHECKED, limit=limit, name=self.gpus[0])
            elif round(needed, 6) > allowed:
                yield Finding(EXCEEDED, limit=limit, needed=needed, allowed=allowed)

    @property
    def porting_usd(self) -> float:
        """The plan's own figure is paid once; one that a workload gives for itself is paid besides."""
        shared_usd = max((option.shared_porting_usd for option in self.options), default=0.0)
        return shared_usd + sum(option.own_porting_usd for option in self.options)

    @cached_property
    def spent_usd(self) -> float:
        """On cards that are added, and on porting; infinite where a price is unknown."""
        pools_usd = sum(pool.usd(self.added(pool)) for pool in self.users)
        return pools_usd + sum(option.apart_usd() for option in self.options) + self.porting_usd

    def share(self, option: PlanOption) -> float:
        """Of its pool's bill, which is divided by the card-hours that each workload works."""
        if option.pool is None:
            return 0.0
        return option.pooled_card_hours / sum(user.pooled_card_hours for user in self.users[option.pool])

    def electricity_usd(self, pool: SharedPool) -> float:
        """Of the cards that were already owned. The price of the others holds theirs."""
        if not pool.owned:
            return 0.0
        card_hours = sum(option.pooled_card_hours for option in self.users[pool])
        return pool.owned_usd_per_hour * card_hours * pool.owned / (pool.owned + self.added(pool))

    @cached_property
    def bills(self) -> dict[PlanOption, Range | None]:
        """Without porting. The bounds are added as they are: errors on one GPU, or in one method, move together."""
        pools = {pool: self._pool_bill(pool) for pool in self.users}
        bills: dict[PlanOption, Range | None] = {}
        for option in self.options:
            usd = {end: option.apart_usd(end) for end in ENDS}
            if option.pool:
                usd = {end: usd[end] + self.share(option) * pools[option.pool][end] for end in ENDS}
            bills[option] = Range(**usd) if math.isfinite(usd["value"]) else None
        return bills

    @property
    def usd(self) -> Range | None:
        bills = [bill for bill in self.bills.values() if bill]
        if len(bills) < len(self.options):
            return None
        return Range(**{end: sum(getattr(bill, end) for bill in bills) + self.porting_usd for end in ENDS})

    def _pool_bill(self, pool: SharedPool) -> dict[str, float]:
        usd = {end: pool.usd(pool.added(max(self.day(pool, end)))) for end in ENDS}
        if math.isinf(usd["high"]):  # owned cards that would no longer do, and that have no price
            usd["high"] = usd["value"]
        return {end: usd[end] + self.electricity_usd(pool) for end in ENDS}
