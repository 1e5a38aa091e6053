"""The cluster sizes that a search tries, in cards."""

import math

from gpusel.specs.gpu import GPU
from gpusel.specs.training import MAX_TRAINING_GPUS, Fixed

# Every number to 16, and then eight steps to each doubling: none is more than an eighth above the last.
_LADDER = {n * 2**doublings for n in range(1, 17) for doublings in range(11)}
# What people give as a limit.
_ROUND_COUNTS = (*range(100, 1000, 100), *range(1000, MAX_TRAINING_GPUS, 1000))


def smallest_group(fixed: Fixed) -> int:
    """Devices come in multiples of this."""
    stage_devices = math.lcm((fixed.tp or 1) * (fixed.cp or 1), fixed.ep or 1)
    return stage_devices * (fixed.pp or 1)


def sizes(gpu: GPU, fixed: Fixed, block: int = 1, minimum: int = 1) -> list[int]:
    """Any number of blocks within a node, and whole nodes beyond it.

    No limit adds a size of its own: a higher limit would lack that size, and might get a worse answer.
    """
    group_devices = smallest_group(fixed)
    group_cards = group_devices // math.gcd(group_devices, gpu.devices_per_card)
    unit = math.lcm(group_cards, block)
    step = math.lcm(unit, gpu.gpus_per_node)
    counts = set(range(unit, step, unit))
    counts.update(step * rung for rung in _LADDER)
    counts.update(count for count in _ROUND_COUNTS if count % step == 0)
    counts.add(MAX_TRAINING_GPUS // step * step)
    if minimum > step:
        counts.add(-(-minimum // step) * step)
    return sorted(count for count in counts if minimum <= count <= MAX_TRAINING_GPUS)


def doublings(among: list[int]) -> list[int]:
    """The smallest, each of its doublings, and the largest. Powers of two allow the most layouts."""
    smallest, largest = min(among, default=0), max(among, default=0)
    wanted = {smallest * 2**power for power in range(largest.bit_length())} | {largest}
    return [count for count in among if count in wanted]
