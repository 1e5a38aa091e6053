"""How a candidate stands against the others."""

from gpusel.text import verb

SENTENCES = {
    "ruling": "{ruling.reason} [{ruling.id}]",
    "unpriced": "it has no price, so it is listed after those that have one",
    "unknown_power": "its servers' power is unknown, so it cannot be ranked by it",
    "alone": "it is the only one that qualifies and can be ranked",
    "level": "it is level with {rival} in {objective}",
    "preferred_unranked": "You prefer {vendor}, but none of its GPUs can be ranked here.",
    "preferred_unpriced": (
        "You prefer {vendor}; its best, {name}, has no price, so it is listed after those that have one."
    ),
    "preferred_leads": (
        "{name} leads as you prefer {vendor}: it is {behind:.0%} behind on {objective}, within our error."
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
