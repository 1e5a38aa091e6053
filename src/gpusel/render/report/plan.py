"""The report on a plan: the whole first, then each workload."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from gpusel.advisor.plan.assignment import Assignment
from gpusel.advisor.plan.decision import PlanAdvice
from gpusel.advisor.plan.rows import PlanRow
from gpusel.advisor.plan.workload import WorkloadQuery, WorkloadResult
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.query import TrainQuery
from gpusel.render.answer import Answer
from gpusel.render.blocks import Bullets, Paragraph
from gpusel.render.cells import latencies_in_words, money, ranged
from gpusel.render.report import parts
from gpusel.render.report.elements import Figures, Part, Pictures, QuoteLine, QuoteRanking, Section
from gpusel.render.report.page import Report
from gpusel.render.report.prices import prices_used, quote_line
from gpusel.render.report.question import Line, serving_question, training_question
from gpusel.render.report.reproduce import reproduce
from gpusel.render.report.serving import commands, serving_sections
from gpusel.render.report.sources import sources
from gpusel.render.report.training import training_sections
from gpusel.render.tables.plan import pools_table, totals_table, workloads_table
from gpusel.render.wording.limits import allowances
from gpusel.render.wording.plan import rejections, why
from gpusel.text import in_years, listed, plural, rounded

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

_MOST_IN_THE_QUESTION = 6
_ABOUT_QUOTES = (
    "All the workloads on one GPU type, the cheapest first. A quote changes a bill here, and not what goes where, and "
    "it is not checked against your limits."
)


class Own(NamedTuple):
    """A workload's own answer, on the fleet that it was given."""

    answer: Answer[Any]
    advice: FleetAdvice | TrainAdvice


def plan_report(
    answer: Answer[PlanRow], advice: PlanAdvice, own_answers: Mapping[str, Own], as_typed: Mapping[str, Any]
) -> Report:
    years = answer.assumptions["years"]
    prices = [(gpu, each.asked.query.prices.price(gpu)) for each in advice.workloads for gpu in each.asked.gpus]
    left_out = [(each.gpu, each.reason) for each in rejections(advice)] if advice.mix or advice.shortages else []
    names = [row.workload for row in answer.rows]
    return Report(
        f"Which GPUs should run {listed(names) if len(names) <= 3 else f'these {len(names)} workloads'}?",
        answer.summary,
        [
            *([] if advice.is_own_answer else _the_plan(advice, years)),
            parts.alternatives([], "", left_out)._replace(title="GPU types that cannot do it all"),
            Section("Notes", [Bullets("", answer.notes)], "small"),
            *(
                _workload(row, workload, own_answers[row.workload], advice.is_own_answer)
                for row, workload in zip(answer.rows, advice.workloads, strict=True)
                if row.workload in own_answers
            ),
            prices_used(prices),
            sources([own.advice for own in own_answers.values()]),
            reproduce("plan", as_typed, prices),
        ],
        list(_question(advice, years)),
        list(dict.fromkeys(gpu for gpu, _ in prices)),
    )


def _question_of(asked: WorkloadQuery) -> list[Line]:
    query = asked.query
    lines = training_question(query) if isinstance(query, TrainQuery) else serving_question(query)
    return [*lines, ("Runs", f"{runs:g} a year")] if (runs := asked.horizon.runs_per_year) else lines


def _question(advice: PlanAdvice, years: float) -> Iterator[Line]:
    first, *others = (workload.asked for workload in advice.workloads)
    if others:
        for asked in [first, *others][:_MOST_IN_THE_QUESTION]:
            in_brief = [text for label, text in _question_of(asked) if label in ("Model", "Traffic", "Targets", "Data")]
            yield asked.name, "; ".join(in_brief)
    else:
        yield from _question_of(first)
    if rest := advice.workloads[_MOST_IN_THE_QUESTION:]:
        yield "And", f"{plural(len(rest), 'more workload')}, below"
    if inventory := advice.sharing.inventory:
        yield "Already owned", listed(f"{cards:,} x {gpu}" for gpu, cards in inventory.items())
    if others and (limits := advice.sharing.limits.given):
        yield "Limits", allowances(limits)
    yield "Period", in_years(years)


def _the_plan(advice: PlanAdvice, years: float) -> list[Section]:
    if (mix := advice.mix) is None:
        return [Section("What can be placed", [workloads_table(advice.rows, years)] if advice.plan else [])]
    cost = f"Cost over {in_years(years)}"
    figures = [
        ("GPUs to add", f"{sum(pool.added for pool in advice.pools):,}", f"{mix.gpu_count:,} in all"),
        ("To buy", money(mix.purchase_usd, "$"), "in whole servers") if mix.purchase_usd else None,
        (cost, money(mix.usd.value, "$") if mix.usd else "no price", parts.spread(mix.usd)),
        ("Power", f"{rounded(mix.power_kw)} kW", "at the servers' rating") if mix.power_kw else None,
    ]
    lines = [line for single in advice.singles if (line := _quote_line(single))]
    return [
        Section("The plan", [Figures(figures), pools_table(advice.pools), workloads_table(advice.rows, years)]),
        Section("Why", [Bullets("", list(why(advice))), totals_table(advice, years, 8), Paragraph(parts.RANGES)]),
        Section("Ranking and your quotes", [Paragraph(_ABOUT_QUOTES if lines else ""), QuoteRanking(cost, lines)]),
        Section("Pictures", [Pictures(lambda: _pictures(advice, years))]),
    ]


def _quote_line(single: Assignment) -> QuoteLine | None:
    """None where no one price stands behind its bill."""
    card_hours = sum(single.added(pool) * pool.billed_hours for pool in single.users)
    card_hours += sum(option.mean_apart_cards() * option.booking.billed_hours.value for option in single.options)
    if not card_hours or len({str(option.booking.price) for option in single.options}) > 1:
        return None
    booking = single.options[0].booking
    line = quote_line(booking, card_hours / booking.mean_gpu_count, booking.book)
    fixed_usd = line.fixed_usd - booking.pricing.porting_usd + single.porting_usd
    fixed_usd += sum(map(single.electricity_usd, single.users))
    return line._replace(label=f"{single.usage.max_gpus:,.0f} x {line.gpu}", fixed_usd=fixed_usd)


def _pictures(advice: PlanAdvice, years: float) -> list[Callable[[], "Picture"]]:
    from gpusel.render.plots.plan import picture_makers

    return picture_makers(advice, years)


def _workload(row: PlanRow, workload: WorkloadResult, own: Own, is_alone: bool) -> Section:
    body: list[Part] = list(_not_compared(workload.lacking))
    advice = own.advice
    if row.gpu and not is_alone:
        text = f"Run it on {row.gpu_count:,} x {row.gpu} as {row.layout}."
        asked = [f"{label}: {text}." for label, text in _question_of(workload.asked) if label != "Wanted"]
        body = [Paragraph(text, lead=True), Bullets("", [*asked, *_predictions(row, own)]), *body]
    elif isinstance(advice, TrainAdvice):
        body += training_sections(advice)
    else:
        body += serving_sections(own.answer, advice)
    if not isinstance(advice, TrainAdvice):
        body.append(commands(advice))
    return Section(f"Workload: {row.workload}", [*body, parts.assumptions(own.answer.assumptions)])


def _predictions(row: PlanRow, own: Own) -> Iterator[str]:
    if row.hours:
        yield f"A run takes {ranged(row.hours, ' ')} hours."
    elif isinstance(own.advice, FleetAdvice):
        yield f"At the peak, {latencies_in_words(own.advice.rows[0].row, own.advice.query.targets.percentile)}."


def _not_compared(gpus: list[str]) -> Iterator[Paragraph]:
    if gpus:
        missing = f"For want of a price or a power figure, {plural(len(gpus), 'GPU')} could not be compared"
        yield Paragraph(f"{missing}: {listed(gpus, most=6)}.")
