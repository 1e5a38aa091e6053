"""`accuracy`."""

from gpusel.advisor.accuracy import own_rows, published_rows
from gpusel.api.arguments import Arguments
from gpusel.api.options.option import File, Files, GpuLike, ModelLike, Whole
from gpusel.api.options.serving import PILOT, SERVING
from gpusel.catalog.calibration import chance_checks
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
OPTIONS = (
    SERVING
    | PILOT
    | {
        option: SERVING[option]._replace(help=f"{what}, where a result does not say.")
        for option, what in _OF_THE_RESULTS.items()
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
    arguments = Arguments(OPTIONS, locals())
    rows, notes = published_rows(), list(NOTES)
    if arguments["measurements"]:
        # The serving model is slow to import, and the stored errors do not need it.
        from gpusel.api.pilot import run_files
        from gpusel.api.serving import layout_request
        from gpusel.render.wording.pilot import file_notes, warnings

        files = run_files(arguments, layout_request(arguments))
        runs = [run for file in files for run in file.runs]
        remarks = [note for file in files for note in file_notes(file)]
        rows, notes = [*own_rows(runs), *rows], [*warnings(runs), *remarks, *notes]
    elif idle := [option for option in _OF_THE_RESULTS if option in arguments]:
        raise FieldError((idle[0],), "only describes your own results; give `measurements` too, or leave it out")
    assumptions = arguments.understood("measurements")
    return AccuracyAnswer(
        summary=summary(rows), rows=rows, chances=chance_checks(), assumptions=assumptions, notes=notes
    )
