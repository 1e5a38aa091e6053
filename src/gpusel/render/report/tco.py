"""The report on owning, committing and renting."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from gpusel.advisor.recommend.advice import advice_of
from gpusel.advisor.tco.advice import TcoAdvice
from gpusel.advisor.tco.rows import TcoRow, totals
from gpusel.advisor.tco.ways import Ways
from gpusel.engine import ownership
from gpusel.engine.cost import nodes
from gpusel.render.answer import Answer
from gpusel.render.blocks import Bullets, Paragraph
from gpusel.render.cells import money
from gpusel.render.report import parts
from gpusel.render.report.elements import Figures, Pictures, QuoteLine, QuoteRanking, Section
from gpusel.render.report.page import Report
from gpusel.render.report.prices import prices_used
from gpusel.render.report.question import Line, serving_question
from gpusel.render.report.reproduce import reproduce
from gpusel.render.report.sources import sources
from gpusel.render.tables.tco import detail_tables, quotes_table, totals_table
from gpusel.render.wording.notes import reasons_by_gpu
from gpusel.render.wording.tco import why
from gpusel.text import dollars, in_years, listed

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

_MOST_GPUS = 8
_WAYS = {"own": "Own", "commit": "Commit", "rent": "Rent", "hybrid": "Own the base, rent the peak"}
_ABOUT_QUOTES = "Each way of having each GPU, the cheapest first. A quote changes a bill here, and not a fleet's size."


def tco_report(answer: Answer[TcoRow], advice: TcoAdvice, defaults: Bullets, as_typed: Mapping[str, Any]) -> Report:
    query, rows = advice.query, advice.best_first[:_MOST_GPUS]
    cost = f"Cost over {in_years(query.costing.purchase.common.years)}"
    by_gpu = {ways.cards.gpu.id: ways for ways in advice.ways}
    lines = [line for row in rows for line in _quote_lines(by_gpu[row.gpu])]
    prices = [(by_gpu[row.gpu].cards.gpu, price) for row in advice.rows for price in (row.price, row.committed_price)]
    more = f"These are the first {len(rows)} of {len(advice.rows)} GPUs." if len(rows) < len(advice.rows) else ""
    unequal = "" if query.serving or len(rows) == 1 else " The fleets are equal in cards, and not in the work they do."
    what = f"GPUs for {query.serving.model.id}" if query.serving else listed((gpu.id for gpu in query.gpus), "or", 3)
    return Report(
        f"Own, commit to or rent {what}?",
        answer.summary,
        [
            Section("The totals", [Figures(_figures(advice.best, by_gpu)), totals_table(rows), Paragraph(more)]),
            Section("Why", [Bullets("", list(why(advice))), quotes_table(advice.quotes if advice.has_quotes else [])]),
            Section(
                "Ranking and your quotes",
                [Paragraph(_ABOUT_QUOTES + unequal if lines else ""), QuoteRanking(cost, lines)],
            ),
            Section("Pictures", [Pictures(lambda: _pictures(advice, answer.assumptions))]),
            Section("What the totals are made of", list(detail_tables(rows))),
            parts.alternatives([], "", reasons_by_gpu(advice.ruled_out).items()),
            Section("Notes", [Bullets("", answer.notes), defaults], "small"),
            parts.assumptions(answer.assumptions),
            prices_used(prices),
            *([sources([advice_of(advice.front)])] if advice.front else []),
            reproduce("tco", as_typed, prices),
        ],
        list(_question(advice)),
        list(query.gpus),
    )


def _question(advice: TcoAdvice) -> Iterator[Line]:
    query, terms = advice.query, advice.query.costing.purchase.common
    if advice.front:
        yield from (line for line in serving_question(advice.front.query) if line[0] != "Wanted")
    else:
        yield "Fleet", f"{query.gpu_count:,} GPUs" + (" of each type" if len(query.gpus) > 1 else "")
    in_use = f", in use for {terms.utilization:.0%} of the hours" if terms.utilization < 1 else ""
    yield "Period", in_years(terms.years) + in_use


def _figures(best: TcoRow | None, by_gpu: Mapping[str, Ways]) -> list[tuple[str, str, str]]:
    if best is None:
        return []
    cards = {way: f"{term.gpu_count:,}" for way, term in by_gpu[best.gpu].terms.items()}
    cards["hybrid"] = f"{best.hybrid_owned_gpus or 0:,} of {best.gpu_count:,}"
    return [(_WAYS[way], money(usd, "$"), f"{cards[way]} x {best.gpu}") for way, usd in totals(best).items()]


def _quote_lines(ways: Ways) -> Iterator[QuoteLine]:
    """A way without a price has a line too, so that a quote can be typed in for it."""
    gpu, cards = ways.cards.gpu, ways.cards
    for term in ways.with_unpriced():
        label = f"{_WAYS[term.way]}: {term.gpu_count:,} x {gpu.id}"
        if term.way in ("rent", "commit"):
            price = term.price.usd_per_gpu_hour if term.price else None
            card_hours = term.mean_gpu_count * term.hours
            yield QuoteLine(
                gpu.id, label, price, card_hours, ways.porting_usd, "price" if term.way == "rent" else "committed_price"
            )
        elif gpu.node_kw:
            if term.peak and term.peak.price:
                rent = dollars(term.peak.price.usd_per_gpu_hour)
                label = f"Own {term.gpu_count:,} x {gpu.id}, and rent the peak at {rent}"
            terms, servers = ways.ownership(cards.up_to(term.gpu_count)), nodes(gpu, term.gpu_count)
            running_usd, at_a_dollar = (ownership.owning_usd(servers, usd, gpu.node_kw, terms) for usd in (0, 1))
            fixed_usd = running_usd + ways.porting_usd + term.peak_usd
            yield QuoteLine(
                gpu.id, label, term.pricing.node_price_usd, at_a_dollar - running_usd, fixed_usd, "node_price_usd"
            )


def _pictures(advice: TcoAdvice, assumed: Mapping[str, Any]) -> list[Callable[[], "Picture"]]:
    from gpusel.render.plots.ownership import picture_makers

    return picture_makers(advice, assumed)
