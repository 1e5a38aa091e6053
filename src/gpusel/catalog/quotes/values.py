"""What a file of quotes comes to."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gpusel.specs.finding import Finding
from gpusel.specs.price import USD_PER_HOUR_LIMITS, Offer
from gpusel.text import quoted
from gpusel.units import parse_usd

# The keys of a quote in YAML, and their other spellings. A sheet's columns may have many more.
COLUMNS = {
    "gpu": ("gpu type", "gpu model", "gpu name"),
    "usd_per_hour": ("usd_per_gpu_hour", "usd/h", "usd/hr", "price per hour"),
    **dict.fromkeys(("usd_per_node_hour", "usd_per_gpu_month", "usd_per_node_month", "node_price_usd"), ()),
    **dict.fromkeys(("provider", "kind", "term_months", "min_gpus", "gpus_per_node", "date", "currency"), ()),
    "note": ("notes", "comment", "comments"),
}

_PER_HOUR = re.compile(r"(?:/|per) ?(?:h|hr|hour)$", re.IGNORECASE)


class Quote(NamedTuple):
    gpu: str
    offer: Offer  # for a card-hour or, if its kind is `owned`, to buy a node
    guess: Finding | None = None  # how its figure was read, where the file leaves that open


class Quotes(NamedTuple):
    name: str  # of the file
    offers: Mapping[str, tuple[Offer, ...]]  # rents, by GPU id
    purchases: Mapping[str, tuple[Offer, ...]]  # of one node
    remarks: Sequence[Finding] = ()  # on all that was skipped or guessed

    @classmethod
    def of(cls, name: str, quotes: Iterable[Quote], remarks: Sequence[Finding] = ()) -> "Quotes":
        rents: dict[str, list[Offer]] = {}
        purchases: dict[str, list[Offer]] = {}
        guesses = []
        for quote in quotes:
            by_gpu = purchases if quote.offer.kind == "owned" else rents
            by_gpu.setdefault(quote.gpu, []).append(quote.offer)
            if quote.guess:
                guesses.append(quote.guess)
        if guesses:
            remarks = [Finding("sheets.guessed", file=name, guesses=guesses), *remarks]
        return cls(
            name,
            {id_: tuple(offers) for id_, offers in rents.items()},
            {id_: tuple(offers) for id_, offers in purchases.items()},
            remarks,
        )


def usd_per_hour(value: object) -> float:
    usd = parse_usd(_PER_HOUR.sub("", value) if isinstance(value, str) else value)
    low, high = USD_PER_HOUR_LIMITS
    if not low <= usd <= high:
        raise ValueError(f"{quoted(value)} is out of range; a card-hour costs from ${low} to ${high:,}")
    return usd
