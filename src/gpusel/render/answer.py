"""The answer that every command returns."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from pydantic import BaseModel

from gpusel.errors import GpuselError
from gpusel.render.blocks import Block, Bullets, Paragraph
from gpusel.specs.base import Entry
from gpusel.specs.finding import RowT
from gpusel.text import listed, plural, quoted

if TYPE_CHECKING:
    import pandas
    from matplotlib.figure import Figure

    from gpusel.catalog.files import PathLike
    from gpusel.render.plots.picture import Picture
    from gpusel.specs.gpu import GPU

SCHEMA = 1


class NoSuchRow(GpuselError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would quote it


@dataclass(frozen=True, repr=False, kw_only=True)
class Answer(Generic[RowT]):
    """A subclass names its row type and lays out its body. Fields that it adds become JSON keys, unless
    their names start with an underscore."""

    _row_type: ClassVar[type[BaseModel]]

    summary: str
    rows: list[RowT]
    assumptions: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        names = [each.name for each in dataclasses.fields(self) if not each.name.startswith("_")]
        return {"schema": SCHEMA} | {name: as_plain_data(getattr(self, name)) for name in names}

    def __getitem__(self, gpu: "str | GPU") -> RowT:
        """The first row for a GPU, by any of its names: `answer["h200"]`."""
        from gpusel.catalog.lookup import load_catalog

        ids = [getattr(row, "gpu", None) for row in self.rows]
        name = getattr(gpu, "id", gpu)
        if isinstance(name, str) and name not in ids:
            with contextlib.suppress(GpuselError):
                name = load_catalog(None).gpu(name).id
        if name is None or name not in ids:
            known = listed(dict.fromkeys(filter(None, ids)), most=8) or "none"
            raise NoSuchRow(f"no row is for {quoted(name)}; the GPUs in this answer's rows are {known}")
        return self.rows[ids.index(name)]

    def __iter__(self) -> Iterator[RowT]:
        return iter(self.rows)

    def to_frame(self) -> "pandas.DataFrame":
        """One line for each row. A range `x` becomes the columns `x`, `x_low` and `x_high`."""
        from gpusel.render.flat import as_frame

        return as_frame(self._row_type, self.rows)

    def plot(self, path: "PathLike | None" = None) -> "Figure":
        """The answer as a matplotlib figure, also saved if a `.png` or `.svg` path is given."""
        from gpusel.render.plots import plot

        return plot(self._pictures, path)

    def _pictures(self) -> "Sequence[Picture]":
        """Called only once matplotlib is known to be there."""
        raise GpuselError(
            "this answer has no picture; those of compare, fit, estimate, simulate, recommend, train, plan, tco and "
            "roofline have one"
        )

    @property
    def _answered(self) -> bool:
        """False when valid input leaves no GPU that will do."""
        return any(getattr(row, "status", "ok") == "ok" for row in self.rows)

    def _body(self) -> Iterable[Block]:
        raise NotImplementedError

    def _blocks(self) -> list[Block]:
        return [
            Paragraph(self.summary, lead=True),
            *self._body(),
            Bullets("Notes", self.notes),
            self._assumed(self.assumptions),
        ]

    def _assumed(self, options: Iterable[str], skips_unset: bool = False) -> Paragraph:
        values = {option: self.assumptions[option] for option in options if option in self.assumptions}
        shown = {option: value for option, value in values.items() if value is not None or not skips_unset}
        return Paragraph(f"Assuming {as_settings(shown)}" if shown else "")

    def _screen(self) -> list[Block]:
        """What the terminal shows without `--all`. An answer that could outgrow a screen chooses what to leave out."""
        return self._blocks()

    def __repr__(self) -> str:
        summary = self.summary if len(self.summary) <= 120 else self.summary[:117] + "..."
        return f"<{type(self).__name__}, {plural(len(self.rows), 'row')}: {summary}>"

    def __str__(self) -> str:
        from gpusel.render.terminal import as_text

        return as_text(self._blocks()).rstrip()

    def _repr_html_(self) -> str:
        from gpusel.render.markup import as_html

        # The classes keep a notebook from reading two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">\n{as_html(self._blocks())}\n</div>'


def formatted(answer: Answer[Any], form: str) -> str:
    if form == "json":
        import json

        return json.dumps(answer.to_dict(), indent=2, allow_nan=False) + "\n"
    if form == "csv":
        from gpusel.render.flat import as_csv

        return as_csv(answer._row_type, answer.rows)
    if form == "markdown":
        from gpusel.render.markup import as_markdown

        return as_markdown(answer._blocks())
    if form == "yaml":
        if not hasattr(answer, "_as_yaml"):
            raise GpuselError("only `show` has the yaml format; use table, json, csv or markdown")
        return str(answer._as_yaml())
    return f"{answer}\n"


def as_plain_data(value: Any) -> Any:
    if isinstance(value, Entry):
        return value.id
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if isinstance(value, Answer):
        return value.to_dict()
    if isinstance(value, dict):
        return {str(key): as_plain_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_plain_data(item) for item in value]
    # A note is a subclass of str, which plain data must not be.
    return str(value) if isinstance(value, PurePath | str) else value


def as_settings(options: dict[str, Any]) -> str:
    return ", ".join(f"{option}={in_brief(value)}" for option, value in as_plain_data(options).items())


def in_brief(value: Any) -> str:
    if isinstance(value, dict):
        return "/".join(f"{key}:{in_brief(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list):
        return "/".join(map(in_brief, value)) or "none"
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 1e4 else f"{value:g}"
    return str(value)
