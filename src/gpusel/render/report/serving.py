"""The sections on a fleet that serves."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.rows import RecommendRow, remarks, risks
from gpusel.advisor.serving.fit import fit_row
from gpusel.advisor.serving.placement import Placement
from gpusel.render.answers.recommend import RecommendAnswer
from gpusel.render.blocks import Bullets, Command, Paragraph
from gpusel.render.cells import layout, money, ranged
from gpusel.render.report import parts
from gpusel.render.report.page import Figures, Pictures, Section
from gpusel.specs.results import Range
from gpusel.text import Note, plural, rounded, sentence

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

_SAME_USE = 0.03


def sections(answer: RecommendAnswer) -> list[Section]:
    left_out = [(each.gpu, each.reason) for each in answer.rejected]
    if not answer.rows:
        return [Section("What would change that", [Bullets("", answer.notes)]), parts.alternatives([], "", left_out)]
    rows, fleets = answer.rows, answer._fleets
    winner, query = rows[0], fleets[0].query
    arrives = query.traffic.arrives
    cells = [
        [
            f"{row.gpu_count:,} x {row.gpu}",
            parts.bill(_cost(row, arrives)[1], row.may_miss_targets),
            _why_it_lost(row, fleet, answer),
        ]
        for row, fleet in zip(rows[1:], fleets[1:], strict=True)
    ]
    prices = [
        (row.gpu, row.price.usd_per_gpu_hour if row.price else None, _basis(row), row.break_even_usd_per_gpu_hour)
        for row in rows
    ]
    return [
        _recommendation(winner, fleets[0]),
        _how_sure(answer),
        parts.alternatives(cells, _cost(winner, arrives)[0], left_out),
        parts.break_even(prices, query.objective == "cost"),
        Section("Pictures", [Pictures(lambda: _pictures(answer))]),
        parts.risks(_risks(fleets), winner.gpu, answer.assumptions),
    ]


def notes(answer: RecommendAnswer) -> Section:
    """Those that the risks have not given already."""
    rest = [note for note in answer.notes if Note.of(note).topic != "risk"]
    return Section("Notes", [Bullets("", rest if answer.rows else [])], "small")


def _risks(fleets: Sequence[Fleet]) -> list[tuple[str, str]]:
    return [(fleet.priced.setup.gpu.id, text) for fleet in fleets for text in risks(fleet)]


def _cost(row: RecommendRow, arrives: bool) -> tuple[str, Range | None]:
    """The cost on which fleets can be compared, with its name."""
    per_million = row.usd_per_million_output_tokens
    if row.hours:
        return "Cost of the job", row.usd
    if not arrives:
        return "A million output tokens", per_million
    # The tokens are given, so the bill has the range of the cost of a token.
    monthly = per_million.times(row.usd_per_month / per_million.value) if per_million and row.usd_per_month else None
    return "Cost a month", monthly


def _basis(row: RecommendRow) -> str:
    if row.price is None:
        return ""
    if row.price.kind == "owned":
        return "to own"
    return "yours" if row.price.from_user else plural(row.price.offers, "offer")


def _recommendation(row: RecommendRow, fleet: Fleet) -> Section:
    name, cost = _cost(row, fleet.query.traffic.arrives)
    counts = f"{row.gpu_count_low:,} to {row.gpu_count_high:,} GPUs" * (row.gpu_count_low < row.gpu_count_high)
    more = " or more" * row.may_miss_targets
    figures = [
        ("Fleet", f"{row.gpu_count:,} x {row.gpu}", (counts + more).strip()),
        (name, money(cost.value, "$") if cost else "no price", (parts.spread(cost) + more).strip() if cost else ""),
        ("To buy", money(row.purchase_usd, "$"), "in whole servers") if row.purchase_usd else None,
        parts.timed("The job takes", row.hours, "hours"),
        parts.timed("To the first token", None if row.hours else row.ttft_ms, "ms"),
        parts.timed("Each further token", None if row.hours else row.tpot_ms, "ms"),
    ]
    said_elsewhere = set(remarks(fleet))
    why = [reason for reason in row.reasons if reason not in said_elsewhere]
    why += [f"it runs as {plural(row.replicas, 'replica')} of {layout(row)} on {fleet.priced.setup.engine.name}"]
    why += [f"within the targets it can make {ranged(row.capacity_tokens_per_s, ' ')} output tokens a second"]
    why += [f"its servers draw up to {rounded(row.power_kw)} kW"] if row.power_kw else []
    return Section("The recommendation", [Figures(figures), Bullets("", [sentence(each) for each in why])])


def _how_sure(answer: RecommendAnswer) -> Section:
    row = answer.rows[0]
    standing = parts.standing(row.gpu, answer.too_close_to_call, *answer._compared)
    return Section("How sure it is", [standing, Paragraph(parts.RANGES), Bullets("", list(_doubts(row)))])


def _doubts(row: RecommendRow) -> Iterator[str]:
    if row.may_miss_targets:
        yield f"At the slow end of the range, no number of {row.gpu} meets the targets. Run a pilot before you commit."
    elif row.gpu_count_high > row.gpu_count:
        yield f"At the slow end of the range, the same work takes {row.gpu_count_high:,} GPUs, not {row.gpu_count:,}."
    if row.doubts:
        yield f"The ranges are wider than usual: {'; '.join(row.doubts)}."
    if row.price:
        few = " That is too few to stand for the market." * row.price.thin
        yield f"The price of a GPU-hour is taken as {row.price}.{few}"
    yield f"The nearest real measurement is {row.nearest_measurement}."


def _why_it_lost(row: RecommendRow, fleet: Fleet, answer: RecommendAnswer) -> str:
    why, winner = sentence(row.reasons[0]), answer.rows[0]
    if row.price and winner.price and answer.assumptions["objective"] == "cost":
        own, best = (each.capacity_tokens_per_s / each.gpu_count for each in (fleet, answer._fleets[0]))
        prices = row.price.usd_per_gpu_hour / winner.price.usd_per_gpu_hour
        why += parts.work_for_price(own / best, prices, fleet.porting_usd)
        if fleet.query.traffic.arrives:
            own, best = (each.served_tokens_per_s / each.capacity_tokens_per_s for each in (fleet, answer._fleets[0]))
            if abs(own / best - 1) > _SAME_USE:
                why += f" Whole replicas leave it {own:.0%} busy, against {best:.0%}."
    why += " It is within our error of missing the targets." * row.may_miss_targets
    return why + " Too close to call." * (row.gpu in answer.too_close_to_call)


def commands(answer: RecommendAnswer) -> Section:
    """For the winner, and for the rival that a pilot should try first."""
    rivals = [row for row in answer.rows[1:] if row.gpu in answer.benchmark_commands]
    found = []
    for row in (*answer.rows[:1], *rivals[:1]):
        found.append(Command(f"Launch a replica on {row.gpu}", row.command))
        if pilot := answer.benchmark_commands.get(row.gpu):
            found.append(Command(f"Measure {row.gpu}, and give the result to --measurements", pilot))
    return Section("For the engineers", found, "small")


def _pictures(answer: RecommendAnswer) -> list[Callable[[], "Picture"]]:
    from gpusel.render.plots.cost import cost_of_fleets
    from gpusel.render.plots.memory import serving_memory
    from gpusel.render.plots.ranking import ranking

    fits = [
        fit_row(Placement(fleet.priced.setup, fleet.layout, "ok"), fleet.query.request, fleet.query.context)
        for fleet in answer._fleets
    ]
    return [
        lambda: ranking(answer.rows),
        lambda: cost_of_fleets(answer._fleets, answer.rows),
        lambda: serving_memory(fits, answer.assumptions, parts.IN_MEMORY_PICTURE),
    ]
