"""Sections as one HTML page, which asks for nothing outside itself and reads the same without its script."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from gpusel.catalog.dates import today
from gpusel.catalog.files import PathLike
from gpusel.errors import GpuselError, NothingToDraw
from gpusel.render.blocks import Command, Paragraph, Table, with_prose
from gpusel.render.markup import as_html, escape
from gpusel.render.output_file import check_report_name, write_whole
from gpusel.render.plots import require_matplotlib
from gpusel.render.report.elements import Figures, Part, Pictures, QuoteRanking, Section
from gpusel.render.report.names import ProductNames
from gpusel.render.report.quote_table import quote_table
from gpusel.specs.gpu import GPU

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

__all__ = ["Figures", "Pictures", "Report", "Section"]

MAX_SECTIONS_WITHOUT_CONTENTS = 5
_PHONE_WIDTH_IN = 4.2
_OPTION = re.compile(r"`([a-z][\w =.%-]*)`")


class Report(NamedTuple):
    title: str
    summary: str  # the decision
    sections: Sequence[Section]
    question: Sequence[tuple[str, str]] = ()  # what was asked, as labels and texts
    gpus: Sequence[GPU] = ()  # so that a user's own are named too

    def write(self, path: PathLike) -> None:
        check_report_name(path)
        write_whole(path, _Page(ProductNames(self.gpus)).whole(self).encode())


class _Page:
    def __init__(self, names: ProductNames) -> None:
        self.names = names
        self.has_quotes = False

    def whole(self, report: Report) -> str:
        sections = {}
        for number, section in enumerate(report.sections, 1):
            if html := self._section(section, 2, anchor=f"part-{number}"):
                sections[f'<a href="#part-{number}">{self._text(section.title)}</a>'] = html
        policy, script = "default-src 'none'; img-src data:; style-src 'unsafe-inline'", ""
        if self.has_quotes:
            # The browser runs this script and no other.
            code = _asset("quotes.js")
            policy += f"; script-src 'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
            script = f"<script>{code}</script>"
        asked = "".join(f"<dt>{escape(label)}</dt><dd>{self._text(text)}</dd>" for label, text in report.question)
        body = "\n".join(sections.values())
        return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{escape(self.names(report.title))}</title>
<style>
{_asset("style.css")}</style>
</head>
<body>
<header>
<p class="byline">Worked out by gpusel {version("gpusel")} on {today()}</p>
<h1>{self._text(report.title)}</h1>
{asked and f'<dl class="question">{asked}</dl>'}
<p class="verdict">{self._text(report.summary)}</p>
</header>
{_contents(list(sections))}
<main>
{body}
</main>
{script}
</body>
</html>
"""

    def _text(self, text: str) -> str:
        return _with_options(escape(self.names(text)))

    def _section(self, section: Section, level: int, anchor: str = "") -> str:
        if not (body := "\n".join(filter(None, (self._part(part, level + 1) for part in section.parts)))):
            return ""
        attributes = (anchor and f' id="{anchor}"') + (section.style and f' class="{section.style}"')
        return f"<section{attributes}>\n<h{level}>{self._text(section.title)}</h{level}>\n{body}\n</section>"

    def _part(self, part: Part, level: int) -> str:
        if isinstance(part, Section):
            return self._section(part, level)
        if isinstance(part, Pictures):
            return "\n".join(self._pictures(part, level))
        if isinstance(part, QuoteRanking):
            self.has_quotes |= bool(part.lines)
            return quote_table(part, self._text)
        if isinstance(part, Figures):
            texts = (map(self._text, item) for item in part.items if item)
            cards = "".join("<div><dt>{}</dt><dd><b>{}</b>{}</dd></div>".format(*item) for item in texts)
            return f'<dl class="figures">{cards}</dl>'
        if isinstance(part, Command):
            # Not as_html's: the style sheet keeps these words whole too, but breaks one that is wider than a phone.
            words = re.sub(r"\S+", lambda word: f"<span>{word[0]}</span>", escape(part.text))
            return (
                part.title and f"<h{level}>{self._text(part.title)}</h{level}>"
            ) + f"<pre><code>{words}</code></pre>"
        # Users' text is escaped by now, so these can only be a block's own tags.
        html = as_html([with_prose(part, self.names)]).replace("<h4>", f"<h{level}>").replace("</h4>", f"</h{level}>")
        return _with_options(f'<div class="table">{html}</div>' if html and isinstance(part, Table) else html)

    def _pictures(self, pictures: Pictures, level: int) -> Iterator[str]:
        try:
            require_matplotlib()
        except GpuselError as missing:
            yield self._part(Paragraph(f"There are none, because {missing}, and write the report again."), level)
            return
        for make in pictures.makers():
            try:
                yield self._figure(make(), level)
            except NothingToDraw:
                continue

    def _figure(self, picture: "Picture", level: int) -> str:
        """Drawn twice, since lettering made for a desk is too small when a phone shrinks it."""
        from gpusel.render.plots.sheet import WIDTH_IN, sheet

        title, images = escape(self.names(picture.title)), ""
        for style, width_in in (("wide", WIDTH_IN), ("narrow", _PHONE_WIDTH_IN)):
            svg = sheet([picture.renamed(self.names.short)], width_in, words=False).encoded("svg")
            address = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
            images += f'<img class="{style}" alt="{title}" src="{address}">'
        caption = f"<figcaption>{self._text(picture.caption)}</figcaption>"
        return f"<figure><h{level}>{title}</h{level}>{images}{caption}</figure>"


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _with_options(html: str) -> str:
    return _OPTION.sub(r"<kbd>\1</kbd>", html)


def _contents(links: Sequence[str]) -> str:
    if len(links) <= MAX_SECTIONS_WITHOUT_CONTENTS:
        return ""
    items = "\n".join(f"<li>{link}</li>" for link in links)
    return f'<nav aria-label="Contents"><b>Contents</b>\n<ul>\n{items}\n</ul></nav>'
