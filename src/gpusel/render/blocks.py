"""What an answer shows, apart from where. Every string in a block is plain text, and stays so."""

from collections.abc import Callable, Sequence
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

_HARMLESS = "\n\u00a0\u202f\u3000"  # Python calls every space but one unprintable


def with_prose(block: Block, rewrite: Callable[[str], str]) -> Block:
    """The block with all of its text rewritten, except a shell command."""
    if isinstance(block, Paragraph):
        return block._replace(text=rewrite(block.text))
    title = rewrite(block.title)
    if isinstance(block, Table):
        rows = [[rewrite(cell) for cell in row] for row in block.rows]
        return block._replace(title=title, header=[rewrite(cell) for cell in block.header], rows=rows)
    if isinstance(block, Bullets):
        return Bullets(title, [rewrite(item) for item in block.items])
    return block._replace(title=title)


def printable(text: str) -> str:
    """Control characters in a user's name or path could otherwise drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c in _HARMLESS or c.isprintable() else ascii(c)[1:-1] for c in text)
