"""What an answer shows, apart from where. Every string in a block is plain text, and stays so."""

from collections.abc import Sequence
from typing import NamedTuple


class Paragraph(NamedTuple):
    text: str
    lead: bool = False


class Table(NamedTuple):
    """A `\\n` in a header or cell is where a narrow screen breaks it."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    text_columns: Sequence[int] = (0,)  # the others hold numbers, and align right


class Bullets(NamedTuple):
    title: str
    items: Sequence[str]


class Command(NamedTuple):
    """A shell command, already quoted."""

    title: str
    text: str


Block = Paragraph | Table | Bullets | Command


def printable(text: str) -> str:
    """Control characters in a user's name or path could otherwise drive the terminal."""
    return "".join(c if c == "\n" or c.isprintable() else ascii(c)[1:-1] for c in text)
