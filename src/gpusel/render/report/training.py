"""The sections on a training run."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gpusel.advisor.training.row import TrainRow
from gpusel.render.answers.plan import ruled_out
from gpusel.render.answers.train import TrainAnswer
from gpusel.render.blocks import Bullets, Paragraph
from gpusel.render.cells import money, ranged
from gpusel.render.report import parts
from gpusel.render.report.page import Figures, Pictures, Section
from gpusel.specs.results import Range
from gpusel.text import sentence

if TYPE_CHECKING:
    from gpusel.render.plots.picture import Picture


def sections(answer: TrainAnswer) -> list[Section]:
    left_out = ruled_out(answer).items()
    if not (rows := [row for row in answer.rows if row.status == "ok"]):
        return [parts.alternatives([], "", left_out)]
    winner, objective = rows[0], answer.assumptions["objective"]
    name, cost = _cost(winner)
    figures = [
        ("Cluster", f"{winner.gpu_count:,} x {winner.gpu}", f"{winner.framework}, sharding {winner.sharding}"),
        (name, money(cost.value, "$") if cost else "no price", parts.spread(cost)),
        parts.timed("Each GPU trains on", winner.tokens_per_s_per_gpu, "tokens/s"),
        parts.timed("A run takes", winner.hours, "hours"),
    ]
    why = [sentence(each) for each in winner.reasons if each not in answer._cautions]
    cells = [
        [f"{row.gpu_count:,} x {row.gpu}", parts.bill(_cost(row)[1]), _why_it_lost(row, winner, answer)]
        for row in rows[1:]
    ]
    prices = [
        (row.gpu, row.price.usd_per_gpu_hour if row.price else None, "", row.break_even_usd_per_gpu_hour)
        for row in rows
    ]
    cautions = [(row.gpu, each) for row in rows for each in row.reasons if each in answer._cautions]
    return [
        Section("The recommendation", [Figures(figures), Bullets("", why)]),
        Section(
            "How sure it is",
            [parts.standing(winner.gpu, answer.too_close_to_call, answer._ranked), Paragraph(parts.RANGES)],
        ),
        parts.alternatives(cells, name, left_out),
        parts.break_even(prices, objective == "cost"),
        Section("Pictures", [Pictures(lambda: _pictures(answer))]),
        parts.risks(cautions, winner.gpu, answer.assumptions),
    ]


def _cost(row: TrainRow) -> tuple[str, Range | None]:
    return ("Cost of a run", row.usd) if row.hours else ("A million tokens", row.usd_per_million_tokens_with_porting)


def _why_it_lost(row: TrainRow, winner: TrainRow, answer: TrainAnswer) -> str:
    objective, against = answer.assumptions["objective"], answer._standings[row.gpu]
    if winner.price and not row.price:
        why = "It has no price, so it is listed after those that have one."
    elif objective == "cost" and against:
        why = (
            f"Its cost is {abs(against.cost - 1):.0%} {'above' if against.cost >= 1 else 'below'} that of {winner.gpu}."
        )
        why += parts.work_for_price(against.speed, against.price, row.porting_usd)
    elif objective == "cost":
        why = "It has no price, so it cannot be ranked by cost."
    else:
        why = f"It ranks below {winner.gpu} on {objective}."
    hours = f" A run takes {ranged(row.hours, ' ')} hours." if row.hours and objective != "cost" else ""
    return why + hours + " Too close to call." * (row.gpu in answer.too_close_to_call)


def _pictures(answer: TrainAnswer) -> list[Callable[[], "Picture"]]:
    from gpusel.render.plots.memory import training_memory

    return [lambda: training_memory(answer.assumptions["model"], answer.rows, parts.IN_MEMORY_PICTURE)]
