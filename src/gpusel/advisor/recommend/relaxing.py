"""When nothing qualifies: which target or limit to relax, and how far. Each suggestion has been searched."""

import math
from collections.abc import Iterator, Sequence

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.query import FleetQuery, PricedSetup
from gpusel.advisor.recommend.search import search
from gpusel.engine.serving.queueing import largest_where
from gpusel.text import listed

# The part of a brief that holds each option.
_HOLDER = {
    **dict.fromkeys(["max_tpot_ms", "max_ttft_ms"], "targets"),
    "deadline_hours": "traffic",
    **dict.fromkeys(["max_gpus", "max_usd_per_hour", "budget_usd", "max_power_kw"], "limits"),
}
_FURTHEST = 1e6  # times what was asked
_TOLERANCE = 0.01
_MOST_ASKED_FOR = 3
# At the very least that a target could be, a replica takes one request at a time and the fleet is absurd.
_ROOM_ON_A_TARGET = 1.1


def what_to_relax(priced_setups: Sequence[PricedSetup], query: FleetQuery) -> Iterator[str]:
    """Each option that would do by itself; failing that, several together."""
    query = query._replace(objective="gpu-count")
    asked = {word: value for word in _HOLDER if (value := _value(query, word))}
    alone = [found for word in asked if (found := _least(priced_setups, query, word, asked[word]))]
    ways = alone or _together(priced_setups, query, asked)
    if not ways:
        # Relaxing cannot help a GPU against a limit that cannot be checked.
        breaches = (each for priced in priced_setups for each in query.limits.breaches(priced.pricing, 1))
        yield from list(dict.fromkeys(f"{each.reason}." for each in breaches if each.needed is None))[:_MOST_ASKED_FOR]
    for relaxed, fleet in ways:
        changes = [f"{word} to {_value(relaxed, word):.12g}" for word in asked if _value(relaxed, word) != asked[word]]
        yield f"Raise {listed(changes)}, and {fleet.gpu_count:,} x {fleet.priced.setup.gpu.id} would qualify."


def _together(
    priced_setups: Sequence[PricedSetup], query: FleetQuery, asked: dict[str, float]
) -> list[tuple[FleetQuery, Fleet]]:
    """Everything is let go, and then each is drawn back as far as it will come, the limits first."""
    for word, value in asked.items():
        query = _with(query, word, value * _FURTHEST)
    found = None
    for word in reversed(asked):
        if not (found := _least(priced_setups, query, word, asked[word])):
            return []
        query = found[0]
    return [found] if found else []


def _least(
    priced_setups: Sequence[PricedSetup], query: FleetQuery, word: str, asked: float
) -> tuple[FleetQuery, Fleet] | None:
    """The brief with the lowest value of one option at which some GPU qualifies, and that GPU's fleet."""
    lowest, best = asked * _FURTHEST, None
    for priced in priced_setups:

        def qualifies(inverse: float, priced: PricedSetup = priced) -> bool:
            return bool(search([priced], _with(query, word, 1 / inverse))[0])

        # Most GPUs fail at the best value so far, and need no search of their own.
        if lowest > asked * (1 + _TOLERANCE) and qualifies(1 / lowest):
            lowest, best = 1 / largest_where(qualifies, 1 / lowest, 1 / asked, _TOLERANCE), priced
    if best is None:
        return None
    value = asked if math.isclose(lowest, asked) else _typed(word, lowest)
    relaxed = _with(query, word, value)
    found = search([best], relaxed)[0]
    if found and word == "max_gpus":
        relaxed = _with(query, word, max(found[0].fleet.gpu_count, asked))
    return (relaxed, found[0].fleet) if found else None


def _typed(word: str, value: float) -> float:
    """Rounded up to three digits."""
    value *= 1 if _HOLDER[word] == "limits" else _ROOM_ON_A_TARGET
    unit = 10.0 ** (math.floor(math.log10(value)) - 2)
    return math.ceil(value / unit) * unit


def _value(query: FleetQuery, word: str) -> float | None:
    value: float | None = getattr(getattr(query, _HOLDER[word]), word)
    return value


def _with(query: FleetQuery, word: str, value: float) -> FleetQuery:
    holder = _HOLDER[word]
    return query._replace(**{holder: getattr(query, holder)._replace(**{word: value})})
