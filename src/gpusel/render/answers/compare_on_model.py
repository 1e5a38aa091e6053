"""The answer of `compare`, with each GPU's best deployment of a model."""

from dataclasses import replace
from typing import Any

from gpusel.advisor.compare import CompareRow
from gpusel.advisor.recommend.advice import FleetAdvice
from gpusel.advisor.recommend.rows import RecommendRow
from gpusel.render.answers.compare import CompareAnswer
from gpusel.render.answers.recommend import fleets_notes, fleets_summary
from gpusel.render.wording.notes import Note, reasons_by_gpu

_DEPLOYMENT = [name for name in CompareRow.model_fields if name in RecommendRow.model_fields]


def with_deployments(answer: CompareAnswer, advice: FleetAdvice, assumptions: dict[str, Any]) -> CompareAnswer:
    added = {
        explained.row.gpu: {name: getattr(explained.row, name) for name in _DEPLOYMENT} for explained in advice.rows
    }
    added |= {gpu: {"reason": reason} for gpu, reason in reasons_by_gpu(advice.ruled_out).items()}
    # There are no launch commands here for the notes on them to refer to.
    notes = [note for note in fleets_notes(advice) if Note.of(note).topic != "launch"]
    return replace(
        answer,
        summary=fleets_summary(advice),
        rows=[row.model_copy(update=added[row.gpu]) for row in answer.rows],
        assumptions=assumptions | answer.assumptions,
        notes=[*notes, *answer.notes],
        _advice=advice,
    )
