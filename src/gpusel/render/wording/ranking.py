"""How a candidate stands against the others."""

from typing import Any

from gpusel.advisor.money.ranking import Ranking
from gpusel.render.cells import chance
from gpusel.specs.gpu import GPU
from gpusel.text import dollars, listed, rounded, verb

_OPEN_RACE = 0.3  # the leader's chance of being best
BEST = {
    "cost": "the cheapest",
    "power": "the most frugal with energy",
    "gpu-count": "the smallest",
    "throughput": "the fastest",
    "latency": "the fastest",
}
SENTENCES = {
    "ruling": "{ruling.reason} [{ruling.id}]",
    "unpriced": "it has no price, so it is listed after those that have one",
    "unknown_power": "its servers' power is unknown, so it cannot be ranked by power",
    "alone": "no other GPU both qualifies and can be ranked",
    "level": "it is level with {rival} in {objective}",
    "preferred_unranked": "You prefer {vendor}, but none of its GPUs can be ranked here.",
    "preferred_unpriced": (
        "You prefer {vendor}; its best, {name}, has no price, so it is listed after those that have one."
    ),
    "preferred_leads": (
        "{name} is first because you prefer {vendor}. It is {behind:.0%} behind on {objective}, within our error."
    ),
    "preferred_behind": "You prefer {vendor}; its best, {name}, is {behind:.0%} behind on {objective}.",
}


def gap(objective: str, gap: float, rival: str, leads: bool) -> str:
    side = "above" if gap > 0 else "below"
    text = f"its {objective} is {abs(gap):.0%} {side} that of {rival}"
    return f"{text}, the next best" if leads else text


def of_those_compared(compared: int, lacking: int) -> str:
    """To end a claim that one GPU is the best."""
    text = f"of the {compared} that could be compared"
    if lacking:
        text += f"; {lacking} more {verb(lacking, 'lack')} a price or a power figure"
    return text


def likelihood(ranking: Ranking[Any]) -> str:
    """That the leader is the best."""
    return chance(ranking.chance_best[ranking.candidates[0].gpu.id]).replace(">", "over ").replace("<", "under ")


def position(ranking: Ranking[Any], lacking: int = 0) -> str:
    """A sentence on how sure the first place is; empty where there is nothing to compare it with."""
    leader, compared = ranking.candidates[0].gpu.id, len(ranking.chance_best)
    if leader not in ranking.chance_best or (compared == 1 and not lacking):
        return ""
    if compared == 1:
        return f"It ranks first {of_those_compared(compared, lacking)}."
    among = of_those_compared(compared, lacking) if lacking else f"of the {compared} compared"
    if ranking.chance_best[leader] < _OPEN_RACE:
        return f"It leads an open race, and is {likelihood(ranking)} likely to be {BEST[ranking.objective]} {among}."
    return f"It is {likelihood(ranking)} likely to be {BEST[ranking.objective]} {among}."


def stakes(
    ranking: Ranking[Any],
    bill_usd: float | None = None,
    period: str = "",
    pilot: str = "a pilot (`measurements`)",
    price_option: str = "price",
) -> list[str]:
    """The rivals, what a wrong choice would cost, and what would settle it. `bill_usd` is the leader's."""
    if ranking.stakes is None:
        return []
    share = ranking.stakes.regret_share
    loss = f"{share:.0%} in {ranking.objective}"
    if bill_usd and ranking.objective == "cost":
        loss = f"${rounded(share * bill_usd, 2)}{period} ({share:.0%})"
    rivals = listed((f"{gpu} ({chance(ranking.chance_best[gpu])})" for gpu in ranking.rivals), "or")
    leader = ranking.candidates[0].gpu.id
    return [
        f"The best could be {rivals}. If {leader} is the wrong choice, you lose about {loss}.",
        _what_would_settle_it(ranking, pilot, price_option),
    ]


def _what_would_settle_it(ranking: Ranking[Any], pilot: str, price_option: str) -> str:
    check = ranking.stakes.check if ranking.stakes else None
    if check is None:
        return "Your own prices and pilots show that they are close."
    candidate = next(candidate for candidate in ranking.candidates if candidate.gpu.id == check.gpu)
    if check.what == "pilot":
        return f"The most useful next step is {pilot} on {check.gpu}."
    text = f"The most useful next step is a quote for {check.gpu} (`{price_option}`)"
    if usd := ranking.break_even_usd_per_gpu_hour(candidate):
        text += f": it is the cheapest at any price below {dollars(usd)} a GPU-hour"
    return f"{text}."


def licence_warning(winner: GPU) -> str:
    """It belongs beside the headline, since it may rule the winner out."""
    return "GeForce's driver licence does not allow datacenter use." if winner.product_line == "geforce" else ""
