"""Buy, commit or rent."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gpusel.advisor.tco.advice import TcoAdvice
from gpusel.advisor.tco.rows import QuoteRow, TcoRow, totals
from gpusel.catalog.dates import today
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Paragraph
from gpusel.render.cells import grouped
from gpusel.render.screen import MAX_ROWS, one_screen, shows_reasons
from gpusel.render.tables.tco import detail_tables, quotes_table, totals_table
from gpusel.render.wording.notes import doubt_notes, notes_of, rejections_of
from gpusel.render.wording.pilot import pilot_notes
from gpusel.render.wording.tco import summary, why
from gpusel.render.wording.tco_notes import costing_notes
from gpusel.specs.finding import Finding
from gpusel.specs.results import Rejection
from gpusel.text import by_text, listed

if TYPE_CHECKING:
    from gpusel.catalog.files import PathLike
    from gpusel.render.plots.picture import Picture
    from gpusel.render.report.page import Report

_HEADLINE_ASSUMPTIONS = (
    *("model", "precision", "input_tokens", "output_tokens", "requests_per_s", "peak_requests_per_s", "users"),
    *("price_list", "electricity_usd_per_kwh", "pue", "rack_usd_per_kw_month"),
)


@dataclass(frozen=True, repr=False, kw_only=True)
class TcoAnswer(Answer[TcoRow]):
    _row_type = TcoRow

    defaults: dict[str, str]  # for each assumption that the user did not give, where it is from
    rejected: list[Rejection] = field(default_factory=list)  # GPUs that cannot serve the model
    too_close_to_call: list[str] = field(default_factory=list)  # with a model
    quotes: list[QuoteRow] = field(default_factory=list)  # the user's, the cheapest first
    to_sign: list[QuoteRow] = field(default_factory=list)  # the best of them; without a model, each GPU's
    _advice: TcoAdvice
    _as_typed: Mapping[str, Any]  # the arguments, for a report to repeat

    @property
    def best(self) -> TcoRow | None:
        """The cheapest, where a model makes the fleets comparable or only one GPU is priced."""
        return self._advice.best

    def report(self, path: "PathLike") -> None:
        """Writes the decision as one self-contained HTML page."""
        self._report().write(path)

    def _report(self) -> "Report":
        from gpusel.render.report.tco import tco_report

        return tco_report(self, self._advice, self._sources_of_defaults(), self._as_typed)

    @property
    def _answered(self) -> bool:
        return any(map(totals, self.rows))

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.ownership import picture_makers

        return [make() for make in picture_makers(self._advice, self.assumptions)]

    def _body(self) -> Iterator[Block]:
        yield totals_table(self._advice.best_first)
        yield quotes_table(self.quotes if self._advice.has_quotes else [])
        yield Bullets("Why", list(why(self._advice)))
        yield from detail_tables(self._advice.best_first)
        yield self._left_out()
        yield self._sources_of_defaults()

    def _screen(self) -> list[Block]:
        rows = self._advice.best_first[:MAX_ROWS]
        quotes = self.quotes if self._advice.has_quotes else []
        parts: dict[str, Block] = {
            "summary": Paragraph(self.summary, lead=True),
            "table": totals_table(rows),
            "quotes": quotes_table(quotes[:MAX_ROWS]),
            "why": Bullets("Why", list(why(self._advice))),
        }
        if shows_reasons(len(self.rows), len(self.rejected)):
            parts["left out"] = self._left_out()
        on_all_rows = _notes(self._advice, [row.gpu for row in self.rows])
        of_the_question = [note for note in self.notes if note not in on_all_rows]
        notes = [*of_the_question, *_notes(self._advice, [row.gpu for row in rows])]
        on_their_files = notes_of(self._advice.query.costing.rent.remarks)
        parts["notes"] = Bullets("Notes", sorted(notes, key=lambda note: note not in on_their_files))
        parts["assumed"] = self._assumed(_HEADLINE_ASSUMPTIONS, skips_unset=True)
        hidden = {
            "GPU": len(self.rows) - len(rows) + (0 if "left out" in parts else len(self.rejected)),
            "quote": len(quotes[MAX_ROWS:]),
        }
        cuts = [("left out", 3), ("notes", 2), ("assumed", 0), ("why", 2), ("left out", 1), ("notes", 0), ("why", 0)]
        return one_screen(parts, [*cuts, ("quotes", 0)], hidden, self.notes)

    def _left_out(self) -> Bullets:
        return Bullets("Left out", grouped((each.gpu, each.reason) for each in self.rejected))

    def _sources_of_defaults(self) -> Bullets:
        settings = ((f"`{option}={self.assumptions[option]:g}`", source) for option, source in self.defaults.items())
        lines = [f"{listed(options)}: {source}." for source, options in by_text(settings).items()]
        return Bullets("Defaults", lines if self.rows else [])


def tco_answer(
    advice: TcoAdvice,
    assumptions: dict[str, Any],
    defaults: dict[str, str],
    notes: Sequence[Finding],
    as_typed: Mapping[str, Any],
) -> TcoAnswer:
    serving = advice.query.serving
    return TcoAnswer(
        summary=summary(advice),
        rows=list(advice.rows),
        assumptions=assumptions,
        notes=[
            *(pilot_notes(serving.pilot, serving.setups) if serving else ()),
            *notes_of([*notes, *advice.notes]),
            *_notes(advice, [row.gpu for row in advice.rows]),
        ],
        defaults=defaults,
        rejected=rejections_of(advice.ruled_out),
        too_close_to_call=list(advice.ranking.too_close),
        quotes=advice.quotes,
        to_sign=advice.to_sign,
        _advice=advice,
        _as_typed=as_typed,
    )


def _notes(advice: TcoAdvice, gpus: Collection[str]) -> list[str]:
    """On the rows of these GPUs."""
    ways = [each for each in advice.ways if each.cards.gpu.id in gpus]
    rows = [row for row in advice.rows if row.gpu in gpus]
    doubts = doubt_notes([doubt for doubt in advice.doubts if doubt.gpu in gpus], len(rows))
    return [*costing_notes(advice.query.costing, ways, rows, today()), *doubts]
