"""How many cards a fleet takes if we are wrong about its speed."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.front import Front, fleet_of
from gpusel.advisor.recommend.screen import BIT
from gpusel.advisor.serving.closed_form import Capacity

_ABSURDLY_LARGER = 10


class CardRange(NamedTuple):
    """The cards that the work takes if we are wrong, either way."""

    low: int
    high: int
    may_miss_targets: bool


def card_range(fleet: Fleet, front: Front) -> CardRange:
    """The sizing is done again at each end of the range, because slower steps also shrink the batch that a
    latency target allows: an error of 15% in speed can be far more in cards."""
    factor = math.exp(fleet.log_half_widths.tpot)
    at_slow_end = [cards] if (cards := _cards_within_reason(fleet, fleet.capacity_at_slow_end)) else []
    for wider in _wider(fleet, front, below_cards=min(at_slow_end, default=math.inf) / factor):
        if cards := _cards_within_reason(wider, wider.capacity_at_slow_end):
            at_slow_end.append(cards)
    may_miss_targets = not at_slow_end
    if fleet.query.fills_limits or not fleet.query.traffic.sets_fleet_size:
        return CardRange(fleet.gpu_count, fleet.gpu_count, may_miss_targets)

    if at_slow_end:
        high = min(at_slow_end)
    else:
        # The slow end has no fleet, so all that can be said is that it takes at least this many.
        scaled = [pool._replace(replicas=math.ceil(pool.replicas * factor)) for pool in fleet.deployment.pools]
        half_way = _cards_within_reason(fleet, fleet.capacity_if_slower(factor**0.5))
        high = max(half_way or 0, fleet.cards_of(scaled))
    low = fleet.cards_for(fleet.capacity_at_quick_end)
    return CardRange(min(low, fleet.gpu_count), max(high, fleet.gpu_count), may_miss_targets)


def _wider(fleet: Fleet, front: Front, below_cards: float) -> Iterator[Fleet]:
    """The same techniques on more devices, which might meet the targets where this one no longer does.

    A fleet grows at least as much as it slows, so only those that start from fewer than `below_cards` can do better.
    """
    screened, unit = front.of(fleet).screened, fleet.form.deployment
    whole = screened.whole
    is_alike = whole.replicas.techniques == sum(BIT[technique] for technique in unit.techniques)
    is_alike &= (whole.replicas.draft_tokens == unit.draft_tokens) & (whole.requests_per_s > 0)
    for devices in sorted(set(whole.replicas.devices[is_alike & (whole.replicas.devices > unit.devices)].tolist()))[:2]:
        index = int((whole.requests_per_s * (is_alike & (whole.replicas.devices == devices))).argmax())
        needed = fleet.query.traffic.requests_per_s_needed(whole.full_latency_s[index])
        if fleet.gpu.cards(devices) * needed / whole.requests_per_s[index] >= below_cards:
            continue
        deployment = screened.decoding(fleet.query, whole.replicas, index)
        if wider := fleet_of(fleet.query, fleet.pricing, deployment, fleet.form.correction, float(whole.load[index])):
            yield wider if fleet.confirmation is None else wider.like(fleet)


def _cards_within_reason(fleet: Fleet, capacity: Capacity | None) -> int | None:
    if capacity is None:
        return None
    cards = fleet.cards_for(capacity)
    # Such a fleet meets its targets only by standing idle.
    return cards if cards <= _ABSURDLY_LARGER * fleet.gpu_count else None
