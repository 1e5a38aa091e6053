"""The tables of `tco`."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from gpusel.advisor.tco.rows import QuoteRow, TcoRow, totals
from gpusel.render.blocks import Table
from gpusel.render.cells import MISSING, chance, count_range, figure, fixed, ranged, whole
from gpusel.render.wording.tco import per_million, quote_name

_LINES = ("hardware", "electricity", "rack_space", "cooling", "network", "support", "porting", "resale")
_LINE_NAMES = {"rack_space": "Rack space", "cooling": "Cooling plant", "support": "Licences, support"}

Cell = Callable[[TcoRow], str]


def totals_table(rows: Sequence[TcoRow]) -> Table:
    if not any(row.output_tokens_per_s for row in rows):
        return _by_row("Total, USD", rows, _TOTALS | _PAYS_FROM)
    return _by_row("Total, USD", rows, _TOTALS | _CHANCE if len(rows) > 1 else _TOTALS)


def quotes_table(quotes: Sequence[QuoteRow]) -> Table:
    cells = [
        [
            quote.gpu,
            quote.provider or MISSING,
            quote_name(quote),
            fixed(quote.usd_per_gpu_hour, 2),
            whole(quote.gpu_count),
            whole(quote.usd),
        ]
        for quote in quotes
    ]
    header = ["GPU", "Seller", "Offer", "$/hour", "Cards", "Total, USD"]
    return Table(header, cells, "Your quotes", text_columns=(0, 1, 2))


def detail_tables(rows: Sequence[TcoRow]) -> Iterator[Table]:
    if any(row.output_tokens_per_s for row in rows):
        yield _by_row("The fleets", rows, _FLEETS | _PAYS_FROM)
        yield _by_row("For a million output tokens, with 80% ranges", rows, _PER_TOKEN)
    priced = [row for row in rows if row.price or row.committed_price]
    yield _by_row("A card-hour", priced, _PRICES, text_columns=(0, 1, 2))
    # A long list would bury the GPUs that can be bought under those that cannot.
    is_short = len(rows) <= 3
    owned = [row for row in rows if row.own_usd is not None or (is_short and (row.power_kw or row.node_price_usd))]
    if owned:
        cells = [[name, *map(cell, owned)] for name, cell in _OWNING.items()]
        yield Table(["", *(row.gpu for row in owned)], cells, "Owning the whole fleet")


def _by_row(
    title: str, rows: Sequence[TcoRow], columns: Mapping[str, Cell], text_columns: Sequence[int] = (0,)
) -> Table:
    columns = {name: cell for name, cell in columns.items() if any(cell(row) != MISSING for row in rows)}
    cells = [[row.gpu, *(cell(row) for cell in columns.values())] for row in rows]
    return Table(["GPU", *columns], cells, title, text_columns)


def _pays_from(share: float | None, total: float | None, rent: float | None) -> str:
    if total is None or rent is None:
        return MISSING
    return "never" if share is None else f"{share:.0%} use"


def _split(row: TcoRow) -> str:
    return whole(totals(row).get("hybrid"))


def _line(line: str) -> Cell:
    def cell(row: TcoRow) -> str:
        if line not in row.not_included:
            return whole(row.lines_usd[line])
        return "unknown" if line in row.lines_usd else "not included"

    return cell


_TOTALS: dict[str, Cell] = {
    "Cards": lambda row: whole(row.gpu_count),
    "Own": lambda row: whole(row.own_usd),
    "Commit": lambda row: whole(row.committed_usd),
    "Rent": lambda row: whole(row.rent_usd),
    "Split": _split,
    "Owned in\nthe split": lambda row: whole(row.hybrid_owned_gpus if "hybrid" in totals(row) else None),
}
_CHANCE: dict[str, Cell] = {"Chance\nbest": lambda row: chance(row.chance_best)}
_FLEETS: dict[str, Cell] = {
    "Cards": lambda row: whole(row.gpu_count),
    "80% range": lambda row: f"({count_range(row)})",
    "In use": lambda row: f"{row.utilization:.0%}",
}
_PAYS_FROM: dict[str, Cell] = {
    "Owning\nbeats rent": lambda row: _pays_from(row.break_even_utilization, row.own_usd, row.rent_usd),
    "Committing\nbeats rent": lambda row: _pays_from(
        row.committed_break_even_utilization, row.committed_usd, row.rent_usd
    ),
}
_PER_TOKEN: dict[str, Cell] = {
    "Own, USD": lambda row: ranged(per_million(row, "own")),
    "Commit, USD": lambda row: ranged(per_million(row, "commit")),
    "Rent, USD": lambda row: ranged(per_million(row, "rent")),
    "Split, USD": lambda row: ranged(per_million(row, "hybrid") if "hybrid" in totals(row) else None),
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
