"""The limits that a fleet must stay within, for serving and training alike."""

import math
from typing import Literal, NamedTuple

from gpusel.advisor.money.pricing import Pricing
from gpusel.engine.cost import server_kw
from gpusel.specs.finding import Finding

Limit = Literal["max_gpus", "max_usd_per_hour", "budget_usd", "max_power_kw"]
EXCEEDED = "limits.exceeded"
UNCHECKED = "limits.unchecked"
_SLACK = 1 + 1e-9  # so that a fleet exactly at a limit is not lost to rounding


class Limits(NamedTuple):
    max_gpus: int | None = None
    max_usd_per_hour: float | None = None
    budget_usd: float | None = None
    max_power_kw: float | None = None
    whole_nodes: bool = False

    @property
    def given(self) -> dict[Limit, float]:
        limits: dict[Limit, float | None] = {
            "max_gpus": self.max_gpus,
            "max_usd_per_hour": self.max_usd_per_hour,
            "budget_usd": self.budget_usd,
            "max_power_kw": self.max_power_kw,
        }
        return {limit: allowed for limit, allowed in limits.items() if allowed is not None}

    def breaches(self, pricing: Pricing, gpu_count: int, is_job: bool) -> list[Finding]:
        breaches = []
        for limit, allowed in self.given.items():
            needed = _usage(limit, pricing, gpu_count, is_job)
            if needed is None:
                breaches.append(Finding(UNCHECKED, limit=limit, name=pricing.gpu.id))
            elif needed > allowed * _SLACK:
                breaches.append(Finding(EXCEEDED, limit=limit, needed=needed, allowed=allowed))
        return breaches

    def max_cards(self, pricing: Pricing, is_job: bool) -> int | None:
        """The largest fleet within all the limits; None when no limit is set."""
        # Each figure grows in a straight line with the blocks.
        blocks = []
        for limit, allowed in self.given.items():
            with_none = _usage(limit, pricing, 0, is_job) or 0
            with_one = _usage(limit, pricing, pricing.block, is_job)
            if with_one is None:
                return 0
            blocks.append(math.floor((allowed * _SLACK - with_none) / (with_one - with_none)))
        if not blocks:
            return None
        cards = min(blocks) * pricing.block
        return cards if cards >= pricing.minimum else 0


NO_LIMITS = Limits()


def _usage(limit: Limit, pricing: Pricing, gpu_count: int, is_job: bool) -> float | None:
    match limit:
        case "max_gpus":
            return gpu_count
        case "max_usd_per_hour":
            return pricing.usd_per_hour(gpu_count, is_job)
        case "budget_usd":
            return pricing.purchase_usd(gpu_count)
        case "max_power_kw":
            return server_kw(pricing.gpu, gpu_count)
