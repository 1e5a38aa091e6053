"""The report on a training run."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.cluster import Cluster
from gpusel.advisor.training.row import TrainRow
from gpusel.render.answer import Answer
from gpusel.render.blocks import Bullets, Paragraph
from gpusel.render.cells import money, ranged, training_degrees
from gpusel.render.report import parts
from gpusel.render.report.elements import Figures, Pictures, QuoteRanking, Section
from gpusel.render.report.page import Report
from gpusel.render.report.prices import prices_used, quote_line, your_quotes
from gpusel.render.report.question import training_question
from gpusel.render.report.reproduce import reproduce
from gpusel.render.report.sources import sources
from gpusel.render.wording import worded
from gpusel.render.wording.notes import Note, reasons_by_gpu
from gpusel.text import sentence

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture

_BILLION = 1e9


def training_report(answer: Answer[TrainRow], advice: TrainAdvice, as_typed: Mapping[str, Any]) -> Report:
    query = advice.query
    prices = [(gpu, query.prices.price(gpu)) for gpu in query.gpus]
    other_notes = [note for note in answer.notes if Note.of(note).topic != "risk"]
    return Report(
        f"Which GPU should train {query.job.model.id}?",
        answer.summary,
        [
            *training_sections(advice),
            Section("Notes", [Bullets("", other_notes)], "small"),
            parts.assumptions(answer.assumptions),
            prices_used(prices),
            sources([advice]),
            reproduce("train", as_typed, prices),
        ],
        training_question(query),
        query.gpus,
    )


def training_sections(advice: TrainAdvice) -> list[Section]:
    left_out = reasons_by_gpu(advice.ruled_out).items()
    query, clusters = advice.query, advice.ranking.candidates
    if not clusters:
        return [parts.alternatives([], "", left_out)]
    qualifying = advice.rows[: len(clusters)]
    winner, *others = (explained.row for explained in qualifying)
    cost = _cost(winner)
    figures = [
        ("Cluster", f"{winner.gpu_count:,} x {winner.gpu}", f"{winner.framework}, sharding {winner.sharding}"),
        (cost.name, money(cost.usd.value, "$") if cost.usd else "no price", parts.spread(cost.usd)),
        parts.timed("Each GPU trains on", winner.tokens_per_s_per_gpu, "tokens/s"),
        parts.timed("A run takes", winner.hours, "hours"),
    ]
    why = [sentence(worded(reason)) for reason in qualifying[0].reasons]
    why.append(_layout(winner))
    cells = [
        [f"{row.gpu_count:,} x {row.gpu}", parts.bill(_cost(row).usd), _why_it_lost(row, cluster, advice.ranking)]
        for row, cluster in zip(others, clusters[1:], strict=True)
    ]
    sure = parts.how_sure(advice.ranking, len(advice.lacking), winner.usd.value if winner.usd else None)
    repeats = 1 if query.tokens else _BILLION  # without data, the work is one token
    lines = [quote_line(cluster, cluster.work_hours * repeats, query.prices) for cluster in clusters]
    return [
        Section("The recommendation", [Figures(figures), Bullets("", why)]),
        Section("How sure it is", [*sure, Paragraph(parts.RANGES)]),
        your_quotes(QuoteRanking(cost.name, lines), advice.ranking, query.limits),
        parts.alternatives(cells, cost.name, left_out),
        Section("Pictures", [Pictures(lambda: _pictures(advice))]),
        parts.risks(qualifying, advice.query.rules),
    ]


def _cost(row: TrainRow) -> parts.Cost:
    if row.hours:
        return parts.Cost("Cost of a run", row.usd)
    per_million = row.usd_per_million_tokens_with_porting
    return parts.Cost("A billion tokens", per_million and per_million.times(_BILLION / 1e6))


def _layout(row: TrainRow) -> str:
    split = " ".join(training_degrees(row)) or "one device"
    return (
        f"It runs on {split}, with `recompute={row.recompute}`, `micro_batch={row.micro_batch}` and "
        f"`global_batch={row.global_batch}`."
    )


def _why_it_lost(row: TrainRow, cluster: Cluster, ranking: Ranking[Cluster]) -> str:
    winner = ranking.candidates[0]
    if winner.price and not cluster.price:
        why = "It has no price, so it is listed after those that have one."
    elif ranking.objective != "cost":
        why = f"It ranks below {winner.gpu.id} on {ranking.objective}."
    elif winner.price and cluster.price:
        gap = cluster.cost / winner.cost - 1
        why = f"Its cost is {abs(gap):.0%} {'above' if gap >= 0 else 'below'} that of {winner.gpu.id}."
        speed = cluster.run.tokens_per_s_per_gpu / winner.run.tokens_per_s_per_gpu
        why += parts.work_for_price(
            speed, cluster.price.usd_per_gpu_hour / winner.price.usd_per_gpu_hour, row.porting_usd
        )
    else:
        why = "It has no price, so it cannot be ranked by cost."
    if row.hours and ranking.objective != "cost":
        why += f" A run takes {ranged(row.hours, ' ')} hours."
    return why + parts.likely_best(ranking, row.gpu)


def _pictures(advice: TrainAdvice) -> list[Callable[[], "Picture"]]:
    from gpusel.render.plots.memory import training_memory

    rows = [explained.row for explained in advice.rows]
    return [lambda: training_memory(advice.query.job.model.id, rows, parts.IN_MEMORY_PICTURE)]
