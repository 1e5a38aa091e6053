"""How many cards a figure on a sheet is for."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from gpusel.catalog.quotes.cell import SheetCell
from gpusel.catalog.quotes.phrases import Phrase, Unit
from gpusel.catalog.quotes.row import SheetRow

T = TypeVar("T")


class Scope:
    def __init__(self, row: SheetRow, cell: SheetCell, suffix: Phrase, titles: Sequence[Phrase]) -> None:
        """`suffix` is what follows the figure in its own cell."""
        self.row, self.cell, self.titles = row, cell, titles
        self.gpu = row.mention.gpu
        self.own_words = [suffix, cell.column.says]
        stated = [suffix, *row.says, cell.column.says]
        self.units: list[Unit] = distinct(phrase.unit for phrase in stated)
        # The cards of the server that the row describes, if it says.
        self.node_cards = first(phrase.cards for phrase in stated) or row.number("node_size") or row.mention.cards
        self.count = row.number("count")
        is_unit_price = re.search(r"unit|each", cell.column.title.lower())
        self.quantity = None if is_unit_price else row.number("quantity")

    @cached_property
    def counts(self) -> list[int]:
        """Each number that it could be, the likeliest first."""
        if not self.units:
            return self._without_a_unit()
        counts = [cards for unit in self.units for cards in self._of(unit)]
        # Elsewhere in the row, `server` may say what is sold and not what is priced.
        is_certain = any(phrase.unit for phrase in self.own_words)
        return distinct(counts if is_certain else [*counts, 1])

    @property
    def stated_cards(self) -> int | None:
        """Where the sheet leaves no doubt."""
        counts = self._of(self.units[0]) if len(self.units) == 1 else self.counts
        return counts[0] if len(counts) == 1 else None

    @property
    def leans_to_card(self) -> bool:
        return self.cell.column.is_own or any(title.unit == "card" for title in self.titles)

    def _of(self, unit: Unit) -> list[int]:
        gpu, node, count, quantity = self.gpu, self.node_cards, self.count, self.quantity
        if unit == "card":
            return [1]
        if unit == "rack":
            if not (rack := gpu.gpus_per_rack or node):
                raise self.cell.error(f"a rack of {gpu.id} has no fixed size; give the price of a card or a node")
            return [rack]
        if unit == "node":
            if node:
                return [node]
            if count and count <= 2 * max(gpu.gpus_per_node, 4):  # few enough to be one server
                return [count]
            return distinct([gpu.gpus_per_node, gpu.gpus_per_rack])
        if not quantity:
            return [count or node or gpu.gpus_per_node]
        # A quantity may count cards or servers.
        server = node or count
        return distinct([_product(quantity, server), quantity, count, quantity * gpu.gpus_per_node])

    def _without_a_unit(self) -> list[int]:
        mention, node, count, quantity = self.row.mention, self.node_cards, self.count, self.quantity
        if cards := first(phrase.cards for phrase in self.own_words):
            return [cards]
        is_by_node = any(title.unit == "node" for title in self.titles)
        server = node or first(title.cards for title in self.titles)
        if not server and (mention.is_node or is_by_node):
            server = self.gpu.gpus_per_node
        counts = [node, count, 1, server, self.gpu.gpus_per_rack, _product(quantity, server), quantity]
        if self.leans_to_card and not mention.cards:
            return distinct([1, *counts])
        return distinct([node, count, server, *counts] if is_by_node else counts)


def _product(quantity: int | None, cards: int | None) -> int | None:
    return quantity * cards if quantity and cards else None


def first(values: Iterable[T | None]) -> T | None:
    return next((value for value in values if value), None)


def distinct(values: Iterable[T | None]) -> list[T]:
    return [value for value in dict.fromkeys(values) if value]
