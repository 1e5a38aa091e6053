"""A decision as one self-contained page, for the person who signs."""

from typing import TYPE_CHECKING

from gpusel.catalog.files import PathLike, as_path
from gpusel.errors import GpuselError
from gpusel.render.answers.recommend import RecommendAnswer
from gpusel.render.output_file import write_whole
from gpusel.render.report import serving
from gpusel.render.report.page import Section, page
from gpusel.render.report.parts import assumptions
from gpusel.render.report.reproduce import reproduce
from gpusel.render.report.sources import sources
from gpusel.text import quoted

if TYPE_CHECKING:
    from gpusel.render.answers.plan import PlanAnswer


def write_report(answer: "RecommendAnswer | PlanAnswer", path: PathLike) -> None:
    # Besides promising the wrong format, `--report plan.yaml` would replace the user's plan.
    if (file := as_path(path)).suffix.lower() not in (".html", ".htm", ""):
        raise GpuselError(f"cannot write {quoted(file.name)}: a report's name must end in .html")
    if isinstance(answer, RecommendAnswer):
        title, sections = f"Serving {answer.assumptions['model']}", _of_recommend(answer)
    else:
        from gpusel.render.report.plan import of_plan

        title, sections = f"GPUs for {as_path(answer._asked['path']).name}", of_plan(answer)
    write_whole(path, page(title, answer.summary, sections).encode())


def _of_recommend(answer: RecommendAnswer) -> list[Section]:
    return [
        *serving.sections(answer),
        serving.notes(answer),
        serving.commands(answer),
        assumptions(answer.assumptions),
        sources([answer]),
        reproduce("recommend", answer._asked),
    ]
