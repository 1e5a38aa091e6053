"""The sections on a plan: the whole first, then each workload."""

from collections.abc import Sequence

from gpusel.advisor.plan.decision import PlanRow
from gpusel.render.answers.plan import PlanAnswer
from gpusel.render.answers.recommend import RecommendAnswer
from gpusel.render.blocks import Block, Bullets, Command, Paragraph
from gpusel.render.cells import ranged
from gpusel.render.report import parts, serving, training
from gpusel.render.report.page import Section
from gpusel.render.report.reproduce import reproduce
from gpusel.render.report.sources import sources
from gpusel.text import listed, plural

_HELD = "The costs in this section are for the hours of one run. The plan above bills these cards throughout."


def of_plan(answer: PlanAnswer) -> list[Section]:
    workloads = [_workload(row, answer) for row in answer.rows]
    left_out = [(each.gpu, each.reason) for each in answer.rejected]
    return [
        Section("The plan", list(answer._body())),
        Section("Notes", [Bullets("", answer.notes)], "small"),
        parts.alternatives([], "", left_out if answer.single_kinds else [])._replace(
            title="GPU types that cannot do it all"
        ),
        *workloads,
        sources(list(answer._answers.values())),
        reproduce("plan", answer._asked),
    ]


def _workload(row: PlanRow, answer: PlanAnswer) -> Section:
    own = answer._answers[row.workload]
    found: list[Block | Section]
    if row.gpu and row.hours and own.assumptions["objective"] != row.objective:
        # Its own answer only sized the clusters. The ranking is the plan's, by the whole bill.
        text = f"Run it on {row.gpu_count:,} x {row.gpu} ({row.layout}). A run takes {ranged(row.hours, ' ')} hours."
        found = [Paragraph(text, lead=True), *([Command("Launch a replica", row.command)] if row.command else [])]
    else:
        found = [
            Paragraph(f"Asked alone: {own.summary}", lead=True),
            *[Paragraph(_HELD)] * bool(row.hours and row.usd_per_month),
            *(_serving(own) if isinstance(own, RecommendAnswer) else training.sections(own)),
        ]
    found[1:1] = _not_compared(answer._lacking[row.workload])
    return Section(
        f"Workload: {row.workload}", [*found, parts.assumptions(answer.assumptions["workloads"][row.workload])]
    )


def _not_compared(gpus: Sequence[str]) -> list[Paragraph]:
    text = f"For want of a price or a power figure, {plural(len(gpus), 'GPU')} could not be compared: {listed(gpus)}."
    return [Paragraph(text)] if gpus else []


def _serving(answer: RecommendAnswer) -> list[Section]:
    return [*serving.sections(answer), serving.commands(answer)]
