"""The sections on a plan: the whole first, then each workload."""

from collections.abc import Mapping, Sequence
from typing import Any

from gpusel.advisor.plan.decision import PlanAdvice, PlanRow
from gpusel.advisor.plan.workload import WorkloadResult
from gpusel.advisor.training.advice import TrainAdvice
from gpusel.catalog.files import as_path
from gpusel.render.answer import Answer
from gpusel.render.blocks import Block, Bullets, Command, Paragraph
from gpusel.render.cells import ranged
from gpusel.render.report import parts
from gpusel.render.report.page import Report, Section
from gpusel.render.report.reproduce import reproduce
from gpusel.render.report.serving import commands, serving_sections
from gpusel.render.report.sources import sources
from gpusel.render.report.training import training_sections
from gpusel.render.wording.plan import rejections
from gpusel.text import listed, plural

_HELD = "The costs in this section are for the hours of one run. The plan above bills these cards throughout."


def plan_report(
    answer: Answer[PlanRow], advice: PlanAdvice, own_answers: Mapping[str, Answer[Any]], as_typed: Mapping[str, Any]
) -> Report:
    left_out = [(rejection.gpu, rejection.reason) for rejection in rejections(advice)] if advice.single_types else []
    workloads = zip(answer.rows, advice.workloads, strict=True)
    return Report(
        f"GPUs for {as_path(as_typed['path']).name}",
        answer.summary,
        [
            Section("The plan", list(answer._body())),
            Section("Notes", [Bullets("", answer.notes)], "small"),
            parts.alternatives([], "", left_out)._replace(title="GPU types that cannot do it all"),
            *(_workload(row, workload, own_answers[workload.name]) for row, workload in workloads),
            sources([workload.advice for workload in advice.workloads]),
            reproduce("plan", as_typed),
        ],
    )


def _workload(row: PlanRow, workload: WorkloadResult, own: Answer[Any]) -> Section:
    not_compared = _not_compared(workload.lacking)
    body: list[Block | Section]
    if row.gpu and workload.asked.ranks_by_bill:
        # Its own answer only sized the clusters. The ranking is the plan's, by the whole bill.
        text = f"Run it on {row.gpu_count:,} x {row.gpu} ({row.layout}). A run takes {ranged(row.hours, ' ')} hours."
        body = [Paragraph(text, lead=True), *not_compared]
        if row.command:
            body.append(Command("Launch a replica", row.command))
    else:
        body = [Paragraph(f"Asked alone: {own.summary}", lead=True), *not_compared]
        if row.hours and row.usd_per_month:
            body.append(Paragraph(_HELD))
        if isinstance(workload.advice, TrainAdvice):
            body += training_sections(workload.advice)
        else:
            body += [*serving_sections(own, workload.advice), commands(workload.advice)]
    return Section(f"Workload: {row.workload}", [*body, parts.assumptions(own.assumptions)])


def _not_compared(gpus: Sequence[str]) -> list[Paragraph]:
    text = f"For want of a price or a power figure, {plural(len(gpus), 'GPU')} could not be compared: {listed(gpus)}."
    return [Paragraph(text)] if gpus else []
