"""The cluster sizes that a search tries, in cards."""

import math

from gpusel.specs.gpu import GPU
from gpusel.specs.training import MAX_TRAINING_GPUS, Fixed

# Every number to 16, and then eight steps to each doubling: none is more than an eighth above the last.
_LADDER = sorted({n * 2**doublings for n in range(1, 17) for doublings in range(11)})


def smallest_group(fixed: Fixed) -> int:
    """Devices come in multiples of this."""
    return math.lcm((fixed.tp or 1) * (fixed.cp or 1), fixed.ep or 1) * (fixed.pp or 1)


def sizes(gpu: GPU, fixed: Fixed, block: int = 1, max_cards: int = MAX_TRAINING_GPUS) -> list[int]:
    """Any number of blocks within a node, and whole nodes beyond it. The largest within `max_cards` is included."""
    group = smallest_group(fixed)
    unit = math.lcm(group // math.gcd(group, gpu.devices_per_card), block)
    step = math.lcm(unit, gpu.gpus_per_node)
    counts = {*range(unit, step, unit), *(step * rung for rung in _LADDER), max_cards // step * step}
    return sorted(count for count in counts if 0 < count <= max_cards)


def doublings(among: list[int]) -> list[int]:
    """The smallest, each of its doublings, and the largest. Powers of two allow the most layouts."""
    return [n for n in among if n == among[-1] or (n % among[0] == 0 and (n // among[0]).bit_count() == 1)]
