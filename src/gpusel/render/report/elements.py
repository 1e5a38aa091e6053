"""What a report is made of, besides an answer's blocks. Every string is plain text, and may name GPUs by id."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from gpusel.render.blocks import Block

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture


class Figures(NamedTuple):
    """To take in at a glance. None is skipped."""

    items: Sequence[tuple[str, str, str] | None]


class Pictures(NamedTuple):
    """`makers` is called only when matplotlib is there."""

    makers: Callable[[], Sequence[Callable[[], "Picture"]]]


class QuoteLine(NamedTuple):
    """A choice whose bill is `fixed_usd + units * price`."""

    gpu: str
    label: str
    price: float | None
    units: float
    fixed_usd: float = 0.0
    option: Literal["price", "committed_price", "node_price_usd"] = "price"  # that takes such a quote

    @property
    def usd(self) -> float | None:
        return None if self.price is None else self.fixed_usd + self.units * self.price


class QuoteRanking(NamedTuple):
    """A ranking by cost, in which the reader can change each price."""

    cost: str  # what the bills are, as a column's header
    lines: Sequence[QuoteLine]


class Section(NamedTuple):
    title: str
    parts: Sequence["Part"]
    style: Literal["", "small", "small columns", "reasons"] = ""


Part = Block | Figures | Pictures | QuoteRanking | Section
