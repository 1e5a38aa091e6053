"""A row's prices as offers, each for a card-hour or for the purchase of a node."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from gpusel.catalog.decimals import THOUSANDS_OR_DECIMALS
from gpusel.catalog.quotes.cell import MAX_CARDS, SheetCell
from gpusel.catalog.quotes.figures import PriceReading, credible_cards, likeliest_period, unstated_period
from gpusel.catalog.quotes.phrases import Period, Phrase, read_phrase
from gpusel.catalog.quotes.row import NoQuote, SheetRow
from gpusel.catalog.quotes.scope import Scope, distinct, first
from gpusel.catalog.quotes.values import Quote
from gpusel.catalog.workbook import STRUCK_OUT, UNCALCULATED
from gpusel.specs.finding import Finding
from gpusel.specs.gpu import GPU
from gpusel.specs.price import USD_PER_HOUR_LIMITS, Kind, Offer
from gpusel.text import quoted
from gpusel.units import other_currency, parse_usd

NODE_USD_LIMITS: tuple[float, float] = (1000, 100_000_000)

_FIGURE = re.compile(
    r"(?:from |approx\.? |ca\. |[~≈] ?)?(?:us ?\$|usd|\$)? ?"
    r"(?P<number>[-+]?\$?[.,]?\d(?:[\d.,]|[ '\u2019](?=\d{3}\b))*(?:e[-+]?\d+)?(?: ?[km]\b)?)"
    r"(?P<tail>(?:[ /$*(¢]|usd).*)?",
    re.IGNORECASE,
)
_RANGE = re.compile(r"[$ ]*[\d.,]+[$ ]*(?:[-\u2013]|to)[$ ]*[\d.,]+.*")
_HOURLY = re.compile(r"\$?\d{1,2}(?:[.,]\d\d?)?")


class Priced:
    """One figure, with all that its cell, its row, its header and the sheet's titles say of it."""

    def __init__(self, row: SheetRow, gpu: GPU, cell: SheetCell, titles: Sequence[Phrase]) -> None:
        self.row, self.gpu, self.cell, self.titles = row, gpu, cell, titles
        self.figure = _FIGURE.fullmatch(cell.text)
        self.header = cell.column.says
        self.suffix = read_phrase(self.figure["tail"] or "") if self.figure else Phrase()
        self.stated = [self.suffix, *row.says, self.header]
        # For a kind or a term, a column's own header comes before the rest of the row.
        self._of_terms = [self.suffix, self.header, *row.says, *titles]

    @property
    def lacks_a_figure(self) -> str | None:
        """Why there is no price here. A figure with a slip in it is an error instead."""
        text = self.cell.text
        if text.startswith(STRUCK_OUT):
            return "struck out"
        if text.startswith(UNCALCULATED):
            return "a formula has no result until Excel saves the file"
        if self.stated_kind == "owned" and self.header.period == "hour" and _HOURLY.fullmatch(text):
            return "a purchase has no price by the hour"
        if _RANGE.fullmatch(text):
            return f"{quoted(text, 30)} is a range, not a price"
        is_zero = re.fullmatch(r"[$ ]*(?:0[.,]?0*|-)[$ ]*", text)
        is_words = not self.figure and not re.fullmatch(r"[-+$ (]*\d[^%]*", text) and not other_currency(text)
        return f"{quoted(text, 30)} is not a price" if is_zero or is_words else None

    @cached_property
    def stated_kind(self) -> Kind | None:
        kind = first(phrase.kind for phrase in self._of_terms)
        is_rent = first(phrase.period for phrase in (self.suffix, self.header)) not in (None, "once")
        if kind == "owned" and is_rent and not any(phrase.kind == "owned" for phrase in self.stated):
            return None  # `Purchase request` in a title does not make an hour's rent a purchase
        return kind

    @property
    def term_months(self) -> int | None:
        if self.stated_kind != "committed":
            return None
        return first(phrase.term_months for phrase in self._of_terms)

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.row, self.cell, self.suffix, self.titles)

    @cached_property
    def periods(self) -> list[Period]:
        if self.stated_kind == "owned":
            return ["once"]
        if self.header.is_whole_term:
            return ["month"]
        if self.suffix.period:
            return [self.suffix.period]
        return distinct(phrase.period for phrase in self.stated if phrase.period != "once")

    @cached_property
    def usd(self) -> float:
        if not self.figure or any(word[0].isdigit() for word in self.suffix.rest):
            raise self.cell.error(f"{quoted(self.cell.text)} is not a number that can be used; write it like 2.10")
        digits = self.figure["number"].replace("$", "")
        try:
            usd = parse_usd(self.row.plain_number(digits))
        except ValueError as error:
            # Nobody gives a month's rent or a server's price to three decimals.
            periods = self.periods or distinct(title.period for title in self.titles)
            if "hour" in periods or not THOUSANDS_OR_DECIMALS.fullmatch(digits):
                raise self.cell.error(str(error)) from None
            usd = float(re.sub("[.,]", "", digits))
        if usd <= 0:
            raise self.cell.error(f"{quoted(self.cell.text)} is out of range; a price is above zero")
        if self.header.is_whole_term and self.stated_kind != "owned":
            if not self.term_months:
                raise self.cell.error("is the value of a whole contract, whose term is not given; add a Term column")
            usd /= self.term_months
        return usd * (first(phrase.scale for phrase in self.stated) or 1)

    @cached_property
    def period(self) -> Period:
        periods = self.periods
        is_certain = self.header.period or self.header.is_whole_term or periods == ["once"]
        if periods and not is_certain:
            # `Monthly` under `Term` or `Billing` need not be the period of the price.
            if not self.suffix.period and not self.row.having("unit"):
                periods = [*periods, "hour"]
        elif not periods and (in_titles := distinct(title.period for title in self.titles)):
            periods = distinct([*in_titles, "hour"])
        if periods:
            return likeliest_period(self.usd, periods, self.scope.counts, self.gpu.id)
        longer: list[Period] = ["month", "year" if self.stated_kind else "once"]
        node_cards = self.scope.counts[0] if self.scope.units else self.gpu.gpus_per_node
        period = unstated_period(self.usd, longer, self.scope.counts, node_cards, self.gpu.id)
        if period is None:
            raise self.cell.error(
                f"nothing says what {quoted(self.cell.text)} is for; head the column like `USD per GPU-hour`, "
                "`USD per node-month` or `Purchase price per node`"
            )
        return period

    @cached_property
    def credible_counts(self) -> list[int]:
        return credible_cards(self.usd, self.period, self.scope.counts, self.gpu.id)

    @property
    def shows_by_card(self) -> bool | None:
        """Whether its column's figures are for one card, if this figure settles that."""
        counts, credible = self.scope.counts, self.credible_counts
        if self.scope.units or len(counts) == 1 or (1 in credible and len(credible) > 1):
            return None
        return credible == [1]

    def quote(self, by_card: Mapping[str, bool], where: str) -> Quote:
        """`by_card` holds what other rows have shown of each column."""
        reading = PriceReading(self.usd, self.period, self._cards(by_card.get(self.cell.column.title)))
        usd = self._usd_of(reading)
        provider = self.cell.column.seller or self.row.provider
        offer = Offer(usd, usd, self._kind, provider, min_gpus=self._minimum(reading), term_months=self.term_months)
        return Quote(self.gpu.id, offer, self._guess(reading, where))

    @property
    def _kind(self) -> Kind:
        if self.period == "once":
            return "owned"
        if self.stated_kind in (None, "unstated") and self.period in ("month", "year"):
            return "committed"  # a rent by the month is paid whether or not the cards work
        return self.stated_kind or "unstated"

    def _usd_of(self, reading: PriceReading) -> float:
        """Of a node, for a purchase, and otherwise of a card-hour."""
        if reading.period == "once":
            what, usd = "a node", reading.usd / reading.cards * self.gpu.gpus_per_node
            low, high = NODE_USD_LIMITS
        else:
            what, usd = "a card-hour", reading.usd_per_card_hour
            low, high = USD_PER_HOUR_LIMITS
        if not low <= usd <= high:
            raise self.cell.error(f"{quoted(self.cell.text)} is out of range; {what} costs from ${low:,} to ${high:,}")
        return usd

    def _guess(self, reading: PriceReading, where: str) -> Finding | None:
        """A bare figure that is credible for a card-hour is one, and needs no remark."""
        is_card_hour = reading.cards == 1 and self.period == "hour"
        if is_card_hour and (len(self.credible_counts) == 1 or self.cell.column.is_own):
            return None
        if self.periods == [self.period] and reading.cards == self.scope.stated_cards:
            return None
        period = "term" if self.header.is_whole_term and self.period != "once" else self.period
        return Finding("sheets.reading", where=where, text=self.cell.text, cards=reading.cards, period=period)

    def _cards(self, column_is_by_card: bool | None) -> int:
        counts = self.credible_counts
        if self.scope.units:
            return counts[0]
        if len(counts) > 1 and column_is_by_card is not None:
            counts = [cards for cards in counts if (cards == 1) == column_is_by_card] or counts
        elif counts[:2] == [1, self.row.number("quantity")] and not self.scope.leans_to_card:
            raise self.cell.error(
                f"{quoted(self.cell.text)} could be for one card or for all {counts[1]}; "
                "put `per GPU` or `total` in the header"
            )
        return counts[0]

    def _minimum(self, reading: PriceReading) -> int:
        """What is stated, and at least the one server or lot that the price is for."""
        phrases = [*self.stated, *self.titles]
        node = self.scope.node_cards or self.gpu.gpus_per_node
        stated = first(phrase.min_cards or (phrase.min_nodes or 0) * node for phrase in phrases)
        return min(max(stated or 1, reading.cards, self.scope.node_cards or 1), MAX_CARDS)


def figures_of(row: SheetRow, titles: Sequence[Phrase] = ()) -> Iterator[Priced | NoQuote]:
    """One for each kind, term and seller that the row prices, from the column that gives it most directly."""
    row.check_stands()
    mention = row.mention
    groups: dict[tuple[Kind | None, int | None, str | None], list[Priced]] = {}
    for cell in row.having("price"):
        priced = Priced(row, mention.gpu, cell, titles)
        groups.setdefault((priced.stated_kind, priced.term_months, cell.column.seller), []).append(priced)
    if not groups:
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
