"""Blocks as Markdown and as HTML."""

import html
import re
from collections.abc import Iterable, Sequence

from gpusel.render.blocks import Block, Bullets, Paragraph, Table, printable

# An underscore inside a word is never emphasis. `$` starts a formula in notebooks and on GitHub.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?=.)|(?<=\d)[.)](?= )")


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_markdown, blocks))) + "\n"


def as_html(blocks: Iterable[Block]) -> str:
    return "\n".join(filter(None, map(_html, blocks)))


def _md(text: str) -> str:
    return _MARKDOWN.sub(lambda mark: "\\" + mark[0], printable(text).replace("\n", " "))


def _markdown(block: Block) -> str:
    if isinstance(block, Paragraph):
        return f"**{_md(block.text)}**" if block.lead else _md(block.text)
    if isinstance(block, Table):
        rule = ["---" if n in block.text_columns else "--:" for n in range(len(block.header))]
        rows = [map(_md, block.header), rule, *(map(_md, row) for row in block.rows)]
        body = "\n".join(f"| {' | '.join(row)} |" for row in rows) if block.rows else ""
    elif isinstance(block, Bullets):
        body = "\n".join(f"- {_md(item)}" for item in block.items)
    else:
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", block.text)), default=0))
        body = f"{fence}sh\n{printable(block.text)}\n{fence}"
    return f"**{_md(block.title)}**\n\n{body}" if body and block.title else body


def escape(text: str) -> str:
    return html.escape(printable(text))


def _html_cell(cell: str) -> str:
    """Leading spaces put a line under the one above, and a bar needs characters of one width."""
    text = escape(cell).replace("\n", "<br>")
    if text.startswith("█"):
        return f'<span style="font-family:monospace">{text}</span>'
    return f"&emsp;{text.lstrip()}" if text.startswith("  ") else text


def _html_row(cells: Sequence[str], tag: str, text_columns: Sequence[int]) -> str:
    sides = ("left" if n in text_columns else "right" for n in range(len(cells)))
    texts = (_html_cell(cell) for cell in cells)
    inside = (f'<{tag} style="text-align:{s}">{text}</{tag}>' for s, text in zip(sides, texts, strict=True))
    return f"<tr>{''.join(inside)}</tr>"


def _html(block: Block) -> str:
    if isinstance(block, Paragraph):
        text = escape(block.text)
        return f'<p class="lead"><strong>{text}</strong></p>' if block.lead else text and f"<p>{text}</p>"
    if isinstance(block, Table):
        head = _html_row(block.header, "th", block.text_columns)
        rows = "\n".join(_html_row(row, "td", block.text_columns) for row in block.rows)
        body = rows and f"<table><thead>{head}</thead><tbody>\n{rows}\n</tbody></table>"
    elif isinstance(block, Bullets):
        items = "".join(f"<li>{escape(item)}</li>" for item in block.items)
        body = items and f"<ul>{items}</ul>"
    else:
        # A browser would break a line between the dashes of a flag.
        words = re.sub(r"\S+", lambda word: f'<span style="white-space:nowrap">{word[0]}</span>', escape(block.text))
        body = f'<pre style="white-space:pre-wrap;margin-bottom:1em"><code>{words}</code></pre>'
    return f"<h4>{escape(block.title)}</h4>\n{body}" if body and block.title else body
