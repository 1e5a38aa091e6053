"""The limits that a fleet must stay within, for serving and training alike."""

import math
from typing import Literal, NamedTuple

from gpusel.engine.cost import nodes, server_kw
from gpusel.specs.gpu import GPU
from gpusel.text import dollars, plural, rounded
from gpusel.units import HOURS_PER_MONTH

Objective = Literal["cost", "latency", "power", "gpu-count", "throughput"]

_SLACK = 1 + 1e-9  # so that a fleet exactly at a limit is not lost to rounding
_UNCHECKED = "cannot be checked"


class Pricing(NamedTuple):
    """A GPU type with what it costs."""

    gpu: GPU
    usd_per_gpu_hour: float | None
    node_price_usd: float | None = None
    min_gpus: int = 1  # the blocks in which it is rented
    porting_usd_per_hour: float = 0  # for the whole fleet, over every hour of the years
    utilization: float = 1  # the share of the hours in which it works; a price is for one of those

    @property
    def porting_usd_per_used_hour(self) -> float:
        return self.porting_usd_per_hour / self.utilization

    def usd_per_month(self, usd_per_used_hour: float) -> float:
        return usd_per_used_hour * HOURS_PER_MONTH * self.utilization

    def usd_per_hour(self, gpu_count: int) -> float | None:
        """For the cards alone."""
        return None if self.usd_per_gpu_hour is None else self.usd_per_gpu_hour * gpu_count

    def purchase_usd(self, gpu_count: int) -> float | None:
        return None if self.node_price_usd is None else self.node_price_usd * nodes(self.gpu, gpu_count)


class Breach(NamedTuple):
    limit: str  # its word
    needed: float | None  # what it would have to be; None where a missing figure leaves that unknown
    reason: str


class Limits(NamedTuple):
    max_gpus: int | None = None
    max_usd_per_hour: float | None = None
    budget_usd: float | None = None
    max_power_kw: float | None = None
    whole_nodes: bool = False

    def block(self, pricing: Pricing) -> int:
        """Cards come in multiples of this. A purchase is always of whole nodes."""
        return pricing.gpu.gpus_per_node if self.whole_nodes or self.budget_usd else pricing.min_gpus

    def cards(self, pricing: Pricing, devices: int) -> int:
        """The cards paid for to get this many devices."""
        return in_blocks(pricing.gpu.cards(devices), self.block(pricing))

    def breaches(self, pricing: Pricing, gpu_count: int) -> list[Breach]:
        found = []
        for limit, (needed, missing) in _usage(pricing, gpu_count).items():
            allowed = getattr(self, limit)
            if allowed is not None and needed is None:
                found.append(Breach(limit, None, f"{limit} {_UNCHECKED}: {missing}"))
            elif allowed is not None and needed is not None and needed > allowed * _SLACK:
                reason = f"needs {amount(limit, needed)}, above {limit} of {amount(limit, allowed)}"
                found.append(Breach(limit, needed, reason))
        return found

    def max_cards(self, pricing: Pricing) -> int | None:
        """The largest fleet within all the limits; None when no limit is set."""
        step = self.block(pricing)
        none, one = _usage(pricing, 0), _usage(pricing, step)
        steps = []
        for limit, (needed, _) in one.items():
            if (allowed := getattr(self, limit)) is not None:
                fixed = none[limit][0] or 0
                steps.append(math.floor((allowed * _SLACK - fixed) / (needed - fixed)) if needed else 0)
        return max(min(steps), 0) * step if steps else None


def lacks_a_figure(reason: str) -> bool:
    """Whether a GPU was left out only because a limit could not be checked, so that it might yet be the best."""
    return all(_UNCHECKED in part for part in reason.split("; "))


def of_those_compared(compared: int, lacking: int) -> str:
    """To end a claim that one GPU is the best."""
    rest = f"; {lacking} more lack{'s' * (lacking == 1)} a price or a power figure" * bool(lacking)
    return f"of the {compared} that could be compared{rest}"


def in_blocks(cards: int, block: int) -> int:
    return -(-cards // block) * block


def amount(limit: str, value: float) -> str:
    if limit == "max_gpus":
        return plural(value, "GPU")
    if limit == "max_power_kw":
        return f"{rounded(value)} kW"
    return dollars(value) + ("/h" if limit == "max_usd_per_hour" else "")


def _usage(pricing: Pricing, gpu_count: int) -> dict[str, tuple[float | None, str]]:
    gpu, rent = pricing.gpu, pricing.usd_per_hour(gpu_count)
    hourly = None if rent is None else rent + pricing.porting_usd_per_used_hour
    return {
        "max_gpus": (gpu_count, ""),
        "max_usd_per_hour": (hourly, f"no price is known (give price {gpu.id}=USD)"),
        "budget_usd": (
            pricing.purchase_usd(gpu_count),
            f"no node price is known (give node_price_usd {gpu.id}=USD)",
        ),
        "max_power_kw": (
            server_kw(gpu, gpu_count),
            f"its servers' power is unknown (give node_kw {gpu.id}=KW)",
        ),
    }
