"""The sections on a training run."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gpusel.advisor.money.ranking import Ranking
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.advisor.training.cluster import Cluster
from gpusel.advisor.training.row import TrainRow
from gpusel.render.blocks import Bullets, Paragraph
from gpusel.render.cells import money, ranged
from gpusel.render.report import parts
from gpusel.render.report.page import Figures, Pictures, Section
from gpusel.render.wording import worded
from gpusel.render.wording.notes import reasons_by_gpu
from gpusel.text import sentence

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture


def training_sections(advice: TrainAdvice) -> list[Section]:
    left_out = reasons_by_gpu(advice.ruled_out).items()
    clusters = advice.ranking.candidates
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
    cells = [
        [f"{row.gpu_count:,} x {row.gpu}", parts.bill(_cost(row).usd), _why_it_lost(row, cluster, advice.ranking)]
        for row, cluster in zip(others, clusters[1:], strict=True)
    ]
    standing = parts.standing(winner.gpu, advice.ranking.too_close, advice.compared)
    return [
        Section("The recommendation", [Figures(figures), Bullets("", why)]),
        Section("How sure it is", [standing, Paragraph(parts.RANGES)]),
        parts.alternatives(cells, cost.name, left_out),
        parts.break_even(advice.ranking),
        Section("Pictures", [Pictures(lambda: _pictures(advice))]),
        parts.risks(qualifying, advice.query.rules),
    ]


def _cost(row: TrainRow) -> parts.Cost:
    if row.hours:
        return parts.Cost("Cost of a run", row.usd)
    return parts.Cost("A million tokens", row.usd_per_million_tokens_with_porting)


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
    if row.gpu in ranking.too_close:
        why += " Too close to call."
    return why


def _pictures(advice: TrainAdvice) -> list[Callable[[], "Picture"]]:
    from gpusel.render.plots.memory import training_memory

    rows = [explained.row for explained in advice.rows]
    return [lambda: training_memory(advice.query.job.model.id, rows, parts.IN_MEMORY_PICTURE)]
