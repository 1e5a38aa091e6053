"""Buy, commit or rent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gpusel.advisor.tco.advice import TcoAdvice
from gpusel.advisor.tco.costing import Curves, TcoRow, totals
from gpusel.catalog.dates import today
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Table
from gpusel.render.cells import MISSING, figure, fixed, ranged, whole
from gpusel.render.wording.notes import doubt_notes, notes_of, rejections_of
from gpusel.render.wording.pilot import pilot_notes
from gpusel.render.wording.tco import costing_notes, per_million, summary
from gpusel.specs.finding import Finding
from gpusel.specs.results import Rejection
from gpusel.text import listed

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

_LINES = ("hardware", "electricity", "rack_space", "cooling", "network", "support", "porting", "resale")
_LINE_NAMES = {"rack_space": "Rack space", "cooling": "Cooling plant", "support": "Licences, support"}

Cell = Callable[[TcoRow], str]


@dataclass(frozen=True, repr=False, kw_only=True)
class TcoAnswer(Answer[TcoRow]):
    _row_type = TcoRow

    defaults: dict[str, str]  # for each assumption that the user did not give, where it is from
    rejected: list[Rejection] = field(default_factory=list)  # GPUs that cannot serve the model
    too_close_to_call: list[str] = field(default_factory=list)  # with a model
    _curves: Mapping[str, Curves] = field(default_factory=dict)

    @property
    def _answered(self) -> bool:
        return any(map(totals, self.rows))

    def _pictures(self) -> "Sequence[Picture]":
        from gpusel.render.plots.ownership import ownership

        return [ownership(self.rows, self._curves, self.assumptions)]

    def _body(self) -> Iterator[Block]:
        yield _by_row("Total, USD", self.rows, _TOTALS)
        if any(row.output_tokens_per_s for row in self.rows):
            yield _by_row("For a million output tokens, with 80% ranges", self.rows, _PER_TOKEN)
        priced = [row for row in self.rows if row.price or row.committed_price]
        yield _by_row("A card-hour", priced, _PRICES, text_columns=(0, 1, 2))
        # A long list would bury the GPUs that can be bought under those that cannot.
        owned = [
            row
            for row in self.rows
            if row.own_usd is not None or (len(self.rows) <= 3 and (row.power_kw or row.node_price_usd))
        ]
        if owned:
            cells = [[name, *map(cell, owned)] for name, cell in _OWNING.items()]
            yield Table(["", *(row.gpu for row in owned)], cells, "Owning")
        yield Bullets("Left out", [f"{each.gpu}: {each.reason}" for each in self.rejected])
        yield Bullets("Defaults", list(self._defaults()) if self.rows else [])

    def _defaults(self) -> Iterator[str]:
        for source in dict.fromkeys(self.defaults.values()):
            options = [option for option, each in self.defaults.items() if each == source]
            yield f"{listed(f'{option} {self.assumptions[option]:g}' for option in options)}: {source}."


def tco_answer(
    advice: TcoAdvice, assumptions: dict[str, Any], defaults: dict[str, str], notes: Sequence[Finding]
) -> TcoAnswer:
    query, costing = advice.query, advice.query.costing
    return TcoAnswer(
        summary=summary(advice),
        rows=list(advice.rows),
        assumptions=assumptions,
        notes=[
            *(pilot_notes(query.serving.pilot, query.serving.setups) if query.serving else ()),
            *notes_of(advice.notes),
            *doubt_notes(advice.doubts, len(advice.rows)),
            *costing_notes(costing, [fleet.gpu for fleet in advice.fleets], advice.rows, today()),
            *notes_of(notes),
        ],
        defaults=defaults,
        rejected=rejections_of(advice.ruled_out),
        too_close_to_call=list(advice.ranking.too_close),
        _curves={fleet.gpu.id: costing.curves(fleet) for fleet in advice.fleets},
    )


def _by_row(
    title: str, rows: Sequence[TcoRow], columns: Mapping[str, Cell], text_columns: Sequence[int] = (0,)
) -> Table:
    cells = [[row.gpu, *(cell(row) for cell in columns.values())] for row in rows]
    return Table(["GPU", *columns], cells, title, text_columns)


def _pays_from(share: float | None, total: float | None, rent: float | None) -> str:
    if total is None or rent is None:
        return MISSING
    return "never" if share is None else f"{share:.0%} use"


def _cards(row: TcoRow) -> str:
    more = "+" if row.may_miss_targets else ""
    spread = f"\n({row.gpu_count_low:,}-{row.gpu_count_high:,}{more})" if row.gpu_count_high else ""
    return whole(row.gpu_count) + spread


def _line(line: str) -> Cell:
    def cell(row: TcoRow) -> str:
        if line not in row.not_included:
            return whole(row.lines_usd[line])
        return "unknown" if line in row.lines_usd else "not included"

    return cell


_TOTALS: dict[str, Cell] = {
    "Cards": _cards,
    "Own": lambda row: whole(row.own_usd),
    "Commit": lambda row: whole(row.committed_usd),
    "Rent": lambda row: whole(row.rent_usd),
    "Owning\nbeats rent": lambda row: _pays_from(row.break_even_utilization, row.own_usd, row.rent_usd),
    "Committing\nbeats rent": lambda row: _pays_from(
        row.committed_break_even_utilization, row.committed_usd, row.rent_usd
    ),
}
_PER_TOKEN: dict[str, Cell] = {
    "Own, USD": lambda row: ranged(per_million(row, "own")),
    "Commit, USD": lambda row: ranged(per_million(row, "commit")),
    "Rent, USD": lambda row: ranged(per_million(row, "rent")),
    "kWh": lambda row: ranged(row.kwh_per_million_output_tokens),
}
_PRICES: dict[str, Cell] = {
    "Rent": lambda row: str(row.price or MISSING),
    "Commit": lambda row: str(row.committed_price or MISSING),
}
_OWNING: dict[str, Cell] = {
    "Nodes": lambda row: whole(row.nodes),
    "Node price, USD": lambda row: whole(row.node_price_usd),
    **{f"{_LINE_NAMES.get(line, line.capitalize())}, USD": _line(line) for line in _LINES},
    "USD a card-hour used": lambda row: fixed(row.own_usd_per_gpu_hour, 2),
    "Servers, kW": lambda row: figure(row.power_kw),
    "With PUE, kW": lambda row: figure(row.facility_kw),
    "Racks": lambda row: whole(row.racks),
    "Cooling": lambda row: row.cooling or MISSING,
    "Heat, tons of cooling": lambda row: figure(row.cooling_tons, 2),
}
