"""What a header, a cell or a title says of a price: `1yr reserved`, `$/GPU/hr`, `per 8-GPU node, monthly`."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from gpusel.specs.price import Kind

Period = Literal["second", "minute", "hour", "day", "week", "month", "year", "once"]
Unit = Literal["card", "node", "rack", "row"]  # `row` is all the cards that the row counts

TERM_MONTHS: dict[Period | None, int] = {"month": 1, "year": 12}  # of `monthly` and `annual`, said of a contract

_LONGEST_TEXT = 400
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "twelve": "12"}
_SPAN = r"\d+(?:\.\d+)? ?(?:business )?(?:days?|weeks?|months?|years?|yrs?)"
_CARD = r"(?:gpus?|cards?|accelerators?|devices?|chips?)"
_NODE = r"(?:nodes?|servers?|instances?|machines?|systems?|vms?|hosts?|box|chassis)"
_CONTRACT = r"(?:commit(?:ments?)?|contracts?|terms?|leases?|plans?|reservations?)"

# Spans of time that are no term, and other false friends.
_BESIDE_THE_POINT = re.compile(
    rf"\b(?:valid|lead time|deliver|warranty|support|net|within|available|notice|ship|expire)\D{{0,15}}{_SPAN}\b"
    rf"|{_SPAN} (?:of )?(?:\w+ )?(?:warranty|support|lead time|notice|delivery)\b|rights reserved"
    r"|\b7\d\d ?(?:h|hrs?|hours)(?: per month)?\b|\b(?:billed|invoiced|paid|payable) (?:per |by the )?\w+"
    r"|\b(?:ex|excl?|excluding|before|plus|without|net of) (?:vat|tax|taxes)\b"
)
_MINIMUM = re.compile(
    rf"\b(?:min|minimum|moq|at least)(?: of| order| qty| quantity)* (\d+) ?x? ?(?:({_NODE})|{_CARD}|$)"
    rf"|\b(\d+) ?(?:({_NODE})|{_CARD}) min(?:imum)?\b"
)
_TERM = re.compile(
    r"\b(?P<count>\d+(?:\.\d+)?) ?"
    r"(?:(?P<years>y|yrs?|years?)|(?P<months>m|mos?|mths?|months?)|(?P<weeks>wks?|weeks?)|(?P<days>days?))\b"
)
_MONTHS_IN = {"years": 12, "months": 1, "weeks": 12 / 52, "days": 12 / 365}
_LONGEST_TERM_MONTHS = 1200
_NAMED_TERM = re.compile(rf"\b(?:(?P<monthly>month to month|monthly {_CONTRACT})|(?:annual|yearly) {_CONTRACT})\b")
_CARDS = re.compile(rf"\b(?:per )?(\d+) ?(?:x? ?{_CARD}(?: per {_NODE})?|x)\b")
_KINDS: dict[Kind, str] = {
    "on-demand": rf"on ?demand|payg|pay as you go|pay per use|(?:no|without) {_CONTRACT}|un(?:committed|reserved)"
    r"|non (?:preemptible|interruptible|reserved)",
    "spot": r"spot|pre ?empt[ia]ble|interrupt[ia]ble|low priority",
    "committed": r"reserved?|committed(?: use)?|cud|savings plan|prepaid",
    "owned": r"purchased?|buy|outright|capex|one (?:time|off)|msrp|owned",
    "unstated": "unstated",
}
_PERIODS: dict[Period, str] = {
    "hour": r"hourly|hours?|hrs?|h|ph",
    "month": r"monthly|months?|mo|mth|mrc|pm|per m",
    "year": r"annual(?:ly)?|yearly|annum|years?|yr|pa",
    "week": r"weekly|week|wk",
    "day": r"daily|day",
    "minute": r"minute|per min",
    "second": r"second|sec|per s",
}
_UNITS: dict[Unit, str] = {
    "card": rf"per {_CARD}|{_CARD}(?= (?:per )?(?:hours?|hrs?|h|months?|mo|day|year)\b)|gpuh|gpuhr",
    "rack": r"racks?",
    "row": r"(?:sub)?total|tcv|extended|cluster",
    "node": _NODE,
}
_SCALES = {0.01: r"cents?", 1000: r"k ?usd|usd ?k|thousands?|000s?", 1e6: r"m ?usd|usd m|millions?"}
_MONEY = re.compile(r"\b(?:prices?|pricing|costs?|rates?|rent|rental|charges?|value|usd|dollars?|preis|prix|precio)\b")
_FILLER = re.compile(
    rf"\b(?:{_CARD}|{_CONTRACT}|per|a|an|the|in|of|for|us|each|unit|all|are|is|and|with|min|minimum|quoted?|amount"
    r"|effective|fixed|upfront|list|net|final|discounted|negotiated|offered|offer|our|your|approx|billing|dedicated"
    r"|recurring|required|only|basis|by|at)\b"
)


class Phrase(NamedTuple):
    kind: Kind | None = None
    term_months: int | None = None
    period: Period | None = None
    unit: Unit | None = None
    cards: int | None = None
    min_cards: int | None = None
    min_nodes: int | None = None
    scale: float | None = None  # of a figure in cents or thousands
    is_money: bool = False
    is_whole_term: bool = False  # a total contract value
    is_bare_span: bool = False  # `3 months` alone may be a lead time
    rest: tuple[str, ...] = ()  # the words that were not understood

    @property
    def says_anything(self) -> bool:
        return any([self.kind, self.period, self.unit, self.cards, self.min_cards, self.min_nodes, self.scale])


@cache
def _as_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


class _Text:
    """Each pattern takes its words out, so that `3 year` is not read again as `per year`."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z]|GPU|USD)", " ", text[:_LONGEST_TEXT]).casefold()
        text = text.replace("/", " per ").replace("$", " usd ").replace("¢", " cents ").replace("\u00d7", "x")
        words = re.findall(r"\d+\.\d+|[^\W_]+", re.sub(r"\bp\.([ahm])\b", r"p\1", text))
        self.left = " ".join(words)
        self.left = re.sub(rf"\b({'|'.join(_NUMBERS)})(?= (?:y|mo))", lambda word: _NUMBERS[word[0]], self.left)

    def take(self, pattern: str | re.Pattern[str]) -> list[re.Match[str]]:
        compiled = _as_words(pattern) if isinstance(pattern, str) else pattern
        matches = list(compiled.finditer(self.left))
        if matches:
            self.left = " ".join(compiled.sub(" ", self.left).split())
        return matches


@lru_cache(maxsize=4096)
def read_phrase(words: str) -> Phrase:
    """What a text says twice over in different ways, such as `spot or reserved`, it leaves unsaid."""
    text = _Text(words)
    text.take(_BESIDE_THE_POINT)
    min_cards = min_nodes = None
    for match in text.take(_MINIMUM):
        count = int(match[1] or match[3])
        min_cards, min_nodes = (None, count) if match[2] or match[4] else (count, None)
    kinds = {kind for kind, pattern in _KINDS.items() if text.take(pattern)}
    has_contract = bool(re.search(rf"\b{_CONTRACT}\b", text.left))
    is_whole_term = bool(re.search(r"\btcv\b|\btotal contract\b|\bcontract (?:value|total)\b", text.left))
    terms = {1 if match["monthly"] else 12 for match in text.take(_NAMED_TERM)}
    terms.update(_months(match) for match in text.take(_TERM))
    cards = [int(match[1]) for match in text.take(_CARDS)] or [0]
    units = [unit for unit, pattern in _UNITS.items() if text.take(pattern)]
    periods = [period for period, pattern in _PERIODS.items() if text.take(pattern)]
    is_money = is_whole_term or bool(_MONEY.search(text.left))
    scales = [scale for scale, pattern in _SCALES.items() if text.take(pattern)]
    text.take(_MONEY)
    text.take(_FILLER)
    rest = tuple(text.left.split())

    # In `Annual, $/hr` the hour is the price's, and the year the contract's.
    if periods[:1] == ["hour"] and len(periods) == 2 and not terms and not rest and periods[1] in TERM_MONTHS:
        terms = {TERM_MONTHS[periods.pop()]}
    is_bare_span = bool(terms) and not kinds and not has_contract
    if not kinds and (terms or (has_contract and not rest and not is_money)):
        kinds = {"committed"}
    kind = kinds.pop() if len(kinds) == 1 else None
    if kinds or len(periods) > 1:
        rest += ("or",)
    if kind == "owned" and not periods:
        periods = ["once"]
    if is_whole_term and not units:
        units = ["row"]
    term_months = terms.pop() if len(terms) == 1 and kind == "committed" else 0
    return Phrase(
        kind=kind,
        term_months=term_months or None,
        period=periods[0] if len(periods) == 1 else None,
        unit=units[0] if units else None,
        cards=cards[0] or None,
        min_cards=min_cards,
        min_nodes=min_nodes,
        scale=scales[0] if scales else None,
        is_money=is_money,
        is_whole_term=is_whole_term,
        is_bare_span=is_bare_span,
        rest=rest,
    )


def _months(span: re.Match[str]) -> int:
    months_each = _MONTHS_IN[span.lastgroup or "days"]
    return round(min(float(span["count"]) * months_each, _LONGEST_TERM_MONTHS))
