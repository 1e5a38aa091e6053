"""The last stage of the search: one fleet for a GPU. Complexity must pay."""

from collections.abc import Sequence

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.specs.deployment import Technique
from gpusel.units import MS_PER_S

# The least that a technique must save.
WORTH_IT = 0.1
SLOW_TTFT_MS = 2000  # where no target says what is slow
AVOIDABLE: frozenset[Technique] = frozenset({"speculation", "attention-dp", "disaggregation", "multi-node"})


def choose(fleets: Sequence[Fleet]) -> Fleet:
    """The one with the fewest techniques, among those that the best does not beat by WORTH_IT."""
    best = min(fleets, key=_by_merit)
    plainest = min(
        fleets, key=lambda fleet: (len(fleet.techniques & AVOIDABLE), len(fleet.techniques), _by_merit(fleet))
    )
    if saving(plainest, best) < WORTH_IT:
        return plainest
    # Several small savings may add up to one that is worth it, and then none of them is so alone.
    near_best = [fleet for fleet in fleets if saving(fleet, best) < WORTH_IT <= saving(plainest, fleet)]
    return min(near_best, key=lambda fleet: (_unpaid(fleet, fleets), len(fleet.techniques), _by_merit(fleet)))


def _unpaid(fleet: Fleet, fleets: Sequence[Fleet]) -> int:
    """How many of its techniques some other fleet does without, and nearly as well."""
    nearly_as_good = [other for other in fleets if saving(other, fleet) < WORTH_IT]
    techniques = fleet.techniques & AVOIDABLE
    return sum(any(technique not in other.techniques for other in nearly_as_good) for technique in techniques)


def saving(fleet: Fleet, better: Fleet) -> float:
    # Rounded, so that nine cards for ten is the whole of a tenth.
    return round(1 - better.merit / fleet.merit, 9)


def _by_merit(fleet: Fleet) -> tuple[float, float, bool, float]:
    """Of equals, the roomier is safer, unless it keeps people waiting."""
    return fleet.merit, fleet.gpu_count * fleet.work_hours, _is_slow_to_start(fleet), -fleet.capacity_tokens_per_s


def _is_slow_to_start(fleet: Fleet) -> bool:
    query = fleet.query
    if not query.traffic.arrives or query.targets.max_ttft_ms:
        return False
    return bool(fleet.capacity.point.ttft_s * MS_PER_S > SLOW_TTFT_MS)
