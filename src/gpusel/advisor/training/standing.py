"""How one training run stands against another, and the price at which they would cost the same."""

import math
from typing import NamedTuple

from gpusel.advisor.training.candidate import Candidate


class Standing(NamedTuple):
    """A row's figures over the winner's."""

    cost: float  # with porting, as they are ranked
    speed: float  # of one GPU
    price: float  # of one GPU


def standing(own: Candidate, winner: Candidate) -> Standing | None:
    """None where either has no price."""
    row, best = own.row, winner.row
    if not (row.price and best.price and row.tokens_per_s_per_gpu and best.tokens_per_s_per_gpu):
        return None
    return Standing(
        own.cost / winner.cost,
        row.tokens_per_s_per_gpu.value / best.tokens_per_s_per_gpu.value,
        row.price.usd_per_gpu_hour / best.price.usd_per_gpu_hour,
    )


def break_even_usd_per_gpu_hour(own: Candidate, rival: Candidate) -> float | None:
    """None where the rival has no price, or where porting alone costs more than its run."""
    usd = (rival.cost - own.porting_usd) / own.hours / (own.row.gpu_count or 1)
    return usd if 0 < usd < math.inf else None
