"""Sections as one HTML page that has no scripts and asks for nothing outside itself."""

import base64
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from importlib.resources import files
from typing import TYPE_CHECKING, Literal, NamedTuple

from gpusel.catalog.dates import today
from gpusel.catalog.files import PathLike, as_path
from gpusel.errors import GpuselError
from gpusel.render.blocks import Block, Command, Paragraph, Table
from gpusel.render.markup import as_html, escape
from gpusel.render.output_file import write_whole
from gpusel.render.plots import require_matplotlib
from gpusel.text import quoted

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_PHONE_WIDTH_IN = 4.2


class Figures(NamedTuple):
    """Figures to take in at a glance: for each a label, the figure and a remark. None is skipped."""

    items: Sequence[tuple[str, str, str] | None]


class Pictures(NamedTuple):
    """`makers` is called only when matplotlib is there."""

    makers: Callable[[], Sequence[Callable[[], "Picture"]]]


class Section(NamedTuple):
    title: str
    parts: Sequence["Block | Figures | Pictures | Section"]
    style: Literal["", "small", "small columns", "reasons"] = ""


class Report(NamedTuple):
    title: str
    summary: str
    sections: Sequence[Section]

    def write(self, path: PathLike) -> None:
        # Besides promising the wrong format, `--report plan.yaml` would replace the user's plan.
        file = as_path(path)
        if file.suffix.lower() not in (".html", ".htm", ""):
            raise GpuselError(f"cannot write {quoted(file.name)}: a report's name must end in .html")
        write_whole(path, _page(self.title, self.summary, self.sections).encode())


def _page(title: str, summary: str, sections: Sequence[Section]) -> str:
    style = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    body = "\n".join(_section(each, 2) for each in sections)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>
{style}</style>
</head>
<body>
<header>
<p class="byline">Worked out by gpusel {version("gpusel")} on {today()}</p>
<h1>{escape(title)}</h1>
<p class="verdict">{escape(summary)}</p>
</header>
<main>
{body}
</main>
</body>
</html>
"""


def _section(section: Section, level: int) -> str:
    if not (body := "\n".join(filter(None, (_part(part, level + 1) for part in section.parts)))):
        return ""
    style = section.style and f' class="{section.style}"'
    return f"<section{style}>\n<h{level}>{escape(section.title)}</h{level}>\n{body}\n</section>"


def _part(part: Block | Figures | Pictures | Section, level: int) -> str:
    if isinstance(part, Section):
        return _section(part, level)
    if isinstance(part, Pictures):
        return "\n".join(_pictures(part, level))
    if isinstance(part, Figures):
        escaped = (map(escape, item) for item in part.items if item)
        cards = "".join("<div><dt>{}</dt><dd><b>{}</b>{}</dd></div>".format(*item) for item in escaped)
        return f"<dl>{cards}</dl>"
    if isinstance(part, Command):
        # Not as_html's: the style sheet keeps these words whole too, but breaks one that is wider than a phone.
        words = " ".join(f"<span>{escape(word)}</span>" for word in part.text.split(" "))
        return (part.title and f"<h{level}>{escape(part.title)}</h{level}>") + f"<pre><code>{words}</code></pre>"
    # Users' text is escaped by now, so these can only be a block's own tags.
    text = as_html([part]).replace("<h4>", f"<h{level}>").replace("</h4>", f"</h{level}>")
    return f'<div class="table">{text}</div>' if text and isinstance(part, Table) else text


def _pictures(pictures: Pictures, level: int) -> Iterator[str]:
    try:
        require_matplotlib()
    except GpuselError as missing:
        yield as_html([Paragraph(f"There are none, because {missing}, and write the report again.")])
        return
    from gpusel.errors import NothingToDraw

    for make in pictures.makers():
        try:
            yield _figure(make(), level)
        except NothingToDraw:
            continue


def _figure(picture: "Picture", level: int) -> str:
    """Drawn twice, since lettering made for a desk is too small when a phone shrinks it."""
    from gpusel.render.plots.sheet import WIDTH_IN, sheet

    wide, narrow = (
        "data:image/svg+xml;base64," + base64.b64encode(sheet([picture], width, words=False).encoded("svg")).decode()
        for width in (WIDTH_IN, _PHONE_WIDTH_IN)
    )
    title = escape(picture.title)
    return (
        f'<figure><h{level}>{title}</h{level}><img class="wide" alt="{title}" src="{wide}">'
        f'<img class="narrow" alt="{title}" src="{narrow}"><figcaption>{escape(picture.caption)}</figcaption></figure>'
    )
