"""The sections on a fleet that serves."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from gpusel.advisor.hosted import ApiCost
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.advisor.recommend.fleet import Fleet
from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Bullets, Command, Paragraph
from gpusel.render.cells import latencies, money, ranged
from gpusel.render.report import parts
from gpusel.render.report.elements import Figures, Pictures, QuoteRanking, Section
from gpusel.render.report.page import Report
from gpusel.render.report.prices import prices_used, quote_line, your_quotes
from gpusel.render.report.question import serving_question
from gpusel.render.report.reproduce import reproduce
from gpusel.render.report.sources import gpus_asked, sources
from gpusel.render.wording import worded
from gpusel.render.wording.hosted import api_details, api_verdict
from gpusel.render.wording.launch import launch_blocks
from gpusel.render.wording.notes import Note, reasons_by_gpu
from gpusel.specs.finding import Explained
from gpusel.text import rounded, sentence

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

_SAME_USE = 0.03


def serving_report(
    answer: Answer[RecommendRow], advice: FleetAdvice, as_typed: Mapping[str, Any], api: ApiCost | None = None
) -> Report:
    query = advice.query
    gpus = gpus_asked(advice)
    prices = [(gpu, query.prices.price(gpu)) for gpu in gpus]
    api_price = api.price if api else None
    other_notes = [note for note in answer.notes if answer.rows and Note.of(note).topic != "risk"]
    return Report(
        f"Which GPU should serve {query.model.id}?",
        answer.summary,
        [
            *serving_sections(answer, advice, api),
            Section("Notes", [Bullets("", other_notes)], "small"),
            commands(advice),
            parts.assumptions(answer.assumptions),
            prices_used(prices),
            sources([advice], api_price),
            reproduce("recommend", as_typed, prices, api_price),
        ],
        serving_question(query),
        gpus,
    )


def serving_sections(answer: Answer[RecommendRow], advice: FleetAdvice, api: ApiCost | None = None) -> list[Section]:
    hosted = Section(
        "A hosted API", [Paragraph(api_verdict(api), lead=True), Bullets("", api_details(api))] if api else []
    )
    left_out = reasons_by_gpu(advice.ruled_out).items()
    if not answer.rows:
        return [
            Section("What would change that", [Bullets("", answer.notes)]),
            parts.alternatives([], "", left_out),
            hosted,
        ]
    query, winner = advice.query, answer.rows[0]
    arrives = query.traffic.arrives
    cost = _cost(winner, arrives)
    cells = [
        [
            f"{row.gpu_count:,} x {row.gpu}",
            parts.bill(_cost(row, arrives).usd, row.may_miss_targets),
            _why_it_lost(row, fleet, advice),
        ]
        for row, fleet in zip(answer.rows[1:], advice.fleets[1:], strict=True)
    ]
    bill_usd = cost.usd.value if cost.usd and query.traffic.is_given else None
    sure = parts.how_sure(advice.ranking, len(advice.lacking), bill_usd, " a month" if arrives else "")
    lines = [quote_line(fleet, _billed_hours(fleet), query.prices) for fleet in advice.fleets]
    return [
        _recommendation(advice.rows[0], advice.fleets[0]),
        Section("How sure it is", [*sure, Bullets("", list(_doubts(winner))), Paragraph(parts.RANGES)]),
        your_quotes(QuoteRanking(cost.name, lines), advice.ranking, query.limits),
        parts.alternatives(cells, cost.name, left_out),
        hosted,
        Section("Pictures", [Pictures(lambda: _pictures(answer, advice))]),
        parts.risks(advice.rows, query.rules),
    ]


def _billed_hours(fleet: Fleet) -> float:
    """Those of the cost that `_cost` names."""
    if fleet.query.traffic.arrives:
        return fleet.pricing.usd_per_month(1.0)
    return fleet.work_hours if fleet.is_job else fleet.work_hours * 1e6


def _cost(row: RecommendRow, arrives: bool) -> parts.Cost:
    per_million = row.usd_per_million_output_tokens
    if row.hours:
        return parts.Cost("Cost of the job", row.usd)
    if not arrives:
        return parts.Cost("A million output tokens", per_million)
    # The tokens are given, so the bill has the range of the cost of a token.
    monthly = per_million.times(row.usd_per_month / per_million.value) if per_million and row.usd_per_month else None
    return parts.Cost("Cost a month", monthly)


def _recommendation(winner: Explained[RecommendRow], fleet: Fleet) -> Section:
    row = winner.row
    cost = _cost(row, fleet.query.traffic.arrives)
    counts = f"{row.gpu_count_low:,} to {row.gpu_count_high:,} GPUs" if row.gpu_count_low < row.gpu_count_high else ""
    more = " or more" if row.may_miss_targets else ""
    figures: list[tuple[str, str, str] | None] = [("Fleet", f"{row.gpu_count:,} x {row.gpu}", (counts + more).strip())]
    if cost.usd:
        figures.append((cost.name, money(cost.usd.value, "$"), (parts.spread(cost.usd) + more).strip()))
    else:
        figures.append((cost.name, "no price", ""))
    if row.purchase_usd:
        figures.append(("To buy", money(row.purchase_usd, "$"), "in whole servers"))
    if row.hours:
        figures.append(parts.timed("The job takes", row.hours, "hours"))
    else:
        named = latencies(row, fleet.query.targets.percentile).items()
        for token, (name, ms) in zip(("First token", "Each further token"), named, strict=True):
            figures.append(parts.timed(f"{token}, {name}", ms, "ms"))

    why = [worded(reason) for reason in winner.reasons]
    why.append(f"it runs as {fleet.deployment} on {fleet.setup.engine.name}")
    why.append(f"within the targets it can make {ranged(row.capacity_tokens_per_s, ' ')} output tokens a second")
    if row.power_kw:
        why.append(f"its servers draw up to {rounded(row.power_kw)} kW")
    return Section("The recommendation", [Figures(figures), Bullets("", [sentence(reason) for reason in why])])


def _doubts(row: RecommendRow) -> Iterator[str]:
    if row.may_miss_targets:
        yield f"At the slow end of the range, no number of {row.gpu} meets the targets. Run a pilot before you commit."
    elif row.gpu_count_high > row.gpu_count:
        yield f"At the slow end of the range, the same work takes {row.gpu_count_high:,} GPUs, not {row.gpu_count:,}."
    if row.doubts:
        yield f"The ranges are wider than usual: {'; '.join(row.doubts)}."
    if row.price:
        few = " That is too few to stand for the market." if row.price.thin else ""
        yield f"The price of a GPU-hour is taken as {row.price}.{few}"
    yield f"The nearest real measurement is {row.nearest_measurement}."


def _why_it_lost(row: RecommendRow, fleet: Fleet, advice: FleetAdvice) -> str:
    why, winner = sentence(row.reasons[0]), advice.fleets[0]
    if row.price and winner.price and advice.query.objective == "cost":
        own, best = (each.capacity_tokens_per_s / each.gpu_count for each in (fleet, winner))
        prices = row.price.usd_per_gpu_hour / winner.price.usd_per_gpu_hour
        why += parts.work_for_price(own / best, prices, fleet.pricing.porting_usd)
        if fleet.query.traffic.arrives:
            own, best = (each.served_tokens_per_s / each.capacity_tokens_per_s for each in (fleet, winner))
            if abs(own / best - 1) > _SAME_USE:
                why += f" Whole replicas leave it {own:.0%} busy, against {best:.0%}."
    if row.may_miss_targets:
        why += " It is within our error of missing the targets."
    return why + parts.likely_best(advice.ranking, row.gpu)


def commands(advice: FleetAdvice) -> Section:
    """For the winner, and for the rival that a pilot should try first."""
    rows = [explained.row for explained in advice.rows]
    rivals = [row for row in rows[1:] if row.gpu in advice.benchmarks]
    found = []
    for row in (*rows[:1], *rivals[:1]):
        blocks = list(launch_blocks(row.commands))
        if pilot := advice.benchmarks.get(row.gpu):
            blocks.append(Command("Measure it, and give the result to `measurements`", pilot))
        found.append(Section(f"On {row.gpu}", blocks))
    return Section("For the engineers", found, "small")


def _pictures(answer: Answer[RecommendRow], advice: FleetAdvice) -> list[Callable[[], "Picture"]]:
    from gpusel.render.plots.cost import cost_of_fleets
    from gpusel.render.plots.memory import serving_memory
    from gpusel.render.plots.ranking import ranking

    return [
        lambda: ranking(answer.rows),
        lambda: cost_of_fleets(advice),
        lambda: serving_memory(advice.memory_rows(), answer.assumptions, parts.IN_MEMORY_PICTURE),
    ]
