"""What the cards of one GPU type cost, and in what numbers they come."""

import math
from typing import NamedTuple

from gpusel.engine.arrays import Values, maximum, where
from gpusel.engine.cost import nodes
from gpusel.specs.gpu import GPU
from gpusel.specs.price import Price
from gpusel.units import HOURS_PER_MONTH, HOURS_PER_YEAR


class Pricing(NamedTuple):
    gpu: GPU
    price: Price | None
    node_price_usd: float | None = None
    is_bought: bool = False  # and so comes in whole servers or racks, with a purchase price
    utilization: float = 1  # the share of the hours in which the cards work; a price is for one of those
    whole_nodes: bool = False
    porting_usd: float = 0  # once, for the whole fleet
    porting_years: float = 1  # over which a service spreads that

    @property
    def block(self) -> int:
        """Cards come in multiples of this, from `minimum` up."""
        sold_in = self.price.min_gpus if self.price else 1
        # A minimum of several nodes or racks is not the step: a fleet grows past it by one of them at a time.
        if sold_in % self.gpu.gpus_per_purchase == 0:
            sold_in = self.gpu.gpus_per_purchase
        elif sold_in % self.gpu.gpus_per_node == 0:
            sold_in = self.gpu.gpus_per_node
        if self.is_bought:
            return math.lcm(sold_in, self.gpu.gpus_per_purchase)
        return math.lcm(sold_in, self.gpu.gpus_per_node) if self.whole_nodes else sold_in

    @property
    def minimum(self) -> int:
        """The fewest cards that can be had."""
        return self._whole_blocks(self.price.min_gpus if self.price else 1)

    def billed_cards(self, cards: Values) -> int:
        """Of an array of counts, an array."""
        billed: int = where(cards > 0, maximum(self._whole_blocks(cards), self.minimum), 0)
        return billed

    def _whole_blocks(self, cards: int) -> int:
        return -(-cards // self.block) * self.block

    def cards_usd_per_hour(self, gpu_count: float) -> float | None:
        return None if self.price is None else self.price.usd_per_gpu_hour * gpu_count

    def porting_usd_per_hour(self, is_job: bool) -> float:
        """For an hour of use. A job pays for porting once, and not by the hour."""
        if is_job:
            return 0.0
        return self.porting_usd / (self.porting_years * HOURS_PER_YEAR * self.utilization)

    def usd_per_hour(self, gpu_count: float, is_job: bool) -> float | None:
        cards_usd = self.cards_usd_per_hour(gpu_count)
        return None if cards_usd is None else cards_usd + self.porting_usd_per_hour(is_job)

    def usd_per_month(self, usd_per_hour: float) -> float:
        return usd_per_hour * HOURS_PER_MONTH * self.utilization

    def purchase_usd(self, gpu_count: int) -> float | None:
        if self.node_price_usd is None or not self.is_bought:
            return None
        return self.node_price_usd * nodes(self.gpu, gpu_count)
