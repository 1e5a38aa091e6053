"""`accuracy`."""

from gpusel.advisor.accuracy import own_rows, published_rows
from gpusel.api.pilot import PILOT
from gpusel.api.question import Question
from gpusel.api.words.serving import SERVING
from gpusel.api.words.word import File, Files, GpuLike, ModelLike, Whole
from gpusel.errors import FieldError
from gpusel.render.answers.accuracy import NOTES, AccuracyAnswer, summary

_OF_THE_RESULTS = {
    "model": "The model",
    "gpu": "The GPU",
    "precision": "The weights' format",
    "kv_precision": "The cache's format",
    "engine": "The engine",
    "tp": "Tensor-parallel devices",
    "pp": "Pipeline stages",
    "ep": "Expert-parallel devices",
    "attention_dp": "Data-parallel attention groups",
}
WORDS = (
    SERVING
    | PILOT
    | {
        word: SERVING[word]._replace(help=f"{what}, where a result does not say.")
        for word, what in _OF_THE_RESULTS.items()
    }
)


def accuracy(
    *,
    measurements: Files | None = None,
    model: ModelLike | None = None,
    gpu: GpuLike | None = None,
    precision: str | None = None,
    kv_precision: str | None = None,
    engine: str | None = None,
    tp: Whole | None = None,
    pp: Whole | None = None,
    ep: Whole | None = None,
    attention_dp: Whole | None = None,
    catalog: File | None = None,
) -> AccuracyAnswer:
    """How far predictions miss measurements that were left out of the fit, and your own results."""
    asked = Question(WORDS, locals())
    rows, notes = published_rows(), list(NOTES)
    if asked["measurements"]:
        # The serving model is slow to import, and the stored errors do not need it.
        from gpusel.api.own_results import own_runs
        from gpusel.evidence.pilot.notes import warnings

        runs, remarks = own_runs(asked)
        rows, notes = [*own_rows(runs), *rows], [*warnings(runs), *remarks, *notes]
    elif idle := [word for word in _OF_THE_RESULTS if word in asked]:
        raise FieldError((idle[0],), "only describes your own results; give measurements too, or leave it out")
    return AccuracyAnswer(summary=summary(rows), rows=rows, assumptions=asked.understood("measurements"), notes=notes)
