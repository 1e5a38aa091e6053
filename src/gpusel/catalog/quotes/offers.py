"""A row's prices as offers, each for a card-hour or for the purchase of a node."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from gpusel.catalog.quotes.figures import Reading, credible_cards, likeliest_period, unstated_period
from gpusel.catalog.quotes.phrases import Period, Phrase, Unit, read_phrase
from gpusel.catalog.quotes.row import MAX_CARDS, Cell, NoQuote, Row
from gpusel.catalog.quotes.values import Quote
from gpusel.catalog.workbook import STRUCK_OUT, UNCALCULATED
from gpusel.specs.finding import Finding
from gpusel.specs.price import USD_PER_HOUR_LIMITS, Kind, Offer
from gpusel.text import quoted
from gpusel.units import other_currency, parse_usd

T = TypeVar("T")

NODE_USD_LIMITS = (1000, 100_000_000)

_FIGURE = re.compile(
    r"(?:from |approx\.? |ca\. |[~≈] ?)?(?:us ?\$|usd|\$)? ?"
    r"(?P<number>[-+]?\$?[.,]?\d(?:[\d.,]|[ '\u2019](?=\d{3}\b))*(?:e[-+]?\d+)?(?: ?[km]\b)?)"
    r"(?P<tail>(?:[ /$*(¢]|usd).*)?",
    re.IGNORECASE,
)
_RANGE = re.compile(r"[$ ]*[\d.,]+[$ ]*(?:[-\u2013]|to)[$ ]*[\d.,]+.*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Priced:
    """One figure, with all that its cell, its row, its header and the sheet's titles say of it."""

    def __init__(self, row: Row, cell: Cell, titles: Sequence[Phrase]) -> None:
        self.row, self.cell, self.titles = row, cell, titles
        self.gpu = row.mention.gpu
        self.figure = _FIGURE.fullmatch(cell.text)
        self.header = cell.column.says
        self.suffix = read_phrase(self.figure["tail"] or "") if self.figure else Phrase()
        self.stated = [self.suffix, *row.says, self.header]

    @property
    def lacks_a_figure(self) -> str | None:
        """Why there is no price here. A figure with a slip in it is an error instead."""
        text = self.cell.text
        if text.startswith(STRUCK_OUT):
            return "struck out"
        if text.startswith(UNCALCULATED):
            return "a formula has no result until Excel saves the file"
        if _RANGE.fullmatch(text):
            return f"{quoted(text, 30)} is a range, not a price"
        is_zero = re.fullmatch(r"[$ ]*(?:0[.,]?0*|-)[$ ]*", text)
        is_words = not self.figure and not re.fullmatch(r"[-+$ (]*\d[^%]*", text) and not other_currency(text)
        return f"{quoted(text, 30)} is not a price" if is_zero or is_words else None

    @cached_property
    def stated_kind(self) -> Kind | None:
        phrases = [self.suffix, self.header, *self.row.says, *self.titles]
        # A term makes a commitment of any quote but one that names another kind.
        kind = _first(phrase.kind for phrase in phrases)
        is_rent = _first(phrase.period for phrase in (self.suffix, self.header)) not in (None, "once")
        if kind == "owned" and is_rent and not any(phrase.kind == "owned" for phrase in self.stated):
            return None  # `Purchase request` in a title does not make an hour's rent a purchase
        return kind

    @property
    def term_months(self) -> int | None:
        phrases = [self.suffix, self.header, *self.row.says, *self.titles]
        return _first(phrase.term_months for phrase in phrases) if self.stated_kind == "committed" else None

    @cached_property
    def unit(self) -> Unit | None:
        return _first(phrase.unit for phrase in self.stated)

    @cached_property
    def node_cards(self) -> int | None:
        """The cards of the server that the row describes, if it says."""
        in_words = _first(phrase.cards for phrase in self.stated)
        return in_words or self.row.number("node_size") or self.row.mention.cards

    @cached_property
    def counts(self) -> list[int]:
        """The numbers of cards that the figure could be for, the likeliest first."""
        row, gpu, node = self.row, self.gpu, self.node_cards
        count = row.number("count")
        quantity = None if re.search(r"unit|each", self.cell.column.title.lower()) else row.number("quantity")
        if self.unit == "card":
            return [1]
        if self.unit == "rack":
            if not (rack := gpu.gpus_per_rack or node):
                raise self.cell.error(f"a rack of {gpu.id} has no fixed size; give the price of a card or a node")
            return [rack]
        if self.unit == "node":
            is_one_node = count and count <= 2 * max(gpu.gpus_per_node, 4)
            sizes = [node or (count if is_one_node else None) or gpu.gpus_per_node]
            return _distinct([*sizes, None if node else gpu.gpus_per_rack])
        if _first(phrase.cards for phrase in (self.suffix, self.header)):
            return _distinct([node])
        in_title = _first(title.cards for title in self.titles)
        server = node or in_title
        if not server and (row.mention.is_node or self.unit or any(title.unit == "node" for title in self.titles)):
            server = gpu.gpus_per_node
        whole_row = [count, quantity and server and quantity * server, quantity]
        if self.unit == "row" and count and not quantity:
            return [count]
        if self.unit == "row":
            return _distinct([count, node and quantity and quantity * node, quantity, *whole_row, server])
        counts = _distinct([node, count, 1, server, gpu.gpus_per_rack, *whole_row])
        if self._is_by_card and not row.mention.cards:
            return _distinct([1, *counts])
        if any(title.unit == "node" for title in self.titles):
            return _distinct([node, count, server, *counts])
        return counts

    @property
    def _is_by_card(self) -> bool:
        """Unless its figure shows otherwise."""
        return self.cell.column.is_own or any(title.unit == "card" for title in self.titles)

    @cached_property
    def periods(self) -> list[Period]:
        if self.stated_kind == "owned":
            return ["once"]
        if self.header.is_whole_term:
            return ["month"]
        if self.suffix.period:
            return [self.suffix.period]
        stated = [phrase.period for phrase in self.stated if phrase.period != "once"]
        return _distinct(stated)

    @cached_property
    def usd(self) -> float:
        if not self.figure or any(word[0].isdigit() for word in self.suffix.rest):
            raise self.cell.error(f"{quoted(self.cell.text)} is not a number that can be used; write it like 2.10")
        digits = self.figure["number"].replace("$", "")
        try:
            usd = parse_usd(self.row.plain_number(digits))
        except ValueError as error:
            # Nobody gives a month's rent or a server's price to three decimals.
            periods = self.periods or [title.period for title in self.titles]
            if "hour" in periods or not _THOUSANDS.fullmatch(digits):
                raise self.cell.error(str(error)) from None
            usd = float(re.sub("[.,]", "", digits))
        if usd <= 0:
            raise self.cell.error(f"{quoted(self.cell.text)} is out of range; a price is above zero")
        if self.header.is_whole_term and self.stated_kind != "owned":
            if not self.term_months:
                raise self.cell.error("is the value of a whole contract, whose term is not given; add a Term column")
            usd /= self.term_months
        return usd * (_first(phrase.scale for phrase in self.stated) or 1)

    @cached_property
    def period(self) -> Period:
        periods = self.periods
        is_certain = self.header.period or self.header.is_whole_term or periods == ["once"]
        if periods and not is_certain:
            # `Monthly` under `Term` or `Billing` need not be the period of the price.
            if not self.suffix.period and not self.row.having("unit"):
                periods = [*periods, "hour"]
        elif not periods and (in_titles := _distinct(title.period for title in self.titles)):
            periods = _distinct([*in_titles, "hour"])
        if periods:
            return likeliest_period(self.usd, periods, self.counts, self.gpu.id)
        longer: list[Period] = ["month", "year" if self.stated_kind else "once"]
        node_cards = self.counts[0] if self.unit else self.gpu.gpus_per_node
        period = unstated_period(self.usd, longer, self.counts, node_cards, self.gpu.id)
        if period is None:
            raise self.cell.error(
                f"nothing says what {quoted(self.cell.text)} is for; head the column like `USD per GPU-hour`, "
                "`USD per node-month` or `Purchase price per node`"
            )
        return period

    @cached_property
    def credible_counts(self) -> list[int]:
        return credible_cards(self.usd, self.period, self.counts, self.gpu.id)

    @property
    def shows_by_card(self) -> bool | None:
        """Whether its column's figures are for one card, if this figure settles that."""
        if (
            1 not in self.counts
            or len(self.counts) == 1
            or (1 in self.credible_counts and len(self.credible_counts) > 1)
        ):
            return None
        return self.credible_counts == [1]

    def quote(self, by_card: Mapping[str, bool], where: str) -> Quote:
        """`by_card` holds what other rows have shown of each column."""
        reading = Reading(self.usd, self.period, self._cards(by_card.get(self.cell.column.title)))
        is_purchase = self.period == "once"
        if is_purchase:
            usd, (low, high) = self.usd / reading.cards * self.gpu.gpus_per_node, NODE_USD_LIMITS
        else:
            usd, (low, high) = reading.usd_per_card_hour, USD_PER_HOUR_LIMITS
        if not low <= usd <= high:
            what = "a node" if is_purchase else "a card-hour"
            raise self.cell.error(f"{quoted(self.cell.text)} is out of range; {what} costs from ${low:,} to ${high:,}")
        kind = "owned" if is_purchase else self.stated_kind or "unstated"
        term_months = self.term_months
        # A rent by the month is paid whether or not the cards work.
        if kind == "unstated" and self.period in ("month", "year"):
            kind = "committed"
        offer = Offer(
            usd,
            usd,
            kind,
            self.cell.column.seller or self.row.provider,
            min_gpus=self._minimum(reading),
            term_months=term_months,
        )
        # A bare figure that is credible for a card-hour is one, and needs no remark.
        is_plain = (
            reading.cards == 1 and self.period == "hour" and (len(self.credible_counts) == 1 or self.cell.column.is_own)
        )
        is_stated = self.periods == [self.period] and len(self.counts) == 1
        guess = None
        if not is_plain and not is_stated:
            period = "term" if self.header.is_whole_term and not is_purchase else self.period
            guess = Finding("sheets.reading", where=where, text=self.cell.text, cards=reading.cards, period=period)
        return Quote(self.gpu.id, offer, guess)

    def _cards(self, column_is_by_card: bool | None) -> int:
        counts = self.credible_counts
        if len(counts) > 1 and column_is_by_card is not None:
            counts = [cards for cards in counts if (cards == 1) == column_is_by_card] or counts
        elif counts[:2] == [1, self.row.number("quantity")] and not self._is_by_card:
            raise self.cell.error(
                f"{quoted(self.cell.text)} could be for one card or for all {counts[1]}; "
                "put `per GPU` or `total` in the header"
            )
        return counts[0]

    def _minimum(self, reading: Reading) -> int:
        """What is stated, and at least the one server or lot that the price is for."""
        phrases = [*self.stated, *self.titles]
        node = self.node_cards or self.gpu.gpus_per_node
        stated = _first(phrase.min_cards or (phrase.min_nodes and phrase.min_nodes * node) for phrase in phrases)
        return min(max(stated or 1, reading.cards, self.node_cards or 1), MAX_CARDS)


def figures_of(row: Row, titles: Sequence[Phrase] = ()) -> Iterator[Priced | NoQuote]:
    """One for each kind, term and seller that the row prices, from the column that gives it most directly."""
    row.check_stands()
    groups: dict[tuple[Kind | None, int | None, str | None], list[Priced]] = {}
    for cell in row.having("price"):
        priced = Priced(row, cell, titles)
        groups.setdefault((priced.stated_kind, priced.term_months, cell.column.seller), []).append(priced)
    if not groups:
        row.mention  # noqa: B018 (an unknown GPU is the better reason)
        raise NoQuote(("usd_per_hour",), "no price is given")
    for group in groups.values():
        usable = [priced for priced in group if not priced.lacks_a_figure]
        if not usable:
            yield NoQuote((group[0].cell.column.title,), str(group[0].lacks_a_figure))
            continue
        if group[0].stated_kind == "owned":
            usable = [priced for priced in usable if priced.header.period in (None, "once")] or usable
        best, *others = sorted(usable, key=lambda priced: priced.cell.column.preference)
        if others and others[0].cell.column.preference == best.cell.column.preference:
            raise best.cell.error(f"{quoted(others[0].cell.column.title)} gives the same price; rename or remove one")
        row.unread.update(other.cell.column.title for other in others)
        row.check_dollars(best.cell)
        yield best


def _first(values: Iterable[T | None]) -> T | None:
    return next((value for value in values if value), None)


def _distinct(values: Iterable[T | None]) -> list[T]:
    return [value for value in dict.fromkeys(values) if value]
