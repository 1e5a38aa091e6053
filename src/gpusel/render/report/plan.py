"""The sections on a plan: the whole first, then each workload."""

from gpusel.render.answers.plan import PlanAnswer
from gpusel.render.answers.recommend import RecommendAnswer
from gpusel.render.blocks import Bullets, Paragraph
from gpusel.render.report import parts, serving, training
from gpusel.render.report.page import Section
from gpusel.render.report.reproduce import reproduce
from gpusel.render.report.sources import sources


def of_plan(answer: PlanAnswer) -> list[Section]:
    workloads = [
        Section(
            f"Workload: {name}",
            [
                Paragraph(f"Asked alone: {own.summary}", lead=True),
                *(_serving(own) if isinstance(own, RecommendAnswer) else training.sections(own)),
                parts.assumptions(own.assumptions),
            ],
        )
        for name, own in answer._answers.items()
    ]
    left_out = [(each.gpu, each.reason) for each in answer.rejected]
    return [
        Section("The plan", list(answer._body())),
        Section("Notes", [Bullets("", answer.notes)], "small"),
        parts.alternatives([], "", left_out if answer.single_kinds else [])._replace(
            title="Kinds that cannot do it all"
        ),
        *workloads,
        sources(list(answer._answers.values())),
        reproduce("plan", answer._asked),
    ]


def _serving(answer: RecommendAnswer) -> list[Section]:
    return [*serving.sections(answer), serving.commands(answer)]
