"""One row of quotes: its GPU, and what its cells say of its prices."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from gpusel.catalog import names
from gpusel.catalog.csv_file import SUMMARY_LABEL
from gpusel.catalog.gpu_mentions import GpuFinder, Mention
from gpusel.catalog.quotes.cell import SheetCell, by_content, cards_in, minimum_in, terms_in
from gpusel.catalog.quotes.columns import Role
from gpusel.catalog.quotes.phrases import Phrase, read_phrase
from gpusel.catalog.workbook import STRUCK_OUT
from gpusel.errors import FieldError
from gpusel.text import quoted
from gpusel.units import other_currency

_COUNT = re.compile(r"x? ?(\d[\d,. ]*?) ?(?:x|gpus?|cards?|nodes?|servers?|units?|pcs)?")
_WITHDRAWN = re.compile(
    r"expired|withdrawn|declined|rejected|cancell?ed|superseded|unavailable|not available|sold.out|out.of.stock",
    re.IGNORECASE,
)
_WISHES = ("target", "budget")
_US_DOLLARS = re.compile(r"usd|us ?\$|\$ ?us|u\.?s\.? dollars?", re.IGNORECASE)
_WHEREABOUTS = re.compile("region|location|country|site|zone|contact", re.IGNORECASE)  # where KR is no currency
_LARGEST_SERVER = 16  # cards


class NoQuote(FieldError):
    """A row that offers nothing to use, as against one that is wrong. A sheet goes on without it."""


class SheetRow:
    def __init__(self, cells: Sequence[SheetCell], finder: GpuFinder, plain_number: Callable[[str], str] = str) -> None:
        """`plain_number` rewrites a figure with a decimal point and no thousands separators."""
        self.cells = [by_content(cell) for cell in cells]
        self._by_role: dict[Role, list[SheetCell]] = {}
        for cell in self.cells:
            self._by_role.setdefault(cell.column.role, []).append(cell)
        self.finder = finder
        self.plain_number = plain_number
        # The titles of columns whose cells here say something that is not used.
        self.unread = {cell.column.title for cell in self.having("figure")}

    def having(self, *roles: Role) -> list[SheetCell]:
        return [cell for role in roles for cell in self._by_role.get(role, ())]

    @cached_property
    def mention(self) -> Mention:
        named = self.having("gpu") or self.having("product")
        if not named:
            raise NoQuote(("gpu",), "no GPU is named")
        first = next((cell for cell in named if self.finder.chips_in(cell.text)), named[0])
        if first.text.startswith(STRUCK_OUT):
            raise NoQuote((first.column.title,), "struck out")
        # Other cells may say more of the same chip: `H100` beside `8x H100 PCIe`, or beside `PCIe`.
        parts = [first.text]
        if chips := self.finder.chips_in(first.text):
            others = [cell.text for cell in self.having("gpu", "product", "other") if cell is not first]
            parts += [text for text in others if self.finder.chips_in(text) == chips]
            parts += [cell.text for cell in self.having("variant")]
        try:
            return self.finder.find(", ".join(parts))
        except ValueError as error:
            raise NoQuote((first.column.title,), str(error)) from None

    @cached_property
    def provider(self) -> str | None:
        cells = self.having("provider")
        exact = [cell.text for cell in cells if cell.column.title.lower() == "provider"]
        # `Vendor` may head the chip's maker.
        sellers = exact or [cell.text for cell in cells if cell.text.lower() not in ("nvidia", "amd")]
        return sellers[0] if sellers else None

    @cached_property
    def says(self) -> list[Phrase]:
        """The most binding first."""
        return [*self._stated(), *self._in_passing()]

    def number(self, role: Role) -> int | None:
        for cell in self.having(role):
            if digits := _COUNT.fullmatch(cell.text.lower()):
                with suppress(FieldError):
                    return cards_in(cell, digits[1].replace(" ", ""))
            self.unread.add(cell.column.title)
        return None

    def check_stands(self) -> None:
        for cell in self.having("provider", "reference"):
            if SUMMARY_LABEL.fullmatch(cell.text) or cell.text.lower() in _WISHES:
                raise NoQuote((cell.column.title,), f"{quoted(cell.text)} is not a quote")
        for cell in self.having("status", "note", "other"):
            # In free text, only the whole of a cell withdraws a quote.
            matches = _WITHDRAWN.match if cell.column.role == "status" else _WITHDRAWN.fullmatch
            if matches(cell.text):
                raise NoQuote((cell.column.title,), f"marked {quoted(cell.text, 30)}")

    def check_dollars(self, price: SheetCell) -> None:
        """A note may speak of euros beside a price that is expressly in US dollars."""
        stated = self.having("currency")
        is_conversion = _US_DOLLARS.search(price.column.title) and self._has_other_price(price)
        for cell in stated:
            is_usd = _US_DOLLARS.fullmatch(cell.text) or cell.text.lower() in ("$", "dollar", "dollars")
            if not is_usd and not is_conversion:
                raise cell.error(f"{quoted(cell.text)} is not US dollars; convert the price first")
        is_express = bool(stated) or bool(_US_DOLLARS.search(f"{price.column.title} {price.text}"))
        others = self.having("unit", "kind", "terms", "note", "other", "gpu", "product")
        for cell in [SheetCell(price.column, price.column.title), price, *others]:
            currency = other_currency(cell.text)
            is_aside = is_express and cell.column.role in ("note", "other", "gpu", "product") and cell.text != currency
            if currency and not is_aside and not _WHEREABOUTS.search(cell.column.title):
                problem = not_in_dollars(cell.text, currency)
                is_header = cell.text == cell.column.title
                raise FieldError((), problem) if is_header else cell.error(problem)

    def _has_other_price(self, price: SheetCell) -> bool:
        """Then the currency is that one's, and the column in dollars its conversion."""
        return any(cell.column.says.kind == price.column.says.kind for cell in self.having("price") if cell != price)

    def _stated(self) -> Iterator[Phrase]:
        for cell in self.having("kind", "terms", "unit", "minimum"):
            role = cell.column.role
            phrase = minimum_in(cell) if role == "minimum" else terms_in(cell)
            if not phrase.says_anything:
                if cell.column.title.lower() == "kind":
                    raise cell.error(f"{quoted(cell.text)} is not known; use on-demand, spot or committed, or purchase")
                self.unread.add(cell.column.title)
            yield phrase

    def _in_passing(self) -> Iterator[Phrase]:
        """Free text counts only where a whole clause is understood: `3-year commit`, but not `cheaper than spot`."""
        is_by_the_hour = all(cell.column.says.period == "hour" for cell in self.having("price"))
        for cell in self.having("gpu", "product", "note", "other"):
            is_free = cell.column.role in ("note", "other")
            if not is_free and names.spelling(cell.text) in self.finder.names:
                continue
            is_understood = True
            for clause in re.split(r"[,;()|]|\. | [-\u2013] ", cell.text[:400]):
                phrase = read_phrase(clause)
                if is_free and (phrase.is_bare_span or (phrase.kind == "owned" and is_by_the_hour)):
                    is_understood = False
                elif not is_free and self.finder.chips_in(clause):
                    yield Phrase(phrase.kind, phrase.term_months, phrase.period)
                elif not phrase.rest and _bears_on_a_price(phrase, clause):
                    yield phrase
                elif not phrase.rest and phrase.cards and phrase.cards <= _LARGEST_SERVER:
                    yield Phrase(cards=phrase.cards)
                elif cell.column.role == "other" or (is_free and (phrase.kind or phrase.min_cards or phrase.min_nodes)):
                    is_understood = False
            if not is_understood:
                self.unread.add(cell.column.title)


def not_in_dollars(text: str, currency: str) -> str:
    source = "" if text == currency else f" ({quoted(text)})"
    return f"the prices are in {currency}, not in US dollars{source}; convert them first"


def _bears_on_a_price(phrase: Phrase, clause: str) -> bool:
    """A bare `Server` says what is sold, and `per server` what the price is for."""
    return any([phrase.kind, phrase.period, phrase.min_cards, phrase.min_nodes, "per" in clause.lower()])
